"""The dice boxes of a form: which there are, and whose each is.

A flag can give a die's name to someone else, and what was typed must stay its owner's. So the form carries `owner.NAME`
for each die: the field that names its owner, as it was when the die was typed.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.declarations import Verb, family_of, is_family
from ...engine.commands.forms import Filled, first, given, request_from
from ...engine.commands.name_matching import normalised
from ...engine.kit.judge import rehearse
from ...engine.kit.rules import Rules
from ...engine.kit.scene import Scene
from ...engine.kit.system import System
from ...events.commands import Command
from ...events.event_types import Checked, Rolled
from ...events.refusal import Refusal
from ...projections.state import State

FITTED = "owner.fitted"
"""Carries what was picked in the form when its dice were last labelled."""


class DieBox(Struct, frozen=True):
    """Who rolls a die, and what they roll."""

    who: str
    notation: str


class Owners(Struct, frozen=True):
    """The dice that an action rolls, by the names that they are typed with, and whose roll the outcome is."""

    dice: dict[str, DieBox] = {}
    outcome: str = ""


def owners_of(rules: Rules[Any], state: State, command: Command) -> Owners:
    """From one rehearsal. A blow is made to land, so that its damage is rolled."""
    if "hit" in rules.grammar.verb_of(command).outcomes:
        with suppress(Refusal):  # as where a reaction rolls, and the outcome is that roll's
            return _owners_in(rehearse(rules, state, replace(command, outcome="hit"), forced=True))
    return _owners_in(rehearse(rules, state, command, forced=True))


def _owners_in(scene: Scene[Any]) -> Owners:
    names = {id: who.name for id, who in scene.state.everyone().items()} | {"": ""}
    throws: dict[tuple[str, str], list[Rolled]] = {}
    for event in scene.events:
        if type(event) is Rolled:
            throws.setdefault((event.name, event.who if event.personal else ""), []).append(event)
    rolled = Counter(name for name, _ in throws)
    dice: dict[str, DieBox] = {}
    for (name, of), throw in throws.items():
        notation = "+".join(f"{len(each.faces) if len(each.faces) > 1 else ''}d{each.sides}" for each in throw)
        dice[f"{normalised(names[of])}.{name}" if of and rolled[name] > 1 else name] = DieBox(
            names[throw[0].who], notation
        )
    deciders = [event.who for event in scene.events if type(event) is Checked and event.result == scene.outcome]
    return Owners(dice, names[deciders[0] if deciders else scene.command.actor])


def as_meant(fight: Fight, state: State, verb: Verb, filled: Filled) -> Filled:
    """A form as it is sent. Its faces may have to move only if it was sent before it could be labelled again."""
    return filled if first(filled, FITTED) in ("", _picked(verb, filled)) else settled(fight, state, verb, filled)[0]


def settled(fight: Fight, state: State, verb: Verb, filled: Filled) -> tuple[Filled, Owners]:
    """The form with each face in a box of its owner's, and the owners."""
    if verb.takes_keys or not verb.dice:
        return filled, Owners()
    try:
        found = owners_of(fight.rules, state, request_from(fight.rules.grammar, verb, filled).command)
    except Refusal:
        return filled, Owners()
    names = {die: box.who for die, box in found.dice.items() if box.who}
    fields = [word.field for word in verb.words if word.kind == "who"]
    now = {die: next((field for field in fields if name in given(filled, field)), name) for die, name in names.items()}

    moved = {name: texts for name, texts in filled.items() if not name.startswith("owner.")}
    for die, owner in now.items():
        was, faces = first(filled, f"owner.{die}"), given(filled, f"die.{die}")
        if faces and was and was != owner:
            newly_theirs = [each for each in now if now[each] == was != first(filled, f"owner.{each}")]
            alike = [each for each in newly_theirs if verb.dice.get(each) == verb.dice.get(die)]
            if alike and not first(moved, f"die.{alike[0]}"):
                moved |= {f"die.{alike[0]}": faces, f"die.{die}": []}
    notes = {f"owner.{die}": [owner] for die, owner in now.items()} | {FITTED: [_picked(verb, filled)]}
    return moved | notes, found


def _picked(verb: Verb, filled: Filled) -> str:
    words = [word for word in verb.words if word.kind in ("switch", "who", "item", "choice")]
    return ";".join(f"{word.field}={text}" for word in words for text in given(filled, word.field))


TURNING = ("next", "round")
FEW = 4
"""More dice than this in one action, as a crowd's saves are, stay folded away."""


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
    """Those that the action rolls, but for what may follow a blow or a turn, and those that bare numbers stand for."""
    rolled = [name for name in owners.dice if name in dice]
    if verb.name not in TURNING:
        later = system.turn_dice | (system.hit_dice if verb.bare else {})
        rolled = [
            name for name in rolled if (die := name.rpartition(".")[2]) not in later and not family_of(die, later)
        ]
    if len(rolled) > FEW:
        rolled = [name for name in rolled if _numbered(name)[0] in verb.bare]
    return list(dict.fromkeys([*rolled, *verb.bare, *(["roll"] if verb.name == "roll" else [])]))


def _declared(verb: Verb, system: System[Any], filled: Filled, owners: Owners) -> Iterator[str]:
    """Where each of several who are hit rolls a die, each has a box. A second part has one once it is rolled."""
    struck = [normalised(name) for name in given(filled, "targets")]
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
