"""`undo`, `redo` and the four revisions."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace

from ....events.commands import Command
from ....events.entries import Redone, Undone
from ....events.refusal import Misuse, Refusal
from ....projections.audit import said
from ....projections.differences import differences
from ....projections.status import Status
from ....projections.styled_text import line
from ...commands.declarations import Values
from ...commands.notation import is_number, number
from ...commands.parse import names_a_file
from ...commands.parse_flags import is_flag
from ...commands.quoting import split
from ...fight import Fight
from ...kit.dice import DieNeeded
from ...kit.questions import Unanswered
from .reply import Preview, Replier, Reply, RunOptions, Way
from .revisions import difference_lines, in_brief, revision_reply, waits_for

if TYPE_CHECKING:
    from ...revisions.asking import Asking
    from ...revisions.revision import Revision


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
        raise Misuse(f"--roll {bad[0]} gives no number.", "Write it like --roll 14.damage=7, or --roll engine.")
    return {key: face for key, _, face in (roll.partition("=") for roll in rolls)} | dict(options.dice)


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
    if not tail and values.keys() <= {"dry_run", "now", "rewind"}:
        raise Misuse("amend needs to know what to change.", "Write it like amend 9 damage=7.")
    replacement, dice, warnings = None, dict[str, str](), list[str]()
    if "replacement" in values:
        replacement, dice, warnings = _action(fight, [*split(values["replacement"]), *tail], options)
    words = tail if replacement is None else ()
    revise = partial(fight.amend, action, words, replacement=replacement, without=values.get("without", ()))
    return _either_way(fight, revise, values, options, dice, warnings)


def retract(fight: Fight, values: Values, _: list[str], options: RunOptions) -> Reply:
    return _either_way(fight, partial(fight.retract, values["number"]), values, options)


def insert(fight: Fight, values: Values, tail: list[str], options: RunOptions) -> Reply:
    if not tail or (before := _action_number(tail[0])) is None:
        raise Misuse(
            "insert needs the number of the action to go before.", "Write it like insert 4 attack Glug Bran 95."
        )
    command, dice, warnings = _action(fight, tail[1:], options)
    return _either_way(fight, partial(fight.insert, before, command), values, options, dice, warnings)


def replay(fight: Fight, values: Values, _: list[str], options: RunOptions) -> Reply:
    book, warnings = None, []
    if "book" in values:
        from ...files.rulebook_diff import idle_warnings
        from ...files.rulebooks import load_book
        from ...kit.textfiles import Upload

        name = values["book"]
        book = load_book(Upload(name, options.uploads[name]) if name in options.uploads else name, files=options.files)
        warnings = idle_warnings(book)
    why, adopts = (
        options.adopted[1] if options.adopted else values.get("why", ""),
        "adopt" in values or bool(options.adopted),
    )
    revision = fight.replay(
        values.get("number"),
        rulings=values.get("rulings", ()),
        rules=book,
        dice=_dice(values, options),
        adopt=adopts,
        why=why,
        asking=replace(_asking(options, looks=False), offers=options.offers and adopts),
    )
    reply = revision_reply(revision, None if adopts else Preview(why))
    return replace(reply, lines=[*[line(warning, "warning") for warning in warnings], *reply.lines])


REPLIERS: dict[str, Replier] = {answer.__name__: answer for answer in (undo, redo, amend, retract, insert, replay)}


def preview(fight: Fight, verb: str, number: int, command: Command | None, why: str, options: RunOptions) -> Reply:
    """Of a command that a form has made."""
    if command and verb == "insert":
        revise = partial(fight.insert, number, command)
    else:
        revise = partial(fight.amend, number, replacement=command)
    return _either_way(fight, revise, {"dry_run": True, "why": why}, options)


def _asking(options: RunOptions, *, looks: bool) -> Asking:
    from ...revisions.asking import Asking

    return Asking(True, options.offers, options.asks_rest, looks, options.answers, options.spare, options.policy)


def _either_way(
    fight: Fight,
    revise: Callable[..., Revision],
    values: Values,
    options: RunOptions,
    dice: Mapping[str, str] = {},
    warnings: Sequence[str] = (),
) -> Reply:
    """Where someone can choose, and has not, a preview or a drastic rewind shows both ways and writes nothing."""
    named: list[Way] = [way for way in get_args(Way) if way in values]
    if len(named) > 1:
        raise Misuse("--now and --rewind do not go together.", "Give one, or neither to be asked where it matters.")
    way, why = options.adopted or (named[0] if named else None, values.get("why", ""))
    dry_run = "dry_run" in values and not options.adopted

    def made(way: Way | None, *, dry_run: bool, looks: bool = False) -> Revision:
        given, asking = {**dice, **_dice(values, options)}, _asking(options, looks=looks)
        revision = revise(now=way == "now", dice=given, dry_run=dry_run, why=why, asking=asking)
        revision.notices += warnings
        return revision

    if way or not options.compares:
        return revision_reply(made(way, dry_run=dry_run), Preview(why, {way or "rewind": []}) if dry_run else None)
    rewind = made("rewind", dry_run=True, looks=True)
    if not (dry_run or rewind.drastic):
        asks_more = options.offers and rewind.notices
        return revision_reply(made("rewind", dry_run=False) if asks_more else fight.adopt(rewind, why=why), None)
    ways: dict[Way, list[str]] = {"rewind": in_brief(rewind)}
    not_now = ""
    try:
        ways["now"] = in_brief(made("now", dry_run=True, looks=True))
    except DieNeeded as needed:
        ways["now"] = [waits_for(needed)]
    except Unanswered:
        ways["now"] = ["There is more to roll or decide first."]
    except Refusal as refusal:
        not_now = refusal.cause
    return revision_reply(rewind, Preview(why, ways, not_now, asks=not dry_run))
