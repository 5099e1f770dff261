"""How a roster is laid out: which key each column holds, which rows are combatants, and what is passed over."""

import re
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import Any, Literal
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from ...events.refusal import Refusal
from ...projections.text import listed
from .. import limits
from ..commands.declarations import Key
from ..commands.name_matching import SHOWN, fit_name, nearest, normalised
from ..commands.typos import secret_key_meant
from ..commands.verbs import NAME_KEY
from ..kit.rules import Rules
from ..kit.system import System
from ..kit.textfiles import Upload
from .spreadsheets import MERGED, BadCell, Cell, Grid, read_grids

COUNT_KEY = Key("count", "number", "how many", least=1, most=limits.COUNT)

PLAIN_WORDS = {
    "name": ("character", "character name", "combatant"),
    "count": ("quantity", "qty"),
    "init": ("initiative",),
    "side": ("team",),
    "ps": ("physical strength", "str"),
    "md": ("dexterity", "dex"),
}
BEINGS = ("monster", "creature", "npc", "pc", "hero", "enemy", "foe", "member", "party member", "combatant", "char")
LOOSE_WORDS = {
    "name": (*[being for being in BEINGS if being != "pc"], *[f"{being} name" for being in BEINGS]),
    "notes": ("note", "gm notes", "dm notes"),
    "ft": ("fat",),
    "en": ("end",),
    "protection": ("prot",),
    "initiative": tuple(f"{word} {what}" for word in ("init", "initiative") for what in ("bonus", "mod", "modifier")),
    "temp": ("temp hp", "temporary hp", "temp hit points", "temporary hit points", "thp"),
    "fort": ("fortitude", "fort save", "fortitude save"),
    "ref": ("reflex", "ref save", "reflex save"),
    "will": ("will save",),
    "level": ("lvl",),
    "dc": ("spell dc", "class dc"),
    "hardness": ("shield hardness",),
    "immune": ("immunity", "immunities", "damage immunity", "damage immunities"),
    "resist": ("resistance", "resistances", "damage resistance", "damage resistances"),
    "weak": (
        "weakness",
        "weaknesses",
        "vulnerable",
        "vulnerability",
        "vulnerabilities",
        "damage vulnerability",
        "damage vulnerabilities",
    ),
}
"""Headings that mean a key only where no other column does, as Monster beside Name is a kind of monster."""

Part = Literal["", "now", "max"]
PARTS: dict[str, Part] = {
    **dict.fromkeys(("current", "cur", "curr", "now", "left", "remaining"), "now"),
    **dict.fromkeys(("max", "maximum", "full", "total"), "max"),
}
OTHER_FIGURES = {"mod", "modifier", "bonus", "save", "temp", "temporary"}
"""After these in brackets, as in Dex (mod), the column holds another figure than the key's."""


class Column(Struct, frozen=True):
    """A pool may have a column for each `part`. A `loose` heading is one of `LOOSE_WORDS`."""

    key: Key
    part: Part = ""
    loose: bool = False


class Headings:
    """The headings that one game knows. Case, spaces and hyphens do not matter, and a heading is never guessed."""

    def __init__(self, rules: Rules[Any]) -> None:
        keys = [NAME_KEY, COUNT_KEY, *rules.grammar.keys]
        dice = (*rules.system.joining_dice, *rules.system.turn_dice)
        self._reserved = {normalised(name) for name in dice}
        self.known: dict[str, Key] = {}
        """Each key by its name, its plural, its pool, and the words that its help begins with, such as "hit points"."""
        for key in keys:
            words = [key.pool, *PLAIN_WORDS.get(key.name, ())]
            if key.many:
                words.append(f"{key.name}s")
            if key.assumed:
                words.append(key.help.replace(";", ",").partition(",")[0].removesuffix(" score"))
            self.known |= {normalised(word): key for word in words if word}
        self.known |= {normalised(key.name): key for key in keys}
        self._loose = {f"{word}score": key for word, key in self.known.items() if key.kind == "number"}
        self._loose |= {normalised(word): key for key in keys for word in LOOSE_WORDS.get(key.name, ())}

    def columns(self, cells: Sequence[str]) -> dict[int, Column]:
        """The columns that hold a key, by index."""
        headings = {index: cell[: 2 * limits.NAME].casefold() for index, cell in enumerate(cells) if cell}
        found = {index: column for index, text in headings.items() if (column := _column(text, self.known))}
        taken, either = set(map(_held, found.values())), self._loose | self.known
        for index, text in headings.items():
            if index not in found and (column := _column(text, either)) and _held(column) not in taken:
                found[index] = Column(column.key, column.part, loose=True)
                taken.add(_held(column))
        return dict(sorted(found.items()))

    def others(self, cells: Sequence[str], columns: Collection[int]) -> dict[int, Column]:
        """For a game that keeps any key: the rest of the columns, each under its heading, if that can be a key."""
        found: dict[int, Column] = {}
        taken = {*self._reserved, *self.known}
        for index, cell in enumerate(cells):
            name = "-".join(re.findall(r"[^\s()\[\]=/:.,?#\"']+", cell[: 2 * limits.NAME].casefold()))
            if index not in columns and normalised(name) not in taken and not secret_key_meant(name):
                with suppress(Refusal):
                    found[index] = Column(Key(fit_name(name), "other", ""))
                    taken.add(normalised(name))
        return found


