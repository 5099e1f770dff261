"""Making an ability's roll and carrying out its effects, which are by-hand commands, within an action."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....events.ability import Ability
from ....events.commands import Act, Command, Condition, Damage, Note
from ....events.event_types import Fact, Remarked, Rolled, Term
from ....events.refusal import Refusal
from ....projections.state import Combatant
from ... import limits
from ...commands.given_dice import BadDie
from ..dice import DieNeeded, Roll, Throw
from ..judge import carry_out
from ..scene import Scene
from .commands import OwnEffect, effect_of, gives_away
from .compiled import DOUBLE, HALF, Compiled, Effects, Step
from .costs import lowest_slot
from .expressions import Absent
from .templates import Template
from .variables import Context

STEPS_A_COMMAND = 5
"""Trying a rule is one step, and so is each event that it causes and each die that it rolls."""
STEPS_A_TARGET = 100
ONE_ROLL = "one-roll"
"""The trait of one whose effects share their dice, as when it heals some and harms others."""


class Acting(Struct):
    """An ability at work. A house rule that follows an event has no `source`.

    One that `is_action` is what the GM typed, and its own roll has the `mods`. Dice of its name are the `roller`'s.
    `shared` holds the damage and healing that is rolled once for several targets.
    """

    name: str
    source: str
    roller: Combatant | None
    is_action: bool = False
    mods: Sequence[Term] = ()
    critical: bool = False
    names_every_die: bool = False
    shared: dict[object, Roll] | None = None
    written: Ability = Ability()
    slot: int = 0
    targets: Sequence[str] = ()
    outcome: str = ""
    """Of the roll whose effects are under way."""
    halves: bool = False
    """Whether a success of that roll takes half."""
    rolled: object = None
    """Whatever the game's rule for that roll wants its effects to know."""

    def roll(self, scene: Scene[Any], throw: Throw) -> Roll:
        if throw.name in scene.system.hit_dice and not self.names_every_die:
            return scene.throw(throw)
        if not self.is_action:
            return scene.throw(replace(throw, name=self.name, who=self.roller, personal=bool(self.roller)))
        # Either name will do for a die that is typed.
        own = replace(throw, name=self.name, who=self.roller, personal=True)
        plain = throw if throw.name in scene.grammar.verb_of(scene.command).dice else own
        usual, other = (plain, own) if scene.system.names_dice else (own, plain)
        is_typed = [scene.dice.has(scene.next_die(each.name, each.of)) for each in (usual, other)]
        renamed = other if is_typed == [False, True] else usual
        if self.shared is None or not throw.amount:
            return scene.throw(renamed)
        if (key := throw.amount if ONE_ROLL in self.written.traits else (throw.name, throw.amount)) not in self.shared:
            self.shared[key] = Roll(scene.throw(renamed).total)
        return self.shared[key]


@contextmanager
def acting(scene: Scene[Any], actor: Acting) -> Generator[None]:
    """--force is for the GM's own command, and does not reach what follows from it."""
    own = scene.acting, scene.forced, scene.waived
    scene.acting, scene.forced, scene.waived = actor, False, ()
    try:
        yield
    finally:
        scene.acting, scene.forced, scene.waived = own


@contextmanager
def tried(scene: Scene[Any], ability: Compiled) -> Generator[None]:
    """What reads something absent does not apply, and nor does what cannot be worked out."""
    try:
        yield
    except Absent as absent:
        if scene.acting and scene.acting.is_action:
            if str(absent).startswith(("owner", "actor")):
                raise
            scene.remark(f"{ability.name} goes no further: there is no {absent}")
    except (ArithmeticError, ValueError, Refusal) as error:
        if is_on(scene, ability):
            why = (
                f"could not be applied. {error.cause}"
                if isinstance(error, Refusal)
                else "divides by zero or overflows here, so it is left out."
            )
            scene.warn(f"The {ability.title} {why}")


def is_on(scene: Scene[Any], ability: Compiled) -> bool:
    """This puts a rule's ruling on the record, so it is asked last: only where the choice could matter."""
    return ability.section != "rules" or scene.ruling(ability.name) == "on"


