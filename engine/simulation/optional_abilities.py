"""Whether a simulated combatant takes an optional ability that is offered."""

from collections.abc import Container
from contextlib import suppress
from typing import Any

from ..kit.abilities.costs import costs_of, spends_a_slot
from ..kit.abilities.moments import Due
from ..kit.abilities.summary import UNKNOWABLE
from ..kit.scene import Scene
from ..kit.traits import NEEDS_ALLY, NEEDS_GM, NEEDS_RUN_UP
from .situation import SUCCESS
from .tactics import SAVE_SLOTS
from .trials import Trials


def is_wanted(trials: Trials, scene: Scene[Any], due: Due, used: Container[tuple[str, str]]) -> bool:
    """`used` has each owner and ability that has been used in this fight."""
    with suppress(*UNKNOWABLE):
        return _is_possible(scene, due, used) and _is_affordable(trials, scene, due) and _is_of_use(trials, scene, due)
    return False


def _is_possible(scene: Scene[Any], due: Due, used: Container[tuple[str, str]]) -> bool:
    """An ally who is up is taken to be near, and a charge to open the fight."""
    owner, traits = scene[due.context.owner], due.ability.written.traits
    if NEEDS_RUN_UP in traits and (owner.turns > 1 or (owner.id, due.ability.name) in used):
        return False
    if NEEDS_ALLY in traits and not due.context.facts.get("advantage"):
        everyone = scene.state.combatants.values()
        return any(each.side == owner.side and each is not owner and each.in_the_fight for each in everyone)
    return NEEDS_GM not in traits


def _is_affordable(trials: Trials, scene: Scene[Any], due: Due) -> bool:
    ability, context, owner = due.ability, due.context, scene[due.context.owner]
    if (uses := owner.pools.get(ability.name)) and not uses.now:
        return False
    if spends_a_slot(ability, context.slot) and SAVE_SLOTS in trials.strategies[owner.id].habits:
        return False
    costs, system = costs_of(scene, ability, context), scene.system
    if any(costs[pool] >= owner.pools[pool].now for pool in costs.keys() & system.wording.vital & owner.pools.keys()):
        return False
    return not any(cost in costs and name in owner.conditions for cost, name in system.ending_costs.items())


def _is_of_use(trials: Trials, scene: Scene[Any], due: Due) -> bool:
    """Not a guard that the attack would still beat, a sure success against a cantrip, a smite on a foe who is all but
    dead, or damage that costs more hit points than it deals."""
    ability, context = due.ability, due.context
    if not due.part.add or not (ability.written.cost or ability.written.period):
        return True
    addition, margin = due.part.addition(ability.name, context), context.facts.get("margin")
    if isinstance(margin, int):
        return bool(addition.hook) or addition.points + addition.dice.most > margin
    if addition.hook == SUCCESS and scene.acting and scene.acting.is_action:
        options = trials.options(scene.acting.source)
        return not any(option.is_at_will for option in options if option.name == scene.acting.name)
    if "damage" not in due.part.sums:
        return True
    if spends_a_slot(ability, context.slot):
        return trials.health.points(scene[context.target]) > trials.threat(context.owner) / 2
    costs = costs_of(scene, ability, context)
    hit_points = sum([costs[pool] for pool in costs.keys() & scene.system.wording.vital])
    return not hit_points or addition.points + (addition.dice.least + addition.dice.most) / 2 > hit_points