def _held(column: Column) -> tuple[str, Part]:
    return column.key.name, column.part


def _column(heading: str, known: dict[str, Key]) -> Column | None:
    """A remark in brackets is passed over, and so is the number in "Weapon 2"."""
    title, _, remark = heading.partition("(")
    words, remarks = re.findall(r"[^\W_]+", title), re.findall(r"[^\W_]+", remark)
    pool = known.get(normalised("".join(word for word in words if word not in PARTS)))
    key, numbered = known.get(normalised(title)), known.get(normalised(title).rstrip("0123456789"))
    if not OTHER_FIGURES.isdisjoint(remarks) and key and key.assumed:
        return None
    if pool and pool.kind == "pool":
        parts: set[Part] = {PARTS[word] for word in (*words, *remarks) if word in PARTS}
        return Column(pool, parts.pop() if len(parts) == 1 else "")
    if key:
        return Column(key)
    return Column(numbered) if numbered and numbered.many else None


TITLE_ROWS = 50
"""How many rows with something in them may stand above the headings."""

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\x1a"))
TOTALS = re.compile(r"(sub|grand|party)?totals?|sum|average")


class GridRow(Struct, frozen=True):
    """`number` is the one that a spreadsheet shows. `cells` are the texts of what is `stored`."""

    number: int
    cells: list[str]
    stored: list[Cell]

    def text(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class RosterLayout(Struct, frozen=True):
    """`top` is the row of headings, and `columns` are those that hold a key, by index."""

    file: str
    grid: Grid
    top: GridRow
    columns: dict[int, Column]

    @property
    def where(self) -> str:
        return f"{self.file}, sheet {self.grid.sheet}" if self.grid.sheet else self.file

    @property
    def name_column(self) -> int:
        return next(index for index, column in self.columns.items() if column.key is NAME_KEY)

    def name(self, row: GridRow) -> str:
        return row.text(self.name_column)

    def label(self, column: int) -> str:
        """A column's letters, as a spreadsheet shows them, and its heading."""
        heading = _brief(self.top.text(column))
        letters, column = "", column + 1
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters} ({heading})" if heading else letters

    def refusal(self, row: GridRow, column: int, cause: str, mend: str) -> Refusal:
        place = f"{self.where}, row {row.number}, column {self.label(column)}"
        return Refusal(f"{place}: {cause}", f"{mend} Nobody was added.".strip())


def read_layout(file: Upload, rules: Rules[Any]) -> tuple[RosterLayout, list[GridRow], list[str]]:
    """The layout, its rows of combatants, and warnings."""
    headings, system = Headings(rules), rules.system
    grids, encoding = read_grids(file)
    layout, other_sheets = _best(
        file.name, [layout for grid in grids if (layout := _layout_in(file.name, grid, headings))]
    )
    _check_headings(layout)
    rows: list[GridRow] = []
    passed: list[tuple[GridRow, str]] = []
    for row in _filled(layout.grid):
        if row.number > layout.top.number:
            _check_quotes(layout, row)
        if why := _why_passed_over(layout, row):
            passed.append((row, why))
        elif row.number > layout.top.number:
            rows.append(row)
    if layout.grid.unclosed:
        cause = f"{file.name}, row {len(layout.grid.rows)}: a quote is never closed."
        raise Refusal(cause, 'Close it, or take the quote mark (") away. Nobody was added.')
    warnings = [
        f"Row {row.number} ({_brief(layout.name(row) or _first(row))}) {why}, and was passed over."
        for row, why in passed[:SHOWN]
    ]
    if rest := [str(row.number) for row, _ in passed[SHOWN:]]:
        warnings.append(f"Passed over likewise: row {listed(rest)}.")
    if not rows:
        cause = f"{layout.where} has nobody below its headings in row {layout.top.number}."
        raise Refusal(cause, " ".join(["Give each combatant a row.", *warnings]))
    layout = _with_bonuses(layout, rows, headings)
    if system.other_keys:
        layout = replace(layout, columns=layout.columns | headings.others(layout.top.cells, layout.columns))
    return layout, rows, [*encoding, *_unread_columns(layout, rows, headings, system), *other_sheets, *warnings]


