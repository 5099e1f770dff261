"""How a simulated combatant fights."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...kit import Attack, Bash, Combatant, Command, Drop, Ready, Tactic, items_of, whole_shield
from .stats import shield_row, weapon_row
from .tables import Scene

THROW = 3
"""Hexes, for a weapon that can only be thrown."""


def guard(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    yield from _see_to_the_shield(scene, who)
    yield Bash(who.id, foe.id) if not who.weapon and _can_bash(scene, who) else _attack(scene, who, foe)


def bash(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    if _can_bash(scene, who) and "prone" not in foe.conditions:
        yield Bash(who.id, foe.id)
    yield from guard(scene, who, foe)


def break_shields(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    for move in guard(scene, who, foe):
        if isinstance(move, Attack) and whole_shield(foe):
            yield replace(move, at_shield=True) if _can_hack(scene, who, foe) else replace(move, cleave=True)
        else:
            yield move


def no_shield(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    yield Drop(who.id, who.shield.id) if who.shield else _attack(scene, who, foe)


def _see_to_the_shield(scene: Scene, who: Combatant) -> Iterator[Command]:
    """A broken one still costs dexterity, and any is in the way of a weapon for two hands."""
    weapon, shield = who.weapon, who.shield
    in_the_way = weapon is not None and weapon_row(scene, weapon).grip == "2"
    if shield and (shield.broken or in_the_way):
        yield Drop(who.id, shield.id)
    elif not shield and not in_the_way and len(who.hands) < 2:
        yield from (Ready(who.id, item.id) for item in items_of(who, "shield") if not item.broken)


def _attack(scene: Scene, who: Combatant, foe: Combatant) -> Attack:
    if not (weapon := who.weapon):
        return Attack(who.id, foe.id)
    row = weapon_row(scene, weapon)
    if row.serves("M"):
        return Attack(who.id, foe.id, two_handed=len(who.hands) == 1 and row.grip == "1-2")
    if row.serves("C"):
        return Attack(who.id, foe.id, close=True)
    if row.shoots:
        return Attack(who.id, foe.id)
    return Attack(who.id, foe.id, range=THROW if row.range is None else min(THROW, row.range))


def _can_bash(scene: Scene, who: Combatant) -> bool:
    return who.shield is not None and not who.shield.broken and shield_row(scene, who.shield).bash


def _can_hack(scene: Scene, who: Combatant, foe: Combatant) -> bool:
    if not (who.weapon and foe.shield and scene.tables.shield_rules.wear) or shield_row(scene, foe.shield).parrying:
        return False
    row = weapon_row(scene, who.weapon)
    return row.serves("M") and row.grade in ("B", "C") and row.weight >= 5


TACTICS = {
    "guard": Tactic(guard, "attacks from behind the shield, and drops it once it is broken"),
    "bash": Tactic(bash, "bashes a foe who stands, and attacks one who is down"),
    "break-shields": Tactic(break_shields, "attacks the foe's shield first where that is allowed, or else cleaves"),
    "no-shield": Tactic(no_shield, "drops the shield, and attacks with both hands if the weapon allows"),
}
