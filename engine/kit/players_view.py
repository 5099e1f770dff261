"""The fight as the players see it, where that depends on what the rules would do next."""

from typing import Any

from msgspec.structs import replace

from ...events.commands import Next
from ...events.refusal import Refusal
from ...projections.players_view import SeenStatus, last_seen_turn, players_status, seen_state
from ...projections.state import State
from .dice import Dice
from .judge import decide, status_of
from .rules import Rules
from .scene import Scene


def as_seen(rules: Rules[Any], state: State, own: str = "") -> State:
    """A hidden combatant's turn passes for the next one's, unless the players could tell that this has not begun.

    Then it passes for the last one's, as if the GM had not yet moved on.
    """
    seen = seen_state(state, own)
    early = seen.turn not in ("", state.turn) and seen.combatants[seen.turn].turn != "over"
    return replace(seen, turn=last_seen_turn(seen)) if early and _start_would_show(rules, seen) else seen


def seen_status(rules: Rules[Any], seen: State) -> SeenStatus:
    return players_status(status_of(rules, seen), rules.system.wording, rules.book.rules)


def _start_would_show(rules: Rules[Any], seen: State) -> bool:
    """Whether the start of the turn would lower a shield, call for a death save, or change any other card."""
    scene = Scene(rules, replace(seen, turn=""), Next(seen.turn), 0, Dice("", 0, "table"))
    try:
        decide(scene)
    except Refusal:
        return True
    return seen_status(rules, scene.state) != seen_status(rules, seen)
