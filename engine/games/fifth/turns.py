"""What a turn holds: an action with its attacks, a bonus action, and one spell slot. To go past any is a warning."""

from collections.abc import Callable

from ... import kit
from ...kit import Combatant, Marked, Misuse
from .conditions import CONCENTRATING
from .stats import Scene, attacks_of

BONUS_ACTION = "bonus-action"
ATTACKS_LEFT, MORE_ACTIONS, SLOTS_SPENT = "attacks-left", "more-actions", "slots-spent"


def _count(who: Combatant, mark: str) -> int:
    count = who.turn_marks.get(mark)
    return count if type(count) is int else 0


def _begin(scene: Scene, who: Combatant) -> None:
    """Their turn starts first, since that may end what bars them."""
    kit.require_able(scene, who, ("dead",))
    kit.take_turn(scene, who)
    kit.require_able(scene, who)


def spend_action(scene: Scene, who: Combatant, count: int = 1) -> None:
    _begin(scene, who)
    kit.spend(scene, who, count)
    allowed = 1 + _count(who, MORE_ACTIONS) + kit.sum_of(scene.house_terms("actions", None, who))
    if count and scene.state.turn == who.id and "actions" not in who.stats and who.used > allowed:
        scene.warn(f"{who.name} has already taken an action this turn.")


def spend_for_ability(scene: Scene, who: Combatant, count: int) -> None:
    """One that a Multiattack names is part of that action, whether it comes before the attacks or among them."""
    if getattr(scene.command, "ability", "") not in who.listed("multiattack"):
        spend_action(scene, who, count)
        return
    _begin(scene, who)
    is_begun = ATTACKS_LEFT in who.turn_marks and scene.state.turn == who.id
    spend_action(scene, who, 0 if is_begun else count)
    left = _count(who, ATTACKS_LEFT) if is_begun else attacks_of(who)
    scene.record(Marked(who.id, ATTACKS_LEFT, max(0, left - who.stat("replaces")), for_turn=True))


def spend_attack(scene: Scene, who: Combatant) -> None:
    """The first takes the action, and the rest of that action's are free."""
    _begin(scene, who)
    left = _count(who, ATTACKS_LEFT) if scene.state.turn == who.id else 0
    spend_action(scene, who, 0 if left else 1)
    if left or attacks_of(who) > 1 or "multiattack" in who.stats:
        scene.record(Marked(who.id, ATTACKS_LEFT, (left or attacks_of(who)) - 1, for_turn=True))


def next_attack(scene: Scene, who: Combatant) -> int | None:
    """Its place among those of its action, from 0, if the turn holds another. Haste's action is one attack."""
    own = 1 + _count(who, MORE_ACTIONS)
    if (left := _count(who, ATTACKS_LEFT)) and who.used <= own:
        return attacks_of(who) - left
    has_an_action = who.used < own or (who.conditions and who.used < own + scene.house_sum("actions", who, who))
    return 0 if has_an_action else None


def what_is_left(_: Scene, who: Combatant) -> str:
    if attacks := _count(who, ATTACKS_LEFT):
        return "1 attack left" if attacks == 1 else f"{attacks} attacks left"
    if who.used > _count(who, MORE_ACTIONS):
        return "action used"
    return f"{attacks_of(who)} attacks" if attacks_of(who) > 1 else ""


def spend_bonus_action(scene: Scene, who: Combatant, _: int = 1) -> None:
    _begin(scene, who)
    if scene.state.turn != who.id:
        scene.warn(f"{who.name} acts out of turn.")
    elif BONUS_ACTION in who.deeds:
        scene.warn(f"{who.name} has already taken a bonus action this turn.")
    kit.spend(scene, who, 0, BONUS_ACTION)


def spend_reaction(scene: Scene, who: Combatant, _: int = 1) -> None:
    if "no-reactions" in who.conditions:
        scene.forbid("no-reactions", f"{who.name} can take no reaction just now.")
    kit.pay_reaction(scene, who)


def cost_flagged(*, reaction: bool, bonus: bool) -> str:
    """What --reaction or --bonus says that a command takes, in place of its usual cost."""
    if reaction and bonus:
        raise Misuse("--reaction and --bonus do not go together.", "Give one.", field="bonus")
    return "reaction" if reaction else "bonus action" if bonus else ""


FLAGGED_COSTS: dict[str, Callable[[Scene, Combatant], None]] = {
    "reaction": spend_reaction,
    "bonus action": spend_bonus_action,
}


def grant_action(scene: Scene, who: Combatant, _: str) -> None:
    scene.record(Marked(who.id, MORE_ACTIONS, _count(who, MORE_ACTIONS) + 1, for_turn=True))


def count_slot(scene: Scene, who: Combatant) -> None:
    if scene.state.turn == who.id:
        if _count(who, SLOTS_SPENT):
            scene.warn(f"{who.name} has already spent a spell slot this turn.")
        scene.record(Marked(who.id, SLOTS_SPENT, for_turn=True))


def _takes_long(unit: str) -> Callable[[Scene, Combatant, int], None]:
    def pay(scene: Scene, who: Combatant, count: int) -> None:
        if scene.state.turns_kept:
            spend_action(scene, who)
        scene.remark(f"it takes {count} {unit} to cast")

    return pay


COSTS: dict[str, Callable[[Scene, Combatant, int], None]] = {
    "action": spend_for_ability,
    BONUS_ACTION: spend_bonus_action,
    "reaction": spend_reaction,
    "concentration": lambda scene, who, _: scene.end(who, CONCENTRATING),
    "minute": _takes_long("min"),
    "hour": _takes_long("h"),
}
