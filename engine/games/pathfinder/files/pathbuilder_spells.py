"""A Pathbuilder character's spells, slots and focus points. The file has their names alone."""

from collections.abc import Iterator

from msgspec import Struct

from .newcomer import RANKS, Newcomer, Table, hyphenated, is_harmless
from .pathbuilder_shapes import Build, Caster


class Known(Struct, frozen=True):
    """One of `rank` 0 heightens itself. Its `modifier` is that of the list that it is on."""

    title: str
    rank: int
    modifier: int
    is_focus: bool = False


def give_spells(character: Newcomer, build: Build) -> None:
    casting = [_modifier(build, caster) for caster in build.spell_casters]
    best = max(casting, default=build.proficiency("classDC") + build.modifier(build.keyability))
    character.give("dc", 10 + best)
    slots = [
        sum([count for caster in build.spell_casters for count in caster.per_day[rank : rank + 1]]) for rank in RANKS
    ]
    character.give_slots(slots, build.focus_points)
    for caster in [caster for caster in build.spell_casters if not (caster.spells or caster.prepared)]:
        character.leave_unused(f"the spells of the {caster.name}, which the file lacks")
    lowest: dict[str, Known] = {}
    for spell in sorted(_known(build), key=lambda spell: (spell.rank, -spell.modifier)):
        lowest.setdefault(hyphenated(spell.title), spell)
    for name, spell in lowest.items():
        table: Table = {"like": name} if name in character.spells else _stand_in(spell)
        is_higher = name in character.spells and f"slot {spell.rank}" not in character.spells[name]["cost"]
        character.give_spell(
            name, table, spell.rank if is_higher else 0, spell.modifier - best if "like" in table else 0
        )
        if name not in character.spells and not is_harmless("spells", name):
            character.leave_unused(spell.title)


def _modifier(build: Build, caster: Caster) -> int:
    return build.trained(caster.proficiency) + build.modifier(caster.ability)


def _known(build: Build) -> Iterator[Known]:
    """A spell that is prepared has the rank that it is prepared at, and not the one in their book."""
    for caster in build.spell_casters:
        prepared = {title for each in caster.prepared for title in each.names}
        ranked = [(title, each) for each in caster.prepared for title in each.names]
        ranked += [(title, each) for each in caster.spells for title in each.names if title not in prepared]
        for title, each in ranked:
            yield Known(title, min(RANKS[-1], max(0, each.spell_level)), _modifier(build, caster))
    for attribute, focus in [each for by_attribute in build.focus.values() for each in by_attribute.items()]:
        modifier = build.trained(focus.proficiency) + build.modifier(attribute) + focus.item_bonus
        yield from (Known(title, 0, modifier) for title in focus.focus_cantrips)
        yield from (Known(title, 0, modifier, is_focus=True) for title in focus.focus_spells)


def _stand_in(spell: Known) -> Table:
    """For one that the rulebook lacks, so that to cast it spends what it should."""
    if spell.rank:
        return {"cost": f"2 actions, slot {spell.rank}", "traits": ["spell"]}
    if spell.is_focus:
        return {"cost": "2 actions, slot 1, 1 focus", "traits": ["spell", "focus", "innate"]}
    return {"cost": "2 actions, slot 1", "traits": ["spell", "cantrip", "innate"]}
