"""Laying new words over a stored action."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from ...events.commands import Add, AddMany, Command, Define
from ...events.entries import Action, Die
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import series_in
from ...projections.state import State
from ..commands.abilities import read_with
from ..commands.bind import bind
from ..commands.declarations import Values, Verb
from ..commands.drafts import Draft, draft, said
from ..commands.given_dice import GivenDice, bind_dice
from ..commands.grammar import Grammar
from ..commands.name_matching import exact, fit_name, normalised, suggestion
from ..commands.newcomers import members_of, newcomers, whole_keys
from ..commands.notation import modifier
from ..commands.parse import Request, parse, read_action
from ..commands.sheet_keys import bind_keys
from ..commands.typos import typo_warnings
from ..kit.dice import as_given
from ..kit.judge import without, without_lost_targets
from ..kit.rules import Rules

C = TypeVar("C", bound=Command)


def replaced(
    rules: Rules[Any], state: State, old: Action, command: Command | Sequence[str], dice: GivenDice, member: str
) -> Draft:
    """Another action in the old one's place, with the old one's dice; or another combatant in that of one `member`."""
    joined = newcomers(rules.grammar, state, old.command, old.number)
    if not member or len(joined) == 1:
        new = draft(rules.grammar, state, command, dice, old.number, old.depth)
        return replace(new, action=replace(old, command=new.action.command, waived=()))
    request = Request(command) if isinstance(command, Command) else parse(command, rules.grammar, state)
    others = list(newcomers(rules.grammar, state, bind(rules.grammar, state, request.command), 0).values())
    if len(others) != 1:
        raise Misuse(
            f"{joined[member].name} is one of {len(joined)} who joined together, so only one can take their place.",
            f"`amend {old.number} --as` replaces them all.",
        )
    together = _together(old, joined | {member: others[0]}, force=request.command.force)
    given = bind_dice(rules.grammar, state, together, old.number, {**request.dice, **dice})
    given = [replace(die, of=die.of or member) for die in given]
    return Draft(replace(old, command=together), given, ("force",) if request.command.force else ())


def amended(
    rules: Rules[Any],
    state: State,
    old: Action,
    words: Sequence[str],
    dice: GivenDice,
    drop: Sequence[str],
    member: str,
) -> Draft:
    """`drop` names flags and keys to take off. `member` is the one combatant to change, where several joined."""
    verb = rules.grammar.verb_of(old.command)
    typed = rules.grammar.typed(without_lost_targets(old))
    values, typed_dice = read_action(verb, words, rules.grammar, state, over=typed)
    values.pop("why", None)
    joined = newcomers(rules.grammar, state, old.command, old.number)
    if isinstance(typed, AddMany) and len(typed.members) == 1 and not (member and len(joined) > 1):
        only = _overlaid(rules, state, verb, replace(typed.members[0], force=typed.force), values, drop)
        command = replace(typed, members=(only,), force=only.force)
    elif isinstance(typed, AddMany) or (member and len(joined) > 1):
        if "count" in values or (not member and "name" in values):
            raise Misuse(
                f"Action {old.number} adds several combatants.", "Name the one to amend: amend NAME KEY=VALUE."
            )
        own = {field: value for field, value in values.items() if field != "force"}
        if member:
            changed = joined | {member: _overlaid(rules, state, verb, joined[member], own, drop)}
            command = _together(old, changed, force="force" in values)
        else:
            rows = tuple(_overlaid(rules, state, verb, row, own, drop) for row in members_of(typed))
            command = replace(typed, members=rows, force=typed.force or "force" in values)
        command = replace(command, force=command.force and not exact("force", drop))
    else:
        command = _overlaid(rules, state, verb, typed, values, drop, from_book=True)
    as_typed = command
    command = bind(
        rules.grammar, state, command, afresh=bool(joined) and not member and bool(values.keys() & {"name", "count"})
    )
    given = bind_dice(rules.grammar, state, command, old.number, {**typed_dice, **dice})
    waived = () if exact("force", drop) else old.waived
    return Draft(
        replace(old, command=command, waived=waived),
        given,
        tuple(values),
        warnings=typo_warnings(verb, as_typed, state),
    )


def _together(old: Action, joined: Mapping[str, Add], *, force: bool) -> AddMany:
    """Each by name, so that one can differ. A later wave still takes the keys that the series began with."""
    return AddMany(tuple(joined.values()), series_in(old.command), force=force or old.command.force)


def reworded(rules: Rules[Any], state: State, action: Action) -> Action:
    """An amended action, once judged, with words that give the table's dice as it now has them."""
    names = rules.grammar.verb_of(action.command).dice | rules.grammar.ability_dice(state)
    faces: dict[tuple[str, str, int], Die] = {}
    for die in as_given(action):
        if die.by != "engine" and die.name in names:
            faces.setdefault((die.name, die.of, die.index), die)
    return replace(action, said=said(rules.grammar, state, action.command, action.number, list(faces.values())))


