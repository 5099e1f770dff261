"""`cast`, for a game that has no rules of its own for it."""

from typing import Any

from ...events.commands import Cast, Command, RollDice
from ...events.deeds import RollMade, SpellCast
from ...events.refusal import Misuse
from ..commands.notation import amount
from ..commands.verbs import SPELL_FLAGS
from .damage import harm, mend
from .scene import Scene
from .system import Deed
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


def roll(scene: Scene[Any], command: RollDice) -> None:
    dice, under = amount(command.dice), command.under is not None
    goal = command.under if under else command.over
    if not dice.terms:
        raise Misuse(f"{dice} is no dice.", f"Write it like roll d20 roll={dice}.", field="dice")
    if under and command.over is not None:
        raise Misuse("--under and --over do not go together.", "Give one.", field="over")
    if goal is None and command.outcome:
        raise Misuse("The roll has no outcome to overrule.", "Add --under N or --over N.", field="outcome")
    mods = scene.mods()
    bonus = sum([size for _, size in mods])
    rolled = scene.roll_dice("roll", dice, scene[command.by] if command.by else None, bonus)
    total = rolled.shown + dice.plus + bonus
    if mods:
        scene.reckon("roll", [(str(dice), rolled.shown + dice.plus), *mods])
    scene.record(RollMade(f"{dice}" + f"{bonus:+}" * bool(bonus), total, command.text, command.by, command.secret))
    if goal is not None:
        needed = goal - dice.plus - bonus
        result = "success" if rolled.ask(lambda face: face <= needed if under else face >= needed) else "failure"
        scene.remark(f"needs {goal} or {'less' if under else 'more'}")
        scene.conclude(result)


SHARED_DEEDS: dict[type[Command], Deed[Any]] = {
    Cast: Deed(cast, SPELL_FLAGS, {"damage": 0, "heal": 0}),
    RollDice: Deed(roll, (), {"roll": 0}, outcomes=("success", "failure")),
}
"""What a game has unless it declares its own."""
