"""Checking a fight: its hash chain, a seal noted earlier, and its judgments against today's rules code."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from msgspec import Struct

from ..events import logfile
from ..events.chain import Row, checked, seal_of
from ..events.logfile import LogFile
from ..events.refusal import Damaged, Refusal
from ..projections.differences import result
from ..projections.evolve import advance
from ..projections.state import State
from .judging import Judge
from .loading import load, read_timeline
from .progress import Progress
from .rules import Rules

SHORTEST_SEAL = 8


class Drift(Struct, frozen=True):
    """An action that today's rules code would judge otherwise. The stored judgment stands."""

    number: int
    said: str
    stored: str
    today: str


class Verdict(Struct, frozen=True):
    """`sealed_at` is the entry that the seal asked about was made after."""

    entries: int
    seal: str
    sealed_at: int | None
    drift: list[Drift]


class Salvage(Struct, frozen=True):
    entries: int
    seal: str
    fault: str | None


def verify(file: LogFile, seal: str | None, progress: Progress) -> Verdict:
    timeline, last = load(file, progress)
    sealed_at = None if seal is None else _find_seal(file, seal)
    judge = Judge(Rules[Any](timeline.rulebook), timeline.began, "engine")
    state = State()
    drift: list[Drift] = []
    for stored in progress(timeline.actions, "Judging again"):
        today, _ = judge.again(state, stored)
        if result(today) != result(stored):
            was, now = ("void" if action.void else action.outcome or "done" for action in (stored, today))
            drift.append(Drift(stored.number, stored.said, was, now if now != was else f"{now}, with other effects"))
        advance(state, stored)
    return Verdict(timeline.head, seal_of(last), sealed_at, drift)


def _find_seal(file: LogFile, seal: str) -> int:
    wanted = "".join(seal.lower().replace("-", " ").split())
    if len(wanted) < SHORTEST_SEAL or wanted.strip("0123456789abcdef"):
        raise Refusal(
            f'"{seal}" is not a seal.',
            f"Give at least its first {SHORTEST_SEAL} characters, as a transcript prints them.",
        )
    for number, _, digest in file.rows():
        if digest.startswith(wanted.encode()):
            return number
    raise Refusal(
        f"No entry of {file.name} has the seal {seal}.",
        "Unless it is mistyped or another fight's, the log has been rewritten or cut short since.",
    )


def salvage(path: str, new: str) -> Salvage:
    """Copy the sound entries before the first bad one to a new file. The old file is only read."""
    with closing(LogFile.open(path)) as file:
        fault = None
        try:
            sound = read_timeline(file.rows(), path)[0].head
        except Damaged as damaged:
            if damaged.entry == 1:
                raise
            sound, fault = damaged.entry - 1, damaged.cause
        rows = list(_first(file, sound))
    logfile.create(new, rows)
    return Salvage(sound, seal_of(rows[-1]), fault)


def _first(file: LogFile, count: int) -> Iterator[Row]:
    for row, _ in checked(file.rows(), file.name):
        yield row
        if row[0] == count:
            return
