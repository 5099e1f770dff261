"""Initiative, and what the start and the end of a turn bring."""

from ...kit import ActionsLost, Combatant, Marked, StatSet, restore
from .checks import is_rerolled, roll_check
from .conditions import can_act, set_level
from .dying import HP, recovery_check, settle
from .holds import end_holds
from .persistent import suffer_persistent
from .reactions import DELAYING, keep_last_reaction, regain_reactions
from .shields import RAISED
from .statistics import base, modifiers_to
from .tables import Scene

ACTIONS = 3
QUICKENED, DELAYED = "quickened", "delayed"
"""Marks of one turn: that it began quickened, and that its end has already come, with `delay`."""


def roll_initiative(scene: Scene, who: Combatant) -> None:
    if "init" not in who.stats:
        perception, modifiers = base(who, "perception"), modifiers_to(who, "perception")
        reroll = is_rerolled(scene, who, "init")
        check = roll_check(scene, who, "init", perception, modifiers, what="initiative", reroll=reroll, personal=True)
        scene.record(StatSet(who.id, "init", check.die.total + check.bonus))


def initiative(_: Scene, who: Combatant) -> tuple[int, ...]:
    return who.stat("init"), not who.in_party


def allowance(_: Scene, who: Combatant) -> int:
    return ACTIONS if can_act(who) else 0


def extra_actions(who: Combatant) -> int:
    return bool(who.mark(QUICKENED))


def start_turn(scene: Scene, who: Combatant) -> None:
    keep_last_reaction(scene, who)
    scene.end(who, RAISED, DELAYING)
    before = who.pools
    if who.stat("fast-healing") and restore(scene, who, HP, who.stat("fast-healing")):
        settle(scene, who, before)
    if "dying" in who.conditions:
        recovery_check(scene, who)
    if not who.gone:
        _gain_actions(scene, who)
        regain_reactions(scene, who)


def _gain_actions(scene: Scene, who: Combatant) -> None:
    if "quickened" in who.conditions:
        scene.record(Marked(who.id, QUICKENED, for_turn=True))
    actions = (who.stat("actions") or ACTIONS) + extra_actions(who)
    stunned = min(actions, who.level("stunned"))
    if lost := min(actions, max(stunned, who.level("slowed"))):
        scene.record(ActionsLost(who.id, lost))
    if stunned:
        set_level(scene, who, "stunned", who.level("stunned") - stunned)


def end_turn(scene: Scene, who: Combatant) -> None:
    if who.conditions and not who.gone and not who.mark(DELAYED):
        suffer_persistent(scene, who)
        fear = who.conditions.get("frightened")
        if fear and (fear.edge, fear.of, fear.turn) != ("end", who.id, who.turns):
            set_level(scene, who, "frightened", fear.level - 1)
    end_holds(scene, lambda hold: scene[hold.holder].gone or (hold.holder == who.id and hold.turn <= who.turns))
