"""The table's one open question, and the requests that have been answered. Use it only from the fight's thread."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from ...events.entries import Action
from ...events.refusal import Refusal, Stale
from ...projections.telling.players import names_a_secret
from .pending import ActionOrder, Order
from .replies.corrections import revision_reply
from .replies.reply import Reply
from .waiting import Waiting, WaitingForDie, waiting

REMEMBERED = 200
"""How many requests can be retried."""


class Open(Struct, frozen=True):
    """An order that is not yet written. Each question has its own `id`, so that of two answers only the first counts.

    With nothing `waiting`, the GM must say whether it stands: it is a seat's, and there is a `doubt` about it, or else
    another writer has overtaken it.
    """

    id: str
    order: Order
    waiting: Waiting | None
    doubt: str = ""

    def players(self) -> dict[str, str]:
        """The names, by id, of those who may answer from a seat. The dice of a correction or a secret are the GM's."""
        asked, order = self.waiting, self.order
        if not asked or not isinstance(order, ActionOrder) or getattr(order.answers.command, "secret", False):
            return {}
        whom = [who for id in asked.question.asked if (who := order.state.combatants.get(id)) and who.in_party]
        personal = isinstance(asked, WaitingForDie) and asked.question.needed.throw.personal
        return {who.id: who.name for who in whom if not (personal and names_a_secret(asked.question.stage, who))}


class Finished(Struct, frozen=True):
    """A reply that holds a preview has an `id`, for `Desk.adopt`."""

    order: Order
    reply: Reply
    id: str = ""


class Waivable(Refusal):
    """A refusal that the GM may overrule, by giving `Desk.waive` this `id`."""

    def __init__(self, refusal: Refusal, order: ActionOrder) -> None:
        super().__init__(refusal.cause, refusal.advice, waivable=True, field=refusal.field, word=refusal.word)
        self.id, self.order = secrets.token_hex(8), order


class Desk:
    def __init__(self) -> None:
        self.held: Mapping[str, Open] = {}
        """By the seat that began each, and the GM's by "". It is replaced at each change, and never altered.

        A seat's question waits behind the GM's. If either put out the other, a secret would show, or a roll be void.
        """
        self.rollers = frozenset[str]()
        """The ids of those whose seats have chosen to roll their own dice."""
        self.uploads: dict[str, bytes] = {}
        """The file that was last dropped on the console, which commands may name."""
        self._refused: Waivable | None = None
        self._previewed: Finished | None = None
        self._answered: dict[str, dict[str, Any]] = {}

    @property
    def open(self) -> Open | None:
        return self.held.get("") or next(iter(self.held.values()), None)

    def numbered(self, id: str) -> Open | None:
        return next((held for held in self.held.values() if held.id == id), None)

    def once(self, request: str, task: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        """A request whose id has been seen gets its first reply, marked as `repeated`."""
        if request in self._answered:
            return self._answered[request] | {"repeated": True}
        parts = task()
        if request and parts["kind"] != "shown":
            self._answered[request] = parts
            if len(self._answered) > REMEMBERED:
                del self._answered[next(iter(self._answered))]
        return parts

    def begin(self, order: Order) -> Finished | Open:
        """A question that it raises takes the place of any that the GM had open."""
        try:
            result = order.carry_out()
        except Refusal as refusal:
            if refusal.waivable and isinstance(order, ActionOrder):
                self._refused = Waivable(refusal, order)
                raise self._refused from None
            raise
        if not isinstance(result, Reply):
            return self._hold(order, waiting(order, result))
        if not result.preview:
            return Finished(order, result)
        self._previewed = Finished(order, result, secrets.token_hex(8))
        return self._previewed

    def answer(self, id: str, read: Callable[[Waiting], Order]) -> Finished | Open:
        """`read` gives the order with the answer in it. If that is refused, the question stays open."""
        if not (held := self.numbered(id)):
            raise Refusal("That question is no longer open.", "The timeline shows what was recorded.")
        asked = held.waiting
        return self._go_on(read(asked), asked.question.so_far) if asked else self._go_on(held.order)

    def waive(self, id: str) -> Finished | Open:
        """Force the very action that was refused, whatever has been typed or done since."""
        if not self._refused or self._refused.id != id:
            raise Refusal("That refusal can no longer be overruled.", "Send the action again.")
        order, self._refused = self._refused.order.forced(), None
        return self._go_on(order)

    def adopt(self, id: str, why: str) -> Finished:
        """Write the very revision that was previewed. Raises `Stale` once the log has moved."""
        shown = self._previewed
        if not shown or shown.id != id or not shown.reply.preview:
            raise Refusal("That preview is no longer held.", "Cancel it, and preview it again.")
        return Finished(shown.order, revision_reply(shown.order.fight.adopt(shown.reply.preview.revision, why=why)))

    def cancel(self, id: str) -> None:
        if held := self.numbered(id):
            self._release(held.order)

    def pursue(self, order: ActionOrder, doubt: str = "") -> None:
        """Take a seat's action or answer as far as it goes, unless there is a `doubt` for the GM to settle first.

        A refusal goes to the GM too: it may tell a secret, or how the engine's dice fell, and so must not end the try.
        """
        try:
            result = None if doubt else order.carry_out()
        except Stale:
            self._hold(order.renewed(), None)
        except Refusal as refusal:
            self._hold(order.forced() if refusal.waivable else order, None, f"{refusal.cause} {refusal.advice}")
        else:
            if isinstance(result, Reply):
                self._release(order)
            else:
                self._hold(order, result and waiting(order, result), doubt)

    def _go_on(self, order: Order, so_far: Action | None = None) -> Finished | Open:
        try:
            result = self.begin(order)
        except Stale:
            return self._hold(order.renewed(so_far), None)
        if isinstance(result, Finished):
            self._release(order)
        return result

    def _hold(self, order: Order, asked: Waiting | None, doubt: str = "") -> Open:
        held = Open(secrets.token_hex(8), order, asked, doubt)
        self.held = {**self.held, seat_of(order): held}
        return held

    def _release(self, order: Order) -> None:
        self.held = {seat: held for seat, held in self.held.items() if seat != seat_of(order)}


def seat_of(order: Order) -> str:
    """The name of the seat that began it, if one did."""
    return order.answers.seated.by if isinstance(order, ActionOrder) and order.answers.seated else ""
