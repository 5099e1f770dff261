"""Leaving each turn with whoever had it, while the actions before it change.

The rules pass the turn to whoever is next, who may now be someone else: a newcomer, a foe who no longer dies, or one
whose action is gone. So each later action is given the changes of turn that bring it back into step with the old
timeline, and the judge makes those that are needed. Whoever is passed over is still to act in that round.
"""

from msgspec.structs import replace

from ...events.commands import Next
from ...events.entries import Action, TurnChange
from ...events.event_types import ActionsSpent
from ...projections.state import State
from ...projections.timeline import CUTS, starts_a_round
from ..kit.judge import can_have_the_turn


class KeptTurns:
    def __init__(self) -> None:
        self._same_round = True

    def follow(self, old: Action | None, new: Action | None) -> None:
        """Once a `round` is taken out or put in, the old turns say nothing until both timelines start another."""
        if starts_a_round(old) or starts_a_round(new):
            self._same_round = starts_a_round(old) == starts_a_round(new)

    def kept(self, state: State, action: Action, before: State, after: State, following: Action | None) -> Action:
        """`before` and `after` are the old states around the action. If the `following` is void, it may come back."""
        if action.void or not (self._same_round or starts_a_round(action)):
            return action
        kinds = set(map(type, action.events))
        passes = isinstance(action.command, Next) and not action.command.target
        if (passes or ActionsSpent in kinds) and _turns(state) != _turns(before):
            changes = _changes(before)
            if not passes and before.turn != action.command.actor and _has_acted(before):
                changes += (TurnChange(before.turn, ends=True),)
            action = replace(action, turns_before=changes + action.turns_before)
            if passes and _is_early(state, before, after):
                action = replace(action, command=Next(state.turn), turns_before=())
        if kinds.isdisjoint(CUTS) or (following and following.void):
            return action
        return replace(action, turns_after=_changes(after))


def _has_acted(state: State) -> bool:
    return bool(state.turn and state.combatants[state.turn].deeds)


def _turns(state: State) -> tuple[object, ...]:
    return state.turn, state.turn_takers, _has_acted(state)


def _changes(old: State) -> tuple[TurnChange, ...]:
    over = [who for who in dict.fromkeys(old.turn_takers) if old.combatants[who].turn == "over"]
    changes = [change for who in over for change in (TurnChange(who), TurnChange(who, ends=True))]
    return (*changes, TurnChange(old.turn)) if old.turn else tuple(changes)


def _is_early(state: State, before: State, after: State) -> bool:
    """Whether a `next` ended a turn that is no longer there, so that it would now end a later one."""
    return not can_have_the_turn(state, before.turn) and can_have_the_turn(after, state.turn)
