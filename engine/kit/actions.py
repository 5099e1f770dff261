"""What the games' actions share: who acts on whom, a d20 with advantage, `stand`, `ready`, `drop`, `act` and `cast`."""

from collections.abc import Sequence
from typing import Any, Protocol

from msgspec import Struct

from ...events.commands import Act, Cast, Command, Drop, Ready, Stand
from ...events.event_types import Fact, ItemDropped, SpellCast, Term
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant, Item
from ..commands.declarations import switch
from .damage import harm, mend, roll_damage
from .dice import Roll
from .items import put_away, take_up, within_reach
from .scene import Scene, sum_of
from .turns import require_able, spend
from .uses import spend_slot

__all__: list[str] = ["ADVANTAGE_FLAGS", "Check", "attack_conditions", "defence_conditions", "roll_d20"]
__all__ += ["able_actor", "opponents", "require_a_target_left", "require_down", "shield_to_bash_with"]
__all__ += ["begin_spell", "drop", "ready", "stand", "work_spell"]
__all__ += ["ADVANTAGE", "tell_act"]

ADVANTAGE = ("advantage", "disadvantage")
"""The hooks of a sum that `roll_d20` is given."""
ADVANTAGE_FLAGS = (
    switch("adv", "Roll with advantage.", "advantage"),
    switch("dis", "Roll with disadvantage.", "disadvantage"),
)


class Aimed(Protocol):
    @property
    def who(self) -> str: ...
    @property
    def target(self) -> str: ...


class Check(Struct, frozen=True, gc=False):
    """A die that has been rolled, and all that is added to it."""

    who: Combatant
    name: str
    die: Roll
    bonus: int = 0

    @property
    def shown(self) -> int:
        """Their sum: like `Roll.shown`, for the record and not to decide by."""
        return self.die.shown + self.bonus


def able_actor(scene: Scene[Any], command: Command) -> Combatant:
    """The command's `who`, who must be able to act."""
    who = scene[command.actor]
    require_able(scene, who)
    return who


def opponents(scene: Scene[Any], command: Aimed) -> tuple[Combatant, Combatant]:
    """An attacker who can act, and a target that can be attacked."""
    who, target = scene[command.who], scene[command.target]
    require_able(scene, who)
    if target is who:
        raise Refusal(f"{who.name} is both attacker and target.", "Name another target; `damage` records a mishap.")
    if target.left:
        scene.forbid("target-left", f"{target.name} has left the fight.", "Name another target.")
    if "dead" in target.conditions:
        scene.forbid("target-dead", f"{target.name} is already dead.", "Name another target.")
    return who, target


def require_a_target_left(scene: Scene[Any], targets: Sequence[str]) -> None:
    """Of any that are named, one must be alive and in the fight."""
    if targets and all(scene[id].gone for id in targets):
        scene.forbid("target-dead", f"{scene[targets[0]].name} is dead, or has left.", "Name another target.")


def attack_conditions(who: Combatant) -> list[Term]:
    """What each condition was given as --attack."""
    return [(name, held.attack) for name, held in who.conditions.items()] if who.conditions else []


def defence_conditions(who: Combatant) -> list[Term]:
    """What each condition was given as --defence."""
    return [(name, held.defence) for name, held in who.conditions.items()] if who.conditions else []


def roll_d20(
    scene: Scene[Any],
    who: Combatant,
    die: str,
    terms: Sequence[Term],
    *,
    what: str = "",
    advantage: bool = False,
    disadvantage: bool = False,
    seeded_as: str = "",
    sheet: int = 0,
    personal: bool = False,
) -> Check:
    """The sum is on the record as `what`, or else as "Ann's attack". Together, advantage and disadvantage cancel.

    `sheet` is how much of the terms is the roller's own bonus, which a total that they call does not move with.
    """
    for name, _ in terms:
        if " from " in name and (hook := name.partition(" from ")[0]) in ADVANTAGE:
            scene.remark(name)
            advantage, disadvantage = advantage or hook == "advantage", disadvantage or hook == "disadvantage"
    if advantage == disadvantage:
        label, count, keep = "die", 1, max
    elif advantage:
        label, count, keep = "higher die", 2, max
    else:
        label, count, keep = "lower die", 2, min
    bonus, summed = sum_of(terms), scene.system.sums_dice
    roll = scene.roll(
        die,
        20,
        who,
        count=count,
        keep=keep,
        bonus=bonus,
        seeded_as=seeded_as,
        summed=summed,
        sheet=sheet,
        personal=personal,
    )
    scene.reckon(what or f"{who.name}'s {die}", [(label, roll.shown), *terms])
    return Check(who, die, roll, bonus)