def _overlaid(
    rules: Rules[Any],
    state: State,
    verb: Verb,
    command: C,
    values: Values,
    drop: Sequence[str],
    *,
    from_book: bool = False,
) -> C:
    values = dict(values)
    keys: list[str] = list(getattr(command, "keys", ()))
    cleared = [word.field for text in drop if (word := verb.flag_named(text))]
    if any(word.role == "reaction" and word.field in (*values, *cleared) for word in verb.flags):
        cleared += [word.field for word in verb.flags if word.role]
    joined = {text: read_with(text)[1] for text in command.using}
    if joined and "using" not in cleared:
        values["using"] = (*[text for text, name in joined.items() if not exact(name, drop)], *values.get("using", ()))
    for text in drop:
        if (
            not verb.flag_named(text)
            and not exact(text, joined.values())
            and not exact(text, [key.partition("=")[0] for key in keys])
        ):
            known = [word.flag[2:] for word in verb.flags] + [key.partition("=")[0] for key in keys]
            raise Refusal(f'The action has no flag or key "{text}".', suggestion(text, known))
    if "mods" in values and "mods" not in cleared:
        values["mods"] = _with_modifiers(getattr(command, "mods", ()), values["mods"])
    if verb.takes_keys:
        new: list[str] = list(values["keys"])
        if isinstance(command, Add) and (
            name := next((key for key in new if normalised(key.partition("=")[0]) == "name"), "")
        ):
            new.remove(name)
            values["name"] = fit_name(name.partition("=")[2])
        names = [key.partition("=")[0] for key in new]
        if not isinstance(command, Define):
            had = whole_keys(rules.grammar, state, command, from_book=from_book) if isinstance(command, Add) else keys
            kept = [key for key in had if not exact(key.partition("=")[0], drop)]
            new = _in_place(rules.grammar, kept, bind_keys(rules.grammar, state, new, verb.name))
            names = [key.partition("=")[0].rstrip("+-") for key in new]
        values["keys"] = (*[key for key in keys if not exact(key.partition("=")[0], [*names, *drop])], *new)
    return cast(C, replace(without(command, cleared), **values))


def _with_modifiers(old: Sequence[str], new: Sequence[str]) -> tuple[str, ...]:
    """A new one takes the place of any with the same reason, or of any with none if it has none."""
    reasons = {normalised(modifier(text)[0]) for text in new}
    return (*[text for text in old if normalised(modifier(text)[0]) not in reasons], *new)


def _in_place(grammar: Grammar, old: Sequence[str], new: Sequence[str]) -> list[str]:
    """The new keys. One weapon that is already in the list stands for the whole list, with that one corrected."""
    keys = list(new)
    for listed in (key for key in grammar.keys if key.many and (key.kind == "catalogue" or not key.stat)):
        had, given = ([key for key in each if key.startswith(f"{listed.name}=")] for each in (old, new))
        names = list(map(_without_numbers, had))
        if len(given) == 1 and (name := _without_numbers(given[0])) in names:
            had[names.index(name)] = given[0]
            keys[keys.index(given[0]) : keys.index(given[0]) + 1] = had
    return keys


def _without_numbers(key: str) -> str:
    """A weapon's key up to its rank, or a strike's up to its bonus."""
    return re.split(r":| [+-][0-9]", key)[0]
