"""What every game does to pools and items, whatever its reasons."""

from typing import Any

from ..events.combatants import Wounded
from ..events.conditions import Died
from ..events.items import WeaponBroken
from ..events.shields import DurabilityLost, ShieldBroken
from ..projections.state import Combatant, Item
from .scene import Scene


def wound(scene: Scene[Any], who: Combatant, pool: str, points: int, by: str = "") -> int:
    """Take points from a pool, down to 0. Returns what it really lost."""
    lost = min(points, who.pools[pool].now)
    if lost > 0:
        scene.record(Wounded(who.id, pool, lost, by))
    return max(0, lost)


def kill(scene: Scene[Any], who: Combatant) -> None:
    """Death ends every other condition."""
    if "dead" not in who.conditions:
        others = list(who.conditions)
        scene.record(Died(who.id))
        scene.end(who, *others)


def wear_down(scene: Scene[Any], who: Combatant, item: Item, points: int) -> bool:
    """Take health from an item, down to 0. Returns whether that broke it."""
    now = who.items[item.id].now
    lost = min(points, now)
    if lost <= 0:
        return False
    scene.record(DurabilityLost(who.id, item.id, lost))
    if lost == now:
        scene.record(ShieldBroken(who.id, item.id) if item.kind == "shield" else WeaponBroken(who.id, item.id))
    return lost == now
