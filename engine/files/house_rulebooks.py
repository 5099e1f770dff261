"""What a house rulebook changes in the book that it extends: rulings, rows, rules and monsters."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import fields, replace

from ...events.ability import SECTIONS, Section
from ...events.commands import Add
from ...events.refusal import Refusal
from ...events.rulebook import Cell, Rulebook, Ruling
from ...projections.state import State
from .. import limits
from ..commands.name_matching import NEAR_MISS, exact, fit_name, nearest, normalised, suggestion
from ..commands.newcomers import laid_over
from ..commands.rulings import choose
from ..commands.sheet_keys import bind_keys
from ..commands.table_columns import HEADINGS, LIKE, build_row, columns_of, keys_of_row, variant_of
from ..games.registry import declared_rulings, library_of, rules_of, system_named
from ..kit.judge import rehearse
from ..kit.toml_tables import Toml, as_list, as_table, known_keys

NEAR_ROWS = 100
"""A new row's name is held against this many of the book's first rows, to catch a slip."""


RULE_KEYS = ("says", "on", "if", "add", "when", "do")


def with_changes(base: Rulebook, source: Toml) -> Rulebook:
    system = system_named(base.system)
    rows = dict(system.rows.values())
    to_be_had = declared_rulings(base.system)  # any book of the game may lend one
    plain = {each.encode_name: each.type for each in fields(system.tables) if each.encode_name not in rows}
    homes = dict.fromkeys(RULE_KEYS, "rules.NAME") | dict.fromkeys(to_be_had, "rulings")
    homes |= {key: name for name, row in plain.items() if hasattr(row, "__struct_fields__") for key in columns_of(row)}
    sections = known_keys(source, ["rulings", *SECTIONS, "monsters", *columns_of(system.tables)], "", homes)
    monsters = as_table(sections.pop("monsters", {}), "monsters")
    for section in SECTIONS:
        added = as_table(sections.pop(section, {}), section)
        if len(added) <= limits.ABILITIES:  # any more are refused below, and soon
            names = {
                normalised(name): name for name, keys in added.items() if isinstance(keys, dict) or name not in homes
            }
            added = known_keys(added, list(names.values()), f"{section}.", homes)
        for name, table in added.items():
            base = _with_ability(base, section, name, table)
    columns = dict(base.columns)
    rulings, tables = dict(base.rulings), dict(base.tables)
    for section, changes in sections.items():
        if section == "rulings":
            to_be_had = to_be_had | rulings
            for name, choice in known_keys(changes, list(to_be_had), "rulings.", homes).items():
                rulings[name] = replace(to_be_had[name], choice=_chosen(name, to_be_had[name], choice))
        elif section in rows:
            own = dict(columns.get(section, {}))
            tables[section] = _changed_rows(section, rows[section], tables.get(section, {}), own, changes)
            columns |= {section: own} if own else {}
        else:
            row = plain[section]
            tables[section] = tables.get(section, {}) | known_keys(changes, list(columns_of(row)), f"{section}.", homes)
            build_row(row, tables[section], section, strict=True)
    book = replace(base, rulings=rulings, tables=tables, columns=columns)
    if book.rules or book.abilities or book.conditions:
        _check_abilities(book)
    if monsters:
        book = _with_monsters(book, {name: as_table(keys, f"monsters.{name}") for name, keys in monsters.items()})
    return book


def _chosen(name: str, ruling: Ruling, choice: object) -> str:
    """TOML's true and false stand for yes or on, and for no or off."""
    if isinstance(choice, bool):
        words = ("yes", "on") if choice else ("off", "no")
        choice = next((word for word in words if word in ruling.choices), str(choice))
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
        if any(mark in name for mark in ":,") or normalised(name) in ("none", "unarmed"):
            raise Refusal(f'"{name}" cannot be a name.', "Choose one other than none or unarmed, with no : or , in it.")
    except Refusal as refusal:
        raise Refusal(f"{section}.{text}: {refusal.cause}", refusal.mend) from None
    return name


def _changed_rows(
    section: str, row: type[msgspec.Struct], table: Toml, own: dict[str, dict[str, Cell]], changes: object
) -> Toml:
    """Columns of the house's own go to `own`."""
    table, printed = dict(table), list(table)[:NEAR_ROWS]
    names, seen = {normalised(name): name for name in table}, set[str]()
    for text, columns in as_table(changes, section).items():
        name = names.setdefault(normalised(text), _row_name(section, text))
        if name in seen:
            raise Refusal(f"{section}.{text} is given twice.", "Keep one.")
        seen.add(name)
        added = _own_cells(row, as_table(columns, f"{section}.{text}"), f"{section}.{text}")
        given = {key: value for key, value in columns.items() if _hyphenated(key) not in added}
        given = known_keys(given, keys_of_row(row), f"{section}.{text}.")
        if LIKE in given:
            like = str(given.pop(LIKE))
            if not (first := names.get(normalised(like))) or first not in table:
                raise Refusal(
                    f"{section}.{text} is like {like}, which is not listed above it.", suggestion(like, table)
                )
            table[name], added = variant_of(row, first, table[first]), own.get(first, {}) | added
        if name not in table and (near := nearest(name, printed, NEAR_MISS)) and len(given) < len(table[near[0]]):
            raise Refusal(
                f"{section}.{text} is not in the book.",
                f"Did you mean {near[0]}? A new entry with so similar a name needs {', '.join(table[near[0]])}.",
            )
        table[name] = table.get(name, {}) | given
        build_row(row, table[name], f"{section}.{text}", strict=True)
        if added:
            own[name] = own.get(name, {}) | added
    return table


