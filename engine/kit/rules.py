"""A rulebook made ready to judge by: its game, and its tables with a fight's own definitions."""

from collections.abc import Callable, Mapping
from typing import Any, Generic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...events.event_types import EquipmentDefined
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.state import State
from ..commands.grammar import Grammar
from ..commands.rulings import rulings_in_force
from ..commands.table_columns import build_row, typed, variant_of
from .scene import T
from .system import System


class Rules(Generic[T]):
    """`declared` gives the rulings of a game's own books, and `all_games` the grammar of every game."""

    def __init__(
        self,
        book: Rulebook,
        system: System[T],
        declared: Callable[[str], Mapping[str, Ruling]],
        all_games: Callable[[], list[Grammar]],
    ) -> None:
        self.book = book
        self.system = system
        self._declared = declared
        try:
            self._printed = msgspec.convert(book.tables, self.system.tables)
        except msgspec.ValidationError as error:
            raise Refusal(
                f"The stored rulebook {book.name} cannot be read: {error}.", "Install a newer shieldlog."
            ) from None
        self.house = None
        if book.rules and not system.absence:
            from .house_rules.rules import HouseRules

            self.house = HouseRules(book, system)
            self.system = self.house.system
        self.grammar = replace(self.system.grammar, book=book, tables=self.tables, all_games=all_games)
        self._definitions: tuple[EquipmentDefined, ...] = ()
        self._tables = self._printed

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
