"""The two ways to make an edit: to rewind, and judge the rest again; or to correct now, and let the rest stand."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Correct, Rule
from ...events.entries import Acted, Action, Revised, RevisionKind
from ...events.event_types import FellAway
from ...events.refusal import Misuse
from ...projections.differences import result
from ...projections.evolve import JOINING, advance, fold
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.timeline import Timeline
from ..commands.drafts import Draft
from ..commands.given_dice import GivenDice
from ..commands.notation import pairs as pairs_of
from ..kit.dice import DieNeeded
from ..kit.judge import Judge
from ..kit.rules import Rules
from .asking import THE_REST, Asking
from .correct import TimelineJudge
from .kept_dice import TurnDice, moved_totals, new_dice
from .kept_turns import KeptTurns
from .new_reactions import NewReactions, missed_in_words
from .revision import Revision
from .summary import Pair
from .weapon_ids import Weapons


class Edit(Struct, frozen=True):
    """At `position` in the timeline, in the state `start`: take the `old` action out, put a `draft` in, or both."""

    kind: RevisionKind
    said: str
    position: int
    start: State
    old: Action | None = None
    draft: Draft | None = None
    rules: Rules[Any] | None = None
    overriding: Mapping[str, str] = {}
    """Rulings that win over every later `rule` line, for a revision that is only looked at."""


def revise(
    timeline: Timeline,
    rules: Rules[Any],
    edit: Edit,
    before: State,
    rolls: GivenDice,
    asking: Asking,
    seal: str,
    progress: Progress,
) -> Revision:
    """`before` is today's state, and `seal` the log's."""
    actions, start = timeline.actions, edit.start
    judge = TimelineJudge(edit.rules or rules, timeline, rolls, asking)
    judge.rulings = edit.overriding
    revision = Revision(seal, Revised(edit.kind, edit.said), rules, start, before)
    later = actions[edit.position + 1 if edit.old else edit.position :]
    check_rolls(rolls, [each.number for action in later for each in (action, *action.instead)])

    pairs, judge.actions = revision.pairs, actions[: edit.position]
    try:
        for pair, stood, state in _judge_again(judge, TimelineJudge(rules, timeline), edit, later, progress):
            revision.summary.note(pair, stood, state, edited=not pairs)
            pairs.append(pair)
            revision.state = state
    except DieNeeded as needed:
        if not (asking.looks and pairs):
            raise
        revision.needed = needed

    stored = tuple([pair.new for pair in pairs if pair.new and (pair.new is not pair.old or pair is pairs[0])])
    retracted = edit.old.number if edit.old and not edit.draft else None
    revision.entry = Revised(edit.kind, edit.said, stored, edit.position, retracted, edit.rules and edit.rules.book)
    revision.rules = judge.rules
    revision.void = [action.number for action in judge.actions if action.void]
    _sort_out(revision, TimelineJudge(rules, timeline), start)
    revision.notices = _notices(edit, rules, later) + missed_in_words(rules.grammar, judge.missed)
    return revision


def _judge_again(
    judge: TimelineJudge, unedited: Judge, edit: Edit, later: list[Action], progress: Progress
) -> Iterator[tuple[Pair, State, State]]:
    """The edit, and then each later action, with the old and new states after it. The judge's `actions` grow too."""
    judged, removed = judge.actions, [edit.old] if edit.old else []
    assert judged is not None
    weapons, turns, dice = Weapons(judge.rules.grammar, edit.start, [*removed, *later]), KeptTurns(), TurnDice()
    new, state, stood = None, edit.start, fold(removed, edit.start)
    if edit.draft:
        draft = replace(edit.draft, action=dice.lend(edit.draft.action, later[0] if later else None))
        new, state = judge.edited(state, draft, edit.old)

    def keep(old: Action | None, new: Action | None) -> Pair:
        turns.follow(old, new)
        lent_to, new = dice.take_back(old, new)
        new = old if new == old else new
        if new:
            weapons.new.append(new)
            judged.append(new)
        return Pair(lent_to, new)

    yield keep(edit.old, new), stood, state
    for old, following in zip(progress(later, "Replaying"), [*later[1:], None], strict=False):
        met, stood = stood, fold([old], stood)
        action = turns.kept(state, weapons.kept(state, old), met, stood, following)
        if type(command := action.command) is Correct:
            if edit.kind == "retract" and command == Correct("insert", removed[0].number):
                action = replace(action, command=replace(command, action=later[0].number))
            new, state = judge.again(state, dice.lend(action, None))
        else:
            new, state = judge.later(state, dice.lend(action, following), NewReactions(unedited, met, state, action))
        yield keep(old, new), stood, state


