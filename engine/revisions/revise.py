"""Revising the past. `amend`, `retract`, `insert` and `replay` are one operation: edit, then judge the rest again."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import AddMany, Rule
from ...events.entries import Action, Die, Revised, RevisionKind
from ...events.event_types import FellAway
from ...events.refusal import Misuse
from ...projections.differences import Difference, differences, result
from ...projections.evolve import advance, fold
from ...projections.narration import Passage, narrate
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.status import Status
from ...projections.timeline import Timeline
from ...projections.voice import Voice
from ..commands.drafts import Draft
from ..commands.given_dice import GivenDice, bind_dice
from ..commands.notation import pairs as pairs_of
from ..kit.dice import ASK_REST, on_record
from ..kit.judge import Judge, status_of
from ..kit.rules import Rules
from .amendments import reworded
from .kept_turns import KeptTurns
from .weapon_ids import Weapons

THE_REST = "engine"
"""Among a revision's dice, this key leaves every new one that is not given to the engine."""


class Edit(Struct, frozen=True):
    """At `position` in the timeline: take the action there out (`removes`), put a `draft` in, or both, or neither."""

    kind: RevisionKind
    said: str
    position: int
    removes: bool = False
    draft: Draft | None = None
    rules: Rules[Any] | None = None
    overriding: Mapping[str, str] = {}
    """Rulings that win over every later `rule` line, for a revision that is only looked at."""


class Change(Struct, frozen=True):
    """One action, old beside new. `new_dice` had never been rolled. `words` are both its lines, if they differ."""

    number: int
    old: Passage | None
    new: Passage | None
    new_dice: list[str]
    words: tuple[str, ...] = ()


class _Pair(Struct, frozen=True, gc=False):
    old: Action | None
    new: Action | None


class Revision:
    """What a revision does or, as a preview, would do.

    `changed` holds the actions whose outcome or effects differ, `void` all that are void afterwards, and `drifted`
    those that today's program would judge otherwise even without the edit.
    """

    def __init__(self, seal: str, rules: Rules[Any], edit: Edit, start: State, before: State) -> None:
        self.seal = seal
        self.number: int | None = None
        self.entry = Revised(edit.kind, edit.said)
        self.changed: list[int] = []
        self.void: list[int] = []
        self.drifted: list[int] = []
        self.notices: list[str] = []
        self.state = start
        self.pairs: list[_Pair] = []
        self.listed: set[int] = set()
        self._start, self._before = start, before
        self._old_rules, self._new_rules = rules, edit.rules or rules

    @property
    def after(self) -> Status:
        return status_of(self._new_rules, self.state)

    @property
    def differences(self) -> list[Difference]:
        """Who stands differently now."""
        return differences(status_of(self._old_rules, self._before), self.after, self._new_rules.system.wording)

    @property
    def changes(self) -> list[Change]:
        """The edited action and each that changed, became void or came back, told old beside new."""
        old, new = (Voice(self._new_rules.system.wording, self._start.copy()) for _ in range(2))
        found: list[Change] = []
        for pair in self.pairs:
            if len(found) == len(self.listed):
                break
            action = pair.new or pair.old
            if action and action.number in self.listed:
                was, now = pair.old and narrate(pair.old, old), pair.new and narrate(pair.new, new)
                found.append(Change(action.number, was, now, _new_dice(pair), _words(pair)))
            else:
                advance(old.state, pair.old)
                advance(new.state, pair.new)
        return found


def _words(pair: _Pair) -> tuple[str, ...]:
    """Of a roster, only the rows that differ."""
    if not pair.old or not pair.new or pair.old.said == pair.new.said:
        return ()
    old, new = pair.old.said.split("; "), pair.new.said.split("; ")
    if not isinstance(pair.old.command, AddMany) or len(old) != len(new):
        return pair.old.said, pair.new.said
    return tuple(
        "; ".join(rows)
        for rows in zip(*[(was, now) for was, now in zip(old, new, strict=True) if was != now], strict=True)
    )


