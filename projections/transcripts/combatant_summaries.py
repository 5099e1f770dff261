"""How each combatant fared: the figures behind a transcript's cast, chart and closing table, and how they stand.

Like a sentence, it takes in only the events that the voice tells, and a word wherever the voice gives one.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from itertools import chain, pairwise
from typing import Literal

from msgspec import Struct, field

from ... import events
from ...events import Action, Event
from ..players_view import HEALTH_WORDS, POOL_MOVES, WEAR_WORDS
from ..sentences import STANCES, is_a_spell_effect, is_a_tally
from ..state import PARTY, Combatant, Item
from ..status import secret_labels
from ..text import counted, listed_briefly
from ..voice import Voice
from .action_result import ActionResult, result_instead

Mishap = Literal["break", "fall", "stun", "out", "death"]
"""The gravest comes last."""
Figure = Literal["blocks", "stopped", "taken", "dealt", "healed"]
Credit = tuple[str, Figure, int]

MISHAPS: dict[type[Event], Mishap] = {
    events.Stunned: "stun",
    events.KnockedProne: "fall",
    events.FellUnconscious: "out",
    events.Died: "death",
}
ENTRANCES = frozenset({events.Joined, events.Revealed})
FALLS_AND_RISES = frozenset({events.FellUnconscious, events.Died, events.ConditionEnded})
HEALTH_MOVES = ENTRANCES | FALLS_AND_RISES | {events.Wounded, events.Tired, events.Healed, events.PoolSet}
TAKING_UP = frozenset({events.ItemSet, events.ItemReadied, events.ItemTaken})
SHIELD_MOVES = ENTRANCES | TAKING_UP | {events.DurabilityLost, events.ShieldMended}
FOLLOWED = (
    HEALTH_MOVES
    | SHIELD_MOVES
    | {*MISHAPS, events.ShieldBroken, events.ShieldStruck, events.ArmourStruck, events.DamagePrevented}
)

NOT_BLOCKS = (None, "shield-hit")
"""Outcomes in which a shield is the blow's target, and keeps nothing from its bearer."""
CLOSING_HEADS = ("Name", "Blocks made", "Damage stopped", "Damage taken", "At the end")


class HealthCurve(Struct):
    """Of a combatant or a shield. `shares` run from 0 to 1, by step, and `reading` is the newest in words."""

    shares: dict[int, float] = {}
    mishaps: list[tuple[int, Mishap]] = []
    reading: str = ""
    exact: bool = True

    def add_word(self, step: int, word: str, scale: tuple[str, ...]) -> None:
        self.shares[step] = scale.index(word) / (len(scale) - 1)
        self.reading, self.exact = word, False


class Summary(Struct):
    """`equipment` and `sheet` are as the combatant came in. Damage and healing are told only if it is `exact`.

    `called` is their name in a sentence. `shields` go by name, so a new shield carries on the line of a broken one of
    its kind.
    """

    id: str
    health: HealthCurve
    equipment: list[str]
    sheet: list[str]
    shields: dict[str, HealthCurve] = {}
    name: str = ""
    called: str = ""
    side: str = ""
    secrets: list[str] = []
    out: bool = False
    conditions: list[str] = []
    totals: Counter[Figure] = field(default_factory=Counter[Figure])
    exact: bool = False

    def side_and_secrets(self) -> str:
        return ", ".join([self.side, *self.secrets])

    def at_the_end(self) -> str:
        shields = [f"{name} {shield.reading}" for name, shield in self.shields.items()]
        return "; ".join([", ".join(dict.fromkeys([self.health.reading, *self.conditions])), *shields])

    def closing_row(self) -> list[str]:
        damage = [str(self.totals["stopped"]), str(self.totals["taken"])] if self.exact else ["?", "?"]
        return [self.name, str(self.totals["blocks"]), *damage, self.at_the_end()]

    def closing_words(self) -> str:
        """The same, for a format that has no tables."""
        tally = [f"{counted(self.totals['blocks'], 'block')} made"] if self.totals["blocks"] else []
        for amount, what in ((self.totals["stopped"], "stopped"), (self.totals["taken"], "taken")):
            if amount and self.exact:
                tally.append(f"{amount} damage {what}")
        return f"{self.at_the_end()}. {', '.join(tally)}." if tally else f"{self.at_the_end()}."


