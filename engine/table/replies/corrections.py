"""`undo`, `redo` and the four revisions, and the report of what each changes."""

from __future__ import annotations

from itertools import groupby
from typing import TYPE_CHECKING

from msgspec.structs import replace

from ....events.commands import Command
from ....events.entries import Redone, Undone
from ....events.refusal import Misuse
from ....projections.audit import said
from ....projections.differences import Difference, differences
from ....projections.narration import Passage
from ....projections.status import Status
from ....projections.styled_text import INDENT, Line, line, sentence_line
from ....projections.text import listed
from ....projections.voice import Sentence
from ...commands.declarations import Values
from ...commands.notation import is_number, number
from ...commands.parse import names_a_file
from ...commands.parse_flags import is_flag
from ...commands.quoting import split
from ...fight import Fight
from ...kit.dice import ASK_REST
from .reply import Preview, Replier, Reply, RunOptions

if TYPE_CHECKING:
    from ...revisions.revise import Change, Revision


def undo(fight: Fight, values: Values, *_: object) -> Reply:
    with fight.batch():
        before = fight.status()
        return _stepped(fight, before, fight.undo(values.get("steps", 1), why=values.get("why", "")))


def redo(fight: Fight, values: Values, *_: object) -> Reply:
    with fight.batch():
        before = fight.status()
        return _stepped(fight, before, fight.redo(values.get("steps", 1), why=values.get("why", "")))


def _stepped(fight: Fight, before: Status, entry: Undone | Redone) -> Reply:
    verb, key = ("Undid", "undone") if isinstance(entry, Undone) else ("Redid", "redone")
    after = fight.status()
    lines = [line(f"{verb} #{each}: {said(fight.timeline.entries[each - 1])}") for each in entry.entries]
    lines += difference_lines(differences(before, after, fight.rules.system.wording))
    return Reply({"number": entry.number, key: entry.entries, "after": after}, lines)


def _dice(values: Values, options: RunOptions) -> dict[str, str]:
    rolls: tuple[str, ...] = values.get("rolls", ())
    if bad := [roll for roll in rolls if "=" not in roll and roll != "engine"]:
        raise Misuse(f"--roll {bad[0]} gives no face.", "Write it like --roll 14.damage=7, or --roll engine.")
    dice = {key: face for key, _, face in (roll.partition("=") for roll in rolls)} | dict(options.dice)
    return dice | {ASK_REST: ""} if options.asks_rest else dice


def _action_number(word: str) -> int | None:
    return number(word.removeprefix("#"), "N", 0, 10**9) if is_number(word.removeprefix("#")) else None


def _action(
    fight: Fight, words: list[str], options: RunOptions
) -> tuple[Command | list[str], dict[str, str], list[str]]:
    """The words as they are; or, where they name a file, whom it holds, with their dice and any warnings."""
    if not names_a_file(fight.rules.grammar, words):
        return words, {}, []
    from .actions import read_command

    return read_command(fight, words, options)


def amend(fight: Fight, values: Values, tail: list[str], options: RunOptions) -> Reply:
    action: int | str | None = None
    if tail and tail[0] != "--" and "=" not in tail[0] and not is_flag(tail[0]):
        which = _action_number(tail[0])
        action, tail = tail[0] if which is None else which, tail[1:]
    if not tail and values.keys() <= {"dry_run"}:
        raise Misuse("amend needs the words to change.", "Write it like amend 9 strike=48.")
    replacement, dice, warnings = None, dict[str, str](), list[str]()
    if "replacement" in values:
        replacement, dice, warnings = _action(fight, [*split(values["replacement"]), *tail], options)
    revision = fight.amend(
        action,
        tail if replacement is None else (),
        replacement=replacement,
        without=values.get("without", ()),
        dice=dice | _dice(values, options),
        dry_run="dry_run" in values,
        why=values.get("why", ""),
    )
    revision.notices += warnings
    return revision_reply(revision, values.get("why", ""))


def retract(fight: Fight, values: Values, _: list[str], options: RunOptions) -> Reply:
    dice, why = _dice(values, options), values.get("why", "")
    return revision_reply(fight.retract(values["number"], dice=dice, dry_run="dry_run" in values, why=why), why)


def insert(fight: Fight, values: Values, tail: list[str], options: RunOptions) -> Reply:
    if not tail or (before := _action_number(tail[0])) is None:
        raise Misuse(
            "insert needs the number of the action to go before.", "Write it like insert 4 attack Glug Bran 95."
        )
    command, dice, warnings = _action(fight, tail[1:], options)
    dice, why = dice | _dice(values, options), values.get("why", "")
    revision = fight.insert(before, command, dice=dice, dry_run="dry_run" in values, why=why)
    revision.notices += warnings
    return revision_reply(revision, why)


def replay(fight: Fight, values: Values, _: list[str], options: RunOptions) -> Reply:
    book, warnings = None, []
    if "book" in values:
        from ...files.rulebook_diff import idle_warnings
        from ...files.rulebooks import load_book
        from ...kit.textfiles import Upload

        name = values["book"]
        book = load_book(Upload(name, options.uploads[name]) if name in options.uploads else name, files=options.files)
        warnings = idle_warnings(book)
    revision = fight.replay(
        values.get("number"),
        rulings=values.get("rulings", ()),
        rules=book,
        dice=_dice(values, options),
        adopt="adopt" in values,
        why=values.get("why", ""),
    )
    reply = revision_reply(revision, values.get("why", ""))
    return replace(reply, lines=[*[line(warning, "warning") for warning in warnings], *reply.lines])


REPLIERS: dict[str, Replier] = {answer.__name__: answer for answer in (undo, redo, amend, retract, insert, replay)}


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


def preview(fight: Fight, verb: str, number: int, command: Command | None, why: str, options: RunOptions) -> Reply:
    dice = _dice({}, options)
    if command and verb == "insert":
        return revision_reply(fight.insert(number, command, dice=dice, dry_run=True, why=why), why)
    return revision_reply(fight.amend(number, replacement=command, dice=dice, dry_run=True, why=why), why)
