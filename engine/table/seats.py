"""What a player may do from a seat, and what comes of it. A seat is not trusted, and is told only what it may know."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command, Next
from ...events.entries import Action
from ...events.event_types import Rolled
from ...events.refusal import Refusal
from ...projections.players_view import names_a_secret
from ...projections.state import State
from ...projections.text import listed
from .. import DieNeeded
from ..commands.forms import Filled, first, given
from ..commands.notation import number
from ..commands.parse import Request
from ..kit.questions import Seated
from ..kit.system import Reaction
from .pending import PendingAction, pending_action
from .questions import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from .replies.reply import RunOptions
from .seat_moves import command_from, own_verbs
from .seat_view import SeatRefusal, SeatView
from .sitting import OpenQuestion, Sitting, seat_of

GM = "the GM"


class NumberBox(Struct, frozen=True):
    """One number that a roll wants: a face, or the sum of several."""

    label: str
    least: int
    most: int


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
        verbs, own = own_verbs(view.rules), view.who.id
        if name not in verbs and (name != END_TURN or filled):
            raise SeatRefusal("A seat can only take its own turn, and answer its own questions.", "Ask the GM.")
        if held := self.holding_up(view):
            raise SeatRefusal(f"The table is waiting for {awaited(held, view)}.", "That comes first.")
        if view.actor is not view.who:
            raise SeatRefusal("It is not your turn.")
        if not up_to_date:
            raise SeatRefusal(
                "The fight has changed since your page showed it.", "See what happened, then choose again."
            )
        if name != END_TURN:
            self._begin(own, *command_from(view, verbs[name], filled))
            return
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
        if pending.head != self.fight.head:
            pending = pending.renewed(so_far)
            if seat_of(pending) and (actor := pending.answers.command.actor):
                referral = referral or _cuts_short(pending.state, actor)
        self.sitting.pursue(pending, referral)

    def _begin(self, own: str, command: Command, referral: str = "") -> None:
        state = self.fight.state
        seated = Seated(state.combatants[own].name, seats=frozenset([own]))
        options = RunOptions(offers=True, own_dice=self.sitting.own_dice, seated=seated)
        pending = pending_action(self.fight, Request(command), options)
        self.sitting.pursue(pending, f"{_cuts_short(state, own)} {referral}".strip())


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
    pending = asked.rolled(_faces(asked.question.needed, given(filled, "face")))
    assert isinstance(pending, PendingAction)
    seated = pending.answers.seated or Seated()
    name = pending.state.combatants[view.who.id].name
    seated = replace(seated, givers=seated.givers | {(throw.name, throw.of): name})
    return replace(pending, answers=replace(pending.answers, seated=seated))


def boxes_for(needed: DieNeeded) -> list[NumberBox]:
    """A total is never taken: it would have to be checked against the bonus, which may hold a secret."""
    throw = needed.throw
    if throw.summed and throw.amount and throw.count > 1 and not needed.known and throw.span[0] > 0:
        return [NumberBox("The sum of the dice alone", *throw.span)]
    each = throw.each_die[len(needed.known) :]
    if len(each) == 1:
        return [NumberBox("What the die shows", 1, each[0])]
    return [NumberBox(f"Die {place}, d{sides}", 1, sides) for place, sides in enumerate(each, 1)]


def _faces(needed: DieNeeded, texts: list[str]) -> str:
    boxes = boxes_for(needed)
    if texts and len(texts) != len(boxes):
        raise SeatRefusal("Give one number in each box.", field="face")
    try:
        return " ".join([str(_face(text, box)) for text, box in zip(texts, boxes, strict=False)])
    except Refusal as refusal:
        raise SeatRefusal(refusal.cause, refusal.advice, field="face") from None


def _face(text: str, box: NumberBox) -> int:
    noughts = box.least == 1 and (text, box.most) in (("0", 10), ("00", 100))
    return box.most if noughts else number(text[:20], "That roll", box.least, box.most)


def own_choices(asked: WaitingForChoice, view: SeatView) -> list[Reaction]:
    return [choice for choice in asked.question.choices if choice.who.id == view.who.id]


END_TURN = "next"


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
