"""The actions on which every game agrees: taking up items and letting them go, casting, and any roll."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from ...events.commands import Drop
from ...events.event_types import ArmourSet, ItemDropped, ItemKind, ItemReadied, ItemStowed, ItemTaken
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ..commands.notation import NONE
from .scene import Scene
from .turns import require_able, spend

Row = TypeVar("Row")


def within_reach(scene: Scene[Any], who: Combatant, item: str, *, even_broken: bool = False) -> tuple[Combatant, Item]:
    """An item to ready, and its owner: one's own, one that lies on the ground, or one of the fallen's."""
    found = scene.state.item(item)
    if not found:
        raise Refusal(f"{who.name} cannot find {scene.title_of(item)}.", "Ready another.")
    if found[0] is not who and not found[1].on_ground and not found[0].fallen:
        raise Refusal(f"{found[0].name} has {scene.title_of(item)}, and has not fallen.", "Ready another.")
    if item in who.hands or found[1].innate:
        raise Refusal(
            f"{who.name} already has the {found[1].title} in hand.", f"`status {who.name}` lists their items."
        )
    if found[1].broken and not even_broken:
        scene.forbid("broken", f"The {found[1].title} is broken.", "Ready another.")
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


def put_on(scene: Scene[Any], who: Combatant, armour: str, protection_of: Callable[[str], int]) -> None:
    """Armour by its name, or as plain points."""
    if armour == NONE or armour.isdigit():
        scene.record(ArmourSet(who.id, 0 if armour == NONE else int(armour)))
    else:
        scene.record(ArmourSet(who.id, protection_of(armour), armour))


def owned(who: Combatant, kind: ItemKind, name: str, other_than: Sequence[str] = ()) -> Item | None:
    """A whole item of this name that the combatant carries: `set` alters that one, and hands out no second."""
    fitting = [
        item for item in who.items.values() if (item.kind, item.name) == (kind, name) and item.id not in other_than
    ]
    return next((item for item in fitting if not item.broken and not item.on_ground), None)


def carried(who: Combatant, kind: ItemKind) -> list[Item]:
    """What goes on to the next fight, with whatever is in hand first."""
    items = [item for item in who.items.values() if item.kind == kind and (not item.broken or item.id in who.hands)]
    return sorted(items, key=lambda item: (item.id not in who.hands, item.id == who.off_hand))


def item_to_take(scene: Scene[Any], owner: Combatant, named: str) -> Item:
    """What a disarm goes for: the owner's weapon, unless another item is named."""
    if item := scene.held(owner, named) if named else owner.weapon:
        return item
    raise Refusal(f"{owner.name} has no weapon in hand.", "Name another item with --item." * bool(owner.hands))


def drop(scene: Scene[Any], command: Drop) -> None:
    who = scene[command.who]
    try:
        require_able(scene, who)
    except Refusal as refusal:
        mend = "Whoever takes it from the fallen types `ready WHO ITEM`." if who.fallen else refusal.mend
        raise Refusal(refusal.cause, mend, waivable=True) from None
    item = scene.held(who, command.item)
    spend(scene, who, 0)
    scene.record(ItemDropped(who.id, item.id))


def require_down(who: Combatant, *postures: str) -> None:
    if not any(posture in who.conditions for posture in postures):
        raise Refusal(
            f"{who.name} is not prone, and has no need to stand.", f"`condition {who.name} prone` records a fall."
        )


def listed_in(table: Mapping[str, Row], name: str, scene: Scene[Any]) -> Row:
    """A catalogue's row, which a revision or another rulebook may have taken away."""
    if name not in table:
        raise Refusal(f"{scene.rules.book.name} has no {name}.", "`define` adds one.")
    return table[name]
