"""The console's form for a verb: which fields it has, what they start with, and which are folded away."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...engine import Fight
from ...engine.commands.candidates import SIDES, Candidates
from ...engine.commands.declarations import Key, Verb, Word
from ...engine.commands.forms import LOOSE, Field, Filled, field_for, first, picks_a_weapon, spelled
from ...engine.commands.given_dice import ENGINE_ROLLS
from ...engine.commands.name_matching import exact, normalised
from ...engine.commands.write import fields_of
from ...engine.kit.judge import candidates_in
from ...engine.kit.rules import Rules
from ...engine.table.questions import WaitingForChoice
from ...events.event_types import Rolled
from ...projections.state import Combatant, State
from .dice_boxes import Owners, all_dice, chief_dice, typed_dice

RARE = (
    *("force", "why", "mods", "outcome", "rulings", "half", "actions", "reroll", "map", "same_round"),
    *("using", "slot", "ends", "until_save", "during"),
)
OTHERS = {"side": "another side", "armour": "armour in points"}
"""The keys that take more than their lists hold."""
GONE = {"who": "(not in the fight)", "stat": "(not in the fight)", "item": "(an item that is gone)"}


class Form(Struct, frozen=True):
    """`folded` holds the groups of fields that are out of the way until wanted, by title."""

    verb: Verb
    main: list[Field]
    dice: list[Field]
    folded: dict[str, list[Field]]
    hidden: dict[str, str]


def verbs_with_forms(rules: Rules[Any]) -> dict[str, Verb]:
    """Those that roll come first, and the passing of the turn last."""
    verbs = sorted(rules.grammar.verbs.values(), key=lambda verb: (verb.name == "next", not verb.bare))
    return {verb.name: verb for verb in verbs if verb.command}


def form_for(
    verb: Verb, rules: Rules[Any], state: State, filled: Filled, owners: Owners, *, on_record: bool = False
) -> Form:
    """The form of an action that is `on_record` shows every die that it has."""
    fields = _Fields(verb, rules, state, filled, owners)
    flags = [word for word in verb.flags if word.kind != "file"]
    plain = [word for word in flags if not word.role]
    # A roll against a target has many flags, all rare. Any other action has a few, which are what it is about.
    if verb.bare and any(word.field == "target" for word in verb.args):
        chief = [word for word in plain if picks_a_weapon(word, fields.of_word(word).options)]
    else:
        chief = [word for word in plain if word.field not in RARE]
    keys = verb.keys
    chief_keys = [key for key in keys if key.name == "side"]
    chief_keys += [
        key for key in keys if key.assumed or key.example or key.name in (*rules.system.rows, "shield", "feat")
    ]
    chief_keys += [key for key in keys if ENGINE_ROLLS in key.choices]
    boxes = [] if verb.takes_keys else all_dice(verb, rules.system, filled, owners)
    at_hand = dict.fromkeys(
        [*chief_dice(verb, rules.system, boxes, owners), *(typed_dice(filled) if on_record else ())]
    )
    keyed = fields.of_columns() if verb.name == "define" else map(fields.of_key, chief_keys)
    main = [*map(fields.of_word, verb.args), *keyed, *map(fields.of_word, chief)]
    rare_keys = [fields.of_key(key) for key in keys if key not in chief_keys]
    folded = {
        "Reaction": [fields.of_word(word) for word in flags if word.role],
        "More statistics": [*rare_keys, *fields.of_others(keys), *fields.of_loose_keys()],
        "Options": [fields.of_word(word) for word in plain if word not in chief],
        "Other dice": [fields.of_die(name) for name in boxes if name not in at_hand],
    }
    dice = [fields.of_die(name) for name in at_hand]
    hidden = {name: first(filled, name) for name in filled if name.startswith("owner.")}
    return Form(verb, main, dice, {title: group for title, group in folded.items() if group}, hidden)


def fields_of_words(verb: Verb, words: Iterable[Word], rules: Rules[Any], state: State) -> list[Field]:
    return list(map(_Fields(verb, rules, state, {}, Owners()).of_word, words))


def reaction_fields(asked: WaitingForChoice) -> dict[str, list[Field]]:
    """What may go with a reaction: its details, a second reaction, and the dice that are not yet rolled."""
    verb, rules, state = asked.pending.verb, asked.pending.fight.rules, asked.pending.state
    named = fields_of(asked.pending.answers.command, rules.grammar, state)
    filled = {arg.field: named.get(arg.field, ()) for arg in verb.args}
    fields, boxes = _Fields(verb, rules, state, filled, Owners()), all_dice(verb, rules.system, filled, Owners())
    if not (details := asked.details()):
        return {}
    rolled = {event.name for event in asked.question.so_far.events if isinstance(event, Rolled)}
    renamed = {new for choice in asked.question.choices for new in choice.renames.values()}
    return {
        "Details": [fields.of_word(word) for word in details],
        "Other dice": [fields.of_die(name) for name in boxes if name not in rolled | renamed],
    }


class _Fields:
    def __init__(self, verb: Verb, rules: Rules[Any], state: State, filled: Filled, owners: Owners) -> None:
        self._verb, self._rules, self._filled, self._owners = verb, rules, filled, owners
        self._candidates = candidates_in(rules, state)
        self._given = {name: first(filled, name) for name in filled}

    def of_word(self, word: Word) -> Field:
        values = self._values(word.field, many=word.many and word.kind != "who")
        options = self._candidates.of_word(self._verb, word, self._given)
        field = field_for(self._verb, word, list(options), values)
        if word.kind == "ruling" and not any(ruling.also for ruling in self._rules.book.rulings.values()):
            field = replace(field, control="select")
        elif word.kind == "ruling":
            field = replace(field, hint="ruling=choice")
        if field.control == "ticks" and not word.role:
            field = replace(field, groups=dict(reversed(self._candidates.groups().items())))
        if field.control in ("select", "ticks"):
            lost = {text: GONE[word.kind] for text in values if self._is_gone(word, text)}
            field = replace(field, options=_with(options, values), captions=field.captions | lost)
        return field

    def of_key(self, key: Key) -> Field:
        return replace(self._of_key(key), many=key.many)

    def of_others(self, keys: Iterable[Key]) -> list[Field]:
        listed = [key.name for key in keys if key.name in OTHERS and self._of_key(key).control == "select"]
        return [Field(f"other.{name}", OTHERS[name], "text", self._values(f"other.{name}")) for name in listed]

    def of_loose_keys(self) -> list[Field]:
        """A box for what has none of its own: a pool or a key of one's own, or a change such as ft+=3."""
        hints = ["morale=8" if self._rules.system.other_keys else "charges=3/3"]
        if self._verb.name == "set":
            hints.append("K+=3")
        if not self._verb.keys:
            return []
        values, about = self._values(LOOSE, many=True), "Any K=V, as it would be typed; may repeat."
        return [Field(LOOSE, "other key", "text", values, about, " or ".join(hints), many=True)]

    def of_columns(self) -> list[Field]:
        """Those of a definition. Each hints at what it will hold if it is left blank."""
        kind = first(self._filled, "kind")
        if kind not in self._rules.system.rows:
            return []
        rows = self._rules.grammar.rows_of(self._candidates.state, kind)
        base = exact(first(self._filled, "key.like") or first(self._filled, "name"), rows)
        cells: dict[str, Any] = msgspec.to_builtins(rows[base]) if base else {}
        like, *columns = map(self.of_key, self._candidates.columns(kind))
        return [
            replace(like, control="select"),
            *[replace(field, hint=_as_typed(cells.get(field.name.removeprefix("key.")))) for field in columns],
        ]

    def _of_key(self, key: Key) -> Field:
        name, label = f"key.{key.name}", spelled(key.name)
        if key.assumed:
            label = self._rules.system.wording.pools.get(key.pool, key.name.upper())
        values = self._values(name, many=key.many)
        hint = str(key.default) if key.default is not None and self._verb.name == "add" else ""
        options = self._candidates.of_key(key)
        if key.kind == "catalogue" and len(options) > 1:
            ranks = [*self._filled.get(f"rank.{key.name}", ()), *[""] * len(values)] if key.most else None
            options = _with([options[-1], *sorted(options[:-1])], values)
            return Field(name, label, "select", values, key.help, "", options, False, ranks, "ranked" if ranks else "")
        if key.kind in ("yes-no", "names") or key.name == "side":
            hint = SIDES[-1] if (self._verb.name, key.name) == ("add", "side") else ""
            return Field(name, label, "select", values, key.help, hint, _with(options, values))
        control = "number" if key.kind == "number" and key.least >= 0 else "text"
        if key.example:
            return Field(name, label, control, values, key.help, key.example, options, size="wide" if key.many else "")
        short = len(label) < 10 and key.kind != "text"
        return Field(name, label, control, values, key.help, hint, options, size="small" if short else "")

    def of_die(self, name: str) -> Field:
        whose, _, die = name.rpartition(".")
        sides, box = self._verb.dice.get(die), self._owners.dice.get(name)
        owner = (box and box.who) or next(
            (who for who in self._candidates.combatants if normalised(who) == whose), whose
        )
        follows = die[-1].isdigit() and die.rstrip("0123456789") in self._verb.bare  # as damage2 does damage
        label = (f"{owner}'s " if owner and not follows else "") + spelled(die)
        hint = box.notation if box else f"d{sides}" if sides else "dice"
        return Field(f"die.{name}", label, "dice", self._values(f"die.{name}"), hint=hint, size="small")

    def _values(self, name: str, *, many: bool = False) -> list[str]:
        """What is filled in, and a blank where there is room for more."""
        values = list(self._filled.get(name, ()))
        return [*values, ""] if not values or (many and values[-1]) else values

    def _is_gone(self, word: Word, text: str) -> bool:
        """A void action may hold the id of someone, or something, that is no more."""
        everyone = self._candidates.combatants
        if word.kind == "item":
            return text not in (*word.choices, *[item.name for who in everyone.values() for item in who.items.values()])
        return word.kind in GONE and (text.rpartition(".")[0] if word.kind == "stat" else text) not in everyone


