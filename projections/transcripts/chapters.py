"""The paragraphs grouped by encounter, round and turn. Words that only say that these move on give way to headings."""

from collections.abc import Iterable, Iterator, Mapping
from sys import maxsize

from msgspec import Struct

from ... import events
from ...events.entries import Action
from ..evolve import advance
from ..narration import working_of
from ..state import State
from ..text import capital
from ..timeline import OPENINGS, encounter_title, split_by_turn
from ..voice import Sentence, Voice
from .combatant_summaries import Summaries, how_they_stand
from .paragraph import Paragraph
from .prose import tell
from .transcript import Chapter, Ending, RoundSection, TurnSection

Place = tuple[int, int]
"""An encounter, and a round of it."""


class Excerpt(Struct, frozen=True):
    """Which stretch of the timeline a transcript tells."""

    first: Place = (1, 1)
    last: Place = (maxsize, maxsize)

    def parts(self, actions: Iterable[Action], state: State) -> Iterator[tuple[Action, Action]]:
        """Each part within it, after its action. The caller moves the state through these; this, through the rest."""
        for action in actions:
            for part in split_by_turn(action):
                place = place_of(part, state)
                if place > self.last:
                    return
                if place < self.first:
                    advance(state, part)
                else:
                    yield action, part


def place_of(part: Action, before: State) -> Place:
    opening = part.events[0] if part.events else None
    if type(opening) is events.EncounterBegan:
        return before.encounter + 1, 1
    return before.encounter, opening.round if type(opening) is events.RoundStarted else before.round


UNTOLD = OPENINGS | {events.EquipmentDefined}
UNTOLD_AT_FIRST = UNTOLD | {events.Joined}
"""Until the first blow, the list of combatants says who joins."""
TIMELESS = frozenset({events.Add, events.AddMany, events.Define, events.Note, events.Rule, events.Encounter})
"""Commands that take no time in the story, and so no room in the chart."""


def tell_chapters(
    actions: Iterable[Action], voice: Voice, excerpt: Excerpt, whys: Mapping[int, str], *, working: bool
) -> list[Chapter]:
    """`working` adds each paragraph's dice and sums."""
    chapters: list[Chapter] = []
    draft: _ChapterDraft | None = None
    whys = dict(whys)
    for action, part in excerpt.parts(actions, voice.state):
        encounter, round = place_of(part, voice.state)
        if not draft or encounter != draft.number:
            chapter = draft and draft.close()
            if chapter and (not chapter.is_blank or voice.state.encounter_name):
                chapters.append(chapter)
            draft = _ChapterDraft(voice, *max(excerpt.first, (encounter, 1)), chapters[-1] if chapters else None)
        why = whys.pop(action.number) if action.number in whys and _is_main(part, action) else ""
        draft.take(action, part, round, why, working=working)
    return [*chapters, (draft or _ChapterDraft(voice, 1, 1, None)).close()]


def _is_main(part: Action, action: Action) -> bool:
    """A reason goes with the part that holds the deed, or else with the first."""
    return events.ActionsSpent in map(type, part.events) or events.ActionsSpent not in map(type, action.events)


