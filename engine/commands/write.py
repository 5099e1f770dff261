"""Bound commands back into words."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from msgspec.structs import astuple

from ...events.commands import AddMany, Command, GameCommand, Note
from ...events.entries import Die
from ...projections.state import State
from .abilities import read_with, written_with
from .declarations import Verb, Word
from .given_dice import ENGINE_ROLLS
from .grammar import Grammar
from .name_matching import normalised
from .notation import as_one_modifier, is_amount
from .parse_arguments import with_whole_names
from .parse_flags import END_OF_FLAGS
from .quoting import join, quote
from .typos import SECRECY


def write(command: Command, grammar: Grammar, state: State, dice: Iterable[str] = ()) -> str:
    """The line that makes this command, by the names that hold in `state`."""
    if isinstance(command, AddMany):
        return "; ".join(write(member, grammar, state) for member in command.members)
    verb, fields = grammar.verb_of(command), fields_of(command, grammar, state)
    if isinstance(command, Note):
        text, flags = quote(command.text), _phrase(verb, fields | {"text": []})[1:]
        return " ".join(["note", text if text[0] in '"$' else f'"{text}"', *flags])
    dashed = {key.name for key in grammar.keys if key.kind == "catalogue"}
    keys = [
        f"{key}={text.replace(' ', '-') if key in dashed else text}" for key, text in keys_in(command, grammar, state)
    ]
    return join(_phrase(verb, fields, keys, dice, state))


def _phrase(
    verb: Verb,
    fields: Mapping[str, Sequence[str]],
    keys: Iterable[str] = (),
    dice: Iterable[str] = (),
    state: State | None = None,
) -> list[str]:
    """An action's words, from the texts of its fields.

    With the `state`, no two are run together, as Ogre and then Boss would be where there is an Ogre Boss.
    """
    args = [text for word in verb.args for text in _as_typed(word, fields.get(word.field, ()))]
    captions = [text for word in verb.args if word.rest and not word.read for text in fields.get(word.field, ())]
    rest = list(keys)
    for word in verb.flags:
        for text in fields.get(word.field, ()):
            rest += (
                [word.flag]
                if word.kind == "switch"
                else [f"{word.flag}={text}"]
                if text[:2] == "--"
                else [word.flag, text]
            )
    plain = [text for word in verb.args if not word.read for text in _as_typed(word, fields.get(word.field, ()))]
    doubtful = any(text[:1] in "+-" or "=" in text for text in plain)
    merges = state is not None and len(args) > 1 and with_whole_names(verb, args, state) != args
    secretive = verb.name != "define" and any(normalised(text) in SECRECY for text in captions)
    if verb.name != "rule" and (merges or doubtful or secretive or any(map(is_amount, captions))):
        return [verb.name, *rest, *dice, END_OF_FLAGS, *args]
    return [verb.name, *args, *rest, *dice]


def _as_typed(word: Word, texts: Sequence[str]) -> Sequence[str]:
    return [",".join(text.replace(",", " ") for text in texts)] if word.single and len(texts) > 1 else texts


def fields_of(command: Command, grammar: Grammar, state: State) -> dict[str, list[str]]:
    """The texts of each field that is given, with names for ids."""
    verb, command = grammar.verb_of(command), grammar.typed(command)
    return {word.field: texts for word in verb.words if (texts := _texts(word, command, state))}


def keys_in(command: Command, grammar: Grammar, state: State) -> list[tuple[str, str]]:
    """Each key and its value, with names for ids."""
    pairs = [str(key).partition("=") for key in getattr(command, "keys", ())]
    naming = {key.name for key in grammar.keys if key.kind == "names"} if pairs else ()
    return [(key, _name(text, state) if key in naming else text) for key, _, text in pairs]


def names_in(command: Command, state: State) -> list[str]:
    """The name of each combatant and item that a stored command holds, for which no verb is needed."""
    values: Iterable[Any] = command.fields.values() if type(command) is GameCommand else astuple(command)
    ids = [each for value in values for each in (cast(tuple[str, ...], value) if type(value) is tuple else [value])]
    return [name for id in ids if type(id) is str and (name := _name(id, state)) != id]


def _texts(word: Word, command: Command, state: State) -> list[str]:
    texts = ["on" if each is True else str(each) for each in word.values_in(command) if each != ""]
    if word.kind == "stat":
        return [f"{_name(who, state)}.{stat}" for who, _, stat in (text.rpartition(".") for text in texts)]
    if word.kind == "ability":
        return [written_with(_name(who, state), name, slot) for who, name, slot in map(read_with, texts)]
    if word.kind == "mod":
        return [as_one_modifier(text) for text in texts]
    return [_name(text, state) for text in texts] if word.kind in ("who", "item") else texts


def _name(id: str, state: State) -> str:
    if id in state.combatants:
        return state.combatants[id].name
    found = state.item(id)
    return found[1].name if found else id


def spell_dice(dice: Iterable[Die], names: Mapping[str, str]) -> dict[str, str]:
    """Each die's key and faces, as typed. `names` holds the name of each id that a personal die may belong to."""
    faces: dict[str, list[str]] = {}
    for die in sorted(dice, key=lambda die: die.index):
        text = f"t{die.total}" if die.total is not None else str(die.face or ENGINE_ROLLS)
        faces.setdefault(f"{normalised(names[die.of])}.{die.name}" if die.of else die.name, []).append(text)
    return {key: ",".join(texts) for key, texts in faces.items()}


def dice_words(dice: Iterable[Die], names: Mapping[str, str]) -> list[str]:
    return [f"{key}={faces}" for key, faces in spell_dice(dice, names).items()]
