"""Immunity, resistance and vulnerability: as a stat block words them, and as they meet a blow or a condition."""

import re
from collections.abc import Collection, Sequence

from msgspec.structs import replace

from ...kit import Combatant
from ..d20 import damage as d20
from .stats import Scene

NONMAGICAL = " from nonmagical attacks"
METALS = ("silvered", "adamantine")
PROVISO = (
    r" (?:from|made with) non-?magical (?:weapons|attacks)"
    rf"(?: (?:that aren.t|not made with) ({'|'.join(METALS)})(?: weapons)?)?$"
)
HOOKS = {"immune": "immune", "resistant": "resist", "vulnerable": "weak"}
"""The key that each word of an ability's stands for."""


def _entries(text: str) -> list[str]:
    """A proviso goes with each type of its clause."""
    entries: list[str] = []
    for clause in text.casefold().split(";"):
        clause = " ".join(clause.split())
        found = re.search(PROVISO, clause)
        proviso = NONMAGICAL + (f" that aren't {found[1]}" if found[1] else "") if found else ""
        entries += [each + proviso for each in d20.listed_types(clause[: found.start()] if found else clause) if each]
    return entries or [text]


KEYS = [
    replace(key, split=_entries, help=key.help.replace("physical or all", f'all, or "TYPE{NONMAGICAL}"'))
    for key in d20.DEFENCE_KEYS
]


def warn_of_entries(scene: Scene, key: str, entries: Sequence[str]) -> None:
    kinds = [entry.partition(NONMAGICAL)[0] if re.search(PROVISO, entry) else entry for entry in entries]
    d20.warn_of_entries(scene, key, [kind for kind in kinds if key != "immune" or kind not in scene.system.conditions])


def defences(scene: Scene, who: Combatant, kind: str, weapon: Collection[str] | None) -> list[str]:
    """The keys that meet this type, each once. `weapon` has the traits of the strike that deals it, if one does."""
    found = {*d20.defences(who, kind)}
    if weapon is not None and "magical" not in weapon:
        provisos = [NONMAGICAL, *[f"{NONMAGICAL} that aren't {metal}" for metal in METALS if metal not in weapon]]
        entries = {name + proviso for name in d20.names_of(kind) for proviso in provisos}
        found |= {key for key in d20.SHARES if not entries.isdisjoint(who.listed(key))}
    if "petrified" in who.conditions:
        found.add("resist")
    found |= {HOOKS[each.hook] for each in scene.additions("typed-damage", None, who, damage_type=kind) if each.hook}
    return [key for key in d20.SHARES if key in found]


def is_immune(scene: Scene, who: Combatant, condition: str) -> bool:
    by_stone = condition == "poisoned" and "petrified" in who.conditions
    on_the_sheet = condition in who.listed("immune")
    return by_stone or on_the_sheet or bool(scene.additions("condition", None, who, condition=condition))
