"""A workbook or a delimited text file, as grids of cells.

calamine reads the workbooks. It fills in every cell up to the last with a value before it can say how many there are,
so a file of 1 KB can make it take gigabytes, and then abort. So it runs in another process, which watches its own size.
"""

import csv
import datetime
import io
import os
import sys
import time
from collections.abc import Iterable
from subprocess import PIPE
from threading import Thread
from typing import TYPE_CHECKING, NoReturn

import msgspec
from msgspec import Struct

from ...events.refusal import Refusal
from .. import limits
from ..child_process import start_module
from ..kit.textfiles import Upload, as_text

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DELIMITERS = ",;\t|"
LAST_LINE = "\uffff"
RAISED, TOO_LARGE = 1, 3
"""The exit statuses of a process that could not read its workbook."""
COPY_THEM = "Copy the combatants to a new spreadsheet, and save it as xlsx, ods or CSV."


class BadCell(Struct, frozen=True):
    """A cell whose `text` is not what its author meant: why, and the mend."""

    text: str
    cause: str
    mend: str


MERGED = BadCell("", "The cell is merged with the one to its left.", "Unmerge them, and give each its own value.")
Cell = str | BadCell


class Grid(Struct, frozen=True):
    """One sheet of a workbook or, with no `sheet`, a text as split at `delimiter`."""

    rows: list[list[Cell]]
    sheet: str = ""
    delimiter: str = ""
    unclosed: bool = False


def read_grids(file: Upload) -> tuple[Iterable[Grid], list[str]]:
    """The visible sheets, or the ways to split a text; and any warning of its encoding."""
    if file.data.startswith((ZIP, OLD_EXCEL)):
        return _read_workbook(file), []
    warnings: list[str] = []
    text = as_text(file.data, f"The roster {file.name}", warnings.append)
    return (_split(file.name, text, mark) for mark in DELIMITERS if mark in text or mark == ","), warnings


def _split(name: str, text: str, delimiter: str) -> Grid:
    # Strict reading would refuse a space after a closing quote. An open quote shows by swallowing the last line.
    reader = csv.reader(io.StringIO(f"{text}\n{LAST_LINE}", newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[list[Cell]] = []
    cells = 0
    try:
        for row in reader:
            rows.append(list(row))
            cells += len(row) or 1
            if cells > limits.ROSTER_CELLS:
                raise _too_large(name)
    except csv.Error as error:
        raise Refusal(f"{name}, row {len(rows) + 1} cannot be read: {error}.", "Look for an unclosed quote.") from None
    unclosed = rows[-1] != [LAST_LINE]
    return Grid(rows if unclosed else rows[:-1], delimiter=delimiter, unclosed=unclosed)


def _too_large(name: str) -> Refusal:
    most = f"{limits.ROSTER_CELLS:,} cells, or {limits.ROSTER_TEXT_BYTES // 10**6} MB of text"
    return Refusal(f"The roster {name} spreads to more than the limit of {most}.", COPY_THEM)


def _read_workbook(file: Upload) -> list[Grid]:
    with start_module(__name__, stderr=PIPE) as reader:
        grids, traceback = reader.communicate(file.data)
    if reader.returncode == RAISED:
        error = traceback.decode(errors="replace").strip().rpartition("\n")[2].rpartition("Error: ")[2]
        raise Refusal(
            f"The roster {file.name} cannot be read as a spreadsheet ({error[:200]}). It may be damaged, "
            f"have a password, or spread to more than the limit of {limits.ROSTER_CELLS:,} cells.",
            COPY_THEM,
        )
    if reader.returncode:
        raise _too_large(file.name)
    return msgspec.json.decode(grids, type=list[Grid])


# The other process


def _visible_sheets(data: bytes) -> list[Grid]:
    from python_calamine import CalamineWorkbook, MergedCellsNotSupported, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    grids: list[Grid] = []
    cells = characters = 0
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet:
            try:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=True)
                merged = sheet.merged_cell_ranges
            except MergedCellsNotSupported:
                sheet, merged = book.get_sheet_by_name(about.name, load_merged_cells=False), []
            last_row, last_column = sheet.end or (0, 0)
            cells += (last_row + 1) * (last_column + 1)
            if cells > limits.ROSTER_CELLS:
                sys.exit(TOO_LARGE)
            rows = _rows_of(sheet, merged)
            characters += sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
            if characters > limits.ROSTER_TEXT_BYTES:
                sys.exit(TOO_LARGE)
            grids.append(Grid(rows, about.name))
    return grids


def _rows_of(sheet: "CalamineSheet", merged: Iterable[tuple[tuple[int, int], tuple[int, int]]]) -> list[list[Cell]]:
    """A value that is merged down holds for each of its rows."""
    rows = [[_cell(value) for value in row] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    for (top, left), (bottom, right) in merged:
        covered = rows[top : bottom + 1]
        if covered and left < len(covered[0]) and (value := covered[0][left]):
            for row in covered:
                row[left : right + 1] = [value, *[MERGED for _ in row[left + 1 : right + 1]]]
    return rows


def _cell(value: object) -> Cell:
    from python_calamine import CellError

    if isinstance(value, CellError):
        return value.value
    if isinstance(value, (datetime.date, datetime.time, datetime.timedelta)):
        cause = f"The spreadsheet has made a date or time of this cell, {value}."
        return BadCell(str(value), cause, "Format the column as text, and type it again.")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)


def _exit_once_too_large(process: "Process") -> NoReturn:
    while process.memory_info().rss < limits.WORKBOOK_BYTES and time.process_time() < limits.WORKBOOK_SECONDS:
        time.sleep(0.005)
    os._exit(TOO_LARGE)


if __name__ == "__main__":
    from psutil import Process

    Thread(target=_exit_once_too_large, args=[Process()], daemon=True).start()
    sys.stdout.buffer.write(msgspec.json.encode(_visible_sheets(sys.stdin.buffer.read())))
