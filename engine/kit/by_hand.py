"""The rules of the commands that every game shares, such as `condition`, `roll`, `rest` and `encounter`."""

from typing import Any, cast

from ... import events
from ...events.commands import ChangeFight, Condition, Define, Encounter, Leave, Note, Order, Rest, RollDice, Rule
from ...events.event_types import DicePolicy
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant, Held
from ..commands.notation import amount, pairs
from ..commands.table_columns import LIKE
from .conditions import afflict
from .damage import restore
from .scene import Scene, sum_of
from .sheets import reroll_initiative
from .turns import fix_order
from .uses import restore_uses


def condition(scene: Scene[Any], command: Condition) -> None:
    afflict(scene, scene[command.target], command)


def order(scene: Scene[Any], command: Order) -> None:
    who, other = scene[command.target], scene[command.other]
    if who is other:
        raise Refusal(f"{who.name} cannot come {command.place} {who.name}.", "Name someone else.")
    scene.record(events.OrderMoved(who.id, other.id, command.place == "after"))


def leave(scene: Scene[Any], command: Leave) -> None:
    who = scene[command.target]
    if who.left and not command.back:
        raise Refusal(f"{who.name} has already left.", "--back brings them back.")
    if command.back and not who.left:
        raise Refusal(f"{who.name} has not left.", "Leave out --back.")
    scene.record(events.Returned(who.id) if command.back else events.Left(who.id, command.reason))


def note(scene: Scene[Any], command: Note) -> None:
    if not command.text.strip():
        raise Misuse("The note is empty.", 'Write it like note "rain begins".')
    scene.record(events.Noted(command.text, command.secret))


def rule(scene: Scene[Any], command: Rule) -> None:
    chosen = {name: choice for name, choice in pairs(command.rulings).items() if scene.has_ruling(name)}
    if not chosen:
        raise Refusal(f"{scene.rules.book.name} has no ruling {', '.join(pairs(command.rulings))}.")
    for name, choice in chosen.items():
        scene.record(events.RulingChanged(name, choice))


def change_fight(scene: Scene[Any], command: ChangeFight) -> None:
    if not command.title and not command.dice:
        raise Misuse("Nothing is given to change.", "Give --title or --dice. `new` starts another fight.")
    scene.record(events.FightChanged(command.title, cast(DicePolicy, command.dice)))


def define(scene: Scene[Any], command: Define) -> None:
    columns = tuple((column, value) for column, _, value in (key.partition("=") for key in command.keys))
    own = tuple([column for column in columns if column[0] != LIKE])
    scene.record(events.EquipmentDefined(command.kind, command.name, own, dict(columns).get(LIKE, "")))
    scene.tables = scene.rules.tables(scene.state)


def encounter(scene: Scene[Any], command: Encounter) -> None:
    system = scene.system
    leaving = {id for id, who in scene.state.combatants.items() if not who.in_party}
    if system.end_encounter:
        for who in scene.state.combatants.values():
            if who.in_party:
                system.end_encounter(scene, who)
    scene.record(events.EncounterBegan(command.name))
    for who in scene.state.combatants.values():
        scene.end_where(who, lambda _, held: _is_over(held, leaving))
        restore_uses(scene, [who], "turn", "own-turn", "round", "encounter", "recharge")
        _forget(scene, who, leaving)
        if not who.gone:
            reroll_initiative(scene, who)
    if system.join:
        fix_order(scene)


def _is_over(held: Held, leaving: set[str]) -> bool:
    return held.timed or held.against in leaving or bool(held.origin and held.origin.during and held.source in leaving)


def _forget(scene: Scene[Any], who: Combatant, leaving: set[str]) -> None:
    """Take those who leave out of any list of names on a sheet."""
    for stat in who.stats:
        if not leaving.isdisjoint(who.listed(stat)):
            scene.record(
                events.StatSet(who.id, stat, tuple([each for each in who.listed(stat) if each not in leaving]))
            )


def rest(scene: Scene[Any], command: Rest) -> None:
    resting = [scene[who] for who in dict.fromkeys(command.targets)] or [
        who for who in scene.state.combatants.values() if who.in_party and not who.gone
    ]
    if not resting:
        raise Refusal("Nobody of the party is here to rest.", "Name who rests, or `set WHO side=party`.")
    if command.pool and not any(command.pool in who.pools for who in resting):
        raise Refusal(f"Nobody who rests has {command.pool}.", "`status WHO` shows what they have.")
    scene.record(events.Rested(tuple([who.id for who in resting])))
    for who in resting:
        if "dead" in who.conditions:
            scene.forbid("target-dead", f"{who.name} is dead.", "`undo` or `amend` if that is a mistake.")
        scene.end_where(who, lambda _, held: held.timed)
        before = who.pools
        for name, points in scene.system.rest_gives(scene, who).items():
            if name == command.pool or not (command.pool or name in scene.system.wording.passing):
                restore(scene, who, name, points)
        if who.pools is not before:
            scene.system.settle(scene, who, before)
        if scene.system.rest:
            scene.system.rest(scene, who)


def roll(scene: Scene[Any], command: RollDice) -> None:
    dice, under = amount(command.dice), command.under is not None
    goal = command.under if under else command.over
    if not dice.terms:
        raise Misuse(f"{dice} has no dice to roll.", f"Write it like roll d20 roll={dice}.", field="dice")
    if under and command.over is not None:
        raise Misuse("--under and --over do not go together.", "Give one.", field="over")
    if goal is None and command.outcome:
        raise Misuse("The roll has no outcome to overrule.", "Add --under N or --over N.", field="outcome")
    mods = scene.mods()
    bonus = sum_of(mods)
    rolled = scene.roll_dice("roll", dice, scene[command.by] if command.by else None, bonus)
    total = rolled.shown + dice.plus + bonus
    if mods:
        scene.reckon("roll", [(str(dice), rolled.shown + dice.plus), *mods])
    notation = f"{dice}{bonus:+}" if bonus else str(dice)
    scene.record(events.RollMade(notation, total, command.text, command.by, command.secret))
    if goal is not None:
        needed = goal - dice.plus - bonus
        result = "success" if rolled.ask(lambda face: face <= needed if under else face >= needed) else "failure"
        scene.remark(f"needs {goal} or {'less' if under else 'more'}")
        scene.conclude(result)
