"""`import`."""

import os

import click

from ...engine import Fight
from ...engine.table.replies.reply import Reply
from ...projections.styled_text import line
from ..session import Session
from ..terminal import progress
from .new import make_current, target_file
from .options import FilePath, own_command


@own_command("import", "import ambush.jsonl")
@click.argument("file", type=FilePath())
def command(session: Session, file: str) -> None:
    """Restore a fight from a backup.

    FILE is what `export --format jsonl` wrote. The new fight is named after it, unless -f gives a name.
    """
    path = target_file(session, os.path.splitext(os.path.basename(file))[0])
    with Fight.from_jsonl(file, path, progress=progress) as fight:
        data = {"file": path, "name": fight.name, "entries": fight.head, "seal": fight.seal}
        lines = [line(f"Imported entries 1 to {fight.head} into {path}. Seal {fight.seal}", "strong")]
    session.show(Reply(data, lines + make_current(session, path)))
