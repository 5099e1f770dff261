"""Checking a fight: its hash chain, a seal noted earlier, and its judgments against today's rules code."""

from collections.abc import Iterator
from contextlib import closing

from msgspec import Struct

from ...events.hash_chain import Row, seal_of
from ...events.logfile import LogFile
from ...events.refusal import Refusal
from ...projections.differences import result
from ...projections.evolve import advance
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.timeline import read_timeline, rows_of
from ..games.registry import rules_of
from .correct import TimelineJudge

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


def verify_file(path: str, seal: str | None, progress: Progress) -> Verdict:
    with closing(LogFile.open(path)) as file:
        return verify(file, seal, progress)


def verify(file: LogFile, seal: str | None, progress: Progress) -> Verdict:
    digests: list[bytes] = []

    def rows() -> Iterator[Row]:
        for row in rows_of(file, progress):
            digests.append(row[2])
            yield row

    timeline, last = read_timeline(rows(), file.name)
    sealed_at = None if seal is None else _find_seal(file.name, digests, seal)
    judge = TimelineJudge(rules_of(timeline.rulebook), timeline)
    state = State()
    drift: list[Drift] = []
    for stored in progress(timeline.actions, "Replaying"):
        today, _ = judge.again(state, stored)
        if result(today) != result(stored):
            was, now = ("void" if action.void else action.outcome or "done" for action in (stored, today))
            drift.append(Drift(stored.number, stored.said, was, now if now != was else f"{now}, with other effects"))
        advance(state, stored)
    return Verdict(timeline.head, seal_of(last), sealed_at, drift)


def _find_seal(file: str, digests: list[bytes], seal: str) -> int:
    wanted = "".join(seal.lower().replace("-", " ").split())
    if len(wanted) < SHORTEST_SEAL or wanted.strip("0123456789abcdef"):
        raise Refusal(
            f'"{seal}" is not a seal.',
            f"Give at least its first {SHORTEST_SEAL} characters, as a transcript prints them.",
        )
    for number, digest in enumerate(digests, 1):
        if digest.startswith(wanted.encode()):
            return number
    raise Refusal(
        f"No entry of {file} has the seal {seal}.",
        "Unless it is mistyped or another fight's, the log has been rewritten or cut short since.",
    )
