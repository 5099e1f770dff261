"""Keeping each weapon that an action names that weapon, while the actions before it change.

A weapon's id is its place in the list that handed it out, so an amended list can give the id to another.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec.structs import replace

from ...events.entries import Action
from ...events.event_types import ItemSet
from ...projections.state import State
from ..commands.grammar import Grammar

Handout = tuple[str, str, int]
"""Whom it was handed to, its name, and how many of that name they were handed before."""


class Weapons:
    """The weapons that are handed out after `start`: by the `old` actions, and by the `new` as they are judged."""

    def __init__(self, grammar: Grammar, start: State, old: Sequence[Action]) -> None:
        self.grammar, self.start, self.old = grammar, start, old
        self.new: list[Action] = []
        self._words = {
            name: [word for word in verb.words if word.kind == "item" and not word.many]
            for name, verb in grammar.verbs.items()
        }
        self._now, self._read = _Handouts(start), 0

    @cached_property
    def _then(self) -> dict[str, Handout]:
        return {id: weapon for weapon, id in _Handouts(self.start).read(self.old).items()}

    def kept(self, state: State, action: Action) -> Action:
        """The action with today's ids. A weapon that is not there any more goes by its name, until it is back."""
        ids: dict[str, str] = {}
        for word in self._words.get(self.grammar.verb_name(action.command), ()):
            id = getattr(action.command, word.field, "")
            if id and id not in word.choices:
                owner = getattr(action.command, word.owner, "")
                weapon = self._then.get(id) if "." in id and id[0].isdigit() else (owner, id, 0)
                if weapon and (now := self._id(state, weapon, owner)) != id:
                    ids[word.field] = now
        if not ids:
            return action
        return replace(action, command=self.grammar.stored(replace(self.grammar.typed(action.command), **ids)))

    def _id(self, state: State, weapon: Handout, owner: str) -> str:
        ids, self._read, name = self._now.read(self.new[self._read :]), len(self.new), weapon[1]
        if weapon in ids:
            return ids[weapon]
        who = state.combatants.get(owner)
        items = [*who.holding, *who.items.values()] if who else []
        return next((item.id for item in items if item.name == name), name)


class _Handouts:
    def __init__(self, start: State) -> None:
        self.ids: dict[Handout, str] = {}
        self._seen = {id for who in start.combatants.values() for id in who.items}
        self._counts = Counter[tuple[str, str]]()

    def read(self, actions: Iterable[Action]) -> dict[Handout, str]:
        """The id of each weapon so far."""
        for event in (event for action in actions for event in action.events if type(event) is ItemSet):
            if event.kind == "weapon" and event.item not in self._seen:
                weapon = event.who, event.name, self._counts[event.who, event.name]
                self._seen.add(event.item)
                self._counts[event.who, event.name] += 1
                self.ids[weapon] = event.item
        return self.ids
