"""`Fight`: the one door to a fight. Nothing else writes.

What few commands need is imported where it is used, to keep every other command quick.
"""

from __future__ import annotations

import getpass
import os
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypedDict, TypeVar, Unpack, cast, get_args

from ..events import logfile
from ..events.commands import Add, AddMany, Command
from ..events.entries import Acted, Action, AnyEntry, Began, DicePolicy, Redone, Revised, Undone
from ..events.hash_chain import FORMAT, Row
from ..events.logfile import LogFile
from ..events.refusal import Misuse, Refusal, Stale
from ..events.rulebook import Rulebook
from ..projections.evolve import fold
from ..projections.progress import Progress, no_progress
from ..projections.state import State
from ..projections.status import Card, Status
from ..projections.timeline import Timeline, encounter_span
from .commands.drafts import Draft, Words, draft
from .commands.given_dice import GivenDice
from .commands.lookup import find_combatant, ids_by_name
from .commands.name_matching import find
from .commands.parse import Request
from .commands.quoting import check_words
from .commands.rulings import with_rulings
from .files.open_log import OpenLog, rows_with
from .games.registry import rules_of
from .kit.judge import Judge, status_of
from .kit.questions import Answers, DieQuestion, Done, Question, attempt
from .kit.rules import Rules

if TYPE_CHECKING:
    from ..projections.audit import AuditRow
    from ..projections.players_view import SeenStatus
    from .kit.textfiles import File
    from .odds.chances import Odds
    from .revisions.asking import Asking
    from .revisions.explain import Explanation
    from .revisions.revise import Edit
    from .revisions.revision import Revision
    from .revisions.verify import Verdict
    from .simulation.report import Simulation

P = ParamSpec("P")
R = TypeVar("R")
S = TypeVar("S", Undone, Redone)
Path = str | os.PathLike[str]
Rulings = Mapping[str, str] | Sequence[str]


class Revising(TypedDict, total=False):
    """With `now`, only the difference is applied. `dice` may hold those of later actions, as "14.damage"."""

    now: bool
    dice: GivenDice | None
    dry_run: bool
    why: str
    asking: Asking | None


def _looks(method: Callable[Concatenate[Fight, P], R]) -> Callable[Concatenate[Fight, P], R]:
    """A method that sees the fight as it now is, and unchanging until it returns."""

    @wraps(method)
    def looking(fight: Fight, *args: P.args, **kwargs: P.kwargs) -> R:
        with fight._log.reading():  # pyright: ignore[reportPrivateUsage]
            return method(fight, *args, **kwargs)

    return looking


