"""Loading rulebooks: built in, or a house's file that extends one."""

import os
import tomllib
from collections.abc import Mapping
from typing import Any, cast

import msgspec
from msgspec.structs import fields, replace

from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.text import printable
from .. import limits
from ..commands.columns import LIKE, build_row, columns_of, keys_of_row, variant_of
from ..commands.names import bare, exact, fit_name, matches, nearest, suggestion
from ..commands.rulings import choose
from ..games.registry import book_files, broken_games, declared_rulings, rules_of, system_named
from ..kit.textfiles import Upload, read_text
from . import house_rulebooks

NEAR_ROWS = 100
"""A new row's name is held against this many of the book's first rows, to catch a slip."""
PLAIN_MARKS = str.maketrans("\u201c\u201d\u201e\u00a0\u2013\u2212", '""" --')
"""A word processor's quotes, spaces and dashes, which TOML would refuse."""
Table = dict[str, Any]


def built_in_names() -> list[str]:
    return sorted(book_files())


def built_in_books(system: str) -> list[Rulebook]:
    """Those of one game. No game is loaded for it."""
    return [book for book in map(_built_in, built_in_names()) if book.system == system]


def load_book(text: str | Upload, *, files: bool = True) -> Rulebook:
    """A built-in book by its name, or else a house rulebook by its path. An upload can extend only a built-in one."""
    book = _house(text, ()) if isinstance(text, Upload) else _load(text, "" if files else None, ())
    return replace(book, wording=system_named(book.system).wording)


def _load(text: str, folder: str | None, within: tuple[str, ...]) -> Rulebook:
    path = os.path.join(folder or "", os.path.expanduser(text))
    # A package's books take no beginning from those built in.
    found = matches(text, book_files(packaged=False))
    found = found if found and (exact(text, found) or not exact(text, book_files())) else matches(text, book_files())
    if folder is not None and not found and os.path.isfile(f"{path}.toml"):
        return _house(f"{path}.toml", within)
    is_file = text.lower().endswith(".toml") or (folder is not None and os.path.isfile(path) and text not in found)
    if is_file and folder is not None:
        if within and not os.path.isfile(path):
            raise Refusal(f"{within[-1]}: extends: The rulebook {path} is not there.", "Check its name and folder.")
        if within and not text.lower().endswith(".toml") and os.path.basename(text) != text:
            # The book may be a stranger's, so it opens nothing elsewhere that is not named as a rulebook.
            raise Refusal(f"{within[-1]}: extends: {text} is not a rulebook.", "In another folder, end it in .toml.")
        return _house(path, within)
    if not is_file and len(found) == 1:
        return _built_in(found[0])
    where = f"{within[-1]}: extends: " if within else ""
    broken = "".join(f" {fault}" for fault in broken_games())
    house = "" if folder is None else " A house rulebook is named by its file, such as ours.toml."
    raise Refusal(
        f'{where}There is no rulebook "{text}".', f"Choose from {', '.join(built_in_names())}.{house}{broken}"
    )


def _built_in(name: str) -> Rulebook:
    with open(book_files(packaged=False).get(name) or book_files()[name], "rb") as file:
        source = tomllib.load(file)
    base = _built_in(source.pop("extends")) if "extends" in source else Rulebook(name, source.pop("system"), {}, {})
    declared = {
        key: replace(base.rulings[key], choice=ruling)
        if isinstance(ruling, str)
        else msgspec.convert({"choice": ruling["choices"][0], **ruling}, Ruling)
        for key, ruling in source.pop("rulings", {}).items()
    }
    return Rulebook(name, base.system, base.rulings | declared, _laid_over(base.tables, source))


def _laid_over(base: Table, changes: Table) -> Table:
    merged = dict(base)
    for key, value in changes.items():
        merged[key] = _laid_over(base.get(key, {}), cast(Table, value)) if isinstance(value, dict) else value
    return merged


