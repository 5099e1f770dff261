"""Taking damage, and what happens at 0 hit points."""

from collections.abc import Mapping

from ... import kit
from ...kit import HP, TEMP, Combatant, OrderMoved, Pool, kill, lose_hit_points
from .checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, flat_check
from .conditions import end_holds, impose, knock_prone, set_level, takes_hold
from .reactions import has_feat
from .regeneration import regenerates
from .shields import RAISED, let_fall, lower_if_useless
from .tables import Scene

DEATH = 4
OWN_HARDNESS = "own-hardness"
RECOVERY = {CRITICAL_SUCCESS: -2, SUCCESS: -1, FAILURE: 1, CRITICAL_FAILURE: 2}


def past_hardness(who: Combatant, points: int) -> int:
    return max(0, points - who.stat(OWN_HARDNESS))


def show_hardness(scene: Scene, who: Combatant, points: int) -> None:
    if stopped := points - past_hardness(who, points):
        scene.remark(f"{who.name}'s hardness stops {stopped}")


def lingers(who: Combatant) -> bool:
    return kit.lingers(who) or regenerates(who)


def take_damage(
    scene: Scene, who: Combatant, points: int, by: str = "", *, critical: bool = False, nonlethal: bool = False
) -> None:
    was_up, step = who.pools[HP].now > 0, 2 if critical else 1
    points = kit.damage_taken(scene, who, points, by)
    is_massive, to_spare = points >= 2 * who.pools[HP].max, who.pools[HP].now + who.pools[TEMP].now - 1
    if was_up and points > to_spare and not is_massive and _is_spared(scene, "fall", who):
        scene.remark(f"{who.name} is dealt {points}, and stays at 1 HP")
        points = to_spare
    past_temp = lose_hit_points(scene, who, points, by)
    if not points or "dead" in who.conditions:
        return
    if is_massive:
        scene.remark(f"{points} in one blow is twice {who.name}'s hit points or more")
        die(scene, who)
    elif not (was_up or past_temp):
        return
    elif "dying" in who.conditions:
        _set_dying(scene, who, who.level("dying") + step + _wounded(scene, who, "damage", "always"))
    elif who.pools[HP].now:
        scene.end(who, "unconscious")
    else:
        _fall(scene, who, critical=critical, nonlethal=nonlethal)
        if was_up:
            _move_before_the_turn(scene, who)


def _is_spared(scene: Scene, fate: str, who: Combatant) -> bool:
    """By an ability, and this once."""
    if spared := bool(scene.additions(fate, None, who)):
        scene.moment_is_over()
    return spared


def _fall(scene: Scene, who: Combatant, *, critical: bool = False, nonlethal: bool = False) -> None:
    if not (nonlethal or lingers(who)):
        die(scene, who)
        return
    if "unconscious" in who.conditions or takes_hold(scene, who, "unconscious"):
        knock_out(scene, who)
    elif nonlethal:
        scene.warn(f"{who.name} is still up at 0 HP. `condition {who.name} dead` takes them out of the fight.")
    if not nonlethal and takes_hold(scene, who, "dying"):
        _set_dying(scene, who, (2 if critical else 1) + who.level("wounded"))


def _move_before_the_turn(scene: Scene, who: Combatant) -> None:
    if scene.state.turn not in ("", who.id) and lingers(who) and not who.gone:
        scene.record(OrderMoved(who.id, scene.state.turn, passed=True))


def knock_out(scene: Scene, who: Combatant) -> None:
    if not kit.knock_out(scene, who):
        return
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
    if "wounded" not in who.conditions or scene.ruling("wounded-adds") not in rulings:
        return 0
    scene.remark(f"wounded adds {who.level('wounded')}")
    return who.level("wounded")


def _set_dying(scene: Scene, who: Combatant, level: int) -> None:
    if regenerates(who):
        level = min(level, DEATH - 1)
    if level > who.level("dying") and _is_spared(scene, "dying", who):
        if "dying" in who.conditions:  # and not by `scene.end`, which would leave them wounded
            scene.record(kit.ConditionEnded(who.id, "dying"))
        return
    set_level(scene, who, "dying", level)
    die_if_due(scene, who)


def die_if_due(scene: Scene, who: Combatant) -> None:
    limit = DEATH + 1 if has_feat(who, "diehard") else DEATH
    if who.level("dying") >= limit - who.level("doomed"):
        die(scene, who)


def recovery_check(scene: Scene, who: Combatant) -> None:
    level = who.level("dying")
    dc = level + (9 if has_feat(who, "toughness") else 10)
    change = RECOVERY[flat_check(scene, who, "recovery", dc, "recovery check")]
    _set_dying(scene, who, level + change + (_wounded(scene, who, "always") if change > 0 else 0))


def stop_dying(scene: Scene, who: Combatant) -> None:
    """Called once `dying` has ended, in whatever way."""
    if "dead" not in who.conditions:
        impose(scene, who, "wounded", who.level("wounded") + 1)
        if who.pools[HP].now:
            scene.end(who, "unconscious")


def settle(scene: Scene, who: Combatant, before: Mapping[str, Pool]) -> None:
    """After hit points were healed, or they or a shield's were changed by hand."""
    now, was = who.pools[HP].now, before[HP].now if HP in before else None
    lower_if_useless(scene, who)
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
