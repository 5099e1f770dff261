"""What a player may do from a seat, and what comes of it. A seat is not trusted, and is told only what it may know."""

from collections.abc import Callable

from msgspec.structs import replace

from ...events.commands import Command, Next
from ...events.entries import Action
from ...events.event_types import Rolled
from ...events.refusal import Refusal
from ...projections.players_view import names_a_secret
from ...projections.state import State
from ...projections.text import listed
from ..commands.forms import Filled, first, given
from ..commands.notation import number
from ..commands.parse import Request
from ..kit.dice import as_called
from ..kit.questions import Seated
from ..kit.system import Reaction
from .pending import PendingAction, pending_action
from .questions import NO_REACTION, NumberBox, Waiting, WaitingForChoice, WaitingForDie
from .replies.reply import RunOptions
from .seat_moves import command_from, may_return, strikes_out_of_turn
from .seat_view import SeatRefusal, SeatView
from .sitting import OpenQuestion, Sitting, seat_of

GM = "the GM"
END_TURN, RETURN = "next", "return"


class Seats:
    """The players' part in a sitting. `seen` stands for all that the players now see, however they are shown it."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self.fight = sitting, sitting.fight
        self._asked_at: dict[str, str] = {}
        """What the players saw as each question was raised, by its id."""

    def notice(self, head: int, seen: Callable[[], str]) -> None:
        """Take note of what the players see after entry `head`. Call it before each look or request."""
        noted = self._asked_at
        self._asked_at = {
            held.id: noted.get(held.id) or (seen() if held.pending.head == head else "overtaken")
            for held in self.sitting.held.values()
        }

    def holding_up(self, view: SeatView) -> OpenQuestion | None:
        """The question that holds the table up, as far as this seat can tell. The GM's comes first."""
        return next((held for _, held in sorted(self.sitting.held.items()) if awaited(held, view)), None)

    def choose_dice(self, own: str, *, rolls_own: bool) -> None:
        others = self.sitting.own_dice - {own}
        self.sitting.own_dice = others | {own} if rolls_own else others

    def act(self, view: SeatView, name: str, filled: Filled, *, up_to_date: bool) -> None:
        """Take an action, or the end of the turn, from a page that may not be `up_to_date`."""
        verbs, own = view.sheet.verbs, view.who.id
        if name not in verbs and (name not in (END_TURN, RETURN) or filled):
            raise SeatRefusal("A seat can only take its own turn, and answer its own questions.", "Ask the GM.")
        if held := self.holding_up(view):
            raise SeatRefusal(f"The table is waiting for {awaited(held, view)}.", "That comes first.")
        is_a_reaction = name == "attack" and bool(first(filled, "reaction")) and bool(strikes_out_of_turn(view))
        if not (may_return(view) if name == RETURN else view.actor is view.who or is_a_reaction):
            raise SeatRefusal("It is not your turn.")
        if not up_to_date:
            raise SeatRefusal(
                "The fight has changed since your page showed it.", "See what happened, then choose again."
            )
        if name == RETURN:
            has_begun = view.actor is not None and bool(view.actor.deeds)
            self._begin(own, Next(own), "They return from a delay, which ends the turn under way." if has_begun else "")
        elif name == END_TURN:
            self._end_turn(own)
        else:
            self._begin(own, *command_from(view, name, filled))

    def _end_turn(self, own: str) -> None:
        if self.fight.state.turn != own:  # It only seemed to be: someone hidden has it.
            self._begin(own, Next(own))
        if self.fight.state.turn == own:  # The next round is the GM's to start.
            self._begin(own, Next(same_round=True))

    def answer(self, view: SeatView, id: str, filled: Filled, seen: str) -> None:
        held, own = self.sitting.numbered(id), view.who.id
        if not held or not held.waiting or own not in may_answer(held):
            raise SeatRefusal("That question is not open to you.", "It may have just been answered.")
        so_far = held.waiting.question.so_far
        pending = _joined(_answered(held.waiting, view, filled), own)
        if own in self.sitting.own_dice:
            pending = _rolling_from_now(pending, own, so_far)
        # To stop for a write that the players have not seen would tell them of it.
        referral = "" if self._asked_at[id] == seen else "The fight has changed since this was begun."
        since = pending.head if referral else None
        if pending.head != self.fight.head:
            pending = pending.renewed(so_far)
            if seat_of(pending) and (actor := pending.answers.command.actor):
                referral = referral or _cuts_short(pending.state, actor)
        self.sitting.pursue(pending, referral, since)

    def _begin(self, own: str, command: Command, referral: str = "") -> None:
        state = self.fight.state
        seated = Seated(state.combatants[own].name, seats=frozenset([own]))
        options = RunOptions(offers=True, own_dice=self.sitting.own_dice, seated=seated)
        pending = pending_action(self.fight, Request(command), options)
        cuts_short = "" if getattr(command, "reaction", False) else _cuts_short(state, own)
        self.sitting.pursue(pending, f"{cuts_short} {referral}".strip())


