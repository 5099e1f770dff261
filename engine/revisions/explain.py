"""Why an action went as it did, how it was judged before, and what other rulings would make of it."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Rolling, Round
from ...events.entries import Action, Revised
from ...events.event_types import AnyEvent, RulingApplied
from ...events.refusal import Damaged
from ...projections.differences import result
from ...projections.evolve import fold
from ...projections.narration import Passage, narrate
from ...projections.state import State
from ...projections.timeline import Judgment, Timeline, corrected_in
from ...projections.voice import Voice
from ..commands.notation import pairs
from ..kit.judge import Judge
from ..kit.rules import Rules
from .correct import TimelineJudge
from .sheet_changes import SheetChange, with_sheets


class RulingUsed(Struct, frozen=True):
    name: str
    choice: str
    reason: str


class Stamp(Struct, frozen=True):
    """The entry that made a judgment. `said` is the revision's words, if it was one."""

    entry: int
    at: str
    by: str
    why: str
    said: str


class Earlier(Struct, frozen=True):
    passage: Passage
    made: Stamp
    revised: Stamp


class Otherwise(Struct, frozen=True):
    """Under `ruling` the action would have gone as `passage` tells, and `command` shows it."""

    ruling: str
    passage: Passage
    command: str


class Explanation(Struct, frozen=True):
    """`why` is the reason given with the action itself, and `made` the entry that judged it last."""

    number: int
    outcome: str | None
    events: tuple[AnyEvent, ...]
    said: str
    why: str
    passage: Passage
    made: Stamp
    rulings: list[RulingUsed]
    earlier: list[Earlier]
    otherwise: list[Otherwise]


def explain(timeline: Timeline, rules: Rules[Any], number: int | None) -> Explanation:
    position, actions = timeline.position(number), timeline.actions
    action = actions[position]
    opening = opening_of(actions, position)
    at_opening = fold(actions[:opening])
    state = fold(actions[opening:position], at_opening)
    judgments = timeline.judgments(action.number)
    applied = [event for event in action.events if isinstance(event, RulingApplied)]
    judge = TimelineJudge(rules, timeline)
    passage = narrate(action, Voice(rules.system.wording, state.copy(), corrected_in(actions)))
    assert passage
    starts = [(state, [action])]
    if opening < position:
        starts.append((at_opening, actions[opening : position + 1]))
    return Explanation(
        action.number,
        action.outcome,
        action.events,
        action.said,
        judgments[0].entry.why,
        replace(passage, working=[*working_of_correction(judge, action), *passage.working]),
        _stamp(judgments[-1]),
        [RulingUsed(event.ruling, event.choice, rules.book.rulings[event.ruling].reason) for event in applied],
        [
            Earlier(_told_then(timeline, rules, old), _stamp(old), _stamp(new))
            for old, new in reversed(list(pairwise(judgments)))
        ],
        [
            other
            for event in applied
            for choice in rules.book.rulings[event.ruling].choices
            if choice != event.choice and (other := _otherwise(judge, starts, event.ruling, choice))
        ],
    )


def working_of_correction(judge: TimelineJudge, correction: Action) -> Iterator[str]:
    """How each action that it corrects should have gone."""
    if correction.instead and not correction.void:
        past = judge.past_of(correction)
        first, *others = correction.instead
        joined = fold([first], met := past.corrected_by(correction).met)
        change = SheetChange(fold([past.action(first.number)], met), joined) if others else None
        states = [with_sheets(judge.rules, past.find(each.number).met, [change] if change else []) for each in others]
        for action, state in zip(correction.instead, [met, *states], strict=True):
            if not action.void:
                told = _told(judge.rules, state, action)
                yield f"#{action.number} as it should have gone: {told.headline.text}"
                yield from [f"   {text}" for text in (*told.working, *[each.text for each in told.sentences])]


def opening_of(actions: list[Action], position: int) -> int:
    """Where the round of the action at this position begins."""
    return next((index + 1 for index in reversed(range(position)) if isinstance(actions[index].command, Round)), 0)


def _told(rules: Rules[Any], state: State, action: Action) -> Passage:
    passage = narrate(action, Voice(rules.system.wording, state.copy()))
    assert passage, "the GM's voice tells every action"
    return passage


def _stamp(judgment: Judgment) -> Stamp:
    entry = judgment.entry
    return Stamp(entry.number, entry.at, entry.by, entry.why, entry.said if isinstance(entry, Revised) else "")


def _told_then(timeline: Timeline, rules: Rules[Any], judgment: Judgment) -> Passage:
    then = timeline.as_of(judgment.entry.number)
    try:
        return _told(rules, fold(then.actions[: then.position(judgment.action.number)]), judgment.action)
    except (LookupError, ValueError):  # `import` tries only some of a log's earlier timelines
        raise Damaged("The fight", judgment.entry.number, "does not follow from the entries before it") from None


def _otherwise(judge: Judge, starts: list[tuple[State, list[Action]]], name: str, choice: str) -> Otherwise | None:
    """Try a choice on the action alone, then from the start of its round, where it may have cost a block."""
    ruling = f"{name}={choice}"
    for start, actions in starts:
        *leading, action = actions
        state, tried = replace(start, rulings={**start.rulings, name: choice}), action
        command = f"replay {actions[0].number} --rule {ruling}"
        if isinstance(action.command, Rolling) and name in (own := pairs(action.command.rulings)):
            rulings = tuple(f"{key}={value}" for key, value in (own | {name: choice}).items())
            state, leading, tried = starts[0][0], [], replace(action, command=replace(action.command, rulings=rulings))
            command = f"amend {action.number} --rule {' --rule '.join(rulings)} --dry-run"
        for earlier in leading:
            _, state = judge.again(state, earlier)
        other, _ = judge.again(state, tried)
        if result(other) != result(action):
            return Otherwise(ruling, _told(judge.rules, state, other), command)
    return None
