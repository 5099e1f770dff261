"""`attack`: a d20 against armour class."""

from ...kit import (
    ADVANTAGE_FLAGS,
    Attack,
    Attacked,
    Checked,
    Deed,
    Item,
    NoTables,
    Parts,
    Refusal,
    Scene,
    attack_terms,
    line_of,
    opponents,
    option,
    read_damage,
    read_strike,
    roll_d20,
    spend,
    sum_of,
    switch,
)
from .damage import DAMAGE_FLAG, HIT_DICE, roll_by_type, suffered, warn_of_types
from .sheet import armour_class
from .splinter import chances_to_splinter, require_splinter, splinter
from .wounds import hurt


class Strike(Attack, frozen=True):
    damage: str = ""
    splinter: bool = False


def attack(scene: Scene[NoTables], command: Strike) -> None:
    attacker, target = opponents(scene, command)
    weapon = _weapon(scene, command)
    strike = weapon and read_strike(line_of(weapon))
    damage = strike.damage if strike else Parts(())
    if command.damage:
        damage = read_damage(command.damage)
    if not damage.parts and scene.dice.typed("damage"):
        raise Refusal(f"{attacker.name} has no damage to roll.", "Give it as --damage 1d6, or as --damage 4.")
    if command.damage:
        warn_of_types(scene, [part.type for part in damage.parts], dealt=True)
    if command.splinter:
        require_splinter(scene, target)

    spend(scene, attacker, 1)
    scene.record(Attacked(attacker.id, target.id, "attack", weapon.id if weapon else ""))
    outcome, known = _roll_to_hit(scene, command, strike.bonus if strike else 0)
    if outcome == "miss":
        return
    critical = outcome == "critical-hit"
    if not damage.parts and not damage.riders:
        scene.remark(f"{attacker.name} has no strike: `damage` deals the hit, or `amend --damage 1d6`.")
    house = scene.house_terms("damage", attacker, target) if damage.immediate else ()
    points = suffered(scene, target, roll_by_type(scene, attacker, damage, [target], house, critical=critical))
    if command.splinter:
        splinter(scene, target, attacker, points)
    elif damage.parts:
        scene.offer("damage", chances_to_splinter(scene, target, points), known=known, damage=points)
        hurt(scene, target, points, attacker.id, critical=critical)


def _weapon(scene: Scene[NoTables], command: Strike) -> Item | None:
    attacker = scene[command.who]
    item = scene.held(attacker, command.weapon) if command.weapon else attacker.weapon
    if item and item.kind != "weapon":
        raise Refusal(f"The {item.title} is not a strike.", f'`set {attacker.name} strike="bash +3 1d4"` adds one.')
    return item


def _roll_to_hit(scene: Scene[NoTables], command: Strike, bonus: int) -> tuple[str, str]:
    """The outcome, and the totals in words."""
    attacker, target = scene[command.who], scene[command.target]
    terms = [("strike", bonus), *attack_terms(attacker), *scene.mods(), *scene.house_terms("attack", attacker, target)]
    die = roll_d20(
        scene, attacker, "attack", "attack", terms, advantage=command.advantage, disadvantage=command.disadvantage
    )
    plus = sum_of(terms)
    total = die.shown + plus
    needed = scene.reckon("AC", armour_class(scene, target, attacker))

    def result(face: int) -> str:
        if face == 20:
            return "natural"
        return "hit" if face > 1 and face + plus >= needed else "miss"

    rolled = die.ask(result)
    if rolled == "natural":
        rolled = "hit" if scene.ruling("critical") == "none" else "critical-hit"
    scene.record(Checked(attacker.id, "attack", total, needed, rolled.replace("-", " ")))
    return scene.conclude(rolled), f"{total} against AC {needed}"


ATTACK_FLAGS = (
    option("weapon", "item", "NAME", "One of the attacker's strikes."),
    *ADVANTAGE_FLAGS,
    DAMAGE_FLAG,
    switch("splinter", "Reaction: if it hits, the target's shield breaks in their place.", role="reaction"),
)
ATTACK = Deed(attack, ATTACK_FLAGS, {"attack": 20} | HIT_DICE, ("attack", "damage"), ("critical-hit", "hit", "miss"))
