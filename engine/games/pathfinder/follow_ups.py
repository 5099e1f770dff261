"""Grab, Knockdown and Push: a grapple, a trip or a shove that follows a hit, outside the multiple attack penalty."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ... import kit
from ...kit import Combatant, Impossible, Marked, Misuse, Reaction
from .ability_commands import Act
from .blow import show_riders
from .conditions import holds_on, take_hold
from .defences import is_immune
from .tables import Scene
from .turns import pay, pay_actions

FOLLOW_UPS = {"grab": "grapple", "knockdown": "trip", "push": "shove"}
IMPROVED = "improved-"
NAMES = (*FOLLOW_UPS, *[IMPROVED + name for name in FOLLOW_UPS])
IMPOSES = {"grab": "grabbed", "knockdown": "prone"}
LAST_HIT = "last hit"
RIDER = (
    r"(?i)(?:^|,? or |,? and |, )(improved )?(grab|knockdown|push)"
    r"(?: \(?([0-9]{1,3})[ -]?f(?:ee)?t\.?\)?)?(?=$|,| or | and )"
)


class FollowUp(Struct, frozen=True):
    """An improved one costs nothing. A Push may give its own distance."""

    name: str
    cost: int = 1
    feet: int = 0


def follow_ups_in(riders: Sequence[str]) -> dict[str, FollowUp]:
    found = [each for rider in riders for each in re.findall(RIDER, rider)]
    return {
        name.lower(): FollowUp(name.lower(), 0 if improved else 1, int(feet or 0)) for improved, name, feet in found
    }


def require_follow_up(riders: Sequence[str], name: str) -> None:
    if name not in follow_ups_in(riders):
        raise Impossible(f"The strike has no {name.title()}.", "Leave out --then.", ["then"])


def after_a_hit(scene: Scene, who: Combatant, target: Combatant, riders: Sequence[str], then: str) -> None:
    """Go on to the one that --then names, or offer them. Either way, show the GM the other riders."""
    show_riders(scene, [rider for rider in riders if then not in follow_ups_in([rider])], target)
    if target.gone or not (follow_ups := follow_ups_in(riders)):
        return
    if then:
        pay_actions(scene, who, follow_ups[then].cost)
        scene.record(kit.AbilityUsed(who.id, then, target.id, joins=True))
        _resolve(scene, who, target, follow_ups[then], joins=True)
        return
    scene.record(Marked(who.id, LAST_HIT, (target.id, str(who.used), *riders), for_turn=True))
    worth_it = [each for each in follow_ups.values() if _is_open(scene, who, target, each)]
    scene.offer("follow-up", [_as_a_choice(scene, who, each) for each in worth_it], anyone=True)
    for each in worth_it:
        scene.remark(
            f"for its {each.name.title()}: `act {kit.quote(who.name)} {each.name} --at {kit.quote(target.name)}`"
        )


def _is_open(scene: Scene, who: Combatant, target: Combatant, follow_up: FollowUp) -> bool:
    condition = IMPOSES.get(follow_up.name, "")
    has_the_action = scene.state.turn == who.id and kit.actions_left(scene, who) > 0
    return (has_the_action or not follow_up.cost) and not (
        condition in target.conditions or is_immune(target, condition)
    )


def _as_a_choice(scene: Scene, who: Combatant, follow_up: FollowUp) -> Reaction:
    says = f"costs {'1 action' if follow_up.cost else 'nothing'}: a {FOLLOW_UPS[follow_up.name]}"
    return Reaction((follow_up.name,), who, replace(scene.command, then=follow_up.name), says=says)


def follow_up(scene: Scene, command: Act) -> None:
    """As an action of its own. With no fresh hit, a Grab keeps up a hold, and rolls nothing."""
    who, name = kit.able_actor(scene, command), command.ability.removeprefix(IMPROVED)
    marked = who.mark(LAST_HIT)
    hit, used, *riders = marked if isinstance(marked, tuple) and marked else ("", "")
    if len(command.targets) != 1:
        raise Misuse(f"{name} needs one target.", "Give one --at.", field="targets")
    target = scene[command.sole_target]
    earned = follow_ups_in(riders).get(name) if (hit, used) == (target.id, str(who.used)) else None
    hold = next((hold for hold in holds_on(target) if hold.holder == who.id and name == "grab" and not earned), None)
    if not earned and not hold:
        cause = f"{who.name}'s last action was not a hit on {target.name} by a strike with {name.title()}."
        scene.forbid("no-hit", cause, f"`{FOLLOW_UPS[name]}` is the usual action.")
    earned = earned or FollowUp(name, 0 if command.ability.startswith(IMPROVED) and not hold else 1)
    pay(scene, command, earned.cost)
    scene.record(Marked(who.id, LAST_HIT, (), for_turn=True))
    scene.record(kit.AbilityUsed(who.id, name, target.id))
    if hold:
        take_hold(scene, who, target, hold.condition)
        scene.remark(f"the hold now lasts to the end of {who.name}'s next turn")
    else:
        _resolve(scene, who, target, earned)


def _resolve(scene: Scene, who: Combatant, target: Combatant, follow_up: FollowUp, *, joins: bool = False) -> None:
    kit.resolve_ability(scene, FOLLOW_UPS[follow_up.name], who, target, None if joins else (), feet=follow_up.feet)
