"""The table's open question as one seat meets it: whether it is theirs, how it is put, and how their answer is read."""

from msgspec import Struct
from msgspec.structs import replace

from ...engine import DieNeeded
from ...engine.commands.notation import number
from ...engine.kit.questions import Seated
from ...engine.kit.system import Reaction
from ...engine.table.pending import ActionOrder
from ...engine.table.seat_view import Sight, Told
from ...engine.table.sitting import Open
from ...engine.table.waiting import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from ...events.refusal import Refusal
from ...projections.evolve import advance
from ...projections.telling.narration import Passage, story
from ...projections.telling.players import PlayersVoice
from ...projections.wording import capital, listed
from ..console.filled import Filled, first, given
from ..rendering import render

GM = "the GM"


class Box(Struct, frozen=True):
    """One number that a roll wants: a face, or the sum of several."""

    label: str
    least: int
    most: int


def awaited(held: Open, sight: Sight) -> str:
    """For whom the table seems to wait. Of what is between the GM and the hidden, a seat learns nothing."""
    order, everyone = held.order, sight.state.combatants
    names = [everyone[id].name for id in held.players() if id in everyone and not everyone[id].hidden]
    seated = order.answers.seated if isinstance(order, ActionOrder) else None
    in_view = seated and any(id in everyone and not everyone[id].hidden for id in seated.seats)
    return listed(names, "or") if names else GM if in_view else ""


def question_html(id: str, asked: Waiting, sight: Sight) -> str:
    if isinstance(asked, WaitingForDie):
        needed = asked.question.needed
        dice = needed.throw.notation(len(needed.known))
        name = "house rule" if needed.name.partition(":")[0] in sight.rules.book.rules else needed.name
        return render("seat_die", id=id, told=_so_far(asked), name=name, dice=dice, boxes=_boxes(needed))
    choices = [(_label(choice, asked), _cost(choice, sight)) for choice in _choices(asked, sight)]
    blow = _blow(asked, sight)
    return render("seat_reaction", id=id, told=_so_far(asked), blow=blow, choices=choices, nothing=NO_REACTION)


def answered(asked: Waiting, sight: Sight, filled: Filled) -> ActionOrder:
    """The order with the seat's answer in it. A die with no `face` is the engine's to roll."""
    wanted = "face" if isinstance(asked, WaitingForDie) else "choice"
    if strange := sorted(filled.keys() - {wanted}):
        raise Told(f'A seat cannot give "{strange[0][:20]}" with this answer.', "Ask the GM.")
    if isinstance(asked, WaitingForChoice):
        choices = {str(place): choice for place, choice in enumerate(_choices(asked, sight))}
        if (picked := first(filled, "choice")) not in (*choices, NO_REACTION):
            raise Told("That is not one of your reactions.", "Pick one of those shown.")
        return asked.taken(choices[picked]) if picked in choices else asked.declined(sight.who.id)
    throw = asked.question.needed.throw
    order = asked.rolled(_faces(asked.question.needed, given(filled, "face")))
    assert isinstance(order, ActionOrder)
    seated = order.answers.seated or Seated()
    name = order.state.combatants[sight.who.id].name
    seated = replace(seated, givers=seated.givers | {(throw.name, throw.of): name})
    return replace(order, answers=replace(order.answers, seated=seated))


def _boxes(needed: DieNeeded) -> list[Box]:
    """A total is never taken: it would have to be checked against the bonus, which may hold a secret."""
    throw = needed.throw
    if throw.summed and throw.amount and throw.count > 1 and not needed.known and throw.span[0] > 0:
        return [Box("The sum of the dice alone", *throw.span)]
    each = throw.each_die[len(needed.known) :]
    if len(each) == 1:
        return [Box("What the die shows", 1, each[0])]
    return [Box(f"Die {place}, d{sides}", 1, sides) for place, sides in enumerate(each, 1)]


def _faces(needed: DieNeeded, texts: list[str]) -> str:
    boxes = _boxes(needed)
    if texts and len(texts) != len(boxes):
        raise Told("Give one number in each box.", field="face")
    try:
        return " ".join([str(_face(text, box)) for text, box in zip(texts, boxes, strict=False)])
    except Refusal as refusal:
        raise Told(refusal.cause, refusal.advice, field="face") from None


def _face(text: str, box: Box) -> int:
    noughts = box.least == 1 and (text, box.most) in (("0", 10), ("00", 100))
    return box.most if noughts else number(text[:20], "That roll", box.least, box.most)


def _choices(asked: WaitingForChoice, sight: Sight) -> list[Reaction]:
    return [choice for choice in asked.question.choices if choice.who.id == sight.who.id]


def _label(choice: Reaction, asked: WaitingForChoice) -> str:
    """Without who makes it, as in block-by Ann."""
    names = {who.name for who in asked.order.state.combatants.values()}
    words = [word for word in (*choice.words[0].split("-"), *choice.words[1:]) if word not in (*names, "by")]
    return capital(" ".join(words))


def _so_far(asked: Waiting) -> Passage | None:
    order, so_far = asked.order, asked.question.so_far
    assert isinstance(order, ActionOrder) and so_far
    after = order.state.copy()
    advance(after, so_far)
    voice = PlayersVoice(order.fight.rules.system.wording, after, order.fight.rules.book.rules)
    voice.state = order.state.copy()
    return [None, *story([so_far], voice)][-1]


def _blow(asked: WaitingForChoice, sight: Sight) -> str:
    """What is about to land, if it is on one of the party. What else the rule knows holds a foe's numbers."""
    command, damage, everyone = asked.order.answers.command, asked.question.damage, sight.state.combatants
    attacker, target = (everyone.get(getattr(command, field, "")) for field in ("who", "target"))
    if damage is None or not attacker or not target or not target.in_party or target.hidden:
        return ""
    hits = "critically hits" if "critical" in (asked.question.so_far.outcome or "") else "hits"
    return capital(f"{attacker.name} {hits} {'you' if target is sight.who else target.name} for {damage}.")


def _cost(choice: Reaction, sight: Sight) -> str:
    target = sight.state.combatants.get(getattr(choice.command, "target", ""), sight.who)
    if choice.takes is None or not target.in_party or target.hidden:
        return ""
    shield = "" if choice.shield_takes is None else f", and your shield {choice.shield_takes}"
    return f"{'You' if target is sight.who else target.name} would take {choice.takes}{shield}"
