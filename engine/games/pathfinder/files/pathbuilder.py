"""A character from Pathbuilder 2e's JSON export. It holds ranks and scores, and the sheet is worked out from them."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec import convert

from ....kit import PARTY, Part, Refusal, Roster
from ..damage_types import NO_TYPE, TYPES, slug
from ..stats import ATTRIBUTES, SKILLS, title
from ..strikes import THROWN
from ..tables import Tables, WeaponRow
from .newcomer import Newcomer, hyphenated, is_harmless
from .pathbuilder_shapes import Armour, Build, Export, Weapon
from .pathbuilder_spells import give_spells
from .shields import GRADES, RUNES, Numbers, of_material, reinforced, shield_row

ABILITIES = ("sneak-attack", "battle-medicine", "retributive-strike", "liberating-step", "glimpse-of-redemption")
IMPROVISING = ("untrained-improvisation", "clever-improviser")
SPECIALIZING = {"weapon-specialization": 1, "greater-weapon-specialization": 2}
DICE = {"": 1, "striking": 2, "greaterstriking": 3, "majorstriking": 4}
RUNES_WITH_A_TRAIT = ("ghost-touch", "holy", "unholy", "vorpal")


def read_character(document: Mapping[str, Any], tables: Tables) -> Roster:
    if document.get("success") is False:
        raise Refusal("it is Pathbuilder's report that the export failed.")
    build = convert(document, Export, strict=False).build
    character = Newcomer(build.name)
    character.give("side", PARTY)
    _numbers(character, build)
    give_spells(character, build)
    _features(character, build)
    for words in build.resistances:
        character.give_defence("resist", words)
    for weapon in build.weapons:
        _weapon(character, build, weapon, tables)
    _fist_and_shield(character, build, tables)
    character.name_any_missing(document["build"], _needed(build))
    return character.roster()


def _needed(build: Build) -> list[str]:
    """The fields that the sheet is worked out from."""
    ranks = [*[title(key).casefold() for key in ATTRIBUTES], "unarmed", *([] if build.spell_casters else ["classDC"])]
    paths = [f"abilities.{name}" for name in dict.fromkeys(ATTRIBUTES.values())]
    paths += ["attributes.bonushp", "attributes.bonushpPerLevel", *[f"proficiencies.{name}" for name in ranks]]
    for place in range(len(build.spell_casters)):
        paths += [f"spellCasters.{place}.{field}" for field in ("ability", "proficiency", "perDay")]
    return paths + ([] if build.spell_casters else ["keyability"]) + (["focusPoints"] if build.focus else [])


def _numbers(character: Newcomer, build: Build) -> None:
    points = build.attributes
    each_level = points.classhp + points.bonushp_per_level + build.modifier("con")
    character.give("hp", points.ancestryhp + points.bonushp + build.level * each_level)
    character.give("ac", build.ac_total.ac_total)
    character.give("level", build.level)
    for key, attribute in ATTRIBUTES.items():
        mods = sum(build.mods.get(title(key), {}).values())
        proficiency = build.proficiency(title(key).casefold()) or (_improvised(build) if key in SKILLS else 0)
        character.give(key, proficiency + build.modifier(attribute) + mods)
    character.give("crafting-rank", min(4, max(0, build.proficiencies.get("crafting", 0) // 2)))
    for name, rank in build.lores[:20]:
        character.give("lore", f"{name[:60]} {build.trained(rank) + build.modifier('int'):+}")
    for name in [name for name in build.mods if name not in map(title, ATTRIBUTES)]:
        character.leave_unused(f"the modifiers to {name}")
    if any(armour.worn and armour.res for armour in build.armor) and "Item Bonus" not in build.mods.get("Will", {}):
        character.leave_unused("the armour's resilient rune, which adds to the saves")


def _improvised(build: Build) -> int:
    """What Untrained Improvisation adds to a skill."""
    if build.features.keys().isdisjoint(IMPROVISING):
        return 0
    return max(0, build.level - (2 if build.level < 5 else 1 if build.level < 7 else 0))


def _features(character: Newcomer, build: Build) -> None:
    for name, feature in build.features.items():
        is_in_the_numbers = name in (*IMPROVISING, *SPECIALIZING, *character.given("spell"))
        if name in ABILITIES:
            character.give("ability", name)
        elif name == "orc-ferocity":
            character.give_own("ferocity", {"like": "ferocity", "uses": "1/day"})
        elif not (
            character.give_feat(name)
            or is_in_the_numbers
            or is_harmless("feats", name)
            or is_harmless("abilities", name)
        ):
            character.leave_unused(feature)
    for companion in (*build.pets, *build.familiars):
        character.leave_unused(f"the {companion.type.casefold()}")
    if build.inventor_mods:
        character.leave_unused("the innovation")
    for armour in [armour for armour in build.armor if armour.worn and armour.prof != "shield"]:
        for rune in armour.runes:
            character.leave_unused(f"the {rune} rune of the {armour.name.casefold()}")


def _weapon(character: Newcomer, build: Build, weapon: Weapon, tables: Tables) -> None:
    name = weapon.name.casefold()
    if not (row := next((row for known, row in tables.weapons.items() if slug(known) == slug(name)), None)):
        character.leave_unused(f"the traits of the {name}, which the rulebook lacks")
    if (count := DICE.get(re.sub("[^a-z]", "", weapon.striking.casefold()))) is None:
        character.leave_unused(f"the rune {weapon.striking} of the {name}")
    if weapon.increased_dice:
        character.leave_unused(f"whether the {name}'s die is larger than a {weapon.die}")
    if not weapon.die or weapon.damage_bonus is None:
        character.leave_unused(f"the damage {'bonus' if weapon.die else 'die'} of the {name}, which the file lacks")
    for rune in [rune for rune in weapon.runes if slug(rune) != "ghost-touch"]:
        character.leave_unused(f"the {rune} rune of the {name}", how_much="all but any extra damage")
    traits = list(row.traits) if row else []
    if count and count > 2:
        traits = [re.sub("^deadly[- ]?d", f"deadly-{count - 1}d", trait) for trait in traits]
    if weapon.prof == "unarmed":
        traits.append("unarmed")
    if weapon.pot or weapon.striking:
        traits.append("magical")
    traits += [*[rune for rune in map(slug, weapon.runes) if rune in RUNES_WITH_A_TRAIT], weapon.mat.partition("(")[0]]
    dice = f"{count or 1}{weapon.die}" if weapon.die.startswith("d") else weapon.die or "0"
    parts = character.part(f"{dice}{weapon.damage_bonus or 0:+}", _damage_type(character, weapon), of=name)
    for extra in weapon.extra_damage:
        found = re.fullmatch(r"\+?([0-9][0-9d+ -]*?) (persistent )?(\w+)( damage)?", extra[:60].strip().casefold())
        if found and slug(found[3]) in TYPES:
            parts += character.part(found[1], found[3], persistent=bool(found[2]), of=name)
        else:
            character.leave_unused(f"{extra} with the {name}")
    character.give_strike(name, weapon.attack, traits, parts)
    _thrown_twin(character, build, weapon, traits, parts)


def _damage_type(character: Newcomer, weapon: Weapon) -> str:
    """Of several, as in S/P, the first."""
    kinds = [kind for kind in map(slug, re.findall(r"\w+", weapon.damage_type)) if kind in TYPES]
    if kinds != [slug(weapon.damage_type)]:
        how = f"given as {weapon.damage_type}" if weapon.damage_type else "which the file lacks"
        character.leave_unused(f"the type of damage of the {weapon.name.casefold()}, {how}")
    return kinds[0] if kinds else NO_TYPE


def _thrown_twin(character: Newcomer, build: Build, weapon: Weapon, traits: list[str], parts: list[Part]) -> None:
    """A melee weapon's `attack` is by Strength, or with finesse by the better of that and Dexterity."""
    strength, dexterity = build.modifier("str"), build.modifier("dex")
    change = dexterity - (max(strength, dexterity) if "finesse" in traits else strength)
    if change and any(trait.startswith("thrown-") for trait in traits) and "ranged" not in traits:
        character.give_strike(THROWN + weapon.name, weapon.attack + change, [*traits, "ranged"], parts)


