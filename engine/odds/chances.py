"""The chances of an action, from the same `decide` that judges it."""

from collections import defaultdict
from collections.abc import Callable
from time import thread_time
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Die
from ...events.refusal import Refusal
from ...projections.state import State
from ...projections.text import listed
from .. import limits
from ..commands.abilities import abilities_of
from ..commands.drafts import Draft, said
from ..kit.dice import Dice
from ..kit.questions import renamed
from ..kit.rules import Rules
from ..kit.scene import Offer, Scene
from ..kit.system import Reaction
from .distributions import TooManyBranches, TooMuchWork
from .explorer import Explorer

DAMAGE = ("expected_damage", "ally_damage", "attacker_damage")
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
            # It may have been offered while one of several targets was being explored alone.
            whole = replace(command, using=reaction.command.using) if offer.of_ability else reaction.command
            offered.setdefault(reaction.words, replace(reaction, command=whole))

    # A game that lists its reactions beforehand is spared working them out on every branch.
    listing, has_passives = rules.system.reactions, bool(rules.moments(state))
    plain = _odds(rules, state, command, draft.given, deadline, listener=note if has_passives or not listing else None)
    if listing:
        note(Offer("", listing(Scene(rules, state, command, 0, Dice("", 0, "engine")), command)))
    reactions: dict[str, Odds] = {}
    for reaction in offered.values():
        brief = reaction.stops_nothing and _only_add_to_blows(rules, state)
        try:
            found = _odds(rules, state, reaction.command, renamed(draft.given, reaction), deadline, brief=brief)
        except TooMuchWork:
            caution = f"The odds with {' '.join(reaction.words)} and any further reaction take too long to work out."
            return replace(plain, reactions=reactions, cautions=[*plain.cautions, caution])
        except Refusal:
            continue  # a given die that this reaction cannot take
        if brief:
            found = replace(
                found, exact=found.exact and plain.exact, **{name: getattr(plain, name) for name in FIGURES}
            )
        reactions[" ".join(reaction.words)] = found
    return replace(plain, reactions=reactions)


def _only_add_to_blows(rules: Rules[Any], state: State) -> bool:
    """Whether that is all that anyone's abilities do, so that none can make anything of a reaction."""
    held = [each for who in state.combatants.values() for _, each in abilities_of(rules.grammar, state, who)]
    parts = [part for each in held for part in (each, *each.also) if not part.is_action]
    return all({*part.sums} <= {"attack", "damage"} and not (part.do or part.roll) for part in parts)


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
    explorer, exact = Explorer(rules, state, command, given, deadline), True
    explorer.brief, explorer.listener = brief, listener
    try:
        runs = explorer.exactly()
    except TooManyBranches:
        try:
            runs, exact = list(explorer.by_samples()), False
        except TooManyBranches:
            raise Refusal(
                "The abilities and house rules do too much here to work out odds.",
                "Try fewer targets. `rule NAME=off` leaves a house rule out.",
            ) from None
    outcomes, figures = defaultdict[str | None, float](float), defaultdict[str, float](float)
    for result, chance in runs:
        outcomes[result.outcome] += chance
        for name in DAMAGE:
            figures[name] += chance * getattr(result, name)
        for fate in result.fates:
            figures[fate] += chance
    order = rules.grammar.verb_of(command).outcomes
    return Odds(
        action=said(rules.grammar, state, command, 0, given),
        outcomes={name: round(outcomes[name], 12) for name in order if name in outcomes},
        exact=exact,
        cautions=sorted({text for result, _ in runs for text in result.cautions}),
        reactions={},
        **{name: round(figures[name], 12) for name in (*FIGURES, *ATTACKERS_FIGURES)},
    )
