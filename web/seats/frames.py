"""What a seat's page shows, and how its requests are read."""

from hashlib import blake2b

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.forms import Filled, first
from ...engine.kit.system import Reaction
from ...engine.table.pending import PendingAction
from ...engine.table.questions import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from ...engine.table.seat_moves import moves
from ...engine.table.seat_view import SeatRefusal, SeatView
from ...engine.table.seats import END_TURN, Seats, awaited, boxes_for, may_answer, own_choices
from ...projections.evolve import advance
from ...projections.narration import Passage, story
from ...projections.players_view import PlayersVoice
from ...projections.text import capital
from ..live.fight import Frames, LiveFight
from ..live.streams import Frame
from ..rendering import render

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
        view, wording = SeatView(fight.rules, frames.snapshot.state, own), frames.snapshot.wording
        held = self._seats.holding_up(view)
        if held and held.waiting and own in may_answer(held):
            mood, call = "asked", _question(held.id, held.waiting, view)
        elif not held and view.actor is view.who:
            mood, call = "turn", render("seat_turn", moves=moves(view), left=view.actions_left(), end=END_TURN)
        else:
            mood = "waiting" if held else "idle"
            call = render("seat_sign", awaited=held and awaited(held, view), view=view, wording=wording)
        parts = {"name": view.who.name, "mood": mood, "call": call, "dice": fight.timeline.began.dice}
        parts["rolls"] = "on" if own in self._live.sitting.own_dice else ""
        return replace(frames.players, parts={**frames.players.parts, **parts, **_own(frames, view)})

    def serve(self, fight: Fight, own: str, filled: Filled) -> None:
        """Take an action, an answer or the choice of who rolls from the seat of this combatant."""
        with fight.batch():
            frames = self.look(fight)
            if not (who := frames.snapshot.state.combatants.get(own)) or not who.in_party:
                raise SeatRefusal("This seat is no longer one of the party's.")
            if OWN_DICE in filled:
                self._seats.choose_dice(own, rolls_own=bool(first(filled, OWN_DICE)))
                if filled.keys() <= {*ENVELOPE}:
                    return
            view = SeatView(fight.rules, frames.snapshot.state, own)
            if "question" in filled:
                self._seats.answer(view, first(filled, "question"), _body(filled, "question"), _seen(frames))
            else:
                up_to_date = first(filled, "version") == _own(frames, view)["version"]
                self._seats.act(view, first(filled, "verb"), _body(filled, "verb"), up_to_date=up_to_date)


def _body(filled: Filled, head: str) -> Filled:
    return {name: texts for name, texts in filled.items() if name not in (*ENVELOPE, head)}


def _own(frames: Frames, view: SeatView) -> dict[str, str]:
    """The `version` moves with what the seat sees, and so not with a secret."""
    card = view.card()
    parts = {
        "card": render("seat_card", card=card, wording=frames.snapshot.wording),
        "sheet": render("statistics", card=card),
    }
    return parts | {"version": _digest(_seen(frames), parts, view.who.used)}


def _seen(frames: Frames) -> str:
    """It stands for all that the players see, and is the same after a restart."""
    parts = frames.players.parts
    return _digest(parts["story"], parts["clock"], parts["board"])


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()


def _question(id: str, asked: Waiting, view: SeatView) -> str:
    if isinstance(asked, WaitingForDie):
        needed = asked.question.needed
        dice = needed.throw.notation(len(needed.known))
        name = "house rule" if needed.name.partition(":")[0] in view.rules.book.rules else needed.name
        return render("seat_die", id=id, told=_so_far(asked), name=name, dice=dice, boxes=boxes_for(needed))
    choices = [(_label(choice, asked), _cost(choice, view)) for choice in own_choices(asked, view)]
    blow = _blow(asked, view)
    return render("seat_reaction", id=id, told=_so_far(asked), blow=blow, choices=choices, nothing=NO_REACTION)


def _label(choice: Reaction, asked: WaitingForChoice) -> str:
    """Without who makes it, as in block-by Ann."""
    names = {who.name for who in asked.pending.state.combatants.values()}
    words = [word for word in (*choice.words[0].split("-"), *choice.words[1:]) if word not in (*names, "by")]
    return capital(" ".join(words))


def _so_far(asked: Waiting) -> Passage | None:
    pending, so_far = asked.pending, asked.question.so_far
    assert isinstance(pending, PendingAction) and so_far
    after = pending.state.copy()
    advance(after, so_far)
    voice = PlayersVoice(pending.fight.rules.system.wording, after, pending.fight.rules.book.rules)
    voice.state = pending.state.copy()
    return [None, *story([so_far], voice)][-1]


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
