"""Exports: the formats, the document in each, and saving it to a file."""

import os
from contextlib import suppress
from typing import Any

from ...events.logfile import check_file_name, names_a_fight, names_a_journal
from ...events.refusal import Misuse, Refusal
from ...projections.progress import Progress
from ..kit.rules import Rules
from .open_log import OpenLog

ENDINGS = {
    "md": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "text": (".txt",),
    "discord": (".discord",),
    "csv": (".csv",),
    "jsonl": (".jsonl",),
    "script": (".script",),
}
"""Each format, with the file endings that ask for it."""
FOR_POSTING = ("discord",)
"""The formats that are the players' copy unless the GM's is asked for."""
UNWRITTEN = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xlsx")
"""Documents that it cannot write. Markdown under such a name would not open."""


def format_of(path: str) -> str:
    """The format that a file's ending asks for, or Markdown."""
    ending = os.path.splitext(path)[1].lower()
    if ending in UNWRITTEN:
        choices = ", ".join(endings[0] for endings in ENDINGS.values())
        raise Refusal(
            f"shieldlog cannot write a {ending} file.",
            f"Choose from {choices}. A browser prints .html as PDF, a word processor opens it, and a spreadsheet .csv.",
        )
    return next((format for format, endings in ENDINGS.items() if ending in endings), "md")


def export(
    log: OpenLog,
    rules: Rules[Any],
    progress: Progress,
    format: str,
    players: bool | None,
    encounter: int | None,
    rounds: int | str | None,
    brief: bool,
) -> str:
    if format not in ENDINGS:
        raise Misuse(f"There is no format {format}.", f"Choose from {', '.join(ENDINGS)}.")
    if players is None:
        players = format in FOR_POSTING
    if brief and format in ("csv", "jsonl", "script"):
        raise Misuse(f"--brief is a recap to read, which {format} is not.", "Choose md, html, text or discord.")
    if format not in ("jsonl", "script"):
        from .transcripts import transcript

        return transcript(log, rules, progress, format, players, encounter, rounds, brief)
    others = "Choose md, html, text, discord or csv."
    if players:
        raise Refusal(f"The {format} format holds every secret, so it has no players' copy.", others)
    if encounter is not None or rounds is not None:
        raise Misuse(f"The {format} format always holds the whole fight.", others)
    if format == "jsonl":
        from .jsonl import to_jsonl

        return to_jsonl(list(log.file.rows()), log.file.format)
    from .scripts import to_script

    return to_script(log.timeline, rules, log.seal, progress)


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
