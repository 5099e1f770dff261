"""The numbers that follow from a sheet. One that the sheet gives itself is final."""

from collections.abc import Callable
from functools import partial

from ... import kit
from ...kit import HP, Combatant, NoTables
from .classes import class_of

Scene = kit.Scene[NoTables]

SCORE_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
SCORES = tuple([name[:3] for name in SCORE_NAMES])
SKILLS = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal-handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
INCAPACITATING = ("incapacitated", "stunned", "paralyzed", "petrified", "unconscious", "dead")


def modifier(who: Combatant, score: str) -> int:
    return (who.stat(score, 10) - 10) // 2


def proficiency(who: Combatant) -> int:
    return who.stat("proficiency", 2 + (who.stat("level", 1) - 1) // 4)


def save_bonus(who: Combatant, score: str) -> int:
    trained = proficiency(who) if score in class_of(who).saves else 0
    return who.stat(f"{score}-save", modifier(who, score) + trained)


def check_bonus(who: Combatant, statistic: str) -> int:
    """With a score or a skill."""
    return who.stat(statistic, modifier(who, SKILLS[statistic])) if statistic in SKILLS else modifier(who, statistic)


def initiative_bonus(who: Combatant) -> int:
    return who.stat("initiative", modifier(who, "dex"))


def casting_modifier(who: Combatant) -> int:
    """One with no casting ability uses the best of the three."""
    score = str(who.stats.get("casting") or class_of(who).casting)
    return max(modifier(who, each) for each in ([score] if score else ("int", "wis", "cha")))


def spell_dc(who: Combatant) -> int:
    return who.stat("dc", dc_with(who, casting_modifier(who)))


def dc_with(who: Combatant, bonus: int) -> int:
    return 8 + proficiency(who) + bonus


def attacks_of(who: Combatant) -> int:
    return who.stat("attacks", 1 + sum(who.stat("level", 1) >= level for level in class_of(who).attacks))


def size_of(who: Combatant) -> int:
    return SIZES.index(str(who.stats.get("size") or "medium"))


def is_incapacitated(who: Combatant) -> bool:
    return not who.conditions.keys().isdisjoint(INCAPACITATING)


NUMBERS: dict[str, Callable[[Combatant], int]] = {
    **{f"{score}-mod": partial(modifier, score=score) for score in SCORES},
    "proficiency": proficiency,
    "dc": spell_dc,
    "spell-attack": lambda who: who.stat("spell-attack", spell_dc(who) - 8),
    "casting-mod": casting_modifier,
    "cantrip-dice": lambda who: 1 + sum(who.stat("level", 1) >= level for level in (5, 11, 17)),
    "hit-die": lambda who: class_of(who).hit_die,
    "bloodied": lambda who: 2 * who.pools[HP].now <= who.pools[HP].max,
    "incapacitated": is_incapacitated,
}
"""For abilities to read."""
