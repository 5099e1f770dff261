"""What a word or a key could be, as the fight stands. Completion offers these, and so do the console's forms."""

from collections.abc import Iterable
from typing import Any

from ...projections.state import PARTY, Combatant, State
from ...projections.status import Card
from ..kit.judge import status_of
from ..kit.rules import Rules
from .lookup import groups_of, lying_about
from .notation import NONE
from .words import Key, Verb, Word

SIDES = (PARTY, "foes")


def cast_for(rules: Rules[Any], state: State, verb: Verb | None = None) -> list[Card]:
    """In the order of turns. The dead, and those who have left, have no part in a verb of the fight."""
    fighting = verb is not None and verb.group == "Fight"
    return [card for card in status_of(rules, state).combatants if not (fighting and state.combatants[card.id].gone)]


def groups_for(state: State) -> dict[str, list[str]]:
    """Those that spare some typing, each with its members' names."""
    groups = {name: [who.name for who in group if not who.gone] for name, group in groups_of(state).items()}
    return {name: members for name, members in groups.items() if len(members) > 1}


def conditions_for(rules: Rules[Any], state: State) -> list[str]:
    """The game's, and any other that someone has."""
    held = [name for who in state.combatants.values() for name in who.conditions]
    return list(dict.fromkeys([*rules.system.conditions, *held]))


def stats_for(word: Word, names: Iterable[str]) -> list[str]:
    return [f"{name}.{stat}" for name in names for stat in word.choices]


def items_for(state: State, verb: Verb, word: Word, owner: Combatant | None) -> dict[str, str]:
    """The names of the items that the word could take, each with where it is."""
    if not owner:
        return {}
    if verb.name != "ready":
        held = [item for item in owner.holding if word.field != "weapon" or item.kind == "weapon"]
        innate = [item for item in owner.items.values() if item.innate and word.field == "weapon"]
        return {item.name: f"in {owner.name}'s hand" for item in held} | {item.name: "innate" for item in innate}
    own = [(owner, item) for item in owner.items.values() if item.id not in owner.hands]
    places: dict[str, str] = {}
    for who, item in (*own, *lying_about(state, owner)):
        places.setdefault(
            item.name, "on the ground" if item.on_ground else "put away" if who is owner else f"{who.name}'s"
        )
    return places


def values_for(rules: Rules[Any], state: State, key: Key) -> list[str]:
    """All but the combatants, which a key of the kind `names` also takes."""
    if key.kind == "catalogue":
        return [*rules.system.catalogue(rules.tables(state), key.name), NONE]
    if key.kind == "yes-no":
        return ["yes", "no"]
    if key.name == "side":
        return list(dict.fromkeys([*SIDES, *[who.side for who in state.combatants.values()]]))
    return list(key.choices)
