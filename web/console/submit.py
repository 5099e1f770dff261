"""What the console posts to `/do`: a command, an answer, a waiver or a cancellation, and what it comes to."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import Filled, dice_of, first, given, number_in, request_from, values_of
from ...engine.commands.grammar import Grammar
from ...engine.commands.help import HINTS, overview, verb_help, verb_meant
from ...engine.commands.quoting import join, split
from ...engine.table.pending import Pending, PendingAction, PendingCommand, pending_action, pending_preview, writes
from ...engine.table.questions import NO_REACTION, Waiting, WaitingForChoice, WaitingForDie
from ...engine.table.replies.reply import RunOptions
from ...engine.table.seats import may_answer
from ...engine.table.sitting import Finished, OpenQuestion, Sitting, seat_of
from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...projections.audit import said
from ...projections.styled_text import Line
from ..rendering import render
from .amendments import amendment
from .dice_boxes import as_meant
from .forms import reaction_fields
from .panels import PageParts, form_verb, state_for

REVISIONS = ("amend", "retract", "insert", "replay")


def do(sitting: Sitting, filled: Filled) -> PageParts:
    """Its `kind` is `done` if written, `shown` if only to be read, and `asked` if it waits for an answer."""
    if "cancel" in filled:
        sitting.cancel(first(filled, "cancel"))
        return {"kind": "cancelled"}
    fight = sitting.fight
    turn = fight.state.turn, fight.state.round
    options = RunOptions(
        offers=True, asks_rest=True, own_dice=sitting.own_dice, files=False, uploads=sitting.uploads, compares=True
    )
    if "waive" in filled:
        result = sitting.waive(first(filled, "waive"))
    elif "adopt" in filled:
        result = sitting.adopt(
            first(filled, "adopt"), "now" if first(filled, "way") == "now" else "rewind", first(filled, "why")
        )
    elif "question" in filled:
        result = sitting.answer(first(filled, "question"), lambda asked: _answered(asked, filled))
    elif "line" not in filled and ("amend" in filled or "verb" in filled):
        with fight.batch(number_in(filled, "head")):
            result = sitting.begin(_from_form(fight, filled, options))
    else:
        grammar, (name, *words) = fight.rules.grammar, _words(filled)
        if not (verb := verb_meant(grammar, name)):
            return _shown("help", _help(grammar, words))
        head = number_in(filled, "head") if writes(verb) else None
        result = sitting.enter([verb.name, *words], replace(options, dice=dice_of(filled)), head)
    if isinstance(result, OpenQuestion):
        return {"kind": "asked", "html": question_html(result), "question": result.id}
    return _finished(result, filled) | {"turned": turn != (fight.state.turn, fight.state.round)}


def verb_filled(sitting: Sitting, filled: Filled) -> Verb | None:
    """The verb whose fields were posted, if any were."""
    fight = sitting.fight
    if "question" in filled:
        held = sitting.numbered(first(filled, "question"))
        return (held.waiting or held).pending.verb if held else None
    try:
        if "amend" in filled and "line" not in filled:
            return fight.rules.grammar.verb_of(_amended(fight, filled).command)
        return form_verb(fight, filled) if "verb" in filled else None
    except Refusal:
        return None


def question_html(held: OpenQuestion) -> str:
    asked, pending = held.waiting, held.pending
    if isinstance(asked, WaitingForDie):
        return render("ask_die", id=held.id, headline=asked.headline(), needed=asked.question.needed)
    if isinstance(asked, WaitingForChoice):
        return render("ask_reaction", id=held.id, asked=asked, details=reaction_fields(asked), nothing=NO_REACTION)
    if held.referral:
        return render("referred", id=held.id, line=pending.line, referral=held.referral)
    newest = pending.fight.timeline.entries[pending.head - 1]
    return render("overtaken", id=held.id, line=pending.line, newest=f"#{newest.number} {said(newest)}")


def notice_html(held: OpenQuestion) -> str:
    """A question that a seat began is only pointed to, since the GM may be in the middle of something else."""
    if not (seat := seat_of(held.pending)):
        return ""
    asked, players = held.waiting, may_answer(held).values()
    what = asked.question.needed.label if isinstance(asked, WaitingForDie) else "a reaction" if asked else "your word"
    return render("seat_notice", id=held.id, seat=seat, line=held.pending.line, what=what, players=players)


def _from_form(fight: Fight, filled: Filled, options: RunOptions) -> Pending:
    """An action's form, which may amend another or go `before` one."""
    why = first(filled, "why")
    if "amend" in filled:
        command, dice = amendment(fight, filled)
        return pending_preview(fight, "amend", number_in(filled, "amend"), command, why, replace(options, dice=dice))
    verb = form_verb(fight, filled)
    request = request_from(fight.rules.grammar, verb, as_meant(fight, state_for(fight, filled), verb, filled))
    if first(filled, "before"):
        options = replace(options, dice=request.dice)
        return pending_preview(fight, "insert", number_in(filled, "before"), request.command, why, options)
    return pending_action(fight, request, options)


