"""What is sound of a damaged fight."""

from contextlib import closing
from itertools import islice

from ...events.chain import Row
from ...events.logfile import LogFile
from ...events.refusal import Damaged
from ...projections.rows import read_timeline


def sound_rows(path: str) -> tuple[list[Row], int, str | None]:
    """The rows before the first bad one, their format, and what is wrong with that one."""
    with closing(LogFile.open(path)) as file:
        try:
            sound, fault = read_timeline(file.rows(), path)[0].head, None
        except Damaged as damaged:
            if damaged.entry == 1:
                raise
            sound, fault = damaged.entry - 1, damaged.cause
        return list(islice(file.rows(), sound)), file.format, fault
