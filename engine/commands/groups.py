"""Several combatants in one word: `all`, a side, a series by its stem, or names with commas between them."""

import re

from ...events.commands import Command, Leave
from ...events.refusal import Refusal
from ...projections.state import PARTY, Combatant, State
from .lookup import cast_of, find_combatant
from .names import bare, exact, matches

ALL, FOES = "all", "foes"
DIGITS = "0123456789"


def groups_of(state: State) -> dict[str, list[Combatant]]:
    """Each group by its name, a series by its plural. Those who are dead or gone are in it too."""
    series: dict[str, list[Combatant]] = {}
    sides: dict[str, list[Combatant]] = {PARTY: [], FOES: []}
    for who in state.combatants.values():
        sides.setdefault(who.side, []).append(who)
        if who.name[-1] in DIGITS:
            series.setdefault(f"{bare(who.name).rstrip(DIGITS)}s", []).append(who)
    return series | sides | {ALL: list(state.combatants.values())}


def group_named(text: str, state: State) -> list[Combatant] | None:
    groups, word = groups_of(state), bare(text)
    singulars = [re.sub(ending, stem, word) for ending, stem in (("es$", ""), ("ves$", "f"), ("ies$", "y"))]
    for name in (word, *[f"{singular}s" for singular in (word, *singulars)]):
        if found := exact(name, groups):
            return groups[found]
    return None


def _finds_one(text: str, state: State) -> bool:
    return text in state.combatants or len(matches(text, cast_of(state))) == 1


def members_for(group: list[Combatant], command: Command) -> list[str]:
    returning = isinstance(command, Leave) and command.back
    return [who.id for who in group if (who.left if returning else not who.gone)]


def find_several(text: str, state: State, command: Command) -> list[str]:
    """The ids that a word stands for. A word that finds one combatant is never a group."""
    if _finds_one(text, state):
        return [text if text in state.combatants else find_combatant(text, cast_of(state))]
    if "," in text.strip(","):
        return [id for part in text.split(",") if part.strip() for id in find_several(part, state, command)]
    if (group := group_named(text, state)) is None:
        return [find_combatant(text, cast_of(state))]
    if not (members := members_for(group, command)):
        raise Refusal(
            f'The group "{text}" has nobody for this.', "A group leaves out the dead and those who have left."
        )
    return members


def named_alone(text: str, state: State) -> list[str]:
    """Of the ids that a word stands for, those that it does not find by a group."""
    parts = [text] if _finds_one(text, state) else text.split(",")
    return [find_combatant(part, cast_of(state)) for part in parts if _finds_one(part, state)]


def stands_for_someone(text: str, state: State) -> bool:
    return text in state.combatants or bool(matches(text, cast_of(state))) or group_named(text, state) is not None
