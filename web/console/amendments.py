"""Forms that open filled in, an action's or a sheet's, and what was changed in one."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.declarations import Verb, spelled
from ...engine.commands.forms import LOOSE, Field, Filled, dice_of, first, given, number_in, request_from
from ...engine.commands.given_dice import ENGINE_ROLLS
from ...engine.commands.grammar import Grammar
from ...engine.commands.name_matching import normalised
from ...engine.commands.newcomers import newcomer_ids
from ...engine.commands.notation import NONE
from ...engine.commands.write import fields_of, keys_in, spell_dice
from ...engine.files.sequels import sheet_keys
from ...engine.kit.dice import as_given
from ...engine.kit.strikes import line_of
from ...events.commands import AddMany, Command, Set
from ...events.entries import Action
from ...events.event_types import Rolled
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import fold
from ...projections.state import Combatant, State
from ..rendering import PageParts, render
from .forms import Fields, Form, keys_as_fields
from .pane import sheet_of


def action_and_state(fight: Fight, number: int) -> tuple[Action, State]:
    """An action, and the state that it met."""
    timeline = fight.timeline
    position, actions = timeline.position(number), timeline.actions
    return actions[position], fold(actions[:position])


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
            opened=_encoded(opened),
            joined=joined,
            head=fight.head,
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
        what = spelled(name) if stem == name or stem.endswith(":") else f"{spelled(stem)}, part {name[len(stem) :]}"
        label = f"{owner}'s {what}" if owner else what
        yield Field(f"die.{key}", label, "text", [faces.replace(",", " ")], hint="roll it")


def amendment(fight: Fight, filled: Filled) -> tuple[Command | None, dict[str, str]]:
    """The command to put in the action's place, if it differs, and the dice that do. One that is wiped is rolled.

    Only what was changed in the form is laid over the action, which another writer may have amended meanwhile.
    """
    grammar, (action, state) = fight.rules.grammar, action_and_state(fight, number_in(filled, "amend"))
    verb, old = grammar.verb_of(action.command), filled_from(action, grammar, state)
    opened = _as_opened(filled)
    if first(opened, "verb") != verb.name:
        raise Refusal(f"#{action.number} has become something else.", "Close this form, and open it again.")
    changed = _changed(opened, filled) - {"why"}
    new = {name: (filled if _control(name) in changed else old).get(name, ()) for name in (*old, *filled)}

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


def edit(fight: Fight, filled: Filled) -> PageParts:
    """The form of a whole sheet, however it came to be."""
    rules, who = fight.rules, sheet_of(fight, fight.state, first(filled, "name")).who
    verb = rules.grammar.verbs["set"]
    opened = keys_as_fields(verb, _keys_of(fight, who))
    lists = [f"key.{key.name}" for key in verb.keys if key.kind == "ability"]
    opened |= {name: [", ".join(opened[name])] for name in lists if name in opened}
    fields = Fields(verb, rules, fight.state, opened)
    form = Form(verb, fields.chief_keys(), {"More statistics": fields.other_keys()})
    shown = {_control(field.name) for field in (*form.main, *form.folded["More statistics"])}
    opened = {name: texts for name, texts in opened.items() if _control(name) in shown}
    return {"html": render("edit", name=who.name, form=form, opened=_encoded(opened), head=fight.head)}


def _keys_of(fight: Fight, who: Combatant) -> list[tuple[str, str]]:
    """But for the strikes that are put away."""
    system = fight.rules.system
    stowed = [item for item in who.items.values() if not (item.innate or item.on_ground or item.id in who.hands)]
    gone = [f"strike={line_of(item)}" for item in stowed if "strike" in dict(item.terms)]
    keys = [f"name={who.name}", *sheet_keys(system, who, ()), *system.keys_of(who)]
    keys += [f"init={who.stat('init')}"] if "init" in who.stats and "init" in system.join_dice else []
    return [(key.partition("=")[0], key.partition("=")[2]) for key in keys if key not in gone]


def edited(fight: Fight, filled: Filled) -> Set:
    """What was changed in a sheet's form. A key that has lost a value is cleared, and given again what is left."""
    grammar, opened = fight.rules.grammar, _as_opened(filled)
    changed, verb = _changed(opened, filled), grammar.verbs["set"]
    new = {name: list(texts) for name, texts in filled.items() if _control(name) in changed and name != "why"}
    for key in verb.keys:
        name = f"key.{key.name}"
        if name in changed and given(opened, name) and not given(filled, name) + given(filled, f"other.{key.name}"):
            if key.kind in ("number", "pool") or key.name in ("name", "side"):
                raise Misuse("That cannot be left blank.", "Give its new value.", field=key.name)
            new[name] = ["no" if key.kind == "yes-no" else NONE]
        elif name in changed and key.name == "strike":
            new[name] = [NONE, *new[name]]
    new[LOOSE] = [text for text in given(filled, LOOSE) if text not in given(opened, LOOSE)]
    command = request_from(grammar, verb, {**new, "targets": given(filled, "edit")}).command
    assert isinstance(command, Set)
    if not command.keys:
        raise Misuse("Nothing in the form is changed.", "Change something, or close it.")
    return command


def _encoded(filled: Filled) -> str:
    return msgspec.json.encode(filled).decode()


def _as_opened(filled: Filled) -> Filled:
    try:
        return msgspec.json.decode(first(filled, "opened"), type=dict[str, list[str]])
    except ValueError:
        raise Refusal("The form could not be read.", "Close it, and open it again.") from None


def _changed(old: Filled, new: Filled) -> set[str]:
    return {_control(name) for name in (*old, *new) if _differs(old, new, name)}


def _control(name: str) -> str:
    """A key, its rank and the box for another value change as one."""
    kind, _, key = name.partition(".")
    return f"key.{key}" if kind in ("rank", "other") else name


def _differs(old: Filled, new: Filled, name: str) -> bool:
    """Ticks come once each, in the order of turns. Only a key's values have an order that counts."""
    if name.startswith("die."):
        return dice_of({name: old.get(name, ())}) != dice_of({name: new.get(name, ())})
    was, now = given(old, name), given(new, name)
    return name != "verb" and (was != now if "." in name else set(was) != set(now))
