"""One fight that plays itself. Tactics choose the commands, and `decide` judges each as it does at the table."""

from collections.abc import Callable, Iterator, Mapping
from itertools import tee
from typing import Any

from msgspec.structs import replace

from ...events.commands import Attack, Command, Next, Ready, Recover, Round, Stand
from ...events.event_types import Cautioned, FellUnconscious, Rolled, RulingApplied, ShieldBroken, Warned
from ...events.refusal import Refusal
from ...projections.state import Combatant, State
from ..kit.dice import Dice, Roll, Throw
from ..kit.judge import decide
from ..kit.rules import Rules
from ..kit.scene import Offer, Scene
from ..kit.system import Reaction, System, Tactic
from ..kit.turns import allowance

MOST_ROUNDS = 100
FREE_MOVES = 20
"""The moves that a turn may hold beyond its allowance, so that a tactic which goes in a circle cannot hang."""
NEXT, ROUND = Next(), Round()
NOTED = frozenset({FellUnconscious, ShieldBroken, RulingApplied, Warned, Cautioned})

Answer = Callable[[Scene[Any], Offer], Reaction | None]
Witness = Callable[[State, Scene[Any]], None]
"""Is shown each command's scene, and the state before it."""


class _Taken(Exception):
    def __init__(self, reaction: Reaction) -> None:
        self.reaction = reaction


class _FreshDice(Dice):
    """No face is given or on record, so one die can be drawn without looking for any."""

    def roll(self, throw: Throw) -> tuple[Roll, list[Rolled]]:
        if throw.count != 1:
            return super().roll(throw)
        face, who = self.draw(throw, 0, throw.sides), throw.who.id if throw.who else ""
        return Roll(throw.keep([face])), [Rolled(throw.name, throw.sides, (face,), "engine", who, throw.personal)]


class SimulatedFight:
    """`tactics` are by combatant. Once it is played, `broken` has the round in which each shield broke, by its id.

    Rounds are counted from the first in which anyone is still to act. `rulings` are those that came into play.
    """

    def __init__(
        self, rules: Rules[Any], start: State, tactics: Mapping[str, Tactic[Any]], seed: str, witness: Witness | None
    ) -> None:
        self.rules, self.tactics, self.seed, self.witness = rules, tactics, seed, witness
        self.scene = Scene(rules, start, ROUND, 0, Dice("", 0, "engine"))
        self.rounds = self.actions = 0
        self.sides: set[str] = set()
        self.fallen: set[str] = set()
        self.broken: dict[str, int] = {}
        self.rulings: set[str] = set()
        self.warnings: set[str] = set()
        self._answers = list(dict.fromkeys([tactic.answer for tactic in tactics.values()]))
        self._done: dict[tuple[str, type[Command]], int] = {}
        self._taken: list[tuple[object, ...]] = []
        self._judging = self.scene
        # Where the GM keeps no turns, only what they have spent shows who has had theirs.
        self._acted = {who.id for who in start.combatants.values() if who.used and not start.turns_kept}
        owed = [who for who in start.waiting() if who.in_the_fight and who.id not in self._acted]
        self._before_first = start.round - 1 if start.turn or owed else start.round
        self._take_stock()

    @property
    def winner(self) -> str | None:
        return min(self.sides) if len(self.sides) == 1 else None

    def play(self) -> "SimulatedFight":
        while len(self.sides) > 1:
            state = self.scene.state
            if state.turn and state.turn not in self._acted and self._take_turn(state.turn):
                continue
            if self.scene.state.waiting():
                self._judge(NEXT)
            elif state.round - self._before_first >= MOST_ROUNDS:
                self.rounds = MOST_ROUNDS
                break
            else:
                self._judge(ROUND)
                self._acted.clear()
                self._done.clear()
        return self

    def _take_turn(self, id: str) -> bool:
        """Returns whether the turn, or the fight, has ended by itself."""
        who = self.scene.state.combatants[id]
        allowed, turns = allowance(self.scene, who), who.turns
        has_one_move = allowed is None and not self.tactics[id].counts_actions
        if has_one_move and who.used:
            return False
        for _ in range((allowed or 0) + FREE_MOVES):
            if not (move := self._move(who)):
                break
            self.actions += 1
            who = self.scene.state.combatants[id]
            if self.scene.state.turn != id or who.turns != turns or len(self.sides) < 2:
                return True
            if has_one_move and move.all_targets:
                break
        return False

    def _move(self, who: Combatant) -> Command | None:
        scene = self.scene
        if not who.in_the_fight:
            return None
        for move in _getting_ready(scene, who):
            try:
                return self._judge(move)
            except Refusal:
                continue  # the game may forbid it, as for one who is held down
        if who.conditions and not who.conditions.keys().isdisjoint(scene.system.barring):
            return None
        foe = _worst_hurt_foe(scene, who)
        tactic = self.tactics[who.id]
        moves = tactic.moves(scene, who, foe)
        if who.abilities and not (tactic.counts_actions and who.used):
            from .ability_moves import with_abilities

            moves = with_abilities(scene, who, foe, moves, actions_only=tactic.counts_actions)
        for move in moves:
            try:
                return self._judge(move)
            except Refusal as refusal:
                self.warnings.add(f"A tactic's move was refused, and passed over: {refusal.cause}")
        return None

    def _judge(self, command: Command) -> Command:
        """Dice go by the round, the actor, the kind of action and how many such came before it, and not by the course
        of the fight: so a variant in which a shield holds for longer still meets the same luck.
        """
        state, kind = self.scene.state, type(command)
        actor = state.combatants[state.turn].name if state.turn else ""
        before = self._done.get((actor, kind), 0)
        seed = f"{self.seed}/{state.round}/{actor}/{kind.__name__}"
        self._taken.clear()
        while True:
            scene = self._judging = Scene(self.rules, state, command, 0, _FreshDice(seed, before, "engine"))
            scene.listener = self._answer
            try:
                decide(scene)
                break
            except _Taken as taken:
                command = taken.reaction.command
        scene.listener = None
        self.scene, self._done[actor, kind] = scene, before + 1
        self.rounds = max(1, state.round - self._before_first)
        if self.witness:
            self.witness(state, scene)
        self._take_stock()
        return command

    def _answer(self, offer: Offer) -> None:
        if offer.of_ability:
            offers = [(PLAIN["attack"].answer, offer)]
        else:
            offers = self._shared_out(offer) if len(self._answers) > 1 else [(self._answers[0], offer)]
        for answer, theirs in offers:
            if reaction := answer(self._judging, theirs):
                key = (offer.stage, reaction.who.id, reaction.words)
                if key not in self._taken:
                    self._taken.append(key)
                    raise _Taken(reaction)

    def _shared_out(self, offer: Offer) -> Iterator[tuple[Answer, Offer]]:
        for answer, reactions in zip(self._answers, tee(offer.reactions, len(self._answers)), strict=True):
            theirs = (each for each in reactions if self.tactics[each.who.id].answer is answer)
            yield answer, replace(offer, reactions=theirs)

    def _take_stock(self) -> None:
        for event in self.scene.events:
            if type(event) in NOTED:
                if type(event) is RulingApplied:
                    self.rulings.add(event.ruling)
                elif type(event) is ShieldBroken:
                    self.broken.setdefault(event.item, self.rounds)
                elif type(event) is FellUnconscious:  # who may be up again before the action is over
                    self.fallen.add(event.who)
                elif isinstance(event, (Warned, Cautioned)):
                    self.warnings.add(event.text)
        self.sides = sides = set[str]()
        for who in self.scene.state.combatants.values():
            if who.in_the_fight:
                sides.add(who.side)
            elif not who.left:
                self.fallen.add(who.id)


