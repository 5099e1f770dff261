"""What players may see. Every players' transcript and page is built from this file, and from nothing else.

It works from a list of what is allowed, so a new kind of event is kept back until it is named here.
"""

import re
from collections.abc import Callable, Container, Iterable, Mapping
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from .. import events
from ..events.commands import Note, Round
from ..events.entries import Action
from ..events.event_types import Event, Working
from ..events.rulebook import Wording
from .state import PARTY, Combatant, Item, Pool, State, is_down
from .status import Card, ConditionTerms, Figures, ShieldStatus, Status, without_dcs
from .text import SOMEONE
from .timeline import split_by_turn
from .voice import Sentence, Voice

STEM = r"([^-.\s\d]{1,8})[^-.\s\d]*"
"""So much of a word that "concentration" is taken for "concentrating"."""
HEALTH_WORDS = ("down", "near death", "badly hurt", "hurt", "unhurt")
WEAR_WORDS = ("broken", "failing", "battered", "dented", "whole")

OF_ANYONE: frozenset[type[Event]] = frozenset({events.Attacked, events.Reacted, events.SpellCast, events.ItemTaken})
"""Told even of a hidden combatant, as "someone", unless it is done to another who is hidden."""

OF_THE_TABLE: frozenset[type[Event]] = frozenset(
    {events.Noted, events.RoundStarted, events.EncounterBegan, events.Rested}
)

OF_THE_SEEN: frozenset[type[Event]] = frozenset(
    {
        events.Joined,
        events.Left,
        events.Returned,
        events.Revealed,
        events.SideChanged,
        events.Wounded,
        events.Unharmed,
        events.Healed,
        events.GrievouslyInjured,
        events.ArmourDamaged,
        events.Staggered,
        events.KnockedProne,
        events.Stunned,
        events.FellUnconscious,
        events.Died,
        events.ConditionGained,
        events.ConditionEnded,
        events.RecoveryAttempted,
        events.Pushed,
        events.PassOwed,
        events.FreeStrikeWon,
        events.ItemReadied,
        events.ItemStowed,
        events.ItemDropped,
        events.WeaponBroken,
        events.BlockAttempted,
        events.ShieldStruck,
        events.DurabilityLost,
        events.ShieldBroken,
        events.ShieldMended,
        events.ActionsLost,
    }
)

OF_THE_PARTY: frozenset[type[Event]] = frozenset(
    {
        events.PoolSet,
        events.ArmourSet,
        events.Tired,
        events.ItemSet,
        events.BlockSpent,
        events.Rolled,
        events.ArmourStruck,
    }
)
"""Sums, bands and checks are not here: even the party's own hold a foe's numbers."""

POOL_MOVES = (events.Wounded, events.Healed)


def health_word(pools: Mapping[str, Pool], conditions: Container[str], wording: Wording) -> str:
    """It follows the pools whose loss fells. A loss from another of the game's is never worse than "hurt"."""
    if is_down(conditions):
        return "down"
    vital = [pools[name] for name in wording.vital or wording.pools if name in pools]
    now, most = sum([pool.now for pool in vital]), sum([pool.max for pool in vital])
    if now < most:
        return _word(now, most, HEALTH_WORDS)
    lowered = any(pools[name].now < pools[name].max for name in wording.pools if name in pools)
    return "hurt" if lowered else "unhurt"


def wear_word(item: Item | ShieldStatus) -> str:
    return "broken" if item.broken else _word(item.now, item.max, WEAR_WORDS)


def _word(now: int, most: int, words: tuple[str, str, str, str, str]) -> str:
    nothing, a_quarter, a_half, more, whole = words
    if now <= 0:
        return nothing
    if 2 * now <= most:
        return a_quarter if 4 * now <= most else a_half
    return whole if now >= most > 0 else more


def seen_turn(state: State, sees: Callable[[str], bool]) -> str:
    """Whose turn the players take it for, which must be the same with a hidden combatant as without.

    A hidden one's turn already counts as the next's. Once nobody is left, it stays with the last who had it.
    """
    if state.turn and sees(state.turn):
        return state.turn
    if not state.turns_kept:
        return ""
    return next(filter(sees, [*[who.id for who in state.waiting()], *reversed(state.turn_takers)]), "")


def last_seen_turn(state: State) -> str:
    return next((who for who in reversed(state.turn_takers) if not state.combatants[who].hidden), "")


