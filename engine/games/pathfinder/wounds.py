"""Taking damage, and what happens at 0 hit points."""

from collections.abc import Mapping

from ...kit import Combatant, FellUnconscious, OrderMoved, Pool, Unharmed, kill, wound
from .checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, flat_check
from .conditions import end_holds, impose, knock_prone, set_level, takes_hold
from .reactions import has_feat
from .shields import RAISED, let_fall
from .tables import Scene

HP, TEMP = "hp", "temp"
DEATH = 4
RECOVERY = {CRITICAL_SUCCESS: -2, SUCCESS: -1, FAILURE: 1, CRITICAL_FAILURE: 2}


def take_damage(
    scene: Scene, who: Combatant, points: int, by: str = "", *, critical: bool = False, nonlethal: bool = False
) -> None:
    if not points:
        scene.record(Unharmed(who.id))
        return
    was_up = who.pools[HP].now > 0
    past_temp = points - wound(scene, who, TEMP, points, by)
    if wound(scene, who, HP, past_temp, by) < past_temp:
        scene.remark(f"{who.name} is dealt {points} in all")
    if "dead" in who.conditions:
        return
    if points >= 2 * who.pools[HP].max:
        scene.remark(f"{points} in one blow is twice {who.name}'s hit points or more")
        die(scene, who)
    elif not (was_up or past_temp):
        return
    elif "dying" in who.conditions:
        _set_dying(scene, who, who.level("dying") + 1 + critical + _wounded(scene, who, "damage", "always"))
    elif who.pools[HP].now:
        scene.end(who, "unconscious")
    else:
        _fall(scene, who, critical=critical, nonlethal=nonlethal)
        if was_up:
            _move_before_the_turn(scene, who)


def _lingers(who: Combatant) -> bool:
    return who.stats.get("dies", "dying" if who.in_party else "zero") == "dying"


def _fall(scene: Scene, who: Combatant, *, critical: bool = False, nonlethal: bool = False) -> None:
    if not (nonlethal or _lingers(who)):
        die(scene, who)
        return
    if "unconscious" in who.conditions or takes_hold(scene, who, "unconscious"):
        knock_out(scene, who)
    elif nonlethal:
        scene.warn(f"{who.name} is still up at 0 HP. `condition {who.name} dead` takes them out of the fight.")
    if not nonlethal and takes_hold(scene, who, "dying"):
        _set_dying(scene, who, 1 + critical + who.level("wounded"))


def _move_before_the_turn(scene: Scene, who: Combatant) -> None:
    if scene.state.turn not in ("", who.id) and _lingers(who) and not who.gone:
        scene.record(OrderMoved(who.id, scene.state.turn, passed=True))


def knock_out(scene: Scene, who: Combatant) -> None:
    if "unconscious" in who.conditions:
        return
    scene.record(FellUnconscious(who.id))
    knock_prone(scene, who)
    scene.end(who, RAISED)
    if who.shield and "buckler" not in who.shield.name and scene.ruling("fallen-shield") == "dropped":
        let_fall(scene, who, who.shield)
    end_holds(scene, lambda hold: hold.holder == who.id)


def die(scene: Scene, who: Combatant) -> None:
    kill(scene, who)
    end_holds(scene, lambda hold: hold.holder == who.id)


def _wounded(scene: Scene, who: Combatant, *rulings: str) -> int:
    """What `wounded` adds to a rise in dying, under these choices of the ruling."""
    adds = "wounded" in who.conditions and scene.ruling("wounded-adds") in rulings
    if adds:
        scene.remark(f"wounded adds {who.level('wounded')}")
    return who.level("wounded") * adds


def _set_dying(scene: Scene, who: Combatant, level: int) -> None:
    set_level(scene, who, "dying", level)
    die_if_due(scene, who)


def die_if_due(scene: Scene, who: Combatant) -> None:
    if who.level("dying") >= DEATH + has_feat(who, "diehard") - who.level("doomed"):
        die(scene, who)


def recovery_check(scene: Scene, who: Combatant) -> None:
    level = who.level("dying")
    change = RECOVERY[flat_check(scene, who, "recovery", 10 + level - has_feat(who, "toughness"), "recovery check")]
    _set_dying(scene, who, level + change + (_wounded(scene, who, "always") if change > 0 else 0))


def stop_dying(scene: Scene, who: Combatant) -> None:
    """Called once `dying` has ended, in whatever way."""
    if "dead" not in who.conditions:
        impose(scene, who, "wounded", who.level("wounded") + 1)
        if who.pools[HP].now:
            scene.end(who, "unconscious")


def settle(scene: Scene, who: Combatant, before: Mapping[str, Pool]) -> None:
    """After hit points were healed, or changed by hand."""
    now, was = who.pools[HP].now, before[HP].now if HP in before else None
    if "dead" in who.conditions:
        return
    if was is not None and now > was:
        scene.end(who, "dying", "unconscious")
        if now == who.pools[HP].max:
            scene.end(who, "persistent-bleed")
    elif not now and was != 0:
        _fall(scene, who)
        if was:
            _move_before_the_turn(scene, who)
