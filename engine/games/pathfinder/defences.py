"""Types of damage, in any of their usual spellings; and immunities, weaknesses and resistances, in that order."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...kit import NONE, Combatant, KeyValues, Parts, Refusal, nearest, read_damage
from .tables import Scene

BLOCKABLE = ("bludgeoning", "piercing", "slashing")
PHYSICAL = (*BLOCKABLE, "bleed")
ENERGY = ("acid", "cold", "electricity", "fire", "force", "sonic", "vitality", "void")
PRECISION, NO_TYPE = "precision", "untyped"
TYPES = frozenset({*PHYSICAL, *ENERGY, "mental", "poison", "spirit", PRECISION, NO_TYPE})
SPELLINGS = {
    **{name[0]: name for name in BLOCKABLE},
    "bleeding": "bleed",
    "all-damage": "all",
    "area-damage": "area",
    "spells": "spell",
    "damage-from-spells": "spell",
    "unarmed-attacks": "unarmed",
    "nonlethal-attacks": "nonlethal",
    "non-lethal": "nonlethal",
    "nonmagical": "non-magical",
    "fear": "fear-effects",
    "flat-footed": "off-guard",
}
_NAME = r"[^\W\d][\w' -]*?"
_ENTRY = (
    rf"({_NAME})(?: ([0-9]{{1,4}}))?(?:,? except ({_NAME}(?:, {_NAME})*))?"
    rf"(?:,? double (?:resistance )?(?:vs\.? |against )?({_NAME}(?:, {_NAME})*))?"
)
SPELLED_OFTEN = (*sorted(TYPES), "physical", "magical", "non-magical", "silver", "cold-iron", "critical-hits")
NO_SLIPS = ("metal", "magic", "dawnsilver")
"""Real traits, though they look like slips."""
Damage = Mapping[str, int]
"""Points by type, in the order of the parts."""


def slug(words: str) -> str:
    """The one spelling of a type, a trait or a condition: cold iron is cold-iron."""
    name = "-".join(words.casefold().replace("-", " ").split())
    return SPELLINGS.get(name, name)


@lru_cache(maxsize=512)
def parts_of(text: str) -> Parts:
    """DAMAGE, with every part typed. Bleed is always persistent."""
    return with_types(read_damage(text))


def with_types(damage: Parts) -> Parts:
    typed = [replace(part, type=slug(part.type) or NO_TYPE) for part in damage.parts]
    parts = [replace(part, persistent=part.persistent or part.type == "bleed") for part in typed]
    return Parts(tuple(parts), damage.riders)


class Entry(Struct, frozen=True):
    name: str
    value: int = 0
    exceptions: tuple[str, ...] = ()
    doubled: tuple[str, ...] = ()

    def __str__(self) -> str:
        lists = (("except", self.exceptions), ("double", self.doubled))
        words = [self.name, str(self.value or ""), *[f"{word} {' or '.join(names)}" for word, names in lists if names]]
        return " ".join(filter(None, words))


@lru_cache(maxsize=512)
def read_entries(text: str, key: str) -> tuple[Entry, ...]:
    """One entry or a stat block's list, such as: physical 5 (except silver), fire 10."""
    words = " ".join(re.sub(r"[()]", " ", text.casefold().replace(";", ",")).split()).replace(" ,", ",")
    if words == NONE:
        return ()
    if key != "immune":
        pieces = re.split(r", ?(?=[^\d,]+ [0-9])", words)
    else:
        pieces = [words] if " except " in words else re.split(", ?", words)
    entries: list[Entry] = []
    for each in pieces:
        found = len(each) < 300 and re.fullmatch(_ENTRY, re.sub(r",? (?:or|and) |, ?", ", ", each))
        if not found or bool(int(found[2] or 0)) == (key == "immune") or re.search("[0-9]", found[1]):
            like = {"immune": "fire", "weak": '"cold-iron 5"', "resist": '"physical 5 except silver"'}[key]
            raise Refusal(f'{key} cannot be "{each}".', f"Write it like {key}={like}.")
        exceptions, doubled = (tuple(map(slug, names.split(","))) if names else () for names in found.group(3, 4))
        entries.append(Entry(slug(found[1]), int(found[2] or 0), exceptions, doubled))
    return tuple(entries)


def warn_of_slips(scene: Scene, values: KeyValues) -> None:
    """Any word may be a trait, so only one that is nearly a known word is doubted."""
    for key in ("immune", "weak", "resist"):
        given = [entry for text in values.get(key, ()) for entry in read_entries(text, key)]
        for name in dict.fromkeys(
            [name for entry in given for name in (entry.name, *entry.exceptions, *entry.doubled)]
        ):
            if name not in (*SPELLED_OFTEN, *NO_SLIPS) and (near := nearest(name, SPELLED_OFTEN, 0.75)):
                scene.warn(f"In {key}, {name} is taken for a trait. Did you mean {near[0]}?")


