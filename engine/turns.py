"""Rounds and turns, as every game keeps them."""

from typing import Any

from ..events.commands import Attack, Bash, Disarm, Next, Recover, Round
from ..events.refusal import Refusal
from ..events.turns import (
    ActionsSpent,
    OrderFixed,
    RoundStarted,
    TurnDelayed,
    TurnEnded,
    TurnResumed,
    TurnsKept,
    TurnStarted,
)
from ..projections.state import Combatant, State
from ..projections.wording import counted
from .scene import Scene

MENDS = {
    "stunned": "`condition {who} stunned --end` lifts it.",
    "unconscious": "`heal` may wake them.",
    "dead": "`undo` or `amend` if that is a mistake.",
}


def require_able(scene: Scene[Any], who: Combatant, barred: tuple[str, ...] = tuple(MENDS)) -> None:
    """Refuse an action by someone who has left, or has one of the barred conditions."""
    if who.left:
        scene.forbid("left", f"{who.name} has left the fight.", f"`leave {who.name} --back` brings them back.")
    for condition in barred:
        if condition in who.conditions:
            can_recover = condition == "stunned" and Recover in scene.system.deeds
            mend = "`recover` rolls to end it." if can_recover else MENDS[condition].format(who=who.name)
            scene.forbid(condition, f"{who.name} is {condition}, and cannot do that.", mend)


def opponents(scene: Scene[Any], command: Attack | Bash | Disarm) -> tuple[Combatant, Combatant]:
    """An attacker who can act, and a target that can be attacked."""
    who, target = scene[command.who], scene[command.target]
    require_able(scene, who)
    if target is who:
        raise Refusal(f"{who.name} is both attacker and target.", "Name another target; `damage` records a mishap.")
    if target.left:
        scene.forbid("target-left", f"{target.name} has left the fight.", "Name another target.")
    if "dead" in target.conditions:
        scene.forbid("target-dead", f"{target.name} is already dead.", "Name another target.")
    return who, target


def take_turn(scene: Scene[Any], who: Combatant) -> None:
    """An action by someone who has not had a turn makes it theirs."""
    state = scene.state
    if state.turns_kept and state.turn != who.id and who.turn != "over" and not who.gone:
        _hand_to(scene, who)


def spend(scene: Scene[Any], who: Combatant, cost: int, deed: str = "") -> None:
    state, words = scene.state, scene.system.wording
    take_turn(scene, who)
    allowed = scene.system.allowance(scene, who)
    if cost and state.turns_kept and state.turn != who.id:
        scene.warn(f"{who.name} acts out of turn.")
    elif cost and who.used + cost > allowed > 0:
        scene.warn(f"{who.name} has now used {counted(who.used + cost, words.action)} of {allowed} this {words.round}.")
    scene.record(ActionsSpent(who.id, cost, deed))


def waiting(state: State) -> list[Combatant]:
    """Those who are still to have their turn, or to finish it, in order."""
    everyone = [state.combatants[who] for who in state.order]
    return [who for who in everyone if who.turn != "over" and not who.gone and who.id != state.turn]


def by_initiative(scene: Scene[Any]) -> tuple[str, ...]:
    ranked = sorted(scene.state.combatants.values(), key=lambda who: scene.system.initiative(scene, who), reverse=True)
    return tuple([who.id for who in ranked])


def order_is_open(state: State) -> bool:
    """Until the first `next` or `round`, the order follows every change."""
    return state.round == 1 and not state.turns_kept


def fix_order(scene: Scene[Any]) -> None:
    if (order := by_initiative(scene)) != scene.state.order:
        scene.record(OrderFixed(order))


def next_turn(scene: Scene[Any], command: Next) -> None:
    state = scene.state
    chosen = scene[command.target] if command.target else None
    if chosen and chosen.gone:
        raise Refusal(f"{chosen.name} is out of the fight, and has no turn.", "Name someone else, or nobody.")
    if not state.turns_kept:
        if order_is_open(state):
            fix_order(scene)
        scene.record(TurnsKept())
    if chosen is None:
        if state.turn:
            scene.record(TurnEnded(state.turn))
        _pass_on(scene)
    elif chosen.id != state.turn:
        if chosen.turn == "over":
            scene.warn(f"{chosen.name} has already had a turn this {scene.system.wording.round}.")
        _hand_to(scene, chosen)


def next_round(scene: Scene[Any], _: Round) -> None:
    state = scene.state
    if state.turn:
        scene.record(TurnEnded(state.turn))
    if scene.system.start_turn:
        for who in waiting(state):
            if who.turn == "waiting":
                _start(scene, who)
                scene.record(TurnEnded(who.id))
    scene.record(RoundStarted(state.round + 1))
    for who in state.combatants.values():
        if who.conditions:
            scene.end(who, *[name for name, held in who.conditions.items() if held.until == state.round])
    fix_order(scene)
    if state.turns_kept:
        _pass_on(scene)


def settle_turn(scene: Scene[Any]) -> None:
    """After any command: a turn whose actions are spent ends by itself."""
    state = scene.state
    while state.turn:
        who = state.combatants[state.turn]
        if not who.gone and who.used < scene.system.allowance(scene, who):
            return
        scene.record(TurnEnded(who.id))
        _pass_on(scene)


def _pass_on(scene: Scene[Any]) -> None:
    if others := waiting(scene.state):
        _start(scene, others[0])


def _hand_to(scene: Scene[Any], who: Combatant) -> None:
    """Whoever has the turn and has done nothing with it keeps it for later."""
    if holder := scene.state.turn:
        scene.record(TurnEnded(holder) if scene[holder].deeds else TurnDelayed(holder))
    _start(scene, who)


def _start(scene: Scene[Any], who: Combatant) -> None:
    if who.turn == "begun":
        scene.record(TurnResumed(who.id))
        return
    scene.record(TurnStarted(who.id))
    if scene.system.start_turn:
        scene.system.start_turn(scene, who)
