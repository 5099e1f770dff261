"""Damage as people write it: 2d6+3 piercing plus 1d4 persistent fire plus Knockdown."""

import re
from functools import lru_cache

from msgspec import Struct

from ...events.refusal import Refusal
from .. import limits
from .lines import check_words
from .notation import amount

DASHES = str.maketrans("\u2010\u2011\u2013\u2014\u2212", "-----")
_TERM = r"(?:[0-9]*d[0-9%]\w*%?|[0-9]+)"
_PART = rf"(?i)(-?{_TERM}(?: ?[+-] ?{_TERM})*)(.*?)(?:(?:,? and|,) (.+))?"
_WORDS = r"(persistent\b)? ?([^\W\d]+(?:-[^\W\d]+)*)??(?: ?\bdamage)?"
_JOINT = rf"(?i)(?:^|,? )plus\b ?|(?:,? and|,) (?={_TERM} )|(?<=[a-z]{{2}}) \+ (?={_TERM})"


class Part(Struct, frozen=True):
    """Dice or a number, in the spelling of `amount`. Its `type` is empty if none was given."""

    dice: str
    type: str = ""
    persistent: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, (self.dice, "persistent" * self.persistent, self.type)))


class Parts(Struct, frozen=True):
    """`riders` are the other words after a plus: a reply shows them, and the GM does the rest."""

    parts: tuple[Part, ...]
    riders: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " plus ".join([*map(str, self.parts), *self.riders])


@lru_cache(maxsize=512)
def read_damage(text: str, *, riders_alone: bool = False) -> Parts:
    """`str` of the result reads back as the same."""
    check_words([text])
    pieces = re.split(_JOINT, " ".join(text.translate(DASHES).split()).rstrip("."))
    if len(pieces) > 1 and not pieces[0]:
        del pieces[0]
    parts: list[Part] = []
    riders: list[str] = []
    for piece in pieces:
        if not piece:
            raise Refusal(f'The damage "{text}" lacks a part.', "Write it like 2d6+3 piercing plus 1d6 fire.")
        if found := re.fullmatch(_PART, piece):
            parts.append(_part(found[1], found[2]))
        if rider := found[3] if found else piece:
            riders.append(rider)
    if not parts and not riders_alone:
        raise Refusal(f'The damage "{text}" has neither a number nor dice.', "Write it like 7, or 2d6+3 fire.")
    if len(parts) > limits.DAMAGE_PARTS:
        raise Refusal(f"Damage has at most {limits.DAMAGE_PARTS} parts.", "Put those of one type together.")
    return Parts(tuple(parts), tuple(riders))


def _part(dice: str, words: str) -> Part:
    if not (found := re.fullmatch(_WORDS, words.strip().casefold())):
        raise Refusal(
            f'"{dice}{words}" is not dice or a number, and one type.',
            "Put plus between the parts, as in 2d6+3 piercing plus 1d6 fire plus Knockdown.",
        )
    return Part(str(amount(dice, "The damage")), found[2] or "", bool(found[1]))
