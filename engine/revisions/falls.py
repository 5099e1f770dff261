"""Falls, and all that came with them, which a correction never copies: they follow from today's numbers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ... import events
from ...events.commands import Condition
from ...events.entries import Action
from ...events.event_types import AnyEvent, Working
from ...projections.evolve import advance, fold
from ...projections.state import Combatant, Pool, State
from ...projections.timeline import split_by_turn
from ..kit.judge import idle_scene
from ..kit.rules import Rules
from ..kit.scene import Scene
from ..kit.turns import DEATH_DICE

UP, OUT, DEAD = range(3)
DOWN = ("dead", "unconscious")
FALLS = (events.FellUnconscious, events.Died)
BROUGHT = (events.KnockedProne, events.ConditionEnded, events.ItemDropped, events.OrderMoved, events.Marked, Working)


def standing(who: Combatant) -> int:
    return DEAD if "dead" in who.conditions else UP if who.conscious else OUT


def standing_with(scene: Scene[Any], who: Combatant, pools: Mapping[str, Pool]) -> int:
    """By these numbers alone, as if they had joined with them."""
    trial = idle_scene(scene.rules, scene.state)
    them = trial[who.id]
    them.pools, them.conditions = pools, {}
    scene.system.settle(trial, them, {})
    return standing(them)


def falls_in(rules: Rules[Any], action: Action) -> list[tuple[str, range]]:
    """Whose each fall is, and the places of all its events.

    One that the GM imposed as a condition does not count, since no number is behind it.
    """
    if isinstance(rules.grammar.typed(action.command), Condition):
        return []
    found: list[tuple[str, range]] = []
    all_events = action.events
    turn_ends = {place - event.brought for place, event in enumerate(all_events) if type(event) is events.TurnEnded}
    for start, fall in enumerate(all_events):
        if isinstance(fall, FALLS):
            end = start + 1
            while end < len(all_events) and end not in turn_ends and _is_brought(rules, all_events[end]):
                end += 1
            found.append((fall.who, range(start, end)))
    return found


def _is_brought(rules: Rules[Any], event: AnyEvent) -> bool:
    return isinstance(event, BROUGHT) or (
        type(event) is events.ConditionGained and event.condition in rules.system.dying
    )


def without_falls(rules: Rules[Any], action: Action) -> Action:
    places = {place for _, span in falls_in(rules, action) for place in span}
    return replace(action, events=tuple([event for place, event in enumerate(action.events) if place not in places]))


class Fall(Struct, frozen=True):
    """The states just `before` a fall and `after` it, its events, and all that has been played since."""

    before: State
    after: State
    events: tuple[AnyEvent, ...]
    later: list[Action]


def falls_of(rules: Rules[Any], who: str, state: State, actions: Sequence[Action]) -> list[Fall]:
    """In these actions, which begin in this state."""
    found: list[Fall] = []
    state = state.copy()
    for position, action in enumerate(actions):
        for faller, span in falls_in(rules, action):
            if faller == who:
                cuts = action.events[: span.start], action.events[span.start : span.stop], action.events[span.stop :]
                first, fall, rest = (replace(action, events=part) for part in cuts)
                before = fold([first], state)
                found.append(Fall(before, fold([fall], before), fall.events, [rest, *actions[position + 1 :]]))
        advance(state, action)
    return found


def lost_to_death_rolls(who: str, actions: Sequence[Action]) -> Iterator[events.Wounded]:
    for part in (part for action in actions for part in split_by_turn(action)):
        if any(type(event) is events.Rolled and event.who == who and event.name in DEATH_DICE for event in part.events):
            yield from [event for event in part.events if type(event) is events.Wounded and event.who == who]
