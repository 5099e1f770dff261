"""What a move may be expected to do to someone, in hit points. It is read from trials, so no ability needs code."""

from collections import defaultdict
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command, Next
from ...projections.state import State
from .condition_effects import ConditionEffect, ConditionEffects
from .options import Option
from .trials import Branches, TargetState, Trials, TurnSoFar, likeliest

STABLE = 0.2
"""What it is worth to be down and safe, as a share of being up."""


class Effect(Struct, frozen=True):
    """`blows` has the chance of each loss, and `harm` their mean.

    For one who is down, `raised` is the change in the chance that they are up in their next turn.
    """

    blows: dict[int, float]
    harm: float
    healed: float
    raised: float
    lasting: list[ConditionEffect]

    def __bool__(self) -> bool:
        return bool(self.blows or self.healed or self.raised or self.lasting)


class Forecast(Struct, frozen=True):
    """Of one option on one target. It leaves its owner a share of a turn's attacks, and may be `kept_up`."""

    on_target: Effect
    on_owner: Effect | None
    attacks_left: float
    kept_up: bool


class Effects:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.health = trials, trials.health
        self.of_option = cache(self._of_option)
        self.of_strike = cache(self._of_strike)
        self._forecast = cache(self._forecast_anew)
        self._conditions = ConditionEffects(trials)
        self._share_left = cache(self._share_left_anew)

    def _of_option(self, option: Option, target: str, target_state: TargetState) -> Forecast | None:
        """Nothing, if the rules refuse it or it does nothing that can be measured."""
        return self._forecast(option, self.trials.stand_in(option.command.who, target), target_state)

    def _forecast_anew(self, option: Option, target: str, target_state: TargetState) -> Forecast | None:
        who = option.command.who
        before = self.trials.with_target(self.trials.in_turn(who, conditions=option.needs), target, target_state)
        if not (branches := self.trials.branches(before, option.aimed([target]))):
            return None
        owner = likeliest(branches, before).combatants[who]
        forecast = Forecast(
            self._effect(before, branches, target),
            None if target == who else self._effect(before, branches, who) or None,
            self._share_left(TurnSoFar.of(owner)),
            bool(option.again) and option.name in owner.conditions,
        )
        return forecast if forecast.on_target or forecast.on_owner or forecast.attacks_left > 1 else None

    def _of_strike(self, command: Command, target_state: TargetState) -> Effect:
        who, target = command.actor, command.sole_target
        if (stand_in := self.trials.stand_in(who, target)) != target:
            return self.of_strike(replace(command, target=stand_in), target_state)
        before = self.trials.with_target(self.trials.in_turn(who), target, target_state)
        return self._effect(before, self.trials.branches(before, command), target)

    def _effect(self, before: State, branches: Branches, id: str) -> Effect:
        was, blows, healed, raised = before.combatants[id], defaultdict[int, float](float), 0.0, 0.0
        lasting: list[ConditionEffect] = []
        if_left_alone = 0 if was.conscious else self._standing(before, id)
        for chance, after in branches:
            who = after.combatants[id]
            if (lost := self.health.points(was) - self.health.points(who)) > 0:
                blows[lost + self._regeneration_stopped(after, id)] += chance
            healed += chance * max(0, -lost)
            if not was.conscious:
                raised += chance * (self._standing(after, id) - if_left_alone)
            elif self.health.points(who) and (gained := self._conditions.gained(was, after)):
                lasting.append(replace(gained, chance=chance))
        harm = sum([lost * chance for lost, chance in blows.items()])
        return Effect(dict(blows), harm, healed, round(raised, 6), lasting)

    def _regeneration_stopped(self, after: State, id: str) -> int:
        usual = self.trials.usually_regained(id) if after.combatants[id].conscious else 0
        return max(0, usual - self.trials.regained(after, id)) if usual else 0

    def _standing(self, state: State, id: str) -> float:
        """Once their next turn has started: 1 if they are up, and 0 if they are dead or dying."""
        standing = 0.0
        for chance, after in self.trials.branches(replace(state, turn=""), Next(id)):
            who = after.combatants[id]
            is_safe = not who.gone and who.conditions.keys().isdisjoint(self.trials.dying)
            standing += chance * (1 if who.conscious else STABLE if is_safe else 0)
        return standing

    def _share_left_anew(self, turn: TurnSoFar) -> float:
        trials, who = self.trials, turn.who
        foe = max(trials.usual_foes(who), key=lambda foe: trials.usual_turn(who, foe).weapons, default=None)
        if not foe or not (whole := trials.usual_turn(who, foe).weapons):
            return 1
        return round(trials.rest_of_turn(trials.part_way(turn), who, foe)[0] / whole, 6)
