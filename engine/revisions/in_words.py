"""Actions and corrections as a GM would speak of them."""

from ...events.commands import Correct
from ...events.entries import Action
from ...projections.evolve import JOINING
from ...projections.narration import outcome_in_words
from ...projections.rolls import reaction_to
from ...projections.state import State
from ...projections.text import listed, listed_briefly, numbered
from ..commands.grammar import Grammar
from ..commands.newcomers import newcomers
from ..commands.write import keys_in
from .past import Played


def deed_in_words(grammar: Grammar, state: State, action: Action, *, aimed: bool = True) -> str:
    """Such as "Orc's attack on Ann"."""
    command, names = action.command, {id: who.name for id, who in state.combatants.items()}
    whose = f"{names[command.actor]}'s" if command.actor in names else "the"
    targets = [names[id] for id in command.all_targets if id in names and aimed]
    whom = f" {'on' if command.actor else 'for'} {listed_briefly(targets)}" if targets else ""
    return f"{whose} {grammar.verb_name(command)}{whom}"


def correction_in_words(grammar: Grammar, played: Played, correction: Action, today: State) -> str:
    command, (new, *others), old = correction.command, correction.instead, played.action
    assert type(command) is Correct
    now = deed_in_words(grammar, played.met, new)
    if command.kind == "insert":
        deed, result = (now, f": {_outcome(new)}") if new.outcome else (f"`{new.said}`", "")
        return f"{deed} was left out, before #{command.action}{result}."
    if type(new.command) in JOINING:
        changes = f", which changes {numbered([action.number for action in others])}" if others else ""
        since = "from the start" if played.met.encounter == today.encounter else "since this encounter began"
        return f"{_sheets_in_words(grammar, played, new)} {since}{changes}."
    was = deed_in_words(grammar, played.met, old)
    if command.kind == "retract":
        return f"{was if old.outcome else f'`{old.said}`'} in #{old.number} never happened."
    if was != now:
        return f"{was} in #{old.number} was really {now}" + (f": {_outcome(new)}." if new.outcome else ".")
    if old.outcome and new.outcome and _outcome(old) != _outcome(new):
        return f"{was} in #{old.number} was {_outcome(new)}, not {_outcome(old)}."
    words = correction.said.partition(" --now ")[2]
    if old.outcome and not words.startswith("--as"):
        return f"{was} in #{old.number} was still {_outcome(new)}, but with `{words}`."
    return f"{was} in #{old.number} was `{new.said}`" + (f", and still {_outcome(new)}." if old.outcome else ".")


def _outcome(action: Action) -> str:
    return outcome_in_words(f"{reaction_to(action)} {action.outcome}".lstrip()) if action.outcome else "done"


def _sheets_in_words(grammar: Grammar, played: Played, new: Action) -> str:
    was, now = (newcomers(grammar, played.met, each.command, each.number) for each in (played.action, new))
    sheets: dict[str, list[str]] = {}
    for id, member in now.items():
        had, has = (keys_in(each, grammar, played.met) for each in (was[id], member))
        words = [f"{key}={value}" for key, value in has if (key, value) not in had]
        words += [f"no {key}" for key in dict(had) if key not in dict(has)]
        words += [f"the name {member.name}"] if member.name != was[id].name else []
        if words:
            sheets.setdefault(listed(words), []).append(was[id].name)
    return listed([f"{listed_briefly(names)} had {words}" for words, names in sheets.items()]) or f"it was `{new.said}`"
