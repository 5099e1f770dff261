"""What a revision asks of the table: the dice that were never rolled, and the reactions that were never offered."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action, DicePolicy, Die
from ...projections.state import State
from ...projections.timeline import Timeline
from ..commands.drafts import Draft
from ..commands.given_dice import GivenDice, bind_dice
from ..kit.dice import DieNeeded
from ..kit.judge import Judge, judged
from ..kit.questions import Answers, ChoiceQuestion, DieQuestion, Unanswered, open_choices
from ..kit.rules import Rules
from ..kit.scene import Offer, Scene
from .amendments import reworded
from .kept_dice import moved_totals, with_spare
from .new_reactions import MOST_TOLD, Choices, Missed

THE_REST = "engine"
"""Among a revision's dice, this key leaves every new one that is not given to the engine."""

ReactionFilter = Callable[[Scene[Any], Offer], Choices]


class Asking(Struct, frozen=True):
    """How a revision may ask. By default nobody is there, and a die that the table owns is a `DieNeeded`.

    If it `waits`, any question is raised as `Unanswered`. If it only `looks`, it asks nothing about later actions.
    `answers` and `spare` are by action: the spare dice are used only where there is no other. A `policy` takes the
    place of the fight's.
    """

    waits: bool = False
    offers: bool = False
    asks_rest: bool = False
    looks: bool = False
    answers: Mapping[int, Answers] = {}
    spare: Mapping[int, Sequence[Die]] = {}
    policy: DicePolicy | None = None


class AskingJudge(Judge):
    """`rolls` are the dice that were typed for later actions, as 14.damage. `missed` gathers, by action, the reactions
    that nobody was asked about."""

    def __init__(self, rules: Rules[Any], timeline: Timeline, rolls: GivenDice, asking: Asking) -> None:
        super().__init__(rules, timeline, "engine" if THE_REST in rolls else asking.policy)
        self.asks_rest = asking.asks_rest and THE_REST not in rolls
        self.rolls, self.asking, self.answers = rolls, asking, asking.answers
        self.missed: dict[int, Missed] = {}

    def edited(self, state: State, draft: Draft, old: Action | None) -> tuple[Action, State]:
        """The action that was amended or inserted. It meets every reaction but one that was just taken off it."""
        grammar = self.rules.grammar

        def open_now(_: Scene[Any], offer: Offer) -> Choices:
            choices = open_choices(offer).items()
            return {key: each for key, each in choices if not old or grammar.stored(each.command) != old.command}

        new, after = self._ask(state, replace(draft, action=replace(draft.action, void="")), open_now, later=False)
        new = replace(new, events=new.events + draft.warnings)
        return reworded(self.rules, state, new) if old or new.number in self.answers else new, after

    def later(self, state: State, action: Action, open_now: ReactionFilter | None = None) -> tuple[Action, State]:
        """Any other, which meets only the reactions that `open_now` picks from an offer."""
        typed = self._typed_for(state, action) if self.rolls else []
        new, after = self._ask(state, Draft(action, typed, ()), open_now, later=True)
        is_stale = (open_now and action.number in self.answers) or moved_totals(action, new)
        return reworded(self.rules, state, new) if is_stale and not new.void else new, after

    def _typed_for(self, state: State, action: Action) -> list[Die]:
        lead = f"{action.number}."
        own = {key.removeprefix(lead): faces for key, faces in self.rolls.items() if key.startswith(lead)}
        return bind_dice(self.rules.grammar, state, action.command, action.number, own)

    def _ask(self, state: State, draft: Draft, open_now: ReactionFilter | None, *, later: bool) -> tuple[Action, State]:
        action, asking = draft.action, self.asking
        answers = self.answers.get(action.number) or Answers.to(draft)
        if open_now and answers.closed:
            action = replace(action, command=self.rules.grammar.stored(answers.command))
        if spare := asking.spare.get(action.number):
            action = with_spare(action, spare)
        asks = asking.waits and not (later and asking.looks)
        offers = asks and asking.offers

        def hear(scene: Scene[Any], offer: Offer) -> None:
            assert open_now
            choices = {key: each for key, each in open_now(scene, offer).items() if key not in answers.closed}
            if choices and offers:
                so_far = judged(action, scene)
                question = ChoiceQuestion(offer.stage, tuple(choices.values()), so_far, offer.known, offer.damage)
                raise Unanswered(question, state, draft, answers)
            if choices:
                self.missed.setdefault(action.number, Missed(state, scene.command, {})).choices.update(choices)

        self.listener = hear if open_now and (offers or len(self.missed) <= MOST_TOLD) else None
        try:
            if later:
                return Judge.again(self, state, action, answers.dice)
            return self.judge(state, action, answers.dice, draft.typed)
        except DieNeeded as unnamed:
            needed = DieNeeded(unnamed.throw, unnamed.known, action, later=later)
            raise (Unanswered(DieQuestion(needed), state, draft, answers) if asks else needed) from None
        finally:
            self.listener = None
