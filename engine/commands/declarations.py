"""How a command's words are declared. One declaration serves parsing, help, completion, forms, `amend` and scripts."""

import re
from collections.abc import Callable, Iterable
from typing import Any, Literal

from msgspec import Struct

from ...events.commands import Command, Several
from .. import limits
from .name_matching import normalised

Kind = Literal[
    "switch", "number", "text", "choice", "who", "stat", "item", "ability", "amount", "mod", "ruling", "book", "file"
]
KeyKind = Literal["number", "pool", "yes-no", "text", "names", "catalogue", "ability", "amount", "other"]
Group = Literal["Set up", "Fight", "By hand", "Look", "Correct"]


class Word(Struct, frozen=True):
    """An argument, or a flag if `flag` is set, that fills one field.

    An `item` belongs to the combatant in the field `owner`, and `choices` beside it are words that stand for no item.
    A `reaction` flag names a reaction, and a `detail` goes with one. An argument that takes the `rest` may be
    several words, unquoted. A `who` that is `many` takes groups too, and if `single` is typed as one word. A `stat`
    is written WHO.CHOICE, and an `ability` [WHO.]NAME[:SLOT].
    """

    field: str
    kind: Kind
    label: str = ""
    help: str = ""
    flag: str = ""
    choices: tuple[str, ...] = ()
    many: bool = False
    optional: bool = False
    rest: bool = False
    least: int = 0
    most: int = limits.NUMBER
    owner: str = "who"
    role: Literal["", "reaction", "detail"] = ""
    read: Callable[[str], str] | None = None
    """For text in a game's own notation: refuses it, or returns it in a spelling that reads back the same."""
    single: bool = False
    numbers_go: str = ""
    """For free text among whose words a number is refused: where that {number} goes instead."""
    title: str = ""
    """What a form calls it, if not by its flag or its field."""
    example: str = ""
    """What its empty box shows."""

    @property
    def is_free_text(self) -> bool:
        return self.kind == "text" and self.rest and not self.read

    @property
    def takes_groups(self) -> bool:
        return self.kind == "who" and self.many

    def values_in(self, command: Command) -> tuple[Any, ...]:
        """What the command holds for this word, if anything."""
        value: Any = getattr(command, self.field, None)
        if value is None or value is False or (value == "" and (self.flag or self.optional)):
            return ()
        return tuple(value) if self.many and not isinstance(value, str) else (value,)


class Key(Struct, frozen=True):
    """A K=V of `add` and `set`.

    The core stores a `stat` key as it is, or in its `pool`; the others are left to the game's `equip`. An `assumed`
    default is shown as such. For a catalogue key, `least` and `most` bound the rank, and `most=0` allows none.
    """

    name: str
    kind: KeyKind
    help: str
    default: int | None = None
    assumed: bool = False
    least: int = 0
    most: int = limits.NUMBER
    pool: str = ""
    choices: tuple[str, ...] = ()
    many: bool = False
    stat: bool = True
    describes: str = ""
    """The key of the item that this one says more of. It does not pass to another item."""
    read: Callable[[str], str] | None = None
    """As for a `Word`."""
    split: Callable[[str], list[str]] | None = None
    """Parts a list of its values, where commas alone do not."""
    aliases: tuple[str, ...] = ()
    overrides: bool = False
    """It stands in for a number that the rules work out. Any other number that is not given counts as 0."""
    example: str = ""
    """What its empty box shows."""

    @property
    def counts(self) -> bool:
        """Whether += and -= can have a meaning."""
        return (
            self.kind in ("number", "pool", "other")
            or self.name == "armour"
            or (self.kind == "text" and bool(self.describes))
        )


