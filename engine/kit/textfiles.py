"""Reading the files that people write: scripts, rulebooks and rosters."""

import os
import re
from collections.abc import Callable, Iterator

from msgspec import Struct

from ...events.refusal import Refusal


class Upload(Struct, frozen=True):
    """A file as its bytes. `name` is only what messages call it."""

    name: str
    data: bytes


File = str | os.PathLike[str] | Upload

ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""Left to guess among more, a detector reads the Sigrún of a short Windows-1252 file as Cyrillic."""


def name_of(file: File) -> str:
    return file.name if isinstance(file, Upload) else os.fspath(file)


def read_file(file: File, what: str, limit: int) -> Upload:
    return Upload(name_of(file), read_bytes(file, what, limit))


def read_bytes(path: File, what: str, limit: int) -> bytes:
    if isinstance(path, Upload):
        check_size(path.name, what, len(path.data), limit)
        return path.data
    try:
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            data = b"" if size > limit else file.read(limit + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"The {what} {os.fspath(path)} cannot be read: {cause}.", "Check its name and folder.") from None
    check_size(os.fspath(path), what, max(size, len(data)), limit)
    return data


def check_size(name: str, what: str, size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(f"The {what} {name} is over the limit of {limit // 10**6} MB.", "Split it.")


def read_text(path: File, what: str, limit: int, warn: Callable[[str], object] = str) -> str:
    """With plain line ends."""
    file = read_file(path, what, limit)
    return as_text(file.data, f"The {what} {file.name}", warn).replace("\r\n", "\n").replace("\r", "\n")


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, with its number. One at a time, since a list of short lines dwarfs its text."""
    number, start = 1, 0
    for found in re.finditer(r"\S.*", text):
        number += text.count("\n", start, found.start())
        start = found.start()
        yield number, found[0]


def as_text(data: bytes, title: str, warn: Callable[[str], object] = str) -> str:
    """`warn` hears of an encoding that had to be assumed."""
    from chardet import detect

    encoding = detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"
    mend = "save it as UTF-8 (in a spreadsheet, as CSV UTF-8)."
    try:
        text = data.decode(encoding)
    except UnicodeError:
        raise Refusal(
            f"{title} is not plain text in UTF-8, UTF-16 or Windows-1252.", f"If it is text, {mend}"
        ) from None
    if "\0" in text:
        raise Refusal(f"{title} is not plain text.", f"If it is text, {mend}")
    if encoding == "Windows-1252":
        warn(f"{title} is not UTF-8, so Windows-1252 was assumed. If any letters came out wrong, {mend}")
    return text
