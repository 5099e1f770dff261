"""Choosing among abilities and strikes, by what each is worth as the fight now stands.

Worth is in hit points: those that a foe would lose, and those that an ally would be spared. An ability is used if it is
worth more than the attacks whose place it takes, and than whatever it spends.
"""

from collections.abc import Container, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command
from ...events.event_types import Stat
from ...projections.state import Combatant
from ..kit.scene import Scene
from ..kit.system import nothing
from .effects import LONGEST, Effect, Effects, Forecast, Plight
from .options import Option
from .trials import Trials

SLOT_PRICE = 2
"""For each level."""
USE_PRICE = 1
HEALING = 1.5
"""What a point is worth to one who is nearly down. To anyone else it is not worth an action or a slot."""
SUCCESS = "success"
"""What an ability adds that turns a failure into one."""
MOST_TURNS_KNOWN = 2048


class Choice(Struct, frozen=True):
    worth: float
    option: Option
    command: Command


class Chooser:
    """It serves all the fights of one variant."""

    def __init__(self, trials: Trials) -> None:
        self.trials, self.health, self.effects = trials, trials.health, Effects(trials)
        self.threat = cache(self._threat)
        self.harmless_to = cache(self._harmless_to)
        self._best_strike = cache(self._best_strike_anew)
        self._with_room = lru_cache(MOST_TURNS_KNOWN)(self._with_room_anew)

    def _threat(self, who: str) -> float:
        """What they deal in a usual turn."""
        return max([self.trials.usual_turn(who, foe).best for foe in self.trials.foes_of(who)], default=0)

    def _harmless_to(self, who: str) -> frozenset[str]:
        """The foes whom their usual turn cannot harm, if there are others whom it can."""
        trials = self.trials
        safe = [
            foe for foe in trials.foes_of(who) if len(trials.foes_of(who)) > 1 and not trials.usual_turn(who, foe).best
        ]
        return frozenset([id for id in trials.rested.combatants if safe and trials.stand_in(who, id) in safe])

    def acts_between_turns(self, who: str) -> bool:
        has_moves = self.trials.tactics[who].between_turns is not nothing
        return has_moves or any(option.between_turns for option in self.trials.options(who))

    def sure_saves(self, who: Combatant) -> int:
        """How many more failures they can turn into successes."""
        grammar, rested = self.trials.rules.grammar, self.trials.rested
        limited = {name: grammar.ability(rested, "abilities", name, who) for name in who.pools}
        return sum([who.pools[name].now for name, ability in limited.items() if ability and ability.add == SUCCESS])

    def strike(self, strikes: tuple[Command, ...], foe: Combatant) -> Command:
        return strikes[0] if len(strikes) == 1 else self._best_strike(strikes, self.effects.plight(foe, is_ally=False))

    def _best_strike_anew(self, strikes: tuple[Command, ...], plight: Plight) -> Command:
        def worth(strike: Command) -> tuple[float, float]:
            effect = self.effects.of_strike(strike, plight)
            hinders = sum(
                [each.chance * min(each.rounds, 2) * (each.exposure / 2 - each.more) for each in effect.lasting]
            )
            return -effect.raised, effect.harm + hinders

        return max(strikes, key=worth)

    def can_keep_down(self, who: Combatant, foe: Combatant) -> bool:
        """Whether they have any means to stop a fallen foe from getting up again."""
        plight, trials = self.effects.plight(foe, is_ally=False), self.trials
        options = [each for each in trials.options(who.id) if each.targets and each.is_affordable(who)]
        effects = [found.on_target for each in options if (found := self.effects.of_option(each, foe.id, plight))]
        for move in trials.moves(trials.in_turn(who.id), who.id, foe.id):
            if (command := self.strike(move, foe) if isinstance(move, tuple) else move).sole_target == foe.id:
                effects.append(self.effects.of_strike(command, plight))
                break
        return any(effect.raised < 0 for effect in effects)

    def options_in_turn(self, who: Combatant, *, is_spent: bool) -> list[Option]:
        """Those that the rest of their turn has room for."""
        options = self._with_room(who.id, who.used, (*who.deeds.items(),), (*who.turn_marks.items(),))
        return [each for each in options if not each.actions] if is_spent else options

    def _with_room_anew(
        self, who: str, used: int, deeds: tuple[tuple[str, int], ...], marks: tuple[tuple[str, Stat], ...]
    ) -> list[Option]:
        trials = self.trials
        scene = trials.scene(trials.in_turn(who, used=used, deeds=dict(deeds), turn_marks=dict(marks)))
        return [
            each for each in trials.options(who) if not each.between_turns and each.actions_taken(scene) == each.actions
        ]

    def ranked(
        self,
        scene: Scene[Any],
        who: Combatant,
        options: Sequence[Option],
        foes: Sequence[Combatant],
        done: Container[str],
    ) -> list[Choice]:
        """Those that pay, best first. The `foes` are in the order that they would be attacked in.

        One that takes no action is used once a turn, so not if it is among those `done`.
        """
        outlook = Outlook(self, scene, who, foes)
        open = [each for each in options if (each.actions or each.name not in done) and each.is_affordable(who)]
        choices = [choice for each in open if (choice := outlook.choice(each))]
        choices.sort(key=lambda each: -each.worth)
        opener = next((each for each in choices if _can_come_before(each.option, choices[0].option)), None)
        return [opener, *[each for each in choices if each is not opener]] if opener else choices