def _words(filled: Filled) -> list[str]:
    """Of the command box, of an amendment that is typed, or of a button that was handed its words."""
    why = [f"--why={text}" for text in given(filled, "why")]
    if "amend" in filled:
        return ["amend", str(number_in(filled, "amend")), "--dry-run", *why, *split(first(filled, "line"))]
    if "line" in filled:
        words = split(first(filled, "line"), by_hand=True)
    elif words := list(filled.get("word", ())):
        words = [words[0], *why, *words[1:], *given(filled, "more"), *rulings_of(filled)]
    if not words:
        raise Misuse("No command is given.", "Type one, such as status.")
    return words


def _help(grammar: Grammar, topic: Sequence[str]) -> list[Line]:
    if topic and (verb := verb_meant(grammar, topic[0])):
        return verb_help(grammar, verb)
    return overview({name: verb.group for name, verb in grammar.verbs.items()}, HINTS)


def _answered(asked: Waiting, filled: Filled) -> Pending:
    face = " ".join(given(filled, "face"))
    if isinstance(asked, WaitingForDie):
        return asked.rolled(face)
    picked = first(filled, "choice")
    choice = next((each for each in asked.question.choices if " ".join(each.words) == picked), None)
    if not choice and picked != NO_REACTION:
        raise Refusal(f'"{picked}" is not a reaction that is open.', "Pick one of those shown.")
    values = values_of(asked.pending.verb.flags, filled)
    for word in asked.pending.verb.flags:
        if not choice and word.role == "reaction" and word.field in values:
            raise Refusal(
                f"{word.flag} is a reaction.", "Pick the one that it goes with, or clear it.", field=word.field
            )
    return asked.taken(choice, ",".join(face.replace(",", " ").split()) if choice else "", values, dice_of(filled))


def _finished(result: Finished, filled: Filled) -> PageParts:
    pending, lines = result.pending, result.reply.lines
    if isinstance(pending, PendingCommand) and pending.verb.name in REVISIONS:
        return _revised(result, filled)
    if isinstance(pending, PendingAction) or writes(pending.verb):
        html = render("reply", lines=lines, action=bool(pending.verb.command))
        return {"kind": "done", "html": html, "entry": pending.head + 1}
    return _shown(join(pending.words), lines)


def _shown(title: str, lines: object) -> PageParts:
    return {"kind": "shown", "html": render("shown", title=title, lines=lines)}


def _revised(result: Finished, filled: Filled) -> PageParts:
    pending, preview, caution = result.pending, result.reply.preview, ""
    if "shown" in filled and (now := _amended(pending.fight, filled).said) != first(filled, "shown"):
        caution = f"Since this form was opened, the action has become {now}. Only what you changed is laid over it."
    html = render(
        "revision", verb=pending.verb.name, report=result.reply.data, preview=preview, id=result.id, caution=caution
    )
    return {"kind": "asked", "html": html} if preview else {"kind": "done", "html": html, "entry": pending.head + 1}


def _amended(fight: Fight, filled: Filled) -> Action:
    timeline = fight.timeline
    return timeline.actions[timeline.position(number_in(filled, "amend"))]


def rulings_of(filled: Filled) -> list[str]:
    names = [name for name in filled if name.startswith("rule.")]
    if names and not any(given(filled, name) for name in names):
        raise Misuse("No ruling is changed.", "Pick another choice for one.")
    return [f"{name.removeprefix('rule.')}={text}" for name in names for text in given(filled, name)]
