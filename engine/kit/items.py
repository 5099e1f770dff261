"""Weapons, shields and armour: handing them out, finding them, and taking them up."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events.event_types import ArmourSet, ItemKind, ItemReadied, ItemSet, ItemStowed, ItemTaken
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ..commands.declarations import Key, KeyKind
from ..commands.notation import NONE
from .scene import Scene

__all__: list[str] = ["KeyValues", "NewId", "hand_out", "item_key", "items_to_give", "set_item", "without_none"]
__all__ += ["hold_first", "put_away", "put_on", "take_up"]
__all__ += ["carried", "item_to_take", "items_of", "listed_in", "owned", "whole_shield", "within_reach"]

R = TypeVar("R")
KeyValues = Mapping[str, Sequence[str]]
"""The keys of one `add` or `set`, each with all the values that it was given."""
NewId = Callable[[str], str]
"""Makes a new item's id from a label, such as s1."""


def item_key(describes: ItemKind, name: str, kind: KeyKind, help: str, **details: Any) -> Key:
    """A key that says more of a weapon or a shield, and may repeat for each. `equip` applies it."""
    return Key(name, kind, help, many=True, stat=False, describes=describes, **details)


def items_of(who: Combatant, kind: ItemKind) -> list[Item]:
    """All that are theirs, whether in hand, put away or on the ground."""
    return [item for item in who.items.values() if item.kind == kind]


def whole_shield(who: Combatant) -> Item | None:
    """The shield in hand, unless it is broken."""
    shield = who.shield
    return shield if shield and not shield.broken else None


def without_none(values: Iterable[str]) -> list[str]:
    return [value for value in values if value != NONE]


def items_to_give(who: Combatant, kind: ItemKind, names: Iterable[str], new_id: NewId) -> list[Item]:
    """For each name, the one that they own, or else a new one of 1 health, which is not yet among `who.items`."""
    items: list[Item] = []
    for number, name in enumerate(names, 1):
        known = owned(who, kind, name, [item.id for item in items])
        items.append(known or Item(new_id(f"{kind[0]}{number}"), name, kind, 1, 1))
    return items


def set_item(scene: Scene[Any], who: Combatant, item: Item, **changes: Any) -> None:
    """Hand out an item, or alter one that they have, with these of its fields changed."""
    item = replace(item, **changes)
    figures = item.now, item.max, item.rank, item.bash_damage, item.broken_at, item.terms, item.innate
    scene.record(ItemSet(who.id, item.id, item.name, item.kind, *figures))


def within_reach(scene: Scene[Any], who: Combatant, item: str, *, even_broken: bool = False) -> tuple[Combatant, Item]:
    """An item to ready, and its owner: one's own, one that lies on the ground, or one of the fallen's."""
    found = scene.state.item(item)
    if not found:
        raise Refusal(f"{who.name} cannot find {scene.title_of(item)}.", "Ready another.")
    owner, wanted = found
    if owner is not who and not wanted.on_ground and not owner.fallen:
        raise Refusal(f"{owner.name} has the {wanted.title}, and is still standing.", "Ready another.")
    if item in who.hands or wanted.innate:
        raise Refusal(f"{who.name} already has the {wanted.title} in hand.", f"`status {who.name}` lists their items.")
    if wanted.broken and not even_broken:
        scene.forbid("broken", f"The {wanted.title} is broken.", "Ready another.")
    return found


def take_up(
    scene: Scene[Any], who: Combatant, owner: Combatant, item: Item, rank: int | None = None, *, off_hand: bool = False
) -> None:
    if owner is who:
        scene.record(ItemReadied(who.id, item.id, off_hand))
    else:
        scene.record(ItemTaken(who.id, item.id, owner.id, rank, off_hand))


def put_away(scene: Scene[Any], who: Combatant, kind: ItemKind, *, but: str = "") -> None:
    for item in who.holding:
        if item.kind == kind and item.id != but:
            scene.record(ItemStowed(who.id, item.id))


def hold_first(scene: Scene[Any], who: Combatant, kind: ItemKind, items: Sequence[str]) -> None:
    """Of the items just handed out, the first takes the place of whatever of its kind is in hand."""
    if not items or items[0] not in who.hands:
        put_away(scene, who, kind, but=who.off_hand if items else "")
        if items:
            scene.record(ItemReadied(who.id, items[0]))


def hand_out(scene: Scene[Any], who: Combatant, kind: ItemKind, names: Iterable[str], new_id: NewId) -> None:
    """Give whichever of these they do not own, and put the first in hand. With no names, the hand is emptied."""
    items = items_to_give(who, kind, names, new_id)
    for item in items:
        if item.id not in who.items:
            set_item(scene, who, item)
    hold_first(scene, who, kind, [item.id for item in items])


def put_on(scene: Scene[Any], who: Combatant, armour: str, protection_of: Callable[[str], int] | None = None) -> None:
    """Armour as plain points, or by its name: by default, a row of the table `armour` that has a `protection`."""
    if armour == NONE or armour.isdigit():
        scene.record(ArmourSet(who.id, 0 if armour == NONE else int(armour)))
    else:
        points = protection_of(armour) if protection_of else listed_in(scene.tables.armour, armour, scene).protection
        scene.record(ArmourSet(who.id, points, armour))


def owned(who: Combatant, kind: ItemKind, name: str, other_than: Sequence[str] = ()) -> Item | None:
    """A whole item of this name that the combatant carries: `set` alters that one, and hands out no second."""
    fitting = [item for item in items_of(who, kind) if item.name == name and item.id not in other_than]
    return next((item for item in fitting if not item.broken and not item.on_ground), None)


def carried(who: Combatant, kind: ItemKind) -> list[Item]:
    """What goes on to the next fight, with whatever is in hand first."""
    items = [item for item in items_of(who, kind) if not item.broken or item.id in who.hands]
    return sorted(items, key=lambda item: (item.id not in who.hands, item.id == who.off_hand))


def item_to_take(scene: Scene[Any], owner: Combatant, named: str) -> Item:
    """What a disarm goes for: the owner's weapon, unless another item is named."""
    if item := scene.held(owner, named) if named else owner.weapon:
        return item
    raise Refusal(f"{owner.name} has no weapon in hand.", "Name another item with --item." if owner.hands else "")


def listed_in(table: Mapping[str, R], name: str, scene: Scene[Any]) -> R:
    """A catalogue's row, which a revision or another rulebook may have taken away."""
    if name not in table:
        raise Refusal(f"{scene.rules.book.name} has no {name}.", "`define` adds one.")
    return table[name]
