"""The reactions that a revision opens, and that nobody had when the action was played."""

from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Action
from ...projections.state import State
from ...projections.text import listed
from ..commands.grammar import Grammar
from ..commands.parse_flags import is_flag
from ..commands.quoting import join, split
from ..commands.verbs import WITH
from ..commands.write import write
from ..kit.judge import Judge
from ..kit.questions import ChoiceKey, open_choices
from ..kit.scene import Offer, Scene
from ..kit.system import Reaction

Choices = dict[ChoiceKey, Reaction]
MOST_TOLD = 3


class NewReactions:
    """Those of a later action in the `state` that it now meets. What was open in the one it `met` was declined."""

    def __init__(self, judge: Judge, met: State, state: State, action: Action) -> None:
        self._judge, self._met, self._state, self._action = judge, met, state, action

    def __call__(self, scene: Scene[Any], offer: Offer) -> Choices:
        if scene.outcome in (None, self._action.outcome) and not self._stand_otherwise:
            return {}  # To list the same reactions again would take longer than to judge the action.
        return {key: choice for key, choice in open_choices(offer).items() if key not in self._declined}

    @cached_property
    def _stand_otherwise(self) -> bool:
        """Whether those in the action differ, but for their pools."""
        for id in (self._action.command.actor, *self._action.command.all_targets):
            was, now = self._met.combatants.get(id), self._state.combatants.get(id)
            if was != now and not (was and now and replace(was, pools=now.pools) == now):
                return True
        return bool(self._action.void)

    @cached_property
    def _declined(self) -> set[ChoiceKey]:
        keys: set[ChoiceKey] = set()
        self._judge.listener = lambda _, offer: keys.update(open_choices(offer))
        if not self._action.void:
            self._judge.again(self._met, self._action)
        self._judge.listener = None
        return keys


class Missed(Struct, frozen=True):
    """The choices that nobody was asked about, of a command in this state."""

    state: State
    command: Command
    choices: Choices


def missed_in_words(grammar: Grammar, missed: Mapping[int, Missed], *flags: str) -> list[str]:
    """By action: what could have been done, with the line that does it."""
    told: list[str] = []
    for number, each in missed.items():
        if len(told) == MOST_TOLD:
            return [*told, f"There are more chances to react, from #{number} on."]
        choices = list(each.choices.values())
        given, with_it = (split(write(command, grammar, each.state)) for command in (each.command, choices[0].command))
        who = listed(list(dict.fromkeys([choice.who.name for choice in choices])), "or")
        what = listed(list(dict.fromkeys([choice.words[0].removesuffix("-by") for choice in choices])), "or")
        mend = join(["amend", str(number), *_without(with_it, given), *flags])
        told.append(f"In #{number}, {who} could have reacted with {what}: `{mend}`.")
    return told


def _without(words: list[str], given: list[str]) -> list[str]:
    """Those that a reaction adds to a line, from its first new flag on. Flags are always written in one order."""
    if joined := [word for flag, word in pairwise(words) if flag == WITH.flag and word not in given]:
        return [WITH.flag, joined[0]]
    start = next((place for place, word in enumerate(words) if is_flag(word) and word not in given), len(words))
    return list(takewhile(lambda word: not (is_flag(word) and word in given), words[start:]))
