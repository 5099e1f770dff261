"""A simulation's report as a page that stands alone, with its plots."""

from collections.abc import Sequence
from math import ceil

from jinja2 import Environment, PackageLoader, StrictUndefined
from msgspec import Struct

from ...projections.text import printable
from . import report
from .report import Simulation
from .results import Difference, VariantResult
from .verdict import cost

SHARES = {
    "wins": "wins: {}",
    "draws": "draws",
    "someone_falls": "{}: someone falls",
    "someone_dies": "{}: someone dies",
    "falls": "{} falls",
    "dies": "{} dies",
    "shield_breaks": "{}'s shield breaks",
}
"""The differences that are plotted, which all have one scale."""
TICKS = 5
"""About how many labels the axis of a plot has."""


def page_of(simulation: Simulation) -> str:
    loader, variants = PackageLoader(__name__.rpartition(".")[0]), simulation.variants
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    page = templates.get_template("report.html").render(
        simulation=simulation,
        report=report,
        cost=cost,
        differences=_difference_plots(variants),
        lengths=_lengths_plot(variants),
        shields=_shield_plots(variants),
    )
    return "\n".join(map(printable, page.split("\n")))


class Gap(Struct, frozen=True):
    """A difference and the two ends of its margin, in percent of a plot's width. No difference is at 50."""

    label: str
    difference: Difference
    low: float
    middle: float
    high: float


def _difference_plots(variants: Sequence[VariantResult]) -> dict[str, list[Gap]]:
    """By variant. Of figures that never differed in any fight, only the first side's wins are shown."""
    shown = {
        each.name: [
            gap for gap in each.differences if gap.figure in SHARES and (gap.margin or gap is each.differences[0])
        ]
        for each in variants[1:]
    }
    widest = max([abs(gap.change) + gap.margin for gaps in shown.values() for gap in gaps], default=0) or 1

    def placed(gap: Difference) -> Gap:
        places = [50 + 48 * (gap.change + way * gap.margin) / widest for way in (-1, 0, 1)]
        return Gap(SHARES[gap.figure].format(gap.of), gap, *[round(place, 2) for place in places])

    return {name: list(map(placed, gaps)) for name, gaps in shown.items()}


class Plot(Struct, frozen=True):
    """A curve for each variant, as the points of a polyline, and the labels of each axis with their places.

    Places are in percent of the plot, from its top left.
    """

    curves: list[str]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def _lengths_plot(variants: Sequence[VariantResult]) -> Plot:
    last, most = _last_round(variants), max([share for each in variants for share in each.lengths], default=1)
    return _plot([[0, *each.lengths, *[0] * last] for each in variants], last, most)


def _shield_plots(variants: Sequence[VariantResult]) -> dict[str, Plot]:
    """By its bearer and name, each shield that breaks in any variant."""
    last = _last_round(variants)
    broken = {who.name: who.shield for each in variants for who in each.combatants if who.shield_breaks}

    def survival(found: VariantResult, name: str) -> list[float]:
        shares = next((who.shield_survival for who in found.combatants if who.name == name), None)
        return [1, *shares, *shares[-1:] * last] if shares else []

    return {
        f"{name}: {shield}": _plot([survival(each, name) for each in variants], last, 1)
        for name, shield in broken.items()
    }


def _last_round(variants: Sequence[VariantResult]) -> int:
    """The few longest fights would squeeze all the others."""
    return max(each.round_by(0.995) for each in variants) + 1


def _plot(series: list[list[float]], last: int, most: float) -> Plot:
    wide, tall = _step(last), _step(100 * most)
    top = tall * ceil(round(100 * most / tall, 9))
    return Plot(
        [
            " ".join(f"{100 * x / last:.2f},{100 - 10_000 * y / top:.2f}" for x, y in enumerate(each[: last + 1]))
            for each in series
        ],
        [(100 * x / last, str(x)) for x in range(0, last + 1, wide)],
        [(100 - 100 * y / top, f"{y}%") for y in range(0, top + 1, tall)],
    )


def _step(most: float) -> int:
    return next(step for step in (1, 2, 5, 10, 25) if most <= step * (TICKS + 1))
