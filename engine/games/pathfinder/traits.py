"""Types of damage, and the traits of a strike, in any of their usual spellings."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...kit import Parts, read_damage, read_strike

BLOCKABLE = ("bludgeoning", "piercing", "slashing")
PHYSICAL = (*BLOCKABLE, "bleed")
ENERGY = ("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void")
PRECISION, NO_TYPE = "precision", "untyped"
TYPES = frozenset({*PHYSICAL, *ENERGY, "mental", "poison", "spirit", PRECISION, NO_TYPE})
COUNTED = (
    *("agile", "deadly", "fatal", "finesse", "forceful", "magical", "melee", "nonlethal", "range", "ranged"),
    *("spell", "sweep", "thrown", "two-hand", "two-handed", "unarmed", "versatile"),
)
"""The traits of a strike that the rules read, less any die, distance or type."""
SPELLINGS = {
    **{name[0]: name for name in BLOCKABLE},
    "bleeding": "bleed",
    "all-damage": "all",
    "area-damage": "area",
    "spells": "spell",
    "damage-from-spells": "spell",
    "unarmed-attacks": "unarmed",
    "nonlethal-attacks": "nonlethal",
    "non-lethal": "nonlethal",
    "nonmagical": "non-magical",
    "fear": "fear-effects",
    "flat-footed": "off-guard",
}


def slug(words: str) -> str:
    """The one spelling of a type, a trait or a condition: cold iron is cold-iron."""
    name = "-".join(words.casefold().replace("-", " ").split())
    return SPELLINGS.get(name, name)


@lru_cache(maxsize=512)
def parts_of(text: str) -> Parts:
    """DAMAGE, with every part typed. Bleed is always persistent."""
    return _typed(read_damage(text))


def checked_damage(text: str) -> str:
    """DAMAGE in the spelling that is stored."""
    return str(read_damage(text))


def _typed(damage: Parts) -> Parts:
    typed = [replace(part, type=slug(part.type) or NO_TYPE) for part in damage.parts]
    parts = [replace(part, persistent=part.persistent or part.type == "bleed") for part in typed]
    return Parts(tuple(parts), damage.riders)


class Weapon(Struct, frozen=True):
    """A strike's line, read. `deadly`, `fatal` and `two_hand` are dice, or empty."""

    name: str
    bonus: int
    damage: Parts
    traits: frozenset[str]
    melee: bool
    throwable: bool
    versatile: tuple[str, ...]
    deadly: str
    fatal: str
    two_hand: str

    @property
    def of_the_shield(self) -> bool:
        return self.name.casefold().startswith("shield")


@lru_cache(maxsize=512)
def weapon_of(text: str) -> Weapon:
    strike = read_strike(text)
    traits = [slug(trait) for trait in strike.traits]

    def each(pattern: str) -> list[str]:
        return [found[1] for trait in traits if (found := re.fullmatch(pattern, trait))]

    def dice(pattern: str) -> str:
        return next(iter(each(pattern)), "")

    spell = "spell" in traits
    ranged = each(r"(ranged|thrown|range(-.*)?)") or (spell and "melee" not in traits)
    return Weapon(
        strike.name,
        strike.bonus,
        _typed(strike.damage),
        frozenset(traits + ["magical"] * spell),
        melee=not ranged,
        throwable=bool(each(r"(thrown)(-.*)?")),
        versatile=tuple(map(slug, each(r"versatile-(.+)"))),
        deadly=dice(r"deadly-?([0-9]*d[0-9]+)"),
        fatal=dice(r"fatal-?1?(d[0-9]+)"),
        two_hand=dice(r"two-hand(?:ed)?-?1?(d[0-9]+)"),
    )
