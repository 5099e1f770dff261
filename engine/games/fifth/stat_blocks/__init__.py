"""Stat blocks as GMs have them, for `add --from`: Markdown, Homebrewery, or text from a web page or a PDF.

`layout` finds the blocks in a text. `header` reads a block's numbers, and `entries` its traits and actions: each is put
into one `wording`, and its `clauses` become effects, or its `spells` are listed. What is not applied whole is the GM's.
"""

import re
from pathlib import PurePath

from ....kit import Add, Refusal, Roster, Upload, as_text
from .entries import read_entries
from .header import read_header
from .layout import blocks_in
from .sheet import Sheet, Spells

MEND = "Give stat blocks as plain text or Markdown, each with its AC and HP, or a roster as xlsx, ods or CSV."
NOT_TEXT = {
    rb"%PDF": "a PDF",
    rb"\{\\rtf|PK\x03\x04(?s:.*)(?:word/document|opendocument\.text)": "a word processor's document",
    rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF": "a picture",
}
OTHER_TEXT = {
    r'\A[\s\[]*\{\s*["}]': "JSON",
    r"(?m)^ {0,8}(?:stats: ?\[|desc: )": "YAML",
    r"\bAC\W{1,5}\d+\b[^\n]{0,60}(?:\bFort\b|\bflat-footed\b)": "a stat block of another game",
}
FRONT_MATTER = r"\A---\r?\n(?=[\w-]+:)(?s:.*?)\n---"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
SHEET_SUFFIXES = (".csv", ".tsv")
NAME_COLUMN = r'(?im)(?:^|[,;\t|]) ?"?(?:\w+ )?(?:name|character|combatant|monster|creature)"? *(?:[,;\t|]|\r?$)'


def read_file(file: Upload, spells: Spells) -> Roster | None:
    """None for a spreadsheet. `spells` is the library of abilities, as TOML tables by name."""
    for opening, kind in NOT_TEXT.items():
        if re.match(opening, file.data):
            raise Refusal(f"{file.name} is {kind}. Copy its text to a text file.", MEND)
    if file.data.startswith(WORKBOOKS):
        return None
    warnings: list[str] = []
    try:
        text = as_text(file.data, file.name, warnings.append)
    except Refusal as refusal:
        raise Refusal(refusal.cause, MEND) from None
    text = re.sub(FRONT_MATTER, lambda found: "\n" * found[0].count("\n"), text)
    for mark, kind in OTHER_TEXT.items():
        if re.search(mark, text):
            raise Refusal(f"{file.name} holds {kind}, which cannot be read.", MEND)
    blocks = blocks_in(text)
    if not blocks:
        if file.name.casefold().endswith(SHEET_SUFFIXES) or re.search(NAME_COLUMN, text[:2000]):
            return None
        raise Refusal(f"No stat block was found in {file.name}.", MEND)
    members: list[Add] = []
    for block in blocks:
        sheet = Sheet(block.name or PurePath(file.name).stem, file.name, spells, warnings)
        if not block.name:
            sheet.warn(block.header[0].number, "the block has no name above it, so it has the file's")
        read_header(sheet, block.header)
        read_entries(sheet, block.entries)
        members.append(Add(sheet.name, sheet.all_keys()))
    return Roster(tuple(members), tuple(warnings))
