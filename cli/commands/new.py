"""`new`."""

import os

import click

from ...engine import Fight
from ...engine.commands.name_matching import exact
from ...engine.files.rulebook_diff import idle_warnings
from ...engine.files.rulebooks import built_in_names
from ...engine.table.replies.reply import Reply
from ...events.logfile import check_file_name
from ...events.refusal import Misuse, Refusal
from ...projections.styled_text import Line, line, status_lines
from .. import completion, current_fight
from ..session import Session
from .options import own_command


def target_file(session: Session, name: str | None) -> str:
    """The file that `new` or `import` makes."""
    path = session.named or (current_fight.file_of(name) if name else current_fight.in_environment() or "fight.fight")
    check_file_name(path)
    if os.path.lexists(path):
        raise Refusal(
            f"{path} already exists, and a fight is never overwritten.",
            "Choose another name, as with -f FILE, or `use` it.",
        )
    return path


def make_current(session: Session, path: str) -> list[Line]:
    """Go on with a file that was just made. Returns any warning."""
    session.switch(path)
    try:
        current_fight.choose(path)
    except Refusal as refusal:
        return [line(str(refusal), "warning")]
    other = current_fight.in_environment()
    overridden = other and not session.named and current_fight.existing(other) != path
    return (
        [line(f"{current_fight.VARIABLE} still names {other}; unset it to play this fight.", "warning")]
        if overridden
        else []
    )


def _check_words(words: list[str]) -> None:
    """Refuse a rulebook or a ruling that stands without its flag, and a name of several words."""
    books = [word for word in words if exact(word, built_in_names()) or word.endswith(".toml")]
    if books or len(words) > 1:
        rulings = [word for word in words if "=" in word]
        name = "-".join([word for word in words if word not in books + rulings]) or "NAME"
        mended = ["new", name, "--rules", *(books[:1] or ["BOOK"]), *[f"--rule {ruling}" for ruling in rulings]]
        raise Misuse("new takes one name, and all else by its flag.", f"Write {' '.join(mended)}.")


def _put_away(earlier: Fight, sequel: Fight) -> list[str]:
    """Whoever joins holds one weapon, so a second is still to be readied."""
    held = {who.name: {item.name for item in who.holding} for who in earlier.state.combatants.values()}
    return [
        f"{who.name}'s {name} is put away: `ready` takes it in hand again."
        for who in sequel.state.combatants.values()
        for name in sorted(held[who.name] & {item.name for item in who.items.values()} - {*sequel[who.name].holding})
    ]


@own_command("new", "new ambush --rules {book}")
@click.argument("name", required=False, type=os.path.expanduser)
@click.argument("strays", nargs=-1, metavar="")
@click.option(
    "--rules",
    "book",
    metavar="BOOK",
    shell_complete=completion.books,
    type=os.path.expanduser,
    help=f"The rulebook: {', '.join(built_in_names())}, or a file of your house rules.",
)
@click.option(
    "--rule",
    "rulings",
    metavar="RULING=CHOICE",
    multiple=True,
    shell_complete=completion.rulings,
    help="Choose a ruling.",
)
@click.option(
    "--dice",
    metavar="WHO",
    shell_complete=completion.dice_policies,
    help="Who rolls real dice: nobody (engine, the default), the party, or the whole table.",
)
@click.option(
    "--seed", metavar="N", help="Make shieldlog's rolls repeatable. By default the seed is random and secret."
)
@click.option(
    "--from",
    "old",
    metavar="OLD",
    shell_complete=completion.fights,
    type=os.path.expanduser,
    help="Copy the living party, the rulebook and the rulings from an earlier fight.",
)
@click.option("--rested", is_flag=True, help="With --from, the party starts rested. Shields stay damaged.")
@click.option("--why", metavar="TEXT", default="", help="Your reason, which is kept in the log.")
def command(
    session: Session,
    name: str | None,
    strays: tuple[str, ...],
    book: str | None,
    rulings: tuple[str, ...],
    dice: str | None,
    seed: str | None,
    old: str | None,
    rested: bool,
    why: str,
) -> None:
    """Start a new fight.

    It is saved as NAME.fight, or in the file that -f names, and becomes this folder's fight. No file is overwritten.
    """
    if strays or not (book or old):
        _check_words([name, *strays] if name else [])
    if bool(book) == bool(old):
        raise Misuse("new needs either --rules BOOK or --from OLD.", f"The books are {', '.join(built_in_names())}.")
    if rested and not old:
        raise Misuse("--rested goes with --from.", "Name the old fight, or leave it out.")
    path = target_file(session, name)
    title = os.path.basename(name or path).removesuffix(current_fight.ENDING)
    if book:
        fight = Fight.new(None, book, name=title, rulings=rulings, dice=dice or "engine", seed=seed, why=why)
        warnings = idle_warnings(fight.rules.book)
    else:
        with Fight.open(current_fight.existing(old or "")) as earlier:
            fight = earlier.sequel(None, name=title, rested=rested, rulings=rulings, dice=dice, seed=seed, why=why)
            warnings = _put_away(earlier, fight)
    status, policy = fight.status(), fight.dice
    lines = [line(f"Started {path} under {status.rulebook}.", "strong")]
    if old:
        lines.append(line(f"It is a copy: correcting {old} will not change it. To stay in one file, use `encounter`."))
    lines += [line(warning, "warning") for warning in warnings]
    lines += status_lines(status, fight.rules.system.wording) if status.combatants else []
    if session.held is None:
        with fight:
            fight.save_as(path)
        lines += make_current(session, path)
    else:
        session.switch(path, fight)
    data = {
        "number": 1,
        "file": path,
        "name": title,
        "rulebook": status.rulebook,
        "rulings": status.rulings,
        "dice": policy,
        "warnings": warnings,
    }
    session.show(Reply(data, lines))
