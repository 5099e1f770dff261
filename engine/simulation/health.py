"""How much fight is left in someone, whatever pools the game has."""

from ...events.rulebook import Wording
from ...projections.state import Combatant

NEARLY_DOWN = 0.3


class Health:
    def __init__(self, wording: Wording) -> None:
        self.pools, self.passing = list(wording.pools), wording.passing
        self.permanent = [name for name in wording.pools if name not in wording.passing]
        self._vital = [*(wording.vital or self.permanent), *wording.passing]

    def points(self, who: Combatant) -> int:
        """With any temporary ones."""
        return 0 if "dead" in who.conditions else sum([who.pools[name].now for name in self.pools if name in who.pools])

    def permanent_points(self, who: Combatant) -> int:
        return max(0, self.points(who) - sum([who.pools[name].now for name in self.passing if name in who.pools]))

    def most(self, who: Combatant) -> int:
        return sum([who.pools[name].max for name in self.permanent if name in who.pools])

    def share(self, who: Combatant) -> float:
        """What is left of the pools whose loss fells them."""
        return self._share_of(who, self._vital)

    def shares(self, who: Combatant) -> tuple[float, float]:
        """That, and then what is left of them all."""
        share = self._share_of(who, self._vital)
        return share, share if len(self._vital) == len(self.pools) else self._share_of(who, self.pools)

    def _share_of(self, who: Combatant, pools: list[str]) -> float:
        now = most = 0
        for name in pools:
            if pool := who.pools.get(name):
                now += pool.now
                most += 0 if name in self.passing else pool.max
        return now / (most or 1)

    def is_low(self, who: Combatant) -> bool:
        return self.share(who) <= NEARLY_DOWN
