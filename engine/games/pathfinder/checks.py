"""A d20 against a DC, in four degrees."""

from collections.abc import Sequence

from msgspec import Struct

from ...kit import Checked, Combatant, Roll, Term
from .modifiers import Modifier, reckon, total
from .tables import Scene

DEGREES = CRITICAL_SUCCESS, SUCCESS, FAILURE, CRITICAL_FAILURE = (
    "critical-success",
    "success",
    "failure",
    "critical-failure",
)
PASSES = (CRITICAL_SUCCESS, SUCCESS)


class Check(Struct, frozen=True):
    """A die that is rolled, and all that is added to it."""

    who: Combatant
    what: str
    die: Roll
    bonus: int = 0

    @property
    def total(self) -> int:
        return self.die.shown + self.bonus


def steps_from_best(face: int, margin: int) -> int:
    """The place in DEGREES of a total that is `margin` over the DC."""
    by_total = 0 if margin >= 10 else 1 if margin >= 0 else 2 if margin > -10 else 3
    return min(3, max(0, by_total - (face == 20) + (face == 1)))


def roll_check(
    scene: Scene,
    who: Combatant,
    die: str,
    base: Term,
    modifiers: Sequence[Modifier],
    *,
    what: str = "",
    reroll: bool = False,
    personal: bool = False,
) -> Check:
    bonus = base[1] + total(modifiers)
    rolled = _d20(scene, who, die, bonus, reroll=reroll, personal=personal)
    reckon(scene, what or die, [("reroll" if reroll else "die", rolled.shown), base], modifiers)
    return Check(who, what or die, rolled, bonus)


def degree(scene: Scene, check: Check, dc: int, names: Sequence[str] = DEGREES) -> str:
    steps = check.die.ask(lambda face: steps_from_best(face, face + check.bonus - dc))
    result = names[steps].replace("-", " ")
    scene.record(Checked(check.who.id, check.what, check.total, dc, result))
    if result != names[steps_from_best(10, check.total - dc)].replace("-", " ") and check.die.shown in (1, 20):
        scene.remark(f"the natural {check.die.shown} moves it one degree {'down' if check.die.shown == 1 else 'up'}")
    return names[steps]


def flat_check(scene: Scene, who: Combatant, die: str, dc: int, what: str) -> str:
    rolled = _d20(scene, who, die, reroll=is_rerolled(scene, who, die), personal=True)
    return degree(scene, Check(who, what, rolled), dc)


def passes_flat(scene: Scene, who: Combatant, die: str, dc: int, why: str, *, reroll: bool = False) -> bool:
    check = Check(who, f"flat check ({why})", _d20(scene, who, die, reroll=reroll, personal=die != "flat"))
    return degree(scene, check, dc, (SUCCESS, SUCCESS, FAILURE, FAILURE)) == SUCCESS


def is_rerolled(scene: Scene, who: Combatant, die: str) -> bool:
    """Where --reroll cannot say whose d20 it means, two faces do."""
    return scene.dice.has_second_face(scene.next_die(die, who.id), who.id)


def _d20(scene: Scene, who: Combatant, die: str, bonus: int = 0, *, reroll: bool = False, personal: bool) -> Roll:
    return scene.roll(die, 20, who, count=1 + reroll, keep=_last, bonus=bonus, personal=personal)


def _last(faces: Sequence[int]) -> int:
    return faces[-1]
