"""The short way for an everyday command: a verb of the engine or the game, spelled in full.

The engine reads such a command's words itself, and importing click only to carry them costs a tenth of the wait.
"""

import os

from ..engine.commands.verbs import VERBS
from .commands import OWN_COMMANDS
from .session import Session, shell_flags


def play_and_exit(words: list[str], file: str | None = None, as_json: bool = False) -> None:
    """Returns only if the command is not an everyday one, and so is for click."""
    match words:
        case ["-f", file, *rest]:
            play_and_exit(rest, file, as_json)
        case ["--json", *rest]:
            play_and_exit(rest, file, True)
        case [verb, *_] if verb.isalpha() and verb not in (*OWN_COMMANDS, "help"):
            words, own_json, wants_help = shell_flags(words)
            session = Session(file, as_json or own_json)
            if not wants_help and (verb in VERBS or verb in session.game_verbs()):
                session.play(words)
                # The entry is committed and the reply flushed. Freeing the fight would only make the GM wait.
                os._exit(0)
            session.close()
        case _:
            pass
