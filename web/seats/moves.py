"""What a seat may do on its turn, from the game's own declarations: the forms that it gets, and how one is read."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...engine import limits
from ...engine.commands.grammar import verbs_of
from ...engine.commands.options import items_for, stats_for
from ...engine.commands.reading import fields_for
from ...engine.commands.verbs import FORCE, MOD, OUTCOME, RULE, WHY
from ...engine.commands.words import Verb, Word
from ...engine.kit.rules import Rules
from ...engine.table.seat_view import Sight, Told
from ...events.commands import Command
from ...events.refusal import Refusal
from ..console.filled import Filled, given
from ..console.forms import Field, picks_a_weapon
from ..console.labels import hint_of, in_form_words, label_of, stat_captions

SPELL = "cast"
"""No game has a list of spells, so a player says what theirs does, and the GM must agree."""
DC = "dc"
"""Where a player may roll against someone's, they may instead give one that the GM called, and the GM must agree."""
THE_GMS = {word.field for word in (FORCE, MOD, OUTCOME, RULE, WHY)}
TRIES = 12
"""Of its targets and items, before an action is taken to be impossible."""


class Move(Struct, frozen=True):
    """An action's form: what it is done to, as `chips` to tap and `boxes` to fill. The `ways` are folded away."""

    name: str
    chips: list[Field]
    boxes: list[Field]
    ways: list[Field]


class Intent(Struct, frozen=True):
    """A bound command, and why the GM must agree to it first, if so."""

    verb: Verb
    command: Command
    doubt: str


def own_verbs(rules: Rules[Any]) -> dict[str, Verb]:
    """The actions that have an actor, each with only the words that are a player's to give."""

    def is_own(verb: Verb, word: Word) -> bool:
        called = word.field == DC and any(flag.kind == "stat" for flag in verb.flags)
        picked = word.kind in ("who", "item", "stat") or word.flag in rules.system.players_flags
        chosen = picked or called or verb.name == SPELL
        return chosen and not word.role and word.field not in THE_GMS

    return {
        name: replace(verb, args=verb.args[1:], flags=tuple([word for word in verb.flags if is_own(verb, word)]))
        for name, verb in verbs_of(rules.system).items()
        if verb.group == "Fight" and verb.args and verb.args[0].field == "who"
    }


def moves(sight: Sight) -> list[Move]:
    """Those that roll come first, so that a game's own blow is the one that is ready."""
    found: list[Move] = []
    for verb in sorted(own_verbs(sight.rules).values(), key=lambda verb: not verb.bare):
        if _is_possible(sight, verb):
            main = [word for word in (*verb.args, *verb.flags) if _is_main(sight, verb, word)]
            chips = [word for word in main if (word.kind == "who" or not word.flag) and _options(sight, verb, word)]
            groups = chips, [word for word in main if word not in chips], [w for w in verb.flags if w not in main]
            found.append(Move(verb.name, *[[_field(sight, verb, word) for word in words] for words in groups]))
    return found


def intent(sight: Sight, verb: Verb, filled: Filled) -> Intent:
    words = {word.field: word for word in (*verb.args, *verb.flags)}
    if strange := sorted(filled.keys() - words.keys()):
        raise Told(f'A seat cannot give "{strange[0][: limits.NAME]}" with {verb.name}.', "Ask the GM.")
    values = {field: value for field, word in words.items() if (value := _value(sight, verb, word, filled))}
    assert verb.command
    command = verb.command(**fields_for(verb.command, {"who": sight.who.id, **values}))
    try:
        command, doubts = sight.tried(command)
    except Refusal as refusal:
        advice = "" if "`" in refusal.advice else refusal.advice  # It names a command, and a seat has none.
        raise Told(in_form_words(f"{refusal.cause} {advice}", verb), field=refusal.field) from None
    if verb.name == SPELL and any(words[field].flag and words[field].kind != "who" for field in values):
        doubts.append("What a spell costs and does is yours to allow.")
    elif DC in values:
        doubts.append("The DC is yours to allow.")
    return Intent(verb, command, " ".join(doubts))


def _is_main(sight: Sight, verb: Verb, word: Word) -> bool:
    if picks_a_weapon(word, _options(sight, verb, word)):
        return True
    return not word.flag or word.kind in ("who", "stat") or (word.field == DC and verb.name != SPELL)


def _value(sight: Sight, verb: Verb, word: Word, filled: Filled) -> Any:
    texts, label = given(filled, word.field), label_of(word)
    if not texts and not word.flag and not word.optional:
        raise Told(f"Give the {label} first.", field=word.field)
    listed = word.kind in ("who", "item", "choice") or word.choices
    if (len(texts) > 1 and not word.many) or (not listed and any(len(text) > limits.NAME for text in texts)):
        raise Told(f"Give one {label}, of at most {limits.NAME} characters.", field=word.field)
    if listed and not {*texts} <= {*_options(sight, verb, word)}:
        raise Told(f"That {label} is not one of those shown.", "Pick another.", field=word.field)
    if word.kind == "switch":
        return bool(texts)
    if word.kind == "who":
        texts = [sight.cast()[text].id for text in texts]
    if word.kind == "stat":
        texts = [f"{sight.cast()[who].id}.{stat}" for who, _, stat in (text.rpartition(".") for text in texts)]
    return tuple(texts) if word.many else next(iter(texts), "")


def _options(sight: Sight, verb: Verb, word: Word) -> Sequence[str]:
    if word.kind == "who":
        return [name for name, who in sight.cast().items() if who is not sight.who or word.many]
    if word.kind == "stat":
        return stats_for(word, [name for name, who in sight.cast().items() if who is not sight.who])
    if word.kind != "item":
        return word.choices
    owners = [sight.who] if word.owner == "who" else [who for who in sight.cast().values() if who is not sight.who]
    return [*{item: None for owner in owners for item in items_for(sight.state, verb, word, owner)}, *word.choices]


def _is_possible(sight: Sight, verb: Verb) -> bool:
    """Whether the rules allow it on any of its first few targets or items, or on the first in any of its ways."""
    needed = [word for word in verb.args if not word.optional]
    options = product(*[_options(sight, verb, word) or ["it"] * (word.kind == "text") for word in needed])
    plain = [{word.field: [text] for word, text in zip(needed, each, strict=True)} for each in islice(options, TRIES)]
    ways = [
        filled | {word.field: [text]}
        for filled in plain[:1]
        for word in verb.flags
        if word.kind != "who"
        for text in _options(sight, verb, word)[:TRIES] or ["1"]
    ]
    for filled in plain + ways:
        with suppress(Told):
            intent(sight, verb, filled)
            return True
    return False


def _field(sight: Sight, verb: Verb, word: Word) -> Field:
    controls: dict[str, Any] = {"switch": "switch", "number": "number", "who": "ticks" if word.many else "select"}
    control = controls.get(word.kind, "select" if word.kind in ("item", "choice", "stat") else "text")
    options = _options(sight, verb, word)
    foes = [name for name, who in sight.cast().items() if not who.in_party]
    likely = foes if word.kind == "who" else options
    return Field(
        word.field,
        label_of(word),
        control,
        likely if len(likely) == 1 and not word.flag else [""],
        in_form_words(word.help, verb),
        hint_of(word),
        options,
        required=not word.flag and not word.optional,
        size="" if word.flag else "wide",
        captions=stat_captions(options) if word.kind == "stat" else {},
    )
