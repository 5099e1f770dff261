"""The four ways to edit a timeline, each as an `Edit` and the state at its position."""

from collections.abc import Callable, Sequence
from typing import Any

from ...events.commands import Command, Rule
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
from ..kit.dice import ASK_REST
from ..kit.rules import Rules
from .amendments import amended, replaced
from .revise import THE_REST, Edit


def with_dice(edit: Callable[[GivenDice], tuple[Edit, State]], dice: GivenDice) -> tuple[Edit, State, GivenDice]:
    """Make an edit with its own action's dice, numbered or not. The others are returned, for later actions."""
    later = {
        key: value for key, value in dice.items() if key in (THE_REST, ASK_REST) or key.partition(".")[0].isdigit()
    }
    own = {key: value for key, value in dice.items() if key not in later}
    change, start = edit(own)
    if own and change.kind in ("retract", "replay"):
        raise Misuse(f"The die {next(iter(own))} needs its action's number.", "Write it like --roll 14.damage=7.")
    if change.draft and (keys := [key for key in later if key.startswith(f"{change.draft.action.number}.")]):
        change, start = edit(own | {key.partition(".")[2]: later.pop(key) for key in keys})
    return change, start, later


def amend(
    timeline: Timeline,
    rules: Rules[Any],
    today: State,
    action: int | str | None,
    words: Words,
    dice: GivenDice,
    replacement: Command | Words | None,
    without: Sequence[str],
) -> tuple[Edit, State]:
    member = find_anyone(action, today) if isinstance(action, str) else ""
    position = timeline.position(int(member.partition(".")[0]) if isinstance(action, str) else action)
    actions = timeline.actions
    old, state, typed = actions[position], fold(actions[:position]), words_of(words)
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
    return Edit(
        "amend",
        join(["amend", str(old.number), *asked]),
        position,
        True,
        new,
    ), state


def retract(timeline: Timeline, number: int) -> tuple[Edit, State]:
    position, actions = timeline.position(number), timeline.actions
    return Edit("retract", f"retract {number} ({actions[position].said})", position, True), fold(actions[:position])


def insert(
    timeline: Timeline, rules: Rules[Any], before: int, command: Command | Words, dice: GivenDice
) -> tuple[Edit, State]:
    position = timeline.position(before)
    state = fold(timeline.actions[:position])
    new = draft(rules.grammar, state, command, dice, timeline.head + 1, len(timeline.stack))
    return Edit("insert", f"insert {before} {new.action.said}", position, False, new), state


def replay(
    timeline: Timeline, rules: Rules[Any], before: int | None, rulings: Sequence[str], book: Rulebook | None
) -> tuple[Edit, State]:
    if not rulings and not book:
        raise Misuse("replay needs something to try.", "Give --rule K=V or --rules BOOK; `rules` lists the rulings.")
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
        return Edit("replay", join(["replay", "--rules", other.book.name, *asked]), 0, rules=other), State()
    position = 0 if before is None else timeline.position(before)
    # Past any rulings already here, or an earlier replay would overrule this one.
    while position < len(actions) and isinstance(actions[position].command, Rule):
        position += 1
    state = fold(actions[:position])
    new = draft(rules.grammar, state, Rule(tuple(rulings)), {}, timeline.head + 1, len(timeline.stack))
    said = f"replay{'' if before is None else f' {before}'} --rule {' --rule '.join(new.action.said.split()[1:])}"
    return Edit("replay", said, position, False, new), state
