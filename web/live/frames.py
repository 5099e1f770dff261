"""What each audience sees of the fight as it stands."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine import Fight
from ...events.entries import Action
from ...events.rulebook import Wording
from ...projections.audit import said
from ...projections.players_view import PlayersVoice, SeenStatus
from ...projections.state import State
from ...projections.status import Status
from ...projections.timeline import corrected_in, encounter_edges, encounter_titles
from ...projections.voice import Voice
from ..console.pane import pane
from ..rendering import render
from .story import Story, Telling
from .streams import Frame


class Snapshot(Struct, frozen=True):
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
    dice: str
    pane: str


def snapshot_of(fight: Fight) -> Snapshot:
    """Each look takes in other programs' writes, so look again until none came between."""
    while True:
        timeline = fight.timeline
        stacks = timeline.stack, timeline.undone
        undo, redo = (f"#{stack[-1].number} {said(stack[-1])}" if stack else "" for stack in stacks)
        head, seal, actions = timeline.head, fight.seal, timeline.actions
        snapshot = Snapshot(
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
            fight.dice,
            pane(fight, {})["html"],
        )
        if fight.seal == seal:
            return snapshot


def gm_frame(snapshot: Snapshot, story: Story) -> Frame:
    corrected = corrected_in(snapshot.actions)
    telling = story.follow(snapshot.actions, Voice(snapshot.wording, State(), corrected), {tuple(corrected.items())})
    parts: dict[str, str | int] = {
        "head": snapshot.head,
        "name": snapshot.name,
        "dice": snapshot.dice,
        "pane": snapshot.pane,
        "turn": f"{snapshot.state.encounter}/{snapshot.state.round}/{snapshot.state.turn}",
        "result": result_html(telling),
        "length": len(snapshot.actions),
        "encounters": render(
            "encounters", titles=encounter_titles(snapshot.state), edges=encounter_edges(snapshot.actions)
        ),
        "undo": snapshot.undo,
        "redo": snapshot.redo,
        "edition": telling.edition,
        "story": render("gm_story", page=telling.page()),
        **gm_board(snapshot.status, snapshot.wording),
    }
    return Frame(parts, telling)


def result_html(telling: Telling) -> str:
    """The newest passage that says more than whose turn it is."""
    newest = (told for _, told, _ in telling.page() if not told.signpost)
    return render("result", told=next(newest, None))


def gm_board(status: Status, wording: Wording) -> dict[str, str]:
    return {
        "clock": render("clock", status=status, wording=wording),
        "board": render("gm_board", status=status, wording=wording),
    }


def players_frame(snapshot: Snapshot, story: Story) -> Frame:
    """The players' templates are handed the players' projection, and nothing else."""
    voice, seen = PlayersVoice(snapshot.wording, snapshot.state, snapshot.house_rules), snapshot.seen
    telling = story.follow(snapshot.actions, voice, {*voice.today.items(), snapshot.house_rules})
    parts: dict[str, str | int] = {
        "name": snapshot.name,
        "edition": telling.edition,
        "story": render("players_story", page=telling.page()),
        "clock": render("clock", status=seen, wording=snapshot.wording),
        "board": render("players_board", status=seen, wording=snapshot.wording),
    }
    return Frame(parts, telling)


def waiting_frame() -> Frame:
    """For players whose GM is showing no fight."""
    board = '<li class="empty">The GM is not showing a fight yet. This page will follow when there is one.</li>'
    return Frame({"name": "shieldlog", "edition": "", "story": "", "clock": "", "board": board}, Telling("", []))
