"""Words into commands: an action typed afresh, or words laid over a stored one."""

from collections.abc import Iterable, Sequence
from itertools import takewhile

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Add, Command
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from .declarations import Values, Verb, family_of, fields_for
from .given_dice import AGAIN
from .grammar import Grammar
from .lookup import ids_by_name
from .name_matching import exact, matches, normalised
from .notation import is_amount
from .parse_arguments import check_places, count_names, free_text, read_args, with_actor, with_whole_names
from .parse_flags import END_OF_FLAGS, UnknownFlag, in_quotes, is_flag, read_flags
from .quoting import check_words
from .spoken_lines import check_pairs
from .typos import check_key, check_secrecy, check_spelling, spelling
from .unknown_commands import instead_of


class Request(Struct, frozen=True):
    """An action as typed, with its dice by name."""

    command: Command
    dice: dict[str, str] = {}
    why: str = ""


def parse(words: Sequence[str], grammar: Grammar, state: State) -> Request:
    if not words:
        raise Misuse("No action is given.", "Name one, such as attack Glug Bran.")
    verb = grammar.verb_named(words[0])
    if not verb.command:
        raise Misuse(f"{verb.name} is not an action.", "Name one, such as attack Glug Bran.")
    return request_of(verb, *read_action(verb, words[1:], grammar, state))


def request_of(verb: Verb, values: Values, dice: dict[str, str]) -> Request:
    """From the values of a verb's fields, whether they were typed or filled in."""
    assert verb.command
    values = fields_for(verb.command, values)
    why = values.pop("why", "")
    if any(arg.field == "who" for arg in verb.args):
        values.setdefault("who", "")
    return Request(verb.command(**values), dice, why)


def names_a_file(grammar: Grammar, words: Sequence[str]) -> bool:
    """Whether these are the words of `add --from`."""
    flagged = any(is_flag(word) and normalised(word.partition("=")[0]) == "from" for word in words)
    return flagged and grammar.verb_named(words[0]).name == "add"


def read_action(
    verb: Verb, words: Sequence[str], grammar: Grammar, state: State, over: Command | None = None
) -> tuple[Values, dict[str, str]]:
    """The fields and the dice that the words give. Laid `over` a command, any may be left out."""
    check_words(words)
    try:
        values, others = read_flags(verb, words)
    except UnknownFlag as unknown:
        raise grammar.foreign_flag(verb, unknown.flag) or unknown from None
    if "roster" in values:
        raise Misuse(
            "--from reads a file, and none is read here.", "Use add --from by itself, or in Python add_roster."
        )

    plain = list(takewhile(lambda word: word != END_OF_FLAGS, others))
    check_pairs(verb, plain[1:] if verb.command is Add and not over else plain, state)

    args: list[str] = []
    guarded: list[str] = []
    keys: list[str] = []
    numbers: list[str] = []
    dice: dict[str, str] = {}
    remaining = iter(others)
    for word in remaining:
        name, equals, value = word.partition("=")
        if word == END_OF_FLAGS:
            guarded += remaining
        elif equals and _names_a_die(verb, name, grammar, state):
            if verb.flag_named(name) and not matches(name, verb.dice | grammar.ability_dice(state)):
                check_spelling(verb, [word])
            _give(dice, name, value)
        elif equals and verb.takes_keys:
            if verb.keys:
                check_key(grammar, verb, name, value)
            keys.append(word)
        elif verb.bare and _is_faces(word) and not _is_name(word, verb, args, state):
            _check_not_a_name(args[-1] if args and not numbers else "", word, verb, state)
            numbers.append(word)
        elif verb.takes_keys and ((keys and len(args) >= len(verb.args)) or isinstance(over, Add)):
            raise _among_keys(verb, word, keys, remaining)
        else:
            args.append(word)

    if END_OF_FLAGS not in others:
        args = with_whole_names(verb, args, state)
        args = with_actor(verb, args, over.actor if over else state.turn, state)
        whole = not over or len(args) >= sum(not arg.optional or arg.field == "who" for arg in verb.args)
        _check_typos(grammar, state, verb, args, whole=whole, secret="secret" in values)
    elif args and verb.flag_named("secret") and "secret" not in values:
        check_secrecy([*args, END_OF_FLAGS, *guarded[:1]], prose=True)
    args += guarded
    if verb.takes_keys:
        values["keys"] = tuple(keys)
    values |= read_args(verb, args, partial=over is not None, names=count_names(verb, args, state))
    values = fields_for(verb.command or Command, values)
    if numbers:
        _check_bare(verb, numbers, replace(over, **_own(over, values)) if over else values)
    for name, value in zip(verb.bare, numbers, strict=False):
        _give(dice, name, value)
    return values, dice


