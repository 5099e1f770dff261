"""What a command is asked with, and what it answers."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from ....events.entries import DicePolicy, Die
from ....projections.styled_text import Line
from ...commands.declarations import Values
from ...fight import Fight
from ...kit.questions import Answers, Seated

Way = Literal["rewind", "now"]


class Preview(Struct, frozen=True):
    """A revision that is not written, and any reason that was given with it. `Sitting.adopt` writes it.

    `ways` says in a line or two what each would come to, and `not_now` why there is only the one. If it `asks`, nobody
    wanted a preview: the rewind is drastic, and the GM must choose.
    """

    why: str
    ways: dict[Way, list[str]] = {}
    not_now: str = ""
    asks: bool = False


class Reply(Struct, frozen=True):
    """`data` is what --json prints, and `lines` what people read. A `document` is printed whole in their place."""

    data: object
    lines: list[Line]
    document: str = ""
    preview: Preview | None = None


class RunOptions(Struct, frozen=True):
    """`dice` are by their `DieNeeded` keys. `offers` asks about reactions. Without `files`, no other file is read.

    `asks_rest`, `own_dice`, `policy` and `seated` are as for `Answers`.
    """

    dice: Mapping[str, str] = {}
    offers: bool = False
    asks_rest: bool = False
    own_dice: frozenset[str] = frozenset()
    policy: DicePolicy | None = None
    seated: Seated | None = None
    files: bool = True
    uploads: Mapping[str, bytes] = {}
    """Files that the words may name, even without `files`."""
    compares: bool = False
    """Someone is there to choose between a rewind and --now."""
    adopted: tuple[Way, str] | None = None
    """The way that they chose for a preview, and their reason."""
    answers: Mapping[int, Answers] = {}
    spare: Mapping[int, Sequence[Die]] = {}
    """These two are a revision's, as for `Asking`."""


Replier = Callable[[Fight, Values, list[str], RunOptions], Reply]
"""Answers one verb, given its values and its tail."""
