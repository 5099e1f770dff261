"""What a move may be expected to do to someone, in hit points. It is read from trials, and so needs no code of its own.

A condition is measured in the same way: by the difference that it makes to a turn of its sufferer's, and to the turns
of their foes.
"""

from collections import defaultdict
from functools import cache, partial
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...events.ability import Ability, Section
from ...events.commands import Command, Next
from ...events.event_types import Origin, Stat
from ...projections.state import Combatant, Held, Pool, State
from .options import Option
from .trials import Branches, Trials, changed, likeliest

Plight = Literal["whole", "hurt", "down", "dying", "dead"]
"""A trial meets a foe whole, and an ally hurt, so that there is something to heal."""
Conditions = tuple[tuple[str, Held], ...]
Stored = tuple[tuple[tuple[Section, str], Ability], ...]
"""What a trial has taken from the game's library."""

LONGEST = 4
"""The most rounds that anyone plans ahead."""
UNTIL_A_SAVE = 2
STABLE = 0.2
"""What it is worth to be down and safe, as a share of being up."""


class Lasting(Struct, frozen=True):
    """The `chance` of some conditions. In each of their `rounds` the sufferer does so much `more` than usual, and has
    an `exposure` to so much more damage if all their foes go for them."""

    names: frozenset[str]
    chance: float
    rounds: float
    more: float
    exposure: float


class Effect(Struct, frozen=True):
    """`blows` has the chance of each loss, and `harm` their mean.

    For one who is down, `raised` is the change in the chance that they are up in their next turn.
    """

    blows: dict[int, float]
    harm: float
    healed: float
    raised: float
    lasting: list[Lasting]

    def __bool__(self) -> bool:
        return bool(self.blows or self.healed or self.raised or self.lasting)


class Forecast(Struct, frozen=True):
    """Of one option on one target. It `leaves` its owner such a share of a turn's attacks, and may be `kept_up`."""

    on_target: Effect
    on_owner: Effect | None
    leaves: float
    kept_up: bool


