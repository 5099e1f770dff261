"""The fight as it stands.

A fold replaces a combatant's fields and never alters what they hold, so a shallow copy of each is a whole snapshot.
"""

from collections.abc import Container, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..events.ability import Ability, Section
from ..events.commands import Add
from ..events.event_types import DicePolicy, EquipmentDefined, ItemKind, OrderMoved, Origin, Stat, Terms, Until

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
    broken_at: int = 0
    terms: Terms = ()
    innate: bool = False

    @property
    def broken(self) -> bool:
        return self.now <= self.broken_at

    @property
    def title(self) -> str:
        """Its name in a sentence."""
        plain = self.kind == "weapon" or self.name.endswith(("shield", "buckler", "targe", "gauche"))
        return self.name if plain else f"{self.name} shield"


class Held(Struct, frozen=True, gc=False):
    """A condition as someone holds it.

    It ends as round `until` starts, or at the `edge` of the turn that is number `turn` of those `of` someone. Where
    it has several sources, these are the terms of the newest, and `earlier` has the others.
    """

    level: int = 1
    until: int | None = None
    attack: int = 0
    defence: int = 0
    against: str = ""
    edge: Until = ""
    of: str = ""
    turn: int = 0
    secret: bool = False
    damage: str = ""
    heal: str = ""
    terms: Terms = ()
    origin: Origin | None = None
    earlier: "tuple[Held, ...]" = ()

    @property
    def instances(self) -> "tuple[Held, ...]":
        """One for each source, oldest first."""
        return (*self.earlier, replace(self, earlier=())) if self.earlier else (self,)

    @property
    def source(self) -> str:
        return self.origin.source if self.origin else ""

    @property
    def timed(self) -> bool:
        return self.until is not None or bool(self.edge)


NO_TERMS = Held()
"""How a condition such as dead is held. The start and end of a turn can pass it over."""


def is_down(conditions: Container[str]) -> bool:
    return "unconscious" in conditions or "dead" in conditions


class Combatant(Struct, gc=False):
    id: str
    name: str
    side: str
    hidden: bool = False
    left: bool = False
    alias: str = ""
    notes: str = ""
    given_up: frozenset[str] = frozenset()  # of the secrets "hidden" and "alias", any that it has had and lost
    stats: Mapping[str, Stat] = {}
    assumed: frozenset[str] = frozenset()
    pools: Mapping[str, Pool] = {}
    armour: int = 0
    armour_name: str = ""
    items: Mapping[str, Item] = {}
    ranks: Mapping[str, int] = {}  # by the item's name, and kept when the item is gone
    hands: tuple[str, ...] = ()
    off_hand: str = ""
    conditions: Mapping[str, Held] = {}
    marks: Mapping[str, Stat] = {}
    turns: int = 0  # how many it has begun

    # This round.
    turn: Literal["waiting", "begun", "over"] = "waiting"
    used: int = 0
    deeds: Mapping[str, int] = {}  # what each last cost
    blocks: tuple[str, ...] = ()

    # Since its turn last started.
    reacted: bool = False
    had_reacted: bool = False  # when it started
    disarmed_by: Mapping[str, str] = {}
    turn_marks: Mapping[str, Stat] = {}

    @property
    def in_party(self) -> bool:
        return self.side == PARTY

    @property
    def gone(self) -> bool:
        return self.left or "dead" in self.conditions

    @property
    def conscious(self) -> bool:
        return not (self.conditions and is_down(self.conditions))

    @property
    def in_the_fight(self) -> bool:
        """Present and conscious. A side with nobody who is has lost."""
        return not self.left and self.conscious

    @property
    def fallen(self) -> bool:
        """Lying where anyone can take their things."""
        return not self.left and not self.conscious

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

    def level(self, condition: str) -> int:
        return self.conditions[condition].level if condition in self.conditions else 0

    def instances(self) -> list[tuple[str, Held]]:
        """Each condition, once for each of its sources."""
        return [(name, each) for name, held in self.conditions.items() for each in held.instances]

    def mark(self, name: str) -> Stat | None:
        return self.turn_marks.get(name, self.marks.get(name))

    @property
    def abilities(self) -> tuple[str, ...]:
        """The names on their sheet, spells too."""
        return (*self.listed("feature"), *self.listed("own"), *self.listed("ability"), *self.listed("spell"))

    def listed(self, name: str) -> tuple[str, ...]:
        value = self.stats.get(name)
        return value if type(value) is tuple else ()


class State(Struct, gc=False):
    combatants: dict[str, Combatant] = {}
    order: tuple[str, ...] = ()
    moves: tuple[OrderMoved, ...] = ()
    round: int = 1
    turn: str = ""
    turns_kept: bool = False
    turn_takers: tuple[str, ...] = ()  # this round, as they got the turn
    rulings: Mapping[str, str] = {}
    definitions: tuple[EquipmentDefined, ...] = ()
    abilities: Mapping[tuple[Section, str], Ability] = {}  # those stored from the game's library
    monsters: Mapping[str, tuple[str, ...]] = {}  # and from its bestiary
    series: tuple[Add, ...] = ()  # each `add --count` of this encounter
    former_names: tuple[str, ...] = ()
    encounter: int = 1
    encounter_name: str = ""
    title: str = ""  # this and the dice, if they are no longer those that the fight began with
    dice: DicePolicy | Literal[""] = ""
    earlier: "tuple[State, ...]" = ()
    """How each earlier encounter ended. Copies share them, so the departed cost nothing."""

    def copy(self) -> "State":
        twin = replace(self)
        twin.combatants = {id: replace(who) for id, who in self.combatants.items()}
        return twin

    def everyone(self) -> dict[str, Combatant]:
        """All who have ever joined, each as last seen."""
        return {id: who for state in (*self.earlier, self) for id, who in state.combatants.items()}

    def pool_names(self) -> list[str]:
        """Those of everyone here, with repeats."""
        return [name for who in self.combatants.values() for name in who.pools]

    def waiting(self) -> list[Combatant]:
        """Those who are still to have their turn, or to finish it, in order."""
        in_order = map(self.combatants.__getitem__, self.order)
        return [who for who in in_order if who.turn != "over" and not who.gone and who.id != self.turn]

    def next_up(self) -> Combatant | None:
        """The first of those who are waiting."""
        for id in self.order:
            who = self.combatants[id]
            if who.turn != "over" and id != self.turn and not who.gone:
                return who
        return None

    def item(self, id: str) -> tuple[Combatant, Item] | None:
        """An item and its present owner."""
        return next(((who, who.items[id]) for who in self.combatants.values() if id in who.items), None)
