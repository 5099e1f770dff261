"""Correcting with --now: the changed action is judged alone, and only the difference is applied, as a new action."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from msgspec.structs import replace

from ... import events
from ...events.commands import Add, AddMany, Correct
from ...events.entries import Action, Die
from ...events.event_types import AnyEvent
from ...events.refusal import Refusal
from ...projections.differences import result
from ...projections.evolve import JOINING, fold
from ...projections.state import State
from ...projections.state_cache import RewindableFold
from ...projections.timeline import CUTS, Timeline, split_deed
from ..commands.drafts import Draft
from ..commands.given_dice import BadDie, GivenDice
from ..commands.newcomers import newcomer_ids
from ..kit.dice import DieNeeded, on_record
from ..kit.judge import idle_scene, judged, voided
from ..kit.questions import Answers
from ..kit.rules import Rules
from ..kit.scene import Scene
from ..kit.turns import settle_turn
from .amendments import reworded
from .apply_now import Mistake, Today
from .asking import THE_REST, Asking, AskingJudge
from .changed_parts import changed_parts, laid_over
from .falls import standing
from .in_words import correction_in_words
from .kept_dice import moved_totals, new_dice, with_spare
from .past import Past, Played
from .sheet_changes import NotNow, SheetChange, with_sheets

RETRACTED = "It was retracted."
TURN_COMMANDS = (events.Next, events.Round, events.Order, events.Encounter)
NOTICES = (events.Warned, events.Cautioned, events.RuleWaived, events.Overruled)
RECORDS = (events.Note, events.Rule, events.Define)
UNMOVED_BY_SHEETS = (Add, AddMany, events.Set, *RECORDS, events.Encounter)


class TimelineJudge(AskingJudge):
    """Judges corrections again too, from the actions before them in `actions`, which are at first the timeline's."""

    def __init__(
        self, rules: Rules[Any], timeline: Timeline, rolls: GivenDice | None = None, asking: Asking | None = None
    ) -> None:
        super().__init__(rules, timeline, {THE_REST: ""} if rolls is None else rolls, asking or Asking())
        self.actions: list[Action] | None = None
        self._trail = RewindableFold()

    def past_of(self, action: Action) -> Past:
        actions = self.timeline.actions if self.actions is None else self.actions
        end = next((place for place, each in enumerate(actions) if each.number == action.number), None)
        return Past(self.rules, actions[:end], self._trail)

    def again(self, state: State, action: Action, given: Sequence[Die] = ()) -> tuple[Action, State]:
        if type(action.command) is not Correct:
            return super().again(state, action, given)
        try:
            return self.correct(state, action)
        except (DieNeeded, BadDie):
            raise
        except Refusal as refusal:
            return voided(action, refusal.cause), state

    def correct(self, today: State, correction: Action, draft: Draft | None = None) -> tuple[Action, State]:
        """Judge a stored correction, or a new one. The `draft` is a new one's amended or inserted action."""
        command, past = correction.command, self.past_of(correction)
        assert type(command) is Correct
        played = past.corrected_by(correction)
        old = None if command.kind == "insert" else played.action
        new = (
            self._retracted(played.action)
            if command.kind == "retract"
            else self._as_it_should_be(played, correction, old, draft)
        )
        if draft and old:
            dice = [die.name for die in self.answers.get(new.number, Answers.to(draft)).dice]
            command = replace(command, changed=(*changed_parts(self.rules.grammar, played, new), *dict.fromkeys(dice)))
        new, mistake = self._mistake(past, played, new, inserted=not old)
        instead, mistakes = [new], [mistake]
        if type(new.command) in JOINING:
            for each, mistake in self._with_the_new_sheet(past, played, new, correction):
                instead.append(each)
                mistakes.append(mistake)

        scene = self.scene(today, correction)
        scene.dice.leave_to_engine()
        instead = [replace(each, spare=tuple(sorted(each.spare, key=repr))) for each in instead]
        correction = replace(correction, command=command, instead=tuple(instead))
        told = correction_in_words(self.rules.grammar, played, correction, today)
        scene.record(events.Fact("correction", "Correction: {detail}", detail=told, tone="strong"))
        scene.events += _news(past, instead)
        Today(scene, past).apply(mistakes)
        _pass_turn_of_the_fallen(scene, today)
        return replace(judged(correction, scene), instead=correction.instead), scene.state

    def _retracted(self, old: Action) -> Action:
        if old.void:
            raise Refusal(f"#{old.number} has no effect as it is. {old.void}", "Nothing need be done.")
        new = voided(old, RETRACTED)
        self._check(old, new)
        return new

    def _as_it_should_be(self, played: Played, correction: Action, old: Action | None, draft: Draft | None) -> Action:
        new = draft.action if draft else laid_over(self.rules.grammar, played, correction)
        self._check(old, replace(new, events=()))
        new = self._alone(played.met, new, draft, old)
        if new.void:
            raise Refusal(new.void)
        self._check(old, new)  # now with its events
        is_stale = not draft and new.command != correction.instead[0].command
        return reworded(self.rules, played.met, new) if is_stale else new

    def _check(self, old: Action | None, new: Action) -> None:
        grammar = self.rules.grammar
        for action in filter(None, (old, new)):
            command, verb = grammar.typed(action.command), grammar.verb_of(action.command)
            kinds = set(map(type, action.events))
            delays = (
                verb.group == "Fight"
                and events.TurnEnded in kinds
                and not (action.outcome or events.ActionsSpent in kinds)
            )
            if isinstance(command, TURN_COMMANDS) or delays:
                raise NotNow(f"`{verb.name}` changes whose turn it is, and those turns have been played")
            if isinstance(command, RECORDS):
                raise NotNow(f"`{verb.name}` changes nobody's points or conditions")
        joined = [newcomer_ids(each.command, 0) if each and not each.void else [] for each in (old, new)]
        if joined[0] != joined[1]:
            raise NotNow("it changes who joined the fight")

    def _alone(self, met: State, action: Action, draft: Draft | None = None, old: Action | None = None) -> Action:
        """Without the turn that would follow, so that nobody who falls by it rolls against death."""
        self.passes_turn = False
        try:
            return (self.edited(met, draft, old) if draft else self.later(met, action))[0]
        finally:
            self.passes_turn = True

    def _mistake(self, past: Past, played: Played, new: Action, *, inserted: bool = False) -> tuple[Action, Mistake]:
        """The turns stand, so the deeds alone are compared. But what followed a deed as its turn ended counts too,
        if nobody's fall is in question and either the same turns follow or nothing has been played since."""
        old, met = _with(new, ()) if inserted else played.action, played.met
        (start, deed, rest), (new_start, should, _) = split_deed(old), split_deed(new)
        was, now = _with(old, start), _with(new, new_start)
        if result(was)[1:] != result(now)[1:] and _turns_in(was) == _turns_in(now):
            start, deed, should = (), start + deed, new_start + should  # as a mended sheet may change a turn's end
        deeds = Mistake(played, fold([_with(old, start)], met), _with(old, deed), _with(new, should), _with(old, rest))
        is_last = not inserted and all(each.void or each.instead for each in islice(past.actions, played.next, None))
        if not (rest or is_last) or _standings(deeds.met, deeds.old) != _standings(deeds.met, deeds.new):
            return new, deeds
        whole = new if new.void else self.later(met, replace(new, turns_after=old.turns_after))[0]
        if is_last or _turns_in(whole) == _turns_in(old):
            return whole, Mistake(played, met, old, _with(whole, whole.events), _with(old, ()))
        return new, deeds

    def _with_the_new_sheet(
        self, past: Past, joining: Played, add: Action, correction: Action
    ) -> Iterator[tuple[Action, Mistake]]:
        """Each action of the present encounter that goes otherwise. One that could no longer happen still stands."""
        change = SheetChange(fold([joining.action], joining.met), fold([add], joining.met))
        dice = {action.number: on_record(action) for action in correction.instead}
        for played in past.present_encounter(joining.position):
            old = played.action
            if old.void or isinstance(self.rules.grammar.typed(old.command), UNMOVED_BY_SHEETS):
                continue
            played = replace(played, met=with_sheets(self.rules, played.met, [change]))
            new = self._alone(played.met, with_spare(old, dice.get(old.number, ())))
            if not new.void:
                new, mistake = self._mistake(past, played, new)
                if result(mistake.old) != result(mistake.new) or moved_totals(old, new) or new_dice(old, new):
                    yield new, mistake


