"""Completing any command, for the prompt and the shells: the engine's verbs, and those declared with click."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import pairwise

import click
from click.shell_completion import CompletionItem

from ..engine import Fight
from ..engine.commands.complete import Completion, fitting, ruling_completions
from ..engine.commands.names import matches
from ..engine.commands.verbs import VERBS
from ..engine.files.rulebooks import built_in_names, load_book
from ..engine.games.registry import rules_of
from ..engine.table.completions import completions
from ..events.refusal import Refusal
from ..projections.state import State
from . import current_fight
from .command_list import COMMANDS, GROUPS, OWN_COMMANDS
from .main import command_named
from .session import Session

Item = CompletionItem


def complete(session: Session, words: Sequence[str], incomplete: str) -> list[Item]:
    """An item of the type "file" stands for any path."""
    fight = _fight_of(session)
    if not words:
        own = [Completion(name, command_named(name).get_short_help_str(200)) for name in _own_names(incomplete)]
        found = completions(fight, words, incomplete) + own
        return items_of(sorted(found, key=lambda each: GROUPS.index(COMMANDS.get(each.text, "Fight"))))
    names = matches(words[0], COMMANDS)
    if len(names) != 1:
        return [] if names else items_of(completions(fight, words, incomplete))
    if fight and names[0] == "simulate" and words[-1] in ("--versus", "--tactic"):
        return items_of(_variants(fight, incomplete, versus=words[-1] == "--versus"))
    if names[0] == "export" and words[-1] == "--encounter":
        return items_of(completions(fight, ["log", "--encounter"], incomplete))
    if names[0] in OWN_COMMANDS:
        return complete_own(command_named(names[0]), words[1:], incomplete)
    if (flag := VERBS[names[0]].flag_named(words[-1])) and flag.kind == "file":
        return [Item(incomplete, type="file")]
    return items_of(completions(fight, [names[0], *words[1:]], incomplete))


def _variants(fight: Fight, incomplete: str, *, versus: bool) -> list[Completion]:
    """WHO=NAME for a tactic, and after --versus the game's other books and the rulings too."""
    rules, state = fight.rules, fight.state
    who, equals, _ = incomplete.partition("=")
    if not equals:
        found = [Completion(f"{each.name}=") for each in state.combatants.values() if not each.gone]
        books = [load_book(name) for name in built_in_names() if versus and name != rules.book.name]
        found += [Completion(book.name) for book in books if book.system == rules.book.system]
    elif who in rules.book.rulings:
        found = []
    else:
        found = [Completion(f"{who}={name}", tactic.says) for name, tactic in rules.system.tactics.items()]
    return [*fitting(incomplete, found), *(ruling_completions(rules.grammar, state, incomplete) if versus else ())]


def _own_names(incomplete: str) -> list[str]:
    return [name for name in OWN_COMMANDS if name.startswith(incomplete.casefold())]


def complete_own(command: click.Command, words: Sequence[str], incomplete: str) -> list[Item]:
    context = click.Context(command)
    options = {flag: param for param in command.params if isinstance(param, click.Option) for flag in param.opts}
    if words and (option := options.get(words[-1])) and not option.is_flag:
        return option.shell_complete(context, incomplete) or _by_label(option.metavar or "", words, incomplete)
    if not incomplete.startswith("-"):
        arguments = [param for param in command.params if isinstance(param, click.Argument)]
        found = [item for argument in arguments for item in argument.shell_complete(context, incomplete)]
        if found or incomplete:
            return found
    return [Item(flag, help=option.help) for flag, option in options.items() if flag.startswith(incomplete)]


def _by_label(label: str, words: Sequence[str], incomplete: str) -> list[Item]:
    """An option's values, by the label that its help gives them."""
    if label == "K=V":
        book = next((name for flag, name in pairwise(words) if flag == "--rules"), "")
        with suppress(Refusal):
            return items_of(ruling_completions(rules_of(load_book(book)).grammar, State(), incomplete))
    if label == "FILE":
        return [Item(incomplete, type="file")]
    known = {
        "BOOK": built_in_names(),
        "OLD": [name.removesuffix(current_fight.ENDING) for name in current_fight.fights_here()],
    }
    choices = label.split("|") if "|" in label else known.get(label, [])
    return items_of(fitting(incomplete, map(Completion, choices)))


def _fight_of(session: Session) -> Fight | None:
    with suppress(Refusal, OSError):
        return session.fight
    return None


def items_of(found: Iterable[Completion]) -> list[Item]:
    return [Item(each.text, help=each.help or None) for each in found]
