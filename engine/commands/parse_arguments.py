"""Placing a command's plain words in its arguments: which make one name, and which are out of order."""

import os
import re
from collections.abc import Sequence
from itertools import pairwise

from ...events.commands import Add
from ...events.refusal import Misuse, Refusal
from ...projections.state import State
from .declarations import Values, Verb, Word
from .grammar import Grammar
from .lookup import ALL, group_named, groups_of, ids_by_name, stands_for_someone
from .name_matching import exact, matches, nearest, normalised
from .notation import is_amount, is_number, number
from .quoting import join
from .spoken_lines import check_sentence
from .typos import check_condition, check_leftovers, check_new_name, check_numbers, check_spelling


def with_whole_names(verb: Verb, args: Sequence[str], state: State) -> list[str]:
    """The words, with the leading names made one word each, as of Old Tom or Gob 2, and with no `and` between them."""
    first, last = (verb.args[0], verb.args[-1]) if verb.args else (None, None)
    if not first or not last or first.kind != "who" or not (first.many or last.rest):
        return list(args)
    # The names end before this place: they leave a word for what must follow, and never take in the amount.
    room = len(args) - 1 if any(not arg.optional for arg in verb.args[1:]) else len(args)
    if verb.ends_in_amount:
        room = min(room, _amount_at(args))
    names: list[str] = []
    start = 0
    while start < room and (not names or (first.many and not first.single)):
        if names and args[start] == "and" and not matches("and", ids_by_name(state)):
            if start + 1 == room or not _is_plainly_a_name(args[start + 1], state):
                break
            start += 1
        # A whole name is taken even if it leaves nothing for the rest, which is then refused as missing.
        words = args[start:room] if verb.ends_in_amount or args[-1].isdigit() else args[start:]
        end = start + _length_of_name(words, state)
        name = " ".join(args[start:end])
        if not stands_for_someone(name, state):
            break
        names.append(name)
        start = end
    return [*names, *args[start:]]


def _is_amount(word: str) -> bool:
    return is_amount(word.partition(" ")[0]) and not word.isalpha()


def _amount_at(args: Sequence[str]) -> int:
    """Where the amount begins. A number that another follows is the end of a name, as in Gob 2 5."""
    for index, (word, after) in enumerate(pairwise([*args, ""])):
        if _is_amount(word) and not (word.isdigit() and _is_amount(after)):
            return index
    return len(args)


def with_actor(verb: Verb, args: list[str], actor: str, state: State) -> list[str]:
    """The words, led by the `actor` if they begin with nothing like a name, as in `cast fire bolt`."""
    known = ids_by_name(state)
    is_actor_and_text = len(verb.args) == 2 and verb.args[0].field == "who" and verb.args[1].rest
    if not actor or len(args) < 2 or not is_actor_and_text:
        return args
    named = stands_for_someone(args[0], state) or nearest(args[0], known, 0.65) or exact(args[-1], known)
    return args if named else [actor, *args]


def _length_of_name(words: Sequence[str], state: State) -> int:
    """The longest name wins: Ogre Boss, though there is an Ogre too."""
    if len(words) < 2:
        return 1
    known = ids_by_name(state)
    parted = [re.split(r"[\s-]+|(?<=[a-z])(?=[A-Z])", name) for name in known]
    openings = {normalised("".join(name[:end])) for name in parted for end in range(1, len(name))}
    if exact(words[0], known) and normalised(words[0]) not in openings and not words[1].isdigit():
        return 1  # `act Ann a leap` is not Anna's
    for length in range(min(len(words), 1 + max(map(len, parted), default=0)), 1, -1):
        text = " ".join(words[:length])
        if normalised(words[length - 1]) and (normalised(text) in openings or _is_plainly_a_name(text, state)):
            return length
    return 1