class Summaries:
    """Everyone's, as one encounter is told."""

    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._summaries: dict[str, Summary] = {}
        self._credits: dict[int, list[Credit]] = {}
        """By the action's number, so that a correction can replace one."""

    def admit(self, present: Iterable[Combatant]) -> None:
        """Take in those who are already there as the story opens."""
        for who in present:
            if self._voice.sees(who.id):
                summary = self._summaries[who.id] = self._entrance(who)
                self._read_health(summary, who, 0)
                self._read_shield(summary, who, who.shield, 0)

    def follow(self, action: Action, result: ActionResult | None, step: int) -> None:
        """Take in an action that the voice has just told."""
        for before, event in pairwise((None, *action.events)):
            if event and type(event) in FOLLOWED and self._voice.tells(event):
                self._note(event, step, before, action.outcome)
        credits = self._credits.setdefault(action.number, [])
        if result and not action.instead:
            credits += _credits(result)
        for right in action.instead:
            if right.number in self._credits:
                instead = result_instead(self._voice, right)
                self._credits[right.number] = list(_credits(instead)) if instead else []

    def close(self, step: int) -> list[Summary]:
        """Everyone who was heard of, as they stand now: the party first, and each side and series together."""
        voice = self._voice
        by_id = {id: deepcopy(summary) for id, summary in self._summaries.items() if voice.sees(id)}
        for who, figure, points in chain.from_iterable(self._credits.values()):
            if who in by_id:
                by_id[who].totals[figure] += points
        summaries = list(by_id.values())
        for summary in summaries:
            who = voice.state.combatants[summary.id]
            self._read_health(summary, who, step)
            self._read_shield(summary, who, who.shield, step)
            for name in summary.shields.keys() - {voice.item(who.id, item) for item in who.hands}:
                summary.shields[name].reading += ", not in hand"
            summary.health.reading = _health_in_words(voice, who)
            summary.name, summary.called = voice.label(who.id), voice.name(who.id)
            summary.side, summary.exact = who.side, voice.knows(who.id)
            summary.secrets = [] if voice.for_players else secret_labels(who.alias, who.hidden)
            summary.conditions = _lasting_conditions(voice, who) + (["left"] if who.left else [])
            summary.out = who.left or not {"dead", "unconscious"}.isdisjoint(voice.conditions(who.id))
        series: dict[tuple[str, str], list[Summary]] = {}
        for summary in sorted(summaries, key=lambda each: (each.side != PARTY, each.side)):
            series.setdefault((summary.side, summary.name.rstrip("0123456789")), []).append(summary)
        return [summary for each in series.values() for summary in each]

    def _entrance(self, who: Combatant) -> Summary:
        wording = self._voice.wording
        sheet = [f"{wording.short(name)} {pool.max}" for name, pool in wording.health(who.pools) if pool.max]
        return Summary(who.id, HealthCurve(), self._voice.equipment(who.id), sheet if self._voice.knows(who.id) else [])

    def _note(self, event: Event, step: int, before: Event | None, outcome: str | None) -> None:
        who, kind = self._voice.state.combatants[getattr(event, "who", "")], type(event)
        if who.id not in self._summaries:
            self._summaries[who.id] = self._entrance(who)
        summary, exact = self._summaries[who.id], self._voice.knows(who.id)
        if isinstance(event, POOL_MOVES) and event.pool not in self._voice.wording.pools:
            return
        if kind in HEALTH_MOVES:
            self._read_health(summary, who, step)
        if kind in SHIELD_MOVES:
            self._read_shield(summary, who, who.items.get(getattr(event, "item", ""), who.shield), step)
        if kind in MISHAPS:
            summary.health.mishaps.append((step, MISHAPS[kind]))
        elif isinstance(event, events.ShieldBroken):
            if shield := summary.shields.get(self._voice.item(who.id, event.item)):
                shield.mishaps.append((step, "break"))
        elif isinstance(event, events.ArmourStruck) and exact:
            summary.totals["stopped"] += event.stopped
        elif isinstance(event, events.DamagePrevented):
            summary.totals["blocks"] += 1
            summary.totals["stopped"] += event.amount
        elif isinstance(event, events.ShieldStruck):
            # A hit that only passes through a shield is no block, unless the shield was put in its way just then.
            interposed = type(before) is events.BlockAttempted
            if interposed or outcome not in (*NOT_BLOCKS, "hit"):
                summary.totals["blocks"] += 1
            if exact and (interposed or outcome not in NOT_BLOCKS):
                summary.totals["stopped"] += event.damage - event.through

    def _read_health(self, summary: Summary, who: Combatant, step: int) -> None:
        if word := self._voice.vague_health(who.id):
            summary.health.add_word(step, word, HEALTH_WORDS)
        elif "dead" in self._voice.conditions(who.id):
            summary.health.shares[step] = 0
        else:
            wording = self._voice.wording
            pools = [pool for name, pool in wording.health(who.pools) if name not in wording.passing]
            summary.health.shares[step] = sum([pool.now for pool in pools]) / (sum([pool.max for pool in pools]) or 1)

    def _read_shield(self, summary: Summary, who: Combatant, item: Item | None, step: int) -> None:
        if not item or item.kind != "shield":
            return
        curve = summary.shields.setdefault(self._voice.item(who.id, item.id), HealthCurve())
        if word := self._voice.vague_wear(who.id, item.id):
            curve.add_word(step, word, WEAR_WORDS)
        else:
            curve.shares[step] = item.now / (item.max or 1)
            health = f"{item.now}/{item.max}" if item.max > 1 else "whole"
            curve.reading = "broken" if item.broken else health


