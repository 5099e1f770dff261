"""Simulation: what an action costs, what a second core gives, whether memory grows, and its speed beside a release's.

python benchmarks/simulation.py
"""

import os
import statistics
import subprocess
import sys
import tarfile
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
from timing import Figure, seconds

KEPT = 20
SIMULATED = 200
ROUNDS = 5
FIGHTS = 1000
WHOLE_FIGHT = [
    'add Brakka class=fighter level=5 hp=44 ac=18 shield=steel strike="longsword +7 1d8+4 slashing" side=party',
    "add Wren class=wizard level=5 hp=27 ac=13 int=18 side=party"
    " spell=shield,fireball,fire-bolt,magic-missile,scorching-ray,hold-person,misty-step",
    'add Ilsa class=cleric level=5 hp=38 ac=18 wis=18 strike="mace +4 1d6+1 bludgeoning" side=party'
    " spell=sacred-flame,bless,healing-word,cure-wounds,spirit-guardians,guiding-bolt",
    'add Vex class=rogue level=5 hp=33 ac=15 dex=18 strike="rapier +7 1d8+4 piercing" side=party',
    "add Troll",
    "add Drake monster=red-dragon-wyrmling",
    "add Goblin monster=goblin-warrior --count 3",
]
"""Four characters against five monsters, in 5e."""
RELEASE = "032dd26"
FOUR_AGAINST_FOUR = """
import time
from shieldlog.engine import Fight
fight = Fight.new(None, "osr", seed=1)
fight.do('add Hero --count 4 hp=18 ac=14 shield=yes strike="sword +3 1d8+1" side=party')
fight.do('add Orc --count 4 hp=16 ac=13 shield=yes strike="axe +3 1d8+1"')
began = time.process_time()
fight.simulate(1000, jobs=1)
print(time.process_time() - began)
"""
ALONE = """
import sys
from shieldlog.engine import Fight
Fight.open(sys.argv[1]).simulate(int(sys.argv[2]), jobs=1)
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def simulating(book: str, cast: list[str], folder: Path) -> Iterator[Figure]:
    path = folder / "simulated.fight"
    with Fight.new(path, book, seed=1) as fight:
        for line in cast:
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
    """Against fights that it kept. On both sides `next`, `round` and initiative take time, and are not counted."""
    stored = []
    for seed in range(KEPT):
        fight.simulate(1, seed=seed, keep=folder / f"kept-{seed}.fight")
        with Fight.open(folder / f"kept-{seed}.fight") as kept:
            stored.append(kept.log()[len(fight.log()) :])
    count = sum(bool(action.command.actor) for actions in stored for action in actions)
    judge, start = Judge(fight.rules, fight.timeline), fight.state

    def judging_again() -> float:
        began = time.process_time()
        for actions in stored * 3:
            state = start
            for action in actions:
                _, state = judge.again(state, action)
        return (time.process_time() - began) / (3 * count)

    def simulated() -> float:
        began = time.process_time()
        actions = fight.simulate(SIMULATED, jobs=1).actions
        return (time.process_time() - began) / actions

    took = [(simulated(), judging_again()) for _ in range(ROUNDS)]
    yield "a simulated action, microseconds", "", 1e6 * statistics.median(ours for ours, _ in took)
    yield "a simulated action / judging one again", "<= 2", statistics.median(ours / again for ours, again in took)


def against_the_release(folder: Path) -> Iterator[Figure]:
    """Its source comes from this checkout's history. Without that, there is no row."""
    archive = folder / "release.tar"
    export = ["git", "archive", "--prefix=shieldlog/", f"--output={archive}", RELEASE]
    if subprocess.run(export, cwd=Path(__file__).parents[1], check=False).returncode:
        return
    with tarfile.open(archive) as source:
        source.extractall(folder, filter="data")

    def took(**env: str) -> float:
        command = [sys.executable, "-P", "-c", FOUR_AGAINST_FOUR]
        return float(subprocess.run(command, env=os.environ | env, capture_output=True, check=True).stdout)

    ratio = statistics.median(took(PYTHONPATH=str(folder)) / took() for _ in range(3))
    yield f"simulating four against four, release {RELEASE} / now", ">= 2", ratio


def apart(path: Path, count: int) -> None:
    """The same fights, split between programs that share nothing: the most that the machine's cores can give."""
    with ThreadPoolExecutor(count) as pool:
        list(pool.map(partial(peak_memory, path), [FIGHTS // count] * count))


def peak_memory(path: Path, fights: int) -> int:
    command = [sys.executable, "-c", ALONE, path, str(fights)]
    return int(subprocess.run(command, capture_output=True, check=True).stdout)


if __name__ == "__main__":
    for book, cast in (CASTS | {"5e": WHOLE_FIGHT, "osr": []}).items():
        with tempfile.TemporaryDirectory() as folder:
            figures = simulating(book, cast, Path(folder)) if cast else against_the_release(Path(folder))
            for name, target, value in figures:
                print(f"{book}: {name}: {value:.2f} {target}", flush=True)
