"""A whole simulation, from its variants to its report, and the typical fight that `--keep` saves."""

import os
from collections.abc import Sequence
from contextlib import closing
from itertools import islice
from typing import Any

from ...events.entries import Acted, Action, Revised
from ...events.refusal import Misuse, Refusal
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.text import listed
from ...projections.timeline import Timeline
from .. import limits
from ..commands.drafts import said
from ..commands.lines import check_words
from ..kit.judge import judged
from ..kit.scene import Scene
from .autoplay import tactics_of
from .report import Simulation
from .results import VariantResult, result_of
from .simulator import Simulator, Tally
from .variants import Variant
from .workers import cores, tallies

CANDIDATES = 200
"""The most fights that are looked through for a typical one."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `simulation` of the fights that had been played."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation


def check_settings(fights: int, seed: str, jobs: int | None, keep: str | None) -> None:
    check_words([seed])
    if type(fights) is not int or not 1 <= fights <= limits.FIGHTS:
        raise Misuse(f"{fights!r} is not a number of fights.", f"Give --fights from 1 to {limits.FIGHTS:,}.")
    if jobs is not None and (type(jobs) is not int or jobs < 1):
        raise Misuse(f"{jobs!r} is not a number of jobs.", "Give --jobs 1 or more, or leave it out for every core.")
    if keep is not None and os.path.lexists(keep):
        raise Refusal(f"{keep} already exists, and a fight is never overwritten.", "Give --keep another name.")
    if keep is not None and not os.access(os.path.dirname(keep) or os.curdir, os.W_OK):
        raise Refusal(f"{keep} cannot be written: its folder is missing or locked.", "Give --keep another name.")


def run(trial: Simulator, name: str, fights: int, jobs: int | None, progress: Progress) -> Simulation:
    """After Ctrl-C it holds fewer fights than were asked for."""
    total, ticks = Tally.empty(), iter(progress(range(fights), "Simulating"))
    try:
        with closing(tallies(trial, fights, min(jobs or cores(), cores()))) as each:
            for tally in each:
                total += tally
                list(islice(ticks, tally.fights))
        list(ticks)
    except KeyboardInterrupt:
        if not total.fights:
            raise
    variants = trial.variants
    warnings = [warning for variant in variants for warning in variant.warnings]
    warnings += total.warnings + _idle_rules(variants, total)
    return Simulation(
        total.fights,
        total.actions,
        [result_of(variants, index, total) for index in range(len(variants))],
        fights,
        trial.seed,
        name,
        trial.system.wording.round,
        {key: tactic.says for key, tactic in tactics_of(trial.system).items()},
        warnings,
    )


def _idle_rules(variants: Sequence[Variant], tally: Tally) -> list[str]:
    """A slip that no loading can catch, such as a misspelt condition, would pass for a rule that changes nothing."""
    idle: dict[str, list[str]] = {}
    for index, variant in enumerate(variants):
        for name in variant.book.rules if tally.sums[index, ("rounds", "")] else ():
            is_on = variant.start.rulings.get(name, variant.book.rulings[name].choice) == "on"
            if is_on and (index, name) not in tally.rulings:
                idle.setdefault(name, []).append(variant.name)
    return [f"The house rule {name} never applied under {listed(names, 'or')}." for name, names in idle.items()]


def typical(trial: Simulator, found: VariantResult, fights: int, timeline: Timeline) -> list[Acted]:
    """The entries that follow the timeline in a fight with the commonest end and, or near, the middle length."""
    ends: dict[str | None, float] = {**found.wins, None: found.draws}
    winner, rounds = max(ends, key=ends.__getitem__), found.round_by(0.5)
    unlike: dict[int, tuple[bool, int]] = {}
    for number in range(min(fights, CANDIDATES)):
        bout = trial.bout(number)
        unlike[number] = bout.winner != winner, abs(bout.rounds - rounds)
        if not any(unlike[number]):
            break
    entries: list[Acted] = []

    def write_down(before: State, scene: Scene[Any]) -> None:
        number, command = timeline.head + len(entries) + 1, scene.grammar.stored(scene.command)
        words = said(scene.rules.grammar, before, command, number, ())
        entries.append(Acted(judged(Action(number, command, words, len(timeline.stack) + len(entries)), scene)))

    trial.bout(min(unlike, key=unlike.__getitem__), witness=write_down)
    return entries


def rewinding(timeline: Timeline, kept: list[Action]) -> tuple[int, list[Revised]]:
    """How many entries of the log hold these first actions as they now are, and the retractions of any others there."""
    numbers = {action.number for action in kept}
    needed = [entry.number for entry in timeline.stack if entry.number in numbers or isinstance(entry, Revised)]
    head = max(needed, default=1)
    others = [(place, action) for place, action in enumerate(timeline.actions) if action.number <= head][len(kept) :]
    return head, [
        Revised("retract", f"retract {action.number} ({action.said})", (), place, action.number)
        for place, action in reversed(others)
    ]