def _check_typos(grammar: Grammar, state: State, verb: Verb, args: list[str], *, whole: bool, secret: bool) -> None:
    """Words that amend an action need not be a `whole` one, and then cannot be told apart by their places."""
    if verb.flag_named("secret") and not secret:
        check_secrecy(free_text(verb, args, state) if whole else args, prose=verb.name == "note")
    if not args or verb.name in ("note", "rule"):
        return
    if verb.command is Add and args[-1].lower().endswith((".csv", ".tsv", ".xlsx", ".ods")):
        raise Misuse(f"{args[-1]} looks like a roster.", f"Write add --from {args[-1]}.")
    if verb.name == "roll" and not is_amount(args[0]) and (hint := instead_of(args[0], grammar.verbs)):
        raise Misuse(f'roll takes dice, such as d20, and not "{args[0]}".', hint)
    check_spelling(verb, args)
    if whole:
        check_places(grammar, state, verb, args)


def _among_keys(verb: Verb, word: str, keys: list[str], later: Iterable[str]) -> Misuse:
    name, _, value = keys[-1].partition("=") if keys else ("", "", "")
    if keys and (not value or not normalised(name)):
        mend = "Leave no space around the =."
    elif spelled := spelling(verb, word):
        mend = f"Write {spelled}."
    elif keys and not value[-1].isdigit():
        mend = f"A value with spaces needs quotes, as in {name}={in_quotes([value, word], later)}."
    else:
        mend = "Write it like weapon=battle-axe:3, or name=Ulf."
    return Misuse(f'"{word}" is not written as KEY=VALUE.', mend)


def _own(command: Command, values: Values) -> Values:
    return {field: value for field, value in values.items() if field in command.__struct_fields__}


def _names_a_die(verb: Verb, name: str, grammar: Grammar, state: State) -> bool:
    """Where K=V could also be a key, a ruling or text, it is a die only by its exact name, or with its owner."""
    if verb.name in ("note", "rule"):
        return False
    if verb.takes_keys or any(arg.kind == "text" for arg in verb.args):
        typed = name.rpartition(".")[2].partition(AGAIN)[0]
        ability = exact(typed, grammar.ability_dice(state))
        if verb.name == "cast" and not (ability or exact(typed, verb.dice)):  # a spell that is not stored yet
            ability = exact(typed, grammar.library("abilities"))
        die = exact(typed, verb.dice) or family_of(typed, verb.dice) or ability
        on_the_sheet = ability and (grammar.other_keys or ability not in grammar.book.rules)
        could_be_a_key = die == "init" or (verb.takes_keys and on_the_sheet)
        return die is not None and ("." in name or not could_be_a_key)
    return True


def _give(dice: dict[str, str], name: str, value: str) -> None:
    if exact(name, dice):
        raise Refusal(f"The {name} die is given twice.", f"Give it once; two dice are written {name}=12,17.")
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
    return word[0] in "tT" and bool(matches(word, ids_by_name(state)))


def _check_not_a_name(name: str, number: str, verb: Verb, state: State) -> None:
    if not name or name[-1].isdigit() or not number.isdigit():
        return
    known = ids_by_name(state)
    stems = {normalised(found) for found in matches(name, known)}
    meant = [
        found
        for found in matches(name + number, known)
        if normalised(found).rstrip("0123456789") in stems or normalised(found) in stems
    ]
    if len(meant) == 1 and not normalised(meant[0]).removesuffix(number)[-1].isdigit():
        raise Refusal(
            f'"{name} {number}" could be {meant[0]}, or a name and a number.',
            f"Write {meant[0]}, or {verb.bare[0]}={number}.",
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
            f"{verb.name} takes a number for {' and one for '.join(verb.bare)}, so {numbers[-1]} is left over.",
            f"Name any other die: {others}." if others else "Leave it out.",
        )


def read(verb: Verb, words: Sequence[str]) -> tuple[Values, list[str]]:
    """The values of a verb that makes no action, and its tail."""
    values, others = read_flags(verb, words)
    if verb.tail:
        return values, others
    return values | read_args(verb, [word for word in others if word != END_OF_FLAGS]), []
