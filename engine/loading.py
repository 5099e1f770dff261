"""Rows into a timeline, checking each."""

from collections.abc import Iterable

from ..events.chain import Row, checked
from ..events.entries import AnyEntry, Began
from ..events.refusal import Damaged
from ..projections.timeline import Timeline
from .progress import Progress, unseen


def read_timeline(rows: Iterable[Row], file: str, progress: Progress = unseen) -> tuple[Timeline, Row]:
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