def _with(options: Iterable[str], values: Iterable[str]) -> list[str]:
    """The options, and any value that is not among them, so that none is lost."""
    return [text for text in dict.fromkeys([*options, *values]) if text]


def _as_typed(cell: Any) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return str(cell).removesuffix(".0") if isinstance(cell, (str, int, float)) else " ".join(cell or ())


MEMORY = 100
"""How many actions back to look for someone's last target."""


def with_defaults(fight: Fight, state: State, verb: Verb, filled: Filled) -> Filled:
    """An item that is not its owner's goes, as it does when the actor changes."""
    candidates = candidates_in(fight.rules, state)
    defaults = _defaults(fight, candidates, verb, filled)
    filled = {**filled, **{name: default for name, default in defaults.items() if not first(filled, name)}}
    for word in verb.words:
        if word.kind == "item":
            items = candidates.of_word(verb, word, {word.owner: first(filled, word.owner)})
            filled[word.field] = [item for item in filled.get(word.field, ()) if item in items]
    return filled


def _defaults(fight: Fight, candidates: Candidates, verb: Verb, filled: Filled) -> dict[str, list[str]]:
    fields = [word.field for word in verb.args]
    state, order = candidates.state, list(candidates.combatants.values())
    present = [who for who in order if not who.gone]
    if "who" not in fields or not present:
        return {}
    chosen = [who for who in order if who.name == first(filled, "who")] or [w for w in present if w.id == state.turn]
    aimed_at = [who.side for who in present if who.name == first(filled, "target")]
    likely = [who for who in present if who.side not in aimed_at] or present
    actor = next(iter(chosen or [who for who in likely if not who.used] or likely))
    guesses = {"who": [actor.name]}
    if "target" in fields and (target := _target(fight, actor, present)):
        guesses["target"] = [target.name]
    return guesses


def _target(fight: Fight, actor: Combatant, present: list[Combatant]) -> Combatant | None:
    foes = {who.id: who for who in present if who.side != actor.side}
    for action in reversed(fight.timeline.actions[-MEMORY:]):
        target = action.command.sole_target
        if action.command.actor == actor.id and target in foes:
            return foes[target]
    # Where no sides were given, anyone may be a foe. Otherwise the last foe's fall must not aim the form at an ally.
    has_sides = any(who.side != actor.side for who in fight.state.combatants.values())
    others = foes.values() if has_sides else [who for who in present if who is not actor]
    return min(others, key=lambda who: who.hidden, default=None)