PLAIN = {"attack": Tactic[Any](lambda scene, who, foe: [Attack(who.id, foe.id)])}


def tactics_of(system: System[Any]) -> Mapping[str, Tactic[Any]]:
    if not system.tactics and "attack" not in system.verbs:
        raise Refusal(f"{system.wording.game} gives no moves to simulate.", "Its System needs `tactics`.")
    return system.tactics or PLAIN


def _worst_hurt_foe(scene: Scene[Any], who: Combatant) -> Combatant:
    """Of the conscious foes, by the share that is left of the pools that fell, then of all. Ties go by joining."""
    foes = [foe for foe in scene.state.combatants.values() if foe.side != who.side and foe.in_the_fight]
    if len(foes) == 1:
        return foes[0]
    wording = scene.system.wording
    pools = [name for name in wording.pools if name not in wording.passing]
    vital = wording.vital or pools

    def health(foe: Combatant) -> tuple[float, float]:
        now = most = vital_now = vital_most = 0
        for name in pools:
            if pool := foe.pools.get(name):
                now, most = now + pool.now, most + pool.max
                if name in vital:
                    vital_now, vital_most = vital_now + pool.now, vital_most + pool.max
        return vital_now / (vital_most or 1), now / (most or 1)

    return min(foes, key=health)


def _getting_ready(scene: Scene[Any], who: Combatant) -> Iterator[Command]:
    """Recover, stand, and take up a weapon: any, with none in hand, and otherwise only the first, from the ground."""
    verbs = scene.system.verbs
    if "stunned" in who.conditions and "recover" in verbs:
        yield Recover(who.id)
    if ("prone" in who.conditions or "kneeling" in who.conditions) and "stand" in verbs:
        yield Stand(who.id)
    if len(who.hands) < len(who.items) and "ready" in verbs:
        whole = [item for item in who.items.values() if item.kind == "weapon" and not item.broken]
        armed = any(item.id in who.hands for item in whole)
        if not armed:
            yield from (Ready(who.id, item.id) for item in whole)
        elif whole[0].on_ground:
            yield Ready(who.id, whole[0].id)
