"""`escape`: the best of Athletics, Acrobatics and an unarmed strike, against the holder's Athletics."""

from ....kit import ACTOR, Combatant, Deed, Fact, Marked, Misuse, Refusal, Term, Verb, option
from ..checks import CRITICAL_FAILURE, DEGREES, PASSES, degree, roll_check
from ..holds import HELD, holds_on
from ..modifiers import Modifier, given, total
from ..statistics import DEXTERITY, STRENGTH, base, dc_of, modifiers_to
from ..strikes import strikes_of, weapon_in
from ..tables import Scene
from .costs import COST, MAP, REROLL, AttackAction, act, attack_penalty, attacks_before

STUCK = "cannot escape"


class Escape(AttackAction, frozen=True):
    who: str
    dc: int | None = None


def escape(scene: Scene, command: Escape) -> None:
    who = act(scene, command)
    holders = [scene[hold.holder] for hold in holds_on(who)]
    if command.dc is None and not holders:
        if who.conditions.keys().isdisjoint(HELD):
            raise Refusal(f"{who.name} is not grabbed or restrained.", "--dc N is for anything else that holds them.")
        raise Misuse(f"The log does not say who holds {who.name}.", "Give the DC with --dc N.", field="dc")
    if who.mark(STUCK):
        scene.forbid("stuck", f"{who.name} failed critically, and cannot try to escape again this turn.")

    scene.record(Fact("escape", "{who} tries to escape", who.id, seen="all", headline=True))
    shared, ways = given(scene), _ways(who, attacks_before(scene, who, command))
    best, modifiers = max(ways, key=lambda way: way[0][1] + total(way[1] + shared))
    check = roll_check(scene, who, "check", best, modifiers + shared, what="escape", reroll=command.reroll)
    dc = max([dc_of(scene, holder, "athletics") for holder in holders]) if command.dc is None else command.dc
    result = scene.conclude(degree(scene, check, dc))
    if result in PASSES:
        scene.end(who, *HELD)
    elif result == CRITICAL_FAILURE:
        scene.record(Marked(who.id, STUCK, for_turn=True))


def _ways(who: Combatant, attacks: int) -> list[tuple[Term, list[Modifier]]]:
    penalty = attack_penalty(attacks, agile=False)
    ways = [(base(who, skill), [*modifiers_to(who, skill), penalty]) for skill in ("athletics", "acrobatics")]
    for weapon in map(weapon_in, strikes_of(who)):
        if "unarmed" in weapon.traits:
            by_strength = weapon.melee and "finesse" not in weapon.traits
            modifiers = modifiers_to(who, STRENGTH if by_strength else DEXTERITY)
            penalty = attack_penalty(attacks, agile="agile" in weapon.traits)
            ways.append(((weapon.name, weapon.bonus), [*modifiers, penalty]))
    return ways


DEED = Deed(
    escape,
    (option("dc", "number", "N", "The DC, in place of the holder's Athletics."), MAP, REROLL, COST),
    {"check": 20},
    ("check",),
    DEGREES,
    Verb("escape", "Fight", "Try to break free of a hold.", "escape Ilsa 14", args=(ACTOR,)),
)
