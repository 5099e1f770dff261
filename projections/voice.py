"""Narration asks its voice for every name and number. This is the GM's: the players' is in `players_view.py`."""

from collections.abc import Container, Iterable, Mapping, Sequence

from msgspec import Struct

from ..events.commands import Note
from ..events.entries import Action
from ..events.event_types import Event, Tone
from ..events.rulebook import Wording
from .state import Pool, State
from .text import listed_briefly, listed_by_kind


class Sentence(Struct, frozen=True, gc=False, omit_defaults=True):
    """`gauge` is the health of the item spoken of, for a bar.

    A `minor` sentence is left out of short replies, and a quiet one out of transcripts. There it has the `subject` that
    it may share with its neighbours, and is `notable` if it is a turning point, which every recap keeps.
    """

    text: str
    tone: Tone = "plain"
    gauge: Pool | None = None
    minor: bool = False
    notable: bool = False
    subject: str = ""


NO_ACTION = Action(0, Note(""), "", 0)


class Voice:
    """The GM's voice, which holds nothing back. `state` follows the events of `action` as they are told."""

    for_players = False

    def __init__(self, wording: Wording, state: State, corrected: Mapping[int, tuple[int, ...]] = {}) -> None:
        self.wording = wording
        self.state = state
        self.corrected = corrected
        """For an action that has been corrected with --now, the corrections that it is to point to."""
        self.action = NO_ACTION
        self.in_prose = self._counts_kinds = False
        self._kinds: Container[str] = ()

    def speak_in_prose(self, bestiary: Iterable[str], *, brief: bool) -> None:
        """A foe who goes by a name in the bestiary is then "the troll", whatever it really is.

        In brief it does not matter which of a kind is meant, so several are "two wolves".
        """
        self.in_prose, self._counts_kinds = True, brief
        self._kinds = {name.lower() for name in bestiary}

    def parts(self, action: Action) -> list[Action]:
        """The stretches of an action that are each told as a passage."""
        return [action]

    def sees(self, who: str) -> bool:
        return True

    def knows(self, who: str) -> bool:
        """Whether this combatant's numbers may be exact."""
        return True

    def hears(self, action: Action) -> bool:
        """Whether to tell this action, which is the next, at all."""
        self.action = action
        return True

    def tells(self, event: Event) -> bool:
        return True

    def keeps_back(self, who: str, term: str) -> bool:
        """Whether this term of one of their sums is left out of its total."""
        return False

    def signpost(self) -> Sentence | None:
        """What to say of an action that only moved the turn."""
        if turn := self.turn():
            return Sentence(f"It is {turn}'s turn.", "quiet")
        return Sentence(f"Nobody is left to act in this {self.wording.round}.", "quiet")

    def aside(self, action: Action) -> Sentence | None:
        """What to say of an action that has no sentence of its own."""
        if action.void:
            return Sentence(f"Void: {action.said}. {action.void}", "warning")
        return Sentence(f"{action.said}: nothing changes.", "quiet")

    def name(self, who: str) -> str:
        name = self.label(who)
        is_a_kind = self._kinds and name.lower() in self._kinds and not self.state.combatants[who].in_party
        return f"the {name.lower()}" if is_a_kind else name

    def listing(self, names: Sequence[str]) -> str:
        return listed_by_kind(names, self._kinds) if self._counts_kinds else listed_briefly(names)

    def label(self, who: str) -> str:
        """Their name as it stands in a list."""
        return self.state.combatants[who].name

    def whose_turn(self) -> str:
        """The id of whoever is said to have the turn."""
        return self.state.turn

    def turn(self) -> str | None:
        return self.label(who) if (who := self.whose_turn()) else None

    def number(self, action: Action) -> int:
        """Asked once for each passage that is told."""
        return action.number

    def item(self, who: str, item: str) -> str:
        return self.state.combatants[who].items[item].title

    def equipment(self, who: str) -> list[str]:
        them = self.state.combatants[who]
        held = [self.item(who, item) for item in them.hands]
        return [*held, f"{them.armour_name or 'armour'} {them.armour}"] if them.armour and self.knows(who) else held

    def conditions(self, who: str) -> list[str]:
        return list(self.state.combatants[who].conditions)

    def vague_health(self, who: str) -> str:
        """A word in place of this combatant's numbers, or nothing if they may be exact."""
        return ""

    def vague_wear(self, who: str, item: str) -> str:
        return ""
