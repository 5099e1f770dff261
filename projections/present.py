"""Today's state without folding the whole timeline for every entry."""

from ..events.entries import Acted, Action
from .evolve import fold
from .state import State
from .timeline import Timeline

REMEMBERED = 64


class Present:
    """The entry on top of the undo stack settles the state, so recent states are kept by that entry's number."""

    def __init__(self) -> None:
        self._states: dict[int, State] = {}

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
        since: list[Action] = []
        for entry in reversed(timeline.stack if self._states else ()):
            if entry.number in self._states:
                return fold(reversed(since), self._states[entry.number])
            if not isinstance(entry, Acted):
                break
            since.append(entry.action)
        actions = timeline.actions
        if len(timeline.stack) < 2 or not isinstance(timeline.stack[-1], Acted):
            return fold(actions)
        # An undo is the likeliest reason to want another state.
        before = fold(actions[:-1])
        self.remember(timeline.stack[-2].number, before)
        return fold(actions[-1:], before)
