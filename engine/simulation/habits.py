"""What a simulated combatant does in every game, whatever the tactic."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...events.commands import Attack, Command, Ready, Recover, Stand
from ...events.refusal import Refusal
from ...projections.state import Combatant
from ..kit.scene import Scene
from ..kit.system import System, Tactic

PLAIN = {"attack": Tactic[Any](lambda scene, who, foe: [Attack(who.id, foe.id)])}


def tactics_of(system: System[Any]) -> Mapping[str, Tactic[Any]]:
    if not system.tactics and "attack" not in system.verbs:
        raise Refusal(f"{system.wording.game} gives no moves to simulate.", "Its System needs `tactics`.")
    return system.tactics or PLAIN


def worst_hurt(scene: Scene[Any], who: Combatant) -> Combatant:
    """Of the conscious foes, by the share that is left of the pools that fell, then of all. Ties go by joining."""
    foes = [foe for foe in scene.state.combatants.values() if foe.side != who.side and foe.in_the_fight]
    if len(foes) == 1:
        return foes[0]
    wording = scene.system.wording
    pools = [name for name in wording.pools if name not in wording.passing]
    vital = wording.vital or pools

    def health(foe: Combatant) -> tuple[float, float]:
        now = most = vital_now = vital_most = 0
        for name in pools:
            if pool := foe.pools.get(name):
                now, most = now + pool.now, most + pool.max
                if name in vital:
                    vital_now, vital_most = vital_now + pool.now, vital_most + pool.max
        return vital_now / (vital_most or 1), now / (most or 1)

    return min(foes, key=health)


def regrouping(scene: Scene[Any], who: Combatant) -> Iterator[Command]:
    """Recover, stand, and take up a weapon: any, with none in hand, and otherwise only the first, from the ground."""
    verbs = scene.system.verbs
    if "stunned" in who.conditions and "recover" in verbs:
        yield Recover(who.id)
    if ("prone" in who.conditions or "kneeling" in who.conditions) and "stand" in verbs:
        yield Stand(who.id)
    if len(who.hands) < len(who.items) and "ready" in verbs:
        whole = [item for item in who.items.values() if item.kind == "weapon" and not item.broken]
        armed = any(item.id in who.hands for item in whole)
        yield from (Ready(who.id, item.id) for item in whole[: 1 if armed else None] if item.on_ground or not armed)
