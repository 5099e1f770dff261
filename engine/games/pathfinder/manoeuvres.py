"""A skill against someone's DC: `trip`, `shove`, `grapple`, `disarm`, `demoralize` and `escape`."""

from collections.abc import Callable
from typing import Any

from ... import kit
from ...kit import ACTOR, TARGET, Combatant, Deed, Item, Misuse, Refusal, Term, Verb, Word
from .blow import deal
from .checks import (
    CIRCUMSTANCE,
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    DEGREES,
    PASSES,
    SUCCESS,
    Modifier,
    degree,
    roll_check,
    total,
    typed_mods,
)
from .conditions import GRABBED, HELD, RESTRAINED, holds_on, impose, knock_prone, let_go, take_hold, takes_hold
from .defences import is_immune, parts_of
from .shields import let_fall
from .stats import DEXTERITY, STRENGTH, base, dc_of, modifiers_to, title
from .strikes import as_held, has_loose_grip, held_item, set_grip, strike_named, strikes_of, weapon_in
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


def trip(scene: Scene, command: Trip) -> None:
    who, target = _begin(scene, command)
    result = _athletics(scene, command, "trip", "ref")
    if result in PASSES:
        knock_prone(scene, target)
    if result == CRITICAL_SUCCESS:
        deal(scene, who, parts_of("1d6 bludgeoning"), [target.id])
    elif result == CRITICAL_FAILURE:
        knock_prone(scene, who)


def shove(scene: Scene, command: Shove) -> None:
    who, target = _begin(scene, command)
    result = _athletics(scene, command, "shove", "fort")
    if result in PASSES:
        scene.record(kit.Pushed(target.id, 10 if result == CRITICAL_SUCCESS else 5))
    elif result == CRITICAL_FAILURE:
        knock_prone(scene, who)


def grapple(scene: Scene, command: Grapple) -> None:
    who, target = _begin(scene, command)
    result = _athletics(scene, command, "grapple", "fort")
    condition = RESTRAINED if result == CRITICAL_SUCCESS else GRABBED
    if result in PASSES and takes_hold(scene, target, condition):
        take_hold(scene, who, target, condition)
    else:
        let_go(scene, who, target)
    if result == CRITICAL_FAILURE:
        knock_prone(scene, who)


def disarm(scene: Scene, command: Disarm) -> None:
    who, target = _begin(scene, command)
    item = _item_to_take(scene, target, command.item)
    grip = ("loose grip", CIRCUMSTANCE, 2 if has_loose_grip(target, item) else 0)
    result = _athletics(scene, command, "disarm", "ref", grip)
    if result == CRITICAL_SUCCESS:
        let_fall(scene, target, item, who.id)
    elif result == SUCCESS:
        set_grip(scene, target, item, loose=True)
        scene.record(
            kit.Fact("loose-grip", "{who}'s grip on the {item} is loose.", target.id, item=item.id, seen="all")
        )
    elif result == CRITICAL_FAILURE and "off-guard" not in who.conditions and takes_hold(scene, who, "off-guard"):
        scene.record(kit.ConditionGained(who.id, "off-guard", until="start"))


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
    _announce(scene, "demoralize", who, target)
    result = _contest(scene, command, "intimidation", "will")
    if result in PASSES:
        impose(scene, target, "frightened", 2 if result == CRITICAL_SUCCESS else 1)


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
    shared, ways = typed_mods(scene), _ways_to_escape(who, attacks_before(scene, who, command))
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
            modifiers = modifiers_to(who, STRENGTH if weapon.melee and "finesse" not in weapon.traits else DEXTERITY)
            penalty = attack_penalty(attacks, agile="agile" in weapon.traits)
            ways.append(((weapon.name, weapon.bonus), [*modifiers, penalty]))
    return ways


def _begin(scene: Scene, command: Manoeuvre) -> tuple[Combatant, Combatant]:
    forbid_while(scene, scene[command.who], RESTRAINED)
    both = kit.opponents(scene, command)
    pay(scene, command, 1)
    return both


def _athletics(scene: Scene, command: Manoeuvre, verb: str, against: str, *more: Modifier) -> str:
    """As an attack action. A free hand is agile."""
    who = scene[command.who]
    agile = not command.weapon or "agile" in weapon_in(strike_named(scene, who, command.weapon)).traits
    _announce(scene, verb, who, scene[command.target])
    penalty = attack_penalty(attacks_before(scene, who, command), agile=agile)
    return _contest(scene, command, "athletics", against, penalty, *more)


def _announce(scene: Scene, verb: str, who: Combatant, target: Combatant) -> None:
    scene.record(kit.Fact(verb, f"{{who}} tries to {verb} {{target}}", who.id, target.id, seen="all", headline=True))


def _contest(scene: Scene, command: Manoeuvre | Demoralize, skill: str, against: str, *more: Modifier) -> str:
    who = scene[command.who]
    modifiers = [*more, *modifiers_to(who, skill), *typed_mods(scene)]
    check = roll_check(scene, who, "check", base(who, skill), modifiers, what=title(skill), reroll=command.reroll)
    return scene.conclude(degree(scene, check, dc_of(scene, scene[command.target], against)))


def _deed(rule: Callable[[Scene, Any], None], summary: str, *flags: Word, dice: tuple[str, ...] = ()) -> Deed[Tables]:
    """An action against one target that rolls `check`. Its verb is the rule's name."""
    name = rule.__name__
    verb = Verb(name, "Fight", summary, f"{name} Ilsa Ogre 14", args=(ACTOR, TARGET))
    return Deed(rule, (*flags, REROLL, COST), {"check": 20} | dict.fromkeys(dice, 0), ("check", *dice), DEGREES, verb)


WEAPON = kit.option("weapon", "item", "NAME", "The strike that it is made with, in place of a free hand.")
ITEM = Word("item", "item", "ITEM", "What to go for (default: the first weapon held).", "--item", owner="target")
ESCAPE_FLAGS = (kit.option("dc", "number", "N", "The DC, in place of the holder's Athletics."), MAP, REROLL, COST)
ESCAPE = Verb("escape", "Fight", "Try to break free of a hold.", "escape Ilsa 14", args=(ACTOR,))
DEEDS: Deeds = {
    Trip: _deed(trip, "Knock someone prone: Athletics against Reflex.", WEAPON, MAP, dice=("damage",)),
    Shove: _deed(shove, "Push someone back: Athletics against Fortitude.", WEAPON, MAP),
    Grapple: _deed(grapple, "Hold someone until the end of your next turn: Athletics against Fortitude.", WEAPON, MAP),
    Disarm: _deed(disarm, "Loosen or break someone's grip on an item: Athletics against Reflex.", ITEM, WEAPON, MAP),
    Escape: Deed(escape, ESCAPE_FLAGS, {"check": 20}, ("check",), DEGREES, ESCAPE),
    Demoralize: _deed(demoralize, "Frighten someone, once an encounter: Intimidation against Will."),
}
