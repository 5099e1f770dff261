"""Offering to start a fight, where the prompt finds none."""

import os
from collections.abc import Callable, Sequence
from typing import get_args

from click.shell_completion import CompletionItem

from ...engine.commands.names import find
from ...engine.files.rulebooks import built_in_names, load_book
from ...events.entries import DicePolicy
from ...events.refusal import Refusal
from ...projections.telling.layout import line
from .. import current_fight
from ..main import run_line
from ..session import Session
from ..terminal import complain, show_lines
from .line_editor import LineEditor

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
