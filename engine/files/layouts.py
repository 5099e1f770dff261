"""The layout of each sheet of an xlsx, xlsb or ods file.

calamine reads the values. It tells nothing of errors, hidden rows or most merged cells, and it fills in every cell up
to the last with a value, so the sheets are looked over before it opens them.
"""

import posixpath
import re
import struct
from collections.abc import Callable, Iterator
from xml.parsers import expat
from zipfile import ZipFile

from .grids import ERROR, UNWORKED, Budget, Layout, one

Attributes = dict[str, str]


def layouts_of(archive: ZipFile, budget: Budget) -> list[Layout]:
    """One for each sheet, in the workbook's order."""
    budget.check_size(sum(part.file_size for part in archive.infolist()))
    parts = {name.replace("\\", "/").lower(): name for name in archive.namelist()}

    def read(path: str) -> bytes:
        return archive.read(parts[path.lower()]) if path.lower() in parts else b""

    if content := read("content.xml"):
        return _OpenSheets(content, budget).layouts
    book = next((path for kind, path in _links(read, "").values() if kind == "officeDocument"), "xl/workbook.xml")
    links = _links(read, book)
    shared = posixpath.join(posixpath.dirname(book), "sharedStrings")
    if book.endswith(".bin"):
        lengths = [len(body) // 2 for kind, body in _records(read(f"{shared}.bin")) if kind == SHARED_TEXT]
        ids = [_wide_text(body[8:]) for kind, body in _records(read(book)) if kind == SHEET]
        return [_binary_sheet(read(links[id][1]), lengths, Layout(budget)) for id in ids]
    lengths = _text_lengths(read(f"{shared}.xml"))
    ids = [sheet["id"] for sheet in _elements(read(book), "sheet")]
    return [_ExcelSheet(read(links[id][1]), lengths, Layout(budget)).layout for id in ids]


def _walk(
    xml: bytes,
    start: Callable[[str, Attributes], object],
    end: Callable[[str], object] = str,
    text: Callable[[str], object] = str,
) -> None:
    """Tags and attributes go by their names without a prefix."""

    def plain(name: str) -> str:
        return name.rpartition(":")[2]

    def started(tag: str, attributes: Attributes) -> None:
        start(plain(tag), {plain(name): value for name, value in attributes.items()})

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = started, text
    parser.EndElementHandler = lambda tag: end(plain(tag))
    parser.Parse(xml, bool(xml))


def _elements(xml: bytes, wanted: str) -> list[Attributes]:
    found: list[Attributes] = []
    _walk(xml, lambda tag, attributes: tag == wanted and found.append(attributes))
    return found


def _links(read: Callable[[str], bytes], part: str) -> dict[str, tuple[str, str]]:
    """The kind and the path of each part that this one links to, by id."""
    folder, name = posixpath.split(part)
    return {
        link["Id"]: (
            link["Type"].rpartition("/")[2],
            posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
        )
        for link in _elements(read(posixpath.join(folder, "_rels", f"{name}.rels")), "Relationship")
    }


def _text_lengths(xml: bytes) -> list[int]:
    lengths = [0]

    def grow(text: str) -> None:
        lengths[-1] += len(text)

    _walk(xml, lambda tag, _: tag == "si" and lengths.append(0), text=grow)
    return lengths[1:]


def _place(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,7})([0-9]{1,10})", reference.upper().replace("$", ""))):
        raise ValueError(f"{reference[:20]} names no cell")
    return int(found[2]) - 1, sum((ord(letter) - 64) * 26**at for at, letter in enumerate(found[1][::-1])) - 1


class _ExcelSheet:
    def __init__(self, xml: bytes, lengths: list[int], layout: Layout) -> None:
        self.layout, self.lengths = layout, lengths
        self.row = self.column = -1
        self.kind = self.tag = ""
        self.parts: dict[str, list[str]] = {}
        _walk(xml, self.start, self.end, lambda text: self.tag and self.parts[self.tag].append(text))

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 2)) - 1, -1
            if attributes.get("hidden") in ("1", "true"):
                self.layout.hidden.append(one(self.row))
        elif tag == "c":
            self.row, self.column = _place(attributes["r"]) if "r" in attributes else (self.row, self.column + 1)
            self.kind, self.parts = attributes.get("t", ""), {}
        elif tag in ("v", "f", "is"):
            self.tag, self.parts[tag] = tag, []
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            (top, left), (bottom, right) = _place(first), _place(last or first)
            self.layout.merged.append((range(top, bottom + 1), range(left, right + 1)))

    def end(self, tag: str) -> None:
        if tag == self.tag:
            self.tag = ""
        elif tag == "c" and self.parts:
            value = "".join(self.parts.get("v", ())).strip()
            # A formula may well come to an empty text.
            worked = value or "f" not in self.parts or "is" in self.parts or (self.kind == "str" and "v" in self.parts)
            gap = ERROR if self.kind == "e" else None if worked else UNWORKED
            length = self.lengths[int(value)] if self.kind == "s" and value else 0
            self.layout.fill(one(self.row), one(self.column), length, gap)


