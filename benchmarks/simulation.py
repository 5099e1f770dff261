"""Simulation: what an action costs, what a second core gives, and whether memory grows.

python benchmarks/simulation.py
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from long_fights import CASTS
from shieldlog.engine import Fight
from shieldlog.engine.kit.judge import Judge
from shieldlog.engine.simulation.workers import cores
from shieldlog.events import Next, Round
from timing import Figure, seconds

KEPT = 10
ROUNDS = 7
FIGHTS = 1000
ALONE = """
import sys
from shieldlog.engine import Fight
Fight.open(sys.argv[1]).simulate(int(sys.argv[2]), jobs=1)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def simulating(book: str, folder: Path) -> Iterator[Figure]:
    path = folder / "simulated.fight"
    with Fight.new(path, book, seed=1) as fight:
        for line in CASTS[book]:
            fight.do(line)
        yield from cost_of_an_action(fight, folder)
        if cores() > 1:
            works = {f"{jobs} jobs": partial(fight.simulate, FIGHTS, jobs=jobs) for jobs in (1, 2)}
            works |= {f"{count} programs": partial(apart, path, count) for count in (1, 2)}
            took = seconds(works, 3)
            yield "simulate, two cores / one", ">= 1.7", took["1 jobs"] / took["2 jobs"]
            yield "two separate programs / one", "", took["1 programs"] / took["2 programs"]
    yield "simulate, memory for 10 times the fights", "<= 1.05", peak_memory(path, 1000) / peak_memory(path, 100)


def cost_of_an_action(fight: Fight, folder: Path) -> Iterator[Figure]:
    """Against fights that it kept. On both sides `next` and `round` take time, and are not counted as actions."""
    stored = []
    for seed in range(KEPT):
        fight.simulate(1, seed=seed, keep=folder / f"kept-{seed}.fight")
        with Fight.open(folder / f"kept-{seed}.fight") as kept:
            stored.append(kept.log()[len(fight.log()) :])
    count = sum(not isinstance(action.command, (Next, Round)) for actions in stored for action in actions)
    judge, start = Judge(fight.rules, fight.timeline), fight.state

    def judging_again() -> float:
        began = time.process_time()
        for actions in stored * 5:
            state = start
            for action in actions:
                _, state = judge.again(state, action)
        return (time.process_time() - began) / (5 * count)

    def simulated() -> float:
        began = time.process_time()
        actions = fight.simulate(5 * KEPT, jobs=1).actions
        return (time.process_time() - began) / actions

    took = [(simulated(), judging_again()) for _ in range(ROUNDS)]
    yield "a simulated action, microseconds", "", 1e6 * statistics.median(ours for ours, _ in took)
    yield "a simulated action / judging one again", "<= 2", statistics.median(ours / again for ours, again in took)


def apart(path: Path, count: int) -> None:
    """The same fights, split between programs that share nothing: the most that the machine's cores can give."""
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(partial(peak_memory, path), [FIGHTS // count] * count))


def peak_memory(path: Path, fights: int) -> int:
    command = [sys.executable, "-c", ALONE, path, str(fights)]
    return int(subprocess.run(command, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    for book in CASTS:
        with tempfile.TemporaryDirectory() as folder:
            for name, target, value in simulating(book, Path(folder)):
                print(f"{book}: {name}: {value:.2f} {target}", flush=True)
