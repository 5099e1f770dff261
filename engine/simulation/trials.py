"""Trying a move by the real rules, on every branch of its rolls, to see what it would do.

Trials are made on the rested fight: everyone whole, with nothing spent and no condition. So each is worked out once,
and comes out the same in whichever fight or process first needs it.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from math import ceil
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Command, Next
from ...events.event_types import Stat
from ...events.refusal import Refusal
from ...projections.state import Combatant, Held, Pool, State
from ..commands.given_dice import AGAIN
from ..kit.dice import Roll
from ..kit.judge import decide, idle_scene
from ..kit.rules import Rules
from ..kit.scene import Scene
from ..kit.system import Tactic, TacticMove
from ..kit.turns import allowance
from ..odds.branches import every_branch
from ..odds.distributions import ThrowCache, Thrown, TooManyBranches
from .health import Health
from .options import Option, options_of
from .tactics import SAVE_SLOTS, Strategy, getting_ready, has_one_attack, tactics_of

MOST_BRANCHES = 200
MOST_MOVES_TRIED = 12
MOST_KINDS = 4

TargetState = Literal["whole", "hurt", "down", "dying", "dead"]
"""A trial meets a foe whole, and an ally hurt, so that there is something to heal."""
Branches = list[tuple[float, State]]
"""What a move may come to, each with its chance. One that is refused has none."""


class Turn(Struct, frozen=True):
    """What a turn may be expected to deal with weapons, and at `best`; and what its start and end cost its owner.

    They end it with these `conditions`.
    """

    weapons: float
    best: float
    suffered: float
    conditions: frozenset[str]


class TurnSoFar(Struct, frozen=True):
    """All that bears on what the rest of someone's turn has room for."""

    who: str
    used: int
    deeds: tuple[tuple[str, int], ...]
    marks: tuple[tuple[str, Stat], ...]

    @classmethod
    def of(cls, who: Combatant) -> "TurnSoFar":
        return cls(who.id, who.used, (*who.deeds.items(),), (*who.turn_marks.items(),))


