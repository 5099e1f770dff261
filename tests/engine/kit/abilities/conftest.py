import json

import pytest

from shieldlog.engine import Upload
from shieldlog.engine.files.rulebooks import load_book

GLUG = "add Glug ps=20 md=18 weapon=battle-axe:3"
BRAN = "add Bran md=16 ag=16 en=30 weapon=broadsword:3 shield=small-round:3 armour=leather side=party"


@pytest.fixture
def book(tmp_path):
    """A house rulebook's file, from its rules by name: book(cuts={"when": "died", "do": "note oh"})."""

    def book(extends="dq-try146", **rules):
        lines = [f'extends = "{extends}"']
        for name, keys in rules.items():
            lines += [f"[rules.{name}]", *[f"{key} = {json.dumps(value)}" for key, value in keys.items()]]
        (tmp_path / "ours.toml").write_text("\n".join(lines), encoding="utf-8")
        return str(tmp_path / "ours.toml")

    return book


@pytest.fixture
def house(start, book):
    """Glug hits Bran on 1-40, is blocked on 41-60 and deflected on 61-75, but for these rules."""
    return lambda **rules: start(book(**rules), GLUG, BRAN)


@pytest.fixture
def ours(start):
    """A fight under a house rulebook, from the book that it extends, its tables, and its first lines."""

    def ours(extends, tables, *lines, **settings):
        book = load_book(Upload("ours.toml", f'extends = "{extends}"\n{tables}'.encode()))
        return start(book, *lines, **settings)

    return ours


@pytest.fixture
def duel_under(ours):
    """Glug and Bran, as for `house`."""
    return lambda tables, *lines: ours("dq-try146", tables, GLUG, BRAN, *lines)
