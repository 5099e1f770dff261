"""The runs of an action that its odds are summed from, each with its chance.

To explore it whole multiplies the branches of every roll. So where it can be, it is taken apart: by its targets, or by
the abilities that it sets off. Either is as exact, and raises `Entangled` if it turns out not to be.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from math import prod
from time import thread_time
from typing import Any

import msgspec
from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Die
from ...projections.state import State
from .. import limits
from ..kit.dice import Dice, Roll
from ..kit.judge import TARGET, apply_own_rule, decide, without
from ..kit.rules import Rules
from ..kit.scene import Offer, Scene
from .branches import MOST_BRANCHES, SAMPLES, Entangled, ExploringDice, every_branch, every_sample
from .distributions import MOST_CASES, ThrowCache, Thrown, TooManyBranches, TooMuchWork
from .results import Result, result_of

MOST_HOUSE_STEPS = 150_000
"""The steps that abilities may take over all the branches, and again over all the samples."""

THIRD_RAY = ("attack:3", "")
"""Three attacks in one action have too many branches, which would take seconds to find out."""

Runs = Iterator[tuple[Result, float]]
Shared = tuple[tuple[Thrown, int], ...]
"""What each roll that is made once for all the targets came to."""


class Explorer:
    """If `brief`, only a reaction counts: nothing is explored once the action has resumed."""

    def __init__(self, rules: Rules[Any], state: State, command: Command, given: list[Die], deadline: float) -> None:
        self.rules, self.state, self.command, self.given, self.deadline = rules, state, command, given, deadline
        self.brief = False
        self.listener: Callable[[Offer], None] | None = None
        self._throws = ThrowCache()
        self._steps = 0

    def exactly(self) -> list[tuple[Result, float]]:
        targets = self.command.all_targets
        if len(targets) == len(set(targets)) > 1:
            next(self.by_samples())  # which refuses whatever the action as a whole cannot be given
            with suppress(Entangled):
                return list(self._by_targets())
        if self.rules.follows(self.state):
            self._steps = 0
            with suppress(Entangled):
                return list(self._by_stages())
        self._steps = 0
        return [(result_of(self._run(self.command, dice)), dice.branch.chance) for dice in self._branches()]

    def by_samples(self) -> Runs:
        self._steps = 0
        for dice in every_sample(self.given, self._throws):
            yield result_of(self._run(self.command, dice)), 1 / SAMPLES

    def _branches(self) -> Iterator[ExploringDice]:
        return every_branch(
            self.given, self._throws, () if self.rules.follows(self.state) else self.rules.system.idle_dice
        )

    def _run(self, command: Command, dice: Dice, judge: Callable[[Scene[Any]], None] | None = None) -> Scene[Any]:
        scene = Scene(self.rules, self.state, command, 0, dice)
        scene.forced, scene.listener = command.force, self.listener
        if self.brief and isinstance(dice, ExploringDice):
            dice.enough = lambda: scene.resumed
        (judge or partial(decide, pass_turn=False))(scene)
        if THIRD_RAY in scene.dice_thrown and isinstance(dice, ExploringDice):
            raise TooManyBranches
        self._count(scene.house_steps)
        return scene

    def _count(self, steps: int) -> None:
        if thread_time() > self.deadline:
            raise TooMuchWork(f"gives up after {limits.ODDS_SECONDS} seconds")
        self._steps += steps
        if self._steps > MOST_HOUSE_STEPS:
            raise TooManyBranches

    def _by_stages(self) -> Runs:
        """The action's own rule, then each ability that rolls. Runs that have come to the same point go on as one."""
        reached: list[tuple[Scene[Any] | None, float]] = [(None, 1)]
        runs = 0
        while reached:
            scenes: dict[Hashable, Scene[Any]] = {}
            chances: defaultdict[Hashable, float] = defaultdict(float)
            for earlier, chance in reached:
                for dice in self._branches():
                    scene = self._next_stage(earlier, dice)
                    if (runs := runs + 1) > 2 * MOST_BRANCHES:
                        raise TooManyBranches
                    if to_come := scene.waiting().to_come(scene):
                        state = msgspec.msgpack.encode((scene.state.combatants, scene.state.turn))
                        point = to_come, result_of(scene), state, *(scene.dice_thrown.items() if self.given else ())
                        scenes.setdefault(point, scene)
                        chances[point] += chance * dice.branch.chance
                    else:
                        yield result_of(scene), chance * dice.branch.chance
            reached = [(scene, chances[point]) for point, scene in scenes.items()]

    def _next_stage(self, earlier: Scene[Any] | None, dice: ExploringDice) -> Scene[Any]:
        scene = earlier.fork(dice) if earlier else self._run(self.command, dice, apply_own_rule)
        while not dice.widths and scene.waiting().follow_next(scene):
            pass
        self._count(scene.house_steps - earlier.house_steps if earlier else 0)
        dice.over = True
        return scene

    def _by_targets(self) -> Runs:
        """Once the damage that they share is known, each target fares independently of the others."""
        fates: list[dict[Shared, defaultdict[frozenset[str], float]]] = []
        for target in self.command.all_targets:
            alone = without(self.command, {TARGET + id for id in self.command.all_targets if id != target})
            fates.append({})
            for shared, result, chance in self._alone(alone, target):
                yield replace(result, outcome=None, fates=frozenset()), chance
                given_shared = chance / prod([_chance_of(*each) for each in shared])
                fates[-1].setdefault(shared, defaultdict(float))[result.fates] += given_shared
        rolls = list(dict.fromkeys([thrown for each in fates for shared in each for thrown, _ in shared]))
        if prod([len(thrown.weights) for thrown in rolls]) > MOST_CASES:
            raise TooManyBranches
        for totals in product(*[thrown.weights for thrown in rolls]):
            known = dict(zip(rolls, totals, strict=True))
            yield from _of_anyone(fates, known, prod([_chance_of(*each) for each in known.items()]))

    def _alone(self, command: Command, target: str) -> Iterator[tuple[Shared, Result, float]]:
        shared: list[tuple[Thrown, int]] = []

        def sharing(thrown: Thrown, roll: Roll) -> Roll:
            if thrown.throw.of == target and thrown.throw.name != getattr(command, "ability", ""):
                return roll
            if not thrown.throw.amount:
                raise Entangled
            shared.append((thrown, roll.total))
            return Roll(shared[-1][1])

        for dice in self._branches():
            dice.sharing = sharing
            shared.clear()
            scene = self._run(command, dice, apply_own_rule)
            if self.rules.moments(scene.state):
                scene.waiting().follow(scene)
            result, concerned = result_of(scene), scene.passives.concerned if scene.passives else set[str]()
            of_others = result.ally_damage or result.attacker_damage or any("attacker" in each for each in result.fates)
            if of_others or concerned - {target}:
                raise Entangled
            yield tuple(shared), result, dice.branch.chance


def _chance_of(thrown: Thrown, total: int) -> float:
    return thrown.weights[total] / thrown.ways


def _of_anyone(
    fates: list[dict[Shared, defaultdict[frozenset[str], float]]], known: dict[Thrown, int], chance: float
) -> Runs:
    """For each fate, the chance of these shared rolls and that it befalls at least one target."""
    spared: defaultdict[str, float] = defaultdict(lambda: 1)
    for by_shared in fates:
        befalls: defaultdict[str, float] = defaultdict(float)
        for rolls in dict.fromkeys([tuple([thrown for thrown, _ in shared]) for shared in by_shared]):
            shared = tuple([(thrown, known[thrown]) for thrown in rolls])
            for each, share in by_shared.get(shared, dict[frozenset[str], float]()).items():
                for fate in each:
                    befalls[fate] += share
        for fate, share in befalls.items():
            spared[fate] *= 1 - share
    for fate, share in spared.items():
        yield Result(fates=frozenset([fate])), chance * (1 - share)
