"""A verb's form, made from its one declaration."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ...engine.commands.grammar import keys_of, verbs_of
from ...engine.commands.names import bare
from ...engine.commands.options import SIDES, cast_for, conditions_for, groups_for, items_for, stats_for, values_for
from ...engine.commands.words import Key, Verb, Word
from ...engine.commands.write import fields_of
from ...engine.kit.rules import Rules
from ...engine.table.waiting import WaitingForChoice
from ...events.working import Rolled
from ...projections.state import State
from .definitions import cells_of, columns_for, rows_of
from .dice_boxes import all_dice, chief_dice, typed_dice
from .filled import LOOSE, Filled, first
from .labels import hint_of, in_form_words, label_of, spelled, stat_captions
from .owners import Owners

RARE = ("force", "why", "mods", "outcome", "rulings", "half", "actions", "reroll", "map", "same_round")
OTHERS = {"side": "another side", "armour": "armour in points"}
"""The keys that take more than their lists hold."""
ARMS = ("strike", "shield")
"""The keys that arm someone in a game with no table of them."""
NOBODY = "(not in the fight)"
PLAIN_SUMMARIES = {
    "next": "End this turn and start the next, or give the turn to someone.",
    "damage": "Deal an ordinary hit, with armour and all that follows.",
    "heal": "Give back points, up to the maximum.",
    "add": "Bring someone in. The same name again, with a count, is a second wave.",
    "rest": "Refill the pools of those ticked, or of the party, and end what a rest ends. Shields stay worn.",
    "set": "Change a sheet from now on. Whatever is left blank stays as it is.",
}


class Field(Struct, frozen=True):
    """A control for each of its `values`. `ticks` choose several `options` at once; text merely suggests them.

    An option is shown as it is sent, unless it has one of the `captions`.
    """

    name: str
    label: str
    control: Literal["text", "number", "dice", "switch", "select", "ticks"]
    values: Sequence[str]
    help: str = ""
    hint: str = ""
    options: Sequence[str] = ()
    required: bool = False
    ranks: Sequence[str] | None = None
    size: Literal["", "small", "ranked", "wide"] = ""
    many: bool = False
    groups: dict[str, list[str]] = {}
    captions: dict[str, str] = {}


class Form(Struct, frozen=True):
    """`folded` holds the groups of fields that are out of the way until wanted, by title."""

    verb: Verb
    main: list[Field]
    dice: list[Field]
    folded: dict[str, list[Field]]
    hidden: dict[str, str]

    @property
    def about(self) -> str:
        """The verb's summary, without the grammar's placeholders."""
        return PLAIN_SUMMARIES.get(self.verb.name, self.verb.summary)


def verbs_with_forms(rules: Rules[Any]) -> dict[str, Verb]:
    """Those that roll come first, and the passing of the turn last."""
    verbs = sorted(verbs_of(rules.system).values(), key=lambda verb: (verb.name == "next", not verb.bare))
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
    keys = keys_of(rules.system, verb.name) if verb.takes_keys and verb.name != "define" else ()
    chief_keys = [key for key in keys if key.name == "side"]
    chief_keys += [key for key in keys if key.assumed or key.name in (*rules.system.rows, *ARMS, "feat")]
    chief_keys += [key for key in keys if key.name == "init" and key.name in rules.system.join_dice]
    boxes = [] if verb.takes_keys else all_dice(verb, rules.system, filled, owners)
    at_hand = dict.fromkeys([*chief_dice(verb, rules.system, boxes, owners), *typed_dice(filled) * on_record])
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


def picks_a_weapon(word: Word, options: Sequence[str]) -> bool:
    """From among several. Anyone may go unarmed, so that does not count."""
    return word.field == "weapon" and len({*options} - {*word.choices}) > 1


def fields_of_words(verb: Verb, words: Iterable[Word], rules: Rules[Any], state: State) -> list[Field]:
    return list(map(_Fields(verb, rules, state, {}, Owners()).of_word, words))


def reaction_fields(asked: WaitingForChoice) -> dict[str, list[Field]]:
    """What may go with a reaction: its details, a second reaction, and the dice that are not yet rolled."""
    verb, rules, state = asked.order.verb, asked.order.fight.rules, asked.order.state
    named = fields_of(asked.order.answers.command, rules.system, state)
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


def rulings_on_offer(rules: Rules[Any], state: State) -> list[str]:
    """Each choice that is not in force, as K=V."""
    chosen = rules.rulings(state)
    rulings = rules.book.rulings.items()
    return [f"{name}={choice}" for name, ruling in rulings for choice in ruling.choices if choice != chosen[name]]


class _Fields:
    def __init__(self, verb: Verb, rules: Rules[Any], state: State, filled: Filled, owners: Owners) -> None:
        self._verb, self._rules, self._state, self._filled, self._owners = verb, rules, state, filled, owners
        self._cast = {who.name: who for who in state.combatants.values()}
        self._able = [card.name for card in cast_for(rules, state, verb)]

    def of_word(self, word: Word) -> Field:
        field, about = self._of_word(word), in_form_words(word.help, self._verb)
        return replace(field, help=about, many=word.many, captions=self._captions(word, field.options))

    def of_key(self, key: Key) -> Field:
        return replace(self._of_key(key), many=key.many)

    def of_others(self, keys: Iterable[Key]) -> list[Field]:
        listed = [key.name for key in keys if key.name in OTHERS and self._of_key(key).control == "select"]
        return [Field(f"other.{name}", OTHERS[name], "text", self._values(f"other.{name}")) for name in listed]

    def of_loose_keys(self) -> list[Field]:
        """A box for what has none of its own: a key that the game does not declare, or a change such as ft+=3."""
        hints = ["morale=8"] * self._rules.system.other_keys + ["K+=3"] * (self._verb.name == "set")
        if not (self._verb.takes_keys and hints):
            return []
        values, about = self._values(LOOSE, many=True), "Any K=V, as it would be typed; may repeat."
        return [Field(LOOSE, "other key", "text", values, about, " or ".join(hints), many=True)]

    def of_columns(self) -> list[Field]:
        """Those of a definition. Each hints at what it will hold if it is left blank."""
        kind = first(self._filled, "kind")
        if kind not in self._rules.system.rows:
            return []
        rows = rows_of(self._rules, self._state, kind)
        cells = cells_of(rows, first(self._filled, "key.like") or first(self._filled, "name"))
        like = Field("key.like", "like", "select", self._values("key.like"), "The row to start from.", "", sorted(rows))
        columns = columns_for(self._rules, kind)
        return [like, *[replace(self._of_key(key), help=key.help, hint=cells.get(key.name, "")) for key in columns]]

    def _of_word(self, word: Word) -> Field:
        name, label = word.field, label_of(word)
        required = not word.flag and (not word.optional or name == "who")
        values = self._values(name, many=word.many and word.kind != "who")
        options, hint = self._options(word), hint_of(word)
        if word.kind == "switch":
            return Field(name, label, "switch", values, word.help)
        if word.kind == "who" and word.many:
            groups = {} if word.role else dict(reversed(groups_for(self._state).items()))
            return Field(name, label, "ticks", values, word.help, options=_with(options, values), groups=groups)
        if word.kind == "ruling" and any(ruling.also for ruling in self._rules.book.rulings.values()):
            return Field(name, label, "text", values, word.help, "ruling=choice", options, required, size="wide")
        if word.kind in ("who", "item", "choice", "stat", "ruling"):
            size = "wide" if word.kind == "ruling" else ""
            return Field(name, label, "select", values, word.help, hint, _with(options, values), required, size=size)
        control = "number" if word.kind == "number" and word.least >= 0 else "dice" if name == "amount" else "text"
        size = "wide" if name == "text" and not word.optional else "small" if word.kind == "number" else ""
        return Field(name, label, control, values, word.help, hint, options, required, size=size)

    def _of_key(self, key: Key) -> Field:
        name, label = f"key.{key.name}", spelled(key.name)
        if key.assumed:
            label = self._rules.system.wording.pools.get(key.pool, key.name.upper())
        values = self._values(name, many=key.many)
        hint = str(key.default) if key.default is not None and self._verb.name == "add" else ""
        options = values_for(self._rules, self._state, key)
        if key.kind == "catalogue" and len(options) > 1:
            ranks = [*self._filled.get(f"rank.{key.name}", ()), *[""] * len(values)] if key.most else None
            options = _with([options[-1], *sorted(options[:-1])], values)
            return Field(name, label, "select", values, key.help, "", options, False, ranks, "ranked" if ranks else "")
        if key.kind in ("yes-no", "names") or key.name == "side":
            hint = SIDES[-1] if (self._verb.name, key.name) == ("add", "side") else ""
            options += self._able if key.kind == "names" else []
            return Field(name, label, "select", values, key.help, hint, _with(options, values))
        control = "number" if key.kind == "number" and key.least >= 0 else "text"
        if key.name in ARMS:
            hint = key.help.partition(";")[0].removeprefix('"').partition('"')[0]
            return Field(name, label, control, values, key.help, hint, options, size="wide" if key.many else "")
        short = len(label) < 10 and key.kind != "text"
        return Field(name, label, control, values, key.help, hint, options, size="small" if short else "")

    def of_die(self, name: str) -> Field:
        whose, _, die = name.rpartition(".")
        sides, seen = self._verb.dice.get(die), self._owners.dice.get(name)
        owner = (seen and seen.who) or next((who for who in self._cast if bare(who) == whose), whose)
        follows = die[-1].isdigit() and die.rstrip("0123456789") in self._verb.bare  # as damage2 does damage
        label = (f"{owner}'s " if owner and not follows else "") + spelled(die)
        hint = seen.notation if seen else f"d{sides}" if sides else "dice"
        return Field(f"die.{name}", label, "dice", self._values(f"die.{name}"), hint=hint, size="small")

    def _values(self, name: str, *, many: bool = False) -> list[str]:
        """What is filled in, and a blank where there is room for more."""
        values = list(self._filled.get(name, ()))
        return [*values, ""] if not values or (many and values[-1]) else values

    def _captions(self, word: Word, options: Sequence[str]) -> dict[str, str]:
        """A void action may hold the id of someone, or something, that is no more."""
        if word.kind == "who":
            return {text: NOBODY for text in options if text not in self._cast}
        if word.kind == "stat":
            return stat_captions(options) | {
                text: NOBODY for text in options if text.rpartition(".")[0] not in self._cast
            }
        if word.kind == "item":
            known = {item.name for who in self._cast.values() for item in who.items.values()}
            return {text: "(an item that is gone)" for text in options if text not in (*known, *word.choices)}
        return {}

    def _options(self, word: Word) -> list[str]:
        if word.kind == "who":
            # Whoever joins in a reaction is a third party.
            involved = [first(self._filled, arg.field) for arg in self._verb.args if word.role]
            return [name for name in self._able if name not in involved]
        if word.kind == "stat":
            return stats_for(word, [name for name in self._able if name != first(self._filled, "who")])
        if word.kind == "item":
            return [
                *items_for(self._state, self._verb, word, self._cast.get(first(self._filled, word.owner))),
                *word.choices,
            ]
        if word.kind == "ruling":
            return rulings_on_offer(self._rules, self._state)
        match self._verb.name, word.field:
            case "condition", "name":
                return conditions_for(self._rules, self._state)
            case "add", "name":
                return _with([wave.name for wave in self._state.series], self._rules.book.monsters)
            case "define", "name":
                return sorted(rows_of(self._rules, self._state, first(self._filled, "kind")))
            case "define", "kind":
                return list(self._rules.system.rows)
            case _:
                return list(word.choices)


def _with(options: Iterable[str], values: Iterable[str]) -> list[str]:
    """The options, and any value that is not among them, so that none is lost."""
    return [text for text in dict.fromkeys([*options, *values]) if text]
