"""What was found of each variant. Shares run from 0 to 1, and a list by round starts with the first that was played."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt

from msgspec import Struct

from ...projections.state import PARTY, Combatant
from .simulator import Figure, Tally
from .variants import Variant, shield_of

Z = 1.959964
"""Standard deviations that hold 95% of a normal curve."""


class CombatantResult(Struct, frozen=True):
    """One who `falls` is unconscious or dead at some time.

    `shield_lasts` is the mean round in which the shield breaks, where it does, and `shield_survival` the share of the
    fights in which it is whole after each round.
    """

    name: str
    side: str
    tactic: str
    falls: float
    dies: float
    shield: str | None
    shield_breaks: float
    shield_lasts: float | None
    shield_survival: list[float]


class Difference(Struct, frozen=True):
    """How a figure `of` a side or a combatant differs from the first variant's, and by how much chance alone might."""

    figure: str
    of: str
    change: float
    margin: float
    beyond_chance: bool


class VariantResult(Struct, frozen=True):
    """`intervals` are the wins', at 95%. `lengths` has the share of the fights that end in each round."""

    name: str
    wins: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    draws: float
    rounds: float
    lengths: list[float]
    combatants: list[CombatantResult]
    differences: list[Difference]

    def difference(self, figure: str, of: str = "") -> Difference | None:
        return next(
            (difference for difference in self.differences if (difference.figure, difference.of) == (figure, of)), None
        )

    def round_by(self, share: float) -> int:
        """The round by which this share of the fights are over."""
        return next((round for round, over in enumerate(accumulate(self.lengths), 1) if over >= share - 1e-9), 0)


def result_of(variants: Sequence[Variant], index: int, tally: Tally) -> VariantResult:
    variant, fights = variants[index], tally.fights
    sides = [who.side for each in variants for who in each.start.combatants.values()]
    sides += sorted(side for _, (name, side) in tally.sums if name == "wins")  # a house rule may found one
    sides = sorted(dict.fromkeys(sides), key=lambda side: side != PARTY)
    longest = max(rounds for each, rounds in tally.lengths if each == index)

    def mean(name: str, of: str = "") -> float:
        return tally.sums[index, (name, of)] / fights

    def combatant(who: Combatant) -> CombatantResult:
        shield = shield_of(who)
        breaks = [tally.breaks[index, who.id, round] for round in range(1, longest + 1)] if shield else []
        lasts = sum(round * count for round, count in enumerate(breaks, 1)) / sum(breaks) if any(breaks) else None
        return CombatantResult(
            who.name,
            who.side,
            variant.tactics[who.id],
            mean("falls", who.id),
            mean("dies", who.id),
            shield and shield.name,
            mean("shield_breaks", who.id),
            lasts,
            [(fights - broken) / fights for broken in accumulate(breaks)],
        )

    in_both = {who.id for who in variants[0].present}
    compared: dict[Figure, str] = {("wins", side): side for side in sides} | {("draws", ""): "", ("rounds", ""): ""}
    for who in [who for who in variant.present if who.id in in_both]:
        figures = ("falls", "dies", "shield_breaks") if shield_of(who) else ("falls", "dies")
        compared |= {(name, who.id): who.name for name in figures}
    return VariantResult(
        variant.name,
        {side: mean("wins", side) for side in sides},
        {side: interval(mean("wins", side), fights) for side in sides},
        mean("draws"),
        mean("rounds"),
        [tally.lengths[index, round] / fights for round in range(1, longest + 1)],
        [combatant(who) for who in variant.present],
        [_difference(tally, index, figure, of) for figure, of in compared.items() if index],
    )


def interval(share: float, fights: int) -> tuple[float, float]:
    """Wilson's, which stays true near 0 and 1."""
    pull = Z**2 / fights
    middle, half = (share + pull / 2) / (1 + pull), sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return round(abs(middle - half), 9), round(middle + half, 9)


def _difference(tally: Tally, index: int, figure: Figure, of: str) -> Difference:
    """Fight is set against fight, as they met the same luck. For a share, this is McNemar's test."""
    change = (tally.sums[index, figure] - tally.sums[0, figure]) / tally.fights
    margin = Z * sqrt(tally.apart[index, figure]) / tally.fights
    return Difference(figure[0], of, change, margin, abs(change) > margin)
