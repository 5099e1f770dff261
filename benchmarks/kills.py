"""Kill writers with SIGKILL at random moments, and check after each kill that nothing was lost or half written.

python benchmarks/kills.py [KILLS]
"""

import os
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from shieldlog.cli.main import run_line
from shieldlog.cli.session import Session
from shieldlog.engine import Fight

SCRIPT_LINES = 40
JOBS = {
    "action": (["damage", "Ann", "1"], 1),
    "script": (["run", "script.txt"], SCRIPT_LINES),
    "revision": (["amend", "Ann", "armour=0", "ft={n}"], 1),
}
"""Each kind of write: its words, and how many entries it makes."""


def write_until_killed(folder: Path, words: list[str], acknowledgements: int) -> None:
    """In the child. A byte down the pipe stands for the reply that the GM saw."""
    os.chdir(folder)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    session = Session("kills.fight")
    head = session.fight.head
    os.write(acknowledgements, b">")
    while True:
        head += 1
        run_line(session, [word.format(n=90_000 + head) for word in words])
        os.write(acknowledgements, b".")


def kill_one(folder: Path, job: str, delay: float) -> bool:
    """Returns whether the kill fell inside a transaction that had begun to write."""
    words, size = JOBS[job]
    with Fight.open(folder / "kills.fight") as fight:
        head, seal = fight.head, fight.seal
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            write_until_killed(folder, words, writer)
        finally:
            os._exit(1)
    os.close(writer)
    with open(reader, "rb") as pipe:
        assert pipe.read(1) == b">"
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.WIFSIGNALED(os.waitpid(child, 0)[1]), "the writer stopped by itself"
        acknowledged = len(pipe.read())
    torn = (folder / "kills.fight-journal").exists()
    with Fight.open(folder / "kills.fight") as fight:
        verdict = fight.verify(seal)
        # The last write may have been stored without being acknowledged, but only whole.
        assert verdict.entries - head in (acknowledged * size, (acknowledged + 1) * size), (job, verdict, acknowledged)
        assert (verdict.sealed_at, verdict.drift) == (head, [])
    return torn


def kill_writers(kills: int, seed: int = 1) -> Counter[str]:
    chance, tally = random.Random(seed), Counter[str]()
    for first in range(0, kills, 12):
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "script.txt").write_text("damage Ann 1\n" * SCRIPT_LINES)
            with Fight.new(folder / "kills.fight", "dq-book") as fight:
                fight.do("add Ann ft=90000")
            for index in range(first, min(kills, first + 12)):
                job = list(JOBS)[index % len(JOBS)]
                tally[job] += 1
                tally["with a journal left behind"] += kill_one(folder, job, chance.uniform(0, 0.08))
    return tally


if __name__ == "__main__":
    counts = kill_writers(int(sys.argv[1]) if sys.argv[1:] else 1000)
    print("Nothing lost, nothing half written. Kills:", ", ".join(f"{count} {what}" for what, count in counts.items()))
