"""Persistent damage: the condition persistent-TYPE, which hurts when the sufferer's turn ends."""

from ...kit import Combatant, ConditionGained, Held, Part, Terms, amount, listed
from .checks import is_rerolled, passes_flat
from .damage import DOUBLED, HALVED, roll_part
from .damage_types import PERSISTENT_DAMAGE
from .defences import Defences
from .regeneration import stop_regenerating, stopped_by
from .tables import Scene
from .wounds import past_hardness, show_hardness, take_damage

PERSISTENT = "persistent-"
ENDS_ON = 15
TAKES = "takes"


def terms_for(dice: str, scale: str = "") -> Terms:
    return ((TAKES, f"{dice} {scale}".strip()),)


def _taken(held: Held) -> tuple[str, str]:
    dice, _, scale = str(dict(held.terms).get(TAKES, "")).partition(" ")
    return dice, scale


def _average(dice: str, scale: str) -> float:
    return (amount(dice).least + amount(dice).most) / 2 * {DOUBLED: 2, HALVED: 0.5}.get(scale, 1)


def shrugs_off(scene: Scene, who: Combatant, kind: str) -> bool:
    return Defences(scene, who, kind, [PERSISTENT_DAMAGE]).is_immune(kind)


def begin_persistent(scene: Scene, who: Combatant, part: Part, scale: str) -> None:
    """Of two of one type, the higher average stays, or the older."""
    name = PERSISTENT + part.type
    if "dead" in who.conditions:
        return
    if shrugs_off(scene, who, part.type):
        scene.remark(f"immunity stops the persistent {part.type} damage")
    elif name in who.conditions and _average(*_taken(who.conditions[name])) >= _average(part.dice, scale):
        scene.remark(f"the persistent {part.type} damage that {who.name} has is no less, and stays")
    else:
        scene.record(ConditionGained(who.id, name, terms=terms_for(part.dice, scale)))


def suffer_persistent(scene: Scene, who: Combatant) -> None:
    """Each meets the defences by itself, and their sum is one blow. Then each may end."""
    kinds = sorted([name.removeprefix(PERSISTENT) for name in who.conditions if name.startswith(PERSISTENT)])
    if kinds:
        scene.remark(f"{who.name} takes persistent {listed(kinds)} damage")
        points = sum([_roll(scene, who, kind) for kind in kinds])
        show_hardness(scene, who, points)
        take_damage(scene, who, past_hardness(who, points))
    for kind in kinds:
        die, why = f"flat-{kind}", f"persistent {kind}"
        if not who.gone and passes_flat(scene, who, die, ENDS_ON, why, reroll=is_rerolled(scene, who, die)):
            scene.end(who, PERSISTENT + kind)


def _roll(scene: Scene, who: Combatant, kind: str) -> int:
    dice, scale = _taken(who.conditions[PERSISTENT + kind])
    portion = roll_part(scene, who, PERSISTENT + kind, Part(dice, kind), scale, personal=True)
    damage = {kind: portion.points(portion.dice.total if portion.dice else 0)}
    defences = Defences(scene, who, kind, [PERSISTENT_DAMAGE])
    defences.show(scene, damage)
    if defences.lets_through(damage, stopped_by(who)):
        stop_regenerating(scene, who)
    return sum(defences.left_of(damage).values())
