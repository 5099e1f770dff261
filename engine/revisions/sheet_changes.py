"""Carrying what differs between two versions of the sheets over to another moment of the fight."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ... import events
from ...events.commands import Set
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item, Pool, State
from ..commands.notation import NONE
from ..kit.items import set_item
from ..kit.judge import idle_scene
from ..kit.rules import Rules
from ..kit.scene import Scene
from ..kit.sheets import set_keys
from ..kit.turns import fix_order, order_is_open


class NotNow(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"That cannot be applied now: {cause}.", "Use --rewind, which replays everything since.")


class SheetChange(Struct, frozen=True):
    was: State
    should: State

    def among(self, state: State) -> Iterator[tuple[Combatant, Combatant, Combatant]]:
        """Each of these who differs: as they are, as they were, and as they should have been."""
        for id, should in self.should.combatants.items():
            if id in state.combatants and should != self.was.combatants[id]:
                yield state.combatants[id], self.was.combatants[id], should


def with_sheets(rules: Rules[Any], state: State, changes: Sequence[SheetChange]) -> State:
    """A past state, had they joined with these sheets. What they had lost by then stays lost, and nobody falls."""
    if not changes:
        return state
    scene = idle_scene(rules, state)
    for change in changes:
        for who, was, should in change.among(scene.state):
            change_sheet(scene, who, was, should, joining=True)
            move_items(scene, who, was, should)
            for name, pool in should.pools.items():
                if pool != (old := was.pools.get(name, EMPTY)):
                    now = who.pools.get(name, EMPTY).now + pool.now - old.now
                    who.pools = {**who.pools, name: Pool(max(0, min(now, pool.max)), pool.max)}
    return scene.state


EMPTY = Pool(0, 0)


def change_sheet(scene: Scene[Any], who: Combatant, was: Combatant, should: Combatant, *, joining: bool) -> None:
    """All but the pools, the wear of items and the conditions. Unless `joining`, what was set since stays as it is."""
    labels = [key for key, old in zip(_labels(should), _labels(was), strict=True) if key != old]
    if labels:
        set_keys(scene, Set(who.id, tuple(labels)))
    if was.left == who.left != should.left:
        scene.record(events.Left(who.id) if should.left else events.Returned(who.id))
    for name in was.pools.keys() - should.pools.keys():
        raise NotNow(f"{who.name} would no longer have any {name}")
    for name in {**was.stats, **should.stats}:
        old, new = was.stats.get(name), should.stats.get(name, () if was.listed(name) else None)
        if new is None:
            raise NotNow(f"{who.name} would have no {name}")
        if old != new != who.stats.get(name) and (who.stats.get(name) == old or (joining and name != "init")):
            scene.record(events.StatSet(who.id, name, new))
            if name == "init" and not order_is_open(scene.state):
                fix_order(scene)
    if (was.armour, was.armour_name) != (should.armour, should.armour_name):
        scene.record(events.ArmourSet(who.id, max(0, who.armour + should.armour - was.armour), should.armour_name))
    for id in {**was.items, **should.items}:
        _change_item(scene, who, was.items.get(id), should.items.get(id), joining=joining)


def _labels(who: Combatant) -> list[str]:
    hidden = "yes" if who.hidden else "no"
    return [
        f"name={who.name}",
        f"side={who.side}",
        f"hidden={hidden}",
        f"alias={who.alias or NONE}",
        f"notes={who.notes or NONE}",
    ]


def _change_item(scene: Scene[Any], who: Combatant, was: Item | None, should: Item | None, *, joining: bool) -> None:
    if was and not should:
        if was.innate or not joining:
            raise NotNow(f"{who.name} would never have had the {was.title}")
        if was.id in who.hands:
            scene.record(events.ItemStowed(who.id, was.id))
    elif should and not was:
        if not joining:
            raise NotNow(f"{who.name} would have had the {should.title} since")
        set_item(scene, who, should)
    elif was and should and (item := who.items.get(was.id)):
        own_health = was.now if joining else should.now
        if replace(was, on_ground=should.on_ground, now=own_health) != should:
            set_item(scene, who, should, now=max(0, min(item.now + should.now - was.now, should.max)))
            if item.on_ground:
                scene.record(events.ItemDropped(who.id, item.id))


def move_items(scene: Scene[Any], who: Combatant, was: Combatant, should: Combatant) -> None:
    """Drop, stow or ready each that lies where it should not, unless it has been moved since."""
    for id, item in should.items.items():
        place = _place(should, id)
        if id not in who.items or _place(who, id) != _place(was, id) or place == _place(was, id):
            continue
        if item.on_ground:
            scene.record(events.ItemDropped(who.id, id))
        elif id not in should.hands:
            scene.record(events.ItemStowed(who.id, id))
        elif all(held.id in should.hands or held.id in was.hands for held in who.holding):
            scene.record(events.ItemReadied(who.id, id, id == should.off_hand))
        else:
            scene.warn(f"{who.name} has since taken up something else, so the {item.title} stays where it is.")


def _place(who: Combatant, item: str) -> tuple[bool, bool]:
    return item in who.hands, item in who.items and who.items[item].on_ground
