"""`rules`: a book's rulings and equipment."""

from typing import Any

import msgspec

from ....events.refusal import Refusal
from ....projections.state import State
from ....projections.telling.layout import INDENT, Line, Span, line, table
from ...commands.lines import join
from ...files.rulebook_diff import idle_warnings
from ...files.rulebooks import built_in_names, load_book
from ...games.registry import broken_games, rules_of
from ...kit.rules import Rules
from .house_rules import describe_house_rules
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
        others = [choice for choice in ruling.choices if choice != chosen[name]] + [f"any {ruling.also}"] * bool(
            ruling.also
        )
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
