"""An attack roll against armour class, whether it is a strike's or a spell's."""

from ... import kit
from ...kit import Check, Combatant, Term
from .checks import (
    CIRCUMSTANCE,
    STATUS,
    Modifier,
    added,
    as_modifiers,
    degree,
    passes_flat,
    reckon,
    roll_check,
    typed_mods,
)
from .conditions import SURE_STRIKE
from .stats import modifiers_to, modifiers_to_ac
from .tables import Scene

COVER = {"lesser": 1, "standard": 2, "greater": 4}
ATTACK_DEGREES = ("critical-hit", "hit", "miss", "critical-miss")
HITS = ATTACK_DEGREES[:2]
HARD_TO_SEE = {"concealed": 5, "invisible": 11}
HARD_OF_SIGHT = {"dazzled": 5, "blinded": 11}
OFF_GUARD_FLAG = kit.switch("off-guard", "The target is off-guard, as when flanked.")
COVER_FLAG = kit.option(
    "cover", "choice", "COVER", "Cover: lesser (+1), standard (+2) or greater (+4).", choices=tuple(COVER)
)


def attack_modifiers(scene: Scene, who: Combatant, target: Combatant, made_with: str) -> list[Modifier]:
    """Those of any attack, a spell's too."""
    return [
        *modifiers_to(who, made_with),
        *[(name, STATUS, held.attack) for name, held in who.conditions.items()],
        ("prone", CIRCUMSTANCE, -2 if "prone" in who.conditions else 0),
        *typed_mods(scene),
        *added(scene, "attack", who, target),
    ]


def finds_the_target(scene: Scene, attacker: Combatant, target: Combatant, flat: int | None = None) -> bool:
    """Of several flat checks, only the hardest is rolled."""
    checks = [(dc, name) for name, dc in HARD_TO_SEE.items() if name in target.conditions]
    checks += [(dc, name) for name, dc in HARD_OF_SIGHT.items() if name in attacker.conditions]
    if flat:
        checks.append((flat, "to find the target"))
    if checks and SURE_STRIKE in attacker.conditions:
        scene.remark("Sure Strike needs no flat check")
        return True
    return not checks or passes_flat(scene, attacker, "flat", *max(checks))


def roll_attack(scene: Scene, who: Combatant, bonus: Term, modifiers: list[Modifier], *, reroll: bool) -> Check:
    if is_sure := SURE_STRIKE in who.conditions:
        if reroll:
            scene.forbid("fortune", "A hero point and Sure Strike do not go on one roll.", "Leave out --reroll.")
        modifiers = [(name, kind, size) for name, kind, size in modifiers if size > 0 or kind != CIRCUMSTANCE]
    check = roll_check(scene, who, "attack", bonus, modifiers, reroll=reroll, twice=is_sure)
    scene.end(who, SURE_STRIKE)
    return check


def from_cover(cover: str) -> list[Modifier]:
    return [(f"{cover} cover", CIRCUMSTANCE, COVER.get(cover, 0))]


def against_ac(
    scene: Scene, check: Check, target: Combatant, more: list[Modifier], *, flanked: bool = False
) -> tuple[str, int, list[Modifier]]:
    """The degree, the AC, and `more` with what abilities add. The target's own choices come once it would hit."""
    outcome, ac = HITS[0], 0
    for reacting in (False, True):
        additions = scene.additions("defence", check.who, target, reacting) if outcome in HITS else ()
        if additions or not reacting:
            more = more + as_modifiers(scene, additions)
            ac = armour_class(scene, target, more, flanked=flanked)
            outcome = degree(scene, check, ac, ATTACK_DEGREES)
    return outcome, ac, more


def armour_class(scene: Scene, who: Combatant, more: list[Modifier], *, flanked: bool = False) -> int:
    return reckon(scene, "AC", [("base", who.stat("ac"))], modifiers_to_ac(who, flanked=flanked) + more)
