"""Damage to people, and the conditions that follow."""

from collections.abc import Mapping

from ... import kit
from ...kit import HP, ArmourStruck, Combatant, Pool, Staggered, Stunned, Unharmed, kill, wound
from .stats import LP, armour_of
from .tables import Scene


def hurt(scene: Scene, who: Combatant, damage: int, by: str) -> None:
    """Less armour, off hit points, and the overflow off life points."""
    damage = kit.damage_taken(scene, who, damage, by)
    if stopped := min(damage, armour_of(who)):
        scene.record(ArmourStruck(who.id, stopped))
    lost = wound(scene, who, HP, damage - stopped, by)
    lost += wound(scene, who, LP, damage - stopped - lost, by)
    if lost:
        fall_if_due(scene, who)
    else:
        scene.record(Unharmed(who.id))


def fall_if_due(scene: Scene, who: Combatant) -> None:
    if who.pools[HP].now == 0:
        if who.pools[LP].now == 0:
            kill(scene, who)
        elif "dead" not in who.conditions:
            knock_out(scene, who)


def settle(scene: Scene, who: Combatant, before: Mapping[str, Pool]) -> None:
    risen = {name for name, pool in before.items() if who.pools[name].now > pool.now}
    if risen and "dead" in who.conditions:
        scene.end(who, "dead")
        knock_prone(scene, who)
    if HP in risen:
        scene.end(who, "unconscious")
    fall_if_due(scene, who)


def rest(scene: Scene, who: Combatant) -> None:
    if who.pools[HP].now and "dead" not in who.conditions:
        scene.end(who, "unconscious", "stunned", "staggered", "prone")


def knock_out(scene: Scene, who: Combatant) -> None:
    if kit.knock_out(scene, who):
        knock_prone(scene, who)


def knock_prone(scene: Scene, who: Combatant) -> None:
    if "dead" not in who.conditions:
        kit.knock_prone(scene, who)


def stagger(scene: Scene, who: Combatant, frames: int = 1) -> None:
    if "dead" not in who.conditions:
        scene.record(Staggered(who.id, frames))


def stun(scene: Scene, who: Combatant) -> None:
    if "dead" not in who.conditions:
        scene.record(Stunned(who.id))
