"""Immunities, weaknesses and resistances: how they are written, and how they meet a blow, in that order."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache

from msgspec import Struct

from ...kit import NONE, Combatant, Refusal
from .damage_types import CATEGORIES, CRITICAL_HITS, TYPES, Damage, by_type, names_for, slug, type_and_category, type_of
from .tables import Scene

DEFENCE_KEYS = ("immune", "weak", "resist")
UNDEAD = "undead"
IMMUNE_BY_TYPE = {
    "living": (),
    UNDEAD: (),
    "swarm": ("grabbed", "prone", "restrained"),
    "construct": (
        *("bleed", "poison", "spirit", "vitality", "void", "nonlethal", "healing", "death-effects", "disease"),
        *("doomed", "drained", "fatigued", "paralyzed", "sickened", "unconscious"),
    ),
}
_NAME = r"[^\W\d][\w' -]*?"
_ENTRY = (
    rf"({_NAME})(?: ([0-9]{{1,4}}))?(?:,? except ({_NAME}(?:, {_NAME})*))?"
    rf"(?:,? double (?:resistance )?(?:vs\.? |against )?({_NAME}(?:, {_NAME})*))?"
)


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


def entries(who: Combatant, key: str) -> list[Entry]:
    """Those on their sheet, those that a condition gives, and the immunities of their type."""
    texts = [
        *who.listed(key),
        *[str(text) for held in who.conditions.values() for term, text in held.terms if term == key],
    ]
    if key == "immune":
        texts += [name for kind in who.listed("type") for name in IMMUNE_BY_TYPE[kind]]
    return [entry for text in texts for entry in read_entries(text, key)]


def is_immune(who: Combatant, name: str) -> bool:
    """To a condition, a trait or a type."""
    names = names_for(name) if name in TYPES and name not in CATEGORIES else (name,)
    return any(entry.name in names for entry in entries(who, "immune"))


class Step(Struct, frozen=True):
    """What one weakness adds to a type or, below 0, what one resistance takes from it."""

    type: str
    entry: Entry
    change: int


class Defences:
    """A target's defences as they meet one blow, whose first part is of the kind `first`."""

    def __init__(self, scene: Scene, who: Combatant, first: str, traits: Collection[str], reduce: int = 0) -> None:
        self._first = type_of(first)
        self._traits = {*traits, "magical" if "magical" in traits else "non-magical"} - (TYPES - {*CATEGORIES})
        self._immunities, self._weaknesses = entries(who, "immune"), entries(who, "weak")
        self._resistances = entries(who, "resist")
        if reduce:
            self._resistances.append(Entry("all", reduce))
        self._harmless = _harmless_energy(who, self._weaknesses)
        self._once = scene.ruling("resistances", noted=False) == "once"
        self._any = bool(self._immunities or self._weaknesses or self._resistances)
        self._enough = 1 + 2 * max([entry.value for entry in self._resistances], default=0)
        self._known: dict[tuple[tuple[str, int], ...], tuple[list[str], list[Step]]] = {}

    def left_of(self, damage: Damage) -> Damage:
        """By type."""
        left = by_type(damage)
        if not self._any and self._harmless not in left:
            return left
        immune, steps = self._meet(damage)
        if immune:
            left = by_type({kind: points for kind, points in damage.items() if kind not in immune})
        for step in steps:
            left[step.type] += step.change
        return left

    def lets_through(self, damage: Damage, names: Collection[str]) -> bool:
        """Whether any damage is left that has one of these types or traits."""
        return any(points and not self._names(kind).isdisjoint(names) for kind, points in self.left_of(damage).items())

    def enough(self, kind: str) -> int:
        """From so many points of a kind on, each further one meets no resistance."""
        return 1 + max([self._size(entry, type_of(kind), {}) for entry in self._resistances], default=0)

    def show(self, scene: Scene, damage: Damage) -> None:
        """Put what each defence did into the working."""
        immune, steps = self._meet(damage) if self._any or self._harmless in by_type(damage) else ((), ())
        for kind in immune:
            if type_of(kind) == self._harmless:
                scene.remark(f"{self._harmless} harms {'no' if self._harmless == 'void' else 'only the'} undead")
            else:
                scene.remark(f"immunity stops all {damage[kind]} {type_and_category(kind)[1] or kind}")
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
            kinds = {kind: points for kind, points in case if kind not in immune}
            left = by_type(kinds)
            added = self._weaken(list(left), kinds)
            for step in added:
                left[step.type] += step.change
            self._known[case] = immune, added + self._resist(left, kinds)
        return self._known[case]

    def is_immune(self, kind: str) -> bool:
        """Immunity to critical hits stops only the doubling, and to splash only that part."""
        if type_of(kind) == self._harmless or ("nonlethal" in self._traits and Entry("nonlethal") in self._immunities):
            return True
        names = (self._names(kind) - {CRITICAL_HITS, *CATEGORIES}) | names_for(kind)
        excepted = names | self._traits
        return any(entry.name in names and excepted.isdisjoint(entry.exceptions) for entry in self._immunities)

    def _names(self, kind: str) -> frozenset[str]:
        """A trait stands for the first part's type."""
        return names_for(kind) | self._traits if type_of(kind) == self._first else names_for(kind)

    def _size(self, entry: Entry, named: str, kinds: Damage) -> int:
        """What it is worth against one type of a blow that has these `kinds`."""
        names = self._names(named) | {category for category in CATEGORIES if f"{named}-{category}" in kinds}
        excepted = names | self._traits
        if entry.name not in names or not excepted.isdisjoint(entry.exceptions):
            return 0
        return entry.value if excepted.isdisjoint(entry.doubled) else 2 * entry.value

    def _weaken(self, types: Sequence[str], kinds: Damage) -> list[Step]:
        fitting = [[Step(each, entry, self._size(entry, each, kinds)) for each in types] for entry in self._weaknesses]
        if self._once:
            steps = [next((step for step in row if step.change), None) for row in fitting]
        else:
            steps = [max(column, key=lambda step: step.change) for column in zip(*fitting, strict=True)]
        return [step for step in steps if step and step.change]

    def _resist(self, types: Mapping[str, int], kinds: Damage) -> list[Step]:
        """Each type meets at most one resistance, and the choice is that which stops the most."""
        best: dict[frozenset[str], list[Step]] = {frozenset(): []}
        for entry in self._resistances:
            without_it = dict(best)
            for named, points in types.items():
                most = kinds.get(f"{named}-{entry.name}", 0) if entry.name in CATEGORIES else points
                stopped = min(most, self._size(entry, named, kinds))
                for met, steps in list((without_it if self._once else best).items()):
                    if stopped and named not in met:
                        longer = [*steps, Step(named, entry, -stopped)]
                        best[met | {named}] = max(best.get(met | {named}, []), longer, key=_stopped)
        return max(best.values(), key=_stopped)


def _harmless_energy(who: Combatant, weaknesses: Sequence[Entry]) -> str:
    if UNDEAD in who.listed("type"):
        return "void"
    return "" if any(entry.name == "vitality" for entry in weaknesses) else "vitality"


def _stopped(steps: Sequence[Step]) -> int:
    return -sum([step.change for step in steps])
