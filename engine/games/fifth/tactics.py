"""How a simulated combatant fights."""

from collections.abc import Iterator

from ...kit import Combatant, Command, Drop, NoTables, Tactic
from .attack import Attack
from .stats import Scene
from .turns import has_an_attack


def _attack(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    """With the first strike that has no uses to run out of."""
    strikes = [item for item in who.holding if item.kind == "weapon" and item.name.replace(" ", "-") not in who.pools]
    if has_an_attack(who):
        yield Attack(who.id, foe.id, strikes[0].id if strikes else "")


def _without_a_shield(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    if who.shield:
        yield Drop(who.id, who.shield.id)
    yield from _attack(scene, who, foe)


TACTICS = {
    "attack": Tactic[NoTables](_attack, "makes all its attacks, and takes any reaction", counts_actions=True),
    "no-shield": Tactic[NoTables](_without_a_shield, "drops the shield, and attacks", counts_actions=True),
}
