"""A d20 check, and its four degrees."""

from collections.abc import Sequence
from enum import IntEnum
from math import inf

from msgspec import Struct

from ...kit import Check, Checked, Combatant, Term, listed, roll_d20, sum_of
from .tables import Scene

DEGREES = ("critical-failure", "failure", "success", "critical-success")
ATTACK_DEGREES = ("critical-miss", "miss", "hit", "critical-hit")
WRONG_OUTCOMES: dict[tuple[str, ...], tuple[tuple[str, ...], str]] = {
    DEGREES: (ATTACK_DEGREES, f"a Defense check ends in {listed([*DEGREES[::-1]], 'or')}"),
    ATTACK_DEGREES: (DEGREES, f"an attack that meets no reaction ends in {listed([*ATTACK_DEGREES[::-1]], 'or')}"),
}
"""For each set of outcomes, those that the GM cannot put in their place, and why."""
NATURALS = {20: 1, 1: -1}
"""How many degrees a natural die moves the result."""
HARDER_FOR_EACH_HELPER = 10


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3


WORST_TO_BEST = CRITICAL_FAILURE, FAILURE, SUCCESS, CRITICAL_SUCCESS = tuple(Degree)


class Scale(Struct, frozen=True, gc=False):
    """The rulings that turn a margin into a degree."""

    fails_by: float
    beats_by: float
    tie_fails: bool

    def degree(self, margin: int, moves: int) -> Degree:
        if margin < 0 or (margin == 0 and self.tie_fails):
            plain = CRITICAL_FAILURE if -margin >= self.fails_by else FAILURE
        else:
            plain = CRITICAL_SUCCESS if margin >= self.beats_by else SUCCESS
        return WORST_TO_BEST[max(CRITICAL_FAILURE, min(plain + moves, CRITICAL_SUCCESS))] if moves else plain


def against_number(scene: Scene, check: Check, difficulty: int, names: Sequence[str] = DEGREES) -> Degree:
    """Meeting the difficulty always succeeds."""
    scale, lead = _scale(scene, check.shown - difficulty), check.bonus - difficulty
    degree = check.die.ask(lambda die: scale.degree(die + lead, NATURALS.get(die, 0)))
    _record(scene, check, check.shown, difficulty, names[degree])
    return degree


def against_total(scene: Scene, check: Check, other: Check) -> Degree:
    """A check like any other, whose difficulty is the total of an earlier one."""
    scale, lead = _scale(scene, check.shown - other.shown), check.bonus - other.bonus

    def judge(die: int, theirs: int) -> Degree:
        return scale.degree(die + lead - theirs, NATURALS.get(die, 0))

    degree = check.die.ask_with([other.die], judge)
    _record(scene, check, check.shown, other.shown, DEGREES[degree])
    return degree


def against_roll(
    scene: Scene, check: Check, other: Check, helpers: Sequence[Check] = (), *, reaction: bool = True
) -> Degree:
    """A Defense check against an opposing roll. Each helper adds a total, and makes it harder."""
    total, difficulty, lead = check.shown, other.shown, check.bonus - other.bonus
    for helper in helpers:
        total += helper.shown
        difficulty += HARDER_FOR_EACH_HELPER
        lead += helper.bonus - HARDER_FOR_EACH_HELPER
    tie_fails = scene.ruling("ties", noted=total == difficulty) == "attack"
    scale = _scale(scene, total - difficulty, tie_fails=tie_fails)
    theirs_counts = reaction and scene.ruling("attacker-natural", noted=other.die.shown in NATURALS) == "counts"

    def judge(die: int, theirs: int) -> Degree:
        return with_natural(die, NATURALS.get(die, 0), theirs)

    def judge_packed(ours: int, theirs: int) -> Degree:
        return with_natural(ours // 3, ours % 3 - 1, theirs)

    def with_natural(dice: int, moves: int, theirs: int) -> Degree:
        return scale.degree(dice + lead - theirs, moves - (NATURALS.get(theirs, 0) if theirs_counts else 0))

    if helpers:
        # The dice's sum and the natural die's move are packed in one number, so that `odds` has few cases to weigh.
        helped = scene.dice.pool([helper.die for helper in helpers])
        ours = scene.dice.pool([check.die, helped], lambda dice: 3 * sum(dice) + NATURALS.get(dice[0], 0) + 1)
        degree = ours.ask_with([other.die], judge_packed)
    else:
        degree = check.die.ask_with([other.die], judge)
    _record(scene, check, total, difficulty, DEGREES[degree])
    return degree


def conclude(scene: Scene, degree: Degree, names: tuple[str, ...] = DEGREES) -> Degree:
    """The action's outcome, which the GM may overrule."""
    others, because = WRONG_OUTCOMES[names]
    return WORST_TO_BEST[names.index(scene.conclude(names[degree], others, because))]


def _scale(scene: Scene, margin: int, *, tie_fails: bool = False) -> Scale:
    """The margin as it was rolled only says which ruling goes on the record."""
    fails = margin < 0 or (margin == 0 and tie_fails)
    fails_by = scene.ruling("critical-failure-margin", noted=fails)
    beats_by = scene.ruling("critical-success-margin", noted=not fails)
    return Scale(inf if fails_by == "off" else int(fails_by), inf if beats_by == "off" else int(beats_by), tie_fails)


def _record(scene: Scene, check: Check, total: int, difficulty: int, result: str) -> None:
    scene.record(Checked(check.who.id, check.name, total, difficulty, result))
    if moves := NATURALS.get(check.die.shown):
        scene.remark(f"a natural {check.die.shown} is one degree {'better' if moves > 0 else 'worse'}")


def roll_skill(scene: Scene, who: Combatant, die: str, own: Sequence[Term], modifiers: Sequence[Term] = ()) -> Check:
    return roll_d20(scene, who, die, [*own, *modifiers], sheet=sum_of(own))
