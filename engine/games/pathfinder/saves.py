"""Damage that is rolled once for several targets, each of whom may have a basic save."""

from collections.abc import Collection, Sequence

from msgspec import Struct
from msgspec.structs import replace

from ...kit import Combatant, Misuse, Parts, Unharmed, modifier
from .blows import land, show_riders
from .checks import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, SUCCESS, degree, is_rerolled, roll_check
from .damage import DOUBLED, HALVED, WHOLE, Blow, roll_parts, summed, warn_of_odd_types
from .impact import Impact
from .modifiers import by_type
from .statistics import base, modifiers_to, title
from .tables import Scene

SHARES = {SUCCESS: HALVED, FAILURE: WHOLE, CRITICAL_FAILURE: DOUBLED}


class Save(Struct, frozen=True):
    statistic: str
    dc: int
    reroll: bool = False
    mods: tuple[str, ...] = ()


def roll_save(scene: Scene, who: Combatant, save: Save, *, reroll: bool) -> str:
    modifiers = modifiers_to(who, save.statistic) + by_type(scene, map(modifier, save.mods))
    what = f"{title(save.statistic)} save"
    check = roll_check(
        scene, who, "save", base(who, save.statistic), modifiers, what=what, reroll=reroll, personal=True
    )
    return degree(scene, check, save.dc)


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
        result = roll_save(scene, scene[id], save, reroll=id in heroes) if save else ""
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
