"""What seats are shown, and what comes of their requests. Use it only from the fight's thread."""

from hashlib import blake2b

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.grammar import verb_of
from ...engine.kit.questions import Answers, Seated
from ...engine.table.pending import ActionOrder
from ...engine.table.seat_view import Sight, Told
from ...engine.table.sitting import Desk, Open, seat_of
from ...events.commands import Command, Next
from ...events.entries import Action
from ...events.working import Rolled
from ...projections.state import State
from ..console.filled import Filled, first
from ..live.channel import Frame
from ..live.fight import Look, Table
from ..rendering import render
from .moves import intent, moves, own_verbs
from .questions import answered, awaited, question_html

END_TURN = "next"
OWN_DICE = "own-dice"
ENVELOPE = ("version", OWN_DICE)
"""What a request may hold beside its action or its answer."""


class Host:
    def __init__(self, table: Table, desk: Desk) -> None:
        self._table, self._desk = table, desk
        self._asked_at: dict[str, str] = {}
        """What the players saw as each question was raised, by its id."""

    def look(self, fight: Fight) -> Look:
        look, noted = self._table.look(fight), self._asked_at
        self._asked_at = {
            held.id: noted.get(held.id) or (_seen(look) if held.order.head == look.moment.head else "overtaken")
            for held in self._desk.held.values()
        }
        return look

    def frame(self, fight: Fight, look: Look, own: str) -> Frame:
        """The players' frame, with the seat's own card, and a `call` to say what the table is waiting for."""
        sight, wording = Sight(fight.rules, look.moment.state, own), look.moment.wording
        held = self._in_view(sight)
        if held and held.waiting and own in held.players():
            mood, call = "asked", question_html(held.id, held.waiting, sight)
        elif not held and sight.actor is sight.who:
            mood, call = "turn", render("seat_turn", moves=moves(sight), left=sight.actions_left(), end=END_TURN)
        else:
            mood = "waiting" if held else "idle"
            call = render("seat_sign", awaited=held and awaited(held, sight), sight=sight, wording=wording)
        parts = {"name": sight.who.name, "mood": mood, "call": call, "dice": fight.timeline.began.dice}
        parts["rolls"] = "on" if own in self._desk.rollers else ""
        return replace(look.players, parts={**look.players.parts, **parts, **_own(look, sight)})

    def serve(self, fight: Fight, own: str, filled: Filled) -> None:
        """Take an action, an answer or the choice of who rolls from the seat of this combatant."""
        with fight.batch():
            look = self.look(fight)
            if not (who := look.moment.state.combatants.get(own)) or not who.in_party:
                raise Told("This seat is no longer one of the party's.")
            if OWN_DICE in filled:
                others = self._desk.rollers - {own}
                self._desk.rollers = others | {own} if first(filled, OWN_DICE) else others
                if filled.keys() <= {*ENVELOPE}:
                    return
            sight = Sight(fight.rules, look.moment.state, own)
            if "question" in filled:
                self._answer(look, sight, first(filled, "question"), _body(filled, "question"))
                return
            verbs, name, body = own_verbs(fight.rules), first(filled, "verb"), _body(filled, "verb")
            if name not in verbs and (name != END_TURN or body):
                raise Told("A seat can only take its own turn, and answer its own questions.", "Ask the GM.")
            self._require_turn(look, sight, first(filled, "version"))
            if name == END_TURN:
                self._end_turn(fight, own)
            else:
                meant = intent(sight, verbs[name], body)
                self._begin(fight, meant.command, own, meant.doubt)

    def _in_view(self, sight: Sight) -> Open | None:
        """The question that holds the table up, as far as this seat can tell. The GM's comes first."""
        return next((held for _, held in sorted(self._desk.held.items()) if awaited(held, sight)), None)

    def _require_turn(self, look: Look, sight: Sight, version: str) -> None:
        if held := self._in_view(sight):
            raise Told(f"The table is waiting for {awaited(held, sight)}.", "That comes first.")
        if sight.actor is not sight.who:
            raise Told("It is not your turn.")
        if version != _own(look, sight)["version"]:
            raise Told("The fight has changed since your page showed it.", "See what happened, then choose again.")

    def _answer(self, look: Look, sight: Sight, id: str, filled: Filled) -> None:
        held = self._desk.numbered(id)
        if not held or not held.waiting or sight.who.id not in held.players():
            raise Told("That question is not open to you.", "It may have just been answered.")
        order = _joined(answered(held.waiting, sight, filled), sight.who.id)
        if sight.who.id in self._desk.rollers:
            order = _rolling_from_now(order, sight.who.id, held.waiting.question.so_far)
        # To stop for a write that the players have not seen would tell them of it.
        doubt = "" if self._asked_at[id] == _seen(look) else "The fight has changed since this was begun."
        if order.head != look.moment.head:
            order = order.renewed(held.waiting.question.so_far)
            if seat_of(order) and (actor := getattr(order.answers.command, "who", "")):
                doubt = doubt or _cuts_short(order.state, actor)
        self._desk.pursue(order, doubt)

    def _end_turn(self, fight: Fight, own: str) -> None:
        """The next round is the GM's to start."""
        if fight.state.turn != own:  # It only seemed to be: someone hidden has it.
            self._begin(fight, Next(own), own)
        if fight.state.turn == own:
            self._begin(fight, Next(same_round=True), own)

    def _begin(self, fight: Fight, command: Command, own: str, doubt: str = "") -> None:
        state, draft = fight.state, fight.draft(command)
        doubt = f"{_cuts_short(state, own)} {doubt}".strip()
        seated = Seated(state.combatants[own].name, seats=frozenset([own]))
        answers = replace(Answers.to(draft), seated=seated, rollers=self._desk.rollers)
        order = ActionOrder(fight, verb_of(fight.rules.system, command), fight.head, state, draft, answers)
        self._desk.pursue(order, doubt)


def _cuts_short(state: State, actor: str) -> str:
    """Someone hidden who has the turn keeps it for later, unless they have begun to act. Then the GM must agree."""
    holder = state.combatants.get(state.turn)
    if holder and holder.hidden and holder.id != actor and holder.deeds:
        return f"This would end the turn of {holder.name}, who is hidden."
    return ""


def _body(filled: Filled, head: str) -> Filled:
    return {name: texts for name, texts in filled.items() if name not in (*ENVELOPE, head)}


def _joined(order: ActionOrder, own: str) -> ActionOrder:
    seated = order.answers.seated or Seated()
    return replace(order, answers=replace(order.answers, seated=replace(seated, seats=seated.seats | {own})))


def _rolling_from_now(order: ActionOrder, own: str, so_far: Action | None) -> ActionOrder:
    """A player may take up the dice during an action, but not to roll again what the engine rolled for them."""
    events = so_far.events if so_far else ()
    if any(type(event) is Rolled and (event.who, event.by) == (own, "engine") for event in events):
        return order
    return replace(order, answers=replace(order.answers, rollers=order.answers.rollers | {own}))


def _own(look: Look, sight: Sight) -> dict[str, str]:
    """The `version` moves with what the seat sees, and so not with a secret."""
    card = sight.card()
    parts = {
        "card": render("seat_card", card=card, wording=look.moment.wording),
        "sheet": render("statistics", card=card),
    }
    return parts | {"version": _digest(_seen(look), parts, sight.who.used)}


def _seen(look: Look) -> str:
    """It stands for all that the players see, and is the same after a restart."""
    parts = look.players.parts
    return _digest(parts["story"], parts["clock"], parts["board"])


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
