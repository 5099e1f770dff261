"""The first projection: which actions are in force, in what order, and where their encounters and turns part.

Undo is a stack over actions and revisions. A new one ends the chance to redo:

    entry    stack    can redo
    A        A
    undo              A
    B        B
    C        B C
    undo     B        C
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from .. import events
from ..events.commands import Encounter
from ..events.entries import Acted, Action, AnyEntry, Began, Redone, Revised, Undone
from ..events.event_types import AnyEvent, Rolled
from ..events.hash_chain import Row, checked
from ..events.logfile import LogFile
from ..events.refusal import Damaged, Refusal
from ..events.rulebook import Rulebook
from .progress import Progress, with_progress
from .state import State
from .text import counted


class _Displaced(Struct, frozen=True):
    """What a revision replaced, kept so that undoing it is exact."""

    actions: list[Action]
    rulebook: Rulebook


class Judgment(Struct, frozen=True):
    """An action as one entry left it."""

    entry: Acted | Revised
    action: Action


class Timeline:
    def __init__(self, began: Began, later: Iterable[AnyEntry] = ()) -> None:
        self.began = began
        self.rulebook = began.rulebook
        self.entries: list[AnyEntry] = [began]
        self.stack: list[Acted | Revised] = []
        self.undone: list[Acted | Revised] = []
        self.first_undone: dict[int, Action] = {}
        """At each depth, the first action that was undone after the engine had rolled for it."""
        self._order: list[int] = []
        self._actions: dict[int, Action] = {}
        self._displaced: list[_Displaced] = []
        for entry in later:
            self.apply(entry)

    @property
    def head(self) -> int:
        """The number of the newest entry."""
        return len(self.entries)

    @property
    def actions(self) -> list[Action]:
        """The actions in force, void ones included, in order."""
        return [self._actions[number] for number in self._order]

    def apply(self, entry: AnyEntry) -> None:
        """Take in the next entry. Raises `ValueError` or `LookupError` if it cannot follow the others."""
        if isinstance(entry, (Acted, Revised)):
            self._push(entry)
            self.undone.clear()
        elif isinstance(entry, Undone):
            for number in entry.entries:
                self.undone.append(_expected(self._pop(), number))
        elif isinstance(entry, Redone):
            for number in entry.entries:
                self._push(_expected(self.undone.pop(), number))
        self.entries.append(entry)

    def as_of(self, entry: int) -> "Timeline":
        if not 1 <= entry <= self.head:
            raise Refusal(f"There is no entry {entry}.", f"The log runs from 1 to {self.head}.")
        return Timeline(self.began, self.entries[1:entry])

    def position(self, number: int | None) -> int:
        """Where an action stands, by default the last. Refuses, with the reason, one that is not in force."""
        if number is None:
            if not self._order:
                raise Refusal("Nothing has happened yet.", "`add` someone first.")
            return len(self._order) - 1
        if number not in self._actions:
            raise self._not_in_force(number)
        return self._order.index(number)

    def judgments(self, number: int) -> list[Judgment]:
        """Each judgment of an action that has not been undone, oldest first."""
        return [
            Judgment(entry, action)
            for entry in self.stack
            for action in ((entry.action,) if isinstance(entry, Acted) else entry.actions)
            if action.number == number
        ]

    def _push(self, entry: Acted | Revised) -> None:
        self.stack.append(entry)
        if isinstance(entry, Acted):
            self._order.append(entry.number)
            self._actions[entry.number] = entry.action
            return
        displaced = [self._actions[action.number] for action in entry.actions if action.number != entry.number]
        if entry.retracted is not None:
            displaced.append(self._actions.pop(entry.retracted))
            self._order.remove(entry.retracted)
        self._displaced.append(_Displaced(displaced, self.rulebook))
        self._actions.update((action.number, action) for action in entry.actions)
        if entry.number in self._actions:
            self._order.insert(entry.position, entry.number)
        self.rulebook = entry.rulebook or self.rulebook

    def _pop(self) -> Acted | Revised:
        entry = self.stack.pop()
        for action in (entry.action,) if isinstance(entry, Acted) else entry.actions:
            if any(type(event) is Rolled and event.by == "engine" and not event.personal for event in action.events):
                self.first_undone.setdefault(action.depth, action)
        if isinstance(entry, Acted):
            del self._actions[self._order.pop()]
            return entry
        displaced = self._displaced.pop()
        if self._actions.pop(entry.number, None):
            del self._order[entry.position]
        if entry.retracted is not None:
            self._order.insert(entry.position, entry.retracted)
        self._actions.update((action.number, action) for action in displaced.actions)
        self.rulebook = displaced.rulebook
        return entry

    def _not_in_force(self, number: int) -> Refusal:
        mend = "`log` shows the actions in force."
        if not 1 <= number <= self.head:
            return Refusal(f"There is no action {number}: the log ends at entry {self.head}.", mend)
        entry = self.entries[number - 1]
        if isinstance(entry, Began):
            return Refusal("Entry 1 began the fight, and is not an action.", "`replay` changes its rules.")
        for later in self.stack:
            if isinstance(later, Revised) and later.retracted == number:
                return Refusal(f"Action {number} was retracted by entry {later.number}.", mend)
        if isinstance(entry, Acted) or (isinstance(entry, Revised) and entry.kind == "insert"):
            return Refusal(f"Action {number} was undone.", "`redo` brings it back." if entry in self.undone else mend)
        kind = {Revised: "a revision", Undone: "an undo", Redone: "a redo"}[type(entry)]
        return Refusal(f"Entry {number} is {kind}, not an action.", mend)


def _expected(entry: Acted | Revised, number: int) -> Acted | Revised:
    if entry.number != number:
        raise ValueError(f"entry {number} is not next on the stack")
    return entry


def rows_of(file: LogFile, progress: Progress) -> Iterator[Row]:
    return with_progress(file.rows(), file.length(), "Reading", progress)


def read_timeline(rows: Iterable[Row], file: str) -> tuple[Timeline, Row]:
    """The timeline, and the last row."""
    sound = checked(rows, file)
    last, began = next(sound, (None, None))
    if not last or not isinstance(began, Began):
        raise Damaged(file, 1, "is missing")
    timeline = Timeline(began)
    for last, entry in sound:  # noqa: B007
        follow(timeline, entry, file)
    return timeline, last


def follow(timeline: Timeline, entry: AnyEntry, file: str) -> None:
    try:
        timeline.apply(entry)
    except (LookupError, ValueError):
        raise Damaged(file, entry.number, "does not follow from the entries before it") from None


def opens_encounter(action: Action) -> bool:
    return type(action.command) is Encounter and not action.void


def encounter_edges(actions: Sequence[Action]) -> list[int]:
    """Where each encounter begins, and where the last one ends."""
    return [0, *[place for place, action in enumerate(actions) if opens_encounter(action)], len(actions)]


def encounter_span(actions: Sequence[Action], encounter: int | None = None) -> slice:
    """The actions of one encounter, by default the present one, with the `encounter` that began it."""
    edges = encounter_edges(actions)
    count = len(edges) - 1
    number = count if encounter is None else encounter
    if not 1 <= number <= count:
        raise Refusal(
            f"There is no encounter {number}: the log holds {counted(count, 'encounter')}.",
            f"Give a number from 1 to {count}." if count > 1 else "`encounter NAME` begins the next.",
        )
    return slice(edges[number - 1], edges[number])


def encounter_title(number: int, name: str) -> str:
    return f"Encounter {number}: {name}" if name else f"Encounter {number}"


def encounter_titles(state: State) -> dict[int, str]:
    """By number, the present one last."""
    return {each.encounter: encounter_title(each.encounter, each.encounter_name) for each in (*state.earlier, state)}


ROUND_STARTS = frozenset({events.RoundStarted, events.EncounterBegan})
OPENINGS = ROUND_STARTS | {events.TurnStarted, events.TurnResumed}
CUTS = OPENINGS | {events.TurnEnded}


def split_by_turn(action: Action) -> list[Action]:
    """The action cut wherever the turn, round or encounter changes, and between a deed and its turn's start or end.

    One action may end a turn, end a round and start the next turn. A story tells each of those in its own place.
    """
    if CUTS.isdisjoint(map(type, action.events)):
        return [action]
    edges = [0]
    for place, event in enumerate(action.events):
        kind = type(event)
        if type(event) is events.TurnEnded:
            if event.brought:
                edges.append(max(place - event.brought, edges[-1]))
            edges.append(place + 1)
        elif kind in OPENINGS or (kind is events.ActionsSpent and type(action.events[edges[-1]]) in OPENINGS):
            edges.append(place)
    # What the turns bring is no secret, though it was a secret action that moved them on.
    later = replace(action, command=events.Next()) if action.command.is_secret else action
    return [
        replace(later if start else action, events=action.events[start:end])
        for start, end in pairwise([*edges, len(action.events)])
        if start < end
    ]


def split_deed(action: Action) -> tuple[tuple[AnyEvent, ...], ...]:
    """Its events in three: what came with getting the turn, the deed itself, and what came with passing the turn on."""
    kinds = [type(event) for event in action.events]
    if type(action.command) in (events.Next, events.Round):
        return (), (), action.events
    start = kinds.index(events.ActionsSpent) if events.ActionsSpent in kinds else 0
    if CUTS.isdisjoint(kinds[:start]):
        start = 0
    end = next((place for place in range(start, len(kinds)) if kinds[place] in CUTS), len(kinds))
    if end < len(kinds) and type(last := action.events[end]) is events.TurnEnded:
        end = max(start, end - last.brought)
    return action.events[:start], action.events[start:end], action.events[end:]


def corrected_in(actions: Iterable[Action]) -> dict[int, tuple[int, ...]]:
    """For each action that has been corrected with --now, the numbers of the corrections."""
    found: dict[int, tuple[int, ...]] = {}
    for action in actions:
        for old in () if action.void else action.instead:
            if old.number != action.number:
                found[old.number] = (*found.get(old.number, ()), action.number)
    return found


def starts_a_round(action: Action | None) -> bool:
    return action is not None and not ROUND_STARTS.isdisjoint(map(type, action.events))
