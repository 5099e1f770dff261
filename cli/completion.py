"""Tab completion, which click does. Here are the values that only we know, and bash's way with K=V."""

import re
import shlex
from collections.abc import Iterable
from contextlib import suppress
from typing import get_args

import click
from click.shell_completion import BashComplete, CompletionItem, add_completion_class

from ..engine.commands.complete import Completion, fitting, ruling_completions
from ..engine.commands.verbs import VERBS
from ..engine.fight import Fight
from ..engine.files.rulebooks import built_in_books, built_in_names, load_book
from ..engine.games.registry import rules_of
from ..engine.table.completions import completions
from ..events.entries import DicePolicy
from ..events.refusal import Refusal
from ..projections.state import State
from ..projections.text import printable
from . import current_fight
from .session import Session


def words_of_verb(ctx: click.Context, words: list[str], incomplete: str) -> list[CompletionItem]:
    """For a line of the engine's grammar, or its first word."""
    verb = VERBS.get(words[0]) if words else None
    if verb and (flag := verb.flag_named(words[-1])) and flag.kind == "file":
        return [CompletionItem(incomplete, type="file")]
    found = completions(_fight(ctx), words, incomplete)
    if len(found) == 1 and found[0].text.endswith("=") and not ctx.obj:
        found.append(Completion(f"{found[0].text}VALUE"))  # A shell would put a space after a sole completion.
    return items_of(found)


def books(_: click.Context, __: click.Parameter, incomplete: str) -> list[CompletionItem]:
    return items_of(fitting(incomplete, map(Completion, built_in_names())))


def fights(_: click.Context, __: click.Parameter, incomplete: str) -> list[CompletionItem]:
    names = [name.removesuffix(current_fight.ENDING) for name in current_fight.fights_here()]
    return items_of(fitting(incomplete, map(Completion, names)))


def dice_policies(_: click.Context, __: click.Parameter, incomplete: str) -> list[CompletionItem]:
    return items_of(fitting(incomplete, map(Completion, get_args(DicePolicy))))


def encounters(ctx: click.Context, _: click.Parameter, incomplete: str) -> list[CompletionItem]:
    return words_of_verb(ctx, ["log", "--encounter"], incomplete)


def rulings(ctx: click.Context, _: click.Parameter, incomplete: str) -> list[CompletionItem]:
    """Of the book that --rules names."""
    with suppress(Refusal):
        return items_of(ruling_completions(rules_of(load_book(ctx.params["book"] or "")).grammar, State(), incomplete))
    return []


def variants(ctx: click.Context, option: click.Parameter, incomplete: str) -> list[CompletionItem]:
    """WHO=NAME for a tactic, and after --versus the game's other books and the rulings too."""
    if not (fight := _fight(ctx)):
        return []
    rules, state, versus = fight.rules, fight.state, option.name == "versus"
    who, equals, _ = incomplete.partition("=")
    found: list[Completion] = []
    if not equals:
        found += [Completion(f"{each.name}=") for each in state.combatants.values() if not each.gone]
        others = built_in_books(rules.book.system) if versus else []
        found += [Completion(book.name) for book in others if book.name != rules.book.name]
    elif who not in rules.book.rulings:
        from ..engine.simulation.tactics import described

        found += [Completion(f"{who}={name}", says) for name, says in described(rules.system).items()]
    found = fitting(incomplete, found)
    return items_of(found + ruling_completions(rules.grammar, state, incomplete) if versus else found)


def items_of(found: Iterable[Completion]) -> list[CompletionItem]:
    return [CompletionItem(each.text, help=printable(each.help) or None) for each in found]


def _fight(ctx: click.Context) -> Fight | None:
    with suppress(Refusal, OSError):
        return (ctx.find_object(Session) or Session(ctx.find_root().params["file"])).fight
    return None


@add_completion_class
class Bash(BashComplete):
    """Bash parts words at = and :, replaces only the last piece, and inserts a completion unquoted."""

    marks = 0

    def get_completion_args(self) -> tuple[list[str], str]:
        pieces, last = super().get_completion_args()
        words: list[str] = []
        for piece in [*pieces, last]:
            if words and (piece in ("=", ":") or words[-1].endswith(("=", ":"))):
                words[-1] += piece
            else:
                words.append(piece)
        if words[-1].startswith("--") and "=" in words[-1]:
            words[-1:] = words[-1].split("=", 1)
        self.marks = len(re.findall("[=:]", words[-1]))
        return words[:-1], words[-1]

    def format_completion(self, item: CompletionItem) -> str:
        piece = re.split("[=:]", item.value, maxsplit=self.marks)[-1] if self.marks else item.value
        return f"{item.type},{shlex.quote(piece)}"
