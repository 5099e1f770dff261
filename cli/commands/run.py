"""`run`: a script, written whole or not at all."""

from collections.abc import Callable
from contextlib import ExitStack

import click

from ...engine import limits
from ...engine.commands.grammar import find_verb
from ...engine.commands.name_matching import matches
from ...engine.commands.quoting import split
from ...engine.kit.textfiles import filled_lines, read_text
from ...engine.table.replies.reply import Reply
from ...events.refusal import Refusal
from ...projections.progress import with_progress
from ...projections.styled_text import line
from ..main import run_line
from ..session import Session, Unfinished
from ..terminal import progress, show, show_lines
from . import COMMANDS
from .new import make_current
from .options import FilePath, own_command

NOT_IN_SCRIPTS = ("use", "demo", "samples", "import", "play", "run", "serve")


@own_command("run", "run ambush.txt")
@click.argument("script", type=FilePath())
def command(session: Session, script: str) -> None:
    """Play a file of commands, one on each line.

    It may begin with `new`. If any line is refused, nothing is saved.
    """
    text = read_text(script, "script", limits.SCRIPT_BYTES, lambda text: show_lines([line(text, "warning")], err=True))
    replies = run_script(session, script, text)
    try:
        for reply in replies:
            show(reply, as_json=reply.data is not None)
    except OSError as error:
        if isinstance(error, BrokenPipeError) or not any(reply.document for reply in replies):
            raise
        raise _unfinished(script, f"its export is cut short: {error.strerror}.") from None


def run_script(
    session: Session, name: str, script: str, before_each: Callable[[str], None] | None = None
) -> list[Reply]:
    """Returns the replies, which nobody should see until the whole script is safely stored."""
    replies = session.held = list[Reply]()
    session.script = name
    is_new = None
    try:
        with ExitStack() as whole:
            for number, text in with_progress(filled_lines(script), script.count("\n"), "Running", progress):
                if before_each:
                    before_each(text)
                try:
                    if words := split(text):
                        verb = _verb(words[0], first=is_new is None)
                        if is_new is None and not (is_new := verb == "new"):
                            whole.enter_context(session.fight.batch())
                        run_line(session, words)
                except Refusal as refusal:
                    raise Refusal(
                        f"{name}, line {number}: {refusal.cause}", f"{refusal.mend} Nothing was written.".strip()
                    ) from None
        if is_new is None:
            raise Refusal(f"{name} holds no commands.", "Write one a line, as you would type it.")
        if is_new:
            session.fight.save_as(session.path)
            show_lines(make_current(session, session.path), err=True)
    except BaseException:
        if is_new:
            session.switch(None)
        raise
    finally:
        owed, session.owed = session.owed, []
        session.held = session.script = None
    failures: list[str] = []
    for _, write in owed:
        try:
            write()
        except Refusal as refusal:
            failures.append(refusal.cause)
    if failures:
        raise _unfinished(name, " ".join(failures))
    return replies


def _unfinished(script: str, failure: str) -> Unfinished:
    return Unfinished(f"All of {script} is stored, but {failure}", "Export again; do not run it again.")


def _verb(text: str, *, first: bool) -> str:
    verb = find_verb(text, COMMANDS) if text not in COMMANDS and matches(text, COMMANDS) else text
    if verb in NOT_IN_SCRIPTS or (verb == "new" and not first):
        raise Refusal(
            f"{verb} cannot be used here in a script.",
            "A script plays one fight, and only its first command may be new.",
        )
    return verb
