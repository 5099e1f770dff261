"""Trying out a log from elsewhere. Anyone can compute hashes, so sound ones do not show that it makes a fight."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from ...events.entries import Acted, Action, AnyEntry, Began, Revised
from ...events.event_types import (
    EncounterBegan,
    EquipmentDefined,
    ItemSet,
    Joined,
    OrderFixed,
    RulingApplied,
    RulingChanged,
    StatSet,
    Working,
)
from ...events.refusal import Damaged, Refusal
from ...projections.evolve import fold
from ...projections.narration import narrate
from ...projections.state import State
from ...projections.state_cache import RewindableFold, common_prefix_length
from ...projections.styled_text import passage_lines, status_lines
from ...projections.timeline import Timeline
from ...projections.voice import Voice
from ..commands.newcomers import newcomer_ids
from ..commands.notation import is_number
from ..commands.rulings import choose
from ..games.registry import declared_rulings, rules_of
from ..kit.judge import status_of
from ..kit.rules import Rules
from ..revisions.correct import TimelineJudge
from ..revisions.explain import working_of_correction

RETRIES = 3
"""How often, for each action that the log stores, one may be tried again in a timeline that has since been revised."""
GRACE = 5_000
"""And so many more, which is enough to try every timeline of an evening's fight."""

ID_FIELDS = ("who", "target", "by")
READ_BY_STATUS = frozenset({Joined, StatSet, ItemSet, OrderFixed, EquipmentDefined, RulingChanged})


def validate_log(entries: Iterator[AnyEntry]) -> None:
    """Raise `Damaged` at the first entry after which the timeline is found not to fold, be told or be judged again."""
    began = next(entries, None)
    if not isinstance(began, Began):
        return
    with _blaming("", began.number):
        trial = _Validator(began)
    for entry in entries:
        with _blaming("", entry.number):
            trial.take(entry)
    with _blaming("", trial.timeline.head):
        trial.catch_up()


def validate_past(
    file: str, entry: int, rules: Rules[Any], actions: Sequence[Action], trusted: Sequence[Action]
) -> None:
    """Raise `Damaged` unless an earlier timeline can be told from where it parts from a `trusted` one.

    `validate_log` may not have tried it.
    """
    start = common_prefix_length(actions, trusted)
    if start < len(actions):
        with _blaming(file, entry):
            state = fold(actions[:start])
            for action in actions[start:]:
                _tell(rules, state, action)


@contextmanager
def _blaming(file: str, entry: int) -> Generator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Damaged(file, entry, f"cannot be used ({refusal.cause.rstrip('.')})") from None
    except Exception:  # the folds and the rules trust their input, so nonsense may raise anything
        raise Damaged(file, entry, "does not follow from the entries before it") from None


class _Validator:
    """The last timeline is always tried, and the earlier ones that `undo` and `status --as-of` can bring back.

    One short revision can put every later action in a new light, so to try them all could take the square of the log's
    length. Earlier timelines are tried while there is `credit`, which each stored action adds to.
    """

    def __init__(self, began: Began) -> None:
        self.timeline = Timeline(began)
        self.judge = _judge_of(self.timeline)
        self.trail = RewindableFold()
        self.credit = GRACE
        self.behind = False

    def take(self, entry: AnyEntry) -> None:
        if not self._in_place(entry):
            raise ValueError("out of place")
        self.timeline.apply(entry)
        if isinstance(entry, Acted) and not self.behind:
            self.credit += RETRIES
            self._try([entry.action])
            return
        self.behind = True
        if isinstance(entry, (Acted, Revised)):
            self.credit += RETRIES * (1 if isinstance(entry, Acted) else 1 + len(entry.actions))
            if self.credit > 0:
                self.catch_up()

    def catch_up(self) -> None:
        if self.timeline.rulebook is not self.judge.rules.book:
            self.judge, self.trail = _judge_of(self.timeline), RewindableFold()
        actions = self.timeline.actions
        untried = actions[self.trail.rewind(actions) :]
        self._try(untried)
        self.credit -= len(untried) + len(actions) // 1000  # even finding where they part takes a while
        self.behind = False

    def _in_place(self, entry: AnyEntry) -> bool:
        """Undoing an entry relies on its numbers and its position."""
        if isinstance(entry, Acted):
            return entry.action.number == entry.number
        if not isinstance(entry, Revised):
            return True
        if entry.retracted is not None:
            return self.timeline.position(entry.retracted) == entry.position
        return entry.position == 0 or 0 < entry.position <= self.timeline.position(None) + 1

    def _try(self, actions: Sequence[Action]) -> None:
        state, rules = self.trail.state, self.judge.rules
        for action in self.trail.take(actions):
            self.judge.again(state, action)
            list(working_of_correction(self.judge, action))
            _tell(rules, state, action)


def _tell(rules: Rules[Any], state: State, action: Action) -> None:
    """Show an action in each way that relies on its being sound, and move the state past it."""
    if passage := narrate(action, Voice(rules.system.wording, state)):
        passage_lines(passage, working=True)
    if not action.void and not _names_hold(rules, state, action):
        raise ValueError("it names what the fight does not have")
    for event in action.events:
        if type(event) is RulingChanged and not rules.system.absence:
            _check_choice(rules, event.ruling, event.choice)
    if any(type(event) in READ_BY_STATUS for event in action.events):
        if sorted(state.order) != sorted(state.combatants):
            raise ValueError("not everyone has one place in the order")
        status_lines(status_of(rules, state), rules.system.wording)


def _judge_of(timeline: Timeline) -> TimelineJudge:
    rules = rules_of(timeline.rulebook)
    for name, ruling in rules.book.rulings.items():
        for choice in (ruling.choice, *ruling.choices):
            _check_choice(rules, name, choice)
    return TimelineJudge(rules, timeline)


def _check_choice(rules: Rules[Any], name: str, choice: str) -> None:
    """The stored list of choices may be as false as the choice, so the game's own says where a number is needed."""
    stored = rules.book.rulings[name]
    own = stored if name in rules.book.rules else declared_rulings(rules.book.system).get(name, stored)
    if all(map(is_number, own.choices)):
        own = replace(own, also="number")
    if stored.also not in ("", own.also) or choose(name, own if own.also else stored, choice) != choice:
        raise ValueError("a ruling has a choice that the rules cannot read")


def _names_hold(rules: Rules[Any], after: State, action: Action) -> bool:
    """Whether the ids and rulings that only some views look up are there."""
    events = action.events
    ids = {getattr(event, field, "") for event in events if not isinstance(event, Working) for field in ID_FIELDS}
    ids |= {id for event in events for id in getattr(event, "others", ())}
    ids.discard("")
    if hasattr(action.command, "who"):
        ids.add(action.command.actor)
    if any(type(event) is EncounterBegan for event in events):
        ids -= after.earlier[-1].combatants.keys()
    return (
        ids <= after.combatants.keys()
        and all(event.ruling in rules.book.rulings for event in events if type(event) is RulingApplied)
        and [event.who for event in events if type(event) is Joined] == newcomer_ids(action.command, action.number)
    )