def _hyphenated(key: str) -> str:
    return "-".join(key.casefold().replace("_", " ").split())


def _own_cells(row: type[msgspec.Struct], columns: Toml, where: str) -> dict[str, Cell]:
    """Those under a column that the game does not have. One that is nearly a known word is taken for a slip."""
    known = [*keys_of_row(row), *HEADINGS, "name", "now", "max", "rank", "broken"]
    cells: dict[str, Cell] = {}
    for key, value in columns.items():
        if re.fullmatch(r"[a-z][a-z0-9-]*", _hyphenated(key)) and not nearest(key, known, NEAR_MISS):
            try:
                cells[_hyphenated(key)] = msgspec.convert(value, Cell)
            except msgspec.ValidationError:
                raise Refusal(
                    f"{where}.{key} cannot be {value!r}.", "Give a number, a text or a list of texts."
                ) from None
    return cells


def _with_ability(book: Rulebook, section: Section, text: str, table: object) -> Rulebook:
    """One that the book or its game has keeps every key that is not given. A rule is a ruling too."""
    from ..kit.abilities.tables import read_ability

    system, had, library = system_named(book.system), getattr(book, section), library_of(book.system, section)
    name = exact(text, [*had, *library]) or _hyphenated(text)
    most = limits.HOUSE_RULES if section == "rules" else limits.ABILITIES
    if name not in had:
        if len(had) == most:
            raise Refusal(f"{section}.{name}: A rulebook adds at most {most:,} {section}.", "Leave some out.")
        _require_free(book, section, name)
    base = had.get(name) or (read_ability(system, library[name], name) if name in library else None)
    ability = read_ability(system, table, f"{section}.{text}", base)
    book = replace(book, **{section: had | {name: ability}})
    if section != "rules":
        return book
    choice = book.rulings[name].choice if name in book.rulings else "on"
    ruling = Ruling(choice, ("on", "off"), " ".join(ability.says.split()) or "A house rule.")
    return replace(book, rulings=book.rulings | {name: ruling})


def _require_free(book: Rulebook, section: Section, name: str) -> None:
    """Its name is also a die's and may be a pool's, and both are typed as a key is."""
    grammar = system_named(book.system).grammar
    others = [*book.abilities, *book.conditions] if section == "rules" else book.rules
    taken = {
        "rule or ability": others,
        "ruling": declared_rulings(book.system) if section == "rules" else (),
        "die": {die for verb in grammar.verbs.values() for die in verb.dice if name != "heal"} - {"chance"},
        "key": [
            key.name for key in grammar.verbs["set"].keys if key.pool or (section == "rules" and key.kind != "ability")
        ],
    }
    for what, names in taken.items():
        if exact(name, names):
            raise Refusal(f"{section}.{name}: That is already the name of a {what}.", "Give it another.")


def _check_abilities(book: Rulebook) -> None:
    from ..kit.abilities.commands import check_commands

    rules = rules_of(book)
    for section in SECTIONS:
        for name, ability in getattr(book, section).items():
            check_commands(rules, rules.compiled(section, name, ability))


def _with_monsters(book: Rulebook, tables: Mapping[str, dict[str, Any]]) -> Rulebook:
    """One that the book has keeps every key that is not given. Each must be able to join, if only by force."""
    if len(tables) > limits.MONSTERS:
        raise Refusal(f"monsters: A rulebook adds at most {limits.MONSTERS:,} monsters.", "Leave some out.")
    rules, monsters = rules_of(replace(book, monsters={})), dict(book.monsters)
    names, seen = {normalised(name): name for name in (*rules.grammar.bestiary(), *monsters)}, set[str]()
    for text, table in tables.items():
        where = f"monsters.{text}"
        try:
            name = names.setdefault(normalised(text), fit_name(text))
            if name in seen:
                raise Refusal("It is given twice.", "Keep one.")
            seen.add(name)
            keys = [f"{key}={word}" for key in table for word in _words(key, table[key])]
            if len(" ".join(keys)) > limits.LINE:
                raise Refusal(f"Its keys have more than {limits.LINE:,} characters.", "Leave some out.")
            given = bind_keys(rules.grammar, State(), keys, "add")
            monsters[name] = laid_over(rules.grammar, monsters.get(name, ()), given)
            rehearse(rules, State(), Add(name, monsters[name]), forced=True)
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.cause}", refusal.mend) from None
    return replace(book, monsters=monsters)


def _words(key: str, value: object) -> list[str]:
    values = as_list(value)
    if not values or not all(isinstance(each, (str, int)) for each in values):
        raise Refusal(f"{key} cannot be {value!r}.", "Give what you would type after the =, or a list of those.")
    return [("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values]
