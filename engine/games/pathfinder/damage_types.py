"""Types of damage and the traits that a defence may name, in any of their usual spellings."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from ...kit import Parts, read_damage

BLOCKABLE = ("bludgeoning", "piercing", "slashing")
PHYSICAL = (*BLOCKABLE, "bleed")
ENERGY = ("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void")
CATEGORIES = PRECISION, SPLASH = "precision", "splash"
"""Each is a part of some type's damage. A *kind* is a type, perhaps with a category, as in fire-splash."""
NO_TYPE = "untyped"
TYPES = frozenset({*PHYSICAL, *ENERGY, "mental", "poison", "spirit", *CATEGORIES, NO_TYPE})
CRITICAL_HITS, PERSISTENT_DAMAGE = "critical-hits", "persistent-damage"
"""A blow that is one has it among its traits."""
SPELLINGS = {
    **{name[0]: name for name in BLOCKABLE},
    "bleeding": "bleed",
    "all-damage": "all",
    "area-damage": "area",
    "splash-damage": SPLASH,
    "precision-damage": PRECISION,
    "persistent": PERSISTENT_DAMAGE,
    "critical-hit": CRITICAL_HITS,
    "spells": "spell",
    "damage-from-spells": "spell",
    "unarmed-attacks": "unarmed",
    "nonlethal-attacks": "nonlethal",
    "non-lethal": "nonlethal",
    "nonmagical": "non-magical",
    "fear": "fear-effects",
    "death": "death-effects",
    "flat-footed": "off-guard",
}
Damage = Mapping[str, int]
"""Points by kind, in the order of the parts."""


def slug(words: str) -> str:
    """The one spelling of a type, a trait or a condition: cold iron is cold-iron."""
    name = "-".join(words.casefold().replace("-", " ").split())
    return SPELLINGS.get(name, name)


@lru_cache(maxsize=512)
def parts_of(text: str) -> Parts:
    """DAMAGE, with every part typed. Bleed is always persistent."""
    return with_types(read_damage(text))


def with_types(damage: Parts) -> Parts:
    typed = [replace(part, type=slug(part.type) or NO_TYPE) for part in damage.parts]
    parts = [replace(part, persistent=part.persistent or part.type == "bleed") for part in typed]
    return Parts(tuple(parts), damage.riders)


@lru_cache(maxsize=512)
def type_and_category(kind: str) -> tuple[str, str]:
    named, _, category = kind.rpartition("-")
    return (named or NO_TYPE, category) if category in CATEGORIES else (kind, "")


def type_of(kind: str) -> str:
    return type_and_category(kind)[0]


def by_type(damage: Damage) -> dict[str, int]:
    totals: dict[str, int] = {}
    for kind, points in damage.items():
        totals[type_of(kind)] = totals.get(type_of(kind), 0) + points
    return totals


@lru_cache(maxsize=512)
def names_for(kind: str) -> frozenset[str]:
    """All the words by which a defence can name it."""
    named, category = type_and_category(kind)
    groups = [group for group, members in (("physical", PHYSICAL), ("energy", ENERGY)) if named in members]
    return frozenset({"all", named, category or named, *groups})
