"""Completion at the table: of a line, or of the answer to a question."""

from collections.abc import Sequence
from itertools import dropwhile

from ...projections.state import State
from ..commands.candidates import Candidates
from ..commands.complete import Completion, LineCompleter, Typed, fitting, word_for
from ..commands.grammar import Grammar
from ..commands.name_matching import matches
from ..commands.parse_flags import is_flag
from ..fight import Fight
from ..files.rulebooks import built_in_names
from ..kit.judge import candidates_in
from .questions import WaitingForChoice


def completions(fight: Fight | None, words: Sequence[str], incomplete: str) -> list[Completion]:
    """The words that could stand for `incomplete`, after `words`. With no fight, only what every game shares."""
    return _completer(fight).line(words, incomplete)


def reaction_completions(asked: WaitingForChoice, words: Sequence[str], incomplete: str) -> list[Completion]:
    """The same, for the answer to an action that waits for a reaction."""
    choices, pending = asked.question.choices, asked.pending
    if not incomplete.startswith("-"):
        begun = [choice for choice in choices if len(words) == 1 and matches(words[0], choice.words[:1])]
        allies = [choice.who.name for choice in begun if len(choice.words) > 1]
        names = dict.fromkeys(allies if words else [choice.words[0] for choice in choices])
        if (found := fitting(incomplete, [Completion(word_for(name)) for name in names])) or not words:
            return found
    details = list(dropwhile(lambda word: not is_flag(word) and "=" not in word, words))
    found = _completer(pending.fight).within(pending.verb, details, incomplete, pending.answers.command)
    awaits_value = Typed(pending.verb, details).awaiting
    return [each for each in found if awaits_value or "=" in each.text or is_flag(each.text)]


def _completer(fight: Fight | None) -> LineCompleter:
    if not fight:
        return LineCompleter(Candidates(Grammar(), State(), {}), (), built_in_names)
    state = fight.state
    return LineCompleter(candidates_in(fight.rules, state), fight.timeline.actions, built_in_names)
