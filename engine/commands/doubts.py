"""Warnings of words that have a meaning, but perhaps not the one that was meant."""

import re
from collections.abc import Iterator

from ...events.commands import Add, Cast, Command, Condition, Leave, Note, RollDice
from ...events.working import Warned
from ...projections.state import State
from .lookup import cast_of, find_several, group_named, members_for
from .names import exact, nearest
from .words import Verb


def doubts(verb: Verb, command: Command, state: State) -> tuple[Warned, ...]:
    """Of a command that binds, as it was typed."""
    found = (*_groups_missed(verb, command, state), *_names_in_text(command, state), *_terms_in_text(command))
    return tuple(map(Warned, found))


def _groups_missed(verb: Verb, command: Command, state: State) -> Iterator[str]:
    for word in (*verb.args, *verb.flags):
        for text in word.values_in(command) if word.takes_groups else ():
            if group := group_named(text, state):
                meant = find_several(text, state, command)
                if set(members_for(group, command)) - set(meant):
                    yield f'"{text}" is taken for {state.combatants[meant[0]].name} alone, though it is also a group.'


def _names_in_text(command: Command, state: State) -> Iterator[str]:
    match command:
        case Leave():
            words, doubt = command.reason.split()[:1], "the reason: leave takes one name or group"
        case Condition(end=False):
            words, doubt = [command.name], "the name of the condition"
            yield from _names_beside(command.name.split(), state)
        case Cast(target=""):
            words, doubt = command.spell.split()[1:][-1:], "part of the spell: --at names a target"
        case RollDice(by="", text=str()):
            words, doubt = command.text.split()[:1], "text: --by names who rolls"
        case Note(secret=False) if " --why " in command.text:
            yield "--why is taken for text, which the players see: a reason of several words needs quotes."
            return
        case _:
            return
    yield from (f'"{word}" is taken for {doubt}.' for word in words if exact(word, cast_of(state)))


def _names_beside(words: list[str], state: State) -> Iterator[str]:
    """As in `condition Ann Onix prone` and `condition Ann blessed Onyx`."""
    cast = cast_of(state)
    if len(words) > 1 and (near := nearest(words[0], cast, 0.75)) and words[0][:1].isupper():
        yield f'"{words[0]}" is taken for part of the condition, and not for {near[0]}.'
    elif len(words) == 2 and exact(words[1], cast):
        yield f'"{words[1]}" is taken for part of the condition: names come before it.'


def _terms_in_text(command: Command) -> Iterator[str]:
    match command:
        case Condition(end=False, rounds=None, until=""):
            if found := re.search(r" (for$|until (?:the )?(?:start|end|next)\b)", command.name):
                yield f'"{found[1]}" is taken for part of the name, and ends nothing: --rounds N and --until do.'
        case Add() if counts := [key[6:] for key in command.keys if key.startswith("count=")]:
            yield f"count={counts[0]} is taken for the key that begins so: --count {counts[0]} adds several."
        case RollDice(text=str()) if found := re.search(r"\b(dis)?adv(antage)?$|^dis$", command.text):
            if "k" not in command.dice:
                yield f'"{found[0]}" is taken for text: 2d20kh1 keeps the higher die, and 2d20kl1 the lower.'
        case _:
            pass
