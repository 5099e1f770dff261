"""What a rewind comes to for those in the fight: who falls or lives, whose actions go, and whose turns were missed."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ... import events
from ...events.entries import Action
from ...projections.state import Combatant, State
from ...projections.text import capital, counted, listed, numbered
from ...projections.timeline import starts_a_round
from ..commands.grammar import Grammar
from ..commands.quoting import join
from ..commands.write import write
from .falls import FALLS
from .in_words import deed_in_words
from .kept_dice import new_dice

MOST_RETARGETS = 10


class Pair(Struct, frozen=True, gc=False):
    old: Action | None
    new: Action | None


class When(Struct, frozen=True):
    encounter: int
    round: int
    action: int


class Retarget(Struct, frozen=True):
    """The `line` aims a void action at `target`, who still stood on the same side."""

    number: int
    target: str
    line: str


class Summary:
    """It is shown the edit, and then each later action. With none, it has nothing to say."""

    def __init__(self, grammar: Grammar, start: State) -> None:
        self._grammar = grammar
        self._old = self._new = start
        self._falls = defaultdict[tuple[str, type, bool], list[When]](list)
        """By whose they are, their event, and whether they are the new timeline's."""
        self._missed = defaultdict[str, list[When]](list)
        self._no_target = defaultdict[str, list[int]](list)
        self._cannot_act = defaultdict[str, list[int]](list)
        self._void: dict[int, str] = {}
        self._back: list[int] = []
        self._dice: dict[int, int] = {}
        self.retargets: list[Retarget] = []

    def note(self, pair: Pair, old: State, new: State, *, edited: bool) -> None:
        """The states are those that follow it."""
        if not edited and pair.old and pair.new and pair.old is not pair.new:
            self._note_later(pair.old, pair.new)
        if starts_a_round(pair.new):
            self._note_missed(ended=True)
        self._note_falls(self._old, pair.old, is_new=False)
        self._note_falls(self._new, pair.new, is_new=True)
        self._old, self._new = old, new

    @property
    def drastic(self) -> bool:
        """Whether it changes who falls or dies, makes a later action void or brings one back, or needs a new die."""
        counts = {key: len(whens) for key, whens in self._falls.items()}
        falls_differ = any(count != counts.get((id, kind, not is_new)) for (id, kind, is_new), count in counts.items())
        return bool(falls_differ or self._void or self._back or self._dice)

    @cached_property
    def sentences(self) -> list[str]:
        self._note_missed(ended=False)
        return [capital(f"{text}.") for text in self._tell()]

    def _note_falls(self, state: State, action: Action | None, *, is_new: bool) -> None:
        if not action or set(map(type, action.events)).isdisjoint(FALLS):
            return
        when = When(state.encounter, state.round, action.number)
        for event in action.events:
            if type(event) is events.RoundStarted:
                when = replace(when, round=event.round)
            elif isinstance(event, FALLS):
                self._falls[event.who, type(event), is_new].append(when)

    def _note_missed(self, *, ended: bool) -> None:
        """A turn is missed by one who was not there to take it, once it or its round has `ended`."""
        for id, who in self._new.combatants.items():
            then = self._old.combatants.get(id)
            was_away = not then or not (then.in_the_fight or then.deeds)
            if was_away and who.in_the_fight and not who.deeds and (ended or who.turn == "over"):
                self._missed[id].append(When(self._new.encounter, self._new.round, 0))

    def _note_later(self, old: Action, new: Action) -> None:
        if dice := new_dice(old, new):
            self._dice[new.number] = len(dice)
        if old.void and not new.void:
            self._back.append(new.number)
        if old.void or not new.void:
            return
        self._void[new.number] = deed_in_words(self._grammar, self._new, new, aimed=False)
        actor, target = (self._new.combatants.get(id) for id in (new.command.actor, new.command.sole_target))
        if actor and not actor.conscious:
            self._cannot_act[actor.id].append(new.number)
        elif target and "dead" in target.conditions:
            self._no_target[target.id].append(new.number)
            if len(self.retargets) < MOST_RETARGETS:
                self._suggest_a_target(new, target)

    def _suggest_a_target(self, action: Action, dead: Combatant) -> None:
        allies = (who for who in self._new.combatants.values() if who.side == dead.side and who.in_the_fight)
        if other := next((who for who in allies if who.id != action.command.actor), None):
            command = self._grammar.typed(action.command)
            aim = {"target": other.id} if hasattr(command, "target") else {"targets": (other.id,)}
            words = write(replace(command, **aim), self._grammar, self._new)
            self.retargets.append(
                Retarget(action.number, other.name, join(["amend", str(action.number), "--as", words]))
            )

    def _tell(self) -> Iterator[str]:
        told: set[int] = set()
        for id, who in self._new.everyone().items():
            if not (fate := [*self._fate(who), *self._turns_missed(id)]):
                continue
            own, aimed = self._cannot_act.get(id, []), self._no_target.get(id, [])
            told.update(own, aimed)
            sentence = f"{who.name} {listed([*fate, f'cannot act in {numbered(own)}'] if own else fate)}"
            match aimed:
                case []:
                    yield sentence
                case [number]:
                    yield f"{sentence}, so {self._void[number]} in #{number} has no target"
                case _:
                    yield f"{sentence}, so {numbered(aimed)} have no target"
        if others := [number for number in self._void if number not in told]:
            what = f"{self._void[others[0]]} in " if len(others) == 1 else ""
            yield f"{what}{numbered(others)} can no longer happen"
        if self._back:
            yield f"{numbered(self._back)} can happen after all"
        if self._dice:
            count = sum(self._dice.values())
            yield f"it takes {count} new {'die' if count == 1 else 'dice'}, in {numbered(list(self._dice))}"

    def _fate(self, who: Combatant) -> Iterator[str]:
        fell, falls, died, dies = (
            self._falls.get((who.id, kind, is_new), []) for kind in FALLS for is_new in (False, True)
        )
        yield from self._compared("falls", fell, falls, moot=bool(dies) and len(falls) < len(fell))
        if len(dies) < len(died):
            wording = self._grammar.wording
            pools = [f"{who.pools[name].now} {wording.short(name)}" for name in wording.vital if name in who.pools]
            over = f" encounter {died[-1].encounter}" if died[-1].encounter < self._new.encounter else ""
            yield f"now survives{over} with {listed(pools)}" if pools else f"now survives{over}"
        else:
            yield from self._compared("dies", died, dies)

    def _compared(self, verb: str, old: list[When], new: list[When], *, moot: bool = False) -> Iterator[str]:
        gone, added = [when for when in old if when not in new], [when for when in new if when not in old]
        if added and len(old) == len(new):
            if self._rounds(added[:1]) == self._rounds(gone[:1]):
                yield f"now {verb} in #{added[0].action} and not #{gone[0].action}"
            else:
                yield f"now {verb} in {self._rounds(added[:1])} and not {self._rounds(gone[:1])}"
        elif added:
            yield f"now {verb} in {self._rounds(added)}"
        elif gone and not moot:
            yield f"no longer {verb} in {self._rounds(gone)}"

    def _turns_missed(self, id: str) -> Iterator[str]:
        if missed := self._missed.get(id):
            yield f"has missed {counted(len(missed), 'turn')}, in {self._rounds(missed)}"

    def _rounds(self, whens: list[When]) -> str:
        """Those of the first one's encounter."""
        encounter, word = whens[0].encounter, self._grammar.wording.round
        rounds = list(dict.fromkeys([when.round for when in whens if when.encounter == encounter]))
        unbroken = len(rounds) > 2 and rounds[-1] - rounds[0] == len(rounds) - 1
        numbers = f"{rounds[0]} to {rounds[-1]}" if unbroken else listed(list(map(str, rounds)))
        of = f" of encounter {encounter}" if encounter < self._new.encounter else ""
        return f"{word if len(rounds) == 1 else f'{word}s'} {numbers}{of}"
