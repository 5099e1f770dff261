"""A blow meets its target: any basic save, the defences, any Shield Block, the damage, and then what persists."""

from collections.abc import Collection, Hashable, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from ...kit import Combatant, Fact, Misuse, Parts, Unharmed
from .checks import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    PASSES,
    SUCCESS,
    Modifier,
    added,
    degree,
    is_rerolled,
    roll_check,
)
from .damage import DOUBLED, HALVED, WHOLE, Blow, roll_parts, summed, warn_of_odd_types
from .defences import BLOCKABLE, PRECISION, Damage, Defences, is_immune
from .persistent import begin_persistent
from .shields import Block, shield_block
from .stats import base, modifiers_to, title
from .tables import Scene
from .wounds import take_damage

BITS = 32
"""Several totals travel as one roll, with so many bits for each."""
SHARES = {SUCCESS: HALVED, FAILURE: WHOLE, CRITICAL_FAILURE: DOUBLED}


class Impact:
    """What a blow would do to one target, with a block or without."""

    def __init__(self, scene: Scene, blow: Blow, target: Combatant) -> None:
        self.blow, self.target = blow, target
        self.defences = Defences(scene, target, blow.first, blow.traits, blow.reduce)
        self.precise = PRECISION not in blow.totals or not is_immune(target, PRECISION)
        self.totals = [roll.shown for roll in blow.totals.values()]

    def rolled(self, totals: Sequence[int]) -> Damage:
        return self.blow.by_type(totals, precise=self.precise)

    def cost(self, totals: Sequence[int], block: Block | None = None) -> tuple[int, int | None]:
        """What the target takes, and what the shield takes if it blocks."""
        rolled = self.rolled(totals)
        return block.share(rolled, self.defences) if block else (sum(self.defences.left_of(rolled).values()), None)


def ask_the_cost(scene: Scene, impact: Impact, block: Block | None) -> tuple[int, int | None]:
    """The cost, as a question to the dice.

    `odds` puts it to every set of totals, and three parts of many dice have tens of thousands. But points past all
    resistance and hardness cost the same whichever type they are of, so sets that differ only in that are made one.
    """
    blow = impact.blow

    def cost(*totals: int) -> tuple[int, int | None]:
        taken, to_shield = impact.cost(totals, block)
        return taken, to_shield and block and min(to_shield, block.shield.now)

    together, *others = blow.totals.values()
    if blow.shared or not others:
        return together.ask_with(others, cost)
    hardness = block.hardness if block and block.before else 0
    enough = [impact.defences.enough(kind) + hardness for kind in blow.totals]
    fates = [
        (kind == PRECISION, impact.defences.is_immune(kind), block and block.physical_only and kind in BLOCKABLE)
        for kind in blow.totals
    ]
    for place, roll in enumerate(others, 1):
        together = scene.dice.pool([together, roll], partial(_gathered, enough, fates, place))
    return together.ask(lambda packed: cost(*[_unpacked(packed, place) for place in range(len(enough))]))


def _gathered(enough: Sequence[int], fates: Sequence[Hashable], place: int, pair: Sequence[int]) -> int:
    """One more type's total joins the earlier ones, and gives what it can spare to one that fares alike."""
    packed, points = pair
    if (spare := points - enough[place]) > 0:
        for earlier in range(place):
            if fates[earlier] == fates[place] and _unpacked(packed, earlier) >= enough[earlier]:
                return packed + (spare << BITS * earlier) + (enough[place] << BITS * place)
    return packed + (points << BITS * place)


def _unpacked(packed: int, place: int) -> int:
    return (packed >> BITS * place) % 2**BITS


def land(scene: Scene, impact: Impact, block: Block | None = None) -> None:
    blow, target = impact.blow, impact.target
    taken = _hurt(scene, impact, block) if blow.totals else None
    for part in blow.persistent:
        if part.type != "bleed" or taken != 0:
            begin_persistent(scene, target, part, blow.persistent_scale)


def _hurt(scene: Scene, impact: Impact, block: Block | None) -> int:
    blow, rolled = impact.blow, impact.rolled(impact.totals)
    taken, to_shield = ask_the_cost(scene, impact, block)
    if not impact.precise:
        scene.remark("immunity stops the precision damage")
    if len(blow.totals) > 1 or blow.scale:
        what = f"damage to {impact.target.name}"
        scene.reckon(f"{what}, {blow.scale}" if blow.scale else what, rolled.items())
    if block and to_shield is not None:
        shield_block(scene, block, rolled, impact.defences, to_shield, blow.by)
    else:
        impact.defences.show(scene, rolled)
        if block:
            scene.remark("no bludgeoning, piercing or slashing damage would be taken, so there is no block")
    take_damage(scene, impact.target, taken, blow.by, critical=blow.critical, nonlethal="nonlethal" in blow.traits)
    return taken


def show_riders(scene: Scene, riders: Sequence[str], target: Combatant) -> None:
    if riders:
        text = "Plus {detail}, which is for the GM to apply."
        scene.record(Fact("rider", text, target=target.id, detail=", ".join(riders), tone="warning"))


class Save(Struct, frozen=True):
    statistic: str
    dc: int
    mods: Sequence[Modifier] = ()
    reroll: bool = False


def roll_save(scene: Scene, who: Combatant, dealer: Combatant | None, save: Save, *, reroll: bool) -> str:
    statistic = save.statistic
    modifiers = [*modifiers_to(who, statistic), *save.mods, *added(scene, "save", dealer, who, statistic=statistic)]
    what = f"{title(statistic)} save"
    check = roll_check(scene, who, "save", base(who, statistic), modifiers, what=what, reroll=reroll, personal=True)
    result = degree(scene, check, save.dc)
    if result not in PASSES and (rescues := scene.additions("failed-save", dealer, who, statistic=statistic)):
        scene.remark(f"{rescues[0].name} makes it a success")
        return SUCCESS
    return result


def deal(
    scene: Scene,
    dealer: Combatant | None,
    damage: Parts,
    targets: Sequence[str],
    save: Save | None = None,
    traits: frozenset[str] = frozenset(),
    half: Collection[str] = (),
) -> None:
    """Where there is no save, `half` holds those who take half."""
    heroes = _heroes(scene, set(targets)) if save and save.reroll else ()
    warn_of_odd_types(scene, damage.parts)
    dealt = [part for part in damage.parts if part.dice != "0"]
    persistent = tuple([part for part in dealt if part.persistent])
    blow = Blow(summed(scene, roll_parts(scene, dealer, dealt)), persistent, traits, dealer.id if dealer else "")
    for id in targets:
        result = CRITICAL_FAILURE if scene.effect_is_critical else ""
        if save:
            result = roll_save(scene, scene[id], dealer, save, reroll=id in heroes)
        if damage.parts and (result == CRITICAL_SUCCESS or not dealt):
            scene.record(Unharmed(id))
        if result != CRITICAL_SUCCESS:
            share = SHARES.get(result, HALVED if id in half else WHOLE)
            theirs = replace(
                blow, critical=result == CRITICAL_FAILURE, scale=share, persistent_scale=share, shared=True
            )
            land(scene, Impact(scene, theirs, scene[id]))
            show_riders(scene, damage.riders, scene[id])


def _heroes(scene: Scene, targets: Collection[str]) -> list[str]:
    """Whose saves --reroll is for: the only target's, or those that have two faces."""
    if heroes := [id for id in targets if len(targets) == 1 or is_rerolled(scene, scene[id], "save")]:
        return heroes
    raise Misuse("--reroll does not say whose save it is.", "Give that one two faces, as in WHO.save=4,17.")
