"""What the prompt shows of the fight: its label, the toolbar, and news of what other programs write."""

from contextlib import suppress

from prompt_toolkit.utils import get_cwidth

from ...engine import Fight
from ...events.refusal import Refusal
from ...events.rulebook import Wording
from ...projections.audit import said
from ...projections.state import State
from ...projections.status import Card, Status
from ...projections.styled_text import Line, bar, conditions_of, line
from ...projections.text import capital, counted, printable
from ..session import Session

MOST_NEWS = 10


class FightView:
    """The fight as last seen. The screen is drawn from this at every key, so drawing never waits for the file."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._fight: Fight | None = None
        self._head = 0
        self._began: object = None
        self._seen: tuple[Status, State] | None = None

    def look(self) -> None:
        self._fight, self._seen = None, None
        with suppress(Refusal):  # no fight, or none that can be read: the next command will say which
            fight = self._session.fight
            self._fight, self._head, self._seen = fight, fight.head, (fight.status(), fight.state)
            self._began = fight.timeline.began

    def news(self) -> list[Line]:
        """The entries written since the last look."""
        try:
            timeline = self._fight and self._fight.timeline
        except Refusal:
            return []
        if timeline and timeline.began is not self._began:
            self.look()
            return [line(f"Meanwhile, {self._session.path} was replaced by another version.", "warning")]
        if not timeline or not (entries := timeline.entries[self._head :]):
            return []
        self.look()
        earlier = [line(f"Meanwhile, {len(entries) - MOST_NEWS} entries that `audit` lists, then:", "warning")]
        told = [line(f"Meanwhile, #{entry.number}: {said(entry)}", "warning") for entry in entries[-MOST_NEWS:]]
        return earlier + told if len(entries) > MOST_NEWS else told

    def label(self) -> str:
        if not self._fight or not self._seen:
            return "shieldlog> "
        return f"{self._seen[0].turn or self._fight.name}> "

    def toolbar(self, width: int) -> list[Line]:
        if not self._fight or not self._seen:
            return [line("No fight yet: new starts one, use chooses one, and demo plays one.", "quiet")]
        return toolbar_lines(*self._seen, self._fight.rules.system.wording, width)


MOST_LINES = 4
GAP = " | "
LEAST_CELL = len(f"A 1+1{GAP}")


def toolbar_lines(status: Status, state: State, wording: Wording, width: int) -> list[Line]:
    """As many as fit, from whoever has the turn if not all do."""
    cards = [card for card in status.combatants if not state.combatants[card.id].gone]
    title = line(f"{capital(wording.round)} {status.round}", "strong")
    if status.encounter > 1:
        title += line(f" of {printable(status.encounter_name) or f'encounter {status.encounter}'}", "strong")
    if cards:
        title += line(" " + "+".join(map(wording.short, _pools(cards, wording))), "quiet")
    if hint := _hint(status, state, wording):
        title += line(f" ({hint})", "quiet")
    cells = [_cell(card, status.turn, wording) for card in cards]
    lines = _wrapped([title, *cells], width)
    if len(lines) > MOST_LINES:
        start = next((index for index, card in enumerate(cards) if card.name == status.turn), 0)
        shown = (cells[start:] + cells[:start])[: MOST_LINES * width // LEAST_CELL]
        while len(lines) > MOST_LINES and shown:
            shown.pop()
            lines = _wrapped([title, *shown, line(f"{len(cells) - len(shown)} more", "quiet")], width)
    return lines


def _hint(status: Status, state: State, wording: Wording) -> str:
    if status.turn:
        card = next(card for card in status.combatants if card.name == status.turn)
        left = card.figures.get(f"{wording.action}s")
        return f"{counted(left, wording.action)} left" if isinstance(left, int) else ""
    if not status.combatants:
        return "add NAME brings someone in"
    return f"next starts {wording.round} {status.round + 1}" if state.turns_kept else "next starts the turns"


def _pools(cards: list[Card], wording: Wording) -> list[str]:
    """The game's, but for one that passes and is empty."""
    held = {name for card in cards for name, pool in card.pools.items() if pool.now or name not in wording.passing}
    return [name for name in wording.pools if name in held]


def _cell(card: Card, turn: str | None, wording: Wording) -> Line:
    spans = line(f">{card.name}", "strong") if card.name == turn else line(card.name)
    spans += line(" " + "+".join(str(card.pools[name].now) for name in _pools([card], wording)), "quiet")
    if card.shield:
        spans += line(f" {bar(card.shield.now, card.shield.max)}", "harm" if card.shield.broken else "shield")
    if conditions := conditions_of(card, wording):
        spans += line(f" {conditions}", "warning")
    return [(printable(text), tone) for text, tone in spans]


def _wrapped(cells: list[Line], width: int) -> list[Line]:
    lines: list[Line] = []
    room = 0
    for cell in cells:
        size = sum(get_cwidth(text) for text, _ in cell)
        if len(GAP) + size <= room:
            lines[-1] += line(GAP, "quiet") + cell
            room -= len(GAP) + size
        else:
            lines.append(list(cell))
            room = width - 1 - size
    return lines