def may_answer(held: OpenQuestion) -> dict[str, str]:
    """The names, by id, of those who may answer from a seat. The dice of a correction or a secret are the GM's."""
    asked, pending = held.waiting, held.pending
    if not asked or not isinstance(pending, PendingAction) or pending.answers.command.is_secret:
        return {}
    whom = [who for id in asked.question.asked if (who := pending.state.combatants.get(id)) and who.in_party]
    personal = isinstance(asked, WaitingForDie) and asked.question.needed.throw.personal
    return {who.id: who.name for who in whom if not (personal and names_a_secret(asked.question.stage, who))}


def awaited(held: OpenQuestion, view: SeatView) -> str:
    """For whom the table seems to wait. Of what is between the GM and the hidden, a seat learns nothing."""
    pending, everyone = held.pending, view.state.combatants
    names = [everyone[id].name for id in may_answer(held) if id in everyone and not everyone[id].hidden]
    seated = pending.answers.seated if isinstance(pending, PendingAction) else None
    in_view = seated and any(id in everyone and not everyone[id].hidden for id in seated.seats)
    return listed(names, "or") if names else GM if in_view else ""


def _answered(asked: Waiting, view: SeatView, filled: Filled) -> PendingAction:
    """The command with the seat's answer in it. A die with no `face` is the engine's to roll."""
    wanted = "face" if isinstance(asked, WaitingForDie) else "choice"
    if strange := sorted(filled.keys() - {wanted}):
        raise SeatRefusal(f'A seat cannot give "{strange[0][:20]}" with this answer.', "Ask the GM.")
    if isinstance(asked, WaitingForChoice):
        choices = {str(place): choice for place, choice in enumerate(own_choices(asked, view))}
        if (picked := first(filled, "choice")) not in (*choices, NO_REACTION):
            raise SeatRefusal("That is not one of your reactions.", "Pick one of those shown.")
        return asked.taken(choices[picked]) if picked in choices else asked.declined(view.who.id)
    throw = asked.question.needed.throw
    pending = asked.rolled(_faces(asked.boxes(), given(filled, "face")))
    assert isinstance(pending, PendingAction)
    seated = pending.answers.seated or Seated()
    name = pending.state.combatants[view.who.id].name
    seated = replace(seated, givers=seated.givers | {(throw.name, throw.of): name})
    return replace(pending, answers=replace(pending.answers, seated=seated))


def _faces(boxes: list[NumberBox], texts: list[str]) -> str:
    """A total is never taken: it would have to be checked against the bonus, which may hold a secret."""
    if texts and len(texts) != len(boxes):
        raise SeatRefusal("Give one number in each box.", field="face")
    try:
        return " ".join([str(_face(text, box)) for text, box in zip(texts, boxes, strict=False)])
    except Refusal as refusal:
        raise SeatRefusal(refusal.cause, refusal.advice, field="face") from None


def _face(text: str, box: NumberBox) -> int:
    noughts = box.least == 1 and (text, box.most) in (("0", 10), ("00", 100))
    return box.most if noughts else number(text[:20], "That roll", box.least, box.most)


def bonus_as_seen(asked: WaitingForDie, view: SeatView) -> int:
    """What a player can tell is added to their die: in their own action all but a secret, or else the sheet's part."""
    pending, throw, so_far = asked.pending, asked.question.needed.throw, asked.question.so_far
    if (
        isinstance(pending, PendingAction)
        and so_far
        and pending.answers.command.actor == view.who.id
        and seat_of(pending)
    ):
        seen = view.next_throw(
            pending.answers.command, [die for die in as_called(so_far) if die.of in ("", view.who.id)]
        )
        if seen and (seen.name, seen.of) == (throw.name, throw.of):
            return seen.bonus
    return throw.sheet


def own_choices(asked: WaitingForChoice, view: SeatView) -> list[Reaction]:
    return [choice for choice in asked.question.choices if choice.who.id == view.who.id]


def _cuts_short(state: State, actor: str) -> str:
    """Someone hidden who has the turn keeps it for later, unless they have begun to act. Then the GM must agree."""
    holder = state.combatants.get(state.turn)
    if holder and holder.hidden and holder.id != actor and holder.deeds:
        return f"This would end the turn of {holder.name}, who is hidden."
    return ""


def _joined(pending: PendingAction, own: str) -> PendingAction:
    seated = pending.answers.seated or Seated()
    return replace(pending, answers=replace(pending.answers, seated=replace(seated, seats=seated.seats | {own})))


def _rolling_from_now(pending: PendingAction, own: str, so_far: Action | None) -> PendingAction:
    """A player may take up the dice during an action, but not to roll again what the engine rolled for them."""
    events = so_far.events if so_far else ()
    if any(type(event) is Rolled and (event.who, event.by) == (own, "engine") for event in events):
        return pending
    return replace(pending, answers=replace(pending.answers, own_dice=pending.answers.own_dice | {own}))
