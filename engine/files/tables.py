"""The table in a roster's file: its headings, the rows that hold combatants, and a word on all that is passed over."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from ...events.refusal import Refusal
from ...projections.text import listed
from .. import limits
from ..commands.names import SHOWN, bare, nearest
from ..commands.verbs import NAME_KEY
from ..kit.system import System
from ..kit.textfiles import Upload
from .grids import MERGED, Gap, Grid
from .headings import Column, Headings
from .spreadsheets import read_grids

TITLE_ROWS = 50
"""How many rows with something in them may stand above the headings."""

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\x1a"))
ERRORS = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:[0-9]{3}")
"""A spreadsheet's errors, as it saves them in a text."""
TOTALS = re.compile(r"(sub|grand|party)?totals?|sum|average")


class Row(Struct, frozen=True):
    """`number` is the one that a spreadsheet shows. `cells` are the texts of what is `stored`."""

    number: int
    cells: list[str]
    stored: list[object]


class Table(Struct, frozen=True):
    file: str
    grid: Grid
    top: Row
    columns: dict[int, Column]

    @property
    def where(self) -> str:
        return f"{self.file}, sheet {self.grid.sheet}" if self.grid.sheet else self.file

    @property
    def name_column(self) -> int:
        return next(index for index, column in self.columns.items() if column.key is NAME_KEY)

    def name(self, row: Row) -> str:
        return "".join(row.cells[self.name_column : self.name_column + 1])

    def label(self, column: int) -> str:
        """A column's letters, as a spreadsheet shows them, and its heading."""
        heading = _brief("".join(self.top.cells[column : column + 1]))
        letters, column = "", column + 1
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters} ({heading})" if heading else letters

    def refusal(self, row: Row, column: int, cause: str, mend: str) -> Refusal:
        place = f"{self.where}, row {row.number}, column {self.label(column)}"
        return Refusal(f"{place}: {cause}", f"{mend} Nobody was added.".strip())


def read_table(file: Upload, system: System[Any]) -> tuple[Table, list[Row], list[str]]:
    """The table, its rows of combatants, and warnings."""
    headings = Headings(system)
    grids, encoding = read_grids(file)
    table, other_sheets = _best(file.name, [table for grid in grids if (table := _table_in(file.name, grid, headings))])
    _check_headings(table)
    rows: list[Row] = []
    passed: list[tuple[Row, str]] = []
    for row in _filled(table.grid):
        if row.number > table.top.number:
            _check_quotes(table, row)
        if why := _why_passed_over(table, row):
            passed.append((row, why))
        elif row.number > table.top.number:
            rows.append(row)
    if table.grid.unclosed:
        cause = f"{file.name}, row {len(table.grid.rows)}: a quote is never closed."
        raise Refusal(cause, 'Close it, or take the quote mark (") away. Nobody was added.')
    warnings = [
        f"Row {row.number} ({_brief(table.name(row) or _first(row))}) {why}, and was passed over."
        for row, why in passed[:SHOWN]
    ]
    if rest := [str(row.number) for row, _ in passed[SHOWN:]]:
        warnings.append(f"Passed over likewise: row {listed(rest)}.")
    if not rows:
        cause = f"{table.where} has nobody below its headings in row {table.top.number}."
        raise Refusal(cause, " ".join(["Give each combatant a row.", *warnings]))
    table = _with_bonuses(table, rows, headings)
    if system.other_keys:
        table = replace(table, columns=table.columns | headings.others(table.top.cells, table.columns))
    return table, rows, [*encoding, *_unread_columns(table, rows, headings, system), *other_sheets, *warnings]


def _with_bonuses(table: Table, rows: list[Row], headings: Headings) -> Table:
    """Where a game has a key for each, an Init column with a plus sign in it holds bonuses, and not totals."""
    keys, bonus = {column.key.name: index for index, column in table.columns.items()}, headings.known.get("initiative")
    if not bonus or bonus.name in keys or (index := keys.get("init")) is None:
        return table
    signed = any(cell.startswith("+") for row in rows for cell in row.cells[index : index + 1])
    return replace(table, columns=table.columns | {index: Column(bonus)}) if signed else table


