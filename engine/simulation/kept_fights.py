"""The typical fight of each variant that `--keep` saves."""

import os
import re
from collections.abc import Sequence
from typing import Any

from ...events.commands import Rule
from ...events.entries import Acted, Action
from ...events.hash_chain import Row
from ...events.refusal import Refusal
from ...projections.evolve import fold
from ...projections.state import State
from ...projections.timeline import Timeline, read_timeline
from ..commands.drafts import said
from ..files.open_log import rows_with
from ..kit.judge import judged, rehearse
from ..kit.scene import Scene
from .results import VariantResult
from .simulator import Simulator
from .variants import Variant

CANDIDATES = 200
"""The most fights that are looked through."""
LONGEST_NAME = 60


def require_free(path: str) -> None:
    if os.path.lexists(path):
        raise Refusal(f"{path} already exists, and a fight is never overwritten.", "Give --keep another name.")
    if not os.access(os.path.dirname(path) or os.curdir, os.W_OK):
        raise Refusal(f"{path} cannot be written: its folder is missing or locked.", "Give --keep another name.")


def files_for(path: str, variants: Sequence[Variant]) -> list[str]:
    """The first has the name that was given, and each other its own name after that."""
    (stem, ending), files = os.path.splitext(path), [path]
    for number, variant in enumerate(variants[1:], 2):
        name = "-".join(re.findall(r"[^\W_]+", variant.name.casefold()))[:LONGEST_NAME]
        file = f"{stem}-{name}{ending}"
        files.append(f"{stem}-{name}-{number}{ending}" if file in files else file)
        require_free(files[-1])
    return files


def typical_log(
    start: list[Row], simulator: Simulator, index: int, found: VariantResult, fights: int, by: str
) -> list[Row]:
    """The log `start`, as the variant would have left it, and then one of its fights."""
    variant, rules = simulator.variants[index], simulator.choosers[index].trials.rules
    rows = rows_with(start, [variant.revised] if variant.revised else [], by)
    timeline, _ = read_timeline(rows, "The fight")
    entries: list[Acted] = []

    def write_down(before: State, scene: Scene[Any]) -> None:
        entries.append(_entry(timeline, len(entries), before, scene))

    state = fold(timeline.actions)
    in_force = rules.rulings(state)
    if overruled := [f"{name}={own}" for name, own in variant.start.rulings.items() if in_force.get(name) != own]:
        write_down(state, rehearse(rules, state, Rule(tuple(overruled)), forced=False))
    simulator.play(_most_typical(simulator, index, found, fights), index, write_down)
    return rows_with(rows, entries, by)


def _entry(timeline: Timeline, after: int, before: State, scene: Scene[Any]) -> Acted:
    """For one that comes so many `after` the end of the timeline."""
    number, command = timeline.head + after + 1, scene.grammar.stored(scene.command)
    words = said(scene.grammar, before, command, number, ())
    return Acted(judged(Action(number, command, words, len(timeline.stack) + after), scene))


def _most_typical(simulator: Simulator, index: int, found: VariantResult, fights: int) -> int:
    """The number of one with the commonest end and, or near, the middle length."""
    ends: dict[str | None, float] = {**found.wins, None: found.draws}
    winner, rounds = max(ends, key=ends.__getitem__), found.round_by(0.5)
    unlike: dict[int, tuple[bool, int]] = {}
    for number in range(min(fights, CANDIDATES)):
        fight = simulator.play(number, index)
        unlike[number] = fight.winner != winner, abs(fight.rounds - rounds)
        if not any(unlike[number]):
            break
    return min(unlike, key=unlike.__getitem__)
