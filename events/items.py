"""Weapons and shields changing hands."""

from typing import Literal

from .event import Effect

ItemKind = Literal["weapon", "shield"]


class ItemSet(Effect, frozen=True):
    """An item is handed out, or its figures are set by hand. `now` and `max` are its health."""

    who: str
    item: str
    name: str
    kind: ItemKind
    now: int
    max: int
    rank: int | None = None
    bash_damage: str = ""


class ItemReadied(Effect, frozen=True):
    who: str
    item: str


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


class WeaponBroken(Effect, frozen=True):
    who: str
    item: str