class Effects:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.health, self.system = trials, trials.health, trials.rules.system
        self.of_option = cache(self._of_option)
        self.of_strike = cache(self._of_strike)
        self._regenerates = cache(partial(self._regained, trials.rested))
        self._forecast = cache(self._forecast_anew)
        self._lasting = cache(self._lasting_anew)
        self._share_left = cache(self._share_left_anew)

    def plight(self, who: Combatant, *, is_ally: bool) -> Plight:
        if not who.conditions or who.conscious or not (self.health.is_low(who) or who.gone):
            return "hurt" if is_ally else "whole"
        if who.gone:
            return "dead"
        return "dying" if any(name in who.conditions for name in self.system.dying[:1]) else "down"

    def _of_option(self, option: Option, target: str, plight: Plight) -> Forecast | None:
        """Nothing, if the rules refuse it or it does nothing that can be measured."""
        return self._forecast(option, self.trials.stand_in(option.command.who, target), plight)

    def _forecast_anew(self, option: Option, target: str, plight: Plight) -> Forecast | None:
        who = option.command.who
        before = self._in_plight(self.trials.in_turn(who, conditions=option.needs), target, plight)
        if not (branches := self.trials.branches(before, option.aimed([target]))):
            return None
        owner = likeliest(branches, before).combatants[who]
        forecast = Forecast(
            self._effect(before, branches, target, who),
            None if target == who else self._effect(before, branches, who, who) or None,
            self._share_left(who, owner.used, (*owner.deeds.items(),), (*owner.turn_marks.items(),)),
            bool(option.again) and option.name in owner.conditions,
        )
        return forecast if forecast.on_target or forecast.on_owner or forecast.leaves > 1 else None

    def _of_strike(self, command: Command, plight: Plight) -> Effect:
        who, target = command.actor, command.sole_target
        if (stand_in := self.trials.stand_in(who, target)) != target:
            return self.of_strike(replace(command, target=stand_in), plight)
        before = self._in_plight(self.trials.in_turn(who), target, plight)
        return self._effect(before, self.trials.branches(before, command), target, who)

    def _in_plight(self, state: State, id: str, plight: Plight) -> State:
        if plight == "whole":
            return state
        who, names = state.combatants[id], {"hurt": (), "dead": ("dead",), "down": ("unconscious",)}
        conditions = dict.fromkeys(names.get(plight, ("unconscious", *self.system.dying[:1])), Held())
        pools = {
            name: Pool(-(-pool.max // 4) if plight == "hurt" else 0, pool.max) if name in self.health.lasting else pool
            for name, pool in who.pools.items()
        }
        return changed(state, id, pools=pools, conditions={**who.conditions, **conditions})

    def _effect(self, before: State, branches: Branches, id: str, source: str) -> Effect:
        was, blows, healed, raised = before.combatants[id], defaultdict[int, float](float), 0.0, 0.0
        lasting: list[Lasting] = []
        for chance, after in branches:
            who = after.combatants[id]
            if (lost := self.health.points(was) - self.health.points(who)) > 0:
                blows[lost + self._regeneration_stopped(after, id)] += chance
            healed += chance * max(0, -lost)
            if not was.conscious:
                raised += chance * (self._standing(after, id) - self._standing(before, id))
            elif self.health.points(who) and (gained := self._gained(was, after)):
                lasting += self._as_lasting(after, id, gained, source, chance)
        harm = sum([lost * chance for lost, chance in blows.items()])
        return Effect(dict(blows), harm, healed, round(raised, 6), lasting)

    def _regeneration_stopped(self, after: State, id: str) -> int:
        usual = self._regenerates(id) if after.combatants[id].conscious else 0
        return max(0, usual - self._regained(after, id)) if usual else 0

    def _regained(self, state: State, id: str) -> int:
        """By one who is hurt, as their turn starts."""
        hurt = replace(self._in_plight(state, id, "hurt"), turn="")
        return max(0, -round(self.trials.harm(hurt, self.trials.branches(hurt, Next(id)), id)))

    def _standing(self, state: State, id: str) -> float:
        """Once their next turn has started: 1 if they are up, and 0 if they are dead or dying."""
        standing = 0.0
        for chance, after in self.trials.branches(replace(state, turn=""), Next(id)):
            who = after.combatants[id]
            is_safe = not who.gone and who.conditions.keys().isdisjoint(self.system.dying[:1])
            standing += chance * (1 if who.conscious else STABLE if is_safe else 0)
        return standing

    def _gained(self, was: Combatant, after: State) -> dict[str, Held]:
        """But for those that only mark what someone is keeping up."""
        gained = {
            name: held for name, held in after.combatants[was.id].conditions.items() if name not in was.conditions
        }
        return {
            name: held
            for name, held in gained.items()
            if name not in self.system.ending_costs.values()
            and (
                name in self.system.conditions
                or self.trials.rules.grammar.ability(after, "conditions", name)
                or any((held.attack, held.defence, held.damage, held.heal, held.terms))
            )
        }

    def _as_lasting(self, after: State, id: str, gained: dict[str, Held], source: str, chance: float) -> list[Lasting]:
        endless = tuple([(name, self._endless(after, name, held)) for name, held in gained.items()])
        stored = tuple([each for each in after.abilities.items() if each[0] not in self.trials.rested.abilities])
        lasting = self._lasting(id, endless, source, stored)
        rounds = min(lasting.rounds, *[_rounds(after, held) for held in gained.values()])
        return [replace(lasting, chance=chance, rounds=rounds)] if lasting.more or lasting.exposure else []

    def _endless(self, state: State, name: str, held: Held) -> Held:
        """With no end but those that a turn would bring, and no slot unless that matters."""
        rules, origin = self.trials.rules, held.origin or Origin()
        written = rules.grammar.ability(state, "conditions", name)
        slot = origin.slot if written and rules.compiled("conditions", name, written).grows else 0
        during = "" if origin.during in self.system.ending_costs.values() else origin.during
        origin = Origin(origin.source, ends=origin.ends, during=during, slot=slot)
        return replace(held, until=None, edge="", of="", turn=0, origin=origin)

    def _lasting_anew(self, id: str, conditions: Conditions, source: str, stored: Stored) -> Lasting:
        trials, names = self.trials, frozenset(dict(conditions))
        state = changed(trials.rested, id, conditions=dict(conditions))
        state = replace(state, abilities={**state.abilities, **dict(stored)})
        foes = trials.foes_of(id, source)
        # What bars them from harming its source alone is of no use while there are others.
        foe = next((each for each in foes if each != source), source)
        usual, turn = trials.usual_turn(id, foe), trials.turn(state, id, foe)
        regained = self._regained(state, id) - self._regenerates(id)
        more = (turn.best - usual.best) - (turn.suffered - usual.suffered) + regained
        exposure = 0.0
        if not any(held.origin and held.origin.ends == "damage" for _, held in conditions):
            for foe, count in foes.items():
                exposure += count * (trials.turn(state, foe, id).best - trials.usual_turn(foe, id).best)
        if any(held.origin and held.origin.ends == "roll" for _, held in conditions):
            exposure /= foes.total() or 1
        return Lasting(names, 1, LONGEST if names & turn.conditions else 1, round(more, 6), round(exposure, 6))

    def _share_left_anew(
        self, who: str, used: int, deeds: tuple[tuple[str, int], ...], marks: tuple[tuple[str, Stat], ...]
    ) -> float:
        trials = self.trials
        foe = max(trials.foes_of(who), key=lambda foe: trials.usual_turn(who, foe).weapons, default=None)
        if not foe or not (whole := trials.usual_turn(who, foe).weapons):
            return 1
        state = trials.in_turn(who, used=used, deeds=dict(deeds), turn_marks=dict(marks))
        return round(trials.rest_of_turn(state, who, foe)[0] / whole, 6)


def _rounds(state: State, held: Held) -> int:
    if held.until is not None:
        rounds = held.until - state.round
    else:
        rounds = held.turn - state.combatants[held.of].turns if held.edge else LONGEST
    origin = held.origin or Origin()
    return max(1, min(rounds, 1 if origin.ends == "roll" else UNTIL_A_SAVE if origin.save else LONGEST))
