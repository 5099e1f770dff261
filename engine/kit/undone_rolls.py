"""The engine's dice after an undo: the same for whoever rolls the same thing again, and new for everyone else."""

from collections.abc import Callable

from ...events.commands import Command
from ...events.entries import Acted, Revised
from ...events.event_types import Joined, Rolled
from ...projections.state import Combatant, State
from ...projections.timeline import Timeline
from ..commands.grammar import Grammar


def salt_for(
    grammar: Grammar, timeline: Timeline, state: State, command: Command, depth: int
) -> Callable[[Combatant | None], str]:
    """Each roller's salt. Only those who made the first undone roll at this depth have none, and so get its faces."""
    undone = timeline.first_undone[depth]

    def name(id: str) -> str:
        return state.combatants[id].name if id in state.combatants else id and _joined_as(timeline, id)

    purpose = _purpose(grammar, command, name)
    same = purpose == _purpose(grammar, undone.command, name)
    rollers = {name(event.who) for event in undone.events if same and type(event) is Rolled}

    def salt(who: Combatant | None) -> str:
        roller = who.name if who else ""
        return "" if roller in rollers else f"{roller}/{purpose}"

    return salt


def _purpose(grammar: Grammar, command: Command, name: Callable[[str], str]) -> str:
    """Who does what, and whether in secret. A target or a flag may be put right without a new roll."""
    verb, typed = grammar.verb_of(command), grammar.typed(command)
    words = [str(value) for word in verb.args if word.kind not in ("who", "item") for value in word.values_in(typed)]
    secret = ["--secret"] if typed.is_secret else []
    return " ".join([verb.name, name(typed.actor), *words, *secret])


def _joined_as(timeline: Timeline, id: str) -> str:
    """One whose `add` was undone too has another id once it is typed again, but the same name."""
    for entry in reversed(timeline.entries):
        actions = (entry.action,) if isinstance(entry, Acted) else entry.actions if isinstance(entry, Revised) else ()
        for action in actions:
            for event in action.events:
                if type(event) is Joined and event.who == id:
                    return event.name
    return id
