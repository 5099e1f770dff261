"""The shape of a NewEra rulebook's tables."""

from functools import cached_property
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from .. import limits
from ..scene import Scene

Points = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
OneDie = Annotated[str, Meta(pattern="^1?[dD]([1-9][0-9]{0,2}|1000)$")]

R = TypeVar("R")

DEFAULT_MATERIAL = "iron"
DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning")


class Row(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    pass


class Weapon(Row, frozen=True):
    """One with no die is an odd object: it can be held and blocked with, and is no weapon."""

    one_hand: OneDie | None = None
    two_hands: OneDie | None = None
    types: tuple[str, ...] = ("bludgeoning",)
    power: bool = False
    durability: Points = 0
    ranged: bool = False

    @property
    def is_odd(self) -> bool:
        return not (self.one_hand or self.two_hands)

    @property
    def needs_two_hands(self) -> bool:
        return bool(self.two_hands and not self.one_hand)


class Shield(Row, frozen=True):
    rating: Points
    durability: Points = 0
    bash_damage: (
        Annotated[str, Meta(pattern="^([0-9]{0,2}[dD][1-9][0-9]{0,2}([+-][0-9]{1,4})?|[0-9]{1,4})$")] | None
    ) = None


class Material(Row, frozen=True):
    durability: Points
    rating: Points = 0
    damage: Points = 0


class Armour(Row, frozen=True):
    protection: Annotated[int, Meta(ge=0, le=limits.NUMBER)]


class Tables(Row, frozen=True, dict=True):
    shields: dict[str, Shield]
    materials: dict[str, Material]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour] = {}

    @cached_property
    def made_shields(self) -> dict[str, tuple[Shield, Material]]:
        return self._made(self.shields)

    @cached_property
    def made_weapons(self) -> dict[str, tuple[Weapon, Material]]:
        return self._made(self.weapons)

    def _made(self, types: dict[str, R]) -> dict[str, tuple[R, Material]]:
        """Each type in each material, by its full name."""
        return {
            f"{stuff} {name}": (row, material)
            for stuff, material in self.materials.items()
            for name, row in types.items()
        }


Frame = Scene[Tables]
"""A NewEra scene."""
