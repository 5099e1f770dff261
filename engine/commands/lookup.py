"""Finding combatants by the names that were typed."""

from collections.abc import Mapping

from ...projections.state import State
from .names import exact, find, matches


def cast_of(state: State) -> dict[str, str]:
    """Each combatant's id by name."""
    return {who.name: who.id for who in state.combatants.values()}


def find_combatant(text: str, cast: Mapping[str, str]) -> str:
    if text in cast.values():
        return text
    return cast[find(text, cast, "combatant", "" if cast else "`add NAME` brings someone in.")]


def departed(state: State) -> dict[str, str]:
    """The ids of those whom earlier encounters left behind. Of two with one name it is the later."""
    return {who.name: id for id, who in state.everyone().items() if id not in state.combatants}


def find_anyone(text: str, state: State) -> str:
    """Someone of the present encounter, unless only one of the departed has just that name, or any like it."""
    present, gone = cast_of(state), departed(state)
    here = exact(text, present) or (matches(text, present) and not exact(text, gone))
    return find_combatant(text, present if here else gone | present)
