"""How an attack is made, and its reach: the chance to hit before any shield."""

from typing import Literal

from msgspec import Struct

from ...events.commands import Attack, Bash, Disarm
from ...events.refusal import Refusal
from ...events.working import Term
from ...projections.state import Combatant, Item
from .fighter import exhausted, modified_ag, modified_md, rank_with, weapon_row
from .tables import Pulse, Weapon

Distance = Literal["melee", "ranged", "close"]

UNARMED = "unarmed"
FRONT_ARCS = ("front", "shield-front", "weapon-front")
REAR_ARCS = ("shield-rear", "weapon-rear", "rear")

#                             melee ranged close
MODIFIERS = {
    "through a rear hex":      (30,   20,    0),
    "target stunned":          (15,   10,   20),
    "target prone or kneeling": (20, -10,    0),
    "target at 0 FT":          (10,    0,   20),
    "attacker at 0 FT":        (-10,   0,  -20),
}  # fmt: skip
COLUMNS: dict[Distance, int] = {"melee": 0, "ranged": 1, "close": 2}


class Blow(Struct, frozen=True):
    """`item` is what strikes: nothing when unarmed."""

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
    def thrown(self) -> bool:
        return self.distance == "ranged" and not self.weapon.launches


def armed_blow(scene: Pulse, command: Attack | Disarm, attacker: Combatant, target: Combatant) -> Blow:
    """A blow with the weapon in hand, or with none."""
    attack = command if isinstance(command, Attack) else Attack(command.who, command.target)
    item = (
        None if attack.weapon == UNARMED else scene.held(attacker, attack.weapon) if attack.weapon else attacker.weapon
    )
    if item and item.broken:
        scene.forbid("broken", f"{attacker.name}'s {item.title} is broken.", "Use another weapon.")
    weapon = weapon_row(scene, item) if item else _unarmed(scene, attacker)
    name = f"The {item.name}" if item else "An unarmed blow"
    distance = _distance(scene, attack, weapon, name)
    blow = Blow(
        command, attacker, target, item, weapon, rank_with(scene, item), distance, attack.range or 0, attack.two_handed
    )
    if blow.thrown and attack.range is None:
        raise Refusal(f"{name} is thrown, and a throw needs a distance.", "Attack with --range HEXES.")
    if attack.two_handed and (blow.thrown or str(weapon.hands) == "1"):
        raise Refusal(
            "A throw takes one hand." if blow.thrown else f"{name} takes one hand.", "Leave out --two-handed."
        )
    if (shield := attacker.shield) and not blow.thrown and (attack.two_handed or str(weapon.hands) == "2"):
        scene.forbid(
            "two-hands",
            f"{attacker.name} cannot use two hands while holding a {shield.title}.",
            "`drop` the shield first.",
        )
    return blow


def _unarmed(scene: Pulse, who: Combatant) -> Weapon:
    might = max(0, who.stat("ps") - 15)
    return Weapon(base=2 * modified_ag(scene, who) + might, damage=-4 + might // 3, use="MC")


def _distance(scene: Pulse, attack: Attack, weapon: Weapon, name: str) -> Distance:
    if attack.close:
        if attack.range is not None:
            raise Refusal("Close combat has no range.", "Give --close or --range, not both.")
        if not weapon.serves("C"):
            scene.forbid("use", f"{name} cannot be used in close combat.", "Use another, or --weapon unarmed.")
        return "close"
    if attack.range is None and weapon.use.upper() != "R":
        if not weapon.serves("M"):
            scene.forbid("use", f"{name} cannot be used in melee.", "Add --close or --range HEXES.")
        return "melee"
    if not weapon.serves("R"):
        scene.forbid("use", f"{name} cannot be used at range.", "Leave out --range.")
    elif weapon.range is not None and (attack.range or 0) > weapon.range:
        scene.forbid("range", f"{name} has a range of {weapon.range} hexes, not {attack.range}.", "Move closer.")
    return "ranged"


def strike_chance(scene: Pulse, blow: Blow) -> int:
    if blow.command.chance is not None:
        return scene.reckon("strike chance", [("given", blow.command.chance)])
    md = modified_md(scene, blow.attacker)
    terms = [
        ("base", blow.weapon.base),
        ("MD below the minimum", -5 * max(0, blow.weapon.md - md) * bool(blow.weapon.md)),
    ]
    if blow.rank is not None:
        terms += [("MD", md), ("rank", 4 * blow.rank)]
    return scene.reckon("strike chance", terms)


def modifiers(scene: Pulse, blow: Blow) -> list[Term]:
    attacker, target = blow.attacker, blow.target
    applies = {
        "through a rear hex": blow.arc in REAR_ARCS,
        "target stunned": "stunned" in target.conditions,
        "target prone or kneeling": "prone" in target.conditions or "kneeling" in target.conditions,
        "target at 0 FT": exhausted(target),
        "attacker at 0 FT": exhausted(attacker),
    }
    terms = [(name, sizes[COLUMNS[blow.distance]]) for name, sizes in MODIFIERS.items() if applies[name]]
    evading = "evading" in target.conditions
    match blow.distance:
        case "melee":
            if blow.command.charge:
                terms.append(("charge", 20 if blow.weapon.pole or isinstance(blow.command, Bash) else -15))
            if evading:
                terms.append(("target evading", -10 - 4 * (rank_with(scene, target.weapon) or 0)))
        case "ranged":
            if evading:
                terms.append(("target evading", -20))
            terms.append(("range", -3 * (blow.hexes if blow.thrown else max(0, blow.hexes - 1) // 5)))
        case "close":
            terms.append(("difference in PS", attacker.stat("ps") - target.stat("ps")))
    if isinstance(blow.command, Disarm):
        terms.append(("disarm", -20))
    terms += [(name, held.attack) for name, held in attacker.conditions.items()]
    terms += [(f"target {name}", -held.defence) for name, held in target.conditions.items()]
    return terms + scene.mods()
