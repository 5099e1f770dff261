"""The file that an export goes to: what may be replaced, and how."""

import os
from contextlib import suppress

from ...events.logfile import check_file_name, names_a_fight, names_a_journal
from ...events.refusal import Refusal


class FileExists(Refusal):
    def __init__(self, path: str) -> None:
        super().__init__(f"{path} already exists.", "Choose another name, or add --force to replace it.")


def save(path: str, document: str, *, force: bool = False, trial: bool = False) -> None:
    """Write a document as UTF-8, whole or not at all, and never over a fight. A `trial` only shows that it could."""
    check_file_name(path)
    target = os.path.realpath(path)
    try:
        if names_a_fight(target):
            raise Refusal(f"{path} names a fight file, and a fight is never overwritten.", "Choose another name.")
        if names_a_journal(target):
            raise Refusal(f"{path} names a fight's journal, which is never overwritten.", "Choose another name.")
        if os.path.isdir(path):
            raise Refusal(f"{path} is a folder.", "Give a file's name.")
        if os.path.isfile(path) and not force:
            raise FileExists(path)
        if not os.path.exists(path) or os.path.isfile(path):
            _replace(target, document.encode(), trial)
        elif not trial:
            with open(path, "wb") as pipe:
                pipe.write(document.encode())
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.", "Choose another name or folder.") from None


def _replace(path: str, content: bytes, trial: bool) -> None:
    draft = os.path.join(os.path.dirname(path), f".export-{os.urandom(4).hex()}.part")
    existed = os.path.exists(path)
    if existed:
        open(path, "ab").close()  # Renaming would not notice that it is read-only.
    try:
        with open(draft, "xb") as file:
            if existed:
                os.chmod(draft, os.stat(path).st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if not trial:
            os.replace(draft, path)
        elif not existed:  # the name itself may be one that the disk refuses
            os.rename(draft, path)
            os.unlink(path)
    finally:
        with suppress(OSError):
            os.unlink(draft)
