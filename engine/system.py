"""What a game system gives the core. docs/adding-a-game.md walks through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from ..events.commands import AnyCommand, Command
from ..projections.state import Combatant, Pool
from ..projections.status import Figures
from ..projections.wording import Wording
from .grammar.words import Key, Word

if TYPE_CHECKING:
    from .scene import Scene

T = TypeVar("T", bound=Struct)
"""A game's tables, as a struct."""


class Deed(Struct, Generic[T], frozen=True):
    """One of a game's actions: its rule, and the words that it adds to the verb. One with `outcomes` rolls."""

    rule: Callable[[Scene[T], Any], None]
    flags: tuple[Word, ...] = ()
    dice: dict[str, int] = {}
    bare: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()


class Reaction(Struct, frozen=True):
    """A reaction that is open to `who`: its words at the prompt, the action with it, and the reactor's die."""

    words: tuple[str, ...]
    who: Combatant
    command: AnyCommand
    die: str
    renames: dict[str, str] = {}
    """Dice of the action that take another name once it meets this reaction."""
    stops_nothing: bool = False
    """The target fares as with no reaction, so `odds` need only work out how often it succeeds."""


class System(Struct, Generic[T], frozen=True, kw_only=True):
    name: str
    wording: Wording

    tables: type[T]
    rows: Mapping[str, tuple[str, type[Struct]]]
    """For each kind of equipment, its table and the type of a row."""
    catalogue: Callable[[T, str], Iterable[str]]
    """The names that a catalogue key may take."""

    keys: tuple[Key, ...]
    equip: Callable[[Scene[T], Combatant, Mapping[str, Sequence[str]], Callable[[str], str]], None]
    """Apply the keys that are not plain statistics or pools. The last argument makes an item's id from a label."""
    keys_of: Callable[[Combatant], list[str]]
    """The inverse of `equip`, for carrying someone into another fight."""
    figures: Callable[[Scene[T], Combatant], Figures]

    deeds: Mapping[type[Command], Deed[T]]
    before_action: Callable[[Scene[T]], None] | None = None
    """Called first, whatever the command."""
    reactions: Callable[[Scene[T], Any], list[Reaction]] | None = None

    idle_dice: tuple[str, ...] = ()
    """Dice that decide no outcome, wound, fall or defender's shield, so that `odds` need not branch on them."""

    conditions: Mapping[str, Callable[[Scene[T], Combatant], None]]
    """How to impose each condition that the rules know."""
    hit: Callable[[Scene[T], Combatant, int, str], object]
    """An ordinary hit of so many points, by someone or nobody, with armour and all that follows."""
    settle: Callable[[Scene[T], Combatant, Mapping[str, Pool]], None]
    """Bring conditions into line with pools that were changed by hand, given the pools as they were."""
    hit_dice: dict[str, int] = {}

    initiative: Callable[[Scene[T], Combatant], tuple[int, ...]]
    """Highest first. Ties go in order of joining."""
    join: Callable[[Scene[T], Combatant], None] | None = None
    join_dice: dict[str, int] = {}
    allowance: Callable[[Scene[T], Combatant], int]
    """How many actions a turn holds."""
    start_turn: Callable[[Scene[T], Combatant], None] | None = None
    turn_dice: dict[str, int] = {}
