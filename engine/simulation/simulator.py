"""Fights by number, each played in every variant, and counted. Counts are whole, so they add up alike in any order."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..games.registry import rules_of
from .autoplay import SimulatedFight, Witness, tactics_of
from .variants import Variant, shield_of

Figure = tuple[str, str]
"""What is measured of a fight, and of which side or combatant's id: ("wins", "party"), ("rounds", "")."""

MOST_WARNINGS = 8


class Tally(Struct, frozen=True):
    """By variant: the `sums` of each figure, and those of the squares of how far it is `apart` from the first's.

    `lengths` counts fights by their rounds, and `breaks` shields by their bearer and the round.
    `rulings` are those that came into play.
    """

    fights: int
    actions: int
    sums: Counter[tuple[int, Figure]]
    apart: Counter[tuple[int, Figure]]
    lengths: Counter[tuple[int, int]]
    breaks: Counter[tuple[int, str, int]]
    rulings: set[tuple[int, str]]
    warnings: list[str]

    @classmethod
    def empty(cls) -> "Tally":
        return cls(0, 0, Counter(), Counter(), Counter(), Counter(), set(), [])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.fights + other.fights,
            self.actions + other.actions,
            self.sums + other.sums,
            self.apart + other.apart,
            self.lengths + other.lengths,
            self.breaks + other.breaks,
            self.rulings | other.rulings,
            sorted({*self.warnings, *other.warnings})[:MOST_WARNINGS],
        )


class Simulator:
    def __init__(self, variants: Sequence[Variant], seed: str) -> None:
        self.variants, self.seed = variants, seed
        self._rules = [rules_of(variant.book) for variant in variants]
        known = tactics_of(self._rules[0].system)
        self._tactics = [{id: known[name] for id, name in variant.tactics.items()} for variant in variants]
        self._bearers = [
            {shield.id: who.id for who in variant.present if (shield := shield_of(who))} for variant in variants
        ]

    def play(self, number: int, variant: int = 0, witness: Witness | None = None) -> SimulatedFight:
        start, seed = self.variants[variant].start, f"{self.seed}/{number}"
        return SimulatedFight(self._rules[variant], start, self._tactics[variant], seed, witness).play()

    def tally(self, numbers: Iterable[int]) -> Tally:
        tally, fights, actions, warnings = Tally.empty(), 0, 0, set[str]()
        for number in numbers:
            fights += 1
            first: dict[Figure, int] = {}
            for index, bearers in enumerate(self._bearers):
                fight = self.play(number, index)
                actions += fight.actions
                warnings |= fight.warnings
                tally.rulings.update([(index, name) for name in fight.rulings])
                broken = {bearers[item]: round for item, round in fight.broken.items() if item in bearers}
                figures = _figures(fight, broken)
                first = first or figures
                tally.lengths[index, fight.rounds] += 1
                for who, round in broken.items():
                    tally.breaks[index, who, round] += 1
                for figure, value in figures.items():
                    tally.sums[index, figure] += value
                for figure in figures.keys() | first.keys() if index else ():
                    tally.apart[index, figure] += (figures.get(figure, 0) - first.get(figure, 0)) ** 2
        return replace(tally, fights=fights, actions=actions, warnings=sorted(warnings))


def _figures(fight: SimulatedFight, broken: Iterable[str]) -> dict[Figure, int]:
    """Those that are not 0, and the rounds."""
    everyone, winner = fight.scene.state.combatants, fight.winner
    happened = [
        ("draws", "") if winner is None else ("wins", winner),
        *[("falls", who) for who in fight.fallen],
        *[("dies", who) for who in fight.fallen if "dead" in everyone[who].conditions],
        *[("shield_breaks", who) for who in broken],
    ]
    return dict.fromkeys(happened, 1) | {("rounds", ""): fight.rounds}
