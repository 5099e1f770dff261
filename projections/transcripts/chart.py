"""Where the chart's lines and marks go. However long the fight, a strip has at most `COLUMNS` steps."""

from collections import Counter

from msgspec import Struct

from .account import Story
from .fortunes import Mishap, Trace

COLUMNS = 200
HEIGHT = 100
MARK_PLACES = 25
"""Marks of one kind that fall in the same one of this many places are drawn once."""
TICKS = 10


class Mark(Struct, frozen=True):
    """`x` and `y` are percentages of the strip."""

    kind: Mishap
    x: float
    y: int
    count: int


class Strip(Struct, frozen=True):
    """`line` and `area` are SVG paths in a box of `COLUMNS` by `HEIGHT`."""

    line: str
    area: str
    marks: list[Mark]


class Tick(Struct, frozen=True):
    round: int
    x: float


def strip(trace: Trace, moments: int) -> Strip:
    """A step line. Of the moments that share a column it keeps the lowest and the last, so no dip is lost."""
    columns: dict[int, tuple[float, float]] = {}
    for moment, share in trace.shares.items():
        column = round(COLUMNS * _place(moment, moments))
        columns[column] = (min(share, columns[column][0]) if column in columns else share, share)
    first = next(iter(columns))
    level = _height(next(iter(trace.shares.values())))
    steps = [f"M{first} {level}"]
    for column, shares in columns.items():
        for height in map(_height, shares):
            if height != level:
                steps.append(f"H{column}V{height}")
                level = height
    line = "".join(steps) + f"H{COLUMNS}"
    return Strip(line, f"{line}V{HEIGHT}H{first}Z", _marks(trace, moments))


def ticks(story: Story) -> list[Tick]:
    """Where rounds start, leaving out those that would crowd the one before."""
    kept: list[Tick] = []
    for chapter in story.chapters:
        x = round(100 * _place(chapter.start + 0.5, story.moments), 1) if kept else 0
        if not kept or kept[-1].x + 100 / TICKS <= x < 98:
            kept.append(Tick(chapter.number, x))
    return kept


def _place(moment: float, moments: int) -> float:
    """The last moment leaves room to show what came of it."""
    return moment / (moments + 1)


def _height(share: float) -> int:
    return round(HEIGHT * (1 - share))


def _marks(trace: Trace, moments: int) -> list[Mark]:
    """Different marks in one place stand one above another."""
    places: dict[int, list[tuple[int, Mishap]]] = {}
    for mishap in trace.mishaps:
        places.setdefault(int(MARK_PLACES * _place(mishap[0], moments)), []).append(mishap)
    marks: list[Mark] = []
    for mishaps in places.values():
        x, counts = round(100 * _place(mishaps[0][0], moments), 1), Counter[Mishap]([kind for _, kind in mishaps])
        for row, (kind, count) in enumerate(counts.items()):
            marks.append(Mark(kind, x, round(100 * (row + 0.5) / len(counts)), count))
    return marks
