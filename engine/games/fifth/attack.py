"""`attack`: a strike, with its mastery."""

from msgspec.structs import replace

from ... import kit
from ...kit import ADVANTAGE_FLAGS, Combatant, Deed, Item, Parts, Roll, Strike
from ..d20.attack import DAMAGE_FLAG
from ..d20.damage import HIT_DICE, warn_of_types
from .conditions import impose
from .damage import just_taken, roll_hit, take
from .rolls import COVER, saves
from .stats import Scene, dc_with
from .strikes import UNARMED, mastery_modifier, strike_of, weapon_named
from .to_hit import CRITICAL, MISS, OUTCOMES, Swing, require_target, roll_to_hit
from .turns import FLAGGED_COSTS, cost_flagged, spend_attack


class Attack(kit.Attack, frozen=True):
    damage: str = ""
    extra: str = ""
    cover: str = ""
    near: bool = False
    far: bool = False
    nonlethal: bool = False
    reaction: bool = False
    bonus: bool = False


def attack(scene: Scene, command: Attack) -> None:
    attacker = scene[command.who]
    cost = cost_flagged(reaction=command.reaction, bonus=command.bonus)
    FLAGGED_COSTS.get(cost, spend_attack)(scene, attacker)
    _, target = kit.opponents(scene, command)
    item = weapon_named(scene, attacker, command.weapon)
    if item and (uses := kit.exact(item.name, attacker.listed("own"))) and uses in attacker.pools:
        kit.spend_points(scene, attacker, uses, 1, "Name another with --weapon.")
    strike(scene, attacker, target, item, command)


def strike(
    scene: Scene, attacker: Combatant, target: Combatant, item: Item | None, command: Attack, *, decides: bool = True
) -> None:
    """It has been paid for. One that only follows from another's action, as a riposte does, `decides` no outcome."""
    require_target(scene, attacker, target)
    weapon = strike_of(attacker, item)
    damage = kit.read_damage(command.damage) if command.damage else weapon.damage
    extra = kit.read_damage(command.extra) if command.extra else Parts(())
    if command.damage or command.extra:
        warn_of_types(scene, [part.type for part in (*damage.parts, *extra.parts)], dealt=True)
    swing = Swing.of(scene, attacker, target, weapon.name, weapon.traits)
    if command.nonlethal and swing.ranged:
        scene.forbid("nonlethal", "Only a melee attack can knock someone out.", "Leave out --nonlethal.")
    scene.record(kit.Attacked(attacker.id, target.id, "attack", item.id if item else ""))

    outcome, swing = roll_to_hit(scene, swing, weapon.bonus)
    if decides:
        outcome = scene.conclude(outcome)
    if outcome == MISS:
        _graze(scene, swing, weapon, nonlethal=command.nonlethal)
        return
    swing = replace(swing, critical=outcome == CRITICAL)
    if rolled := roll_hit(scene, swing, replace(damage, riders=damage.riders + extra.riders), extra.parts):
        take(scene, target, rolled, attacker.id, swing, nonlethal=command.nonlethal)
    if not target.gone:
        _master(scene, swing)
        follow_hit(scene, swing)


def follow_hit(scene: Scene, swing: Swing) -> None:
    """The moment of the attack's other effects."""
    if not swing.target.gone:
        scene.additions("hit", swing.attacker, swing.target, **swing.facts)


def _graze(scene: Scene, swing: Swing, weapon: Strike, *, nonlethal: bool) -> None:
    points = mastery_modifier(swing.attacker, swing.traits)
    if "graze" in swing.traits and points > 0 and weapon.damage.parts:
        scene.remark(f"it grazes for {points}")
        grazed = {weapon.damage.parts[0].type: Roll(points)}
        take(scene, swing.target, grazed, swing.attacker.id, replace(swing, missed=True), nonlethal=nonlethal)


def _master(scene: Scene, swing: Swing) -> None:
    attacker, target = swing.attacker, swing.target
    if "sap" in swing.traits:
        impose(scene, target, "sapped", until="start", of=attacker.id, ends="roll")
    if "vex" in swing.traits and just_taken(scene, target, "all"):
        impose(scene, target, "vexed", until="end", of=attacker.id, ends="roll")
    if "topple" in swing.traits and "prone" not in target.conditions:
        dc = dc_with(attacker, mastery_modifier(attacker, swing.traits))
        if not saves(scene, target, "con", dc):
            impose(scene, target, "prone")


MAP_FLAGS = (
    *ADVANTAGE_FLAGS,
    kit.option(
        "cover",
        "choice",
        "COVER",
        "The target's cover: half (+2) or three-quarters (+5) to AC and Dex saves.",
        choices=tuple(filter(None, COVER)),
    ),
    kit.switch("near", "From within 5 feet. Melee attacks assume this."),
    kit.switch("far", "From more than 5 feet away. Ranged attacks assume this."),
)
FLAGS = (
    kit.option("weapon", "item", "NAME", "Which of their attacks to use, or unarmed.", choices=(UNARMED,)),
    *MAP_FLAGS,
    replace(DAMAGE_FLAG, field="extra", flag="--extra", help='Extra damage on a hit, such as "1d6 fire".'),
    DAMAGE_FLAG,
    kit.switch("nonlethal", "Knock them out instead of killing them (melee only)."),
    kit.switch("reaction", "An Opportunity Attack: it uses their reaction."),
    kit.switch("bonus", "Use their bonus action, not their action."),
)
ATTACK = Deed(attack, FLAGS, {"attack": 20} | HIT_DICE, ("attack", "damage"), OUTCOMES)
