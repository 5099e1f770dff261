"""Between two fights of one log: `encounter` and `rest`."""

from typing import Any

from ...events.combatants import StatSet
from ...events.commands import Encounter, Rest
from ...events.encounters import EncounterBegan, Rested
from ...events.refusal import Refusal
from ...projections.state import Combatant
from .damage import restore
from .scene import Scene
from .sheets import roll_initiative
from .turns import fix_order


def encounter(scene: Scene[Any], command: Encounter) -> None:
    system = scene.system
    leaving = {id for id, who in scene.state.combatants.items() if not who.in_party}
    if system.end_encounter:
        for who in scene.state.combatants.values():
            if who.in_party:
                system.end_encounter(scene, who)
    scene.record(EncounterBegan(command.name))
    for who in scene.state.combatants.values():
        scene.end(who, *[name for name, held in who.conditions.items() if held.timed or held.against in leaving])
        _forget(scene, who, leaving)
        if not who.gone:
            roll_initiative(scene, who)
    if system.join:
        fix_order(scene)


def _forget(scene: Scene[Any], who: Combatant, leaving: set[str]) -> None:
    """Take those who leave out of any list of names on a sheet."""
    for stat in who.stats:
        if not leaving.isdisjoint(who.listed(stat)):
            scene.record(StatSet(who.id, stat, tuple([each for each in who.listed(stat) if each not in leaving])))


def rest(scene: Scene[Any], command: Rest) -> None:
    resting = [scene[who] for who in dict.fromkeys(command.targets)] or [
        who for who in scene.state.combatants.values() if who.in_party and not who.gone
    ]
    if not resting:
        raise Refusal("Nobody of the party is here to rest.", "Name who rests, or `set WHO side=party`.")
    if command.pool and not any(command.pool in who.pools for who in resting):
        raise Refusal(f"Nobody who rests has {command.pool}.", "`status` shows their pools.")
    scene.record(Rested(tuple([who.id for who in resting])))
    for who in resting:
        if "dead" in who.conditions:
            scene.forbid("target-dead", f"{who.name} is dead.", "`undo` or `amend` if that is a mistake.")
        scene.end(who, *[name for name, held in who.conditions.items() if held.timed])
        before = who.pools
        for name, pool in before.items():
            if name == command.pool or not (command.pool or name in scene.system.wording.passing):
                restore(scene, who, name, pool.max - pool.now)
        if who.pools is not before:
            scene.system.settle(scene, who, before)
        if scene.system.rest:
            scene.system.rest(scene, who)
