"""How a simulated combatant fights."""

from collections.abc import Iterator

from ...kit import Combatant, Command, NoTables, Tactic
from .attack import Attack
from .stats import Scene
from .turns import has_an_attack


def _attack(scene: Scene, who: Combatant, foe: Combatant) -> Iterator[Command]:
    if has_an_attack(who):
        yield Attack(who.id, foe.id)


TACTICS = {"attack": Tactic[NoTables](_attack, "makes all its attacks, and takes any reaction", counts_actions=True)}
