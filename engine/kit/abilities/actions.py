"""An ability that is used as an action, by `act`, `cast` or one of a game's own verbs."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ....events.commands import Act, Cast
from ....events.event_types import AbilityUsed, SpellCast, Term
from ....events.refusal import Misuse, Refusal
from ....projections.state import Combatant
from ..scene import Scene
from ..turns import require_able
from .compiled import Compiled, Step
from .costs import give_uses, lowest_slot, pay
from .effects import Acting, Resolution, acting, is_on, tried
from .expressions import Absent
from .variables import Context, Value, context_in


def use(scene: Scene[Any], command: Act | Cast) -> None:
    who, ability = scene[command.who], _named(scene, command.ability)
    step, context = ability.parts[0].step, context_in(scene, who.id, "", who.id)
    _require_open(scene, who, ability, cast=isinstance(command, Cast))
    with _naming_faults(ability.name):
        context = replace(context, slot=command.slot or lowest_slot(scene, ability, context))
        targets = _targets(scene, command, ability, context)
        pay(scene, ability, context, command.cost_given)
        first, *others = command.targets or [""]
        scene.record((SpellCast if isinstance(command, Cast) else AbilityUsed)(who.id, ability.name, first, (*others,)))
        if isinstance(command, Act) or scene.system.may_cast(scene, who):
            _run(scene, ability, context, targets, scene.mods(), command.half)
    if not step.do and not step.roll:
        scene.remark("what it does is left to the GM")


def resolve(
    scene: Scene[Any], name: str, who: Combatant, target: Combatant, mods: Sequence[Term], facts: Mapping[str, Value]
) -> None:
    """Its roll and its effects alone."""
    context = replace(context_in(scene, who.id, target.id, who.id), facts=facts)
    with _naming_faults(name):
        _run(scene, _named(scene, name), context, [target.id], [*mods, *scene.mods()])


@contextmanager
def _naming_faults(name: str) -> Generator[None]:
    try:
        yield
    except Absent as absent:
        raise Refusal(f"{name} reads {absent}, which is not there.", "`set` may give it.") from None
    except (ArithmeticError, ValueError):
        raise Refusal(f"{name} divides by zero or overflows here.", f"`rules {name}` shows it.") from None


def _run(
    scene: Scene[Any],
    ability: Compiled,
    context: Context,
    targets: Sequence[str],
    mods: Sequence[Term],
    halved: Sequence[str] = (),
) -> None:
    step = ability.parts[0].step
    if step.says:
        scene.remark(step.says)
    actor = Acting(ability.name, context.owner, scene[context.owner], is_action=True)
    resolution = Resolution(scene, ability, actor, (ability.name,))
    resolution.halved = halved
    resolution.run(step, context, targets, mods)


def _named(scene: Scene[Any], name: str) -> Compiled:
    if ability := scene.ability(name):
        return ability
    raise Refusal(f"{scene.rules.book.name} has no ability {name}.", "`rules` lists those that it has.")


def _require_open(scene: Scene[Any], who: Combatant, ability: Compiled, *, cast: bool) -> None:
    """Anyone may cast any spell of the book's."""
    name, written = ability.name, ability.written
    if not written.is_action:
        mend = f"Add --with {name} to the action that it joins." if written.optional else "It applies by itself."
        raise Refusal(f"{name} is no action of its own.", mend)
    require_able(scene, who)
    if not is_on(scene, ability):
        raise Refusal(f"The house rule {name} is off.", f"`rule {name}=on` brings it back.")
    if ability.section == "abilities" and not cast and name not in who.abilities:
        abilities = ",".join([*who.listed("ability"), name])
        scene.forbid("ability", f"{who.name} lacks {name}.", f"`set {who.name} ability={abilities}` gives it.")


def _targets(scene: Scene[Any], command: Act | Cast, ability: Compiled, context: Context) -> list[str]:
    step, name = ability.parts[0].step, ability.name
    targets = [scene[id].id for id in command.targets] or ([step.at.id_in(context)] if step.at else [])
    if not targets and _needs_target(scene, step):
        raise Misuse(f"{name} needs a target.", "Add --at WHO.", field="targets")
    if strays := [scene[id].name for id in command.half if id not in targets]:
        raise Misuse(f"{strays[0]} takes no damage to halve.", "Name them with --at too.", field="half")
    if (command.mods or command.outcome) and not step.roll:
        raise Misuse(f"{name} has no roll.", "Leave out --mod and --outcome.", field="mods")
    if command.outcome and len(targets) > 1 and step.roll and step.roll[0] != "chance":
        raise Misuse("Several rolls have no one outcome to overrule.", "Give their faces.", field="outcome")
    for target in targets or [""]:
        if target and scene[target].left:
            scene.forbid("target-left", f"{scene[target].name} has left the fight.", "Name another target.")
        holds = False
        with tried(scene, ability):
            holds = step.holds(replace(context, target=target))
        if not holds:
            whom = f" on {scene[target].name}" if target else " now"
            scene.forbid("if", f"{name} cannot be used{whom}: it needs {ability.written.if_}.")
    return targets


def _needs_target(scene: Scene[Any], step: Step) -> bool:
    rolls_against = step.roll and scene.system.roll_rules[step.roll[0]].needs_target
    return rolls_against or any(name.startswith("target") for name in step.names)


def hand_out(scene: Scene[Any], who: Combatant, names: Sequence[str]) -> None:
    """Abilities that have just gone on a sheet are stored, and bring the pools of their uses."""
    for name in names:
        if ability := scene.ability(name):
            with tried(scene, ability):
                give_uses(scene, ability, context_in(scene, who.id, "", who.id))
            if ability.written.period and name not in who.pools:
                scene.warn(f"{who.name}'s sheet lacks what {name} needs for its uses, {ability.written.uses}.")
        else:
            scene.warn(f"The rulebook has no {name}, so it is only kept on the sheet.")


def saves_against(scene: Scene[Any], who: Combatant, name: str) -> bool:
    """Whether they make the save that ends this condition of theirs. Its die is named for what imposed it."""
    origin, rule = who.conditions[name].origin, scene.system.roll_rules["save"]
    assert origin
    with acting(scene, Acting(origin.ability, origin.source, who, names_every_die=True)):
        outcome = rule.judge(scene, scene.state.combatants.get(origin.source, who), who, rule.read(origin.save))
    return outcome.endswith("success")
