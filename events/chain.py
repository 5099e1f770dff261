"""Rows: entries as stored bytes, each tied by a hash to the one before."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

import msgspec

from .entries import AnyEntry, Began
from .refusal import Damaged

FORMAT = 1
SEAL_LENGTH = 16

Row = tuple[int, bytes, bytes]
"""An entry's number, its JSON, and its hash in hexadecimal."""

BEFORE_FIRST: Row = (0, b"", b"")

_decoder: msgspec.json.Decoder[AnyEntry] = msgspec.json.Decoder(AnyEntry)
decode = _decoder.decode


def link(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).hexdigest().encode()


def row_after(last: Row, entry: AnyEntry) -> Row:
    body = msgspec.json.encode(entry)
    return entry.number, body, link(last[2], body)


def seal_of(row: Row) -> str:
    return row[2][:SEAL_LENGTH].decode()


def checked(rows: Iterable[Row], file: str, last: Row = BEFORE_FIRST) -> Iterator[tuple[Row, AnyEntry]]:
    """Decode the rows that follow `last`, and raise `Damaged` at the first that is not sound."""
    for row in rows:
        number, body, digest = row
        if number != last[0] + 1:
            raise Damaged(file, last[0] + 1, "is missing")
        if link(last[2], body) != digest:
            raise Damaged(file, number, "does not match its hash")
        try:
            entry = decode(body)
        except (ValueError, RecursionError) as error:
            raise Damaged(file, number, f"cannot be read ({error})") from None
        if entry.number != number or (type(entry) is Began) != (number == 1):
            raise Damaged(file, number, "is out of place")
        yield row, entry
        last = row
