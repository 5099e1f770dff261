"""What an ability is worth as the fight now stands.

Worth is in hit points: those that a foe would lose, and those that an ally would be spared. An ability pays if it is
worth more than the attacks whose place it takes, and than whatever it spends.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...projections.state import Combatant
from ..kit.scene import Scene
from .condition_effects import LONGEST
from .effects import Effect, Effects, Forecast
from .options import Option
from .trials import TargetState

SLOT_PRICE = 2
"""For each level."""
USE_PRICE = 1
HEALING = 1.5
"""What a point is worth to one who is nearly down. To anyone else it is not worth an action or a slot."""
SUCCESS = "success"
"""What an ability adds that turns a failure into one."""
MOST_CONSIDERED = 8
"""In a crowd, so many on each side are thought of as targets: the first to be attacked, and the worst hurt."""
ROUNDING = 1e-6


class Choice(Struct, frozen=True):
    worth: float
    option: Option
    command: Command


class Aim(Struct, frozen=True):
    """An option on one target."""

    worth: float
    target: Combatant
    forecast: Forecast


def _worth_of(aims: list[Aim]) -> float:
    return sum([aim.worth for aim in aims])


class Situation:
    """The fight, as one combatant sees it at one moment."""

    def __init__(self, effects: Effects, scene: Scene[Any], who: Combatant, foes: Sequence[Combatant]) -> None:
        self.effects, self.trials, self.health = effects, effects.trials, effects.health
        self.scene, self.who = scene, who
        self.foes = sorted(foes, key=lambda foe: foe.conscious)
        """Any who might get up again come first."""
        self.focus = foes[0]

    @cached_property
    def allies(self) -> list[tuple[Combatant, TargetState]]:
        allies = [each for each in self.scene.state.combatants.values() if each.side == self.who.side and not each.left]
        if len(allies) > MOST_CONSIDERED:
            allies.sort(key=lambda each: (each.gone, self.health.share(each)))
        return [(each, self.trials.state_of(each, is_ally=True)) for each in allies]

    @cached_property
    def standing(self) -> list[Combatant]:
        return [each for each, _ in self.allies if each.conscious]

    @cached_property
    def our_threat(self) -> float:
        return max(1, sum([self.trials.threat(each.id) for each in self.standing]))

    @cached_property
    def rounds_left(self) -> float:
        """Until one side or the other is worn down."""
        their_threat = max(1, sum([self.trials.threat(foe.id) for foe in self.foes]))
        ours, theirs = sum(map(self.health.points, self.standing)), sum(map(self.health.points, self.foes))
        return max(1, min(LONGEST, theirs / self.our_threat, ours / their_threat))

    @cached_property
    def attacks(self) -> float:
        """What a turn of their attacks would deal."""
        trials, who = self.trials, self.who.id
        return trials.usual_turn(who, trials.stand_in(who, self.focus.id)).weapons

    def choice(self, option: Option) -> Choice | None:
        """Nothing, unless it pays."""
        if not (aims := self._best_aims(option)):
            return None
        worth, targets, forecast = _worth_of(aims), [aim.target for aim in aims], aims[0].forecast
        if forecast.on_owner is not None:
            worth += self._gain(forecast.on_owner, self.who, option)
        if (again := option.again) and forecast.kept_up:
            each_round = self._dealt(again, targets) - (self.trials.threat(self.who.id) if again.actions else 0)
            if again.actions > option.actions:  # It is only lit now, and an action then strikes with it.
                worth, targets = each_round, []
            worth += max(0, each_round) * (self.rounds_left - 1)
        if not option.between_turns and forecast.attacks_left != 1:
            worth += (forecast.attacks_left - 1) * self.attacks
        slot = option.slot_left(self.who) if option.slots else option.slot
        if option.scarce:
            worth -= SLOT_PRICE * slot if option.slots else USE_PRICE
        return Choice(worth, option, self._command(option, targets, slot)) if worth > ROUNDING else None

    def _command(self, option: Option, targets: list[Combatant], slot: int) -> Command:
        command = option.aimed([each.id for each in targets])
        if option.sized:
            (field, pool), points = option.sized, self.health.points(targets[0])
            needed = self.health.most(targets[0]) - points if targets[0].side == self.who.side else points
            command = replace(command, **{field: max(1, min(needed, self.who.pools[pool].now))})
        return replace(command, slot=slot) if option.slots and slot != option.level else command

    def _best_aims(self, option: Option) -> list[Aim]:
        """They are all at one side."""
        if not option.targets:
            forecast = self.effects.of_option(option, self.who.id, "hurt")
            if forecast and option.is_allowed(self.scene, ""):
                return [Aim(self._gain(forecast.on_target, self.who, option), self.who, forecast)]
            return []
        at_foes = list(self._aims_at_foes(option)) if option.may_harm else []
        at_allies = list(self._aims_at_allies(option)) if option.may_help else []
        best = [sorted(aims, key=lambda aim: -aim.worth)[: option.targets] for aims in (at_foes, at_allies)]
        return max(best, key=_worth_of)

    def _aims_at_foes(self, option: Option) -> Iterator[Aim]:
        """A blow at one goes where an attack would."""
        for foe in self.foes[: max(MOST_CONSIDERED, option.targets)]:
            forecast = self.effects.of_option(option, foe.id, self.trials.state_of(foe, is_ally=False))
            worth = -self._gain(forecast.on_target, foe, option) if forecast else 0
            if forecast and worth > 0 and option.is_allowed(self.scene, foe.id):
                if option.allows_a_save and not forecast.on_target.harm:  # It may take so many castings to land.
                    worth /= 1 + self._sure_saves(foe)
                yield Aim(worth, foe, forecast)
                if option.targets == 1 and forecast.on_target.harm:
                    return

    def _aims_at_allies(self, option: Option) -> Iterator[Aim]:
        for ally, target_state in self.allies[: max(MOST_CONSIDERED, option.targets)]:
            forecast = self.effects.of_option(option, ally.id, target_state)
            worth = self._gain(forecast.on_target, ally, option) if forecast else 0
            if forecast and worth > 0 and option.is_allowed(self.scene, ally.id):
                yield Aim(worth, ally, forecast)

    def _sure_saves(self, who: Combatant) -> int:
        """How many more failures they can turn into successes."""
        limited = {name: self.scene.grammar.ability(self.scene.state, "abilities", name, who) for name in who.pools}
        return sum([who.pools[name].now for name, ability in limited.items() if ability and ability.add == SUCCESS])

    def _dealt(self, option: Option, targets: list[Combatant]) -> float:
        forecasts = [self.effects.of_option(option, each.id, "whole") for each in targets if each.side != self.who.side]
        return sum([forecast.on_target.harm for forecast in forecasts if forecast])

    def _gain(self, effect: Effect, who: Combatant, option: Option) -> float:
        """What an effect on someone is worth to that one's own side."""
        health, gain = self.health, -effect.harm
        if effect.harm and option.scarce:  # What is more than enough is wasted, but a kill saves a turn of theirs.
            points, threat = health.points(who), self.trials.threat(who.id)
            gain = -sum(
                [chance * (lost if lost < points else points + threat) for lost, chance in effect.blows.items()]
            )
        if effect.healed and health.is_low(who) and (who.conscious or effect.raised > 0):
            gain += HEALING * effect.healed
        if effect.raised:
            gain += effect.raised * (health.most(who) + self.trials.threat(who.id) * self.rounds_left)
        for lasting in effect.lasting:
            is_soon_over = lasting.ends_on_damage and who is self.focus and len(self.foes) == 1
            if who.conscious and not is_soon_over and not lasting.names <= who.conditions.keys():
                rounds, attention = self._rounds_and_attention(who)
                gain += lasting.chance * min(lasting.rounds, rounds) * (lasting.gain - attention * lasting.exposure)
        return gain

    def _rounds_and_attention(self, who: Combatant) -> tuple[float, float]:
        """How many rounds they are likely to fight on, and what share of their foes' attacks they will draw."""
        if who is self.focus:
            return min(self.rounds_left, self.health.points(who) / self.our_threat), 1
        if who.side != self.who.side:
            return self.rounds_left, 1 / (2 * len(self.foes))
        worst_hurt = min(map(self.health.share, self.standing))
        if worst_hurt >= 1 or len(self.standing) == 1:
            return self.rounds_left, 1 / len(self.standing)
        return self.rounds_left, 1 / 2 if self.health.share(who) == worst_hurt else 1 / (2 * len(self.standing))
