"""The [rules.NAME] tables of a house rulebook."""

from typing import Any, cast

from msgspec.structs import replace

from ...events.refusal import Refusal
from ...events.rulebook import HouseRule, Rulebook, Ruling
from .. import limits
from ..commands.grammar import keys_of, verbs_of
from ..commands.names import exact
from ..games.registry import declared_rulings, system_named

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
    system = system_named(book.system)
    taken = {
        "ruling": list(declared_rulings(book.system)),
        "die": [die for verb in verbs_of(system).values() for die in verb.dice],
        "key": [key.name for key in keys_of(system, "set")],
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
