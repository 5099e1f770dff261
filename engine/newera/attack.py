"""`attack`, and the reaction that it meets."""

from collections.abc import Callable
from functools import cache

from ...events.commands import Attack
from ...events.deeds import Attacked
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ..turns import opponents
from .bash import bash_in_answer, require_basher
from .block import attempt_block, blocks, require_block, resolve_block
from .blow import Blow, against_passive, edge, land_by, roll_damage, weapon_die
from .checks import ATTACK_DEGREES, Degree, conclude, roll_check
from .counter import counter, require_counter
from .disarm import disarm_in_answer, require_disarm
from .fighter import made_of, skill, weapons_in_hand
from .frames import OPPORTUNITY, has_opportunity, pay
from .protect import attempt_protect, require_protector, resolve_protect
from .reactions import FIELDS, require_one
from .tables import Frame
from .wounds import hurt

UNARMED = "unarmed"


def attack(scene: Frame, command: Attack) -> None:
    attacker, target = opponents(scene, command)
    item = weapon_for(scene, command)
    two_handed = _grip(scene, command, attacker, item)
    sides = weapon_die(scene, item, two_handed=two_handed) if item else 0
    if sides:
        scene.dice.expect("damage", sides)
    ranged, free = is_ranged(scene, command, item), has_opportunity(attacker, target)
    answer = answer_to(scene, command, item)

    if free:
        scene.end(attacker, OPPORTUNITY)
        scene.remark("an attack of opportunity: it is free, and allows no reaction")
    else:
        pay(
            scene,
            attacker,
            3 if command.power else 1 + two_handed,
            f"attack {target.id} {item.id if item else UNARMED}",
        )
    scene.record(Attacked(attacker.id, target.id, "shoot" if ranged else "strike", item.id if item else ""))
    terms = skill(attacker, "athletics" if not item else "two-handed" if two_handed else "one-handed")
    terms += [(name, held.attack) for name, held in attacker.conditions.items()] + scene.mods()
    check = roll_check(scene, attacker, "attack", terms, edge(attacker, target, command, ranged=ranged))
    damage = cache(lambda: roll_damage(scene, attacker, item, sides, 1 + command.power))

    def land(struck: Combatant, critical: bool) -> None:
        points = damage()
        hurt(
            scene,
            struck,
            scene.reckon("critical hit", [("damage", points), ("again", points)]) if critical else points,
            attacker.id,
        )

    blow = Blow(command, attacker, target, item, check, damage, land)
    if answer:
        answer(blow)
    else:
        scene.pause_for_reactions()
        land_by(blow, conclude(scene, against_passive(scene, blow), ATTACK_DEGREES))


def weapon_for(scene: Frame, command: Attack) -> Item | None:
    attacker = scene[command.who]
    if not command.weapon:
        return next(iter(weapons_in_hand(scene, attacker)), None)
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


def is_ranged(scene: Frame, command: Attack, item: Item | None) -> bool:
    return command.ranged or (item is not None and made_of(scene, item)[0].ranged)


def _grip(scene: Frame, command: Attack, attacker: Combatant, item: Item | None) -> bool:
    """Whether the attack takes two hands. Refuses what the weapon or the hands cannot do."""
    row = made_of(scene, item)[0] if item else None
    name = f"The {item.name}" if item else "An unarmed blow"
    if command.damage_type and command.damage_type not in (types := row.types if row else ("bludgeoning",)):
        scene.forbid("damage-type", f"{name} does no {command.damage_type} damage.", f"Choose {' or '.join(types)}.")
    if command.power and not (row and row.power):
        scene.forbid("power", f"{name} cannot make a power attack.", "Leave out --power.")
    if command.two_handed and not (row and row.two_hands):
        raise Refusal(f"{name} has no two-handed use.", "Leave out --two-handed.")
    two_handed = command.two_handed or (row is not None and row.needs_two_hands)
    if two_handed and len(attacker.hands) > 1:
        scene.forbid(
            "two-hands",
            f"{name} needs two hands for that, and {attacker.name}'s other hand is full.",
            "`drop` what it holds.",
        )
    return two_handed


def answer_to(scene: Frame, command: Attack, item: Item | None) -> Callable[[Blow], None] | None:
    """How the named reaction meets the blow. Refuses, before any die is rolled, one that is not open."""
    if not require_one(command):
        return None
    target, ranged = scene[command.target], is_ranged(scene, command, item)
    if has_opportunity(scene[command.who], target):
        scene.forbid(
            "opportunity", "An attack of opportunity allows no reaction.", "Leave the reaction out.", falls_away=FIELDS
        )
    if command.counter:
        require_counter(scene, target, ranged=ranged)
        return lambda blow: counter(scene, blow)
    if command.disarm:
        prize = require_disarm(scene, command, item, ranged=ranged)
        return lambda blow: disarm_in_answer(scene, blow, prize)
    if command.bash:
        basher, shield = require_basher(scene, command)
        return lambda blow: bash_in_answer(scene, blow, basher, shield)
    blocked_with = require_block(scene, command, target) if blocks(command) else None
    if command.protect:
        require_protector(scene, command, after_block=blocked_with is not None)
    return lambda blow: _block_or_protect(scene, blow, command, blocked_with)


def _block_or_protect(scene: Frame, blow: Blow, command: Attack, item: Item | None) -> None:
    """With Party Protector both are named: the protector tries only if the block fails."""
    blocked = attempt_block(scene, blow, item) if item else Degree.FAILURE
    if item and (blocked >= Degree.SUCCESS or not command.protect):
        resolve_block(scene, blow, item, conclude(scene, blocked))
        return
    degree = conclude(scene, attempt_protect(scene, blow, command, after_block=item is not None))
    resolve_protect(scene, blow, command, degree, after_block=item is not None)
    if item and degree < Degree.SUCCESS:
        resolve_block(scene, blow, item, blocked)
