"""Which fight a folder is playing."""

import os
from contextlib import suppress

from ..events.logfile import is_fight_file
from ..events.refusal import Refusal

POINTER = ".shieldlog"
VARIABLE = "SHIELDLOG_FIGHT"
ENDING = ".fight"


def file_of(name: str) -> str:
    return name if name.endswith(ENDING) else name + ENDING


def existing(name: str) -> str:
    """The file as it is named, or else with its ending."""
    return file_of(name) if not os.path.isfile(name) and os.path.isfile(file_of(name)) else name


def in_environment() -> str:
    return os.path.expanduser(os.environ.get(VARIABLE, ""))


def fights_here() -> list[str]:
    return sorted(name for name in os.listdir() if name.endswith(ENDING))


def chosen() -> str | None:
    """Where none has been, the folder's only fight, which the browser may have started."""
    with suppress(OSError), open(POINTER, "rb") as file:
        return os.fsdecode(file.read(4096)).strip("\r\n\0") or None
    here = fights_here()
    return here[0] if len(here) == 1 else None


def choose(path: str) -> None:
    if is_fight_file(POINTER):
        raise Refusal(f"This folder cannot remember the fight: {POINTER} is itself a fight.", "Rename that file.")
    try:
        with open(POINTER, "wb") as file:
            file.write(os.fsencode(path) + b"\n")
    except OSError as error:
        raise Refusal(
            f"This folder cannot remember the fight: {error.strerror}.", f"Name it each time, with -f {path}."
        ) from None
