"""`odds` in its extremes, in seconds of one call.

python benchmarks/odds.py
"""

import statistics
import time
from collections.abc import Iterator

from shieldlog.engine import Fight, Upload
from shieldlog.engine.files.rulebooks import load_book
from timing import Figure

ALLIES = [
    "rule failed-protect=passive",
    "add Mira str=14 dex=12 hp=24 defense=3 weapon=shortsword shield=iron-kite side=party",
    "add Ogre str=18 hp=40 one-handed=2 weapon=battle-axe",
    *[f"add Ally{number} defense={number} hp={9 + number} shield=wooden-kite side=party" for number in range(10)],
]
HELPERS = " ".join(f"--helper Ally{number}" for number in range(1, 10))
DRAGON = ['add Dragon strike="bite +9 10d6 fire plus 8d8 cold plus 4d12 acid"', "add Titan hp=9999"]
SHIELD_BLOCK = [
    'add Drake strike="jaws +14 (deadly-d8) 2d10+5 piercing plus 2d6 fire plus 1d8 acid"',
    'add Ilsa hp=90 ac=20 shield=steel feat=shield-block resist="fire 3" side=party',
    "raise Ilsa",
]
ABILITIES = b"""extends = "pf2e"
[abilities]
sneak = { on = "damage", add = "3d6", optional = true }
smite = { on = "damage", add = "2d8 spirit", optional = true }
burn = { when = "attacked", if = "'hit' in outcome", do = "damage {target} 2d6 fire", optional = true }
chill = { when = "attacked", if = "'hit' in outcome", do = "damage {target} 1d8 cold", optional = true }
blast = { save = "ref 19", failure = "damage {target} 8d6 fire", success = "half" }
"""
ADEPT = ['add Vex ability=sneak,smite,burn,chill,blast strike="rapier +9 1d8+4 piercing" side=party']
ADEPT += [f"add Foe{number} hp={40 + 9 * number} ac=18 ref={5 + number}" for number in range(4)]
TWO = ["set Vex ability=sneak,smite"], ["set Vex ability=burn,chill"]
CASES = {
    "two optional abilities on a strike's damage": ("", ADEPT + TWO[0], "attack Vex Foe0 --with sneak --with smite"),
    "two that follow a hit": ("", ADEPT + TWO[1], "attack Vex Foe0 --with burn --with chill"),
    "a save against 8d6, on four targets": ("", ADEPT, "act Vex blast --at foes"),
    "ten allies, under failed-protect=passive": ("newera", ALLIES, "attack Ogre Mira"),
    "the same, with a power attack and advantage": ("newera", ALLIES, "attack Ogre Mira --power --adv"),
    "nine helpers": ("newera", ALLIES, f"attack Ogre Mira --power --adv --protect Ally0 {HELPERS}"),
    "three types of damage": ("d20", DRAGON, "attack Dragon Titan"),
    "three types, and a Shield Block": ("pf2e", SHIELD_BLOCK, "attack Drake Ilsa"),
    "100d10": ("d20", DRAGON, "damage Titan 100d10"),
    "100d1000, sampled": ("d20", DRAGON, "damage Titan 100d1000"),
    "20d20kh10, sampled": ("d20", DRAGON, "damage Titan 20d20kh10"),
}


def extremes() -> Iterator[Figure]:
    for name, (book, lines, action) in CASES.items():
        with Fight.new(None, book or load_book(Upload("ours.toml", ABILITIES)), seed=1) as fight:
            for line in lines:
                fight.do(line)
            yield f"odds, {name}", "<= 0.3", statistics.median(seconds(fight, action) for _ in range(5))


def seconds(fight: Fight, action: str) -> float:
    began = time.process_time()
    fight.odds(action)
    return time.process_time() - began


if __name__ == "__main__":
    for name, target, value in extremes():
        print(f"{name}: {value:.2f} {target}")
