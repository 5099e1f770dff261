"""`demo`: a short, real fight."""

import os
import re
import shutil
import sys
from itertools import count
from textwrap import shorten, wrap

import click

from ...engine import limits
from ...engine.commands.quoting import quote
from ...engine.files.rulebooks import load_book
from ...engine.games.registry import game_named
from ...engine.kit.textfiles import read_text
from ...engine.table.replies.reply import Reply
from ...projections.styled_text import INDENT, Line, line, plain, table
from .. import completion
from ..session import Session
from .options import own_command
from .run import run_script

NEXT_STEPS = {
    "serve --open": "open this fight in your browser, or start your own there",
    "play": "carry on at a prompt",
    "explain": "see the dice and sums behind the last action",
    "--help": "list every command",
}
WIDTH = 100


@own_command("demo", "demo --rules {book}")
@click.option(
    "--rules",
    "book",
    metavar="BOOK",
    shell_complete=completion.books,
    type=os.path.expanduser,
    default="5e",
    help="The rulebook to play it under (default 5e).",
)
def command(session: Session, book: str) -> None:
    """Watch a short sample fight.

    Its file and its transcript are left in this folder.
    """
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
            session.show(Reply(None, [line(shorten(f"> {text}", WIDTH, placeholder=" ..."), "strong")]))

    replies = run_script(session, "The demo", script, narrate)
    session.destination(f"{stem}.md", force=False)(session.fight.export("md"))
    recap = session.fight.export("text", brief=True)
    lines = [each for reply in replies for each in _without_sums(reply.lines)]
    lines += [line(), line("# The recap, ready to post.", "warning"), line("> export --brief --format text", "strong")]
    lines += [part for text in recap.splitlines() if text for part in _wrapped(line(text))]
    lines += [line(), line(f"The fight is in {path}, and the whole story in {stem}.md. Type next:", "strong")]
    lines += table([[f"{_program()} {words}", (what, "quiet")] for words, what in NEXT_STEPS.items()], INDENT)
    session.as_json = as_json
    data = {"file": path, "transcript": f"{stem}.md", "after": session.fight.status()}
    session.show(Reply(data, lines[1:] if lines[0] == line() else lines))


def _without_sums(lines: list[Line]) -> list[Line]:
    """An action's reply without its dice and arithmetic, which would bury the story."""
    if not lines or not plain(lines[0]).startswith("#"):
        return lines
    told = [spans for spans in lines if any(tone != "quiet" for text, tone in spans if text.strip())]
    return [part for spans in told for part in _wrapped(spans)]


def _wrapped(spans: Line) -> list[Line]:
    if len(plain(spans)) <= WIDTH:
        return [spans]
    return [line(text, spans[-1][1]) for text in wrap(plain(spans), WIDTH, subsequent_indent=INDENT)]


def _program() -> str:
    """How to run this program again. `uv run` puts it on a PATH that the user's shell does not have."""
    if "UV" in os.environ:
        return "uv run shieldlog"
    return "shieldlog" if shutil.which("shieldlog") else quote(sys.argv[0])
