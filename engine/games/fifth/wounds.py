"""Losing and regaining hit points. At 0 it is as in the d20 game, but for trolls, zombies and a merciful blow."""

import re
from collections.abc import Collection, Mapping

from ... import kit
from ...kit import HP, NONE, TEMP, Combatant, Pool, Refusal
from ..d20 import wounds as d20
from .conditions import check_concentration, impose, knock_out
from .rolls import is_saved_anyway, meets, roll_save, saves
from .stats import Scene

UNREGENERATED = "unregenerated"
"""A choice of the key `dies`: only by starting a turn at 0 hit points, and not regenerating."""
STOPPED = "regeneration-stopped"
FORTITUDE = "undead-fortitude"


def rises(who: Combatant) -> bool:
    return who.stats.get("dies") == UNREGENERATED


def hurt(
    scene: Scene,
    who: Combatant,
    points: int,
    by: str,
    kinds: Collection[str] = (),
    *,
    critical: bool = False,
    nonlethal: bool = False,
) -> None:
    """`kinds` are the types of which they take any."""
    to_fall = who.pools[HP].now + who.pools[TEMP].now
    falls = who.pools[HP].now > 0 and points >= to_fall and "dead" not in who.conditions
    if not set(kinds).isdisjoint(_regeneration(who)[1]) and not who.mark(STOPPED):
        scene.record(kit.Marked(who.id, STOPPED))
        scene.record(kit.Fact(STOPPED, "{who} will not regenerate next turn.", who.id, tone="quiet"))
    if falls and nonlethal:
        kit.lose_hit_points(scene, who, to_fall - 1, by)
        impose(scene, who, "unconscious")
    elif falls and not critical and "radiant" not in kinds and _has_fortitude(scene, who, points):
        kit.lose_hit_points(scene, who, to_fall - 1, by)
    elif rises(who):
        kit.lose_hit_points(scene, who, points, by)
        if falls:
            knock_out(scene, who)
    else:
        d20.lose(scene, who, points, by, critical=critical)
    if points:
        check_concentration(scene, who, points)


def _has_fortitude(scene: Scene, who: Combatant, blow: int) -> bool:
    if stands := FORTITUDE in who.abilities and saves(scene, who, "con", 5 + blow, FORTITUDE):
        scene.count_use(who.id, FORTITUDE)
        scene.record(kit.Fact(FORTITUDE, "{who} refuses to fall.", who.id, seen="all", tone="warning"))
    return stands


def settle(scene: Scene, who: Combatant, before: Mapping[str, Pool]) -> None:
    """Healing does not end a sleep, or any other unconsciousness that has an end of its own."""
    if HP in before and who.pools[HP].now > before[HP].now:
        scene.end(who, "dying")
        scene.end_where(who, lambda name, held: name == "unconscious" and not (held.timed or held.origin))
    elif not rises(who) or who.pools[HP].now:
        d20.settle(scene, who, before)
    elif "dead" not in who.conditions:
        knock_out(scene, who)


def regain(scene: Scene, who: Combatant, points: int) -> None:
    added = scene.additions("healing", None, who)
    if barred := [each.name for each in added if each.hook]:
        scene.record(kit.Fact("no-healing", "{who} cannot be healed ({detail}).", who.id, detail=barred[0]))
    else:
        kit.mend(scene, who, max(0, points + kit.sum_of(scene.terms_of(added))))


def read_regeneration(text: str) -> str:
    if not re.fullmatch(rf"{NONE}|[0-9]{{1,4}}(?: unless [a-z, ]+)?", words := " ".join(text.casefold().split())):
        raise Refusal(f'The regeneration "{text}" cannot be read.', 'Write it like 10, or "15 unless acid or fire".')
    return words


def _regeneration(who: Combatant) -> tuple[int, list[str]]:
    """How many points, and the types that stop it for a turn."""
    points, *words = str(who.stats.get("regeneration") or NONE).replace(",", " ").split()
    return int(points) if points != NONE else 0, words[1:]


def regenerate(scene: Scene, who: Combatant) -> None:
    points, stopped = _regeneration(who)[0], who.mark(STOPPED)
    if stopped:
        scene.record(kit.Marked(who.id, STOPPED, 0))
        scene.record(kit.Fact(STOPPED, "{who} does not regenerate.", who.id, seen="all"))
    elif points and (who.pools[HP].now or rises(who)) and who.pools[HP].now < who.pools[HP].max:
        regain(scene, who, points)
    if rises(who) and not who.pools[HP].now:
        kit.kill(scene, who)


def death_save(scene: Scene, who: Combatant) -> None:
    if "dying" in who.conditions:
        # One `round` can start two of their turns, and the second save goes by either name.
        is_second = ("death", who.id) in scene.dice_thrown and not scene.dice.has(scene.next_die("death", who.id))
        check = roll_save(scene, who, "death", "second-death" if is_second else "death", (), ())
        natural = check.die.ask(lambda face: face if face in (1, 20) else d20.SAVES_ON)
        if natural != d20.SAVES_ON:
            scene.remark(f"{who.name}'s death save is a natural {natural}")
        passed = natural == d20.SAVES_ON and (
            meets(scene, check, d20.SAVES_ON, "death save") or is_saved_anyway(scene, who, "death")
        )
        d20.count_death_save(scene, who, natural, passed=passed)
