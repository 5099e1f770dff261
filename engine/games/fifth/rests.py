"""Short and long rests, and a hit point maximum that is changed until the next long one."""

from ... import kit
from ...kit import HP, TEMP, Combatant, Deed
from .classes import class_of
from .conditions import HELD, LASTS
from .stats import Scene

MAXIMUM_CHANGE = "hp-maximum-change"


class Rest(kit.Rest, frozen=True):
    short: bool = False


def _is_short(scene: Scene) -> bool:
    return isinstance(scene.command, Rest) and scene.command.short


def rest_gives(scene: Scene, who: Combatant) -> dict[str, int]:
    if not _is_short(scene):
        return {name: pool.max for name, pool in who.pools.items()}
    gives = {
        f"slot{level}": who.pools[f"slot{level}"].max for level in kit.slots_of(who) if class_of(who).slots == "pact"
    }
    for name, ability in kit.spent_uses(scene, who):
        is_a_font = name == "bardic-inspiration" and who.stat("level") >= 5
        if ability.period != "day" or is_a_font:
            gives[name] = who.pools[name].max
        elif "one-back" in ability.traits:
            gives[name] = 1
    return gives


def end_of_rest(scene: Scene, who: Combatant) -> None:
    scene.end_where(who, lambda name, held: LASTS in dict(held.terms))
    scene.end(who, "rage")
    if who.pools[HP].now and who.conditions.keys().isdisjoint((*HELD, "petrified", "paralyzed")):
        scene.end(who, "unconscious", "prone")
    if _is_short(scene) or getattr(scene.command, "pool", ""):
        return
    if who.pools[TEMP].now:
        scene.record(kit.PoolSet(who.id, TEMP, 0, 0))
    if change := who.stat(MAXIMUM_CHANGE):
        whole = max(1, who.pools[HP].max - change)
        scene.record(kit.PoolSet(who.id, HP, whole, whole))
        scene.record(kit.StatSet(who.id, MAXIMUM_CHANGE, 0))
    if who.level("exhaustion") > 1:
        scene.record(kit.ConditionGained(who.id, "exhaustion", level=who.level("exhaustion") - 1))
    else:
        scene.end(who, "exhaustion")


def change_maximum(scene: Scene, who: Combatant, change: int) -> None:
    """A rise brings as many hit points. One whose maximum falls to 0 dies."""
    before = who.pools
    if not change or who.gone:
        return
    most = max(1, before[HP].max + change)
    scene.record(kit.StatSet(who.id, MAXIMUM_CHANGE, who.stat(MAXIMUM_CHANGE) + most - before[HP].max))
    scene.record(kit.PoolSet(who.id, HP, min(most, before[HP].now + max(0, change)), most))
    if before[HP].max + change <= 0:
        kit.kill(scene, who)
    else:
        scene.system.settle(scene, who, before)


REST = Deed(
    kit.rest,
    (kit.switch("short", "A short rest. Without this it is a Long Rest. Spend hit dice with `act WHO hit-die`."),),
)
