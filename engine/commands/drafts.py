"""From what was typed to an action that is ready to be judged."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from ...events.commands import Command
from ...events.entries import Action, Die
from ...events.working import Warned
from ...projections.state import State
from ..kit.rules import Rules
from .bind import bind
from .doubts import doubts
from .given_dice import GivenDice, bind_dice
from .grammar import verb_of
from .lines import split
from .newcomers import newcomers
from .parse import Request, parse
from .write import dice_words, write

Words = str | Sequence[str]
"""A line, or its words."""


class Draft(Struct, frozen=True):
    """An action not yet judged, the dice typed with it, and the fields of its command that were typed."""

    action: Action
    given: list[Die]
    typed: tuple[str, ...]
    why: str = ""
    doubts: tuple[Warned, ...] = ()


def words_of(words: Words) -> list[str]:
    return split(words) if isinstance(words, str) else list(words)


def draft(
    rules: Rules[Any], state: State, command: Command | Request | Words, dice: GivenDice, number: int, depth: int
) -> Draft:
    request = Request(command) if isinstance(command, Command) else command
    if not isinstance(request, Request):
        request = parse(words_of(request), rules.system, state)
    bound = bind(rules, state, request.command)
    doubted = doubts(verb_of(rules.system, bound), request.command, state)
    given = bind_dice(rules, state, bound, number, {**request.dice, **dice})
    action = Action(number, bound, said(rules, state, bound, number, given), depth)
    return Draft(action, given, rules.system.typed(bound).__struct_fields__, request.why, doubted)


def said(rules: Rules[Any], state: State, command: Command, number: int, dice: Sequence[Die]) -> str:
    """A bound command and its dice as one line."""
    names: dict[str, str] = {}
    if any(die.of for die in dice):
        names = {who.id: who.name for who in state.combatants.values()}
        names |= {id: member.name for id, member in newcomers(rules, state, command, number).items()}
    return write(
        command, rules.system, state, dice_words([die for die in dice if not die.of or die.of in names], names)
    )