class Verb(Struct, frozen=True):
    """A command of the grammar.

    One with a `command` makes an action. `dice` maps its dice to their sides (0 where they vary), and `bare` names
    those that bare numbers stand for. `tail` labels further words that the verb passes on unread.
    """

    name: str
    group: Group
    summary: str
    example: str
    command: type[Command] | None = None
    args: tuple[Word, ...] = ()
    flags: tuple[Word, ...] = ()
    takes_keys: bool = False
    dice: dict[str, int] = {}
    bare: tuple[str, ...] = ()
    tail: str = ""
    aliases: tuple[str, ...] = ()
    reaction_die: str = ""
    keys: tuple[Key, ...] = ()
    """Those of `add` and `set`, once a game has filled them in."""
    ability_flags: tuple[str, ...] = ()
    """The fields of `act` or `cast` that mean nothing unless it names an ability."""
    title: str = ""
    """What its button says, if not its name."""
    details: str = ""
    """What its help says beyond the summary."""

    @property
    def words(self) -> tuple[Word, ...]:
        return (*self.args, *self.flags)

    @property
    def has_odds(self) -> bool:
        return "damage" in self.dice or bool(self.outcomes)

    @property
    def ends_in_amount(self) -> bool:
        """Whether its last argument begins with a number or dice, as a game's own notation for damage does too."""
        return bool(self.args) and self.args[-1].field == "amount"

    @property
    def outcomes(self) -> tuple[str, ...]:
        return next((word.choices for word in self.flags if word.field == "outcome"), ())

    def flag_named(self, text: str) -> Word | None:
        wanted = normalised(text)
        return next((word for word in self.flags if normalised(word.flag) == wanted), None)

    @property
    def usage(self) -> str:
        parts = [self.name]
        for arg in self.args:
            label = f"{arg.label}..." if arg.many and not arg.single else arg.label
            parts.append(f"[{label}]" if arg.optional else label)
        if self.takes_keys:
            parts.append("[KEY=VALUE...]")
        if self.bare:
            parts.append("[DICE...]")
        return " ".join([*parts, self.tail]).strip()


def is_family(die: str) -> bool:
    """Whether a declared name, such as burn-TYPE, stands for many dice."""
    return die.rpartition("-")[2].isupper()


def family_of(text: str, dice: Iterable[str]) -> str | None:
    """The declared family that a typed die belongs to, as burn-acid does to burn-TYPE."""
    stem, _, member = text.casefold().partition("-")
    families = (die for die in dice if is_family(die) and die.partition("-")[0] == stem)
    return next(families, None) if member.replace("-", "").isalpha() else None


def dice_of_family(family: str, conditions: Iterable[str]) -> list[str]:
    """The dice of a family that these conditions may call for: burn-acid, for the condition ongoing-acid."""
    stem = family.rpartition("-")[0]
    return list(dict.fromkeys(f"{stem}-{name.partition('-')[2]}" for name in conditions if "-" in name))


def switch(name: str, help: str, field: str = "", role: Literal["", "reaction", "detail"] = "") -> Word:
    return Word(field or name.replace("-", "_"), "switch", "", help, f"--{name}", role=role)


def option(name: str, kind: Kind, label: str, help: str, field: str = "", choices: tuple[str, ...] = ()) -> Word:
    return Word(field or name.replace("-", "_"), kind, label, help, f"--{name}", choices)


INITIALS = ("ac", "dc", "hp")


def name_in_words(name: str) -> str:
    """So shield-hp is "shield HP", and damage2 "damage 2"."""
    return " ".join([part.upper() if part in INITIALS else part for part in re.findall(r"\d+|[^\d\s-]+", name)])


def die_of(condition: str) -> str:
    """The name of the die that a condition's damage or healing is rolled as."""
    return "-".join(condition.replace(".", " ").split())


Values = dict[str, Any]
"""What was typed, by field."""


def fields_for(kind: type[Command], values: Values) -> Values:
    """The values as this kind of command holds them. One that began with a single target keeps the rest apart."""
    if "targets" not in values or not issubclass(kind, Several):
        return dict(values)
    target, *others = values["targets"] or [""]
    return {field: values[field] for field in values if field != "targets"} | {
        "target": target,
        "others": tuple(others),
    }
