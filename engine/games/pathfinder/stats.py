"""What conditions do to each statistic, and so to its DC."""

from collections.abc import Collection

from ...kit import Combatant, Term
from .checks import CIRCUMSTANCE, STATUS, Modifier, reckon
from .defences import is_immune
from .tables import Scene

SAVES = ("fort", "ref", "will")
SKILLS = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "stealth", "thievery"), "dex"),
    **dict.fromkeys(("arcana", "crafting", "occultism", "society"), "int"),
    **dict.fromkeys(("medicine", "nature", "religion", "survival"), "wis"),
    **dict.fromkeys(("deception", "diplomacy", "intimidation", "performance"), "cha"),
}
ATTRIBUTES = {"fort": "con", "ref": "dex", "will": "wis", "perception": "wis", **SKILLS}
"""Each statistic, and the attribute that it is made with."""
STATISTICS = tuple(ATTRIBUTES)
SAVES_BY_NAME = {"fortitude": "fort", "reflex": "ref", "will": "will"}
CRAFTING_RANK = "crafting-rank"
TITLES = {"fort": "Fortitude", "ref": "Reflex", "ac": "AC", "dc": "DC"}
STRENGTH, DEXTERITY, SPELL = "a strike by strength", "a strike by dexterity", "a spell strike"

LOWER_EVERYTHING = ("frightened", "sickened")
LOWER_BY_LEVEL = {
    "clumsy": ("ac", DEXTERITY, *[name for name in STATISTICS if ATTRIBUTES[name] == "dex"]),
    "enfeebled": ("athletics", STRENGTH),
    "stupefied": ("dc", SPELL, *[name for name in STATISTICS if ATTRIBUTES[name] in ("int", "wis", "cha")]),
    "drained": ("fort",),
}
LOWER_BY = {"fatigued": (1, ("ac", *SAVES)), "unconscious": (4, ("ac", "ref", "perception"))}
LEAVE_OFF_GUARD = ("off-guard", "prone", "grabbed", "restrained", "paralyzed", "blinded", "unconscious")


def title(statistic: str) -> str:
    return TITLES.get(statistic) or statistic.capitalize()


def modifiers_to(who: Combatant, statistic: str) -> list[Modifier]:
    modifiers: list[Modifier] = []
    for name, held in who.conditions.items():
        if name in LOWER_EVERYTHING or statistic in LOWER_BY_LEVEL.get(name, ()):
            modifiers.append((name, STATUS, -held.level))
        elif name in LOWER_BY and statistic in LOWER_BY[name][1]:
            modifiers.append((name, STATUS, -LOWER_BY[name][0]))
    return modifiers + given_by_hand(who, "saves") if statistic in SAVES else modifiers


def given_by_hand(who: Combatant, term: str) -> list[Modifier]:
    """What `condition` was given as --saves or --strike-damage."""
    return [
        (name, STATUS, int(size)) for name, held in who.conditions.items() for key, size in held.terms if key == term
    ]


def is_off_guard(who: Combatant, *, flanked: bool) -> bool:
    return (flanked or not who.conditions.keys().isdisjoint(LEAVE_OFF_GUARD)) and not is_immune(who, "off-guard")


def modifiers_to_ac(who: Combatant, *, flanked: bool = False) -> list[Modifier]:
    modifiers = modifiers_to(who, "ac") + [(name, STATUS, held.defence) for name, held in who.conditions.items()]
    causes = [name for name in who.conditions if name in LEAVE_OFF_GUARD]
    if is_off_guard(who, flanked=flanked):
        why = "off-guard" if flanked or "off-guard" in causes else f"off-guard while {causes[0]}"
        modifiers.append((why, CIRCUMSTANCE, -2))
    if "raised" in who.conditions and who.shield:
        modifiers.append(("raised shield", CIRCUMSTANCE, int(dict(who.shield.terms)["ac"])))
    return modifiers


def base(who: Combatant, statistic: str) -> Term:
    return title(statistic), who.stat(statistic)


def dc_of(scene: Scene, who: Combatant, statistic: str) -> int:
    """Armour class, the DC of their spells, or 10 + a modifier."""
    if statistic in ("ac", "dc"):
        modifiers = modifiers_to_ac(who) if statistic == "ac" else modifiers_to(who, statistic)
        return reckon(scene, title(statistic), [("base", who.stat(statistic))], modifiers)
    return reckon(scene, f"{title(statistic)} DC", [("base", 10), base(who, statistic)], modifiers_to(who, statistic))


def cantrip_rank(who: Combatant) -> int:
    """Half their level, rounded up."""
    return min(10, max(1, (who.stat("level") + 1) // 2))


def made_with(traits: Collection[str], *, melee: bool) -> str:
    """Which of STRENGTH, DEXTERITY and SPELL a strike counts as."""
    if "spell" in traits:
        return SPELL
    return STRENGTH if "brutal" in traits or (melee and "finesse" not in traits) else DEXTERITY
