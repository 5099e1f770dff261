"""How a blow is made (with what, from how far, in how many hands), and its reach: its chance before any shield."""

from typing import Literal

from msgspec import Struct

from ...kit import Attack, Bash, Combatant, Disarm, Item, Manner, Refusal, Term, attack_conditions
from .stats import can_be_lost, exhausted, helpless, modified_ag, modified_md, rank_with, weapon_row
from .tables import Scene, Weapon, ruled

Distance = Literal["melee", "ranged", "close"]

UNARMED = "unarmed"
FRONT_ARCS = ("front", "shield-front", "weapon-front")
REAR_ARCS = ("shield-rear", "weapon-rear", "rear")
COLUMNS = {                     "melee": 0, "ranged": 1, "close": 2}  # fmt: skip
MODIFIERS = {
    "through a rear hex":       (+30,       +20,           0),
    "target stunned":           (+15,       +10,         +20),
    "target prone or kneeling": (+20,       -10,           0),
    "target at 0 FT":           (+10,         0,         +20),
    "attacker at 0 FT":         (-10,         0,         -20),
}  # fmt: skip


class Blow(Struct, frozen=True):
    """`item` is what strikes: nothing when unarmed. `rank` is nothing when unranked, which is not rank 0."""

    command: Attack | Bash | Disarm
    attacker: Combatant
    target: Combatant
    item: Item | None
    weapon: Weapon
    rank: int | None
    distance: Distance = "melee"
    hexes: int = 0
    two_handed: bool = False

    @property
    def arc(self) -> str:
        return self.command.arc or "front"

    @property
    def shot(self) -> bool:
        return self.distance == "ranged" and self.weapon.shoots

    @property
    def thrown(self) -> bool:
        return self.distance == "ranged" and not self.weapon.shoots

    @property
    def manner(self) -> Manner:
        """How an attack is told."""
        if self.distance == "ranged":
            return "shoot" if self.weapon.shoots else "throw"
        return "strike"

    @property
    def is_bash(self) -> bool:
        return isinstance(self.command, Bash)

    @property
    def is_disarm(self) -> bool:
        return isinstance(self.command, Disarm)


def armed_blow(scene: Scene, command: Attack | Disarm, attacker: Combatant, target: Combatant) -> Blow:
    """A blow with the weapon in hand, or with none. A disarm is made as the plainest attack would be."""
    attack = command if isinstance(command, Attack) else Attack(command.who, command.target)
    item = _chosen_weapon(scene, attacker, attack.weapon)
    if item and item.broken:
        scene.forbid("broken", f"{attacker.name}'s {item.title} is broken.", "Use another weapon.")
    weapon = weapon_row(scene, item) if item else unarmed(scene, attacker)
    name = f"The {item.name}" if item else "An unarmed blow"
    distance = _distance(scene, attack, weapon, name)
    rank = rank_with(scene, item)
    blow = Blow(command, attacker, target, item, weapon, rank, distance, attack.range or 0, attack.two_handed)
    if blow.thrown and attack.range is None:
        raise Refusal(f"{name} is thrown, and a throw needs a distance.", "`attack` with --range HEXES.")
    _require_hands(scene, blow, name)
    return blow


def _chosen_weapon(scene: Scene, who: Combatant, named: str) -> Item | None:
    if not named:
        return who.weapon
    if named == UNARMED:
        return None
    if named in who.items and not can_be_lost(scene, who.items[named]):
        return who.items[named]  # a bite needs no readying
    return scene.held(who, named)


