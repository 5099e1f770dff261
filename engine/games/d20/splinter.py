"""A shield that is given up to stop all of one blow."""

from collections.abc import Iterator

from msgspec.structs import replace

from ... import kit
from ...kit import Combatant, Impossible, NoTables, Reaction, Scene

FIELDS = ("splinter",)


def require_splinter(scene: Scene[NoTables], who: Combatant) -> None:
    if not kit.whole_shield(who):
        cause = f"{who.name}'s {who.shield.title} is broken." if who.shield else f"{who.name} has no shield in hand."
        raise Impossible(cause, "Leave out --splinter.", FIELDS)
    if scene.ruling("splinter") == "no":
        scene.forbid(
            "splinter", "Shields are not splintered here.", "`rule splinter=yes` allows it.", falls_away=FIELDS
        )


def splinter(scene: Scene[NoTables], who: Combatant, attacker: Combatant, points: int) -> None:
    if shield := who.shield:
        scene.record(kit.BlockAttempted(who.id, shield.id))
        scene.record(kit.ShieldStruck(who.id, shield.id, attacker.id, points))
        kit.wear_down(scene, who, shield, shield.now)


def chances_to_splinter(scene: Scene[NoTables], who: Combatant, points: int) -> Iterator[Reaction]:
    able = kit.whole_shield(who) and "unconscious" not in who.conditions
    if able and points and scene.ruling("splinter", noted=False) == "yes":
        yield Reaction(("splinter",), who, replace(scene.command, splinter=True), takes=0)
