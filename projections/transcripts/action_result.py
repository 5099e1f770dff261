"""What an action came to, as far as the voice may say: who was hurt, healed or shielded, by whom, and who saved."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import pairwise
from typing import TypeVar

from msgspec import Struct

from ... import events
from ...events.entries import Action
from ...events.event_types import Event, Tone
from ..rolls import Total, as_outcome, damage_rolled, deed_of, die_of, is_headline, reaction_to, total_of
from ..state import is_down
from ..voice import Sentence, Voice

E = TypeVar("E", bound=Event)

ROUTINE_SAVES = ("death save", "concentration save")
"""Only what comes of these is told."""
SHARES = {"critical-success": 0, "success": 0.5, "failure": 1, "critical-failure": 2}
"""Of the damage rolled, as the players would reckon it from each result of a save."""
HIT_OR_MISS = ("hit", "miss")
OVERKILL = re.compile(r" is dealt (\d+) in all$")


class Save(Struct, gc=False):
    """It is told where its `event` stands. A `rescue` made a success of it."""

    who: str
    result: str
    event: Event | None = None
    total: Total | None = None
    rescue: events.AbilityUsed | None = None


class ActionResult:
    """Of the action that the `voice` has just been through, and of which it tells the events `told`.

    `actor` did the deed, or is named with --by, and `rolled` is their damage by type. `target` is whom they attacked,
    if it was one attack. `landed` and `stopped` are the points that got through to each victim and that did not, where
    the voice may say. `dealt` is by each dealer. `health_before` has the voice's word for each, where it may not.
    """

    def __init__(self, voice: Voice, told: Sequence[Event], health_before: Mapping[str, str]) -> None:
        self.voice, self.told, self.health_before = voice, told, health_before
        self.command, self.outcome = voice.action.command, voice.action.outcome or ""
        self.headline = next(filter(is_headline, told), None)
        self.is_a_rest = events.Rested in map(type, told)
        self.wounds: dict[str, list[events.Wounded | events.Unharmed]] = {}
        self.heals: dict[str, list[events.Healed]] = {}
        self.landed, self.stopped = defaultdict[str, int](int), defaultdict[str, int](int)
        self._count_points()

        self.deed: Sequence[Event] = ()
        self.actor = ""
        if self.headline:
            self.deed, self.actor = deed_of(voice.action), self.command.actor
        elif self.is_by_hand and not {*self.wounds, *self.heals}.isdisjoint(self.command.all_targets):
            self.deed, self.actor = voice.action.events, getattr(self.command, "by", "")
        self.rolled = damage_rolled(voice, self.deed, self.actor) if self.actor else {}
        checks = [each for each in self.deed if type(each) is events.Checked]
        self.attack_checks = [check for check in checks if check.result.endswith(HIT_OR_MISS)]
        self.target = self._attacked()
        self._is_shared_out = not self.target and (bool(self.attack_checks) or self._has_darts())
        """Then each target takes only a part of what was rolled, as of rays or darts."""
        if self._is_shared_out and not all(map(voice.sees, self.command.all_targets)):
            self.rolled = {}  # It would pass for what the others took.
        self.saves = self._saves()
        self.wards = self._wards()
        self.dealt = self._dealt() if self.wounds else {}
        self.healed = self._healed() if self.heals else 0

    @property
    def is_by_hand(self) -> bool:
        return hasattr(self.command, "amount")

    @property
    def is_only_healing(self) -> bool:
        is_worded = type(self.headline) is events.Fact
        return bool(self.actor and self.heals) and not (self.wounds or self.outcome or is_worded)

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.told if type(event) is kind]

    def said_of(self, who: str, words: str, tone: Tone = "plain") -> Sentence:
        name = self.voice.name(who)
        return Sentence(f"{name} {words}.", tone, subject=name)

    def health(self, who: str) -> str:
        """The voice's word for it now, unless a fall or a death says more."""
        return "" if is_down(self.voice.conditions(who)) else self.voice.vague_health(who)

    def inner_pool(self, who: str) -> str:
        """The short name of the pool that took their wound, if that is not the one which blows usually meet."""
        wording = self.voice.wording
        pools = {each.pool for each in self.wounds[who] if type(each) is events.Wounded}
        is_usual = len(pools) != 1 or not pools.isdisjoint((next(iter(wording.pools)), *wording.passing))
        return "" if is_usual or not self.voice.knows(who) else wording.short(pools.pop())

    def _wards(self) -> list[events.AbilityUsed]:
        """The abilities that the target's side used against an attack which then missed."""
        if not (self.target and self.outcome.endswith("miss")):
            return []
        everyone = self.voice.state.combatants
        used = [each for each in self.each(events.AbilityUsed) if each.who != self.actor]
        return [each for each in used if everyone[each.who].side == everyone[self.target].side]

    def _dealt(self) -> dict[str, int]:
        """To other sides. The players count what was rolled, since what was really lost would show the defences."""
        everyone, dealt = self.voice.state.combatants, defaultdict[str, int](int)
        unknown: dict[str, set[str]] = {}
        for who, wounds in self.wounds.items():
            for wound in wounds:
                dealer = wound.by if type(wound) is events.Wounded else self.actor
                if dealer not in everyone or everyone[dealer].side == everyone[who].side:
                    continue
                if not self.voice.knows(who):
                    unknown.setdefault(dealer, set()).add(who)
                elif type(wound) is events.Wounded:
                    dealt[dealer] += wound.amount
        for dealer, victims in unknown.items():
            dealt[dealer] += self._rolled_at(dealer, victims)
        return dealt

    def _rolled_at(self, dealer: str, victims: set[str]) -> int:
        """An area's damage counts for each victim, as their save leaves it."""
        if dealer == self.actor:
            whole = sum(self.rolled.values())
        elif any(die.who == dealer for die in self.each(events.Rolled)):
            whole = sum(damage_rolled(self.voice, self.voice.action.events, dealer).values())
        else:
            return 0
        if dealer == self.actor and (self.target or self._is_shared_out):
            return whole
        shares = {save.who: SHARES[save.result] for save in self.saves}
        return sum([int(whole * shares.get(who, 1)) for who in victims])

    def _has_darts(self) -> bool:
        return any(type(each) is events.Reckoned and "darts" in dict(each.terms) for each in self.deed)

    def lost(self) -> dict[str, int]:
        """What each really lost, where the voice may say."""
        return {
            who: sum([each.amount for each in wounds if type(each) is events.Wounded])
            for who, wounds in self.wounds.items()
            if self.voice.knows(who)
        }

    def _healed(self) -> int:
        known = [each for who, heals in self.heals.items() if self.voice.knows(who) for each in heals]
        return sum([each.amount for each in known]) if self.actor else 0

    def _count_points(self) -> None:
        voice = self.voice
        for event in self.told:
            if type(event) is events.Wounded and event.pool in voice.wording.pools:
                self.wounds.setdefault(event.who, []).append(event)
                self.landed[event.who] += event.amount if voice.knows(event.who) else 0
            elif type(event) is events.Unharmed:
                self.wounds.setdefault(event.who, []).append(event)
            elif type(event) is events.Healed and event.pool in voice.wording.pools:
                self.heals.setdefault(event.who, []).append(event)
            elif type(event) is events.ShieldStruck and voice.knows(event.who):
                self.stopped[self.command.sole_target or event.who] += event.damage - event.through
            elif type(event) is events.ArmourStruck:
                self.stopped[event.who] += event.stopped
            elif type(event) is events.DamagePrevented:
                self.stopped[event.target] += event.amount
        # A wound holds only the points that were left to lose, and the remark after it the whole blow.
        for wound, remark in pairwise(voice.action.events if self.wounds else ()):
            whole = type(remark) is events.Remarked and OVERKILL.search(remark.text)
            if whole and type(wound) is events.Wounded and self.landed[wound.who]:
                self.landed[wound.who] = max(self.landed[wound.who], int(whole[1]))

    def _attacked(self) -> str:
        """With a weapon, or with a spell or an ability that makes one attack."""
        if type(self.headline) is events.Attacked:
            return "" if self.headline.manner == "disarm" else self.headline.target
        if isinstance(self.headline, (events.SpellCast, events.AbilityUsed)) and self.outcome.endswith(HIT_OR_MISS):
            own = [check for check in self.attack_checks if check.who == self.actor]
            return self.headline.target if len(own) < 2 else ""
        return ""

    def _saves(self) -> list[Save]:
        """A result that was recorded after the check, or is the action's outcome, has the last word."""
        saves: list[Save] = []
        unsettled: Save | None = None
        for event in self._save_events():
            if isinstance(event, events.Checked):
                unsettled = Save(event.who, as_outcome(event.result), event, total_of(self.voice, event))
                saves.append(unsettled)
            elif unsettled and unsettled.who == event.who:
                self._settle(unsettled, as_outcome(event.detail))
                unsettled = None
            else:
                saves.append(Save(event.who, as_outcome(event.detail), event))
        if saves and self.headline and reaction_to(self.voice.action) == "save":
            self._settle(saves[0], self.outcome)
        halved = [who for who in getattr(self.command, "half", ()) if who in self.wounds]
        return [save for save in saves if save.result in SHARES] + [Save(who, "success") for who in halved]

    def _settle(self, save: Save, result: str) -> None:
        if save.result.endswith("failure") and result.endswith("success"):
            save.rescue = next((used for used in self.each(events.AbilityUsed) if used.who == save.who), None)
        save.result = result

    def _save_events(self) -> Iterator[events.Checked | events.Fact]:
        """Everyone sees how a target's save went, though they may not hear the total."""
        voice = self.voice
        for event in voice.action.events:
            if type(event) is events.Checked and event.what.endswith("save") and event.what not in ROUTINE_SAVES:
                die = die_of(voice, event)
                is_a_targets = die and die.name == "save" and event.who in self.command.all_targets
                is_the_deed = self.headline and event.who == self.actor and event.who not in self.command.all_targets
                if voice.sees(event.who) and not is_the_deed and (is_a_targets or total_of(voice, event)):
                    yield event
            elif type(event) is events.Fact and is_a_save_result(event) and voice.tells(event):
                yield event


def is_a_save_result(fact: events.Fact) -> bool:
    return fact.kind == "roll-result" and "save" in fact.text


def result_instead(voice: Voice, right: Action) -> ActionResult | None:
    """Of an action as a correction says it should have gone, unless it is of an encounter whose foes have gone."""
    involved = {right.command.actor, *[getattr(event, "who", "") for event in right.events]} - {""}
    voice = copy(voice)
    if involved <= voice.state.combatants.keys() and voice.hears(right):
        return ActionResult(voice, list(filter(voice.tells, right.events)), {})
    return None
