"""The chances of an action, from the same `decide` that judges it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..events.combatants import Wounded
from ..events.commands import AnyCommand
from ..events.conditions import Died, FellUnconscious, KnockedProne, Stunned
from ..events.entries import Die
from ..events.event import Event
from ..events.refusal import Refusal
from ..events.shields import ShieldBroken
from ..projections.state import State
from .branching import TooManyBranches, every_branch
from .dice import Dice
from .drafting import Draft
from .judging import decide
from .reacting import open_reactions
from .rules import Rules
from .scene import Scene
from .systems import verb_of

MOST_BRANCHES = 20_000
SAMPLES = 5_000
FATES: dict[type[Event], str] = {Stunned: "stunned", KnockedProne: "falls", FellUnconscious: "falls", Died: "dies"}


class Odds(Struct, frozen=True):
    """Chances from 0 to 1.

    `expected_damage` is what the target's pools lose, and `stunned`, `falls` (prone, unconscious or dead) and `dies`
    are the target's too. `shield_breaks` is for whichever shield meets the blow. Unless `exact`, all are from samples.
    `reactions` holds the odds with each open reaction, by its words.
    """

    action: str
    outcomes: dict[str, float]
    expected_damage: float
    shield_breaks: float
    stunned: float
    falls: float
    dies: float
    exact: bool
    reactions: "dict[str, Odds]" = {}


def odds(rules: Rules[Any], state: State, draft: Draft) -> Odds:
    command = draft.action.command
    plain = _odds(rules, state, command, draft.given, draft.action.said)
    reactions: dict[str, Odds] = {}
    for reaction in open_reactions(Scene(rules, state, command, 0, Dice("", 0, "engine"))):
        given = [replace(die, name=reaction.renames.get(die.name, die.name)) for die in draft.given]
        words = " ".join(reaction.words)
        try:
            reactions[words] = _odds(rules, state, reaction.command, given, words)
        except Refusal:
            continue  # such as an overruled outcome that only a plain attack has
    return replace(plain, reactions=reactions)


def _odds(rules: Rules[Any], state: State, command: AnyCommand, given: list[Die], said: str) -> Odds:
    def run(dice: Dice) -> Scene[Any]:
        scene = Scene(rules, state, command, 0, dice)
        scene.forced = command.force
        decide(scene, pass_turn=False)
        return scene

    def exactly() -> Iterator[tuple[Scene[Any], Fraction]]:
        for count, dice in enumerate(every_branch(given)):
            if count == MOST_BRANCHES:
                raise TooManyBranches
            yield run(dice), dice.branch.chance

    order = next((word.choices for word in verb_of(rules.system, command).flags if word.field == "outcome"), ())
    try:
        return _tally(exactly(), command, order, said, exact=True)
    except TooManyBranches:
        samples = ((run(Dice("odds", index, "engine", given)), Fraction(1, SAMPLES)) for index in range(SAMPLES))
        return _tally(samples, command, order, said, exact=False)


def _tally(
    runs: Iterable[tuple[Scene[Any], Fraction]], command: AnyCommand, order: tuple[str, ...], said: str, *, exact: bool
) -> Odds:
    actor: str = getattr(command, "who", "")
    targets: tuple[str, ...] = getattr(command, "targets", None) or (getattr(command, "target", "") or actor,)
    sums: defaultdict[str, float] = defaultdict(float)
    outcomes: defaultdict[str, float] = defaultdict(float)
    for scene, fraction in runs:
        chance = float(fraction)
        fates: set[str] = set()
        for event in scene.events:
            if type(event) is Wounded and event.who in targets:
                sums["damage"] += chance * event.amount
            elif type(event) is ShieldBroken and event.who != actor:
                fates.add("shield")
            elif type(event) in FATES and getattr(event, "who", "") in targets:
                fates.add(FATES[type(event)])
        for fate in fates | ({"falls"} if "dies" in fates else fates):
            sums[fate] += chance
        if scene.outcome:
            outcomes[scene.outcome] += chance
    damage, shield, stunned, falls, dies = (
        round(sums[name], 12) for name in ("damage", "shield", "stunned", "falls", "dies")
    )
    chances = {outcome: round(outcomes[outcome], 12) for outcome in order if outcome in outcomes}
    return Odds(said, chances, damage, shield, stunned, falls, dies, exact)
