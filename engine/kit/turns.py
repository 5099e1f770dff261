"""Rounds and turns, as every game keeps them."""

from functools import reduce
from typing import Any

from ... import events
from ...events.commands import Next, Round
from ...events.refusal import Refusal
from ...projections.evolve import moved
from ...projections.state import NO_TERMS, Combatant, Held, State
from ...projections.text import counted
from ..commands.declarations import die_of
from .damage import restore, wound
from .dice import Roll
from .scene import Scene
from .uses import recharge, restore_uses

__all__: list[str] = ["actions_left", "allowance", "end_turn", "pass_on", "require_able", "spend", "take_turn"]
__all__ += ["DEATH_DICE", "roll_against_death", "roll_initiative"]

MENDS = {
    "unconscious": "`heal` may wake them.",
    "dead": "`undo` or `amend` if that is a mistake.",
}
DEATH_DICE = {"death": 20, "second-death": 20}


def require_able(scene: Scene[Any], who: Combatant, barred: tuple[str, ...] | None = None) -> None:
    """Refuse an action by someone who has left, or has a condition that bars it."""
    if who.left:
        scene.forbid("left", f"{who.name} has left the fight.", f"`leave {who.name} --back` brings them back.")
    for condition in scene.system.barring if barred is None else barred:
        if condition in who.conditions:
            can_recover = condition == "stunned" and "recover" in scene.system.verbs
            lift = (
                "`recover` rolls to end it." if can_recover else f"`condition {who.name} {condition} --end` lifts it."
            )
            mend = MENDS.get(condition, lift)
            scene.forbid(condition, f"{who.name} is {condition}, and cannot do that.", mend)


def take_turn(scene: Scene[Any], who: Combatant) -> None:
    """An action by someone who has not had a turn makes it theirs."""
    state = scene.state
    if scene.system.keeps_turns:
        _keep_turns(scene)
    if state.turns_kept and state.turn != who.id and who.turn != "over" and not who.gone:
        was_able = who.conscious
        _hand_to(scene, who)
        if was_able and not who.conscious and scene.passives and who.id in scene.passives.concerned:
            raise Refusal(f"{who.name} goes down as the turn starts, and cannot do that.", f"Type `next {who.name}`.")


def allowance(scene: Scene[Any], who: Combatant) -> int | None:
    """The actions in a turn, or None where there is no limit. The key `actions` gives none to one who cannot act."""
    usual = scene.system.allowance(scene, who)
    actions = usual if usual == 0 or "actions" not in who.stats else who.stat("actions") or usual
    return actions and actions + scene.system.extra_actions(who)


def actions_left(scene: Scene[Any], who: Combatant) -> int:
    """For a game that limits them."""
    return max(0, (allowance(scene, who) or 0) - who.used)


def spend(scene: Scene[Any], who: Combatant, cost: int, deed: str = "") -> None:
    state, words = scene.state, scene.system.wording
    take_turn(scene, who)
    allowed = allowance(scene, who)
    if cost and state.turns_kept and state.turn != who.id:
        scene.warn(f"{who.name} acts out of turn.")
    elif cost and allowed and who.used + cost > allowed:
        scene.warn(f"{who.name} has now used {counted(who.used + cost, words.action)} of {allowed} this {words.round}.")
    scene.record(events.ActionsSpent(who.id, cost, deed))


def roll_initiative(scene: Scene[Any], who: Combatant, label: str, bonus: int) -> None:
    """A d20 and a bonus, unless they have an `init` already."""
    if "init" not in who.stats:
        die = scene.roll("init", 20, who, bonus=bonus, sheet=bonus, personal=True)
        scene.record(events.StatSet(who.id, "init", scene.reckon("initiative", [("die", die.total), (label, bonus)])))


def roll_against_death(scene: Scene[Any], who: Combatant, bonus: int = 0) -> Roll:
    """One of `DEATH_DICE`, as one `round` can start two turns: the last of the old round, and the first of the new."""
    again = any(
        type(event) is events.Rolled and event.name == "death" and event.who == who.id for event in scene.events
    )
    return scene.roll("second-death" if again else "death", 20, who, bonus=bonus, sheet=bonus, personal=True)


def by_initiative(scene: Scene[Any]) -> tuple[str, ...]:
    everyone = scene.state.combatants
    ranked = sorted(everyone.values(), key=lambda who: scene.system.initiative(scene, who), reverse=True)
    return reduce(moved, scene.state.moves, tuple([who.id for who in ranked]))


def order_is_open(state: State) -> bool:
    """Until the first `next` or `round`, the order follows every change."""
    return state.round == 1 and not state.turns_kept


def present_order(scene: Scene[Any]) -> tuple[str, ...]:
    return by_initiative(scene) if order_is_open(scene.state) else scene.state.order


def fix_order(scene: Scene[Any]) -> None:
    if (order := by_initiative(scene)) != scene.state.order:
        scene.record(events.OrderFixed(order))


def next_turn(scene: Scene[Any], command: Next) -> None:
    state = scene.state
    chosen = scene[command.target] if command.target else None
    if chosen and chosen.gone:
        raise Refusal(f"{chosen.name} is out of the fight, and has no turn.", "Name someone else, or nobody.")
    _keep_turns(scene)
    if chosen is None:
        end_turn(scene)
        pass_on(scene)
    elif chosen.id != state.turn:
        if chosen.turn == "over":
            scene.warn(f"{chosen.name} has already had a turn this {scene.system.wording.round}.")
        _hand_to(scene, chosen)