class Fight:
    """An open fight. Each call first takes in what other programs have written. Threads that share one take turns."""

    fault: str | None = None
    """After a salvage, what was wrong with the first entry that was left behind."""

    def __init__(self, file: LogFile, by: str | None = None, progress: Progress = no_progress) -> None:
        self.by = by or _user()
        self.progress = progress
        try:
            self._log = OpenLog(file, progress)
            self._rules = rules_of(self._timeline.rulebook)
        except BaseException:
            file.close()
            raise

    @classmethod
    def open(cls, path: Path, *, by: str | None = None, progress: Progress = no_progress) -> Self:
        return cls(LogFile.open(os.fspath(path)), by, progress)

    @classmethod
    def new(
        cls,
        path: Path | None,
        rules: Path | Rulebook,
        *,
        name: str = "",
        rulings: Rulings = (),
        dice: str = "engine",
        seed: int | str | None = None,
        why: str = "",
        by: str | None = None,
    ) -> Self:
        """Start a fight in a new file or, with no path, in memory."""
        name = name or _name_of(path)
        secret = os.urandom(16).hex() if seed is None else str(seed)
        check_words([name, secret])
        policy = cast(DicePolicy, find(dice, get_args(DicePolicy), "dice setting"))
        began = Began(name, with_rulings(_book(rules), _texts(rulings)), secret, policy)
        return cls.of_rows(path, rows_with([], [began], by or _user(), why), by=by)

    @classmethod
    def of_rows(cls, path: Path | None, rows: Iterable[Row], *, by: str | None = None, format: int = FORMAT) -> Self:
        """A new fight of rows that have been checked, as a copy, an import or a salvage has them."""
        if path is None:
            return cls(LogFile.in_memory(rows, format), by)
        logfile.create(os.fspath(path), rows, format)
        try:
            return cls.open(path, by=by)
        except Refusal:
            logfile.unmake(os.fspath(path))
            raise

    @classmethod
    def from_jsonl(
        cls, source: File, path: Path | None, *, by: str | None = None, progress: Progress = no_progress
    ) -> Self:
        """Rebuild an exported log as a new fight, with the same entries and the same seal."""
        from .files.jsonl import read_rows

        rows, format = read_rows(source, progress)
        return cls.of_rows(path, rows, by=by, format=format)

    @classmethod
    def salvage(cls, source: Path, path: Path | None, *, by: str | None = None) -> Self:
        """Copy a damaged fight's entries, up to the first bad one, to a new fight. The source is only read."""
        from .files.open_log import salvage_rows

        rows, format, fault = salvage_rows(os.fspath(source))
        saved = cls.of_rows(path, rows, by=by, format=format)
        saved.fault = fault
        return saved

    @_looks
    def sequel(
        self,
        path: Path | None,
        *,
        name: str = "",
        rested: bool = False,
        rulings: Rulings = (),
        dice: str | None = None,
        seed: int | str | None = None,
        why: str = "",
    ) -> Self:
        """Start the next fight with the living party, its wounds and shield wear, the rulebook and the rulings."""
        from .files.sequels import carried_book, carried_commands

        state, dice = self.state, dice or self.dice
        book = carried_book(self.rules, state)
        name = name or _name_of(path)
        with self.new(None, book, name=name, rulings=rulings, dice=dice, seed=seed, why=why, by=self.by) as sequel:
            for command, faces in carried_commands(self.rules, state, rested=rested):
                sequel.do(command, faces)
            return self.of_rows(path, sequel.rows(), by=self.by)

    @_looks
    def save_as(self, path: Path) -> None:
        """Copy the whole log to a new file."""
        logfile.create(os.fspath(path), self.rows(), self._log.file.format)

    def close(self) -> None:
        self._log.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Looking

    @property
    @_looks
    def timeline(self) -> Timeline:
        return self._timeline

    @property
    @_looks
    def state(self) -> State:
        return self._log.states.state(self._timeline)

    @property
    def rules(self) -> Rules[Any]:
        if self._rules.book is not self._timeline.rulebook:
            self._rules = rules_of(self._timeline.rulebook)
        return self._rules

    @property
    def name(self) -> str:
        return self.state.title or self._timeline.began.name

    @property
    def dice(self) -> DicePolicy:
        """Who rolls them now."""
        return self.state.dice or self._timeline.began.dice

    @property
    def head(self) -> int:
        """The number of the newest entry."""
        return self.timeline.head

    @property
    def seal(self) -> str:
        """The newest hash, shortened, as of the last call."""
        return self._log.seal

    @_looks
    def rows(self) -> Iterable[Row]:
        return list(self._log.file.rows())

    @_looks
    def status(self, *, at: int | None = None, as_of: int | None = None, encounter: int | None = None) -> Status:
        """Today's; or after action `at`, or as an `encounter` ended; or as the table saw it after entry `as_of`."""
        if at is None and as_of is None and encounter is None:
            return status_of(self.rules, self.state)
        rules, actions = self.past(at=at, as_of=as_of, encounter=encounter)
        return status_of(rules, fold(actions))

    @_looks
    def players_status(self) -> SeenStatus:
        from .kit.players_view import as_seen, seen_status

        return seen_status(self.rules, as_seen(self.rules, self.state))

    @_looks
    def past(
        self, *, at: int | None = None, as_of: int | None = None, encounter: int | None = None
    ) -> tuple[Rules[Any], list[Action]]:
        """The rules and the actions that `status` would show."""
        if at is not None and (as_of, encounter) != (None, None):
            other = "--encounter" if as_of is None else "--as-of"
            raise Misuse(f"--at and {other} do not go together.", "Give one.")
        timeline = self.timeline if as_of is None else self.timeline.as_of(as_of)
        actions = timeline.actions
        if at is None:
            end = encounter_span(actions, encounter).stop
        elif at == 1:  # the entry that began the fight
            end = 0
        else:
            end = timeline.position(at) + 1
        if as_of is None:
            return self.rules, actions[:end]
        rules = rules_of(timeline.rulebook)
        self._validate(as_of, rules, actions, self._timeline.actions)
        return rules, actions[:end]

    @_looks
    def __getitem__(self, name: str) -> Card:
        who = find_combatant(name, ids_by_name(self.state))
        return next(card for card in self.status().combatants if card.id == who)

    @_looks
    def log(self, *, encounter: int | None = None) -> list[Action]:
        """The actions in force, in order: all of them, or one encounter's."""
        actions = self.timeline.actions
        return actions if encounter is None else actions[encounter_span(actions, encounter)]

    @_looks
    def audit(self) -> list[AuditRow]:
        from ..projections.audit import audit

        return audit(self.timeline)

    @_looks
    def explain(self, number: int | None = None) -> Explanation:
        from .revisions.explain import explain

        return explain(self.timeline, self.rules, number)

    @_looks
    def odds(self, command: Command | Words, dice: GivenDice | None = None) -> Odds:
        from .odds.chances import odds

        return odds(self.rules, self.state, draft(self.rules.grammar, self.state, command, dice or {}, 0, 0))

    def simulate(
        self,
        fights: int = 2000,
        *,
        seed: int | str = 1,
        at: int | None = None,
        versus: Path | Sequence[Path] = (),
        tactics: Rulings = (),
        keep: Path | None = None,
        jobs: int | None = None,
        area: int = 2,
    ) -> Simulation:
        """Play on from here, or from action `at`, many times. Ctrl-C raises an interrupt that has a `simulation`."""
        from .simulation.run import Interrupted, Settings, rewound, simulate

        kept = None if keep is None else os.fspath(keep)
        settings = Settings(fights, str(seed), versus, _texts(tactics), kept, jobs, area)
        with self._log.reading():  # only for the copy, so that a long run holds up nobody at the table
            start = rewound(self._timeline, self.rows(), self.past(at=at)[1], self.by, f"simulate --at {at}")
        report, typical = simulate(start, settings, self.by, self.progress)
        for file, rows in typical.items():
            logfile.create(file, rows, FORMAT)
        if report.fights < fights:
            raise Interrupted(report)
        return report

    @_looks
    def verify(self, seal: str | None = None) -> Verdict:
        """Check the stored bytes afresh, and judge the timeline again. Refuses a broken chain or an unknown seal."""
        from .revisions.verify import verify

        return verify(self._log.file, seal, self.progress)

    @_looks
    def export(
        self,
        format: str = "md",
        *,
        players: bool | None = None,
        encounter: int | None = None,
        rounds: int | str | None = None,
        brief: bool = False,
    ) -> str:
        """A transcript as md, html, text, discord or csv; or the fight itself as jsonl or script. `rounds` is "2-4"."""
        from .files.exports import export

        return export(self._log, self.rules, self.progress, format, players, encounter, rounds, brief)

    # Writing

    @contextmanager
    def batch(self, head: int | None = None) -> Generator[None]:
        """Write all that is done inside, or none of it. With `head`, refuse if the log no longer ends there."""
        with self._log.writing():
            if head is not None and head != self._timeline.head:
                raise Stale("The fight has changed since that was shown.", "Look at it again, then try again.")
            yield

    def do(self, command: Command | Words, dice: GivenDice | None = None, *, why: str = "") -> Action:
        """Bind, decide, append. Nobody is asked about reactions: the command names any."""
        with self.batch():
            new = self.draft(command, dice)
            result = self._attempt(new, Answers.to(new, offers=False), why or new.why)
            if isinstance(result, DieQuestion):
                raise result.needed
            return cast(Action, result)

    @_looks
    def draft(self, command: Command | Request | Words, dice: GivenDice | None = None) -> Draft:
        """The next action, bound but not judged. It holds for as long as the log does not move."""
        timeline = self._timeline
        return draft(self.rules.grammar, self.state, command, dice or {}, timeline.head + 1, len(timeline.stack))

    def attempt(self, new: Draft, answers: Answers) -> Action | Question:
        """Append the draft if the answers so far are enough, and otherwise say what must be asked."""
        with self.batch(new.action.number - 1):
            return self._attempt(new, answers, new.why)

    def _attempt(self, new: Draft, answers: Answers, why: str) -> Action | Question:
        result = attempt(Judge(self.rules, self._timeline), self.state, new, answers)
        if not isinstance(result, Done):
            return result
        seated = answers.seated
        entry = Acted(result.action, seated.givers_of(result, self.by) if seated else {})
        self._log.append(entry, (seated and seated.by) or self.by, why)
        self._log.states.remember(result.action.number, result.state)
        return result.action

    def add_roster(
        self,
        path: File,
        dice: GivenDice | None = None,
        *,
        name: str = "",
        keys: Sequence[str] = (),
        count: int | None = None,
        force: bool = False,
        why: str = "",
    ) -> tuple[Action, list[str]]:
        """Add whom `read_roster` finds, as one entry. Also returns warnings of what was passed over."""
        with self.batch():
            command, warnings = self.read_roster(path, name=name, keys=keys, count=count, force=force)
            return self.do(command, dice, why=why), warnings

    @_looks
    def read_roster(
        self, path: File, *, name: str = "", keys: Sequence[str] = (), count: int | None = None, force: bool = False
    ) -> tuple[Add | AddMany, list[str]]:
        """The command that would add everyone in a file, or the one of this `name`, and warnings. Writes nothing."""
        from .files.rosters import read_roster

        return read_roster(path, self.rules, self.state, name, keys, count, force)

    def undo(self, steps: int = 1, *, why: str = "") -> Undone:
        with self.batch():
            return self._step(Undone(_top(self._timeline.stack, steps, "undo")), why)

    def redo(self, steps: int = 1, *, why: str = "") -> Redone:
        with self.batch():
            return self._step(Redone(_top(self._timeline.undone, steps, "redo")), why)

    def _step(self, step: S, why: str) -> S:
        timeline = self._timeline
        revises = any(isinstance(timeline.entries[number - 1], Revised) for number in step.entries)
        before = timeline.actions if revises else []
        step = self._log.append(step, self.by, why)
        if revises:
            self._validate(step.entries[-1], self.rules, timeline.actions, before)
        return step

    def _validate(self, entry: int, rules: Rules[Any], actions: list[Action], trusted: list[Action]) -> None:
        from .files.validation import validate_past

        validate_past(self._log.file.name, entry, rules, actions, trusted)

    def amend(
        self,
        action: int | str | None = None,
        words: Words = (),
        *,
        replacement: Command | Words | None = None,
        without: Sequence[str] = (),
        **how: Unpack[Revising],
    ) -> Revision:
        """Lay words over an action, by default the last, or over a named combatant as they joined."""
        from .revisions.edits import amend

        def edit(own: GivenDice, now: bool) -> Edit:
            return amend(self._timeline, self.rules, self.state, action, words, own, replacement, without, now)

        return self._revise(edit, **how)

    def retract(self, action: int, **how: Unpack[Revising]) -> Revision:
        from .revisions.edits import retract

        return self._revise(lambda _, now: retract(self._timeline, self.rules, _numbered(action), now), **how)

    def insert(self, before: int, command: Command | Words, **how: Unpack[Revising]) -> Revision:
        from .revisions.edits import insert

        return self._revise(
            lambda own, now: insert(self._timeline, self.rules, _numbered(before), command, own, now), **how
        )

    def replay(
        self,
        before: int | None = None,
        *,
        rulings: Rulings = (),
        rules: Path | Rulebook | None = None,
        dice: GivenDice | None = None,
        adopt: bool = False,
        why: str = "",
        asking: Asking | None = None,
    ) -> Revision:
        from .revisions.edits import replay

        book = None if rules is None else _book(rules)

        def edit(*_: object) -> Edit:
            return replay(self._timeline, self.rules, before, _texts(rulings), book)

        return self._revise(edit, dice=dice, dry_run=not adopt, why=why, asking=asking)

    def adopt(self, preview: Revision, *, why: str = "") -> Revision:
        """Append a preview as it is. Refused once the log has moved."""
        with self.batch():
            if preview.seal != self.seal:
                raise Stale("The fight has changed since this preview was made.", "Preview it again.")
            if preview.needed:
                raise preview.needed
            preview.number = self._log.append(preview.entry, self.by, why).number
            self._log.states.remember(preview.number, preview.state)
        return preview

    def _revise(
        self,
        edit: Callable[[GivenDice, bool], Edit],
        *,
        now: bool = False,
        dice: GivenDice | None = None,
        dry_run: bool = False,
        why: str = "",
        asking: Asking | None = None,
    ) -> Revision:
        from .revisions.asking import Asking
        from .revisions.edits import with_dice
        from .revisions.revise import correct_now, revise

        with self._log.reading() if dry_run else self.batch():
            change, later = with_dice(lambda own: edit(own, now), dice or {})
            given = self._timeline, self.rules, change, self.state, later, asking or Asking(), self.seal
            preview = correct_now(*given) if now else revise(*given, self.progress)
            return preview if dry_run else self.adopt(preview, why=why)

    @property
    def _timeline(self) -> Timeline:
        return self._log.timeline


