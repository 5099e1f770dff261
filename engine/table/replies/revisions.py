"""The report of a revision: what it comes to, each action old beside new, and who stands differently."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from ....events.entries import Acted
from ....events.event_types import Effect
from ....projections.differences import ABSENT, Difference
from ....projections.narration import Passage
from ....projections.styled_text import INDENT, Line, line, passage_lines, sentence_line
from ....projections.text import numbered
from ....projections.voice import Sentence
from .reply import Preview, Reply

if TYPE_CHECKING:
    from ...kit.dice import DieNeeded
    from ...revisions.revision import Change, Revision

ALIKE = 3
"""More effects than this that a change leaves alone are counted, and not told twice."""


def revision_reply(revision: Revision, preview: Preview | None) -> Reply:
    entry, changes, standing, summary = revision.entry, revision.changes, revision.differences, revision.summary
    data = {
        "number": revision.number,
        "now": isinstance(entry, Acted),
        "drastic": revision.drastic,
        "summary": upshot(revision),
        "retargets": summary.retargets,
        "changed": revision.changed,
        "void": revision.void,
        "drifted": revision.drifted,
        "changes": changes,
        "differences": standing,
        "notices": revision.notices,
        "after": revision.after,
    }
    is_replay = not isinstance(entry, Acted) and entry.kind == "replay"
    if revision.number:
        ending = f"Recorded as entry {revision.number}; `undo` takes it back."
    else:
        ending = f"Nothing is written: {'add --adopt' if is_replay else 'leave out --dry-run'} to keep it."
    notices = [line(notice, "warning") for notice in revision.notices]
    if isinstance(entry, Acted):
        told = [each for change in changes if change.new for each in passage_lines(change.new)]
        effects = [event for event in entry.action.events if isinstance(event, Effect)]
        told += [] if standing or effects[1:] else [line(f"{INDENT}That changes nothing today.", "quiet")]
        data |= {"outcome": entry.action.instead[0].outcome, "events": entry.action.events}
        return Reply(data, [*told, *notices, line(ending, "quiet")], preview=preview)
    # The ruling that a replay tries is the question, not a part of the answer.
    changes = [change for change in changes if change.old or not is_replay]
    lines = [line(sentence, "warning") for sentence in upshot(revision)]
    if not (lines or changes or standing):
        lines = [line("Nothing changes.", "strong") + line(f" {ending}", "quiet")]
        return Reply(data, [*lines, *notices], preview=preview)
    stands = [line("Now:", "strong")] if standing else [] if lines else [line("Everyone stands as before.", "strong")]
    lines += [each for change in changes if change.number not in revision.drifted for each in _change_lines(change)]
    if revision.drifted:
        lines.append(
            line(f"Apart from your change, this version plays {numbered(revision.drifted)} differently:", "warning")
        )
        lines += [each for change in changes if change.number in revision.drifted for each in _change_lines(change)]
    lines += [*stands, *difference_lines(standing), *notices]
    lines += [line(f"To aim #{each.number} at {each.target} instead: {each.line}") for each in summary.retargets]
    if preview and (now := preview.ways.get("now")) and revision.drastic:
        lines.append(line("With --now: ", "strong") + line(" ".join(now)))
    return Reply(data, [*lines, line(ending, "quiet")], preview=preview)


def upshot(revision: Revision) -> list[str]:
    return revision.summary.sentences + ([waits_for(revision.needed)] if revision.needed else [])


def waits_for(needed: DieNeeded) -> str:
    return f"You need to roll {needed.label}, and the rest depends on it."


def in_brief(revision: Revision) -> list[str]:
    """In a line or two, to set beside the other way."""
    gains = [each for each in revision.differences if each.told]
    today = [f"{who} {'; '.join(each.told for each in group)}." for who, group in groupby(gains, lambda each: each.who)]
    lines = [" ".join(upshot(revision)), " ".join(today)]
    return [text for text in lines if text] or ["Nobody gains or loses by it."]


def difference_lines(differences: list[Difference]) -> list[Line]:
    lines: list[Line] = []
    for who, group in groupby(differences, lambda difference: difference.who):
        own = sorted(group, key=lambda each: not each.told)
        lead = f"{INDENT}{who}{' ' if own[0].told else ': '}" if who else INDENT
        lines.append(line(lead, "strong") + line("; ".join(map(_in_words, own))))
    return lines


def _in_words(difference: Difference) -> str:
    old, new = ("none" if value == ABSENT else value for value in (difference.old, difference.new))
    return difference.told or f"{difference.what} {old} -> {new}"


def told_differently(change: Change) -> bool:
    """Any other change, such as one to a statistic, shows only in how things stand."""
    return not (change.old and change.new) or _told(change.old) != _told(change.new)


def _change_lines(change: Change) -> list[Line]:
    label = f"#{change.number} "
    news = [f"New dice: {', '.join(change.new_dice)}."] if change.new_dice else []
    news += change.totals
    if not told_differently(change):
        leads = (label + "was ", " " * len(label) + "now ")
        lines = [line(lead + words) for lead, words in zip(leads, change.words, strict=False)]
        return lines + [line((" " * len(leads[0]) if lines else label) + text, "warning") for text in news]
    alike = [each for each in _told(change.old)[1:] if each in _told(change.new)] if change.old and change.new else []
    untold = alike if len(alike) > ALIKE else []
    lines = _side(label + "was ", change.old, "not there", untold)
    lines += _side(" " * len(label) + "now ", change.new, "taken out", untold)
    if untold:
        lines.append(line(f"{' ' * (len(label) + 6)}The other {len(untold)} effects are as before.", "quiet"))
    return lines + [line(" " * (len(label) + 4) + text, "warning") for text in news]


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
