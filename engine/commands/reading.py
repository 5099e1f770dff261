"""Reading words by their declaration: flags first, then arguments."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from ...events.commands import Command, Several
from ...events.refusal import Misuse, Refusal
from ...projections.wording import listed
from .names import bare, matches, suggestion
from .notation import is_amount, is_number, modifiers, number, sums_joined
from .typos import UNSEEN, check_flags, check_secrecy, file_too_late
from .words import Verb, Word

Values = dict[str, Any]
"""What was typed, by field."""

END_OF_FLAGS = "--"
HINTS = {
    **dict.fromkeys(("remove", "delete"), "`leave WHO` takes someone out, and `retract N` an action."),
    **dict.fromkeys(("block", "parry", "protect", "counter"), "A reaction is a flag of the attack: `attack --help`."),
    "kill": "`condition WHO dead` records a death.",
}
"""For words that people expect to be commands."""


class UnknownFlag(Misuse):
    def __init__(self, verb: Verb, flag: str) -> None:
        known = [word.flag for word in verb.flags]
        hides = verb.name in ("add", "set") and bare(flag) in UNSEEN
        mend = "Write hidden=yes." if hides else suggestion(flag, known) or f"Usage: {verb.usage}"
        super().__init__(f"{verb.name} has no flag {flag}.", mend)
        self.flag = flag


def find_verb(text: str, names: Iterable[str]) -> str:
    names = list(names)
    found = matches(text, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Misuse(f'"{text}" could be {listed(found, "or")}.', "Type more of it.")
    raise Misuse(f'There is no command "{text}".', HINTS.get(bare(text)) or suggestion(text, names))


def is_flag(word: str) -> bool:
    return word.startswith("--") and word[2:3].isalpha() and " " not in word.partition("=")[0]


def flag_of(verb: Verb, text: str) -> Word | None:
    wanted = bare(text)
    return next((word for word in verb.flags if bare(word.flag) == wanted), None)


def read_flags(verb: Verb, words: Sequence[str]) -> tuple[Values, list[str]]:
    """The flags' values, and the other words. A verb with a tail passes on the flags that it does not know."""
    values: Values = {}
    others: list[str] = []
    has_dice = verb.takes_keys or any(word.kind == "amount" for word in (*verb.args, *verb.flags))
    words = sums_joined(words) if has_dice else words
    remaining = enumerate(words)
    plain: list[str] = []
    just_read: tuple[Word, str] | None = None
    spills: list[Misuse] = []
    for place, text in remaining:
        if just_read and _continues(verb, just_read[0], text, others):
            spills.append(_spill(*just_read, text, words[place + 1 :]))
        just_read = None
        if text == END_OF_FLAGS:
            literal = [text, *[word for _, word in remaining]]
            others += literal
            plain += literal[:2] if plain else []
        elif not is_flag(text):
            others.append(text)
            plain.append(text)
        else:
            name, equals, value = text.partition("=")
            if word := flag_of(verb, name):
                given = value if equals else None if word.kind == "switch" else _value(remaining)
                _store(values, word, given)
                just_read = (word, given) if given and not (word.field == "why" and " " in given) else None
            elif verb.tail:
                others.append(text)
            else:
                raise UnknownFlag(verb, name)
    if "secret" not in values and flag_of(verb, "secret"):
        check_secrecy(plain, prose=verb.name == "note")
    if verb.name != "note":
        check_flags(plain, [word.flag for word in verb.flags])
    if spills:
        raise spills[0]
    return values, others


def _continues(verb: Verb, flag: Word, text: str, earlier: Sequence[str]) -> bool:
    """Whether the word after a flag's value would be taken into an argument that was whole without it."""
    if text.startswith("--") or "=" in text or (verb.takes_keys and bare(text) in UNSEEN):
        return False
    if verb.bare and flag.kind in ("number", "stat") and text.isdigit():
        return False  # a die
    if flag.read and earlier and text[:1].isalpha() and any(arg.rest for arg in verb.args):
        return True  # such as the type of some damage
    if verb.tail:
        return flag.field == "why" and text[:1].isalpha() and len(earlier) > (verb.name == "insert")
    if verb.ends_in_amount:
        return any(map(is_amount, earlier))
    needed = [arg for arg in verb.args if not arg.optional or arg.field == "who" or (arg.rest and flag.field != "why")]
    return any(arg.rest for arg in verb.args) and sum("=" not in word for word in earlier) >= len(needed)


