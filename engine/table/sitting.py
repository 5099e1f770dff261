"""One sitting at a fight: the commands that wait on a question, and what comes of each answer.

It has no thread, HTTP or terminal. The shell, the prompt, the console and the seats all show what it says.
"""

import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action
from ...events.refusal import Misuse, Refusal, Stale
from ..commands.quoting import check_words
from ..fight import Fight
from .pending import Pending, PendingAction, PendingCommand, pending_line, writes
from .questions import Waiting, WaitingForDie, waiting
from .replies.reply import Reply, RunOptions, Way


class OpenQuestion(Struct, frozen=True):
    """A command that is not yet written. Each question has its own `id`, so that of two answers only the first counts.

    With nothing `waiting`, the GM must say whether it stands: it is a seat's, and its `referral` says why, or else
    another writer has overtaken it. The entries after `since` are then what changed.
    """

    id: str
    pending: Pending
    waiting: Waiting | None
    referral: str = ""
    since: int | None = None


class Finished(Struct, frozen=True):
    """A reply that holds a preview has an `id`, for `Sitting.adopt`."""

    pending: Pending
    reply: Reply
    id: str = ""

    @property
    def asks(self) -> bool:
        """Whether it is a drastic rewind, which waits for the GM to choose the way."""
        return bool(self.reply.preview and self.reply.preview.asks)


class Waivable(Refusal):
    """A refusal that the GM may overrule, by giving `Sitting.waive` this `id`."""

    def __init__(self, refusal: Refusal, pending: PendingAction) -> None:
        super().__init__(refusal.cause, refusal.advice, waivable=True, field=refusal.field, word=refusal.word)
        self.id, self.pending = _new_id(), pending


