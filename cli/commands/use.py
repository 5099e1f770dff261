"""`use`."""

import os

import click

from ...engine import Fight
from ...engine.commands.name_matching import find
from ...engine.table.replies.reply import Reply
from ...projections.styled_text import line
from .. import completion, current_fight
from ..session import Session
from .new import make_current
from .options import own_command


@own_command("use", "use ambush")
@click.argument("words", metavar="[NAME]", nargs=-1, type=os.path.expanduser, shell_complete=completion.fights)
def command(session: Session, words: tuple[str, ...]) -> None:
    """Switch to another fight, or list those in this folder."""
    here, name = current_fight.fights_here(), " ".join(words)
    if not words:
        now = session.path if session.has_fight() else None
        lines = [line(f"* {file}", "strong") if file == now else line(f"  {file}") for file in here]
        session.show(
            Reply({"fights": here, "current": now}, lines or [line("There are no fights here: `new` starts one.")])
        )
        return
    path = current_fight.existing(name)
    if not os.path.isfile(path):
        stems = [file.removesuffix(current_fight.ENDING) for file in here]
        hint = "`new` starts one, and `act WHO NAME` uses an ability or an item."
        path = current_fight.file_of(find(name.removesuffix(current_fight.ENDING), stems, "fight here called", hint))
    with Fight.open(path) as fight:
        lines = [line(f"Now playing {path}, under {fight.rules.book.name}.")]
    session.show(Reply({"fights": here, "current": path}, lines + make_current(session, path)))
