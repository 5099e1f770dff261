"""A character from Pathbuilder 2e's JSON export. It holds ranks and scores, and the sheet is worked out from them."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import Struct, convert, field

from ....kit import PARTY, Part, Refusal, Roster
from ..defences import NO_TYPE, TYPES, slug
from ..stats import title
from ..tables import Tables, WeaponRow
from .newcomer import Newcomer, shield_row

ATTRIBUTES = {
    "fort": "con",
    "ref": "dex",
    "will": "wis",
    "perception": "wis",
    "athletics": "str",
    "acrobatics": "dex",
    "intimidation": "cha",
}
DICE = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}
RUNES_WITH_A_TRAIT = ("ghost-touch", "holy", "unholy", "vorpal")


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
    damage_bonus: int = 0
    damage_type: str = "B"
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


class Caster(Shape, frozen=True):
    ability: str = ""
    proficiency: int = 0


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

    def modifier(self, attribute: str) -> int:
        return (convert(self.abilities.get(attribute, 10), int, strict=False) - 10) // 2

    def trained(self, rank: int) -> int:
        return rank + self.level if rank else 0

    def proficiency(self, name: str) -> int:
        return self.trained(self.proficiencies.get(name, 0))


class Export(Shape, frozen=True):
    build: Build


def read_character(document: Mapping[str, Any], tables: Tables) -> Roster:
    if document.get("success") is False:
        raise Refusal("it is Pathbuilder's report that the export failed.")
    build = convert(document, Export, strict=False).build
    character = Newcomer(build.name)
    character.give("side", PARTY)
    _numbers(character, build)
    character.give_feats([*[feat[0] for feat in build.feats if feat and isinstance(feat[0], str)], *build.specials])
    for words in build.resistances:
        character.give_defence("resist", words)
    for weapon in build.weapons:
        _weapon(character, weapon, tables)
    _fist_and_shield(character, build, tables)
    return character.roster()


def _numbers(character: Newcomer, build: Build) -> None:
    points = build.attributes
    each_level = points.classhp + points.bonushp_per_level + build.modifier("con")
    character.give("hp", points.ancestryhp + points.bonushp + build.level * each_level)
    character.give("ac", build.ac_total.ac_total)
    character.give("level", build.level)
    for key, attribute in ATTRIBUTES.items():
        mods = sum(build.mods.get(title(key), {}).values())
        character.give(key, build.proficiency(title(key).casefold()) + build.modifier(attribute) + mods)
    casting = [build.trained(caster.proficiency) + build.modifier(caster.ability) for caster in build.spell_casters]
    character.give("dc", 10 + max(casting, default=build.proficiency("classDC") + build.modifier(build.keyability)))
    if any(armour.worn and armour.res for armour in build.armor) and "Item Bonus" not in build.mods.get("Will", {}):
        character.leave_unused("the armour's resilient rune, which adds to the saves")


def _weapon(character: Newcomer, weapon: Weapon, tables: Tables) -> None:
    name = weapon.name.casefold()
    if not (row := next((row for known, row in tables.weapons.items() if slug(known) == slug(name)), None)):
        character.leave_unused(f"the traits of the {name}, which the rulebook lacks")
    if (count := DICE.get(re.sub("[^a-z]", "", weapon.striking.casefold()))) is None:
        character.leave_unused(f"the rune {weapon.striking} of the {name}")
    if weapon.increased_dice:
        character.leave_unused(f"whether the {name}'s die is larger than a {weapon.die}")
    traits = list(row.traits) if row else []
    if weapon.prof == "unarmed":
        traits.append("unarmed")
    if weapon.pot or weapon.striking:
        traits.append("magical")
    traits += [*[rune for rune in map(slug, weapon.runes) if rune in RUNES_WITH_A_TRAIT], weapon.mat.partition("(")[0]]
    dice = f"{count or 1}{weapon.die}" if weapon.die.startswith("d") else weapon.die or "0"
    parts = character.part(f"{dice}{weapon.damage_bonus:+}", _damage_type(character, weapon), of=name)
    for extra in weapon.extra_damage:
        found = re.fullmatch(r"\+?([0-9][0-9d+ -]*?) (persistent )?(\w+)( damage)?", extra[:60].strip().casefold())
        if found and slug(found[3]) in TYPES:
            parts += character.part(found[1], found[3], persistent=bool(found[2]), of=name)
        else:
            character.leave_unused(f"{extra} with the {name}")
    character.give_strike(name, weapon.attack, traits, parts)


def _damage_type(character: Newcomer, weapon: Weapon) -> str:
    """Of several, as in S/P, the first."""
    kinds = [kind for kind in map(slug, re.findall(r"\w+", weapon.damage_type)) if kind in TYPES]
    if kinds != [slug(weapon.damage_type)]:
        character.leave_unused(f"the type of damage of the {weapon.name.casefold()}, given as {weapon.damage_type}")
    return kinds[0] if kinds else NO_TYPE


def _fist_and_shield(character: Newcomer, build: Build, tables: Tables) -> None:
    strength, has = build.modifier("str"), [weapon.name.casefold() for weapon in build.weapons]
    damage = [Part(f"1d4{strength:+}", "bludgeoning")]
    if "fist" not in has:
        bonus = build.proficiency("unarmed") + max(strength, build.modifier("dex"))
        character.give_strike("fist", bonus, tables.weapons.get("fist", WeaponRow()).traits, damage)
    shields = sorted([armour for armour in build.armor if armour.prof == "shield"], key=lambda shield: not shield.worn)
    if not shields:
        return
    if not (row := shield_row(tables, shields[0].name)):
        character.leave_unused(f"the numbers of the {shields[0].name}, which stands as a steel shield")
    character.give("shield", row or "steel")
    if "shield bash" not in has:
        character.give_strike("shield bash", build.proficiency("martial") + strength, (), damage)
