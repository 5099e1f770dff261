"""Applying to today's fight the difference between what some actions did and what they should have done."""

from collections.abc import Iterable, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ... import events
from ...events.commands import Condition, Correct
from ...events.entries import Action
from ...projections.evolve import CONDITIONS, JOINING, fold, gaining
from ...projections.state import Combatant, Held, State
from ...projections.text import listed
from ...projections.timeline import split_deed
from ..kit.scene import Scene
from .aged_conditions import aged
from .falls import DOWN, OUT, UP, Fall, falls_in, falls_of, lost_to_death_rolls, standing, standing_with, without_falls
from .past import Past, Played
from .points import Points
from .sheet_changes import NotNow, SheetChange, change_sheet, move_items

OWN_EVENTS: dict[str, Any] = {name: kind for kind, name in CONDITIONS.items()}


class Mistake(Struct, frozen=True):
    """The events to compare, `old` and `new`, each from the state `met`. The `rest` of the old ones came after."""

    played: Played
    met: State
    old: Action
    new: Action
    rest: Action


class Today:
    """Records in the scene of a correction all that it comes to."""

    def __init__(self, scene: Scene[Any], past: Past) -> None:
        self.scene, self.rules, self.past = scene, scene.rules, past
        self.down = (*DOWN, *scene.system.dying)
        self.points: dict[str, Points] = {}

    def apply(self, mistakes: Sequence[Mistake]) -> None:
        state, first = self.scene.state, mistakes[0].played
        for event in [event for each in mistakes for event in each.new.events if type(event) is events.AbilityStored]:
            if not event.who:
                self.scene.stored(event.section, event.name)
            elif event.who in state.combatants:
                self.scene.record(event)
        before = state.copy()
        changes = [SheetChange(fold([each.old], each.met), fold([each.new], each.met)) for each in mistakes]
        for mistake, change in zip(mistakes, changes, strict=True):
            joining = type(mistake.new.command) in JOINING
            for who, was, should in change.among(state):
                change_sheet(self.scene, who, was, should, joining=joining)
                self._points_of(who.id).count(was, should, mistake.new, joining=joining)
        self._name_the_absent(changes)
        for left in self.past.left_over(first.action.number):
            if left.who in state.combatants:
                self._points_of(left.who).offset(left)
        touched = [who for who in state.combatants.values() if who.id in self.points]
        for who in touched:
            self._get_up(who, mistakes, changes)
        for who in touched:
            self.points[who.id].apply()
        for mistake, change in zip(mistakes, changes, strict=True):
            self._carry_over(mistake, change, before)
        for who in touched:
            if not self._is_down_anyway(who, mistakes[-1], changes[-1]):
                self._settle(who, before.combatants[who.id])
        if len(mistakes) == 1:
            self._name_the_bounds(before, first)

    def _points_of(self, id: str) -> Points:
        return self.points.setdefault(id, Points(self.scene, self.scene[id]))

    def _name_the_bounds(self, before: State, played: Played) -> None:
        for id, name in self.past.bounds_reached(played.next):
            if id in self.points and before.combatants[id].pools.get(name) != self.scene[id].pools.get(name):
                who, short = self.scene[id].name, self.scene.system.wording.short(name)
                self.scene.record(events.Cautioned(f"{who} has been at 0 or full {short} since. A rewind may differ."))

    def _name_the_absent(self, changes: Sequence[SheetChange]) -> None:
        everyone = self.scene.state.combatants
        absent = {
            who.name: None
            for change in changes
            for who, was, should in change.among(change.should)
            if who.id not in everyone
            and (was.pools, was.items, was.conditions, was.stats)
            != (should.pools, should.items, should.conditions, should.stats)
        }
        if absent and not any(points.gains.total() for points in self.points.values()):
            raise NotNow(f"the encounter with {listed(list(absent))} is over")
        if absent:
            self.scene.warn(f"Nothing changes for {listed(list(absent))}, whose encounter is over.")

    def _get_up(self, who: Combatant, mistakes: Sequence[Mistake], changes: Sequence[SheetChange]) -> None:
        """Undo a fall that one of the actions should not have brought, or that today's numbers no longer bear out."""
        for mistake, change in zip(mistakes, changes, strict=True):
            was, should = change.was.combatants.get(who.id), change.should.combatants.get(who.id)
            fell = any(faller == who.id for faller, _ in falls_in(self.rules, mistake.old))
            if was and should and fell and standing(should) < standing(was):
                self._undo(who, self._falls_since(who, mistake.played.position), should)
                break
        by_numbers = standing_with(self.scene, who, self.points[who.id].pools)
        if by_numbers < min(standing(who), standing_with(self.scene, who, who.pools)):
            falls = self._falls_since(who, min(mistake.played.position for mistake in mistakes))
            from_up = [place for place, fall in enumerate(falls) if fall.before.combatants[who.id].conscious]
            if falls := falls[max(from_up, default=0) :]:
                self._undo(who, falls, falls[0].before.combatants[who.id])

    def _falls_since(self, who: Combatant, position: int) -> list[Fall]:
        return falls_of(self.rules, who.id, self.past.met(position), self.past.actions[position:])

    def _undo(self, who: Combatant, falls: Sequence[Fall], should: Combatant) -> None:
        for name in self.down:
            if (
                name not in should.conditions
                or who.level(name) > should.level(name)
                or (name not in who.conditions and not should.conscious)
            ):
                self._hold(who, name, should.conditions.get(name))
        for fall in reversed(falls):
            for each, was, before in SheetChange(fall.after, fall.before).among(self.scene.state):
                self._change_conditions(each, was, before, fall.before, fall.later, but=self.down)
                move_items(self.scene, each, was, before)
            order = [id for id in fall.before.order if id in self.scene.state.order]
            if fall.after.order != fall.before.order and fall.before.encounter == self.scene.state.encounter:
                place = order.index(who.id)
                self.scene.record(events.OrderMoved(who.id, order[place - 1] if place else order[1], after=place > 0))
        if falls and should.conscious:
            for wound in lost_to_death_rolls(who.id, falls[0].later):
                self.points[who.id].gains[wound.pool] += wound.amount

    def _carry_over(self, mistake: Mistake, change: SheetChange, before: State) -> None:
        """Conditions and items. One whom nothing has befallen since fares just as the action is now judged."""
        unfallen = SheetChange(
            *[fold([without_falls(self.rules, each)], mistake.met) for each in (mistake.old, mistake.new)]
        )
        by_hand = any(
            isinstance(self.rules.grammar.typed(each.command), Condition) for each in (mistake.old, mistake.new)
        )
        later = [mistake.rest, *self.past.actions[mistake.played.next :]]
        for who, was, should in change.among(self.scene.state):
            today, state, but = before.combatants[who.id], change.should, ()
            if not by_hand and (today.pools, today.conditions, who.pools) != (was.pools, was.conditions, should.pools):
                state, but = unfallen.should, self.down
                was, should = unfallen.was.combatants[who.id], state.combatants[who.id]
                if standing(was) == standing(should) and any(was.level(name) != should.level(name) for name in but):
                    self.scene.warn(
                        f"How near {who.name} is to death is left as it is. Only a rewind would judge that."
                    )
            self._change_conditions(who, was, should, state, later, but)
            move_items(self.scene, who, was, should)

    def _change_conditions(
        self,
        who: Combatant,
        was: Combatant,
        should: Combatant,
        state: State,
        later: Sequence[Action],
        but: Sequence[str],
    ) -> None:
        """`should` is from this `state`. A condition that a later action gave or ended is left as that one left it."""
        names = [name for name in {**should.conditions, **was.conditions} if name not in but]
        if not (names := [name for name in names if was.conditions.get(name) != should.conditions.get(name)]):
            return
        later = [action for action in later if type(action.command) is not Correct]
        settled = _conditions_changed(who.id, later)
        for name in sorted(names, key=lambda name: name not in DOWN):
            if name not in settled and not ("dead" in who.conditions and name not in who.conditions):
                held = aged(self.rules, state, who.id, name, later)
                if not held and name in should.conditions and name not in who.conditions:
                    self.scene.remark(f"{who.name} would have been {name}, but no longer")
                self._hold(who, name, held)
                if _ticks(was, name) != _ticks(should, name) and any(map(_passes_time, later)):
                    self.scene.warn(f"What {name} would have dealt or healed since is not counted. A rewind would.")
        for name in {**should.marks, **was.marks}:
            if who.marks.get(name) == was.marks.get(name) != should.marks.get(name):
                self.scene.record(events.Marked(who.id, name, should.marks.get(name, ())))

    def _hold(self, who: Combatant, name: str, held: Held | None) -> None:
        """Nothing more follows from it, since whatever should is among the differences too."""
        scene, old = self.scene, who.conditions.get(name)
        named = [id for each in (held.instances if held else ()) for id in (each.of, each.against) if id]
        if held == old or any(id not in scene.state.combatants for id in named):
            return
        if not held:
            scene.record(events.ConditionEnded(who.id, name, bool(old and old.secret)))
        elif held == Held() and name in OWN_EVENTS:
            scene.record(OWN_EVENTS[name](who.id))
        else:
            has_level = who.level(name) > 1 or held.level > 1 or name in scene.system.wording.levelled
            for index, each in enumerate(held.instances):
                gained = gaining(scene.state, who.id, name, each)
                scene.record(replace(gained, level=each.level if has_level else None, stacks=index > 0))

    def _is_down_anyway(self, who: Combatant, mistake: Mistake, change: SheetChange) -> bool:
        """As one who was put to sleep is, whatever their numbers. Points that they get back do not wake them."""
        should = change.should.combatants.get(who.id)
        if not should or standing(should) != OUT or standing(who) != OUT:
            return False
        later = [mistake.rest, *self.past.actions[mistake.played.next :]]
        return (
            all(standing_with(self.scene, who, pools) == UP for pools in (should.pools, who.pools))
            and "unconscious" not in _conditions_changed(who.id, later)
            and aged(self.rules, change.should, who.id, "unconscious", later) is not None
        )

    def _settle(self, who: Combatant, before: Combatant) -> None:
        """The game's own rule fells or wakes whoever today's numbers say, if nothing above has."""
        was, now = (standing_with(self.scene, who, pools) for pools in (before.pools, who.pools))
        if was != now != standing(who) and (now > was) == (now > standing(who)):
            self.scene.system.settle(self.scene, who, before.pools)
        elif standing(who) < min(now, standing(before)):
            self.scene.system.settle(self.scene, who, {})


def _ticks(who: Combatant, name: str) -> tuple[object, object]:
    held = who.conditions.get(name, Held())
    return held.damage, held.heal


def _passes_time(action: Action) -> bool:
    return any(type(event) in (events.TurnEnded, events.RoundStarted) for event in action.events)


def _conditions_changed(who: str, actions: Iterable[Action]) -> set[str]:
    """By the actions themselves, and not as their turns began or ended."""
    deeds = [event for action in actions for event in split_deed(action)[1] if getattr(event, "who", "") == who]
    return {CONDITIONS.get(type(event)) or getattr(event, "condition", "") for event in deeds}
