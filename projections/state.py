"""The fight as it stands.

A fold replaces a combatant's fields and never alters what they hold, so a shallow copy of each is a whole snapshot.
"""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..events.combatants import Stat
from ..events.deeds import EquipmentDefined
from ..events.items import ItemKind

PARTY = "party"


class Pool(Struct, frozen=True, gc=False):
    now: int
    max: int


class Item(Struct, frozen=True, gc=False):
    id: str
    name: str
    kind: ItemKind
    now: int
    max: int
    rank: int | None = None
    bash_damage: str = ""
    on_ground: bool = False

    @property
    def broken(self) -> bool:
        return self.now <= 0

    @property
    def title(self) -> str:
        """Its name in a sentence."""
        plain = self.kind == "weapon" or self.name.endswith(("shield", "buckler", "targe", "gauche"))
        return self.name if plain else f"{self.name} shield"


class Held(Struct, frozen=True, gc=False):
    """A condition as someone holds it. It ends as round `until` starts."""

    level: int = 1
    until: int | None = None
    attack: int = 0
    defence: int = 0
    against: str = ""


class Combatant(Struct, gc=False):
    id: str
    name: str
    side: str
    hidden: bool = False
    left: bool = False
    stats: Mapping[str, Stat] = {}
    assumed: frozenset[str] = frozenset()
    pools: Mapping[str, Pool] = {}
    armour: int = 0
    armour_name: str = ""
    items: Mapping[str, Item] = {}
    ranks: Mapping[str, int] = {}  # by the item's name, and kept when the item is gone
    hands: tuple[str, ...] = ()
    conditions: Mapping[str, Held] = {}

    # This round.
    turn: Literal["waiting", "begun", "over"] = "waiting"
    used: int = 0
    deeds: Mapping[str, int] = {}  # what each last cost
    blocks: tuple[str, ...] = ()

    # Since its turn last started.
    reacted: bool = False
    disarmed_by: Mapping[str, str] = {}

    @property
    def in_party(self) -> bool:
        return self.side == PARTY

    @property
    def gone(self) -> bool:
        return self.left or "dead" in self.conditions

    @property
    def holding(self) -> list[Item]:
        return [self.items[item] for item in self.hands]

    @property
    def weapon(self) -> Item | None:
        return self.in_hand("weapon")

    @property
    def shield(self) -> Item | None:
        return self.in_hand("shield")

    def in_hand(self, kind: ItemKind) -> Item | None:
        for item in self.hands:
            if self.items[item].kind == kind:
                return self.items[item]
        return None

    def stat(self, name: str, otherwise: int = 0) -> int:
        value = self.stats.get(name)
        return value if type(value) is int else otherwise

    def listed(self, name: str) -> tuple[str, ...]:
        value = self.stats.get(name)
        return value if type(value) is tuple else ()


class State(Struct, gc=False):
    combatants: dict[str, Combatant] = {}
    order: tuple[str, ...] = ()
    round: int = 1
    turn: str = ""
    turns_kept: bool = False
    rulings: Mapping[str, str] = {}
    definitions: tuple[EquipmentDefined, ...] = ()

    def copy(self) -> "State":
        twin = replace(self)
        twin.combatants = {id: replace(who) for id, who in self.combatants.items()}
        return twin

    def item(self, id: str) -> tuple[Combatant, Item] | None:
        """An item and its present owner."""
        return next(((who, who.items[id]) for who in self.combatants.values() if id in who.items), None)
