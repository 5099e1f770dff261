"""The form of a move: whom it is aimed at, the switches that could apply, and the rest folded away."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..commands.declarations import Verb, Word
from ..commands.forms import RARE, Field, Filled, field_for, values_with_room
from .moves import ABILITY_FIELDS, Move, Sheet

Aim = Literal["", "one", "several", "each"]
"""A tap on `one` target makes the move. Of `several`, each is ticked; and of shots, `each` is one tap."""
NEEDS_EFFECT = "needs-effect"
"""Sent with a spell by hand, unless its caster has said that it has no numbers."""
BY_HAND = ("damage", "heal", "save", "dc", "cost", "chance", "slot")
"""What is asked for a spell that only the table knows."""


class MoveForm(Struct, frozen=True):
    """`targets` are names, the likeliest first, for the field that it is `aimed_by`."""

    move: Move
    aim: Aim
    aimed_by: str
    targets: list[str]
    fields: list[Field]
    folded: dict[str, list[Field]]


def is_instant(sheet: Sheet, move: Move, verb: Verb) -> bool:
    """Whether its form would have nothing to ask, so that its button can make the move."""
    aim, _, words = _aim_and_words(sheet, move, verb)
    return not aim and not any(_is_beside(sheet, move, word, {}) for word in words)


def move_form(sheet: Sheet, move: Move, verb: Verb, filled: Filled) -> MoveForm:
    """`verb` has the words that whoever fills it in may give."""
    aim, aimer, words = _aim_and_words(sheet, move, verb)
    beside = [word for word in words if _is_beside(sheet, move, word, filled)]
    folded = {
        "The target reacts": [word for word in words if word.role],
        "More options": [word for word in words if word not in beside and not word.role],
    }

    def fields(words: list[Word]) -> list[Field]:
        return [_field(sheet, move, verb, word, filled) for word in words]

    everyone = sheet.candidates.combatants
    targets = sheet.options(verb, aimer) if aimer and aim else []
    targets.sort(key=lambda name: (everyone[name].side == sheet.who.side) != move.is_for_allies)
    groups = {title: fields(words) for title, words in folded.items() if words}
    return MoveForm(move, aim, aimer.field if aimer else "", targets, fields(beside), groups)


def _aim_and_words(sheet: Sheet, move: Move, verb: Verb) -> tuple[Aim, Word | None, list[Word]]:
    """How it is aimed, by which word, and the other words that apply to it."""
    words = [word for word in verb.words if word.field not in ("who", *move.preset) and _applies(sheet, move, word)]
    aimer = next((word for word in words if word.field in ("target", "targets")), None)
    aim = _aim(move, aimer)
    return aim, aimer, [word for word in words if word is not aimer or not aim]


def _is_its_own(move: Move) -> bool:
    """Whether it is an ability or a few words, and so takes none of the flags that spell out what it does."""
    return move.verb in ABILITY_FIELDS and bool(move.preset) and not move.by_hand


def _applies(sheet: Sheet, move: Move, word: Word) -> bool:
    """The verb in general has all its words, so that nothing which can be typed is out of reach."""
    if not move.preset or (move.by_hand and word.field in BY_HAND):
        return True
    if _is_its_own(move) and word.flag:
        shared = {each.field for each in sheet.verbs["act"].flags}
        if word.field not in shared or (word.field in sheet.verbs["act"].ability_flags and move.is_only_told):
            return False
    needs = (sheet.rules.system.layout.switches or {}).get(word.flag)
    return not needs or not move.has.isdisjoint(needs)


def _aim(move: Move, aimer: Word | None) -> Aim:
    if not aimer or (_is_its_own(move) and not move.needs_target):
        return ""
    if "shots" in move.has:
        return "each"
    return "one" if not aimer.many or ("attack" in move.has and "area" not in move.has) else "several"


def _is_beside(sheet: Sheet, move: Move, word: Word, filled: Filled) -> bool:
    switches = sheet.rules.system.layout.switches
    if word.role or word.kind == "who":
        return False
    if not word.flag or (move.by_hand and word.field in BY_HAND) or (word.field == "reaction" and word.field in filled):
        return True
    if word.field == "slot":
        return bool(move.slots)
    if word.field in move.reads or (word.field == "weapon" and move.verb == "attack"):
        return True
    return word.field not in RARE if switches is None else not move.has.isdisjoint(switches.get(word.flag, ()))


def _field(sheet: Sheet, move: Move, verb: Verb, word: Word, filled: Filled) -> Field:
    options = sheet.options(verb, word)
    values = values_with_room(filled, word.field, many=word.many and word.kind != "who")
    if not word.flag and len(options) == 1 and word.kind != "text":
        values = options
    field = field_for(verb, word, options, values)
    if word.field.endswith("advantage") and "save" in move.has and "attack" not in move.has:
        return replace(field, label=f"they save with {field.label}")
    if word.field == "slot" and move.slots:
        captions = {str(level): f"{level} ({left} left)" for level, left in move.slots.items()}
        values = values if values[0] else list(captions)[:1]
        return replace(
            field, control="select", options=list(captions), captions=captions, values=values, required=True, size=""
        )
    return field
