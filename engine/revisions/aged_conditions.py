"""What has become of a condition by now, had someone gained it earlier."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ... import events
from ...events.entries import Action
from ...events.event_types import Event
from ...events.refusal import Refusal
from ...projections.state import Held, State
from ..kit import by_hand, turns
from ..kit.judge import idle_scene
from ..kit.rules import Rules
from ..kit.scene import Scene


def aged(rules: Rules[Any], state: State, id: str, name: str, later: Iterable[Action]) -> Held | None:
    """The game's own rules are shown the turns, rounds and rests since, with this condition alone in the fight.

    Where a die would decide, as a flat check does, the condition stays.
    """
    scene = idle_scene(rules, state)
    held = scene[id].conditions.get(name)
    for each in scene.state.combatants.values():
        each.conditions = {name: held} if held and each.id == id else {}
    for action in later if held else ():
        scene.command = rules.grammar.typed(action.command)
        if scene.system.before_action and not action.void:
            with suppress(Refusal):
                scene.system.before_action(scene)
        for event in action.events:
            with suppress(Refusal):
                _pass(scene, event, id)
        scene.events.clear()
        if id not in scene.state.combatants or name not in scene[id].conditions:
            return None
    return held and scene[id].conditions[name]


def _pass(scene: Scene[Any], event: Event, id: str) -> None:
    scene.dice.policy = "engine" if type(event) is events.EncounterBegan else "table"
    match event:
        case events.TurnStarted(who):
            scene[who].turn = "waiting"
            turns.start_turn(scene, scene[who])
        case events.TurnEnded(who):
            scene.state.turn = scene[who].id
            turns.end_turn(scene)
        case events.RoundStarted():
            turns.start_round(scene)
        case events.ActionsSpent(who):
            scene.end(scene[who], *scene.system.until_next_action)
        case events.Rested(targets) if id in targets:
            by_hand.rest(scene, events.Rest((id,)))
        case events.EncounterBegan():
            by_hand.encounter(scene, events.Encounter())
        case _:
            pass
