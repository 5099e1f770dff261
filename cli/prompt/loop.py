"""The prompt: read a line, do it, and go on whatever went wrong."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from functools import partial

import click
from click.shell_completion import CompletionItem

from ...engine.table.completions import reaction_completions
from ...engine.table.waiting import Waiting, WaitingForChoice
from ...events.commands import AddMany
from ...events.refusal import Refusal
from ...projections.telling.layout import line
from ...projections.wording import counted
from ..completion import items_of
from ..questions import OVERTAKEN
from ..session import Session
from ..terminal import complain, show_lines
from .commands import complete_line, do_line
from .fight_view import FightView
from .first_fight import offer_a_fight
from .line_editor import LineEditor

RECALLED = 200
"""How many of the fight's actions the history begins with."""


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

    def _ask(self, label: str, asked: Waiting | None) -> str:
        def offer(words: list[str], incomplete: str) -> list[CompletionItem]:
            return (
                items_of(reaction_completions(asked, words, incomplete)) if isinstance(asked, WaitingForChoice) else []
            )

        if asked is None:
            show_lines(self._view.news())
            complain(f"{OVERTAKEN} Enter does it now; Ctrl-C drops it.")
            return self._editor.answer(label, offer, "it still stands")
        return self._editor.answer(label, offer, "none" if isinstance(asked, WaitingForChoice) else "the engine rolls")
