"""`attack`: the weapon, the roll, and the reaction that it meets."""

from ...kit import Attacked, Item, Refusal, opponents
from .answers import answer, require_answer
from .blow import Blow, against_passive, roll_attack
from .checks import ATTACK_DEGREES, conclude
from .commands import Strike
from .fighter import skill
from .frames import pay_for_attack
from .gear import UNARMED, damage_types, made_of, weapon_in_hand
from .tables import Scene


def attack(scene: Scene, command: Strike) -> None:
    attacker, target = opponents(scene, command)
    weapon = weapon_for(scene, command)
    two_handed = _takes_two_hands(scene, command, weapon)
    ranged = is_ranged(scene, command, weapon)
    answered = require_answer(scene, command, weapon, ranged=ranged)

    frames = 3 if command.power else 2 if two_handed else 1
    pay_for_attack(scene, attacker, target, frames, f"attack {target.id} {weapon.id if weapon else UNARMED}")
    thrown = ranged and weapon and not made_of(scene, weapon)[0].ranged
    manner = "throw" if thrown else "shoot" if ranged else "strike"
    scene.record(Attacked(attacker.id, target.id, manner, weapon.id if weapon else ""))
    terms = skill(attacker, "athletics" if not weapon else "two-handed" if two_handed else "one-handed")
    check = roll_attack(scene, command, "attack", terms, ranged=ranged)
    blow = Blow(attacker, target, weapon, check, two_handed, command.power, command.damage_type)

    if answered:
        answer(scene, command, blow)
    else:
        scene.pause_for_reactions()
        blow.resolve(scene, conclude(scene, against_passive(scene, blow), ATTACK_DEGREES))


def weapon_for(scene: Scene, command: Strike) -> Item | None:
    attacker = scene[command.who]
    if not command.weapon:
        return weapon_in_hand(scene, attacker)
    if command.weapon == UNARMED:
        return None
    item = scene.held(attacker, command.weapon)
    if item.kind != "weapon" or made_of(scene, item)[0].is_odd:
        raise Refusal(
            f"The {item.title} is not a weapon.",
            "`bash` strikes with a shield, and `define weapon` gives a thing a die.",
        )
    if item.broken:
        scene.forbid("broken", f"{attacker.name}'s {item.name} is broken.", "Use another, or --weapon unarmed.")
    return item


def is_ranged(scene: Scene, command: Strike, weapon: Item | None) -> bool:
    return command.ranged or (weapon is not None and made_of(scene, weapon)[0].ranged)


def _takes_two_hands(scene: Scene, command: Strike, weapon: Item | None) -> bool:
    """Refuses what the weapon or the hands cannot do."""
    attacker = scene[command.who]
    row = made_of(scene, weapon)[0] if weapon else None
    name = f"The {weapon.name}" if weapon else "An unarmed blow"
    if command.damage_type and command.damage_type not in (types := damage_types(scene, weapon)):
        scene.forbid("damage-type", f"{name} does no {command.damage_type} damage.", f"Choose {' or '.join(types)}.")
    if command.power and not (row and row.power):
        scene.forbid("power", f"{name} cannot make a power attack.", "Leave out --power.")
    if command.two_handed and not (row and row.two_hands):
        raise Refusal(f"{name} has no two-handed use.", "Leave out --two-handed.")
    two_handed = command.two_handed or (row is not None and row.needs_two_hands)
    if two_handed and len(attacker.hands) > 1:
        cause = f"{name} needs two hands for that, and {attacker.name}'s other hand is full."
        scene.forbid("two-hands", cause, "`drop` what it holds.")
    return two_handed
