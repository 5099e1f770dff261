"""A fight as a document: a transcript to read, or the fight itself to carry elsewhere."""

import os

from ...events.refusal import Misuse, Refusal
from .source import Source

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
    fight: Source, format: str, *, players: bool | None, encounter: int | None, rounds: int | str | None, brief: bool
) -> str:
    if format not in ENDINGS:
        raise Misuse(f"There is no format {format}.", f"Choose from {', '.join(ENDINGS)}.")
    if players is None:
        players = format in FOR_POSTING
    if brief and format in ("csv", "jsonl", "script"):
        raise Misuse(f"--brief is a recap to read, which {format} is not.", "Choose md, html, text or discord.")
    if format not in ("jsonl", "script"):
        from .transcripts import transcript

        return transcript(fight, format, players=players, encounter=encounter, rounds=rounds, brief=brief)
    others = "Choose md, html, text, discord or csv."
    if players:
        raise Refusal(f"The {format} format holds every secret, so it has no players' copy.", others)
    if encounter is not None or rounds is not None:
        raise Misuse(f"The {format} format holds the whole fight, and no part of it would stand alone.", others)
    if format == "jsonl":
        from .jsonl import to_jsonl

        return to_jsonl(fight)
    from .scripts import to_script

    return to_script(fight)
