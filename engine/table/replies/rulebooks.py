"""`rules`: a book's rulings and equipment, and what a house rule may name."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import wrap
from typing import Any

import msgspec

from ....events.ability import SECTIONS, Ability, Section
from ....events.refusal import Refusal
from ....projections.state import State
from ....projections.styled_text import INDENT, Line, Span, line, table
from ...commands.name_matching import find
from ...commands.newcomers import laid_over
from ...commands.quoting import join
from ...files.rulebook_diff import idle_warnings
from ...files.rulebooks import built_in_names, load_book
from ...games.registry import broken_games, rules_of
from ...kit.abilities.tables import table_of
from ...kit.abilities.variables import EVENTS, Readings, readings_of
from ...kit.rules import Rules
from .reply import Reply


def list_books() -> Reply:
    books, faults = list[Rules[Any]](), broken_games()
    for name in built_in_names():
        try:
            books.append(rules_of(load_book(name)))
        except Refusal as refusal:
            faults.append(str(refusal))
    lines = table([[(rules.book.name, "strong"), rules.system.wording.game] for rules in books])
    return Reply(
        {"rulebooks": [rules.book.name for rules in books], "warnings": faults},
        [
            *lines,
            line("`rules BOOK` lists one's rulings and equipment.", "quiet"),
            *[line(fault, "warning") for fault in faults],
        ],
    )


def describe_book(name: str, entry: str = "", *, files: bool = True) -> Reply:
    rules = rules_of(load_book(name, files=files))
    return describe_entry(rules, State(), entry) if entry else describe_rules(rules, State())


def entries_of(rules: Rules[Any]) -> list[str]:
    book, library = rules.book, rules.grammar.library
    return list(
        dict.fromkeys(
            [
                *rules.grammar.monster_names(),
                *[name for each in SECTIONS for name in (*getattr(book, each), *library(each))],
            ]
        )
    )


def describe_entry(rules: Rules[Any], state: State, text: str) -> Reply:
    """As a rulebook would write it. A spell and its condition may share a name."""
    from tomli_w import dumps

    name = find(text, entries_of(rules), f"ability, condition or monster of {rules.book.name} called")
    found = {section: {name: table_of(each)} for section in SECTIONS if (each := _entry(rules, state, section, name))}
    lines = [line(text, "strong" if text[:1] == "[" else "plain") for text in dumps(found).splitlines()]
    row = state.monsters.get(name) or rules.grammar.bestiary().get(name, ())
    if keys := laid_over(rules.grammar, row, rules.book.monsters.get(name, ())):
        return Reply(found | {"monsters": {name: keys}}, [line(name, "strong"), *_monster_lines(keys), *lines])
    return Reply(found, lines)


def _monster_lines(keys: Sequence[str]) -> list[Line]:
    """Its numbers, and then a line for each of its strikes, its own abilities and what is left to the GM."""
    apart = [key for key in keys if key.startswith(("strike=", "own=", "gm="))]
    return [line(INDENT + text) for text in (join([key for key in keys if key not in apart]), *apart) if text]


def _entry(rules: Rules[Any], state: State, section: Section, name: str) -> Ability | None:
    known = rules.grammar.ability(state, section, name)
    return known or (rules.from_library(section, name) if name in rules.grammar.library(section) else None)


def describe_rules(rules: Rules[Any], state: State) -> Reply:
    book, chosen = rules.book, rules.rulings(state)
    tables: dict[str, dict[str, Any]] = msgspec.to_builtins(rules.tables(state))
    lines = [line(f"{book.name} ({rules.system.wording.game})", "strong"), line(), line("Rulings", "strong")]
    for name, ruling in book.rulings.items():
        others = [choice for choice in ruling.choices if choice != chosen[name]]
        if ruling.also:
            others.append(f"any {ruling.also}")
        lines.append(line(f"{INDENT}{name}={chosen[name]}") + line(f"  (or {', '.join(others)})", "quiet"))
        lines.append(line(f"{INDENT * 2}{ruling.reason}", "quiet"))
    for name, _ in rules.system.rows.values():
        lines += _table_lines(name, tables[name])
    for name in [name for name in tables if name not in dict(rules.system.rows.values())]:
        lines += [
            line(),
            line(name, "strong"),
            line(INDENT + "  ".join(f"{key}={_cell(key, value)}" for key, value in tables[name].items())),
        ]
    if book.monsters:
        lines += [line(), line("monsters", "strong")]
        lines += [line(f"{INDENT}{name}  ") + line(join(keys), "quiet") for name, keys in book.monsters.items()]
    if bestiary := rules.grammar.bestiary():
        counts = f"{len(bestiary)} monsters, and {len(rules.grammar.library('abilities'))} spells and abilities"
        lines += [line(), line(f"It has {counts}. `rules {book.name} NAME` shows one.")]
    house, house_lines = describe_house_rules(rules)
    warnings = [] if rules.system.absence else idle_warnings(book)
    lines += [*house_lines, *[line(warning, "warning") for warning in warnings]]
    rulings = {name: msgspec.structs.replace(ruling, choice=chosen[name]) for name, ruling in book.rulings.items()}
    return Reply(
        {
            "name": book.name,
            "system": book.system,
            "rulings": rulings,
            "tables": tables,
            "monsters": book.monsters,
            **house,
            "warnings": warnings,
        },
        lines,
    )


def _table_lines(title: str, rows: dict[str, dict[str, Any]]) -> list[Line]:
    if not rows:
        return []
    columns = [column for column in next(iter(rows.values())) if any(row[column] for row in rows.values())]
    head: list[Span | str] = [(title, "strong"), *[(column, "quiet") for column in columns]]
    return [
        line(),
        *table([head, *[[name, *[_cell(column, row[column]) for column in columns]] for name, row in rows.items()]]),
    ]


def _cell(column: str, value: Any) -> str:
    if column.startswith("max-") and value is not None and value < 0:
        return "-"
    if isinstance(value, bool) or value is None:
        return "yes" if value else "-"
    if isinstance(value, (int, float, str)):
        return f"{value:g}" if isinstance(value, float) else str(value)
    return ", ".join(map(str, value)) or "-"


WIDTH = 100


def describe_house_rules(rules: Rules[Any]) -> tuple[dict[str, object], list[Line]]:
    """The book's own added rules, and all that one may name."""
    system = rules.system
    sums, common = {name: each.about for name, each in system.all_sums.items()}, readings_of(rules)
    events = {name: _parts(readings_of(rules, event), "event") for name, event in EVENTS.items()}
    lines: list[Line] = []
    for section, title in zip(SECTIONS, ("Added rules", "Abilities", "Conditions"), strict=True):
        own: dict[str, Ability] = getattr(rules.book, section)
        lines += [line(), line(title, "strong")] if own else []
        lines += [line(f"{INDENT}{name}: {_in_brief(ability)}") for name, ability in own.items()]
    lines += [line(), line("Rolls that an ability may have, and their outcomes", "strong")]
    lines += table([[INDENT + kind, (", ".join(rule.outcomes), "quiet")] for kind, rule in system.roll_rules.items()])
    lines += [line(), line("Sums that it may be `on`", "strong")]
    lines += table(
        [[INDENT + name, (each.about, "quiet"), ", ".join(each.hooks)] for name, each in system.all_sums.items()]
    )
    lines += [line(), line("Events for `when`, with what `event` has", "strong")]
    for parts, alike in groupby(sorted(events, key=events.__getitem__), key=events.__getitem__):
        lines += _wrapped(", ".join(alike), parts)
    lines += [
        line(),
        line(
            "To be read: owner, actor, target, source, round, slot and outcome; after `when`, who and event", "strong"
        ),
    ]
    lines += _wrapped("a combatant", _parts(common, "actor"))
    for path in ("actor.weapon", "actor.shield"):
        lines += _wrapped(f"its {path.partition('.')[2]}", _parts(common, path))
    lines += _wrapped("a pool", ["now", "max"])
    lines += _wrapped("conditions.NAME", ["its level, or 0"])
    lines += _wrapped("sheet.KEY", ["a pool of one's own, or a number under any other key"])
    lines += _wrapped("roll", _parts(common, "roll")) + _wrapped("in some sums", ["damage", *system.facts])
    added: dict[str, object] = {section: getattr(rules.book, section) for section in SECTIONS}
    return added | {"sums": sums, "events": events, "readable": list(common)}, lines


