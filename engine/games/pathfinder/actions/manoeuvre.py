"""What trip, shove, grapple and disarm share: Athletics against one of the target's DCs, as an attack action."""

from collections.abc import Callable, Sequence
from typing import Any

from ....kit import ACTOR, TARGET, Combatant, Deed, Fact, Verb, Word, option
from ..checks import DEGREES, degree, roll_check
from ..holds import RESTRAINED
from ..modifiers import Modifier, given
from ..statistics import base, dc_of, modifiers_to, title
from ..strikes import strike_named, weapon_in
from ..tables import Scene, Tables
from .costs import COST, MAP, REROLL, AttackAction, Attempt, act_against, attack_penalty, attacks_before, forbid_while

WEAPON = option("weapon", "item", "NAME", "The strike that it is made with, in place of a free hand.")


class Manoeuvre(AttackAction, frozen=True):
    who: str
    target: str
    weapon: str = ""


def begin(scene: Scene, command: Manoeuvre) -> tuple[Combatant, Combatant]:
    forbid_while(scene, scene[command.who], RESTRAINED)
    return act_against(scene, command)


def athletics(scene: Scene, command: Manoeuvre, verb: str, against: str, more: Sequence[Modifier] = ()) -> str:
    who, target = scene[command.who], scene[command.target]
    # A free hand is agile.
    agile = not command.weapon or "agile" in weapon_in(strike_named(scene, who, command.weapon)).traits
    announce(scene, verb, who, target)
    penalty = attack_penalty(attacks_before(scene, who, command), agile=agile)
    return contest(scene, command, who, "athletics", target, against, [penalty, *more])


def announce(scene: Scene, verb: str, who: Combatant, target: Combatant) -> None:
    scene.record(Fact(verb, f"{{who}} tries to {verb} {{target}}", who.id, target.id, seen="all", headline=True))


def contest(
    scene: Scene,
    command: Attempt,
    who: Combatant,
    skill: str,
    target: Combatant,
    against: str,
    more: Sequence[Modifier] = (),
) -> str:
    modifiers = [*more, *modifiers_to(who, skill), *given(scene)]
    check = roll_check(scene, who, "check", base(who, skill), modifiers, what=title(skill), reroll=command.reroll)
    return scene.conclude(degree(scene, check, dc_of(scene, target, against)))


def deed(
    rule: Callable[[Scene, Any], None],
    summary: str,
    flags: tuple[Word, ...] = (WEAPON, MAP),
    dice: tuple[str, ...] = (),
) -> Deed[Tables]:
    """An action against one target that rolls `check`. Its verb is the rule's name."""
    name = rule.__name__
    verb = Verb(name, "Fight", summary, f"{name} Ilsa Ogre 14", args=(ACTOR, TARGET))
    return Deed(rule, (*flags, REROLL, COST), {"check": 20} | dict.fromkeys(dice, 0), ("check", *dice), DEGREES, verb)
