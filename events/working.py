"""The working: dice, sums, bands, checks and rulings."""

from typing import Literal

from .event import Working

Roller = Literal["table", "engine", "sum"]
"""With "sum" the table gave only what several dice came to, and the faces are some that come to it."""
Term = tuple[str, int]
Band = tuple[str, int, int]


class Rolled(Working, frozen=True):
    """Faces of one die, from position `index` on. A `personal` die, like a death roll, may come for each `who`.

    `total` is what the table called, bonus and all, where the sum of the faces does not say it. One that stands for
    several throws, as a critical hit's whole damage does, has no faces.
    """

    name: str
    sides: int
    faces: tuple[int, ...]
    by: Roller
    who: str = ""
    personal: bool = False
    index: int = 0
    total: int | None = None


class Reckoned(Working, frozen=True):
    """A sum of named modifiers."""

    what: str
    total: int
    terms: tuple[Term, ...]


class Banded(Working, frozen=True):
    """What each range of a die's faces means, as (name, lowest, highest)."""

    bands: tuple[Band, ...]


class Checked(Working, frozen=True):
    """A total held against a target number: at or `under` it, or else at or over it."""

    who: str
    what: str
    total: int
    target: int
    result: str
    under: bool = False


class ArmourStruck(Working, frozen=True):
    who: str
    stopped: int


class RulingApplied(Working, frozen=True):
    ruling: str
    choice: str


class Remarked(Working, frozen=True):
    """Something that the GM should know about this judgment, such as why a shield did not defend."""

    text: str


class Cautioned(Working, frozen=True):
    """Something that every reply resting on this judgment must say, such as that a figure is a placeholder."""

    text: str


class Warned(Working, frozen=True):
    text: str


class RuleWaived(Working, frozen=True):
    """`--force` set aside the rule that would have refused the action for this cause."""

    rule: str
    cause: str


class Overruled(Working, frozen=True):
    rolled: str
    ruled: str


class FellAway(Working, frozen=True):
    """After a revision these fields of the command are impossible, so it was judged without them."""

    fields: tuple[str, ...]
    cause: str