def correct_now(
    timeline: Timeline, rules: Rules[Any], edit: Edit, before: State, rolls: GivenDice, asking: Asking, seal: str
) -> Revision:
    """The same edit, as a new action that applies only the difference."""
    assert edit.kind != "replay"
    judge = TimelineJudge(rules, timeline, rolls, asking)
    actions = timeline.actions
    is_a_sheet = edit.old and type(edit.old.command) in JOINING
    check_rolls(rolls, [action.number for action in actions[edit.position + 1 :]] if is_a_sheet else [])
    command = Correct(edit.kind, edit.old.number if edit.old else actions[edit.position].number)
    verb, number, *words = edit.said.split(" ", 2)
    new = Action(timeline.head + 1, command, " ".join([verb, number, "--now", *words]), len(timeline.stack))
    new, state = judge.correct(before, new, edit.draft)

    revision = Revision(seal, Acted(new), rules, before, before)
    revision.state, revision.pairs, revision.listed = state, [Pair(None, new)], {new.number}
    revision.changed = [action.number for action in new.instead]
    revision.void = [action.number for action in actions if action.void]
    revision.notices = missed_in_words(rules.grammar, judge.missed, "--now")
    return revision


def check_rolls(rolls: GivenDice, numbers: list[int]) -> None:
    known = set(map(str, numbers)) if rolls else ()
    for key in rolls:
        number, _, die = key.partition(".")
        if key != THE_REST and (number not in known or not die):
            raise Misuse(
                f"--roll {key} is not a die of any action that this replays.", "Write it like --roll 14.damage=7."
            )


def _sort_out(revision: Revision, unedited: Judge, start: State) -> None:
    """Say which actions to report, and whether the edit or a newer program changed each."""
    moved = [
        pair
        for pair in revision.pairs
        if not (pair.old and pair.new) or (pair.old is not pair.new and _told_apart(pair.old, pair.new))
    ]
    revision.listed = {action.number for pair in moved if (action := pair.new or pair.old)}
    olds = [pair.old for pair in revision.pairs if pair.old]
    today = _judged_today(unedited, start, olds, revision.listed)
    for pair in moved:
        if pair.old and pair.new:
            if pair.old.number in today and result(today[pair.old.number]) == result(pair.new) != result(pair.old):
                revision.drifted.append(pair.old.number)
            elif (
                not pair.old.void
                and not pair.new.void
                and (result(pair.old) != result(pair.new) or moved_totals(pair.old, pair.new))
            ):
                revision.changed.append(pair.old.number)


def _told_apart(old: Action, new: Action) -> bool:
    differs = result(old) != result(new) or _fell_away(old) != _fell_away(new) or old.said != new.said
    return differs or bool(moved_totals(old, new) or new_dice(old, new))


def _fell_away(action: Action) -> bool:
    return bool(action.events) and type(action.events[0]) is FellAway


def _judged_today(judge: Judge, start: State, actions: list[Action], suspects: set[int]) -> dict[int, Action]:
    """The unedited timeline as today's program judges it, from the first of the suspects that it judges otherwise."""
    state = start.copy()
    remaining = len(suspects)
    for position, action in enumerate(actions):
        if action.number in suspects:
            if result(judge.again(state, action)[0]) != result(action):
                today: dict[int, Action] = {}
                for later in actions[position:]:
                    today[later.number], state = judge.again(state, later)
                return today
            if not (remaining := remaining - 1):
                break
        advance(state, action)
    return {}


def _notices(edit: Edit, rules: Rules[Any], later: list[Action]) -> list[str]:
    notices = [
        f"#{action.number} corrects #{edit.old.number}, and still applies. `retract {action.number}` takes it out."
        for action in later
        if edit.old and edit.draft and action.instead and action.instead[0].number == edit.old.number
    ]
    tried: dict[str, str] = {}
    if edit.rules:
        tried = edit.rules.rulings(State())
        notices += [
            f"{edit.rules.book.name} has {name}={tried[name]}, where this fight began with {ruling.choice}."
            for name, ruling in rules.book.rulings.items()
            if tried.get(name, ruling.choice) != ruling.choice
        ]
    elif edit.kind == "replay" and edit.draft and isinstance(command := edit.draft.action.command, Rule):
        tried = pairs_of(command.rulings)
    for action in later if tried else ():
        for name, choice in pairs_of(getattr(action.command, "rulings", ())).items():
            if tried.get(name, choice) == choice:
                continue
            if isinstance(action.command, Rule):
                mend = f"`retract {action.number}` takes it out."
                notices.append(f"#{action.number} is `rule {name}={choice}`, which applies from there on. {mend}")
            else:
                notices.append(f"#{action.number} has its own ruling {name}={choice}, which still applies.")
    return notices
