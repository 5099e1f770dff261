"""What an attack is made with: a strike's traits, and the Unarmed Strike."""

from msgspec.structs import replace

from ... import kit
from ...kit import Combatant, Item, Refusal, Strike
from .stats import Scene, modifier, proficiency

UNARMED = "unarmed"
RANGED = ("dart", "crossbow", "shortbow", "sling", "blowgun", "longbow", "musket", "pistol")
FINESSE = ("dagger", "dart", "rapier", "scimitar", "shortsword", "whip")
EITHER = "melee or ranged"


def weapon_named(scene: Scene, who: Combatant, id: str) -> Item | None:
    """The usual one, if none is named."""
    item = None if id == UNARMED else scene.held(who, id) if id else who.weapon
    if item and item.kind != "weapon":
        raise Refusal(f"The {item.title} is not a strike.", f"`shove {who.name} TARGET` knocks someone down with it.")
    return item


def strike_of(who: Combatant, item: Item | None) -> Strike:
    """One that is named for a weapon of the SRD's is ranged or finesse if that weapon is."""
    if not item:
        return _unarmed(who)
    strike = kit.read_strike(kit.line_of(item))
    word, traits = strike.name.casefold().replace("-", " ").split()[-1], list(strike.traits)
    if word in RANGED and "melee" not in traits and EITHER not in traits:
        traits.append("ranged")
    if word in FINESSE:
        traits.append("finesse")
    return replace(strike, name=strike.name.casefold(), traits=tuple(traits))


def _unarmed(who: Combatant) -> Strike:
    bonus = modifier(who, "str")
    dice = str(max(0, 1 + bonus))
    if who.stats.get("class") == "monk":
        bonus = max(bonus, modifier(who, "dex"))
        dice = f"1d{6 + 2 * sum(who.stat('level') >= level for level in (5, 11, 17))}{bonus:+}"
    return Strike("unarmed strike", bonus + proficiency(who), (), kit.read_damage(f"{dice} bludgeoning"))


def mastery_modifier(who: Combatant, traits: tuple[str, ...]) -> int:
    scores = ("str", "dex") if "finesse" in traits else ("dex",) if "ranged" in traits else ("str",)
    return max(modifier(who, score) for score in scores)
