"""Which abilities a sum or an event is the moment of, and for whom."""

from collections.abc import Iterable, Iterator
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ....events.event_types import (
    ConditionEnded,
    Event,
    Healed,
    RoundStarted,
    TurnEnded,
    TurnStarted,
    Wounded,
)
from ...commands.abilities import held_by
from ..rules import event_key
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


def waiting(scene: Scene[Any], key: str, own: str) -> Iterator[tuple[Compiled, Part, str]]:
    """The parts of each ability that waits for this moment, with its owner. A rule's is whoever's `own` it is."""
    rules, state = scene.rules, scene.state
    written = rules.moments(state).get(key, {})
    found = [(place, own) for place in written if place[0] == "rules"]
    for who in state.combatants.values() if len(found) < len(written) else ():
        if who.in_the_fight or who.id == own:
            found += [(place, who.id) for place in held_by(who) if place in written]
    for place, owner in found:
        ability = rules.compiled(*place, written[place])
        yield from ((ability, part, owner) for part in ability.parts)


def context_for(scene: Scene[Any], ability: Compiled, actor: str, target: str, owner: str) -> Context:
    held = scene[owner].conditions.get(ability.name) if ability.section == "conditions" else None
    source = held.source if held and held.source in scene.state.combatants else ""
    return replace(context_in(scene, actor, target, owner), source=source)


def set_off(scene: Scene[Any], index: int, causes: tuple[str, ...]) -> Iterator[Due]:
    """By the event at this index."""
    event, command = scene.events[index], scene.command
    if not scene.rules.follows(scene.state, type(event)):
        return
    who: str = getattr(event, "who", "")
    actor, targets = command.actor or getattr(command, "by", ""), command.all_targets or ("",)
    for ability, part, owner in waiting(scene, event_key(type(event)), who or actor):
        is_theirs = who in ("", owner) or part.says_whose
        if is_theirs and ability.name not in causes and (heeded := _as_heeded(scene, ability, part, index)):
            context = context_for(scene, ability, actor, who if who in targets else targets[0], owner)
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
