"""What a seat may do with its sheet: the words that are a player's to give, and how a filled form is read."""

from msgspec.structs import replace

from ...events.commands import Command
from ...events.refusal import Refusal
from .. import limits
from ..commands.abilities import actions_of
from ..commands.declarations import Verb, Word
from ..commands.forms import Filled, given, in_form_words, label_of, values_of
from ..commands.name_matching import matches
from ..commands.notation import NONE
from ..commands.parse import request_of
from ..commands.verbs import FORCE, HALF, MOD, OUTCOME, RULE, WHY, WITH
from .move_forms import NEEDS_EFFECT
from .moves import ABILITY_FIELDS, Move
from .seat_view import SeatRefusal, SeatView

DC = "dc"
"""Where a player may roll against someone's, they may instead give one that the GM called, and the GM must agree."""
AS_A_REACTION = {"reaction": "on"}
THE_GMS = {word.field for word in (FORCE, MOD, OUTCOME, RULE, WHY, WITH, HALF)}


def own_words(view: SeatView, move: Move) -> Verb:
    """The move's verb, with only the words that are a player's to give. Those that their ability reads are.

    Of a spell that is not on their sheet, a player says what it does, and the GM must agree.
    """
    verb, system = view.sheet.verbs[move.verb], view.rules.system

    def is_own(word: Word) -> bool:
        called = word.field == DC and (verb.name == "check" or any(flag.kind == "stat" for flag in verb.flags))
        picked = word.kind in ("who", "item", "stat") or word.flag in system.players_flags
        out_of_turn = word.field == "reaction" and "strike" in move.has and view.actor is not view.who
        chosen = picked or called or out_of_turn or move.by_hand or (word.field in move.reads and word.kind != "switch")
        return chosen and not word.role and word.field not in THE_GMS

    return replace(verb, args=verb.args[1:], flags=tuple(filter(is_own, verb.flags)))


def strikes_out_of_turn(view: SeatView) -> list[Move]:
    """Those that they could make as a reaction."""
    sheet = view.sheet
    if not (view.rules.system.layout.strike_out_of_turn and view.state.turns_kept and view.actor is not view.who):
        return []
    return [move for move in sheet.strikes() if sheet.is_possible(replace(move, preset=move.preset | AS_A_REACTION))]


def may_return(view: SeatView) -> bool:
    return view.rules.system.layout.delaying in view.who.conditions and view.actor is not view.who


def command_from(view: SeatView, name: str, filled: Filled) -> tuple[Command, str]:
    """A seat's form as a bound command, and why the GM must agree to it first, if so."""
    move = view.sheet.meant(view.sheet.verbs[name], filled)
    verb = own_words(view, move)
    if strange := sorted(filled.keys() - {NEEDS_EFFECT, *[word.field for word in verb.words]}):
        raise SeatRefusal(f'A seat cannot give "{strange[0][: limits.NAME]}" with {verb.name}.', "Ask the GM.")
    values = {word.field: texts for word in verb.words if (texts := _checked(view, verb, word, filled))}
    try:
        request = request_of(verb, {"who": view.who.id, **values_of(verb.words, values)}, {})
        command, reasons = _tried(view, verb, request.command)
        if NEEDS_EFFECT in filled:
            view.sheet.require_an_effect(view.rules.grammar.typed(command))
    except Refusal as refusal:
        advice = "" if "`" in refusal.advice else refusal.advice  # It names a command, and a seat has none.
        raise SeatRefusal(in_form_words(f"{refusal.cause} {advice}", verb), field=refusal.field) from None
    # A spell of their own sheet is the rules' to judge. Of any other, what it does is in these flags.
    theirs = view.rules.system.players_flags if getattr(command, "ability", NONE) not in ("", NONE) else ()
    if move.by_hand and any(
        word.kind != "who" and word.flag not in theirs and word.field in values for word in verb.flags
    ):
        reasons.append("What a spell costs and does is yours to allow.")
    elif DC in values:
        reasons.append("The DC is yours to allow.")
    elif view.actor is not view.who:
        reasons.append("Only you can tell whether the target gave them the opening.")
    return command, " ".join(reasons)


def _tried(view: SeatView, verb: Verb, command: Command) -> tuple[Command, list[str]]:
    """Words that name no ability of theirs are only told, since they might name a foe's."""
    if not (field := ABILITY_FIELDS.get(verb.name)):
        return view.tried(command)
    grammar = view.rules.grammar
    if own := matches(getattr(command, field), [*actions_of(grammar, view.state, view.who), *grammar.common_abilities]):
        return view.tried(replace(command, **{field: own[0]}) if len(own) == 1 else command)
    tried, reasons = view.tried(replace(command, ability=NONE))
    return replace(view.rules.grammar.typed(tried), ability=NONE), reasons


def _checked(view: SeatView, verb: Verb, word: Word, filled: Filled) -> list[str]:
    """What was given for a word, if the seat was offered it. Names become ids, since two may share an alias."""
    texts, label = given(filled, word.field), label_of(word)
    if not texts and not word.flag and not word.optional:
        raise SeatRefusal(f"Give the {label} first.", field=word.field)
    listed = word.kind in ("who", "item", "choice") or word.choices
    if (len(texts) > 1 and not word.many) or (not listed and any(len(text) > limits.NAME for text in texts)):
        raise SeatRefusal(f"Give one {label}, of at most {limits.NAME} characters.", field=word.field)
    if listed and not {*texts} <= {*view.sheet.options(verb, word)}:
        raise SeatRefusal(
            f"That {'target' if word.kind == 'who' else label} is not one of those shown.",
            "Pick another.",
            field=word.field,
        )
    everyone = view.candidates.combatants
    if word.kind == "stat":
        return [f"{everyone[who].id}.{stat}" for who, _, stat in (text.rpartition(".") for text in texts)]
    return [everyone[text].id for text in texts] if word.kind == "who" else texts