def _is_plainly_a_name(text: str, state: State) -> bool:
    """Whether it is a whole name, a group other than `all`, or else a short form like g2."""
    known = ids_by_name(state)
    if exact(text, known) or (exact(text, groups_of(state)) and normalised(text) != ALL):
        return True
    if " " in text or text.casefold().endswith("s"):
        return group_named(text, state) is not None
    stem = text.rstrip("0123456789")
    return stem not in ("", text) and (bool(matches(text, known)) or group_named(stem, state) is not None)


def count_names(verb: Verb, args: Sequence[str], state: State) -> int:
    """How many of the words before free text are names. The first is; a later one, only if it can be nothing else."""
    if verb.ends_in_amount:
        return max(1, min(_amount_at(args), len(args) - 1))
    count = 1
    if verb.args and verb.args[0].takes_groups and not verb.args[0].single and any(arg.rest for arg in verb.args):
        later = args[1 : -2 if args and is_number(args[-1]) else -1]
        count += next((index for index, word in enumerate(later) if not _is_plainly_a_name(word, state)), len(later))
    return count


def converted(word: Word, text: str) -> int | str:
    if word.kind == "number":
        if "=" in text and not word.flag:
            raise Misuse(f"{word.label} is a number, and cannot be {text}.", f"A ruling is given as --rule {text}.")
        if word.field == "number" and not is_number(text.removeprefix("#")):
            raise Refusal(f'"{text}" is not the number of an action.', "`log` shows their numbers.", field=word.field)
        try:
            return number(text.removeprefix("#"), word.flag or word.label, word.least, word.most)
        except Refusal as refusal:
            raise refusal.about(word.field, text) from None
    return os.path.expanduser(text) if word.kind in ("file", "book") else text


def read_args(verb: Verb, words: Sequence[str], *, partial: bool = False, names: int = 1) -> Values:
    """Place words in the verb's arguments. With too few, the optional ones go without; `partial` fills from the end.

    Where several names stand before free text, they are the first `names` words.
    """
    args = list(verb.args)
    # After free text, only a number is taken for the number that may follow it.
    numbered = len(args) > 1 and args[-2].rest and args[-1].optional
    if numbered and not (words and is_number(words[-1])):
        args.pop()
    for arg in args[::-1] if all(arg.optional for arg in args) else list(args):
        if len(words) < len(args) and arg.optional and not (numbered and partial):
            args.remove(arg)
    if len(words) < len(args):
        if not partial:
            lacks_a_name = verb.ends_in_amount and words and _is_amount(words[0])
            missing = args[0 if lacks_a_name else len(words)].label
            raise Misuse(f"{verb.name} needs {missing}.", f"Usage: {verb.usage}. Example: {verb.example}")
        args = args[len(args) - len(words) :]
    extra = len(words) - len(args)
    if extra and not any(arg.many or arg.rest for arg in args):
        if "-f" in words:
            raise file_too_late(verb.name)
        check_spelling(verb, words[len(args) :], even_plain=True)
        kind = "number" if words[-1].isdigit() else "who"
        if not verb.args and (flag := next((each for each in verb.flags if each.kind == kind), None)):
            raise Misuse(f'{verb.name} has no use for "{words[-1]}" alone.', f"Did you mean {flag.flag} {words[-1]}?")
        quoting = " Quote a name that has spaces." if any(arg.kind == "who" for arg in args) else ""
        raise Misuse(f'{verb.name} has no use for "{words[len(args)]}".', f"Example: {verb.example}.{quoting}")
    values: Values = {}
    start = 0
    for arg in args:
        more = extra if arg.many or arg.rest else 0
        if arg.many and any(each.rest for each in args):
            more = min(extra, names - 1)
        end, extra = start + 1 + more, extra - more
        values[arg.field] = tuple(words[start:end]) if arg.many else converted(arg, " ".join(words[start:end]))
        start = end
    return values


def file_too_late(command: str) -> Misuse:
    return Misuse("-f cannot come after the command.", f"Put it first: shieldlog -f FILE {command}")


