"""The keys of one `add`, as a file's reader gathers them, and what it could not use."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import json

from ....kit import (
    Add,
    Part,
    Parts,
    Refusal,
    Roster,
    amount,
    checked_strike,
    library_in,
    limits,
    read_strike,
    shortened,
)
from ..casting import CASTING, Casting
from ..damage_types import slug
from ..defence_words import can_be_met
from ..defences import read_entries
from ..follow_ups import IMPROVED, follow_ups_in
from ..sheet import FEATS
from .markup import read_dice

FOLDER = os.path.dirname(__file__)
MOST_STRIKES, MOST_ITEMS = 60, 500
RANKS = range(1, 11)
OLDER_FEATS = {"attack-of-opportunity": "reactive-strike", "quick-block": "quick-shield-block"}
Table = dict[str, Any]
"""An ability, with the keys that a rulebook would give it."""


@cache
def _harmless() -> dict[str, list[str]]:
    with open(os.path.join(FOLDER, "harmless.toml"), "rb") as file:
        return tomllib.load(file)


def is_harmless(what: str, name: str) -> bool:
    return any(re.fullmatch(pattern, name) for pattern in _harmless()[what])


@cache
def _spells() -> dict[str, Table]:
    library = library_in(os.path.dirname(FOLDER), "abilities")
    return {
        name: table for name, table in library.items() if {*table.get("traits", ())} & {"spell", "unbuilt"} == {"spell"}
    }


def hyphenated(text: str) -> str:
    """As an ability or a trait is named."""
    words = re.findall(r"[^\W_]+", re.sub("['\u2019]", "", unicodedata.normalize("NFC", text[:200]).casefold()))
    return "-".join(words)[: limits.NAME - 4].rstrip("-")


def plain(text: str, most: int = 50) -> str:
    """Words that cannot be taken for a bonus, dice or a key."""
    words = re.sub(
        r"[+-][0-9]+\b|\b[0-9]*d[0-9]+\b|[^\w\s'\u2019(),-]", " ", unicodedata.normalize("NFC", text[: 4 * most])
    )
    return " ".join(words.split())[:most].strip(" ,-")


def _has(document: Any, path: Sequence[str]) -> bool:
    try:
        for step in path:
            document = document[int(step) if step.isdecimal() else step]
    except (LookupError, TypeError):
        return False
    return True


class Newcomer:
    def __init__(self, name: str) -> None:
        self.name = " ".join(name.replace("=", " ").split())[:60].strip(" -")
        self.keys: list[str] = []
        self._strikes: list[str] = []
        self._abilities: dict[str, Table] = {}
        self._unused: dict[str, str] = {}
        self._remarks: list[str] = []

    @property
    def spells(self) -> Mapping[str, Table]:
        """Those that the rulebook has numbers for."""
        return _spells()

    def give(self, key: str, value: object) -> None:
        if (text := f"{key}={value}") not in self.keys:
            self.keys.append(text)
        if len(self.keys) > 4 * MOST_ITEMS:
            raise Refusal("it has more on it than any stat block.")

    def give_once(self, key: str, value: object) -> None:
        if not self.given(key):
            self.give(key, value)
        elif str(value) not in self.given(key):
            self.leave_unused(f"a second {key}, of {value}")

    def given(self, key: str) -> list[str]:
        return [text.partition("=")[2] for text in self.keys if text.startswith(f"{key}=")]

    def leave_unused(self, what: str, text: str = "", how_much: str = "all", most: int = 120) -> None:
        """The reply names it, and the sheet has any `text` too."""
        what = " ".join(what[:most].split())
        what += "" if how_much == "all" else f" ({how_much})"
        self._unused.setdefault(" ".join(re.findall(r"\w+", what.casefold())), what)
        if text:
            self.give("gm", shortened(f"{what}: {text}", limits.LINE - 100))

    def name_any_missing(self, document: object, paths: Iterable[str]) -> None:
        """Each path leads to a field, as in saves.will.value. One that is not there has been taken for 0."""
        if missing := [path for path in paths if not _has(document, path.split("."))]:
            self.leave_unused(f"what the file lacks, taken for 0: {', '.join(missing)}", most=limits.SAYS)

    def give_own(self, title: str, table: Table) -> str:
        """Twins that differ are numbered. Returns the name that it has."""
        stem = hyphenated(title)
        stem = stem if stem[:1].isalpha() else f"the-{stem[:50] or 'ability'}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in range(1, MOST_ITEMS + 2))
        name = next(name for name in names if self._abilities.setdefault(name, table) == table)
        if table != {"like": name}:
            written = table | {"says": shortened(table["says"], limits.SAYS)} if "says" in table else table
            self.give(
                "own", f"{name} {json.encode({key: each for key, each in written.items() if each != ''}).decode()}"
            )
        return name

    def give_spell(self, name: str, table: Table, rank: int, dc: int, attack: int = 0) -> None:
        """One that they have at several ranks is given lowest first. Each rank of an innate one has its own uses."""
        first = self._abilities.get(name)
        if first and (first != table or "uses" in table):
            name = f"{name}-{rank or 'innate'}"
        elif first:
            return
        self.give("spell", name := self.give_own(name, table))
        if (rank or dc or attack) and len(self.given(CASTING)) < limits.REPEATS:
            self.give(CASTING, Casting(name, rank, max(-99, dc), max(-99, attack)))

    def give_slots(self, by_rank: Sequence[int], focus: int) -> None:
        for pool, count in (*[(f"slot{rank}", count) for rank, count in enumerate(by_rank, 1)], ("focus", focus)):
            if count > 0:
                self.give(pool, f"{count}/{count}")

    def has_follow_up(self, name: str) -> bool:
        riders = [rider for line in self.given("strike") for rider in read_strike(line).damage.riders]
        return name.removeprefix(IMPROVED) in follow_ups_in(riders)

    def damage_of(self, text: str) -> list[Part]:
        """That of the strike which a text names."""
        strikes = [read_strike(line) for line in self.given("strike")]
        named = [each for each in strikes if re.search(rf"\b{re.escape(each.name)}s?\b", text.casefold())]
        return list(named[0].damage.parts) if len(named) == 1 else []

    def remark(self, text: str) -> None:
        self._remarks.append(text)

    def give_feat(self, name: str) -> bool:
        """Returns whether the rules have it."""
        if is_known := (feat := OLDER_FEATS.get(name, name)) in FEATS:
            self.give("feat", feat)
        return is_known

    def give_defence(self, key: str, text: str) -> None:
        what = {"immune": "immunity", "weak": "weakness", "resist": "resistance"}[key]
        try:
            entries = read_entries(text, key)
        except Refusal:
            self.leave_unused(f"{what} {text}")
            return
        for entry in entries:
            self.give(key, entry)
            if not all(can_be_met(key, name) for name in (entry.name, *entry.exceptions, *entry.doubled)):
                self.leave_unused(f"{what} {entry}")

    def part(self, dice: str, kind: str, *, persistent: bool = False, of: str) -> list[Part]:
        """One part of damage, or none if it is 0 or a formula."""
        if not (read := read_dice(dice or "0")):
            self.leave_unused(f"{dice} {kind} damage of the {of}")
        return [Part(read, slug(kind), persistent)] if read and amount(read).most > 0 else []

    def give_strike(
        self, name: str, bonus: int, traits: Iterable[str], parts: Sequence[Part], riders: Iterable[str] = ()
    ) -> None:
        """Twins are numbered."""
        if len(self._strikes) == MOST_STRIKES:
            raise Refusal(f"it has more than {MOST_STRIKES} strikes.")
        # A first word of melee or ranged would be read as a stat block's heading.
        stem = re.sub("^(melee|ranged) ", r"\1-", plain(name).casefold()) or "strike"
        names = [stem, *[f"{stem} {number}" for number in range(2, MOST_STRIKES + 1)]]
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
        if unused := "; ".join(self._unused.values()):
            keys.append(shortened(f"notes=Left to the GM: {unused}.", limits.LINE))
            warnings.append(f"left to the GM, and noted on the sheet: {unused}")
        return Roster((Add(self.name, tuple(keys)),), tuple([f"{self.name}: {text}." for text in warnings]))