def _spill(flag: Word, value: str, text: str, later: Sequence[str]) -> Misuse:
    if flag.takes_groups:
        mend = f"Repeat it: {flag.flag} {value} {flag.flag} {text}. If it is one name, put it in quotes."
    elif flag.kind in ("text", "mod", "item"):
        mend = f"Put it all in quotes: {flag.flag} {in_quotes([value, text], later)}."
    else:
        mend = "Leave it out, or put it before the flags."
    return Misuse(f'{flag.flag} takes one word, so "{text}" is left over.', mend)


def in_quotes(begun: Sequence[str], later: Iterable[str]) -> str:
    """A value of several words, which runs on to the next flag or key."""
    return '"' + " ".join([*begun, *takewhile(lambda word: not word.startswith("--") and "=" not in word, later)]) + '"'


def _value(remaining: Iterator[tuple[int, str]]) -> str | None:
    _, text = next(remaining, (0, None))
    return None if text is None or is_flag(text) else text


def _store(values: Values, word: Word, text: str | None) -> None:
    if word.kind == "switch":
        if text is not None:
            raise Misuse(f"{word.flag} takes no value.", f"Write just {word.flag}.")
        values[word.field] = True
    elif text is None:
        raise Misuse(f"{word.flag} needs a value.", f"Write {word.flag} {word.label}.")
    elif word.many:
        values[word.field] = (*values.get(word.field, ()), *(modifiers(text) if word.kind == "mod" else [text]))
    elif word.field in values:
        raise Misuse(f"{word.flag} is given twice.", "Give it once.")
    else:
        values[word.field] = converted(word, text)


def converted(word: Word, text: str) -> int | str:
    if word.kind == "number":
        if "=" in text and not word.flag:
            raise Misuse(f"{text} stands where the number {word.label} should.", f"A ruling is given as --rule {text}.")
        try:
            return number(text.removeprefix("#"), word.flag or word.label, word.least, word.most)
        except Refusal as refusal:
            raise refusal.about(word.field, text) from None
    return os.path.expanduser(text) if word.kind in ("file", "book") else text


def fields_for(kind: type[Command], values: Values) -> Values:
    """The values as this kind of command holds them. One that began with a single target keeps the rest apart."""
    if "targets" not in values or not issubclass(kind, Several):
        return values
    target, *others = values["targets"] or [""]
    return {field: values[field] for field in values if field != "targets"} | {
        "target": target,
        "others": tuple(others),
    }


def read_args(verb: Verb, words: Sequence[str], *, partial: bool = False, names: int = 1) -> Values:
    """Place words in the verb's arguments. With too few, the optional ones go without; `partial` fills from the end.

    Where several names stand before free text, they are the first `names` words.
    """
    args = list(verb.args)
    # After free text, only a number is taken for the number that may follow it.
    numbered = len(args) > 1 and args[-2].rest and args[-1].optional
    if numbered and not (words and is_number(words[-1])):
        args.pop()
    for arg in list(args):
        if len(words) < len(args) and arg.optional and not (numbered and partial):
            args.remove(arg)
    if len(words) < len(args):
        if not partial:
            missing = args[len(words)].label
            raise Misuse(f"{verb.name} needs {missing}.", f"Usage: {verb.usage}. Example: {verb.example}")
        args = args[len(args) - len(words) :]
    extra = len(words) - len(args)
    if extra and not any(arg.many or arg.rest for arg in args):
        if "-f" in words:
            raise file_too_late(verb.name)
        if flags := [flag for word in words if (flag := flag_of(verb, word))]:
            raise Misuse(f"{flags[0].flag} is a flag, and needs its dashes.", f"Write {flags[0].flag}.")
        quoting = " Quote a name that has spaces." * any(arg.kind == "who" for arg in args)
        raise Misuse(f'{verb.name} has no use for "{words[len(args)]}".', f"Example: {verb.example}.{quoting}")
    values: Values = {}
    start = 0
    for arg in args:
        more = min(extra, names - 1) if arg.many and any(each.rest for each in args) else extra * (arg.many or arg.rest)
        end, extra = start + 1 + more, extra - more
        values[arg.field] = tuple(words[start:end]) if arg.many else converted(arg, " ".join(words[start:end]))
        start = end
    return values


def read(verb: Verb, words: Sequence[str]) -> tuple[Values, list[str]]:
    """The values of a verb that makes no action, and its tail."""
    values, others = read_flags(verb, words)
    if verb.tail:
        return values, others
    return values | read_args(verb, [word for word in others if word != END_OF_FLAGS]), []
