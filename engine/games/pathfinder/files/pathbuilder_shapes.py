"""The shape of Pathbuilder 2e's JSON export."""

import re
from typing import Any

from msgspec import Struct, convert, field

from .newcomer import hyphenated


class Shape(Struct, frozen=True, rename="camel"):
    """A part of Pathbuilder's file. Whatever is not named is passed over."""


class HitPoints(Shape, frozen=True):
    ancestryhp: int
    classhp: int
    bonushp: int = 0
    bonushp_per_level: int = 0


class ArmourClass(Shape, frozen=True):
    ac_total: int


class Weapon(Shape, frozen=True):
    name: str
    attack: int
    die: str = ""
    damage_bonus: int | None = None
    damage_type: str = ""
    extra_damage: tuple[str, ...] = ()
    striking: str = field(default="", name="str")
    pot: int = 0
    prof: str = ""
    mat: str = ""
    runes: tuple[str, ...] = ()
    increased_dice: bool = False


class Armour(Shape, frozen=True):
    name: str = ""
    prof: str = ""
    res: str = ""
    worn: bool = False
    mat: str = ""
    runes: tuple[str, ...] = ()


class SpellList(Shape, frozen=True):
    spell_level: int = 0
    names: tuple[str, ...] = field(default=(), name="list")


class Caster(Shape, frozen=True):
    name: str = "caster"
    ability: str = ""
    proficiency: int = 0
    per_day: tuple[int, ...] = ()
    spells: tuple[SpellList, ...] = ()
    prepared: tuple[SpellList, ...] = ()


class Focus(Shape, frozen=True):
    proficiency: int = 0
    item_bonus: int = 0
    focus_cantrips: tuple[str, ...] = ()
    focus_spells: tuple[str, ...] = ()


class Companion(Shape, frozen=True):
    type: str = "Familiar"


class Build(Shape, frozen=True):
    level: int
    abilities: dict[str, Any]
    attributes: HitPoints
    proficiencies: dict[str, int]
    ac_total: ArmourClass
    name: str = "Adventurer"
    keyability: str = ""
    mods: dict[str, dict[str, int]] = {}
    feats: tuple[tuple[Any, ...], ...] = ()
    specials: tuple[str, ...] = ()
    resistances: tuple[str, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    armor: tuple[Armour, ...] = ()
    spell_casters: tuple[Caster, ...] = ()
    focus_points: int = 0
    focus: dict[str, dict[str, Focus]] = {}
    """By tradition, and then by attribute."""
    lores: tuple[tuple[str, int], ...] = ()
    pets: tuple[Companion, ...] = ()
    familiars: tuple[Companion, ...] = ()
    inventor_mods: tuple[Any, ...] = ()

    @property
    def features(self) -> dict[str, str]:
        """The titles of their feats and their class's features, by name. Sneak Attack may come with its dice."""
        feats = [feat[0] for feat in self.feats if feat and isinstance(feat[0], str)]
        return {hyphenated(re.sub(r" [0-9]d6$", "", title)): title for title in (*feats, *self.specials) if title}

    def modifier(self, attribute: str) -> int:
        return (convert(self.abilities.get(attribute, 10), int, strict=False) - 10) // 2

    def trained(self, rank: int) -> int:
        return rank + self.level if rank else 0

    def proficiency(self, name: str) -> int:
        return self.trained(self.proficiencies.get(name, 0))


class Export(Shape, frozen=True):
    build: Build
