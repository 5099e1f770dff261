"""`attack`, on the target or on its shield; `bash`, the shield rush; and `disarm`."""

from msgspec.structs import replace

from ... import kit
from ...kit import Attack, Bash, Deed, Disarm, Item, Refusal, Word
from .blow import FRONT_ARCS, REAR_ARCS, UNARMED, Blow, armed_blow
from .shields import covers, skill_with, spend_block, wear_shield
from .stats import ENDURANCE, can_be_lost, helpless, modified_ag, shield_row
from .strike import BY_THE_SHIELD, endurance_limit, fumble, land, roll_bands, roll_damage, strike, swing
from .tables import Deeds, Scene, Weapon
from .wounds import aftermath, knock_prone, ordinary_hit

LEAST_SHIELD_DAMAGE = 2
SHIELD_RUSH = Weapon(base=40, damage=-2, class_="C", ps=10, md=12)


def attack(scene: Scene, command: Attack) -> None:
    blow = armed_blow(scene, command, *kit.opponents(scene, command))
    if command.at_shield:
        _attack_the_shield(scene, blow)
    else:
        result = strike(scene, blow, blow.manner)
        if result.outcome == "hit":
            land(scene, blow, result)
    if blow.thrown and blow.item and blow.item.id in blow.attacker.hands:
        scene.record(kit.ItemDropped(blow.attacker.id, blow.item.id))


def _attack_the_shield(scene: Scene, blow: Blow) -> None:
    target, shield = blow.target, _shield_to_attack(scene, blow)
    reach = swing(scene, blow, "strike-shield")
    skill = 0 if helpless(target) else skill_with(scene, target, shield)
    chance = scene.reckon("chance to hit the shield", [("chance without a shield", reach), ("skill", -skill)])
    roll, band = roll_bands(scene, blow, [("shield", chance)])
    rolled = "shield-hit" if band == "shield" else "miss"
    if scene.conclude(rolled, ("hit", *BY_THE_SHIELD), "an attack on the shield is a shield-hit or a miss") == "miss":
        fumble(scene, blow, roll)
        return

    damage = roll_damage(scene, blow)
    if roll.at_most(endurance_limit(chance)):
        scene.remark(f"the whole damage counts, on {endurance_limit(chance)} or less")
        wear, through = damage, max(0, damage - shield.now)
    else:
        wear, through = max(LEAST_SHIELD_DAMAGE, damage - scene.tables.shield_rules.absorbs), 0
    scene.record(kit.ShieldStruck(target.id, shield.id, blow.attacker.id, damage, through))
    wear_shield(scene, blow, shield, wear)
    if through:
        ordinary_hit(scene, target, through, blow.attacker.id)


def _shield_to_attack(scene: Scene, blow: Blow) -> Item:
    target, shield, mend = blow.target, blow.target.shield, "Leave out --at-shield."
    if not scene.tables.shield_rules.wear:
        raise Refusal(f"Shields cannot be attacked in {scene.rules.book.name}.", f"{mend} --cleave may destroy one.")
    if not shield:
        raise Refusal(f"{target.name} has no shield to attack.", mend)
    if shield.broken:
        raise Refusal(f"{target.name}'s {shield.title} is already broken.", mend)
    if shield_row(scene, shield).parrying:
        raise Refusal(f"{target.name}'s {shield.name} cannot be attacked as a shield.", mend)
    if blow.distance != "melee":
        scene.forbid("at-shield-melee", "Only a melee attack can be made on a shield.", mend)
    if blow.weapon.grade not in ("B", "C") or blow.weapon.weight < 5:
        scene.forbid("at-shield-weapon", "An attack on a shield needs a class B or C weapon of 5 lb or more.", mend)
    if not covers(scene, target, blow.arc):
        scene.forbid("at-shield-arc", f"{target.name}'s shield does not cover the {blow.arc} hex.", mend)
    return shield


def bash(scene: Scene, command: Bash) -> None:
    attacker, target = kit.opponents(scene, command)
    shield = kit.shield_to_bash_with(scene, attacker, attacker.shield)
    row = shield_row(scene, shield)
    if not row.bash:
        scene.forbid("bash-with", f"A {shield.title} cannot be used to bash.", "`attack` instead.")
    blow = Blow(command, attacker, target, shield, replace(SHIELD_RUSH, weight=row.weight), shield.rank)
    result = strike(scene, blow, "bash")
    if result.outcome == "hit":
        land(scene, blow, result)
        if target.conscious and not scene.rolls_under(target, "balance", 100, 3 * modified_ag(scene, target)):
            knock_prone(scene, target)


def disarm(scene: Scene, command: Disarm) -> None:
    attacker, target = kit.opponents(scene, command)
    item = kit.item_to_take(scene, target, command.item)
    if not can_be_lost(scene, item):
        raise Refusal(f"{target.name}'s {item.name} is natural, and cannot be lost.", "Name another with --item.")
    result = strike(scene, armed_blow(scene, command, attacker, target), "disarm")
    if result.outcome == "hit":
        lost = kit.wound(scene, target, ENDURANCE, 1, attacker.id)
        scene.record(kit.ItemDropped(target.id, item.id, attacker.id))
        aftermath(scene, target, lost)
        if result.guard:
            spend_block(scene, target, result.guard, contact=False)


STRIKE_FLAGS = (
    kit.option(
        "arc", "choice", "ARC", "Which of the target's hexes the attack comes through.", choices=FRONT_ARCS + REAR_ARCS
    ),
    kit.switch("charge", "The attacker has charged."),
    Word("chance", "number", "N", "The strike chance, if you have worked it out yourself.", "--chance", least=-999),
    kit.switch("no-block", "The target's shield does not defend."),
)


ATTACK_FLAGS = (
    kit.option("weapon", "item", "WEAPON", "Which weapon in hand to use, or unarmed.", choices=(UNARMED,)),
    kit.switch("two-handed", "Use a 1-2 handed weapon in both hands."),
    kit.option("range", "number", "HEXES", "Shoot or throw from this many hexes away."),
    kit.switch("close", "They are in close combat."),
    *STRIKE_FLAGS,
    kit.switch("at-shield", "Aim at the shield, to break it."),
    kit.switch("cleave", "A grievous injury destroys the shield, not the armour."),
)


OUTCOMES = ("hit", "blocked", "deflected", "miss")


STRIKE_DICE = {"strike": 100, "damage": 10, "grievous": 100, "drop": 100, "fumble": 100, "parry": 10}
ITEM = Word("item", "item", "ITEM", "What to knock away, if not their weapon.", "--item", owner="target")
DISARM_DICE = {"strike": 100, "drop": 100, "fumble": 100, "parry": 10}
DEEDS: Deeds = {
    Attack: Deed(attack, ATTACK_FLAGS, STRIKE_DICE, ("strike", "damage"), (*OUTCOMES, "shield-hit")),
    Bash: Deed(bash, STRIKE_FLAGS, STRIKE_DICE | {"balance": 100}, ("strike", "damage"), OUTCOMES),
    Disarm: Deed(disarm, (ITEM, *STRIKE_FLAGS), DISARM_DICE, ("strike",), OUTCOMES),
}
