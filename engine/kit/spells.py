"""`cast`, for a game that has no rules of its own for it."""

from typing import Any

from ...events.commands import Cast
from ...events.event_types import SpellCast
from ...events.refusal import Misuse
from .damage import harm, mend
from .scene import Scene
from .turns import require_able, spend


def cast(scene: Scene[Any], command: Cast) -> None:
    """A spell that takes one action and cannot fail. A game that knows more makes its own of the two steps."""
    who = scene[command.who]
    require_able(scene, who)
    spend(scene, who, 1)
    begin_spell(scene, command)
    work_spell(scene, command)


def begin_spell(scene: Scene[Any], command: Cast) -> None:
    effects = [flag for flag, given in (("--damage", command.damage), ("--heal", command.heal)) if given]
    if len(effects) > 1:
        raise Misuse("--damage and --heal do not go together.", "Give one, and record the other by hand.", field="heal")
    if effects and not command.targets:
        raise Misuse(f"{effects[0]} needs a target.", "Add --at WHO.", field="targets")
    if command.pool and not effects:
        raise Misuse("--pool goes with --damage or --heal.", "Add one, or leave it out.", field="pool")
    target, *others = [scene[who].id for who in command.targets] or [""]
    scene.record(SpellCast(command.who, command.spell, target, tuple(others)))


def work_spell(scene: Scene[Any], command: Cast) -> None:
    """The damage or the healing, rolled once for all the targets."""
    who = scene[command.who]
    if command.damage:
        points = scene.roll_amount("damage", command.damage, who)
        for target in command.targets:
            harm(scene, scene[target], points, command.pool, who.id)
    elif command.heal:
        points = scene.roll_amount("heal", command.heal, who)
        for target in command.targets:
            mend(scene, scene[target], points, command.pool)
