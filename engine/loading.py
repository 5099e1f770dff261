"""Rows into a timeline, checking each."""

from collections.abc import Iterable
from itertools import chain, repeat

from ..events.chain import Row, checked
from ..events.entries import AnyEntry, Began
from ..events.logfile import LogFile
from ..events.refusal import Damaged
from ..projections.timeline import Timeline
from .progress import Progress


def load(file: LogFile, progress: Progress) -> tuple[Timeline, Row]:
    steps = chain(progress(range(file.length()), "Reading"), repeat(0))
    return read_timeline((row for _, row in zip(steps, file.rows(), strict=False)), file.name)


def read_timeline(rows: Iterable[Row], file: str) -> tuple[Timeline, Row]:
    """The timeline, and the last row."""
    sound = checked(rows, file)
    last, began = next(sound, (None, None))
    if not last or not isinstance(began, Began):
        raise Damaged(file, 1, "is missing")
    timeline = Timeline(began)
    for last, entry in sound:  # noqa: B007
        follow(timeline, entry, file)
    return timeline, last


def follow(timeline: Timeline, entry: AnyEntry, file: str) -> None:
    try:
        timeline.apply(entry)
    except (LookupError, ValueError):
        raise Damaged(file, entry.number, "does not follow from the entries before it") from None
