"""Words into commands: an action typed afresh, or words laid over a stored one."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Add, Command
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from ..kit.dice import AGAIN
from ..kit.system import System
from .arguments import check_places, count_names, with_actor, with_whole_names
from .grammar import foreign_flag, keys_of, verb_named
from .lines import check_words, quote
from .lookup import cast_of
from .names import bare, exact, matches
from .reading import END_OF_FLAGS, UnknownFlag, Values, fields_for, flag_of, in_quotes, is_flag, read_args, read_flags
from .typos import UNSEEN, secret_key_meant
from .words import Verb, family_of


class Request(Struct, frozen=True):
    """An action as typed, with its dice by name."""

    command: Command
    dice: dict[str, str] = {}
    why: str = ""


def parse(words: Sequence[str], system: System[Any], state: State) -> Request:
    if not words:
        raise Misuse("No action is given.", "Name one, such as attack Glug Bran.")
    verb = verb_named(system, words[0])
    if not verb.command:
        raise Misuse(f"{verb.name} is not an action.", "Name one, such as attack Glug Bran.")
    return request_of(verb, words[1:], system, state)


def request_of(verb: Verb, words: Sequence[str], system: System[Any], state: State) -> Request:
    """The words that follow an action's verb."""
    assert verb.command
    values, dice = read_action(verb, words, system, state)
    why = values.pop("why", "")
    if any(arg.field == "who" for arg in verb.args):
        values.setdefault("who", "")
    return Request(verb.command(**values), dice, why)


def names_a_file(system: System[Any], words: Sequence[str]) -> bool:
    """Whether these are the words of `add --from`."""
    flagged = any(is_flag(word) and bare(word.partition("=")[0]) == "from" for word in words)
    return flagged and verb_named(system, words[0]).name == "add"


def read_action(
    verb: Verb, words: Sequence[str], system: System[Any], state: State, over: Command | None = None
) -> tuple[Values, dict[str, str]]:
    """The fields and the dice that the words give. Laid `over` a command, any may be left out."""
    check_words(words)
    try:
        values, others = read_flags(verb, words)
    except UnknownFlag as unknown:
        raise foreign_flag(system, verb, unknown.flag) or unknown from None
    if "roster" in values:
        raise Misuse(
            "--from reads a file, and none is read here.", "Use add --from by itself, or in Python add_roster."
        )

    args: list[str] = []
    keys: list[str] = []
    numbers: list[str] = []
    dice: dict[str, str] = {}
    remaining = iter(others)
    for word in remaining:
        name, equals, value = word.partition("=")
        if equals and " " not in name and not matches(name, verb.dice):
            _check_not_a_flag(verb, name, value, system)
        if word == END_OF_FLAGS:
            args += remaining
        elif equals and _names_a_die(verb, name, system):
            _give(dice, name, value)
        elif equals and verb.takes_keys:
            keys.append(word)
        elif verb.bare and _is_faces(word) and not _is_name(word, verb, args, state):
            _check_not_a_name(args[-1] if args and not numbers else "", word, verb, state)
            numbers.append(word)
        elif verb.takes_keys and ((keys and len(args) >= len(verb.args)) or isinstance(over, Add)):
            raise _among_keys(word, keys, remaining)
        else:
            args.append(word)

    if END_OF_FLAGS not in others:
        args = with_whole_names(verb, args, state)
        args = with_actor(verb, args, getattr(over, "who", state.turn), state)
        if not over or len(args) >= sum(not arg.optional or arg.field == "who" for arg in verb.args):
            check_places(verb, args, system, state, secret="secret" in values)
    if verb.takes_keys:
        _check_name(verb, args)
        values["keys"] = tuple(keys)
    values |= read_args(verb, args, partial=over is not None, names=count_names(verb, args, state))
    values = fields_for(verb.command or Command, values)
    if numbers:
        _check_bare(verb, numbers, replace(over, **_own(over, values)) if over else values)
    for name, value in zip(verb.bare, numbers, strict=False):
        _give(dice, name, value)
    return values, dice


def _check_not_a_flag(verb: Verb, name: str, value: str, system: System[Any]) -> None:
    """A game may keep any key, and free text may hold an =, so a flag that is written as a key would pass unnoticed."""
    keys = [name for key in keys_of(system, "set") for name in (key.name, *key.aliases)]
    is_key = exact(name, keys) if system.other_keys else matches(name, keys)
    if verb.name in ("note", "rule", "define") or (verb.takes_keys and is_key):
        return
    if (flag := flag_of(verb, name)) and not (verb.takes_keys and flag.kind == "switch"):
        typed = flag.flag if flag.kind == "switch" else f"{flag.flag} {value}"
        raise Misuse(f"{name} is a flag, and needs its dashes.", f"Write {typed}.")
    if verb.takes_keys and bare(name) in UNSEEN and bare(value) in ("yes", "y", "true", "1"):
        raise Misuse(f"{name}={value} hides nothing from the players.", "Write hidden=yes.")
    if verb.takes_keys and system.other_keys and (key := secret_key_meant(name)):
        raise Misuse(f"{name} would only be kept on the sheet, and hides nothing.", f"Write {key}={quote(value)}.")


