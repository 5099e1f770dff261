"""What a seat's page shows, and how its requests are read."""

from functools import partial
from hashlib import blake2b

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.forms import Filled, first
from ...engine.kit.system import Reaction
from ...engine.table.pending import PendingAction
from ...engine.table.questions import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from ...engine.table.seat_moves import may_return, own_words, strikes_out_of_turn
from ...engine.table.seat_view import SeatRefusal, SeatView
from ...engine.table.seats import END_TURN, RETURN, Seats, awaited, bonus_as_seen, may_answer, own_choices
from ...events.refusal import Refusal
from ...projections.evolve import advance
from ...projections.narration import Passage
from ...projections.players_view import PlayersVoice
from ...projections.text import capital
from ..live.fight import Frames, LiveFight
from ..live.frames import result_html
from ..live.streams import Frame
from ..questions import Choice, choice_label, told_so_far
from ..rendering import render
from ..sheets import buttons_for, move_html, own_buttons, stat_block

OWN_DICE = "own-dice"
ENVELOPE = ("version", OWN_DICE)
"""What a request may hold beside its action or its answer."""


class SeatFrames:
    """Use it only from the fight's thread."""

    def __init__(self, live: LiveFight) -> None:
        self._live, self._seats = live, Seats(live.sitting)

    def look(self, fight: Fight) -> Frames:
        frames = self._live.look(fight)
        self._seats.notice(frames.snapshot.head, lambda: _seen(frames))
        return frames

    def frame(self, fight: Fight, frames: Frames, own: str) -> Frame:
        """The players' frame, with the seat's own card, and a `call` to say what the table is waiting for."""
        view = SeatView(fight.rules, frames.snapshot.state, own)
        held = self._seats.holding_up(view)
        if held and held.waiting and own in may_answer(held):
            mood, call = "asked", _question(held.id, held.waiting, view)
        elif not held and view.actor is view.who:
            mood, call = "turn", _turn(view)
        else:
            mood = "waiting" if held else "idle"
            call = _sign(view, awaited(held, view) if held else "")
        parts = {"name": view.who.name, "mood": mood, "call": call, "dice": frames.snapshot.dice}
        parts["result"] = result_html(frames.players.telling)
        parts["rolls"] = "on" if own in self._live.sitting.own_dice else ""
        return replace(frames.players, parts={**frames.players.parts, **parts, **_own(frames, view)})

    def serve(self, fight: Fight, own: str, filled: Filled) -> None:
        """Take an action, an answer or the choice of who rolls from the seat of this combatant."""
        with fight.batch():
            frames = self.look(fight)
            view = _view(fight, frames, own)
            if OWN_DICE in filled:
                self._seats.choose_dice(own, rolls_own=bool(first(filled, OWN_DICE)))
                if filled.keys() <= {*ENVELOPE}:
                    return
            if "question" in filled:
                self._seats.answer(view, first(filled, "question"), _body(filled, "question"), _seen(frames))
            else:
                up_to_date = first(filled, "version") == _own(frames, view)["version"]
                self._seats.act(view, first(filled, "verb"), _body(filled, "verb"), up_to_date=up_to_date)

    def move(self, fight: Fight, own: str, filled: Filled) -> str:
        """The form of one of their moves."""
        view = _view(fight, frames := self.look(fight), own)
        try:
            move = view.sheet.find(first(filled, "move"))
        except Refusal as refusal:
            raise SeatRefusal(refusal.cause, refusal.advice) from None
        health = {card.name: card.health for card in reversed(frames.snapshot.seen.combatants)}
        reacts = {"reaction": ["on"]} if view.actor is not view.who else {}
        return move_html(view.sheet, move, own_words(view, move), reacts, health)


def _view(fight: Fight, frames: Frames, own: str) -> SeatView:
    if not (who := frames.snapshot.state.combatants.get(own)) or not who.in_party:
        raise SeatRefusal("This seat is no longer one of the party's.")
    return SeatView(fight.rules, frames.snapshot.state, own)