def names_a_secret(die: str, who: Combatant, ended: Iterable[str] = ()) -> bool:
    """A condition's dice are named for it, or for a word of it. These secret ones have just `ended`."""
    secrets = " ".join([*ended, *[name for name, held in who.conditions.items() if held.secret]])
    return bool(secrets) and not set(re.findall(STEM, secrets)).isdisjoint(re.findall(STEM, die))


class Secrets(Struct, frozen=True, gc=False):
    """All of how someone stands today that shapes how their past is told."""

    hidden: bool
    in_party: bool
    alias: str


class PlayersVoice(Voice):
    """Tells a timeline from its start.

    What is secret `today` is secret in the past too, so that a forgotten `hidden=yes`, alias or side can be mended.
    """

    for_players = True

    def __init__(self, wording: Wording, today: State, house_rules: Container[str]) -> None:
        super().__init__(wording, State())
        self.house_rules = house_rules
        self.today = {id: Secrets(who.hidden, who.in_party, who.alias) for id, who in today.everyone().items()}
        self._spilt: set[int] = set()

    def sees(self, who: str) -> bool:
        return not (self.state.combatants[who].hidden or self.today[who].hidden)

    def knows(self, who: str) -> bool:
        return self.sees(who) and self.state.combatants[who].in_party and self.today[who].in_party

    def parts(self, action: Action) -> list[Action]:
        """A hidden combatant's turn would otherwise show in which action a turn's first events came with."""
        return split_by_turn(action)

    def hears(self, action: Action) -> bool:
        effects = [event for event in action.events if not isinstance(event, (Working, events.ConditionEnded))]
        self._spilt = {
            id(event)
            for event, following in pairwise(effects)
            if isinstance(event, POOL_MOVES) and isinstance(following, type(event)) and following.who == event.who
            if following.pool in self.wording.pools
        }
        return super().hears(action) and not action.command.is_secret

    def tells(self, event: Event) -> bool:
        kind = type(event)
        who: str = getattr(event, "who", "")
        if getattr(event, "secret", False) or self.action.command.is_secret:
            return False
        if isinstance(event, events.Fact):
            named = [each for each in (who, event.target) if each]
            in_view = not named or any(map(self.sees, named))
            return in_view if event.seen == "all" else event.seen == "party" and bool(who) and self.knows(who)
        if isinstance(event, events.RulingChanged):
            return event.ruling not in self.house_rules
        if isinstance(event, events.Noted) and type(self.action.command) is not Note:
            return not self._names_the_masked(event.text)
        if isinstance(event, events.RollMade):
            return not who or self.sees(who)
        if isinstance(event, events.AbilityUsed) and (event.joins or not event.target):
            return self.sees(who) and not (event.joins and names_a_secret(event.ability, self.state.combatants[who]))
        if isinstance(event, (events.SpellCast, events.AbilityUsed)) and event.target:
            return any(map(self.sees, (who, event.target, *event.others)))
        if isinstance(event, POOL_MOVES) and event.pool not in self.wording.pools:
            return self.knows(who)
        if isinstance(event, events.DamagePrevented):
            return self.knows(who) and self.knows(event.target)
        if isinstance(event, events.OrderMoved):
            return self.sees(who) and self.sees(event.target)
        if isinstance(event, events.Renamed):
            return self.sees(who) and not self._alias(who)
        if isinstance(event, events.Aliased):
            return self.sees(who) and bool(event.was) and bool(event.alias or not self._alias(who))
        if kind in OF_THE_SEEN:
            # A foe's wound is told once, or it would show where one pool ends and the next begins.
            return self.sees(who) and (id(event) not in self._spilt or self.knows(who))
        if isinstance(event, events.Rolled) and event.personal:
            is_a_house_rules = event.name.partition(":")[0] in self.house_rules
            is_secret = names_a_secret(event.name, self.state.combatants[who], self._secrets_ended())
            return self.knows(who) and not (is_a_house_rules or is_secret)
        if isinstance(event, events.StatSet):
            # Words on a sheet may be the GM's own, such as a true name, or may name a hidden combatant.
            return self.knows(who) and type(event.value) is int
        if kind in OF_THE_PARTY:
            return bool(who) and self.knows(who)
        if kind in OF_ANYONE:
            other: str = getattr(event, "target", "") or getattr(event, "owner", "")
            return self.sees(who) or not other or self.sees(other)
        return kind in OF_THE_TABLE

    def keeps_back(self, who: str, term: str) -> bool:
        """One that is named for a house rule, or a secret condition of theirs or a target's, even one just ended."""
        name, everyone = term.partition(" (")[0], self.state.combatants
        if name in everyone[who].conditions:
            return everyone[who].conditions[name].secret
        involved = (who, *self.action.command.all_targets)
        held = [everyone[id].conditions.get(name) for id in involved if id in everyone]
        return name in self.house_rules or name in self._secrets_ended() or any(each and each.secret for each in held)

    def _secrets_ended(self) -> list[str]:
        return [each.condition for each in self.action.events if type(each) is events.ConditionEnded and each.secret]

    def _names_the_masked(self, text: str) -> bool:
        """A house rule may have written its note before someone in it was hidden, or given an alias."""
        everyone = self.state.combatants.items()
        return any(who.name in text for id, who in everyone if not self.sees(id) or self._alias(id))

    def number(self, action: Action) -> int:
        """None is given: a gap in the numbers would show where something was kept back or undone."""
        return 0

    def whose_turn(self) -> str:
        between_rounds = type(self.action.command) is Round and not self.state.turn
        return "" if between_rounds else seen_turn(self.state, self.sees)

    def signpost(self) -> Sentence | None:
        return None

    def aside(self, action: Action) -> Sentence | None:
        return None

    def label(self, who: str) -> str:
        return (self._alias(who) or super().label(who)) if self.sees(who) else SOMEONE

    def _alias(self, who: str) -> str:
        return self.state.combatants[who].alias or self.today[who].alias

    def item(self, who: str, item: str) -> str:
        return super().item(who, item) if self.sees(who) else ""

    def conditions(self, who: str) -> list[str]:
        return [name for name, held in self.state.combatants[who].conditions.items() if not held.secret]

    def vague_health(self, who: str) -> str:
        them = self.state.combatants[who]
        return "" if self.knows(who) else health_word(them.pools, self.conditions(who), self.wording)

    def vague_wear(self, who: str, item: str) -> str:
        return "" if self.knows(who) else wear_word(self.state.combatants[who].items[item])


