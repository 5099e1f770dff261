"""Losing hit points, and what happens at 0."""

from collections.abc import Mapping

from ... import kit
from ...kit import HP, Combatant, NoTables, Pool, Scene

SUCCESSES, FAILURES = "death-successes", "death-failures"
SAVES_ON = 10
ENOUGH = 3


def hurt(scene: Scene[NoTables], who: Combatant, points: int, by: str, *, critical: bool = False) -> None:
    lose(scene, who, kit.damage_taken(scene, who, points, by), by, critical=critical)


def lose(scene: Scene[NoTables], who: Combatant, points: int, by: str, *, critical: bool = False) -> None:
    had = who.pools[HP].now
    past_zero = max(0, kit.lose_hit_points(scene, who, points, by) - had)
    if who.pools[HP].now or not (had or past_zero) or "dead" in who.conditions:
        return
    if past_zero >= who.pools[HP].max:
        kit.kill(scene, who)
        return
    _fall(scene, who)
    if not had and "dying" in who.conditions:
        _count(scene, who, FAILURES, 2 if critical else 1)


def settle(scene: Scene[NoTables], who: Combatant, before: Mapping[str, Pool]) -> None:
    now, was = who.pools[HP].now, before[HP].now if HP in before else None
    if not now and was != 0 and "dead" not in who.conditions:
        _fall(scene, who)
    elif was is not None and now > was:
        scene.end(who, "dying", "unconscious")


def _fall(scene: Scene[NoTables], who: Combatant) -> None:
    if kit.lingers(who) and scene.ruling("death-saves") == "yes":
        start_dying(scene, who)
    else:
        kit.kill(scene, who)


def start_dying(scene: Scene[NoTables], who: Combatant) -> None:
    if knock_out := scene.system.conditions["unconscious"]:
        knock_out(scene, who)
    if "dying" not in who.conditions:
        scene.record(kit.ConditionGained(who.id, "dying"))


def condition_ended(scene: Scene[NoTables], who: Combatant, name: str) -> None:
    if name == "dying":
        scene.end(who, SUCCESSES, FAILURES)


def death_save(scene: Scene[NoTables], who: Combatant) -> None:
    if "dying" not in who.conditions:
        return
    face = kit.roll_against_death(scene, who).total
    scene.record(kit.Checked(who.id, "death save", face, SAVES_ON, "success" if face >= SAVES_ON else "failure"))
    count_death_save(scene, who, face, passed=face >= SAVES_ON)


def count_death_save(scene: Scene[NoTables], who: Combatant, face: int, *, passed: bool) -> None:
    if face == 20:
        kit.restore(scene, who, HP, 1)
        scene.end(who, "dying", "unconscious")
    elif passed and face > 1:
        _count(scene, who, SUCCESSES, 1)
    else:
        _count(scene, who, FAILURES, 2 if face == 1 else 1)


def _count(scene: Scene[NoTables], who: Combatant, tally: str, more: int) -> None:
    level = who.level(tally) + more
    if level < ENOUGH:
        scene.record(kit.ConditionGained(who.id, tally, level=level))
    elif tally == FAILURES:
        kit.kill(scene, who)
    else:
        scene.end(who, "dying")
