"""What the fifth edition's data costs a command: each in a 5e fight, against its like in a d20 fight."""

import shlex
import shutil
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from shieldlog.engine import Fight
from timing import Figure, on_a_terminal, seconds

SWORD = 'strike="rapier +7 1d8+4 piercing"'
PARTY = {
    "Ann": "class=fighter level=5 shield=steel ability=protection",
    "Bo": "class=paladin level=5 spell=bless",
    "Wren": "class=wizard level=5 int=18 spell=shield,fireball,fire-bolt,magic-missile",
    "Mara": "class=cleric level=5 spell=bless,cure-wounds,sacred-flame",
    "Vex": "class=rogue level=5",
}
FOES = {"5e": "monster=goblin-warrior", "d20": 'ac=15 strike="scimitar +4 1d6+2 slashing"'}
LINES = {
    "attack": ("attack Vex Gob1 15", "attack Vex Gob1 15"),
    "an attack with Sneak Attack": ("attack Vex Gob1 15 --with sneak-attack", "attack Vex Gob1 15"),
    "status": ("status", "status"),
    "add Troll": ("add Troll", 'add Troll hp=94 ac=15 strike="rend +7 2d6+4 slashing"'),
    "a Fireball on four": ("cast Wren fireball --at gobs", "cast Wren fireball --at gobs --damage 8d6"),
}
ROUNDS = 100
"""Of ten actions each."""


def play(path: Path, book: str) -> Path:
    with Fight.new(path, book, seed=1) as fight, fight.batch():
        for name, keys in PARTY.items():
            fight.do(f"add {name} hp=9999 ac=16 side=party {SWORD} {keys if book == '5e' else ''}")
        fight.do(f"add Gob --count 4 hp=9999 {FOES[book]}")
        for _ in range(ROUNDS):
            for who in fight.status().combatants:
                fight.do(f"attack {who.name} {'Gob1' if who.side == 'party' else 'Ann'}")
            fight.do("round")
    return path


def on_a_copy(path: Path, line: str) -> None:
    copy = shutil.copy(path, path.with_name("copy.fight"))
    on_a_terminal([str(Path(sys.prefix, "bin", "shieldlog")), "-f", str(copy), *shlex.split(line)])


def against_d20(folder: Path, rounds: int = 60) -> Iterator[Figure]:
    paths = [play(folder / f"{book}.fight", book) for book in FOES]
    for name, lines in LINES.items():
        works = {book: partial(on_a_copy, path, line) for book, path, line in zip(FOES, paths, lines, strict=True)}
        took = seconds(works, rounds)
        yield f"{name}, 5e / d20", "<= 1.15", took["5e"] / took["d20"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=Path(__file__).parents[1], prefix=".bench") as root:
        for name, _, ratio in against_d20(Path(root)):
            print(f"{name}: {ratio:.2f}")