def _in_brief(ability: Ability) -> str:
    """`rules BOOK NAME` has the whole."""
    moment = [
        f"on {', '.join(ability.sums)}" if ability.on else f"when {ability.when}" if ability.when else "an action"
    ]
    moment += [f"if {ability.if_}"] if ability.if_ else []
    does = [f"add {ability.add}"] if ability.add else []
    does += [
        *[each for each in ability.do if isinstance(each, str)],
        *([" ".join(ability.roll)] if ability.roll else []),
    ]
    return f"{', '.join(moment)}: {'; '.join(does) or ability.says}"


def _parts(readings: Readings, owner: str) -> list[str]:
    below = [path.removeprefix(f"{owner}.") for path in readings if path.startswith(f"{owner}.")]
    return list(dict.fromkeys(path.partition(".")[0].removesuffix("_") for path in below))


def _wrapped(names: str, parts: list[str]) -> list[Line]:
    """The parts follow the names in a quieter tone, on the same line if they fit."""
    *above, last = wrap(f"{names}:", WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)
    first, *below = wrap(
        ", ".join(parts) or "-", WIDTH, initial_indent=" " * (len(last) + 1), subsequent_indent=INDENT * 2
    )
    return [*map(line, above), line(last) + line(first[len(last) :], "quiet"), *[line(text, "quiet") for text in below]]
