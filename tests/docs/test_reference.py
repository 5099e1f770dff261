"""The generated pages are fresh, and name all that there is."""

import re
import runpy
from pathlib import Path

import pytest

from shieldlog.cli.commands import OWN_COMMANDS, own_command_named
from shieldlog.engine import limits
from shieldlog.engine.files.rulebooks import built_in_names, load_book
from shieldlog.engine.games.registry import system_named

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / "reference" / f"{name}.md").read_text(encoding="utf-8")


def shared_and_own(name, game):
    """A page without the other games' sections."""
    games = {load_book(book).wording.game for book in built_in_names()} - {game}
    return "".join(part for part in page(name).split("\n## ") if part.partition("\n")[0] not in games)


def missing(words, text):
    return [word for word in words if not re.search(rf"(?<![\w-]){re.escape(word)}(?![\w-])", text)]


def test_the_generated_files_are_fresh():
    files = runpy.run_path(str(ROOT / "scripts" / "make_reference.py"))["files"]()
    stale = [path for path, text in files.items() if (ROOT / path).read_text(encoding="utf-8") != text]
    assert not stale, "These are stale. Run `make reference`, and commit what it writes."


def test_every_command_of_the_shell_is_there_with_its_flags():
    for name in OWN_COMMANDS:
        section = page("commands").partition(f"### {name}\n")[2].partition("\n#")[0]
        flags = [flag for param in own_command_named(name).params for flag in param.opts if flag[0] == "-"]
        assert missing([name, *flags], section + " --json --why") == []


@pytest.mark.parametrize("name", built_in_names())
def test_every_verb_flag_die_key_and_ruling_of_a_book_is_there(name):
    book = load_book(name)
    grammar, game = system_named(book.system).grammar, book.wording.game
    verbs = grammar.verbs.values()
    flags = [word.flag for verb in verbs for word in verb.flags]
    dice = [die for verb in verbs for die in verb.dice if not re.search("[2-8]", die)]
    choices = [choice for ruling in book.rulings.values() for choice in ruling.choices]

    assert missing([*grammar.verbs, *flags, *dice], shared_and_own("commands", game)) == []
    assert missing([key.name for key in grammar.keys], shared_and_own("keys", game)) == []
    assert missing([name, *book.rulings, *choices], shared_and_own("rulings", game)) == []


def test_every_limit_is_stated_in_its_own_row():
    values = {name: value for name, value in vars(limits).items() if name.isupper()}
    stated = [f"{value // 10**6} MB" if name.endswith("BYTES") else f"{value:,}" for name, value in values.items()]
    assert re.findall(r"\| ([\d,]+(?: MB)?) \|", page("limits")) == stated
