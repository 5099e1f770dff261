"""The timeline's passages, kept up to date by telling only what changed."""

from collections.abc import Sequence
from copy import copy
from secrets import token_hex

from msgspec import Struct

from ..events.entries import Action
from ..projections.narration import Passage, narrate
from ..projections.voice import Voice

PAGE = 30
"""Passages sent at once."""
STRIDE = 50
"""Actions between the points that telling can start again from."""


class Telling(Struct, frozen=True):
    """The `edition` lasts while passages are only added, so a page may keep those that it has."""

    edition: str
    passages: Sequence[Passage]

    def page(self, end: int | None = None) -> list[tuple[int, Passage, bool]]:
        """The passages before `end`, newest first, each with its place and whether it opens a round."""
        passages = self.passages
        end = len(passages) if end is None else min(end, len(passages))
        return [
            (place, passages[place], passages[place].round != (passages[place - 1].round if place else 1))
            for place in reversed(range(max(0, end - PAGE), end))
        ]


class Story:
    def __init__(self) -> None:
        self._telling = Telling(token_hex(4), [])
        self._actions: Sequence[Action] = []
        self._premise: object = None
        self._voice: Voice | None = None
        self._marks: list[tuple[Voice, int]] = []

    def follow(self, actions: Sequence[Action], voice: Voice, premise: object = None) -> Telling:
        """`voice` has told nothing yet. `premise` is whatever of today shapes how it tells the past."""
        old = self._telling
        start, kept = _in_common(self._actions, actions), len(old.passages)
        if not self._voice or premise != self._premise:
            self._voice, self._marks, start, kept = voice, [(_twin(voice), 0)], 0, 0
        elif start < len(self._actions):
            start -= start % STRIDE
            del self._marks[start // STRIDE + 1 :]
            self._voice, kept = _twin(self._marks[-1][0]), self._marks[-1][1]
        passages = list(old.passages[:kept])
        for count, action in enumerate(actions[start:], start + 1):
            if passage := narrate(action, self._voice):
                passages.append(passage)
            if count % STRIDE == 0:
                self._marks.append((_twin(self._voice), len(passages)))
        grew = passages[kept : len(old.passages)] == old.passages[kept:]
        self._actions, self._premise = actions, premise
        self._telling = Telling(old.edition if grew else token_hex(4), passages)
        return self._telling


def _twin(voice: Voice) -> Voice:
    """A voice that goes on from the same point, with its own state and its own memory of what it has told."""
    twin = copy(voice)
    vars(twin).update({name: copy(value) for name, value in vars(voice).items()}, state=voice.state.copy())
    return twin


def _in_common(old: Sequence[Action], new: Sequence[Action]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (was, now) in pairs if was is not now), min(len(old), len(new)))
