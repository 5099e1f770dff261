"""How a simulated combatant fights."""

from collections.abc import Iterator

from ... import kit
from ...kit import Combatant, Drop, Item, NoTables, Tactic, TacticMove
from ..d20.damage import defences
from .attack import Attack
from .stats import Scene
from .strikes import UNARMED, strike_of
from .turns import BONUS_ACTION, next_attack


def _attack(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[TacticMove]:
    """With the strike that their routine names, or else with the best. A monk has one more, for the bonus action."""
    if (place := next_attack(scene, who)) is None:
        if who.stats.get("class") == "monk" and BONUS_ACTION not in who.deeds:
            yield Attack(who.id, foe.id, UNARMED, bonus=True)
        return
    usable = [item for item in who.holding if item.kind == "weapon" and _has_uses_left(who, item)]
    strikes = {item.name: item.id for item in usable if not _does_nothing(who, item, foe)}
    routine = str(who.stats["routine"]).split(",")[place:] if "routine" in who.stats else []
    if routine and (name := kit.exact(routine[0].strip(), strikes)):
        yield Attack(who.id, foe.id, strikes[name])
    else:
        yield tuple([Attack(who.id, foe.id, id) for id in strikes.values()]) or Attack(who.id, foe.id, UNARMED)


def _has_uses_left(who: Combatant, strike: Item) -> bool:
    uses = who.pools.get(strike.name.replace(" ", "-"))
    return not uses or uses.now > 0


def _does_nothing(who: Combatant, item: Item, foe: Combatant) -> bool:
    parts = strike_of(who, item).damage.parts if "immune" in foe.stats else ()
    return bool(parts) and all("immune" in defences(foe, part.type) for part in parts)


def _without_a_shield(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[TacticMove]:
    if who.shield:
        yield Drop(who.id, who.shield.id)
    yield from _attack(scene, who, foe)


TACTICS = {
    "attack": Tactic[NoTables](_attack, "makes all its attacks, each with its best strike", counts_actions=True),
    "no-shield": Tactic[NoTables](_without_a_shield, "drops the shield, and attacks", counts_actions=True),
}
