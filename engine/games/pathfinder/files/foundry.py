"""A creature from Foundry VTT: an actor of the type npc."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct, convert, field

from ....kit import Part, Refusal, Roster
from ..defences import BLOCKABLE, PRECISION, slug
from ..tables import Tables
from .newcomer import Newcomer, shield_row

SKILLS = {"athletics": "str", "acrobatics": "dex", "intimidation": "cha"}
SAVES = {"fort": "fortitude", "ref": "reflex", "will": "will"}
IMMUNE_BY_TRAIT = {
    "mindless": ("mental",),
    "construct": ("bleed", "poison", "spirit", "vitality", "void", "nonlethal"),
}
DEFENCES = ("Immunity", "Weakness", "Resistance")
BEAR_ON_A_FIGHT = (*DEFENCES, "FastHealing", "TempHP", "DamageDice", "Strike", "AdjustStrike", "AdjustDegreeOfSuccess")
COMBAT_SELECTORS = ("ac", "throw", "fortitude", "reflex", "will", "attack", "roll", "damage", "all")
"""The last words of what a FlatModifier may apply to, if it bears on a fight."""


class Shape(Struct, frozen=True, rename="camel"):
    """A part of Foundry's file. Whatever is not named is passed over."""


class Number(Shape, frozen=True):
    value: int = 0
    max: int = 0
    mod: int = 0
    base: int = 0
    dc: int = 0


class Words(Shape, frozen=True):
    value: tuple[str, ...] = ()
    custom: str = ""


class Defence(Shape, frozen=True):
    type: str = ""
    value: int = 0
    exceptions: tuple[Any, ...] = ()
    double_vs: tuple[Any, ...] = ()


class Attributes(Shape, frozen=True):
    ac: Number
    hp: Number
    hardness: Number | int = 0
    all_saves: dict[str, Any] = {}
    adjustment: str = ""
    immunities: tuple[Defence, ...] = ()
    weaknesses: tuple[Defence, ...] = ()
    resistances: tuple[Defence, ...] = ()


class Details(Shape, frozen=True):
    level: Number


class Sheet(Shape, frozen=True):
    attributes: Attributes
    details: Details
    saves: dict[str, Number]
    perception: Number
    abilities: dict[str, Number] = {}
    skills: dict[str, Number] = {}
    traits: Words = Words()


class Item(Shape, frozen=True):
    type: str
    name: str = ""
    id: str = field(default="", name="_id")
    system: dict[str, Any] = {}
    flags: dict[str, Any] = {}


class Actor(Shape, frozen=True):
    name: str
    system: Sheet
    items: tuple[Item, ...] = ()


class DamageRoll(Shape, frozen=True):
    damage: str | int = ""
    damage_type: str = "untyped"
    category: str = ""


class Melee(Shape, frozen=True):
    bonus: Number = Number()
    damage_rolls: dict[str, DamageRoll] = {}
    attack_effects: Words = Words()
    traits: Words = Words()
    range: Any = None

    @property
    def thrown(self) -> bool:
        return any(trait.startswith("thrown") for trait in self.traits.value)


class Shield(Shape, frozen=True):
    base_item: str = ""
    ac_bonus: int = 2
    hardness: int = 0
    hp: Number = Number()
    runes: dict[str, Any] = {}


class Common(Shape, frozen=True):
    slug: str = ""
    rules: tuple[dict[str, Any], ...] = ()
    spelldc: Number = Number()


def read_creature(document: Mapping[str, Any], tables: Tables) -> Roster:
    actor = convert(document, Actor, strict=False)
    creature = Newcomer(actor.name)
    _numbers(creature, actor.system)
    _defences(creature, actor.system)
    _strikes(creature, actor.items)
    if shields := [item for item in actor.items if item.type == "shield"]:
        _shield(creature, shields[0], tables)
    _abilities(creature, [item for item in actor.items if item.type != "spell"])
    return creature.roster()


def _numbers(creature: Newcomer, sheet: Sheet) -> None:
    attributes = sheet.attributes
    if attributes.hp.max < 1:
        raise Refusal("it has no hit points.")
    creature.give("hp", attributes.hp.max)
    creature.give("ac", attributes.ac.value)
    creature.give("level", sheet.details.level.value)
    for key, name in SAVES.items():
        creature.give(key, sheet.saves.get(name, Number()).value)
    creature.give("perception", sheet.perception.mod)
    for skill, attribute in SKILLS.items():
        untrained = sheet.abilities.get(attribute, Number()).mod
        creature.give(skill, sheet.skills[skill].base if skill in sheet.skills else untrained)
    if attributes.adjustment in ("elite", "weak"):
        creature.give("adjust", attributes.adjustment)
    if hardness := attributes.hardness if isinstance(attributes.hardness, int) else attributes.hardness.value:
        creature.leave_unused(f"hardness {hardness}")
    if isinstance(bonus := attributes.all_saves.get("value"), str):
        creature.leave_unused(bonus)


