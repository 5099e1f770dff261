"""The passages grouped by encounter, round and turn. Words that only say that these move on give way to headings."""

from collections.abc import Iterable, Iterator, Mapping
from sys import maxsize

from msgspec import Struct
from msgspec.structs import replace

from ...events import commands
from ...events.entries import Action
from ...events.event_types import ActionsSpent, EncounterBegan, EquipmentDefined, Joined, RoundStarted, TurnEnded
from ..evolve import advance
from ..narration import Passage, narrate
from ..state import PARTY, State
from ..text import capital
from ..timeline import OPENINGS, beats, encounter_title
from ..voice import Sentence, Voice
from .combatant_summaries import Fortune, Fortunes, standing

Place = tuple[int, int]
"""An encounter, and a round of it."""


class Excerpt(Struct, frozen=True):
    first: Place = (1, 1)
    last: Place = (maxsize, maxsize)

    def beats(self, actions: Iterable[Action], state: State) -> Iterator[tuple[Action, Action]]:
        """Each beat within it, after its action. The caller moves the state through these; this, through the rest."""
        for action in actions:
            for beat in beats(action):
                place = place_of(beat, state)
                if place > self.last:
                    return
                if place < self.first:
                    advance(state, beat)
                else:
                    yield action, beat


def place_of(beat: Action, before: State) -> Place:
    opening = beat.events[0] if beat.events else None
    if type(opening) is EncounterBegan:
        return before.encounter + 1, 1
    return before.encounter, opening.round if type(opening) is RoundStarted else before.round


UNTOLD = OPENINGS | {EquipmentDefined}
UNTOLD_IN_MUSTER = UNTOLD | {Joined}
"""Until the first blow, the cast says who joins."""
TIMELESS = frozenset(
    {commands.Add, commands.AddMany, commands.Define, commands.Note, commands.Rule, commands.Encounter}
)
"""Commands that take no time in the story, and so no room in the chart."""


class Turn(Struct):
    """`who` is None on nobody's turn."""

    who: str | None
    opening: str
    passages: list[Passage] = []

    @property
    def title(self) -> str:
        return self.opening if self.passages else f"{self.opening} passes"


class Round(Struct):
    """Moments count what has happened, and it opens just after moment `start`. `standing` is as it ended."""

    title: str
    number: int
    start: int
    turns: list[Turn] = []
    standing: str = ""


class Ending(Struct, frozen=True):
    cast: list[Fortune]
    standing: str
    moments: int


class Chapter(Struct, frozen=True):
    """One encounter. `veterans` says how those of the chapter before came in, and `afterwards` begins with a rest."""

    number: int
    title: str
    veterans: str
    newcomers: list[Fortune]
    rounds: list[Round]
    ending: Ending
    afterwards: list[Passage]

    @property
    def is_blank(self) -> bool:
        """Nothing happened but that the party gathered."""
        return not any(round.turns for round in self.rounds) and all(who.side == PARTY for who in self.ending.cast)

    @property
    def has_ending(self) -> bool:
        return bool(self.ending.cast) and not self.is_blank


def tell(actions: Iterable[Action], voice: Voice, excerpt: Excerpt, whys: Mapping[int, str]) -> list[Chapter]:
    chapters: list[Chapter] = []
    draft: _Draft | None = None
    whys = dict(whys)
    for action, beat in excerpt.beats(actions, voice.state):
        encounter, round = place_of(beat, voice.state)
        if not draft or encounter != draft.number:
            if draft and (not (chapter := draft.close()).is_blank or voice.state.encounter_name):
                chapters.append(chapter)
            draft = _Draft(voice, *max(excerpt.first, (encounter, 1)), chapters[-1] if chapters else None)
        draft.take(action, beat, round, whys.pop(action.number, "") if _is_main(beat, action, whys) else "")
    return [*chapters, (draft or _Draft(voice, 1, 1, None)).close()]


def _is_main(beat: Action, action: Action, whys: Mapping[int, str]) -> bool:
    """A reason goes with the beat that holds the deed, or else with the first."""
    return action.number in whys and (
        ActionsSpent in map(type, beat.events) or ActionsSpent not in map(type, action.events)
    )