class _ChapterDraft:
    """A chapter as it is being told."""

    def __init__(self, voice: Voice, number: int, round: int, before: Chapter | None) -> None:
        self.number = number
        self._voice = voice
        self._veterans = {who.id for who in before.ending.combatants} if before else set[str]()
        self._veterans_stood = ""
        self._summaries = Summaries(voice)
        self._rounds: list[RoundSection] = []
        self._step = 0
        self._open_round(round)
        self._before_first_blow = round == 1
        self._action: Action | None = None
        self._gone: set[str] = set()
        self._before_rest: Ending | None = None
        self._afterwards: list[Paragraph] = []

    def take(self, action: Action, part: Action, round: int, why: str, *, working: bool) -> None:
        voice, command, is_first = self._voice, type(action.command), self._action is None
        if action is not self._action and not is_first and self._passes(action):
            self._turn(voice.turn())
        if round != self._rounds[-1].number:
            self._close_round()
            self._open_round(round)
        self._action = action
        is_a_rest = events.Rested in map(type, part.events)
        rested = self._ending() if is_a_rest and self._step and not self._before_rest else None

        paragraph, result = tell(part, voice, UNTOLD_AT_FIRST if self._before_first_blow and not why else UNTOLD)
        if is_first:
            self._admit_those_present()
        paragraph.why = why
        if working and result:
            paragraph.dice, _, paragraph.working = working_of(voice, result.told)
        if paragraph.is_blank and why:
            paragraph.deed = Sentence(action.said, "quiet")
        if not paragraph.is_blank:
            last = part.events[-1] if part.events else None
            if type(last) is events.TurnEnded and last.brought:
                paragraph.lead = "As the turn ends:"
            self._before_rest = self._before_rest or rested
            if command not in TIMELESS:
                self._step += 1
            self._place(paragraph, ends_round=command is events.Round)
        self._summaries.follow(part, result, self._step)

    def close(self) -> Chapter:
        ending = self._before_rest or self._ending()
        title = encounter_title(self.number, self._voice.state.encounter_name)
        newcomers = [who for who in ending.combatants if who.id not in self._veterans]
        return Chapter(self.number, title, self._veterans_stood, newcomers, self._rounds, ending, self._afterwards)

    def _admit_those_present(self) -> None:
        everyone = self._voice.state.combatants
        self._summaries.admit(everyone.values())
        veterans = [who for id, who in everyone.items() if id in self._veterans]
        self._veterans_stood = how_they_stand(self._voice, veterans)

    def _passes(self, action: Action) -> bool:
        """Whether it ends, by the GM's word, a turn that the voice knows of."""
        voice, command = self._voice, action.command
        if type(command) is events.Next:
            return not command.target and bool(voice.state.turn) and voice.sees(voice.state.turn)
        return type(command) is events.Round and bool(voice.turn())

    def _place(self, paragraph: Paragraph, *, ends_round: bool) -> None:
        if paragraph.is_fighting:
            self._fight_on()
        if self._before_rest:
            self._afterwards.append(paragraph)
        else:
            told = self._turn(paragraph.turn, ends_round=ends_round).paragraphs
            if not (told and told[-1].take_in(paragraph)):
                told.append(paragraph)

    def _fight_on(self) -> None:
        """The fight has begun, and any rest was only a pause."""
        if self._afterwards:
            self._turn(None).paragraphs += self._afterwards
        self._before_first_blow, self._before_rest, self._afterwards = False, None, []

    def _turn(self, who: str | None, *, ends_round: bool = False) -> TurnSection:
        turns = self._rounds[-1].turns
        if not turns or turns[-1].who != who:
            if who:
                opening = f"{who}'s turn"
            elif turns:
                opening = f"As the {self._voice.wording.round} ends" if ends_round else "Meanwhile"
            else:
                opening = ""
            turns.append(TurnSection(who, opening))
        return turns[-1]

    def _open_round(self, number: int) -> None:
        self._rounds.append(RoundSection(f"{capital(self._voice.wording.round)} {number}", number, self._step))

    def _close_round(self) -> None:
        """Whoever is dead or gone is named in one standing, and then no more."""
        self._fight_on()
        if self._rounds[-1].paragraphs:
            everyone = self._voice.state.combatants.values()
            named = [who for who in everyone if not (who.gone and who.id in self._gone)]
            self._rounds[-1].standing = how_they_stand(self._voice, named)
            self._gone = {who.id for who in everyone if who.gone}

    def _ending(self) -> Ending:
        """Its standing leaves out the foes who are dead or gone, which a recap has just told."""
        everyone = self._voice.state.combatants.values()
        stood = how_they_stand(self._voice, [who for who in everyone if who.in_party or not who.gone])
        return Ending(self._summaries.close(self._step), stood, self._step)
