"""What each audience sees of the fight as it stands."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine import Fight
from ...events.entries import Action
from ...events.rulebook import Wording
from ...projections.state import State
from ...projections.status import Status
from ...projections.telling.audit import said
from ...projections.telling.players import PlayersVoice, SeenStatus
from ...projections.telling.voice import Voice
from ...projections.timeline import edges_of, encounter_titles
from ..rendering import render
from .channel import Frame
from .story import Story, Telling


class Moment(Struct, frozen=True):
    """The fight after entry `head`. `undo` and `redo` say what each would do, or nothing if it cannot."""

    name: str
    head: int
    seal: str
    actions: Sequence[Action]
    state: State
    status: Status
    seen: SeenStatus
    wording: Wording
    house_rules: frozenset[str]
    undo: str
    redo: str


def moment_of(fight: Fight) -> Moment:
    """Each look takes in other programs' writes, so look again until none came between."""
    while True:
        timeline = fight.timeline
        stacks = timeline.stack, timeline.undone
        undo, redo = (f"#{stack[-1].number} {said(stack[-1])}" if stack else "" for stack in stacks)
        head, seal, actions = timeline.head, fight.seal, timeline.actions
        moment = Moment(
            fight.name,
            head,
            seal,
            actions,
            fight.state,
            fight.status(),
            fight.players_status(),
            fight.rules.system.wording,
            frozenset(fight.rules.book.rules),
            undo,
            redo,
        )
        if fight.seal == seal:
            return moment


def gm_frame(moment: Moment, story: Story) -> Frame:
    telling = story.follow(moment.actions, Voice(moment.wording, State()))
    parts: dict[str, str | int] = {
        "head": moment.head,
        "rulebook": f"Rules: {moment.status.rulebook}",
        "length": len(moment.actions),
        "encounters": render("encounters", titles=encounter_titles(moment.state), edges=edges_of(moment.actions)),
        "undo": moment.undo,
        "redo": moment.redo,
        "edition": telling.edition,
        "story": render("gm_story", page=telling.page()),
        **gm_board(moment.status, moment.wording),
    }
    return Frame(parts, telling)


def gm_board(status: Status, wording: Wording) -> dict[str, str]:
    return {
        "clock": render("clock", status=status, wording=wording),
        "board": render("gm_board", status=status, wording=wording),
    }


def players_frame(moment: Moment, story: Story) -> Frame:
    """The players' templates are handed the players' projection, and nothing else."""
    voice, seen = PlayersVoice(moment.wording, moment.state, moment.house_rules), moment.seen
    telling = story.follow(moment.actions, voice, {*voice.today.items(), moment.house_rules})
    parts: dict[str, str | int] = {
        "name": moment.name,
        "edition": telling.edition,
        "story": render("players_story", page=telling.page()),
        "clock": render("clock", status=seen, wording=moment.wording),
        "board": render("players_board", status=seen, wording=moment.wording),
    }
    return Frame(parts, telling)


def waiting_frame() -> Frame:
    """For players whose GM is showing no fight."""
    board = '<li class="empty">The GM is not showing a fight yet. This page will follow when there is one.</li>'
    return Frame({"name": "shieldlog", "edition": "", "story": "", "clock": "", "board": board}, Telling("", []))
