"""A fight, or a part of one, as one voice tells it. Each format only lays this out."""

from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from ...events.entries import Acted, Began, Undone
from ...events.rulebook import Wording
from ..audit import said
from ..narration import Passage
from ..text import counted, roll_call
from ..timeline import Timeline
from ..voice import Sentence
from .chapters import Chapter
from .combatant_summaries import Fortune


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


HEADS = ("Name", "Blocks made", "Damage stopped", "Damage taken", "At the end")
UNKNOWN = "?"
STOPPED = "Damage stopped is what shields and armour kept off, of the blows whose damage was rolled."


def side_of(fortune: Fortune) -> str:
    return ", ".join([fortune.side, *fortune.secrets])


def ending_of(fortune: Fortune) -> str:
    shields = [f"{shield.name} {shield.reading}" for shield in fortune.shields.values()]
    return "; ".join([", ".join(dict.fromkeys([fortune.health.reading, *fortune.conditions])), *shields])


def closing_row(fortune: Fortune) -> list[str]:
    figures = [UNKNOWN if figure is None else str(figure) for figure in (fortune.stopped, fortune.taken)]
    return [fortune.name, str(fortune.blocks), *figures, ending_of(fortune)]


def who_fought(chapter: Chapter) -> str:
    sides = [roll_call([who.name for who in side]) for _, side in groupby(chapter.ending.cast, lambda who: who.side)]
    return f"{' against '.join(sides)}." if sides else ""


def highlights(chapter: Chapter) -> Iterator[tuple[str, list[Sentence]]]:
    """Each passage that mattered, with the harm that it did. The first of a round says which that is."""
    stretches = [(round.title, [each for turn in round.turns for each in turn.passages]) for round in chapter.rounds]
    for when, passages in (*stretches, ("Afterwards", chapter.afterwards)):
        for place, passage in enumerate(filter(_mattered, passages)):
            upshot = [each for each in passage.sentences if each.notable or each.tone == "harm"]
            yield "" if place else when, [passage.headline, *upshot]


def last_standing(chapter: Chapter) -> str:
    """The recap tells a rest before this, which is how they stood when the fight was over."""
    stood = chapter.ending.standing
    return stood and f"{'Before the rest' if chapter.afterwards else 'At the end'}: {stood}."


def _mattered(passage: Passage) -> bool:
    return passage.headline.notable or any(sentence.notable for sentence in passage.sentences)


def verdict(chapter: Chapter, wording: Wording) -> str:
    cast = chapter.ending.cast
    sides, standing = {who.side for who in cast}, {who.side for who in cast if not who.out}
    if len(sides) < 2:
        return ""
    rounds = max([round.number for round in chapter.rounds if round.turns], default=chapter.rounds[0].number)
    if len(standing) > 1:
        result = f"{'neither' if len(sides) == 2 else 'no'} side has won"
    else:
        result = f"the field is left to the {standing.pop()}" if standing else "nobody is left standing"
    return f"After {counted(rounds, wording.round)} {result}."
