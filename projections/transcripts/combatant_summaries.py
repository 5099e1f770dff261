"""How each combatant fared."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Literal

from msgspec import Struct

from ... import events
from ...events.entries import Action
from ...events.event_types import Event
from ..players_view import HEALTH_WORDS, WEAR_WORDS
from ..sentences import STANCES
from ..state import PARTY, Combatant, Item
from ..text import roll_call
from ..voice import Voice

Mishap = Literal["break", "fall", "stun", "out", "death"]
"""The gravest comes last."""

MISHAPS: dict[type[Event], Mishap] = {
    events.ShieldBroken: "break",
    events.Stunned: "stun",
    events.KnockedProne: "fall",
    events.FellUnconscious: "out",
    events.Died: "death",
}
ENTRANCES = frozenset({events.Joined, events.Revealed})
HEALTH_MOVES = frozenset(
    {*ENTRANCES, events.Wounded, events.Tired, events.Healed, events.PoolSet}
    | {events.FellUnconscious, events.Died, events.ConditionEnded}
)
SHIELD_MOVES = frozenset({*ENTRANCES, events.DurabilityLost, events.ShieldMended, events.ItemReadied, events.ItemTaken})
NOTABLE = HEALTH_MOVES | SHIELD_MOVES | {*MISHAPS, events.ItemSet, events.ShieldStruck, events.ArmourStruck}

NOT_BLOCKS = (None, "shield-hit")
"""Outcomes in which a shield is the blow's target, and keeps nothing from its bearer."""


class Trace(Struct):
    """One health over the story. `shares` run from 0 to 1, by moment, and `reading` is the newest in words."""

    name: str
    shares: dict[int, float] = {}
    mishaps: list[tuple[int, Mishap]] = []
    reading: str = ""
    exact: bool = True


class Fortune(Struct):
    """`outfit` and `sheet` are as the combatant came in. `stopped` and `taken` are None where they are secret.

    `shields` go by name, so a new shield carries on the line of a broken one of its kind.
    """

    id: str
    health: Trace
    outfit: list[str]
    sheet: list[str]
    shields: dict[str, Trace] = {}
    name: str = ""
    side: str = ""
    secrets: list[str] = []
    out: bool = False
    conditions: list[str] = []
    blocks: int = 0
    stopped: int | None = 0
    taken: int | None = 0


