"""Every blow that a combatant's shields took, and every mending."""

from collections.abc import Iterable

from msgspec import Struct

from ..events.entries import Action
from ..events.shields import DurabilityLost, ShieldMended, ShieldStruck
from .evolve import evolve
from .state import State


class Mark(Struct, frozen=True):
    """What one action did to one shield. `lost` is negative for a mending, and `by` is a name."""

    number: int
    round: int
    shield: str
    by: str | None
    lost: int
    now: int
    max: int


def shield_history(actions: Iterable[Action], who: str) -> list[Mark]:
    marks: dict[tuple[int, str], Mark] = {}
    state = State()
    for action in actions:
        for event in action.events:
            evolve(state, event)
            if not isinstance(event, (ShieldStruck, DurabilityLost, ShieldMended)) or event.who != who:
                continue
            shield = state.combatants[who].items[event.item]
            if shield.kind != "shield":
                continue
            earlier = marks.get((action.number, shield.id))
            by, lost = (earlier.by, earlier.lost) if earlier else (None, 0)
            if isinstance(event, ShieldStruck):
                by = state.combatants[event.by].name if event.by else None
            else:
                lost += event.amount if isinstance(event, DurabilityLost) else -event.amount
            marks[action.number, shield.id] = Mark(
                action.number, state.round, shield.name, by, lost, shield.now, shield.max
            )
    return list(marks.values())
