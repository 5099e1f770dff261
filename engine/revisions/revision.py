"""What a correction does or, as a preview, would do, whichever way it is made."""

from typing import Any

from msgspec import Struct

from ...events.commands import AddMany
from ...events.entries import Acted, Revised
from ...projections.differences import Difference, differences
from ...projections.evolve import advance
from ...projections.narration import Passage, narrate
from ...projections.state import State
from ...projections.status import Status
from ...projections.voice import Voice
from ..kit.dice import DieNeeded
from ..kit.judge import status_of
from ..kit.rules import Rules
from .kept_dice import moved_totals, new_dice
from .summary import Pair, Summary


class Change(Struct, frozen=True):
    """One action, old beside new. `new_dice` had never been rolled. `words` are both its lines, if they differ.

    `totals` tells of each total that a player called, and that has moved.
    """

    number: int
    old: Passage | None
    new: Passage | None
    new_dice: list[str]
    words: tuple[str, ...] = ()
    totals: list[str] = []


class Revision:
    """`changed` holds the actions whose outcome, effects or called totals differ, `void` all that are void afterwards,
    and `drifted` those that today's program would judge otherwise even without the edit.

    One that only looks, and comes to a die of the table's, goes no further than that: it is `needed`.
    """

    def __init__(self, seal: str, entry: Acted | Revised, rules: Rules[Any], start: State, before: State) -> None:
        self.seal, self.entry = seal, entry
        self.number: int | None = None
        self.changed: list[int] = []
        self.void: list[int] = []
        self.drifted: list[int] = []
        self.notices: list[str] = []
        self.needed: DieNeeded | None = None
        self.state = start
        self.pairs: list[Pair] = []
        self.summary = Summary(rules.grammar, start)
        self.listed: set[int] = set()
        self.rules = self._old_rules = rules
        self._start, self._before = start, before

    @property
    def after(self) -> Status:
        return status_of(self.rules, self.state)

    @property
    def drastic(self) -> bool:
        return self.summary.drastic or self.needed is not None

    @property
    def differences(self) -> list[Difference]:
        """Who stands differently now."""
        if self.needed:
            return []
        return differences(status_of(self._old_rules, self._before), self.after, self.rules.system.wording)

    @property
    def changes(self) -> list[Change]:
        """The edited action and each that changed, became void or came back, told old beside new."""
        old, new = (Voice(self.rules.system.wording, self._start.copy()) for _ in range(2))
        found: list[Change] = []
        for pair in self.pairs:
            if len(found) == len(self.listed):
                break
            action = pair.new or pair.old
            if action and action.number in self.listed:
                was, now = pair.old and narrate(pair.old, old), pair.new and narrate(pair.new, new)
                dice = new_dice(pair.old, pair.new, edited=pair is self.pairs[0]) if pair.new else []
                totals = moved_totals(pair.old, pair.new) if pair.old and pair.new else []
                found.append(Change(action.number, was, now, dice, _words(pair), totals))
            else:
                advance(old.state, pair.old)
                advance(new.state, pair.new)
        return found


def _words(pair: Pair) -> tuple[str, ...]:
    """Of a roster, only the rows that differ."""
    if not pair.old or not pair.new or pair.old.said == pair.new.said:
        return ()
    old, new = pair.old.said.split("; "), pair.new.said.split("; ")
    if not isinstance(pair.old.command, AddMany) or len(old) != len(new):
        return pair.old.said, pair.new.said
    return tuple(
        "; ".join(rows)
        for rows in zip(*[(was, now) for was, now in zip(old, new, strict=True) if was != now], strict=True)
    )