class Fortunes:
    def __init__(self, voice: Voice) -> None:
        self._voice = voice
        self._fortunes: dict[str, Fortune] = {}

    def admit(self, present: Iterable[Combatant]) -> None:
        """Take in those who are already there as the story opens."""
        for who in present:
            if self._voice.sees(who.id):
                fortune = self._fortunes[who.id] = self._entrance(who)
                self._read_health(fortune, who, 0)
                self._read_shield(fortune, who, who.shield, 0)

    def follow(self, action: Action, moment: int) -> None:
        """Take in an action that the voice has just told."""
        voice = self._voice
        for before, event in zip((None, *action.events), action.events, strict=False):
            if type(event) in NOTABLE and voice.tells(event):
                who = voice.state.combatants[getattr(event, "who", "")]
                if who.id not in self._fortunes:
                    self._fortunes[who.id] = self._entrance(who)
                self._note(self._fortunes[who.id], who, event, moment)
                if isinstance(event, events.ShieldStruck):
                    self._block(self._fortunes[who.id], who, event, action.outcome, before)

    def close(self, moment: int) -> list[Fortune]:
        """Everyone who was heard of, as they stand now: the party first, and each side and series together."""
        voice, everyone = self._voice, self._voice.state.combatants
        fortunes = {id: deepcopy(fortune) for id, fortune in self._fortunes.items() if voice.sees(id)}
        for id, fortune in fortunes.items():
            who = everyone[id]
            self._read_health(fortune, who, moment)
            self._read_shield(fortune, who, who.shield, moment)
            for name in fortune.shields.keys() - {voice.item(id, item) for item in who.hands}:
                fortune.shields[name].reading += ", not in hand"
            fortune.health.reading = self._health_in_words(who)
            fortune.name, fortune.side, held = voice.name(id), who.side, voice.conditions(id)
            if not voice.for_players:
                fortune.secrets = [f"alias {who.alias}"] * bool(who.alias) + ["hidden"] * who.hidden
            fortune.conditions = lasting(voice, who) + ["left"] * who.left
            fortune.out = who.left or "dead" in held or "unconscious" in held
            if voice.vague_health(id):
                fortune.stopped = fortune.taken = None
        series: dict[tuple[str, str], list[Fortune]] = {}
        for fortune in sorted(fortunes.values(), key=lambda each: (each.side != PARTY, each.side)):
            series.setdefault((fortune.side, fortune.name.rstrip("0123456789")), []).append(fortune)
        return [fortune for each in series.values() for fortune in each]

    def _entrance(self, who: Combatant) -> Fortune:
        voice = self._voice
        outfit = [voice.item(who.id, item) for item in who.hands]
        if voice.vague_health(who.id):
            return Fortune(who.id, Trace("health"), outfit, [])
        armour = [f"{who.armour_name or 'armour'} {who.armour}"] if who.armour else []
        pools = [
            f"{voice.wording.short(name)} {pool.max}" for name, pool in voice.wording.in_order(who.pools) if pool.max
        ]
        untold = who.assumed | {"init"}
        stats = [f"{name} {value}" for name, value in who.stats.items() if type(value) is int and name not in untold]
        return Fortune(who.id, Trace("health"), outfit + armour, pools + stats)

    def _note(self, fortune: Fortune, who: Combatant, event: Event, moment: int) -> None:
        kind = type(event)
        if kind in HEALTH_MOVES:
            self._read_health(fortune, who, moment)
        if kind in SHIELD_MOVES or kind is events.ItemSet:
            self._read_shield(fortune, who, who.items.get(getattr(event, "item", ""), who.shield), moment)
        if isinstance(event, events.ShieldBroken):
            if trace := fortune.shields.get(self._voice.item(who.id, event.item)):
                trace.mishaps.append((moment, "break"))
        elif kind in MISHAPS:
            fortune.health.mishaps.append((moment, MISHAPS[kind]))
        elif isinstance(event, events.ArmourStruck):
            self._count(fortune, who, stopped=event.stopped)
        elif isinstance(event, events.Wounded):
            self._count(fortune, who, taken=event.amount)

    def _block(
        self,
        fortune: Fortune,
        who: Combatant,
        blow: events.ShieldStruck,
        outcome: str | None,
        before: Event | None,
    ) -> None:
        """A hit that only passes through a shield is no block, unless the shield was put in its way just then."""
        interposed = type(before) is events.BlockAttempted
        if interposed or outcome not in NOT_BLOCKS:
            fortune.blocks += interposed or outcome != "hit"
            self._count(fortune, who, stopped=blow.damage - blow.through)

    def _count(self, fortune: Fortune, who: Combatant, *, stopped: int = 0, taken: int = 0) -> None:
        if not self._voice.vague_health(who.id):
            fortune.stopped = (fortune.stopped or 0) + stopped
            fortune.taken = (fortune.taken or 0) + taken

    def _read_health(self, fortune: Fortune, who: Combatant, moment: int) -> None:
        if word := self._voice.vague_health(who.id):
            _read_word(fortune.health, word, HEALTH_WORDS, moment)
        elif "dead" in self._voice.conditions(who.id):
            fortune.health.shares[moment] = 0
        else:
            wording = self._voice.wording
            pools = [who.pools[name] for name in wording.pools if name in who.pools and name not in wording.passing]
            fortune.health.shares[moment] = sum([pool.now for pool in pools]) / (sum([pool.max for pool in pools]) or 1)

    def _health_in_words(self, who: Combatant) -> str:
        if "dead" in self._voice.conditions(who.id):
            return "dead"
        wording = self._voice.wording
        pools = [(name, pool) for name, pool in wording.in_order(who.pools) if pool.now or name not in wording.passing]
        exact = ", ".join([f"{wording.short(name)} {pool.now}/{pool.max}" for name, pool in pools if pool.max])
        return self._voice.vague_health(who.id) or exact

    def _read_shield(self, fortune: Fortune, who: Combatant, item: Item | None, moment: int) -> None:
        if not item or item.kind != "shield":
            return
        name = self._voice.item(who.id, item.id)
        trace = fortune.shields.setdefault(name, Trace(name))
        if word := self._voice.vague_wear(who.id, item.id):
            _read_word(trace, word, WEAR_WORDS, moment)
        else:
            trace.shares[moment] = item.now / (item.max or 1)
            trace.reading = "broken" if item.broken else f"{item.now}/{item.max}" if item.max > 1 else WEAR_WORDS[-1]


def _read_word(trace: Trace, word: str, scale: tuple[str, ...], moment: int) -> None:
    trace.shares[moment] = scale.index(word) / (len(scale) - 1)
    trace.reading, trace.exact = word, False


def standing(voice: Voice, cast: Iterable[Combatant]) -> str:
    """The party first. Those who stand alike are named together."""
    alike: dict[tuple[str, str], list[str]] = {}
    for who in sorted(cast, key=lambda who: not who.in_party):
        if voice.sees(who.id):
            alike.setdefault((who.side, _reading(voice, who)), []).append(voice.name(who.id))
    return "; ".join([f"{roll_call(names)} {reading}" for (_, reading), names in alike.items()])


def lasting(voice: Voice, who: Combatant) -> list[str]:
    """Someone's conditions, but for those that are over with the next turn."""
    return [voice.wording.at_level(name, who.level(name)) for name in voice.conditions(who.id) if name not in STANCES]


def _reading(voice: Voice, who: Combatant) -> str:
    conditions = voice.conditions(who.id)
    if who.left or "dead" in conditions:
        return "dead" if "dead" in conditions else "gone"
    wording = voice.wording
    if word := voice.vague_health(who.id):
        parts = [word] * ("unconscious" not in conditions)
    else:
        pools = wording.in_order(who.pools)
        lowered = [(name, pool) for name, pool in pools if pool.now < pool.max and name not in wording.passing]
        parts = [f"{wording.short(name)} {pool.now}/{pool.max}" for name, pool in lowered] or [HEALTH_WORDS[-1]]
        parts += [f"{wording.short(name)} {pool.now}" for name, pool in pools if pool.now and name in wording.passing]
    parts += lasting(voice, who)
    if (shield := who.shield) and shield.now < shield.max:
        wear = WEAR_WORDS[0] if shield.broken else voice.vague_wear(who.id, shield.id) or f"{shield.now}/{shield.max}"
        parts.append(f"shield {wear}")
    return ", ".join(parts)