class Sitting:
    """Use it from one thread at a time."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self.held: Mapping[str, OpenQuestion] = {}
        """By the seat that began each, and the GM's by "". It is replaced at each change, and never altered.

        A seat's question waits behind the GM's. If either put out the other, a secret would show, or a roll be void.
        """
        self.own_dice = frozenset[str]()
        """The ids of those whose seats have chosen to roll their own dice."""
        self.uploads: dict[str, bytes] = {}
        """The file that was last dropped on the console, which commands may name."""
        self._refused: Waivable | None = None
        self._previewed: Finished | None = None
        self._revising: PendingCommand | None = None

    @property
    def open(self) -> OpenQuestion | None:
        return self.held.get("") or next(iter(self.held.values()), None)

    def numbered(self, id: str) -> OpenQuestion | None:
        return next((held for held in self.held.values() if held.id == id), None)

    def enter(self, words: Sequence[str], options: RunOptions, head: int | None = None) -> Finished | OpenQuestion:
        """Read a line, and carry it out as far as it goes before another program can write.

        With `head`, a command that would write is refused if the log no longer ends there.
        """
        if not words:
            raise Misuse("No command is given.", "Type one, such as status.")
        check_words(words[:1])
        verb = self.fight.rules.grammar.verb_named(words[0])
        with self.fight.batch(head) if writes(verb) else nullcontext():
            return self.begin(pending_line(self.fight, verb, words[1:], options))

    def begin(self, pending: Pending) -> Finished | OpenQuestion:
        """A question that it raises takes the place of any that the GM had open."""
        if isinstance(pending, PendingCommand) and pending.verb.group == "Correct":
            pending = self._revising = _with_dice_of(self._revising, pending)
        try:
            result = pending.carry_out()
        except Refusal as refusal:
            if refusal.waivable and isinstance(pending, PendingAction):
                self._refused = Waivable(refusal, pending)
                raise self._refused from None
            raise
        if not isinstance(result, Reply):
            return self._hold(pending, waiting(pending, result))
        if not result.preview:
            return Finished(pending, result)
        self._previewed = Finished(pending, result, _new_id())
        return self._previewed

    def answer(self, id: str, read: Callable[[Waiting], Pending] | None = None) -> Finished | OpenQuestion:
        """`read` gives the command with the answer in it. If that is refused, the question stays open.

        Where the question is only whether the command still stands, any answer says that it does.
        """
        if not (held := self.numbered(id)):
            raise Refusal("That question is no longer open.", "The log shows what was recorded.")
        asked = held.waiting
        if not (asked and read):
            return self._go_on(held.pending)
        pending = read(asked)
        if isinstance(held.pending, PendingCommand) and isinstance(pending, PendingAction):
            pending = held.pending.answered(pending)
        return self._go_on(pending, asked.question.so_far)

    def waive(self, id: str) -> Finished | OpenQuestion:
        """Force the very action that was refused, whatever has been typed or done since."""
        if not self._refused or self._refused.id != id:
            raise Refusal("That refusal can no longer be overruled.", "Send the action again.")
        pending, self._refused = self._refused.pending.forced(), None
        return self._go_on(pending)

    def adopt(self, id: str, way: Way, why: str) -> Finished | OpenQuestion:
        """Write what was previewed, once the table has answered all that it asks. It is `Stale` if the log moved."""
        shown = self._previewed
        if not shown or shown.id != id or not isinstance(pending := shown.pending, PendingCommand):
            raise Refusal("That preview is no longer held.", "Cancel it, and preview it again.")
        return self.begin(replace(pending, options=replace(pending.options, adopted=(way, why))))

    def cancel(self, id: str) -> None:
        if held := self.numbered(id):
            self._release(held.pending)

    def pursue(self, pending: PendingAction, referral: str = "", since: int | None = None) -> None:
        """Take a seat's action or answer as far as it goes, unless a `referral` says why the GM must agree first.

        A refusal goes to the GM too: it may tell a secret, or how the engine's dice fell, and so must not end the try.
        """
        try:
            result = None if referral else pending.carry_out()
        except Stale:
            self._hold(pending.renewed(), None, since=pending.head)
        except Refusal as refusal:
            self._hold(pending.forced() if refusal.waivable else pending, None, f"{refusal.cause} {refusal.advice}")
        else:
            if isinstance(result, Reply):
                self._release(pending)
            else:
                self._hold(pending, result and waiting(pending, result), referral, since)

    def _go_on(self, pending: Pending, so_far: Action | None = None) -> Finished | OpenQuestion:
        try:
            result = self.begin(pending)
        except Stale:
            return self._hold(pending.renewed(so_far), None, since=pending.head)
        if isinstance(result, Finished):
            self._release(pending)
        return result

    def _hold(
        self, pending: Pending, asked: Waiting | None, referral: str = "", since: int | None = None
    ) -> OpenQuestion:
        held = OpenQuestion(_new_id(), pending, asked, referral, since)
        self.held = {**self.held, seat_of(pending): held}
        return held

    def _release(self, pending: Pending) -> None:
        self.held = {seat: held for seat, held in self.held.items() if seat != seat_of(pending)}


def _with_dice_of(last: PendingCommand | None, new: PendingCommand) -> PendingCommand:
    """One that is changed and tried again is not asked for the same dice again. The very same one is."""
    if last and (last.head, last.words[:2]) == (new.head, new.words[:2]) and last.words != new.words:
        return new.with_dice_of(last)
    return new


def seat_of(pending: Pending) -> str:
    """The name of the seat that began it, if one did."""
    return pending.answers.seated.by if isinstance(pending, PendingAction) and pending.answers.seated else ""


def answer(fight: Fight, words: Sequence[str], options: RunOptions | None = None) -> Reply:
    """Do what the words say, asking nothing. Raises `Refusal`, `DieNeeded` among them, having written nothing."""
    result = Sitting(fight).enter(words, replace(options or RunOptions(), offers=False))
    if isinstance(result, OpenQuestion):
        assert isinstance(result.waiting, WaitingForDie)
        raise result.waiting.question.needed
    return result.reply


def _new_id() -> str:
    return os.urandom(8).hex()
