"""What every game does to pools, conditions and items, whatever its reasons."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ... import events
from ...events.commands import Damage, Heal
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant, Item, Pool
from ...projections.text import pool_title
from ..commands.declarations import Key
from .scene import Addition, Scene, sum_of

__all__: list[str] = ["DIES_KEY", "HP", "TEMP", "TEMP_KEY", "harm", "lose_hit_points", "restore", "wear_down", "wound"]
__all__ += ["deal_by_hand", "heal_by_hand", "kill", "knock_out", "knock_prone", "lingers", "sufferers"]
__all__ += ["check_half", "damage_taken", "mend", "record_prevented", "spend_points"]

HP, TEMP = "hp", "temp"
TEMP_KEY = Key(TEMP, "pool", "temporary hit points, which replace any that they have", 0, pool=TEMP)
DIES_KEY = Key(
    "dies",
    "text",
    "what 0 hit points means: dead (zero), or dying, as the party do by default",
    choices=("zero", "dying"),
)


def wound(scene: Scene[Any], who: Combatant, pool: str, points: int, by: str = "") -> int:
    """Take points from a pool, down to 0. Returns what it really lost."""
    lost = min(points, _pool(who, pool).now)
    if lost > 0:
        scene.record(events.Wounded(who.id, pool, lost, by))
        if who.conditions and pool in scene.system.wording.pools:
            scene.end_where(who, lambda _, held: bool(held.origin and held.origin.ends == "damage"))
    return max(0, lost)


def spend_points(scene: Scene[Any], who: Combatant, pool: str, points: int, mend: str) -> None:
    """Pay from a pool, which must hold enough."""
    before = who.pools
    has = before[pool].now if pool in before else 0
    if has < points:
        scene.forbid(
            "spent", f"{who.name} has {has or 'no'} {pool_title(scene.system.wording.short(pool))} left.", mend
        )
    if paid := min(has, points):
        scene.record(events.Tired(who.id, pool, paid))
        if pool in scene.system.wording.pools:
            scene.system.settle(scene, who, before)


def damage_taken(scene: Scene[Any], who: Combatant, points: int, by: str) -> int:
    """A blow that is about to land, with what abilities make of it. A game's `hit` calls this first."""
    added = scene.additions("damage-taken", scene.state.combatants.get(by), who, damage=points) if points > 0 else ()
    if not added:
        return points
    terms = [("blow", points), *scene.terms_of(added)]
    if halves := [each.name for each in added if each.hook]:
        whole = max(0, sum_of(terms))
        terms.append((f"halved by {halves[0]}", whole // 2 - whole))
    taken = max(0, scene.reckon(f"damage to {who.name}", terms))
    record_prevented(scene, who, added, points - taken)
    return taken


def record_prevented(scene: Scene[Any], who: Combatant, added: Sequence[Addition], points: int) -> None:
    """Credit the points that a blow at `who` has lost to the ability that was used against it, if one was."""
    if points <= 0:
        return
    used = {(event.who, event.ability) for event in scene.events if type(event) is events.AbilityUsed}
    if reaction := next((each for each in added if (each.roller, each.name) in used), None):
        scene.record(events.DamagePrevented(reaction.roller, who.id, reaction.name, points))


def roll_damage(scene: Scene[Any], dice: str, who: Combatant | None) -> int:
    """Points or dice of no type, on the record, so that a story can say what was rolled."""
    return scene.reckon("damage", [(dice, scene.roll_amount("damage", dice, who))])


def lose_hit_points(scene: Scene[Any], who: Combatant, points: int, by: str) -> int:
    """For a game with the pools HP and TEMP. The temporary points go first; this returns what got past them."""
    if not points:
        scene.record(events.Unharmed(who.id))
    past_temp = points - wound(scene, who, TEMP, points, by)
    if wound(scene, who, HP, past_temp, by) < past_temp:
        scene.remark(f"{who.name} is dealt {points} in all")
    return past_temp


def lingers(who: Combatant) -> bool:
    """Whether, by `DIES_KEY`, they are dying at 0 hit points and not dead."""
    return who.stats.get("dies", "dying" if who.in_party else "zero") == "dying"


def plain_hit(scene: Scene[Any], who: Combatant, points: int, by: str) -> None:
    """The default `System.hit`: all the points come off the game's first pool."""
    harm(scene, who, damage_taken(scene, who, points, by), scene.system.first_pool, by)


def plain_settle(scene: Scene[Any], who: Combatant, before: Mapping[str, Pool]) -> None:
    """The default `System.settle`: they are unconscious while the game's first pool is empty."""
    if _pool(who, scene.system.first_pool).now:
        scene.end(who, "unconscious")
    elif "dead" not in who.conditions:
        knock_out(scene, who)


def restore(scene: Scene[Any], who: Combatant, pool: str, points: int) -> int:
    """Give points back to a pool, up to its maximum. Returns what it really gained."""
    if pool in scene.system.wording.passing:
        raise Refusal(f"Nothing refills {pool}.", f"`set {who.name} {pool}=N` gives new points.")
    if gained := min(points, _pool(who, pool).max - who.pools[pool].now):
        scene.record(events.Healed(who.id, pool, gained))
    return gained


def _pool(who: Combatant, name: str) -> Pool:
    if name not in who.pools:
        raise Refusal(f"{who.name} has no {name}.", f"`set {who.name} {name}=NOW/MAX` gives them some.")
    return who.pools[name]


def harm(scene: Scene[Any], who: Combatant, points: int, pool: str = "", by: str = "") -> None:
    """An ordinary hit or, in a `pool`, exactly these points; and all that follows."""
    if pool:
        before = who.pools
        wound(scene, who, pool, points, by)
        scene.system.settle(scene, who, before)
    else:
        scene.system.hit(scene, who, points, by)


def mend(scene: Scene[Any], who: Combatant, points: int, pool: str = "") -> None:
    """Heal this pool, or else the one that blows meet first; and all that follows."""
    if "dead" in who.conditions:
        scene.forbid("target-dead", f"{who.name} is dead.", "`undo` or `amend` if that is a mistake.")
    before = who.pools
    if restore(scene, who, pool or scene.system.first_pool, points):
        scene.system.settle(scene, who, before)
    elif points:
        scene.remark(f"{who.name} has none to regain")


def deal_by_hand(scene: Scene[Any], command: Damage) -> None:
    targets = sufferers(scene, command)
    whole = roll_damage(scene, command.amount, scene[command.by] if command.by else None)
    for who in targets:
        points = whole // 2 if who.id in command.half else whole * (2 if scene.effect_is_critical else 1)
        if who.id in command.half:
            scene.remark(f"{who.name} takes half of {whole}")
        if command.shield:
            shield = _shield(who)
            scene.record(events.ShieldStruck(who.id, shield.id, command.by, points))
            wear_down(scene, who, shield, points)
        else:
            harm(scene, who, points, command.pool, command.by)


def heal_by_hand(scene: Scene[Any], command: Heal, shield_of: Callable[[Combatant], Item | None] | None = None) -> None:
    """`shield_of` finds the shield to mend, where that need not be the one in hand."""
    targets = sufferers(scene, command)
    points = scene.roll_amount("heal", command.amount, scene.state.combatants.get(scene.effect_source))
    for who in targets:
        if not command.shield:
            mend(scene, who, points, command.pool)
            continue
        shield = (shield_of and shield_of(who)) or _shield(who)
        if mended := min(points, shield.max - shield.now):
            scene.record(events.ShieldMended(who.id, shield.id, mended))
        elif points:
            scene.remark(f"{who.name}'s {shield.title} is whole already")


def sufferers(scene: Scene[Any], command: Damage | Heal) -> list[Combatant]:
    if command.shield and command.pool:
        raise Misuse("--shield and --pool do not go together.", "Give one.")
    if isinstance(command, Damage):
        check_half(scene, command.half, command.targets, "Name them before the amount too.")
    return [scene[who] for who in command.targets]


def check_half(scene: Scene[Any], half: Sequence[str], damaged: Sequence[str], mend: str) -> None:
    if strays := [who for who in half if who not in damaged]:
        raise Misuse(f"{scene[strays[0]].name} takes no damage to halve.", mend, field="half")


def _shield(who: Combatant) -> Item:
    if not who.shield:
        raise Refusal(f"{who.name} has no shield in hand.", "`ready` takes one in hand.")
    return who.shield


def knock_prone(scene: Scene[Any], who: Combatant) -> bool:
    """Returns whether they fell just now."""
    if falls := "prone" not in who.conditions:
        scene.record(events.KnockedProne(who.id))
    return falls


def knock_out(scene: Scene[Any], who: Combatant) -> bool:
    """Returns whether they fell unconscious just now."""
    if falls := "unconscious" not in who.conditions:
        scene.record(events.FellUnconscious(who.id))
    return falls


def kill(scene: Scene[Any], who: Combatant) -> None:
    """Death ends every other condition."""
    if "dead" not in who.conditions:
        others = list(who.conditions)
        scene.record(events.Died(who.id))
        scene.end(who, *others)


def wear_down(scene: Scene[Any], who: Combatant, item: Item, points: int) -> bool:
    """Take health from an item, down to 0. Returns whether that broke it."""
    before = who.items[item.id]
    lost = min(points, before.now)
    if lost <= 0:
        return False
    scene.record(events.DurabilityLost(who.id, item.id, lost))
    if broke := who.items[item.id].broken and not before.broken:
        scene.record(
            events.ShieldBroken(who.id, item.id) if item.kind == "shield" else events.WeaponBroken(who.id, item.id)
        )
    return broke