def _news(past: Past, instead: Sequence[Action]) -> Iterator[AnyEvent]:
    """What the GM should know of the new judgments, whose working is not the correction's own."""
    yield from [event for event in instead[0].events if isinstance(event, NOTICES)]
    for action in instead:
        old = past.action(action.number) if action.number in past.positions else None
        if dice := new_dice(old, action, edited=action is instead[0]):
            yield events.Cautioned(f"New dice{f' for #{old.number}' if old else ''}: {', '.join(dice)}.")
        yield from map(events.Cautioned, moved_totals(old, action) if old else ())


def _with(action: Action, some: tuple[AnyEvent, ...]) -> Action:
    return replace(action, events=some, void="")


def _standings(met: State, action: Action) -> list[int]:
    return [standing(who) for who in fold([action], met).combatants.values()]


def _turns_in(action: Action) -> list[tuple[type, str]]:
    return [(type(event), getattr(event, "who", "")) for event in action.events if type(event) in CUTS]


def _pass_turn_of_the_fallen(scene: Scene[Any], before: State) -> None:
    """Unless that would take a die, which is not for a correction to roll."""
    holder = scene.state.combatants.get(scene.state.turn)
    if holder and not holder.in_the_fight and before.combatants[holder.id].in_the_fight:
        trial = idle_scene(scene.rules, scene.state)
        trial.dice.policy = "table"
        try:
            settle_turn(trial)
        except DieNeeded:
            scene.warn(f"It is still {holder.name}'s turn: `next` ends it.")
        else:
            settle_turn(scene)
