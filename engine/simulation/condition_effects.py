"""What a condition is worth: the difference that it makes to a turn of its sufferer's, and to those of their foes."""

from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ...events.ability import Ability, Section
from ...events.event_types import Origin
from ...projections.state import Combatant, Held, State
from .trials import Trials, changed

Conditions = tuple[tuple[str, Held], ...]
Stored = tuple[tuple[tuple[Section, str], Ability], ...]
"""What a trial has taken from the game's library."""

LONGEST = 4
"""The most rounds that anyone plans ahead."""
UNTIL_A_SAVE = 2


class ConditionEffect(Struct, frozen=True):
    """Of conditions that come together, with some `chance`. Each round, their sufferer has a `gain` in the hit points
    that they deal or regain, and an `exposure` to so much more damage if all their foes go for them.
    """

    names: frozenset[str]
    chance: float
    rounds: float
    gain: float
    exposure: float
    ends_on_damage: bool


class ConditionEffects:
    def __init__(self, trials: Trials) -> None:
        self.trials, self.system = trials, trials.rules.system
        self._measured = cache(self._measure)

    def gained(self, was: Combatant, after: State) -> ConditionEffect | None:
        """That of whichever they have gained in a trial, if those make any difference."""
        now = after.combatants[was.id].conditions
        gained = {
            name: held
            for name, held in now.items()
            if name not in was.conditions and self._may_matter(after, name, held)
        }
        if not gained:
            return None
        endless = tuple([(name, self._endless(after, name, held)) for name, held in gained.items()])
        stored = tuple([each for each in after.abilities.items() if each[0] not in self.trials.rested.abilities])
        effect = self._measured(was.id, endless, stored)
        rounds = min(effect.rounds, *[_rounds(after, held) for held in gained.values()])
        return replace(effect, rounds=rounds) if effect.gain or effect.exposure else None

    def _may_matter(self, state: State, name: str, held: Held) -> bool:
        """Some only mark what their holder is keeping up."""
        is_defined = name in self.system.conditions or self.trials.rules.grammar.ability(state, "conditions", name)
        has_terms = any((held.attack, held.defence, held.damage, held.heal, held.terms))
        return bool(is_defined or has_terms) and name not in self.system.ending_costs.values()

    def _endless(self, state: State, name: str, held: Held) -> Held:
        """With no end but those that a turn would bring, and no slot or source unless that could matter."""
        rules, origin = self.trials.rules, held.origin or Origin()
        written = rules.grammar.ability(state, "conditions", name)
        slot = origin.slot if written and rules.compiled("conditions", name, written).grows else 0
        during = "" if origin.during in self.system.ending_costs.values() else origin.during
        source = origin.source if during or not written or "source" in repr(written) else ""
        origin = Origin(source, ends=origin.ends, during=during, slot=slot)
        return replace(held, until=None, edge="", of="", turn=0, origin=origin)

    def _measure(self, id: str, conditions: Conditions, stored: Stored) -> ConditionEffect:
        trials, names = self.trials, frozenset(dict(conditions))
        state = changed(trials.rested, id, conditions=dict(conditions))
        state = replace(state, abilities={**state.abilities, **dict(stored)})
        source = next((held.source for _, held in conditions if held.source), "")
        foes = trials.foes_apart_from(id, source)
        # What bars them from harming its source alone is of no use while there are others.
        foe = next((each for each in foes if each != source), source or id)
        usual, turn = trials.usual_turn(id, foe), trials.turn(state, id, foe)
        regained = trials.regained(state, id) - trials.usually_regained(id)
        gain = (turn.best - usual.best) - (turn.suffered - usual.suffered) + regained
        exposure, ends = 0.0, [held.origin.ends for _, held in conditions if held.origin]
        if "damage" not in ends:  # Otherwise they are left alone.
            for foe, count in foes.items():
                exposure += count * (trials.turn(state, foe, id).best - trials.usual_turn(foe, id).best)
        if "roll" in ends:
            exposure /= sum(foes.values()) or 1
        rounds = LONGEST if names & turn.conditions else 1
        return ConditionEffect(names, 1, rounds, round(gain, 6), round(exposure, 6), "damage" in ends)


def _rounds(state: State, held: Held) -> int:
    if held.until is not None:
        rounds = held.until - state.round
    else:
        rounds = held.turn - state.combatants[held.of].turns if held.edge else LONGEST
    origin = held.origin or Origin()
    return max(1, min(rounds, 1 if origin.ends == "roll" else UNTIL_A_SAVE if origin.save else LONGEST))