class Trials:
    def __init__(self, rules: Rules[Any], start: State, strategies: Mapping[str, Strategy], area: int) -> None:
        self.rules, self.strategies, self.area = rules, strategies, area
        self.health = Health(rules.system.wording)
        self.dying = rules.system.dying[:1]
        """The game's condition for it, if it has one."""
        self.tactics: dict[str, Tactic[Any]] = {
            id: tactics_of(rules.system)[each.tactic] for id, each in strategies.items()
        }
        self.rested = _rested(start, self.health)
        self._present = [who for who in start.combatants.values() if not who.gone]
        self._alike = _alike(self.rested, strategies)
        self.all_options = cache(self._all_options)
        self.options = cache(self._options)
        self.usual_foes = cache(self._usual_foes)
        self.usual_turn = cache(partial(self.turn, self.rested))
        self.usually_regained = cache(partial(self.regained, self.rested))
        self.threat = cache(self._threat)
        self.can_harm = cache(self._can_harm)

    def scene(self, state: State) -> Scene[Any]:
        return idle_scene(self.rules, state)

    def stand_in(self, who: str, target: str) -> str:
        """Of several with the same sheet, one serves as the target for all."""
        return who if who == target else next(id for id in self._alike[target] if id != who)

    def _usual_foes(self, who: str) -> dict[str, float]:
        """The stand-ins of their commonest foes, each with how many it stands for. Together they stand for all."""
        side = self.rested.combatants[who].side
        kinds = Counter([self.stand_in(who, each.id) for each in self._present if each.side != side])
        commonest = kinds.most_common(MOST_KINDS)
        return {id: count * kinds.total() / sum([each for _, each in commonest]) for id, count in commonest}

    def foes_apart_from(self, who: str, source: str) -> dict[str, float]:
        """The same, but a foe who is the `source` of a condition stands for nobody else, as a mark is theirs alone."""
        foes, everyone = dict(self.usual_foes(who)), self.rested.combatants
        if source and everyone[source].side != everyone[who].side:
            others = foes.pop(self.stand_in(who, source), 1) - 1
            foes |= dict.fromkeys([id for id in self._alike[source] if id != source and others][:1], others)
            foes[source] = 1
        return foes

    def in_turn(self, who: str, **fields: object) -> State:
        """The rested fight, in their turn."""
        return replace(changed(self.rested, who, turn="begun", **fields), turn=who)

    def part_way(self, turn: TurnSoFar) -> State:
        return self.in_turn(turn.who, used=turn.used, deeds=dict(turn.deeds), turn_marks=dict(turn.marks))

    def state_of(self, who: Combatant, *, is_ally: bool) -> TargetState:
        if who.conscious or not (self.health.is_low(who) or who.gone):
            return "hurt" if is_ally else "whole"
        if who.gone:
            return "dead"
        return "dying" if any(name in who.conditions for name in self.dying) else "down"

    def with_target(self, state: State, id: str, target_state: TargetState) -> State:
        if target_state == "whole":
            return state
        who, dying = state.combatants[id], ("unconscious", *self.dying)
        names = {"hurt": (), "down": ("unconscious",), "dying": dying, "dead": ("dead",)}[target_state]
        pools = dict(who.pools)
        for name in pools.keys() & self.health.permanent:
            pools[name] = Pool(ceil(pools[name].max / 4) if target_state == "hurt" else 0, pools[name].max)
        return changed(state, id, pools=pools, conditions={**who.conditions, **dict.fromkeys(names, Held())})

    def _all_options(self, who: str) -> list[Option]:
        scene = self.scene(self.in_turn(who))
        return list(options_of(scene, scene[who], self.area))

    def _options(self, who: str) -> list[Option]:
        """Those that their strategy allows."""
        saves_slots = SAVE_SLOTS in self.strategies[who].habits
        return [each for each in self.all_options(who) if not (saves_slots and each.takes_slot)]

    def branches(self, state: State, command: Command) -> Branches:
        """An ability is tried even if its `if` does not hold here, since it may in the fight."""
        found: Branches = []
        with suppress(Refusal, TooManyBranches):
            for dice in islice(every_branch((), ThrowCache(), self.rules.system.idle_dice), MOST_BRANCHES):
                dice.sharing = partial(_settled, {})
                scene = Scene(self.rules, state, command, 0, dice)
                scene.waived = ("if",)
                decide(scene, pass_turn=False)
                found.append((dice.branch.chance, scene.state))
        whole = sum([chance for chance, _ in found])
        return [(chance / whole, after) for chance, after in found]

    def harm(self, before: State, branches: Branches, who: str) -> float:
        points = self.health.points(before.combatants[who])
        return sum([chance * (points - self.health.points(after.combatants[who])) for chance, after in branches])

    def regained(self, state: State, id: str) -> int:
        """What they would regain as their turn starts, if they were hurt."""
        hurt = replace(self.with_target(state, id, "hurt"), turn="")
        return max(0, -round(self.harm(hurt, self.branches(hurt, Next(id)), id)))

    def _threat(self, who: str) -> float:
        """What they deal in a usual turn."""
        return max([self.usual_turn(who, foe).best for foe in self.usual_foes(who)], default=0)

    def _can_harm(self, who: str, foe: str) -> bool:
        return self.usual_turn(who, self.stand_in(who, foe)).best > 0

    def turn(self, state: State, who: str, foe: str) -> Turn:
        """A whole one, spent on this foe with nothing that runs out."""
        starts = self.branches(state, Next(who))
        begun = likeliest(starts, state)
        at_will = [self.branches(begun, each.aimed([foe])) for each in self.options(who) if each.is_at_will]
        weapons, spent = self.rest_of_turn(begun, who, foe)
        ends = self.branches(spent, Next(same_round=True))
        return Turn(
            weapons,
            max([weapons, *[self.harm(begun, branches, foe) for branches in at_will]]),
            self.harm(state, starts, who) + self.harm(spent, ends, who),
            frozenset(likeliest(ends, spent).combatants[who].conditions),
        )

    def rest_of_turn(self, state: State, id: str, foe: str) -> tuple[float, State]:
        """What their tactic's moves would deal, and the state that they would leave if they did the least."""
        dealt, tactic = 0.0, self.tactics[id]
        is_one_attack = has_one_attack(self.scene(state), state.combatants[id], tactic)
        for _ in range(0 if is_one_attack and state.combatants[id].used else MOST_MOVES_TRIED):
            if not (made := self._next_move(state, id, foe)):
                break
            command, branches = made
            dealt += self.harm(state, branches, foe)
            state = max([after for _, after in branches], key=lambda after: self.health.points(after.combatants[foe]))
            if is_one_attack and command.all_targets:
                break
        return dealt, state

    def moves(self, state: State, id: str, foe: str) -> Iterable[TacticMove]:
        scene = self.scene(state)
        who, allowed = scene[id], allowance(scene, scene[id])
        if who.in_the_fight and (allowed is None or who.used < allowed):
            yield from getting_ready(scene, who)
            yield from () if scene.system.is_barred(who) else self.tactics[id].moves(scene, who, scene[foe])

    def _next_move(self, state: State, id: str, foe: str) -> tuple[Command, Branches] | None:
        """The first that the rules allow. Of several strikes, it is the one that deals most."""
        for move in self.moves(state, id, foe):
            commands = move if isinstance(move, tuple) else [move]
            if allowed := [(each, branches) for each in commands if (branches := self.branches(state, each))]:
                return max(allowed, key=lambda each: self.harm(state, each[1], foe))
        return None


