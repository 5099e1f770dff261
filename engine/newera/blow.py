"""An attack once it is rolled, and the ways that it can land."""

from collections.abc import Callable

from msgspec import Struct

from ...events.commands import Attack, Bash
from ...events.shields import ShieldStruck
from ...events.working import Checked
from ...projections.state import Combatant, Item
from ..wear import wear_down
from .checks import ATTACK_DEGREES, Check, Degree, against_number
from .fighter import durability, has_feat, made_of, modifier, passive_agility, rating
from .tables import Frame
from .wounds import hurt, stagger

PIERCING_COSTS = 3


class Blow(Struct, frozen=True):
    """`damage` rolls the attack's damage, once, when it is first needed. `land` lets it through, critically or not."""

    command: Attack | Bash
    attacker: Combatant
    target: Combatant
    item: Item | None
    check: Check
    damage: Callable[[], int]
    land: Callable[[Combatant, bool], None]


def edge(attacker: Combatant, target: Combatant, command: Attack | Bash, *, ranged: bool = False) -> int:
    """1 with advantage, -1 with disadvantage, and 0 with both or neither."""
    advantage = command.advantage or ("prone" in target.conditions and not ranged)
    return advantage - (command.disadvantage or "prone" in attacker.conditions)


def weapon_die(scene: Frame, item: Item, *, two_handed: bool = False) -> int:
    row, _ = made_of(scene, item)
    return int((((two_handed and row.two_hands) or row.one_hand or row.two_hands) or "d0").lower().partition("d")[2])


def roll_damage(scene: Frame, who: Combatant, item: Item | None, sides: int, count: int = 1) -> int:
    terms = [("Str", modifier(who, "str")), ("material", made_of(scene, item)[1].damage if item else 0)]
    bonus = sum([size for _, size in terms])
    rolled = ("die", scene.roll("damage", sides, who, count=count, bonus=bonus).total) if item else ("unarmed", 1)
    return max(0, scene.reckon("damage", [rolled, *terms]))


def against_passive(scene: Frame, blow: Blow) -> Degree:
    return against_number(scene, blow.check, passive_agility(blow.target), ATTACK_DEGREES)


def land_by(blow: Blow, degree: Degree) -> None:
    """Let the attack land as its own degree says."""
    if degree >= Degree.SUCCESS:
        blow.land(blow.target, degree == Degree.CRITICAL_SUCCESS)


def durability_check(scene: Frame, who: Combatant, item: Item) -> bool:
    """Returns whether the item broke."""
    die, limit = scene.roll("durability", 20, who), durability(scene, item)
    holds = die.at_most(limit)
    scene.record(Checked(who.id, "durability", die.shown, limit, "success" if holds else "failure", True))
    return not holds and wear_down(scene, who, item, 1)


def strike_shield(scene: Frame, blow: Blow, bearer: Combatant, shield: Item) -> bool:
    """A blow on a shield. Returns whether the shield broke."""
    damage, limit = blow.damage(), rating(scene, shield)
    scene.reckon("shield rating", [(shield.name, limit)])
    overflows = damage > limit and scene.ruling("shield-damage") == "overflow"
    pierces = damage > max(limit, 2 * limit) and not overflows
    through = damage - max(0, limit) if overflows else damage // 2 if pierces else 0
    scene.record(ShieldStruck(bearer.id, shield.id, blow.attacker.id, damage, through))
    if pierces:
        scene.remark(f"{damage} is over twice the rating of {limit}, and pierces")
        broke = wear_down(scene, bearer, shield, PIERCING_COSTS)
    else:
        broke = damage > limit and durability_check(scene, bearer, shield)
    if through:
        hurt(scene, bearer, through, blow.attacker.id)
    return broke


def perfect_block(scene: Frame, blow: Blow, who: Combatant) -> None:
    if has_feat(who, "perfect-block"):
        hurt(scene, blow.attacker, blow.damage(), who.id)
        stagger(scene, blow.attacker, 2)
