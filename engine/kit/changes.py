"""`set WHO K+=N` and `K-=N`: a change to whatever the value is when the action is judged."""

from collections.abc import Iterable, Iterator
from typing import Any

from ...events.combatants import Stat
from ...events.refusal import Refusal
from ...projections.state import Combatant
from .. import limits
from ..commands.keys import find_key, grouped
from ..commands.words import Key
from .scene import Scene


def resolved(scene: Scene[Any], who: Combatant, keys: Iterable[str]) -> Iterator[str]:
    """The keys, with each change as the value that it comes to."""
    for text in keys:
        name, _, size = text.partition("=")
        yield _changed(scene, who, name[:-1], int(name[-1] + size)) if name.endswith(("+", "-")) else text


def _changed(scene: Scene[Any], who: Combatant, name: str, change: int) -> str:
    key = find_key(scene.system, name)
    now, least, most = _standing(scene, who, key)
    if type(now) is not int:
        raise Refusal(f"{who.name}'s sheet has no number for {name}.", f"Give the value itself: {name}=N.", field=name)
    if not least <= now + change <= most:
        cause = f"{who.name}'s {name} is {now}, and {change:+} would make it {now + change}."
        raise Refusal(cause, f"It runs from {least} to {most}.", field=name)
    return f"{name}={now + change}"


def _standing(scene: Scene[Any], who: Combatant, key: Key) -> tuple[Stat | None, int, int]:
    """A key's present value, and the least and the most that it may be."""
    if pool := who.pools.get(key.pool or key.name):
        return pool.now, 0, limits.NUMBER if key.pool in scene.system.wording.passing else pool.max
    if key.kind == "other":
        return who.stats.get(key.name), -limits.NUMBER, limits.NUMBER
    if key.name == "armour":
        return None if who.armour_name else who.armour, 0, limits.NUMBER
    if key.describes == "armour":
        return who.armour, key.least, key.most
    if key.describes in ("weapon", "shield"):
        # The game's own keys say it, for the item in hand first.
        said = grouped(scene.system.keys_of(who)).get(key.name) if who.in_hand(key.describes) else None
        now, _, full = (said or [""])[0].partition("/")
        return int(now) if now.isdecimal() else None, key.least, int(full or key.most)
    return who.stats.get(key.name, None if key.overrides or not key.stat else 0), key.least, key.most
