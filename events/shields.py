"""Blocks, and what they do to whatever blocked."""

from .event import Bookkeeping, Effect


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
