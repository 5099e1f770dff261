"""A skill against someone's DC: `trip`, `shove`, `grapple`, `disarm`, `demoralize` and `escape`.

But for an escape, the check and what comes of it are in abilities/actions.toml.
"""

from ... import kit
from ...kit import ACTOR, TARGET, Combatant, Deed, Item, Misuse, Refusal, Term, Verb, Word
from .checks import (
    CIRCUMSTANCE,
    CRITICAL_FAILURE,
    DEGREES,
    PASSES,
    Modifier,
    added,
    degree,
    roll_check,
    total,
    typed_mods,
)
from .conditions import HELD, RESTRAINED, holds_on
from .defences import is_immune
from .stats import base, dc_of, made_with, modifiers_to
from .strikes import as_held, has_loose_grip, held_item, strike_named, strikes_of, weapon_in
from .tables import Deeds, Scene, Tables
from .turns import (
    COST,
    MAP,
    REROLL,
    AttackAction,
    Attempt,
    attack_penalty,
    attacks_before,
    begin_action,
    forbid_while,
    pay,
)

FEARLESS = ("mental", "emotion", "fear-effects")
STUCK = "cannot escape"


class Manoeuvre(AttackAction, frozen=True):
    who: str
    target: str
    weapon: str = ""


class Trip(Manoeuvre, frozen=True): ...


class Shove(Manoeuvre, frozen=True): ...


class Grapple(Manoeuvre, frozen=True): ...


class Disarm(Manoeuvre, frozen=True):
    item: str = ""


class Demoralize(Attempt, frozen=True):
    who: str
    target: str


class Escape(AttackAction, frozen=True):
    who: str
    dc: int | None = None


def manoeuvre(scene: Scene, command: Manoeuvre) -> None:
    """An attack action, for which a free hand is agile."""
    forbid_while(scene, scene[command.who], RESTRAINED)
    who, target = kit.opponents(scene, command)
    pay(scene, command, 1)
    item = _item_to_take(scene, target, command.item) if isinstance(command, Disarm) else None
    agile = not command.weapon or "agile" in weapon_in(strike_named(scene, who, command.weapon)).traits
    name, _, penalty = attack_penalty(attacks_before(scene, who, command.map), agile=agile)
    grip = (f"{CIRCUMSTANCE} loose grip", 2 if item and has_loose_grip(target, item) else 0)
    _attempt(scene, who, target, (name, penalty), grip, item=item.id if item else "")


def _attempt(scene: Scene, who: Combatant, target: Combatant, *mods: Term, item: str = "") -> None:
    verb = scene.grammar.verb_name(scene.command)
    scene.record(kit.Fact(verb, f"{{who}} tries to {verb} {{target}}", who.id, target.id, seen="all", headline=True))
    kit.resolve_ability(scene, verb, who, target, mods, item=item, feet=0)


def _item_to_take(scene: Scene, owner: Combatant, named: str) -> Item:
    if named:
        return held_item(scene, owner, named)
    for item in strikes_of(owner):
        if (held := as_held(owner, item)).id in owner.hands and not held.broken:
            return held
    raise Refusal(f"{owner.name} holds no weapon.", "Name the shield with --item." if owner.shield else "")


def demoralize(scene: Scene, command: Demoralize) -> None:
    who, target = kit.opponents(scene, command)
    pay(scene, command, 1)
    tried = f"demoralized by {who.id}"
    if immunities := [name for name in FEARLESS if is_immune(target, name)]:
        scene.forbid("immune", f"{target.name} is immune to {immunities[0]}, and cannot be demoralized.")
    if target.mark(tried):
        scene.forbid("demoralized", f"{who.name} has already tried to demoralize {target.name} in this encounter.")
    scene.record(kit.Marked(target.id, tried))
    _attempt(scene, who, target)


def escape(scene: Scene, command: Escape) -> None:
    who = begin_action(scene, command)
    holders = [scene[hold.holder] for hold in holds_on(who)]
    if command.dc is None and not holders:
        if who.conditions.keys().isdisjoint(HELD):
            raise Refusal(f"{who.name} is not grabbed or restrained.", "--dc N is for anything else that holds them.")
        raise Misuse(f"The log does not say who holds {who.name}.", "Give the DC with --dc N.", field="dc")
    if who.mark(STUCK):
        scene.forbid("stuck", f"{who.name} failed critically, and cannot try to escape again this turn.")

    scene.record(kit.Fact("escape", "{who} tries to escape", who.id, seen="all", headline=True))
    shared = typed_mods(scene) + added(scene, "check", who, holders[0] if holders else who, statistic="escape")
    ways = _ways_to_escape(who, attacks_before(scene, who, command.map))
    best, modifiers = max(ways, key=lambda way: way[0][1] + total(way[1] + shared))
    check = roll_check(scene, who, "check", best, modifiers + shared, what="escape", reroll=command.reroll)
    dc = max([dc_of(scene, holder, "athletics") for holder in holders]) if command.dc is None else command.dc
    result = scene.conclude(degree(scene, check, dc))
    if result in PASSES:
        scene.end(who, *HELD)
    elif result == CRITICAL_FAILURE:
        scene.record(kit.Marked(who.id, STUCK, for_turn=True))


def _ways_to_escape(who: Combatant, attacks: int) -> list[tuple[Term, list[Modifier]]]:
    penalty = attack_penalty(attacks, agile=False)
    ways = [(base(who, skill), [*modifiers_to(who, skill), penalty]) for skill in ("athletics", "acrobatics")]
    for weapon in map(weapon_in, strikes_of(who)):
        if "unarmed" in weapon.traits:
            modifiers = modifiers_to(who, made_with(weapon.traits, melee=weapon.melee))
            penalty = attack_penalty(attacks, agile="agile" in weapon.traits)
            ways.append(((weapon.name, weapon.bonus), [*modifiers, penalty]))
    return ways


def _deed(name: str, summary: str, *flags: Word, dice: tuple[str, ...] = ()) -> Deed[Tables]:
    """An action against one target that rolls `check`."""
    rule = demoralize if name == "demoralize" else manoeuvre
    verb = Verb(name, "Fight", summary, f"{name} Ann Ogre 14", args=(ACTOR, TARGET))
    return Deed(rule, (*flags, REROLL, COST), {"check": 20} | dict.fromkeys(dice, 0), ("check", *dice), DEGREES, verb)


WEAPON = kit.option("weapon", "item", "NAME", "The weapon to use, instead of a free hand.")
ITEM = Word("item", "item", "ITEM", "What to knock away, if not their first weapon.", "--item", owner="target")
ESCAPE_FLAGS = (kit.option("dc", "number", "N", "The DC, if not the grappler's Athletics DC."), MAP, REROLL, COST)
ESCAPE = Verb("escape", "Fight", "Try to break free of a grapple.", "escape Ann 14", args=(ACTOR,))
DEEDS: Deeds = {
    Trip: _deed("trip", "Knock someone prone: Athletics against Reflex.", WEAPON, MAP, dice=("damage",)),
    Shove: _deed("shove", "Push someone back: Athletics against Fortitude.", WEAPON, MAP),
    Grapple: _deed("grapple", "Grab someone: Athletics against Fortitude.", WEAPON, MAP),
    Disarm: _deed("disarm", "Try to disarm someone: Athletics against Reflex.", ITEM, WEAPON, MAP),
    Escape: Deed(escape, ESCAPE_FLAGS, {"check": 20}, ("check",), DEGREES, ESCAPE),
    Demoralize: _deed("demoralize", "Frighten someone: Intimidation against Will."),
}
