"""The strike roll that an attack, a bash and a disarm share: its bands, fumbles and parries, and what a hit does."""

from msgspec import Struct

from ... import kit
from ...kit import Attack, Band, Manner, Roll
from .blow import Blow, reach_of
from .shields import Guard, guard_against, spend_block, take_blocked_blow
from .stats import ENDURANCE, act, can_be_lost, modified_md, rank_with
from .tables import Scene
from .wounds import aftermath, ordinary_hit

LAST_FACE_THAT_HITS = 98
BY_THE_SHIELD = ("blocked", "deflected")
GRIEVOUS_ROLLS = {"A": (1, 20), "B": (21, 80), "C": (70, 100)}


class StrikeRoll(Struct, frozen=True):
    """`chance` is the hit chance. `crashed_through` marks a block that an outweighed shield could not make."""

    outcome: str
    roll: Roll
    chance: int
    guard: Guard | None = None
    crashed_through: bool = False


def swing(scene: Scene, blow: Blow, manner: Manner) -> int:
    """Begin the blow, and return its reach."""
    act(scene, blow.attacker)
    scene.record(kit.Attacked(blow.attacker.id, blow.target.id, manner, blow.item.id if blow.item else ""))
    return reach_of(scene, blow)


def roll_bands(scene: Scene, blow: Blow, tops: list[tuple[str, int]]) -> tuple[Roll, str]:
    """Roll `strike`, and name the band that it falls in. Each is given with its highest face; above them is a miss."""
    roll = scene.roll("strike", 100, blow.attacker)
    bands: list[Band] = []
    lowest = 1
    for name, top in tops:
        if (highest := min(top, LAST_FACE_THAT_HITS)) >= lowest:
            bands.append((name, lowest, highest))
            lowest = highest + 1
    scene.record(kit.Banded((*bands, ("miss", lowest, 100))))
    for name, _, highest in bands:
        if roll.at_most(highest):
            return roll, name
    return roll, "miss"


def strike(scene: Scene, blow: Blow, manner: Manner) -> StrikeRoll:
    """Judge a blow up to its outcome. What a hit does, and the block that a hit spends, are left to the caller."""
    target, shield = blow.target, blow.target.shield
    reach = swing(scene, blow, manner)
    guard = guard_against(scene, blow)
    face, skill = (guard.face, guard.skill) if guard else (0, 0)
    if guard:
        scene.record(kit.BlockAttempted(target.id, guard.shield.id))
    chance = scene.reckon("hit chance", [("chance without a shield", reach), ("shield", -face), ("skill", -skill)])

    on_the_face = "outweighed" if guard and guard.outweighed else "shield"
    roll, band = roll_bands(scene, blow, [("hit", chance), (on_the_face, chance + face), ("skill", reach)])
    rolled = {"hit": "hit", "outweighed": "hit", "shield": "blocked", "skill": "deflected", "miss": "miss"}[band]
    outcome = _outcome(scene, blow, rolled)

    if shield and outcome in BY_THE_SHIELD and not guard:  # by the GM's word
        scene.record(kit.BlockAttempted(target.id, shield.id))
    if shield and outcome == "blocked":
        take_blocked_blow(scene, blow, shield)
    if outcome != "hit":
        if guard:
            spend_block(scene, target, guard, contact=outcome in BY_THE_SHIELD)
        if outcome == "miss":
            fumble(scene, blow, roll)
        _parry(scene, blow, roll, chance)
    return StrikeRoll(outcome, roll, chance, guard, band == "outweighed")


def _outcome(scene: Scene, blow: Blow, rolled: str) -> str:
    """What the dice said, unless the GM overrules it with something that can be."""
    overruled, target = blow.command.outcome, blow.target
    if overruled in BY_THE_SHIELD:
        if not target.shield:
            return scene.conclude(rolled, BY_THE_SHIELD, f"{target.name} holds no shield")
        if target.shield.broken:
            cause = f"The outcome cannot be {overruled}: {target.name}'s {target.shield.title} is broken."
            scene.forbid("broken-shield", cause, "Choose another.", falls_away=("outcome",))
    return scene.conclude(rolled, ("shield-hit",), "the attack is not at the shield")


def fumble(scene: Scene, blow: Blow, roll: Roll) -> None:
    """On 99 the weapon may break, and on 100 it may be dropped."""
    attacker, item = blow.attacker, blow.item
    if roll.at_most(LAST_FACE_THAT_HITS) or not item or not can_be_lost(scene, item):
        return
    if scene.rolls_under(attacker, "fumble", 100, 3 * modified_md(scene, attacker)):
        return
    if roll.at_most(99):
        if item.kind == "shield":
            kit.wear_down(scene, attacker, item, item.now)
        else:
            scene.record(kit.WeaponBroken(attacker.id, item.id))
        if blow.is_bash:
            return  # like any broken shield, it stays in hand
    scene.record(kit.ItemDropped(attacker.id, item.id))


