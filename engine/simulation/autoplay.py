"""One fight that plays itself. Tactics choose the commands, and `decide` judges each as it does at the table."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee
from random import Random
from typing import Any

from msgspec.structs import replace

from ... import events
from ...events.commands import Command, Next, Round
from ...events.refusal import Refusal
from ...projections.state import Combatant, State
from ..kit.dice import Dice, Roll, Throw
from ..kit.judge import decide
from ..kit.questions import ChoiceKey, choice_key
from ..kit.scene import Offer, Scene
from ..kit.system import Reaction
from . import initiative
from .choices import Chooser
from .optional_abilities import is_wanted
from .options import Option
from .sides import Sides
from .tactics import getting_ready, has_one_attack

MOST_ROUNDS = 100
MOST_MOVES = 20
"""Those that a turn may hold beyond its actions, so that a tactic which goes in a circle cannot hang."""
NEXT, ROUND = Next(), Round()
CHANGES_STANDING = frozenset({
    events.Wounded, events.Healed, events.Tired, events.PoolSet, events.FellUnconscious, events.Died, events.Left,
    events.Returned, events.SideChanged, events.ConditionGained, events.ConditionEnded, events.SourceEnded,
})  # fmt: skip
NOTED = CHANGES_STANDING | {events.ShieldBroken, events.Warned, events.Cautioned}

Answer = Callable[[Scene[Any], Offer], Reaction | None]
Witness = Callable[[State, Scene[Any]], None]
"""Is shown each command's scene, and the state before it."""


class _Reacting(Exception):
    def __init__(self, reaction: Reaction) -> None:
        self.reaction = reaction


class _FreshDice(Dice):
    """No face is given or on record, so one die can be drawn without looking for any."""

    def roll(self, throw: Throw) -> tuple[Roll, list[events.Rolled]]:
        if throw.count != 1:
            return super().roll(throw)
        face, who = self.draw(throw, 0, throw.sides), throw.who.id if throw.who else ""
        rolled = events.Rolled(throw.name, throw.sides, (face,), "engine", who, throw.personal)
        return Roll(throw.keep([face])), [rolled]


