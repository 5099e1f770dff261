"""A whole simulation, from its variants to its report."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from itertools import islice, zip_longest

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action, Revised
from ...events.hash_chain import Row
from ...events.refusal import Misuse
from ...projections.evolve import fold
from ...projections.progress import Progress
from ...projections.text import listed
from ...projections.timeline import Timeline, read_timeline
from .. import limits
from ..commands.quoting import check_words
from ..files.open_log import rows_with
from ..games.registry import rules_of
from .initiative import rolling_afresh
from .kept_fights import files_for, require_free, typical_log
from .left_out import omissions_of
from .report import Simulation
from .results import VariantResult, results_of
from .sheets_and_rules import rules_in_words, sheets_of
from .simulator import Simulator, Tally
from .tactics import described
from .variants import Variant, Versus, variants_of
from .verdict import verdict
from .workers import cores, tallies


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `simulation` of the fights that had been played."""

    def __init__(self, simulation: Simulation) -> None:
        self.simulation = simulation


class Settings(Struct, frozen=True):
    fights: int
    seed: str = "1"
    versus: Versus | Sequence[Versus] = ()
    tactics: Sequence[str] = ()
    keep: str | None = None
    jobs: int | None = None
    area: int = 2

    def __post_init__(self) -> None:
        fights, jobs, keep = self.fights, self.jobs, self.keep
        check_words([self.seed])
        if type(fights) is not int or not 1 <= fights <= limits.FIGHTS:
            raise Misuse(f"{fights!r} is not a number of fights.", f"Give --fights from 1 to {limits.FIGHTS:,}.")
        if jobs is not None and (type(jobs) is not int or jobs < 1):
            raise Misuse(f"{jobs!r} is not a number of jobs.", "Give --jobs 1 or more, or leave it out for every core.")
        if type(self.area) is not int or self.area < 1:
            raise Misuse(f"{self.area!r} is not a number of foes.", "Give --area 1 or more.")
        if keep is not None:
            require_free(keep)


def simulate(
    start: list[Row], settings: Settings, by: str, progress: Progress
) -> tuple[Simulation, dict[str, list[Row]]]:
    """Play on from the log `start`. Returns the report, and the log of each fight that is to be kept, by its file."""
    timeline, _ = read_timeline(start, "The fight")
    rules, state = rules_of(timeline.rulebook), fold(timeline.actions)
    variants = variants_of(timeline, rules, state, settings.versus, settings.tactics, progress)
    files = files_for(settings.keep, variants) if settings.keep else []
    simulator = Simulator(variants, settings.seed, settings.area)
    total = _play_all(simulator, settings, progress)
    results = [
        replace(found, verdict=verdict(found, total.fights), rules=text, kept=file)
        for found, text, file in zip_longest(results_of(simulator, total), rules_in_words(variants), files)
    ]
    first, chooser = variants[0], simulator.choosers[0]
    omitted = omissions_of(chooser, first.present, {(who, name) for index, who, name in total.uses if not index})
    has_an_area = any(each.is_an_area for who in first.present for each in chooser.trials.options(who.id))
    report = Simulation(
        verdict=results[0].verdict,
        fights=total.fights,
        actions=total.actions,
        variants=results,
        left_out=omitted.left_out,
        passed_over=omitted.passed_over,
        played_in_part=omitted.in_part,
        idle=[who.name for who in first.present if total.actions and (0, who.id) not in total.useful],
        asked=settings.fights,
        seed=settings.seed,
        area=settings.area if has_an_area else None,
        rerolled=[state.combatants[id].name for id in rolling_afresh(state, first.fixed)],
        name=state.title or timeline.began.name,
        round=rules.system.wording.round,
        sheets=sheets_of(rules, first),
        tactics=described(rules.system),
        warnings=[
            *[warning for variant in variants for warning in variant.warnings],
            *total.warnings,
            *omitted.warnings,
            *_idle_rules(variants, results),
        ],
        kept=settings.keep,
    )
    logs = [typical_log(start, simulator, index, results[index], total.fights, by) for index in range(len(files))]
    return report, dict(zip(files, logs, strict=True))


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


def _idle_rules(variants: Sequence[Variant], results: Sequence[VariantResult]) -> list[str]:
    """A slip that no loading can catch, such as a misspelt condition, would pass for a rule that changes nothing."""
    idle: dict[str, list[str]] = {}
    for variant, found in zip(variants, results, strict=True):
        for name in variant.book.rules if found.rounds else ():
            is_on = variant.start.rulings.get(name, variant.book.rulings[name].choice) == "on"
            if is_on and not found.abilities[name]:
                idle.setdefault(name, []).append(variant.name)
    return [f"The house rule {name} never applied under {listed(names, 'or')}." for name, names in idle.items()]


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
