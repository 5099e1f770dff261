"""What an action costs."""

from ...projections.state import Combatant
from ..turns import spend, take_turn
from .tables import Frame

OPPORTUNITY = "opportunity"


def pay(scene: Frame, who: Combatant, frames: int, deed: str = "") -> None:
    """A repeated deed costs a frame more than the last try."""
    let_opportunities_pass(scene)
    take_turn(scene, who)
    spend(scene, who, max(frames, who.deeds[deed] + 1) if deed and deed in who.deeds else frames, deed)


def let_opportunities_pass(scene: Frame) -> None:
    """An opportunity is good for the very next action alone."""
    for who in scene.state.combatants.values():
        if OPPORTUNITY in who.conditions:
            scene.end(who, OPPORTUNITY)


def has_opportunity(who: Combatant, target: Combatant) -> bool:
    return OPPORTUNITY in who.conditions and who.conditions[OPPORTUNITY].against in (target.id, "")
