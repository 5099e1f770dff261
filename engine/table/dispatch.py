"""Sending a line to whatever answers its verb. Most are imported on use, so that an attack starts quickly."""

from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from typing import cast

from msgspec.structs import replace

from ...events.refusal import Misuse
from ..commands.grammar import verb_named
from ..commands.lines import check_words
from ..commands.parse import names_a_file, request_of
from ..commands.reading import read
from ..commands.words import Verb
from ..fight import Fight
from ..kit.questions import Answers, DieQuestion, Question
from .pending import ActionOrder, Order, PlainOrder, writes
from .replies.reply import Reply, Terms


def answer(fight: Fight, words: Sequence[str], terms: Terms | None = None) -> Reply:
    """Do what the words say, asking nothing. Raises `Refusal`, `DieNeeded` among them, having written nothing."""
    _, result = begin(fight, words, replace(terms or Terms(), offers=False))
    if isinstance(result, DieQuestion):
        raise result.needed
    return cast(Reply, result)


def begin(fight: Fight, words: Sequence[str], terms: Terms) -> tuple[Order, Reply | Question]:
    """Read a line, and carry it out as far as it goes before another program can write."""
    if not words:
        raise Misuse("No command is given.", "Type one, such as status.")
    check_words(words[:1])
    verb = verb_named(fight.rules.system, words[0])
    with fight.batch() if writes(verb) else nullcontext():
        order = read_order(fight, verb, words[1:], terms)
        return order, order.carry_out()


def read_order(fight: Fight, verb: Verb, words: Sequence[str], terms: Terms) -> Order:
    """The words that follow a verb."""
    check_words(words)
    if names_a_file(fight.rules.system, [verb.name, *words]):
        from .replies.actions import add_roster

        respond = partial(add_roster, fight, [verb.name, *words])
    elif verb.command:
        state = fight.state
        draft = fight.draft(request_of(verb, words, fight.rules.system, state), terms.dice)
        rollers = frozenset[str]() if getattr(draft.action.command, "secret", False) else terms.rollers
        answers = replace(Answers.to(draft, offers=terms.offers), asks_rest=terms.asks_rest, rollers=rollers)
        return ActionOrder(fight, verb, fight.head, state, draft, answers)
    else:
        if verb.group == "Correct":
            from .replies.corrections import ANSWERS
        else:
            from .replies.views import ANSWERS
        respond = partial(ANSWERS[verb.name], fight, *read(verb, words))
    return PlainOrder(fight, verb, fight.head, [verb.name, *words], terms, respond)
