"""An action as a filled form, and a changed form as what `amend` takes."""

import msgspec

from ...engine import Fight
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import LOOSE, Filled, dice_of, first, given, number_in, request_from
from ...engine.commands.given_dice import ENGINE_ROLLS
from ...engine.commands.grammar import Grammar
from ...engine.commands.write import fields_of, keys_in, spell_dice
from ...engine.kit.dice import as_given
from ...events.commands import Command
from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import fold
from ...projections.state import State
from .dice_boxes import as_meant


def action_and_state(fight: Fight, number: int) -> tuple[Action, State]:
    """An action, and the state that it met."""
    timeline = fight.timeline
    position, actions = timeline.position(number), timeline.actions
    return actions[position], fold(actions[:position])


def filled_from(action: Action, grammar: Grammar, state: State) -> dict[str, list[str]]:
    """The form that would make this action, by the names that hold in `state`."""
    verb = grammar.verb_of(action.command)
    filled = fields_of(action.command, grammar, state) | {"verb": [verb.name]}
    kinds = {key.name: key.kind for key in verb.keys}
    for key, value in keys_in(action.command, grammar, state):
        if key not in kinds and verb.keys:  # the columns of `define` each have a box
            filled.setdefault(LOOSE, []).append(f"{key}={value}")
            continue
        if kinds.get(key) == "catalogue":
            value, _, rank = value.partition(":")
            filled.setdefault(f"rank.{key}", []).append(rank)
        filled.setdefault(f"key.{key}", []).append(value)
    names = {who.id: who.name for who in state.combatants.values()}
    faces = spell_dice([die for die in as_given(action) if not die.of or die.of in names], names)
    return filled | {f"die.{die}": [text] for die, text in faces.items()}


def amendment(fight: Fight, filled: Filled) -> tuple[Command | None, dict[str, str]]:
    """The command to put in the action's place, if it differs, and the dice that do. One that is wiped is rolled.

    Only what was changed in the form is laid over the action, which another writer may have amended meanwhile.
    """
    action, state = action_and_state(fight, number_in(filled, "amend"))
    verb, old = fight.rules.grammar.verb_of(action.command), filled_from(action, fight.rules.grammar, state)
    opened = _as_opened(filled) or old
    if first(opened, "verb") != verb.name:
        raise Refusal(f"#{action.number} has become {action.said}.", "Close this form, and open it again.")
    edited = as_meant(fight, state, verb, filled)
    changed = {_control(name) for name in (*opened, *edited) if _differs(opened, edited, name)} - {"why"}
    new = {name: (edited if _control(name) in changed else old).get(name, ()) for name in (*old, *edited)}

    was, now = dice_of(old), dice_of(new)
    dice = {die: now.get(die, ENGINE_ROLLS) for die in was | now if was.get(die) != now.get(die)}
    command = request_from(fight.rules.grammar, verb, new).command
    if command != request_from(fight.rules.grammar, verb, old).command:
        _require_present(verb, new, state)
        return command, dice
    if not dice:
        raise Misuse("Nothing in the form is changed.", "Change a die or another field, then preview it.")
    return None, dice


def _require_present(verb: Verb, filled: Filled, state: State) -> None:
    """A void action may hold the id of someone who is no more, which cannot be typed again."""
    names = {who.name for who in state.combatants.values()}
    for word in verb.words:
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
    """Ticks come once each, in the order of turns. Only a key's values have an order that counts."""
    was, now = given(old, name), given(new, name)
    return name != "verb" and (was != now if "." in name else set(was) != set(now))
