"""How a command's words are declared. One declaration serves parsing, help, completion, forms, `amend` and scripts."""

from typing import Literal

from msgspec import Struct

from ...events.commands import Command
from .. import limits

Kind = Literal["switch", "number", "text", "choice", "who", "item", "amount", "mod", "ruling", "book", "file"]
KeyKind = Literal["number", "pool", "yes-no", "text", "names", "catalogue", "amount"]
Group = Literal["Set up", "Fight", "By hand", "Look", "Correct"]


class Word(Struct, frozen=True):
    """An argument, or a flag if `flag` is set, that fills one field.

    An `item` belongs to the combatant in the field `owner`, and `choices` beside it are words that stand for no item.
    A `reaction` flag names a reaction, and a `detail` goes with one. An argument that takes the `rest` may be
    several words, unquoted.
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

    @property
    def usage(self) -> str:
        parts = [self.name]
        for arg in self.args:
            label = arg.label + "..." * arg.many
            parts.append(f"[{label}]" if arg.optional else label)
        return " ".join(parts + ["[K=V...]"] * self.takes_keys + ["[DICE...]"] * bool(self.bare) + [self.tail]).strip()


def switch(name: str, help: str, field: str = "", role: Literal["", "reaction", "detail"] = "") -> Word:
    return Word(field or name.replace("-", "_"), "switch", "", help, f"--{name}", role=role)


def option(name: str, kind: Kind, label: str, help: str, field: str = "", choices: tuple[str, ...] = ()) -> Word:
    return Word(field or name.replace("-", "_"), kind, label, help, f"--{name}", choices)
