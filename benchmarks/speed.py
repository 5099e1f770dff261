"""Each speed target as a ratio, with both sides measured in turn in one run. docs/developers/speed.md gives the method.

python benchmarks/speed.py [BOOK...]
"""

import os
import platform
import sqlite3
import sys
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from bestiary import against_d20
from commands import commands
from long_fights import CASTS, play
from long_logs import appending, growth, importing, judging_and_exports, rebuilding
from odds import extremes
from seats import reaching
from simulation import WHOLE_FIGHT, against_the_release, simulating
from timing import Figure


def in_every_game(book: str, folder: Path) -> Iterator[Figure]:
    yield from commands(play(folder / "short.fight", book, 1000))
    path = play(folder / "long.fight", book, 10_000)
    yield from rebuilding(path)
    yield from appending(path)
    yield from judging_and_exports(path, book)
    yield from simulating(book, CASTS[book], folder)
    yield from reaching(book, folder)


def at_the_extremes(book: str, folder: Path) -> Iterator[Figure]:
    campaign = play(folder / "campaign.fight", book, 20_000, encounter=100)
    yield from ((f"in a campaign, {name}", *rest) for name, *rest in commands(campaign, "", 9))
    yield from growth(play(folder / "long.fight", book, 10_000), play(folder / "longest.fight", book, 100_000))
    yield from importing(book, folder)


def holds(target: str, value: float) -> bool:
    return not target or (value <= float(target[2:]) if target[0] == "<" else value >= float(target[2:]))


def report(columns: dict[str, Iterable[Figure]]) -> int:
    """Print a table, and return how many of its figures missed."""
    rows: dict[tuple[str, str], list[float]] = {}
    for figures in columns.values():
        for name, target, value in figures:
            rows.setdefault((name, target), []).append(value)
    print(f"\n| | target | {' | '.join(columns)} |\n|---|---|{'--:|' * len(columns)}")
    for (name, target), values in rows.items():
        cells = [
            f"{value:,.{2 if value < 10 else 1 if value < 100 else 0}f}{'' if holds(target, value) else ' MISSED'}"
            for value in values
        ]
        print(f"| {name} | {target} | {' | '.join(cells)} |", flush=True)
    return sum(not holds(target, value) for (_, target), values in rows.items() for value in values)


def main(books: list[str]) -> int:
    print(f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores")
    # First, or the collector would be timed too, going over what the long fights leave behind.
    misses = report({"seconds": extremes()})
    # Beside the checkout, since a temporary folder may be in memory, where a sync costs nothing.
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[1], prefix=".bench") as root:

        def folder() -> Path:
            return Path(tempfile.mkdtemp(dir=root))

        misses += report({book: in_every_game(book, folder()) for book in books})
        misses += report({"5e": against_d20(folder())})
        misses += report({"5e, four characters against five monsters": simulating("5e", WHOLE_FIGHT, folder())})
        misses += report({"osr": against_the_release(folder())})
        misses += report({books[0]: at_the_extremes(books[0], folder())})
    print(f"\n{misses} missed.")
    return bool(misses)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or list(CASTS)))
