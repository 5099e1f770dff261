"""Replies onto the terminal: in colour only there, and with no control character of anyone's."""

import os
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TextIO, TypeVar

import click
import msgspec

from ..engine.desk.reply import Reply
from ..projections.layout import Line, line
from ..projections.voice import Tone
from ..projections.wording import printable

S = TypeVar("S")

STYLES: dict[Tone, dict[str, Any]] = {
    "quiet": {"dim": True},
    "strong": {"bold": True},
    "harm": {"fg": "red"},
    "shield": {"fg": "cyan"},
    "good": {"fg": "green"},
    "warning": {"fg": "yellow"},
}
PLAIN_BARS = str.maketrans("■□", "#.")
PATIENCE = 0.4
STRIDE = 200


def in_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def show_lines(lines: Iterable[Line], *, err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    colours = (
        {tone: click.style("\0", **style).split("\0") for tone, style in STYLES.items()} if in_colour(stream) else {}
    )
    text = "".join([_painted(spans, colours) + "\n" for spans in lines])
    encoding = stream.encoding or "utf-8"
    if "utf" not in encoding.lower():
        text = text.translate(PLAIN_BARS)
    click.echo(text.encode(encoding, "replace").decode(encoding), file=stream, nl=False, color=True)


def _painted(spans: Line, colours: dict[str, list[str]]) -> str:
    parts: list[str] = []
    for text, tone in spans:
        text = printable(text)
        word = text.rstrip()
        parts.append(word.join(colours[tone]) + text[len(word) :] if word and tone in colours else text)
    return "".join(parts).rstrip()


def show(reply: Reply, *, as_json: bool) -> None:
    if as_json:
        click.echo(msgspec.json.encode(reply.data))
    elif not reply.document:
        show_lines(reply.lines)
    elif sys.stdout.isatty():
        show_lines(line(text.removesuffix("\r")) for text in reply.document.strip("\ufeff\n").split("\n"))
    else:
        click.echo(reply.document.encode(), nl=False)


def complain(message: str) -> None:
    show_lines([line(message, "harm")], err=True)


def progress(steps: Sequence[S], label: str) -> Iterable[S]:
    return _with_bar(steps, label) if sys.stderr.isatty() else steps


def _with_bar(steps: Sequence[S], label: str) -> Iterator[S]:
    """The bar appears only once the work has proved slow."""
    slow_after, done = time.monotonic() + PATIENCE, 0
    while done < len(steps) and time.monotonic() < slow_after:
        yield from steps[done : done + STRIDE]
        done += STRIDE
    if done < len(steps):
        with click.progressbar(steps[done:], label=label, file=sys.stderr, update_min_steps=STRIDE) as bar:
            yield from bar
