"""The actions that strike no blow: `evade`, `recover`, `cast`, `stand`, `ready` and `drop`."""

from ... import kit
from ...kit import Cast, Combatant, Deed, Drop, Evade, Item, Misuse, Ready, Recover, Refusal, Stand
from .stats import FATIGUE, act, can_be_lost, rank_for, set_rank, shield_row, warn_of_lost_rank, weapon_row
from .tables import Deeds, Scene
from .wounds import start_evading


def evade(scene: Scene, command: Evade) -> None:
    who = kit.able_actor(scene, command)
    kit.spend(scene, who, 1)
    start_evading(scene, who)


def recover(scene: Scene, command: Recover) -> None:
    who = scene[command.who]
    kit.require_able(scene, who, ("unconscious", "dead"))
    if "stunned" not in who.conditions:
        raise Refusal(f"{who.name} is not stunned.", "There is nothing to recover from.")
    act(scene, who)
    scene.record(kit.RecoveryAttempted(who.id))
    multiple = int(scene.ruling("stun-recovery"))
    terms = [(f"{multiple} x WP", multiple * who.stat("wp")), ("FT", who.pools[FATIGUE].now), *scene.mods()]
    if _succeeds(scene, who, "recover", scene.reckon("chance to recover", terms)):
        scene.end(who, "stunned")


def _succeeds(scene: Scene, who: Combatant, die: str, chance: int) -> bool:
    """The roll that is the action's outcome."""
    return scene.conclude("success" if scene.rolls_under(who, die, 100, chance) else "failure") == "success"


def cast(scene: Scene, command: Cast) -> None:
    who = kit.able_actor(scene, command)
    if command.chance is None and (command.mods or command.outcome):
        raise Misuse("With no --chance, a spell is not rolled.", "Add --chance N.", field="chance")
    may_cast(scene, who)
    act(scene, who)
    kit.begin_spell(scene, command)
    cost, fatigue = command.cost or 0, who.pools[FATIGUE].now
    if cost > fatigue:
        scene.warn(f"The spell costs {cost} FT, and {who.name} has {fatigue}.")
    if paid := min(cost, fatigue):
        scene.record(kit.Tired(who.id, FATIGUE, paid))
    if command.chance is not None:
        chance = scene.reckon("cast chance", [("spell", command.chance), *scene.mods()])
        if not _succeeds(scene, who, "cast", chance):
            return
    kit.work_spell(scene, command)


def may_cast(scene: Scene, who: Combatant) -> bool:
    if (shield := who.shield) and shield_row(scene, shield).metal:
        scene.forbid("metal", f"{who.name} cannot cast while holding a metal {shield.title}.", "`drop` it first.")
    return True


def pay_actions(scene: Scene, who: Combatant, count: int) -> None:
    kit.require_able(scene, who)
    act(scene, who, count)


def stand(scene: Scene, command: Stand) -> None:
    who = kit.able_actor(scene, command)
    kit.require_down(who, "prone", "kneeling")
    act(scene, who)
    scene.end(who, "prone", "kneeling")


class ReadyInHand(Ready, frozen=True):
    off_hand: bool = False


def ready(scene: Scene, command: ReadyInHand) -> None:
    who = kit.able_actor(scene, command)
    owner, item = kit.within_reach(scene, who, command.item)
    if owner is not who and not item.on_ground and not can_be_lost(scene, item):
        raise Refusal(f"{owner.name}'s {item.name} is natural, and cannot be taken.", "Ready another.")
    second_weapon = command.off_hand and item.kind == "weapon"
    if second_weapon:
        _require_off_hand(scene, who, item)
    act(scene, who)
    rank = rank_for(scene, who, item.name, item.kind)
    for held in who.holding:
        in_off_hand = held.kind == "shield" or held.id == who.off_hand
        same_hand = in_off_hand == (second_weapon or item.kind == "shield")
        if same_hand or (held.id == who.off_hand and _takes_two(scene, item)):
            scene.record(kit.ItemStowed(who.id, held.id))
    kit.take_up(scene, who, owner, item, rank, off_hand=second_weapon)
    set_rank(scene, who, who.items[item.id], rank)
    if owner is not who:
        warn_of_lost_rank(scene, who, who.items[item.id])


def _require_off_hand(scene: Scene, who: Combatant, weapon: Item) -> None:
    for item in (weapon, *who.holding):
        if _takes_two(scene, item):
            raise Refusal(f"The {item.name} takes two hands.", "Only one-handed weapons go in a pair.")
    if who.shield:
        scene.forbid("off-hand", f"{who.name}'s off hand holds a {who.shield.title}.", "`drop` it first.")


def _takes_two(scene: Scene, item: Item) -> bool:
    return item.kind == "weapon" and weapon_row(scene, item).grip == "2"


def drop_item(scene: Scene, command: Drop) -> None:
    _require_loose(scene, scene.held(scene[command.who], command.item))
    kit.drop(scene, command)


def knock_from_hand(scene: Scene, who: Combatant, what: str) -> None:
    _require_loose(scene, kit.item_to_drop(scene, who, what))
    kit.knock_from_hand(scene, who, what)


def _require_loose(scene: Scene, item: Item) -> None:
    if not can_be_lost(scene, item):
        raise Refusal(f"The {item.name} is natural, and cannot be dropped.", "`ready` another weapon instead.")


OUTCOMES = ("success", "failure")
CAST_FLAGS = (
    kit.option("cost", "number", "N", "The spell's cost in fatigue."),
    kit.option("chance", "number", "N", "The cast chance. On a higher roll the spell fails, but is paid for."),
    *kit.SPELL_FLAGS,
)
DEEDS: Deeds = {
    Evade: Deed(evade),
    Recover: Deed(recover, (), {"recover": 100}, ("recover",), OUTCOMES),
    Cast: Deed(cast, CAST_FLAGS, {"cast": 100, "damage": 0, "heal": 0}, outcomes=OUTCOMES),
    Stand: Deed(stand),
    ReadyInHand: Deed(ready, (kit.switch("off-hand", "Hold it as a second weapon, in the shield hand."),)),
    Drop: Deed(drop_item),
}