def _house(file: str | Upload, within: tuple[str, ...]) -> Rulebook:
    path, folder = (file.name, None) if isinstance(file, Upload) else (file, os.path.dirname(file))
    if os.path.realpath(path) in map(os.path.realpath, within):
        raise Refusal(
            f"{within[-1]}: extends runs in a circle: {' > '.join((*within, path))}.", "End it at a built-in book."
        )
    if len(within) >= limits.RULEBOOK_DEPTH:
        raise Refusal(f"{path}: extends runs more than {limits.RULEBOOK_DEPTH} files deep.", "Merge some of them.")
    source = _parsed(path, read_text(file, "rulebook", limits.RULEBOOK_BYTES))
    parent = source.pop(exact("extends", source) or "extends", None)
    if not isinstance(parent, str) or printable(parent) != parent:
        raise Refusal(
            f"{path}: extends must name the book that this one changes.", 'Begin it with extends = "dq-try146".'
        )
    base = _load(parent, folder, (*within, path))
    try:
        return replace(_changed(base, source), name=os.path.splitext(os.path.basename(path))[0])
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal.cause}", refusal.mend) from None


def _parsed(path: str, text: str) -> Table:
    """tomllib's time and memory grow with the square of a dotted key's parts, and a key lies on one line."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.count(".") > limits.RULEBOOK_DOTS:
            raise Refusal(f"{path}: line {number} has more than {limits.RULEBOOK_DOTS} full stops.", "Break it up.")
    try:
        source = tomllib.loads(text.translate(PLAIN_MARKS))
        _check_numbers(source, f"{path}: ")
    except (ValueError, RecursionError) as error:
        raise Refusal(f"{path} is not valid TOML: {error}.", 'Text goes in quotes: extends = "dq-try146".') from None
    return source


def _check_numbers(value: object, where: str) -> None:
    """TOML's whole numbers have 64 bits. tomllib takes longer ones in hexadecimal, which Python cannot even print."""
    if isinstance(value, dict):
        for key, each in cast(Table, value).items():
            _check_numbers(each, f"{where}{key}.")
    elif isinstance(value, list):
        for each in cast(list[object], value):
            _check_numbers(each, where)
    elif isinstance(value, int) and value.bit_length() > 63:
        raise Refusal(f"{where[:-1]} is too large.", f"A number is at most {limits.NUMBER:,}.")


def _changed(base: Rulebook, source: Table) -> Rulebook:
    system = system_named(base.system)
    rows = dict(system.rows.values())
    to_be_had = declared_rulings(base.system)  # any book of the game may lend one
    plain = {each.encode_name: each.type for each in fields(system.tables) if each.encode_name not in rows}
    homes = dict.fromkeys(house_rulebooks.KEYS, "rules.NAME") | dict.fromkeys(to_be_had, "rulings")
    homes |= {key: name for name, row in plain.items() if hasattr(row, "__struct_fields__") for key in columns_of(row)}
    sections = _known(source, ["rulings", "rules", "monsters", *columns_of(system.tables)], "", homes)
    monsters = _table(sections.pop("monsters", {}), "monsters")
    added = _table(sections.pop("rules", {}), "rules")
    if len(added) <= limits.HOUSE_RULES:  # any more are refused below, and soon
        names = {bare(name): name for name, keys in added.items() if isinstance(keys, dict) or name not in homes}
        added = _known(added, list(names.values()), "rules.", homes)
    for name, keys in added.items():
        base = house_rulebooks.with_rule(base, name, _known(keys, house_rulebooks.KEYS, f"rules.{name}."))
    rulings, tables = dict(base.rulings), dict(base.tables)
    for section, changes in sections.items():
        if section == "rulings":
            to_be_had = to_be_had | rulings
            for name, choice in _known(changes, list(to_be_had), "rulings.", homes).items():
                rulings[name] = replace(to_be_had[name], choice=_chosen(name, to_be_had[name], choice))
        elif section in rows:
            tables[section] = _changed_rows(section, rows[section], tables.get(section, {}), changes)
        else:
            row = plain[section]
            tables[section] = tables.get(section, {}) | _known(changes, list(columns_of(row)), f"{section}.", homes)
            build_row(row, tables[section], section, strict=True)
    book = replace(base, rulings=rulings, tables=tables)
    if added:
        from ..kit.house_rules.consequences import check_commands

        check_commands(rules_of(book))
    if monsters:
        from .house_rulebooks import with_monsters

        book = with_monsters(book, {name: _table(keys, f"monsters.{name}") for name, keys in monsters.items()})
    return book


