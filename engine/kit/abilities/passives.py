"""Abilities that wait: those that add `on` a sum, and those that act `when` an event happens.

An optional one waits also to be named by `--with`. If it is not, it is offered when its moment comes, and whoever takes
it has the action judged again from the start, with the name added.
"""

from collections.abc import Hashable, Iterable, Mapping
from copy import copy
from typing import Any

from msgspec.structs import replace

from ....events.event_types import AbilityUsed, Died, FellUnconscious
from ...commands.abilities import optional_abilities, read_with
from ..rules import Holder
from ..scene import Addition, Impossible, Offer, Scene
from ..turns import take_turn
from .compiled import Compiled, Part
from .costs import lowest_slot, pay, why_not
from .effects import Acting, Resolution, is_on, spend_steps, tried
from .moments import Due, Waiting, is_at_once, set_off, waiting
from .offers import choices
from .templates import Template
from .variables import Context, Value, context_in

Use = tuple[str, str]
"""An ability's name, and its owner's id."""


class Passives:
    """What they have done in one action. No ability follows from what it did itself, even by way of others."""

    def __init__(self, start: int) -> None:
        self._next = start
        self._causes: dict[int, tuple[str, ...]] = {}
        self._named: dict[Use, int] = {}
        self._waived: set[Use] = set()
        self._paid: set[Use] = set()
        self._bought: set[Use] = set()
        self._over: set[Use] = set()
        self._fired: set[tuple[int, str]] = set()
        self._due: list[Due] = []
        self.concerned: set[str] = set()
        """The ids of whoever has paid for one, or had it act for what befell them."""

    def begin(self, scene: Scene[Any]) -> None:
        """Refuse, before any roll, what `--with` names and cannot be. When judged again, it falls away."""
        for index, text in enumerate(scene.command.using, 1):
            if not scene.fell_away(field := f"using:{index}"):
                whose, name, slot = read_with(text)
                self._require(scene, whose, name, slot or 0, field)
                self._named[name, whose] = slot or 0

    def _require(self, scene: Scene[Any], whose: str, name: str, slot: int, field: str) -> None:
        who = scene.state.combatants.get(whose)
        owned = optional_abilities(scene.grammar, scene.state, [who]) if who else scene.rules.book.rules
        ability = next((each for each in scene.rules.named(scene.state, name, who) if each.written.optional), None)
        if not ability or name not in owned or not is_on(scene, ability):
            cause = f"{who.name} lacks {name}." if who and name not in owned else f"{name} is not in play."
            raise Impossible(cause, "Leave out --with.", [field])
        if who:
            aside = scene.aside()
            if scene.command.actor in aside.state.combatants:  # whose turn may start, and give back what they spent
                take_turn(aside, aside[scene.command.actor])
            context = context_in(aside, scene.command.actor, scene.command.sole_target, whose)
            refusal = None
            with tried(scene, ability):
                refusal = why_not(aside, ability, replace(context, slot=slot or lowest_slot(aside, ability, context)))
            if refusal:
                scene.forbid("cost", f"{name}: {refusal.cause}", refusal.advice, falls_away=[field])
                self._waived.add((name, whose))

    def finish(self, scene: Scene[Any]) -> None:
        for name, whose in self._named:
            if not any(name == paid and whose in ("", owner) for paid, owner in self._paid):
                scene.remark(f"{name} is not used: its moment did not come")

    def additions(
        self,
        scene: Scene[Any],
        holders: Iterable[Holder],
        total: str,
        actor: str,
        target: str,
        facts: Mapping[str, Value],
        reacting: bool | None,
    ) -> list[Addition]:
        found: dict[tuple[int, str], Addition] = {}
        own, _ = scene.system.all_sums[total].parties(actor, target)
        for each in waiting(scene, holders):
            ability, part, owner = each.ability, each.part, each.owner
            is_reaction = ability.written.optional and owner == own
            if total not in part.sums or (owner != own and not part.says_whose) or reacting not in (None, is_reaction):
                continue
            scene.house_steps += 1
            context, addition = replace(each.context(scene, actor, target), who=own, facts=facts), None
            with tried(scene, ability):
                context = self._with_slot(scene, ability, context)
                addition = part.step.holds(context) and part.addition(ability.name, context)
            if addition and is_on(scene, ability) and self._joins(scene, ability, part, context):
                # A condition counts once, however many sources it has.
                found.setdefault(
                    (id(part), owner), replace(addition, roller=owner or own, traits=ability.written.traits)
                )
                if scene.judging:
                    self._applied(scene, each, context)
        return list(found.values())

    def _applied(self, scene: Scene[Any], each: Waiting, context: Context) -> None:
        """Its effects wait until the action's own rule has finished."""
        part, held = each.part, each.held
        if not held and (context.owner, each.ability.name) not in scene.uses:
            scene.count_use(context.owner, each.ability.name)
        if (part.step.do or part.step.roll or not part.add) and (id(part), context.owner) not in self._fired:
            self._fired.add((id(part), context.owner))
            self._due.append(Due(each.ability, part, context))
        if held and held.origin and held.origin.ends == "roll":
            scene.end_source(scene[context.owner], each.ability.name, held)

    def moment_is_over(self) -> None:
        self._over |= self._bought

    def end_of_shot(self, scene: Scene[Any]) -> None:
        while self._due:
            self.follow_next(scene)
        self.moment_is_over()

    def follow(self, scene: Scene[Any]) -> bool:
        """Follow the events that are new since the last call. Returns whether there were any."""
        new = self._next < len(scene.events)
        while self.follow_next(scene):
            pass
        return new

    def follow_next(self, scene: Scene[Any]) -> bool:
        """Try the next ability that is due. Returns whether there was one."""
        while not self._due and self._next < len(scene.events):
            due = set_off(scene, self._next, self._causes.get(self._next, ()))
            self._due += [each for each in due if not is_at_once(each)]
            self._next += 1
        if not self._due:
            return False
        due = self._due.pop(0)
        context = replace(due.context, state=scene.state, rolls=scene.rolls, outcome=scene.outcome or "")
        (self._try if context.event else self._run)(scene, due.ability, due.part, context, due.causes)
        return True

    def follow_at_once(self, scene: Scene[Any], index: int) -> None:
        """A turn's start or end does not wait for the action that brought it about."""
        for due in filter(is_at_once, list(set_off(scene, index, ()))):
            self._try(scene, due.ability, due.part, due.context, ())

    def to_come(self, scene: Scene[Any]) -> Hashable:
        """All that bears on what will still follow, besides the state; or nothing, if nothing will."""
        later = enumerate(scene.events[self._next :], self._next)
        events = [
            (each, self._causes.get(index)) for index, each in later if scene.rules.follows(scene.state, type(each))
        ]
        due = [(id(each.part), each.causes, *each.context.particulars) for each in self._due]
        return (*events, *due, frozenset(self._paid), frozenset(self._fired)) if events or due else None

    def copy(self) -> "Passives":
        twin = Passives(0)
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    def _try(self, scene: Scene[Any], ability: Compiled, part: Part, context: Context, causes: tuple[str, ...]) -> None:
        spend_steps(scene, 1, ability.name)
        step, applies = part.step, False
        with tried(scene, ability):
            context = self._with_slot(scene, ability, context)
            # As with its `if`, it does not apply if a command reads something absent.
            lines = [line for line in step.do if isinstance(line, Template) and not step.at]
            applies = step.holds(context) and all(line.words(context) for line in lines)
        once = (id(part), context.owner)
        if not applies or once in self._fired or not is_on(scene, ability):
            return
        start = len(scene.events)
        if self._joins(scene, ability, part, context):
            if ability.written.optional:
                self._fired.add(once)
            if ability.section != "conditions":
                scene.count_use(context.owner, ability.name)
            self._run(scene, ability, part, context, causes, start)

    def _run(
        self,
        scene: Scene[Any],
        ability: Compiled,
        part: Part,
        context: Context,
        causes: tuple[str, ...],
        start: int = 0,
    ) -> None:
        start, step, is_rule = start or len(scene.events), part.step, ability.section == "rules"
        title = ability.title if is_rule else f"{scene[context.owner].name}'s {ability.name}"
        if step.says or is_rule or not ability.written.optional:
            scene.remark(f"{title}: {step.says}" if step.says else f"{title} applies")
        roller = context.who if is_rule and context.event else context.owner
        source = "" if is_rule and not ability.written.optional else context.source or context.owner
        actor, chain = Acting(ability.name, source, scene.state.combatants.get(roller)), (*causes, ability.name)
        self.concerned.add(context.who if context.event else context.owner)
        target = context.target
        with tried(scene, ability):
            target = _target(ability, part, context)
        Resolution(scene, ability, actor, chain).run(step, replace(context, target=target), ())
        self._causes |= dict.fromkeys(range(start, len(scene.events)), chain)

    def _with_slot(self, scene: Scene[Any], ability: Compiled, context: Context) -> Context:
        slot = self._named.get(self._entry(ability, context)) or lowest_slot(scene, ability, context)
        return replace(context, slot=slot) if slot else context

    def _entry(self, ability: Compiled, context: Context) -> Use:
        """As `--with` would name it. A rule may be named with no owner."""
        use = ability.name, context.owner
        return (ability.name, "") if use not in self._named and (ability.name, "") in self._named else use

    def _joins(self, scene: Scene[Any], ability: Compiled, part: Part, context: Context) -> bool:
        """Whether it applies, now that its moment has come. If so it is paid for: once an action, or once an event."""
        written, use, entry = ability.written, (ability.name, context.owner), self._entry(ability, context)
        if written.is_action or not (written.optional or written.cost or written.period):
            return True
        if use in self._paid and (part.sums or written.optional):
            return use not in self._over
        if "aura" in written.traits and context.who == context.owner:
            return True
        if not scene.judging or not context.owner or (written.optional and not _can_choose(scene, part, context)):
            return False
        if written.optional and entry not in self._named:
            if scene.listener:
                damage, known = context.facts.get("damage"), str(context.facts.get("known", ""))
                offered, due = choices(scene, ability, part, context), Due(ability, part, context)
                scene.listener(Offer(ability.name, offered, known, damage if type(damage) is int else None, True, due))
            return False
        if (refusal := why_not(scene, ability, context)) and entry not in self._waived:
            if written.optional:
                scene.warn(f"{ability.name} is not used. {refusal.cause}")
                self._named.pop(entry)
            return False
        self._paid.add(use)
        if written.optional and (written.cost or written.period):
            self._bought.add(use)
        self.concerned.add(context.owner)
        if written.optional:
            scene.record(AbilityUsed(context.owner, ability.name, joins=True))
        if not refusal:
            pay(scene, ability, context)
        return True


def _target(ability: Compiled, part: Part, context: Context) -> str:
    """Whom its `at` names. With none, a roll is against the other party to the event; but a condition's or a rule's
    save is made by whomever the event befell."""
    step, event = part.step, context.event
    if step.at:
        return step.at.id_in(context)
    if not event or not step.roll or step.roll[0] == "chance":
        return context.target
    people = [getattr(event, "target", ""), context.who, context.actor, context.target]
    spared = "" if step.roll[0] == "save" and ability.section != "abilities" else context.owner
    return next((id for id in people if id not in ("", spared)), context.owner)


def _can_choose(scene: Scene[Any], part: Part, context: Context) -> bool:
    """One who is down chooses nothing, unless it is in answer to the fall itself, or the sum allows it."""
    is_answer = isinstance(context.event, (FellUnconscious, Died)) or any(
        scene.system.all_sums[each].when_down for each in part.sums
    )
    return scene[context.owner].in_the_fight or is_answer
