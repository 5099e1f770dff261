"""Numbers and dice as people write them: 7, d8, 2d6+1d4+1, 4d6kh3, "+10 high ground"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...events.event_types import Term
from ...events.refusal import Refusal
from .. import limits

NONE = "none"

_MINUS = "[\u2013\u2014\u2212]"
_LATER_SIGN = rf"(?<=[\s,;(/])(?=(?:[+-]|{_MINUS})[0-9])"
_LOOSE_SIGN = rf"(?<=[\s,;(/])(?=(?:[+-]|{_MINUS})\s+[0-9])"
_DICE = r"([0-9]*)d([0-9]*|%)(?:(k[hl]?)([0-9]*))?"
_TERM = rf"(?:{_DICE}|[0-9]+)"


class Handful(Struct, frozen=True):
    """Like dice, as one term of a sum. The `kept` highest of them count, or else the `lowest`."""

    count: int
    sides: int
    kept: int
    lowest: bool = False
    sign: int = 1

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.kept}" if self.kept < self.count else ""
        return f"{'-' if self.sign < 0 else '+'}{self.count}d{self.sides}{keep}"

    @property
    def least(self) -> int:
        return min(self.sign * self.kept, self.sign * self.kept * self.sides)

    @property
    def most(self) -> int:
        return max(self.sign * self.kept, self.sign * self.kept * self.sides)

    def counting(self, faces: Iterable[int]) -> list[int]:
        return sorted(faces, reverse=not self.lowest)[: self.kept]


class Amount(Struct, frozen=True, dict=True):
    """Dice and a number to add. `count` and `sides` are those of the first term, and 0 where there are no dice."""

    terms: tuple[Handful, ...] = ()
    plus: int = 0

    def __str__(self) -> str:
        if not self.terms:
            return str(self.plus)
        dice, plus = "".join(map(str, self.terms)), f"{self.plus:+}" if self.plus else ""
        return (f"0{dice}" if dice[0] == "-" else dice[1:]) + plus

    @property
    def count(self) -> int:
        return self.terms[0].count if self.terms else 0

    @cached_property
    def sides(self) -> int:
        return self.terms[0].sides if self.terms else 0

    @cached_property
    def alone(self) -> "Amount":
        """Its dice, with nothing added."""
        return Amount(self.terms)

    @cached_property
    def each_die(self) -> list[int]:
        """The sides of every die, in the order in which faces are given."""
        return [term.sides for term in self.terms for _ in range(term.count)]

    @property
    def least(self) -> int:
        return self.plus + sum([term.least for term in self.terms])

    @property
    def most(self) -> int:
        return self.plus + sum([term.most for term in self.terms])

    def with_sides(self, sides: int) -> "Amount":
        return Amount(tuple([replace(term, sides=sides) for term in self.terms]), self.plus)

    def places(self) -> Iterator[tuple[Handful, slice]]:
        """Each term, and where its faces stand among them all."""
        start = 0
        for term in self.terms:
            yield term, slice(start, start + term.count)
            start += term.count

    @cached_property
    def _is_a_plain_sum(self) -> bool:
        return all(term.sign > 0 and term.kept == term.count for term in self.terms)

    def total(self, faces: Sequence[int]) -> int:
        if self._is_a_plain_sum:
            return self.plus + sum(faces)
        return self.plus + sum([term.sign * sum(term.counting(faces[place])) for term, place in self.places()])

    def faces_for(self, total: int) -> list[int]:
        """Faces, as even as can be, that make a total from `least` to `most`."""
        faces: list[int] = []
        left, room = total - self.least, self.most - self.least
        for term in self.terms:
            share = left * (term.most - term.least) // (room or 1)
            left, room = left - share, room - (term.most - term.least)
            kept = [(abs(term.least + share) + index) // term.kept for index in range(term.kept)]
            faces += kept + [kept[-1 if term.lowest else 0]] * (term.count - term.kept)
        return faces


def is_number(text: str) -> bool:
    digits = text[1:] if text.startswith(("+", "-")) else text
    return digits.isascii() and digits.isdigit()


def number(text: str, what: str, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
    if not is_number(text):
        raise Refusal(f'{what} takes a whole number, not "{text}".', f"Give one from {least} to {most}.")
    if len(text) > 40 or not least <= int(text) <= most:
        raise Refusal(f"{what} cannot be {text[:40]}.", f"Give a number from {least} to {most}.")
    return int(text)


@lru_cache(maxsize=256)
def amount(text: str, what: str = "The amount", plain_die: int = 0) -> Amount:
    """`plain_die` is the sides of a D that names none, in a game that writes D+2."""
    text = re.sub(_MINUS, "-", " ".join(text.lower().split()))
    text = re.sub(r"(?<![0-9]) | (?![0-9])", "", text)
    if text.startswith("-"):
        raise Refusal(
            f"{what} cannot be negative, as {text} is.", "`damage` takes points away and `heal` gives them back."
        )
    terms: list[Handful] = []
    plus = 0
    for sign, term in re.findall(r"(^[+-]?|[+-])([^+-]*)", text):
        dice = re.fullmatch(_DICE, term)
        if is_number(term):
            plus += number(sign + term, what)
        elif dice and (dice[2] or plain_die):
            terms.append(_handful(dice, plain_die, -1 if sign == "-" else 1))
        else:
            raise Refusal(
                f'{what} is "{text}", which is neither a number nor dice.', "Write it like 7, d8, 2d6+1d4+1 or 4d6kh3."
            )
    number(str(sum([term.count for term in terms])), "The number of dice", 0, limits.DICE)
    return Amount(tuple(terms), number(str(plus), what, -limits.NUMBER if terms else 0))


def _handful(dice: re.Match[str], plain_die: int, sign: int) -> Handful:
    count = number(dice[1] or "1", "The number of dice", 1, limits.DICE)
    sides = number(dice[2].replace("%", "100") or str(plain_die), "The number of sides", 1, limits.SIDES)
    kept = number(dice[4] or "1", "The number of dice kept", 1, count) if dice[3] else count
    return Handful(count, sides, kept, dice[3] == "kl" and kept < count, sign)


def is_amount(text: str) -> bool:
    """Whether a word has the shape of a number or dice."""
    return bool(re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", text.lower()))


def sums_joined(words: Sequence[str]) -> list[str]:
    """The words, with each sum that was typed with spaces, as 2d6 + 1, made one."""
    joined: list[str] = []
    for index, word in enumerate(words):
        if word == "--":
            return [*joined, *words[index:]]
        joined.append(word)
        for size in (2, 3):
            first, *rest = joined[-size:]
            first_term = first.rpartition("=")[2]
            at_sign = bool(rest) and (first.endswith(("+", "-")) or rest[0].startswith(("+", "-")))
            if at_sign and first_term.strip("+-") and is_amount(first_term + "".join(rest)):
                joined[-size:] = [first + "".join(rest)]
                break
    return joined


def modifier(text: str) -> Term:
    size, *reason = text.split() or [""]
    size = re.sub(f"^{_MINUS}", "-", size)
    if not is_number(size):
        raise Refusal(f'The modifier "{text}" does not begin with a number.', 'Write it like "+10 high ground".')
    return " ".join(reason) or "modifier", number(size, "A modifier")


def modifiers(text: str) -> list[str]:
    """What was typed as one modifier, as one for each signed number."""
    if re.search(_LOOSE_SIGN, text.strip()):
        raise Refusal(f'In the modifier "{text}", a sign stands apart from its number.', "Join them, or leave it out.")
    *earlier, last = re.split(_LATER_SIGN, text.strip())
    return [*[re.sub(r"(?: and|[ ,;(])$", "", each.rstrip()).rstrip(" ,;") for each in earlier], last]


def as_one_modifier(text: str) -> str:
    """A stored modifier, worded so that `modifiers` will leave it whole."""
    return re.sub(
        rf"(?:{_LATER_SIGN}|{_LOOSE_SIGN}).\s*", lambda sign: "plus " if sign[0][0] == "+" else "minus ", text
    )


def yes_or_no(text: str, what: str) -> bool:
    answers = {"yes": True, "y": True, "true": True, "1": True, "no": False, "n": False, "false": False, "0": False}
    if text.casefold() not in answers:
        raise Refusal(f'{what} is yes or no, not "{text}".', f"Write {what}=yes or {what}=no.")
    return answers[text.casefold()]


def ranked(value: str) -> tuple[str, int | None]:
    name, colon, rank = value.partition(":")
    return name, int(rank) if colon else None


def pairs(texts: Iterable[str]) -> dict[str, str]:
    return {key: value for key, _, value in (text.partition("=") for text in texts)}
