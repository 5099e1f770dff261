"""The ways in which dice can come to each total, as whole numbers. Each throw is weighed only once."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import accumulate, product
from math import comb, prod
from operator import sub

from msgspec.structs import replace

from ...events.entries import Die
from ...events.event_types import Rolled
from ...events.refusal import Refusal
from .. import limits
from ..commands.notation import Handful
from ..kit.dice import Dice, Keep, Roll, Throw

Weights = dict[int, int]
Faces = Sequence[range]
"""Those that each die may show: one, where it is known."""

WIDEST = 2_500
"""The most faces in one roll whose weights are worked out."""
MOST_HANDS = 1_000
"""The most sets of kept faces, in a term such as 4d6kh3, that are gone through."""
MOST_CASES = 30_000
"""The most sets of totals that one question is put to."""
DRAWS = 3_000


class TooManyBranches(Exception):
    pass


def weights_of(throw: Throw, dice: Faces) -> Weights:
    if sum(map(len, dice)) > WIDEST:
        raise TooManyBranches
    if not throw.amount:
        return _summed(dice) if throw.keep is sum else combined([dict.fromkeys(die, 1) for die in dice], throw.keep)
    whole = [
        die if term.sign > 0 else range(-die[-1], 1 - die[0])
        for term, place in throw.amount.places()
        if term.kept == term.count
        for die in dice[place]
    ]
    kept = [_kept(term, dice[place]) for term, place in throw.amount.places() if term.kept < term.count]
    return combined([_summed(whole), *kept], sum)


def drawn_weights(throw: Throw, dice: Faces) -> Weights:
    """For a roll that is too wide to weigh: what so many throws come to."""
    from random import Random

    luck = Random(throw.name)
    return Counter(map(throw.keep, zip(*[luck.choices(die, k=DRAWS) for die in dice], strict=True)))


def combined(dice: list[Weights], keep: Keep) -> Weights:
    """The weights of a sum, a highest or a lowest: each can be taken two at a time."""
    total = dice[0]
    for die in dice[1:]:
        total = mapped([total, die], keep)
    return total


def mapped(dice: list[Weights], total: Keep) -> Weights:
    """The weights of any function of the dice, which must see them all at once."""
    if prod(map(len, dice)) > MOST_CASES:
        raise TooManyBranches
    weights: defaultdict[int, int] = defaultdict(int)
    for values, each in zip(product(*dice), product(*[die.values() for die in dice]), strict=True):
        weights[total(values)] += prod(each)
    return weights


def _summed(dice: Faces) -> Weights:
    """One more die makes each weight the sum of a run of the old ones, which is the difference of two running sums."""
    least, weights = 0, [1]
    for die in dice:
        running = list(accumulate([*weights, *[0] * (len(die) - 1)]))
        least, weights = least + die[0], list(map(sub, running, [0] * len(die) + running))
    return dict(enumerate(weights, least))


def _kept(term: Handful, dice: Faces) -> Weights:
    hands_in_all = comb(term.sides + term.kept - 1, term.kept)
    if hands_in_all > MOST_HANDS or hands_in_all * sum(map(len, dice)) > 3 * MOST_CASES:
        raise TooManyBranches
    hands: dict[tuple[int, ...], int] = {(): 1}
    for die in dice:
        grown: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for (hand, weight), face in product(hands.items(), die):
            grown[tuple(term.counting((*hand, face)))] += weight
        hands = grown
    weights: defaultdict[int, int] = defaultdict(int)
    for hand, weight in hands.items():
        weights[term.sign * sum(hand)] += weight
    return weights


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
    def ways(self) -> int:
        return sum(self.weights.values())

    @cached_property
    def cumulative(self) -> tuple[list[int], list[float]]:
        """The totals in order, and the chance of each or less."""
        try:
            weights = self.weights
        except TooManyBranches:
            weights = drawn_weights(self.throw, self.dice)
        totals, whole = sorted(weights), sum(weights.values())
        return totals, [ways / whole for ways in accumulate([weights[total] for total in totals])]


ThrowCache = dict[Hashable, Thrown]


class RerunDice(Dice):
    """`throws` is shared by all the runs, and `roll` is left to say what a throw comes to in this one."""

    def __init__(self, given: Sequence[Die], throws: ThrowCache) -> None:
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
                raise TooMuchWork(f"takes dice with at most {limits.ODDS_FACES:,} sides between them")
            if self._throws[key].heavy and sum([each.heavy for each in self._throws.values()]) > MOST_HEAVY:
                raise TooManyBranches
        return self._throws[key]

    def roll_apart(self, throw: Throw, targets: Sequence[str]) -> tuple[dict[str, Roll], list[Rolled]]:
        """Unless they are given, each target's dice are a throw of their own."""
        if self.typed(throw.name):
            return super().roll_apart(throw, targets)
        return {id: self.roll(replace(throw, count=count))[0] for id, count in Counter(targets).items()}, []

    def draw(self, throw: Throw, index: int, sides: int) -> int:
        self._unknown.append(index)
        return 1
