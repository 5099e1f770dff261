"""A Foundry creature's spells, with the slots, focus points and uses that they are cast by."""

import re
from collections.abc import Sequence

from msgspec import Struct, convert

from ....kit import Amount, Part, Parts, amount, limits
from ..damage_types import CATEGORIES, NO_TYPE, TYPES, slug
from ..stats import SAVES_BY_NAME
from .foundry_abilities import by_degree
from .foundry_shapes import Entry, Item, Spell, SpellDamage
from .markup import Description, read_description, read_dice
from .newcomer import RANKS, Newcomer, Table, hyphenated, is_harmless

HALF_FULL_DOUBLE = {"success": "half", "failure": "full", "critical-failure": "double"}
"""A save whose degrees have these words for the damage is a basic one, with more besides."""


class Caster(Struct, frozen=True):
    """A creature's lists of spells by their ids, its best DC, and the spell attack that goes with that."""

    entries: dict[str, Entry]
    dc: int
    attack: int | None


class Known(Struct, frozen=True):
    """A spell, the list that it is on, and the lowest rank at which they have it: 0 if it heightens itself."""

    title: str
    spell: Spell
    entry: Entry
    rank: int


def read_caster(creature: Newcomer, items: Sequence[Item], focus: int) -> Caster:
    """Give the numbers and the pools of its lists."""
    lists = [item for item in items if item.type == "spellcastingEntry"]
    entries = [convert(item.system, Entry, strict=False) for item in lists]
    dc = max([entry.spelldc.dc for entry in entries], default=0)
    attacks = [entry.spelldc.value + dc - entry.spelldc.dc for entry in entries if entry.spelldc.value > 0]
    caster = Caster(
        {item.id: entry for item, entry in zip(lists, entries, strict=True)}, dc, max(attacks, default=None)
    )
    if dc:
        creature.give("dc", dc)
    elif entries:
        creature.leave_unused("the DC of its spells, which the file lacks")
    if caster.attack is not None:
        creature.give("spell-attack", caster.attack)
    with_slots = [entry for entry in entries if entry.prepared.value in ("prepared", "spontaneous")]
    creature.give_slots([sum([entry.slots_at(rank).max for entry in with_slots]) for rank in RANKS], focus)
    return caster


def read_spell(item: Item, caster: Caster) -> Known:
    spell = convert(item.system, Spell, strict=False)
    entry, place = caster.entries.get(spell.location.value, Entry()), spell.location
    if "cantrip" in spell.traits.value or entry.prepared.value == "focus":
        rank = max(0, place.auto_heighten_level or entry.auto_heighten_level.value)
    else:
        prepared = [rank for rank in RANKS if item.id and f"'{item.id}'" in str(entry.slots_at(rank).prepared)]
        rank = max(spell.rank, min(prepared, default=place.heightened_level))
    return Known(item.name, spell, entry, min(RANKS[-1], rank))


def give_spell(creature: Newcomer, known: Known, caster: Caster) -> None:
    spell = known.spell
    if spell.ritual:
        return
    name, text = hyphenated(known.title.partition(" (")[0]), read_description(spell.description.value)
    listed_as = next((each for each in (name, spell.slug) if _is_as_listed(creature, spell, each)), "")
    table, left = ({"like": listed_as}, "") if listed_as else _as_written(spell, text)
    usual = creature.spells[listed_as] if listed_as else table
    rank = known.rank if known.rank > spell.rank or "cantrip" in usual["traits"] else 0
    creature.give_spell(name, table | _paid_by_its_list(known, usual), rank, *_apart_from_the_best(known, caster))
    if re.search(r"(?i)\((?!at.will)", known.title):
        left = left or "its terms"
    if left and not is_harmless("spells", name):
        creature.leave_unused(known.title, text.whole, left)


def _paid_by_its_list(known: Known, usual: Table) -> Table:
    """What changes where it takes a focus point, or is innate, in place of a slot."""
    kind, traits = known.entry.prepared.value, usual["traits"]
    if kind == "focus" and "innate" not in traits:
        return {"traits": [*traits, "focus", "innate"], "cost": f"{usual['cost']}, 1 focus"}
    if kind in ("prepared", "spontaneous", "focus") or "cantrip" in traits:
        return {}
    innate: Table = {"traits": [*[trait for trait in traits if trait != "focus"], "innate"]}
    if re.search(r"(?i)\((at.will|constant)", known.title):
        return innate
    return innate | {"uses": f"{min(99, max(1, known.spell.location.uses.max))}/day"}


