"""A stored rulebook as its differences from a built-in one, since a house's own file may be gone."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec import Struct

from ...events.ability import SECTIONS
from ...events.commands import Define
from ...events.rulebook import Rulebook
from ...projections.state import State
from ..commands.name_matching import normalised
from ..commands.notation import pairs
from ..commands.table_columns import typed
from ..commands.verbs import VERBS
from ..games.registry import book_files, rules_of, system_named
from ..kit.abilities.tables import table_of
from ..kit.rules import sum_key
from ..kit.toml_tables import Toml
from .rulebooks import built_in_books, load_book


class RulebookDiff(Struct, frozen=True):
    """`rulings` are K=V. `tables` holds only the rows and columns that differ from those of `base`.

    `added` holds what only a file can add: rules, abilities, conditions, and the rulings that other books bring.
    """

    base: Rulebook
    rulings: list[str]
    tables: dict[str, Toml]
    added: dict[str, Toml]
    has_own_columns: bool

    def definitions(self) -> list[Define] | None:
        """The `define` commands that make the same tables, or nothing if none can."""
        rows, kinds = system_named(self.base.system).rows, VERBS["define"].args[0].choices
        definable = {table: (kind, row) for kind, (table, row) in rows.items() if kind in kinds}
        if self.added or self.has_own_columns or not self.tables.keys() <= definable.keys():
            return None
        commands: list[Define] = []
        for table, changed in self.tables.items():
            kind, row = definable[table]
            for name, columns in changed.items():
                words = [(column, _word(value)) for column, value in columns.items()]
                read_back = typed(row, words)
                if any(read_back[key] != value for key, value in columns.items() if isinstance(value, list)):
                    return None
                commands.append(Define(kind, name, tuple(f"{column}={text}" for column, text in words)))
        return commands

    def toml(self) -> list[str]:
        """The lines of a house rulebook with these tables."""
        from tomli_w import dumps

        return dumps({"extends": self.base.name, **self.tables, **self.added}).rstrip().split("\n")


def diff_from_built_in(book: Rulebook) -> RulebookDiff:
    """From the nearest built-in book of the same game: the one with the same rulings, and the fewest other rows."""
    found = [
        diff_from(base, book) for base in sorted(built_in_books(book.system), key=lambda base: base.name != book.name)
    ]
    return min(
        found,
        key=lambda each: (
            len(set(_paths(each.base.tables)) - set(_paths(book.tables))),  # a house can take no key away
            len(each.base.rulings.keys() - book.rulings.keys()),
            len(each.added.get("rulings", ())),
            sum(map(len, each.tables.values())),
        ),
    )


def diff_from(base: Rulebook, book: Rulebook) -> RulebookDiff:
    chosen = {key: ruling.choice for key, ruling in book.rulings.items()}
    changed = [f"{key}={chosen[key]}" for key, old in base.rulings.items() if chosen.get(key, old.choice) != old.choice]
    others = {key: choice for key, choice in chosen.items() if key not in base.rulings}
    added: dict[str, Toml] = {
        section: {name: table_of(each) for name, each in getattr(book, section).items()} for section in SECTIONS
    }
    tables = _changes(base.tables, book.tables)
    for section, rows in book.columns.items():
        had = tables.get(section, {})
        tables[section] = had | {name: had.get(name, {}) | cells for name, cells in rows.items()}
    added = {name: keys for name, keys in (added | {"rulings": others}).items() if keys}
    return RulebookDiff(base, changed, tables, added, bool(book.columns))


def idle_warnings(book: Rulebook) -> list[str]:
    """For each key that a house has set and that can have no effect, given the rest of the book."""
    if book.name in book_files(packaged=False) and book.tables == load_book(book.name, files=False).tables:
        return []
    rules, house = rules_of(book), diff_from_built_in(book)
    idle_keys = rules.system.idle_keys
    idle = dict(idle_keys(rules.tables(State()), rules.rulings(State())) if idle_keys else {})
    chosen = {"rulings": pairs(house.rulings) | house.added.get("rulings", {})}
    given = {path: path for path in _paths(house.tables | chosen)}
    for total in rules.system.all_sums:
        given |= {".".join(place): f"on.{total}" for place in rules.moments(State()).get(sum_key(total), ())}
    written = normalised(repr(house.added))
    idle |= {
        path: "no rule reads it" for path in _paths(book.columns) if normalised(path.split(".")[-1]) not in written
    }
    return [f"{path} has no effect in {book.name}: {idle[key]}." for path, key in given.items() if key in idle]


def _paths(table: Toml, lead: str = "") -> Iterator[str]:
    for key, value in table.items():
        yield from _paths(cast(Toml, value), f"{lead}{key}.") if isinstance(value, dict) else (f"{lead}{key}",)


def _changes(old: Toml, new: Toml) -> Toml:
    return {
        key: _changes(old[key], cast(Toml, value)) if isinstance(value, dict) and key in old else value
        for key, value in new.items()
        if key not in old or old[key] != value
    }


def _word(value: Any) -> str:
    if isinstance(value, list):
        return ",".join(cast(list[str], value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
