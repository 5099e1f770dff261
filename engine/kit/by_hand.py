"""What the GM records by hand, in any game: whatever the rulebook does not know."""

from typing import Any

from ...events.combatants import Left, Returned
from ...events.commands import Condition, Define, Leave, Note, Order, Rule
from ...events.deeds import EquipmentDefined, Noted, RulingChanged
from ...events.refusal import Misuse, Refusal
from ...events.turns import OrderMoved
from ..commands.columns import LIKE
from ..commands.notation import pairs
from .damage import afflict
from .scene import Scene


def condition(scene: Scene[Any], command: Condition) -> None:
    afflict(scene, scene[command.target], command)


def order(scene: Scene[Any], command: Order) -> None:
    who, other = scene[command.target], scene[command.other]
    if who is other:
        raise Refusal(f"{who.name} cannot come {command.place} {who.name}.", "Name someone else.")
    scene.record(OrderMoved(who.id, other.id, command.place == "after"))


def leave(scene: Scene[Any], command: Leave) -> None:
    who = scene[command.target]
    if who.left and not command.back:
        raise Refusal(f"{who.name} has already left.", "--back brings them back.")
    if command.back and not who.left:
        raise Refusal(f"{who.name} has not left.", "Leave out --back.")
    scene.record(Returned(who.id) if command.back else Left(who.id, command.reason))


def note(scene: Scene[Any], command: Note) -> None:
    if not command.text.strip():
        raise Misuse("The note is empty.", 'Write it like note "rain begins".')
    scene.record(Noted(command.text, command.secret))


def rule(scene: Scene[Any], command: Rule) -> None:
    chosen = {name: choice for name, choice in pairs(command.rulings).items() if scene.has_ruling(name)}
    if not chosen:
        raise Refusal(f"{scene.rules.book.name} has no ruling {', '.join(pairs(command.rulings))}.")
    for name, choice in chosen.items():
        scene.record(RulingChanged(name, choice))


def define(scene: Scene[Any], command: Define) -> None:
    columns = tuple((column, value) for column, _, value in (key.partition("=") for key in command.keys))
    own = tuple([column for column in columns if column[0] != LIKE])
    scene.record(EquipmentDefined(command.kind, command.name, own, dict(columns).get(LIKE, "")))
    scene.tables = scene.rules.tables(scene.state)