def _turn(view: SeatView) -> str:
    """One who cannot act is offered only what might change that."""
    sheet, words_of = view.sheet, partial(own_words, view)
    can_act = not view.rules.system.is_barred(view.who)
    more = [move for move in sheet.more if can_act and sheet.is_possible(move)]
    return render(
        "seat_turn",
        sheet=sheet,
        own=own_buttons(sheet, words_of) if can_act else {},
        common=buttons_for(sheet, sheet.common, words_of),
        more=buttons_for(sheet, more, words_of),
        end=END_TURN,
    )


def _sign(view: SeatView, awaited: str) -> str:
    """Whom the table waits for and, if nobody, what can be done out of turn."""
    strikes = [] if awaited else strikes_out_of_turn(view)
    return render(
        "seat_sign",
        awaited=awaited,
        view=view,
        wording=view.rules.system.wording,
        strikes=buttons_for(view.sheet, strikes, partial(own_words, view)),
        returns=RETURN if may_return(view) and not awaited else "",
    )


def _body(filled: Filled, head: str) -> Filled:
    return {name: texts for name, texts in filled.items() if name not in (*ENVELOPE, head)}


def _own(frames: Frames, view: SeatView) -> dict[str, str]:
    """The `version` moves with what the seat sees, and so not with a secret."""
    card = view.card()
    parts = {
        "card": render("seat_card", card=card, wording=frames.snapshot.wording),
        "block": render("stat_block", block=stat_block(view.sheet, card), wording=frames.snapshot.wording),
    }
    return parts | {"version": _digest(_seen(frames), parts, view.who.used)}


def _seen(frames: Frames) -> str:
    """It stands for all that the players see, and is the same after a restart."""
    parts = frames.players.parts
    return _digest(parts["story"], parts["clock"], parts["board"])


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def _question(id: str, asked: Waiting, view: SeatView) -> str:
    about = {"id": id, "told": _so_far(asked), "earlier": 0, "for_gm": False}
    if isinstance(asked, WaitingForDie):
        what = asked.in_words(bonus=bonus_as_seen(asked, view), to_its_roller=True)
        return render("die", what=what, boxes=asked.boxes(), may_finish=False, **about)
    choices = [
        Choice("", str(place), choice_label(choice), _cost(choice, view))
        for place, choice in enumerate(own_choices(asked, view))
    ]
    return render("reaction", lead=_blow(asked, view), choices=choices, details=[], nothing=NO_REACTION, **about)


def _so_far(asked: Waiting) -> Passage | None:
    pending, so_far = asked.pending, asked.question.so_far
    assert isinstance(pending, PendingAction) and so_far
    after = pending.state.copy()
    advance(after, so_far)
    return told_so_far(asked, PlayersVoice(pending.fight.rules.system.wording, after, pending.fight.rules.book.rules))


def _blow(asked: WaitingForChoice, view: SeatView) -> str:
    """What is about to land, if it is on one of the party. What else the rule knows holds a foe's numbers."""
    command, damage, everyone = asked.pending.answers.command, asked.question.damage, view.state.combatants
    attacker, target = everyone.get(command.actor), everyone.get(command.sole_target)
    if damage is None or not attacker or not target or not target.in_party or target.hidden:
        return ""
    hits = "critically hits" if "critical" in (asked.question.so_far.outcome or "") else "hits"
    return capital(f"{attacker.name} {hits} {'you' if target is view.who else target.name} for {damage}.")


def _cost(choice: Reaction, view: SeatView) -> str:
    target = view.state.combatants.get(choice.command.sole_target, view.who)
    if choice.takes is None or not target.in_party or target.hidden:
        return capital(choice.says)
    shield = "" if choice.shield_takes is None else f", and your shield {choice.shield_takes}"
    return f"{'You' if target is view.who else target.name} would take {choice.takes}{shield}"