class _Draft:
    """A chapter as it is being told."""

    def __init__(self, voice: Voice, number: int, round: int, before: Chapter | None) -> None:
        self.number = number
        self._voice = voice
        self._veterans = {who.id for who in before.ending.cast} if before else set[str]()
        self._veterans_stood = ""
        self._fortunes = Fortunes(voice)
        self._rounds: list[Round] = []
        self._moment = 0
        self._open_round(round)
        self._mustering = round == 1
        self._action: Action | None = None
        self._mourned: set[str] = set()
        self._before_rest: Ending | None = None
        self._afterwards: list[Passage] = []

    def take(self, action: Action, beat: Action, round: int, why: str) -> None:
        voice, command, is_first = self._voice, type(action.command), self._action is None
        if action is not self._action and not is_first and self._passes(action):
            self._turn(voice.turn())
        if round != self._rounds[-1].number:
            self._close_round()
            self._open_round(round)
        self._action = action
        rested = self._ending() if command is commands.Rest and self._moment and not self._before_rest else None

        passage = narrate(beat, voice, omit=UNTOLD_IN_MUSTER if self._mustering and not why else UNTOLD)
        if is_first:
            self._admit_those_present()
        if passage and type(last := beat.events and beat.events[-1]) is TurnEnded and last.brought:
            passage = replace(passage, lead="As the turn ends, ")
        if why:
            passage = replace(passage or _as_said(action, voice), why=why)
        if passage:
            self._before_rest = self._before_rest or rested
            self._moment += command not in TIMELESS
            self._place(passage, ends_round=command is commands.Round)
        self._fortunes.follow(beat, self._moment)

    def close(self) -> Chapter:
        ending = self._before_rest or self._ending()
        title = encounter_title(self.number, self._voice.state.encounter_name)
        newcomers = [who for who in ending.cast if who.id not in self._veterans]
        return Chapter(self.number, title, self._veterans_stood, newcomers, self._rounds, ending, self._afterwards)

    def _admit_those_present(self) -> None:
        everyone = self._voice.state.combatants
        self._fortunes.admit(everyone.values())
        self._veterans_stood = standing(self._voice, [who for id, who in everyone.items() if id in self._veterans])

    def _passes(self, action: Action) -> bool:
        """Whether it ends, by the GM's word, a turn that the voice knows of."""
        voice, command = self._voice, action.command
        if type(command) is commands.Next:
            return not command.target and bool(voice.state.turn) and voice.sees(voice.state.turn)
        return type(command) is commands.Round and bool(voice.turn())

    def _place(self, passage: Passage, *, ends_round: bool) -> None:
        if passage.outcome:
            self._fight_on()
        if self._before_rest:
            self._afterwards.append(passage)
        else:
            self._turn(passage.turn, ends_round=ends_round).passages.append(passage)

    def _fight_on(self) -> None:
        """The muster is over, and any rest was only a pause."""
        if self._afterwards:
            self._turn(None).passages += self._afterwards
        self._mustering, self._before_rest, self._afterwards = False, None, []

    def _turn(self, who: str | None, *, ends_round: bool = False) -> Turn:
        turns = self._rounds[-1].turns
        if not turns or turns[-1].who != who:
            nobodys = f"As the {self._voice.wording.round} ends" if ends_round else "Meanwhile"
            turns.append(Turn(who, f"{who}'s turn" if who else nobodys if turns else ""))
        return turns[-1]

    def _open_round(self, number: int) -> None:
        self._rounds.append(Round(f"{capital(self._voice.wording.round)} {number}", number, self._moment))

    def _close_round(self) -> None:
        """Whoever is dead or gone is named in one standing, and then no more."""
        self._fight_on()
        if any(turn.passages for turn in self._rounds[-1].turns):
            everyone = self._voice.state.combatants.values()
            named = [who for who in everyone if not (who.gone and who.id in self._mourned)]
            self._rounds[-1].standing = standing(self._voice, named)
            self._mourned = {who.id for who in everyone if who.gone}

    def _ending(self) -> Ending:
        stood = standing(self._voice, self._voice.state.combatants.values())
        return Ending(self._fortunes.close(self._moment), stood, self._moment)


def _as_said(action: Action, voice: Voice) -> Passage:
    """For an action with a reason and no sentence."""
    return Passage(action.number, voice.state.round, voice.turn(), Sentence(action.said, "quiet"), None, [], [], [], [])
