"""A turn: initiative, its start, what an action costs, and `ready`, which may give an attack of opportunity."""

from ...kit import (
    ActionsLost,
    Add,
    AddMany,
    Attack,
    Bash,
    Checked,
    Combatant,
    Condition,
    ConditionGained,
    Define,
    Healed,
    Note,
    Order,
    Ready,
    Refusal,
    RollDice,
    Rule,
    Set,
    able_actor,
    roll_against_death,
    spend,
    take_turn,
    take_up,
    within_reach,
    wound,
)
from .stats import FRAMES, HANDS, HP, LP, free_hands, hands_for, modifier
from .tables import Scene
from .wounds import fell

WAKES_ON = 15
LOST_ON_A_FAILED_DEATH_ROLL = 5


def quickness(who: Combatant) -> int:
    return max(modifier(who, "dex"), modifier(who, "wis"))


def initiative(_: Scene, who: Combatant) -> tuple[int, ...]:
    return who.stat("init"), quickness(who)


def allowance(_: Scene, who: Combatant) -> int:
    return FRAMES if who.conscious and "stunned" not in who.conditions else 0


def at_turn_start(scene: Scene, who: Combatant) -> None:
    if not who.conditions:
        return
    if "stunned" in who.conditions:
        scene.record(ActionsLost(who.id, who.stat("actions", FRAMES)))
    elif "staggered" in who.conditions:
        scene.record(ActionsLost(who.id, min(who.stat("actions", FRAMES), who.conditions["staggered"].level)))
    for condition in ("staggered", "stunned"):
        # One that the GM gave a time lasts for all of it.
        if condition in who.conditions and not who.conditions[condition].timed:
            scene.end(who, condition)
    if "unconscious" in who.conditions and who.pools[HP].now == 0:
        _roll_for_life(scene, who)


def _roll_for_life(scene: Scene, who: Combatant) -> None:
    con = modifier(who, "con")
    die = roll_against_death(scene, who, con)
    wakes = not die.at_most(WAKES_ON - con - 1)
    total = scene.reckon("death roll", [("die", die.shown), ("Con", con)])
    scene.record(Checked(who.id, "death roll", total, WAKES_ON, "success" if wakes else "failure"))
    if wakes:
        scene.record(Healed(who.id, HP, 1))
        scene.end(who, "unconscious")
    else:
        wound(scene, who, LP, LOST_ON_A_FAILED_DEATH_ROLL)
        fell(scene, who)


def pay(scene: Scene, who: Combatant, frames: int, deed: str = "", *, run: bool = False) -> None:
    """A `deed` repeated in one turn costs a frame more than the last try, and the `run` of a charge costs another."""
    take_turn(scene, who)
    if deed and deed in who.deeds:
        frames = max(frames, who.deeds[deed] + 1)
    spend(scene, who, frames + 1 if run else frames, deed)


def pay_for_attack(
    scene: Scene, attacker: Combatant, target: Combatant, frames: int, deed: str, *, run: bool = False
) -> None:
    if has_opportunity(attacker, target.id):
        take_opportunity(scene, attacker)
    else:
        pay(scene, attacker, frames, deed, run=run)


OPPORTUNITY = "opportunity"
PAPERWORK = frozenset({Add, AddMany, Condition, Define, Note, Order, RollDice, Rule, Set})
"""What the GM may write in between, without spoiling it."""


def grant_opportunity(scene: Scene, disarmer: Combatant, owner: Combatant) -> None:
    if disarmer.in_the_fight:
        scene.record(ConditionGained(disarmer.id, OPPORTUNITY, against=owner.id))


def has_opportunity(who: Combatant, target: str) -> bool:
    """One that the GM gave by hand is against anyone."""
    return OPPORTUNITY in who.conditions and who.conditions[OPPORTUNITY].against in (target, "")


def take_opportunity(scene: Scene, who: Combatant) -> None:
    scene.end(who, OPPORTUNITY)
    scene.remark("an attack of opportunity: it is free, and allows no reaction")


def let_opportunities_pass(scene: Scene) -> None:
    """An opportunity is good for the very next action alone."""
    command = scene.command
    for who in scene.state.combatants.values():
        if OPPORTUNITY in who.conditions and type(command) not in PAPERWORK:
            taken = (
                isinstance(command, (Attack, Bash)) and command.who == who.id and has_opportunity(who, command.target)
            )
            if not taken:
                scene.end(who, OPPORTUNITY)


def ready(scene: Scene, command: Ready) -> None:
    who = able_actor(scene, command)
    owner, item = within_reach(scene, who, command.item)
    if hands_for(scene, item) > free_hands(scene, who):
        held = " and ".join(each.title for each in who.holding)
        cause = f"{who.name} has too few hands free for the {item.title}, holding the {held}."
        if len(who.hands) >= HANDS:
            raise Refusal(cause, "`drop` something first.")
        scene.forbid("two-hands", cause, "`drop` it first.")
    pay(scene, who, 1)  # This may start their turn, and then it is safe to pick the item up.
    disarmer = who.disarmed_by.get(item.id) if item.on_ground and owner is who else None
    take_up(scene, who, owner, item)
    if disarmer:
        grant_opportunity(scene, scene[disarmer], who)
