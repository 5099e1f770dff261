"""What an ability costs: actions, a reaction, a spell slot, points of any pool, and one of its uses."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ....events.ability import Ability
from ....events.event_types import PoolSet, Warned
from ....events.refusal import Misuse, Refusal
from ....projections.state import Combatant
from ....projections.text import counted, listed
from ...commands.abilities import SLOT_LEVELS
from ...commands.name_matching import NEAR_MISS, exact, nearest
from ...commands.notation import number
from ..damage import spend_points
from ..scene import Scene
from ..system import System
from ..uses import PERIODS, SLOT, recharge_rounds, recharges_on, spend_slot, start_recharging, turns_until

if TYPE_CHECKING:
    from .compiled import Compiled
    from .variables import Context

Price = tuple[str, int]
"""What is paid, and how much of it; or a slot, and its level."""
ACTION = "action"


def prices(system: System[Any], text: str) -> list[Price]:
    """From the likes of "2 actions, slot 3" or "reaction, 1 focus"."""
    if not text:
        return []
    words = {kind: kind for kind in system.all_costs} | {system.wording.action: ACTION}
    words |= {word: pool for pool, short in system.wording.pools.items() for word in (pool, short)}
    return _prices(tuple(words.items()), text)


@lru_cache(maxsize=256)
def _prices(kinds: tuple[tuple[str, str], ...], text: str) -> list[Price]:
    found: list[Price] = []
    words = dict(kinds)
    for term in re.split(r",| and |\+", re.sub(r"\bfree(?:[ -]action)?\b", f"0 {ACTION}", text.casefold())):
        if slot := re.fullmatch(rf"{SLOT}[ -]?([0-9]*)", term.strip()):
            found.append((SLOT, number(slot[1] or "1", "A slot's level", 1, SLOT_LEVELS)))
            continue
        parts = re.fullmatch(r"(?:([0-9]+) )?([^\W\d]\w*(?:[ -][^\W\d]\w*)*)", term.strip())
        if not parts or parts[2].startswith(SLOT):
            raise Refusal(f'"{term.strip()}" is no cost.', 'Write it like "action", "2 actions, slot 3" or "1 focus".')
        word = exact(parts[2], words) or exact(parts[2].removesuffix("s"), words)
        if not word and (near := nearest(parts[2].split()[-1].removesuffix("s"), words, NEAR_MISS)):
            raise Refusal(f'There is no cost "{parts[2]}".', f"Did you mean {near[0]}?")
        found.append((words[word] if word else parts[2], number(parts[1] or "1", "A cost")))
    return found


def costs_of(scene: Scene[Any], ability: Compiled, context: Context) -> dict[str, int]:
    return dict(prices(scene.system, ability.cost.text(context)))


def check_uses(ability: Ability, count: str) -> None:
    if ability.recharge and not recharge_rounds(ability):
        recharges_on(ability)
    elif ability.uses and not (ability.period in PERIODS and count.strip().isdecimal() and int(count[:6]) > 0):
        raise Refusal(
            f'"{ability.uses}" cannot be read.', f'Write it like "1/round", for a {listed(list(PERIODS), "or")}.'
        )


def lowest_slot(scene: Scene[Any], ability: Compiled, context: Context) -> int:
    """The ability's own level, or 0 if it takes no slot."""
    if SLOT not in ability.written.cost.casefold():
        return 0
    level = costs_of(scene, ability, context).get(SLOT, 0)
    if not level or not context.owner:
        return level
    return scene.system.slot_for(scene[context.owner], ability.name, ability.written, level)


def spends_a_slot(ability: Compiled, slot: int) -> bool:
    """Given the level that it is used at."""
    return bool(slot) and SLOT in ability.written.cost.casefold() and "innate" not in ability.written.traits


def give_uses(scene: Scene[Any], ability: Compiled, context: Context, *, resize: bool = False) -> None:
    """Whatever has uses is a pool with its name."""
    pool = scene[context.owner].pools.get(ability.name)
    if ability.written.period and (resize or not pool):
        count = max(0, number(ability.uses.text(context).strip(), f"The uses of {ability.name}"))
        if not pool or pool.max != count:
            scene.record(PoolSet(context.owner, ability.name, count, count))


def pay(scene: Scene[Any], ability: Compiled, context: Context, instead: str = "") -> None:
    """`instead` takes the place of its actions or its reaction. Those come first, since they may start a turn.

    A spell costs nothing of a pool that its caster does not keep.
    """
    who, costs = scene[context.owner], scene.system.all_costs
    asked = prices(scene.system, ability.cost.text(context))
    for what, size in prices(scene.system, instead) or [price for price in asked if price[0] in costs]:
        costs[what](scene, who, size)
    if context.slot and SLOT not in dict(asked) and not ability.grows and ability.section != "conditions":
        raise Misuse(f"{ability.name} takes no slot.", "Leave it out.", field="slot")
    for what, size in asked:
        if what == SLOT and context.slot < size:
            raise Refusal(f"{ability.name} needs a slot of level {size} or more.", "Give a higher one.", field="slot")
        if what == SLOT and "innate" not in ability.written.traits:
            spend_slot(scene, who, context.slot)
        elif what not in (SLOT, *costs) and (exact(what, who.pools) or "spell" not in ability.written.traits):
            spend_points(scene, who, exact(what, who.pools) or what, size, f"{ability.name} costs {size} {what}.")
    if ability.written.period and ability.name not in dict(asked):
        give_uses(scene, ability, context)
        _spend_a_use(scene, who, ability)


def _spend_a_use(scene: Scene[Any], who: Combatant, ability: Compiled) -> None:
    written = ability.written
    if rounds := recharge_rounds(written):
        comes_back = f"in {counted(max(1, turns_until(who, ability.name)), scene.system.wording.round)}"
    else:
        comes_back = f"on a roll of {written.recharge}" if written.recharge else f"with the next {written.period}"
    spend_points(scene, who, ability.name, 1, f"It comes back {comes_back}.")
    if rounds:
        start_recharging(scene, who, ability.name, rounds)


def why_not(scene: Scene[Any], ability: Compiled, context: Context) -> Refusal | None:
    """Why its owner cannot pay for it now."""
    if ability.written.cost or ability.written.period or context.slot:
        try:
            pay(scene.aside(), ability, context)
        except Refusal as refusal:
            return refusal
    return None


def actions_taken(scene: Scene[Any], ability: Compiled, context: Context) -> int | None:
    """How many actions its owner would spend on it now; or nothing, unless they can pay, and with no warning."""
    aside, who = scene.aside(), context.owner
    try:
        pay(aside, ability, context)
    except Refusal:
        return None
    return None if any(type(event) is Warned for event in aside.events) else aside[who].used - scene[who].used


def cost_in_words(scene: Scene[Any], ability: Compiled, context: Context) -> str:
    words: list[str] = []
    for what, size in prices(scene.system, ability.cost.text(context)):
        if what == SLOT:
            words += [] if "innate" in ability.written.traits else [f"a level {context.slot} slot"]
        elif what == ACTION:
            words.append(counted(size, scene.system.wording.action))
        else:
            words.append(
                f"the {what.replace('-', ' ')}"
                if what in scene.system.all_costs
                else f"{size} {scene.system.wording.short(what)}"
            )
    if ability.written.period:
        left = scene[context.owner].pools.get(ability.name)
        words.append(f"1 of {counted(left.now, 'use')} left" if left and left.now > 1 else "1 use")
    return listed(words) if words else "nothing"
