"""`add --from`: everyone in a file, or one monster out of a roster, a game's own file or a folder of those.

A roster has a row for each combatant and a column for each key of `add`.
"""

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
from .. import limits
from ..commands.declarations import Key
from ..commands.name_matching import find, normalised, shortlist
from ..commands.newcomers import as_it_is, laid_over
from ..commands.quoting import check_words
from ..commands.sheet_keys import bind_keys, bind_value
from ..commands.typos import DASHES
from ..commands.verbs import NAME_KEY
from ..kit.judge import rehearse
from ..kit.rules import Rules
from ..kit.system import Roster
from ..kit.textfiles import File, Upload, read_file
from .roster_layout import COUNT_KEY, GridRow, RosterLayout, read_layout
from .spreadsheets import BadCell

PLAIN_DASHES = dict.fromkeys(map(ord, DASHES), "-")
BLANKS = ("", "-", "--", "n/a")
TICKS = ("x", "\u2713", "\u2714")
DITTOS = ('"', "''", "\u3003", "\u201c", "\u201d", "\u201e", "\u2033", '-"-', "ditto")
WORDY_KEYS = ("size", "actions")
"""Where such a key is a number, a stat block has words under the same heading: Medium, or what a monster can do."""
ERRORS = re.compile(r"#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!)|Err:[0-9]{3}")
"""A spreadsheet's errors, as it saves them in a text."""
REMARKED = re.compile(r"([-+]?[0-9]+) *\([^()]*[^()0-9 ][^()]*\)")
"""A figure as a stat block gives it: 37 (5d10+10), or 14 (natural armour)."""
CHALLENGES = ("cr", "challenge", "challengerating")

Keys = list[tuple[int, str]]
"""Each K=V of a row, with its column."""
Remarks = defaultdict[tuple[int, str], dict[int, str]]
"""Warnings by their column and their kind, and then by row."""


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
    members = list(roster.members)
    if given:
        for index, member in enumerate(members):
            own_keys = bind_keys(rules.grammar, state, member.keys, "add")
            members[index] = replace(member, keys=laid_over(rules.grammar, own_keys, given))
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
    member = roster.members[0]
    if len(members) > 1:
        member = members[find(name, members, f"monster in {file.name} called")]
    elif normalised(name) != normalised(member.name):
        member = replace(member, name=name)
    return replace(roster, members=(member,))


def _read_rows(file: Upload, rules: Rules[Any], state: State, name: str = "", *, force: bool = False) -> Roster:
    """Everyone, as the rules would let them in, or the one row of this `name`. One bad cell refuses the whole."""
    layout, rows, warnings = read_layout(file, rules)
    rows = _without_dittos(layout, rows)
    remarks: Remarks = defaultdict(dict)
    if name:
        row = _row_named(layout, rows, name)
        member = _member(layout, row, _keys(rules, state, layout, row, remarks))
        return Roster((member,), (*warnings, *_once_each(remarks)))
    members: list[Add] = []
    for row in rows:
        keys = _keys(rules, state, layout, row, remarks)
        members.append(_member(layout, row, keys))
        state = _joined(rules, state, layout, row, keys, force)
        if not keys and len(layout.columns) > 1:
            remark = (
                f"Row {row.number} holds only the name {layout.name(row)}. If that is nobody, `undo` and delete it."
            )
            remarks[layout.name_column, "alone"][row.number] = remark
    return Roster(tuple(members), (*warnings, *_once_each(remarks)))


def _once_each(remarks: Remarks) -> Iterator[str]:
    for by_row in remarks.values():
        (_, first), *rest = by_row.items()
        rows = shortlist([str(number) for number, _ in rest], "and")
        yield f"{first} Likewise row {rows}." if rest else first


def _without_dittos(layout: RosterLayout, rows: list[GridRow]) -> list[GridRow]:
    """A ditto mark stands for the cell in the row above."""
    for above, row in zip([None, *rows], rows, strict=False):
        for column, cell in enumerate(row.cells):
            if column in layout.columns and cell[:6].casefold() in DITTOS:
                if not above or above.number != row.number - 1 or column >= len(above.cells):
                    raise layout.refusal(row, column, f"The ditto mark {cell} has nobody above it.", "Write the value.")
                row.cells[column], row.stored[column] = above.cells[column], above.stored[column]
    return rows


def _row_named(layout: RosterLayout, rows: list[GridRow], text: str) -> GridRow:
    name = find(text, dict.fromkeys(map(layout.name, rows)), f"row of {layout.where} for")
    row, *twins = [row for row in rows if layout.name(row) == name]
    if twins:
        raise layout.refusal(twins[0], layout.name_column, f"Row {row.number} is {name} too.", "Rename one of them.")
    return row


