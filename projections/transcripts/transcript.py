"""What a transcript holds, and its words for who fought, what mattered and how it ended. A format only lays it out."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from ...events.rulebook import Wording
from ..audit import AuditRow
from ..narration import Passage
from ..state import PARTY
from ..text import counted, listed_briefly
from ..timeline import Timeline
from ..voice import Sentence
from .combatant_summaries import Summary


class TurnSection(Struct):
    """`who` is None on nobody's turn."""

    who: str | None
    opening: str
    passages: list[Passage] = []

    @property
    def title(self) -> str:
        return self.opening if self.passages else f"{self.opening} passes"


class RoundSection(Struct):
    """It opens just after step `start` of the chart. `standing` says how everyone stood as it ended."""

    title: str
    number: int
    start: int
    turns: list[TurnSection] = []
    standing: str = ""

    @property
    def passages(self) -> list[Passage]:
        return [passage for turn in self.turns for passage in turn.passages]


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
    afterwards: list[Passage]

    @property
    def is_blank(self) -> bool:
        """Nothing happened but that the party gathered."""
        only_party = all(who.side == PARTY for who in self.ending.combatants)
        return only_party and not any(round.turns for round in self.rounds)

    @property
    def has_ending(self) -> bool:
        return bool(self.ending.combatants) and not self.is_blank

    def who_fought(self) -> str:
        by_side = groupby(self.ending.combatants, lambda who: who.side)
        sides = [listed_briefly([who.name for who in side]) for _, side in by_side]
        return f"{' against '.join(sides)}." if sides else ""

    def highlights(self) -> Iterator[tuple[str, list[Sentence]]]:
        """Each passage that mattered, with the harm that it did. The first of a round says which that is."""
        for when, passages in [*[(each.title, each.passages) for each in self.rounds], ("Afterwards", self.afterwards)]:
            mattered = [each for each in passages if any(said.notable for said in (each.headline, *each.sentences))]
            for place, passage in enumerate(mattered):
                upshot = [each for each in passage.sentences if each.notable or each.tone == "harm"]
                yield "" if place else when, [passage.headline, *upshot]

    def verdict(self, wording: Wording) -> str:
        sides = {who.side for who in self.ending.combatants}
        standing = {who.side for who in self.ending.combatants if not who.out}
        if len(sides) < 2:
            return ""
        rounds = max([round.number for round in self.rounds if round.turns], default=self.rounds[0].number)
        if len(standing) > 1:
            result = "neither side has won" if len(sides) == 2 else "no side has won"
        else:
            result = f"the field is left to the {standing.pop()}" if standing else "nobody is left standing"
        return f"After {counted(rounds, wording.round)} {result}."

    def last_standing(self) -> str:
        """The recap tells a rest before this, which is how they stood when the fight was over."""
        when = "Before the rest" if self.afterwards else "At the end"
        return f"{when}: {self.ending.standing}." if self.ending.standing else ""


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
