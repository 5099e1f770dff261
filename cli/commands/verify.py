"""`verify`."""

import click

from ...engine import Fight
from ...engine.revisions.verify import verify_file
from ...engine.table.replies.reply import Reply
from ...events.refusal import Misuse
from ...projections.styled_text import INDENT, line
from ...projections.text import counted
from .. import current_fight
from ..session import Session
from ..terminal import progress
from .options import FilePath, own_command


@own_command("verify", "verify")
@click.option("--seal", metavar="SEAL", help="A seal that you noted earlier. Checks that nothing up to it has changed.")
@click.option(
    "--salvage", "new", metavar="NEW", type=FilePath(), help="Copy what can be saved of a damaged fight to a new file."
)
def command(session: Session, seal: str | None, new: str | None) -> None:
    """Check that the fight's file is not damaged or tampered with.

    It prints a seal, a short code for the log so far, and lists any action that this version would work out otherwise.
    """
    if new:
        if seal:
            raise Misuse("--seal and --salvage do not go together.", "Salvage first, then check the new file's seal.")
        path = new if "." in new else current_fight.file_of(new)
        with Fight.salvage(session.path, path) as saved:
            fault = saved.fault
            data = {"file": path, "entries": saved.head, "seal": saved.seal, "fault": fault}
            copied = f"Copied entries 1 to {saved.head} to {path}, seal {saved.seal}. `use {path}` goes on with it."
        session.show(Reply(data, [*([line(fault, "warning")] if fault else []), line(copied)]))
        return
    # Opening the fight first would read it twice. But a script's entries are not yet in the file.
    verdict = verify_file(session.path, seal, progress) if session.held is None else session.fight.verify(seal)
    lines = [line(f"The record is intact from entry 1 to {verdict.entries}. Seal {verdict.seal}", "good")]
    if verdict.sealed_at:
        lines.append(line(f"The seal {seal} holds: nothing up to entry {verdict.sealed_at} has changed.", "good"))
    if verdict.drift:
        lines.append(
            line(
                f"This version would play {counted(len(verdict.drift), 'action')} differently. The log is unchanged.",
                "warning",
            )
        )
        lines += [
            line(f"{INDENT}#{each.number} {each.said}: stored {each.stored}, today {each.today}")
            for each in verdict.drift
        ]
    else:
        lines.append(line("This version of shieldlog would play every action the same way."))
    session.show(Reply(verdict, lines))
