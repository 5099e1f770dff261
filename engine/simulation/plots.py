"""The curves of the page's plots, by round. Places are in percent of a plot, from its top left."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from .findings import Findings

TICKS = 5
"""About how many an axis has."""


class Plot(Struct, frozen=True):
    """A curve for each variant, as the points of a polyline, and the labels of each axis with their places."""

    curves: list[str]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def lengths(variants: Sequence[Findings]) -> Plot:
    last, most = _last_round(variants), max([share for each in variants for share in each.lengths], default=1)
    return _plot([[0, *each.lengths, *[0] * last] for each in variants], last, most)


def shields(variants: Sequence[Findings]) -> dict[str, Plot]:
    """By its bearer and name, each shield that breaks in any variant."""
    last = _last_round(variants)
    broken = {who.name: who.shield for each in variants for who in each.combatants if who.shield_breaks}

    def survival(found: Findings, name: str) -> list[float]:
        shares = next((who.shield_survival for who in found.combatants if who.name == name), None)
        return [1, *shares, *shares[-1:] * last] if shares else []

    return {
        f"{name}: {shield}": _plot([survival(each, name) for each in variants], last, 1)
        for name, shield in broken.items()
    }


def _last_round(variants: Sequence[Findings]) -> int:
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
