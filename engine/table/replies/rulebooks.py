"""`rules`: a book's rulings and equipment, and what a house rule may name."""

from itertools import groupby
from textwrap import wrap
from typing import Any

import msgspec

from ....events.refusal import Refusal
from ....projections.state import State
from ....projections.styled_text import INDENT, Line, Span, line, table
from ...commands.quoting import join
from ...files.rulebook_diff import idle_warnings
from ...files.rulebooks import built_in_names, load_book
from ...games.registry import broken_games, rules_of
from ...kit.house_rules.rules import SUMS
from ...kit.house_rules.variables import EVENTS, Readings, readings_of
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


def describe_book(name: str, *, files: bool = True) -> Reply:
    return describe_rules(rules_of(load_book(name, files=files)), State())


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
    sums, common = SUMS | system.sums, readings_of(system)
    events = {name: _parts(readings_of(system, event), "event") for name, event in EVENTS.items()}
    lines = [line(), line("Added rules", "strong")] if rules.book.rules else []
    for name, rule in rules.book.rules.items():
        when = f"on {rule.on}" if rule.on else f"when {rule.when}"
        then = f"add {rule.add}" if rule.on else "; ".join(rule.do)
        if rule.if_:
            when += f", if {rule.if_}"
        lines.append(line(f"{INDENT}{name}: {when}: {then}"))
    lines += [line(), line("Sums that a house rule may be `on`", "strong")]
    lines += table([[f"{INDENT}{name}", (what, "quiet")] for name, what in sums.items()])
    lines += [line(), line("Events for `when`, with what `event` has", "strong")]
    for parts, alike in groupby(sorted(events, key=events.__getitem__), key=events.__getitem__):
        lines += _wrapped(", ".join(alike), parts)
    lines += [
        line(),
        line("To be read: round, actor and target; after `when` also who, event and outcome", "strong"),
    ]
    lines += _wrapped("a combatant", _parts(common, "actor"))
    for path in ("actor.weapon", "actor.shield"):
        lines += _wrapped(f"its {path.partition('.')[2]}", _parts(common, path))
    lines += _wrapped("a pool", ["now", "max"])
    lines += _wrapped("conditions.NAME", ["its level, or 0"])
    lines += _wrapped("sheet.KEY", ["a number or a pool under any other key"]) if system.other_keys else []
    return {"rules": rules.book.rules, "sums": sums, "events": events, "readable": list(common)}, lines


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
