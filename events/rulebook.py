"""A rulebook as it is stored: resolved, so that a fight file stands alone."""

from typing import Any, Literal

from msgspec import Struct


class Ruling(Struct, frozen=True, omit_defaults=True):
    """A named switch. `also` admits any number, or any dice, beside the listed choices."""

    choice: str
    choices: tuple[str, ...]
    reason: str
    also: Literal["", "number", "dice"] = ""


class Rulebook(Struct, frozen=True):
    """`tables` are read only by the game `system` that the book is for."""

    name: str
    system: str
    rulings: dict[str, Ruling]
    tables: dict[str, Any]
