"""Judging a command on the side, to learn what the rules would make of it."""

from typing import Any

from ...events.commands import Command
from ...projections.state import State
from ..commands.bind import bind
from .dice import Dice
from .judge import decide
from .rules import Rules
from .scene import Scene


def rehearse(rules: Rules[Any], state: State, command: Command, *, forced: bool) -> Scene[Any]:
    """The scene as it ends, with throwaway dice. Newcomers get ids that no real action gives."""
    scene = Scene(rules, state, bind(rules, state, command), -len(state.combatants), Dice("", 0, "engine"))
    scene.forced = forced
    decide(scene, pass_turn=False)
    return scene
