"""What a hit does: damage, endurance hits, grievous injuries, stun and death."""

from collections.abc import Mapping

from ...events.combatants import ArmourDamaged, GrievouslyInjured, Unharmed
from ...events.commands import Attack
from ...events.conditions import ConditionGained, FellUnconscious, KnockedProne, Stunned
from ...events.items import ItemDropped
from ...events.shields import ShieldStruck
from ...events.working import ArmourStruck
from ...projections.state import Combatant, Pool
from ..wear import kill, wear_down, wound
from .blow import Blow
from .fighter import ENDURANCE, FATIGUE, can_be_lost, exhausted, modified_md, out_cold
from .shields import spend_block
from .strike import Strike
from .tables import Pulse

GRIEVOUS_ROLLS = {"A": (1, 20), "B": (21, 80), "C": (70, 100)}


def endurance_limit(chance: int) -> int:
    """15% of the chance, rounded half up. Python's `round` goes to even, which gets seven rows of the table wrong."""
    return max(1, min(20, (15 * chance + 50) // 100))


def grievous_limit(chance: int) -> int:
    return min(7, (5 * chance + 50) // 100)


def roll_damage(scene: Pulse, blow: Blow) -> int:
    weapon = blow.weapon
    terms = [
        ("weapon", weapon.damage),
        ("two hands", int(blow.two_handed and weapon.hands == "1-2")),
        ("PS below the minimum", min(0, blow.attacker.stat("ps") - weapon.ps)),
    ]
    die = scene.roll("damage", 10, blow.attacker, bonus=sum(size for _, size in terms))
    return max(1, scene.reckon("damage", [("die", die.total), *terms]))


def land(scene: Pulse, blow: Blow, strike: Strike) -> None:
    target, guard, by = blow.target, strike.guard, blow.attacker.id
    damage = roll_damage(scene, blow)
    direct = not strike.turned and strike.roll.at_most(endurance_limit(strike.chance))
    shielded = guard is not None and not direct and (guard.outweighed == "armour" or strike.turned)
    if guard and shielded:
        through = max(0, damage - guard.protection)
        scene.record(ShieldStruck(target.id, guard.shield.id, by, damage, through))
        damage = through
    if direct:
        scene.remark(f"an endurance hit, on {endurance_limit(strike.chance)} or less")
        grievous = _grievous_roll(scene, blow, strike)
        lost = wound(scene, target, ENDURANCE, damage, by)
        if grievous:
            _injure(scene, blow, grievous)
        aftermath(scene, target, lost, shaken=bool(grievous))
    else:
        ordinary_hit(scene, target, damage, by)
    if guard:
        spend_block(scene, target, guard, contact=shielded)


def _grievous_roll(scene: Pulse, blow: Blow, strike: Strike) -> int | None:
    if not blow.weapon.grade or not strike.roll.at_most(grievous_limit(strike.chance)):
        return None
    lowest, highest = GRIEVOUS_ROLLS[blow.weapon.grade]
    roll = scene.roll("grievous", 100, blow.attacker)
    scene.remark(f"class {blow.weapon.grade} is grievous on {lowest}-{highest}")
    return roll.shown if roll.ask(lambda face: lowest <= face <= highest) else None


def _injure(scene: Pulse, blow: Blow, roll: int) -> None:
    target, shield = blow.target, blow.target.shield
    scene.record(GrievouslyInjured(target.id, roll))
    if isinstance(blow.command, Attack) and blow.command.cleave and shield and not shield.broken:
        scene.record(ShieldStruck(target.id, shield.id, blow.attacker.id))
        wear_down(scene, target, shield, shield.now)
    elif target.armour:
        scene.record(ArmourDamaged(target.id, min(2, target.armour)))


def ordinary_hit(scene: Pulse, who: Combatant, damage: int, by: str) -> None:
    """Less armour, from fatigue. Nothing spills over: only a blow that finds fatigue at 0 goes to endurance."""
    if stopped := min(damage, who.armour):
        scene.record(ArmourStruck(who.id, stopped))
    lost = wound(scene, who, ENDURANCE if exhausted(who) else FATIGUE, damage - stopped, by)
    if lost:
        aftermath(scene, who, lost)
    else:
        scene.record(Unharmed(who.id))


def aftermath(scene: Pulse, who: Combatant, lost: int, *, shaken: bool = False) -> None:
    _fell(scene, who)
    if out_cold(who):
        return
    if 3 * lost > who.pools[ENDURANCE].max:
        stun(scene, who)
    elif not shaken:
        return
    weapon = who.weapon
    if (
        weapon
        and can_be_lost(scene, weapon)
        and not scene.rolls_under(who, "drop", 100, 3 * modified_md(scene, who), personal=True)
    ):
        scene.record(ItemDropped(who.id, weapon.id))


def _too_hurt_to_stand(who: Combatant) -> bool:
    endurance = who.pools[ENDURANCE]
    return endurance.now <= 3 and endurance.max > 5


def _fell(scene: Pulse, who: Combatant) -> None:
    if who.pools[ENDURANCE].now == 0:
        kill(scene, who)
    elif _too_hurt_to_stand(who) and "dead" not in who.conditions:
        knock_out(scene, who)


def settle(scene: Pulse, who: Combatant, before: Mapping[str, Pool]) -> None:
    endurance = who.pools[ENDURANCE]
    if endurance.now > before.get(ENDURANCE, endurance).now:
        if "dead" in who.conditions:
            scene.end(who, "dead")
            knock_prone(scene, who)
        if not _too_hurt_to_stand(who):
            scene.end(who, "unconscious")
    if endurance != before.get(ENDURANCE):
        _fell(scene, who)


def stun(scene: Pulse, who: Combatant) -> None:
    scene.record(Stunned(who.id))
    scene.end(who, "evading")


def knock_prone(scene: Pulse, who: Combatant) -> None:
    if "prone" not in who.conditions:
        scene.record(KnockedProne(who.id))
        scene.end(who, "kneeling")


def knock_out(scene: Pulse, who: Combatant) -> None:
    if "unconscious" not in who.conditions:
        scene.record(FellUnconscious(who.id))
        scene.end(who, "stunned", "evading")
        knock_prone(scene, who)


def kneel(scene: Pulse, who: Combatant) -> None:
    scene.end(who, "prone")
    scene.record(ConditionGained(who.id, "kneeling"))


def start_evading(scene: Pulse, who: Combatant) -> None:
    scene.record(ConditionGained(who.id, "evading"))