def _new_dice(pair: _Pair) -> list[str]:
    """Dice that the action did not have, by name, sides and index. One that has only changed its name is not new."""
    if not pair.old or not pair.new:
        return []
    old, new = [die for die in on_record(pair.old) if die.face or die.total], on_record(pair.new)
    had = {(die.name, die.index, die.sides) for die in old}
    moved = {replace(die, name="") for die in old if die not in new}
    return [
        f"{die.name} {die.face}"
        for die in new
        if die.sides
        and die.by != "sum"
        and (die.name, die.index, die.sides) not in had
        and (die.by == "engine" or (die.name, die.index, 0) not in had)  # what was typed may no longer fit
        and replace(die, name="") not in moved
    ]


def revise(
    timeline: Timeline,
    rules: Rules[Any],
    edit: Edit,
    start: State,
    before: State,
    rolls: GivenDice,
    seal: str,
    progress: Progress,
) -> Revision:
    """`start` is the state at the edit's position, `before` is today's, and `seal` the log's."""
    actions = timeline.actions
    judge = Judge(edit.rules or rules, timeline, "engine" if THE_REST in rolls else None)
    judge.asks_rest = ASK_REST in rolls and THE_REST not in rolls
    judge.rulings = edit.overriding
    revision = Revision(seal, rules, edit, start, before)
    later = actions[edit.position + 1 if edit.removes else edit.position :]
    by_action = _by_action({key: value for key, value in rolls.items() if key not in (THE_REST, ASK_REST)}, later)

    state = start
    edited = _Pair(actions[edit.position] if edit.removes else None, None)
    if edit.draft:
        new, state = judge.judge(state, replace(edit.draft.action, void=""), edit.draft.given, edit.draft.typed)
        new = replace(new, events=new.events + edit.draft.warnings)
        edited = _Pair(edited.old, reworded(judge.rules, start, new) if edited.old else new)
    pairs = revision.pairs = [edited]
    weapons = Weapons(judge.rules.grammar, start, actions[edit.position :])
    weapons.new += [edited.new] if edited.new else []
    turns, stood = KeptTurns(), fold([edited.old] if edited.old else [], start)
    turns.follow(edited.old, edited.new)
    for old, following in zip(progress(later, "Judging again"), [*later[1:], None], strict=False):
        met, stood = stood, fold([old], stood)
        given: Sequence[Die] = (
            bind_dice(judge.rules.grammar, state, old.command, old.number, by_action[old.number])
            if old.number in by_action
            else ()
        )
        new, state = judge.again(state, turns.kept(state, weapons.kept(state, old), met, stood, following), given)
        turns.follow(old, new)
        weapons.new.append(new)
        pairs.append(_Pair(old, old if new == old else new))

    stored = tuple([pair.new for pair in pairs if pair.new and pair.new is not pair.old])
    retracted = edited.old.number if edited.old and not edited.new else None
    revision.entry = Revised(edit.kind, edit.said, stored, edit.position, retracted, edit.rules and edit.rules.book)
    revision.state = state
    revision.void = [
        action.number for action in (*actions[: edit.position], *[pair.new for pair in pairs]) if action and action.void
    ]
    _sort_out(revision, Judge(rules, timeline, "engine"), start)
    revision.notices = _notices(edit, rules, later)
    return revision


def _by_action(rolls: GivenDice, later: list[Action]) -> dict[int, dict[str, Any]]:
    found: dict[int, dict[str, Any]] = {}
    numbers = {str(action.number) for action in later} if rolls else ()
    for key, value in rolls.items():
        number, _, die = key.partition(".")
        if number not in numbers or not die:
            raise Misuse(
                f"--roll {key} names no die of an action that is judged again.", "Write it like --roll 14.damage=7."
            )
        found.setdefault(int(number), {})[die] = value
    return found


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
            elif not pair.old.void and not pair.new.void and result(pair.old) != result(pair.new):
                revision.changed.append(pair.old.number)


def _told_apart(old: Action, new: Action) -> bool:
    return result(old) != result(new) or _fell_away(old) != _fell_away(new) or old.said != new.said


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
    notices: list[str] = []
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
                notices.append(f"#{action.number} is `rule {name}={choice}`, which stands from there on. {mend}")
            else:
                notices.append(f"#{action.number} has its own ruling {name}={choice}, which stands.")
    return notices
