"""`demo`: a short, real fight."""

import os
import re
import shutil
import sys
from itertools import count

import click

from ...engine import limits
from ...engine.commands.quoting import quote
from ...engine.files.rulebooks import load_book
from ...engine.games.registry import game_named
from ...engine.kit.textfiles import read_text
from ...engine.table.replies.reply import Reply
from ...projections.styled_text import INDENT, line, table
from .. import completion
from ..session import Session
from .options import own_command
from .run import run_script

NEXT_STEPS = {
    "log": "the story so far",
    "explain": "the working of the last action",
    "undo": "take it back",
    "play": "go on at a prompt",
    "serve": "go on in a browser",
    "--help": "every command",
}


@own_command("demo", "demo --rules newera")
@click.option(
    "--rules",
    "book",
    metavar="BOOK",
    shell_complete=completion.books,
    type=os.path.expanduser,
    default="dq-try146",
    help="The rulebook to play it under (default dq-try146).",
)
def command(session: Session, book: str) -> None:
    """Play a short fight, and leave its file and its transcript in this folder."""
    rules = load_book(book)
    script = read_text(os.path.join(game_named(rules.system).folder, "demo.txt"), "demo", limits.SCRIPT_BYTES)
    stems = ("demo" if number == 1 else f"demo-{number}" for number in count(1))
    stem = next(stem for stem in stems if not any(os.path.lexists(stem + ending) for ending in (".fight", ".md")))
    path = session.named = session.named or f"{stem}.fight"
    script = re.sub(r"(?m)^new --rules \S+", lambda _: f"new --rules {quote(book)}", script)
    as_json, session.as_json = session.as_json, False

    def narrate(text: str) -> None:
        if text.startswith("#"):
            session.show(Reply(None, [line(), line(text, "warning")]))
        else:
            session.show(Reply(None, [line(f"> {text}", "strong")]))

    replies = run_script(session, "The demo", f"{script}\nexport -o {stem}.md", narrate)
    lines = [each for reply in replies for each in reply.lines]
    lines += [line(), line(f"The fight is in {path}, and its transcript in {stem}.md. Type next:", "strong")]
    lines += table([[f"{_program()} {words}", (what, "quiet")] for words, what in NEXT_STEPS.items()], INDENT)
    session.as_json = as_json
    session.show(Reply({"file": path, "transcript": f"{stem}.md", "after": session.fight.status()}, lines))


def _program() -> str:
    """How to run this program again. `uv run` puts it on a PATH that the user's shell does not have."""
    if "UV" in os.environ:
        return "uv run shieldlog"
    return "shieldlog" if shutil.which("shieldlog") else quote(sys.argv[0])
