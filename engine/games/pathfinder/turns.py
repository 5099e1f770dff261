"""A turn: initiative, its start and its end, what an action costs, the multiple attack penalty, and `delay`."""

from typing import Protocol

from ... import kit
from ...kit import ACTOR, HP, Combatant, Command, Deed, Refusal, Rolling, Verb, Word
from .checks import CIRCUMSTANCE, UNTYPED, Modifier, is_rerolled, roll_check
from .conditions import LOSES_EVERY_ACTION, SURE_STRIKE, can_act, end_holds, set_level
from .persistent import suffer_persistent
from .reactions import DELAYING, has_feat, keep_last_reaction, regain_reactions
from .regeneration import regained_each_turn
from .shields import RAISED
from .stats import base, modifiers_to
from .tables import Deeds, Scene
from .wounds import recovery_check, settle

ACTIONS = 3
QUICKENED, DELAYED = "quickened", "delayed"
"""Marks of one turn: that it began quickened, and that its end has already come, with `delay`."""
COST = Word(
    "actions", "number", "N", "How many actions it takes, if not the usual number.", "--actions", most=9, example="1"
)
REROLL = kit.switch("reroll", "Spend a hero point to reroll the d20.")
MAP = Word("map", "number", "0|1|2", "Attacks already made, for the multiple attack penalty.", "--map", most=2)
ATTACKS = "attacks"
USED = "actions used before the delay"


def roll_initiative(scene: Scene, who: Combatant) -> None:
    if "init" not in who.stats:
        perception, modifiers = base(who, "perception"), modifiers_to(who, "perception")
        modifiers.append(("Incredible Initiative", CIRCUMSTANCE, 2 if has_feat(who, "incredible-initiative") else 0))
        reroll = is_rerolled(scene, who, "init")
        check = roll_check(scene, who, "init", perception, modifiers, what="initiative", reroll=reroll, personal=True)
        scene.record(kit.StatSet(who.id, "init", check.die.total + check.bonus))


def initiative(_: Scene, who: Combatant) -> tuple[int, ...]:
    return who.stat("init"), not who.in_party


def allowance(_: Scene, who: Combatant) -> int:
    return ACTIONS if can_act(who) else 0


def extra_actions(who: Combatant) -> int:
    return 1 if who.mark(QUICKENED) else 0


def at_turn_start(scene: Scene, who: Combatant) -> None:
    keep_last_reaction(scene, who)
    scene.end(who, RAISED, DELAYING)
    before = who.pools
    if (points := regained_each_turn(who)) and kit.restore(scene, who, HP, points):
        settle(scene, who, before)
    if "dying" in who.conditions:
        recovery_check(scene, who)
    if not who.gone:
        _gain_actions(scene, who)
        regain_reactions(scene, who)


def _gain_actions(scene: Scene, who: Combatant) -> None:
    if "quickened" in who.conditions:
        scene.record(kit.Marked(who.id, QUICKENED, for_turn=True))
    actions = (who.stat("actions") or ACTIONS) + extra_actions(who)
    if "stunned" in who.conditions and who.conditions["stunned"].terms[-1:] == LOSES_EVERY_ACTION:
        return
    stunned = min(actions, who.level("stunned"))
    if lost := min(actions, max(stunned, who.level("slowed"))):
        scene.record(kit.ActionsLost(who.id, lost))
    if stunned:
        set_level(scene, who, "stunned", who.level("stunned") - stunned)


def at_turn_end(scene: Scene, who: Combatant) -> None:
    if who.conditions and not who.gone and not who.mark(DELAYED):
        suffer_persistent(scene, who)
        fear = who.conditions.get("frightened")
        if fear and (fear.edge, fear.of, fear.turn) != ("end", who.id, who.turns):
            set_level(scene, who, "frightened", fear.level - 1)
    scene.end(who, SURE_STRIKE)
    end_holds(scene, lambda hold: scene[hold.holder].gone or (hold.holder == who.id and hold.turn <= who.turns))


