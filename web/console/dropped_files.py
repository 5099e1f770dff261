"""What a file that is dropped on the console holds. Its form then names the file in an ordinary command."""

from ...engine import Fight, Upload
from ...engine.commands.newcomers import members_of
from ...engine.commands.options import SIDES
from ...engine.files.rulebook_diff import departures, idle_warnings
from ...engine.files.rulebooks import load_book
from ...engine.files.tables import read_table
from ...events.commands import Add
from ...events.refusal import Refusal
from ..rendering import render
from ..uploads import kind_of


def preview(fight: Fight, file: Upload) -> str:
    match kind_of(file.name):
        case "roster":
            return _roster(fight, file)
        case "rulebook":
            book = load_book(file)
            return render("other_book", file=file.name, house=departures(book), warnings=idle_warnings(book))
        case "export":
            raise Refusal(f"{file.name} is a whole fight, and cannot join this one.", "Drop it on the home page.")


def _roster(fight: Fight, file: Upload) -> str:
    """One that cannot join as a whole may still serve as a bestiary, a row at a time."""
    sides = dict.fromkeys([*SIDES, *[who.side for who in fight.state.combatants.values()]])
    try:
        command, warnings = fight.read_roster(file)
    except Refusal as refusal:
        if len(rows := _rows(fight, file)) < 2:
            raise
        return render("roster", file=file.name, members=rows, warnings=[], sides=sides, refusal=str(refusal))
    return render("roster", file=file.name, members=members_of(command), warnings=warnings, sides=sides, refusal="")


def _rows(fight: Fight, file: Upload) -> list[Add]:
    try:
        table, rows, _ = read_table(file, fight.rules.system)
        return [Add(name) for row in rows if (name := table.name(row))]
    except Refusal:
        return []
