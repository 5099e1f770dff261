"""Rows: entries as stored bytes, each tied by a hash to the one before."""

from collections.abc import Iterable, Iterator
from hashlib import sha256

import msgspec

from .entries import AnyEntry, Began
from .refusal import Damaged, Misuse, Refusal

FORMAT = 3
SEAL_LENGTH = 16

Row = tuple[int, bytes, bytes]
"""An entry's number, its JSON, and its hash in hexadecimal."""

BEFORE_FIRST: Row = (0, b"", b"")

_decoder: msgspec.json.Decoder[AnyEntry] = msgspec.json.Decoder(AnyEntry)
decode = _decoder.decode


def check_format(file: str, format: int) -> int:
    if format > FORMAT:
        raise Refusal(
            f"{file} is in format {format}, and this shieldlog reads up to format {FORMAT}.",
            "Install a newer shieldlog.",
        )
    return format


def link(previous: bytes, body: bytes) -> bytes:
    return sha256(previous + body).hexdigest().encode()


def row_after(last: Row, entry: AnyEntry) -> Row:
    """Structs take any value, and one that could not be read back would shut the file for good."""
    try:
        body = msgspec.json.encode(entry)
        decode(body)
    except (TypeError, ValueError, OverflowError, RecursionError, msgspec.MsgspecError) as error:
        raise Misuse(f"This could not be read back once stored: {error}.", "Give a value of that type.") from None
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
