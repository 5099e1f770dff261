"""The short forms that a fight needs most, at the prompt and in the console's command box."""

from collections.abc import Iterable

from .names import matches

SYNONYMS = {"?": "help", "--help": "help", "-h": "help"}
FAVOURITES = ("attack", "next", "undo", "status", "log", "explain", "odds", "help")
"""A beginning that fits several commands means the one of these that it fits."""

HINTS = {
    "a br 52 7": "on the attacker's turn: attack Bran, with two of the table's dice",
    "a n u s l e": "attack, next, undo, status, log, explain; any unique beginning works",
    "help attack": "a command's flags, dice and example",
}


def favourite(text: str, names: Iterable[str]) -> str | None:
    fitting = matches(text, names)
    return SYNONYMS.get(text.casefold()) or next((name for name in FAVOURITES if name in fitting), None)