class SimulatedFight:
    """The places in the order of those who are `fixed` are not left to luck.

    Once it is played, `broken` has the round in which each shield broke, by its id; `uses` counts abilities by their
    owner and name; and `useful` holds whoever wounded another, or used an ability on one. Rounds are counted from the
    first in which anyone is still to act.
    """

    def __init__(
        self, chooser: Chooser, start: State, fixed: Collection[str], seed: str, witness: Witness | None
    ) -> None:
        self.chooser, self.fixed, self.seed, self.witness = chooser, fixed, seed, witness
        self.rules, self.tactics = chooser.trials.rules, chooser.trials.tactics
        self.scene = chooser.trials.scene(start)
        self.rounds = self.actions = 0
        self.broken: dict[str, int] = {}
        self.uses = Counter[tuple[str, str]]()
        self.useful: set[str] = set()
        self.warnings: set[str] = set()
        self.sides = Sides(chooser, self.scene, Random(seed).sample(list(start.combatants), len(start.combatants)))
        self._answers = list(dict.fromkeys([tactic.answer for tactic in self.tactics.values()]))
        self._done: dict[tuple[str, type[Command]], int] = {}
        # Where the GM keeps no turns, only what they have spent shows who has had theirs.
        self._acted = {who.id for who in start.combatants.values() if who.used and not start.turns_kept}
        owed = [who for who in start.waiting() if who.in_the_fight and who.id not in self._acted]
        self._before_first = start.round - 1 if start.turn or owed else start.round

    @property
    def winner(self) -> str | None:
        return min(self.sides.undefeated) if len(self.sides.undefeated) == 1 else None

    @property
    def is_on(self) -> bool:
        return len(self.sides.undefeated) > 1

    def play(self) -> "SimulatedFight":
        if self.is_on and not initiative.has_begun(self.scene.state):
            self._settle_order()
        while self.is_on:
            if (id := self.scene.state.turn) and id not in self._acted:
                has_ended = self._take_turn(id)
                self._act_between_turns(id)
                if has_ended or not self.is_on:
                    continue
            if who := self.scene.state.next_up():
                self._pass_turn_to(who)
            elif self.scene.state.round - self._before_first >= MOST_ROUNDS:
                self.rounds = MOST_ROUNDS
                break
            else:
                self._judge(ROUND)
                self._acted.clear()
                self._done.clear()
        for who in self.sides.unfinished(self.scene):
            self.warnings.add(f"{who.name} gets up again, but counts as beaten when nobody left can stop that.")
        return self

    def _pass_turn_to(self, who: Combatant) -> None:
        """As at a table, a plain attack takes the turn with no `next`, where no choice hangs on how the turn starts."""
        scene, turn = self.scene, self.scene.state.turn
        is_ready = not who.used and not who.conditions and len(who.hands) == len(who.items)
        if (
            is_ready
            and not self.rules.has_abilities(scene.state)
            and turn
            and scene[turn].deeds
            and has_one_attack(scene, who, self.tactics[who.id])
        ):
            self._attack(who, self.sides.foes_of(scene, who))
        if self.is_on and self.scene.state.turn == turn:
            self._judge(NEXT)

    def _settle_order(self) -> None:
        if rolling := initiative.rolling_afresh(self.scene.state, self.fixed):
            self._judge(initiative.new_rolls(rolling))
        present = [id for id in self.sides.tie_order if not self.scene[id].gone]
        for command in initiative.tie_breaks(self.scene, self.fixed, present):
            self._judge(command)
        for command in initiative.first_turn(self.scene.state):
            self._judge(command)

    def _take_turn(self, id: str) -> bool:
        """Returns whether the turn has ended by itself."""
        who = self.scene.state.combatants[id]
        turns, is_one_attack = who.turns, has_one_attack(self.scene, who, self.tactics[id])
        has_abilities, is_spent = bool(self.chooser.trials.options(id)), is_one_attack and who.used > 0
        if is_spent and not has_abilities:
            return False
        done: list[str] = []
        for _ in range(who.stat("actions") + MOST_MOVES):
            if not who.in_the_fight:
                break
            if not self._play_first(getting_ready(self.scene, who)):
                if self.scene.system.is_barred(who):
                    break
                foes = self.sides.foes_of(self.scene, who)
                options = self.chooser.options_in_turn(who, is_spent=is_spent) if has_abilities else ()
                if options and (option := self._use_ability(who, options, foes, done)):
                    is_spent |= is_one_attack and option.actions > 0
                elif not is_spent and (move := self._attack(who, foes)):
                    is_spent = is_one_attack and bool(move.all_targets)
                else:
                    break
            who = self.scene.state.combatants[id]
            if self.scene.state.turn != id or who.turns != turns or not self.is_on:
                return True
        return False

    def _play_first(self, moves: Iterable[Command]) -> bool:
        """Returns whether the rules allowed any."""
        for move in moves:
            try:
                self._act(move)
            except Refusal:
                continue  # the game may forbid it, as for one who is held down
            return True
        return False

    def _use_ability(
        self, who: Combatant, options: Sequence[Option], foes: Sequence[Combatant], done: list[str]
    ) -> Option | None:
        options = [each for each in options if not (each.is_used_up and (who.id, each.name) in self.uses)]
        for choice in self.chooser.ranked(self.scene, who, options, foes, done):
            done.append(choice.option.name)
            try:
                self._act(choice.command)
            except Refusal:
                continue  # for a cause that no trial had, such as a rage
            if {*choice.command.all_targets} - {who.id}:
                self.useful.add(who.id)
            return choice.option
        return None

    def _attack(self, who: Combatant, foes: Sequence[Combatant]) -> Command | None:
        """The tactic's first move that the rules allow. If they allow none at one foe, it tries the next."""
        for foe in foes:
            refused: list[Refusal] = []
            for move in self.tactics[who.id].moves(self.scene, who, foe):
                command = self.chooser.strike(move, foe) if isinstance(move, tuple) else move
                try:
                    self._act(command)
                except Refusal as refusal:
                    refused.append(refusal)
                else:
                    if refused:
                        self._warn_of(refused)
                    return command
            if not refused:
                break
            self._warn_of([each for each in refused if not each.waivable])  # to be charmed is no fault of the tactic's
        return None

    def _warn_of(self, refused: list[Refusal]) -> None:
        self.warnings.update([f"A tactic's move was refused, and passed over: {each.cause}" for each in refused])

    def _act_between_turns(self, ended: str) -> None:
        """One legendary action or the like, for each who has any, as another's turn ends."""
        for id, options in self.chooser.between_turns.items():
            who = self.scene[id]
            if self.is_on and id != ended and who.in_the_fight and not self.scene.system.is_barred(who):
                self._play_first(self.tactics[id].between_turns(self.scene, who) or ())
                if options and self.is_on and id != self.scene.state.turn:
                    self._use_ability(self.scene[id], options, self.sides.foes_of(self.scene, who), [])

    def _act(self, command: Command) -> None:
        self._judge(command)
        self.actions += 1
        for id in command.all_targets:
            self.sides.attacked[id] += 1

    def _judge(self, command: Command) -> None:
        """Dice go by the round, the actor, the kind of action and how many such came before it, and not by the course
        of the fight: so a variant in which a shield holds for longer still meets the same luck.
        """
        state, kind = self.scene.state, type(command)
        actor = state.combatants[id].name if (id := command.actor or state.turn) else ""
        before = self._done.get((actor, kind), 0)
        seed = f"{self.seed}/{state.round}/{actor}/{kind.__name__}"
        taken: list[ChoiceKey] = []
        while True:
            scene = Scene(self.rules, state, command, 0, _FreshDice(seed, before, "engine"))
            scene.listener = partial(self._answer, scene, taken)
            try:
                decide(scene)
                break
            except _Reacting as reacting:
                command = reacting.reaction.command
            finally:
                scene.listener = None  # It holds the scene, which could then be freed only by the garbage collector.
        self.scene, self._done[actor, kind] = scene, before + 1
        self.rounds = max(1, state.round - self._before_first)
        if self.witness:
            self.witness(state, scene)
        self._take_stock(scene)

    def _answer(self, scene: Scene[Any], taken: list[ChoiceKey], offer: Offer) -> None:
        """One that is taken has the command judged again from its start."""
        for reaction in self._reactions_wanted(scene, offer):
            if reaction and (key := choice_key(offer.stage, reaction)) not in taken:
                taken.append(key)
                raise _Reacting(reaction)

    def _reactions_wanted(self, scene: Scene[Any], offer: Offer) -> Iterable[Reaction | None]:
        if offer.of_ability:
            return (
                islice(offer.reactions, 1) if is_wanted(self.chooser.trials, scene, offer.of_ability, self.uses) else ()
            )
        if len(self._answers) == 1:
            return [self._answers[0](scene, offer)]
        return (answer(scene, theirs) for answer, theirs in self._shared_out(offer))

    def _shared_out(self, offer: Offer) -> Iterator[tuple[Answer, Offer]]:
        for answer, reactions in zip(self._answers, tee(offer.reactions, len(self._answers)), strict=True):
            theirs = (each for each in reactions if self.tactics[each.who.id].answer is answer)
            yield answer, replace(offer, reactions=theirs)

    def _take_stock(self, scene: Scene[Any]) -> None:
        changed: list[str] = []
        if scene.uses:
            self.uses.update(scene.uses)
        for event in scene.events:
            if type(event) not in NOTED:
                continue
            if type(event) in CHANGES_STANDING:
                changed.append(getattr(event, "who"))  # noqa: B009
            if type(event) is events.Wounded and event.by != event.who:
                self.useful.add(event.by)
            elif type(event) is events.Tired:  # An ability may be only a pool, for others to spend.
                if event.pool in scene[event.who].abilities and (event.who, event.pool) not in scene.uses:
                    self.uses[event.who, event.pool] += 1
            elif type(event) is events.FellUnconscious:  # who may be up again before the action is over
                self.sides.fallen.add(event.who)
            elif type(event) is events.ShieldBroken:
                self.broken.setdefault(event.item, self.rounds)
            elif isinstance(event, (events.Warned, events.Cautioned)):
                self.warnings.add(event.text)
        if changed:
            self.sides.update(scene, changed)
