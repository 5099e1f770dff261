"""What one seat may know of the fight. All that it is shown or told is made from this, or in the players' voice."""

from collections import Counter
from collections.abc import Container
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from ...events.commands import Command
from ...events.entries import Action, Began, Die
from ...events.event_types import Stat, Warned
from ...events.refusal import Refusal
from ...projections.state import Combatant, Pool, State
from ...projections.status import Card
from ...projections.timeline import Timeline
from ..commands.candidates import Candidates
from ..commands.drafts import Draft, draft
from ..kit.dice import Throw
from ..kit.judge import Judge, status_of
from ..kit.players_view import as_seen
from ..kit.questions import Answers, DieQuestion, Done, Question, attempt
from ..kit.rules import Rules
from .moves import Sheet


class SeatRefusal(Refusal):
    """A refusal that holds nothing but what the seat may know. The words of any other do not reach it."""


class SeatView:
    """Its `state` has no secret in it, and stand-ins for all that is kept back of those outside the party."""

    def __init__(self, rules: Rules[Any], state: State, own: str) -> None:
        seen = as_seen(rules, state, own)
        unseen = {id for id, who in seen.combatants.items() if who.hidden}
        numbers = [key.name for key in rules.system.keys if key.kind == "number" and key.stat and not key.overrides]
        known = {id: _known(who, unseen, numbers, rules.system.wording.pools) for id, who in seen.combatants.items()}
        self.rules, self.state, self.who = rules, replace(seen, combatants=known), known[own]

    @property
    def actor(self) -> Combatant | None:
        """Whose turn it seems to be. A foe's lasts until the next begins, but a player knows when theirs ends."""
        who = self.state.combatants.get(self.state.turn)
        if not who or who.gone:
            return None
        return who if who.turn != "over" or (self.round_goes_on and not who.in_party) else None

    @property
    def round_goes_on(self) -> bool:
        return self.state.turns_kept and any(not who.hidden for who in self.state.waiting())

    def tried(self, command: Command) -> tuple[Command, list[str]]:
        """The command bound, and its warnings as far as its first die. A refusal from here gives nothing away."""
        drafted = draft(self.rules.grammar, self.state, command, {}, 0, 0)
        result = self._attempt(drafted)
        so_far = result.action if isinstance(result, Done) else result.so_far
        events = so_far.events if so_far else ()
        return drafted.action.command, [event.text for event in events if isinstance(event, Warned)]

    def next_throw(self, command: Command, dice: list[Die]) -> Throw | None:
        """What a bound command would roll after these dice, if the fight were as it seems."""
        try:
            result = self._attempt(Draft(Action(0, self.rules.grammar.stored(command), "", 0), dice, ()))
        except Refusal:
            return None
        return result.needed.throw if isinstance(result, DieQuestion) else None

    def _attempt(self, drafted: Draft) -> Done | Question:
        # An ability's `if` may read what only the real sheet of its target has, such as its type.
        drafted = replace(drafted, action=replace(drafted.action, waived=("if",)))
        judge = Judge(self.rules, Timeline(Began("", self.rules.book, "", "table")), "table")
        return attempt(judge, self.state, drafted, Answers.to(drafted, offers=False))

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet(self.rules, self.candidates, self.who)

    def card(self) -> Card:
        status = status_of(self.rules, replace(self.state, order=(self.who.id,)))
        return next(card for card in status.combatants if card.id == self.who.id)

    @cached_property
    def candidates(self) -> Candidates:
        """Of those who are in view and in the fight, foes first. An alias may be the very name of another."""
        present = [who for who in self.state.combatants.values() if not who.hidden and not who.gone]
        named: dict[str, Combatant] = {}
        met = Counter[str]()
        for who in sorted(present, key=lambda who: who.in_party):
            met[who.name] += 1
            named[f"{who.name} ({met[who.name]})" if who.name in named else who.name] = who
        return Candidates(self.rules.grammar, self.state, named)


def _known(who: Combatant, unseen: set[str], numbers: list[str], health: Container[str]) -> Combatant:
    """Which of the game's `numbers` a foe has is kept back too, as are all its words."""
    if who.in_party and not who.hidden:
        return replace(who, notes="", stats={name: _without(unseen, value) for name, value in who.stats.items()})
    in_view = [item for item in who.items.values() if not who.hidden and (item.on_ground or item.id in who.hands)]
    return replace(
        who,
        notes="",
        stats=dict.fromkeys(numbers, 1) | {name: 1 for name, value in who.stats.items() if type(value) is int},
        pools={name: Pool(1, 1) for name in who.pools if name in health},
        armour=0,
        items={item.id: replace(item, now=int(not item.broken), max=1, broken_at=0, rank=None) for item in in_view},
        hands=() if who.hidden else who.hands,
    )


def _without(unseen: set[str], value: Stat) -> Stat:
    return tuple([word for word in value if word not in unseen]) if isinstance(value, tuple) else value
