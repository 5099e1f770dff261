"""What lost points lead to: stun, a dropped weapon, unconsciousness and death."""

from collections.abc import Mapping

from ... import kit
from ...kit import ArmourStruck, Combatant, ConditionGained, ItemDropped, Pool, Stunned, Unharmed, kill, wound
from .stats import ENDURANCE, FATIGUE, can_be_lost, exhausted, modified_md
from .tables import Scene


def ordinary_hit(scene: Scene, who: Combatant, damage: int, by: str) -> None:
    """Less armour, from fatigue. Nothing spills over: only a blow that finds fatigue at 0 goes to endurance."""
    damage = kit.damage_taken(scene, who, damage, by)
    if stopped := min(damage, who.armour):
        scene.record(ArmourStruck(who.id, stopped))
    lost = wound(scene, who, ENDURANCE if exhausted(who) else FATIGUE, damage - stopped, by)
    if lost:
        aftermath(scene, who, lost)
    else:
        scene.record(Unharmed(who.id))


def aftermath(scene: Scene, who: Combatant, lost: int, *, grievous: bool = False) -> None:
    _fall_if_due(scene, who)
    if not who.conscious:
        return
    stunned = 3 * lost > who.pools[ENDURANCE].max
    if stunned:
        stun(scene, who)
    if stunned or grievous:
        _roll_to_keep_weapon(scene, who)


def _roll_to_keep_weapon(scene: Scene, who: Combatant) -> None:
    weapon = who.weapon
    if not weapon or not can_be_lost(scene, weapon):
        return
    if not scene.rolls_under(who, "drop", 100, 3 * modified_md(scene, who), personal=True):
        scene.record(ItemDropped(who.id, weapon.id))


def _too_hurt_to_stand(who: Combatant) -> bool:
    endurance = who.pools[ENDURANCE]
    return endurance.now <= 3 and endurance.max > 5


def _fall_if_due(scene: Scene, who: Combatant) -> None:
    if who.pools[ENDURANCE].now == 0:
        kill(scene, who)
    elif _too_hurt_to_stand(who) and "dead" not in who.conditions:
        knock_out(scene, who)


def settle(scene: Scene, who: Combatant, before: Mapping[str, Pool]) -> None:
    """After endurance is changed by hand. Whoever regains some lives again, and wakes if it is enough."""
    endurance = who.pools[ENDURANCE]
    if endurance.now > before.get(ENDURANCE, endurance).now:
        if "dead" in who.conditions:
            scene.end(who, "dead")
            knock_prone(scene, who)
        if not _too_hurt_to_stand(who):
            scene.end(who, "unconscious")
    if endurance != before.get(ENDURANCE):
        _fall_if_due(scene, who)


def rest(scene: Scene, who: Combatant) -> None:
    if not _too_hurt_to_stand(who) and "dead" not in who.conditions:
        scene.end(who, "unconscious", "stunned", "prone", "kneeling", "evading")


def stun(scene: Scene, who: Combatant) -> None:
    scene.record(Stunned(who.id))
    scene.end(who, "evading")


def knock_prone(scene: Scene, who: Combatant) -> None:
    if kit.knock_prone(scene, who):
        scene.end(who, "kneeling")


def knock_out(scene: Scene, who: Combatant) -> None:
    if kit.knock_out(scene, who):
        scene.end(who, "stunned", "evading")
        knock_prone(scene, who)


def kneel(scene: Scene, who: Combatant) -> None:
    scene.record(ConditionGained(who.id, "kneeling"))
    scene.end(who, "prone")


def start_evading(scene: Scene, who: Combatant) -> None:
    scene.record(ConditionGained(who.id, "evading"))
