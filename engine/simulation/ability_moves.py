"""When a simulated combatant uses an ability in place of its tactic's move."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from ...events.commands import Act, Cast, Command
from ...projections.state import Combatant
from ..commands.abilities import actions_of
from ..kit.abilities.commands import lines_of
from ..kit.abilities.compiled import Compiled
from ..kit.abilities.costs import ACTION, is_within_the_turn, lowest_slot, prices
from ..kit.abilities.effects import tried
from ..kit.abilities.variables import context_in
from ..kit.scene import Scene


def with_abilities(
    scene: Scene[Any], who: Combatant, foe: Combatant, moves: Iterable[Command], *, actions_only: bool
) -> Iterator[Command]:
    """One that deals damage comes first while its uses, slots or points last. One that never runs out comes last."""
    limited: list[Command] = []
    endless: list[Command] = []
    for name, written in actions_of(scene.grammar, scene.state, who).items():
        ability = scene.rules.compiled("rules" if name in scene.rules.book.rules else "abilities", name, written)
        costs = dict(prices(scene.system, ability.cost.sample()))
        runs_out = written.period or costs.keys() - {ACTION}
        if (
            name in who.abilities
            and (costs.get(ACTION) or (runs_out and not actions_only))
            and _can_damage(scene, ability, who, foe)
        ):
            spell = Cast(who.id, name, target=foe.id, ability=name)
            move = (
                spell
                if name in who.listed("spell") or "spell" in written.traits
                else Act(who.id, name, (foe.id,), ability=name)
            )
            (limited if runs_out else endless).append(move)
    yield from limited
    yield from moves
    yield from endless


def _can_damage(scene: Scene[Any], ability: Compiled, who: Combatant, foe: Combatant) -> bool:
    step, aside = ability.parts[0].step, scene.aside()
    if any(line.sample_words()[:1] == ("damage",) and "target" in line.names for _, line in lines_of(step)):
        with tried(aside, ability):
            context = context_in(aside, who.id, foe.id, who.id)
            context = replace(context, slot=lowest_slot(aside, ability, context))
            return step.holds(context) and is_within_the_turn(aside, ability, context)
    return False
