"""Which dice have a box in a form. A game may declare dozens, of which one action rolls two or three."""

import re
from collections.abc import Iterator
from typing import Any

from ...engine.commands.names import bare
from ...engine.commands.words import Verb, family_of, is_family
from ...engine.kit.system import System
from .filled import Filled, first, given
from .owners import Owners

TURNING = ("next", "round")
FEW = 4
"""More dice than this that are all sure to be rolled, as a crowd's saves are, stay folded away."""


def typed_dice(filled: Filled) -> list[str]:
    return [name.removeprefix("die.") for name in filled if name.startswith("die.") and first(filled, name)]


def all_dice(verb: Verb, system: System[Any], filled: Filled, owners: Owners) -> list[str]:
    """A box that holds a face never goes, and one with its owner's name stands for the die that has none."""
    typed = typed_dice(filled)
    seen = [name for name in owners.dice if _is_taken(verb, name.rpartition(".")[2])]
    names = dict.fromkeys([*_declared(verb, system, filled, owners), *seen, *typed])
    owned = {name.rpartition(".")[2] for name in names if "." in name}
    return [name for name in names if name in typed or name not in owned]


def chief_dice(verb: Verb, system: System[Any], dice: list[str], owners: Owners) -> list[str]:
    """Those that the action always rolls, and those that bare numbers stand for, with their further parts."""
    sure = [name for name, die in owners.dice.items() if die.sure and name in dice]
    own = [name for name in sure if verb.name in TURNING or not _is_a_turns(system, name.rpartition(".")[2])]
    parts = [name for name in dice if name in owners.dice and _numbered(name)[0] in verb.bare]
    return list(dict.fromkeys([*own * (len(own) <= FEW), *verb.bare, *parts, *["roll"] * (verb.name == "roll")]))


def _declared(verb: Verb, system: System[Any], filled: Filled, owners: Owners) -> Iterator[str]:
    """Where each of several who are hit rolls a die, each has a box. A second part has one once it is rolled."""
    struck = [bare(name) for name in given(filled, "targets")]
    parts = {_numbered(name)[1] for name in owners.dice}
    for die in verb.dice:
        stem, part = _numbered(die)
        if die in system.hit_dice and len(struck) > 1:
            yield from (f"{who}.{die}" for who in struck)
        elif not is_family(die) and (not part or part in parts or not (owners.dice or stem in verb.dice)):
            yield die


def _numbered(die: str) -> tuple[str, str]:
    stem = re.sub(r"\d+$", "", die)
    return stem, die[len(stem) :]


def _is_taken(verb: Verb, die: str) -> bool:
    """The end of a turn or a round also takes the dice of any condition."""
    return verb.name in TURNING or die in verb.dice or bool(family_of(die, verb.dice))


def _is_a_turns(system: System[Any], die: str) -> bool:
    return die in system.turn_dice or bool(family_of(die, system.turn_dice))
