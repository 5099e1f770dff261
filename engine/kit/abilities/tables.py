"""An ability from its table in a TOML file, and back."""

from typing import Any, cast

import msgspec
from msgspec.structs import replace

from ....events.ability import Ability
from ....events.refusal import Refusal
from ....projections.text import listed
from ... import limits
from ...commands.name_matching import exact
from ..system import System
from ..toml_tables import Toml, as_list, as_table, known_keys

KEYS = (
    "says",
    "on",
    "if",
    "add",
    "when",
    "do",
    "optional",
    "cost",
    "uses",
    "recharge",
    "at",
    "also",
    "then",
    "traits",
    "shots",
    "targets",
)
USUAL_ROLLS = ("attack", "save", "check")


def read_ability(
    system: System[Any], table: object, where: str, base: Ability | None = None, depth: int = 0
) -> Ability:
    """It keeps every key of the `base` that is not given."""
    if depth > limits.ABILITY_DEPTH:
        raise Refusal(f"{where}: Sections nest at most {limits.ABILITY_DEPTH} deep.", "Make two abilities of it.")
    rolls = system.roll_rules
    for key in as_table(table, where):
        if (kind := exact(key, USUAL_ROLLS)) and kind not in rolls:
            cause = f"{where}.{key}: {system.wording.game} has no {kind} for an ability to roll."
            raise Refusal(cause, f"Use {listed(list(rolls), 'or')}.")
    given = known_keys(table, [*KEYS, *rolls, *system.ability_outcomes], f"{where}.")
    if len(kinds := [key for key in given if key in rolls]) > 1:
        raise Refusal(f"{where}: It has {listed(kinds)}.", "Give one roll, and put any other among its effects.")

    base = base or Ability()
    values: dict[str, Any] = {}
    outcomes = dict(base.outcomes)
    for key, value in given.items():
        place = f"{where}.{key}"
        if key in rolls:
            values["roll"] = key, _text(value, place)
        elif key in ("do", "then"):
            values[key] = _effects(system, value, place, depth)
        elif key == "also":
            values[key] = tuple([read_ability(system, each, place, None, depth + 1) for each in as_list(value)])
        elif key in KEYS:
            values["if_" if key == "if" else key] = _plain(key, value, place)
        else:
            outcomes[key] = _effects(system, value, place, depth)
    return replace(base, outcomes=tuple(outcomes.items()), **values)


def _plain(key: str, value: object, where: str) -> object:
    if key == "optional":
        if not isinstance(value, bool):
            raise Refusal(f"{where} cannot be {value!r}.", "Give true or false, with no quotes.")
        return value
    if key == "if" and value == "":
        raise Refusal(f"{where} is empty, so the rule would always apply.", "Give a test, or write if = true.")
    if key == "traits":
        return tuple([_text(each, where).casefold() for each in as_list(value)])
    if key in ("on", "cost") and isinstance(value, list):
        texts = tuple([_text(each, where) for each in cast(list[object], value)])
        return texts if key == "on" else ", ".join(texts)
    return _text(value, where)


def _text(value: object, where: str) -> str:
    if not isinstance(value, (str, int, float)):
        raise Refusal(f"{where} cannot be {value!r}.", "Give one text, in quotes.")
    return str(value)


def _effects(system: System[Any], value: object, where: str, depth: int) -> tuple[str | Ability, ...]:
    effects = as_list(value)
    if not all(isinstance(each, (str, dict)) for each in effects):
        raise Refusal(f"{where} is a command, or a list of them.", 'Write it like "damage {target} 1d4".')
    return tuple(
        [each if isinstance(each, str) else read_ability(system, each, where, None, depth + 1) for each in effects]
    )


def table_of(ability: Ability) -> Toml:
    """As its author would write it."""

    def effects(each: tuple[str | Ability, ...]) -> object:
        written = [effect if isinstance(effect, str) else table_of(effect) for effect in each]
        return written[0] if len(written) == 1 else written

    table: Toml = msgspec.to_builtins(replace(ability, do=(), then=(), roll=None, outcomes=(), also=()))
    if ability.do:
        table["do"] = effects(ability.do)
    if ability.roll:
        table[ability.roll[0]] = ability.roll[1]
    table |= {outcome: effects(each) for outcome, each in ability.outcomes}
    if ability.then:
        table["then"] = effects(ability.then)
    if ability.also:
        table["also"] = list(map(table_of, ability.also))
    return table