def _apart_from_the_best(known: Known, caster: Caster) -> tuple[int, int]:
    """The `dc` and the `attack` of its key `casting`."""
    own = known.entry.spelldc
    dc = own.dc and own.dc - caster.dc
    has_an_attack = "attack" in known.spell.traits.value and own.value > 0
    return dc, own.value - dc - (caster.attack or 0) if has_an_attack else 0


def _is_as_listed(creature: Newcomer, spell: Spell, name: str) -> bool:
    """Whether it is in the rulebook's table, and is no variant with another type of damage."""
    kinds = {slug(part.type) for part in spell.damage.values()} - {NO_TYPE}
    return name in creature.spells and all(kind in str(creature.spells[name]) for kind in kinds)


def _as_written(spell: Spell, text: Description) -> tuple[Table, str]:
    """Its table, and how much of it is left to the GM."""
    traits = ["spell", *map(hyphenated, spell.traits.value), *(["area"] if spell.area else [])]
    cost = f"{_actions(spell.time.value)}slot {spell.rank}"
    if "cantrip" in traits or "focus" in traits:
        traits.append("innate")
        cost += "" if "cantrip" in traits else ", 1 focus"
    table: Table = {"cost": cost, "traits": traits, "says": text.whole}
    save, damage = spell.defense.save, _by_rank(spell, "damage")
    if "attack" in traits and spell.defense.passive.get("statistic", "ac") == "ac":
        return table | by_degree("attack", "spell", text, damage, basic=True), _left(damage, "the roll")
    if save.statistic in SAVES_BY_NAME:
        basic = save.basic or all(
            re.search(rf"\b{word}( \w+){{0,3}} damage", text.degrees.get(key, ""))
            for key, word in HALF_FULL_DOUBLE.items()
        )
        roll = by_degree("save", SAVES_BY_NAME[save.statistic], text, damage, basic=basic)
        return table | roll, _left(damage if basic else [], "the save")
    if not damage and (healing := _by_rank(spell, "heal")):
        return table | {"do": healing}, "all but the healing"
    return table, "all"


def _left(damage: Sequence[Table], roll: str) -> str:
    return f"all but {'its main damage' if damage else roll}"


def _actions(time: str) -> str:
    """The start of a cost. One that takes minutes takes nobody's turn, and of "1 to 3" the usual is 2."""
    if re.fullmatch("[1-3]( (to|or) [23])?", time):
        return f"{time if len(time) == 1 else 2} actions, "
    return "reaction, " if time == "reaction" else ""


def _by_rank(spell: Spell, verb: str) -> list[Table]:
    """A step for each span of ranks; or none, unless all of them can be read."""
    heightening = spell.heightening
    spans = {1: spell.damage} | {rank: each.damage for rank, each in sorted(heightening.levels.items()) if each.damage}
    steps: list[Table] = []
    for (rank, damage), end in zip(spans.items(), [*list(spans)[1:], RANKS[-1] + 1], strict=True):
        wanted = {
            id: part for id, part in damage.items() if ("damage" if verb == "damage" else "healing") in part.kinds
        }
        parts = [_part(spell, part, str(heightening.damage.get(id, 0)), verb) for id, part in wanted.items()]
        line = f"{verb} {{target}} {Parts(tuple(filter(None, parts)))}"
        most = limits.DAMAGE_PARTS if verb == "damage" else 1
        if not (0 < len(parts) <= most and all(parts) and len(line) <= limits.EXPRESSION):
            return []
        steps.append({"if": f"{rank} <= slot < {end}", "do": line})
    return steps[: limits.RULE_COMMANDS]


def _part(spell: Spell, part: SpellDamage, more: str, verb: str) -> Part | None:
    """With dice that grow by `more` at each step above the spell's own rank."""
    dice, more, kind = read_dice(str(part.formula)), read_dice(more), slug(part.type)
    if not dice or not more or part.apply_mod or kind not in TYPES:
        return None
    steps = f"((slot - {spell.rank}) // {max(1, spell.heightening.interval)})"
    if not (formula := _growing(amount(dice), amount(more), steps)):
        return None
    if verb == "heal":
        return Part(formula)
    return Part(
        formula, f"{kind}-{part.category}" if part.category in CATEGORIES else kind, part.category == "persistent"
    )


def _growing(base: Amount, more: Amount, steps: str) -> str:
    """Or nothing, if it grows by dice of another size."""
    if not {*more.each_die} <= {*base.each_die}:
        return ""

    def number(first: int, each: int) -> str:
        return f"{{{first} + {each} * {steps}}}" if each else str(first)

    sizes = dict.fromkeys(base.each_die)
    terms = [f"{number(base.each_die.count(sides), more.each_die.count(sides))}d{sides}" for sides in sizes]
    if base.plus or more.plus:
        terms.append(number(base.plus, more.plus))
    return "+".join(terms).replace("+-", "-")
