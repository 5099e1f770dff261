"""Opening, appending to, judging and exporting a long log, and how each grows."""

import gc
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from commands import COMMANDS
from long_fights import play
from rival import rebuilder
from shieldlog.engine import Fight
from shieldlog.engine.revisions.verify import verify_file
from shieldlog.engine.table.sitting import answer
from shieldlog.events.entries import Acted
from shieldlog.events.hash_chain import decode
from shieldlog.projections.progress import no_progress
from shieldlog.projections.state import State
from timing import Figure, Work, seconds

FORMATS = ("md", "html", "text", "discord", "csv", "jsonl", "script")
RULINGS = {
    "dq-try146": "block-spent=contact",
    "newera": "ties=attack",
    "d20": "critical=double",
    "pf2e": "block-order=before",
}
PEAK_MEMORY = """
import sys
from shieldlog.engine import Fight
Fight.open(sys.argv[1]).status()
print(next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM")))
"""


def read_and_decode(path: Path) -> object:
    with closing(sqlite3.connect(path)) as database:
        return [decode(body) for (body,) in database.execute("SELECT CAST(body AS BLOB) FROM entries")]


def rebuild(path: Path) -> object:
    with Fight.open(path) as fight:
        return fight, fight.state


def rebuilding(path: Path) -> Iterator[Figure]:
    with Fight.open(path) as fight:
        events, state = [event for action in fight.timeline.actions for event in action.events], fight.state
    del fight
    rivals = {
        "eventsourcing": rebuilder(path.with_suffix(".plain"), events, with_msgspec=False),
        "eventsourcing with msgspec": rebuilder(path.with_suffix(".msgspec"), events, with_msgspec=True),
    }
    del events
    gc.collect()

    def checked(rival: Callable[[], State]) -> None:
        assert [who.pools for who in rival().combatants.values()] == [who.pools for who in state.combatants.values()]

    took = seconds({"read": lambda: read_and_decode(path), "ours": lambda: rebuild(path)}, 7)
    took |= seconds({name: lambda rival=rival: checked(rival) for name, rival in rivals.items()}, 1)
    yield "rebuild / read and decode", "<= 2.5", took["ours"] / took["read"]
    yield "eventsourcing / rebuild", ">= 10", took["eventsourcing"] / took["ours"]
    yield "eventsourcing with msgspec / rebuild", "", took["eventsourcing with msgspec"] / took["ours"]


def appending(path: Path) -> Iterator[Figure]:
    copy, other = (shutil.copy(path, path.with_name(name)) for name in ("append.fight", "bare.fight"))
    with Fight.open(copy) as fight, closing(sqlite3.connect(other, isolation_level=None)) as bare:
        bare.executescript("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON; DROP TRIGGER only_next")
        action = fight.do(COMMANDS[0])
        _, body, digest = list(fight.rows())[-1]

        def append() -> None:
            with fight.batch():
                fight._log.append(Acted(replace(action, number=fight.head + 1)), fight.by, "")

        def insert() -> None:
            bare.execute("INSERT INTO entries (body, hash) VALUES (?, ?)", (body.decode(), digest.decode()))

        took = seconds({"append": append, "bare": insert}, 300)
    with Fight.open(shutil.copy(path, copy)) as fight, closing(sqlite3.connect(other, isolation_level=None)) as bare:
        whole = seconds({"do": lambda: fight.do(COMMANDS[0]), "bare": insert}, 300)
    yield "durable append / bare insert", "<= 1.25", took["append"] / took["bare"]
    yield "an attack, judged and appended / bare insert", "", whole["do"] / whole["bare"]


def judge_again(fight: Fight) -> object:
    return answer(fight, ["insert", "2", "note", "first", "--dry-run"])


def judging_and_exports(path: Path, book: str) -> Iterator[Figure]:
    with Fight.open(path) as fight:
        works: dict[str, Work] = {
            "judging again": lambda: judge_again(fight),
            "verify": lambda: verify_file(str(path), None, no_progress),
            "a replay and its report": lambda: answer(fight, ["replay", "--rule", RULINGS[book]]),
        }
        works |= {f"export {name}": lambda name=name: fight.export(name) for name in FORMATS}
        took = seconds({"read": lambda: read_and_decode(path), **works}, 3)
    yield from ((f"{name} / read and decode", "<= 20", took[name] / took["read"]) for name in works)


def megabytes(path: Path) -> float:
    return int(subprocess.run([sys.executable, "-c", PEAK_MEMORY, path], capture_output=True, check=True).stdout) / 1024


def growth(short: Path, long: Path) -> Iterator[Figure]:
    """`long` has ten times the actions."""
    took = seconds({"short": lambda: rebuild(short), "long": lambda: rebuild(long)}, 3)
    yield "rebuild of 100,000 actions, seconds", "", took["long"]
    yield "peak memory to open 100,000 actions, MB", "<= 500", megabytes(long)
    yield "rebuild, growth for 10 times the fight", "<= 12", took["long"] / took["short"]
    with Fight.open(short) as few, Fight.open(long) as many:
        took = seconds({"short": lambda: judge_again(few), "long": lambda: judge_again(many)}, 3)
    yield "judging again, growth for 10 times the fight", "<= 12", took["long"] / took["short"]


def importing(book: str, folder: Path) -> Iterator[Figure]:
    """A tenth as many revisions as actions, each of them before nearly all of those."""
    for size in (200, 2000):
        play(folder / f"revised-{size}.fight", book, size)
        with Fight.open(folder / f"revised-{size}.fight") as fight:
            for number in range(size // 10):
                fight.insert(3, f"note {number}")
            (folder / f"{size}.jsonl").write_text(fight.export("jsonl"), encoding="utf-8")
    took = seconds({str(size): partial(Fight.from_jsonl, folder / f"{size}.jsonl", None) for size in (200, 2000)}, 5)
    yield "import, growth for 10 times the actions and revisions", "<= 12", took["2000"] / took["200"]
