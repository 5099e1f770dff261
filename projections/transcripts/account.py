"""A fight, or a part of one, as one voice tells it. Each format only lays this out."""

from msgspec import Struct

from ...events.entries import Acted, Began, Undone
from ...events.rulebook import Wording
from ..telling.audit import said
from ..timeline import Timeline
from .chapters import Chapter


class RulingInForce(Struct, frozen=True):
    """`printed` is the rulebook's own choice, where the table has since made another."""

    name: str
    choice: str
    reason: str
    printed: str


class Correction(Struct, frozen=True, gc=False):
    number: int
    at: str
    by: str
    said: str
    why: str


class Account(Struct, frozen=True):
    """The players' copy has no `seal`, which would move with a secret. It is `cut_short` before its last round."""

    name: str
    rulebook: str
    wording: Wording
    for_players: bool
    chapters: list[Chapter]
    has_chapters: bool
    brief: bool
    cut_short: bool
    rulings: list[RulingInForce]
    corrections: list[Correction]
    seal: str

    @property
    def ending_title(self) -> str:
        return "How it stood" if self.cut_short else "How it ended"

    @property
    def copy(self) -> str:
        return "Players' copy" if self.for_players else "GM's copy, with every secret"

    @property
    def rules(self) -> str:
        game = self.wording.game
        return game if game.casefold() == self.rulebook else f"{game} ({self.rulebook})"


def rulings_in_force(timeline: Timeline, choices: dict[str, str]) -> list[RulingInForce]:
    return [
        RulingInForce(name, choices[name], ruling.reason, "" if choices[name] == ruling.choice else ruling.choice)
        for name, ruling in timeline.rulebook.rulings.items()
    ]


def corrections(timeline: Timeline) -> list[Correction]:
    """Every revision, undo and redo, for the GM's copy alone."""
    made: list[Correction] = []
    for entry in timeline.entries:
        if not isinstance(entry, (Began, Acted)):
            words = said(entry)
            if isinstance(entry, Undone):
                words += ": " + "; ".join([said(timeline.entries[number - 1]) for number in entry.entries])
            made.append(Correction(entry.number, entry.at[:16].replace("T", " ") + " UTC", entry.by, words, entry.why))
    return made