class _OpenSheets:
    def __init__(self, xml: bytes, budget: Budget) -> None:
        self.budget = budget
        self.layouts: list[Layout] = []
        self.rows = self.columns = range(0)
        self.cell: Attributes = {}
        self.length, self.shown = 0, False
        _walk(xml, self.start, self.end, lambda text: self.grow(len(text)))

    def grow(self, characters: int) -> None:
        self.length += characters

    def start(self, tag: str, attributes: Attributes) -> None:
        def after(last: range, repeats: str) -> range:
            return range(last.stop, last.stop + max(1, int(attributes.get(repeats, 1))))

        if tag == "table":
            self.layouts.append(Layout(self.budget))
            self.rows = range(0)
        elif tag == "table-row":
            self.rows, self.columns = after(self.rows, "number-rows-repeated"), range(0)
            if attributes.get("visibility", "visible") != "visible":
                self.layouts[-1].hidden.append(self.rows)
        elif tag in ("table-cell", "covered-table-cell"):
            self.columns, self.cell = after(self.columns, "number-columns-repeated"), attributes
            self.length, self.shown = len(attributes.get("string-value", "")), False
        elif tag == "p":
            self.shown = True
        elif tag == "s":
            self.grow(max(1, int(attributes.get("c", 1))))

    def end(self, tag: str) -> None:
        cell = self.cell
        if tag not in ("table-cell", "covered-table-cell") or not any(
            "value" in key or key == "formula" for key in cell
        ):
            return
        layout, kind = self.layouts[-1], cell.get("value-type")
        gap = ERROR if kind == "error" else UNWORKED if "formula" in cell and not kind and not self.shown else None
        layout.fill(self.rows, self.columns, self.length, gap)
        down, across = (int(cell.get(f"number-{way}-spanned", 1)) for way in ("rows", "columns"))
        if down > 1 or across > 1:
            top, left = self.rows.start, self.columns.start
            layout.merged.append((range(top, top + down), range(left, left + across)))


ROW, ERROR_CELL, SHARED_CELL, FAILED_FORMULA, SHARED_TEXT, SHEET, MERGE = 0, 3, 7, 11, 19, 156, 176
VALUE_CELLS = range(2, 12)
"""The kinds of record in xlsb, as [MS-XLSB] numbers them."""
NO_HEIGHT = 0x1000


def _records(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0

    def number(most_bytes: int) -> int:
        nonlocal at
        value = 0
        for shift in range(0, 7 * most_bytes, 7):
            value, at = value | (data[at] & 0x7F) << shift, at + 1
            if data[at - 1] < 0x80:
                break
        return value

    while at < len(data):
        kind, size = number(2), number(4)
        yield kind, data[at : (at := at + size)]


def _wide_text(data: bytes) -> str:
    return data[4 : 4 + 2 * int.from_bytes(data[:4], "little")].decode("utf-16-le")


def _binary_sheet(data: bytes, lengths: list[int], layout: Layout) -> Layout:
    row = 0
    for kind, body in _records(data):
        if kind == ROW:
            row, flags = struct.unpack_from("<I6xH", body)
            layout.hidden += [one(row)] if flags & NO_HEIGHT else []
        elif kind in VALUE_CELLS:
            length = lengths[struct.unpack_from("<8xI", body)[0]] if kind == SHARED_CELL else 0
            gap = ERROR if kind in (ERROR_CELL, FAILED_FORMULA) else None
            layout.fill(one(row), one(struct.unpack_from("<I", body)[0]), length, gap)
        elif kind == MERGE:
            top, bottom, left, right = struct.unpack_from("<4I", body)
            layout.merged.append((range(top, bottom + 1), range(left, right + 1)))
    return layout
