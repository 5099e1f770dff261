"""The [rules.NAME] and [monsters.NAME] tables of a house rulebook."""

from collections.abc import Mapping
from typing import Any, cast

from msgspec.structs import replace

from ...events.commands import Add
from ...events.refusal import Refusal
from ...events.rulebook import HouseRule, Rulebook, Ruling
from ...projections.state import State
from .. import limits
from ..commands.keys import bind_keys
from ..commands.names import bare, exact, fit_name
from ..commands.newcomers import laid_over
from ..games.registry import declared_rulings, rules_of, system_named
from ..kit.judge import rehearse

KEYS = ["says", "on", "if", "add", "when", "do"]


def with_rule(book: Rulebook, text: str, keys: dict[str, Any]) -> Rulebook:
    """Add a rule and its ruling. One that the book has keeps every key that is not given."""
    name = exact(text, book.rules) or "-".join(text.casefold().replace("_", " ").split())
    if name not in book.rules:
        if len(book.rules) == limits.HOUSE_RULES:
            raise Refusal(f"rules.{name}: A rulebook adds at most {limits.HOUSE_RULES} rules.", "Leave some out.")
        _require_free(book, name)
    values = {"if_" if key == "if" else key: _value(f"rules.{text}.{key}", key, value) for key, value in keys.items()}
    rule = replace(book.rules.get(name, HouseRule()), **values)
    choice = book.rulings[name].choice if name in book.rules else "on"
    ruling = Ruling(choice, ("on", "off"), " ".join(rule.says.split()) or "A house rule.")
    return replace(book, rules=book.rules | {name: rule}, rulings=book.rulings | {name: ruling})


def _require_free(book: Rulebook, name: str) -> None:
    """A rule's name is also a ruling's and a die's, and a die is typed as a key is."""
    grammar = system_named(book.system).grammar
    taken = {
        "ruling": list(declared_rulings(book.system)),
        "die": [die for verb in grammar.verbs.values() for die in verb.dice],
        "key": [key.name for key in grammar.verbs["set"].keys],
    }
    for what, names in taken.items():
        if exact(name, names):
            raise Refusal(f"rules.{name}: That is already the name of a {what}.", "Give the rule another.")


def _value(where: str, key: str, value: object) -> str | tuple[str, ...]:
    if key == "do":
        lines = cast(list[object], value) if isinstance(value, list) else [value]
        if all(isinstance(line, str) for line in lines):
            return tuple(map(str, lines))
        raise Refusal(f"{where} is a command, or a list of them.", 'Write it like do = "damage {who} 1d4".')
    if key == "if" and value == "":
        raise Refusal(f"{where} is empty, so the rule would always apply.", "Give a test, or write if = true.")
    if isinstance(value, str) or (key in ("if", "add") and isinstance(value, (int, float))):
        return str(value)
    raise Refusal(f"{where} cannot be {value!r}.", "Give one text, in quotes.")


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
            given = bind_keys(rules.grammar, State(), keys, "add")
            monsters[name] = laid_over(rules.grammar, monsters.get(name, ()), given)
            rehearse(rules, State(), Add(name, monsters[name]), forced=True)
        except Refusal as refusal:
            raise Refusal(f"{where}: {refusal.cause}", refusal.mend) from None
    return replace(book, monsters=monsters)


def _words(key: str, value: object) -> list[str]:
    values = cast(list[object], value) if isinstance(value, list) else [value]
    if not values or not all(isinstance(each, (str, int)) for each in values):
        raise Refusal(f"{key} cannot be {value!r}.", "Give what you would type after the =, or a list of those.")
    return [("yes" if each else "no") if isinstance(each, bool) else str(each) for each in values]