def _with_bonuses(layout: RosterLayout, rows: list[GridRow], headings: Headings) -> RosterLayout:
    """Where a game has a key for each, an Init column with a plus sign in it holds bonuses, and not totals."""
    keys, bonus = {column.key.name: index for index, column in layout.columns.items()}, headings.known.get("initiative")
    if not bonus or bonus.name in keys or (index := keys.get("init")) is None:
        return layout
    signed = any(row.text(index).startswith("+") for row in rows)
    return replace(layout, columns=layout.columns | {index: Column(bonus)}) if signed else layout


def _best(file: str, layouts: list[RosterLayout]) -> tuple[RosterLayout, list[str]]:
    """The first sheet that has headings or, of the ways to split a text, the one that finds the most."""
    if not layouts:
        raise Refusal(
            f"{file} has no row of headings with Name in it.",
            "Head one column Name, and each other with a key that `add --help` lists.",
        )
    if not layouts[0].grid.sheet:
        return max(layouts, key=lambda layout: len(layout.columns)), []
    first, *others = sorted([layout for layout in layouts if len(layout.columns) > 1] or layouts, key=_loosely_named)
    unread = listed([layout.grid.sheet for layout in others[:SHOWN]])
    return first, [f"Only the sheet {first.grid.sheet} was read, and not {unread}."] if others else []


def _layout_in(file: str, grid: Grid, headings: Headings) -> RosterLayout | None:
    layouts = [
        RosterLayout(file, grid, row, headings.columns(row.cells)) for row in islice(_filled(grid), TITLE_ROWS + 1)
    ]
    named = [layout for layout in layouts if any(column.key is NAME_KEY for column in layout.columns.values())]
    return min(named, key=lambda layout: (_loosely_named(layout), len(layout.columns) == 1), default=None)


def _loosely_named(layout: RosterLayout) -> bool:
    """Monster or Hero heads the names only where nothing plainer does: it may as well be a title, or a cell."""
    return layout.columns[layout.name_column].loose


def _filled(grid: Grid) -> Iterator[GridRow]:
    for number, stored in enumerate(grid.rows, 1):
        if stored.count("") < len(stored) and any(cells := [_text(cell) for cell in stored]):
            yield GridRow(number, cells, list(stored))


def _text(cell: Cell) -> str:
    return cell.text if isinstance(cell, BadCell) else normalize("NFC", cell).translate(INVISIBLE).strip()


def _first(row: GridRow) -> str:
    return next(filter(None, row.cells))


def _brief(text: str) -> str:
    return " ".join(text[: limits.NAME].split())


def _check_headings(layout: RosterLayout) -> None:
    first: dict[tuple[str, str], int] = {}
    for index, column in layout.columns.items():
        if (other := first.setdefault((column.key.name, column.part), index)) != index and not column.key.many:
            cause = f"{column.key.name} is already in column {layout.label(other)}."
            raise layout.refusal(layout.top, index, cause, "Keep one of them, or give the other another heading.")


def _check_quotes(layout: RosterLayout, row: GridRow) -> None:
    """A lone quote mark opens a cell that runs on to the next one, over any cells and rows between."""
    mark = layout.grid.delimiter
    for column, cell in enumerate(row.stored if mark else ()):
        if str(cell).lstrip(" ").startswith((mark, "\r", "\n")) and mark in str(cell):
            cause = 'A lone quote mark (") stands here, and swallows the cells after it.'
            raise layout.refusal(row, column, cause, "If it is a ditto mark, write the value or the word ditto.")


def _why_passed_over(layout: RosterLayout, row: GridRow) -> str:
    first, name = _first(row), layout.name(row)
    if row.number <= layout.top.number:
        return "" if row.number == layout.top.number or first.startswith("sep=") else "stands above the headings"
    if first.startswith("# ") and (not name or row.cells.index(first) in layout.columns):
        return "is a comment"
    if [cell.casefold() for cell in row.cells if cell] == [cell.casefold() for cell in layout.top.cells if cell]:
        return "repeats the headings"
    label = name if any(map(str.isalpha, name)) else first
    if TOTALS.fullmatch(normalised(_brief(label).partition("(")[0])):
        return "is a total"
    merged = any(cell == MERGED and column in layout.columns for column, cell in enumerate(row.stored))
    return "is a title" if merged and row.cells.count("") == len(row.cells) - 1 else ""


def _unread_columns(layout: RosterLayout, rows: list[GridRow], headings: Headings, system: System[Any]) -> list[str]:
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    unread = [
        (column, heading)
        for column, heading in enumerate(layout.top.cells)
        if column not in layout.columns and (heading or column in used)
    ]
    warnings: list[str] = []
    for column, heading in unread[:SHOWN]:
        why = "needs a heading of its own to be kept" if system.other_keys else "is no key of add"
        warning = f"Column {layout.label(column)} {why}, and was passed over."
        if not system.other_keys and (near := nearest(_brief(heading), headings.known, 0.75)):
            warning += f" Did you mean {headings.known[near[0]].name}?"
        warnings.append(warning)
    if len(unread) > SHOWN:
        warnings.append(f"So were {len(unread) - SHOWN} more columns.")
    return warnings
