"""The entries of the log. One thing that the GM does is one entry."""

from typing import Literal

from msgspec import Struct

from .commands import AnyCommand
from .event_types import AnyEvent, DicePolicy, Roller
from .rulebook import Rulebook

RevisionKind = Literal["amend", "retract", "insert", "replay"]


class Die(Struct, frozen=True, gc=False, omit_defaults=True):
    """One face on record. Until it is used `sides` is 0, and it may be a `total` or left to the engine.

    The first face of a roll keeps what was `called` for it, as in `Rolled`.
    """

    name: str
    face: int = 0
    sides: int = 0
    index: int = 0
    of: str = ""
    by: Roller = "table"
    total: int | None = None
    called: int | None = None


class TurnChange(Struct, frozen=True, gc=False, omit_defaults=True):
    """`who` is given the turn, or `ends` it, as by `next`."""

    who: str
    ends: bool = False


class Action(Struct, frozen=True, gc=False, omit_defaults=True):
    """A bound command with its events.

    `said` is the command in words, `depth` seeds the engine's dice, `spare` holds the dice that this judgment did not
    need, `waived` the rules that `--force` set aside, and `void` the reason why the action can no longer happen.
    A rewind adds `turns_before` and `turns_after` where a turn would otherwise go to someone who did not have it.
    A correction holds the actions that it corrects as they should have gone, under their own numbers, as `instead`.
    """

    number: int
    command: AnyCommand
    said: str
    depth: int
    events: tuple[AnyEvent, ...] = ()
    outcome: str | None = None
    spare: tuple[Die, ...] = ()
    waived: tuple[str, ...] = ()
    void: str = ""
    turns_before: tuple[TurnChange, ...] = ()
    turns_after: tuple[TurnChange, ...] = ()
    instead: "tuple[Action, ...]" = ()


class Entry(Struct, frozen=True, gc=False, omit_defaults=True, kw_only=True):
    """`Fight` fills in these fields as it appends."""

    number: int = 0
    at: str = ""
    by: str = ""
    version: str = ""
    why: str = ""


class Began(Entry, frozen=True, tag="new"):
    name: str
    rulebook: Rulebook
    seed: str
    dice: DicePolicy


class Acted(Entry, frozen=True, tag="action"):
    """Where a player's seat took part, `givers` says who gave each die."""

    action: Action
    givers: dict[str, str] = {}


class Revised(Entry, frozen=True, tag="revision"):
    """`actions` replace those of the same number. One with this entry's number is new, and goes in at `position`."""

    kind: RevisionKind
    said: str
    actions: tuple[Action, ...] = ()
    position: int = 0
    retracted: int | None = None
    rulebook: Rulebook | None = None


class Undone(Entry, frozen=True, tag="undo"):
    entries: tuple[int, ...]


class Redone(Entry, frozen=True, tag="redo"):
    entries: tuple[int, ...]


AnyEntry = Began | Acted | Revised | Undone | Redone
