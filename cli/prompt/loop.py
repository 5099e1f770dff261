"""The prompt: read a line, do it, and go on whatever went wrong."""

import os
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import get_args

import click
from click.shell_completion import CompletionItem

from ...engine.commands.name_matching import find
from ...engine.files.rulebooks import built_in_names, load_book
from ...engine.table.completions import reaction_completions
from ...engine.table.questions import WaitingForChoice, WaitingForDie
from ...events.commands import AddMany
from ...events.entries import DicePolicy
from ...events.refusal import Refusal
from ...projections.styled_text import line
from ...projections.text import counted
from .. import current_fight
from ..completion import items_of
from ..main import run_line
from ..questions import OVERTAKEN, Asked
from ..session import Session
from ..terminal import complain, show_lines
from .commands import complete_line, do_line
from .line_editor import LineEditor
from .toolbar import FightView

RECALLED = 200
"""How many of the fight's actions the history begins with."""

BLANK_MEANS: dict[type, str] = {WaitingForChoice: "none", WaitingForDie: "shieldlog rolls"}


class Prompt:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._view = FightView(session)
        actions = session.fight.timeline.actions[-RECALLED:] if session.has_fight() else []
        past = [action.said for action in actions if not isinstance(action.command, AddMany)]
        self._editor = LineEditor(self._view.toolbar, self._view.news, past)

    def run(self) -> None:
        """Until EOFError."""
        session = self._session
        session.ask = self._ask
        with self._forgiving(), session.staying():
            if not session.has_fight():
                offer_a_fight(session, self._editor)
        show_lines([line("help lists the commands, Tab completes, and Ctrl-D leaves.", "quiet")])
        while True:
            with self._forgiving():
                self._view.look()
                typed = self._editor.command(self._view.label, partial(complete_line, session))
                self._do_all(typed.splitlines())

    @contextmanager
    def _forgiving(self) -> Generator[None]:
        try:
            yield
        except KeyboardInterrupt:
            show_lines(self._view.news())  # it may have come too late to stop a write
        except (Refusal, click.ClickException) as refusal:
            complain(str(refusal))
        except OSError as error:
            complain(f"{error.filename or 'A file'} cannot be used: {error.strerror}.")

    def _do_all(self, lines: Sequence[str]) -> None:
        """Several lines come from a paste. Each may count on those before it, so a refusal stops the rest."""
        show_lines(self._view.news())
        for done, text in enumerate(lines, 1):
            try:
                do_line(self._session, text)
            except Refusal as refusal:
                if done == len(lines):
                    raise
                left = f"Stopped at line {done}, with {counted(len(lines) - done, 'more line')} not done."
                raise Refusal(refusal.cause, f"{refusal.mend} {left}") from None
            self._view.look()

    def _ask(self, label: str, asked: Asked) -> str:
        def offer(words: list[str], incomplete: str) -> list[CompletionItem]:
            return (
                items_of(reaction_completions(asked, words, incomplete)) if isinstance(asked, WaitingForChoice) else []
            )

        if asked is None:
            show_lines(self._view.news())
            complain(f"{OVERTAKEN} Enter does it now; Ctrl-C drops it.")
            return self._editor.answer(label, offer, "go ahead with it")
        return self._editor.answer(label, offer, BLANK_MEANS.get(type(asked), ""))


BOOK = "dq-try146"
POLICIES: tuple[str, ...] = get_args(DicePolicy)


def offer_a_fight(session: Session, editor: LineEditor) -> None:
    """Start one from three answers, or go on with one that is here. -f names the file, and so saves a question."""

    def ask(label: str, choices: Sequence[str], default: str, check: Callable[[str], object] = str) -> str:
        def offer(_: Sequence[str], incomplete: str) -> list[CompletionItem]:
            return [CompletionItem(choice) for choice in choices if choice.startswith(incomplete)]

        while True:
            text = editor.answer(f"{label} [{default}]: ", offer, "").strip() or default
            try:
                check(text)
            except Refusal as refusal:
                complain(str(refusal))
            else:
                return text

    here = [name.removesuffix(current_fight.ENDING) for name in current_fight.fights_here()]
    missing = f"There is no {session.named} yet." if session.named else "No fight is chosen here."
    show_lines([line(f"{missing} Answer to start one, or press Ctrl-C to skip this.")])
    name: list[str] = []
    if not session.named:
        name = [ask(f"Name (a new one, or {', '.join(here)})" if here else "Name", here, "fight")]
        if os.path.isfile(current_fight.file_of(name[0])):
            run_line(session, ["use", "--", *name])
            return
    book = ask(f"Rulebook ({', '.join(built_in_names())})", built_in_names(), BOOK, load_book)
    dice = ask(f"Who rolls ({', '.join(POLICIES)})", POLICIES, POLICIES[0], lambda text: find(text, POLICIES, "choice"))
    run_line(session, ["new", "--rules", book, "--dice", dice, "--", *name])