def unarmed(scene: Scene, who: Combatant) -> Weapon:
    ps_above_15 = max(0, who.stat("ps") - 15)
    return Weapon(base=2 * modified_ag(scene, who) + ps_above_15, damage=-4 + ps_above_15 // 3, use="MC")


def _distance(scene: Scene, attack: Attack, weapon: Weapon, name: str) -> Distance:
    if attack.close:
        if attack.range is not None:
            raise Refusal("Close combat has no range.", "Give --close or --range, not both.")
        if not weapon.serves("C"):
            scene.forbid("use", f"{name} cannot be used in close combat.", "Use another, or --weapon unarmed.")
        return "close"
    if attack.range is None and not weapon.only_ranged:
        if not weapon.serves("M"):
            scene.forbid("use", f"{name} cannot be used in melee.", "Add --close or --range HEXES.")
        return "melee"
    if not weapon.serves("R"):
        scene.forbid("use", f"{name} cannot be used at range.", "Leave out --range.")
    elif weapon.range is not None and (attack.range or 0) > weapon.range:
        scene.forbid("range", f"{name} has a range of {weapon.range} hexes, not {attack.range}.", "Move closer.")
    return "ranged"


def _require_hands(scene: Scene, blow: Blow, name: str) -> None:
    if blow.two_handed and blow.thrown:
        raise Refusal("A throw takes one hand.", "Leave out --two-handed.")
    if blow.two_handed and blow.weapon.grip == "1":
        raise Refusal(f"{name} takes one hand.", "Leave out --two-handed.")
    both_hands = blow.two_handed or (blow.weapon.grip == "2" and not blow.thrown)
    if both_hands and (shield := blow.attacker.shield):
        cause = f"{blow.attacker.name} cannot use two hands while holding a {shield.title}."
        scene.forbid("two-hands", cause, "`drop` the shield first.")
    elif both_hands and blow.item and can_be_lost(scene, blow.item) and len(blow.attacker.hands) > 1:
        scene.forbid("two-hands", f"{blow.attacker.name} has a weapon in each hand.", "`drop` one first.")


def reach_of(scene: Scene, blow: Blow) -> int:
    terms = [("strike chance", strike_chance(scene, blow)), *_modifiers(scene, blow)]
    return scene.reckon("chance without a shield", [*terms, ("target's AG", -agility_against(scene, blow.target))])


def agility_against(scene: Scene, target: Combatant) -> int:
    if helpless(target) and not ruled(scene, "stunned-ag", "kept"):
        return 0
    return modified_ag(scene, target)


def strike_chance(scene: Scene, blow: Blow) -> int:
    if blow.command.chance is not None:
        return scene.reckon("strike chance", [("given", blow.command.chance)])
    weapon, md = blow.weapon, modified_md(scene, blow.attacker)
    terms = [("base", weapon.base)]
    if weapon.md and md < weapon.md:
        terms.append(("MD below the minimum", -5 * (weapon.md - md)))
    if blow.rank is not None:
        terms += [("MD", md), ("rank", 4 * blow.rank)]
    return scene.reckon("strike chance", terms)


def _modifiers(scene: Scene, blow: Blow) -> list[Term]:
    attacker, target = blow.attacker, blow.target
    applies = {
        "through a rear hex": blow.arc in REAR_ARCS,
        "target stunned": "stunned" in target.conditions,
        "target prone or kneeling": "prone" in target.conditions or "kneeling" in target.conditions,
        "target at 0 FT": exhausted(target),
        "attacker at 0 FT": exhausted(attacker),
    }
    terms = [(name, row[COLUMNS[blow.distance]]) for name, row in MODIFIERS.items() if applies[name]]
    match blow.distance:
        case "melee":
            if blow.command.charge:
                terms.append(("charge", +20 if blow.weapon.pole or blow.is_bash else -15))
            if "evading" in target.conditions:
                terms.append(("target evading", -10 - 4 * (rank_with(scene, target.weapon) or 0)))
        case "ranged":
            if "evading" in target.conditions:
                terms.append(("target evading", -20))
            if isinstance(blow.command, Attack) and blow.command.range is None:
                scene.remark("no range was given, so none is counted")
            fives_after_the_first = max(0, blow.hexes - 1) // 5
            terms.append(("range", -3 * (blow.hexes if blow.thrown else fives_after_the_first)))
        case "close":
            terms.append(("difference in PS", attacker.stat("ps") - target.stat("ps")))
    if blow.is_disarm:
        terms.append(("disarm", -20))

    # The GM's own: `condition --attack`, `condition --defence`, house rules and --mod.
    terms += attack_conditions(attacker)
    terms += [(f"target {name}", -held.defence) for name, held in target.conditions.items()]
    terms += scene.house_terms("attack", attacker, target)
    terms += [(name, -size) for name, size in scene.house_terms("defence", attacker, target)]
    return terms + scene.mods()
