"""A command that has been read once, with the table's answers so far. An answer makes a new order from the old."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action
from ...projections.state import State
from ..commands.drafts import Draft, said
from ..commands.given_dice import bind_dice
from ..commands.lines import join
from ..commands.words import Verb
from ..fight import Fight
from ..kit.dice import DieNeeded, on_record
from ..kit.questions import Answers, DieQuestion, Question
from .replies.actions import action_reply
from .replies.reply import Reply, Terms


class ActionOrder(Struct, frozen=True):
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
        words = said(self.fight.rules, self.state, self.answers.command, number, self.answers.dice)
        return f"{words} {join(['--why', why])}" if why else words

    def carry_out(self) -> Reply | Question:
        """Raises `Stale` once the log has moved."""
        with self.fight.batch(self.head):
            result = self.fight.attempt(self.draft, self.answers)
            return action_reply(self.fight, self.state, result) if isinstance(result, Action) else result

    def rolling(self, dice: dict[str, str]) -> Self:
        faces = bind_dice(self.fight.rules, self.state, self.answers.command, self.draft.action.number, dice)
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


class PlainOrder(Struct, frozen=True):
    """Any other command. It can be asked only for dice, as a revision or a roster may be."""

    fight: Fight
    verb: Verb
    head: int
    words: Sequence[str]
    terms: Terms
    respond: Callable[[Terms], Reply]

    @property
    def line(self) -> str:
        lead = "" if self.verb.command else "--roll="
        return join([*self.words, *[f"{lead}{key}={faces}" for key, faces in self.terms.dice.items()]])

    def carry_out(self) -> Reply | Question:
        try:
            with self.fight.batch(self.head) if writes(self.verb) else nullcontext():
                return self.respond(self.terms)
        except DieNeeded as needed:
            return DieQuestion(needed)

    def rolling(self, dice: dict[str, str]) -> Self:
        return replace(self, terms=replace(self.terms, dice={**self.terms.dice, **dice}))

    def renewed(self, _: Action | None = None) -> Self:
        return replace(self, head=self.fight.head)


Order = ActionOrder | PlainOrder


def writes(verb: Verb) -> bool:
    return bool(verb.command) or verb.group == "Correct"
