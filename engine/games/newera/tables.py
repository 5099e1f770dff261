"""The shape of a NewEra rulebook's tables."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, TypeVar

from msgspec import Meta

from ... import kit
from ...kit import Count, Points, Row, amount, limits

R = TypeVar("R")

DEFAULT_MATERIAL = "iron"
DAMAGE_TYPES = ("slashing", "piercing", "bludgeoning")


class Weapon(Row, frozen=True):
    """One with no die is an odd object: it can be held and blocked with, and is no weapon."""

    one_hand: str | None = None
    two_hands: str | None = None
    types: tuple[str, ...] = ("bludgeoning",)
    power: bool = False
    durability: Points = 0
    ranged: bool = False

    def __post_init__(self) -> None:
        for column, die in (("one-hand", self.one_hand), ("two-hands", self.two_hands)):
            if die is not None and ((dice := amount(die, column)).least != 1 or dice.each_die != [dice.most]):
                raise ValueError(f"{column} is one die, such as d8, and not {die}")
        if not self.types or not set(self.types) <= set(DAMAGE_TYPES):
            raise ValueError(f"types are one or more of {', '.join(DAMAGE_TYPES)}")

    @property
    def is_odd(self) -> bool:
        return not (self.one_hand or self.two_hands)

    @property
    def is_melee(self) -> bool:
        return not (self.is_odd or self.ranged)

    @property
    def needs_two_hands(self) -> bool:
        return bool(self.two_hands and not self.one_hand)


class Shield(Row, frozen=True):
    rating: Points
    durability: Points = 0
    bash_damage: str | int | None = None

    def __post_init__(self) -> None:
        if self.bash_damage is not None:
            amount(str(self.bash_damage), "bash-damage")


class Material(Row, frozen=True):
    durability: Points
    rating: Points = 0
    damage: Points = 0


class Armour(Row, frozen=True):
    protection: Count


class ShieldRules(Row, frozen=True):
    """A blow of more than `pierce_multiple` times a shield's rating pierces it, and costs `pierce_cost` condition."""

    pierce_multiple: Annotated[float, Meta(ge=1, le=limits.NUMBER)] = 2
    pierce_cost: Count = 3


class Tables(Row, frozen=True, dict=True):
    shields: dict[str, Shield]
    materials: dict[str, Material]
    weapons: dict[str, Weapon]
    armour: dict[str, Armour] = {}  # noqa: RUF012
    shield_rules: ShieldRules = ShieldRules()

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


Scene = kit.Scene[Tables]
"""One action being judged, with these tables."""


def idle_keys(_: Tables, rulings: Mapping[str, str]) -> dict[str, str]:
    if rulings.get("shield-damage") != "overflow":
        return {}
    keys = ("shield-rules.pierce-multiple", "shield-rules.pierce-cost")
    return dict.fromkeys(keys, "nothing pierces under shield-damage=overflow")
