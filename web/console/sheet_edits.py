"""The form that edits a sheet, from now on or as it joined."""

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.forms import LOOSE, Filled, first, given, request_from
from ...engine.commands.newcomers import newcomers
from ...engine.commands.notation import NONE
from ...engine.commands.write import keys_in
from ...engine.files.sequels import sheet_keys
from ...engine.kit.strikes import read_strike
from ...events.commands import Set
from ...events.refusal import Misuse
from ...projections.state import Combatant
from ..rendering import PageParts, render
from .form_changes import as_opened, changed_controls, control_of, encoded
from .forms import Fields, Form, keys_as_fields
from .moments import action_and_state
from .pane import sheet_of


def edit(fight: Fight, filled: Filled) -> PageParts:
    """The form of a whole sheet, however it came to be: as it is now or, to correct the past, `as-joined`."""
    rules, who = fight.rules, sheet_of(fight, fight.state, first(filled, "name")).who
    verb, as_joined = rules.grammar.verbs["set"], "as-joined" in filled
    keys = _keys_on_joining(fight, who) if as_joined else _keys_today(fight, who)
    opened = keys_as_fields(verb, [("name", who.name), *keys])
    lists = [f"key.{key.name}" for key in verb.keys if key.kind == "ability"]
    opened |= {name: [", ".join(opened[name])] for name in lists if name in opened}
    fields = Fields(verb, rules, fight.state, opened)
    form = Form(verb, fields.chief_keys(), {"More statistics": fields.other_keys()})
    shown = {control_of(field.name) for field in (*form.main, *form.folded["More statistics"])}
    opened = {name: texts for name, texts in opened.items() if control_of(name) in shown}
    html = render("edit", name=who.name, form=form, opened=encoded(opened), head=fight.head, as_joined=as_joined)
    return {"html": html}


def _keys_today(fight: Fight, who: Combatant) -> list[tuple[str, str]]:
    """But for what lies on the ground, and any strike that is put away."""
    system = fight.rules.system
    items = {id: item for id, item in who.items.items() if not item.on_ground}
    items = {
        id: item for id, item in items.items() if "strike" not in dict(item.terms) or item.innate or id in who.hands
    }
    initiative = [f"init={who.stat('init')}"] if "init" in who.stats and "init" in system.join_dice else []
    keys = [*sheet_keys(system, who, ()), *system.keys_of(replace(who, items=items)), *initiative]
    return [(name, value) for name, _, value in (key.partition("=") for key in keys)]


def _keys_on_joining(fight: Fight, who: Combatant) -> list[tuple[str, str]]:
    action, state = action_and_state(fight, int(who.id.partition(".")[0]))
    member = newcomers(fight.rules.grammar, state, action.command, action.number)[who.id]
    return list(keys_in(member, fight.rules.grammar, fight.state))


def edited(fight: Fight, filled: Filled) -> Set:
    """What was changed in the form of today's sheet."""
    opened, who = as_opened(filled), sheet_of(fight, fight.state, first(filled, "edit")).who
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
            mend = "They can drop it, under More; or correct the sheet as they joined."
            raise Misuse(f"A {key.name} stays on the sheet once it is there.", mend, field=key.name)
    return _set_from(fight, filled, new)


def _strikes_to_set(who: Combatant, was: list[str], now: list[str]) -> list[str]:
    """To lose one, all are put away, and the rest given again."""
    lost = {read_strike(line).name for line in was} - {read_strike(line).name for line in now}
    if innate := [item.name for item in who.items.values() if item.innate and item.name in lost]:
        raise Misuse(f"The {innate[0]} is a part of them, and stays on the sheet.", "Put it back.", field="strike")
    return [NONE, *now] if lost else [line for line in now if line not in was] or now


def edited_on_joining(fight: Fight, filled: Filled) -> list[str]:
    """The words of `amend WHO`, for what was changed in the form of a sheet as it joined."""
    new = _changed_boxes(as_opened(filled), filled)
    wiped = [name for name in new if name.startswith("key.") and not given(new, name)]
    without = [f"--without={name.removeprefix('key.')}" for name in wiped]
    return [first(filled, "edit"), *_set_from(fight, filled, new).keys, *without]


def _changed_boxes(opened: Filled, filled: Filled) -> dict[str, list[str]]:
    changed = changed_controls(opened, filled)
    new = {name: list(texts) for name, texts in filled.items() if "." in name and control_of(name) in changed}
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
