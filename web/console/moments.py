"""The moment of the fight that a request is about."""

from ...engine import Fight
from ...engine.commands.forms import Filled, first, number_in
from ...events.entries import Action
from ...projections.evolve import fold
from ...projections.state import State


def action_and_state(fight: Fight, number: int) -> tuple[Action, State]:
    """An action, and the state that it met."""
    timeline = fight.timeline
    position, actions = timeline.position(number), timeline.actions
    return actions[position], fold(actions[:position])


def state_for(fight: Fight, filled: Filled) -> State:
    """Today's, unless what is done is to go `before` an earlier action."""
    return action_and_state(fight, number_in(filled, "before"))[1] if first(filled, "before") else fight.state


def moment(fight: Fight, filled: Filled) -> tuple[list[Action], str]:
    """The first `count` actions, and a caption."""
    actions = fight.log()[: number_in(filled, "count")]
    return actions, f"As things stood after #{actions[-1].number}" if actions else "Before anything happened"
