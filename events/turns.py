"""Encounters, rounds and turns, and what is spent in them."""

from .event import Bookkeeping, Effect


class RoundStarted(Bookkeeping, frozen=True):
    round: int


class OrderFixed(Bookkeeping, frozen=True):
    order: tuple[str, ...]


class OrderMoved(Effect, frozen=True):
    """From now on `who` comes just before `target`, or just `after`. If `passed`, they lose this round's turn."""

    who: str
    target: str
    after: bool = False
    passed: bool = False


class TurnsKept(Bookkeeping, frozen=True):
    """From here on the log follows whose turn it is."""


class TurnStarted(Bookkeeping, frozen=True):
    who: str


class TurnDelayed(Bookkeeping, frozen=True):
    who: str


class TurnResumed(Bookkeeping, frozen=True):
    who: str


class TurnEnded(Bookkeeping, frozen=True):
    """`brought` counts the events just before it that the turn's end brought about, and the action did not."""

    who: str
    brought: int = 0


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


class EncounterBegan(Effect, frozen=True):
    """All but the party are gone, and the rounds and turns start afresh."""

    name: str = ""


class Rested(Effect, frozen=True):
    targets: tuple[str, ...]
