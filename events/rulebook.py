"""A rulebook as it is stored: resolved, so that a fight file stands alone."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from msgspec import Struct

from .ability import Ability
from .event_types import Tone

P = TypeVar("P")
Cell = bool | int | float | str | tuple[str, ...]


class Ruling(Struct, frozen=True, omit_defaults=True):
    """A named switch. `also` admits any number, or any dice, beside the listed choices."""

    choice: str
    choices: tuple[str, ...]
    reason: str
    also: Literal["", "number", "dice"] = ""


class Wording(Struct, frozen=True, omit_defaults=True):
    """A game's own words. `pools` maps each pool to its short name, first the one that `heal` fills."""

    game: str
    round: str
    action: str
    shield_health: str
    pools: dict[str, str]
    grades: tuple[str, ...] = ()
    """Names for an item's health from 0 up, where the game has them."""
    vital: tuple[str, ...] = ()
    """The pools whose loss fells, where not all of `pools` do."""
    passing: tuple[str, ...] = ()
    """Pools such as temporary hit points: a new value replaces the old, and nothing refills them."""
    tones: dict[str, Tone] = {}
    """The colour of each outcome that is the game's own."""
    conditions: dict[str, tuple[str, str]] = {}
    """What someone does as a condition starts and as it ends, where "is" and "is no longer" read badly.

    It is found by the condition's first word, and {} stands for the rest of its name.
    """
    levelled: tuple[str, ...] = ()
    """The conditions whose level is said even when it is 1."""

    def at_level(self, condition: str, level: int) -> str:
        return condition if level == 1 and condition not in self.levelled else f"{condition} {level}"

    def short(self, pool: str) -> str:
        """A combatant may have pools that the game does not."""
        return self.pools.get(pool, pool)

    def health(self, pools: Mapping[str, P]) -> list[tuple[str, P]]:
        """The game's pools among a combatant's. Any other is a resource, such as spell slots."""
        return [(name, pools[name]) for name in self.pools if name in pools]

    def in_order(self, pools: Mapping[str, P]) -> list[tuple[str, P]]:
        """A combatant's pools, the game's first."""
        return [(name, pools[name]) for name in {**self.pools, **pools} if name in pools]


class Rulebook(Struct, frozen=True, omit_defaults=True):
    """`tables` are read only by the game `system` that the book is for.

    `wording` tells the fight where that game is not installed.
    """

    name: str
    system: str
    rulings: dict[str, Ruling]
    tables: dict[str, Any]
    wording: Wording | None = None
    rules: dict[str, Ability] = {}
    monsters: dict[str, tuple[str, ...]] = {}
    """The keys that a plain `add` of each name begins with."""
    abilities: dict[str, Ability] = {}
    conditions: dict[str, Ability] = {}
    columns: dict[str, dict[str, dict[str, Cell]]] = {}
    """Those that a house has added to the rows of `tables`, which only its expressions read."""
