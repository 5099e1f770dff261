"""A whole fight as one voice tells it. Each format only lays this out."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Next, Round
from ...events.entries import Acted, Action, Began, Undone
from ..audit import said
from ..narration import Passage, narrate
from ..timeline import Timeline
from ..voice import Voice
from ..wording import Wording, capital
from .fortunes import Fortune, Fortunes


class Turn(Struct):
    """`who` is None for what happened on nobody's turn."""

    who: str | None
    passages: list[Passage] = []


class Chapter(Struct):
    """One round. Moments count the passages of the story, and it opens just after moment `start`."""

    title: str
    number: int
    start: int
    turns: list[Turn] = []


class Story(Struct):
    chapters: list[Chapter]
    cast: list[Fortune]
    moments: int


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
    name: str
    rulebook: str
    wording: Wording
    for_players: bool
    story: Story
    rulings: list[RulingInForce]
    corrections: list[Correction]
    seal: str

    @property
    def copy(self) -> str:
        return "Players' copy" if self.for_players else "GM's copy, with every secret"

    @property
    def rules(self) -> str:
        return f"{self.wording.game} ({self.rulebook})"


def tell(actions: Iterable[Action], voice: Voice) -> Story:
    """Group the passages by round and turn. One that says only that these have moved on gives way to the headings."""
    state, word = voice.state, capital(voice.wording.round)
    fortunes = Fortunes(voice)
    chapters = [Chapter(f"{word} 1", 1, 0)]
    moment = 0
    for action in actions:
        passage = narrate(action, voice)
        chapter, whose = chapters[-1], passage and passage.turn
        if state.round != chapter.number:
            chapters.append(Chapter(f"{word} {state.round}", state.round, moment))
        if passage and not passage.void and isinstance(action.command, (Next, Round)):
            if whose:
                _turn(chapter, whose)
            if chapter is chapters[-1] or passage.headline.tone == "strong":
                chapter, whose, passage = chapters[-1], voice.turn(state.turn), _without_heading(passage)
            elif passage.sentences[-1].tone == "strong":
                passage = replace(passage, sentences=passage.sentences[:-1])
        if passage:
            moment += 1
            _turn(chapter, whose).passages.append(passage)
        fortunes.follow(action, moment)
    if whose := voice.turn(state.turn):
        _turn(chapters[-1], whose)
    return Story(chapters, fortunes.close(moment), moment)


def _turn(chapter: Chapter, who: str | None) -> Turn:
    if not chapter.turns or chapter.turns[-1].who != who:
        chapter.turns.append(Turn(who))
    return chapter.turns[-1]


def _without_heading(passage: Passage) -> Passage | None:
    """What is left of a `next` or `round` once "Round 2 begins" or "It is Bran's turn" is taken out."""
    if passage.headline.tone not in ("strong", "quiet"):
        return passage
    if passage.sentences:
        return replace(passage, headline=passage.sentences[0], sentences=passage.sentences[1:])
    return passage if passage.dice else None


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
