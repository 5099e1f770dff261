"""The forms of the console's dialogs: a command that is nobody's move, a sheet, and an action that is amended."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...engine.commands.candidates import SIDES
from ...engine.commands.declarations import Key, Verb, Word
from ...engine.commands.forms import LOOSE, RARE, Field, Filled, field_for, first, values_with_room
from ...engine.commands.name_matching import exact
from ...engine.commands.verbs import OWN_KEY
from ...engine.kit.judge import candidates_in
from ...engine.kit.rules import Rules
from ...projections.state import State
from ..sheets import key_title

OTHERS = {"side": "another side", "armour": "armour in points"}
"""The keys that take more than their lists hold."""
GONE = {"who": "(not in the fight)", "stat": "(not in the fight)", "item": "(an item that is gone)"}


class Form(Struct, frozen=True):
    """`folded` holds the groups of fields that are out of the way until wanted, by title.

    `hidden` holds the keys that have no box, to be handed on as they are.
    """

    verb: Verb
    main: list[Field]
    folded: dict[str, list[Field]]
    hidden: dict[str, list[str]] = {}


class Fields:
    """Those of one verb, as they are `filled` so far."""

    def __init__(self, verb: Verb, rules: Rules[Any], state: State, filled: Filled) -> None:
        self._verb, self._rules, self._filled = verb, rules, filled
        self._candidates = candidates_in(rules, state)
        self._unshown = (OWN_KEY.name, *rules.system.layout.unshown)
        self._given = {name: first(filled, name) for name in filled}

    def form(self) -> Form:
        verb = self._verb
        flags = [word for word in verb.flags if word.kind != "file"]
        # A roll against a target has many flags, all rare. Any other action has a few, which are what it is about.
        chief = [word for word in flags if not word.role and word.field not in RARE and not (verb.bare or verb.keys)]
        keys, others = self.chief_keys(), self.other_keys()
        folded = {
            "The target reacts": [self.of_word(word) for word in flags if word.role],
            "More statistics": others,
            "More options": [self.of_word(word) for word in flags if not word.role and word not in chief],
        }
        main = [*map(self.of_word, verb.args), *keys, *map(self.of_word, chief)]
        hidden = {
            name: list(texts) for name, texts in self._filled.items() if name.removeprefix("key.") in self._unshown
        }
        return Form(verb, main, {title: group for title, group in folded.items() if group}, hidden)

    def of_word(self, word: Word) -> Field:
        values = values_with_room(self._filled, word.field, many=word.many and word.kind != "who")
        options = self._candidates.of_word(self._verb, word, self._given)
        field = field_for(self._verb, word, list(options), values)
        if (self._verb.name, word.field) == ("add", "name"):  # A monster has a dialog of its own.
            field = replace(field, options=())
        if word.field == "pool":
            field = replace(field, captions={name: key_title(self._rules, name) for name in options})
        if field.control == "ticks" and not word.role:
            field = replace(field, groups=dict(reversed(self._candidates.groups().items())))
        if field.control in ("select", "ticks"):
            lost = {text: GONE[word.kind] for text in values if text and self._is_gone(word, text)}
            field = replace(field, options=_with(options, values), captions=field.captions | lost)
        return field

    def chief_keys(self) -> list[Field]:
        keys = {key.name: key for key in self._verb.keys}
        return [self.of_key(keys[name]) for name in self._rules.grammar.chief_keys if name in keys]

    def other_keys(self) -> list[Field]:
        """With a box for a value that a key's list does not hold, and one for a key of the table's own."""
        keys, chief = self._verb.keys, self._rules.grammar.chief_keys
        fields = [self.of_key(key) for key in keys if key.name not in (*chief, *self._unshown)]
        for key in keys:
            if key.name in OTHERS and self.of_key(key).control == "select":
                name = f"other.{key.name}"
                fields.append(Field(name, OTHERS[key.name], "text", values_with_room(self._filled, name)))
        if keys:
            example = "morale=8" if self._rules.system.other_keys else "charges=3/3"
            values = values_with_room(self._filled, LOOSE, many=True)
            fields.append(Field(LOOSE, "something of your own", "text", values, hint=example, many=True))
        return fields

    def columns(self) -> list[Field]:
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

    def of_key(self, key: Key) -> Field:
        name, label = f"key.{key.name}", key_title(self._rules, key.name)
        values = values_with_room(self._filled, name, many=key.many)
        options = self._candidates.of_key(key)
        field = Field(name, label, "select", values, key.help, options=_with(options, values), many=key.many)
        if key.kind == "catalogue" and len(options) > 1:
            ranks = [*self._filled.get(f"rank.{key.name}", ()), *[""] * len(values)] if key.most else None
            options = _with([options[-1], *sorted(options[:-1])], values)
            return replace(field, options=options, ranks=ranks, size="ranked" if ranks else "")
        if key.name == "side":
            return replace(field, required=bool(values[0]), hint="" if values[0] else SIDES[-1])
        if key.kind in ("yes-no", "names") or (key.kind == "text" and key.choices and not key.read):
            return field
        if key.name == "init":
            return replace(
                field, control="text", options=(), hint="blank to roll it" if key.choices else "by the rules"
            )
        control = "number" if key.kind == "number" and key.least >= 0 else "text"
        default = str(key.default) if key.default is not None and self._verb.name == "add" else ""
        hint = key.example or ("one, or several with commas" if key.kind == "ability" else default)
        is_short = key.kind in ("number", "pool") and len(label) < 11
        size = "wide" if " " in hint else "small" if is_short else ""
        return replace(field, control=control, options=options, hint=hint, size=size)

    def _is_gone(self, word: Word, text: str) -> bool:
        """A void action may hold the id of someone, or something, that is no more."""
        everyone = self._candidates.combatants
        if word.kind == "item":
            return text not in (*word.choices, *[item.name for who in everyone.values() for item in who.items.values()])
        return word.kind in GONE and (text.rpartition(".")[0] if word.kind == "stat" else text) not in everyone


def keys_as_fields(verb: Verb, keys: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Each key and its value, in the boxes that a form has for it. The columns of `define` each have one."""
    filled: dict[str, list[str]] = {}
    kinds = {key.name: key.kind for key in verb.keys}
    for key, value in keys:
        if key not in kinds and verb.keys:
            filled.setdefault(LOOSE, []).append(f"{key}={value}")
            continue
        if kinds.get(key) == "catalogue":
            value, _, rank = value.partition(":")
            filled.setdefault(f"rank.{key}", []).append(rank)
        filled.setdefault(f"key.{key}", []).append(value)
    return filled


def _with(options: Iterable[str], values: Iterable[str]) -> list[str]:
    """The options, and any value that is not among them, so that none is lost."""
    return [text for text in dict.fromkeys([*options, *values]) if text]


def _as_typed(cell: Any) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    return str(cell).removesuffix(".0") if isinstance(cell, (str, int, float)) else " ".join(cell or ())
