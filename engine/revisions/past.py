"""The past as a correction sees it: each action as earlier corrections have left it, in the state that it met."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct

from ...events.commands import Correct
from ...events.entries import Action
from ...events.event_types import Healed, LeftOver, Tired, Wounded
from ...events.refusal import Refusal
from ...projections.evolve import JOINING, advance, evolve, fold
from ...projections.state import State
from ...projections.state_cache import RewindableFold
from ...projections.timeline import encounter_span, opens_encounter
from ..kit.rules import Rules
from .sheet_changes import SheetChange, with_sheets


class Played(Struct, frozen=True):
    """An action and the state that it met. The stored ones that come before it end at `position`, and those that come
    after begin at `next`."""

    position: int
    next: int
    action: Action
    met: State


class Past:
    """`actions` are the stored ones. The `trail` may be shared with others, to save folding them afresh."""

    def __init__(self, rules: Rules[Any], actions: Sequence[Action], trail: RewindableFold | None = None) -> None:
        self.rules, self.actions, self._trail = rules, actions, trail or RewindableFold()
        self._stored = {action.number: position for position, action in enumerate(actions)}
        self.positions = dict(self._stored)
        """The same, but that an action which a correction put in stands where it should have."""
        self._corrected: dict[int, Action] = {}
        self._inserted: dict[int, list[int]] = {}
        self._sheets: list[tuple[int, Action, Action]] = []
        """Where each correction of a sheet stands, with the `add` as it was and as it should have been."""
        for position, correction in enumerate(actions):
            if correction.instead and not correction.void:
                self._take(position, correction)

    def _take(self, position: int, correction: Action) -> None:
        command, first = correction.command, correction.instead[0]
        assert type(command) is Correct
        if command.kind == "insert":
            self.positions[correction.number] = place = self._place(command.action)
            self._inserted.setdefault(place, []).append(correction.number)
        elif type(first.command) in JOINING:
            self._sheets.append((position, self.action(first.number), first))
        self._corrected |= {action.number: action for action in correction.instead}

    def find(self, number: int) -> Played:
        self._place(number)
        position = self.positions[number]
        return self._played(number, self.met(position))

    def corrected_by(self, correction: Action) -> Played:
        """What the next correction is of. For an `insert` that is a place, which may have come to be its own."""
        command = correction.command
        assert type(command) is Correct
        if command.kind != "insert":
            return self.find(command.action)
        position = len(self.actions) if command.action == correction.number else self._place(command.action)
        return Played(position, position, correction, self.met(position))

    def _place(self, number: int) -> int:
        if number not in self._stored:
            raise Refusal(f"It corrects #{number}, which is no longer there.")
        return self._stored[number]

    def met(self, position: int) -> State:
        state = self._state_at(position)
        end = next(
            (place for place in range(position, len(self.actions)) if opens_encounter(self.actions[place])), None
        )
        return with_sheets(self.rules, state, [change for _, change in self._sheet_changes(position, end)])

    def present_encounter(self, after: int) -> Iterator[Played]:
        """Its actions past this position, with those that corrections have put in."""
        start = max(after + 1, encounter_span(self.actions).start)
        changes, state = self._sheet_changes(start, None), self._state_at(start)
        for position, stored in enumerate(self.actions[start:], start):
            met = with_sheets(self.rules, state, [change for place, change in changes if place >= position])
            numbers = self._inserted.get(position, [])
            for number in numbers if type(stored.command) is Correct else [*numbers, stored.number]:
                yield self._played(number, met)
            state = fold([stored], state)

    def left_over(self, number: int) -> list[LeftOver]:
        """What the corrections of this action have not been able to apply."""
        corrections = (each for each in reversed(self.actions) if each.instead and not each.void)
        last = next((each for each in corrections if each.instead[0].number == number), None)
        return [event for event in last.events if type(event) is LeftOver] if last else []

    def bounds_reached(self, position: int) -> list[tuple[str, str]]:
        """Each pool, after its owner, that an action from here on emptied or filled, and so may have cut short."""
        state, reached = self._state_at(position), dict[tuple[str, str], None]()
        for action in self.actions[position:]:
            for event in action.events:
                evolve(state, event)
                if isinstance(event, (Wounded, Tired, Healed)) and not action.instead:
                    pool = state.combatants[event.who].pools[event.pool]
                    if pool.now in (0, pool.max):
                        reached[event.who, event.pool] = None
        return list(reached)

    def action(self, number: int) -> Action:
        return self._corrected.get(number) or self.actions[self.positions[number]]

    def _played(self, number: int, met: State) -> Played:
        position = self.positions[number]
        is_stored = position == self._stored[number] and not self.actions[position].instead
        return Played(position, position + 1 if is_stored else position, self.action(number), met)

    def _state_at(self, position: int) -> State:
        actions, trail = self.actions[:position], self._trail
        for action in trail.take(actions[trail.rewind(actions) :]):
            advance(trail.state, action)
        return trail.state.copy()

    def _sheet_changes(self, start: int, end: int | None) -> list[tuple[int, SheetChange]]:
        """Those that were made in this stretch of the timeline."""
        changes: list[tuple[int, SheetChange]] = []
        for place, old, new in self._sheets:
            if place >= start and (end is None or place < end):
                met = self._state_at(self.positions[old.number])
                changes.append((place, SheetChange(fold([old], met), fold([new], met))))
        return changes
