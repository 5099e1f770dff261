"""From what was typed to an action that is ready to be judged."""

from collections.abc import Sequence

from msgspec import Struct

from ...events.commands import Command
from ...events.entries import Action, Die
from ...events.event_types import Warned
from ...projections.state import State
from .bind import bind
from .given_dice import GivenDice, bind_dice
from .grammar import Grammar
from .newcomers import newcomers
from .parse import Request, parse
from .quoting import split
from .typos import typo_warnings
from .write import dice_words, write

Words = str | Sequence[str]
"""A line, or its words."""


class Draft(Struct, frozen=True):
    """An action not yet judged, the dice typed with it, and the fields of its command that were typed."""

    action: Action
    given: list[Die]
    typed: tuple[str, ...]
    why: str = ""
    warnings: tuple[Warned, ...] = ()


def words_of(words: Words) -> list[str]:
    return split(words) if isinstance(words, str) else list(words)


def draft(
    grammar: Grammar, state: State, command: Command | Request | Words, dice: GivenDice, number: int, depth: int
) -> Draft:
    request = Request(command) if isinstance(command, Command) else command
    if not isinstance(request, Request):
        request = parse(words_of(request), grammar, state)
    bound = bind(grammar, state, request.command)
    warned = typo_warnings(grammar.verb_of(bound), request.command, state)
    given = bind_dice(grammar, state, bound, number, {**request.dice, **dice})
    action = Action(number, bound, said(grammar, state, bound, number, given), depth)
    return Draft(action, given, grammar.typed(bound).__struct_fields__, request.why, warned)


def said(grammar: Grammar, state: State, command: Command, number: int, dice: Sequence[Die]) -> str:
    """A bound command and its dice as one line."""
    names: dict[str, str] = {}
    if any(die.of for die in dice):
        names = {who.id: who.name for who in state.combatants.values()}
        names |= {id: member.name for id, member in newcomers(grammar, state, command, number).items()}
    return write(command, grammar, state, dice_words([die for die in dice if not die.of or die.of in names], names))
