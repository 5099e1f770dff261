"""Which dice an action rolls, and who rolls each. Only its rule knows, so the rule is tried with a few sets of dice."""

from collections import Counter, defaultdict
from typing import Any

from msgspec import Struct

from ...events.working import Checked, Rolled
from ...projections.state import State
from ..commands.drafts import Words, draft
from ..commands.names import bare
from ..kit.dice import Dice
from ..kit.judge import decide
from ..kit.rules import Rules
from ..kit.scene import Scene

TRIES = 24
ENOUGH = 2_000
"""Events, after which an action on a crowd is not tried again."""


class Seen(Struct, frozen=True):
    """A die that was rolled: the id of its one roller, its usual `notation`, and whether it came every time."""

    who: str
    notation: str
    sure: bool


class Rollers(Struct, frozen=True):
    """The dice by the names that they are typed with, and the id of whoever's roll gives the outcome."""

    dice: dict[str, Seen]
    outcome: str


def rollers(rules: Rules[Any], state: State, words: Words) -> Rollers:
    command = draft(rules, state, words, {}, 0, 0).action.command
    throws = defaultdict[tuple[str, str], list[list[Rolled]]](list)
    deciders = Counter[str]()
    tries = events = 0
    while tries < TRIES and events < ENOUGH:
        scene = Scene(rules, state, command, 0, Dice("rollers", tries, "engine"))
        scene.forced = True
        decide(scene)
        tries, events = tries + 1, events + len(scene.events)
        rolled = defaultdict[tuple[str, str], list[Rolled]](list)
        for event in scene.events:
            if type(event) is Rolled:
                rolled[event.name, event.who * event.personal].append(event)
        for die, throw in rolled.items():
            throws[die].append(throw)
        deciders.update(
            [event.who for event in scene.events if type(event) is Checked and event.result == scene.outcome][:1]
        )
    owners = Counter(name for name, _ in throws)
    dice = {
        f"{bare(state.combatants[of].name)}.{name}" if of and owners[name] > 1 else name: _seen(each, tries)
        for (name, of), each in throws.items()
    }
    return Rollers(dice, max(deciders, key=deciders.__getitem__, default=getattr(command, "who", "")))


def _seen(throws: list[list[Rolled]], tries: int) -> Seen:
    who = {event.who for throw in throws for event in throw}
    notations = Counter("+".join(map(_notation, throw)) for throw in throws)
    return Seen(min(who) if len(who) == 1 else "", notations.most_common(1)[0][0], len(throws) == tries)


def _notation(event: Rolled) -> str:
    return f"{len(event.faces) if len(event.faces) > 1 else ''}d{event.sides}"
