"""A strike's line and its traits, and the strikes that a combatant has, each kept as an item."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from ... import kit
from ...kit import Combatant, Item, NewId, Parts, Refusal
from .damage_types import NO_TYPE, TYPES, slug, type_of, with_types
from .tables import Scene

COUNTED = (
    *("agile", "brutal", "deadly", "fatal", "finesse", "forceful", "magical", "melee", "nonlethal", "range", "ranged"),
    *("spell", "sweep", "thrown", "two-hand", "two-handed", "unarmed", "versatile"),
)
"""The traits of a strike that the rules read, less any die, distance or type."""
FIST = "fist +0 (agile, finesse, nonlethal, unarmed) 1d4 bludgeoning"
USUAL = "usual strike"
THROWN = "thrown "
"""How the name begins of a melee weapon's twin, which has the numbers for throwing it."""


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
    strike = kit.read_strike(text)
    traits = [slug(trait) for trait in strike.traits]

    def each(pattern: str) -> list[str]:
        return [found[1] for trait in traits if (found := re.fullmatch(pattern, trait))]

    def dice(pattern: str) -> str:
        return next(iter(each(pattern)), "")

    spell = "spell" in traits
    if spell:
        traits.append("magical")
    if "dawnsilver" in traits or "mithral" in traits:
        traits += ["dawnsilver", "silver"]
    ranged = each(r"(ranged|thrown|range(-.*)?)") or (spell and "melee" not in traits)
    return Weapon(
        strike.name,
        strike.bonus,
        with_types(strike.damage),
        frozenset(traits),
        melee=not ranged,
        throwable=bool(each(r"(thrown)(-.*)?")),
        versatile=tuple(map(slug, each(r"versatile-(.+)"))),
        deadly=dice(r"deadly-?([0-9]*d[0-9]+)"),
        fatal=dice(r"fatal-?1?(d[0-9]+)"),
        two_hand=dice(r"two-hand(?:ed)?-?1?(d[0-9]+)"),
    )


def checked_weapon(text: str) -> str:
    """A strike in the spelling that is stored."""
    weapon = weapon_of(text)
    for dice in filter(None, (weapon.deadly, weapon.fatal, weapon.two_hand)):
        kit.amount(dice, "A trait's die")
    for trait in sorted(weapon.traits):
        if found := re.fullmatch(r"(deadly|fatal|two-hand)[-0-9]*", trait):
            raise Refusal(f"The {weapon.name}'s trait {found[1]} lacks its die.", f"Write it like {found[1]} d10.")
    return kit.checked_strike(text)


def weapon_in(item: Item) -> Weapon:
    return weapon_of(kit.line_of(item))


def strikes_of(who: Combatant) -> list[Item]:
    """The usual one first."""
    strikes = kit.items_of(who, "weapon")
    return sorted(strikes, key=lambda item: item.name != who.stats[USUAL]) if USUAL in who.stats else strikes


def ready_strikes(who: Combatant) -> list[Item]:
    return [item for item in strikes_of(who) if item.innate or item.id in who.hands]


def strike_named(scene: Scene, who: Combatant, id: str) -> Item:
    if (item := who.items.get(id)) and item.kind == "shield":
        raise Refusal(f"The {item.title} is not a strike.", "`bash` strikes with it.", field="weapon")
    return item if item and item.innate else scene.held(who, id)


def as_thrown(who: Combatant, item: Item) -> Item:
    """Its twin for throwing, if it has one."""
    return next((twin for twin in ready_strikes(who) if twin.name == THROWN + item.name), item)


def as_held(who: Combatant, item: Item) -> Item:
    """A shield bash is not held apart from the shield, so the word shield means that."""
    shields = kit.items_of(who, "shield")
    if item.kind == "weapon" and shields and weapon_in(item).of_the_shield:
        return min(shields, key=lambda shield: (shield.id not in who.hands, shield.broken))
    return item


def held_item(scene: Scene, who: Combatant, id: str) -> Item:
    return scene.held(who, as_held(who, who.items[id]).id if id in who.items else id)


def has_loose_grip(who: Combatant, item: Item) -> bool:
    return bool(who.mark(f"loose grip on {item.id}"))


def set_grip(scene: Scene, who: Combatant, item: Item, *, loose: bool) -> None:
    if has_loose_grip(who, item) != loose:
        scene.record(kit.Marked(who.id, f"loose grip on {item.id}", int(loose)))


def hand_out_strikes(scene: Scene, who: Combatant, lines: Sequence[str], new_id: NewId) -> None:
    """One with a name that they have takes its place. The first becomes the usual one."""
    names, had = kit.strike_names(lines), {item.name: item for item in strikes_of(who)}
    for number, line in enumerate(lines, 1):
        weapon = weapon_of(line)
        id = had[weapon.name].id if weapon.name in had else new_id(f"w{number}")
        innate = weapon.of_the_shield or not weapon.traits.isdisjoint(("unarmed", "spell"))
        scene.record(kit.ItemSet(who.id, id, weapon.name, "weapon", 1, 1, terms=(("strike", line),), innate=innate))
        if innate and id in who.hands:
            scene.record(kit.ItemStowed(who.id, id))
        elif not innate and id not in who.hands:
            scene.record(kit.ItemReadied(who.id, id))
        if odd := [
            part.type for part in weapon.damage.parts if part.type == NO_TYPE or type_of(part.type) not in TYPES
        ]:
            scene.warn(f"The {weapon.name} deals {odd[0]} damage, which no shield blocks.")
        for trait in sorted(weapon.traits):
            word = re.sub(r"-?[0-9]*d?[0-9].*|-[bps]$", "", trait)
            if word not in COUNTED and (near := kit.nearest(word, COUNTED, kit.NEAR_MISS)):
                scene.warn(f"The {weapon.name}'s trait {trait} has no effect of its own. Did you mean {near[0]}?")
    if names and strikes_of(who)[0].name != names[0]:
        scene.record(kit.StatSet(who.id, USUAL, names[0]))