def shield_to_bash_with(scene: Scene[Any], who: Combatant, shield: Item | None) -> Item:
    if not shield:
        raise Refusal(f"{who.name} has no shield in hand to bash with.", "`ready` one first.")
    if shield.broken:
        scene.forbid("broken", f"{who.name}'s {shield.title} is broken.", "`attack` instead.")
    return shield


def require_down(who: Combatant, *postures: str) -> None:
    if not any(posture in who.conditions for posture in postures):
        raise Refusal(
            f"{who.name} is not prone, and has no need to stand.", f"`condition {who.name} prone` knocks them down."
        )


def stand(scene: Scene[Any], command: Stand, cost: int = 1) -> None:
    who = able_actor(scene, command)
    require_down(who, "prone")
    spend(scene, who, cost)
    scene.end(who, "prone")


def ready(scene: Scene[Any], command: Ready, cost: int = 1) -> None:
    """Hands are not counted, but a shield takes the place of any other."""
    who = able_actor(scene, command)
    owner, item = within_reach(scene, who, command.item)
    spend(scene, who, cost)
    if item.kind == "shield":
        put_away(scene, who, "shield")
    take_up(scene, who, owner, item)


def drop(scene: Scene[Any], command: Drop) -> None:
    who = scene[command.who]
    try:
        require_able(scene, who)
    except Refusal as refusal:
        mend = "`ready WHO ITEM` lets someone else take it." if who.fallen else refusal.mend
        raise Refusal(refusal.cause, mend, waivable=True) from None
    item = scene.held(who, command.item)
    spend(scene, who, 0)
    scene.record(ItemDropped(who.id, item.id))


def act(scene: Scene[Any], command: Act) -> None:
    """An action that is only told."""
    scene.system.all_costs["action"](scene, able_actor(scene, command), 1)
    tell_act(scene, command)


def tell_act(scene: Scene[Any], command: Act, verb: str = "acts") -> None:
    detail = command.text.rstrip(".")
    scene.record(Fact("act", f"{{who}} {verb}: {{detail}}", command.who, detail=detail, seen="all", headline=True))


def cast(scene: Scene[Any], command: Cast) -> None:
    """A spell that takes one action and cannot fail. A game that knows more makes its own of the two steps."""
    spend(scene, able_actor(scene, command), 1)
    begin_spell(scene, command)
    work_spell(scene, command)


def begin_spell(scene: Scene[Any], command: Cast) -> None:
    effects = [flag for flag, given in (("--damage", command.damage), ("--heal", command.heal)) if given]
    if len(effects) > 1:
        raise Misuse("--damage and --heal do not go together.", "Give one, and record the other by hand.", field="heal")
    if effects and not command.targets:
        raise Misuse(f"{effects[0]} needs a target.", "Add --at WHO.", field="targets")
    if command.pool and not effects:
        raise Misuse("--pool goes with --damage or --heal.", "Add one, or leave it out.", field="pool")
    target, *others = [scene[who].id for who in command.targets] or [""]
    scene.record(SpellCast(command.who, command.spell, target, tuple(others)))
    if command.slot:
        spend_slot(scene, scene[command.who], command.slot)
    if not effects:
        scene.remark("it deals nothing and heals nothing: what it does is left to the GM")


def work_spell(scene: Scene[Any], command: Cast) -> None:
    """The damage or the healing, rolled once for all the targets."""
    who = scene[command.who]
    if command.damage:
        points = roll_damage(scene, command.damage, who)
        for target in command.targets:
            harm(scene, scene[target], points, command.pool, who.id)
    elif command.heal:
        points = scene.roll_amount("heal", command.heal, who)
        for target in command.targets:
            mend(scene, scene[target], points, command.pool)
