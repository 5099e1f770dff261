"""A whole simulation, from its variants to its report, and the typical fight that `--keep` saves."""

import os
from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice
from typing import Any

from msgspec import Struct

from ...events.entries import Acted, Action, Revised
from ...events.hash_chain import Row
from ...events.refusal import Misuse, Refusal
from ...projections.evolve import fold
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.text import listed
from ...projections.timeline import Timeline, read_timeline
from .. import limits
from ..commands.drafts import said
from ..commands.quoting import check_words
from ..files.open_log import rows_with
from ..games.registry import rules_of
from ..kit.judge import judged
from ..kit.scene import Scene
from .autoplay import tactics_of
from .report import Simulation
from .results import VariantResult, result_of
from .simulator import Simulator, Tally
from .variants import Variant, Versus, variants_of
from .workers import cores, tallies

CANDIDATES = 200
"""The most fights that are looked through for a typical one."""


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `simulation` of the fights that had been played."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation


class Settings(Struct, frozen=True):
    fights: int
    seed: str
    versus: Versus | Sequence[Versus]
    tactics: list[str]
    keep: str | None
    jobs: int | None

    def __post_init__(self) -> None:
        fights, jobs, keep = self.fights, self.jobs, self.keep
        check_words([self.seed])
        if type(fights) is not int or not 1 <= fights <= limits.FIGHTS:
            raise Misuse(f"{fights!r} is not a number of fights.", f"Give --fights from 1 to {limits.FIGHTS:,}.")
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise Misuse(f"{jobs!r} is not a number of jobs.", "Give --jobs 1 or more, or leave it out for every core.")
        if keep is not None and os.path.lexists(keep):
            raise Refusal(f"{keep} already exists, and a fight is never overwritten.", "Give --keep another name.")
        if keep is not None and not os.access(os.path.dirname(keep) or os.curdir, os.W_OK):
            raise Refusal(f"{keep} cannot be written: its folder is missing or locked.", "Give --keep another name.")


def simulate(start: list[Row], settings: Settings, by: str, progress: Progress) -> tuple[Simulation, list[Row]]:
    """Play on from the log `start`. Returns the report and, if one is to be kept, the log of a typical fight."""
    timeline, _ = read_timeline(start, "The fight")
    rules = rules_of(timeline.rulebook)
    state = fold(timeline.actions)
    variants = variants_of(timeline, rules, state, settings.versus, settings.tactics, progress)
    simulator = Simulator(variants, settings.seed)
    total = _play_all(simulator, settings, progress)
    warnings = [warning for variant in variants for warning in variant.warnings]
    report = Simulation(
        fights=total.fights,
        actions=total.actions,
        variants=[result_of(variants, index, total) for index in range(len(variants))],
        asked=settings.fights,
        seed=settings.seed,
        name=state.title or timeline.began.name,
        round=rules.system.wording.round,
        tactics={name: tactic.says for name, tactic in tactics_of(rules.system).items()},
        warnings=warnings + total.warnings + _idle_rules(variants, total),
        kept=settings.keep,
    )
    if not settings.keep:
        return report, []
    return report, rows_with(start, _typical(simulator, report.variants[0], total.fights, timeline), by)


def _play_all(simulator: Simulator, settings: Settings, progress: Progress) -> Tally:
    """After Ctrl-C it holds fewer fights than were asked for."""
    total, ticks = Tally.empty(), iter(progress(range(settings.fights), "Simulating"))
    try:
        with closing(tallies(simulator, settings.fights, min(settings.jobs or cores(), cores()))) as each:
            for tally in each:
                total += tally
                list(islice(ticks, tally.fights))
        list(ticks)
    except KeyboardInterrupt:
        if not total.fights:
            raise
    return total


def _idle_rules(variants: Sequence[Variant], tally: Tally) -> list[str]:
    """A slip that no loading can catch, such as a misspelt condition, would pass for a rule that changes nothing."""
    idle: dict[str, list[str]] = {}
    for index, variant in enumerate(variants):
        for name in variant.book.rules if tally.sums[index, ("rounds", "")] else ():
            is_on = variant.start.rulings.get(name, variant.book.rulings[name].choice) == "on"
            if is_on and (index, name) not in tally.rulings:
                idle.setdefault(name, []).append(variant.name)
    return [f"The house rule {name} never applied under {listed(names, 'or')}." for name, names in idle.items()]


def _typical(simulator: Simulator, found: VariantResult, fights: int, timeline: Timeline) -> list[Acted]:
    """The entries that follow the timeline in a fight with the commonest end and, or near, the middle length."""
    ends: dict[str | None, float] = {**found.wins, None: found.draws}
    winner, rounds = max(ends, key=ends.__getitem__), found.round_by(0.5)
    unlike: dict[int, tuple[bool, int]] = {}
    for number in range(min(fights, CANDIDATES)):
        fight = simulator.play(number)
        unlike[number] = fight.winner != winner, abs(fight.rounds - rounds)
        if not any(unlike[number]):
            break
    entries: list[Acted] = []

    def write_down(before: State, scene: Scene[Any]) -> None:
        number, command = timeline.head + len(entries) + 1, scene.grammar.stored(scene.command)
        words = said(scene.rules.grammar, before, command, number, ())
        entries.append(Acted(judged(Action(number, command, words, len(timeline.stack) + len(entries)), scene)))

    simulator.play(min(unlike, key=unlike.__getitem__), witness=write_down)
    return entries


def rewound(timeline: Timeline, rows: Iterable[Row], kept: list[Action], by: str, why: str) -> list[Row]:
    """A log in which only these first actions stand, as they now are: cut short, and any others retracted."""
    numbers = {action.number for action in kept}
    needed = [entry.number for entry in timeline.stack if entry.number in numbers or isinstance(entry, Revised)]
    head = max(needed, default=1)
    others = [(place, action) for place, action in enumerate(timeline.actions) if action.number <= head][len(kept) :]
    retractions = [
        Revised("retract", f"retract {action.number} ({action.said})", (), place, action.number)
        for place, action in reversed(others)
    ]
    return rows_with(islice(rows, head), retractions, by, why)
