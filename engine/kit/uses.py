"""Spell slots, and the uses of abilities: each is a pool, which is spent and comes back."""

import re
from collections.abc import Iterable
from typing import Any

from ...events.ability import SECTIONS, Ability
from ...events.event_types import Checked, Fact, Marked, UsesRestored
from ...events.refusal import Refusal
from ...projections.state import Combatant
from ...projections.text import counted
from ..commands.abilities import SLOT_LEVELS
from ..commands.notation import amount
from .damage import spend_points
from .scene import Scene

SLOT = "slot"
PERIODS = ("turn", "own-turn", "round", "encounter", "rest", "day")
"""A rest fills every pool, so it ends a day too."""


def slots_of(who: Combatant) -> dict[int, int]:
    """How many are left at each level that they have."""
    pools = {level: who.pools.get(f"{SLOT}{level}") for level in range(1, SLOT_LEVELS + 1)}
    return {level: pool.now for level, pool in pools.items() if pool}


def spend_slot(scene: Scene[Any], who: Combatant, level: int) -> None:
    """One who has no slots at all spends none."""
    if slots := slots_of(who):
        higher = next((each for each, left in slots.items() if each > level and left), 0)
        mend = f"The next level with a slot left is {higher}." if higher else "No higher slot is left either."
        spend_points(scene, who, f"{SLOT}{level}", 1, mend)
        scene.system.slot_spent(scene, who)
    else:
        scene.remark(f"{who.name} has no pools of slots, so none is spent")


def recharge_rounds(ability: Ability) -> str:
    """The dice or the number of a recharge such as "1d4 rounds"; or nothing, if it is of the other kind."""
    found = re.fullmatch("(.+) rounds?", ability.recharge.strip())
    return str(amount(found[1], "The recharge")) if found else ""


def start_recharging(scene: Scene[Any], who: Combatant, name: str, rounds: str) -> None:
    """So many of their turns go by without it, so that it is never used in two running."""
    with scene.outside_ability():
        turns = scene.roll_amount(name, rounds, who, personal=True)
    scene.record(Marked(who.id, f"{name} is back in turn", who.turns + turns + 1))
    scene.remark(f"{name} recharges after {counted(turns, scene.system.wording.round)} without it")


def turns_until(who: Combatant, name: str) -> int:
    return int(str(who.mark(f"{name} is back in turn") or 0)) - who.turns


def recharges_on(ability: Ability) -> int:
    if not (found := re.fullmatch("([1-5]) *[-\u2013] *6|(6)", ability.recharge.strip())):
        raise Refusal(
            f'"{ability.recharge}" is not the highest rolls of a d6.', 'Write it like "5-6", "6" or "1d4 rounds".'
        )
    return int(found[1] or found[2])


def restore_uses(scene: Scene[Any], everyone: Iterable[Combatant], *periods: str) -> None:
    if scene.rules.has_abilities(scene.state):
        for who in everyone:
            for name, ability in spent_uses(scene, who):
                if ability.period in periods:
                    scene.record(UsesRestored(who.id, name))


def recharge(scene: Scene[Any], who: Combatant) -> None:
    """As their turn starts."""
    for name, ability in spent_uses(scene, who):
        if ability.recharge and _recharges(scene, who, name, ability):
            scene.record(UsesRestored(who.id, name))
            scene.record(Fact("recharged", "{who}'s {detail} recharges.", who.id, detail=name, seen="party"))


def _recharges(scene: Scene[Any], who: Combatant, name: str, ability: Ability) -> bool:
    """Once its rounds are over, or on a d6 of its name."""
    if recharge_rounds(ability):
        return turns_until(who, name) <= 0
    die, needed = scene.roll(name, 6, who, personal=True), recharges_on(ability)
    back = not die.at_most(needed - 1)
    scene.record(Checked(who.id, f"{name} recharge", die.shown, needed, "success" if back else "failure"))
    return back


def spent_uses(scene: Scene[Any], who: Combatant) -> list[tuple[str, Ability]]:
    """Their abilities that are short of any of their uses."""
    health = scene.system.wording.pools
    lowered = [name for name, pool in who.pools.items() if pool.now < pool.max and name not in health]
    if not lowered:
        return []
    found = [(name, scene.grammar.ability(scene.state, section, name, who)) for name in lowered for section in SECTIONS]
    return [(name, ability) for name, ability in found if ability and ability.period]
