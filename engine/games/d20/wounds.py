"""Losing hit points, and what happens at 0."""

from collections.abc import Mapping

from ...kit import (
    Checked,
    Combatant,
    ConditionGained,
    FellUnconscious,
    NoTables,
    Pool,
    Rolled,
    Scene,
    Unharmed,
    kill,
    restore,
    wound,
)
from .sheet import HP, TEMP

SUCCESSES, FAILURES = "death-successes", "death-failures"
SAVES_ON = 10
ENOUGH = 3


def hurt(scene: Scene[NoTables], who: Combatant, points: int, by: str, *, critical: bool = False) -> None:
    was_up = who.pools[HP].now > 0
    left = points - wound(scene, who, TEMP, points, by)
    left -= wound(scene, who, HP, left, by)
    if left:
        scene.remark(f"{who.name} is dealt {points} in all")
    if not points:
        scene.record(Unharmed(who.id))
    if who.pools[HP].now or not (was_up or left) or "dead" in who.conditions:
        return
    if left >= who.pools[HP].max:
        kill(scene, who)
        return
    _fall(scene, who)
    if not was_up and "dying" in who.conditions:
        _count(scene, who, FAILURES, 2 if critical else 1)


def settle(scene: Scene[NoTables], who: Combatant, before: Mapping[str, Pool]) -> None:
    now, was = who.pools[HP].now, before[HP].now if HP in before else None
    if not now and was != 0 and "dead" not in who.conditions:
        _fall(scene, who)
    elif was is not None and now > was:
        scene.end(who, "dying", "unconscious")


def _fall(scene: Scene[NoTables], who: Combatant) -> None:
    lingers = who.stats.get("dies", "dying" if who.in_party else "zero") == "dying"
    if lingers and scene.ruling("death-saves") == "yes":
        start_dying(scene, who)
    else:
        kill(scene, who)


def knock_out(scene: Scene[NoTables], who: Combatant) -> None:
    if "unconscious" not in who.conditions:
        scene.record(FellUnconscious(who.id))


def start_dying(scene: Scene[NoTables], who: Combatant) -> None:
    knock_out(scene, who)
    if "dying" not in who.conditions:
        scene.record(ConditionGained(who.id, "dying"))


def condition_ended(scene: Scene[NoTables], who: Combatant, name: str) -> None:
    if name == "dying":
        scene.end(who, SUCCESSES, FAILURES)


def death_save(scene: Scene[NoTables], who: Combatant) -> None:
    if "dying" not in who.conditions:
        return
    # One `round` can start two of their turns: the last of the old round, and the first of the new.
    again = any(type(event) is Rolled and event.name == "death" and event.who == who.id for event in scene.events)
    face = scene.roll("second-death" if again else "death", 20, who, personal=True).total
    scene.record(Checked(who.id, "death save", face, SAVES_ON, "success" if face >= SAVES_ON else "failure"))
    if face == 20:
        restore(scene, who, HP, 1)
        scene.end(who, "dying", "unconscious")
    elif face >= SAVES_ON:
        _count(scene, who, SUCCESSES, 1)
    else:
        _count(scene, who, FAILURES, 2 if face == 1 else 1)


def _count(scene: Scene[NoTables], who: Combatant, tally: str, more: int) -> None:
    level = who.level(tally) + more
    if level < ENOUGH:
        scene.record(ConditionGained(who.id, tally, level=level))
    elif tally == FAILURES:
        kill(scene, who)
    else:
        scene.end(who, "dying")
