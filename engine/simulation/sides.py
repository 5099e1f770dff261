"""Who is still in a simulated fight, and whom each would attack."""

from collections.abc import Iterable, Sequence
from typing import Any

from ...projections.state import Combatant
from ..kit.scene import Scene
from .choices import Chooser
from .tactics import SPREAD


class Sides:
    """`tie_order` holds everyone's id, in the order that settles ties in this fight."""

    def __init__(self, chooser: Chooser, scene: Scene[Any], tie_order: Sequence[str]) -> None:
        self.chooser, self.health, self.tie_order = chooser, chooser.health, tie_order
        self.fallen: set[str] = set()
        self.undefeated: set[str] = set()
        """The sides that have not lost."""
        self.attacked = dict.fromkeys(tie_order, 0)
        self._up: dict[str, str] = {}
        self._foes: dict[str, list[str]] = {}
        self._rising: list[str] = []
        self._priority: dict[str, tuple[bool, float, float]] = {}
        self.update(scene, tie_order)

    def update(self, scene: Scene[Any], changed: Iterable[str]) -> None:
        """After the pools, the conditions or the side of these may have changed."""
        everyone, health, is_same = scene.state.combatants, self.health, not self._rising
        for id in changed:
            who = everyone[id]
            is_same = is_same and self._up.get(id) == (who.side if who.in_the_fight else None)
            is_spellbound = bool(who.conditions) and _would_wake(scene, who)
            self._priority[id] = is_spellbound, *health.shares(who)
        if not is_same:
            self._count(scene)

    def _count(self, scene: Scene[Any]) -> None:
        """One who will get up again keeps their side in the fight, so long as a foe has the means to stop that."""
        everyone = [scene[id] for id in self.tie_order]
        up, down = [who for who in everyone if who.in_the_fight], [who for who in everyone if who.fallen]
        self._up = {who.id: who.side for who in up}
        self.fallen.update([who.id for who in down])
        rising = [who for who in down if not who.gone and scene.system.may_rise(who)]
        self._rising = [who.id for who in rising]
        self.undefeated = {*self._up.values()}
        self._foes = {side: [who.id for who in up if who.side != side] for side in self.undefeated}
        for who in rising:
            if who.side not in self.undefeated and any(self.chooser.can_keep_down(foe, who) for foe in up):
                self.undefeated.add(who.side)

    def unfinished(self, scene: Scene[Any]) -> list[Combatant]:
        """Those who were taken for beaten, and would have got up again."""
        return [scene[id] for id in self._rising if scene[id].side not in self.undefeated]

    def foes_of(self, scene: Scene[Any], who: Combatant) -> list[Combatant]:
        """In the order that they would be attacked in: the worst hurt first, or else the least attacked."""
        everyone, side = scene.state.combatants, who.side
        foes = sorted(self._foes[side], key=self._priority.__getitem__)
        if len(foes) > 1:
            if SPREAD in self.chooser.trials.strategies[who.id].habits:
                foes.sort(key=lambda id: (self._priority[id][0], self.attacked[id]))
            if not self.chooser.trials.can_harm(who.id, foes[0]):
                foes.sort(key=lambda id: not self.chooser.trials.can_harm(who.id, id))
        if self._rising:
            foes += [id for id in self._rising if everyone[id].side != side]
        return [everyone[id] for id in foes]


def _would_wake(scene: Scene[Any], who: Combatant) -> bool:
    """Whether they are out of action only until they are harmed."""
    return scene.system.is_barred(who) and any(
        held.origin and held.origin.ends == "damage" for _, held in who.instances()
    )
