"""What a transcript holds, and its words for who fought and how it ended. A format only lays it out."""

from itertools import groupby

from msgspec import Struct

from ...events.rulebook import Wording
from ..audit import AuditRow
from ..state import PARTY
from ..text import counted, sentence_case
from ..timeline import Timeline
from .combatant_summaries import Summary
from .join_sentences import Listing
from .paragraph import Paragraph


class TurnSection(Struct):
    """`who` is None on nobody's turn."""

    who: str | None
    opening: str
    paragraphs: list[Paragraph] = []

    @property
    def title(self) -> str:
        return self.opening if self.paragraphs else f"{self.opening} passes"


class RoundSection(Struct):
    """It opens just after step `start` of the chart. `standing` says how everyone stood as it ended."""

    title: str
    number: int
    start: int
    turns: list[TurnSection] = []
    standing: str = ""

    @property
    def paragraphs(self) -> list[Paragraph]:
        return [paragraph for turn in self.turns for paragraph in turn.paragraphs]


class Ending(Struct, frozen=True):
    """`steps` counts the things that happened, along which the chart runs."""

    combatants: list[Summary]
    standing: str
    steps: int


class Chapter(Struct, frozen=True):
    """One encounter. `veterans` says how those of the chapter before came in, and `afterwards` begins with a rest."""

    number: int
    title: str
    veterans: str
    newcomers: list[Summary]
    rounds: list[RoundSection]
    ending: Ending
    afterwards: list[Paragraph]

    @property
    def is_blank(self) -> bool:
        """Nothing happened but that the party gathered."""
        only_party = all(who.side == PARTY for who in self.ending.combatants)
        return only_party and not any(round.turns for round in self.rounds)

    @property
    def has_ending(self) -> bool:
        return bool(self.ending.combatants) and not self.is_blank

    def who_fought(self, listing: Listing) -> str:
        by_side = groupby(self.ending.combatants, lambda who: who.side)
        sides = [listing([who.called for who in side]) for _, side in by_side]
        return sentence_case(f"{' against '.join(sides)}.") if sides else ""

    def verdict(self, wording: Wording) -> str:
        sides = {who.side for who in self.ending.combatants}
        standing = {who.side for who in self.ending.combatants if not who.out}
        if len(sides) < 2 or not any(each.turns for each in self.rounds):
            return ""
        rounds = max([round.number for round in self.rounds if round.turns], default=self.rounds[0].number)
        if len(standing) > 1:
            result = "neither side has won" if len(sides) == 2 else "no side has won"
        else:
            result = f"the field is left to the {standing.pop()}" if standing else "nobody is left standing"
        return f"After {counted(rounds, wording.round)} {result}."

    def last_standing(self) -> str:
        return f"At the end: {self.ending.standing}." if self.ending.standing else ""


class RulingInForce(Struct, frozen=True):
    """`printed` is the rulebook's own choice, where the table has since made another."""

    name: str
    choice: str
    reason: str
    printed: str


def rulings_in_force(timeline: Timeline, choices: dict[str, str]) -> list[RulingInForce]:
    return [
        RulingInForce(name, choices[name], ruling.reason, "" if choices[name] == ruling.choice else ruling.choice)
        for name, ruling in timeline.rulebook.rulings.items()
    ]


class Transcript(Struct, frozen=True):
    """The players' copy has no `seal`, which would move with a secret. It is `cut_short` before its last round."""

    name: str
    rulebook: str
    wording: Wording
    listing: Listing
    for_players: bool
    chapters: list[Chapter]
    has_chapters: bool
    brief: bool
    cut_short: bool
    rulings: list[RulingInForce]
    corrections: list[AuditRow]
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
