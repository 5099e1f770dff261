"""How everyone stands, and what their shields have taken: what `status` prints, and its JSON."""

from collections.abc import Callable, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from ..events.entries import Action
from ..events.event_types import DurabilityLost, Origin, ShieldMended, ShieldStruck, Stat, Until
from ..events.rulebook import Wording
from .evolve import evolve
from .state import Combatant, Held, Item, Pool, State
from .text import counted

Figures = dict[str, int | str]
"""Values that need rules, such as defence and blocks left, by name."""


class ShieldStatus(Struct, frozen=True):
    name: str
    now: int
    max: int
    broken: bool


class ConditionTerms(Struct, frozen=True, omit_defaults=True):
    """It has `rounds` left, this one included, or lasts `until` the start or end of a turn `of` someone, by name.

    `ends` says in words what else ends it.
    """

    rounds: int | None = None
    until: Until = ""
    of: str = ""
    damage: str = ""
    heal: str = ""
    modifiers: dict[str, int | str] = {}
    secret: bool = False
    ends: tuple[str, ...] = ()


class ItemStatus(Struct, frozen=True):
    name: str
    kind: str
    place: str
    now: int
    max: int
    rank: int | None
    broken: bool
    terms: dict[str, int | str]
    """What else the game knows of it, such as a strike's numbers."""

    @property
    def terms_in_words(self) -> str:
        return ", ".join(f"{name} {value}".replace(f" {self.name} ", " ", 1) for name, value in self.terms.items())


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
    terms: dict[str, ConditionTerms]
    alias: str
    notes: str

    def listed(self, name: str) -> tuple[str, ...]:
        value = self.stats.get(name)
        return value if type(value) is tuple else ()


class Status(Struct, frozen=True):
    """`combatants` are in turn order."""

    round: int
    turn: str | None
    combatants: list[Card]
    rulebook: str
    rulings: dict[str, str]
    encounter: int = 1
    encounter_name: str = ""


def status(
    state: State, order: Iterable[str], figures: Callable[[Combatant], Figures], rulebook: str, rulings: dict[str, str]
) -> Status:
    cards = [_card(state, state.combatants[who], figures(state.combatants[who])) for who in order]
    turn = state.combatants[state.turn].name if state.turn else None
    return Status(state.round, turn, cards, rulebook, rulings, state.encounter, state.encounter_name)


def named(state: State, value: Stat) -> Stat:
    """A statistic, with names for any ids in it."""
    if isinstance(value, tuple):
        return tuple(state.combatants[word].name if word in state.combatants else word for word in value)
    return value


def stat_in_words(value: Stat) -> str:
    return (", ".join(value) or "none") if isinstance(value, tuple) else str(value)


def secret_labels(alias: str, hidden: bool) -> list[str]:
    """What the GM is reminded that the players do not know."""
    labels = [f"alias {alias}"] if alias else []
    return [*labels, "hidden"] if hidden else labels


def terms_of(state: State, held: Held) -> ConditionTerms:
    turns = held.turn - state.combatants[held.of].turns if held.edge else 0
    rounds = turns if turns > 1 else None
    others = [f"and from {counted(len(held.earlier), 'other source')}"] if held.earlier else []
    return ConditionTerms(
        rounds if held.until is None else held.until - state.round,
        held.edge,
        state.combatants[held.of].name if held.of else "",
        held.damage,
        held.heal,
        {name: value for name, value in (("attack", held.attack), ("defence", held.defence), *held.terms) if value},
        held.secret,
        (*(_endings(held.origin) if held.origin else ()), *others),
    )


def without_dcs(held: Held) -> Held:
    """As the players may know it: a DC among its terms is a foe's number."""
    terms = tuple([(name, 0 if name.endswith("DC") else value) for name, value in held.terms])
    return replace(held, terms=terms, earlier=tuple(map(without_dcs, held.earlier)))


def _endings(origin: Origin) -> tuple[str, ...]:
    """They name nobody, since the source may be hidden, and give no DC."""
    endings = {
        "until damage is taken": origin.ends == "damage",
        "for one roll": origin.ends == "roll",
        "until a save succeeds": origin.save,
        "concentration": origin.during == "concentrating",
        "while its source keeps it up": origin.during not in ("", "concentrating"),
    }
    return tuple([words for words, holds in endings.items() if holds])


def terms_in_words(terms: ConditionTerms, wording: Wording) -> str:
    parts = [f"{counted(terms.rounds, wording.round)} left"] if terms.rounds else []
    if terms.until and not terms.rounds:
        parts.append(f"until the {terms.until} of {terms.of}'s turn")
    parts += terms.ends
    for name, value in terms.modifiers.items():
        parts.append(f"{name} {value:+}" if type(value) is int else f"{name} {value}")
    for verb, dice in (("loses", terms.damage), ("regains", terms.heal)):
        if dice:
            parts.append(f"{verb} {dice} a {wording.round}")
    return ", ".join([*parts, "secret"] if terms.secret else parts)


def conditions_in_words(levels: Mapping[str, int], terms: Mapping[str, ConditionTerms], wording: Wording) -> list[str]:
    """Each with its level, the time that it has left and its terms."""
    return [
        wording.at_level(name, level) + (f" ({terms_in_words(terms[name], wording)})" if name in terms else "")
        for name, level in levels.items()
    ]


def _card(state: State, who: Combatant, figures: Figures) -> Card:
    shield = who.shield
    return Card(
        who.name,
        who.id,
        who.side,
        who.hidden,
        who.left,
        dict(who.pools),
        shield and ShieldStatus(shield.name, shield.now, shield.max, shield.broken),
        {name: held.level for name, held in who.conditions.items()},
        [item.name for item in who.holding],
        who.armour,
        figures,
        {name: named(state, value) for name, value in who.stats.items()},
        sorted(who.assumed),
        [_item(who, item) for item in who.items.values()],
        {name: terms for name, held in who.conditions.items() if (terms := terms_of(state, held)) != ConditionTerms()},
        who.alias,
        who.notes,
    )


def _item(who: Combatant, item: Item) -> ItemStatus:
    if item.id in who.hands:
        place = "in hand"
    elif item.innate:
        place = "innate"
    else:
        place = "on the ground" if item.on_ground else "put away"
    return ItemStatus(item.name, item.kind, place, item.now, item.max, item.rank, item.broken, dict(item.terms))


class ShieldChange(Struct, frozen=True):
    """What one action did to one shield. `lost` is negative for a mending, and `by` is a name."""

    number: int
    round: int
    shield: str
    by: str | None
    lost: int
    now: int
    max: int


def shield_history(actions: Iterable[Action], who: str) -> list[ShieldChange]:
    changes: dict[tuple[int, str], ShieldChange] = {}
    state = State()
    for action in actions:
        for event in action.events:
            evolve(state, event)
            if not isinstance(event, (ShieldStruck, DurabilityLost, ShieldMended)) or event.who != who:
                continue
            shield = state.combatants[who].items[event.item]
            if shield.kind != "shield":
                continue
            earlier = changes.get((action.number, shield.id))
            by, lost = (earlier.by, earlier.lost) if earlier else (None, 0)
            if isinstance(event, ShieldStruck):
                by = state.combatants[event.by].name if event.by else None
            else:
                lost += event.amount if isinstance(event, DurabilityLost) else -event.amount
            changes[action.number, shield.id] = ShieldChange(
                action.number, state.round, shield.name, by, lost, shield.now, shield.max
            )
    return list(changes.values())
