"""A fold that can go back, for whatever follows a timeline as it is revised."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..events.entries import Action
from .state import State

STRIDE = 50
"""Actions between checkpoints; or one for each combatant if that is more, since a checkpoint copies them all."""


def common_prefix_length(first: Sequence[Action], second: Sequence[Action]) -> int:
    """How many of the very same actions two timelines begin with."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (one, other) in pairs if one is not other), min(len(first), len(second)))


class Trail:
    """`state` is what the actions taken so far lead to."""

    def __init__(self) -> None:
        self.state = State()
        self._taken: list[Action] = []
        self._checkpoints = [(0, State())]
        self._midway = False

    def rewind(self, actions: Sequence[Action]) -> int:
        """Go back, if need be, to a checkpoint that these actions share. Returns how many of them are taken."""
        taken = self._taken
        shared = common_prefix_length(taken, actions)
        if shared < len(taken) or self._midway:
            while self._checkpoints[-1][0] > shared:
                self._checkpoints.pop()
            place, saved = self._checkpoints[-1]
            del taken[place:]
            self.state, self._midway = saved.copy(), False
        return len(taken)

    def take(self, actions: Iterable[Action]) -> Iterator[Action]:
        """Each of these further actions, for the caller to apply to `state`."""
        self._midway = True  # and left so by Ctrl-C, when `state` may hold half an action
        rest = iter(actions)
        while stride := list(islice(rest, max(self._due() - len(self._taken), 1))):
            yield from stride
            self._taken += stride
            if len(self._taken) >= self._due():
                self._checkpoints.append((len(self._taken), self.state.copy()))
        self._midway = False

    def _due(self) -> int:
        return self._checkpoints[-1][0] + max(STRIDE, len(self.state.combatants))
