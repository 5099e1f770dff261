"""HTML: one file, with no script in it and nothing to fetch."""

from collections import Counter
from typing import get_args

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from ..text import counted, legible
from . import recap
from .combatant_summaries import CLOSING_HEADS, HealthCurve, Mishap, Summary
from .join_sentences import clauses
from .transcript import RoundSection, Transcript

MISHAP_WORDS: dict[Mishap, str] = {
    "break": "shield breaks",
    "stun": "stunned",
    "fall": "knocked prone",
    "out": "unconscious",
    "death": "dies",
}
LINKS = 24
"""The most rounds that the page links to from its top."""
FEW = 12
"""Of a longer cast, the rest are folded away."""
LONG = 500
"""Paragraphs past which a browser is told to lay out only those in view."""


def _shown(value: object) -> object:
    """What a macro returns is markup, and of another type."""
    return legible(value) if type(value) is str else value


_templates = Environment(
    finalize=_shown,
    loader=PackageLoader(__name__.rpartition(".")[0]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)


def as_html(transcript: Transcript) -> str:
    rounds = [round for chapter in transcript.chapters for round in chapter.rounds]
    paragraphs = sum([len(round.paragraphs) for round in rounds])
    return _templates.get_template("transcript.html").render(
        transcript=transcript,
        round_count=len(rounds),
        combatant_count=len({who.id for chapter in transcript.chapters for who in chapter.ending.combatants}),
        is_long=paragraphs + len(transcript.corrections) > LONG,
        mishap_words=MISHAP_WORDS,
        legend=_legend,
        links=LINKS,
        chart={"strip": strip, "ticks": ticks, "columns": COLUMNS, "height": HEIGHT},
        closing_heads=CLOSING_HEADS,
        clauses=clauses,
        recap=recap,
        few=FEW,
        counted=counted,
    )


def _legend(combatants: list[Summary]) -> tuple[list[Mishap], bool]:
    """The marks that a chart has, and whether all its lines are exact."""
    curves = [curve for who in combatants for curve in (who.health, *who.shields.values())]
    happened = {kind for curve in curves for _, kind in curve.mishaps}
    return [kind for kind in MISHAP_WORDS if kind in happened], all(curve.exact for curve in curves)


# The chart. However long the fight, a strip has at most this many columns.

COLUMNS = 200
HEIGHT = 100
MARK_PLACES = 25
"""Marks of one kind that fall in the same one of this many places are drawn once."""
CROWD = 10
"""More marks than this would hide their line."""
ABOVE = -25
FEW_ROUNDS = 20


class ChartMark(Struct, frozen=True):
    """`x` and `y` are percentages of the strip."""

    kind: Mishap
    x: float
    y: int
    count: int


class Strip(Struct, frozen=True):
    """`line` and `area` are SVG paths in a box of `COLUMNS` by `HEIGHT`."""

    line: str
    area: str
    marks: list[ChartMark]
    crowded: bool


class Tick(Struct, frozen=True):
    round: int
    x: float


def strip(curve: HealthCurve, steps: int) -> Strip:
    """A line like stairs. Of the steps that share a column it keeps the lowest and the last, so no dip is lost."""
    columns: dict[int, tuple[float, float]] = {}
    for step, share in curve.shares.items():
        column = round(COLUMNS * _place(step, steps))
        columns[column] = (min(share, columns[column][0]) if column in columns else share, share)
    first = next(iter(columns))
    level = _height(next(iter(curve.shares.values())))
    path = [f"M{first} {level}"]
    for column, shares in columns.items():
        for height in map(_height, shares):
            if height != level:
                path.append(f"H{column}V{height}")
                level = height
    line = "".join(path) + f"H{COLUMNS}"
    places = _places(curve, steps)
    crowded = sum(map(len, places.values())) > CROWD
    return Strip(line, f"{line}V{HEIGHT}H{first}Z", _gravest(places) if crowded else _stacked(places), crowded)


def ticks(rounds: list[RoundSection], steps: int) -> list[Tick]:
    """Where rounds start, leaving out those in which nothing happened and those that would crowd the one before."""
    ends = [*[each.start for each in rounds[1:]], steps]
    filled = [each for each, end in zip(rounds, ends, strict=True) if each.start < min(end, steps)] or rounds[:1]
    gap = 4.5 if len(filled) <= FEW_ROUNDS else 10
    kept: list[Tick] = []
    for each in filled:
        x = round(100 * _place(each.start + 0.5, steps), 1) if kept else 0
        if not kept or kept[-1].x + gap <= x < 98:
            kept.append(Tick(each.number, x))
    return kept


def _place(step: float, steps: int) -> float:
    """The last step leaves room to show what came of it."""
    return step / (steps + 1)


def _height(share: float) -> int:
    return round(HEIGHT * (1 - share))


def _places(curve: HealthCurve, steps: int) -> dict[float, Counter[Mishap]]:
    """The mishaps of each place, by where the first of them is."""
    starts: dict[int, float] = {}
    places: dict[float, Counter[Mishap]] = {}
    for step, kind in curve.mishaps:
        place = _place(step, steps)
        x = starts.setdefault(int(MARK_PLACES * place), round(100 * place, 1))
        places.setdefault(x, Counter())[kind] += 1
    return places


def _stacked(places: dict[float, Counter[Mishap]]) -> list[ChartMark]:
    return [
        ChartMark(kind, x, round(100 * (row + 0.5) / len(counts)), count)
        for x, counts in places.items()
        for row, (kind, count) in enumerate(counts.items())
    ]


def _gravest(places: dict[float, Counter[Mishap]]) -> list[ChartMark]:
    """One mark for each place, in a lane above the line."""
    kinds: dict[float, Mishap] = {x: max(counts, key=get_args(Mishap).index) for x, counts in places.items()}
    return [ChartMark(kind, x, ABOVE, places[x][kind]) for x, kind in kinds.items()]