def _parry(scene: Scene, blow: Blow, strike_roll: Roll, chance: int) -> None:
    """An evading target with a ranked weapon answers a strike that was 30 or more above the hit chance."""
    attacker, target = blow.attacker, blow.target
    if "evading" not in target.conditions or blow.distance != "melee" or blow.is_bash:
        return
    rank, attackers_rank = rank_with(scene, target.weapon), blow.rank or 0
    if rank is None or strike_roll.at_most(chance + 29):
        return
    edge = rank - attackers_rank
    roll = scene.roll("parry", 10, target, bonus=edge, sheet=edge)
    scene.reckon("parry", [("die", roll.shown), ("rank", rank), ("attacker's rank", -attackers_rank)])
    if roll.ask(lambda die: die + edge <= 3):
        scene.record(kit.PassOwed(target.id))
        return
    if blow.item and blow.item.id in attacker.hands and can_be_lost(scene, blow.item):
        scene.record(kit.ItemDropped(attacker.id, blow.item.id, target.id))
    if roll.ask(lambda die: die + edge >= 8):
        scene.record(kit.FreeStrikeWon(target.id, attacker.id))


def endurance_limit(chance: int) -> int:
    """15% of the chance, rounded half up. Python's `round` goes to even, which gets seven rows of the table wrong."""
    return max(1, min(20, (15 * chance + 50) // 100))


def grievous_limit(chance: int) -> int:
    return min(7, (5 * chance + 50) // 100)


def roll_damage(scene: Scene, blow: Blow) -> int:
    weapon = blow.weapon
    terms = [
        ("weapon", weapon.damage),
        ("two hands", 1 if blow.two_handed and weapon.grip == "1-2" else 0),
        ("PS below the minimum", min(0, blow.attacker.stat("ps") - weapon.ps)),
    ]
    added, sheet = scene.additions("damage", blow.attacker, blow.target), kit.sum_of(terms)
    die = scene.roll("damage", 10, blow.attacker, bonus=sheet + sum([each.points for each in added]), sheet=sheet)
    face, house = scene.total_with(die, added)
    return max(1, scene.reckon("damage", [("die", face), *terms, *house]))


def land(scene: Scene, blow: Blow, strike: StrikeRoll) -> None:
    target, guard = blow.target, strike.guard
    damage = roll_damage(scene, blow)
    contact = False
    if not strike.crashed_through and strike.roll.at_most(endurance_limit(strike.chance)):
        _endurance_hit(scene, blow, strike, damage)
    elif guard and (guard.outweighed == "armour" or strike.crashed_through):
        contact, through = True, max(0, damage - guard.protection)
        scene.record(kit.ShieldStruck(target.id, guard.shield.id, blow.attacker.id, damage, through))
        ordinary_hit(scene, target, through, blow.attacker.id)
    else:
        ordinary_hit(scene, target, damage, blow.attacker.id)
    if guard:
        spend_block(scene, target, guard, contact=contact)


def _endurance_hit(scene: Scene, blow: Blow, strike: StrikeRoll, damage: int) -> None:
    scene.remark(f"an endurance hit, on {endurance_limit(strike.chance)} or less")
    injury = _grievous_roll(scene, blow, strike)
    damage = kit.damage_taken(scene, blow.target, damage, blow.attacker.id)
    lost = kit.wound(scene, blow.target, ENDURANCE, damage, blow.attacker.id)
    if injury:
        _injure(scene, blow, injury)
    aftermath(scene, blow.target, lost, grievous=bool(injury))


def _grievous_roll(scene: Scene, blow: Blow, strike: StrikeRoll) -> int | None:
    """The roll to look up in the book, if the injury is grievous."""
    if not blow.weapon.grade or not strike.roll.at_most(grievous_limit(strike.chance)):
        return None
    lowest, highest = GRIEVOUS_ROLLS[blow.weapon.grade]
    roll = scene.roll("grievous", 100, blow.attacker)
    scene.remark(f"class {blow.weapon.grade} is grievous on {lowest}-{highest}")
    if not roll.ask(lambda face: lowest <= face <= highest):
        return None
    # Only a house rule can make more of the very face.
    return roll.total if scene.rules.follows(scene.state, kit.GrievouslyInjured) else roll.shown


def _injure(scene: Scene, blow: Blow, roll: int) -> None:
    target, shield = blow.target, kit.whole_shield(blow.target)
    scene.record(kit.GrievouslyInjured(target.id, roll))
    if isinstance(blow.command, Attack) and blow.command.cleave and shield:
        scene.record(kit.ShieldStruck(target.id, shield.id, blow.attacker.id))
        kit.wear_down(scene, target, shield, shield.now)
    elif target.armour:
        scene.record(kit.ArmourDamaged(target.id, min(2, target.armour)))
