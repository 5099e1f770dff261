"""`export`."""

import click

from ...engine.files.exports import ENDINGS, FOR_POSTING, format_of
from ...engine.table.replies.reply import Reply
from ...events.refusal import Misuse
from ...projections.styled_text import line
from .. import completion
from ..session import Session
from .options import FilePath, force_option, own_command


@own_command("export", "export --players -o ambush.html")
@click.option(
    "--format",
    metavar="FORMAT",
    type=click.Choice(list(ENDINGS), case_sensitive=False),
    help=f"One of {', '.join(ENDINGS)}. By default it goes by the ending of -o, or is md.",
)
@click.option("--players", is_flag=True, help="The players' copy, with no secrets. The default for discord.")
@click.option("--gm", is_flag=True, help="The GM's copy, with secrets. The default for every other format.")
@click.option("--brief", is_flag=True, help="Just the recap: who fought, what mattered, how it ended.")
@click.option("--encounter", metavar="N", type=int, shell_complete=completion.encounters, help="Only this encounter.")
@click.option("--rounds", metavar="A-B", help="Only these rounds, of this encounter or of --encounter.")
@click.option("-o", "--output", metavar="FILE", type=FilePath(readable=False), help="Save it to this file.")
@force_option
def command(
    session: Session,
    format: str | None,
    players: bool,
    gm: bool,
    brief: bool,
    encounter: int | None,
    rounds: str | None,
    output: str | None,
    force: bool,
) -> None:
    """Write out the story of the fight, or a backup of it.

    The jsonl format is a backup that `import` reads, and script is a file of commands for `run`.
    """
    format = format or format_of(output or "")
    if players and gm:
        raise Misuse("--players and --gm do not go together.", "Give one.")
    players = players or (format in FOR_POSTING and not gm)
    document = session.fight.export(format, players=players, encounter=encounter, rounds=rounds, brief=brief)
    data = {"format": format, "players": players, "seal": session.fight.seal}
    if not output or output == "-":
        session.show(Reply(data | {"text": document}, [], document))
        return
    session.destination(output, force=force)(document)
    copy = "the players' copy" if players else "the GM's copy"
    session.show(Reply(data | {"file": output}, [line(f"Wrote {copy} to {output}, as {format}.")]))
