"""What a caster brings to a spell: the rank that it is cast at, its DC and its attack modifier."""

import re
from functools import lru_cache

from msgspec import Struct

from ... import kit
from ...kit import Combatant, Refusal
from .stats import cantrip_rank

CASTING = "casting"
_CASTING = r"((?:(?! rank )[\w -]){1,60}?)(?: rank (10|[1-9]))?(?: dc ([+-][0-9]{1,2}))?(?: attack ([+-][0-9]{1,2}))?"
HEIGHTEN_THEMSELVES = ("cantrip", "focus")


class Casting(Struct, frozen=True):
    """One who has a spell from another list than their best has a `dc` for it that is so much lower.

    Their spell attack is lower by as much, and differs by a further `attack`.
    """

    spell: str
    rank: int = 0
    dc: int = 0
    attack: int = 0

    def __str__(self) -> str:
        numbers = (("rank", f"{self.rank}"), ("dc", f"{self.dc:+}"), ("attack", f"{self.attack:+}"))
        return " ".join([self.spell, *[f"{name} {size}" for name, size in numbers if int(size)]])


@lru_cache(maxsize=512)
def read_casting(text: str) -> Casting:
    found = re.fullmatch(_CASTING, " ".join(text.casefold().split()))
    if not found or not (any(found.groups()[1:]) or found[1] == kit.NONE):
        raise Refusal(f'{CASTING} cannot be "{text}".', 'Write it like "fear rank 3", or "fear rank 3 dc -5".')
    return Casting(found[1].replace(" ", "-"), *[int(size or 0) for size in found.groups()[1:]])


def casting_of(who: Combatant, spell: str) -> Casting:
    return next((each for each in map(read_casting, who.listed(CASTING)) if each.spell == spell), Casting(spell))


def rank_for(who: Combatant, name: str, spell: kit.Ability, least: int) -> int:
    """With no --rank. One that takes a slot takes the lowest that they have a pool of."""
    rank = casting_of(who, name).rank
    if not rank and any(trait in spell.traits for trait in HEIGHTEN_THEMSELVES):
        rank = cantrip_rank(who)
    rank = max(rank, least)
    if "innate" in spell.traits:
        return rank
    return min([each for each in kit.slots_of(who) if each >= rank], default=rank)


def spell_attack(who: Combatant, spell: str) -> int:
    if who.stats.keys().isdisjoint(("dc", "spell-attack")):
        raise Refusal(f"{who.name} has no dc.", f"`set {who.name} dc=N` gives one, or spell-attack=N the modifier.")
    casting = casting_of(who, spell)
    return who.stat("spell-attack", who.stat("dc") - 10) + casting.dc + casting.attack
