"""The actions that aim at nobody: `raise`, `stand`, `ready` and `drop`."""

from ... import kit
from ...kit import ACTOR, Combatant, Command, Deed, Item, Verb
from .checks import passes_flat
from .conditions import GRABBED, HELD, RESTRAINED
from .reactions import has_feat
from .shields import RAISED, let_fall, raise_shield, require_shield
from .strikes import as_held, has_loose_grip, held_item, set_grip
from .tables import Deeds, Scene
from .turns import COST, REROLL, begin_action, forbid_while

WHILE_GRABBED = 5


class Raise(Command, frozen=True):
    who: str
    actions: int | None = None


def raise_a_shield(scene: Scene, command: Raise) -> None:
    require_shield(scene[command.who])
    raise_shield(scene, who := begin_action(scene, command))
    if who.in_party and not has_feat(who, "shield-block"):
        scene.remark(f"{who.name} lacks the feat shield-block, so no block will be offered")


class Stand(kit.Stand, frozen=True):
    actions: int | None = None


def stand(scene: Scene, command: Stand) -> None:
    who = begin_action(scene, command)
    kit.require_down(who, "prone")
    forbid_while(scene, who, *HELD)
    scene.end(who, "prone")


class Ready(kit.Ready, frozen=True):
    actions: int | None = None
    reroll: bool = False


def ready(scene: Scene, command: Ready) -> None:
    who = begin_action(scene, command)
    forbid_while(scene, who, RESTRAINED)
    id = as_held(who, who.items[command.item]).id if command.item in who.items else command.item
    loose = _held_loosely(scene, who, id)
    owner, item = (who, loose) if loose else kit.within_reach(scene, who, id, even_broken=True)
    if GRABBED in who.conditions and not passes_flat(scene, who, "flat", WHILE_GRABBED, GRABBED, reroll=command.reroll):
        scene.record(kit.Fact("action-lost", "{who} fumbles, and the action is lost.", who.id, seen="all"))
        return
    set_grip(scene, who, item, loose=False)
    if loose:
        scene.record(kit.Fact("firm-grip", "{who} grips the {item} firmly again.", who.id, item=item.id, seen="all"))
        return
    if item.kind == "shield":
        scene.end(who, RAISED)
        kit.put_away(scene, who, "shield")
    kit.take_up(scene, who, owner, item)


def _held_loosely(scene: Scene, who: Combatant, id: str) -> Item | None:
    """A name is bound to what is not yet in hand, such as another's fallen twin, but their own grip comes first."""
    found = scene.state.item(id)
    twins = [item for item in who.holding if found and item.name == found[1].name]
    return next((item for item in twins if has_loose_grip(who, item)), None)


class Drop(kit.Drop, frozen=True):
    actions: int | None = None


def drop(scene: Scene, command: Drop) -> None:
    who = begin_action(scene, command, 0)
    let_fall(scene, who, held_item(scene, who, command.item))


RAISE = Verb("raise", "Fight", "Raise a Shield, until their next turn starts.", "raise Ann", args=(ACTOR,))
DEEDS: Deeds = {
    Raise: Deed(raise_a_shield, (COST,), verb=RAISE),
    Stand: Deed(stand, (COST,)),
    Ready: Deed(ready, (REROLL, COST), {"flat": 20}),
    Drop: Deed(drop, (COST,)),
}
