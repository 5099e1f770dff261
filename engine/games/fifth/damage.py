"""A blow, from its dice to the hit points that it costs."""

from collections.abc import Collection, Mapping
from itertools import count

from ... import kit
from ...kit import DAMAGE_DICE, Combatant, Part, Parts, Roll
from ..d20 import damage as d20
from .conditions import EACH_TURN
from .defences import defences
from .stats import Scene
from .to_hit import Swing
from .wounds import hurt

ByType = Mapping[str, Roll]


def roll_hit(scene: Scene, swing: Swing, damage: Parts, extra: Collection[Part] = ()) -> ByType:
    """The attack's own parts; then a stat block's whose "if" is met, and the `extra`; then what abilities add."""
    attacker, target, parts = swing.attacker, swing.target, list(damage.immediate)
    additions = scene.additions("damage", attacker, target, **swing.facts) if parts else ()
    bonuses, added = kit.as_parts(scene, additions, parts[0].type if parts else "")
    for each in additions:
        if "instead" in each.traits and each.name in added:
            parts[0] = added.pop(each.name)
        elif "strike" in each.traits and each.name in added and not scene.dice.has(each.name):
            parts.append(added.pop(each.name))
    whole = Parts((*parts, *extra, *damage.persistent), damage.riders)
    by_type = d20.roll_by_type(scene, attacker, whole, [target], scene.terms_of(bonuses), critical=swing.critical)
    with scene.outside_ability():
        return d20.with_added(scene, attacker, by_type, added, critical=swing.critical)


def roll_after_hit(scene: Scene, attacker: Combatant | None, damage: Parts) -> ByType:
    """Damage that follows a stat block's attack, as a venom's does, takes the next names of that attack's dice."""
    names = (name for name in (f"damage{nth}" for nth in count(2)) if (name, "") not in scene.dice_thrown)
    dice = {name: part for name, part in zip(names, damage.immediate, strict=False) if name in DAMAGE_DICE}
    with scene.outside_ability():
        return d20.with_added(scene, attacker, {}, dice, critical=False)


def halved(scene: Scene, rolled: ByType) -> ByType:
    return {kind: scene.dice.pool([roll], lambda totals: totals[0] // 2) for kind, roll in rolled.items()}


def take(
    scene: Scene, who: Combatant, rolled: ByType, by: str, swing: Swing | None = None, *, nonlethal: bool = False
) -> None:
    """It meets what abilities make of the whole blow, and then each type meets their defences."""
    rolled = _lessened(scene, who, rolled, by, swing)
    weapon = swing.traits if swing and swing.strike else None
    taken = {
        kind: d20.of_a_type(scene, defences(scene, who, kind, weapon), kind, roll) for kind, roll in rolled.items()
    }
    points = scene.dice.pool(list(taken.values())).total
    scene.reckon(f"damage to {who.name}", [(kind or "untyped", roll.shown) for kind, roll in taken.items()])
    kinds = [kind for kind, roll in taken.items() if roll.shown]
    hurt(scene, who, points, by, kinds, critical=bool(swing and swing.critical), nonlethal=nonlethal)


def _lessened(scene: Scene, who: Combatant, rolled: ByType, by: str, swing: Swing | None) -> ByType:
    dealer = scene.state.combatants.get(by)
    if not scene.awaiting("damage-taken", dealer, who):
        return rolled
    points = {kind: roll.total for kind, roll in rolled.items()}
    whole = sum(points.values())
    added = (
        scene.additions("damage-taken", dealer, who, damage=whole, attack=bool(swing and not swing.missed))
        if whole
        else ()
    )
    if change := kit.sum_of(scene.terms_of([each for each in added if not each.hook])):
        scene.remark(f"the blow is {change:+} by {kit.listed([each.name for each in added if not each.hook])}")
    for kind in points:  # a reduction that empties one type goes on to the next
        points[kind], change = max(0, points[kind] + change), min(0, points[kind] + change)
    if halves := [each.name for each in added if each.hook]:
        scene.remark(f"{halves[0]} halves {sum(points.values())}")
        points = {kind: share // 2 for kind, share in points.items()}
    kit.record_prevented(scene, who, added, whole - sum(points.values()))
    return {kind: Roll(share) for kind, share in points.items()}


def hit(scene: Scene, who: Combatant, points: int, by: str) -> None:
    take(scene, who, {"": Roll(points)}, by)


def suffer_each_turn(scene: Scene, who: Combatant) -> None:
    """As their turn starts. The dice are named for the condition."""
    for name, held in who.instances():
        if (text := dict(held.terms).get(EACH_TURN)) and not who.gone:
            die = held.origin.ability if held.origin else name
            parts = kit.read_damage(str(text)).immediate
            rolls = [(part.type, Roll(scene.roll_amount(die, part.dice, who, personal=True))) for part in parts]
            scene.remark(f"{who.name} is {name}: {text} each turn")
            take(scene, who, dict(rolls), held.source if held.source in scene.state.combatants else "")


def just_taken(scene: Scene, who: Combatant, kind: str) -> int:
    """What the last blow of this action dealt them, of one type or of all."""
    blows = (each for each in reversed(scene.events) if type(each) is kit.Reckoned)
    blow = next((each for each in blows if each.what == f"damage to {who.name}"), None)
    return sum([size for name, size in blow.terms if kind in (name, d20.ALL)]) if blow else 0
