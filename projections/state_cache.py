"""States that are kept, so that a long timeline is not folded from its start for every entry."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ..events.entries import Action
from .evolve import advance
from .state import State
from .timeline import Timeline

STRIDE = 50
"""Actions between checkpoints; or one for each combatant if that is more, since a checkpoint copies them all."""


def common_prefix_length(first: Sequence[Action], second: Sequence[Action]) -> int:
    """How many of the very same actions two timelines begin with."""
    pairs = enumerate(zip(first, second, strict=False))
    return next((place for place, (one, other) in pairs if one is not other), min(len(first), len(second)))


class RewindableFold:
    """For whatever follows a timeline as it is revised. `state` is what the actions taken so far lead to."""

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


REMEMBERED = 64


class StateCache:
    """The entry on top of the undo stack settles the state, so recent states are kept by that entry's number."""

    def __init__(self) -> None:
        self._states: dict[int, State] = {}
        self._folding = RewindableFold()

    def state(self, timeline: Timeline) -> State:
        """Shared with later callers: copy it before changing it."""
        if not timeline.stack:
            return State()
        top = timeline.stack[-1].number
        if top not in self._states:
            self.remember(top, self._fold(timeline))
        return self._states[top]

    def remember(self, entry: int, state: State) -> None:
        self._states[entry] = state
        if len(self._states) > REMEMBERED:
            del self._states[next(iter(self._states))]

    def _fold(self, timeline: Timeline) -> State:
        actions, folding = timeline.actions, self._folding
        for action in folding.take(actions[folding.rewind(actions) :]):
            advance(folding.state, action)
        return folding.state.copy()
