"""`amend`, `retract`, `insert` and `replay`, each as an `Edit`."""

from collections.abc import Callable, Sequence
from typing import Any

from ...events.commands import Command, Correct, Rule
from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...events.rulebook import Rulebook
from ...projections.evolve import fold
from ...projections.state import State
from ...projections.timeline import Timeline
from ..commands.drafts import Words, draft, words_of
from ..commands.given_dice import GivenDice
from ..commands.lookup import find_anyone
from ..commands.quoting import join
from ..commands.rulings import with_rulings
from ..commands.write import write
from ..games.registry import rules_of
from ..kit.rules import Rules
from .amendments import amended, replaced
from .asking import THE_REST
from .past import Past, Played
from .revise import Edit


def with_dice(edit: Callable[[GivenDice], Edit], dice: GivenDice) -> tuple[Edit, GivenDice]:
    """Make an edit with its own action's dice, numbered or not. The others are returned, for later actions."""
    later = {key: value for key, value in dice.items() if key == THE_REST or key.partition(".")[0].isdigit()}
    own = {key: value for key, value in dice.items() if key not in later}
    change = edit(own)
    if own and change.kind in ("retract", "replay"):
        raise Misuse(f"The die {next(iter(own))} needs its action's number.", "Write it like --roll 14.damage=7.")
    if change.draft and (keys := [key for key in later if key.startswith(f"{change.draft.action.number}.")]):
        change = edit(own | {key.partition(".")[2]: later.pop(key) for key in keys})
    return change, later


def _find(timeline: Timeline, rules: Rules[Any], number: int | None, *, now: bool) -> Played:
    """The action to correct. For --now, that is as earlier corrections have left it."""
    position, actions = timeline.position(number), timeline.actions
    action = actions[position]
    if not now:
        return Played(position, position + 1, action, fold(actions[:position]))
    _require_no_correction(action, but="insert")
    return Past(rules, actions).find(action.number)


def _require_no_correction(action: Action, but: str = "") -> None:
    if type(command := action.command) is Correct and (command.kind != but or action.void):
        again = f"amend {action.number if command.kind == 'insert' else command.action} ... --now"
        raise Refusal(
            f"#{action.number} is itself a correction.",
            f"`retract {action.number}` takes it out, and `{again}` corrects the action once more.",
        )


def amend(
    timeline: Timeline,
    rules: Rules[Any],
    today: State,
    action: int | str | None,
    words: Words,
    dice: GivenDice,
    replacement: Command | Words | None,
    without: Sequence[str],
    now: bool,
) -> Edit:
    member = find_anyone(action, today) if isinstance(action, str) else ""
    played = _find(timeline, rules, int(member.partition(".")[0]) if isinstance(action, str) else action, now=now)
    old, state, typed = played.action, played.met, words_of(words)
    _require_no_correction(old)
    faces = [f"{die}={face}" for die, face in dice.items()]
    if replacement is not None:
        if without:
            raise Misuse("--without and --as do not go together.", "Leave the flag or key out of the new action.")
        if isinstance(replacement, Command) and typed:
            raise Misuse("A command cannot be given with more words.", "Give one or the other.")
        other = replacement if isinstance(replacement, Command) else [*words_of(replacement), *typed]
        new = replaced(rules, state, old, other, dice, member)
        asked = ["--as", write(other, rules.grammar, state, faces) if isinstance(other, Command) else join(other)]
    else:
        new = amended(rules, state, old, typed, dice, without, member)
        asked = [*typed, *faces, *[f"--without={text}" for text in without]]
    return Edit("amend", join(["amend", str(old.number), *asked]), played.position, state, old, new)


def retract(timeline: Timeline, rules: Rules[Any], number: int, now: bool) -> Edit:
    played = _find(timeline, rules, number, now=now)
    return Edit("retract", f"retract {number} ({played.action.said})", played.position, played.met, played.action)


def insert(
    timeline: Timeline, rules: Rules[Any], before: int, command: Command | Words, dice: GivenDice, now: bool
) -> Edit:
    position, actions = timeline.position(before), timeline.actions
    state = Past(rules, actions).met(position) if now else fold(actions[:position])
    new = draft(rules.grammar, state, command, dice, timeline.head + 1, len(timeline.stack))
    return Edit("insert", f"insert {before} {new.action.said}", position, state, draft=new)


def replay(
    timeline: Timeline, rules: Rules[Any], before: int | None, rulings: Sequence[str], book: Rulebook | None
) -> Edit:
    if not rulings and not book:
        raise Misuse(
            "replay needs something to try.", "Give --rule RULING=CHOICE or --rules BOOK; `rules` lists the rulings."
        )
    if book and before is not None:
        raise Misuse("--rules swaps the rulebook from the start.", f"Leave out the {before}.")
    if book and book.system != rules.book.system:
        raise Refusal(
            f"{book.name} is for another game than {rules.system.wording.game}.", "Name a rulebook of the same game."
        )
    actions = timeline.actions
    other = rules_of(with_rulings(book, rulings)) if book else None
    if other:
        asked = [word for ruling in rulings for word in ("--rule", ruling)]
        return Edit("replay", join(["replay", "--rules", other.book.name, *asked]), 0, State(), rules=other)
    position = 0 if before is None else timeline.position(before)
    # Past any rulings already here, or an earlier replay would overrule this one.
    while position < len(actions) and isinstance(actions[position].command, Rule):
        position += 1
    state = fold(actions[:position])
    new = draft(rules.grammar, state, Rule(tuple(rulings)), {}, timeline.head + 1, len(timeline.stack))
    said = f"replay{'' if before is None else f' {before}'} --rule {' --rule '.join(new.action.said.split()[1:])}"
    return Edit("replay", said, position, state, draft=new)