def _keys(rules: Rules[Any], state: State, layout: RosterLayout, row: GridRow, remarks: Remarks) -> Keys:
    def remark(column: int, kind: str, rest: str) -> None:
        remarks[column, kind][row.number] = f"Row {row.number}, column {layout.label(column)} was {kind}{rest}"

    keys: Keys = []
    for column, cell in enumerate(row.cells):
        if cell and column >= len(layout.top.cells):
            cause = "The row has more cells than there are headings."
            raise layout.refusal(row, column, cause, "Put quotes around a cell with a comma in it.")
        if column not in layout.columns:
            continue
        key = layout.columns[column].key
        try:
            _check_cell(row, column)
            if key.kind in ("number", "pool") and (found := REMARKED.fullmatch(cell)):
                cell = found[1]
                remark(column, "read", f" as {cell}.")
            if _is_wordy(key, cell):
                remark(column, "passed over", f": {key.name} is a number here ({key.help}).")
            elif key is not NAME_KEY:
                for text in _values(key, cell):
                    keys += [(column, f"{key.name}={value}") for value in bind_value(rules.grammar, state, key, text)]
        except Refusal as refusal:
            if key.kind != "other":
                raise layout.refusal(row, column, refusal.cause, refusal.mend) from None
            remark(column, "passed over", f": {refusal.cause}")
    return _with_whole_pools(layout, row, keys)


def _check_cell(row: GridRow, column: int) -> None:
    if isinstance(stored := row.stored[column], BadCell):
        raise Refusal(stored.cause, stored.mend)
    if ERRORS.fullmatch(row.cells[column]):
        raise Refusal("The cell holds an error, such as #REF! or #N/A.", "Mend its formula, or type the value.")
    check_words([row.cells[column]])


def _is_wordy(key: Key, cell: str) -> bool:
    if key.name not in WORDY_KEYS or key.kind != "number":
        return False
    return any(not re.match(r"[-+]?[0-9]", value) for value in _values(key, cell))


def _values(key: Key, cell: str) -> list[str]:
    """A cell's values, as `add` would have them typed."""
    cell = normalize("NFKC", cell).translate(PLAIN_DASHES).removeprefix("'").removesuffix(".")
    if cell.casefold() in BLANKS:
        return []
    if key.kind == "yes-no" and cell.casefold() in TICKS:
        return ["yes"]
    if key.kind == "other":
        # With a plain slash, a challenge rating of 1/4 would be a pool.
        cell = " ".join(cell.split()).replace("/", "\N{FRACTION SLASH}" if normalised(key.name) in CHALLENGES else "/")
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


def _with_whole_pools(layout: RosterLayout, row: GridRow, keys: Keys) -> Keys:
    """A pool's columns as one key. A plain HP is whichever part the column beside it is not."""
    pools: dict[str, dict[str, tuple[int, str]]] = {}
    for index, text in keys:
        if (column := layout.columns[index]).key.kind == "pool" and not column.key.many:
            pools.setdefault(column.key.name, {})[column.part] = index, text.partition("=")[2]
    for name, parts in pools.items():
        if len(parts) > 1:
            (index, now), (_, full) = parts.get("now") or parts[""], parts.get("max") or parts[""]
            now, _, own_full = now.partition("/")
            if own_full not in ("", full):
                raise layout.refusal(row, index, f"{name} is given as out of both {own_full} and {full}.", "Keep one.")
            keys = [key for key in keys if layout.columns[key[0]].key.name != name]
            keys.append((index, f"{name}={full}" if now == full else f"{name}={now}/{full}"))
    return keys


def _member(layout: RosterLayout, row: GridRow, keys: Sequence[tuple[int, str]]) -> Add:
    if not (name := layout.name(row)):
        raise layout.refusal(row, layout.name_column, "The name is empty.", "Give one, or delete the row.")
    member = Add(name, tuple(key for column, key in keys if layout.columns[column].key is not COUNT_KEY))
    counts = [int(key.partition("=")[2]) for column, key in keys if layout.columns[column].key is COUNT_KEY]
    return replace(member, count=counts[0]) if counts and counts[0] > 1 else member


def _joined(rules: Rules[Any], state: State, layout: RosterLayout, row: GridRow, keys: Keys, force: bool) -> State:
    """The state once the rules have let a row in."""
    count = _member(layout, row, keys).count

    def with_keys(end: int) -> State:
        return rehearse(rules, state, replace(_member(layout, row, keys[:end]), count=count), forced=force).state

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
        raise layout.refusal(row, keys[end - 1][0] if end else layout.name_column, whole.cause, whole.mend) from None
