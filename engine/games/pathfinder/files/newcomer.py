"""The keys of one `add`, as a file's reader gathers them, and what it could not use."""

import re
from collections.abc import Iterable, Sequence

from ....kit import Add, Part, Parts, Refusal, Roster, amount, checked_strike
from ..defences import PRECISION, TYPES, read_entries, slug
from ..sheet import FEATS
from ..tables import Tables

MOST_ENTRIES = 60
OLDER_FEATS = {"attack-of-opportunity": "reactive-strike", "quick-block": "quick-shield-block"}
MATERIALS = ("adamantine", "cold-iron", "dawnsilver", "duskwood", "orichalcum", "silver", "metal", "wood")
CAN_BE_MET = frozenset(
    {*TYPES - {PRECISION}, *MATERIALS, "all", "physical", "area", "spell", "magical", "non-magical", "nonlethal"}
    | {"unarmed", "holy", "unholy", "ghost-touch", "air", "earth", "water", "arcane", "divine", "occult", "primal"}
)
"""The weaknesses and resistances that a type of damage, or a trait that strikes have, can meet."""
IMMUNITIES_NOT_APPLIED = ("magic", "energy", "persistent-damage", "object-immunities", "healing", "trip", "custom")
"""They would stop something that is done here, and no type, trait or condition has their name."""


def plain(text: str, most: int = 50) -> str:
    """Words that cannot be taken for a bonus, dice or a key."""
    words = re.sub(r"[+-][0-9]+\b|\b[0-9]*d[0-9]+\b|[^\w\s'\u2019(),-]", " ", text[: 4 * most])
    return " ".join(words.split())[:most].strip(" ,-")


class Newcomer:
    def __init__(self, name: str) -> None:
        self.name = " ".join(name.replace("=", " ").split())[:60].strip(" -")
        self.keys: list[str] = []
        self._strikes: list[str] = []
        self._unused: dict[str, str] = {}
        self._remarks: list[str] = []

    def give(self, key: str, value: object) -> None:
        if (text := f"{key}={value}") not in self.keys:
            self.keys.append(text)
        if len(self.keys) > 4 * MOST_ENTRIES:
            raise Refusal("it has more strikes and defences than any stat block.")

    def leave_unused(self, what: str) -> None:
        what = " ".join(what[:120].split())
        self._unused.setdefault(what.casefold(), what)

    def remark(self, text: str) -> None:
        self._remarks.append(text)

    def give_feats(self, names: Iterable[str]) -> None:
        for name in map(slug, names):
            if (feat := OLDER_FEATS.get(name, name)) in FEATS:
                self.give("feat", feat)

    def give_defence(self, key: str, text: str) -> None:
        what = {"immune": "immunity", "weak": "weakness", "resist": "resistance"}[key]
        try:
            entries = read_entries(text, key)
        except Refusal:
            self.leave_unused(f"{what} {text}")
            return
        for entry in entries:
            self.give(key, entry)
            if entry.name in IMMUNITIES_NOT_APPLIED if key == "immune" else entry.name not in CAN_BE_MET:
                self.leave_unused(f"{what} {entry}")

    def part(self, dice: str, kind: str, *, persistent: bool = False, of: str) -> list[Part]:
        """One part of damage, or none if it is 0 or a formula."""
        try:
            read = amount(re.sub(r"[()\s]", "", dice).replace("+-", "-") or "0")
        except Refusal:
            self.leave_unused(f"{dice} {kind} damage of the {of}")
            return []
        return [Part(str(read), slug(kind), persistent)] if read.most > 0 else []

    def give_strike(
        self, name: str, bonus: int, traits: Iterable[str], parts: Sequence[Part], riders: Iterable[str] = ()
    ) -> None:
        """Twins are numbered."""
        if len(self._strikes) == MOST_ENTRIES:
            raise Refusal(f"it has more than {MOST_ENTRIES} strikes.")
        # A first word of melee or ranged would be read as a stat block's heading.
        stem = re.sub("^(melee|ranged) ", r"\1-", plain(name).casefold()) or "strike"
        names = [stem, *[f"{stem} {number}" for number in range(2, MOST_ENTRIES + 1)]]
        self._strikes.append(next(name for name in names if name not in self._strikes))
        listed = ", ".join(filter(None, [re.sub(r"[^\w-]", "", slug(trait)) for trait in traits]))
        riders = [f"the {rider}" if rider[0].isdigit() else rider for rider in map(plain, riders) if rider]
        heading = f"{self._strikes[-1]} {bonus:+} ({listed})" if listed else f"{self._strikes[-1]} {bonus:+}"
        damage = str(Parts(tuple(parts), tuple(riders)))
        if not parts:
            damage = f"plus {damage or 'its own effect'}"
        self.give("strike", checked_strike(f"{heading} {damage}"))

    def roster(self) -> Roster:
        keys, warnings = list(self.keys), list(self._remarks)
        if unused := "; ".join(list(self._unused.values())[:MOST_ENTRIES]):
            keys.append(f"notes=Left to the GM: {unused}.")
            warnings.append(f"left to the GM, and noted on the sheet: {unused}")
        return Roster((Add(self.name, tuple(keys)),), tuple([f"{self.name}: {text}." for text in warnings]))


def shield_row(tables: Tables, *names: str) -> str | None:
    """The row whose words are all in one of these names, as sturdy minor is in Sturdy Shield (Minor)."""
    for name in names:
        words = set(re.findall("[a-z]+", name.casefold()))
        if rows := [row for row in tables.shields if words.issuperset(row.split())]:
            return max(rows, key=len)
    return None
