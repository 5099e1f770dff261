"""Stopping after an attack roll, so that a player can react."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..events.working import Reckoned, Rolled
from ..projections.narration import narrate
from ..projections.state import State
from ..projections.voice import Voice
from .drafting import Draft, said
from .judging import Judge, decide
from .scene import Paused, Scene
from .system import Reaction


class Choice(Struct, frozen=True):
    """A reaction that is open. Do `line` with the reactor's face as the die `die`, or with none."""

    words: tuple[str, ...]
    who: str
    line: str
    die: str


class ReactionOpen(Exception):
    """The attack is rolled, and nothing is written. Do one of the `choices`, or `line` for no reaction."""

    def __init__(self, headline: str, line: str, why: str, choices: list[Choice]) -> None:
        super().__init__(headline)
        self.headline, self.line, self.why, self.choices = headline, line, why, choices


def open_reactions(scene: Scene[Any]) -> list[Reaction]:
    """Those open against the scene's command, if it names none."""
    return scene.system.reactions(scene, scene.command) if scene.system.reactions else []


def offer_reactions(judge: Judge, state: State, draft: Draft) -> None:
    """Raise `ReactionOpen` if one of the party could react to this action."""
    action = draft.action
    reactions = [reaction for reaction in open_reactions(judge.scene(state, action)) if reaction.who.in_party]
    if not reactions:
        return
    scene = judge.scene(state, action, draft.given, forced=action.command.force)
    scene.pauses = True
    try:
        decide(scene)
    except Paused:
        choices = [Choice(each.words, each.who.name, _line(judge, state, draft, each), each.die) for each in reactions]
        raise ReactionOpen(_headline(scene, state, draft), action.said, draft.why, choices) from None


def _line(judge: Judge, state: State, draft: Draft, reaction: Reaction) -> str:
    dice = [replace(die, name=reaction.renames.get(die.name, die.name)) for die in draft.given]
    return said(judge.rules, state, reaction.command, draft.action.number, dice)


def _headline(scene: Scene[Any], state: State, draft: Draft) -> str:
    passage = narrate(replace(draft.action, events=tuple(scene.events)), Voice(scene.system.wording, state.copy()))
    faces = next(event.faces for event in reversed(scene.events) if isinstance(event, Rolled))
    total = next(event.total for event in reversed(scene.events) if isinstance(event, Reckoned))
    deed = passage.headline.text.rpartition(":")[0] if passage else draft.action.said
    return f"{deed}: {'/'.join(map(str, faces))} on the die, {total} in all."