def _chosen(name: str, ruling: Ruling, choice: object) -> str:
    """TOML's true and false stand for yes or on, and for no or off."""
    if isinstance(choice, bool):
        choice = next(filter(ruling.choices.__contains__, ("yes", "on") if choice else ("off", "no")), str(choice))
    try:
        if not isinstance(choice, (str, int)):
            raise Refusal(f"{choice} is not one choice.", f'Write it like {name} = "{ruling.choice}".')
        return choose(name, ruling, str(choice))
    except Refusal as refusal:
        raise Refusal(f"rulings.{name}: {refusal.cause}", refusal.mend) from None


def _row_name(section: str, text: str) -> str:
    """A new row's name must be one that `add` can ask for."""
    try:
        name = fit_name(text).casefold()
        if any(mark in name for mark in ":,") or bare(name) in ("none", "unarmed"):
            raise Refusal(f'"{name}" cannot be a name.', "Choose one other than none or unarmed, with no : or , in it.")
    except Refusal as refusal:
        raise Refusal(f"{section}.{text}: {refusal.cause}", refusal.mend) from None
    return name


def _changed_rows(section: str, row: type[msgspec.Struct], table: Table, changes: object) -> Table:
    table, printed = dict(table), list(table)[:NEAR_ROWS]
    names, seen = {bare(name): name for name in table}, set[str]()
    for text, columns in _table(changes, section).items():
        name = names.setdefault(bare(text), _row_name(section, text))
        if name in seen:
            raise Refusal(f"{section}.{text} is given twice.", "Keep one.")
        seen.add(name)
        given = _known(columns, list(keys_of_row(row)), f"{section}.{text}.")
        if LIKE in given:
            like = str(given.pop(LIKE))
            if not (first := names.get(bare(like))) or first not in table:
                raise Refusal(f"{section}.{text} is like {like}, which is no row above it.", suggestion(like, table))
            table[name] = variant_of(row, first, table[first])
        if name not in table and (near := nearest(name, printed, 0.8)) and len(given) < len(table[near[0]]):
            raise Refusal(
                f"{section}.{text} is not in the book.",
                f"Did you mean {near[0]}? A new row so like it needs the columns {', '.join(table[near[0]])}.",
            )
        table[name] = table.get(name, {}) | given
        build_row(row, table[name], f"{section}.{text}", strict=True)
    return table


def _table(value: object, where: str) -> Table:
    if not isinstance(value, dict):
        raise Refusal(f"{where} must be a table.", f"Write [{where}] on a line of its own, with its keys below.")
    return cast(Table, value)


def _known(value: object, known: list[str], where: str, homes: Mapping[str, str] = {}) -> Table:
    """A table's values under the keys' own spellings. `homes` has the tables that other keys belong in."""
    found: Table = {}
    for key, each in _table(value, where.rstrip(".")).items():
        if not (name := exact(key, known)):
            mend = f"It belongs under [{homes[other]}]." if (other := exact(key, homes)) else suggestion(key, known)
            raise Refusal(f"{where}{key} is not a key of this rulebook.", mend)
        if name in found:
            raise Refusal(f"{where}{key} is given twice.", "Keep one.")
        found[name] = each
    return found
