"""Block, with a shield or anything else in hand, and Parry."""

from ...events.commands import Assault
from ...events.shields import BlockAttempted, ShieldStruck
from ...events.working import Term
from ...projections.state import Combatant, Item
from .blow import Blow, durability_check, perfect_block, strike_shield
from .checks import Degree, against_roll
from .fighter import made_of, skill, usable_shield, weapons_in_hand
from .reactions import FIELDS, defense_terms, impossible, react, require_reaction
from .tables import Frame
from .wounds import stagger

ODD_OBJECT = -5


def blocks(command: Assault) -> bool:
    return command.block or command.parry or bool(command.block_with)


def require_block(scene: Frame, command: Assault, blocker: Combatant) -> Item:
    """What the blocker blocks with."""
    require_reaction(scene, blocker)
    if command.block_with:
        item = blocker.items[command.block_with] if command.block_with in blocker.hands else None
    elif command.parry:
        melee = [weapon for weapon in weapons_in_hand(scene, blocker) if not made_of(scene, weapon)[0].ranged]
        item = melee[0] if melee else blocker.weapon if blocker.weapon and blocker.weapon.broken else None
    else:
        item = usable_shield(blocker) or blocker.shield
    if not item:
        what = "such item" if command.block_with else "melee weapon" if command.parry else "shield"
        raise impossible(f"{blocker.name} has no {what} in hand.")
    if item.broken:
        scene.forbid(
            "broken-block", f"{blocker.name}'s {item.title} is broken.", "Choose another reaction.", falls_away=FIELDS
        )
    return item


def attempt_block(scene: Frame, blow: Blow, item: Item) -> Degree:
    scene.record(BlockAttempted(blow.target.id, item.id))
    check = react(scene, blow.command, blow.target, "defense", _terms(scene, blow.target, item))
    return against_roll(scene, check, blow.check, reaction=True)


def _terms(scene: Frame, blocker: Combatant, item: Item) -> list[Term]:
    if item.kind == "shield":
        return defense_terms(blocker)
    row, _ = made_of(scene, item)
    if row.is_odd or row.ranged:
        return [*defense_terms(blocker), ("neither shield nor weapon", ODD_OBJECT)]
    return [*defense_terms(blocker, "parry"), *skill(blocker, "two-handed" if row.needs_two_hands else "one-handed")]


def resolve_block(scene: Frame, blow: Blow, item: Item, degree: Degree) -> None:
    blocker, rated = blow.target, item.kind == "shield"
    broke = False
    match degree:
        case Degree.CRITICAL_SUCCESS:
            scene.record(ShieldStruck(blocker.id, item.id, blow.attacker.id))
            if rated:
                perfect_block(scene, blow, blocker)
            elif scene.ruling("critical-parry") == "check":
                broke = durability_check(scene, blocker, item)
        case Degree.SUCCESS if rated:
            broke = strike_shield(scene, blow, blocker, item)
        case Degree.SUCCESS:
            scene.record(ShieldStruck(blocker.id, item.id, blow.attacker.id))
            broke = durability_check(scene, blocker, item)
        case Degree.FAILURE:
            blow.land(blocker, False)
        case Degree.CRITICAL_FAILURE:
            blow.land(blocker, True)
    if broke:
        stagger(scene, blocker)