def _can_come_before(option: Option, best: Option) -> bool:
    """One that takes no action may help the best, whose action may also end the turn."""
    if option is best:
        return not best.actions
    rivals = (option.takes_slot and best.takes_slot) or (option.ends and best.ends)
    return not (option.actions or rivals)


class Outlook:
    """The fight, as one combatant sees it at one moment."""

    def __init__(self, chooser: Chooser, scene: Scene[Any], who: Combatant, foes: Sequence[Combatant]) -> None:
        self.chooser, self.health, self.effects = chooser, chooser.health, chooser.effects
        self.scene, self.who = scene, who
        self.foes = sorted(foes, key=lambda foe: foe.conscious)
        """Any who might get up again come first."""
        self.focus = foes[0]

    @cached_property
    def allies(self) -> list[tuple[Combatant, Plight]]:
        allies = [each for each in self.scene.state.combatants.values() if each.side == self.who.side and not each.left]
        return [(each, self.effects.plight(each, is_ally=True)) for each in allies]

    @cached_property
    def standing(self) -> list[Combatant]:
        return [each for each, _ in self.allies if each.conscious]

    @cached_property
    def our_threat(self) -> float:
        return max(1, sum([self.chooser.threat(each.id) for each in self.standing]))

    @cached_property
    def rounds_left(self) -> float:
        """Until one side or the other is worn down."""
        their_threat = max(1, sum([self.chooser.threat(foe.id) for foe in self.foes]))
        ours, theirs = sum(map(self.health.points, self.standing)), sum(map(self.health.points, self.foes))
        return max(1, min(LONGEST, theirs / self.our_threat, ours / their_threat))

    @cached_property
    def attacks(self) -> float:
        """What a turn of them would deal."""
        trials, who = self.chooser.trials, self.who.id
        return trials.usual_turn(who, trials.stand_in(who, self.focus.id)).weapons

    def choice(self, option: Option) -> Choice | None:
        worth, targets, forecast = self._best_aim(option)
        if not forecast:
            return None
        if forecast.on_owner is not None:
            worth += self._gain(forecast.on_owner, self.who, option)
        if (again := option.again) and forecast.kept_up:
            each_round = self._dealt(again, targets) - (self.chooser.threat(self.who.id) if again.actions else 0)
            if again.actions > option.actions:  # It is only lit now, and an action then strikes with it.
                worth, targets = each_round, []
            worth += max(0, each_round) * (self.rounds_left - 1)
        if not option.between_turns and forecast.leaves != 1:
            worth += (forecast.leaves - 1) * self.attacks
        slot = option.slot_left(self.who) if option.slots else option.slot
        worth -= (SLOT_PRICE * slot if option.slots else USE_PRICE) if option.scarce else 0
        return Choice(worth, option, self._command(option, targets, slot)) if worth > 1e-6 else None

    def _command(self, option: Option, targets: list[Combatant], slot: int) -> Command:
        command = option.aimed([each.id for each in targets])
        if option.sized_by:
            lacks = self.health.most(targets[0]) - self.health.lasting_points(targets[0])
            command = replace(command, **{option.sized_by: max(1, min(lacks, self.who.pools[option.name].now))})
        return replace(command, slot=slot) if option.slots and slot != option.level else command

    def _best_aim(self, option: Option) -> tuple[float, list[Combatant], Forecast | None]:
        """What it is worth on its best targets, who are all of one side; and its forecast for the first."""
        if not option.targets:
            forecast = self.effects.of_option(option, self.who.id, "hurt")
            if forecast and option.is_allowed(self.scene, ""):
                return self._gain(forecast.on_target, self.who, option), [self.who], forecast
            return 0, [], None
        sides = [
            self._aims_at_foes(option) if option.may_harm else [],
            self._aims_at_allies(option) if option.may_help else [],
        ]
        best = [sorted(aims, key=lambda aim: -aim[0])[: option.targets] for aims in sides if aims]
        found = [(sum([aim[0] for aim in aims]), [aim[1] for aim in aims], aims[0][2]) for aims in best]
        return max(found, key=lambda each: each[0], default=(0, list[Combatant](), None))

    def _aims_at_foes(self, option: Option) -> list[tuple[float, Combatant, Forecast]]:
        """A blow at one goes where an attack would."""
        aims: list[tuple[float, Combatant, Forecast]] = []
        for foe in self.foes:
            forecast = self.effects.of_option(option, foe.id, self.effects.plight(foe, is_ally=False))
            worth = -self._gain(forecast.on_target, foe, option) if forecast else 0
            if forecast and worth > 0 and option.is_allowed(self.scene, foe.id):
                if option.allows_a_save and not forecast.on_target.harm:  # It may take so many castings to land.
                    worth /= 1 + self.chooser.sure_saves(foe)
                aims.append((worth, foe, forecast))
                if option.targets == 1 and forecast.on_target.harm:
                    break
        return aims

    def _aims_at_allies(self, option: Option) -> list[tuple[float, Combatant, Forecast]]:
        forecasts = [(ally, self.effects.of_option(option, ally.id, plight)) for ally, plight in self.allies]
        aims = [
            (self._gain(forecast.on_target, ally, option), ally, forecast) for ally, forecast in forecasts if forecast
        ]
        return [aim for aim in aims if aim[0] > 0 and option.is_allowed(self.scene, aim[1].id)]

    def _dealt(self, option: Option, targets: list[Combatant]) -> float:
        forecasts = [self.effects.of_option(option, each.id, "whole") for each in targets if each.side != self.who.side]
        return sum([forecast.on_target.harm for forecast in forecasts if forecast])

    def _gain(self, effect: Effect, who: Combatant, option: Option) -> float:
        """To their own side."""
        health, gain = self.health, -effect.harm
        if effect.harm and option.scarce:  # What is more than enough is wasted, but a kill saves a turn of theirs.
            points, threat = health.points(who), self.chooser.threat(who.id)
            gain = -sum(
                [chance * (lost if lost < points else points + threat) for lost, chance in effect.blows.items()]
            )
        if effect.healed and health.is_low(who) and (who.conscious or effect.raised > 0):
            gain += HEALING * effect.healed
        if effect.raised:
            gain += effect.raised * (health.most(who) + self.chooser.threat(who.id) * self.rounds_left)
        for lasting in effect.lasting:
            if who.conscious and not lasting.names <= who.conditions.keys():
                rounds, attention = self._prospects(who)
                gain += lasting.chance * min(lasting.rounds, rounds) * (lasting.more - attention * lasting.exposure)
        return gain

    def _prospects(self, who: Combatant) -> tuple[float, float]:
        """How many rounds they are likely to fight on, and what share of their foes' attacks they will draw."""
        if who is self.focus:
            return min(self.rounds_left, self.health.points(who) / self.our_threat), 1
        if who.side != self.who.side:
            return self.rounds_left, 1 / (2 * len(self.foes))
        worst_hurt = min(map(self.health.share, self.standing))
        if worst_hurt >= 1 or len(self.standing) == 1:
            return self.rounds_left, 1 / len(self.standing)
        return self.rounds_left, 1 / 2 if self.health.share(who) == worst_hurt else 1 / (2 * len(self.standing))