def likeliest(branches: Branches, otherwise: State) -> State:
    return max(branches, key=lambda branch: branch[0], default=(0, otherwise))[1]


def changed(state: State, who: str, **fields: object) -> State:
    return replace(state, combatants=state.combatants | {who: replace(state.combatants[who], **fields)})


def _settled(earlier: dict[Hashable, Roll], thrown: Thrown, roll: Roll) -> Roll:
    """Damage comes to its mean, rounded up, and each ray falls as the first did. That leaves few branches."""
    throw = thrown.throw
    if throw.amount or "damage" in throw.name:
        return Roll((sum(throw.span) + 1) // 2)
    return earlier.setdefault((throw.name.partition(AGAIN)[0], throw.of, throw.sides, throw.count), roll)


def _rested(start: State, health: Health) -> State:
    """Everyone has had their turn, so that the end of one starts no other."""
    state = replace(start.copy(), turn="", turns_kept=True)
    for who in state.combatants.values():
        who.pools = {
            name: Pool(0 if name in health.passing else pool.max, pool.max) for name, pool in who.pools.items()
        }
        who.conditions, who.turn, who.reacted = {}, "over", False
        who.used, who.deeds, who.blocks, who.marks, who.turn_marks = 0, {}, (), {}, {}
    return state


def _alike(state: State, strategies: Mapping[str, Strategy]) -> dict[str, list[str]]:
    """For each, all who have the same sheet and strategy."""
    kinds: dict[bytes, list[str]] = {}

    def kind_of(who: Combatant) -> list[str]:
        stats = {name: value for name, value in who.stats.items() if name != "init"}
        items = [(replace(item, id=""), item.id in who.hands) for item in who.items.values()]
        own = [each for (_, name), each in state.abilities.items() if name.startswith(f"{who.id}/")]
        sheet = who.side, who.left, stats, who.pools, who.armour, items, own, strategies[who.id]
        kind = kinds.setdefault(msgspec.msgpack.encode(sheet), [])
        kind.append(who.id)
        return kind

    return {id: kind_of(who) for id, who in state.combatants.items()}
