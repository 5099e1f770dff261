"""The chances of an action, from the same `decide` that judges it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from time import thread_time
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Die
from ...events.event_types import (
    Cautioned,
    Died,
    Event,
    FellUnconscious,
    KnockedProne,
    ShieldBroken,
    ShieldStruck,
    Stunned,
    Wounded,
)
from ...events.refusal import Refusal
from ...projections.state import State
from ...projections.text import listed
from .. import limits
from ..commands.drafts import Draft, said
from ..kit.dice import Dice
from ..kit.judge import decide
from ..kit.questions import renamed
from ..kit.rules import Rules
from ..kit.scene import Offer, Scene
from ..kit.system import Reaction
from .branches import SAMPLES, ExploringDice, every_branch, every_sample
from .distributions import ThrowCache, TooManyBranches, TooMuchWork

MOST_HOUSE_STEPS = 150_000
"""The steps that house rules may take over all the branches, and again over all the samples."""
FATES: dict[type[Event], tuple[str, ...]] = {
    Stunned: ("stunned",),
    KnockedProne: ("falls",),
    FellUnconscious: ("falls",),
    Died: ("falls", "dies"),
}
FIGURES = ("expected_damage", "ally_damage", "shield_breaks", "stunned", "falls", "dies")
ATTACKERS_FIGURES = ("attacker_damage", "attacker_stunned", "attacker_falls", "attacker_dies")


class Odds(Struct, frozen=True, kw_only=True):
    """Chances from 0 to 1. Unless `exact`, all are from samples.

    `expected_damage` is what the target's pools lose, and `ally_damage` what a protector's do. `stunned`, `falls`
    (prone, unconscious or dead) and `dies` are the target's; of several targets, any one's. `shield_breaks` is for
    whichever shield meets the blow. The attacker has the same figures, as from a counter. `reactions` holds the odds
    with each open reaction, by its words.
    """

    action: str
    outcomes: dict[str, float]
    expected_damage: float
    ally_damage: float
    shield_breaks: float
    stunned: float
    falls: float
    dies: float
    attacker_damage: float = 0
    attacker_stunned: float = 0
    attacker_falls: float = 0
    attacker_dies: float = 0
    exact: bool
    cautions: list[str]
    reactions: "dict[str, Odds]" = {}


def odds(rules: Rules[Any], state: State, draft: Draft) -> Odds:
    command = rules.grammar.typed(draft.action.command)
    if not (verb := rules.grammar.verb_of(command)).has_odds:
        others = [name for name, other in rules.grammar.verbs.items() if other.has_odds]
        raise Refusal(f"{verb.name} rolls for no outcome and deals no damage.", f"odds takes {listed(others, 'or')}.")
    deadline = thread_time() + limits.ODDS_SECONDS
    offered: dict[tuple[str, ...], Reaction] = {}

    def note(offer: Offer) -> None:
        for reaction in offer.reactions if offer.of_ability or not listing or not offer.stage else ():
            offered.setdefault(reaction.words, reaction)

    # A game that lists its reactions beforehand is spared working them out on every branch.
    listing, has_passives = rules.system.reactions, bool(rules.moments(state))
    plain = _odds(rules, state, command, draft.given, deadline, listener=note if has_passives or not listing else None)
    if listing:
        note(Offer("", listing(Scene(rules, state, command, 0, Dice("", 0, "engine")), command)))
    reactions: dict[str, Odds] = {}
    for reaction in offered.values():
        brief = reaction.stops_nothing and not has_passives
        try:
            found = _odds(rules, state, reaction.command, renamed(draft.given, reaction), deadline, brief=brief)
        except TooMuchWork:
            raise
        except Refusal:
            continue  # a given die that this reaction cannot take
        if brief:
            found = replace(
                found, exact=found.exact and plain.exact, **{name: getattr(plain, name) for name in FIGURES}
            )
        reactions[" ".join(reaction.words)] = found
    return replace(plain, reactions=reactions)


def _odds(
    rules: Rules[Any],
    state: State,
    command: Command,
    given: list[Die],
    deadline: float,
    *,
    brief: bool = False,
    listener: Callable[[Offer], None] | None = None,
) -> Odds:
    """If `brief`, only the reaction counts: nothing is explored once the action has resumed."""

    def run(dice: Dice) -> Scene[Any]:
        if thread_time() > deadline:
            raise TooMuchWork(f"gives up after {limits.ODDS_SECONDS} seconds")
        scene = Scene(rules, state, command, 0, dice)
        scene.forced, scene.listener = command.force, listener
        if brief and isinstance(dice, ExploringDice):
            dice.enough = lambda: scene.resumed
        decide(scene, pass_turn=False)
        return scene

    exact, throws = True, ThrowCache()
    try:
        branches = every_branch(given, throws, () if rules.follows(state) else rules.system.idle_dice)
        totals = _Totals(command, ((run(dice), dice.branch.chance) for dice in branches))
    except TooManyBranches:
        try:
            totals, exact = _Totals(command, ((run(dice), 1 / SAMPLES) for dice in every_sample(given, throws))), False
        except TooManyBranches:
            raise Refusal(
                "The house rules do too much here to work out odds.", "`rule NAME=off` leaves one out."
            ) from None
    order = rules.grammar.verb_of(command).outcomes
    return Odds(
        action=said(rules.grammar, state, command, 0, given),
        outcomes={name: round(totals.outcomes[name], 12) for name in order if name in totals.outcomes},
        exact=exact,
        cautions=sorted(totals.cautions),
        reactions={},
        **{name: round(totals.figures[name], 12) for name in (*FIGURES, *ATTACKERS_FIGURES)},
    )


class _Totals:
    """The chance of each outcome and the mean of each figure, over runs of one command and the chance of each."""

    def __init__(self, command: Command, runs: Iterable[tuple[Scene[Any], float]]) -> None:
        self.outcomes: defaultdict[str, float] = defaultdict(float)
        self.figures: defaultdict[str, float] = defaultdict(float)
        self.cautions: set[str] = set()
        self._actor = command.actor
        self._targets = command.all_targets or ("",)
        steps = 0
        for scene, chance in runs:
            if (steps := steps + scene.house_steps) > MOST_HOUSE_STEPS:
                raise TooManyBranches
            self._add(scene, chance)

    def _add(self, scene: Scene[Any], chance: float) -> None:
        fates: set[str] = set()
        struck: set[str] = set()
        for event in scene.events:
            if type(event) is Wounded and event.who in self._targets:
                self.figures["expected_damage"] += chance * event.amount
            elif type(event) is Wounded:
                self.figures["attacker_damage" if event.who == self._actor else "ally_damage"] += chance * event.amount
            elif type(event) is ShieldStruck:
                struck.add(event.who)
            elif type(event) is ShieldBroken and event.who in struck:
                fates.add("shield_breaks")
            elif type(event) is Cautioned:
                self.cautions.add(event.text)
            elif type(event) in FATES and getattr(event, "who", "") in self._targets:
                fates.update(FATES[type(event)])
            elif type(event) in FATES and getattr(event, "who", "") == self._actor:
                fates.update([f"attacker_{fate}" for fate in FATES[type(event)]])
        for fate in fates:
            self.figures[fate] += chance
        if scene.outcome:
            self.outcomes[scene.outcome] += chance
