"""What goes on from one fight to the next: the rules as they stand, and the living party with its wounds and wear."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from msgspec import json
from msgspec.structs import replace

from ...events.commands import Add, Command, Define, Rest
from ...events.rulebook import Rulebook
from ...projections.state import Combatant, State
from ..commands.given_dice import ENGINE_ROLLS, GivenDice
from ..commands.newcomers import as_it_is
from ..commands.rulings import with_rulings
from ..commands.table_columns import LIKE
from ..commands.verbs import OWN_KEY
from ..kit.abilities.tables import table_of
from ..kit.by_hand import rest
from ..kit.judge import idle_scene, rehearse
from ..kit.rules import Rules
from ..kit.system import System


def carried_book(rules: Rules[Any], state: State) -> Rulebook:
    return with_rulings(rules.book, [f"{name}={choice}" for name, choice in state.rulings.items()])


def carried_commands(rules: Rules[Any], state: State, *, rested: bool) -> Iterator[tuple[Command, GivenDice]]:
    """The commands that begin the next fight. The engine rolls for joining, since nobody can be asked yet."""
    for row in state.definitions:
        columns = [(LIKE, row.like), *row.columns] if row.like else row.columns
        yield Define(row.kind, row.name, tuple(f"{column}={value}" for column, value in columns)), {}
    if rested and any(who.in_party and not who.gone for who in state.combatants.values()):
        rest(resting := idle_scene(rules, state), Rest())  # for whatever else the game's rest takes back
        state = resting.state
    system, start = rules.system, State(definitions=state.definitions)
    for who in state.combatants.values():
        if who.in_party and "dead" not in who.conditions:
            keys = (
                *sheet_keys(system, who, system.rest_gives(idle_scene(rules, state), who) if rested else ()),
                *_own_abilities(rules, state, who),
                *system.keys_of(_without_broken_weapons(who)),
            )
            short = as_it_is(rules.grammar, Add(who.name, _without_full_health(system, keys)))
            exact = as_it_is(rules.grammar, Add(who.name, keys))
            # What was forced before, such as a rank over the weapon's highest, must be forced again.
            joined = rehearse(rules, start, exact, forced=True)
            is_same = rehearse(rules, start, short, forced=True).state.combatants == joined.state.combatants
            command = replace(short if is_same else exact, force=bool(joined.waived))
            yield command, dict.fromkeys(system.join_dice, ENGINE_ROLLS)


def _without_full_health(system: System[Any], keys: Sequence[str]) -> tuple[str, ...]:
    """An item's full health needs saying only if its row has been redefined since it was handed out."""
    of_items = tuple(f"{key.name}=" for key in system.keys if key.describes)
    parts = {key: key.partition("/") for key in keys if key.startswith(of_items) and "/" in key}
    if all(now.endswith(f"={full}") for now, _, full in parts.values()):
        return tuple(key for key in keys if key not in parts)
    return tuple(parts[key][0] if key in parts else key for key in keys)


def sheet_keys(system: System[Any], who: Combatant, refilled: Container[str]) -> list[str]:
    """A default stays assumed. What was rolled on joining, and whom a key names, belong to the old fight."""
    keys: list[str] = []
    for key in system.grammar.keys:
        if pool := who.pools.get(key.pool):
            passing = key.pool in system.wording.passing
            now = pool.max if key.pool in refilled and not passing else pool.now
            needless = now == 0 if passing else key.pool in who.assumed and now == pool.max == key.default
            if not needless:
                keys.append(f"{key.name}={now}/{pool.max}")
        elif key.stat and key.kind != "names" and key.name in who.stats and key.name not in system.join_dice:
            needless = who.stats[key.name] == (key.default if key.name in who.assumed else ())
            keys += [f"{key.name}={value}" for value in who.listed(key.name) or [who.stats[key.name]] if not needless]
    declared = {name for key in system.grammar.keys for name in (key.name, key.pool)}
    pools = {name: f"{pool.max if name in refilled else pool.now}/{pool.max}" for name, pool in who.pools.items()}
    own = {**who.stats, **pools} if system.other_keys else pools
    keys += [f"{name}={value}" for name, value in own.items() if name not in declared]
    keys += [f"{name}={text}" for name, text in (("alias", who.alias), ("notes", who.notes)) if text]
    keys.append(f"side={who.side}")
    if who.hidden:
        keys.append("hidden=yes")
    return keys


def _own_abilities(rules: Rules[Any], state: State, who: Combatant) -> Iterator[str]:
    for name in who.listed(OWN_KEY.name):
        if ability := rules.grammar.ability(state, "abilities", name, who):
            yield f"{OWN_KEY.name}={name} {json.encode(table_of(ability)).decode()}"


def _without_broken_weapons(who: Combatant) -> Combatant:
    items = {id: item for id, item in who.items.items() if item.kind != "weapon" or not item.broken}
    return replace(who, items=items, hands=tuple(id for id in who.hands if id in items))
