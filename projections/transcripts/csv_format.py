"""CSV, a row for each event, as a spreadsheet wants it."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from ... import events
from ...events.entries import Action
from ...events.event_types import Bookkeeping, EncounterBegan, Event, Working
from ..evolve import evolve
from ..narration import working_of
from ..rolls import is_headline
from ..sentences import sentence_for
from ..text import legible, printable
from ..voice import Voice
from .chapters import Excerpt

COLUMNS = ("action", "round", "turn", "event", "who", "other", "item", "what", "amount", "outcome", "text")
NO_PARTICULARS = ("",) * 5

BYTE_ORDER_MARK = "\ufeff"
"""Without it, Excel reads UTF-8 as the local code page."""

# Where a semicolon is the separator, a spreadsheet starts a new cell after each one, inside quotes or not.
FORMULA = re.compile(r'(?:^|;)[\s"]*(?=[=+\-@])')

Row = tuple[object, ...]


def as_csv(actions: Iterable[Action], voice: Voice, excerpt: Excerpt, whys: Mapping[int, str]) -> str:
    """Players get a row only for an event that is put into words, and their passages are counted afresh."""
    sheet = io.StringIO()
    sheet.write(BYTE_ORDER_MARK)
    writer = csv.writer(sheet)
    writer.writerow(COLUMNS)
    told, whys = 0, dict(whys)
    for action, part in excerpt.parts(actions, voice.state):
        number = voice.number(action) or told + 1
        if why := whys.pop(action.number, ""):
            writer.writerow(_remark(number, voice, "why", why))
        if rows := _rows(part, number, voice):
            told += 1
            writer.writerows(rows)
    return sheet.getvalue()


def _remark(number: int, voice: Voice, kind: str, text: str) -> Row:
    return number, voice.state.round, _name(voice.turn() or ""), kind, *NO_PARTICULARS, "", _cell(legible(text))


def _rows(action: Action, number: int, voice: Voice) -> list[Row]:
    state, heard = voice.state, voice.hears(action)
    if action.void and (aside := voice.aside(action)):
        return [_remark(number, voice, "void", aside.text)]
    turn = _name(voice.turn() or "")
    rows: list[Row] = []
    for event in action.events:
        evolve(state, event)
        if isinstance(event, (Bookkeeping, EncounterBegan)):
            turn = _name(voice.turn() or "")
        if heard and voice.tells(event) and ((text := _text(event, voice)) or not voice.for_players):
            outcome = action.outcome if is_headline(event) else ""
            tag = event.__struct_config__.tag
            rows.append((number, state.round, turn, tag, *_particulars(event, voice), outcome, text))
    return rows


def _text(event: Event, voice: Voice) -> str:
    if sentence := sentence_for(voice, event):
        return _cell(legible(sentence.text))
    if isinstance(event, Working):
        _, _, steps = working_of(voice, [event])
        return _cell(legible("".join(steps)))
    return ""


def _particulars(event: Event, voice: Voice) -> Row:
    """The columns who, other, item, what and amount."""
    who: str = getattr(event, "who", "")
    if not who:
        return NO_PARTICULARS
    other, item, what, amount = [getattr(event, field, "") for field in _fields(type(event))]
    if other and not voice.sees(other):
        other = next(filter(voice.sees, getattr(event, "others", ())), other)
    if not voice.knows(who):
        what = amount = ""
    elif isinstance(event, events.Rolled):
        what, amount = event.name, event.faces[0] if len(event.faces) == 1 and event.by != "sum" else ""
    names = (voice.name(who), other and voice.name(other), item and voice.item(who, item), what)
    return *map(_name, names), amount or ""


@cache
def _fields(kind: type[Event]) -> tuple[str, ...]:
    """Which of an event's fields fill the columns other, item, what and amount."""
    sources = (
        () if issubclass(kind, Working) else ("target", "owner", "against", "by"),
        ("item",),
        ("pool", "stat", "condition", "manner", "response", "what"),
        ("amount", "damage", "stopped", "frames", "feet"),
    )
    return tuple([next((field for field in fields if field in kind.__struct_fields__), "") for fields in sources])


def _cell(words: str) -> str:
    """An apostrophe keeps a spreadsheet from reading what follows as a formula."""
    if words[:1].isalnum() and ";" not in words:
        return words
    return FORMULA.sub(r"\g<0>'", words)


@lru_cache(maxsize=1024)
def _name(words: str) -> str:
    return _cell(printable(words))
