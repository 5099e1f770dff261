"""A command that has been read once, with the table's answers so far. An answer makes a new one from the old."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from functools import partial
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Action
from ...projections.state import State
from ..commands.declarations import Verb
from ..commands.drafts import Draft, said
from ..commands.given_dice import bind_dice
from ..commands.parse import Request, names_a_file, read, read_action, request_of
from ..commands.quoting import check_words, join
from ..commands.write import spell_dice, write
from ..fight import Fight
from ..kit.dice import DieNeeded, on_record
from ..kit.questions import Answers, DieQuestion, Question, Unanswered
from .replies.actions import action_reply, add_roster
from .replies.reply import Reply, RunOptions


class PendingAction(Struct, frozen=True):
    """An action, bound in `state`, as the fight stood after entry `head`."""

    fight: Fight
    verb: Verb
    head: int
    state: State
    draft: Draft
    answers: Answers

    @property
    def line(self) -> str:
        """For people to read or to edit."""
        number, why = self.draft.action.number, self.draft.why
        words = said(self.fight.rules.grammar, self.state, self.answers.command, number, self.answers.dice)
        return f"{words} {join(['--why', why])}" if why else words

    def carry_out(self) -> Reply | Question:
        """Raises `Stale` once the log has moved."""
        with self.fight.batch(self.head):
            result = self.fight.attempt(self.draft, self.answers)
            return action_reply(self.fight, self.state, result) if isinstance(result, Action) else result

    def rolling(self, dice: dict[str, str]) -> Self:
        faces = bind_dice(self.fight.rules.grammar, self.state, self.answers.command, self.draft.action.number, dice)
        return replace(self, answers=self.answers.rolling(faces))

    def forced(self) -> Self:
        return replace(self, answers=replace(self.answers, command=replace(self.answers.command, force=True)))

    def renewed(self, so_far: Action | None = None) -> Self:
        """The same action in the fight as it now stands. What the engine has rolled `so_far` is not rolled again."""
        timeline, old = self.fight.timeline, self.draft.action
        rolled = tuple([die for die in on_record(so_far or old) if die.by == "engine" and die.face])
        action = replace(old, number=timeline.head + 1, depth=len(timeline.stack), spare=rolled)
        # A newcomer's id begins with the number of the action that adds them.
        joins, will_join = f"{old.number}.", f"{action.number}."
        dice = [
            replace(die, of=will_join + die.of.removeprefix(joins)) if die.of.startswith(joins) else die
            for die in self.answers.dice
        ]
        draft, answers = replace(self.draft, action=action), replace(self.answers, dice=tuple(dice))
        return replace(self, head=timeline.head, state=self.fight.state, draft=draft, answers=answers)


class PendingCommand(Struct, frozen=True):
    """Any other command. A roster may be asked for dice, and a revision about any action that it judges."""

    fight: Fight
    verb: Verb
    head: int
    words: Sequence[str]
    options: RunOptions
    respond: Callable[[RunOptions], Reply]
    rolls: Mapping[str, str] = {}
    """The dice that a revision has asked for, as they would be typed."""

    @property
    def line(self) -> str:
        lead = "" if self.verb.command else "--roll="
        return join(
            [*self.words, *[f"{lead}{key}={faces}" for key, faces in {**self.options.dice, **self.rolls}.items()]]
        )

    def carry_out(self) -> Reply | Question | Unanswered:
        try:
            with self.fight.batch(self.head) if writes(self.verb) else nullcontext():
                return self.respond(self.options)
        except DieNeeded as needed:
            return DieQuestion(needed)
        except Unanswered as stop:
            return stop

    def action_at(self, stop: Unanswered) -> PendingAction:
        """The action that a revision has stopped at, to be answered like any other."""
        verb = self.fight.rules.grammar.verb_of(stop.draft.action.command)
        return PendingAction(self.fight, verb, self.head, stop.state, stop.draft, stop.answers)

    def answered(self, action: PendingAction) -> Self:
        number, names = action.draft.action.number, {id: who.name for id, who in action.state.combatants.items()}
        dice = [die for die in action.answers.dice if die not in action.draft.given and die.of in ("", *names)]
        rolls = {f"{number}.{key}": faces for key, faces in spell_dice(dice, names).items()}
        options = replace(self.options, answers={**self.options.answers, number: action.answers})
        return replace(self, options=options, rolls={**self.rolls, **rolls})

    def with_dice_of(self, other: "PendingCommand") -> Self:
        """What the table rolled for one try at a revision serves the next, wherever that has no die of its own."""
        rolled = {number: answers.dice for number, answers in other.options.answers.items()}
        return replace(self, options=replace(self.options, answers={}, spare={**other.options.spare, **rolled}))

    def rolling(self, dice: dict[str, str]) -> Self:
        return replace(self, options=replace(self.options, dice={**self.options.dice, **dice}))

    def renewed(self, _: Action | None = None) -> Self:
        return replace(self.with_dice_of(self), head=self.fight.head)


Pending = PendingAction | PendingCommand


def writes(verb: Verb) -> bool:
    return bool(verb.command) or verb.group == "Correct"


def pending_line(fight: Fight, verb: Verb, words: Sequence[str], options: RunOptions) -> Pending:
    """From the words that follow a verb. What few commands need is imported on use, so that an attack is quick."""
    grammar = fight.rules.grammar
    check_words(words)
    if names_a_file(grammar, [verb.name, *words]):
        respond = partial(add_roster, fight, [verb.name, *words])
    elif verb.command:
        return pending_action(fight, request_of(verb, *read_action(verb, words, grammar, fight.state)), options)
    else:
        if verb.group == "Correct":
            from .replies.corrections import REPLIERS
        else:
            from .replies.views import REPLIERS
        respond = partial(REPLIERS[verb.name], fight, *read(verb, words))
    return PendingCommand(fight, verb, fight.head, [verb.name, *words], options, respond)


def pending_action(fight: Fight, request: Request, options: RunOptions) -> PendingAction:
    """Every action comes here as a typed command, whether from a line, a form or a seat."""
    state, draft = fight.state, fight.draft(request, options.dice)
    command = draft.action.command
    own_dice = frozenset[str]() if command.is_secret else options.own_dice
    answers = Answers.to(draft, offers=options.offers)
    answers = replace(
        answers, asks_rest=options.asks_rest, own_dice=own_dice, policy=options.policy, seated=options.seated
    )
    return PendingAction(fight, fight.rules.grammar.verb_of(command), fight.head, state, draft, answers)


def pending_preview(
    fight: Fight, verb: str, number: int, command: Command | None, why: str, options: RunOptions
) -> PendingCommand:
    """An `amend` or an `insert` of a typed command, as a dry run. With no command, only the dice are amended."""
    from .replies.corrections import preview

    grammar = fight.rules.grammar
    words = [verb, str(number), "--dry-run", *([write(command, grammar, fight.state)] if command else [])]
    respond = partial(preview, fight, verb, number, command, why)
    return PendingCommand(fight, grammar.verbs[verb], fight.head, words, options, respond)
