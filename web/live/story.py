"""The timeline's passages, kept up to date by telling only what changed."""

from collections.abc import Sequence, Set
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action
from ...projections.aloud import aloud
from ...projections.narration import Passage, story
from ...projections.state_cache import RewindableFold
from ...projections.transcripts.join_sentences import clauses
from ...projections.voice import Sentence, Voice

PAGE = 30
"""Passages sent at once."""


class Telling(Struct, frozen=True):
    """The `edition` lasts while passages are only added to one encounter, so a page may keep those that it has."""

    edition: str
    passages: Sequence[Passage]
    encounter: int = 1

    def page(self, end: int | None = None) -> list[tuple[int, Passage, bool]]:
        """The passages before `end`, newest first, each with its place and whether it opens a round.

        The newest page holds only the present encounter.
        """
        passages = self.passages
        encounter = self.encounter if end is None else 0
        end = len(passages) if end is None else min(end, len(passages))
        return [
            (place, passages[place], passages[place].round != (passages[place - 1].round if place else 1))
            for place in reversed(range(max(0, end - PAGE), end))
            if passages[place].encounter >= encounter
        ]


class Story:
    def __init__(self) -> None:
        self._telling = Telling(token_hex(4), [])
        self._premise: Set[object] = frozenset()
        self._trail = RewindableFold()
        self._told = [0]
        """How many passages the first so many actions make."""

    def follow(self, actions: Sequence[Action], voice: Voice, premise: Set[object] = frozenset()) -> Telling:
        """`premise` holds the facts of today that shape how the past is told. If one falls, all is told again."""
        old = self._telling
        start = self._trail.rewind(actions if premise >= self._premise else ())
        del self._told[start + 1 :]
        kept = self._told[start]
        passages = list(old.passages[:kept])
        voice.state = self._trail.state
        for action in self._trail.take(actions[start:]):
            passages += [gathered(aloud(passage, voice), voice) for passage in story([action], voice)]
            self._told.append(len(passages))
        encounter = self._trail.state.encounter
        grew = encounter == old.encounter and passages[kept : len(old.passages)] == old.passages[kept:]
        self._premise = premise
        self._telling = Telling(old.edition if grew else token_hex(4), passages, encounter)
        return self._telling


def gathered(passage: Passage, voice: Voice) -> Passage:
    """So four lines are "Orc1, Orc2, Orc3 and Orc4 lose 5 HP (11/16)". The `voice` has just told the passage."""
    said = [passage.headline, *[each for each in passage.sentences if not each.minor]]
    if len({each.text.rpartition(" ")[2] for each in said}) == len(said):
        return passage
    names = [voice.name(id) for id in voice.state.combatants]
    lines: list[Sentence] = []
    unfinished = False
    for clause in clauses([replace(each, subject=_subject(each, names)) for each in said]):
        text = clause.text + clause.stop
        if unfinished:
            lines[-1] = replace(lines[-1], text=f"{lines[-1].text} {text}")
        else:
            lines.append(Sentence(text, clause.tone, clause.gauge))
        unfinished = clause.stop not in ("", ".")
    return replace(passage, headline=lines[0], sentences=lines[1:])


def _subject(sentence: Sentence, names: list[str]) -> str:
    """One with a gauge keeps a line to itself."""
    fitting = [name for name in names if sentence.text.startswith(f"{name} ") and not sentence.gauge]
    return max(fitting, key=len, default="")
