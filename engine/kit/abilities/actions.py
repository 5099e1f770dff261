"""An ability that is used as an action, by `act`, `cast` or one of a game's own verbs."""

from collections.abc import Generator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ....events.ability import Ability
from ....events.commands import Act, Cast
from ....events.event_types import AbilityUsed, SpellCast, Term
from ....events.refusal import Misuse, Refusal
from ....projections.state import Combatant, Held
from ... import limits
from ...commands.abilities import is_a_spell
from ...commands.notation import number
from ..damage import check_half
from ..scene import Scene
from ..turns import require_able
from ..uses import SLOT
from .compiled import Compiled
from .costs import lowest_slot, pay
from .effects import Acting, Resolution, acting, is_on, tried
from .expressions import Absent
from .templates import reads_target
from .variables import Context, Value, context_in

AGAIN = "again-"


def use(scene: Scene[Any], command: Act | Cast) -> None:
    who = scene[command.who]
    whole = _named(scene, command.ability, who)
    again = cost_again(who, whole)
    if again and isinstance(command, Cast):
        scene.remark(f"it is cast anew: `act` would use the {whole.name} that is up, with no slot")
        again = ""
    _require_open(scene, who, whole, anyones=isinstance(command, Cast) or bool(again))
    with _naming_faults(whole.name):
        ability, context = _as_used(scene, command, whole, again)
        targets = _targets(scene, command, ability, context)
        pay(scene, ability, replace(context, slot=0) if again else context, command.cost_given)
        if "passive" not in whole.written.traits:
            require_able(scene, who)  # after paying, which may start their turn and so end a condition
        first, *others = (dict.fromkeys(command.targets) if ability.written.shots else command.targets) or [""]
        is_by_slot = SLOT in ability.written.cost and is_a_spell(who, whole.name, whole.written)
        is_cast = isinstance(command, Cast) or is_by_slot
        scene.record((SpellCast if is_cast else AbilityUsed)(who.id, ability.name, first, (*others,)))
        if not is_cast or scene.system.may_cast(scene, who):
            _run(scene, ability, context, targets, scene.mods(), command.half)
    if whole.written.is_left_to_gm:
        scene.remark("what it does is left to the GM")


def _as_used(scene: Scene[Any], command: Act | Cast, ability: Compiled, again: str) -> tuple[Compiled, Context]:
    """The part of it that applies, and the slot. A spell that is used `again` is at the level that it was cast at."""
    who = scene[command.who]
    context = replace(context_in(scene, who.id, "", who.id), facts=command.facts | {"again": bool(again)})
    slot = command.slot or lowest_slot(scene, ability, context)
    if again:
        origin = who.conditions[ability.name].origin
        return without_casting(scene, ability, again), replace(context, slot=(origin and origin.slot) or slot)
    if not command.targets and "needs-no-target" in ability.written.traits:
        ability = _with_nobody_in_it(scene, ability)
    return ability, replace(context, slot=slot)


def cost_again(who: Combatant, ability: Compiled) -> str:
    """What it costs to use a spell that they are keeping up, if it is one that can be used again."""
    costs = ability.written.traits_after(AGAIN)
    return costs[0] if costs and ability.name in who.conditions else ""


def without_casting(scene: Scene[Any], ability: Compiled, cost: str) -> Compiled:
    """One that is free takes nobody's turn, since it is often on a foe's."""
    written, cost = ability.written, "" if cost == "free" else cost
    do = () if written.roll else _lines(ability, on_target=True)
    return scene.rules.compiled(ability.section, ability.name, replace(written, cost=cost, uses="", recharge="", do=do))


def _with_nobody_in_it(scene: Scene[Any], ability: Compiled) -> Compiled:
    written = replace(ability.written, if_="", roll=None, outcomes=(), then=(), do=_lines(ability, on_target=False))
    return scene.rules.compiled(ability.section, ability.name, written)


def _lines(ability: Compiled, *, on_target: bool) -> tuple[str | Ability, ...]:
    """Those of its `do` that name the target, or those that do not."""
    effects = zip(ability.written.do, ability.parts[0].step.do, strict=True)
    return tuple([line for line, each in effects if reads_target(each.names) == on_target])


