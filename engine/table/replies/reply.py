"""What a command is asked with, and what it answers."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from ....projections.styled_text import Line
from ...commands.declarations import Values
from ...fight import Fight
from ...kit.questions import Seated

if TYPE_CHECKING:
    from ...revisions.revise import Revision


class Preview(Struct, frozen=True):
    """A revision that is not written, for `Fight.adopt`, and any reason that was given with it."""

    revision: "Revision"
    why: str


class Reply(Struct, frozen=True):
    """`data` is what --json prints, and `lines` what people read. A `document` is printed whole in their place."""

    data: object
    lines: list[Line]
    document: str = ""
    preview: Preview | None = None


class RunOptions(Struct, frozen=True):
    """`dice` are by their `DieNeeded` keys. `offers` asks about reactions. Without `files`, no other file is read.

    `asks_rest`, `own_dice` and `seated` are as for `Answers`.
    """

    dice: Mapping[str, str] = {}
    offers: bool = False
    asks_rest: bool = False
    own_dice: frozenset[str] = frozenset()
    seated: Seated | None = None
    files: bool = True
    uploads: Mapping[str, bytes] = {}
    """Files that the words may name, even without `files`."""


Replier = Callable[[Fight, Values, list[str], RunOptions], Reply]
"""Answers one verb, given its values and its tail."""
