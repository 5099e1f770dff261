"""Reading the flags among a command's words, by its verb's declaration."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from ...events.refusal import Misuse
from .declarations import Values, Verb, Word
from .name_matching import normalised, suggestion
from .notation import is_amount, modifiers, sums_joined
from .parse_arguments import converted
from .typos import SECRECY, spelling

END_OF_FLAGS = "--"


class UnknownFlag(Misuse):
    def __init__(self, verb: Verb, flag: str) -> None:
        known = [word.flag for word in verb.flags]
        key = spelling(verb, flag)
        mend = f"Write {key}." if key else suggestion(flag, known) or f"Usage: {verb.usage}"
        super().__init__(f"{verb.name} has no flag {flag}.", mend)
        self.flag = flag


def is_flag(word: str) -> bool:
    return word.startswith("--") and word[2:3].isalpha() and " " not in word.partition("=")[0]


def read_flags(verb: Verb, words: Sequence[str]) -> tuple[Values, list[str]]:
    """The flags' values, and the other words. A verb with a tail passes on the flags that it does not know."""
    values: Values = {}
    others: list[str] = []
    has_dice = verb.takes_keys or any(word.kind == "amount" for word in (*verb.args, *verb.flags))
    words = sums_joined(words) if has_dice else words
    remaining = enumerate(words)
    just_read: tuple[Word, str] | None = None
    for place, text in remaining:
        if just_read and _continues(verb, just_read[0], text, others):
            raise _spill(verb, *just_read, text, words[place + 1 :])
        just_read = None
        if text == END_OF_FLAGS:
            others += [text, *[word for _, word in remaining]]
        elif not is_flag(text):
            others.append(text)
        else:
            name, equals, value = text.partition("=")
            if word := verb.flag_named(name):
                given = value if equals else None if word.kind == "switch" else _value(remaining)
                _store(values, word, given)
                just_read = (word, given) if given and not (word.field == "why" and " " in given) else None
            elif verb.tail:
                others.append(text)
            else:
                raise UnknownFlag(verb, name)
    return values, others


def _continues(verb: Verb, flag: Word, text: str, earlier: Sequence[str]) -> bool:
    """Whether the word after a flag's value would be taken into an argument that was whole without it."""
    if text.startswith("--") or "=" in text or (verb.takes_keys and normalised(text) in SECRECY):
        return False
    if verb.bare and flag.kind in ("number", "stat") and text.isdigit():
        return False  # a die
    if flag.read and earlier and text[:1].isalpha() and any(arg.rest for arg in verb.args):
        return True  # such as the type of some damage
    if verb.tail:
        passed_on = earlier[1:] if verb.name == "insert" else earlier  # its first word is a number of its own
        return flag.field == "why" and text[:1].isalpha() and bool(passed_on)
    if verb.ends_in_amount:
        return any(map(is_amount, earlier))
    needed = [arg for arg in verb.args if not arg.optional or arg.field == "who" or (arg.rest and flag.field != "why")]
    return any(arg.rest for arg in verb.args) and sum("=" not in word for word in earlier) >= len(needed)


def _spill(verb: Verb, flag: Word, value: str, text: str, later: Sequence[str]) -> Misuse:
    if verb.flag_named("secret") and normalised(text) in SECRECY:
        mend = "To keep it from the players, write --secret."
    elif text.isdigit() and verb.name in ("act", "cast"):
        mend = f"Here a die goes by its name, as in attack={text} or save={text}."
    elif flag.takes_groups:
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
