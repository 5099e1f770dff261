"""Small spreadsheets of each format, as bytes."""

import csv
import io
import struct
import zipfile
from xml.sax.saxutils import escape

import xlwt

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def text(rows, delimiter=",", encoding="utf-8", ending="\r\n"):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, lineterminator=ending).writerows(rows)
    return file.getvalue().encode(encoding)


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return file.getvalue()


def xlsx(*sheets, more="", after="", shared=""):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else "<c/>"
        return f"<c><v>{float(value)}</v></c>"

    def sheet(rows):
        body = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
        return f"<worksheet><sheetData>{body}{more}</sheetData>{after}</worksheet>"

    numbers = range(1, len(sheets) + 1)
    names = "".join(f'<sheet name="Tab{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    links = "".join(f'<Relationship Id="r{n}" Type="{OFFICE}/worksheet" Target="worksheets/{n}.xml"/>' for n in numbers)
    root = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
            "xl/sharedStrings.xml": f"<sst><si><t>{shared}</t></si></sst>",
            "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
            **{f"xl/worksheets/{n}.xml": sheet(rows) for n, rows in zip(numbers, sheets, strict=True)},
        }
    )


def merged(reference):
    return f'<mergeCells><mergeCell ref="{reference}"/></mergeCells>'


def ods(rows, more=""):
    def cell(value):
        if isinstance(value, str) and value:
            return f'<table:table-cell office:value-type="string"><text:p>{escape(value)}</text:p></table:table-cell>'
        return (
            f'<table:table-cell office:value-type="float" office:value="{value}"/>' if value else "<table:table-cell/>"
        )

    body = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    table = f'<table:table table:name="Tab1">{body}{more}</table:table>'
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:spreadsheet>{table}</office:spreadsheet>",
        }
    )


def ods_row(cell, rows=1, columns=1):
    cell = f'<table:table-cell table:number-columns-repeated="{columns}" {cell}/>'
    return f'<table:table-row table:number-rows-repeated="{rows}">{cell}</table:table-row>'


def xls(rows, change=id):
    book, file = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Tab1", cell_overwrite_ok=True)
    for row, cells in enumerate(rows):
        for column, cell in enumerate(cells):
            sheet.write(row, column, cell)
    change(sheet)
    book.save(file)
    return file.getvalue()


def record(kind, body=b""):
    def number(value):
        return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + number(value >> 7)

    return number(kind) + number(len(body)) + body


def xlsb_row(row):
    return record(0, struct.pack("<IIHH5x", row, 0, 300, 0))


def xlsb(rows, more=b""):
    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    texts = list(dict.fromkeys(cell for cells in rows for cell in cells if isinstance(cell, str)))
    sheet = record(129) + record(148, bytes(16)) + record(145)
    for row, cells in enumerate(rows):
        sheet += xlsb_row(row)
        for column, cell in enumerate(cells):
            if isinstance(cell, int):
                sheet += record(5, struct.pack("<IId", column, 0, cell))
            elif cell:
                sheet += record(7, struct.pack("<III", column, 0, texts.index(cell)))
    root = f'<Relationship Id="r" Type="{OFFICE}/officeDocument" Target="xl/workbook.bin"/>'
    link = f'<Relationship Id="r1" Type="{OFFICE}/worksheet" Target="worksheets/1.bin"/>'
    shared = b"".join(record(19, b"\0" + wide(text)) for text in texts)
    return zipped(
        {
            "_rels/.rels": f"<Relationships>{root}</Relationships>",
            "xl/workbook.bin": record(156, bytes(8) + wide("r1") + wide("Tab1")) + record(144) + record(132),
            "xl/_rels/workbook.bin.rels": f"<Relationships>{link}</Relationships>",
            "xl/sharedStrings.bin": record(159, struct.pack("<II", len(texts), len(texts))) + shared + record(160),
            "xl/worksheets/1.bin": sheet + more + record(146) + record(130),
        }
    )
