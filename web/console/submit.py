"""What the console posts to `/do`: a command, an answer, a waiver or a cancellation, and what it comes to."""

from contextlib import nullcontext

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.grammar import verb_of
from ...engine.commands.lines import join, split
from ...engine.commands.words import Verb
from ...engine.table.dispatch import read_order
from ...engine.table.pending import ActionOrder, Order, PlainOrder, writes
from ...engine.table.replies.reply import Terms
from ...engine.table.sitting import Desk, Finished, Open, seat_of
from ...engine.table.waiting import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...projections.telling.audit import said
from ..rendering import render
from .amendments import amendment
from .command_box import help_lines, verb_meant
from .filled import Filled, dice_of, dice_words, first, given, number_in, rulings_of, words_of
from .forms import reaction_fields
from .owners import as_meant
from .panels import Parts, form_verb, state_for

REVISIONS = ("amend", "retract", "insert", "replay")


def do(desk: Desk, fight: Fight, filled: Filled) -> Parts:
    """Its `kind` is `done` if written, `shown` if only to be read, and `asked` if it waits for an answer."""
    if "cancel" in filled:
        desk.cancel(first(filled, "cancel"))
        return {"kind": "cancelled"}
    turn = fight.state.turn, fight.state.round
    if "waive" in filled:
        result = desk.waive(first(filled, "waive"))
    elif "adopt" in filled:
        result = desk.adopt(first(filled, "adopt"), first(filled, "why"))
    elif "question" in filled:
        result = desk.answer(first(filled, "question"), lambda asked: _answered(asked, filled))
    else:
        words, dice = _command(fight, filled)
        if not words:
            raise Misuse("No command is given.", "Type one, such as status.")
        if not (verb := verb_meant(fight.rules, words[0])):
            return _shown("help", help_lines(fight.rules, words[1:]))
        with fight.batch(number_in(filled, "head")) if writes(verb) else nullcontext():
            terms = Terms(dice, offers=True, asks_rest=True, rollers=desk.rollers, files=False, uploads=desk.uploads)
            result = desk.begin(read_order(fight, verb, words[1:], terms))
    if isinstance(result, Open):
        return {"kind": "asked", "html": question_html(result), "question": result.id}
    return _finished(result, filled) | {"turned": turn != (fight.state.turn, fight.state.round)}


def verb_filled(desk: Desk, fight: Fight, filled: Filled) -> Verb | None:
    """The verb whose fields were posted, if any were."""
    if "question" in filled:
        held = desk.numbered(first(filled, "question"))
        return held.order.verb if held else None
    try:
        if "amend" in filled and "line" not in filled:
            return verb_of(fight.rules.system, _amended(fight, filled).command)
        return form_verb(fight, filled) if "verb" in filled else None
    except Refusal:
        return None


def question_html(held: Open) -> str:
    asked, order = held.waiting, held.order
    if isinstance(asked, WaitingForDie):
        return render("ask_die", id=held.id, headline=asked.headline(), needed=asked.question.needed)
    if isinstance(asked, WaitingForChoice):
        return render("ask_reaction", id=held.id, asked=asked, details=reaction_fields(asked), nothing=NO_REACTION)
    if held.doubt:
        return render("referred", id=held.id, line=order.line, doubt=held.doubt)
    newest = order.fight.timeline.entries[order.head - 1]
    return render("overtaken", id=held.id, line=order.line, newest=f"#{newest.number} {said(newest)}")


def notice_html(held: Open) -> str:
    """A question that a seat began is only pointed to, since the GM may be in the middle of something else."""
    if not (seat := seat_of(held.order)):
        return ""
    asked, players = held.waiting, held.players().values()
    what = asked.question.needed.label if isinstance(asked, WaitingForDie) else "a reaction" if asked else "your word"
    return render("seat_notice", id=held.id, seat=seat, line=held.order.line, what=what, players=players)


def _command(fight: Fight, filled: Filled) -> tuple[list[str], dict[str, str]]:
    """The words and dice of an amendment's form, a verb's, the command box, or words that a page was handed."""
    why = [f"--why={text}" for text in given(filled, "why")]
    if "amend" in filled:
        changes = split(first(filled, "line")) if "line" in filled else amendment(fight, filled)
        return ["amend", str(number_in(filled, "amend")), "--dry-run", *why, *changes], {}
    if "verb" in filled:
        verb = form_verb(fight, filled)
        state = state_for(fight, filled)
        filled = as_meant(fight, state, verb, filled)
        if before := first(filled, "before"):
            action = words_of(verb, {**filled, "why": []}, dice_words(dice_of(filled)), state)
            return ["insert", before, "--dry-run", *why, *action], {}
        return words_of(verb, filled, state=state), dice_of(filled)
    if "line" in filled:
        return split(first(filled, "line"), by_hand=True), {}
    words = list(filled.get("word", ()))
    return [*words[:1], *why, *words[1:], *given(filled, "more"), *rulings_of(filled)], dice_of(filled)


def _faces(typed: str) -> str:
    return ",".join(typed.replace(",", " ").split())


def _answered(asked: Waiting, filled: Filled) -> Order:
    face = " ".join(given(filled, "face"))
    if isinstance(asked, WaitingForDie):
        return asked.rolled(face)
    picked = first(filled, "choice")
    choice = next((each for each in asked.question.choices if " ".join(each.words) == picked), None)
    if not choice and picked != NO_REACTION:
        raise Refusal(f'"{picked}" is not a reaction that is open.', "Pick one of those shown.")
    flags = replace(asked.order.verb, args=())
    for word in flags.flags:
        if not choice and word.role == "reaction" and given(filled, word.field):
            raise Refusal(
                f"{word.flag} is a reaction.", "Pick the one that it goes with, or clear it.", field=word.field
            )
    words = words_of(flags, filled, dice_words(dice_of(filled)))[1:]
    return asked.taken(choice, _faces(face) if choice else "", words)


def _finished(result: Finished, filled: Filled) -> Parts:
    order, lines = result.order, result.reply.lines
    if isinstance(order, PlainOrder) and order.verb.name in REVISIONS:
        return _revised(result, filled)
    if isinstance(order, ActionOrder) or writes(order.verb):
        html = render("reply", lines=lines, action=bool(order.verb.command))
        return {"kind": "done", "html": html, "entry": order.head + 1}
    return _shown(join(order.words), lines)


def _shown(title: str, lines: object) -> Parts:
    return {"kind": "shown", "html": render("shown", title=title, lines=lines)}


def _revised(result: Finished, filled: Filled) -> Parts:
    order, preview, caution = result.order, result.reply.preview, ""
    if "shown" in filled and (now := _amended(order.fight, filled).said) != first(filled, "shown"):
        caution = f"Since this form was opened, the action has become {now}. Only what you changed is laid over it."
    html = render(
        "revision", verb=order.verb.name, report=result.reply.data, preview=preview, id=result.id, caution=caution
    )
    return {"kind": "asked", "html": html} if preview else {"kind": "done", "html": html, "entry": order.head + 1}


def _amended(fight: Fight, filled: Filled) -> Action:
    timeline = fight.timeline
    return timeline.actions[timeline.position(number_in(filled, "amend"))]
