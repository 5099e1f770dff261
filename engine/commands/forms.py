"""A command as a form: the field of each word, and a filled form as the typed command that any front end submits.

A control is named for what it fills: a word's field, `key.NAME`, `rank.NAME` or `die.NAME`. `other.NAME` is a box for
a value that the key's list does not hold, and `keys` one for a whole K=V.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from ...events.refusal import Misuse
from ...projections.text import capital
from .declarations import Values, Verb, Word
from .grammar import Grammar
from .notation import number
from .parse import Request, request_of
from .parse_arguments import converted
from .quoting import check_words
from .typos import check_key

Filled = Mapping[str, Sequence[str]]
"""Each control's values, by its name."""
LOOSE = "keys"
EXAMPLES = {"amount": "5, or 2d6+1", "mod": "+2 high ground", "weapon": "the usual"}
"""For a word of one of these kinds or fields that has no example of its own."""


def given(filled: Filled, name: str) -> list[str]:
    return [text.strip() for text in filled.get(name, ()) if text.strip()]


def first(filled: Filled, name: str) -> str:
    return next(iter(given(filled, name)), "")


def number_in(filled: Filled, name: str) -> int:
    return number(first(filled, name), name, 0, 10**9)


def dice_of(filled: Filled) -> dict[str, str]:
    """Several faces may be typed with spaces between them."""
    faces = {name: first(filled, name).replace(",", " ").split() for name in filled if name.startswith("die.")}
    return {name.removeprefix("die."): ",".join(each) for name, each in faces.items() if each}


def request_from(grammar: Grammar, verb: Verb, filled: Filled) -> Request:
    """A filled form as the command that typing its words would make."""
    assert verb.command
    values = values_of(verb.words, filled)
    for arg in verb.args:
        if arg.field not in values and not arg.optional:
            raise Misuse(f"{verb.name} needs its {label_of(arg)}.", "Fill that in.", field=arg.field)
    if verb.takes_keys:
        values["keys"] = tuple(_keys(grammar, verb, filled))
    return request_of(verb, values, dice_of(filled))


def values_of(words: Sequence[Word], filled: Filled) -> Values:
    """What is filled in for these words. No form names a file."""
    values: Values = {}
    check_words([text for word in words for text in given(filled, word.field)])
    for word in words:
        if word.kind != "file" and (texts := given(filled, word.field)):
            if len(texts) > 1 and not word.many:
                raise Misuse(f"The {label_of(word)} is given twice.", "Give it once.", field=word.field)
            values[word.field] = (
                True if word.kind == "switch" else tuple(texts) if word.many else converted(word, texts[0])
            )
    return values


def _keys(grammar: Grammar, verb: Verb, filled: Filled) -> Iterator[str]:
    for key in sorted({name.partition(".")[2] for name in filled if name.startswith(("key.", "rank.", "other."))}):
        for text, rank in zip_longest(filled.get(f"key.{key}", ()), filled.get(f"rank.{key}", ()), fillvalue=""):
            if text.strip():
                yield f"{key}={text}:{rank}" if rank.strip() else f"{key}={text}"
            elif rank.strip():
                cause = f"There is a rank of {rank.strip()}, and no {key} for it."
                raise Misuse(cause, f"Pick the {key}, or clear the rank.", field=f"rank.{key}")
        yield from (f"{key}={text}" for text in given(filled, f"other.{key}"))
    for text in given(filled, LOOSE):
        key, equals, value = text.partition("=")
        if not equals or not key[:1].isalpha():
            raise Misuse(f'"{text}" is not a key with its value.', "Write it like morale=8.", field=LOOSE)
        check_key(grammar, verb, key.strip(), value.strip())
        yield f"{key.strip()}={value.strip()}"


class Field(Struct, frozen=True):
    """A control for each of its `values`. `ticks` choose several `options` at once; text merely suggests them.

    An option is shown as it is sent, unless it has one of the `captions`.
    """

    name: str
    label: str
    control: Literal["text", "number", "dice", "switch", "select", "ticks"]
    values: Sequence[str]
    help: str = ""
    hint: str = ""
    options: Sequence[str] = ()
    required: bool = False
    ranks: Sequence[str] | None = None
    size: Literal["", "small", "ranked", "wide"] = ""
    many: bool = False
    groups: dict[str, list[str]] = {}
    captions: dict[str, str] = {}


INITIALS = ("ac", "dc", "hp", "map")


def spelled(name: str) -> str:
    """So shield-hp is "shield HP", and damage2 "damage 2"."""
    return " ".join([part.upper() if part in INITIALS else part for part in re.findall(r"\d+|[^\d\s-]+", name)])


def in_form_words(text: str, verb: Verb | None) -> str:
    """With each of the verb's flags called by its field's label, but in a command that is quoted to be typed."""
    words = {word.flag: word for word in verb.flags} if verb else {}

    def labelled(found: re.Match[str]) -> str:
        if not (word := words.get(found[1])):
            return found[0]
        return f"“{capital(label_of(word))}”" + ("" if found[2] in (None, f" {word.label}") else found[2])

    return re.sub(r"`[^`]*`|(?<![\w\"-])(--[a-z][a-z-]*)( [A-Z]+(?:\.[A-Z]+)?\b)?", labelled, text).strip()


def field_for(verb: Verb, word: Word, options: Sequence[str], values: Sequence[str]) -> Field:
    """The control for a word, with these `options` to pick from."""
    size = ""
    if word.kind == "switch":
        control = "switch"
    elif word.takes_groups:
        control = "ticks"
    elif word.kind in ("who", "item", "choice", "stat"):
        control = "select"
    elif word.kind == "number":
        control, size = "number" if word.least >= 0 else "text", "small"
    else:
        control = "dice" if word.field == "amount" else "text"
    if word.kind == "ruling" or (word.field == "text" and not word.optional):
        size = "wide"
    stats = [text.rpartition(".") for text in options if word.kind == "stat"]
    return Field(
        word.field,
        label_of(word),
        control,
        values,
        in_form_words(word.help, verb),
        word.example or EXAMPLES.get(word.kind) or EXAMPLES.get(word.field, ""),
        options,
        required=not word.flag and (not word.optional or word.field == "who"),
        size=size,
        many=word.many,
        captions={f"{who}.{stat}": f"{who}'s {spelled(stat)}" for who, _, stat in stats},
    )


def label_of(word: Word) -> str:
    return word.title or spelled(word.flag or word.field)


def picks_a_weapon(word: Word, options: Sequence[str]) -> bool:
    """From among several. Anyone may go unarmed, so that does not count."""
    return word.field == "weapon" and len({*options} - {*word.choices}) > 1
