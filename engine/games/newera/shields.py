"""Block and Parry, a blow on a shield, and the durability check."""

from ...kit import BlockAttempted, Combatant, Impossible, Item, ShieldStruck, Term, wear_down
from .blow import AnyAttack, Blow
from .checks import Degree, against_roll, conclude
from .reactions import BLOCKING, REACTING, defense_terms, react, require_reaction, require_whole
from .stats import durability, has_feat, rating, shield_in_hand, skill, too_few_hands, weapon_row, weapon_to_parry_with
from .tables import Scene
from .wounds import hurt, stagger

ODD_OBJECT = -5


def block(scene: Scene, command: AnyAttack, blow: Blow) -> None:
    resolve_block(scene, command, blow, conclude(scene, attempt_block(scene, command, blow)))


def attempt_block(scene: Scene, command: AnyAttack, blow: Blow) -> Degree:
    blocker, item = blow.target, _blocked_with(scene, command)
    scene.record(BlockAttempted(blocker.id, item.id))
    terms = block_terms(scene, blocker, item, both_hands=command.both_hands)
    return against_roll(scene, react(scene, command, blocker, "defense", terms), blow.check)


def resolve_block(scene: Scene, command: AnyAttack, blow: Blow, degree: Degree) -> None:
    blocker, item = blow.target, _blocked_with(scene, command)
    broke = False
    match degree:
        case Degree.CRITICAL_SUCCESS:
            scene.record(ShieldStruck(blocker.id, item.id, blow.attacker.id))
            if item.kind == "shield":
                perfect_block(scene, blow, blocker)
            elif scene.ruling("critical-parry") == "check":
                broke = durability_check(scene, blocker, item)
            blow.resolve(scene, Degree.CRITICAL_FAILURE)
        case Degree.SUCCESS if item.kind == "shield":
            broke = strike_shield(scene, blow, blocker, item)
        case Degree.SUCCESS:
            scene.record(ShieldStruck(blocker.id, item.id, blow.attacker.id))
            broke = durability_check(scene, blocker, item)
        case Degree.FAILURE:
            blow.resolve(scene, Degree.SUCCESS)
        case Degree.CRITICAL_FAILURE:
            blow.resolve(scene, Degree.CRITICAL_SUCCESS)
    if broke:
        stagger(scene, blocker)


def blocks(command: AnyAttack) -> bool:
    return command.block or command.parry or bool(command.block_with)


def require_block(scene: Scene, command: AnyAttack) -> None:
    blocker, fields = scene[command.target], _falls_away(command)
    require_reaction(scene, blocker, fields)
    item = _blocked_with(scene, command)
    require_whole(scene, blocker, item, fields)
    if _parries(scene, item) and too_few_hands(scene, blocker, item):
        cause = f"The {item.name} needs two hands to parry with, and {blocker.name}'s other hand is full."
        scene.forbid("two-hands-parry", cause, "Choose another reaction.", falls_away=fields)
    if command.both_hands:
        _require_both_hands(scene, blocker, item)


def _require_both_hands(scene: Scene, blocker: Combatant, item: Item) -> None:
    fields, mend = ("both_hands",), "Leave out --both-hands."
    if not _parries(scene, item) or not weapon_row(scene, item).two_hands:
        raise Impossible(f"The {item.title} has no two-handed parry.", mend, fields)
    if len(blocker.hands) > 1:
        scene.forbid("two-hands-parry", f"{blocker.name} has no hand free.", mend, falls_away=fields)


def _falls_away(command: AnyAttack) -> tuple[str, ...]:
    """A protector who was to follow the block still dives without it."""
    return BLOCKING if command.protect else REACTING


def _blocked_with(scene: Scene, command: AnyAttack) -> Item:
    blocker = scene[command.target]
    if command.block_with:
        what, item = "such item", blocker.items[command.block_with] if command.block_with in blocker.hands else None
    elif command.parry:
        what, item = "melee weapon", weapon_to_parry_with(scene, blocker)
    else:
        what, item = "shield", shield_in_hand(blocker)
    if not item:
        cause = f"{blocker.name} has no {what} in hand."
        raise Impossible(cause, "Choose another reaction, or none.", _falls_away(command))
    return item


def _parries(scene: Scene, item: Item) -> bool:
    return item.kind == "weapon" and weapon_row(scene, item).is_melee


def block_terms(scene: Scene, blocker: Combatant, item: Item, *, both_hands: bool = False) -> list[Term]:
    if _parries(scene, item):
        grip = "two-handed" if both_hands or weapon_row(scene, item).needs_two_hands else "one-handed"
        return [*defense_terms(blocker, "parry"), *skill(blocker, grip)]
    if item.kind == "weapon" and weapon_row(scene, item).is_odd:
        return [*defense_terms(blocker), ("neither shield nor weapon", ODD_OBJECT)]
    return defense_terms(blocker)


def strike_shield(scene: Scene, blow: Blow, bearer: Combatant, shield: Item) -> bool:
    """Returns whether the shield broke."""
    damage, limit = blow.damage(scene), scene.reckon("shield rating", [(shield.name, rating(scene, shield))])
    rules, pierces = scene.tables.shield_rules, False
    if damage <= limit:
        through = 0
    elif scene.ruling("shield-damage") == "overflow":
        through = damage - limit
    elif damage <= round(rules.pierce_multiple * limit, 9):
        through = 0
    else:
        through, pierces = damage // 2, True
        times = "twice" if rules.pierce_multiple == 2 else f"{rules.pierce_multiple:g} times"
        scene.remark(f"{damage} is over {times} the rating of {limit}, and pierces")
    scene.record(ShieldStruck(bearer.id, shield.id, blow.attacker.id, damage, through))
    if pierces:
        broke = wear_down(scene, bearer, shield, rules.pierce_cost)
    else:
        broke = damage > limit and durability_check(scene, bearer, shield)
    if through:
        hurt(scene, bearer, through, blow.attacker.id)
    return broke


def durability_check(scene: Scene, bearer: Combatant, item: Item, die: str = "durability") -> bool:
    """Returns whether the item broke."""
    holds = scene.rolls_under(bearer, die, 20, durability(scene, item))
    return not holds and wear_down(scene, bearer, item, 1)


def perfect_block(scene: Scene, blow: Blow, defender: Combatant) -> None:
    if has_feat(defender, "perfect-block"):
        hurt(scene, blow.attacker, blow.damage(scene), defender.id)
        stagger(scene, blow.attacker, 2)
