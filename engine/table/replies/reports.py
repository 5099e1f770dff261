"""The report of a revision: what the table reads aloud."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from ....projections.differences import Difference
from ....projections.telling.layout import INDENT, Line, line, sentence_line
from ....projections.telling.narration import Passage
from ....projections.telling.voice import Sentence
from ....projections.wording import listed
from .reply import Preview, Reply

if TYPE_CHECKING:
    from ...revisions.revise import Change, Revision

ALIKE = 3
"""More effects than this that a change leaves alone are counted, and not told twice."""


def revision_reply(revision: Revision, why: str = "") -> Reply:
    preview = None if revision.number else Preview(revision, why)
    changes, standing = revision.changes, revision.differences
    data = {
        "number": revision.number,
        "changed": revision.changed,
        "void": revision.void,
        "drifted": revision.drifted,
        "changes": changes,
        "differences": standing,
        "notices": revision.notices,
        "after": revision.after,
    }
    if revision.number:
        ending = f"Recorded as entry {revision.number}; `undo` takes it back."
    else:
        how = "add --adopt" if revision.entry.kind == "replay" else "leave out --dry-run"
        ending = f"Nothing is written: {how} to keep it."
    notices = [line(notice, "warning") for notice in revision.notices]
    # The ruling that a replay tries is the question, not a part of the answer.
    changes = [change for change in changes if change.old or revision.entry.kind != "replay"]
    if not changes and not standing:
        return Reply(
            data, [line("Nothing changes.", "strong") + line(f" {ending}", "quiet"), *notices], preview=preview
        )
    lines = [each for change in changes if change.number not in revision.drifted for each in _change_lines(change)]
    if revision.drifted:
        numbers = listed([f"#{number}" for number in revision.drifted])
        lines.append(line(f"Apart from this edit, today's program judges {numbers} otherwise:", "warning"))
        lines += [each for change in changes if change.number in revision.drifted for each in _change_lines(change)]
    lines.append(line("Now:" if standing else "Everyone stands as before.", "strong"))
    return Reply(data, [*lines, *difference_lines(standing), *notices, line(ending, "quiet")], preview=preview)


def told_differently(change: Change) -> bool:
    """Any other change, such as one to a statistic, shows only in how things stand."""
    return not (change.old and change.new) or _told(change.old) != _told(change.new)


def _change_lines(change: Change) -> list[Line]:
    label = f"#{change.number} "
    if not told_differently(change):
        return [
            line(lead + words)
            for lead, words in zip((label + "was ", " " * len(label) + "now "), change.words, strict=False)
        ]
    alike = [each for each in _told(change.old)[1:] if each in _told(change.new)] if change.old and change.new else []
    untold = alike if len(alike) > ALIKE else []
    lines = _side(label + "was ", change.old, "not there", untold)
    lines += _side(" " * len(label) + "now ", change.new, "retracted", untold)
    if untold:
        lines.append(line(f"{' ' * (len(label) + 6)}The other {len(untold)} effects are as before.", "quiet"))
    if change.new_dice:
        lines.append(line(f"{' ' * (len(label) + 4)}New dice: {', '.join(change.new_dice)}.", "warning"))
    return lines


def _told(passage: Passage) -> list[Sentence]:
    return [passage.headline, *[each for each in passage.sentences if each.tone != "quiet" and not each.minor]]


def _side(lead: str, passage: Passage | None, absent: str, untold: list[Sentence]) -> list[Line]:
    if not passage:
        return [line(lead + absent, "quiet")]
    headline, *effects = _told(passage)
    return [
        sentence_line(headline, lead),
        *[sentence_line(sentence, " " * (len(lead) + 2)) for sentence in effects if sentence not in untold],
    ]


def difference_lines(differences: list[Difference]) -> list[Line]:
    return [
        line(f"{INDENT}{who}: " if who else INDENT, "strong")
        + line("; ".join(f"{each.what} {each.old} -> {each.new}" for each in group))
        for who, group in groupby(differences, lambda difference: difference.who)
    ]
