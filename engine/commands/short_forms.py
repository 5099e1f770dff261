"""The short forms of commands, at the prompt and in the console's command box."""

from collections.abc import Iterable

from ...events.refusal import Misuse
from .declarations import Verb
from .grammar import Grammar
from .name_matching import matches

SYNONYMS = {"?": "help", "--help": "help", "-h": "help"}
FAVOURITES = ("attack", "next", "undo", "status", "log", "explain", "odds", "help")
"""A beginning that fits several commands means the one of these that it fits."""
HINT = "The start of a command or a name will do: a is attack, n next, u undo, s status."


def favourite(text: str, names: Iterable[str]) -> str | None:
    fitting = matches(text, names)
    return SYNONYMS.get(text.casefold()) or next((name for name in FAVOURITES if name in fitting), None)


def verb_meant(grammar: Grammar, text: str) -> Verb | None:
    """By the short forms too. Nothing stands for `help`."""
    try:
        return grammar.verb_named(text)
    except Misuse:
        if not (name := favourite(text, [*grammar.verbs, "help"])):
            raise
        return grammar.verbs.get(name)
