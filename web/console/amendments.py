"""The form that amends an action."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.declarations import Verb, name_in_words
from ...engine.commands.forms import Field, Filled, dice_of, first, given, number_in, request_from
from ...engine.commands.given_dice import ENGINE_ROLLS
from ...engine.commands.grammar import Grammar
from ...engine.commands.name_matching import normalised
from ...engine.commands.newcomers import newcomer_ids
from ...engine.commands.write import fields_of, keys_in, spell_dice
from ...engine.kit.dice import as_given
from ...events.commands import AddMany, Command
from ...events.entries import Action
from ...events.event_types import Rolled
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from ..rendering import PageParts, render
from .form_changes import as_opened, changed_controls, control_of, encoded
from .forms import Fields, keys_as_fields
from .moments import action_and_state


def amend(fight: Fight, filled: Filled) -> PageParts:
    """Those who joined from a file have no one form, so each leads to their sheet."""
    action, state = action_and_state(fight, number_in(filled, "number"))
    grammar, form, opened = fight.rules.grammar, None, dict[str, list[str]]()
    verb = grammar.verb_of(action.command)
    if verb.command and not isinstance(action.command, AddMany):
        opened = filled_from(action, grammar, state)
        fields = Fields(verb, fight.rules, state, opened)
        form = fields.form()
        more = [*(fields.columns() if verb.name == "define" else ()), *_dice_boxes(verb, action, state, opened)]
        folded = {title: [field for field in group if field.name != "why"] for title, group in form.folded.items()}
        form = replace(form, main=[*form.main, *more], folded=folded)  # The preview asks for the reason.
    ids = newcomer_ids(action.command, action.number)
    joined = [who.name for id, who in fight.state.combatants.items() if id in ids]
    return {
        "html": render(
            "amend",
            action=action,
            form=form,
            opened=encoded(opened),
            joined=joined,
            head=fight.head,
            has_dice=bool(dice_of(opened)),
            may_roll=bool(verb.dice) and fight.dice != "table",
        )
    }


def filled_from(action: Action, grammar: Grammar, state: State) -> dict[str, list[str]]:
    """The form that would make this action, by the names that hold in `state`."""
    verb = grammar.verb_of(action.command)
    filled = fields_of(action.command, grammar, state) | {"verb": [verb.name]}
    names = {who.id: who.name for who in state.combatants.values()}
    faces = spell_dice([die for die in as_given(action) if not die.of or die.of in names], names)
    filled |= keys_as_fields(verb, keys_in(action.command, grammar, state))
    return filled | {f"die.{die}": [text] for die, text in faces.items()}


def _dice_boxes(verb: Verb, action: Action, state: State, filled: Filled) -> Iterator[Field]:
    """Those on record, and the verb's usual ones. Any others that a change calls for are asked for, or rolled."""
    names = {id: who.name for id, who in state.combatants.items()}
    rolls = [event for event in action.events if type(event) is Rolled and event.who in names]
    dice = dice_of(filled)
    on_record = {key.rpartition(".")[2] for key in dice}
    for key, faces in (dice | {die: "" for die in verb.bare if die not in on_record}).items():
        whose, _, name = key.rpartition(".")
        owners = [names[each.who] for each in rolls if each.name == name and each.personal == bool(whose)]
        owner = next((each for each in owners if whose in ("", normalised(each))), whose)
        if not faces and name == "damage":
            owner = names.get(action.command.actor, "")
        stem = name.rstrip("0123456789")
        what = (
            name_in_words(name)
            if stem == name or stem.endswith(":")
            else f"{name_in_words(stem)}, part {name[len(stem) :]}"
        )
        label = f"{owner}'s {what}" if owner else what
        yield Field(f"die.{key}", label, "text", [faces.replace(",", " ")], hint="roll it")


def amendment(fight: Fight, filled: Filled) -> tuple[Command | None, dict[str, str]]:
    """The command to put in the action's place, if it differs, and the dice that do. One that is wiped is rolled.

    Only what was changed in the form is laid over the action, which another writer may have amended meanwhile.
    """
    grammar, (action, state) = fight.rules.grammar, action_and_state(fight, number_in(filled, "amend"))
    verb, old = grammar.verb_of(action.command), filled_from(action, grammar, state)
    opened = as_opened(filled)
    if first(opened, "verb") != verb.name:
        raise Refusal(f"#{action.number} has become something else.", "Close this form, and open it again.")
    changed = changed_controls(opened, filled) - {"why"}
    new = {name: (filled if control_of(name) in changed else old).get(name, ()) for name in (*old, *filled)}

    was, now = dice_of(old), dice_of(new)
    dice = {die: now.get(die, ENGINE_ROLLS) for die in was | now if was.get(die) != now.get(die)}
    if verb.reaction_die in dice and any(word.role and word.field in changed for word in verb.flags):
        raise Misuse("A reaction changes whose die that is.", "Change the reaction first, and then the die.")
    command = request_from(grammar, verb, new).command
    if command != request_from(grammar, verb, old).command:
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
