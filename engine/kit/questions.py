"""The one question loop: a draft is attempted with the answers so far, and is either done or asks one thing more.

Every attempt starts afresh, and the engine's dice repeat, so nothing is held while the table thinks.
"""

from collections.abc import Container, Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Action, DicePolicy, Die
from ...events.event_types import Rolled
from ...projections.state import State
from ..commands.drafts import Draft, said
from ..commands.name_matching import normalised
from .dice import DieNeeded
from .judge import Judge, decide, judged
from .scene import Offer
from .system import Reaction


class Done(Struct, frozen=True):
    """A judged action, not yet written, and the state that follows it."""

    action: Action
    state: State


class DieQuestion(Struct, frozen=True):
    """The table owns a die. `so_far` holds what has happened up to it, unless it is a revision that asks."""

    needed: DieNeeded
    so_far: Action | None = None

    @property
    def stage(self) -> str:
        return self.needed.name

    @property
    def asked(self) -> tuple[str, ...]:
        """The id of whoever rolls, if the die is anyone's."""
        return (self.needed.throw.who.id,) if self.needed.throw.who else ()


class ChoiceQuestion(Struct, frozen=True):
    """Someone may react. `known` and `damage` are as the rule's `Offer` gave them."""

    stage: str
    choices: tuple[Reaction, ...]
    so_far: Action
    known: str = ""
    damage: int | None = None

    @property
    def asked(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(choice.who.id for choice in self.choices))


Question = DieQuestion | ChoiceQuestion
ChoiceKey = tuple[str, ...]
"""A reaction's stage, whose it is, and its words."""


class Seated(Struct, frozen=True):
    """The players' part in an action, from their seats.

    It is `by` the one who began it, if one did. `givers` names whoever gave a die, by the die's name and `of`.
    `seats` holds the id of each who took part.
    """

    by: str = ""
    givers: dict[tuple[str, str], str] = {}
    seats: frozenset[str] = frozenset()

    def givers_of(self, done: Done, gm: str) -> dict[str, str]:
        """Who gave each die that was rolled, by the name that it is typed with."""
        found: dict[str, str] = {}
        for die in done.action.events:
            if type(die) is Rolled:
                of = die.who if die.personal else ""
                key = f"{normalised(done.state.everyone()[of].name)}.{die.name}" if of else die.name
                seat = self.givers.get((die.name, of))
                if die.by == "engine":
                    found.setdefault(key, f"the engine for {seat}" if seat else "the engine")
                else:
                    found.setdefault(key, seat or gm)
        return found


class Answers(Struct, frozen=True):
    """All that has been said of a draft: its command with the reactions taken, its dice, and the choices now closed.

    Unless `offers`, nobody is asked about reactions, and unless `asks_rest`, the engine finishes a roll that the table
    gave a part of. `own_dice` are the ids of those who roll their own dice even where the engine would, and
    a `policy` takes the place of the fight's.
    """

    command: Command
    dice: tuple[Die, ...] = ()
    offers: bool = True
    closed: frozenset[ChoiceKey] = frozenset()
    seated: Seated | None = None
    asks_rest: bool = False
    own_dice: frozenset[str] = frozenset()
    policy: DicePolicy | None = None

    @classmethod
    def to(cls, draft: Draft, *, offers: bool = True) -> "Answers":
        """Before any question: only what was typed."""
        return cls(draft.action.command, tuple(draft.given), offers)

    def rolling(self, dice: Sequence[Die]) -> "Answers":
        """These faces take the place of any that the same dice had."""
        again = {(die.name, die.of) for die in dice}
        return replace(self, dice=(*[die for die in self.dice if (die.name, die.of) not in again], *dice))

    def declining(self, question: ChoiceQuestion, who: str = "") -> "Answers":
        """With `who`, only that combatant declines, and the others are asked again."""
        mine = [choice_key(question.stage, choice) for choice in question.choices if who in ("", choice.who.id)]
        return replace(self, closed=self.closed.union(mine))

    def taking(self, question: ChoiceQuestion, choice: Reaction) -> "Answers":
        dice, seated = tuple(renamed(self.dice, choice)), self.seated
        if seated:
            givers = {(choice.renames.get(die, die), of): seat for (die, of), seat in seated.givers.items()}
            seated = replace(seated, givers=givers)
        return replace(self.declining(question), command=choice.command, dice=dice, seated=seated)


class Unanswered(Exception):
    """The judgment of a draft, in this state, has stopped to ask."""

    def __init__(self, question: Question, state: State, draft: Draft, answers: Answers) -> None:
        self.question, self.state, self.draft, self.answers = question, state, draft, answers


def open_choices(offer: Offer, closed: Container[ChoiceKey] = ()) -> dict[ChoiceKey, Reaction]:
    """Those that the table is asked about."""
    choices = {choice_key(offer.stage, each): each for each in offer.reactions if offer.anyone or each.who.in_party}
    return {key: choice for key, choice in choices.items() if key not in closed}


def attempt(judge: Judge, state: State, draft: Draft, answers: Answers) -> Done | Question:
    def stop_to_ask(offer: Offer) -> None:
        if choices := tuple(open_choices(offer, answers.closed).values()):
            question = ChoiceQuestion(offer.stage, choices, judged(action, scene), offer.known, offer.damage)
            raise Unanswered(question, state, draft, answers)

    action = replace(draft.action, command=judge.rules.grammar.stored(answers.command))
    scene = judge.scene(state, action, answers.dice, forced=action.command.force)
    scene.listener = stop_to_ask if answers.offers else None
    scene.dice.asks_rest, scene.dice.own_dice = answers.asks_rest, answers.own_dice
    scene.dice.policy = answers.policy or scene.dice.policy
    try:
        decide(scene)
    except DieNeeded as needed:
        return DieQuestion(needed, judged(action, scene))
    except Unanswered as stop:
        return stop.question
    judge.check_unused(state, action, answers.dice, scene.dice.unused())
    scene.events += draft.warnings
    if answers.command != draft.action.command or list(answers.dice) != draft.given:
        action = replace(action, said=said(judge.rules.grammar, state, action.command, action.number, answers.dice))
    return Done(judged(action, scene), scene.state)


def renamed(dice: Iterable[Die], reaction: Reaction) -> list[Die]:
    """The action's dice, by the names that they have once it meets the reaction."""
    return [replace(die, name=reaction.renames.get(die.name, die.name)) for die in dice]


def choice_key(stage: str, choice: Reaction) -> ChoiceKey:
    return (stage, choice.who.id, *choice.words)
