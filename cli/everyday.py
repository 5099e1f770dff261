"""The short way for an everyday command: a verb of the engine, spelled in full.

The engine reads such a command's words itself, and importing click only to carry them costs a sixth of the wait.
"""

from contextlib import closing

from ..engine.grammar.verbs import VERBS
from .session import Session


def shell_flags(words: list[str]) -> tuple[list[str], bool, bool]:
    """A verb's words without --json, whether that was among them, and whether help was asked for."""
    own = words[: words.index("--")] if "--" in words else words
    return (
        [word for word in own if word != "--json"] + words[len(own) :],
        "--json" in own,
        bool({"--help", "-h"} & {*own}),
    )


def played(words: list[str], file: str | None = None, as_json: bool = False) -> bool:
    """Play the command if it is an everyday one. Anything else is for click."""
    match words:
        case ["-f", file, *rest]:
            return played(rest, file, as_json)
        case ["--json", *rest]:
            return played(rest, file, True)
        case [verb, *_] if verb in VERBS:
            words, own_json, wants_help = shell_flags(words)
            if not wants_help:
                with closing(Session(file, as_json or own_json)) as session:
                    session.play(words)
            return not wants_help
        case _:
            return False
