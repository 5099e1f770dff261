"""One run of the program: its fight, opened once, and where its replies go."""

from __future__ import annotations

import gc
import os
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from ..engine import Fight
from ..engine.commands.declarations import Verb
from ..engine.commands.parse import read
from ..engine.commands.verbs import VERBS
from ..engine.table.questions import WaitingForDie
from ..engine.table.replies.reply import Reply, RunOptions
from ..engine.table.sitting import Finished, OpenQuestion, Sitting
from ..events.refusal import Refusal
from . import current_fight
from .terminal import confirm, progress, show

if TYPE_CHECKING:
    from .questions import Ask


class NoFight(Refusal):
    def __init__(self) -> None:
        use = "choose one with `use NAME`, or " if current_fight.fights_here() else ""
        super().__init__("No fight is chosen in this folder.", f"To begin, {use}start one with `new NAME --rules 5e`.")


class Unfinished(Refusal):
    """Unlike any other refusal, it comes after the fight was written."""


class Session:
    """`named` is the file that -f names. While a script runs, `held` gathers its replies until all is written.

    The prompt sets `ask`, to put questions in its own way and to stop for reactions.
    """

    def __init__(self, named: str | None = None, as_json: bool = False) -> None:
        self.named = named and os.path.expanduser(named)
        self.as_json = as_json
        self.held: list[Reply] | None = None
        self.script: str | None = None
        self.owed: list[tuple[str, Callable[[], None]]] = []
        self.ask: Ask | None = None
        self.at_prompt = False
        self._fight: Fight | None = None
        self._path: str | None = None

    @property
    def path(self) -> str:
        path = self._path or self.named or current_fight.in_environment() or current_fight.chosen()
        if not path:
            raise NoFight
        return current_fight.existing(path)

    @property
    def fight(self) -> Fight:
        if self._fight is None:
            gc.disable()  # A log holds no cycles, and to search a campaign's for them is a sixth of the wait.
            try:
                self._fight = Fight.open(self.path, progress=progress)
                gc.freeze()
            finally:
                gc.enable()
        return self._fight

    def has_fight(self) -> bool:
        try:
            return self._fight is not None or os.path.exists(self.path)
        except NoFight:
            return False

    def game_verbs(self) -> dict[str, Verb]:
        """Those of the fight's game, if there is a fight that can be read."""
        with suppress(Refusal):
            return self.fight.rules.grammar.verb_words
        return {}

    def switch(self, path: str | None, fight: Fight | None = None) -> None:
        self.close()
        self._path, self._fight = path, fight

    @contextmanager
    def staying(self) -> Generator[None]:
        """For one command of many. Once there is a fight, only a command that succeeds moves on from it."""
        before = self._path = self.path if self.has_fight() else None
        if before:
            self.named = None  # or `new` would want to make that file again
        try:
            yield
        finally:
            self._path = self._path or before

    def close(self) -> None:
        if self._fight:
            self._fight.close()
            self._fight = None

    @property
    def can_ask(self) -> bool:
        """A script holds the lock, so it never waits for an answer."""
        on_terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
        return self.held is None and (on_terminal or self.ask is not None)

    def show(self, reply: Reply) -> None:
        if self.held is None:
            show(reply, as_json=self.as_json)
        else:
            self.held.append(Reply(reply.data, []) if self.as_json else Reply(None, reply.lines, reply.document))

    def destination(self, path: str, *, force: bool) -> Callable[[str], None]:
        """Make sure of the file that -o names, and return what writes it: in a script, once the whole is stored.

        One that is there is replaced only with --force, or a yes on a terminal.
        """
        from ..engine.files.exports import FileExists, save

        kept = {
            self.path: "the fight",
            current_fight.POINTER: "this folder's choice of fight",
            self.script: "this script",
        }
        for other, what in kept.items():
            if other and _is_same(path, other):
                raise Refusal(f"{path} holds {what}, which is never overwritten.", "Choose another name.")
        try:
            save(path, "", force=force, trial=True)
        except FileExists:
            if not (force := self.can_ask and confirm(f"{path} already exists. Replace it?")):
                raise
        if not force and any(_is_same(path, other) for other, _ in self.owed):
            raise Refusal(f"An earlier line writes {path}.", "Choose another name, or add --force to replace it.")

        def write(document: str) -> None:
            save(path, document, force=force, trial=self.held is not None)
            if self.held is not None:
                self.owed.append((path, lambda: save(path, document, force=force)))

        return write

    def play(self, words: Sequence[str]) -> None:
        """Answer one command of the engine's grammar, asking for the table's dice where there is a terminal."""
        if words[0] == "rules" and not self.has_fight():
            from ..engine.table.replies.rulebooks import describe_book, list_books

            values, _ = read(VERBS["rules"], words[1:])
            self.show(describe_book(values["book"], values.get("name", "")) if "book" in values else list_books())
            return
        sitting = Sitting(self.fight)
        asks = self.can_ask
        result = sitting.enter(words, RunOptions(offers=self.ask is not None and asks, asks_rest=asks, compares=asks))
        if isinstance(result, Finished) and not result.asks:
            self.show(result.reply)
        elif isinstance(result, OpenQuestion) and isinstance(result.waiting, WaitingForDie) and not asks:
            raise result.waiting.question.needed
        else:
            from .questions import ask_in_shell, ask_until_done

            self.show(ask_until_done(sitting, result, self.ask or ask_in_shell, renews=self.ask is not None))


def _is_same(path: str, other: str) -> bool:
    try:
        return os.path.samefile(path, other)
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)


def shell_flags(words: list[str]) -> tuple[list[str], bool, bool]:
    """A verb's words without --json, whether that was among them, and whether help was asked for."""
    own = words[: words.index("--")] if "--" in words else words
    return (
        [word for word in own if word != "--json"] + words[len(own) :],
        "--json" in own,
        bool({"--help", "-h"} & {*own}),
    )
