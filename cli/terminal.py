"""Replies onto the terminal: in colour only there, and with no control character of anyone's."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO, TypeVar

import msgspec

from ..engine.table.replies.reply import Reply
from ..events.event_types import Tone
from ..projections.styled_text import INDENT, Line, line
from ..projections.text import printable

S = TypeVar("S")

STYLES: dict[Tone, int] = {"strong": 1, "quiet": 2, "harm": 31, "good": 32, "warning": 33, "shield": 36}
"""ANSI codes: bold, dim, red, green, yellow and cyan."""

WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
PLAIN_BARS = str.maketrans("■□", "#.")
PATIENCE = 0.4
REDRAWS = 1000


def in_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show_lines(lines: Iterable[Line], *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    styles = STYLES if in_colour(stream) else {}
    _print("".join([_painted(spans, styles) + "\n" for spans in lines]), stream)


def show_code(rows: Iterable[str], *, err: bool = False) -> None:
    """A QR code whose blocks are its light parts. It brings its own colours, or a light screen would invert it."""
    stream = sys.stderr if err else sys.stdout
    on, off = (WHITE_ON_BLACK, "\x1b[0m") if in_colour(stream) else ("", "")
    _print("".join([f"{INDENT}{on}{row}{off}\n" for row in rows]), stream)


def _print(text: str, stream: TextIO) -> None:
    encoding = stream.encoding or "utf-8"
    if "utf" not in encoding.lower():
        text = text.translate(PLAIN_BARS)
    print(text.encode(encoding, "replace").decode(encoding), end="", file=stream, flush=True)


def _painted(spans: Line, styles: dict[Tone, int]) -> str:
    parts: list[str] = []
    for text, tone in spans:
        text = printable(text)
        word = text.rstrip()
        parts.append(f"\x1b[{styles[tone]}m{word}\x1b[0m{text[len(word) :]}" if word and tone in styles else text)
    return "".join(parts).rstrip()


def show(reply: Reply, *, as_json: bool) -> None:
    if as_json:
        _write_bytes(msgspec.json.encode(reply.data) + b"\n")
    elif not reply.document:
        show_lines(reply.lines)
    elif sys.stdout.isatty():
        show_lines(line(text.removesuffix("\r")) for text in reply.document.strip("\ufeff\n").split("\n"))
    else:
        _write_bytes(reply.document.encode())


def _write_bytes(data: bytes) -> None:
    """For programs to read, so in UTF-8 whatever the terminal's encoding."""
    sys.stdout.buffer.write(data)
    sys.stdout.flush()


def complain(message: str) -> None:
    show_lines([line(message, "harm")], err=True)


def confirm(question: str) -> bool:
    _print(f"{printable(question)} [y/N] ", sys.stderr)
    return sys.stdin.buffer.readline().strip().lower() in (b"y", b"yes")


def progress(steps: Sequence[S], label: str) -> Iterable[S]:
    return _with_bar(steps, label) if sys.stderr.isatty() else steps


def _with_bar(steps: Sequence[S], label: str) -> Iterator[S]:
    """The bar appears only once the work has proved slow."""
    slow_after = time.monotonic() + PATIENCE
    for done, step in enumerate(steps):
        if time.monotonic() >= slow_after:
            import click

            stride = 1 + len(steps) // REDRAWS
            with click.progressbar(steps[done:], label=label, file=sys.stderr, update_min_steps=stride) as bar:
                yield from bar
            return
        yield step