def _numbered(action: object) -> int:
    if type(action) is not int:
        raise Misuse(f"{action!r} is not the number of an action.", "`log` shows their numbers.")
    return action


def _top(stack: Sequence[AnyEntry], steps: int, verb: str) -> tuple[int, ...]:
    if not stack:
        mend = (
            "Entry 1, which began the fight, stays."
            if verb == "undo"
            else "Nothing can be redone after a new action or fix."
        )
        raise Refusal(f"There is nothing to {verb}.", mend)
    if not 1 <= steps <= len(stack):
        raise Refusal(f"There are not {steps} steps to {verb}.", f"Give --steps from 1 to {len(stack)}.")
    return tuple([entry.number for entry in reversed(stack[-steps:])])


def _name_of(path: Path | None) -> str:
    return os.path.splitext(os.path.basename(path))[0] if path else "fight"


def _book(rules: Path | Rulebook) -> Rulebook:
    from .files.rulebooks import load_book

    return rules if isinstance(rules, Rulebook) else load_book(os.fspath(rules))


def _texts(rulings: Rulings) -> list[str]:
    return [f"{name}={choice}" for name, choice in rulings.items()] if isinstance(rulings, Mapping) else list(rulings)


def _user() -> str:
    try:
        return getpass.getuser().encode(errors="replace").decode()
    except (KeyError, OSError):
        return "unknown"