def check_places(grammar: Grammar, state: State, verb: Verb, args: list[str]) -> None:
    """Refuse a whole action's plain words, if they are out of order or any would pass for part of a name or a text."""
    check_sentence(grammar, state, verb, args)
    _check_order(grammar, state, verb, args)
    text = free_text(verb, args, state)
    if verb.command is Add:
        check_new_name(verb, text)
    elif verb.ends_in_amount:
        check_leftovers(grammar, state, verb, [word for word in text if not exact(word, grammar.damage_types)])
    elif len(verb.args) == 1 and verb.args[0].takes_groups:
        check_leftovers(grammar, state, verb, [word for word in args if not stands_for_someone(word, state)])
    else:
        check_numbers(verb, text)
    if verb.name == "condition":
        check_condition(grammar, state, text)


def free_text(verb: Verb, args: list[str], state: State) -> list[str]:
    """The words that follow the names and any amount, without a level that ends them."""
    if verb.ends_in_amount:
        return args[_amount_at(args) + 1 :]
    place = next((index for index, word in enumerate(verb.args) if word.rest), None)
    if place is None:
        return []
    if place and verb.args[0].takes_groups:
        place = count_names(verb, args, state)
    elif place and verb.args[0].optional and len(args) == 1:
        place = 0
    has_level = verb.args[-1].kind == "number" and args and args[-1].isdigit()
    return args[place : -1 if has_level else None]


def _check_order(grammar: Grammar, state: State, verb: Verb, args: list[str]) -> None:
    """Refuse words that would make sense in another order, and say which."""
    ordered = _in_order(grammar, state, verb, args)
    if not ordered or ordered == args:
        return
    if verb.ends_in_amount and verb.args[-1].rest and ordered[0] == args[0] and _amount_at(args) == len(args) - 2:
        typed = join([verb.name, *args[:-2], " ".join(args[-2:])])
        mend = f"Names come before the amount. If it is a type of damage, write {typed}."
        raise Misuse(f'"{args[-1]}" could be a name.', mend)
    if verb.name == "roll" and exact(ordered[1], ids_by_name(state)):
        ordered.insert(1, "--by")
    raise Misuse(f"The order is {verb.usage}.", f"Write {join([verb.name, *ordered])}.")


def _in_order(grammar: Grammar, state: State, verb: Verb, args: list[str]) -> list[str]:
    """The words, once each argument has taken those that can only be its own. Nothing, where there is no telling."""
    has_text = any(arg.rest for arg in verb.args) and not verb.ends_in_amount
    after_amount = args[_amount_at(args) + 1 :]

    def fits(arg: Word, word: str) -> bool:
        if arg.field == "amount" or arg.kind == "amount":
            return _is_amount(word)
        if arg.kind != "who":
            return bool(matches(word, arg.choices))
        if verb.ends_in_amount and exact(word, grammar.damage_types):
            return word not in after_amount and bool(exact(word, ids_by_name(state)))
        return stands_for_someone(word, state)

    # Free text may hold anything, so only the first word can be astray; and a name after a spell may be its target.
    if len(args) < 2 or not verb.args or verb.name == "cast" or (has_text and fits(verb.args[0], args[0])):
        return []
    unplaced, placed = list(args), list[list[str]]()
    for arg in verb.args:
        # In text, a word as short as `on` is no beginning of a name.
        own = [word for word in unplaced if fits(arg, word) and not (has_text and arg.kind == "who" and len(word) < 3)]
        placed.append(own if arg.many else own[:1])
        for word in placed[-1]:
            unplaced.remove(word)
    are_types = verb.args[-1].rest and all(exact(word, grammar.damage_types) for word in unplaced)
    if not placed[0] or (unplaced and not has_text and not are_types):
        return []  # a word is mistyped, and binding will say which
    return [word for arg, own in zip(verb.args, placed, strict=True) for word in (own + unplaced if arg.rest else own)]