def _plain_blow(build: Build, category: str) -> list[Part]:
    """Weapon Specialization adds 2, 3 or 4 from expert up."""
    times, rank = (
        max([SPECIALIZING.get(name, 0) for name in build.features], default=0),
        build.proficiencies.get(category, 0),
    )
    specialization = times * (rank // 2) if rank >= 4 else 0
    return [Part(f"1d4{build.modifier('str') + specialization:+}", "bludgeoning")]


def _fist_and_shield(character: Newcomer, build: Build, tables: Tables) -> None:
    strength, has = build.modifier("str"), [weapon.name.casefold() for weapon in build.weapons]
    if "fist" not in has:
        bonus = build.proficiency("unarmed") + max(strength, build.modifier("dex"))
        character.give_strike(
            "fist", bonus, tables.weapons.get("fist", WeaponRow()).traits, _plain_blow(build, "unarmed")
        )
    shields = sorted([armour for armour in build.armor if armour.prof == "shield"], key=lambda shield: not shield.worn)
    for spare in shields[1:]:
        character.leave_unused(f"the spare {spare.name.casefold()}")
    if shields:
        _shield(character, shields[0], tables)
    if shields and "shield bash" not in has:
        character.give_strike("shield bash", build.proficiency("martial") + strength, (), _plain_blow(build, "martial"))


def _shield(character: Newcomer, shield: Armour, tables: Tables) -> None:
    if not (row := shield_row(tables, shield.name)):
        character.leave_unused(f"the numbers of the {shield.name}, which stands as a steel shield")
    character.give("shield", row := row or "steel")
    if not (listed_as := tables.shields.get(row)):
        return
    material, _, details = shield.mat.casefold().partition("(")
    grade = next((grade for grade in GRADES if grade in details), "")
    plain = Numbers(listed_as.hardness, listed_as.hp)
    numbers = of_material(character, plain, row, hyphenated(material), grade)
    for rune in shield.runes:
        if "reinforcing" in (words := hyphenated(rune).split("-")):
            numbers = reinforced(character, numbers, tables, next((word for word in words if word in RUNES), rune))
        else:
            character.leave_unused(f"the {rune} rune of the shield")
    if numbers != plain:
        character.give("hardness", numbers.hardness)
        character.give("shield-max", numbers.hp)
