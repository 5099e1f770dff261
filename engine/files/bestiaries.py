"""`add --from`: everyone in a file, or one monster out of a roster, a game's own file or a folder of those."""

import os
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...events.commands import Add, AddMany
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from .. import limits
from ..commands.keys import bind_keys
from ..commands.names import bare, find
from ..commands.newcomers import as_it_is, laid_over
from ..kit.rules import Rules
from ..kit.system import Roster
from ..kit.textfiles import File, Upload, read_file
from .rosters import read_roster


def read_newcomers(
    source: File,
    rules: Rules[Any],
    state: State,
    name: str = "",
    keys: Sequence[str] = (),
    count: int | None = None,
    force: bool = False,
) -> tuple[Add | AddMany, list[str]]:
    """The command that adds them, with `keys` laid over each one's own, and warnings of what was passed over."""
    given = bind_keys(rules.grammar, state, keys, "add")
    folder = os.fspath(source) if not isinstance(source, Upload) and os.path.isdir(source) else ""
    file = read_file(_file_for(name, folder) if folder else source, "roster", limits.ROSTER_BYTES)
    own = rules.system.read_file and rules.system.read_file(rules.tables(state), file)
    roster = _named(own, "" if folder else name, file) if own else read_roster(file, rules, state, name, force=force)
    members = [
        replace(
            each,
            keys=laid_over(rules.grammar, bind_keys(rules.grammar, state, each.keys, "add"), given)
            if given
            else each.keys,
        )
        for each in roster.members
    ]
    if count is None and not name:
        return AddMany(tuple(members), force=force), list(roster.warnings)
    if len(members) > 1:
        raise Misuse(
            f"--count goes with one name, and {file.name} holds several.", "Write add NAME --from FILE --count N."
        )
    member = replace(members[0], count=members[0].count if count is None else count, force=force)
    return as_it_is(rules.grammar, member), list(roster.warnings)


def _file_for(name: str, folder: str) -> str:
    """The file that is named for a monster, as goblin-warrior.json is for Goblin Warrior."""
    if not name:
        raise Misuse(f"{folder} is a folder.", f"Name a monster in it, as in add Wolf --from {folder}; or name a file.")
    try:
        files = sorted(entry.name for entry in os.scandir(folder) if entry.is_file() and entry.name[0] != ".")
    except OSError as error:
        raise Refusal(f"The folder {folder} cannot be read: {error.strerror}.", "Check its permissions.") from None
    stem = find(name, dict.fromkeys(os.path.splitext(file)[0] for file in files), f"file in {folder} for")
    file, *twins = [file for file in files if os.path.splitext(file)[0] == stem]
    if twins:
        raise Refusal(f"{folder} has both {file} and {twins[0]}.", "Name one of them after --from.")
    return os.path.join(folder, file)


def _named(roster: Roster, name: str, file: Upload) -> Roster:
    """A file's only monster takes the name that is given, and of several it picks one."""
    if not name:
        return roster
    members = {member.name: member for member in roster.members}
    member = members[find(name, members, f"monster in {file.name} called")] if len(members) > 1 else roster.members[0]
    if len(members) == 1 and bare(name) != bare(member.name):
        member = replace(member, name=name)
    return replace(roster, members=(member,))
