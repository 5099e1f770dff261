"""An action as a filled form, and a changed form as the words for `amend`."""

from typing import Any

import msgspec

from ...engine import Fight
from ...engine.commands.grammar import keys_of, verb_of
from ...engine.commands.words import Verb
from ...engine.commands.write import fields_of, keys_in, spell_dice
from ...engine.kit.dice import ENGINE_ROLLS, as_given
from ...engine.kit.system import System
from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import fold
from ...projections.state import State
from .filled import LOOSE, Filled, dice_of, dice_words, first, given, number_in, words_of
from .owners import as_meant


def action_and_state(fight: Fight, number: int) -> tuple[Action, State]:
    """An action, and the state that it met."""
    timeline = fight.timeline
    position, actions = timeline.position(number), timeline.actions
    return actions[position], fold(actions[:position])


def filled_from(action: Action, system: System[Any], state: State) -> dict[str, list[str]]:
    """The form that would make this action, by the names that hold in `state`."""
    verb = verb_of(system, action.command)
    filled = fields_of(action.command, system, state) | {"verb": [verb.name]}
    kinds = {key.name: key.kind for key in keys_of(system, verb.name)}
    for key, value in keys_in(action.command, system, state):
        if key not in kinds and verb.name != "define":  # whose keys are columns, each with its box
            filled.setdefault(LOOSE, []).append(f"{key}={value}")
            continue
        if kinds.get(key) == "catalogue":
            value, _, rank = value.partition(":")
            filled.setdefault(f"rank.{key}", []).append(rank)
        filled.setdefault(f"key.{key}", []).append(value)
    names = {who.id: who.name for who in state.combatants.values()}
    faces = spell_dice([die for die in as_given(action) if not die.of or die.of in names], names)
    return filled | {f"die.{die}": [text] for die, text in faces.items()}


def amendment(fight: Fight, filled: Filled) -> list[str]:
    """The words for `amend N`. A die that is wiped goes to the engine.

    Only what was changed in the form is laid over the action, which another writer may have amended meanwhile.
    """
    action, state = action_and_state(fight, number_in(filled, "amend"))
    verb, old = verb_of(fight.rules.system, action.command), filled_from(action, fight.rules.system, state)
    opened = _as_opened(filled) or old
    if first(opened, "verb") != verb.name:
        raise Refusal(f"#{action.number} has become {action.said}.", "Close this form, and open it again.")
    edited = as_meant(fight, state, verb, filled)
    changed = {_control(name) for name in (*opened, *edited) if _differs(opened, edited, name)} - {"why"}
    new = {name: (edited if _control(name) in changed else old).get(name, ()) for name in (*old, *edited)}

    was, now = dice_of(old), dice_of(new)
    dice = dice_words({die: now.get(die, ENGINE_ROLLS) for die in was | now if was.get(die) != now.get(die)})
    if words_of(verb, new) != words_of(verb, old):
        _require_cast(verb, new, state)
        return ["--as", *words_of(verb, new, dice)]
    if not dice:
        raise Misuse("Nothing in the form is changed.", "Change a die or another field, then preview it.")
    return dice


def _require_cast(verb: Verb, filled: Filled, state: State) -> None:
    """A void action may hold the id of someone who is no more, which cannot be typed again."""
    names = {who.name for who in state.combatants.values()}
    for word in (*verb.args, *verb.flags):
        if word.kind == "who" and not names.issuperset(given(filled, word.field)):
            raise Refusal("It still names someone who is not in the fight.", "Pick another.", field=word.field)


def _as_opened(filled: Filled) -> Filled | None:
    try:
        return msgspec.json.decode(first(filled, "opened"), type=dict[str, list[str]]) if "opened" in filled else None
    except ValueError:
        raise Refusal("The form could not be read.", "Close it, and open it again.") from None


def _control(name: str) -> str:
    """A key, its rank and the box for another value change as one."""
    kind, _, key = name.partition(".")
    return f"key.{key}" if kind in ("rank", "other") else name


def _differs(old: Filled, new: Filled, name: str) -> bool:
    """Ticks come once each, in the order of the cast. Only a key's values have an order that counts."""
    was, now = given(old, name), given(new, name)
    return name != "verb" and (was != now if "." in name else set(was) != set(now))
