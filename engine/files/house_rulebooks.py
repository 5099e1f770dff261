"""What a house rulebook changes in the book that it extends: rulings, rows, rules and monsters."""

from collections.abc import Mapping
from typing import Any, cast

import msgspec
from msgspec.structs import fields, replace

from ...events.commands import Add
from ...events.refusal import Refusal
from ...events.rulebook import HouseRule, Rulebook, Ruling
from ...projections.state import State
from .. import limits
from ..commands.name_matching import exact, fit_name, nearest, normalised, suggestion
from ..commands.newcomers import laid_over
from ..commands.rulings import choose
from ..commands.sheet_keys import bind_keys
from ..commands.table_columns import LIKE, build_row, columns_of, keys_of_row, variant_of
from ..games.registry import declared_rulings, rules_of, system_named
from ..kit.judge import rehearse

NEAR_ROWS = 100
"""A new row's name is held against this many of the book's first rows, to catch a slip."""


Toml = dict[str, Any]


def with_changes(base: Rulebook, source: Toml) -> Rulebook:
    system = system_named(base.system)
    rows = dict(system.rows.values())
    to_be_had = declared_rulings(base.system)  # any book of the game may lend one
    plain = {each.encode_name: each.type for each in fields(system.tables) if each.encode_name not in rows}
    homes = dict.fromkeys(RULE_KEYS, "rules.NAME") | dict.fromkeys(to_be_had, "rulings")
    homes |= {key: name for name, row in plain.items() if hasattr(row, "__struct_fields__") for key in columns_of(row)}
    sections = _known(source, ["rulings", "rules", "monsters", *columns_of(system.tables)], "", homes)
    monsters = _table(sections.pop("monsters", {}), "monsters")
    added = _table(sections.pop("rules", {}), "rules")
    if len(added) <= limits.HOUSE_RULES:  # any more are refused below, and soon
        names = {normalised(name): name for name, keys in added.items() if isinstance(keys, dict) or name not in homes}
        added = _known(added, list(names.values()), "rules.", homes)
    for name, keys in added.items():
        base = _with_rule(base, name, _known(keys, RULE_KEYS, f"rules.{name}."))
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
        book = _with_monsters(book, {name: _table(keys, f"monsters.{name}") for name, keys in monsters.items()})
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


def _changed_rows(section: str, row: type[msgspec.Struct], table: Toml, changes: object) -> Toml:
    table, printed = dict(table), list(table)[:NEAR_ROWS]
    names, seen = {normalised(name): name for name in table}, set[str]()
    for text, columns in _table(changes, section).items():
        name = names.setdefault(normalised(text), _row_name(section, text))
        if name in seen:
            raise Refusal(f"{section}.{text} is given twice.", "Keep one.")
        seen.add(name)
        given = _known(columns, list(keys_of_row(row)), f"{section}.{text}.")
        if LIKE in given:
            like = str(given.pop(LIKE))
            if not (first := names.get(normalised(like))) or first not in table:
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


def _table(value: object, where: str) -> Toml:
    if not isinstance(value, dict):
        raise Refusal(f"{where} must be a table.", f"Write [{where}] on a line of its own, with its keys below.")
    return cast(Toml, value)


def _known(value: object, known: list[str], where: str, homes: Mapping[str, str] = {}) -> Toml:
    """A table's values under the keys' own spellings. `homes` has the tables that other keys belong in."""
    found: Toml = {}
    for key, each in _table(value, where.rstrip(".")).items():
        if not (name := exact(key, known)):
            mend = f"It belongs under [{homes[other]}]." if (other := exact(key, homes)) else suggestion(key, known)
            raise Refusal(f"{where}{key} is not a key of this rulebook.", mend)
        if name in found:
            raise Refusal(f"{where}{key} is given twice.", "Keep one.")
        found[name] = each
    return found


RULE_KEYS = ["says", "on", "if", "add", "when", "do"]


def _with_rule(book: Rulebook, text: str, keys: dict[str, Any]) -> Rulebook:
    """Add a rule and its ruling. One that the book has keeps every key that is not given."""
    name = exact(text, book.rules) or "-".join(text.casefold().replace("_", " ").split())
    if name not in book.rules:
        if len(book.rules) == limits.HOUSE_RULES:
            raise Refusal(f"rules.{name}: A rulebook adds at most {limits.HOUSE_RULES} rules.", "Leave some out.")
        _require_free(book, name)
    values = {"if_" if key == "if" else key: _value(f"rules.{text}.{key}", key, value) for key, value in keys.items()}
    rule = replace(book.rules.get(name, HouseRule()), **values)
    choice = book.rulings[name].choice if name in book.rules else "on"
    ruling = Ruling(choice, ("on", "off"), " ".join(rule.says.split()) or "A house rule.")
    return replace(book, rules=book.rules | {name: rule}, rulings=book.rulings | {name: ruling})


def _require_free(book: Rulebook, name: str) -> None:
    """A rule's name is also a ruling's and a die's, and a die is typed as a key is."""
    grammar = system_named(book.system).grammar
    taken = {
        "ruling": list(declared_rulings(book.system)),
        "die": [die for verb in grammar.verbs.values() for die in verb.dice],
        "key": [key.name for key in grammar.verbs["set"].keys],
    }
    for what, names in taken.items():
        if exact(name, names):
            raise Refusal(f"rules.{name}: That is already the name of a {what}.", "Give the rule another.")


def _value(where: str, key: str, value: object) -> str | tuple[str, ...]:
    if key == "do":
        lines = cast(list[object], value) if isinstance(value, list) else [value]
        if all(isinstance(line, str) for line in lines):
            return tuple(map(str, lines))
        raise Refusal(f"{where} is a command, or a list of them.", 'Write it like do = "damage {who} 1d4".')
    if key == "if" and value == "":
        raise Refusal(f"{where} is empty, so the rule would always apply.", "Give a test, or write if = true.")
    if isinstance(value, str) or (key in ("if", "add") and isinstance(value, (int, float))):
        return str(value)
    raise Refusal(f"{where} cannot be {value!r}.", "Give one text, in quotes.")


def _with_monsters(book: Rulebook, tables: Mapping[str, dict[str, Any]]) -> Rulebook:
    """One that the book has keeps every key that is not given. Each must be able to join, if only by force."""
    if len(tables) > limits.MONSTERS:
        raise Refusal(f"monsters: A rulebook adds at most {limits.MONSTERS:,} monsters.", "Leave some out.")
    rules, monsters = rules_of(replace(book, monsters={})), dict(book.monsters)
    names, seen = {normalised(name): name for name in monsters}, set[str]()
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
    values = cast(list[object], value) if isinstance(value, list) else [value]
    if not values or not all(isinstance(each, (str, int)) for each in values):
        raise Refusal(f"{key} cannot be {value!r}.", "Give what you would type after the =, or a list of those.")
    return [("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values]
