"""The [monsters.NAME] tables of a house rulebook: the keys that a plain `add NAME` begins with."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import replace

from ...events.commands import Add
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook
from ...projections.state import State
from .. import limits
from ..commands.keys import bind_keys
from ..commands.names import bare, fit_name
from ..commands.newcomers import laid_over
from ..games.registry import rules_of
from ..kit.rehearsal import rehearse


def with_monsters(book: Rulebook, tables: Mapping[str, dict[str, Any]]) -> Rulebook:
    """One that the book has keeps every key that is not given. Each must be able to join, if only by force."""
    if len(tables) > limits.MONSTERS:
        raise Refusal(f"monsters: A rulebook adds at most {limits.MONSTERS:,} monsters.", "Leave some out.")
    rules, monsters = rules_of(replace(book, monsters={})), dict(book.monsters)
    names, seen = {bare(name): name for name in monsters}, set[str]()
    for text, table in tables.items():
        where = f"monsters.{text}"
        try:
            name = names.setdefault(bare(text), fit_name(text))
            if name in seen:
                raise Refusal("It is given twice.", "Keep one.")
            seen.add(name)
            keys = [f"{key}={word}" for key in table for word in _words(key, table[key])]
            if len(" ".join(keys)) > limits.LINE:
                raise Refusal(f"Its keys have more than {limits.LINE:,} characters.", "Leave some out.")
            given = bind_keys(rules, State(), keys, "add")
            monsters[name] = laid_over(rules.system, monsters.get(name, ()), given)
            rehearse(rules, State(), Add(name, monsters[name]), forced=True)
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.cause}", refusal.mend) from None
    return replace(book, monsters=monsters)


def _words(key: str, value: object) -> list[str]:
    values = cast(list[object], value) if isinstance(value, list) else [value]
    if not values or not all(isinstance(each, (str, int)) for each in values):
        raise Refusal(f"{key} cannot be {value!r}.", "Give what you would type after the =, or a list of those.")
    return [("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values]
