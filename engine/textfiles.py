"""Reading the files that people write: scripts, rulebooks and rosters."""

import os

from ..events.refusal import Refusal


def read_bytes(path: str | os.PathLike[str], what: str, limit: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = b"" if os.fstat(file.fileno()).st_size > limit else file.read(limit + 1)
            too_big = len(data) > limit or bool(file.read(1))
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise Refusal(f"The {what} {os.fspath(path)} cannot be read: {cause}.", "Check its name and folder.") from None
    if too_big:
        raise Refusal(f"The {what} {os.fspath(path)} is over the limit of {limit // 10**6} MB.", "Split it.")
    return data


def read_text(path: str | os.PathLike[str], what: str, limit: int) -> str:
    from charset_normalizer import from_bytes

    # Left to guess among all encodings, it misreads short files; left to judge the text, it rejects dense ones.
    data = read_bytes(path, what, limit)
    text = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100.0, preemptive_behaviour=False
    ).best()
    if text is None:
        raise Refusal(f"The {what} {os.fspath(path)} is not text.", "Save it as plain text, in UTF-8.")
    return str(text)