def _credits(result: ActionResult) -> Iterator[Credit]:
    for who, points in result.dealt.items():
        yield who, "dealt", points
    for who, points in result.lost().items():
        yield who, "taken", points
    for ward in result.wards:
        yield ward.who, "blocks", 1
    if result.healed:
        yield result.actor, "healed", result.healed


def how_they_stand(voice: Voice, combatants: Iterable[Combatant]) -> str:
    """In a line, the party first. Those who stand alike are named together."""
    alike: dict[tuple[str, str], list[str]] = {}
    for who in sorted(combatants, key=lambda who: not who.in_party):
        if voice.sees(who.id):
            alike.setdefault((who.side, _what_is_amiss(voice, who)), []).append(voice.label(who.id))
    return "; ".join([f"{listed_briefly(names)} {reading}" for (_, reading), names in alike.items()])


def _what_is_amiss(voice: Voice, who: Combatant) -> str:
    wording, conditions = voice.wording, voice.conditions(who.id)
    if who.left or "dead" in conditions:
        return "dead" if "dead" in conditions else "gone"
    if "unconscious" in conditions:
        return "dying" if "dying" in conditions else "unconscious"
    if word := voice.vague_health(who.id):
        parts = [word]
    else:
        pools = wording.health(who.pools)
        lowered = [(name, pool) for name, pool in pools if pool.now < pool.max and name not in wording.passing]
        parts = [f"{wording.short(name)} {pool.now}/{pool.max}" for name, pool in lowered] or ["unhurt"]
        parts += [f"{wording.short(name)} {pool.now}" for name, pool in pools if pool.now and name in wording.passing]
    parts += _lasting_conditions(voice, who)
    if (shield := who.shield) and shield.now < shield.max:
        wear = "broken" if shield.broken else voice.vague_wear(who.id, shield.id) or f"{shield.now}/{shield.max}"
        parts.append(f"shield {wear}")
    return ", ".join(parts)


def _health_in_words(voice: Voice, who: Combatant) -> str:
    if "dead" in voice.conditions(who.id):
        return "dead"
    wording = voice.wording
    pools = [(name, pool) for name, pool in wording.health(who.pools) if pool.now or name not in wording.passing]
    exact = ", ".join([f"{wording.short(name)} {pool.now}/{pool.max}" for name, pool in pools if pool.max])
    return voice.vague_health(who.id) or exact


def _lasting_conditions(voice: Voice, who: Combatant) -> list[str]:
    """Without those that are over with the next turn, or that go without saying."""
    held = voice.conditions(who.id)
    untold = (*STANCES, "prone") if "unconscious" in held else STANCES
    told = [name for name in held if not (name in untold or is_a_tally(name) or is_a_spell_effect(voice, name))]
    return [voice.wording.at_level(name, who.level(name)) for name in told]
