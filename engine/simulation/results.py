"""What was found of each variant. Shares run from 0 to 1, and a list by round starts with the first that was played."""

from collections.abc import Sequence
from itertools import accumulate
from math import sqrt
from statistics import NormalDist

from msgspec import Struct

from ...projections.state import PARTY, Combatant
from ..kit.uses import slots_of
from .simulator import Figure, Simulator, Tally
from .variants import Variant, shield_of

DOUBT = 0.05
"""How often an interval may miss the truth, or luck alone earn a star anywhere in a report."""
Z = NormalDist().inv_cdf(1 - DOUBT / 2)


class CombatantResult(Struct, frozen=True):
    """One who `falls` is unconscious or dead at some time. They begin with `hp` and so many `slots`, and end on average
    with `hp_lost` and with `slots_spent` of each level.

    `shield_lasts` is the mean round in which the shield breaks, where it does, and `shield_survival` the share of the
    fights in which it is whole after each round.
    """

    name: str
    side: str
    tactic: str
    falls: float
    dies: float
    hp: int
    hp_lost: float
    slots: int
    slots_spent: dict[int, float]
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
    """`intervals` are the wins', at 95%. `lengths` has the share of the fights that end in each round.

    It is of the first side that `someone_falls` or `someone_dies`. `abilities` has the mean uses of each in a fight.
    `rules` is the text of whatever sets its rules apart, and `kept` the file of a typical fight.
    """

    name: str
    wins: dict[str, float]
    intervals: dict[str, tuple[float, float]]
    draws: float
    rounds: float
    lengths: list[float]
    someone_falls: float
    someone_dies: float
    combatants: list[CombatantResult]
    abilities: dict[str, float]
    differences: list[Difference]
    verdict: str = ""
    rules: list[str] = []
    kept: str | None = None

    @property
    def side(self) -> str:
        """The party, if there is one."""
        return next(iter(self.wins))

    @property
    def hp_lost(self) -> float:
        """By that side."""
        return sum([who.hp_lost for who in self.combatants if who.side == self.side])

    def difference(self, figure: str, of: str = "") -> Difference | None:
        return next(
            (difference for difference in self.differences if (difference.figure, difference.of) == (figure, of)), None
        )

    def round_by(self, share: float) -> int:
        """The round by which this share of the fights are over."""
        return next((round for round, over in enumerate(accumulate(self.lengths), 1) if over >= share - 1e-9), 0)


def results_of(simulator: Simulator, tally: Tally) -> list[VariantResult]:
    variants = simulator.variants
    sides = [who.side for each in variants for who in each.start.combatants.values()]
    sides += sorted(side for _, (name, side) in tally.sums if name == "wins")  # a house rule may found one
    sides = sorted(dict.fromkeys(sides), key=lambda side: side != PARTY)
    differences = _differences(variants, sides, tally)
    return [_result(simulator, index, sides, tally, differences[index]) for index in range(len(variants))]


def _result(
    simulator: Simulator, index: int, sides: list[str], tally: Tally, differences: list[Difference]
) -> VariantResult:
    variant, fights, health = simulator.variants[index], tally.fights, simulator.choosers[index].health
    longest = max(rounds for each, rounds in tally.lengths if each == index)

    def mean(name: str, of: str = "") -> float:
        return tally.sums[index, (name, of)] / fights

    def combatant(who: Combatant) -> CombatantResult:
        shield, strategy = shield_of(who), variant.strategies[who.id]
        breaks = [tally.breaks[index, who.id, round] for round in range(1, longest + 1)] if shield else []
        lasts = sum(round * count for round, count in enumerate(breaks, 1)) / sum(breaks) if any(breaks) else None
        spent = {level: tally.slots[index, who.id, level] for level in slots_of(who)}
        return CombatantResult(
            who.name,
            who.side,
            ", ".join([strategy.tactic, *strategy.habits]),
            mean("falls", who.id),
            mean("dies", who.id),
            health.permanent_points(who),
            mean("hp_lost", who.id),
            sum(slots_of(who).values()),
            {level: count / fights for level, count in spent.items() if count},
            shield and shield.name,
            mean("shield_breaks", who.id),
            lasts,
            [(fights - broken) / fights for broken in accumulate(breaks)],
        )

    uses = dict.fromkeys([*variant.book.rules, *[name for who in variant.present for name in who.abilities]], 0)
    for (each, _, name), count in sorted(tally.uses.items()):
        if each == index:
            uses[name] = uses.get(name, 0) + count
    return VariantResult(
        variant.name,
        {side: mean("wins", side) for side in sides},
        {side: interval(mean("wins", side), fights) for side in sides},
        mean("draws"),
        mean("rounds"),
        [tally.lengths[index, round] / fights for round in range(1, longest + 1)],
        mean("someone_falls", sides[0]),
        mean("someone_dies", sides[0]),
        [combatant(who) for who in variant.present],
        {name: count / fights for name, count in uses.items()},
        differences,
    )


def interval(share: float, fights: int) -> tuple[float, float]:
    """Wilson's, which stays true near 0 and 1."""
    pull = Z**2 / fights
    middle, half = (share + pull / 2) / (1 + pull), sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return round(abs(middle - half), 9), round(middle + half, 9)


def _differences(variants: Sequence[Variant], sides: list[str], tally: Tally) -> list[list[Difference]]:
    """Fight is set against fight, as they met the same luck. For a share, this is McNemar's test.

    By Bonferroni's rule, the doubt is shared out among all the figures in the report that ever differed.
    """
    compared = [_compared(variants[0], variant, sides) if index else {} for index, variant in enumerate(variants)]
    count = sum([bool(tally.apart[index, figure]) for index, each in enumerate(compared) for figure in each])
    z = NormalDist().inv_cdf(1 - DOUBT / 2 / max(1, count))

    def difference(index: int, figure: Figure, of: str) -> Difference:
        change = (tally.sums[index, figure] - tally.sums[0, figure]) / tally.fights
        margin = z * sqrt(tally.apart[index, figure]) / tally.fights
        return Difference(figure[0], of, change, margin, abs(change) > margin)

    return [[difference(index, figure, of) for figure, of in each.items()] for index, each in enumerate(compared)]


def _compared(first: Variant, variant: Variant, sides: list[str]) -> dict[Figure, str]:
    """Each with the name of whom it is of."""
    compared: dict[Figure, str] = {("wins", side): side for side in sides} | {("draws", ""): "", ("rounds", ""): ""}
    compared |= {(name, sides[0]): sides[0] for name in ("someone_falls", "someone_dies", "side_hp_lost")}
    in_both = {who.id for who in first.present}
    for who in [who for who in variant.present if who.id in in_both]:
        figures = ("falls", "dies", "shield_breaks") if shield_of(who) else ("falls", "dies")
        compared |= {(name, who.id): who.name for name in figures}
    return compared
