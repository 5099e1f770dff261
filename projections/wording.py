"""A game's own words, which the engine hands to the projections as data."""

from collections.abc import Iterable

from msgspec import Struct


class Wording(Struct, frozen=True):
    """`pools` maps each pool to its short name, first the one that blows meet first."""

    game: str
    round: str
    action: str
    shield_health: str
    pools: dict[str, str]
    grades: tuple[str, ...] = ()
    """Names for an item's health from 0 up, where the game has them."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: list[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def levelled(conditions: Iterable[tuple[str, int]]) -> list[str]:
    """Each condition's name, with its level unless that is 1."""
    return [name if level == 1 else f"{name} {level}" for name, level in conditions]


def one(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that none reaches a terminal."""
    if text.isprintable():
        return text
    return "".join(letter if _harmless(letter) else ascii(letter)[1:-1] for letter in text)


def _harmless(letter: str) -> bool:
    # Joiners and no-break spaces are part of ordinary writing, though Python does not call them printable.
    return letter.isprintable() or letter in "\u00a0\u200c\u200d\u202f"