def _best(file: str, tables: list[Table]) -> tuple[Table, list[str]]:
    """The first sheet that has headings or, of the ways to split a text, the one that finds the most."""
    if not tables:
        raise Refusal(
            f"{file} has no row of headings with Name in it.",
            "Head one column Name, and each other with a key that `add --help` lists.",
        )
    if not tables[0].grid.sheet:
        return max(tables, key=lambda table: len(table.columns)), []
    first, *others = sorted([table for table in tables if len(table.columns) > 1] or tables, key=_loosely_named)
    unread = listed([table.grid.sheet for table in others[:SHOWN]])
    return first, [f"Only the sheet {first.grid.sheet} was read, and not {unread}."] * bool(others)


def _table_in(file: str, grid: Grid, headings: Headings) -> Table | None:
    tables = [Table(file, grid, row, headings.columns(row.cells)) for row in islice(_filled(grid), TITLE_ROWS + 1)]
    named = [table for table in tables if any(column.key is NAME_KEY for column in table.columns.values())]
    return min(named, key=lambda table: (_loosely_named(table), len(table.columns) == 1), default=None)


def _loosely_named(table: Table) -> bool:
    """Monster or Hero heads the names only where nothing plainer does: it may as well be a title, or a cell."""
    return table.columns[table.name_column].loose


def _filled(grid: Grid) -> Iterator[Row]:
    for number, stored in enumerate(grid.rows, 1):
        if stored.count("") < len(stored) and any(cells := [_text(cell) for cell in stored]):
            yield Row(number, cells, list(stored))


def _text(cell: object) -> str:
    if isinstance(cell, Gap):
        return "" if cell is MERGED else "?"
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return normalize("NFC", str(cell)).translate(INVISIBLE).strip()


def _first(row: Row) -> str:
    return next(filter(None, row.cells))


def _brief(text: str) -> str:
    return " ".join(text[: limits.NAME].split())


def _check_headings(table: Table) -> None:
    first: dict[tuple[str, str], int] = {}
    for index, column in table.columns.items():
        if (other := first.setdefault((column.key.name, column.part), index)) != index and not column.key.many:
            cause = f"{column.key.name} is already in column {table.label(other)}."
            raise table.refusal(table.top, index, cause, "Keep one of them, or give the other another heading.")


def _check_quotes(table: Table, row: Row) -> None:
    """A lone quote mark opens a cell that runs on to the next one, over any cells and rows between."""
    mark = table.grid.delimiter
    for column, cell in enumerate(row.stored if mark else ()):
        if str(cell).lstrip(" ").startswith((mark, "\r", "\n")) and mark in str(cell):
            cause = 'A lone quote mark (") stands here, and swallows the cells after it.'
            raise table.refusal(row, column, cause, "If it is a ditto mark, write the value or the word ditto.")


def _why_passed_over(table: Table, row: Row) -> str:
    first, name = _first(row), table.name(row)
    if row.number <= table.top.number:
        return "" if row.number == table.top.number or first.startswith("sep=") else "stands above the headings"
    if row.number - 1 in table.grid.hidden:
        return "is hidden"
    if first.startswith("# ") and (not name or row.cells.index(first) in table.columns):
        return "is a comment"
    if [cell.casefold() for cell in row.cells if cell] == [cell.casefold() for cell in table.top.cells if cell]:
        return "repeats the headings"
    if TOTALS.fullmatch(bare(_brief(name if any(map(str.isalpha, name)) else first).partition("(")[0])):
        return "is a total"
    merged = any(cell is MERGED and column in table.columns for column, cell in enumerate(row.stored))
    return "is a title" if merged and row.cells.count("") == len(row.cells) - 1 else ""


def _unread_columns(table: Table, rows: list[Row], headings: Headings, system: System[Any]) -> list[str]:
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    unread = [
        (column, heading)
        for column, heading in enumerate(table.top.cells)
        if column not in table.columns and (heading or column in used)
    ]
    warnings: list[str] = []
    for column, heading in unread[:SHOWN]:
        if system.other_keys:
            why = "needs a heading of its own to be kept, and was passed over."
        else:
            near = nearest(_brief(heading), headings.known, 0.75)
            why = "is no key of add, and was passed over." + (
                f" Did you mean {headings.known[near[0]].name}?" if near else ""
            )
        warnings.append(f"Column {table.label(column)} {why}")
    return warnings + [f"So were {len(unread) - SHOWN} more columns."] * (len(unread) > SHOWN)
