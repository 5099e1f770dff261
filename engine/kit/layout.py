"""How a game's sheets are laid out as buttons, on the console and on a seat. Every part of it has a default."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, Generic

from msgspec import Struct

from ...projections.state import Combatant, Item
from ...projections.text import counted
from .scene import Scene, T
from .strikes import line_of, read_strike
from .turns import actions_left, allowance

__all__: list[str] = ["Layout", "StrikeSummary"]


class StrikeSummary(Struct, frozen=True):
    """Its `numbers` as its button shows them, and any `traits` that a switch may need."""

    numbers: str = ""
    traits: Collection[str] = ()


def _written_strike(_: Scene[Any], __: Combatant, item: Item | None) -> StrikeSummary:
    if not item or "strike" not in dict(item.terms):
        return StrikeSummary()
    strike = read_strike(line_of(item))
    return StrikeSummary(f"{strike.bonus:+}, {strike.damage}")


def _written_roll(_: Scene[Any], __: Combatant, name: str, kind: str, words: Any) -> str:
    return f"{words:+}" if type(words) is int else ""


def _actions_left(scene: Scene[Any], who: Combatant) -> str:
    return f"{counted(actions_left(scene, who), scene.system.wording.action)} left" if allowance(scene, who) else ""


class Layout(Struct, Generic[T], frozen=True, kw_only=True):
    moves: Mapping[str, str] | None = None
    """The few common ones, each as its button's words and a verb, with any text after it. By default, every deed."""
    switches: Mapping[str, tuple[str, ...]] | None = None
    """The flags that stand beside a move, and what it must have one of to show each. Other flags are folded away.

    A move has its verb. A strike also has "strike" and its traits. An ability has the kinds of its rolls, "slot" if it
    takes one, and the command's facts that it reads. By default every flag but the rare ones stands beside a move.
    """
    titles: Mapping[str, str] = {}
    """What a form calls a flag or a key whose name would not do."""
    strike: Callable[[Scene[T], Combatant, Item | None], StrikeSummary] = _written_strike
    """Given no item, it is the unarmed blow."""
    roll: Callable[[Scene[T], Combatant, str, str, Any], str] = _written_roll
    """One of its `rolls` on a button, given the ability's owner and name, the kind, and what `RollRule.read` gave."""
    turn_left: Callable[[Scene[T], Combatant], str] = _actions_left
    strike_out_of_turn: str = ""
    """What the game calls an `attack --reaction`, if it has one."""
    delaying: str = ""
    """The condition of one who may take their turn when they choose."""
    character: tuple[str, ...] = ()
    """The keys of the short form for a character. By default, those that are assumed, and the equipment."""
    monster: tuple[str, ...] = ()
    """Keys to choose as a monster joins, besides its side and its secrets."""
    unshown: tuple[str, ...] = ()
    """Keys that only the rules read, which a stat block and a form leave out."""
    files: str = "a spreadsheet"
    """What monsters can be read from."""
