"""Sharing a simulation's fights between this process and others, each of which runs this module.

loky's pool also needs no `__main__` guard, but its workers print a traceback if Ctrl-C comes while they start, and
outlive a parent that is killed. These are silent, and end when their pipe closes.
"""

import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Generator
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from subprocess import DEVNULL
from threading import Lock, Thread
from time import perf_counter
from typing import IO, cast

from ..child_process import send, start_module
from .simulator import Simulator, Tally

SHARE = 0.03
"""About how many seconds of fights are handed out at a time."""
WORTH_A_WORKER = 0.2
"""Seconds of fights, since a worker takes time to start."""
AHEAD = 2
"""The shares that a worker holds, so that it never waits for this process, which is busy too."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def tallies(simulator: Simulator, fights: int, jobs: int) -> Generator[Tally]:
    """Each fight is in exactly one of them. They come in any order."""
    start = perf_counter()
    first = simulator.tally(range(1))
    each = max(perf_counter() - start, 1e-5)
    shares = Shares(range(1, fights), 1 + int(SHARE / each))
    with ExitStack() as workers:
        for _ in range(min(jobs - 1, int(fights * each / WORTH_A_WORKER))):
            with suppress(OSError):
                workers.callback(Worker(simulator, shares).dismiss)
        yield first
        left = fights - 1
        while left:
            share = shares.take() if shares.returned.empty() else None
            result = share or shares.returned.get()
            tally = simulator.tally(result) if isinstance(result, range) else result
            left -= tally.fights
            yield tally


class Shares:
    """The fights that nobody has taken yet. One that is taken is `returned` as a tally, or else as it was."""

    def __init__(self, numbers: range, size: int) -> None:
        self.returned = SimpleQueue[Tally | range]()
        self._left, self._size, self._lock = numbers, size, Lock()

    def take(self) -> range:
        with self._lock:
            share, self._left = self._left[: self._size], self._left[self._size :]
        return share


class Worker:
    """One that fails says nothing, and its fights are played here: any fault of theirs is then raised as usual."""

    def __init__(self, simulator: Simulator, shares: Shares) -> None:
        self._process = start_module(__name__, stderr=DEVNULL)
        self._thread = Thread(target=self._feed, args=(simulator, shares), daemon=True)
        self._thread.start()

    def dismiss(self) -> None:
        self._process.kill()
        self._thread.join()

    def _feed(self, simulator: Simulator, shares: Shares) -> None:
        orders, results = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        held = deque[range]()
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
                send((simulator.variants, simulator.seed, simulator.area), orders)
                pickle.load(results)  # It holds no share until it is ready, so that nobody waits for it to start.
                while True:
                    while len(held) < AHEAD and (share := shares.take()):
                        held.append(share)
                        send(share, orders)
                    if not held:
                        break
                    shares.returned.put(pickle.load(results))
                    held.popleft()
        finally:
            for share in held:
                shares.returned.put(share)


def _work() -> None:
    orders, results, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    simulator = Simulator(*pickle.load(orders))
    gc.freeze()
    send("ready", results)
    with suppress(EOFError):
        while True:
            send(simulator.tally(pickle.load(orders)), results)


if __name__ == "__main__":
    _work()
