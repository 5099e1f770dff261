"""A simulation in a process of its own, which runs this module, so that it holds up nothing in the one that asked."""

import os
import pickle
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from subprocess import DEVNULL
from threading import Thread
from typing import IO, TypeVar, cast

from ...events.hash_chain import Row
from ...events.refusal import Refusal
from ..child_process import send, start_module
from .report import Simulation
from .run import Settings, simulate

S = TypeVar("S")

NICENESS = 10


class BackgroundSimulation:
    """It starts at once. When it is no longer `running`, it has a `report`, or else says what the `trouble` was."""

    def __init__(self, rows: list[Row], settings: Settings) -> None:
        self.fights, self.played = settings.fights, 0
        self.report: Simulation | None = None
        self.trouble = "The simulation stopped before it was done. Try it again."
        self._process = start_module(__name__, stderr=DEVNULL)
        self._thread = Thread(target=self._listen, args=(rows, settings), daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def cancel(self) -> None:
        self._process.kill()

    def _listen(self, rows: list[Row], settings: Settings) -> None:
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
            send((rows, settings), cast(IO[bytes], self._process.stdin))
            while isinstance(news := pickle.load(cast(IO[bytes], self._process.stdout)), int):
                self.played = news
            if isinstance(news, Simulation):
                self.report = news
            else:
                self.trouble = news


def _work() -> None:
    """It ends by itself at its next word to a parent that has gone."""
    news, sys.stdout = sys.stdout.buffer, sys.stderr
    if hasattr(os, "nice"):
        os.nice(NICENESS)

    def progress(steps: Sequence[S], label: str) -> Iterator[S]:
        for played, step in enumerate(steps, 1):
            send(played, news)
            yield step

    rows, settings = pickle.load(sys.stdin.buffer)
    try:
        send(simulate(rows, settings, "", progress)[0], news)
    except Refusal as refusal:
        send(str(refusal), news)


if __name__ == "__main__":
    _work()
