"""`simulate`."""

import click
from msgspec.structs import asdict

from ...engine import limits
from ...engine.table.replies.reply import Reply
from ...events.refusal import Misuse, Refusal
from ...projections.styled_text import line
from .. import completion, current_fight
from ..session import Session
from ..terminal import show
from .options import FilePath, force_option, own_command


@own_command("simulate", "simulate --fights 500 -o report.html")
@click.option("--fights", metavar="N", type=int, default=2000, help="How many times to play it (default 2000).")
@click.option("--seed", metavar="N", default="1", help="The same seed gives the same result (default 1).")
@click.option("--at", metavar="N", type=int, help="Start from just after action N.")
@click.option(
    "--versus",
    metavar="CHANGE",
    shell_complete=completion.variants,
    multiple=True,
    help=f"Compare with up to {limits.VERSUS} changes: a rulebook, a RULING=CHOICE, or a tactic as WHO=NAME.",
)
@click.option(
    "--tactic",
    "tactics",
    metavar="WHO=NAME",
    shell_complete=completion.variants,
    multiple=True,
    help="How someone or a group fights, such as party=save-slots or foes=spread.",
)
@click.option("--area", metavar="N", type=int, default=2, help="How many foes an area effect catches (default 2).")
@click.option(
    "--keep",
    metavar="NAME",
    type=FilePath(readable=False),
    help="Save a typical fight as NAME.fight, and one more for each --versus.",
)
@click.option("--jobs", metavar="N", type=int, help="Use at most N processor cores (default: all).")
@click.option(
    "-o", "--output", metavar="FILE", type=FilePath(readable=False), help="Save the report as a web page with charts."
)
@force_option
def command(
    session: Session,
    fights: int,
    seed: str,
    at: int | None,
    versus: tuple[str, ...],
    tactics: tuple[str, ...],
    area: int,
    keep: str | None,
    jobs: int | None,
    output: str | None,
    force: bool,
) -> None:
    """Play the fight out many times, to see how it usually goes.

    The fight itself does not change.
    """
    from ...engine.simulation.report import report_lines
    from ...engine.simulation.run import Interrupted

    if keep is not None and session.held is not None:
        raise Refusal("A script cannot --keep a fight, as the script may yet fail.", "Simulate after the script.")
    if keep == "":
        raise Misuse("--keep needs a name.", "Write it like --keep typical.")
    if output is not None and not output.lower().endswith((".html", ".htm")):
        raise Misuse(
            f'-o writes a web page, and "{output}" is not named as one.', "End it in .html; --json prints data."
        )
    write_page = output and session.destination(output, force=force)
    try:
        found = session.fight.simulate(
            fights,
            seed=seed,
            at=at,
            versus=versus,
            tactics=tactics,
            keep=keep and current_fight.file_of(keep),
            jobs=jobs,
            area=area,
        )
    except Interrupted as stop:
        found = stop.simulation
        if session.held is not None:  # Ctrl-C still ends a script
            show(Reply(found, report_lines(found)), as_json=session.as_json)
            raise
    lines = report_lines(found)
    lines += [line(f"Kept a typical fight under {each.name} as {each.kept}.") for each in found.variants if each.kept]
    if write_page:
        write_page(found.html())
        lines.append(line(f"Wrote the page to {output}."))
    session.show(Reply(asdict(found) | {"file": output}, lines))
