"""The shape of a Pathfinder rulebook's tables."""

from typing import Annotated

from msgspec import Meta

from ... import kit
from ...kit import Row

MOST = 9_999


class ShieldRow(Row, frozen=True):
    hardness: Annotated[int, Meta(ge=0, le=MOST)]
    hp: Annotated[int, Meta(ge=1, le=MOST)]
    ac: Annotated[int, Meta(ge=0, le=99)] = 2


class WeaponRow(Row, frozen=True):
    traits: tuple[str, ...] = ()


class Tables(Row, frozen=True):
    shields: dict[str, ShieldRow]
    weapons: dict[str, WeaponRow]


Scene = kit.Scene[Tables]
Deeds = dict[type[kit.Command], kit.Deed[Tables]]
