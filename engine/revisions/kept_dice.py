"""Keeping the dice that were rolled while the actions around them change, and telling which are new."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events.entries import Action, Die
from ...events.event_types import Rolled
from ...projections.timeline import CUTS, split_deed, starts_a_round
from ..kit.dice import on_record


def with_spare(action: Action, dice: Sequence[Die]) -> Action:
    """With any of these dice that it lacks."""
    has = {(die.name, die.of, die.sides, die.index) for die in on_record(action)}
    lacking = [die for die in dice if (die.name, die.of, die.sides, die.index) not in has]
    return replace(action, spare=(*lacking, *action.spare))


class TurnDice:
    """A die that came with a turn's start or end, such as a death save, goes with that turn to whichever action now
    brings it: an earlier one, or a later one in the same round."""

    def __init__(self) -> None:
        self._unused: list[Die] = []
        self._lent: list[Die] = []

    def lend(self, action: Action, following: Action | None) -> Action:
        self._lent = [die for die in (*self._unused, *_of_turns(following)) if die not in on_record(action)]
        return with_spare(action, self._lent) if self._lent else action

    def take_back(self, old: Action | None, new: Action | None) -> tuple[Action | None, Action | None]:
        """The old action with any that the new one used, so that they are not new, and the new without the rest."""
        own = _of_turns(old)
        if not (own or self._lent or self._unused):
            return old, new
        used = on_record(replace(new, spare=())) if new else []
        self._unused = [die for die in (own if starts_a_round(new) else own + self._unused) if die not in used]
        if old and (borrowed := [die for die in self._lent if die in used]):
            old = with_spare(old, borrowed)
        return old, new and replace(new, spare=tuple([die for die in new.spare if die not in self._lent]))


def _of_turns(action: Action | None) -> list[Die]:
    if not action or CUTS.isdisjoint(map(type, action.events)):
        return []
    start, _, rest = split_deed(action)
    return [die for die in on_record(replace(action, events=start + rest, spare=())) if die.of]


def moved_totals(old: Action, new: Action) -> list[str]:
    """In words, each total that a player called, and that is now another."""
    called = [event for event in old.events if type(event) is Rolled and event.called is not None and not event.index]
    now = {(event.name, event.who): event.total for event in new.events if type(event) is Rolled} if called else {}
    return [
        f"The {roll.name} was called as {roll.total}, "
        + (f"and is now {total}." if total else "which no longer holds.")
        for roll in called
        if (total := now.get((roll.name, roll.who), roll.total)) != roll.total
    ]


def new_dice(old: Action | None, new: Action, *, edited: bool = False) -> list[str]:
    """Each die that the action did not have. Of one that was `edited`, the GM knows those that the table gave."""
    if new.instead:
        then = {action.number: action for action in old.instead} if old else {}
        return [die for action in new.instead if action.number in then for die in new_dice(then[action.number], action)]
    had, has = [die for die in on_record(old) if die.face or die.total] if old else [], on_record(new)
    places = {(die.name, die.of, die.index, die.sides) for die in had}
    totals = {(die.name, die.of) for die in had if die.called is not None or die.total is not None}
    totals &= {(die.name, die.of) for die in has if die.called is not None}
    renamed = {replace(die, name="") for die in had if die not in has}

    def is_new(die: Die) -> bool:
        if die in had or replace(die, name="") in renamed:
            return False
        if die.by != "table":
            return die.by == "engine"
        given = [(die.name, of, die.index, sides) for of in (die.of, "") for sides in (die.sides, 0)]
        return not edited and places.isdisjoint(given) and (die.name, die.of) not in totals

    dice = filter(is_new, on_record(replace(new, spare=())))
    return [f"{die.name} {die.face}{' by shieldlog' if die.by == 'engine' else ''}" for die in dice]
