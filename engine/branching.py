"""Dice that are not rolled but explored: a rule is run once for each way that its questions can be answered.

Each unknown roll is a variable with whole-number weights. A question splits the joint weights of the variables that
it touches by its answer, so the chances are exact. The splits are kept in a tree, and each is worked out once.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

from msgspec import Struct

from ..events.entries import Die
from .dice import A, Dice, Roll, Throw

Weights = dict[int, int]

WIDEST = 1_000
"""The most faces in one roll whose weights are worked out."""


class TooManyBranches(Exception):
    pass


class Joint(Struct, frozen=True):
    """The weights of each set of values that some variables can still take together."""

    variables: tuple[int, ...]
    weights: dict[tuple[int, ...], int]


class Branch(Struct):
    """The answers so far. `branches` are those to the next question, once it has been asked."""

    answer: Any
    chance: Fraction
    joints: tuple[Joint, ...]
    branches: "list[Branch] | None" = None


class Unknown(Roll):
    __slots__ = ("dice", "variable")

    def __init__(self, dice: "ExploringDice", variable: int, shown: int) -> None:
        super().__init__(shown)
        self.dice, self.variable = dice, variable

    @property
    def total(self) -> int:
        return self.ask(int)

    def at_most(self, limit: int) -> bool:
        return self.ask(lambda total: total <= limit)

    def ask_with(self, others: Sequence[Roll], question: Callable[..., A]) -> A:
        return self.dice.answer(question, (self, *others))


class ExploringDice(Dice):
    """Follows `path` down the tree, then takes the first answer to each new question."""

    def __init__(self, given: Sequence[Die], root: Branch, path: list[int]) -> None:
        super().__init__("", 0, "engine", given)
        self.branch, self.path = root, path
        self.widths: list[int] = []
        self._priors: list[Callable[[], Weights]] = []
        self._undrawn: list[int] = []

    def _draw(self, throw: Throw, index: int) -> int:
        self._undrawn.append(index)
        return 1

    def _total(self, throw: Throw, faces: list[int]) -> Roll:
        unknown, self._undrawn = self._undrawn, []
        if len(unknown) * throw.sides > WIDEST:
            raise TooManyBranches
        each = [range(1, throw.sides + 1) if index in unknown else (face,) for index, face in enumerate(faces)]
        return self._variable(lambda: _combined([dict.fromkeys(die, 1) for die in each], throw.keep), throw.keep(faces))

    def pool(self, rolls: Sequence[Roll]) -> Roll:
        priors = [self._priors[roll.variable] for roll in rolls if isinstance(roll, Unknown)]
        return self._variable(lambda: _combined([prior() for prior in priors], sum), sum(roll.shown for roll in rolls))

    def _variable(self, prior: Callable[[], Weights], shown: int) -> Unknown:
        self._priors.append(prior)
        return Unknown(self, len(self._priors) - 1, shown)

    def answer(self, question: Callable[..., A], rolls: Sequence[Roll]) -> A:
        branch = self.branch
        if branch.branches is None:
            branch.branches = self._split(question, [roll.variable for roll in rolls if isinstance(roll, Unknown)])
        depth = len(self.widths)
        self.widths.append(len(branch.branches))
        if depth == len(self.path):
            self.path.append(0)
        self.branch = branch.branches[self.path[depth]]
        return self.branch.answer

    def _split(self, question: Callable[..., Hashable], asked: list[int]) -> list[Branch]:
        joints = self.branch.joints
        touched = [joint for joint in joints if not set(asked).isdisjoint(joint.variables)]
        apart = tuple([joint for joint in joints if set(asked).isdisjoint(joint.variables)])
        seen = {variable for joint in touched for variable in joint.variables}
        for variable in asked:
            if variable not in seen:
                touched.append(
                    Joint((variable,), {(value,): weight for value, weight in self._priors[variable]().items()})
                )
        variables = tuple([variable for joint in touched for variable in joint.variables])
        places = [variables.index(variable) for variable in asked]
        weights = touched[0].weights
        for joint in touched[1:]:
            weights = {mine + theirs: a * b for mine, a in weights.items() for theirs, b in joint.weights.items()}
        parts: dict[Hashable, dict[tuple[int, ...], int]] = {}
        for values, weight in weights.items():
            parts.setdefault(question(*[values[place] for place in places]), {})[values] = weight
        whole = sum(weights.values())
        return [
            Branch(answer, self.branch.chance * Fraction(sum(part.values()), whole), (*apart, Joint(variables, part)))
            for answer, part in parts.items()
        ]


def _combined(dice: list[Weights], keep: Callable[[Sequence[int]], int]) -> Weights:
    """The weights of a sum, a highest or a lowest: each can be taken two at a time."""
    total = dice[0]
    for die in dice[1:]:
        weights: Counter[int] = Counter()
        for (mine, a), (theirs, b) in product(total.items(), die.items()):
            weights[keep((mine, theirs))] += a * b
        total = dict(weights)
    return total


def every_branch(given: Sequence[Die]) -> Iterator[ExploringDice]:
    """Dice for each branch in turn. The caller must run the rule with each before it takes the next."""
    root, path = Branch(None, Fraction(1), ()), list[int]()
    while True:
        dice = ExploringDice(given, root, path)
        yield dice
        while path and path[-1] + 1 == dice.widths[len(path) - 1]:
            path.pop()
        if not path:
            return
        path[-1] += 1