class Attempt(Rolling, frozen=True, kw_only=True):
    """An action that rolls a d20."""

    actions: int | None = None
    reroll: bool = False


class AttackAction(Attempt, frozen=True, kw_only=True):
    map: int | None = None


class Paid(Protocol):
    @property
    def who(self) -> str: ...
    @property
    def actions(self) -> int | None: ...


def begin_action(scene: Scene, command: Paid, cost: int = 1) -> Combatant:
    """This may start the actor's turn, and so end another's: it comes before the rule looks at anyone."""
    who = scene[command.who]
    kit.require_able(scene, who)
    pay(scene, command, cost)
    return who


def pay(scene: Scene, command: Paid, cost: int) -> None:
    pay_actions(scene, scene[command.who], cost if command.actions is None else command.actions)


def pay_actions(scene: Scene, who: Combatant, count: int) -> None:
    if DELAYING in who.conditions:
        return_to_the_order(scene, who)
    kit.spend(scene, who, count)


def forbid_while(scene: Scene, who: Combatant, *conditions: str) -> None:
    for condition in conditions:
        if condition in who.conditions:
            scene.forbid(condition, f"{who.name} is {condition}, and cannot do that.", "`escape` may free them.")


def attacks_made(who: Combatant) -> int:
    made = who.mark(ATTACKS)
    return made if isinstance(made, int) else 0


def attacks_before(scene: Scene, who: Combatant, given: int | None, *, reaction: bool = False) -> int:
    """Count one more attack action, though --map has `given` the count. Out of turn, or as a reaction, none counts."""
    made = 0
    if scene.state.turn == who.id and not reaction:
        made = attacks_made(who)
        scene.record(kit.Marked(who.id, ATTACKS, made + 1, for_turn=True))
    return made if given is None else given


def attack_penalty(before: int, *, agile: bool) -> Modifier:
    return "multiple attack penalty", UNTYPED, -min(2, before) * (4 if agile else 5)


class Delay(Command, frozen=True):
    who: str


def delay(scene: Scene, command: Delay) -> None:
    who = kit.able_actor(scene, command)
    if DELAYING not in who.conditions:
        kit.take_turn(scene, who)
    if scene.state.turn != who.id:
        mend = f"`next {who.name}` gives them the turn."
        raise Refusal(f"It is not {who.name}'s turn, so there is nothing to delay.", mend)
    scene.record(kit.ConditionGained(who.id, DELAYING))
    kit.end_turn(scene)
    scene.record(kit.Marked(who.id, DELAYED, for_turn=True))
    scene.record(kit.Marked(who.id, USED, who.used, for_turn=True))
    if not can_act(who):
        scene.end(who, DELAYING)
    kit.pass_on(scene)


def return_to_the_order(scene: Scene, who: Combatant) -> None:
    """They go before whoever has the turn, or after if that one has acted, and keep the place."""
    state = scene.state
    holder = state.combatants.get(state.turn)
    if holder is who:
        scene.end(who, DELAYING)
        return
    yet_to_act = holder is not None and not holder.deeds
    if holder and yet_to_act:
        scene.record(kit.TurnDelayed(holder.id))
    kit.end_turn(scene)
    scene.end(who, DELAYING)
    if (other := holder.id if holder else state.order[-1]) != who.id:
        scene.record(kit.OrderMoved(who.id, other, after=not yet_to_act))
    scene.record(kit.TurnResumed(who.id))
    # A new round has given back what the delayed turn had lost.
    if (lost := int(str(who.mark(USED) or 0)) - who.used) > 0:
        scene.record(kit.ActionsLost(who.id, lost))


DELAY = Verb("delay", "Fight", "Delay a turn. Use `next` with their name when they act.", "delay Ann", args=(ACTOR,))
DEEDS: Deeds = {Delay: Deed(delay, verb=DELAY)}
