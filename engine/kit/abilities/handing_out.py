"""Abilities that go on a sheet: the library's by name, and a creature's own."""

from typing import Any

import msgspec

from ....events.ability import Ability
from ....events.event_types import AbilityStored, PoolSet, StatSet
from ....events.refusal import Refusal
from ....projections.state import Combatant
from ...commands.verbs import OWN_KEY
from ..items import KeyValues, without_none
from ..scene import Scene
from .tables import read_ability

LIKE = "like"


def hand_out(scene: Scene[Any], who: Combatant, values: KeyValues) -> None:
    """They are stored, and bring the pools of their uses. Those of a class's features grow with its level."""
    if OWN_KEY.name in values:
        own = dict(_read_own(scene, text) for text in without_none(values[OWN_KEY.name]))
        for name, written in own.items():
            scene.record(AbilityStored("abilities", name, written, who.id))
        scene.record(StatSet(who.id, OWN_KEY.name, tuple(own)))
    for name in [name for key in values for name in who.listed(key)]:
        known = scene.grammar.ability(scene.state, "abilities", name, who) or scene.rules.book.rules.get(name)
        written = known or scene.stored("abilities", name)
        if written and written.period:
            _give_uses(scene, who, name, written)
        elif not written and name not in scene.system.common_abilities:
            scene.warn(f"The rulebook has no {name}, so it is only kept on the sheet.")


def _give_uses(scene: Scene[Any], who: Combatant, name: str, written: Ability) -> None:
    """Most are a plain number, for which nothing need be compiled."""
    count = written.uses.rpartition("/")[0] or "1"
    if count.isdecimal() and name not in who.pools:
        scene.record(PoolSet(who.id, name, int(count), int(count)))
    elif not count.isdecimal() and (ability := scene.ability(name, who)):
        from .costs import give_uses
        from .effects import tried
        from .variables import context_in

        with tried(scene, ability):
            give_uses(scene, ability, context_in(scene, who.id, "", who.id), resize=name in who.listed("feature"))
        if name not in who.pools:
            scene.warn(f"{who.name}'s sheet lacks what {name} needs for its uses, {written.uses}.")


def _read_own(scene: Scene[Any], text: str) -> tuple[str, Ability]:
    """From NAME {JSON}. One that is `like` another starts from that one's keys."""
    name, _, written = text.partition(" ")
    try:
        table = msgspec.json.decode(written, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError) as error:
        mend = 'Write it like own=\'bark {"cost": "action", "do": "note Woof"}\'.'
        raise Refusal(f"The ability {name} cannot be read: {error}.", mend, field=OWN_KEY.name) from None
    like = str(table.pop(LIKE, ""))
    if like and not scene.stored("abilities", like):
        raise Refusal(
            f'{name} is like "{like}", which is no ability.', "`rules abilities` lists them.", field=OWN_KEY.name
        )
    ability = read_ability(scene.system, table, name, scene.stored("abilities", like) if like else None)
    if not any(f"{OWN_KEY.name}={text}" in row for row in scene.state.monsters.values()):  # the bestiary's are sound
        from .commands import check_commands

        check_commands(scene.rules, scene.rules.compiled("abilities", name, ability))
    return name, ability
