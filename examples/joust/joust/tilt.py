"""`tilt`: a d6 against the target's guard, then a d4 of shock."""

from msgspec.structs import replace

from shieldlog.engine import kit
from shieldlog.engine.kit import Combatant, Deed, Fact, Impossible, NoTables, Reaction, Rolling, Scene, Verb


class Tilt(Rolling, frozen=True):
    who: str
    target: str
    high: bool = False
    brace: bool = False


def tilt(scene: Scene[NoTables], command: Tilt) -> None:
    rider, target = kit.opponents(scene, command)
    shield = kit.whole_shield(target)
    if command.brace and not shield:
        raise Impossible(f"{target.name} has no shield to brace.", "Leave out --brace.", ["brace"])
    kit.spend(scene, rider, 1)
    scene.record(Fact("tilted", "{who} rides at {target}", rider.id, target.id, seen="all", headline=True))

    aim = [("high", -1 if command.high else 0), *scene.mods()]
    bonus = scene.reckon("attack", [*aim, *scene.house_terms("attack", rider, target)])
    guard = scene.reckon("defence", [("guard", target.stat("guard")), *scene.house_terms("defence", rider, target)])
    lance = scene.roll("lance", 6, rider, bonus=bonus)
    needed = guard if scene.ruling("ties", noted=lance.shown + bonus == guard) == "hit" else guard + 1
    if scene.conclude(lance.ask(lambda face: "hit" if face + bonus >= needed else "miss")) == "miss":
        return

    if not lance.at_most(5):
        scene.record(Fact("lance_shivered", "{who}'s lance shivers, and the crowd roars.", rider.id, seen="all"))
    force = [("die", scene.roll("shock", 4, rider).total), ("high", 2 if command.high else 0)]
    shock = max(0, scene.reckon("damage", [*force, *scene.house_terms("damage", rider, target)]))
    if shield and command.brace:
        scene.record(kit.BlockAttempted(target.id, shield.id))
        scene.record(kit.ShieldStruck(target.id, shield.id, rider.id, shock))
        kit.wear_down(scene, target, shield, shock)
        return
    if shield:
        brace = Reaction(("brace",), target, replace(command, brace=True), takes=0, shield_takes=min(shock, shield.now))
        scene.offer("damage", [brace], damage=shock)
    kit.harm(scene, target, shock, by=rider.id)


def moves(scene: Scene[NoTables], who: Combatant, foe: Combatant) -> list[Tilt]:
    return [Tilt(who.id, foe.id)]


def strike(scene: Scene[NoTables], rider: Combatant, target: Combatant, bonus: int) -> str:
    """An ability's `attack`."""
    lance = scene.roll("lance", 6, rider, bonus=bonus)
    return "miss" if lance.at_most(target.stat("guard") - bonus - 1) else "hit"


ROLLS = {"attack": kit.RollRule(strike, ("hit", "miss"), {"lance": 6})}
TILT = Deed(
    tilt,
    verb=Verb("tilt", "Fight", "Ride at someone with a lance.", "tilt Kay Bors 5", args=(kit.ACTOR, kit.TARGET)),
    flags=(
        kit.switch("high", "Aim at the helm: 1 harder to hit, and 2 more shock."),
        kit.switch("brace", "Reaction: the target's shield takes the shock.", role="reaction"),
    ),
    dice={"lance": 6, "shock": 4},
    bare=("lance", "shock"),
    outcomes=("hit", "miss"),
)
