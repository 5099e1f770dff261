"""The shape of a DragonQuest rulebook: its tables, its rulings, and what a house book may set to no purpose."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, field

from ... import kit
from ...kit import Count, Points, Row, limits

Size = Annotated[int, Meta(ge=1, le=limits.NUMBER)]
Pounds = Annotated[float, Meta(ge=0, le=limits.NUMBER)]
Hands = Annotated[Literal["1", "1-2", "2", 1, 2], Meta(description="1, 2 or 1-2")]
Grade = Annotated[Literal["A", "B", "C", "a", "b", "c"], Meta(description="A, B or C")]
Use = Annotated[
    str, Meta(pattern="^[RMCrmc]{1,3}$", description="any of R (ranged), M (melee) and C (close), as in RM")
]


class Weapon(Row, frozen=True):
    """`ps` and `md` are minimums. A `max_rank` below 0, or none, means that it cannot be ranked.

    One that is `like` another shares that one's rank.
    """

    base: Points
    hands: Hands = "1"
    weight: Pounds = 0
    ps: Count = 0
    md: Count = 0
    damage: Points = 0
    range: Count | None = None
    class_: Grade | None = field(default=None, name="class")
    use: Use = "M"
    max_rank: Points | None = 10
    pole: bool = False
    missile: bool = False
    natural: bool = False
    like: str | None = None

    @property
    def grade(self) -> str:
        """Its class, if it has one."""
        return (self.class_ or "").upper()

    @property
    def grip(self) -> str:
        return str(self.hands)

    @property
    def only_ranged(self) -> bool:
        return self.use in ("R", "r")

    @property
    def shoots(self) -> bool:
        """Whether it stays in hand at range. A throw takes one hand, so whatever needs two for that is a launcher."""
        return self.missile or self.natural or (self.only_ranged and self.grip == "2")

    def serves(self, use: str) -> bool:
        return use in self.use.upper()


class Shield(Row, frozen=True):
    """A `parrying` shield is a weapon in the off hand. With no `missiles`, ranged attacks draw on the melee blocks.

    With no `health`, it has a point for each pound.
    """

    weight: Pounds
    md_loss: Count = 0
    base: Points = 0
    per_rank: Count | None = None
    missiles: Count | None = None
    ps: Count = 0
    metal: bool = False
    bash: bool = True
    max_rank: Count = 4
    parrying: bool = False
    only_against: tuple[str, ...] = ()
    health: Size | None = None


class Armour(Row, frozen=True):
    protection: Count
    ag_loss: Count = 0


class ShieldRules(Row, frozen=True):
    """`blocks` lists the blocks a pulse by rank; empty, there is no limit. `wear` also allows attacks on the shield.

    `per_rank` serves for a shield that has no rate of its own. A shield that is attacked `absorbs` so much, and one
    that blocks loses a point for each `wear_step` pounds. Outweighed, it gives `outweigh_base` less the difference.
    """

    adds_md: bool
    rank_is_skill: bool
    blocks: tuple[Count, ...]
    wear: bool
    per_rank: Count = 0
    absorbs: Count = 8
    wear_step: Annotated[float, Meta(ge=0.1, le=limits.NUMBER)] = 5
    outweigh_base: Count = 10


class Tables(Row, frozen=True):
    shield_rules: ShieldRules
    shields: dict[str, Shield]
    armour: dict[str, Armour]
    weapons: dict[str, Weapon]


Scene = kit.Scene[Tables]
Deeds = dict[type[kit.Command], kit.Deed[Tables]]


def ruled(scene: Scene, ruling: str, choice: str) -> bool:
    """Whether the book has this ruling, with this choice in force. Asking puts the ruling on the action's record."""
    return scene.has_ruling(ruling) and scene.ruling(ruling) == choice


def idle_keys(tables: Tables, rulings: Mapping[str, str]) -> dict[str, str]:
    rules, shields = tables.shield_rules, tables.shields
    idle: dict[str, str] = {}

    def unless(matters: object, why: str, *keys: str) -> None:
        if not matters:
            idle.update(dict.fromkeys(keys, why))

    no_wear = "shields do not wear unless shield-rules.wear is true"
    counts_missiles = any(row.missiles is not None for row in shields.values())
    outweighs = rulings.get("outweigh", "off") != "off"
    unless(rules.wear, no_wear, "shield-rules.absorbs", "shield-rules.wear-step", "on.shield-wear")
    unless(outweighs, "it needs the ruling outweigh", "shield-rules.outweigh-base")
    unless(any(row.per_rank is None for row in shields.values()), "each shield has its own", "shield-rules.per-rank")
    unless(rules.blocks or counts_missiles, "there is no limit on blocks", "rulings.block-spent")
    unless(rules.blocks, "there is no limit on blocks", "on.blocks")
    unless(rules.adds_md, "MD adds to no block chance unless shield-rules.adds-md is true", "rulings.shield-md")
    unless(counts_missiles, "no shield has missiles", "rulings.missile-blocks")
    unless(any(row.ps for row in shields.values()), "no shield has a ps", "rulings.too-weak")
    for name, shield in shields.items():
        parrying = [f"shields.{name}.{column}" for column in ("health", "missiles")]
        unless(not shield.parrying, "a parrying shield neither wears nor stops missiles", *parrying)
        unless(rules.wear, no_wear, f"shields.{name}.health")
    for name, weapon in tables.weapons.items():
        unless(weapon.serves("R"), "its use has no R", f"weapons.{name}.range", f"weapons.{name}.missile")
        unless(weapon.serves("M"), "its use has no M", f"weapons.{name}.pole")
    return idle
