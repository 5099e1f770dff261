"""A d20 check, and its four degrees."""

from collections.abc import Callable, Sequence
from enum import IntEnum

from msgspec import Struct

from ...events.working import Checked, Term
from ...projections.state import Combatant
from ..dice import Roll
from .tables import Frame


class Degree(IntEnum):
    CRITICAL_FAILURE = 0
    FAILURE = 1
    SUCCESS = 2
    CRITICAL_SUCCESS = 3


DEGREES = ("critical-failure", "failure", "success", "critical-success")
ATTACK_DEGREES = ("critical-miss", "miss", "hit", "critical-hit")
NATURALS = {20: 1, 1: -1}
BY_NUMBER = tuple(Degree)


class Check(Struct, frozen=True):
    """A d20 that has been rolled, and what is added to it."""

    who: Combatant
    name: str
    die: Roll
    bonus: int

    @property
    def shown(self) -> int:
        return self.die.shown + self.bonus


def roll_check(
    scene: Frame, who: Combatant, name: str, terms: Sequence[Term], edge: int = 0, seeded_as: str = ""
) -> Check:
    """`edge` is 1 with advantage and -1 with disadvantage."""
    bonus = sum([size for _, size in terms])
    die = scene.roll(
        name, 20, who, count=1 + abs(edge), keep=max if edge >= 0 else min, bonus=bonus, seeded_as=seeded_as
    )
    scene.reckon(f"{who.name}'s {name}", [({1: "higher die", 0: "die", -1: "lower die"}[edge], die.shown), *terms])
    return Check(who, name, die, bonus)


def _scale(scene: Frame, margin: int) -> Callable[[int, int, bool], Degree]:
    """How a margin and the natural dice make a degree. A ruling goes on the record if it could have mattered."""
    worst, best = (
        scene.ruling(name, noted=matters)
        for name, matters in (("critical-failure-margin", margin < 0), ("critical-success-margin", margin > 0))
    )
    fails_by, beats_by = (None if choice == "off" else int(choice) for choice in (worst, best))

    def degree(margin: int, moves: int, loses_tie: bool) -> Degree:
        if margin < 0 or (margin == 0 and loses_tie):
            plain = 0 if fails_by is not None and -margin >= fails_by else 1
        else:
            plain = 3 if beats_by is not None and margin >= beats_by else 2
        return BY_NUMBER[max(0, min(3, plain + moves))]

    return degree


def against_number(scene: Frame, check: Check, difficulty: int, names: Sequence[str] = DEGREES) -> Degree:
    """Meeting the difficulty always succeeds."""
    scale, edge = _scale(scene, check.shown - difficulty), check.bonus - difficulty
    degree = check.die.ask(lambda die: scale(die + edge, NATURALS.get(die, 0), False))
    scene.record(Checked(check.who.id, check.name, check.shown, difficulty, names[degree]))
    return degree


def against_roll(scene: Frame, check: Check, other: Check, *, reaction: bool, helpers: Sequence[Check] = ()) -> Degree:
    """A Defense check against an opposing roll. Each helper adds a total, and 10 to the difficulty."""
    total, difficulty = check.shown + sum([helper.shown for helper in helpers]), other.shown + 10 * len(helpers)
    scale = _scale(scene, total - difficulty)
    loses_tie = scene.ruling("ties", noted=total == difficulty) == "attack"
    counts = reaction and scene.ruling("attacker-natural", noted=other.die.shown in NATURALS) == "counts"
    edge = check.bonus + sum([helper.bonus - 10 for helper in helpers]) - other.bonus

    def judge(mine: int, theirs: int, help: int = 0) -> Degree:
        return scale(mine + help + edge - theirs, NATURALS.get(mine, 0) - counts * NATURALS.get(theirs, 0), loses_tie)

    helped = [scene.dice.pool([helper.die for helper in helpers])] if helpers else []
    degree = check.die.ask_with([other.die, *helped], judge)
    scene.record(Checked(check.who.id, check.name, total, difficulty, DEGREES[degree]))
    return degree


def conclude(scene: Frame, degree: Degree, names: Sequence[str] = DEGREES) -> Degree:
    """The action's outcome, which the GM may overrule."""
    others = [name for name in (*DEGREES, *ATTACK_DEGREES) if name not in names]
    because = (
        "an attack that meets no reaction hits or misses"
        if names is ATTACK_DEGREES
        else "it is the Defense check's degree"
    )
    return BY_NUMBER[names.index(scene.conclude(names[degree], others, because))]
