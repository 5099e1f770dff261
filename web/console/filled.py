"""A filled form as words of the grammar.

A control is named for what it fills: a word's field, `key.NAME`, `rank.NAME`, `die.NAME` or `rule.NAME`.
`other.NAME` is a box for a value that the key's list does not hold, and `keys` one for a whole K=V.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from ...engine.commands.notation import number
from ...engine.commands.words import Verb
from ...engine.commands.write import phrase
from ...events.refusal import Misuse
from ...projections.state import State

Filled = Mapping[str, Sequence[str]]
"""Each control's values, by its name."""
LOOSE = "keys"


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


def dice_words(dice: Mapping[str, str]) -> list[str]:
    return [f"{die}={faces}" for die, faces in dice.items()]


def rulings_of(filled: Filled) -> list[str]:
    names = [name for name in filled if name.startswith("rule.")]
    if names and not any(given(filled, name) for name in names):
        raise Misuse("No ruling is changed.", "Pick another choice for one.")
    return [f"{name.removeprefix('rule.')}={text}" for name in names for text in given(filled, name)]


def words_of(verb: Verb, filled: Filled, dice: Iterable[str] = (), state: State | None = None) -> list[str]:
    for word in verb.args:
        if not word.optional and not given(filled, word.field):
            raise Misuse(f"{verb.name} needs its {word.field}.", "Fill that in.", field=word.field)
    fields = {word.field: given(filled, word.field) for word in (*verb.args, *verb.flags)}
    return phrase(verb, fields, _keys(filled), dice, guarded=True, state=state)


def _keys(filled: Filled) -> Iterator[str]:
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
        yield f"{key.strip()}={value.strip()}"
