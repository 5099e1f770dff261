"""The sitting's open question, as the console puts it to the GM."""

from ...engine.commands.forms import Field, Filled, first, given, in_words, values_of
from ...engine.commands.write import fields_of
from ...engine.table.pending import Pending, PendingAction
from ...engine.table.questions import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from ...engine.table.seats import may_answer
from ...engine.table.sitting import OpenQuestion, seat_of
from ...events.refusal import Refusal
from ...projections.audit import said
from ...projections.narration import Passage
from ...projections.state import State
from ...projections.text import capital
from ...projections.voice import Voice
from ..questions import Choice, choice_label, told_so_far
from ..rendering import render
from .forms import Fields

MOST_NEWS = 8


def question_html(held: OpenQuestion) -> str:
    if not (asked := held.waiting):
        return render("stands", id=held.id, what=what_is_begun(held), referral=held.referral, news=_news(held))
    pending = asked.pending
    told = told_so_far(asked, Voice(pending.fight.rules.system.wording, State()))
    number = pending.draft.action.number if isinstance(pending, PendingAction) else 0
    about = {"id": held.id, "told": told, "earlier": number if number <= pending.head else 0, "for_gm": True}
    if isinstance(asked, WaitingForDie):
        is_an_action = isinstance(held.pending, PendingAction)
        return render("die", what=asked.in_words(), boxes=asked.boxes(), may_finish=is_an_action, **about)
    choices = [
        Choice(each.who.name, " ".join(each.words), choice_label(each), capital(asked.cost(each)))
        for each in asked.question.choices
    ]
    lead = "" if told and told.outcome else asked.headline()
    return render("reaction", lead=lead, choices=choices, details=_details(asked), nothing=NO_REACTION, **about)


def notice_html(held: OpenQuestion) -> str:
    """A question that a seat began is only pointed to, since the GM may be in the middle of something else."""
    if not (seat := seat_of(held.pending)):
        return ""
    asked, players = held.waiting, may_answer(held).values()
    wanted = asked.in_words() if isinstance(asked, WaitingForDie) else "a reaction" if asked else "your word"
    return render("seat_notice", id=held.id, seat=seat, what=what_is_begun(held), wanted=wanted, players=players)


def what_is_begun(held: OpenQuestion) -> str:
    pending = held.pending
    if isinstance(pending, PendingAction):
        return in_words(pending.answers.command, pending.fight.rules.grammar, pending.state)
    return pending.line


def _news(held: OpenQuestion) -> list[str]:
    """The last few things that have been recorded since it was begun."""
    if held.since is None:
        return []
    fight = held.pending.fight
    in_force = {action.number for action in fight.log()}
    entries = fight.timeline.entries[held.since : held.pending.head][-MOST_NEWS:]
    return [
        f"#{each.number} {_in_one_line(fight.explain(each.number).passage) if each.number in in_force else said(each)}"
        for each in entries
    ]


def _in_one_line(passage: Passage) -> str:
    turn = [f"It is {passage.next_turn}'s turn."] if passage.next_turn else []
    return " ".join([passage.headline.text, *[each.text for each in passage.sentences], *turn])


def _details(asked: WaitingForChoice) -> list[Field]:
    """What may go with a reaction, such as a helper, and any second reaction."""
    pending = asked.pending
    named = fields_of(pending.answers.command, pending.fight.rules.grammar, pending.state)
    filled = {arg.field: named.get(arg.field, ()) for arg in pending.verb.args}
    return list(map(Fields(pending.verb, pending.fight.rules, pending.state, filled).of_word, asked.details()))


def answered(asked: Waiting, filled: Filled) -> Pending:
    """A die's faces are the engine's to roll if `by` is given, and the first is a `total` if that is."""
    if isinstance(asked, WaitingForDie):
        if first(filled, "by") == "engine-to-the-end" and isinstance(asked.pending, PendingAction):
            return asked.left_to_engine()
        faces = [] if first(filled, "by") else given(filled, "face")
        return asked.rolled(f"t{faces[0].lstrip('tT')}" if faces and "total" in filled else " ".join(faces))
    picked = first(filled, "choice")
    choice = next((each for each in asked.question.choices if " ".join(each.words) == picked), None)
    if not choice and picked != NO_REACTION:
        raise Refusal(f'"{picked}" is not a reaction that is open.', "Pick one of those shown.")
    values = values_of(asked.details(), filled)
    for word in asked.details():
        if not choice and word.role == "reaction" and word.field in values:
            mend = "Pick the one that it goes with, or clear it."
            raise Refusal(f"{word.flag} is a reaction.", mend, field=word.field)
    return asked.taken(choice, "", values)