def spend_steps(scene: Scene[Any], steps: int, name: str) -> None:
    scene.house_steps += steps
    if scene.house_steps > limits.RULE_STEPS + STEPS_A_TARGET * len(scene.command.all_targets[1:]):
        cause = f"House rules may take {limits.RULE_STEPS:,} steps in one action, and {name} goes past that."
        raise Refusal(cause, f"`rule {name}=off` leaves it out." if scene.has_ruling(name) else "Make it do less.")


class Resolution:
    """One use of an ability. `chain` holds its name, after those of whatever set it off."""

    def __init__(self, scene: Scene[Any], ability: Compiled, actor: Acting, chain: tuple[str, ...]) -> None:
        if len(chain) > limits.RULE_DEPTH:
            cause = f"House rules set each other off more than {limits.RULE_DEPTH} deep: {', '.join(chain)}."
            raise Refusal(cause, f"`rule {ability.name}=off` breaks the chain.")
        self.scene, self.ability, self.actor, self.chain = scene, ability, actor, chain
        self.halved: Sequence[str] = ()
        """The targets who take only its damage, and half of that."""
        self._done: set[Template] = set()
        self._shared: dict[Template | None, dict[object, Roll]] | None = None

    def run(self, step: Step, context: Context, targets: Sequence[str], mods: Sequence[Term] | None = None) -> None:
        """With `mods`, its roll is the action's own: it has those, and a single one gives the outcome."""
        kind = step.roll[0] if step.roll else ""
        contexts = [replace(context, target=target) for target in targets] or [context]
        self.actor.written, self.actor.slot, self.actor.targets = self.ability.written, context.slot, targets
        with acting(self.scene, self.actor):
            if kind == "attack":
                for shot, each in enumerate(contexts, 1):
                    with self._as_shot(shot):
                        self._resolve(step, [each], mods, alone=len(contexts) == 1)
            else:
                self._shared = {} if len(contexts) > 1 else None
                self._resolve(step, contexts, mods, alone=len(contexts) == 1 or kind == "chance")

    @contextmanager
    def _as_shot(self, shot: int) -> Generator[None]:
        """Each ray is an attack of its own, and meets whatever a reaction to the last has left."""
        scene = self.scene
        if not self.ability.written.shots:
            yield
            return
        scene.shot = shot
        yield
        scene.shot = 1
        if scene.passives:
            scene.passives.end_of_shot(scene)

    def _resolve(self, step: Step, contexts: Sequence[Context], mods: Sequence[Term] | None, *, alone: bool) -> None:
        """All the rolls are made before anyone is harmed. A chance is rolled once for all."""
        for context in contexts:
            self._carry_out(step.do, context, "")
        if not step.roll:
            return
        rolling = contexts[:1] if step.roll[0] == "chance" else contexts
        outcomes = [self._roll(step, context, mods, alone=alone) for context in rolling]
        actor, rolled = self.actor, self.actor.rolled
        halves = any(share == HALF for _, share in step.outcomes.values())
        for index, context in enumerate(contexts):
            if outcome := outcomes[index % len(outcomes)]:
                effects, share = step.outcomes[outcome]
                actor.outcome, actor.halves, actor.rolled = outcome, halves, rolled
                self._carry_out(effects, replace(context, outcome=outcome), share)
                actor.outcome, actor.halves, actor.rolled = "", False, None
                self._carry_out(step.then, replace(context, outcome=outcome), "")

    def _roll(self, step: Step, context: Context, mods: Sequence[Term] | None, *, alone: bool) -> str:
        assert step.roll
        scene, (kind, words), everyone = self.scene, step.roll, self.scene.state.combatants
        rule, terms = scene.system.roll_rules[kind], None
        if mods is None:
            with tried(scene, self.ability):
                terms = rule.read(words.text(context))
        else:
            terms = rule.read(words.text(context))
        owner, target = everyone.get(context.owner), everyone.get(context.target)
        if terms is None or (kind != "chance" and not owner) or (rule.needs_target and not target):
            return ""
        spend_steps(scene, STEPS_A_COMMAND, self.ability.name)
        self.actor.mods = mods or ()
        outcome = rule.judge(scene, owner, target or owner, terms)
        self.actor.mods = ()
        if mods is not None and alone:
            others = [each for each in scene.grammar.verb_of(scene.command).outcomes if each not in rule.outcomes]
            return scene.conclude(outcome, others, f"{self.ability.name} has no such outcome")
        if outcome and target and kind != "chance":
            text = "{who}'s save is a {detail}." if kind == "save" else "Against {who}, it is a {detail}."
            scene.record(Fact("roll-result", text, target.id, detail=outcome.replace("-", " "), seen="all"))
        return outcome

    def _carry_out(self, effects: Effects, context: Context, share: str) -> None:
        """All their blanks are filled first. One that does not name the target happens once, however many there are."""
        due = [each for each in effects if isinstance(each, Step) or each.names_target or each not in self._done]
        filled: dict[Template, tuple[str, ...]] = {}
        for line in [each for each in due if isinstance(each, Template)]:
            with tried(self.scene, self.ability):
                filled[line] = line.words(context)
        for effect in due:
            if isinstance(effect, Step) and not (effect.roll and (share == HALF or context.target in self.halved)):
                self._step(effect, context, share)
            elif isinstance(effect, Template) and effect in filled:
                is_halved = effect.names_target and context.target in self.halved
                self._command(effect, filled[effect], context, HALF if is_halved else share)

    def _step(self, step: Step, context: Context, share: str) -> None:
        spend_steps(self.scene, 1, self.ability.name)
        aimed = None
        with tried(self.scene, self.ability):
            aimed = step.holds(context) and (replace(context, target=step.at.id_in(context)) if step.at else context)
        if not aimed:
            return
        if step.says:
            whose = f"{self.scene[aimed.target].name}: " if len(self.actor.targets) > 1 and aimed.outcome else ""
            self.scene.remark(whose + step.says)
        if step.roll:
            self._resolve(step, [aimed], None, alone=True)
        else:
            self._carry_out(step.do, aimed, share)

    def _command(self, line: Template, words: tuple[str, ...], context: Context, share: str) -> None:
        """What the game's rules refuse, such as healing the dead, is passed over: it is no fault of the action's."""
        scene, actor, start, effect = self.scene, self.actor, len(self.scene.events), None
        with tried(scene, self.ability):
            effect = effect_of(scene.rules, scene.state, line, words)
        hurts_target = isinstance(effect, Damage) and (not context.target or context.target in effect.targets)
        if isinstance(effect, Damage):
            half = effect.targets if share == HALF else effect.half
            effect = replace(effect, by=effect.by or actor.source, half=half)
        elif isinstance(effect, (Note, Condition)) and gives_away(effect, line, context):
            effect = replace(effect, secret=True)
        if effect and (hurts_target or share != HALF):
            self._done.add(line)
            actor.critical = hurts_target and share == DOUBLE
            whose = None if ONE_ROLL in self.ability.written.traits else line
            actor.shared = None if self._shared is None else self._shared.setdefault(whose, {})
            self._apply(effect, context)
            actor.critical, actor.shared = False, None
        new = scene.events[start:]
        dice = sum([len(each.faces) for each in new if type(each) is Rolled])
        spend_steps(scene, STEPS_A_COMMAND + len(new) + dice, self.ability.name)

    def _apply(self, effect: Command | OwnEffect, context: Context) -> None:
        scene = self.scene
        if isinstance(effect, Act):
            self._use_another(effect, context)
            return
        try:
            if isinstance(effect, OwnEffect):
                scene.system.all_effects[effect.verb](scene, scene[effect.who], effect.what)
            else:
                carry_out(scene, effect)
        except (DieNeeded, BadDie):
            raise
        except Refusal as refusal:
            if (remark := Remarked(f"{self.ability.name} goes no further: {refusal.cause}")) not in scene.events[-1:]:
                scene.remark(remark.text)

    def _use_another(self, command: Act, context: Context) -> None:
        """At no cost. No ability follows from itself, even by way of others."""
        scene = self.scene
        if command.ability not in self.chain and (other := scene.ability(command.ability, scene[command.who])):
            context = replace(context, actor=command.who, owner=command.who, target="")
            context = replace(context, slot=command.slot or lowest_slot(scene, other, context))
            actor = replace(self.actor, source=command.who)
            scene.count_use(command.who, other.name)
            Resolution(scene, other, actor, (*self.chain, other.name)).run(
                other.parts[0].step, context, command.targets
            )
