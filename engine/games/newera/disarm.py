"""Disarm, as an action and as a reaction."""

from ... import kit
from ...kit import Combatant, Deed, Disarm, Item, Word
from .blow import AnyAttack, Blow, against_passive
from .checks import DEGREES, Degree, against_roll, conclude, roll_skill
from .reactions import defense_terms, impossible, react, require_melee, require_reaction
from .stats import can_cut, free_hands, has_feat, modifier
from .tables import Scene
from .turns import pay


def disarm(scene: Scene, command: Disarm) -> None:
    disarmer, owner = kit.opponents(scene, command)
    item = kit.item_to_take(scene, owner, command.item)
    pay(scene, disarmer, 1, f"disarm {owner.id}")
    scene.record(kit.Attacked(disarmer.id, owner.id, "disarm"))
    check = roll_skill(scene, disarmer, "defense", defense_terms(disarmer, "disarm"), scene.mods())
    grip = roll_skill(scene, owner, "strength", [("Str", modifier(owner, "str"))])
    match _conclude(scene, disarmer, item, against_roll(scene, check, grip, reaction=False)):
        case Degree.CRITICAL_SUCCESS:
            scene.record(kit.ItemTaken(disarmer.id, item.id, owner.id))
        case Degree.SUCCESS:
            scene.record(kit.ItemDropped(owner.id, item.id, disarmer.id))
        case Degree.FAILURE:
            pass
        case Degree.CRITICAL_FAILURE:
            Blow(owner, disarmer, item, grip).hit(scene, disarmer)


def disarm_as_reaction(scene: Scene, command: AnyAttack, blow: Blow) -> None:
    disarmer, owner, item = blow.target, blow.attacker, _gone_for(scene, command, blow.weapon)
    scene.record(kit.Reacted(disarmer.id, owner.id, "disarm"))
    check = react(scene, command, disarmer, "defense", defense_terms(disarmer, "disarm"))
    degree = _conclude(scene, disarmer, item, against_roll(scene, check, blow.check))
    match degree:
        case Degree.CRITICAL_SUCCESS:
            scene.record(kit.ItemTaken(disarmer.id, item.id, owner.id))
        case Degree.SUCCESS:
            scene.record(kit.ItemDropped(owner.id, item.id, disarmer.id))
        case Degree.FAILURE if scene.ruling("failed-disarm") == "passive":
            blow.resolve(scene, against_passive(scene, blow))
        case Degree.FAILURE | Degree.CRITICAL_FAILURE:
            blow.hit(scene, disarmer)
    if degree >= Degree.SUCCESS and item != blow.weapon:
        blow.resolve(scene, against_passive(scene, blow))


def _conclude(scene: Scene, disarmer: Combatant, item: Item, degree: Degree) -> Degree:
    """A critical that counts as a plain result has the plain outcome, even if the GM has named it."""
    if degree == Degree.SUCCESS and has_feat(disarmer, "swiper"):
        degree = Degree.CRITICAL_SUCCESS
    degree = _as_it_counts(scene, disarmer, item, conclude(scene, _as_it_counts(scene, disarmer, item, degree)))
    scene.outcome = DEGREES[degree]
    return degree


def _as_it_counts(scene: Scene, disarmer: Combatant, item: Item, degree: Degree) -> Degree:
    if degree == Degree.CRITICAL_SUCCESS and not free_hands(scene, disarmer):
        scene.remark("with no hand free to take it, that is a plain success")
        return Degree.SUCCESS
    if degree == Degree.CRITICAL_FAILURE and not can_cut(scene, item):
        scene.remark(f"the {item.title} neither slashes nor pierces, so that is a plain failure")
        return Degree.FAILURE
    return degree


def require_disarm(scene: Scene, command: AnyAttack, weapon: Item | None, *, ranged: bool) -> None:
    require_reaction(scene, scene[command.target])
    require_melee(scene, "met with a disarm", ranged=ranged)
    _gone_for(scene, command, weapon)


def _gone_for(scene: Scene, command: AnyAttack, weapon: Item | None) -> Item:
    attacker = scene[command.who]
    if command.item in attacker.hands:
        return attacker.items[command.item]
    if command.item:
        raise impossible(f"{attacker.name} has no such item in hand to take.")
    if not weapon:
        raise impossible(f"{attacker.name} attacks with no weapon to take.")
    return weapon


ITEM = Word("item", "item", "ITEM", "What to knock away, if not their weapon.", "--item", owner="target")
DISARM = Deed(disarm, (ITEM,), {"defense": 20, "strength": 20, "damage": 0}, ("defense", "damage"), DEGREES[::-1])
