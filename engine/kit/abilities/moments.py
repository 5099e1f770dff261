"""Which abilities a sum or an event is the moment of, and for whom."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ....events.event_types import (
    ConditionEnded,
    Event,
    Healed,
    Origin,
    RoundStarted,
    TurnEnded,
    TurnStarted,
    Wounded,
)
from ....projections.state import Held
from ..rules import Holder, event_key
from ..scene import Scene
from .compiled import Compiled, Part
from .variables import Context, context_in

NEARBY = 20
"""How many events may lie between the two halves of one blow."""


class Due(Struct, frozen=True):
    """One that an event has set off, by way of its `causes`; or, with no event, one that has added to a sum."""

    ability: Compiled
    part: Part
    context: Context
    causes: tuple[str, ...] = ()


class Waiting(Struct, frozen=True):
    """A part of an ability, and its owner. A condition waits once for each of its sources, as it is `held`."""

    ability: Compiled
    part: Part
    owner: str
    held: Held | None

    def context(self, scene: Scene[Any], actor: str, target: str) -> Context:
        origin = (self.held and self.held.origin) or Origin()
        source = origin.source if origin.source in scene.state.combatants else ""
        return replace(context_in(scene, actor, target, self.owner), source=source, slot=origin.slot)


def waiting(scene: Scene[Any], holders: Iterable[Holder]) -> Iterator[Waiting]:
    for section, name, each, owner in holders:
        ability = scene.rules.compiled(section, name, each)
        held = scene[owner].conditions.get(name) if section == "conditions" else None
        for instance in reversed(held.instances) if held else [None]:
            yield from (Waiting(ability, part, owner, instance) for part in ability.parts)


def set_off(scene: Scene[Any], index: int, causes: tuple[str, ...]) -> Iterator[Due]:
    """By the event at this index."""
    event, command = scene.events[index], scene.command
    if not scene.rules.follows(scene.state, type(event)):
        return
    who: str = getattr(event, "who", "")
    actor, targets = command.actor or getattr(command, "by", ""), command.all_targets or ("",)
    for each in waiting(scene, list(scene.rules.holders(scene.state, event_key(type(event)), who or actor))):
        ability, part = each.ability, each.part
        is_theirs = who in ("", each.owner) or part.says_whose
        if is_theirs and ability.name not in causes and (heeded := _as_heeded(scene, ability, part, index)):
            context = each.context(scene, actor, who if who in targets else targets[0])
            yield Due(ability, part, replace(context, who=who, event=heeded), causes)


def _as_heeded(scene: Scene[Any], ability: Compiled, part: Part, index: int) -> Event | None:
    """Unless it asks which pool: to spend one's own is no wound, and to an ability a blow through two pools is one."""
    event = scene.events[index]
    if part.event is not type(event):
        return None
    if not isinstance(event, (Wounded, Healed)) or "event.pool" in part.step.names:
        return event
    if event.pool not in scene.system.wording.pools:
        return None
    if ability.section == "rules" or not isinstance(event, Wounded):
        return event
    if _same_blow(event, reversed(scene.events[max(0, index - NEARBY) : index])):
        return None
    rest = _same_blow(event, scene.events[index + 1 : index + NEARBY])
    return replace(event, amount=event.amount + rest.amount) if rest else event


def _same_blow(wound: Wounded, nearby: Iterable[Event]) -> Wounded | None:
    other = next((each for each in nearby if type(each) is not ConditionEnded), None)
    is_same = type(other) is Wounded and (other.who, other.by) == (wound.who, wound.by) and other.pool != wound.pool
    return cast(Wounded, other) if is_same else None


def is_at_once(due: Due) -> bool:
    """A house rule always waits, as the fights that were stored with one did."""
    return due.ability.section != "rules" and isinstance(due.context.event, (TurnStarted, TurnEnded, RoundStarted))
