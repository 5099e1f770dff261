"""Which key of `add` a roster's column holds, by its heading."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any, Literal

from msgspec import Struct

from ...events.refusal import Refusal
from .. import limits
from ..commands.names import bare, fit_name
from ..commands.typos import secret_key_meant
from ..commands.verbs import NAME_KEY
from ..commands.words import Key
from ..kit.system import System

COUNT_KEY = Key("count", "number", "how many", least=1, most=limits.COUNT)

PLAIN_WORDS = {
    "name": ("character", "character name", "combatant"),
    "count": ("quantity", "qty"),
    "init": ("initiative",),
    "side": ("team",),
    "ps": ("physical strength", "str"),
    "md": ("dexterity", "dex"),
}
BEINGS = ("monster", "creature", "npc", "pc", "hero", "enemy", "foe", "member", "party member", "combatant", "char")
LOOSE_WORDS = {
    "name": (*[being for being in BEINGS if being != "pc"], *[f"{being} name" for being in BEINGS]),
    "notes": ("note", "gm notes", "dm notes"),
    "ft": ("fat",),
    "en": ("end",),
    "protection": ("prot",),
    "initiative": tuple(f"{word} {what}" for word in ("init", "initiative") for what in ("bonus", "mod", "modifier")),
    "temp": ("temp hp", "temporary hp", "temp hit points", "temporary hit points", "thp"),
    "fort": ("fortitude", "fort save", "fortitude save"),
    "ref": ("reflex", "ref save", "reflex save"),
    "will": ("will save",),
    "level": ("lvl",),
    "dc": ("spell dc", "class dc"),
    "hardness": ("shield hardness",),
    "immune": ("immunity", "immunities", "damage immunity", "damage immunities"),
    "resist": ("resistance", "resistances", "damage resistance", "damage resistances"),
    "weak": (
        "weakness",
        "weaknesses",
        "vulnerable",
        "vulnerability",
        "vulnerabilities",
        "damage vulnerability",
        "damage vulnerabilities",
    ),
}
"""Headings that mean a key only where no other column does, as Monster beside Name is a kind of monster."""

Part = Literal["", "now", "max"]
PARTS: dict[str, Part] = {
    **dict.fromkeys(("current", "cur", "curr", "now", "left", "remaining"), "now"),
    **dict.fromkeys(("max", "maximum", "full", "total"), "max"),
}
OTHER_FIGURES = {"mod", "modifier", "bonus", "save", "temp", "temporary"}
"""After these in brackets, as in Dex (mod), the column holds another figure than the key's."""


class Column(Struct, frozen=True):
    """A pool may have a column for each `part`. A `loose` heading is one of `LOOSE_WORDS`."""

    key: Key
    part: Part = ""
    loose: bool = False


class Headings:
    """The headings that one game knows. Case, spaces and hyphens do not matter, and a heading is never guessed."""

    def __init__(self, system: System[Any]) -> None:
        keys = [NAME_KEY, COUNT_KEY, *system.grammar.keys]
        self._reserved = {
            bare(name) for name in (*system.joining_dice, *system.turn_dice) if name not in system.house_dice
        }
        self.known: dict[str, Key] = {}
        """Each key by its name, its plural, its pool, and the words that its help begins with, such as "hit points"."""
        for key in keys:
            meaning = key.help.replace(";", ",").partition(",")[0].removesuffix(" score") if key.assumed else ""
            for word in (f"{key.name}s" * key.many, key.pool, meaning, *PLAIN_WORDS.get(key.name, ())):
                if word:
                    self.known[bare(word)] = key
        self.known |= {bare(key.name): key for key in keys}
        self._loose = {f"{word}score": key for word, key in self.known.items() if key.kind == "number"}
        self._loose |= {bare(word): key for key in keys for word in LOOSE_WORDS.get(key.name, ())}

    def columns(self, cells: Sequence[str]) -> dict[int, Column]:
        """The columns that hold a key, by index."""
        headings = {index: cell[: 2 * limits.NAME].casefold() for index, cell in enumerate(cells) if cell}
        found = {index: column for index, text in headings.items() if (column := _column(text, self.known))}
        taken, either = set(map(_held, found.values())), self._loose | self.known
        for index, text in headings.items():
            if index not in found and (column := _column(text, either)) and _held(column) not in taken:
                found[index] = Column(column.key, column.part, loose=True)
                taken.add(_held(column))
        return dict(sorted(found.items()))

    def others(self, cells: Sequence[str], columns: Collection[int]) -> dict[int, Column]:
        """For a game that keeps any key: the rest of the columns, each under its heading, if that can be a key."""
        found: dict[int, Column] = {}
        taken = {*self._reserved, *self.known}
        for index, cell in enumerate(cells):
            name = "-".join(re.findall(r"[^\s()\[\]=/:.,?#\"']+", cell[: 2 * limits.NAME].casefold()))
            if index not in columns and bare(name) not in taken and not secret_key_meant(name):
                with suppress(Refusal):
                    found[index] = Column(Key(fit_name(name), "other", ""))
                    taken.add(bare(name))
        return found


def _held(column: Column) -> tuple[str, Part]:
    return column.key.name, column.part


def _column(heading: str, known: dict[str, Key]) -> Column | None:
    """A remark in brackets is passed over, and so is the number in "Weapon 2"."""
    title, _, remark = heading.partition("(")
    words, remarks = re.findall(r"[^\W_]+", title), re.findall(r"[^\W_]+", remark)
    pool = known.get(bare("".join(word for word in words if word not in PARTS)))
    key, numbered = known.get(bare(title)), known.get(bare(title).rstrip("0123456789"))
    if not OTHER_FIGURES.isdisjoint(remarks) and key and key.assumed:
        return None
    if pool and pool.kind == "pool":
        parts: set[Part] = {PARTS[word] for word in (*words, *remarks) if word in PARTS}
        return Column(pool, parts.pop() if len(parts) == 1 else "")
    key = key or (numbered if numbered and numbered.many else None)
    return Column(key) if key else None
