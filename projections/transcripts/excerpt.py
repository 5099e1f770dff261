"""Which part of the timeline a transcript tells."""

from collections.abc import Iterable, Iterator
from sys import maxsize

from msgspec import Struct

from ...events.entries import Action
from ...events.turns import EncounterBegan, RoundStarted
from ..evolve import advance
from ..state import State
from ..telling.beats import beats

Place = tuple[int, int]
"""An encounter, and a round of it."""


class Excerpt(Struct, frozen=True):
    first: Place = (1, 1)
    last: Place = (maxsize, maxsize)

    def beats(self, actions: Iterable[Action], state: State) -> Iterator[tuple[Action, Action]]:
        """Each beat within it, after its action. The caller moves the state through these; this, through the rest."""
        for action in actions:
            for beat in beats(action):
                place = place_of(beat, state)
                if place > self.last:
                    return
                if place < self.first:
                    advance(state, beat)
                else:
                    yield action, beat


def place_of(beat: Action, before: State) -> Place:
    opening = beat.events[0] if beat.events else None
    if type(opening) is EncounterBegan:
        return before.encounter + 1, 1
    return before.encounter, opening.round if type(opening) is RoundStarted else before.round
