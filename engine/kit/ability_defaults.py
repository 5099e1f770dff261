"""What an ability rolls, pays and does, unless a game says otherwise."""

from collections.abc import Callable, Sequence
from typing import Any

from ...events.commands import Act, Cast, FactValue
from ...events.event_types import Checked, ItemDropped, Pushed, ReactionSpent, Term
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ..commands.lookup import find_item
from ..commands.notation import number
from .scene import Scene
from .turns import require_able, spend

__all__: list[str] = ["item_to_drop", "knock_from_hand", "pay_reaction", "resolve_ability", "use_ability"]


def resolve_ability(
    scene: Scene[Any],
    name: str,
    who: Combatant,
    target: Combatant,
    mods: Sequence[Term] | None = (),
    **facts: FactValue,
) -> None:
    """The roll and the effects of one of the library's abilities, for a game's own verb that has seen to the rest.

    With `mods` of None, the roll follows the action's own, and gives it no outcome.
    """
    from .abilities.actions import resolve

    resolve(scene, name, who, target, mods, facts)


def use_ability(scene: Scene[Any], command: Act | Cast) -> None:
    """The whole of an `act` or a `cast` that names an ability."""
    from .abilities.actions import use

    use(scene, command)


def roll_chance(scene: Scene[Any], who: Combatant | None, _: object, percent: int) -> str:
    mods = scene.mods()
    needed = scene.reckon("chance", [("ability", percent), *mods]) if mods else percent
    roll = scene.roll("chance", 100, who)
    outcome = "success" if roll.at_most(needed) else "failure"
    if who:
        scene.record(
            Checked(who.id, scene.acting.name if scene.acting else "chance", roll.shown, needed, outcome, True)
        )
    return outcome


def _pay_actions(scene: Scene[Any], who: Combatant, count: int) -> None:
    require_able(scene, who)
    spend(scene, who, count)


def pay_reaction(scene: Scene[Any], who: Combatant, _: int = 1) -> None:
    require_able(scene, who)
    if who.reacted:
        scene.forbid("reaction", f"{who.name} has no reaction left.", "It comes back when their turn starts.")
    scene.record(ReactionSpent(who.id))


def item_to_drop(scene: Scene[Any], who: Combatant, what: str) -> Item:
    """The weapon or the shield in hand, or an item by its name."""
    if what not in ("weapon", "shield"):
        return scene.held(who, find_item(scene.state, who, what, to_ready=False))
    if item := who.in_hand(what):
        return item
    raise Refusal(f"{who.name} has no {what} in hand.")


def knock_from_hand(scene: Scene[Any], who: Combatant, what: str) -> None:
    scene.record(ItemDropped(who.id, item_to_drop(scene, who, what).id, scene.effect_source))


COSTS = {"action": _pay_actions, "reaction": pay_reaction}
EFFECTS: dict[str, Callable[[Scene[Any], Combatant, str], None]] = {
    "drop": knock_from_hand,
    "push": lambda scene, who, feet: scene.record(Pushed(who.id, number(feet, "A push", 1))),
}
