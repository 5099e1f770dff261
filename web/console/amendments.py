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
from ...engine.commands.newcomers import newcomer_ids, newcomers
from ...engine.commands.notation import NONE
from ...engine.commands.write import fields_of, keys_in, spell_dice
from ...engine.files.sequels import sheet_keys
from ...engine.kit.dice import as_given
from ...engine.kit.strikes import read_strike
from ...events.commands import AddMany, Command, Set
from ...events.entries import Action
from ...events.event_types import Rolled
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import fold
from ...projections.state import Combatant, State
from ..rendering import PageParts, render
from .forms import Fields, Form, keys_as_fields
from .pane import sheet_of

TO_BE_RID = "They can drop it, under More; or correct the sheet as they joined."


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
    """The form of a whole sheet, however it came to be: as it is now or, to correct the past, `as-joined`."""
    rules, who = fight.rules, sheet_of(fight, fight.state, first(filled, "name")).who
    verb, as_joined = rules.grammar.verbs["set"], "as-joined" in filled
    keys = [f"name={who.name}", *(_keys_on_joining(fight, who) if as_joined else _keys_today(fight, who))]
    opened = keys_as_fields(verb, [(name, value) for name, _, value in (key.partition("=") for key in keys)])
    lists = [f"key.{key.name}" for key in verb.keys if key.kind == "ability"]
    opened |= {name: [", ".join(opened[name])] for name in lists if name in opened}
    fields = Fields(verb, rules, fight.state, opened)
    form = Form(verb, fields.chief_keys(), {"More statistics": fields.other_keys()})
    shown = {_control(field.name) for field in (*form.main, *form.folded["More statistics"])}
    opened = {name: texts for name, texts in opened.items() if _control(name) in shown}
    html = render("edit", name=who.name, form=form, opened=_encoded(opened), head=fight.head, as_joined=as_joined)
    return {"html": html}


def _keys_today(fight: Fight, who: Combatant) -> list[str]:
    """But for what lies on the ground, and any strike that is put away."""
    system = fight.rules.system
    items = {id: item for id, item in who.items.items() if not item.on_ground}
    items = {
        id: item for id, item in items.items() if "strike" not in dict(item.terms) or item.innate or id in who.hands
    }
    initiative = [f"init={who.stat('init')}"] if "init" in who.stats and "init" in system.join_dice else []
    return [*sheet_keys(system, who, ()), *system.keys_of(replace(who, items=items)), *initiative]


def _keys_on_joining(fight: Fight, who: Combatant) -> list[str]:
    action, state = action_and_state(fight, int(who.id.partition(".")[0]))
    member = newcomers(fight.rules.grammar, state, action.command, action.number)[who.id]
    return [f"{key}={value}" for key, value in keys_in(member, fight.rules.grammar, fight.state)]


def edited(fight: Fight, filled: Filled) -> Set:
    """What was changed in the form of today's sheet."""
    opened, who = _as_opened(filled), sheet_of(fight, fight.state, first(filled, "edit")).who
    new = _changed_boxes(opened, filled)
    for key in fight.rules.grammar.verbs["set"].keys:
        name = f"key.{key.name}"
        was, now = given(opened, name), given(filled, name) + given(filled, f"other.{key.name}")
        if key.name == "strike" and name in new:
            new[name] = _strikes_to_set(who, was, now)
        elif was and not now and (key.kind in ("number", "pool") or key.name in ("name", "side")):
            raise Misuse("That cannot be left blank.", "Give its new value.", field=key.name)
        elif was and not now:
            new[name], new[f"rank.{key.name}"] = ["no" if key.kind == "yes-no" else NONE], []
        elif key.name in fight.rules.system.rows and len(now) < len(was):
            raise Misuse(f"A {key.name} stays on the sheet once it is there.", TO_BE_RID, field=key.name)
    return _set_from(fight, filled, new)


def _strikes_to_set(who: Combatant, was: list[str], now: list[str]) -> list[str]:
    """To lose one, all are put away, and the rest given again."""
    lost = {read_strike(line).name for line in was} - {read_strike(line).name for line in now}
    if innate := [item.name for item in who.items.values() if item.innate and item.name in lost]:
        raise Misuse(f"The {innate[0]} is a part of them, and stays on the sheet.", "Put it back.", field="strike")
    return [NONE, *now] if lost else [line for line in now if line not in was] or now


def edited_on_joining(fight: Fight, filled: Filled) -> list[str]:
    """The words of `amend WHO`, for what was changed in the form of a sheet as it joined."""
    new = _changed_boxes(_as_opened(filled), filled)
    wiped = [name for name in new if name.startswith("key.") and not given(new, name)]
    without = [f"--without={name.removeprefix('key.')}" for name in wiped]
    return [first(filled, "edit"), *_set_from(fight, filled, new).keys, *without]


def _changed_boxes(opened: Filled, filled: Filled) -> dict[str, list[str]]:
    changed = _changed(opened, filled)
    new = {name: list(texts) for name, texts in filled.items() if "." in name and _control(name) in changed}
    if loose := [text for text in given(filled, LOOSE) if text not in given(opened, LOOSE)]:
        new[LOOSE] = loose
    if not new:
        raise Misuse("Nothing in the form is changed.", "Change something, or close it.")
    return new


def _set_from(fight: Fight, filled: Filled, boxes: Filled) -> Set:
    grammar = fight.rules.grammar
    command = request_from(grammar, grammar.verbs["set"], {**boxes, "targets": given(filled, "edit")}).command
    assert isinstance(command, Set)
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
