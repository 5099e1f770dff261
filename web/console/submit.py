"""What the console posts to `/do`: a command, an answer, a waiver or a cancellation, and what it comes to."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.bind import bind
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import Filled, first, given, number_in, request_from
from ...engine.commands.grammar import Grammar
from ...engine.commands.help import EVERYTHING, help_lines, overview, verb_topic
from ...engine.commands.parse import Request
from ...engine.commands.quoting import join, split
from ...engine.commands.short_forms import HINT, verb_meant
from ...engine.table.move_forms import NEEDS_EFFECT
from ...engine.table.pending import (
    Pending,
    PendingAction,
    PendingCommand,
    pending_action,
    pending_line,
    pending_preview,
    writes,
)
from ...engine.table.replies.reply import RunOptions
from ...engine.table.sitting import Finished, OpenQuestion, Sitting
from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...projections.styled_text import Line
from ..rendering import PageParts, render
from .amendments import amendment
from .moments import state_for
from .newcomers import Newcomers
from .pane import sheet_of
from .panels import form_verb
from .questions import answered
from .sheet_edits import edited, edited_on_joining

REVISIONS = ("amend", "retract", "insert", "replay")


def do(sitting: Sitting, newcomers: Newcomers, filled: Filled) -> PageParts:
    """Its `kind` is `done` if written, `shown` if only to be read, and `asked` if it waits for an answer."""
    if "cancel" in filled:
        sitting.cancel(first(filled, "cancel"))
        return {"kind": "cancelled"}
    fight = sitting.fight
    options = RunOptions(
        offers=True,
        asks_rest=True,
        own_dice=sitting.own_dice,
        policy="table" if first(filled, "real-dice") else None,
        files=False,
        uploads=sitting.uploads,
        compares=True,
    )
    if "waive" in filled:
        result = sitting.waive(first(filled, "waive"))
    elif "adopt" in filled:
        way = "now" if first(filled, "way") == "now" else "rewind"
        result = sitting.adopt(first(filled, "adopt"), way, first(filled, "why"))
    elif "question" in filled:
        result = sitting.answer(first(filled, "question"), lambda asked: answered(asked, filled))
    elif "line" in filled or "word" in filled:
        grammar, (name, *words) = fight.rules.grammar, _words(filled)
        if not (verb := verb_meant(grammar, name)):
            return _shown("help", _help(grammar, words))
        if "--help" in words[: words.index("--") if "--" in words else None]:
            return _shown("help", _help(grammar, [name]))
        inserting = ["insert", before, "--dry-run"] if verb.command and (before := first(filled, "before")) else []
        head = number_in(filled, "head") if writes(verb) else None
        result = sitting.enter([*inserting, verb.name, *words], options, head)
    else:
        with fight.batch(number_in(filled, "head")):
            result = sitting.begin(_from_form(fight, newcomers, filled, options))
    if isinstance(result, OpenQuestion):
        return {"kind": "asked", "question": result.id}
    return _finished(result, filled)


def verb_filled(sitting: Sitting, filled: Filled) -> Verb | None:
    """The verb whose fields were posted, if any were."""
    fight = sitting.fight
    if "question" in filled:
        held = sitting.numbered(first(filled, "question"))
        return (held.waiting or held).pending.verb if held else None
    try:
        if "amend" in filled:
            return fight.rules.grammar.verb_of(_amended(fight, filled).command)
        return form_verb(fight, filled) if "verb" in filled else None
    except Refusal:
        return None


def _from_form(fight: Fight, newcomers: Newcomers, filled: Filled, options: RunOptions) -> Pending:
    """An action's form, which may amend another or go `before` one."""
    why = first(filled, "why")
    if "amend" in filled:
        command, dice = amendment(fight, filled)
        return pending_preview(fight, "amend", number_in(filled, "amend"), command, why, replace(options, dice=dice))
    if "edit" in filled and "as-joined" in filled:
        words = [*edited_on_joining(fight, filled), "--dry-run"]
        return pending_line(fight, fight.rules.grammar.verbs["amend"], words, options)
    request = _request(fight, newcomers, filled)
    if first(filled, "before"):
        return pending_preview(fight, "insert", number_in(filled, "before"), request.command, why, options)
    return pending_action(fight, request, options)


def _request(fight: Fight, newcomers: Newcomers, filled: Filled) -> Request:
    grammar, verb, state = fight.rules.grammar, form_verb(fight, filled), state_for(fight, filled)
    if "edit" in filled:
        return Request(edited(fight, filled))
    if "previewed" in filled:
        return Request(newcomers.command(fight, state, filled))
    if "card" in filled:
        filled = _from_card(fight, verb, filled)
    if "ends-turn" in filled and not state.waiting():  # The next round has a button of its own.
        filled = {"same_round": ["on"]}
    if verb.name == "fight":
        now = {"title": fight.name, "dice": fight.dice}
        filled = {name: [text] for name in now if (text := first(filled, name)) != now[name]}
        if not filled:
            raise Misuse("Nothing is changed.", "Change something, or close this.")
    request = request_from(grammar, verb, filled)
    if NEEDS_EFFECT in filled:
        sheet_of(fight, state, first(filled, "who")).require_an_effect(bind(grammar, state, request.command))
    return request


def _from_card(fight: Fight, verb: Verb, filled: Filled) -> Filled:
    """A card's one number is damage, which may be of a `type`; or healing; or, for `set`, temporary points."""
    amount, kind = first(filled, "amount"), first(filled, "type")
    if verb.name == "set" and (first(filled, "shield") or first(filled, "pool")):
        raise Misuse("Temporary points go to nothing else.", "Clear the other choices.")
    if verb.name != "damage" and kind:
        raise Misuse("Only damage has a type.", "Clear it, or tap Damage.", field="type")
    temporary = {f"key.{pool}": [amount] for pool in fight.rules.system.wording.passing}
    return {**filled, "targets": given(filled, "card"), "amount": [f"{amount} {kind}"], **temporary}


def _words(filled: Filled) -> list[str]:
    """Of the command box, or of a button that was handed its words."""
    why = [f"--why={text}" for text in given(filled, "why")]
    if "line" in filled:
        words = split(first(filled, "line"), by_hand=True)
    elif words := list(filled.get("word", ())):
        words = [words[0], *why, *words[1:], *given(filled, "more"), *_rulings_of(filled)]
    if not words:
        raise Misuse("No command is given.", "Type one, such as status.")
    return words


def _help(grammar: Grammar, words: Sequence[str]) -> list[Line]:
    """Of the command that the first word names, if any. No file can be named here."""
    if words and words[0] != EVERYTHING and (verb := verb_meant(grammar, words[0])):
        flags = tuple([word for word in verb.flags if word.kind != "file"])
        return help_lines(verb_topic(grammar, replace(verb, flags=flags)), " ".join(words[1:]))
    return help_lines(overview(grammar, HINT), EVERYTHING if EVERYTHING in words else "")


def _finished(result: Finished, filled: Filled) -> PageParts:
    pending, lines = result.pending, result.reply.lines
    if isinstance(pending, PendingCommand) and pending.verb.name in REVISIONS:
        return _revised(result, filled)
    if isinstance(pending, PendingAction) or writes(pending.verb):
        html = "" if pending.verb.command else render("reply", lines=lines)  # An action's result is in the frame.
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


def _rulings_of(filled: Filled) -> list[str]:
    names = [name for name in filled if name.startswith("rule.")]
    if names and not any(given(filled, name) for name in names):
        raise Misuse("No ruling is changed.", "Pick another choice for one.")
    return [f"{name.removeprefix('rule.')}={text}" for name in names for text in given(filled, name)]
