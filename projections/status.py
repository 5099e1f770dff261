"""The table of who stands how: what `status` prints, and its JSON."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct

from ..events.combatants import Stat
from .state import Combatant, Item, Pool, State

Figures = dict[str, int | str]
"""Values that need rules, such as defence and blocks left, by name."""


class ShieldStatus(Struct, frozen=True):
    name: str
    now: int
    max: int


class ItemStatus(Struct, frozen=True):
    name: str
    kind: str
    place: str
    now: int
    max: int
    rank: int | None


class Card(Struct, frozen=True):
    name: str
    id: str
    side: str
    hidden: bool
    left: bool
    pools: Mapping[str, Pool]
    shield: ShieldStatus | None
    conditions: dict[str, int]
    holding: list[str]
    armour: int
    figures: Figures
    stats: dict[str, Stat]
    assumed: list[str]
    items: list[ItemStatus]


class Status(Struct, frozen=True):
    """`combatants` are in turn order."""

    round: int
    turn: str | None
    combatants: list[Card]
    rulebook: str
    rulings: dict[str, str]


def status(
    state: State, order: Iterable[str], figures: Callable[[Combatant], Figures], rulebook: str, rulings: dict[str, str]
) -> Status:
    cards = [_card(state, state.combatants[who], figures(state.combatants[who])) for who in order]
    return Status(state.round, state.combatants[state.turn].name if state.turn else None, cards, rulebook, rulings)


def named(state: State, value: Stat) -> Stat:
    """A statistic, with names for any ids in it."""
    if isinstance(value, tuple):
        return tuple(state.combatants[word].name if word in state.combatants else word for word in value)
    return value


def _card(state: State, who: Combatant, figures: Figures) -> Card:
    shield = who.shield
    return Card(
        who.name,
        who.id,
        who.side,
        who.hidden,
        who.left,
        who.pools,
        shield and ShieldStatus(shield.name, shield.now, shield.max),
        {name: held.level for name, held in who.conditions.items()},
        [item.name for item in who.holding],
        who.armour,
        figures,
        {name: named(state, value) for name, value in who.stats.items()},
        sorted(who.assumed),
        [
            ItemStatus(item.name, item.kind, _place(who, item), item.now, item.max, item.rank)
            for item in who.items.values()
        ],
    )


def _place(who: Combatant, item: Item) -> str:
    return "in hand" if item.id in who.hands else "on the ground" if item.on_ground else "put away"
