"""A creature from Foundry VTT: an actor of the type npc."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import ValidationError, convert

from ....kit import Part, Refusal, Roster
from ..damage_types import BLOCKABLE, CATEGORIES, PRECISION, SPLASH, slug
from ..defences import IMMUNE_BY_TYPE
from ..stats import SAVES_BY_NAME, SKILLS
from ..strikes import THROWN
from ..tables import Tables
from .foundry_abilities import give_ability, give_saves_against_magic
from .foundry_shapes import Actor, Defence, Gear, Item, Melee, Number, Sheet, Shield
from .foundry_spells import Known, give_spell, read_caster, read_spell
from .markup import read_description
from .newcomer import MOST_ITEMS, Newcomer, hyphenated
from .shields import RUNES, Numbers, of_material, reinforced, shield_row

NEEDED = (
    "attributes.ac.value",
    "details.level.value",
    "perception.mod",
    *[f"saves.{save}.value" for save in SAVES_BY_NAME],
)
PLAIN_GEAR = ("melee", "weapon", "armor", "shield", "ammo", "equipment", "backpack", "treasure", "book", "kit")
"""These bear on a fight only by the creature's own numbers, unless they have rules or runes."""


def read_creature(document: Mapping[str, Any], tables: Tables) -> Roster:
    actor = convert(document, Actor, strict=False)
    if len(actor.items) > MOST_ITEMS:
        raise Refusal(f"it has more than {MOST_ITEMS} items.")
    creature = Newcomer(actor.name)
    _numbers(creature, actor.system)
    _skills(creature, actor)
    _defences(creature, actor.system)
    _strikes(creature, actor.items)
    shield, *spares = [item for item in actor.items if item.type == "shield"] or [None]
    if shield:
        _shield(creature, shield, tables)
    if spares:
        creature.leave_unused("its spare shields")
    _abilities(creature, actor)
    creature.name_any_missing(document["system"], NEEDED)
    return creature.roster()


def _numbers(creature: Newcomer, sheet: Sheet) -> None:
    attributes = sheet.attributes
    if attributes.hp.max < 1:
        raise Refusal("it has no hit points.")
    creature.give("hp", attributes.hp.max)
    creature.give("ac", attributes.ac.value)
    creature.give("level", sheet.details.level.value)
    for name, key in SAVES_BY_NAME.items():
        creature.give(key, sheet.saves.get(name, Number()).value)
    creature.give("perception", sheet.perception.mod)
    if attributes.adjustment in ("elite", "weak"):
        creature.give("adjust", attributes.adjustment)
    if hardness := attributes.hardness if isinstance(attributes.hardness, int) else attributes.hardness.value:
        creature.give("own-hardness", hardness)
    if isinstance(bonus := attributes.all_saves.get("value"), str) and not give_saves_against_magic(creature, bonus):
        creature.leave_unused(bonus)


def _skills(creature: Newcomer, actor: Actor) -> None:
    """Older files keep every skill as they now keep only lores."""
    lores = {
        item.name: convert(item.system.get("mod", {}), Number, strict=False).value
        for item in actor.items
        if item.type == "lore"
    }
    trained = {hyphenated(name): size for name, size in lores.items()}
    trained |= {name: skill.base for name, skill in actor.system.skills.items()}
    for skill, attribute in SKILLS.items():
        creature.give(skill, trained.get(skill, actor.system.abilities.get(attribute, Number()).mod))
    if "crafting" not in trained:
        creature.give("crafting-rank", 0)
    for name, size in list(lores.items())[:20]:
        if hyphenated(name) not in SKILLS:
            creature.give("lore", f"{name[:60].replace(' Lore', '')} {size:+}")


def _defences(creature: Newcomer, sheet: Sheet) -> None:
    attributes = sheet.attributes
    implied = [Defence("mental")] if "mindless" in sheet.traits.value else []
    for kind in [trait for trait in sheet.traits.value if trait in IMMUNE_BY_TYPE]:
        creature.give("type", kind)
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
    titles = {str(item.system.get("slug", hyphenated(item.name))): item.name for item in items if item.type == "action"}
    kept_in_hand = {item.name.casefold() for item, melee in strikes if not melee.thrown}
    for item, melee in strikes:
        if "value" not in item.system.get("bonus", ()):
            creature.leave_unused(f"the bonus of the {item.name.casefold()}, which the file lacks")
        traits = list(melee.traits.value)
        if melee.range or melee.thrown:
            traits.append("ranged")
        if not any(_is_behind(weapon, item) for weapon in weapons):
            traits.append("unarmed")
        name = THROWN + item.name if melee.thrown and item.name.casefold() in kept_in_hand else item.name
        effects = melee.attack_effects
        riders = [*[titles.get(effect) or effect.replace("-", " ").title() for effect in effects.value], effects.custom]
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
        kind = {PRECISION: PRECISION, SPLASH: f"{roll.damage_type} {SPLASH}"}.get(roll.category, roll.damage_type)
        parts += creature.part(str(roll.damage), kind, persistent=roll.category == "persistent", of=name)
    physical = [index for index, part in enumerate(parts) if part.type in BLOCKABLE and not part.persistent]
    others = [index for index, part in enumerate(parts) if not part.type.endswith(CATEGORIES)]
    return [parts.pop(index) for index in (physical or others)[:1]] + parts


def _shield(creature: Newcomer, item: Item, tables: Tables) -> None:
    shield = convert(item.system, Shield, strict=False)
    row = shield_row(tables, item.name, shield.base_item) or "steel"
    numbers = Numbers(shield.hardness, shield.hp.max)
    numbers = of_material(creature, numbers, row, shield.material.type, shield.material.grade)
    rune = shield.runes.reinforcing
    numbers = reinforced(creature, numbers, tables, dict(enumerate(RUNES, 1)).get(rune, str(rune or "")))
    creature.give("shield", row)
    creature.give("shield-ac", shield.ac_bonus)
    creature.give("hardness", numbers.hardness)
    if numbers.hp:
        creature.give("shield-max", numbers.hp)
        creature.give("shield-hp", min(shield.hp.value, numbers.hp) if shield.hp.value < shield.hp.max else numbers.hp)


def _abilities(creature: Newcomer, actor: Actor) -> None:
    """An item of a shape that cannot be read is left to the GM, and keeps nobody out."""
    caster = read_caster(creature, actor.items, actor.system.resources.focus.max)
    spells: list[Known] = []
    for item in actor.items:
        try:
            if item.type == "action":
                give_ability(creature, item)
            elif item.type == "spell":
                spells.append(read_spell(item, caster))
            elif item.type not in ("spellcastingEntry", "lore"):
                _gear(creature, item)
        except ValidationError:
            creature.leave_unused(item.name)
    for spell in sorted(spells, key=lambda spell: spell.rank):
        give_spell(creature, spell, caster)


def _gear(creature: Newcomer, item: Item) -> None:
    gear = convert(item.system, Gear, strict=False)
    is_plain = item.type in PLAIN_GEAR or gear.category == "ammo"
    is_magic = item.type == "equipment" and "magical" in gear.traits.value
    if not is_plain or is_magic or gear.rules or gear.specific:
        how_much = "its special rules" if is_plain else "all"
        creature.leave_unused(item.name, read_description(gear.description.value).whole, how_much)
    for rune in gear.runes.property:
        creature.leave_unused(f"the {rune} rune of the {item.name.casefold()}")
