"""What a seat may do on its turn, from the game's own declarations: the forms that it gets, and how one is read."""

from contextlib import suppress
from itertools import islice, product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.refusal import Refusal
from .. import limits
from ..commands.abilities import actions_of
from ..commands.declarations import Verb, Word
from ..commands.forms import Field, Filled, field_for, given, in_form_words, label_of, picks_a_weapon, values_of
from ..commands.name_matching import matches
from ..commands.notation import NONE
from ..commands.parse import request_of
from ..commands.verbs import FORCE, HALF, MOD, OUTCOME, RULE, WHY, WITH
from ..kit.rules import Rules
from .seat_view import SeatRefusal, SeatView

SPELL = "cast"
"""Of a spell that is not on their sheet, a player says what it does, and the GM must agree."""
ABILITY_FIELDS = {SPELL: "spell", "act": "text"}
DC = "dc"
"""Where a player may roll against someone's, they may instead give one that the GM called, and the GM must agree."""
THE_GMS = {word.field for word in (FORCE, MOD, OUTCOME, RULE, WHY, WITH, HALF)}
TRIES = 12
"""Of its targets and items, before an action is taken to be impossible."""


class Move(Struct, frozen=True):
    """An action's form: what it is done to, as `chips` to tap and `boxes` to fill. The `ways` are folded away."""

    name: str
    chips: list[Field]
    boxes: list[Field]
    ways: list[Field]


def own_verbs(rules: Rules[Any]) -> dict[str, Verb]:
    """The actions that have an actor, each with only the words that are a player's to give."""

    def is_own(verb: Verb, word: Word) -> bool:
        called = word.field == DC and any(flag.kind == "stat" for flag in verb.flags)
        picked = word.kind in ("who", "item", "stat") or word.flag in rules.system.players_flags
        chosen = picked or called or verb.name == SPELL
        return chosen and not word.role and word.field not in THE_GMS

    return {
        name: replace(verb, args=verb.args[1:], flags=tuple([word for word in verb.flags if is_own(verb, word)]))
        for name, verb in rules.grammar.verbs.items()
        if verb.group == "Fight" and verb.args and verb.args[0].field == "who"
    }


def moves(view: SeatView) -> list[Move]:
    """Those that roll come first, so that a game's own blow is the one that is ready."""
    found: list[Move] = []
    for verb in sorted(own_verbs(view.rules).values(), key=lambda verb: not verb.bare):
        if _is_possible(view, verb):
            main = [word for word in verb.words if _is_main(view, verb, word)]
            chips = [word for word in main if (word.kind == "who" or not word.flag) and _options(view, verb, word)]
            groups = chips, [word for word in main if word not in chips], [w for w in verb.flags if w not in main]
            found.append(Move(verb.name, *[[_field(view, verb, word) for word in words] for words in groups]))
    return found


def command_from(view: SeatView, verb: Verb, filled: Filled) -> tuple[Command, str]:
    """A seat's form as a bound command, and why the GM must agree to it first, if so."""
    if strange := sorted(filled.keys() - {word.field for word in verb.words}):
        raise SeatRefusal(f'A seat cannot give "{strange[0][: limits.NAME]}" with {verb.name}.', "Ask the GM.")
    values = {word.field: texts for word in verb.words if (texts := _checked(view, verb, word, filled))}
    try:
        request = request_of(verb, {"who": view.who.id, **values_of(verb.words, values)}, {})
        command, reasons = _tried(view, verb, request.command)
    except Refusal as refusal:
        advice = "" if "`" in refusal.advice else refusal.advice  # It names a command, and a seat has none.
        raise SeatRefusal(in_form_words(f"{refusal.cause} {advice}", verb), field=refusal.field) from None
    # A spell of their own sheet is the rules' to judge. Of any other, what it does is in these flags.
    theirs = view.rules.system.players_flags if getattr(command, "ability", NONE) not in ("", NONE) else ()
    if verb.name == SPELL and any(
        word.kind != "who" and word.flag not in theirs and word.field in values for word in verb.flags
    ):
        reasons.append("What a spell costs and does is yours to allow.")
    elif DC in values:
        reasons.append("The DC is yours to allow.")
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


def _is_main(view: SeatView, verb: Verb, word: Word) -> bool:
    if picks_a_weapon(word, _options(view, verb, word)):
        return True
    return not word.flag or word.kind in ("who", "stat") or (word.field == DC and verb.name != SPELL)


def _is_possible(view: SeatView, verb: Verb) -> bool:
    """Whether the rules allow it on any of its first few targets or items, or on the first in any of its ways."""
    needed = [word for word in verb.args if not word.optional]
    options = product(*[_options(view, verb, word) or (["it"] if word.kind == "text" else []) for word in needed])
    plain = [{word.field: [text] for word, text in zip(needed, each, strict=True)} for each in islice(options, TRIES)]
    ways = [
        filled | {word.field: [text]}
        for filled in plain[:1]
        for word in verb.flags
        if word.kind != "who"
        for text in _options(view, verb, word)[:TRIES] or ["1"]
    ]
    for filled in plain + ways:
        with suppress(SeatRefusal):
            command_from(view, verb, filled)
            return True
    return False


def _checked(view: SeatView, verb: Verb, word: Word, filled: Filled) -> list[str]:
    """What was given for a word, if the seat was offered it. Names become ids, since two may share an alias."""
    texts, label = given(filled, word.field), label_of(word)
    if not texts and not word.flag and not word.optional:
        raise SeatRefusal(f"Give the {label} first.", field=word.field)
    listed = word.kind in ("who", "item", "choice") or word.choices
    if (len(texts) > 1 and not word.many) or (not listed and any(len(text) > limits.NAME for text in texts)):
        raise SeatRefusal(f"Give one {label}, of at most {limits.NAME} characters.", field=word.field)
    if listed and not {*texts} <= {*_options(view, verb, word)}:
        raise SeatRefusal(f"That {label} is not one of those shown.", "Pick another.", field=word.field)
    everyone = view.candidates.combatants
    if word.kind == "stat":
        return [f"{everyone[who].id}.{stat}" for who, _, stat in (text.rpartition(".") for text in texts)]
    return [everyone[text].id for text in texts] if word.kind == "who" else texts


def _options(view: SeatView, verb: Verb, word: Word) -> list[str]:
    """A player aims only a spell at themselves, and may go for an item of anyone's."""
    everyone = view.candidates.combatants
    others = {name: who for name, who in everyone.items() if who is not view.who}
    if word.kind == "item":
        owners = [view.who] if word.owner == "who" else others.values()
        items = [name for owner in owners for name in view.candidates.items(verb, word, owner)]
        return list(dict.fromkeys([*items, *word.choices]))
    if word.kind == "stat":
        return [f"{name}.{stat}" for name in others for stat in word.choices]
    return list(everyone if word.many else others) if word.kind == "who" else list(word.choices)


def _field(view: SeatView, verb: Verb, word: Word) -> Field:
    """An argument with only one likely value has it filled in."""
    options = _options(view, verb, word)
    foes = [name for name, who in view.candidates.combatants.items() if not who.in_party]
    likely = foes if word.kind == "who" else options
    values = likely if len(likely) == 1 and not word.flag else [""]
    if word.field == ABILITY_FIELDS.get(verb.name):
        options = list(view.candidates.of_word(verb, word, {"who": view.who.name}))
    return replace(field_for(verb, word, options, values), many=False, size="" if word.flag else "wide")