def _defences(creature: Newcomer, sheet: Sheet) -> None:
    attributes = sheet.attributes
    implied = [Defence(name) for trait in sheet.traits.value for name in IMMUNE_BY_TRAIT.get(trait, ())]
    lists = {
        "immune": [*attributes.immunities, *implied],
        "weak": attributes.weaknesses,
        "resist": attributes.resistances,
    }
    for key, defences in lists.items():
        for defence in defences:
            words = [defence.type] if key == "immune" else [defence.type, str(defence.value)]
            for word, names in (("except", defence.exceptions), ("double", defence.double_vs)):
                if known := [name for name in names if isinstance(name, str)]:
                    words += [word, " or ".join(known)]
                if len(known) < len(names):
                    creature.leave_unused(f"a special case of its defence against {defence.type}")
            creature.give_defence(key, " ".join(words))


def _strikes(creature: Newcomer, items: Sequence[Item]) -> None:
    strikes = [(item, convert(item.system, Melee, strict=False)) for item in items if item.type == "melee"]
    weapons = [item for item in items if item.type == "weapon"]
    kept_in_hand = {item.name.casefold() for item, melee in strikes if not melee.thrown}
    for item, melee in strikes:
        traits = list(melee.traits.value)
        if melee.range or melee.thrown:
            traits.append("ranged")
        if not any(_is_behind(weapon, item) for weapon in weapons):
            traits.append("unarmed")
        name = f"thrown {item.name}" if melee.thrown and item.name.casefold() in kept_in_hand else item.name
        effects = melee.attack_effects
        riders = [*[effect.replace("-", " ").title() for effect in effects.value], effects.custom]
        creature.give_strike(name, melee.bonus.value, traits, _damage(creature, item.name.casefold(), melee), riders)
    if not strikes:
        creature.remark("it has no strike, so `attack` is a plain fist, and `damage` or `cast` does the rest")


def _is_behind(weapon: Item, strike: Item) -> bool:
    """The strike's flags link it to the weapon, or else their names agree."""
    linked = convert(strike.flags.get("pf2e", {}), dict[str, Any]).get("linkedWeapon")
    return weapon.id == linked or slug(strike.name) in (slug(weapon.name), weapon.system.get("baseItem"))


def _damage(creature: Newcomer, name: str, melee: Melee) -> list[Part]:
    parts: list[Part] = []
    for roll in melee.damage_rolls.values():
        kind = PRECISION if roll.category == PRECISION else roll.damage_type
        parts += creature.part(str(roll.damage), kind, persistent=roll.category == "persistent", of=name)
        if roll.category == "splash":
            creature.leave_unused(f"the splash of the {name}, but on a target that is hit")
    physical = [index for index, part in enumerate(parts) if part.type in BLOCKABLE and not part.persistent]
    others = [index for index, part in enumerate(parts) if part.type != PRECISION]
    return [parts.pop(index) for index in (physical or others)[:1]] + parts


def _shield(creature: Newcomer, item: Item, tables: Tables) -> None:
    shield = convert(item.system, Shield, strict=False)
    creature.give("shield", shield_row(tables, item.name, shield.base_item) or "steel")
    creature.give("shield-ac", shield.ac_bonus)
    creature.give("hardness", shield.hardness)
    if shield.hp.max:
        creature.give("shield-max", shield.hp.max)
        creature.give("shield-hp", min(shield.hp.value, shield.hp.max))
    if shield.runes.get("reinforcing"):
        creature.leave_unused("its shield's reinforcing rune")


def _abilities(creature: Newcomer, items: Sequence[Item]) -> None:
    read = [(item, convert(item.system, Common, strict=False)) for item in items]
    creature.give_feats([common.slug or item.name for item, common in read if item.type == "action"])
    if dc := max([common.spelldc.dc for item, common in read if item.type == "spellcastingEntry"], default=0):
        creature.give("dc", dc)
    healing = [(rule["value"], item.name) for item, common in read for rule in common.rules if _always_heals(rule)]
    if healing:
        points, name = max(healing)
        creature.give("fast-healing", points)
        creature.remark(f"{name[:120]} is fast-healing={points}, which `set` switches off")
    for item, common in read:
        if rules := [rule for rule in common.rules if _bears_on_a_fight(rule) and not _always_heals(rule)]:
            defences = ", ".join([_in_words(rule) for rule in rules if rule.get("key") in DEFENCES])
            creature.leave_unused(f"{item.name} ({defences})" if defences else item.name)
        elif item.type == "condition":
            creature.leave_unused(item.name)


def _always_heals(rule: Mapping[str, Any]) -> bool:
    return rule.get("key") == "FastHealing" and type(rule.get("value")) is int and "predicate" not in rule


def _bears_on_a_fight(rule: Mapping[str, Any]) -> bool:
    if rule.get("key") == "FlatModifier":
        selectors = convert(rule.get("selector", ()), str | tuple[str, ...])
        listed = [selectors] if isinstance(selectors, str) else selectors
        return any(selector.rpartition("-")[2] in COMBAT_SELECTORS for selector in listed)
    grants_a_condition = "conditionitems" in str(rule.get("uuid")) or "negativeHealing" in str(rule.get("path"))
    return rule.get("key") in BEAR_ON_A_FIGHT or grants_a_condition


def _in_words(rule: Mapping[str, Any]) -> str:
    """As far as it is plain: a type or a value may be a formula."""
    kinds, value = convert(rule.get("type", ()), str | tuple[str, ...]), rule.get("value")
    named = [kind for kind in ([kinds] if isinstance(kinds, str) else kinds) if "{" not in kind]
    words = " ".join([rule["key"].casefold(), *named])
    return f"{words} {value}" if type(value) is int else words
