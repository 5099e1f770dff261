"""An action's plain words, before they are placed: which of them make one name, and which are out of place.

A word with a space in it was quoted, and is never doubted.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from ...events.refusal import Misuse
from ...projections.state import State
from ..kit.system import System
from .grammar import keys_of
from .lines import join
from .lookup import ALL, cast_of, group_named, groups_of, stands_for_someone
from .names import bare, exact, matches, nearest
from .notation import is_amount, is_number
from .reading import flag_of
from .typos import check_caption, check_ending, check_newcomer
from .words import Verb

ENDINGS = ("not", "no", "end", "ends", "ended", "off", "over", "remove")


def with_whole_names(verb: Verb, args: Sequence[str], state: State) -> list[str]:
    """The words, with the leading names made one word each, as of Old Tom or Gob 2, and with no `and` between them."""
    first, last = (verb.args[0], verb.args[-1]) if verb.args else (None, None)
    if not first or not last or first.kind != "who" or not (first.many or last.rest):
        return list(args)
    cast, room = cast_of(state), len(args) - any(not arg.optional for arg in verb.args[1:])
    room = min(room, _amount_at(args)) if verb.ends_in_amount else room
    names: list[str] = []
    start = 0
    while start < room and (not names or (first.many and not first.single)):
        if names and args[start] == "and" and not matches("and", cast):
            if start + 1 == room or not _is_plainly_a_name(args[start + 1], state):
                break
            start += 1
        # A whole name is taken even if it leaves nothing for the rest, which is then refused as missing.
        end = start + _length_of_name(args[start : room if verb.ends_in_amount or args[-1].isdigit() else None], state)
        name = " ".join(args[start:end])
        if not stands_for_someone(name, state):
            break
        names.append(name)
        start = end
    return [*names, *args[start:]]


def _amount_at(args: Sequence[str]) -> int:
    """Where the amount begins. A number that another follows is the end of a name, as in Gob 2 5."""
    amounts = [is_amount(word.partition(" ")[0]) and not word.isalpha() for word in args]
    return next((index for index, pair in enumerate(pairwise([*amounts, False])) if pair == (True, False)), len(args))


def with_actor(verb: Verb, args: list[str], actor: str, state: State) -> list[str]:
    """The words, led by the `actor` if they begin with nothing like a name, as in `cast fire bolt`."""
    cast = cast_of(state)
    if not actor or len(args) < 2 or [arg.field == "who" or arg.rest for arg in verb.args] != [True, True]:
        return args
    named = stands_for_someone(args[0], state) or nearest(args[0], cast, 0.65) or exact(args[-1], cast)
    return args if named else [actor, *args]


def _length_of_name(words: Sequence[str], state: State) -> int:
    """The longest name wins: Ogre Boss, though there is an Ogre too."""
    if len(words) < 2:
        return 1
    cast = cast_of(state)
    parted = [re.split(r"[\s-]+|(?<=[a-z])(?=[A-Z])", name) for name in cast]
    openings = {bare("".join(name[:end])) for name in parted for end in range(1, len(name))}
    if exact(words[0], cast) and bare(words[0]) not in openings and not words[1].isdigit():
        return 1  # `act Ann a leap` is not Anna's
    for length in range(min(len(words), 1 + max(map(len, parted), default=0)), 1, -1):
        text = " ".join(words[:length])
        if bare(words[length - 1]) and (bare(text) in openings or _is_plainly_a_name(text, state)):
            return length
    return 1


def _is_plainly_a_name(text: str, state: State) -> bool:
    """Whether it is a whole name, a group other than `all`, or else a short form like g2."""
    cast = cast_of(state)
    if exact(text, cast) or (exact(text, groups_of(state)) and bare(text) != ALL):
        return True
    if " " in text:
        return group_named(text, state) is not None
    stem = text.rstrip("0123456789")
    return stem not in ("", text) and (bool(matches(text, cast)) or group_named(stem, state) is not None)


def count_names(verb: Verb, args: Sequence[str], state: State) -> int:
    """How many of the words before free text are names. The first is; a later one, only if it can be nothing else."""
    if verb.ends_in_amount:
        return max(1, min(_amount_at(args), len(args) - 1))
    count = 1
    if verb.args and verb.args[0].takes_groups and not verb.args[0].single and any(arg.rest for arg in verb.args):
        later = args[1 : -2 if args and is_number(args[-1]) else -1]
        count += next((index for index, word in enumerate(later) if not _is_plainly_a_name(word, state)), len(later))
    return count


def check_places(verb: Verb, args: list[str], system: System[Any], state: State, *, secret: bool) -> None:
    """Refuse words that are out of order, or that would pass for part of a name or a text."""
    if not args or not verb.args:
        return
    _check_choice(verb, args)
    if verb.name == "add":
        check_newcomer(args, keys_of(system, "add"))
    elif verb.name == "cast":
        check_caption(args[len(args) > 1 :], "A number goes with its flag, as in --damage 6, and a die by its name.")
    elif verb.name == "roll" and (dice := [word for word in args if is_amount(word) and "d" in word.lower()]):
        if not is_amount(args[0]):
            by = ["--by"] * bool(exact(args[0], cast_of(state)))
            raise _out_of_order(verb, [dice[0], *by, *[word for word in args if word != dice[0]]])
        check_caption(args[1:], "Write roll=N for the face, and --under N or --over N for what it must meet.")
    elif len(args) > 1 and (verb.args[0].takes_groups or verb.args[-1].kind == "item"):
        _check_names_first(verb, args, system, state)
    if verb.name == "condition":
        _check_condition(args[count_names(verb, args, state) :], system, state)
    if verb.name in ("condition", "roll") and not secret:
        check_ending(args[count_names(verb, args, state) :])


def _check_choice(verb: Verb, args: list[str]) -> None:
    for place, arg in enumerate(verb.args[: len(args)]):
        astray = [word for word in args if word in arg.choices and arg.kind == "choice"]
        if len(astray) == 1 and len(args) >= len(verb.args) and not matches(args[place], arg.choices):
            others = [word for word in args if word not in astray]
            raise _out_of_order(verb, [*others[:place], *astray, *others[place:]])


def _check_names_first(verb: Verb, args: list[str], system: System[Any], state: State) -> None:
    amount_at = _amount_at(args) if verb.name == "damage" else len(args)
    for word in args[1:amount_at] if amount_at < len(args) else ():
        if exact(word, system.damage_types) and not exact(word, cast_of(state)):
            raise Misuse(f"{word} is a type of damage.", "Put it after the amount, or type more of the name.")
    types = [word for word in args[amount_at:] if exact(word, system.damage_types)]
    names = [word for word in args if word not in types and stands_for_someone(word, state)]
    others = [word for word in args if word not in names]
    if not names or not others:
        return
    if verb.takes_keys:
        if key := exact(re.sub(r"[+-].*", "", others[0]), [key.name for key in keys_of(system, verb.name)]):
            mend = "hidden=yes" if key == "hidden" else f"{key}=VALUE or {key}+=N, with no spaces"
            raise Misuse(f"{key} is a key, and needs a value.", f"Write {mend}.")
        return
    alone = len(others) == 1 and (is_amount(others[0]) or exact(others[0], system.conditions))
    astray = args[0] not in names or is_amount(others[0])
    last_is_name = exact(args[-1], cast_of(state)) or (args[-1] in names and astray)
    if last_is_name and not verb.args[0].single and (alone or args[0] not in names):
        if verb.ends_in_amount and verb.args[-1].rest and args[0] in names:
            typed = join([verb.name, *args[:-2], " ".join(args[-2:])])
            mend = f"Names come before the amount. If it is a type of damage, write {typed}."
            raise Misuse(f'"{args[-1]}" could be a name.', mend)
        raise _out_of_order(verb, [*names, *others])
    if args[-1] in others and (not verb.args[1:] or (verb.ends_in_amount and is_amount(args[-2]))):
        _check_trailing(verb, args[-1], system, state)


def _check_trailing(verb: Verb, word: str, system: System[Any], state: State) -> None:
    """A word after all that `damage`, `heal` or `rest` takes."""
    if exact(word, system.damage_types):
        return
    pools, own = system.wording.pools, [pool for who in state.combatants.values() for pool in who.pools]
    if (flag := flag_of(verb, word)) and flag.field != "force":
        mend = f"Write {flag.flag} {flag.label}".strip()
    elif flag_of(verb, "pool") and exact(word, [*pools, *pools.values(), *own]):
        mend = f"Write --pool {word}"
    elif verb.args[-1].kind == "amount":
        face = word.replace(",", "").isdigit() and verb.name in verb.dice
        mend = f"A face is written {verb.name}={word}" if face else f"--why {word} keeps it in the log"
    else:
        return
    raise Misuse(f'{verb.name} has no use for "{word}".', f"{mend}.")


def _check_condition(words: list[str], system: System[Any], state: State) -> None:
    numbers = "A level comes last, with no sign; other numbers go with --rounds, --attack, --defence or --damage."
    words = words[:-1] if words and words[-1].isdigit() else words
    check_caption(words, numbers)
    known = [*system.conditions, *[name for who in state.combatants.values() for name in who.conditions]]
    if len(words) < 2 or exact(" ".join(words), known):
        return
    for ending, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
        if ending in ENDINGS and (name := exact(" ".join(rest), known)):
            raise Misuse(f'"{" ".join(words)}" would start a condition.', f"To end one, write {name} --end.")
    if all(word == "and" or exact(word, system.conditions) for word in words):
        raise Misuse(f'"{" ".join(words)}" would be one condition.', "Give each a command of its own.")


def _out_of_order(verb: Verb, args: list[str]) -> Misuse:
    return Misuse(f"The order is {verb.usage}.", f"Write {join([verb.name, *args])}.")
