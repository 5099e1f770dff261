"""Every entry of the log, the undone and revised too, with who, when and why."""

from msgspec import Struct

from ..events.entries import Acted, AnyEntry, Began, Revised, Undone
from .styled_text import Line, line
from .text import listed, numbered
from .timeline import Timeline, corrected_in


class AuditRow(Struct, frozen=True, gc=False):
    """`fate` is empty for an entry that stands as it was made, and `givers` unless a seat took part."""

    number: int
    type: str
    at: str
    by: str
    version: str
    said: str
    why: str
    fate: str
    givers: dict[str, str] = {}

    @property
    def when(self) -> str:
        return f"{self.at[:16].replace('T', ' ')} UTC"


def audit(timeline: Timeline) -> list[AuditRow]:
    fates = {entry.number: "undone" for entry in timeline.entries if isinstance(entry, (Acted, Revised))}
    for entry in timeline.stack:
        fates[entry.number] = ""
        if isinstance(entry, Revised):
            for action in entry.actions:
                if action.number != entry.number:
                    fates[action.number] = (
                        f"void since {entry.number}" if action.void else f"corrected by {entry.number}"
                    )
            if entry.retracted is not None:
                fates[entry.retracted] = f"retracted by {entry.number}"
    for number, corrections in corrected_in(timeline.actions).items():
        fates[number] = f"corrected in {numbered(corrections)}"
    return [_row(entry, said(entry), fates.get(entry.number, "")) for entry in timeline.entries]


def corrections(timeline: Timeline) -> list[AuditRow]:
    """Every revision, correction, undo and redo. An undo also says what it took back."""
    rows: list[AuditRow] = []
    for entry in timeline.entries:
        if isinstance(entry, Undone):
            taken = "; ".join([said(timeline.entries[number - 1]) for number in entry.entries])
            rows.append(_row(entry, f"{said(entry)}: {taken}"))
        elif not isinstance(entry, Began) and (not isinstance(entry, Acted) or entry.action.instead):
            rows.append(_row(entry, said(entry)))
    return rows


def _row(entry: AnyEntry, words: str, fate: str = "") -> AuditRow:
    tag, givers = str(entry.__struct_config__.tag), entry.givers if isinstance(entry, Acted) else {}
    return AuditRow(entry.number, tag, entry.at, entry.by, entry.version, words, entry.why, fate, givers)


def said(entry: AnyEntry) -> str:
    if isinstance(entry, Acted):
        return entry.action.said + (f" ({entry.action.outcome})" if entry.action.outcome else "")
    if isinstance(entry, Revised):
        return entry.said
    if isinstance(entry, Began):
        return f"new {entry.name} --rules {entry.rulebook.name} --dice {entry.dice}"
    verb = "undo" if isinstance(entry, Undone) else "redo"
    return f"{verb} of {listed([str(number) for number in entry.entries])}"


def audit_lines(rows: list[AuditRow]) -> list[Line]:
    width = len(str(len(rows)))
    return [
        [
            (f"{row.number:>{width}}  {row.when}  {row.by}  ", "quiet"),
            (row.said, "quiet" if row.fate == "undone" else "plain"),
            *(line(f"  [{row.fate}]", "warning") if row.fate else []),
            *(line(f"  dice: {_givers(row)}", "quiet") if row.givers else []),
            *(line(f"  why: {row.why}", "shield") if row.why else []),
        ]
        for row in rows
    ]


def _givers(row: AuditRow) -> str:
    return ", ".join([f"{die} from {giver}" for die, giver in row.givers.items()])
