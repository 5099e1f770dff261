"""Damage that is no strike's: a spell's, an ability's or the GM's, with any basic save."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...kit import Combatant, Misuse, Parts, Reaction, Unharmed
from .ability_commands import typed_use
from .adjustments import to_abilities
from .blow import impact_on, land, offer_blocks, show_riders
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
from .damage import DOUBLED, HALVED, WHOLE, Blow, doubling, roll_parts, summed, warn_of_odd_types
from .damage_types import CRITICAL_HITS, slug
from .shields import block_of, can_block
from .stats import base, modifiers_to, title
from .tables import Scene

SCALES = {SUCCESS: HALVED, FAILURE: WHOLE, CRITICAL_FAILURE: DOUBLED}
MAGICAL = ("spell", "arcane", "divine", "occult", "primal")


def traits_at_work(scene: Scene) -> frozenset[str]:
    """Those of the ability that is at work, if one is."""
    traits = frozenset(map(slug, scene.acting.written.traits if scene.acting else ()))
    return traits if traits.isdisjoint(MAGICAL) else traits | {"magical"}


def is_their_own(scene: Scene, who: Combatant) -> bool:
    """Whether a spell or an ability of theirs is at work, and not a house rule, or an action that anyone has."""
    acting = scene.acting
    return bool(
        acting and acting.source == who.id and (acting.name in who.abilities or "spell" in acting.written.traits)
    )


class Save(Struct, frozen=True):
    statistic: str
    dc: int
    mods: Sequence[Modifier] = ()
    reroll: bool = False
    traits: frozenset[str] = frozenset()


def roll_save(scene: Scene, who: Combatant, dealer: Combatant | None, save: Save, *, reroll: bool) -> str:
    statistic = save.statistic
    bonuses = added(scene, "save", dealer, who, statistic=statistic, traits=tuple(sorted(save.traits)))
    modifiers = [*modifiers_to(who, statistic), *save.mods, *bonuses]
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
    traits |= traits_at_work(scene)
    dealt = [part for part in damage.parts if part.dice != "0"]
    persistent = tuple([part for part in dealt if part.persistent])
    portions = roll_parts(scene, dealer, dealt, to_first=bonuses_to_damage(scene, dealer, traits))
    blow = Blow(summed(scene, portions), persistent, traits, dealer.id if dealer else "", shared=True)
    for id in targets:
        result = ""
        if save:
            result = roll_save(scene, scene[id], dealer, replace(save, traits=traits), reroll=id in heroes)
        if damage.parts and (result == CRITICAL_SUCCESS or not dealt):
            scene.record(Unharmed(id))
        if result != CRITICAL_SUCCESS:
            suffer(scene, _as_it_fares(scene, blow, scene[id], SUCCESS if id in half else result), scene[id])
            show_riders(scene, damage.riders, scene[id])


def bonuses_to_damage(scene: Scene, dealer: Combatant | None, traits: Collection[str]) -> list[Modifier]:
    modifiers = added(scene, "spell-damage", dealer, dealer) if dealer and "spell" in traits else []
    if dealer and scene.acting and is_their_own(scene, dealer):
        takes_a_slot = "slot" in scene.acting.written.cost and "innate" not in traits
        modifiers.append(
            to_abilities(dealer, limited=bool(scene.acting.written.period or takes_a_slot or "focus" in traits))
        )
    return modifiers


def _as_it_fares(scene: Scene, blow: Blow, target: Combatant, saved: str) -> Blow:
    """By the degree of a basic save, or else by the roll of the ability that is at work."""
    outcome = saved or (scene.acting.outcome if scene.acting else "")
    if saved:
        scale = SCALES[saved]
    elif scene.effect_is_critical:
        scale = doubling(scene, target) if outcome == "critical-hit" else DOUBLED
    else:
        scale = WHOLE
    traits = blow.traits | {CRITICAL_HITS} if outcome == "critical-hit" else blow.traits
    is_a_save = bool(scene.acting and scene.acting.rolled == "save")
    critical = scale == DOUBLED or outcome == "critical-hit" or (is_a_save and outcome == CRITICAL_FAILURE)
    return replace(blow, traits=traits, critical=critical, scale=scale, persistent_scale=scale)


def suffer(scene: Scene, blow: Blow, target: Combatant) -> None:
    """With a block, if the `act` or `cast` names one that is open."""
    impact, command, block = impact_on(scene, blow, target), typed_use(scene), None
    attack, magical = bool(scene.acting and scene.acting.outcome.endswith("hit")), "magical" in blow.traits
    if command and (attack or magical) and can_block(scene, target, target, attack=attack):
        if command.block or target.id in command.blockers:
            block = block_of(scene, target, magical=magical, attack=attack)
        else:
            blocking = replace(command, blockers=(*command.blockers, target.id))
            offer_blocks(scene, impact, [Reaction(("block",), target, blocking)], attack=attack)
    elif command and (command.block or target.id in command.blockers):
        scene.remark(f"{target.name} has no block against this")
    land(scene, impact, block)


def _heroes(scene: Scene, targets: Collection[str]) -> list[str]:
    """Whose saves --reroll is for: the only target's, or those that have two dice."""
    if heroes := [id for id in targets if len(targets) == 1 or is_rerolled(scene, scene[id], "save")]:
        return heroes
    raise Misuse("--reroll does not say whose save it is.", "Give that one two dice, as in WHO.save=4,17.")
