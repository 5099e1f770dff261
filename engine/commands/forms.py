"""A command as a form: the field of each word, and a filled form as the typed command that any front end submits.

A control is named for what it fills: a word's field, `key.NAME`, `rank.NAME` or `die.NAME`. `other.NAME` is a box for
a value in place of those in the key's list, and `keys` one for a whole K=V.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Literal

from msgspec import Struct

from ...events.commands import Command
from ...events.refusal import Misuse
from ...projections.state import State
from ...projections.text import capital, listed
from .declarations import Values, Verb, Word, name_in_words
from .grammar import Grammar
from .notation import number
from .parse import Request, request_of
from .parse_arguments import converted
from .quoting import check_words
from .typos import check_key
from .write import fields_of

Filled = Mapping[str, Sequence[str]]
"""Each control's values, by its name."""
LOOSE = "keys"
RARE = (
    *("force", "why", "mods", "outcome", "rulings", "half", "actions", "reroll", "using", "pool"),
    *("same_round", "ends", "until_save", "during"),
)
"""The fields that a form keeps out of the way."""
EXAMPLES = {"amount": "5, or 2d6+1", "mod": "+2 high ground"}
"""For a word of one of these kinds or fields that has no example of its own."""


def given(filled: Filled, name: str) -> list[str]:
    return [text.strip() for text in filled.get(name, ()) if text.strip()]


def first(filled: Filled, name: str) -> str:
    return next(iter(given(filled, name)), "")


def values_with_room(filled: Filled, name: str, *, many: bool = False) -> list[str]:
    """What is filled in, and a blank where there is room for more."""
    values = list(filled.get(name, ()))
    return [*values, ""] if not values or (many and values[-1]) else values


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
        if others := given(filled, f"other.{key}"):
            yield from (f"{key}={text}" for text in others)
            continue
        for text, rank in zip_longest(filled.get(f"key.{key}", ()), filled.get(f"rank.{key}", ()), fillvalue=""):
            if text.strip():
                yield f"{key}={text}:{rank}" if rank.strip() else f"{key}={text}"
            elif rank.strip():
                cause = f"There is a rank of {rank.strip()}, and no {key} for it."
                raise Misuse(cause, f"Pick the {key}, or clear the rank.", field=f"rank.{key}")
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
    control: Literal["text", "number", "switch", "select", "ticks"]
    values: Sequence[str]
    help: str = ""
    hint: str = ""
    options: Sequence[str] = ()
    required: bool = False
    ranks: Sequence[str] | None = None
    size: Literal["", "small", "ranked", "wide"] = ""
    many: bool = False
    groups: dict[str, tuple[str, ...]] = {}
    captions: dict[str, str] = {}


TITLES = {
    "--force": "do it anyway",
    "--why": "reason, for the record",
    "--outcome": "overrule the result",
    "--with": "with an ability",
    "--at": "aimed at",
    "--pool": "which points",
    "--shield": "to the shield",
    "--adv": "advantage",
    "--dis": "disadvantage",
    "--slot": "slot level",
    "--as": "the caster's choice",
    "--type": "damage type",
    "--reaction": "as a reaction",
    "--heal": "healing",
    "--back": "bring back",
    "--count": "how many",
    "--until": "until their turn's",
    "--until-save": "until they make this save",
    "--ends": "also ends on",
    "--while": "while they keep up",
    "--under": "succeeds at or under",
    "--over": "succeeds at or over",
    "hp": "hit points",
    "temp": "temporary hit points",
    "init": "initiative total",
    "initiative": "initiative bonus",
    "hidden": "hidden from the players",
    "alias": "the players know them as",
    "notes": "your notes",
    "actions": "actions in a turn",
    "immune": "immunity",
    "resist": "resistance",
    "weak": "weakness",
    "dies": "at 0, dies",
    "dc": "spell DC",
    "gm": "left to you",
}
"""What a form calls a flag or a key that several games have, where its name would not do."""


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
        control = "text"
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
        captions={f"{who}.{stat}": f"{who}'s {name_in_words(stat)}" for who, _, stat in stats},
    )


def label_of(word: Word) -> str:
    return word.title or TITLES.get(word.flag) or name_in_words(word.flag or word.field)


def title_of(verb: Verb) -> str:
    return verb.title or capital(name_in_words(verb.name))


def in_words(command: Command, grammar: Grammar, state: State) -> str:
    """A bound command for someone who has never typed one: "Ann: cast bolt, aimed at Ogre, damage 9"."""
    verb, fields = grammar.verb_of(command), fields_of(command, grammar, state)
    args = [", ".join(fields[word.field]) for word in verb.args if word.field in fields and word.field != "who"]
    flags = [
        label_of(word) if word.kind == "switch" else f"{label_of(word)} {listed(fields[word.field])}"
        for word in verb.flags
        if word.field in fields
    ]
    if "who" in fields:
        return f"{fields['who'][0]}: " + ", ".join([" ".join([verb.name, *args]), *flags])
    return ": ".join(filter(None, [title_of(verb), ", ".join([*args, *flags])]))
