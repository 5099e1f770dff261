"""The points that a correction gives or takes: those of pools, and the health of items."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from ... import events
from ...events.entries import Action
from ...projections.state import Combatant, Pool
from ..kit.damage import wear_down
from ..kit.scene import Scene
from .sheet_changes import EMPTY


class Points:
    """Of one combatant in today's scene. `gains` are by pool and by item."""

    def __init__(self, scene: Scene[Any], who: Combatant) -> None:
        self._scene, self.who = scene, who
        self.gains: Counter[str] = Counter()
        self._maxima: dict[str, int] = {}
        self._spent: set[str] = set()
        self._left_over: Counter[str] = Counter()

    def count(self, was: Combatant, should: Combatant, new: Action, *, joining: bool) -> None:
        """Add the difference that the `new` judgment of an action makes."""
        self._spent |= {event.pool for event in new.events if type(event) is events.Tired and event.who == was.id}
        for name, pool in should.pools.items():
            old = was.pools.get(name, EMPTY)
            # On a sheet with fewer points an old wound may go past 0. What it took stays lost.
            self.gains[name] += pool.now - (old.now if pool.now else max(0, old.now))
            if pool.max != old.max or name not in self.who.pools:
                self._maxima[name] = pool.max
        for id, item in () if joining else should.items.items():
            if replace(was.items[id], now=item.now, on_ground=item.on_ground) == item:
                self.gains[id] += item.now - was.items[id].now

    def offset(self, left: events.LeftOver) -> None:
        """Points that an earlier correction could not take are not given back, and the other way round."""
        gain = self.gains[left.what]
        cancelled = max(-abs(gain), min(left.amount, abs(gain))) if left.amount * gain < 0 else 0
        self.gains[left.what] += cancelled
        self._left_over[left.what] = left.amount - cancelled

    @property
    def pools(self) -> dict[str, Pool]:
        """As they will be."""
        most = {name: pool.max for name, pool in self.who.pools.items()} | self._maxima
        wanted = {name: self.who.pools.get(name, EMPTY).now + self.gains[name] for name in most}
        return {name: Pool(max(0, min(now, most[name])), most[name]) for name, now in wanted.items()}

    def apply(self) -> None:
        scene, who = self._scene, self.who
        for name, pool in self.pools.items():
            change = pool.now - who.pools.get(name, EMPTY).now
            if name in self._maxima:
                scene.record(events.PoolSet(who.id, name, pool.now, pool.max))
            elif change > 0:
                scene.record(events.Healed(who.id, name, change))
            elif change < 0:
                scene.record((events.Tired if name in self._spent else events.Wounded)(who.id, name, -change))
            self._note_left_over(name, scene.system.wording.short(name), change)
        for item in list(who.items.values()):
            if (mended := min(self.gains[item.id], item.max - item.now)) > 0:
                scene.record(events.ShieldMended(who.id, item.id, mended))
            elif wear_down(scene, who, item, -self.gains[item.id]):
                scene.system.settle(scene, who, who.pools)
            self._note_left_over(item.id, f"on the {item.title}", who.items[item.id].now - item.now)

    def _note_left_over(self, what: str, noun: str, change: int) -> None:
        gain = self.gains[what]
        if change != gain:
            self._scene.remark(f"{self.who.name} would {'gain' if gain > 0 else 'lose'} {abs(gain)} {noun} in all")
        if left := self._left_over[what] + gain - change:
            self._scene.record(events.LeftOver(self.who.id, what, left))
