"""Which parts of an action a correction changed, so that it changes the same ones after a rewind."""

from typing import Any

from msgspec.structs import asdict, replace

from ...events.commands import Add, AddMany, Correct
from ...events.entries import Action
from ...projections.evolve import JOINING
from ..commands.grammar import Grammar
from ..commands.newcomers import newcomer_ids, newcomers
from ..commands.sheet_keys import grouped
from ..kit.dice import on_record
from .kept_dice import with_spare
from .past import Played


def _parts(grammar: Grammar, played: Played, action: Action) -> dict[str, Any]:
    """A command as parts that can be amended apart: its fields or, of an `add`, each newcomer's name and keys."""
    joined = newcomers(grammar, played.met, action.command, action.number)
    if not joined:
        return {"verb": grammar.verb_name(action.command)} | asdict(grammar.typed(action.command))
    sheets = {id: {"name": [member.name], **grouped(member.keys)} for id, member in joined.items()}
    return {f"{id} {key}": values for id, keys in sheets.items() for key, values in keys.items()}


def changed_parts(grammar: Grammar, played: Played, new: Action) -> list[str]:
    was, now = _parts(grammar, played, played.action), _parts(grammar, played, new)
    return [name for name in was | now if was.get(name) != now.get(name)]


def laid_over(grammar: Grammar, played: Played, correction: Action) -> Action:
    """What a stored correction makes of its action, which a rewind may have changed in other ways."""
    command, old, new = correction.command, played.action, correction.instead[0]
    assert type(command) is Correct
    if command.kind == "insert":
        return new
    was, now = _parts(grammar, played, old), _parts(grammar, played, new)
    parts = {name: value for name, value in was.items() if name not in command.changed}
    parts |= {name: value for name, value in now.items() if name in command.changed}
    if parts != now and type(old.command) in JOINING and type(new.command) in JOINING:
        members = [
            Add(parts[f"{id} name"][0], tuple(_keys_among(parts, id))) for id in newcomer_ids(old.command, old.number)
        ]
        new = replace(new, command=AddMany(tuple(members), force=new.command.force))
    elif parts != now and was.get("verb") == parts.pop("verb", "") == now.get("verb"):
        new = replace(new, command=grammar.stored(replace(grammar.typed(new.command), **parts)))
    own = [die for die in on_record(new) if die.name in command.changed]
    others = [die for die in on_record(old) if die.name not in command.changed]
    rolled = with_spare(replace(new, events=(), spare=(*own, *others)), on_record(new))
    return replace(rolled, turns_before=old.turns_before)


def _keys_among(parts: dict[str, Any], id: str) -> list[str]:
    own = {name.removeprefix(f"{id} "): values for name, values in parts.items() if name.startswith(f"{id} ")}
    return [f"{key}={value}" for key, values in own.items() if key != "name" for value in values]