def _among_keys(word: str, keys: list[str], later: Iterable[str]) -> Misuse:
    name, _, value = keys[-1].partition("=") if keys else ("", "", "")
    if bare(word) in UNSEEN:
        mend = "Write hidden=yes."
    elif keys and (not value or not bare(name)):
        mend = "Leave no space around the =."
    elif keys and not value[-1].isdigit():
        mend = f"A value with spaces needs quotes, as in {name}={in_quotes([value, word], later)}."
    else:
        mend = "Write it like weapon=battle-axe:3, or name=Ulf."
    return Misuse(f'"{word}" stands among the keys, and is not K=V.', mend)


def _own(command: Command, values: Values) -> Values:
    return {field: value for field, value in values.items() if field in command.__struct_fields__}


def _names_a_die(verb: Verb, name: str, system: System[Any]) -> bool:
    """Where K=V could also be a key, a ruling or text, it is a die only by its exact name, or with its owner."""
    if verb.name in ("note", "rule"):
        return False
    if verb.takes_keys or any(arg.kind == "text" for arg in verb.args):
        typed = name.rpartition(".")[2].partition(AGAIN)[0]
        die = exact(typed, verb.dice) or family_of(typed, verb.dice)
        could_be_a_key = die == "init" or (verb.takes_keys and system.other_keys and die in system.house_dice)
        return die is not None and ("." in name or not could_be_a_key)
    return True


def _give(dice: dict[str, str], name: str, value: str) -> None:
    if exact(name, dice):
        raise Refusal(f"The {name} die is given twice.", f"Give it once; two faces are written {name}=12,17.")
    dice[name] = value


def _is_faces(word: str) -> bool:
    digits = word.lstrip("tT-").replace(",", "")
    return digits.isascii() and digits.isdigit()


def _is_name(word: str, verb: Verb, args: list[str], state: State) -> bool:
    """t3 is Troll3 while the action has room for a name, and otherwise a total. Where text is due, -1 is text."""
    if len(args) >= len(verb.args):
        return False
    if word[0] == "-":
        return verb.args[len(args)].kind == "text"
    return word[0] in "tT" and bool(matches(word, cast_of(state)))


def _check_not_a_name(name: str, number: str, verb: Verb, state: State) -> None:
    if not name or name[-1].isdigit() or not number.isdigit():
        return
    cast = cast_of(state)
    stems = {bare(found) for found in matches(name, cast)}
    meant = [
        found
        for found in matches(name + number, cast)
        if bare(found).rstrip("0123456789") in stems or bare(found) in stems
    ]
    if len(meant) == 1 and not bare(meant[0]).removesuffix(number)[-1].isdigit():
        raise Refusal(
            f'"{name} {number}" could be {meant[0]}, or a name and a number.',
            f"Write {meant[0]}, or {verb.bare[0]}={number}.",
        )


def _check_name(verb: Verb, args: list[str]) -> None:
    adds = verb.command is Add
    if adds and args and args[-1].lower().endswith((".csv", ".tsv", ".xlsx", ".ods")):
        raise Misuse(f"{args[-1]} looks like a roster.", f"Write add --from {args[-1]}.")
    if len(args) > len(verb.args) and args[-1].isdigit():
        raise Misuse(
            f"{verb.name} has no use for the bare number {args[-1]}.",
            f"--count {args[-1]} adds several, and keys are K=V." if adds else "Keys are K=V.",
        )


def _check_bare(verb: Verb, numbers: list[str], given: Command | Values) -> None:
    for word in verb.flags if verb.reaction_die else ():
        if word.role == "reaction" and (
            getattr(given, word.field) if isinstance(given, Command) else given.get(word.field)
        ):
            first = next(name for name in verb.dice if name != verb.reaction_die)
            example = f"{first}={numbers[0]} {verb.reaction_die}=14"
            raise Refusal(f"With {word.flag} every die is named.", f"Write it like {example}.")
    if len(numbers) > len(verb.bare):
        others = ", ".join(f"{name}=N" for name in verb.dice if name not in verb.bare)
        raise Refusal(
            f"{verb.name} takes no more bare numbers than {' and '.join(verb.bare)}, so {numbers[-1]} is left over.",
            f"Name any other die: {others}." if others else "Leave it out.",
        )