def resolve(
    scene: Scene[Any],
    name: str,
    who: Combatant,
    target: Combatant,
    mods: Sequence[Term] | None,
    facts: Mapping[str, Value],
) -> None:
    """Its roll and its effects alone."""
    context = replace(context_in(scene, who.id, target.id, who.id), facts=facts)
    with _naming_faults(name):
        _run(scene, _named(scene, name), context, [target.id], None if mods is None else [*mods, *scene.mods()])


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
    mods: Sequence[Term] | None,
    halved: Sequence[str] = (),
) -> None:
    step = ability.parts[0].step
    scene.count_use(context.owner, ability.name)
    if step.says:
        scene.remark(step.says)
    actor = Acting(ability.name, context.owner, scene[context.owner], is_action=True)
    resolution = Resolution(scene, ability, actor, (ability.name,))
    resolution.halved = halved
    resolution.run(step, context, targets, mods)


def _named(scene: Scene[Any], name: str, who: Combatant | None = None) -> Compiled:
    if ability := scene.ability(name, who):
        return ability
    raise Refusal(f"{scene.rules.book.name} has no ability {name}.", "`rules abilities` and `rules spells` list them.")


def _require_open(scene: Scene[Any], who: Combatant, ability: Compiled, *, anyones: bool) -> None:
    """Anyone may cast any spell of the book's, even one that usually joins another action."""
    name, written = ability.name, ability.written
    if not written.is_action and not (anyones and "spell" in written.traits and (written.do or written.roll)):
        mend = f"Add --with {name} to the action that it joins." if written.optional else "It applies by itself."
        raise Refusal(f"{name} is no action of its own.", mend)
    if not is_on(scene, ability):
        raise Refusal(f"The house rule {name} is off.", f"`rule {name}=on` brings it back.")
    if ability.section == "abilities" and not anyones and name not in (*who.abilities, *scene.system.common_abilities):
        abilities = ",".join([*who.listed("ability"), name])
        scene.forbid("ability", f"{who.name} lacks {name}.", f"`set {who.name} ability={abilities}` gives it.")


def _targets(scene: Scene[Any], command: Act | Cast, ability: Compiled, context: Context) -> list[str]:
    step, name = ability.parts[0].step, ability.name
    targets = [scene[id].id for id in command.targets] or ([step.at.id_in(context)] if step.at else [])
    if not targets and needs_target(scene, ability):
        raise Misuse(f"{name} needs a target.", "Add --at WHO.", field="targets")
    check_half(scene, command.half, targets, "Name them with --at too.")
    if (command.mods or command.outcome) and not step.roll:
        raise Misuse(f"{name} has no roll.", "Leave out --mod and --outcome.", field="mods")
    if command.outcome and len(targets) > 1 and step.roll and step.roll[0] != "chance":
        raise Misuse("Several rolls have no one outcome to overrule.", "Give the number on each die.", field="outcome")
    for target in targets or [""]:
        if target and scene[target].left:
            scene.forbid("target-left", f"{scene[target].name} has left the fight.", "Name another target.")
        holds = not ability.written.is_action
        with tried(scene, ability):
            holds = holds or step.holds(replace(context, target=target))
        if not holds:
            whom = f" on {scene[target].name}" if target else " now"
            scene.forbid("if", f"{name} cannot be used{whom}: it needs {ability.written.if_}.", step.says)
    return _one_a_shot(ability, context, targets) if ability.written.shots else targets


def _one_a_shot(ability: Compiled, context: Context, targets: list[str]) -> list[str]:
    shots = number(ability.shots.text(context), f"The shots of {ability.name}", 1, limits.DICE)
    if len(targets) not in (1, shots):
        cause = f"{ability.name} has {shots} to aim here, and is given {len(targets)} targets."
        raise Misuse(cause, "Give one --at for each, or a single one for all.", field="targets")
    return targets * (shots // len(targets))


def needs_target(scene: Scene[Any], ability: Compiled) -> bool:
    step = ability.parts[0].step
    rolls_against = step.roll and scene.system.roll_rules[step.roll[0]].needs_target
    return rolls_against or reads_target(step.names) or bool(ability.written.shots)


def saves_against(scene: Scene[Any], who: Combatant, held: Held) -> bool:
    """Whether they make the save that ends this condition of theirs. Its die is named for what imposed it."""
    origin, rule = held.origin, scene.system.roll_rules["save"]
    assert origin
    source = scene.state.combatants.get(origin.source, who)
    written = scene.grammar.ability(scene.state, "abilities", origin.ability, source) or Ability()
    with acting(scene, Acting(origin.ability, origin.source, who, names_every_die=True, written=written)):
        outcome = rule.judge(scene, source, who, rule.read(origin.save))
    return outcome.endswith("success")
