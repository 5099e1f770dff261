"""The reactions that are open against an attack or a bash that names none."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...kit import Command, Reaction, Refusal
from .answers import require_answer
from .attack import is_ranged, weapon_for
from .bash import renamed_dice
from .commands import Answerable, ShieldBash, Strike
from .gear import shield_in_hand
from .reactions import names_a_reaction
from .tables import Scene


def open_reactions(scene: Scene, command: Command) -> Iterator[Reaction]:
    command = scene.grammar.typed(command)
    if not isinstance(command, (Strike, ShieldBash)) or names_a_reaction(command) or command.outcome:
        return iter(())
    return (reaction for reaction in _candidates(scene, command) if _is_open(scene, reaction.command))


def _candidates(scene: Scene, command: Answerable) -> Iterator[Reaction]:
    def reaction(words: tuple[str, ...], who: str, die: str, **fields: bool | str) -> Reaction:
        met = replace(command, **fields)
        renames = renamed_dice(met) if isinstance(met, ShieldBash) else {}
        return Reaction(words, scene[who], met, die, renames, stops_nothing=met.bash)

    for name in ("block", "parry", "counter", "disarm", "bash"):
        yield reaction((name,), command.target, "defense", **{name: True})
    for ally in scene.state.combatants.values():
        if ally.side == scene[command.target].side and ally.id not in (command.who, command.target):
            yield reaction(("protect", ally.name), ally.id, "protect", protect=ally.id)
            yield reaction(("bash", ally.name), ally.id, "defense", bash=True, by=ally.id)


def _is_open(scene: Scene, command: Command) -> bool:
    try:
        if isinstance(command, Strike):
            weapon = weapon_for(scene, command)
            return require_answer(scene, command, weapon, ranged=is_ranged(scene, command, weapon))
        return isinstance(command, ShieldBash) and require_answer(scene, command, shield_in_hand(scene[command.who]))
    except Refusal:
        return False