class SeenShield(Struct, frozen=True):
    """`health` is there only for the party."""

    name: str
    wear: str
    health: Pool | None


class SeenCard(Struct, frozen=True):
    """`pools` and `figures` are empty but for the party."""

    name: str
    side: str
    left: bool
    health: str
    pools: Mapping[str, Pool]
    shield: SeenShield | None
    conditions: dict[str, int]
    holding: list[str]
    figures: Figures
    terms: dict[str, ConditionTerms]


class SeenStatus(Struct, frozen=True):
    round: int
    turn: str | None
    combatants: list[SeenCard]
    rulebook: str
    rulings: dict[str, str]
    encounter: int
    encounter_name: str


def seen_state(state: State, own: str = "") -> State:
    """With no secret condition, hidden name or hidden turn. A player's `own` combatant is not hidden from them."""
    everyone = {id: replace(who, hidden=False) if id == own else who for id, who in state.combatants.items()}
    turn = seen_turn(state, lambda who: not everyone[who].hidden)
    return replace(state, combatants={id: _as_seen(who) for id, who in everyone.items()}, turn=turn)


def players_status(status: Status, wording: Wording, house_rules: Container[str]) -> SeenStatus:
    """From the status of a `seen_state`, so that no figure on a card is worked out from a secret."""
    cards = [_seen(card, wording) for card in status.combatants if not card.hidden]
    rulings = {name: choice for name, choice in status.rulings.items() if name not in house_rules}
    return SeenStatus(
        status.round, status.turn, cards, status.rulebook, rulings, status.encounter, status.encounter_name
    )


def _as_seen(who: Combatant) -> Combatant:
    held = {name: without_dcs(each) for name, each in who.conditions.items() if not each.secret}
    return replace(who, name=SOMEONE if who.hidden else who.alias or who.name, conditions=held)


def _seen(card: Card, wording: Wording) -> SeenCard:
    exact, shield = card.side == PARTY, card.shield
    terms = {
        name: each if exact else ConditionTerms(each.rounds, each.until, each.of) for name, each in card.terms.items()
    }
    return SeenCard(
        card.name,
        card.side,
        card.left,
        "dead" if "dead" in card.conditions else health_word(card.pools, card.conditions, wording),
        card.pools if exact else {},
        shield and SeenShield(shield.name, wear_word(shield), Pool(shield.now, shield.max) if exact else None),
        card.conditions,
        card.holding,
        card.figures if exact else {},
        {name: each for name, each in terms.items() if each != ConditionTerms()},
    )
