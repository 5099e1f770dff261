"""Weapons and shields: changing hands, blocking and wearing out."""

from typing import Literal

from .event import Bookkeeping, Effect, Terms

ItemKind = Literal["weapon", "shield"]


class ItemSet(Effect, frozen=True):
    """An item is handed out, or its figures are set by hand. `now` and `max` are its health.

    It is broken at `broken_at` or less. One that is `innate`, such as a bite, is always ready and never in hand.
    """

    who: str
    item: str
    name: str
    kind: ItemKind
    now: int
    max: int
    rank: int | None = None
    bash_damage: str = ""
    broken_at: int = 0
    terms: Terms = ()
    innate: bool = False


class ItemReadied(Effect, frozen=True):
    """What is in the `off_hand` comes last in the hands, so it is not the weapon that an attack uses unless told."""

    who: str
    item: str
    off_hand: bool = False


class ItemStowed(Effect, frozen=True):
    who: str
    item: str


class ItemDropped(Effect, frozen=True):
    """`by` is whoever knocked it from the hand."""

    who: str
    item: str
    by: str = ""


class ItemTaken(Effect, frozen=True):
    """It passes from `owner` into the hand of `who`, whose rank with it is `rank`."""

    who: str
    item: str
    owner: str
    rank: int | None = None
    off_hand: bool = False


class WeaponBroken(Effect, frozen=True):
    who: str
    item: str


class BlockAttempted(Bookkeeping, frozen=True):
    who: str
    item: str


class BlockSpent(Bookkeeping, frozen=True):
    """One of the `limit` blocks of this kind that a round allows."""

    who: str
    kind: str
    limit: int


class ShieldStruck(Effect, frozen=True):
    """A blow met the item. `damage` is its force where that was rolled, of which `through` went on to the bearer."""

    who: str
    item: str
    by: str = ""
    damage: int = 0
    through: int = 0


class DurabilityLost(Effect, frozen=True):
    who: str
    item: str
    amount: int


class ShieldBroken(Effect, frozen=True):
    who: str
    item: str


class ShieldMended(Effect, frozen=True):
    who: str
    item: str
    amount: int
