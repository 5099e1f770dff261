"""`check`: any other check, with its degree."""

import re

from msgspec.structs import replace

from ....kit import ACTOR, Deed, Fact, Misuse, Refusal, Verb, Word, option
from ..checks import DEGREES, degree, roll_check
from ..modifiers import given
from ..statistics import STATISTICS, base, dc_of, modifiers_to, title
from ..tables import Scene
from .costs import COST, REROLL, Attempt, act

THEIRS = {title(name).casefold(): name for name in (*STATISTICS, "ac", "dc")}
"""Each DC, by the name in full that `--against` takes."""


class AnyCheck(Attempt, frozen=True):
    who: str
    statistic: str
    text: str = ""
    dc: int | None = None
    against: str = ""


def check(scene: Scene, command: AnyCheck) -> None:
    if (command.dc is None) == (not command.against):
        raise Misuse("check needs one DC.", "Give --dc N, or --against WHO.STAT.", field="dc")
    # One that costs nothing, such as a save, is nobody's action, and leaves the turn where it is.
    who = scene[command.who] if command.actions == 0 else act(scene, command)
    other, _, theirs = command.against.rpartition(".")
    if theirs == "dc" and "dc" not in scene[other].stats:
        raise Refusal(f"{scene[other].name} has no dc.", "Give --dc N.", field="against")

    named = command.statistic in STATISTICS
    what = title(command.statistic) if named else "check"
    text = "{who} rolls " + (what if named else "a check") + " against {target}" * bool(other)
    text += " ({detail})" * bool(command.text)
    scene.record(Fact("check", text, who.id, other, detail=command.text, seen="all", headline=True))
    bonus = base(who, command.statistic) if named else ("bonus", int(command.statistic))
    modifiers = modifiers_to(who, command.statistic) + given(scene)
    rolled = roll_check(scene, who, "check", bonus, modifiers, what=what, reroll=command.reroll)
    dc = dc_of(scene, scene[other], THEIRS[theirs]) if command.dc is None else command.dc
    scene.conclude(degree(scene, rolled, dc))


def _statistic(text: str) -> str:
    if re.fullmatch("[+-][0-9]{1,3}", text):
        return f"{int(text):+}"
    fitting = [name for name in STATISTICS if text and title(name).casefold().startswith(text.casefold())]
    if len(fitting) != 1:
        raise Refusal(f'"{text}" is not one statistic.', f"Give {', '.join(STATISTICS)}, or a modifier such as +7.")
    return fitting[0]


ARGS = (
    replace(ACTOR, optional=False),
    Word("statistic", "text", "STAT|+N", choices=tuple(THEIRS)[: len(STATISTICS)], read=_statistic),
    Word("text", "text", "TEXT", optional=True, rest=True, title="what for"),
)
AGAINST = option("against", "stat", "WHO.STAT", "Whose DC, as in Orc.will.", choices=tuple(THEIRS))
DEED = Deed(
    check,
    (option("dc", "number", "N", "The DC."), AGAINST, REROLL, COST),
    {"check": 20},
    ("check",),
    DEGREES,
    Verb("check", "Fight", "Roll any other check.", "check Vex +7 feint --against Orc.perception 9", args=ARGS),
)
