"""Disarm, as an action and as a reaction."""

from ...events.commands import Attack, Disarm
from ...events.deeds import Attacked, Reacted
from ...events.items import ItemDropped, ItemTaken
from ...projections.state import Combatant, Item
from ..handling import item_to_take
from ..turns import opponents
from .blow import Blow, against_passive, land_by, roll_damage, weapon_die
from .checks import Degree, against_roll, conclude, roll_check
from .fighter import free_hands, has_feat, made_of, modifier
from .frames import pay
from .reactions import FIELDS, defense_terms, impossible, react, require_reaction
from .tables import Frame
from .wounds import hurt


def disarm(scene: Frame, command: Disarm) -> None:
    who, owner = opponents(scene, command)
    item = item_to_take(scene, owner, command.item)
    if _can_cut(scene, item):
        scene.dice.expect("damage", weapon_die(scene, item))
    pay(scene, who, 1, f"disarm {owner.id}")
    scene.record(Attacked(who.id, owner.id, "disarm"))
    check = roll_check(scene, who, "defense", [*defense_terms(who, "disarm"), *scene.mods()])
    grip = roll_check(scene, owner, "strength", [("Str", modifier(owner, "str"))])
    degree = _resolve(scene, who, owner, item, against_roll(scene, check, grip, reaction=False))
    if degree == Degree.CRITICAL_FAILURE:
        hurt(scene, who, roll_damage(scene, owner, item, weapon_die(scene, item)), owner.id)


def require_disarm(scene: Frame, command: Attack, weapon: Item | None, *, ranged: bool) -> Item:
    """What the defender goes for."""
    attacker = scene[command.who]
    require_reaction(scene, scene[command.target])
    if ranged:
        scene.forbid(
            "melee-only", "Only a melee attack can be met with a disarm.", "Choose another reaction.", falls_away=FIELDS
        )
    item = (attacker.items[command.item] if command.item in attacker.hands else None) if command.item else weapon
    if not item:
        raise impossible(f"{attacker.name} has no {'such item' if command.item else 'weapon'} in hand to take.")
    return item


def disarm_in_answer(scene: Frame, blow: Blow, item: Item) -> None:
    who, owner, is_the_weapon = blow.target, blow.attacker, item == blow.item
    scene.record(Reacted(who.id, owner.id, "disarm"))
    check = react(scene, blow.command, who, "defense", defense_terms(who, "disarm"))
    match _resolve(scene, who, owner, item, against_roll(scene, check, blow.check, reaction=True)):
        case Degree.CRITICAL_SUCCESS | Degree.SUCCESS:
            if not is_the_weapon:
                land_by(blow, against_passive(scene, blow))
        case Degree.FAILURE:
            land_by(blow, Degree.SUCCESS if scene.ruling("failed-disarm") == "hits" else against_passive(scene, blow))
        case Degree.CRITICAL_FAILURE:
            blow.land(who, False)


def _can_cut(scene: Frame, item: Item) -> bool:
    if item.kind != "weapon":
        return False
    row, _ = made_of(scene, item)
    return not row.is_odd and ("slashing" in row.types or "piercing" in row.types)


def _resolve(scene: Frame, who: Combatant, owner: Combatant, item: Item, degree: Degree) -> Degree:
    """What becomes of the item. A critical that counts as a plain result has the plain outcome."""
    can_take, cuts = free_hands(scene, who) > 0, _can_cut(scene, item)
    if degree >= Degree.SUCCESS:
        critical = can_take and (degree == Degree.CRITICAL_SUCCESS or has_feat(who, "swiper"))
        degree = Degree.CRITICAL_SUCCESS if critical else Degree.SUCCESS
    elif not cuts:
        degree = Degree.FAILURE
    degree = conclude(scene, degree)
    if degree == Degree.CRITICAL_SUCCESS and can_take:
        scene.record(ItemTaken(who.id, item.id, owner.id))
    elif degree >= Degree.SUCCESS:
        scene.record(ItemDropped(owner.id, item.id, who.id))
    return degree if cuts else max(degree, Degree.FAILURE)
