"""`attack`: a d20 against armour class."""

from ... import kit
from ...kit import ADVANTAGE_FLAGS, Attack, Combatant, Deed, Item, NoTables, Parts, Refusal, Scene, Word
from .damage import HIT_DICE, roll_strike, suffered, warn_of_types
from .sheet import armour_class
from .splinter import chances_to_splinter, require_splinter, splinter
from .wounds import hurt


class Strike(Attack, frozen=True):
    damage: str = ""
    splinter: bool = False


def attack(scene: Scene[NoTables], command: Strike) -> None:
    attacker, target = kit.opponents(scene, command)
    weapon = _weapon(scene, command)
    strike = weapon and kit.read_strike(kit.line_of(weapon))
    damage = strike.damage if strike else Parts(())
    if command.damage:
        damage = kit.read_damage(command.damage)
    if not damage.parts and scene.dice.typed("damage"):
        raise Refusal(f"{attacker.name} has no damage to roll.", "Give it as --damage 1d6, or as --damage 4.")
    if command.damage:
        warn_of_types(scene, [part.type for part in damage.parts], dealt=True)
    if command.splinter:
        require_splinter(scene, target)

    kit.spend(scene, attacker, 1)
    scene.record(kit.Attacked(attacker.id, target.id, "attack", weapon.id if weapon else ""))
    bonus = strike.bonus if strike else 0
    outcome, known = _roll_to_hit(scene, attacker, target, bonus, adv=command.advantage, dis=command.disadvantage)
    if scene.conclude(outcome) == "miss":
        return
    critical = scene.outcome == "critical-hit"
    if not damage.parts and not damage.riders:
        scene.remark(f"{attacker.name} has no strike: `damage` deals the hit, or `amend --damage 1d6`.")
    points = suffered(scene, target, roll_strike(scene, attacker, target, damage, critical=critical))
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


def _roll_to_hit(
    scene: Scene[NoTables], attacker: Combatant, target: Combatant, bonus: int, *, adv: bool = False, dis: bool = False
) -> tuple[str, str]:
    """The outcome, and the totals in words."""
    terms = [
        ("strike", bonus),
        *kit.attack_conditions(attacker),
        *scene.mods(),
        *scene.house_terms("attack", attacker, target),
    ]
    check = kit.roll_d20(scene, attacker, "attack", terms, what="attack", advantage=adv, disadvantage=dis, sheet=bonus)
    needed = scene.reckon("AC", armour_class(scene, target, attacker))

    def result(face: int) -> str:
        if face == 20:
            return "natural"
        return "hit" if face > 1 and face + check.bonus >= needed else "miss"

    rolled = check.die.ask(result)
    if rolled == "hit" and (guards := scene.terms_of(scene.additions("defence", attacker, target, True))):
        needed = scene.reckon("AC", [("before", needed), *guards])
        rolled = check.die.ask(result)
    if rolled == "natural":
        rolled = "hit" if scene.ruling("critical") == "none" else "critical-hit"
    scene.record(kit.Checked(attacker.id, "attack", check.shown, needed, rolled.replace("-", " ")))
    return rolled, f"{check.shown} against AC {needed}"


DAMAGE_FLAG = Word(
    "damage",
    "text",
    "DAMAGE",
    'Use this damage instead, such as "2d6+1 fire".',
    "--damage",
    read=kit.checked_damage,
    example="2d6+1 fire",
)
ATTACK_FLAGS = (
    kit.option("weapon", "item", "NAME", "Which of their attacks to use."),
    *ADVANTAGE_FLAGS,
    DAMAGE_FLAG,
    kit.switch("splinter", "Reaction: the target lets their shield break to stop the hit.", role="reaction"),
)
OUTCOMES = ("critical-hit", "hit", "miss")
ATTACK = Deed(attack, ATTACK_FLAGS, {"attack": 20} | HIT_DICE, ("attack", "damage"), OUTCOMES)
ABILITY_ATTACK = kit.RollRule(
    lambda scene, who, target, bonus: _roll_to_hit(scene, who, target, bonus)[0],
    OUTCOMES,
    {"attack": 20, "critical": 0},
    otherwise={"critical-hit": "double"},
)
