"""`add --from`: everyone in a file, or one monster out of a roster, a game's own file or a folder of those.

A roster has a row for each combatant and a column for each key of `add`.
"""

import datetime
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any
from unicodedata import normalize

from msgspec.structs import replace

from ...events.commands import Add, AddMany
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from ...projections.text import listed
from .. import limits
from ..commands.keys import bind_keys, bind_value
from ..commands.lines import check_words
from ..commands.names import SHOWN, bare, find, shortlist
from ..commands.newcomers import as_it_is, laid_over
from ..commands.typos import DASHES
from ..commands.verbs import NAME_KEY
from ..commands.words import Key
from ..kit.judge import rehearse
from ..kit.rules import Rules
from ..kit.system import Roster
from ..kit.textfiles import File, Upload, read_file
from .grids import ERROR, Gap
from .roster_layout import COUNT_KEY, ERRORS, GridRow, RosterLayout, read_layout


def read_roster(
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
    roster = _named(own, "" if folder else name, file) if own else _read_rows(file, rules, state, name, force=force)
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


PLAIN_DASHES = dict.fromkeys(map(ord, DASHES), "-")
BLANKS = ("", "-", "--", "n/a")
TICKS = ("x", "\u2713", "\u2714")
DITTOS = ('"', "''", "\u3003", "\u201c", "\u201d", "\u201e", "\u2033", '-"-', "ditto")
SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan", "t", "s", "m", "l", "h", "g")
REMARKED = re.compile(r"([-+]?[0-9]+) *\([^()]*[^()0-9 ][^()]*\)")
"""A figure as a stat block gives it: 37 (5d10+10), or 14 (natural armour)."""
CHALLENGES = ("cr", "challenge", "challengerating")

Keys = list[tuple[int, str]]
"""Each K=V of a row, with its column."""
Remarks = defaultdict[tuple[int, str], dict[int, str]]
"""Warnings by their column and their kind, and then by row."""


def _read_rows(file: Upload, rules: Rules[Any], state: State, name: str = "", *, force: bool = False) -> Roster:
    """Everyone, as the rules would let them in, or the one row of this `name`. One bad cell refuses the whole."""
    table, rows, warnings = read_layout(file, rules.system)
    rows = _without_dittos(table, rows)
    remarks: Remarks = defaultdict(dict)
    if name:
        row = _row_named(table, rows, name)
        member = _member(table, row, _keys(rules, state, table, row, remarks))
        return Roster((member,), (*warnings, *_once_each(remarks), *_sizes(table, [row])))
    members: list[Add] = []
    for row in rows:
        keys = _keys(rules, state, table, row, remarks)
        members.append(_member(table, row, keys))
        state = _joined(rules, state, table, row, keys, force)
        if not keys and len(table.columns) > 1:
            remark = f"Row {row.number} holds only the name {table.name(row)}. If that is nobody, `undo` and delete it."
            remarks[table.name_column, "alone"][row.number] = remark
    return Roster(tuple(members), (*warnings, *_once_each(remarks), *_sizes(table, rows)))


def _once_each(remarks: Remarks) -> Iterator[str]:
    for by_row in remarks.values():
        (_, first), *rest = by_row.items()
        rows = shortlist([str(number) for number, _ in rest], "and")
        yield f"{first} Likewise row {rows}." if rest else first


def _without_dittos(table: RosterLayout, rows: list[GridRow]) -> list[GridRow]:
    """A ditto mark stands for the cell in the row above."""
    for above, row in zip([None, *rows], rows, strict=False):
        for column, cell in enumerate(row.cells):
            if column in table.columns and cell[:6].casefold() in DITTOS:
                if not above or above.number != row.number - 1 or column >= len(above.cells):
                    raise table.refusal(row, column, f"The ditto mark {cell} has nobody above it.", "Write the value.")
                row.cells[column], row.stored[column] = above.cells[column], above.stored[column]
    return rows


def _row_named(table: RosterLayout, rows: list[GridRow], text: str) -> GridRow:
    name = find(text, dict.fromkeys(map(table.name, rows)), f"row of {table.where} for")
    row, *twins = [row for row in rows if table.name(row) == name]
    if twins:
        raise table.refusal(twins[0], table.name_column, f"Row {row.number} is {name} too.", "Rename one of them.")
    return row


def _keys(rules: Rules[Any], state: State, table: RosterLayout, row: GridRow, remarks: Remarks) -> Keys:
    keys: Keys = []
    for column, (cell, stored) in enumerate(zip(row.cells, row.stored, strict=True)):
        try:
            if cell and column >= len(table.top.cells):
                raise Refusal(
                    "The row has more cells than there are headings.", "Put quotes around a cell with a comma in it."
                )
            if column in table.columns:
                key = table.columns[column].key
                _check_cell(cell, stored)
                if key.kind in ("number", "pool") and (found := REMARKED.fullmatch(cell)):
                    cell = found[1]
                    remark = f"Row {row.number}, column {table.label(column)} was read as {cell}."
                    remarks[column, "read"][row.number] = remark
                for text in _values(key, cell) if key is not NAME_KEY and not _is_size(key, cell) else ():
                    keys += [(column, f"{key.name}={value}") for value in bind_value(rules.grammar, state, key, text)]
        except Refusal as refusal:
            if column not in table.columns or table.columns[column].key.kind != "other":
                raise table.refusal(row, column, refusal.cause, refusal.mend) from None
            remark = f"Row {row.number}, column {table.label(column)} was passed over: {refusal.cause}"
            remarks[column, "passed over"][row.number] = remark
    return _with_whole_pools(table, row, keys)


def _check_cell(cell: str, stored: object) -> None:
    if isinstance(gap := ERROR if ERRORS.fullmatch(cell) else stored, Gap):
        raise Refusal(gap.cause, gap.mend)
    if isinstance(stored, (datetime.date, datetime.time, datetime.timedelta)):
        raise Refusal(
            f"The spreadsheet has made a date or time of this cell, {cell}.",
            "Format the column as text, and type it again.",
        )
    check_words([cell])


def _values(key: Key, cell: str) -> list[str]:
    """A cell's values, as `add` would have them typed."""
    cell = normalize("NFKC", cell).translate(PLAIN_DASHES).removeprefix("'").removesuffix(".")
    if cell.casefold() in BLANKS:
        return []
    if key.kind == "yes-no" and cell.casefold() in TICKS:
        return ["yes"]
    if key.kind == "other":
        # With a plain slash, a challenge rating of 1/4 would be a pool.
        cell = " ".join(cell.split()).replace("/", "\N{FRACTION SLASH}" if bare(key.name) in CHALLENGES else "/")
    parts = _listed(key, cell) if key.many and key.kind != "names" and not key.split else [cell]
    # Not three noughts: 1.000 may be a thousand.
    return [re.sub(r"(?<=[0-9])[.,]00?\Z", "", part.strip()) for part in parts if part.strip()]


def _listed(key: Key, cell: str) -> list[str]:
    """In a game's own notation, a piece that means nothing by itself goes on from the last: "1d8+3, 1d6 fire"."""
    first, *pieces = re.split(r"([,;\n])(?![^()]*\))", cell)
    parts = [first]
    for mark, piece in zip(pieces[::2], pieces[1::2], strict=True):
        try:
            if key.read and piece.strip() and parts[-1].strip():
                key.read(piece.strip())
            parts.append(piece)
        except Refusal:
            parts[-1] += mark + piece
    return parts


def _is_size(key: Key, cell: str) -> bool:
    """A creature's size in words, where the game's `size` is a number that the word does not give."""
    return key.name == "size" and key.kind == "number" and bare(cell[: limits.NAME]) in SIZES


def _sizes(table: RosterLayout, rows: list[GridRow]) -> list[str]:
    return [
        f"Column {table.label(index)} was passed over where it is a word, in row {listed(numbers[:SHOWN])}: "
        f"{column.key.name} is a number here ({column.key.help})."
        for index, column in table.columns.items()
        if (numbers := [str(row.number) for row in rows if _is_size(column.key, "".join(row.cells[index : index + 1]))])
    ]


def _with_whole_pools(table: RosterLayout, row: GridRow, keys: Keys) -> Keys:
    """A pool's columns as one key. A plain HP is whichever part the column beside it is not."""
    pools: dict[str, dict[str, tuple[int, str]]] = {}
    for index, text in keys:
        if (column := table.columns[index]).key.kind == "pool" and not column.key.many:
            pools.setdefault(column.key.name, {})[column.part] = index, text.partition("=")[2]
    for name, parts in pools.items():
        if len(parts) > 1:
            (index, now), (_, full) = parts.get("now") or parts[""], parts.get("max") or parts[""]
            now, _, own_full = now.partition("/")
            if own_full not in ("", full):
                raise table.refusal(row, index, f"{name} is given as out of both {own_full} and {full}.", "Keep one.")
            keys = [key for key in keys if table.columns[key[0]].key.name != name]
            keys.append((index, f"{name}={full if now == full else f'{now}/{full}'}"))
    return keys


def _member(table: RosterLayout, row: GridRow, keys: Sequence[tuple[int, str]]) -> Add:
    if not (name := table.name(row)):
        raise table.refusal(row, table.name_column, "The name is empty.", "Give one, or delete the row.")
    member = Add(name, tuple(key for column, key in keys if table.columns[column].key is not COUNT_KEY))
    counts = [int(key.partition("=")[2]) for column, key in keys if table.columns[column].key is COUNT_KEY]
    return replace(member, count=counts[0]) if counts and counts[0] > 1 else member


def _joined(rules: Rules[Any], state: State, table: RosterLayout, row: GridRow, keys: Keys, force: bool) -> State:
    """The state once the rules have let a row in."""
    count = _member(table, row, keys).count

    def with_keys(end: int) -> State:
        return rehearse(rules, state, replace(_member(table, row, keys[:end]), count=count), forced=force).state

    try:
        check_words([key for _, key in keys])
        return with_keys(len(keys))
    except Refusal as whole:
        # The cell at fault is the first with which the same refusal comes.
        for end in range(min(len(keys), limits.COUNT) + 1):
            try:
                with_keys(end)
            except Refusal as refusal:
                if refusal.cause == whole.cause:
                    break
        else:
            end = len(keys)
        raise table.refusal(row, keys[end - 1][0] if end else table.name_column, whole.cause, whole.mend) from None
