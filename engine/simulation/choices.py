"""Choosing among a combatant's strikes, and among the abilities that their turn has room for."""

from collections.abc import Container, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any

from ...events.commands import Command
from ...projections.state import Combatant
from ..kit.scene import Scene
from ..kit.system import nothing
from .effects import Effects
from .options import Option
from .situation import Choice, Situation
from .trials import TargetState, Trials, TurnSoFar

MOST_TURNS_KNOWN = 2048


class Chooser:
    """It serves all the fights of one variant."""

    def __init__(self, trials: Trials) -> None:
        self.trials, self.health, self.effects = trials, trials.health, Effects(trials)
        self._best_strike = cache(self._best_strike_anew)
        self._with_room = lru_cache(MOST_TURNS_KNOWN)(self._with_room_anew)

    @cached_property
    def between_turns(self) -> dict[str, list[Option]]:
        """Everyone who may act as another's turn ends, with any abilities that they have for it."""
        trials = self.trials
        options = {id: [each for each in trials.options(id) if each.between_turns] for id in trials.tactics}
        return {id: own for id, own in options.items() if own or trials.tactics[id].between_turns is not nothing}

    def strike(self, strikes: tuple[Command, ...], foe: Combatant) -> Command:
        if len(strikes) == 1:
            return strikes[0]
        return self._best_strike(strikes, self.trials.state_of(foe, is_ally=False))

    def _best_strike_anew(self, strikes: tuple[Command, ...], target_state: TargetState) -> Command:
        def worth(strike: Command) -> tuple[float, float]:
            effect = self.effects.of_strike(strike, target_state)
            hinders = sum(
                [each.chance * min(each.rounds, 2) * (each.exposure / 2 - each.gain) for each in effect.lasting]
            )
            return -effect.raised, effect.harm + hinders

        return max(strikes, key=worth)

    def can_keep_down(self, who: Combatant, foe: Combatant) -> bool:
        """Whether they have any means to stop a fallen foe from getting up again."""
        target_state, trials = self.trials.state_of(foe, is_ally=False), self.trials
        options = [each for each in trials.options(who.id) if each.targets and each.is_affordable(who)]
        effects = [found.on_target for each in options if (found := self.effects.of_option(each, foe.id, target_state))]
        for move in trials.moves(trials.in_turn(who.id), who.id, foe.id):
            if (command := self.strike(move, foe) if isinstance(move, tuple) else move).sole_target == foe.id:
                effects.append(self.effects.of_strike(command, target_state))
                break
        return any(effect.raised < 0 for effect in effects)

    def options_in_turn(self, who: Combatant, *, is_spent: bool) -> list[Option]:
        """Those that the rest of their turn has room for."""
        options = self._with_room(TurnSoFar.of(who))
        return [each for each in options if not each.actions] if is_spent else options

    def _with_room_anew(self, turn: TurnSoFar) -> list[Option]:
        scene = self.trials.scene(self.trials.part_way(turn))
        return [each for each in self.trials.options(turn.who) if not each.between_turns and each.fits_the_turn(scene)]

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
        situation = Situation(self.effects, scene, who, foes)
        usable = [each for each in options if (each.actions or each.name not in done) and each.is_affordable(who)]
        choices = [choice for each in usable if (choice := situation.choice(each))]
        choices.sort(key=lambda each: -each.worth)
        opener = next((each for each in choices if _can_come_before(each.option, choices[0].option)), None)
        return [opener, *[each for each in choices if each is not opener]] if opener else choices


def _can_come_before(option: Option, best: Option) -> bool:
    """One that takes no action may help the best, whose action may also end the turn."""
    if option is best:
        return not best.actions
    rivals = (option.takes_slot and best.takes_slot) or (option.ends and best.ends)
    return not (option.actions or rivals)
