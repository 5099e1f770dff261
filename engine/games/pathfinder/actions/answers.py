"""The reactions to a strike: Reactive Shield and Shield Block, as they are named, offered or weighed."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....kit import Combatant, Misuse, Reaction
from ..impact import Impact
from ..reactions import has_feat, reactions_left, require_feat, require_reaction
from ..shield_block import block_of, can_block, require_block
from ..shields import RAISED, raise_shield, require_shield, sound_shield
from ..swing import Swing
from ..tables import Scene
from .strike_flags import Strike


def require_answers(scene: Scene, command: Strike, swing: Swing) -> Combatant | None:
    """Refuse, before any roll, the reactions that cannot be. Returns who will block."""
    target = scene[command.target]
    if command.block and command.block_by:
        raise Misuse("Only one shield blocks a blow.", "Give --block or --block-by.", field="block_by")
    if command.raised and RAISED not in target.conditions:
        require_shield(target, "raised")
        raise_shield(scene, target)
    if command.reactive_shield:
        fields = ("reactive_shield",)
        require_feat(scene, target, "reactive-shield", fields)
        require_shield(target, *fields)
        if RAISED in target.conditions:
            scene.forbid("raised", f"{target.name}'s shield is already raised.", falls_away=fields)
        if not swing.melee:
            scene.forbid("melee", "Reactive Shield answers only a melee strike.", falls_away=fields)
        require_reaction(scene, target, fields)
    if command.block_by:
        require_block(scene, scene[command.block_by], target, "block_by")
    elif command.block:
        require_block(scene, target, target, "block", raising=command.reactive_shield)
    return scene[command.block_by] if command.block_by else target if command.block else None


def reactive_shield_on_offer(scene: Scene, command: Strike, melee: bool) -> Iterator[Reaction]:
    who = scene[command.target]
    lowered = sound_shield(who) and RAISED not in who.conditions
    if melee and lowered and has_feat(who, "reactive-shield") and reactions_left(scene, who):
        yield Reaction(("reactive-shield",), who, replace(command, reactive_shield=True))


def _blocks_open(scene: Scene, command: Strike) -> Iterator[Reaction]:
    target = scene[command.target]
    for who in sorted(scene.state.combatants.values(), key=lambda who: who is not target):
        if RAISED in who.conditions and who.id != command.who and can_block(scene, who, target):
            if who is target:
                yield Reaction(("block",), who, replace(command, block=True))
            else:
                yield Reaction(("block-by", who.name), who, replace(command, block_by=who.id))


def blocks_on_offer(scene: Scene, command: Strike, impact: Impact) -> Iterator[Reaction]:
    for reaction in _blocks_open(scene, command):
        takes, shield_takes = impact.cost(impact.totals, block_of(scene, reaction.who))
        if shield_takes is not None:
            yield replace(reaction, takes=takes, shield_takes=shield_takes)


def to_weigh(scene: Scene, command: object) -> Iterator[Reaction]:
    """What `odds` sets beside a plain strike: each reaction that is open, and a shield that had been raised."""
    if not isinstance(command, Strike) or command.block or command.block_by or command.reactive_shield:
        return
    target = scene[command.target]
    yield from _blocks_open(scene, command)
    yield from reactive_shield_on_offer(scene, command, melee=True)
    if sound_shield(target) and RAISED not in target.conditions:
        if not command.raised:
            yield Reaction(("raised",), target, replace(command, raised=True))
        if can_block(scene, target, target):
            yield Reaction(("raised", "block"), target, replace(command, raised=True, block=True))