def entries(who: Combatant, key: str) -> list[Entry]:
    return [entry for text in who.listed(key) for entry in read_entries(text, key)]


def is_immune(who: Combatant, name: str) -> bool:
    """To a condition, a trait or a type."""
    return any(
        _names_type(entry.name, name) if name in TYPES else entry.name == name for entry in entries(who, "immune")
    )


def _names_type(name: str, kind: str) -> bool:
    return name in (kind, "all") or (name == "physical" and kind in PHYSICAL)


class Step(Struct, frozen=True):
    """What one weakness adds to a type or, below 0, what one resistance takes from it."""

    type: str
    entry: Entry
    change: int


class Defences:
    """A target's defences as they meet one blow, whose first part is of the type `first`."""

    def __init__(self, scene: Scene, who: Combatant, first: str, traits: Collection[str], reduce: int = 0) -> None:
        self._first = first
        self._traits = {*traits, "magical" if "magical" in traits else "non-magical"} - TYPES
        self._immunities, self._weaknesses = entries(who, "immune"), entries(who, "weak")
        self._resistances = entries(who, "resist")
        if reduce:
            self._resistances.append(Entry("all", reduce))
        self._once = scene.ruling("resistances", noted=False) == "once"
        self._any = bool(self._immunities or self._weaknesses or self._resistances)
        self._enough = 1 + 2 * max([entry.value for entry in self._resistances], default=0)
        self._known: dict[tuple[tuple[str, int], ...], tuple[list[str], list[Step]]] = {}

    def left_of(self, damage: Damage) -> Damage:
        if not self._any:
            return damage
        immune, steps = self._meet(damage)
        left = {kind: points for kind, points in damage.items() if kind not in immune}
        for step in steps:
            left[step.type] += step.change
        return left

    def enough(self, kind: str) -> int:
        """From so many points of a type on, each further one meets no resistance."""
        return 1 + max([self._size(entry, kind) for entry in self._resistances], default=0)

    def show(self, scene: Scene, damage: Damage) -> None:
        """Put what each defence did into the working."""
        immune, steps = self._meet(damage) if self._any else ((), ())
        for kind in immune:
            scene.remark(f"immunity stops all {damage[kind]} {kind}")
        for step in steps:
            scene.ruling("resistances")
            if step.change > 0:
                scene.remark(f"weakness to {step.entry.name} adds {step.change} {step.type}")
            else:
                scene.remark(f"resistance to {step.entry.name} stops {-step.change} {step.type}")

    def _meet(self, damage: Damage) -> tuple[list[str], list[Step]]:
        # Points beyond every resistance change nothing here, so `odds` meets few cases.
        case = tuple([(kind, min(points, self._enough)) for kind, points in damage.items() if points])
        if case not in self._known:
            immune = [kind for kind, _ in case if self.is_immune(kind)]
            left = {kind: points for kind, points in case if kind not in immune}
            added = self._weaken(list(left))
            for step in added:
                left[step.type] += step.change
            self._known[case] = immune, added + self._resist(left)
        return self._known[case]

    def is_immune(self, kind: str) -> bool:
        harmless = "nonlethal" in self._traits and Entry("nonlethal") in self._immunities
        return harmless or any(self._fits(entry, kind) for entry in self._immunities)

    def _fits(self, entry: Entry, kind: str) -> bool:
        named = _names_type(entry.name, kind) or (entry.name in self._traits and kind == self._first)
        return named and not self._is_among(entry.exceptions, kind)

    def _is_among(self, names: Sequence[str], kind: str) -> bool:
        return any(name in self._traits or _names_type(name, kind) for name in names)

    def _size(self, entry: Entry, kind: str) -> int:
        if not self._fits(entry, kind):
            return 0
        return 2 * entry.value if self._is_among(entry.doubled, kind) else entry.value

    def _weaken(self, kinds: Sequence[str]) -> list[Step]:
        fitting = [[Step(kind, entry, self._size(entry, kind)) for kind in kinds] for entry in self._weaknesses]
        if self._once:
            steps = [next((step for step in row if step.change), None) for row in fitting]
        else:
            steps = [max(column, key=lambda step: step.change) for column in zip(*fitting, strict=True)]
        return [step for step in steps if step and step.change]

    def _resist(self, damage: Damage) -> list[Step]:
        """Each type meets at most one resistance, and the choice is that which stops the most."""
        best: dict[frozenset[str], list[Step]] = {frozenset(): []}
        for entry in self._resistances:
            without_it = dict(best)
            for kind, points in damage.items():
                stopped = min(points, self._size(entry, kind))
                for met, steps in list((without_it if self._once else best).items()):
                    if stopped and kind not in met:
                        longer = [*steps, Step(kind, entry, -stopped)]
                        best[met | {kind}] = max(best.get(met | {kind}, []), longer, key=_stopped)
        return max(best.values(), key=_stopped)


def _stopped(steps: Sequence[Step]) -> int:
    return -sum([step.change for step in steps])
