"""A turn: initiative, its start, what an action costs, and `ready`, which may give an attack of opportunity."""

from ... import kit
from ...kit import HP, Combatant, Refusal
from .stats import FRAMES, HANDS, LP, free_hands, hands_for, modifier
from .tables import Scene
from .wounds import fall_if_due

WAKES_ON = 15
LOST_ON_A_FAILED_DEATH_ROLL = 5
OPPORTUNITY = "opportunity"
PAPERWORK = frozenset(
    {kit.Add, kit.AddMany, kit.Condition, kit.Define, kit.Note, kit.Order, kit.RollDice, kit.Rule, kit.Set}
)
"""What the GM may write in between, without spoiling an opportunity."""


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
        scene.record(kit.ActionsLost(who.id, who.stat("actions", FRAMES)))
    elif "staggered" in who.conditions:
        scene.record(kit.ActionsLost(who.id, min(who.stat("actions", FRAMES), who.conditions["staggered"].level)))
    for condition in ("staggered", "stunned"):
        # One that the GM gave a time lasts for all of it.
        if condition in who.conditions and not who.conditions[condition].timed:
            scene.end(who, condition)
    if "unconscious" in who.conditions and who.pools[HP].now == 0:
        _roll_for_life(scene, who)


def _roll_for_life(scene: Scene, who: Combatant) -> None:
    con = modifier(who, "con")
    die = kit.roll_against_death(scene, who, con)
    wakes = not die.at_most(WAKES_ON - con - 1)
    total = scene.reckon("death roll", [("die", die.shown), ("Con", con)])
    scene.record(kit.Checked(who.id, "death roll", total, WAKES_ON, "success" if wakes else "failure"))
    if wakes:
        scene.record(kit.Healed(who.id, HP, 1))
        scene.end(who, "unconscious")
    else:
        kit.wound(scene, who, LP, LOST_ON_A_FAILED_DEATH_ROLL)
        fall_if_due(scene, who)


def pay(scene: Scene, who: Combatant, frames: int, deed: str = "", *, run: bool = False) -> None:
    """A `deed` repeated in one turn costs a frame more than the last try, and the `run` of a charge costs another."""
    kit.take_turn(scene, who)
    if deed and deed in who.deeds:
        frames = max(frames, who.deeds[deed] + 1)
    kit.spend(scene, who, frames + 1 if run else frames, deed)


def pay_for_attack(
    scene: Scene, attacker: Combatant, target: Combatant, frames: int, deed: str, *, run: bool = False
) -> None:
    if has_opportunity(attacker, target.id):
        scene.end(attacker, OPPORTUNITY)
        scene.remark("an attack of opportunity: it is free, and allows no reaction")
    else:
        pay(scene, attacker, frames, deed, run=run)


def has_opportunity(who: Combatant, target: str) -> bool:
    """A disarmer gains one when the owner picks the item up too soon. One that the GM gave is against anyone."""
    return OPPORTUNITY in who.conditions and who.conditions[OPPORTUNITY].against in (target, "")


def let_opportunities_pass(scene: Scene) -> None:
    """An opportunity is good for the very next action alone."""
    command = scene.command
    if type(command) in PAPERWORK:
        return
    attacker = command.actor if isinstance(command, (kit.Attack, kit.Bash)) else ""
    for who in scene.state.combatants.values():
        if OPPORTUNITY in who.conditions and not (who.id == attacker and has_opportunity(who, command.sole_target)):
            scene.end(who, OPPORTUNITY)


def ready(scene: Scene, command: kit.Ready) -> None:
    who = kit.able_actor(scene, command)
    owner, item = kit.within_reach(scene, who, command.item)
    if hands_for(scene, item) > free_hands(scene, who):
        held = " and ".join(each.title for each in who.holding)
        cause = f"{who.name} has too few hands free for the {item.title}, holding the {held}."
        if len(who.hands) >= HANDS:
            raise Refusal(cause, "`drop` something first.")
        scene.forbid("two-hands", cause, "`drop` it first.")
    pay(scene, who, 1)  # This may start their turn, and then it is safe to pick the item up.
    disarmer = who.disarmed_by.get(item.id) if item.on_ground and owner is who else None
    kit.take_up(scene, who, owner, item)
    if disarmer and scene[disarmer].in_the_fight:
        scene.record(kit.ConditionGained(disarmer, OPPORTUNITY, against=who.id))
