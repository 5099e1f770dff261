"""Dice for a rule that is run many times over. Each throw is made, and weighed, only once."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import accumulate

from ...events.entries import Die
from ...events.event_types import Rolled
from ...events.refusal import Refusal
from .. import limits
from ..kit.dice import Dice, Throw
from .weights import TooManyBranches, Weights, drawn_weights, weights_of

HEAVY = 300
MOST_HEAVY = 20
"""The most throws of over HEAVY faces in one action. Each is slow to weigh, and house rules might call for hundreds."""


class TooMuchWork(Refusal):
    def __init__(self, limit: str) -> None:
        super().__init__(f"odds {limit}.", "Try it with fewer dice, or fewer parts of damage.")


class Thrown:
    """A throw in which each die that is not known shows 1. `dice` are the faces that each might have shown."""

    def __init__(self, throw: Throw, shown: int, events: list[Rolled], dice: list[range]) -> None:
        self.throw, self.shown, self.events, self.dice = throw, shown, events, dice
        self.faces = sum(map(len, dice))
        self.heavy = self.faces > HEAVY

    @cached_property
    def weights(self) -> Weights:
        return weights_of(self.throw, self.dice)

    @cached_property
    def ladder(self) -> tuple[list[int], list[float]]:
        """The totals in order, and the chance of each or less."""
        try:
            weights = self.weights
        except TooManyBranches:
            weights = drawn_weights(self.throw, self.dice)
        totals, whole = sorted(weights), sum(weights.values())
        return totals, [ways / whole for ways in accumulate([weights[total] for total in totals])]


Throws = dict[Hashable, Thrown]


class RerunDice(Dice):
    """`throws` is shared by all the runs, and `roll` is left to say what a throw comes to in this one."""

    def __init__(self, given: Sequence[Die], throws: Throws) -> None:
        super().__init__("", 0, "engine", given)
        self._throws = throws

    def thrown(self, throw: Throw) -> Thrown:
        kind = throw.amount or (throw.count, throw.sides, throw.keep)
        key = (throw.name, throw.who and throw.who.id, throw.personal, throw.bonus, kind)
        if key not in self._throws or (self._given and self.typed(throw.name)):
            self._unknown: list[int] = []
            roll, events = Dice.roll(self, throw)
            faces = [face for event in events for face in event.faces]
            dice = [range(face, face + 1) for face in faces]
            for index in self._unknown:
                dice[index] = range(1, throw.each_die[index] + 1)
            if key not in self._throws or self._throws[key].dice != dice:
                self._throws[key] = Thrown(throw, roll.shown, events, dice)
            if self._throws[key].heavy and sum([each.faces for each in self._throws.values()]) > limits.ODDS_FACES:
                raise TooMuchWork(f"takes dice with at most {limits.ODDS_FACES:,} faces between them")
            if self._throws[key].heavy and sum([each.heavy for each in self._throws.values()]) > MOST_HEAVY:
                raise TooManyBranches
        return self._throws[key]

    def _draw(self, throw: Throw, index: int, sides: int) -> int:
        self._unknown.append(index)
        return 1
