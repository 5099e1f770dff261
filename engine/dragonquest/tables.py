"""The shape of a DragonQuest rulebook's tables."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from .. import limits
from ..scene import Scene

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Points = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]
Pounds = Annotated[float, Meta(ge=0, le=limits.NUMBER)]


class Row(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    pass


class Weapon(Row, frozen=True):
    base: Points
    hands: Literal["1", "1-2", "2", 1, 2] = "1"
    weight: Pounds = 0
    ps: Count = 0
    md: Count = 0
    damage: Points = 0
    range: Count | None = None
    class_: Literal["A", "B", "C", "a", "b", "c"] | None = field(default=None, name="class")
    use: Annotated[str, Meta(pattern="^[RMCrmc]{1,3}$")] = "M"
    max_rank: Points | None = 10
    pole: bool = False
    missile: bool = False
    natural: bool = False

    @property
    def grade(self) -> str:
        return (self.class_ or "").upper()

    @property
    def launches(self) -> bool:
        """A missile weapon stays in hand. So does a natural one, such as a spit."""
        return self.missile or self.natural

    def serves(self, use: str) -> bool:
        return use in self.use.upper()


class Shield(Row, frozen=True):
    """A `parrying` shield is a weapon in the off hand. With no `missiles`, ranged attacks draw on the melee blocks."""

    weight: Pounds
    md_loss: Count = 0
    base: Points = 0
    per_rank: Count = 0
    missiles: Count | None = None
    ps: Count = 0
    metal: bool = False
    bash: bool = True
    max_rank: Count = 4
    parrying: bool = False
    only_against: tuple[str, ...] = ()


class Armour(Row, frozen=True):
    protection: Count
    ag_loss: Count = 0


class ShieldRules(Row, frozen=True):
    """`blocks` lists the blocks a pulse by rank; empty, there is no limit. `wear` also allows attacks on the shield."""

    adds_md: bool
    rank_is_skill: bool
    blocks: tuple[Count, ...]
    wear: bool


class Tables(Row, frozen=True):
    shield_rules: ShieldRules
    shields: dict[str, Shield]
    armour: dict[str, Armour]
    weapons: dict[str, Weapon]


Pulse = Scene[Tables]
"""A DragonQuest scene."""
