"""CSV, a row for each event, as a spreadsheet wants it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import msgspec

from ...events import shields, working
from ...events.entries import Action
from ...events.event import Event, Working
from ..evolve import CHANGES
from ..narration import HEADLINES, working_of
from ..sentences import SENTENCES
from ..voice import Voice
from ..wording import printable

COLUMNS = ("action", "round", "turn", "event", "who", "other", "item", "what", "amount", "outcome", "text")
GM_COLUMNS = (*COLUMNS, "stored")

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the local code page."""

# Where a semicolon is the separator, a spreadsheet starts a new cell after each one, inside quotes or not.
FORMULA = re.compile(r'(?:^|;)[\s"]*(?=[=+\-@])')

Row = list[str | int | None]


def spreadsheet(actions: Iterable[Action], voice: Voice, *, for_players: bool) -> str:
    sheet = io.StringIO()
    sheet.write(BYTE_ORDER_MARK)
    writer = csv.writer(sheet)
    writer.writerow(COLUMNS if for_players else GM_COLUMNS)
    rows = _Rows(voice, stored=not for_players)
    for action in actions:
        writer.writerows(rows.of(action))
    return sheet.getvalue()


def _cell(words: str) -> str:
    """An apostrophe keeps a spreadsheet from reading what follows as a formula."""
    words = printable(words)
    return words if words[:1].isalnum() and ";" not in words else FORMULA.sub(r"\g<0>'", words)


@cache
def _fields(kind: type[Event]) -> tuple[str, ...]:
    """Which of an event's fields fill the columns who, other, item, what and amount."""
    sources = (
        ("who",),
        () if issubclass(kind, Working) else ("target", "owner", "against", "by"),
        ("item",),
        ("name",) if kind is working.Rolled else ("pool", "stat", "condition", "manner", "response", "what"),
        ("damage",) if kind is shields.ShieldStruck else ("amount", "stopped"),
    )
    return tuple([next((field for field in fields if field in kind.__struct_fields__), "") for fields in sources])


class _Rows:
    def __init__(self, voice: Voice, *, stored: bool) -> None:
        self._voice = voice
        self._stored = stored
        self._name = cache(_cell)

    def of(self, action: Action) -> Iterator[Row]:
        voice, state, number = self._voice, self._voice.state, 0
        if action.void and (aside := voice.aside(action)):
            yield [voice.number(action), state.round, None, "void", *[None] * 6, _cell(aside.text), None]
        for event in action.events:
            kind = type(event)
            if kind in CHANGES:
                CHANGES[kind](state, event)
            if voice.tells(event):
                number = number or voice.number(action)
                yield self._row(number, event, action.outcome if kind in HEADLINES else None)

    def _row(self, number: int, event: Any, outcome: str | None) -> Row:
        voice, name = self._voice, self._name
        who, other, item, what, amount = [field and getattr(event, field) for field in _fields(type(event))]
        if type(event) is working.Rolled and len(event.faces) == 1:
            amount = event.faces[0]
        if who and voice.vague_health(who):
            what = amount = None
        turn = voice.turn(voice.state.turn)
        row: Row = [
            number,
            voice.state.round,
            turn and name(turn),
            event.__struct_config__.tag,
            who and name(voice.name(who)),
            other and name(voice.name(other)),
            item and name(voice.item(who, item)),
            what and name(what),
            amount or None,
            outcome,
            self._text(event),
        ]
        if self._stored:
            stored = printable(msgspec.json.encode(event).decode())
            row.append(_cell(stored) if ";" in stored else stored)
        return row

    def _text(self, event: Event) -> str | None:
        if teller := SENTENCES.get(type(event)):
            sentence = teller(self._voice, event)
            return sentence and _cell(sentence.text)
        if isinstance(event, Working):
            return _cell(working_of(self._voice, [event])[2][0])
        return None
