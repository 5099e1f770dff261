"""Dice that are not rolled but explored: a rule is run once for each way that its questions can be answered.

Each unknown roll is a variable with whole-number weights. A question splits the joint weights of the variables that
it touches by its answer, so the chances are exact. The splits are kept in a tree, and each is worked out once.
Where there are too many branches, samples stand in. They are spread evenly, and so err less than random ones.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from functools import cache
from itertools import count, starmap
from math import isqrt, prod, sqrt
from typing import Any

from msgspec import Struct

from ...events.entries import Die
from ...events.event_types import Rolled
from ..kit.dice import A, Dice, Keep, Roll, Throw
from .distributions import MOST_CASES, RerunDice, ThrowCache, Thrown, TooManyBranches, Weights, combined, mapped

Values = tuple[int, ...]
JointWeights = dict[Values, int]

MOST_BRANCHES = 6_000
WIDE = 5
MOST_FORESEEN = 2_500
"""The widths of the WIDE questions on one path, multiplied, show at once that the whole tree is too large."""


class Entangled(Exception):
    """What was being explored in parts cannot be taken apart."""


class Joint(Struct, frozen=True):
    """The weights of each set of values that some variables can still take together, worked out if they are wanted."""

    variables: tuple[int, ...]
    table: Callable[[], JointWeights]


class Branch(Struct):
    """The answers so far. `branches` are those to the next question, once it has been asked."""

    answer: Any
    chance: float
    joints: tuple[Joint, ...]
    branches: "list[Branch] | None" = None


class Unknown(Roll):
    __slots__ = ("dice", "prior", "variable")

    def __init__(self, dice: "ExploringDice", variable: int, shown: int, prior: Callable[[], Weights]) -> None:
        self.shown, self.dice, self.variable, self.prior = shown, dice, variable, prior

    @property
    def total(self) -> int:
        return self.dice.answer(int, (self,))

    def at_most(self, limit: int) -> bool:
        return self.ask(lambda total: total <= limit)

    def ask(self, question: Callable[[int], A]) -> A:
        return self.ask_with((), question)

    def ask_with(self, others: Sequence[Roll], question: Callable[..., A]) -> A:
        return self.dice.answer(question, (self, *map(self.dice.as_variable, others)))


class ExploringDice(RerunDice):
    """Follows `path` down the tree, then takes the first answer to each new question.

    The `idle` dice are not explored, and nor is anything once `enough` says so.
    """

    def __init__(
        self, given: Sequence[Die], throws: ThrowCache, idle: Collection[str], root: Branch, path: list[int]
    ) -> None:
        super().__init__(given, throws)
        self.branch, self.path = root, path
        self.widths: list[int] = []
        self.enough: Callable[[], bool] | None = None
        self.sharing: Callable[[Thrown, Roll], Roll] | None = None
        """Is shown each roll, and may put a settled one in its place."""
        self.over = False
        """Its run has been set aside, and the next part has other dice."""
        self._idle = idle
        self._variables = 0

    def roll(self, throw: Throw) -> tuple[Roll, list[Rolled]]:
        thrown, idle = self.thrown(throw), throw.name in self._idle
        roll = self._variable(lambda: {thrown.shown: 1} if idle else thrown.weights, thrown.shown)
        return self.sharing(thrown, roll) if self.sharing else roll, thrown.events

    def pool(self, rolls: Sequence[Roll], total: Keep = sum) -> Roll:
        if self.sharing and not any(isinstance(roll, Unknown) for roll in rolls):
            return Dice.pool(self, rolls, total)

        def prior() -> Weights:
            each = [roll.prior() if isinstance(roll, Unknown) else {roll.shown: 1} for roll in rolls]
            return combined(each, sum) if each and total is sum else mapped(each, total)

        return self._variable(prior, total([roll.shown for roll in rolls]))

    def as_variable(self, roll: Roll) -> Unknown:
        """One that has been settled has a single value."""
        return roll if isinstance(roll, Unknown) else self._variable(lambda: {roll.shown: 1}, roll.shown)

    def _variable(self, prior: Callable[[], Weights], shown: int) -> Unknown:
        self._variables += 1
        return Unknown(self, self._variables, shown, prior)

    def answer(self, question: Callable[..., A], rolls: Sequence[Unknown]) -> A:
        if self.over:
            raise Entangled
        if self.enough and self.enough():
            return question(*[roll.shown for roll in rolls])
        branch = self.branch
        if branch.branches is None:
            branch.branches = _split(branch, question, rolls)
        depth = len(self.widths)
        self.widths.append(len(branch.branches))
        if depth == len(self.path):
            self.path.append(0)
        self.branch = branch.branches[self.path[depth]]
        return self.branch.answer


def every_branch(given: Sequence[Die], throws: ThrowCache, idle: Collection[str] = ()) -> Iterator[ExploringDice]:
    """Dice for each branch in turn. The caller must run the rule with each before it takes the next."""
    root, path = Branch(None, 1, ()), list[int]()
    for _ in range(MOST_BRANCHES):
        dice = ExploringDice(given, throws, idle, root, path)
        yield dice
        if prod([width for width in dice.widths if width >= WIDE]) > MOST_FORESEEN:
            break
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
    raise TooManyBranches


def _split(branch: Branch, question: Callable[..., Hashable], rolls: Sequence[Unknown]) -> list[Branch]:
    """A branch for each answer. The question is put once to each set of values, whatever else is tied to them."""
    asked = [roll.variable for roll in rolls]
    touched = [joint for joint in branch.joints if not set(asked).isdisjoint(joint.variables)]
    apart = [joint for joint in branch.joints if set(asked).isdisjoint(joint.variables)]
    tied = {variable for joint in touched for variable in joint.variables}
    touched += [_alone(roll) for roll in rolls if roll.variable not in tied]
    touched.sort(key=lambda joint: min(asked.index(variable) for variable in joint.variables if variable in asked))
    variables = tuple([variable for joint in touched for variable in joint.variables])
    places = [variables.index(variable) for variable in asked]

    # Joints stand in the order in which they are first asked about, so the margins are seldom out of order.
    order = tuple([variable for joint in touched for variable in asked if variable in joint.variables])
    margins = [_margin(joint.variables, joint.table(), asked) for joint in touched]
    if prod(map(len, margins)) > MOST_CASES:
        raise TooManyBranches
    cases = _margin(order, _multiplied(margins), asked)
    answers = dict(zip(cases, starmap(question, cases), strict=True))
    weights: defaultdict[Hashable, int] = defaultdict(int)
    for answer, weight in zip(answers.values(), cases.values(), strict=True):
        weights[answer] += weight

    @cache
    def parts() -> dict[Hashable, JointWeights]:
        by_answer: dict[Hashable, JointWeights] = {answer: {} for answer in weights}
        for values, weight in _multiplied(joint.table() for joint in touched).items():
            by_answer[answers[tuple([values[place] for place in places])]][values] = weight
        return by_answer

    def part(answer: Hashable) -> Joint:
        return Joint(variables, lambda: parts()[answer])

    whole = sum(weights.values())
    return [
        Branch(answer, branch.chance * (weight / whole), (*apart, part(answer))) for answer, weight in weights.items()
    ]


def _alone(roll: Unknown) -> Joint:
    table: JointWeights = {(value,): weight for value, weight in roll.prior().items()}
    return Joint((roll.variable,), lambda: table)


def _margin(variables: Sequence[int], table: JointWeights, asked: Sequence[int]) -> JointWeights:
    """The weights of those variables that are asked about, in the order of asking."""
    places = [variables.index(variable) for variable in asked if variable in variables]
    if places == list(range(len(variables))):
        return table
    margin: defaultdict[Values, int] = defaultdict(int)
    for values, weight in table.items():
        margin[tuple([values[place] for place in places])] += weight
    return margin


def _multiplied(tables: Iterable[JointWeights]) -> JointWeights:
    """Independent tables as one."""
    whole, *others = tables
    for table in others:
        whole = {mine + theirs: a * b for mine, a in whole.items() for theirs, b in table.items()}
    return whole


SAMPLES = 1_000


class SampledDice(RerunDice):
    """From one sample to the next, each throw takes a `stride` of its own round the range of its totals."""

    def __init__(self, given: Sequence[Die], throws: ThrowCache, strides: "Strides", number: int) -> None:
        super().__init__(given, throws)
        self._strides, self._number = strides, number
        self._seen: dict[Thrown, int] = {}

    def roll(self, throw: Throw) -> tuple[Roll, list[Rolled]]:
        thrown = self.thrown(throw)
        times = self._seen[thrown] = self._seen.get(thrown, 0) + 1
        totals, chances = thrown.cumulative
        place = (self._number + 0.5) * self._strides[thrown, times] % 1
        return Roll(totals[bisect_right(chances, place)]), thrown.events


class Strides(dict[tuple[Thrown, int], float]):
    """The first throw goes round once. The others' are the roots of primes, so that no two keep in step."""

    def __init__(self) -> None:
        self._primes = (each for each in count(2) if all(each % less for less in range(2, isqrt(each) + 1)))

    def __missing__(self, key: tuple[Thrown, int]) -> float:
        self[key] = sqrt(next(self._primes)) if self else 1 / SAMPLES
        return self[key]


def every_sample(given: Sequence[Die], throws: ThrowCache) -> Iterator[SampledDice]:
    strides = Strides()
    return (SampledDice(given, throws, strides, number) for number in range(SAMPLES))
