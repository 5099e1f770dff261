"""Rounds, turns, and what is spent in them."""

from .event import Bookkeeping


class RoundStarted(Bookkeeping, frozen=True):
    round: int


class OrderFixed(Bookkeeping, frozen=True):
    order: tuple[str, ...]


class TurnsKept(Bookkeeping, frozen=True):
    """From here on the log follows whose turn it is."""


class TurnStarted(Bookkeeping, frozen=True):
    who: str


class TurnDelayed(Bookkeeping, frozen=True):
    who: str


class TurnResumed(Bookkeeping, frozen=True):
    who: str


class TurnEnded(Bookkeeping, frozen=True):
    who: str


class ActionsSpent(Bookkeeping, frozen=True):
    """`deed` tells one try from another, where a game charges more for a repeat."""

    who: str
    amount: int
    deed: str = ""


class ActionsLost(Bookkeeping, frozen=True):
    who: str
    amount: int


class ReactionSpent(Bookkeeping, frozen=True):
    who: str
