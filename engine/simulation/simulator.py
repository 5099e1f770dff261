"""Fights by number, each played in every variant, and counted. Counts are whole, so they add up alike in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...projections.state import Combatant
from ..games.registry import rules_of
from ..kit.uses import slots_of
from .autoplay import SimulatedFight, Witness
from .choices import Chooser
from .trials import Trials
from .variants import Variant, shield_of

Figure = tuple[str, str]
"""What is measured of a fight, and of which side or combatant's id: ("wins", "party"), ("rounds", "")."""

MOST_WARNINGS = 8


class Tally(Struct, frozen=True):
    """By variant: the `sums` of each figure, and those of the squares of how far it is `apart` from the first's.

    `lengths` counts fights by their rounds, `breaks` shields by their bearer and the round, `uses` abilities by their
    owner and name, and `slots` those spent by their owner and level. Whoever ever did anything is `useful`.
    """

    fights: int
    actions: int
    sums: Counter[tuple[int, Figure]]
    apart: Counter[tuple[int, Figure]]
    lengths: Counter[tuple[int, int]]
    breaks: Counter[tuple[int, str, int]]
    uses: Counter[tuple[int, str, str]]
    slots: Counter[tuple[int, str, int]]
    useful: set[tuple[int, str]]
    warnings: list[str]

    @classmethod
    def empty(cls) -> "Tally":
        return cls(0, 0, Counter(), Counter(), Counter(), Counter(), Counter(), Counter(), set(), [])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.actions + other.actions,
            self.sums + other.sums,
            self.apart + other.apart,
            self.lengths + other.lengths,
            self.breaks + other.breaks,
            self.uses + other.uses,
            self.slots + other.slots,
            self.useful | other.useful,
            sorted({*self.warnings, *other.warnings})[:MOST_WARNINGS],
        )


class Simulator:
    """An area catches so many foes."""

    def __init__(self, variants: Sequence[Variant], seed: str, area: int) -> None:
        self.variants, self.seed, self.area = variants, seed, area
        self.choosers = [Chooser(Trials(rules_of(each.book), each.start, each.strategies, area)) for each in variants]
        self._bearers = [
            {shield.id: who.id for who in variant.present if (shield := shield_of(who))} for variant in variants
        ]
        self._casters = [[who for who in variant.present if slots_of(who)] for variant in variants]

    def play(self, number: int, index: int = 0, witness: Witness | None = None) -> SimulatedFight:
        variant, seed = self.variants[index], f"{self.seed}/{number}"
        return SimulatedFight(self.choosers[index], variant.start, variant.fixed, seed, witness).play()

    def tally(self, numbers: Iterable[int]) -> Tally:
        tally, fights, actions, warnings = Tally.empty(), 0, 0, set[str]()
        for number in numbers:
            fights += 1
            first: dict[Figure, int] = {}
            for index in range(len(self.variants)):
                fight = self.play(number, index)
                actions += fight.actions
                warnings |= fight.warnings
                figures = self._count(fight, index, tally)
                first = first or figures
                for figure in figures.keys() | first.keys() if index else ():
                    tally.apart[index, figure] += (figures.get(figure, 0) - first.get(figure, 0)) ** 2
        return replace(tally, fights=fights, actions=actions, warnings=sorted(warnings))

    def _count(self, fight: SimulatedFight, index: int, tally: Tally) -> dict[Figure, int]:
        """Add it to the tally, and return its figures."""
        bearers = self._bearers[index]
        broken = {bearers[item]: round for item, round in fight.broken.items() if item in bearers}
        figures = _figures(fight, self.variants[index], broken)
        tally.lengths[index, fight.rounds] += 1
        tally.useful.update([(index, who) for who in fight.useful])
        for figure, value in figures.items():
            tally.sums[index, figure] += value
        for who, round in broken.items():
            tally.breaks[index, who, round] += 1
        for (who, name), count in fight.uses.items():
            tally.uses[index, who, name] += count
        for who in self._casters[index]:
            for level, count in _slots_spent(who, fight.scene[who.id]).items():
                tally.slots[index, who.id, level] += count
        return figures


def _figures(fight: SimulatedFight, variant: Variant, broken: Iterable[str]) -> dict[Figure, int]:
    """Any that is left out is 0."""
    everyone, winner, health = fight.scene.state.combatants, fight.winner, fight.chooser.health
    fallen = [who for who in variant.present if who.id in fight.sides.fallen]
    dead = [who for who in fallen if "dead" in everyone[who.id].conditions]
    happened = [
        ("draws", "") if winner is None else ("wins", winner),
        *[figure for who in fallen for figure in (("falls", who.id), ("someone_falls", who.side))],
        *[figure for who in dead for figure in (("dies", who.id), ("someone_dies", who.side))],
        *[("shield_breaks", who) for who in broken],
    ]
    figures = dict.fromkeys(happened, 1) | {("rounds", ""): fight.rounds}
    for who in variant.present:
        figures["hp_lost", who.id] = lost = max(
            0, health.permanent_points(who) - health.permanent_points(everyone[who.id])
        )
        figures["side_hp_lost", who.side] = figures.get(("side_hp_lost", who.side), 0) + lost
    return figures


def _slots_spent(before: Combatant, after: Combatant) -> dict[int, int]:
    left = slots_of(after)
    return {level: had - left[level] for level, had in slots_of(before).items() if had > left[level]}
