"""The strike roll that an attack, a bash and a disarm share: its bands, fumbles and parries."""

from msgspec import Struct

from ...events.commands import Bash
from ...events.deeds import Attacked, FreeStrikeWon, Manner, PassOwed
from ...events.items import ItemDropped, WeaponBroken
from ...events.shields import BlockAttempted
from ...events.working import Band, Banded
from ...projections.state import Combatant
from ..dice import Roll
from ..turns import spend
from ..wear import wear_down
from .blow import Blow, modifiers, strike_chance
from .fighter import can_be_lost, modified_md, rank_with
from .shields import Guard, agility_against, guard_against, spend_block, take_blocked_blow
from .tables import Pulse

LAST_FACE_THAT_HITS = 98


class Strike(Struct, frozen=True):
    """`turned` marks a block that an outweighed shield could not make, which is an ordinary hit."""

    outcome: str
    roll: Roll
    chance: int
    guard: Guard | None = None
    turned: bool = False


def act(scene: Pulse, who: Combatant) -> None:
    spend(scene, who, 1)
    scene.end(who, "evading")


def swing(scene: Pulse, blow: Blow, manner: Manner) -> int:
    """Begin the blow, and return its reach."""
    act(scene, blow.attacker)
    scene.record(Attacked(blow.attacker.id, blow.target.id, manner, blow.item.id if blow.item else ""))
    terms = [("strike chance", strike_chance(scene, blow)), *modifiers(scene, blow)]
    return scene.reckon("reach", [*terms, ("target's AG", -agility_against(scene, blow.target))])


def roll_bands(scene: Pulse, blow: Blow, tops: list[tuple[str, str, int]]) -> tuple[Roll, str]:
    """Roll `strike` against bands, each as (its name, its outcome, its highest face). Above them all is a miss."""
    roll = scene.roll("strike", 100, blow.attacker)
    bands: list[Band] = []
    outcome, lowest = "", 1
    for name, result, top in tops:
        if (top := min(top, LAST_FACE_THAT_HITS)) >= lowest:
            bands.append((name, lowest, top))
            lowest = top + 1
            outcome = outcome or (result if roll.at_most(top) else "")
    scene.record(Banded((*bands, ("miss", lowest, 100))))
    return roll, outcome or "miss"


def strike(scene: Pulse, blow: Blow, manner: Manner) -> Strike:
    """Judge a blow up to its outcome. What a hit does is left to the caller."""
    target = blow.target
    reach = swing(scene, blow, manner)
    guard = guard_against(scene, blow)
    face, skill = (guard.face, guard.skill) if guard else (0, 0)
    if guard:
        scene.record(BlockAttempted(target.id, guard.shield.id))
    chance = scene.reckon("hit chance", [("reach", reach), ("shield", -face), ("skill", -skill)])
    outweighed = guard is not None and guard.outweighed == "blocks-only"
    band, met = ("outweighed", "turned") if outweighed else ("shield", "blocked")
    roll, rolled = roll_bands(
        scene, blow, [("hit", "hit", chance), (band, met, chance + face), ("skill", "deflected", reach)]
    )

    shield = target.shield
    impossible = ("shield-hit",) if shield and not shield.broken else ("blocked", "deflected", "shield-hit")
    because = (
        "the attack is not at the shield" if shield and not shield.broken else f"{target.name} holds no whole shield"
    )
    outcome = scene.conclude("hit" if rolled == "turned" else rolled, impossible, because)
    result = Strike(outcome, roll, chance, guard, rolled == "turned")
    if outcome != "hit":
        if shield and outcome != "miss" and not guard:
            scene.record(BlockAttempted(target.id, shield.id))
        if shield and outcome == "blocked":
            take_blocked_blow(scene, blow, shield)
        if guard:
            spend_block(scene, target, guard, contact=outcome != "miss")
        if outcome == "miss":
            fumble(scene, blow, roll)
        _parry(scene, blow, result)
    return result


def fumble(scene: Pulse, blow: Blow, roll: Roll) -> None:
    attacker, item = blow.attacker, blow.item
    if roll.at_most(LAST_FACE_THAT_HITS) or not item or not can_be_lost(scene, item):
        return
    if scene.rolls_under(attacker, "fumble", 100, 3 * modified_md(scene, attacker)):
        return
    breaks = roll.at_most(99)
    if breaks and item.kind == "shield":
        wear_down(scene, attacker, item, item.now)  # and, like any broken shield, it stays in hand
        return
    if breaks:
        scene.record(WeaponBroken(attacker.id, item.id))
    scene.record(ItemDropped(attacker.id, item.id))


def _parry(scene: Pulse, blow: Blow, strike: Strike) -> None:
    """An evading target with a ranked weapon may turn a wide miss against the attacker."""
    attacker, target = blow.attacker, blow.target
    if "evading" not in target.conditions or blow.distance != "melee" or isinstance(blow.command, Bash):
        return
    rank = rank_with(scene, target.weapon)
    if rank is None or strike.roll.at_most(strike.chance + 29):
        return
    edge = rank - (blow.rank or 0)
    roll = scene.roll("parry", 10, target, bonus=edge)
    scene.reckon("parry", [("die", roll.shown), ("rank", rank), ("attacker's rank", -(blow.rank or 0))])
    if roll.at_most(3 - edge):
        scene.record(PassOwed(target.id))
        return
    if blow.item and blow.item.id in attacker.hands and can_be_lost(scene, blow.item):
        scene.record(ItemDropped(attacker.id, blow.item.id, target.id))
    if not roll.at_most(7 - edge):
        scene.record(FreeStrikeWon(target.id, attacker.id))
