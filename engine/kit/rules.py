"""A rulebook made ready to judge by: its game, and its tables with a fight's own definitions."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...events.ability import SECTIONS, Ability, Section, own_name
from ...events.event_types import EquipmentDefined, Event
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.state import Combatant, State
from .. import limits
from ..commands.grammar import Grammar
from ..commands.name_matching import normalised
from ..commands.newcomers import MONSTER
from ..commands.rulings import rulings_in_force
from ..commands.table_columns import build_row, typed, variant_of
from .scene import T
from .system import System

if TYPE_CHECKING:
    from .abilities.compiled import Compiled

Definitions = Mapping[tuple[Section, str], Ability]
Holder = tuple[Section, str, Ability, str]
"""An ability, where it is kept, and the id of its owner."""
Places = dict[tuple[Section, str], str]
"""Where each ability on a sheet is kept, with its name."""
EVERY_EVENT = "when"


@cache
def sum_key(name: str) -> str:
    return f"on {normalised(name)}"


@cache
def event_key(kind: type[Event]) -> str:
    return f"when {normalised(kind.__name__)}"


class Rules(Generic[T]):
    """`declared` gives the rulings of a game's own books, and the rest are as for a `Grammar`."""

    def __init__(
        self,
        book: Rulebook,
        system: System[T],
        declared: Callable[[str], Mapping[str, Ruling]],
        all_games: Callable[[], list[Grammar]],
        library: Callable[[Section], Mapping[str, Any]] = lambda section: {},
        bestiary: Callable[[], Mapping[str, Sequence[str]]] = dict,
    ) -> None:
        self.book = book
        self.own: Definitions = {
            (section, name): each for section in SECTIONS for name, each in getattr(book, section).items()
        }
        if self.own:  # An ability may wound in any action.
            system = replace(system, turn_dice=system.turn_dice | system.hit_dice)
        if system.other_keys and not (book.abilities or library("abilities")):  # They are then keys like any other.
            system = replace(system, ability_keys=())
        self.system = system
        self._declared = declared
        try:
            self._printed = msgspec.convert(book.tables, self.system.tables)
        except msgspec.ValidationError as error:
            raise Refusal(
                f"The stored rulebook {book.name} cannot be read: {error}.", "Install a newer shieldlog."
            ) from None
        self.grammar = replace(
            system.grammar,
            book=book,
            tables=self.tables,
            all_games=all_games,
            library=library,
            bestiary=bestiary,
            catalogue=self._catalogue,
        )
        self._compiled: dict[tuple[Section, str, Ability], Compiled] = {}
        self._sheets: dict[str, tuple[object, Places]] = {}
        self._stored: Definitions | None = None
        self._moments: dict[str, dict[tuple[Section, str], Ability]] = {}
        self._definitions: tuple[EquipmentDefined, ...] = ()
        self._tables = self._printed
        if len(book.rules) > limits.HOUSE_RULES or not book.rules.keys() <= book.rulings.keys():
            raise Refusal(
                f"rules: A rulebook adds at most {limits.HOUSE_RULES} rules, each a ruling.", "Leave some out."
            )
        for name, rule in () if system.absence else book.rules.items():
            self.compiled("rules", name, rule)

    def has_abilities(self, state: State) -> bool:
        return bool(self.own or state.abilities)

    def moments(self, state: State) -> Mapping[str, Definitions]:
        """The abilities that wait for each sum and event, by `sum_key` and `event_key`; and for `EVERY_EVENT`."""
        if state.abilities is not self._stored and state.abilities != self._stored:
            self._moments = {}
            for place, ability in () if self.system.absence else {**state.abilities, **self.own}.items():
                for part in (ability, *ability.also):
                    events = [f"when {normalised(part.when)}", EVERY_EVENT] if part.when else []
                    for key in (*map(sum_key, part.sums), *events):
                        self._moments.setdefault(key, {})[place] = ability
        self._stored = state.abilities
        return self._moments

    def holders(self, state: State, key: str, own: str, other: str = "") -> Iterator[Holder]:
        """Each ability that waits for this moment, with its owner. A rule's is whoever's `own` the moment is.

        One who is down heeds only what befalls them, though their conditions also bear on a sum to which they are the
        `other` party.
        """
        written = self.moments(state).get(key, {})
        rules = [place for place in written if place[0] == "rules"]
        yield from ((*place, written[place], own) for place in rules)
        for who in state.combatants.values() if len(rules) < len(written) else ():
            on_the_sheet = self._places_on_the_sheet(who)
            if not written.keys().isdisjoint(on_the_sheet) and (who.id == own or who.in_the_fight):
                for place, name in on_the_sheet.items():
                    if place in written:
                        yield "abilities", name, written[place], who.id
            for name in who.conditions:
                if (ability := written.get(("conditions", name))) and (who.id in (own, other) or who.in_the_fight):
                    yield "conditions", name, ability, who.id

    def _places_on_the_sheet(self, who: Combatant) -> Places:
        """A fold replaces a sheet and never alters it, so each is read only once."""
        if (known := self._sheets.get(who.id)) and known[0] is who.stats:
            return known[1]
        theirs = who.listed("own")
        places: Places = {
            ("abilities", own_name(who.id, name) if name in theirs else name): name for name in who.abilities
        }
        self._sheets[who.id] = who.stats, places
        return places

    def holders_for_sum(self, state: State, total: str, own: str, other: str) -> list[Holder]:
        """Those that might add to it, found without compiling any. Another's must name its owner in an `if`."""
        if sum_key(total) not in self.moments(state):
            return []
        return [
            (section, name, each, owner)
            for section, name, each, owner in self.holders(state, sum_key(total), own, other)
            if owner == own or any("owner" in part.if_ for part in (each, *each.also))
        ]

    def follows(self, state: State, event: type[Event] | None = None) -> bool:
        """Whether any ability waits for this event, or for any at all."""
        return (event_key(event) if event else EVERY_EVENT) in self.moments(state)

    def compiled(self, section: Section, name: str, ability: Ability) -> Compiled:
        if not (known := self._compiled.get((section, name, ability))):
            from .abilities.compiled import compiled

            known = self._compiled[section, name, ability] = compiled(self, section, name, ability)
        return known

    def named(self, state: State, name: str, who: Combatant | None = None) -> list[Compiled]:
        """A condition may share its name with the ability that imposes it."""
        found = {section: self.grammar.ability(state, section, name, who) for section in SECTIONS}
        return [self.compiled(section, name, ability) for section in SECTIONS if (ability := found[section])]

    def from_library(self, section: Section, name: str) -> Ability:
        from .abilities.tables import read_ability

        return read_ability(self.system, self.grammar.library(section)[name], f"{section}.{name}")

    def _catalogue(self, tables: T, key: str) -> Iterable[str]:
        return self.grammar.monster_names() if key == MONSTER else self.system.grammar.catalogue(tables, key)

    def tables(self, state: State) -> T:
        if state.definitions is not self._definitions:
            known = len(self._definitions)
            grown = state.definitions[:known] == self._definitions
            tables = self._tables if grown else self._printed
            for definition in state.definitions[known if grown else 0 :]:
                tables = self._defined(tables, definition)
            self._definitions, self._tables = state.definitions, tables
        return self._tables

    def ruling(self, name: str) -> Ruling:
        """A book that was stored before a ruling was made plays by that ruling's first choice."""
        return self.book.rulings.get(name) or self._declared(self.book.system)[name]

    def rulings(self, state: State) -> dict[str, str]:
        return rulings_in_force(self.book, state)

    def _defined(self, tables: T, definition: EquipmentDefined) -> T:
        if self.system.absence:
            return tables
        table, row = self.system.rows[definition.kind]
        rows: dict[str, Struct] = getattr(tables, table)
        values: dict[str, Any] = msgspec.to_builtins(rows[definition.name]) if definition.name in rows else {}
        if definition.like:
            if definition.like not in rows:
                raise Refusal(f"{self.book.name} has no {definition.like}.", "`define` adds one.")
            values = variant_of(row, definition.like, msgspec.to_builtins(rows[definition.like]))
        built = build_row(row, values | typed(row, definition.columns), definition.name, strict=False)
        return replace(tables, **{table: rows | {definition.name: built}})
