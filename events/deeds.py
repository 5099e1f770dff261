"""What combatants and the GM do, and what a game tells or remembers without changing a number."""

from typing import Literal

from .combatants import Stat
from .event import Bookkeeping, Effect, Tone

Manner = Literal["attack", "strike", "shoot", "throw", "strike-shield", "bash", "disarm"]
Response = Literal["protect", "help", "counter", "disarm", "bash"]


class Attacked(Bookkeeping, frozen=True):
    """`item` is what the attacker used: nothing when unarmed."""

    who: str
    target: str
    manner: Manner
    item: str = ""


class Reacted(Bookkeeping, frozen=True):
    """A reaction other than a block. `target` is whom it protects, helps or answers."""

    who: str
    target: str
    response: Response


class RecoveryAttempted(Bookkeeping, frozen=True):
    who: str


class SpellCast(Effect, frozen=True):
    who: str
    spell: str
    target: str = ""
    others: tuple[str, ...] = ()


class RollMade(Effect, frozen=True):
    """A roll that no rule called for, and what it was for."""

    dice: str
    total: int
    text: str = ""
    who: str = ""
    secret: bool = False


class Pushed(Effect, frozen=True):
    who: str
    feet: int


class PassOwed(Effect, frozen=True):
    who: str


class FreeStrikeWon(Effect, frozen=True):
    who: str
    target: str


class Noted(Effect, frozen=True):
    text: str
    secret: bool = False


class RulingChanged(Effect, frozen=True):
    ruling: str
    choice: str


class EquipmentDefined(Effect, frozen=True):
    """A new row for one of the rulebook's tables, as (column, value) in the words of `define`.

    One that is `like` another starts from that one's row.
    """

    kind: str
    name: str
    columns: tuple[tuple[str, str], ...]
    like: str = ""


class Fact(Effect, frozen=True):
    """Something that happened and changes no number.

    `text` is its sentence, in which {who}, {target}, {item} and {detail} stand for those fields: never put a name into
    it, or a hidden one gets out. The item is one of `who`'s. The players are told if it is `seen` by "all", or by
    "party" and `who` is of the party. A `headline` has no full stop, since the roll and the outcome follow it.
    """

    kind: str
    text: str
    who: str = ""
    target: str = ""
    item: str = ""
    detail: str = ""
    seen: Literal["all", "party", "gm"] = "gm"
    tone: Tone = "plain"
    headline: bool = False


class Marked(Bookkeeping, frozen=True):
    """Something that the rules must remember of `who`, and nobody is told.

    One `for_turn` lapses as their next turn starts.
    """

    who: str
    mark: str
    value: Stat = 1
    for_turn: bool = False
