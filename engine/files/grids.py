"""A sheet's cells as its author sees them, and the limits on how much a file may hold."""

from collections.abc import Sequence

from msgspec import Struct

from ...events.refusal import Refusal
from .. import limits

Place = tuple[int, int]
"""A cell's row and column, from 0."""


class Gap(Struct, frozen=True):
    """A cell that looks empty to a program, and is not: why, and the mend."""

    cause: str
    mend: str


ERROR = Gap("The cell holds an error, such as #REF! or #N/A.", "Mend its formula, or type the value.")
UNWORKED = Gap(
    "The cell holds a formula with no stored value.", "Open the file in a spreadsheet program, and save it again."
)
MERGED = Gap("The cell is merged with the one to its left.", "Unmerge them, and give each its own value.")


class Grid(Struct, frozen=True):
    """One sheet of a workbook or, with no `sheet`, a text as split at `delimiter`. Rows are `hidden` by index."""

    rows: Sequence[Sequence[object]]
    sheet: str = ""
    hidden: frozenset[int] = frozenset()
    delimiter: str = ""
    unclosed: bool = False


class Budget:
    """What a file's sheets may hold in all. A few bytes can stand for a far corner, or for a long text many times."""

    def __init__(self, file: str) -> None:
        self.file = file
        self._cells = self._characters = 0

    def spend(self, cells: int = 0, characters: int = 0) -> None:
        self._cells += cells
        self._characters += characters
        if self._cells > limits.ROSTER_CELLS:
            raise self._refusal(f"spans more than the limit of {limits.ROSTER_CELLS:,} cells")
        self.check_size(self._characters)

    def check_size(self, size: int) -> None:
        if size > limits.ROSTER_UNPACKED_BYTES:
            raise self._refusal(f"unpacks to over the limit of {limits.ROSTER_UNPACKED_BYTES // 10**6} MB")

    def _refusal(self, fault: str) -> Refusal:
        return Refusal(f"The roster {self.file} {fault}.", "Copy the combatants to a new spreadsheet.")


class Layout:
    """What a sheet's values do not tell: how far it reaches, its gaps, its hidden rows and its merged cells."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.height = self.width = 0
        self.gaps: dict[Place, Gap] = {}
        self.hidden: list[range] = []
        self.merged: list[tuple[range, range]] = []

    def fill(self, rows: range, columns: range, characters: int = 0, gap: Gap | None = None) -> None:
        """These cells each hold something, of so many characters."""
        height, width = max(self.height, rows.stop), max(self.width, columns.stop)
        self.budget.spend(height * width - self.height * self.width, characters * len(rows) * len(columns))
        self.height, self.width = height, width
        if gap:
            self.gaps |= {(row, column): gap for row in rows for column in columns}

    def grid(self, sheet: str, values: Sequence[Sequence[object]]) -> Grid:
        """A value that is merged down holds for each of its rows."""
        rows = [[*row, *[""] * (self.width - len(row))] for row in (*values, *[()] * (self.height - len(values)))]
        for (row, column), gap in self.gaps.items():
            rows[row][column] = gap
        for down, across in self.merged:
            covered, width = rows[down.start : down.stop], len(range(self.width)[across.start : across.stop])
            if covered and width and (value := covered[0][across.start]) != "":
                self.budget.spend(len(covered) * width - 1, len(covered) * len(str(value)))
                for cells in covered:
                    cells[across.start : across.start + width] = [value, *[MERGED] * (width - 1)]
        hidden = frozenset(row for span in self.hidden for row in range(len(rows))[span.start : span.stop])
        return Grid(rows, sheet, hidden)


def one(index: int) -> range:
    if index < 0:
        raise ValueError("a cell lies before the first row or column")
    return range(index, index + 1)
