"""A fight's file and its timeline, kept in step whoever else writes, and whatever fails."""

import time
from _thread import RLock
from collections.abc import Generator, Iterable
from contextlib import closing, contextmanager
from itertools import islice
from typing import TypeVar

from msgspec.structs import replace

from ...events import logfile
from ...events.entries import AnyEntry
from ...events.hash_chain import BEFORE_FIRST, Row, checked, row_after, seal_of
from ...events.logfile import LogFile
from ...events.refusal import Damaged, Refusal, Stale
from ...projections.progress import Progress, no_progress
from ...projections.state_cache import StateCache
from ...projections.timeline import follow, read_timeline, rows_of
from ..commands.quoting import check_words
from ..version import VERSION

E = TypeVar("E", bound=AnyEntry)


def _stamped(entry: E, number: int, by: str, why: str) -> E:
    check_words([why])
    now = time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())
    return replace(entry, number=number, at=now, by=by, version=VERSION, why=why)


def rows_with(rows: Iterable[Row], entries: Iterable[AnyEntry], by: str, why: str = "") -> list[Row]:
    """These rows and then one for each entry, for a log that has no file yet."""
    rows = list(rows)
    for entry in entries:
        rows.append(row_after(rows[-1] if rows else BEFORE_FIRST, _stamped(entry, len(rows) + 1, by, why)))
    return rows


class OpenLog:
    """`timeline` holds the file's rows up to `last`. Use it inside `reading` or `writing`."""

    def __init__(self, file: LogFile, progress: Progress) -> None:
        self.file = file
        self._turn = RLock()
        self._busy = self._replaced = False
        self._load(progress)

    @property
    def seal(self) -> str:
        return seal_of(self.last)

    @contextmanager
    def reading(self) -> Generator[None]:
        """Take in what others have written, and then hold still, with other threads kept out."""
        with self._alone() as outermost:
            if outermost:
                self.file.refresh()
                self._catch_up()
            yield

    @contextmanager
    def writing(self) -> Generator[None]:
        """Keep all that is appended inside, or none of it. One may stand inside another."""
        with self._alone() as outermost:
            if outermost:
                self.file.refresh()
            start, first = None, not self.file.is_writing
            try:
                with self.file.writing():
                    if first:
                        self._catch_up()
                        self._refuse_if_replaced()
                    start = self.last
                    yield
            except BaseException:
                # Ctrl-C can leave an inner one open until it is collected, after the outer has gone further back.
                if start and start[0] < self.last[0]:
                    self.timeline, self.last, self.states = self.timeline.as_of(start[0]), start, StateCache()
                raise

    def append(self, entry: E, by: str, why: str) -> E:
        entry = _stamped(entry, self.last[0] + 1, by, why)
        row = row_after(self.last, entry)
        self.file.append(row)
        self.last = row
        self.timeline.apply(entry)
        return entry

    def close(self) -> None:
        with self._turn:
            self.file.close()

    @contextmanager
    def _alone(self) -> Generator[bool]:
        if not self._turn.acquire(timeout=logfile.PATIENCE):
            raise Refusal(f"{self.file.name} is held by another thread.", "Let its batch end, then try again.")
        outermost, self._busy = not self._busy, True
        try:
            yield outermost
        finally:
            if outermost:
                self._busy = False
            self._turn.release()

    def _load(self, progress: Progress) -> None:
        self.timeline, self.last = read_timeline(rows_of(self.file, progress), self.file.name)
        self.states = StateCache()

    def _catch_up(self) -> None:
        _ = self.file.format  # a newer shieldlog may have raised it
        rows = self.file.rows(self.last[0] - 1)
        # The newest hash stands for every row before it, so one row shows whether this is still the same log.
        same = next(rows, None)
        if not same or same[2] != self.last[2]:
            self._load(no_progress)
            self._replaced = True
            return
        for row, entry in checked(rows, self.file.name, self.last):
            follow(self.timeline, entry, self.file.name)
            self.last = row

    def _refuse_if_replaced(self) -> None:
        """The first write after the file was replaced may be meant for the fight that was there before."""
        if self._replaced:
            self._replaced = False
            raise Stale(
                f"{self.file.name} was replaced by another version, which ends at entry {self.last[0]}.",
                "That one is open now: look at it, then try again.",
            )


def salvage_rows(path: str) -> tuple[list[Row], int, str | None]:
    """The rows before the first bad one, their format, and what is wrong with that one."""
    with closing(LogFile.open(path)) as file:
        try:
            sound, fault = read_timeline(file.rows(), path)[0].head, None
        except Damaged as damaged:
            if damaged.entry == 1:
                raise
            sound, fault = damaged.entry - 1, damaged.cause
        return list(islice(file.rows(), sound)), file.format, fault
