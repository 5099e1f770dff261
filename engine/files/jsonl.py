"""The whole log as JSON Lines, and back.

The first line says how the log ends, so that a file cut at a line's end is noticed. Each other line holds one entry's
stored bytes, untouched, so that the hashes still hold.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct

from ...events.entries import AnyEntry
from ...events.hash_chain import FORMAT, Row, check_format, checked, seal_of
from ...events.refusal import Damaged, Refusal
from ...projections.progress import Progress, with_progress
from .. import limits
from ..kit.textfiles import File, filled_lines, name_of, read_text
from .validation import validate_log

E = TypeVar("E")

AGAIN = "Export the fight again, with `export -o FILE.jsonl`."


class Mark(Struct, frozen=True):
    """What the first line holds in every format, past and future."""

    format: Literal["shieldlog"]
    version: Annotated[int, Meta(ge=1)]


class Heading(Mark, frozen=True, forbid_unknown_fields=True):
    """The first line: how many entries follow, and the seal after the last of them."""

    entries: Annotated[int, Meta(ge=1)]
    seal: str


class EntryLine(Struct, Generic[E], frozen=True, gc=False, forbid_unknown_fields=True):
    """`hash` is the SHA-256 of the hash before, in hexadecimal, and then the bytes of `entry` as they stand."""

    entry: E
    hash: Annotated[str, Meta(pattern="^[0-9a-f]{64}$")]


def schema() -> dict[str, Any]:
    """The JSON Schema that each line fits."""
    (heading, line), parts = msgspec.json.schema_components([Heading, EntryLine[AnyEntry]])
    # msgspec names a generic struct after all its parameters.
    entry_line = parts.pop(line["$ref"].rpartition("/")[2]) | {"title": "EntryLine"}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A line of a shieldlog JSON Lines export, format {FORMAT}",
        "anyOf": [heading, entry_line],
        "$defs": parts,
    }


def to_jsonl(rows: list[Row], format: int) -> str:
    heading = msgspec.json.encode(Heading("shieldlog", format, len(rows), seal_of(rows[-1])))
    lines = [b'{"entry":%b,"hash":"%b"}' % (body, digest) for _, body, digest in rows]
    return b"\n".join([heading, *lines, b""]).decode()


def read_rows(source: File, progress: Progress) -> tuple[list[Row], int]:
    """The rows and the format of an export, if all of them are there, unaltered, and make a fight."""
    file = name_of(source)
    text = read_text(source, "export", limits.IMPORT_BYTES)
    lines = filled_lines(text)
    first, opening = next(lines, (1, ""))
    heading = _heading(file, first, opening)
    rows: list[Row] = []

    def line_of(entry: int) -> int:
        return next(islice(filled_lines(text), entry, None))[0]

    def entries() -> Iterator[AnyEntry]:
        count = min(heading.entries, len(text))
        for row, entry in checked(_rows(file, with_progress(islice(lines, count), count, "Checking", progress)), ""):
            rows.append(row)
            yield entry

    try:
        validate_log(entries())
    except Damaged as damaged:
        fault = damaged.cause.partition(": ")[2]
        raise Refusal(f"{file}, line {line_of(damaged.entry)}: {fault}", AGAIN) from None
    if len(rows) < heading.entries:
        raise Refusal(f"{file} is cut short after line {line_of(len(rows))}: it has {_of(len(rows), heading)}.", AGAIN)
    if more := next(lines, None):
        raise Refusal(f"{file}, line {more[0]}: it goes on after {_of(len(rows), heading)}.", AGAIN)
    if seal_of(rows[-1]) != heading.seal:
        raise Refusal(f"{file}, line {first}: the seal is not that of the last entry.", AGAIN)
    return rows, heading.version


def _of(count: int, heading: Heading) -> str:
    return f"{count} of its {heading.entries} entries"


def _heading(file: str, number: int, text: str) -> Heading:
    try:
        check_format(file, msgspec.json.decode(text, type=Mark).version)
        return msgspec.json.decode(text, type=Heading)
    except (ValueError, RecursionError):
        raise Refusal(
            f"{file}, line {number}: this is not the heading of a JSON Lines export.",
            f"{AGAIN} `run` plays a script, and `use` opens a fight file.",
        ) from None


def _rows(file: str, lines: Iterable[tuple[int, str]]) -> Iterator[Row]:
    decode = msgspec.json.Decoder(EntryLine[Raw]).decode
    for entry, (number, text) in enumerate(lines, 1):
        try:
            line = decode(text)
        except (ValueError, RecursionError) as error:
            raise Refusal(f"{file}, line {number}: entry {entry} is cut short or altered ({error}).", AGAIN) from None
        yield entry, bytes(line.entry), line.hash.encode()
