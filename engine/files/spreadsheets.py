"""A workbook or a delimited text file, as grids of cells."""

import csv
import io
import zipfile
from collections.abc import Iterator

from ...events.refusal import Refusal
from ..kit.textfiles import Upload, as_text
from .grids import ERROR, Budget, Grid, Layout, one
from .layouts import layouts_of

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
DELIMITERS = ",;\t|"
LAST_LINE = "\uffff"


def read_grids(file: Upload) -> tuple[Iterator[Grid], list[str]]:
    """The visible sheets, or the ways to split a text; and any warning of its encoding."""
    if file.data.startswith((ZIP, OLD_EXCEL)):
        return _workbook(file), []
    warnings: list[str] = []
    text = as_text(file.data, f"The roster {file.name}", warnings.append)
    return (_split(file.name, text, mark) for mark in DELIMITERS if mark in text or mark == ","), warnings


def _split(name: str, text: str, delimiter: str) -> Grid:
    # Strict reading would refuse a space after a closing quote. An open quote shows by swallowing the last line.
    reader = csv.reader(io.StringIO(f"{text}\n{LAST_LINE}", newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[list[str]] = []
    budget = Budget(name)
    try:
        for row in reader:
            rows.append(row)
            budget.spend(len(row) or 1)
    except csv.Error as error:
        raise Refusal(f"{name}, row {len(rows) + 1} cannot be read: {error}.", "Look for an unclosed quote.") from None
    unclosed = rows[-1] != [LAST_LINE]
    return Grid(rows if unclosed else rows[:-1], delimiter=delimiter, unclosed=unclosed)


def _workbook(file: Upload) -> Iterator[Grid]:
    try:
        yield from (_zipped if file.data.startswith(ZIP) else _old_excel)(file.data, Budget(file.name))
    except Refusal:
        raise
    except Exception as error:  # a damaged file fails in each library in too many ways to list
        raise Refusal(
            f"The roster {file.name} cannot be read as a spreadsheet: {str(error)[:200] or 'it is damaged'}.",
            "Save it again as xlsx, ods or CSV, with no password.",
        ) from None


def _zipped(data: bytes, budget: Budget) -> Iterator[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        layouts = layouts_of(archive, budget)
    if not layouts:
        raise ValueError("it has no sheets")
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet, layout in zip(book.sheets_metadata, layouts, strict=False):
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            yield layout.grid(sheet.name, book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))


def _old_excel(data: bytes, budget: Budget) -> Iterator[Grid]:
    """xlrd keeps each row only as long as it is, where calamine would fill in the whole sheet as it opens the file."""
    import xlrd

    def value(kind: int, raw: str | float) -> object:
        if kind == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(raw), book.datemode)
        return ERROR if kind == xlrd.XL_CELL_ERROR else bool(raw) if kind == xlrd.XL_CELL_BOOLEAN else raw

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    for sheet in book:
        layout, rows = Layout(budget), list[list[object]]()
        for row in range(sheet.nrows):
            cells = list(map(value, sheet.row_types(row), sheet.row_values(row))) if any(sheet.row_types(row)) else []
            for column, cell in enumerate(cells):
                if cell != "":
                    layout.fill(one(row), one(column), len(str(cell)))
            rows.append(cells[: layout.width])
        layout.hidden = [one(row) for row, info in sheet.rowinfo_map.items() if info.hidden]
        layout.merged = [(range(top, bottom), range(left, right)) for top, bottom, left, right in sheet.merged_cells]
        if not sheet.visibility:
            yield layout.grid(sheet.name, rows[: layout.height])
