"""The reply to an action, and to `add --from`."""

from collections.abc import Sequence
from typing import Any, cast

from msgspec.structs import replace

from ....events.commands import Add, Command
from ....events.entries import Action
from ....events.event_types import Attacked
from ....events.refusal import Refusal
from ....projections.narration import narrate
from ....projections.state import State
from ....projections.styled_text import INDENT, line, passage_lines
from ....projections.voice import Voice
from ...commands.parse import read_action
from ...commands.parse_flags import read_flags
from ...commands.quoting import quote
from ...commands.write import dice_words
from ...fight import Fight
from ...kit.rules import Rules
from ...kit.textfiles import File, Upload
from .reply import Reply, RunOptions


def action_reply(fight: Fight, before: State, action: Action) -> Reply:
    passage = narrate(action, Voice(fight.rules.system.wording, before.copy()))
    data = {"number": action.number, "outcome": action.outcome, "events": action.events, "said": action.said}
    lines, after = passage_lines(passage) if passage else [], fight.state
    if unused := dice_words(action.spare, {id: who.name for id, who in after.everyone().items()}):
        lines.append(line(f"{INDENT}Not needed, and kept on record: {' '.join(unused)}.", "quiet"))
    for who in _unseen(action, after):
        lines.append(line(f"{INDENT}The players cannot see {who}: `set {quote(who)} hidden=no` shows them.", "quiet"))
    standing = standing_sides(fight.rules, after)
    if len(standing) == 1 and len(standing_sides(fight.rules, before)) > 1 and before.encounter == after.encounter:
        lines.append(line(f"{INDENT}The field is left to the {standing.pop()}.", "strong"))
    elif before.turn and after.turns_kept and not after.turn and not (passage and passage.signpost):
        coming = f"{fight.rules.system.wording.round} {after.round + 1}"
        lines.append(line(f"{INDENT}Nobody is left to act: `next` starts {coming}.", "quiet"))
    return Reply(data, lines)


def standing_sides(rules: Rules[Any], state: State) -> set[str]:
    may_rise = rules.system.may_rise
    return {who.side for who in state.combatants.values() if who.in_the_fight or (may_rise(who) and not who.gone)}


def _unseen(action: Action, state: State) -> list[str]:
    """Those who trade blows while hidden, which is usually an oversight."""
    ids = {id for event in action.events if type(event) is Attacked for id in (event.who, event.target)}
    return [who.name for who in state.combatants.values() if who.hidden and who.id in ids]


def add_roster(fight: Fight, words: Sequence[str], options: RunOptions) -> Reply:
    file, dice, wanted = read_request(fight, words, options)
    with fight.batch():
        before = fight.state
        action, warnings = fight.add_roster(file, dice, **wanted)
        return with_warnings(action_reply(fight, before, action), warnings)


def read_request(
    fight: Fight, words: Sequence[str], options: RunOptions
) -> tuple[File, dict[str, str], dict[str, Any]]:
    """The file that the words of `add --from` name, their dice, and the options of `Fight.add_roster`."""
    grammar = fight.rules.grammar
    verb = grammar.verb_named("add")
    flags, others = read_flags(verb, words[1:])
    nameless = all("=" in word for word in others)
    values, dice = read_action(verb, others, grammar, fight.state, Add("") if nameless else None)
    file = flags.pop("roster")
    if file in options.uploads:
        file = Upload(file, options.uploads[file])
    elif not options.files:
        raise Refusal("A roster cannot be read from here.", "Use add --from in the shell.")
    return file, {**dice, **options.dice}, flags | values


def read_command(fight: Fight, words: Sequence[str], options: RunOptions) -> tuple[Command, dict[str, str], list[str]]:
    """For a revision: the command that the words of `add --from` make, their dice, and warnings."""
    file, dice, wanted = read_request(fight, words, replace(options, dice={}))
    wanted.pop("why", None)
    command, warnings = fight.read_roster(file, **wanted)
    return command, dice, warnings


def with_warnings(reply: Reply, warnings: list[str]) -> Reply:
    data = cast(dict[str, Any], reply.data) | {"warnings": warnings}
    return replace(reply, data=data, lines=reply.lines + [line(warning, "warning") for warning in warnings])
