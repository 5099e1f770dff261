"""Initiative, frames, and what happens as a turn starts."""

from ...events.combatants import Healed, StatSet
from ...events.turns import ActionsLost
from ...events.working import Checked
from ...projections.state import Combatant
from ..wear import wound
from .fighter import FRAMES, HP, LP, conscious, modifier
from .tables import Frame
from .wounds import fell

WAKES_ON = 15
LOST_ON_A_FAILED_DEATH_ROLL = 5


def _quickness(who: Combatant) -> int:
    return max(modifier(who, "dex"), modifier(who, "wis"))


def roll_initiative(scene: Frame, who: Combatant) -> None:
    if "init" not in who.stats:
        die = scene.roll("init", 20, who, bonus=_quickness(who), personal=True)
        scene.record(
            StatSet(who.id, "init", scene.reckon("initiative", [("die", die.total), ("Dex or Wis", _quickness(who))]))
        )


def initiative(_: Frame, who: Combatant) -> tuple[int, ...]:
    return who.stat("init"), _quickness(who)


def allowance(_: Frame, who: Combatant) -> int:
    return FRAMES if conscious(who) and "stunned" not in who.conditions else 0


def start_turn(scene: Frame, who: Combatant) -> None:
    if not who.conditions:
        return
    if "stunned" in who.conditions:
        scene.record(ActionsLost(who.id, FRAMES))
    elif "staggered" in who.conditions:
        scene.record(ActionsLost(who.id, min(FRAMES, who.conditions["staggered"].level)))
    scene.end(who, "staggered", "stunned")
    if "unconscious" in who.conditions and who.pools[HP].now == 0:
        _roll_for_life(scene, who)


def _roll_for_life(scene: Frame, who: Combatant) -> None:
    con = modifier(who, "con")
    die = scene.roll("death", 20, who, bonus=con, personal=True)
    wakes = not die.at_most(WAKES_ON - con - 1)
    total = scene.reckon("death roll", [("die", die.shown), ("Con", con)])
    scene.record(Checked(who.id, "death roll", total, WAKES_ON, "success" if wakes else "failure"))
    if wakes:
        scene.record(Healed(who.id, HP, 1))
        scene.end(who, "unconscious")
    else:
        wound(scene, who, LP, LOST_ON_A_FAILED_DEATH_ROLL)
        fell(scene, who)
