"""What one run of an action comes to, as far as its odds tell."""

from typing import Any

from msgspec import Struct

from ...events.event_types import (
    Cautioned,
    Died,
    Event,
    FellUnconscious,
    KnockedProne,
    ShieldBroken,
    ShieldStruck,
    Stunned,
    Wounded,
)
from ..kit.scene import Scene

FATES: dict[type[Event], tuple[str, ...]] = {
    Stunned: ("stunned",),
    KnockedProne: ("falls",),
    FellUnconscious: ("falls",),
    Died: ("falls", "dies"),
}


class Result(Struct, frozen=True):
    """Its numbers and its `fates` have the names of the figures of `Odds`."""

    outcome: str | None = None
    expected_damage: int = 0
    ally_damage: int = 0
    attacker_damage: int = 0
    fates: frozenset[str] = frozenset()
    cautions: frozenset[str] = frozenset()


def result_of(scene: Scene[Any]) -> Result:
    actor, targets, health = scene.command.actor, scene.command.all_targets, scene.system.wording.pools
    lost = {"expected_damage": 0, "ally_damage": 0, "attacker_damage": 0}
    fates, struck, cautions = set[str](), set[str](), set[str]()
    for event in scene.events:
        if type(event) is Wounded and event.pool in health:
            other = "attacker_damage" if event.who == actor else "ally_damage"
            lost["expected_damage" if event.who in targets else other] += event.amount
        elif type(event) is ShieldStruck:
            struck.add(event.who)
        elif type(event) is ShieldBroken and event.who in struck:
            fates.add("shield_breaks")
        elif type(event) is Cautioned:
            cautions.add(event.text)
        elif type(event) in FATES and getattr(event, "who", "") in targets:
            fates.update(FATES[type(event)])
        elif type(event) in FATES and getattr(event, "who", "") == actor:
            fates.update([f"attacker_{fate}" for fate in FATES[type(event)]])
    return Result(scene.outcome, **lost, fates=frozenset(fates), cautions=frozenset(cautions))
