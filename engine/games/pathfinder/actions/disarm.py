"""`disarm`: Athletics against Reflex."""

from ....kit import Combatant, ConditionGained, Fact, Item, Refusal, Word
from ..checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, SUCCESS
from ..conditions import takes_hold
from ..modifiers import CIRCUMSTANCE
from ..shields import let_fall
from ..strikes import as_held, has_loose_grip, held_item, set_grip, strikes_of
from ..tables import Scene
from .costs import MAP
from .manoeuvre import WEAPON, Manoeuvre, athletics, begin, deed


class Disarm(Manoeuvre, frozen=True):
    item: str = ""


def disarm(scene: Scene, command: Disarm) -> None:
    who, target = begin(scene, command)
    item = _item(scene, target, command.item)
    result = athletics(
        scene, command, "disarm", "ref", [("loose grip", CIRCUMSTANCE, 2 * has_loose_grip(target, item))]
    )
    if result == CRITICAL_SUCCESS:
        let_fall(scene, target, item, who.id)
    elif result == SUCCESS:
        set_grip(scene, target, item, loose=True)
        scene.record(Fact("loose-grip", "{who}'s grip on the {item} is loose.", target.id, item=item.id, seen="all"))
    elif result == CRITICAL_FAILURE and "off-guard" not in who.conditions and takes_hold(scene, who, "off-guard"):
        scene.record(ConditionGained(who.id, "off-guard", until="start"))


def _item(scene: Scene, owner: Combatant, named: str) -> Item:
    if named:
        return held_item(scene, owner, named)
    for item in strikes_of(owner):
        if (held := as_held(owner, item)).id in owner.hands and not held.broken:
            return held
    raise Refusal(f"{owner.name} holds no weapon.", "Name the shield with --item." * bool(owner.shield))


ITEM = Word("item", "item", "ITEM", "What to go for (default: the first weapon held).", "--item", owner="target")
DEED = deed(disarm, "Loosen or break someone's grip on an item: Athletics against Reflex.", (ITEM, WEAPON, MAP))
