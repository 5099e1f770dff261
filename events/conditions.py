"""Conditions gained and ended."""

from .event import Effect


class Staggered(Effect, frozen=True):
    who: str
    frames: int


class KnockedProne(Effect, frozen=True):
    who: str


class Stunned(Effect, frozen=True):
    who: str


class FellUnconscious(Effect, frozen=True):
    who: str


class Died(Effect, frozen=True):
    who: str


class ConditionGained(Effect, frozen=True):
    """Any other condition, or new terms for one that is held. `against` is whom it concerns."""

    who: str
    condition: str
    rounds: int | None = None
    attack: int = 0
    defence: int = 0
    against: str = ""


class ConditionEnded(Effect, frozen=True):
    who: str
    condition: str
