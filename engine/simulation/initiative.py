"""Who goes first in a fight that has not begun. That is luck like any other, so each simulated fight has its own."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any

from ...events.commands import Command, Next, Order, Set
from ...events.entries import Action
from ...events.event_types import Rolled, StatSet
from ...projections.state import State
from ..commands.given_dice import ENGINE_ROLLS
from ..kit.scene import Scene


def has_begun(state: State) -> bool:
    everyone = state.combatants.values()
    return state.round > 1 or any(who.deeds or (who.turn == "over" and who.conscious) for who in everyone)


def fixed_by_gm(actions: Iterable[Action], state: State) -> frozenset[str]:
    """Those whose place in the order was typed, and not rolled or worked out."""
    typed: dict[str, bool] = {}
    for action in actions:
        if set_now := [event.who for event in action.events if type(event) is StatSet and event.stat == "init"]:
            rolled = [event.who for event in action.events if type(event) is Rolled and event.name == "init"]
            typed |= {who: who not in rolled for who in set_now}
    return frozenset([*[who for who in typed if typed[who]], *[move.who for move in state.moves]])


def rolling_afresh(state: State, fixed: Collection[str]) -> tuple[str, ...]:
    rolled = [id for id, who in state.combatants.items() if "init" in who.stats and id not in fixed and not who.gone]
    return () if has_begun(state) else tuple(rolled)


def new_rolls(rolling: Sequence[str]) -> Set:
    return Set(rolling[0], (f"init={ENGINE_ROLLS}",), tuple(rolling[1:]))


def tie_breaks(scene: Scene[Any], fixed: Collection[str], tie_order: Sequence[str]) -> Iterator[Command]:
    """A tie between sides that the rules leave to the order of joining goes by `tie_order` instead."""
    everyone = scene.state.combatants
    initiative = {id: scene.system.initiative(scene, everyone[id]) for id in tie_order if id not in fixed}
    for _, group in groupby(sorted(initiative, key=initiative.__getitem__), key=initiative.__getitem__):
        tied = list(group)
        if len({everyone[id].side for id in tied}) > 1:
            yield from (Order(later, "after", earlier) for earlier, later in pairwise(tied))


def first_turn(state: State) -> Iterator[Command]:
    """Where the GM has already given it to someone, it goes to whoever now comes first."""
    first = next(id for id in state.order if not state.combatants[id].gone)
    if state.turn not in ("", first):
        yield Next(first)