def next_round(scene: Scene[Any], _: Round) -> None:
    state = scene.state
    if scene.system.keeps_turns:
        _keep_turns(scene)
    end_turn(scene)
    if state.next_up():
        _pass_the_turns_left(scene)
    for who, name, held in _held(state):
        if held.damage or held.heal:
            _bleed_or_mend(scene, who, name, held)
    start_round(scene)
    fix_order(scene)
    if state.turns_kept:
        pass_on(scene)


def _pass_the_turns_left(scene: Scene[Any]) -> None:
    ends_matter = (
        scene.system.end_turn
        or _abilities_count_turns(scene)
        or any(held.edge or held.origin for _, _, held in _held(scene.state))
    )
    if scene.system.start_turn or ends_matter:
        for who in scene.state.waiting():
            # An earlier turn's end may have killed them, or cost them their turn.
            if not who.gone and (who.turn == "waiting" or (ends_matter and who.turn == "begun")):
                start_turn(scene, who)
                end_turn(scene)


def _abilities_count_turns(scene: Scene[Any]) -> bool:
    book = scene.rules.book
    return bool(book.abilities or book.conditions) or any(rule.cost or rule.recharge for rule in book.rules.values())


def start_round(scene: Scene[Any]) -> None:
    state = scene.state
    started = len(scene.events)
    scene.record(events.RoundStarted(state.round + 1))
    restore_uses(scene, state.combatants.values(), "turn", "round")
    for who, name, held in _held(state):
        if held.until == state.round or (held.edge and state.combatants[held.of].gone):
            scene.end_source(who, name, held)
    scene.follow_at_once(started)


def settle_turn(scene: Scene[Any]) -> None:
    """After any command: a turn whose actions are spent ends by itself."""
    state = scene.state
    while state.turn:
        who = state.combatants[state.turn]
        allowed = allowance(scene, who)
        if not who.gone and (allowed is None or who.used < allowed):
            return
        end_turn(scene)
        pass_on(scene)


def end_turn(scene: Scene[Any]) -> None:
    """End the turn of whoever has it. It is then nobody's, until `pass_on`."""
    if scene.state.turn:
        who, before = scene[scene.state.turn], len(scene.events)
        if scene.system.end_turn:
            scene.system.end_turn(scene, who)
        for name, held in who.instances() if who.conditions else ():
            if held.origin and held.origin.save and (name, held) in who.instances() and not who.gone:
                _save_against(scene, who, name, held)
        _lapse(scene, who, "end")
        scene.record(events.TurnEnded(who.id, len(scene.events) - before))
        scene.follow_at_once(len(scene.events) - 1)


def _save_against(scene: Scene[Any], who: Combatant, condition: str, held: Held) -> None:
    from .abilities.actions import saves_against

    if saves_against(scene, who, held):
        scene.end_source(who, condition, held)
    else:
        scene.system.save_failed(scene, who, condition, held)


def pass_on(scene: Scene[Any]) -> None:
    if who := scene.state.next_up():
        start_turn(scene, who)


def _hand_to(scene: Scene[Any], who: Combatant) -> None:
    """Whoever has the turn and has done nothing with it keeps it for later."""
    if (holder := scene.state.turn) and not scene[holder].deeds:
        scene.record(events.TurnDelayed(holder))
    end_turn(scene)
    start_turn(scene, who)


def start_turn(scene: Scene[Any], who: Combatant) -> None:
    if who.turn == "begun":
        scene.record(events.TurnResumed(who.id))
        return
    started = len(scene.events)
    scene.record(events.TurnStarted(who.id))
    _lapse(scene, who, "start")
    if scene.rules.has_abilities(scene.state):
        restore_uses(scene, scene.state.combatants.values(), "turn")
        restore_uses(scene, [who], "own-turn")
        recharge(scene, who)
        scene.follow_at_once(started)
    if scene.system.start_turn:
        scene.system.start_turn(scene, who)


def _keep_turns(scene: Scene[Any]) -> None:
    if not scene.state.turns_kept:
        if order_is_open(scene.state):
            fix_order(scene)
        scene.record(events.TurnsKept())


def _held(state: State) -> list[tuple[Combatant, str, Held]]:
    """Each source of each condition, but for those that are only held, with no terms at all."""
    found: list[tuple[Combatant, str, Held]] = []
    for who in state.combatants.values():
        if who.conditions:
            for name, held in who.conditions.items():
                if held is not NO_TERMS:
                    found += [(who, name, each) for each in held.instances]
    return found


def _lapse(scene: Scene[Any], whose: Combatant, edge: str) -> None:
    for who, name, held in _held(scene.state):
        if held.edge == edge and held.of == whose.id and whose.turns >= held.turn:
            scene.end_source(who, name, held)


def _bleed_or_mend(scene: Scene[Any], who: Combatant, name: str, held: Held) -> None:
    if who.left or name not in who.conditions:
        return
    pool, before = scene.system.first_pool, who.pools
    points = scene.roll_amount(die_of(name), held.damage or held.heal, who, personal=True)
    if wound(scene, who, pool, points) if held.damage else restore(scene, who, pool, points):
        scene.remark(f"{who.name} is {name}: {held.damage or held.heal} a {scene.system.wording.round}")
        scene.system.settle(scene, who, before)
