"""A newcomer who is a row of the game's bestiary."""

from typing import Any

from ...events.commands import Add
from ...events.event_types import MonsterStored
from ...events.refusal import Refusal
from ..commands.declarations import Key
from ..commands.lookup import DIGITS
from ..commands.name_matching import exact, nearest, normalised, shortlist
from ..commands.newcomers import MONSTER, laid_over
from ..commands.notation import NONE
from ..commands.sheet_keys import bind_keys, grouped
from .items import KeyValues
from .scene import Scene

__all__: list[str] = ["MONSTER_KEY"]

MONSTER_KEY = Key(
    MONSTER, "catalogue", "the monster to copy from the bestiary, if not the one of their name, or none", most=0
)
OF_ONES_OWN = ("hp", "class", "strike", "side")
"""With any of these keys, a name that is in no row is no slip."""


def with_monster(scene: Scene[Any], member: Add) -> KeyValues:
    """Their own keys, over the rulebook's for that monster, over the bestiary's."""
    values, grammar = grouped(member.keys), scene.grammar
    if MONSTER_KEY not in scene.system.keys:
        return values
    name = values.get(MONSTER, [""])[0]
    if not name and values.keys().isdisjoint(OF_ONES_OWN):
        _require_known(scene, member.name.rstrip(DIGITS))
    if name in ("", NONE):
        return values
    changes = grammar.book.monsters.get(exact(name, grammar.book.monsters) or "", ())
    return grouped(laid_over(grammar, laid_over(grammar, _row(scene, name), changes), member.keys))


def _row(scene: Scene[Any], name: str) -> tuple[str, ...]:
    """It is stored as the fight first needs it."""
    if name not in scene.state.monsters:
        keys = scene.stored_later().get(("monsters", name))
        if not keys and (row := exact(name, scene.grammar.bestiary())):
            keys = bind_keys(scene.grammar, scene.state, scene.grammar.bestiary()[row], "add")
        if keys:
            scene.record(MonsterStored(name, keys))
    return scene.state.monsters.get(name, ())


def _require_known(scene: Scene[Any], name: str) -> None:
    names = scene.grammar.monster_names()
    if not exact(name, names):
        near = [each for each in names if normalised(name) in normalised(each)] or nearest(name, names)
        guess = f"Did you mean {shortlist(near)}? " if near else ""
        raise Refusal(f'The bestiary has no "{name}".', f"{guess}For someone of your own, give hp, class or side.")
