"""One plain sentence for each event, told just after the event has changed the state."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from .. import events
from ..events.event_types import Event, Manner, Response, Tone
from .state import Pool
from .status import ConditionTerms, named, terms_in_words, terms_of
from .text import capital, counted, listed, one, roll_call
from .timeline import encounter_title
from .voice import Sentence, Voice

E = TypeVar("E", bound=Event)
Teller = Callable[[Voice, E], Sentence | None]
SENTENCES: dict[type[Event], Teller[Any]] = {}


def tells(kind: type[E]) -> Callable[[Teller[E]], Teller[E]]:
    def register(teller: Teller[E]) -> Teller[E]:
        SENTENCES[kind] = teller
        return teller

    return register


def simply(kind: type[Event], template: str, tone: Tone = "plain", *, minor: bool = False) -> None:
    def teller(voice: Voice, event: Any) -> Sentence:
        item = voice.item(event.who, event.item) if "{item}" in template else ""
        return Sentence(template.format(who=voice.name(event.who), item=item, event=event), tone, None, minor)

    SENTENCES[kind] = teller


def by_hand(voice: Voice) -> bool:
    """Whether the action is `damage` or `heal`, in the core's form or a game's."""
    return hasattr(voice.action.command, "amount")


def dealt_by(voice: Voice, who: str, joint: str) -> str:
    """Who dealt damage by hand, which no headline says."""
    by: str = getattr(voice.action.command, "by", "")
    dealt = by and by_hand(voice) and who in voice.action.command.all_targets
    return f" {joint} {voice.name(by)}" if dealt else ""


simply(events.Returned, "{who} returns to the fight.")
simply(events.Renamed, "{event.was} is now called {who}.")
simply(events.SideChanged, "{who} now fights for {event.side}.")
simply(events.Hidden, "{who} is hidden from the players.")
simply(events.Revealed, "{who} comes into view.")


@tells(events.Joined)
def joined(voice: Voice, event: events.Joined) -> Sentence:
    alias = [f"alias {event.alias}"] * bool(event.alias and not voice.for_players)
    terms = ", ".join([event.side, *alias, *["hidden"] * event.hidden])
    return Sentence(f"{voice.name(event.who)} joins the fight ({terms}).")


@tells(events.Aliased)
def aliased(voice: Voice, event: events.Aliased) -> Sentence:
    name = voice.name(event.who)
    if not event.alias:
        return Sentence(f"{event.was} turns out to be {name}.", notable=True)
    if voice.for_players:
        return Sentence(f"{event.was} is now called {name}.")
    return Sentence(f"The players know {name} as {event.alias}.")


@tells(events.Annotated)
def annotated(voice: Voice, event: events.Annotated) -> Sentence:
    return Sentence(f"Notes on {voice.name(event.who)}: {event.notes or 'none.'}", "quiet")


@tells(events.Left)
def left(voice: Voice, event: events.Left) -> Sentence:
    reason = voice.reason(event.reason)
    return Sentence(f"{voice.name(event.who)} leaves the fight{': ' + reason if reason else '.'}")


@tells(events.StatSet)
def stat_set(voice: Voice, event: events.StatSet) -> Sentence:
    value = named(voice.state, event.value)
    shown = (", ".join(value) or "none") if isinstance(value, tuple) else value
    return Sentence(
        f"{voice.name(event.who)}'s {event.stat} is now {shown}.", "quiet" if event.stat == "init" else "plain"
    )


@tells(events.PoolSet)
def pool_set(voice: Voice, event: events.PoolSet) -> Sentence:
    if word := voice.vague_health(event.who):
        return Sentence(f"{voice.name(event.who)} is {word}.")
    most = "" if event.pool in voice.wording.passing else f"/{event.max}"
    return Sentence(f"{voice.name(event.who)} now has {event.now}{most} {voice.wording.short(event.pool)}.")


@tells(events.Unharmed)
def unharmed(voice: Voice, event: events.Unharmed) -> Sentence:
    return Sentence(f"{voice.name(event.who)} takes no damage{dealt_by(voice, event.who, 'from')}.")


def _pool_moves(kind: type[Event], verb: str, vaguely: str, tone: Tone) -> None:
    def teller(voice: Voice, event: events.Wounded | events.Tired | events.Healed) -> Sentence:
        name, dealt = voice.name(event.who), event.who if getattr(event, "by", "") else ""
        word = voice.vague_health(event.who)
        if word == "down" and kind is events.Wounded and "unconscious" not in voice.conditions(event.who):
            text = f"{name} is struck down{dealt_by(voice, dealt, 'by')}."
        elif word:
            text = f"{name} {vaguely}{dealt_by(voice, dealt, 'from')} ({word})."
        else:
            pool, short = voice.state.combatants[event.who].pools[event.pool], voice.wording.short(event.pool)
            text = f"{name} {verb} {event.amount} {short}{dealt_by(voice, dealt, 'to')} ({pool.now}/{pool.max})."
        return Sentence(text, tone, notable=type(event) is events.Wounded and _went_deep(voice, event))

    SENTENCES[kind] = teller


def _went_deep(voice: Voice, wound: events.Wounded) -> bool:
    """A blow that passed the outer pool by and reached a vital one, as some games' criticals do."""
    outer = next(iter(voice.wording.pools))
    spared = wound.pool != outer and voice.state.combatants[wound.who].pools.get(outer, Pool(0, 0)).now > 0
    return spared and wound.pool in voice.wording.vital and bool(voice.action.outcome)


_pool_moves(events.Wounded, "loses", "takes damage", "harm")
_pool_moves(events.Tired, "spends", "tires", "plain")
_pool_moves(events.Healed, "regains", "is healed", "good")


@tells(events.GrievouslyInjured)
def grievously_injured(voice: Voice, event: events.GrievouslyInjured) -> Sentence:
    errand = "" if voice.for_players else f": look up {event.roll} in the book"
    return Sentence(f"{voice.name(event.who)} is grievously injured{errand}.", "harm")


ENDINGS = {
    "prone": "stands up",
    "kneeling": "stands up",
    "unconscious": "wakes",
    "dead": "lives again",
    "opportunity": "has no more opportunity",
}
TALLY = ("-failures", "-successes")
"""Conditions that count something, and that nobody can be said to be."""
STANCES = ("opportunity", "evading", "raised")
LAPSING = (*STANCES, "staggered")
"""Conditions that end by the way, so that their end is never an action's headline if it has another."""
SWALLOWED_BY = {"stunned": "unconscious", "kneeling": "prone", "prone": "kneeling"}
"""A condition that gives way to a worse one ends without a word."""

simply(events.Stunned, "{who} is stunned.", "harm")
simply(events.FellUnconscious, "{who} falls unconscious.", "harm")
simply(events.Died, "{who} dies.", "harm")


@tells(events.KnockedProne)
def knocked_prone(voice: Voice, event: events.KnockedProne) -> Sentence:
    goes_without_saying = "unconscious" in voice.conditions(event.who)
    return Sentence(f"{voice.name(event.who)} falls prone.", "quiet" if goes_without_saying else "harm")


@tells(events.Staggered)
def staggered(voice: Voice, event: events.Staggered) -> Sentence:
    return Sentence(f"{voice.name(event.who)} is staggered for {counted(event.frames, voice.wording.action)}.", "harm")


def _in_the_games_words(voice: Voice, condition: str, which: int) -> str:
    first, _, rest = condition.partition("-")
    phrase = voice.wording.conditions.get(first, ("", ""))[which]
    return phrase.replace("{}", rest) if bool(rest) == ("{}" in phrase) else ""


@tells(events.ConditionGained)
def condition_gained(voice: Voice, event: events.ConditionGained) -> Sentence:
    name = voice.name(event.who)
    if event.against:
        return Sentence(f"{name} gains {one(event.condition)} against {voice.name(event.against)}.", "good")
    if event.level and event.condition.endswith(TALLY):
        return Sentence(f"{name}'s {event.condition.replace('-', ' ')} now come to {event.level}.")
    span = f" for {counted(event.rounds, voice.wording.round)}" if event.rounds else ""
    held = voice.state.combatants[event.who].conditions[event.condition]
    terms = ConditionTerms(until=held.edge) if voice.vague_health(event.who) else terms_of(voice.state, held)
    shown = terms_in_words(replace(terms, rounds=None, of=held.of and voice.name(held.of)), voice.wording)
    level = f" {event.level}" if event.level else ""
    told = _in_the_games_words(voice, event.condition, 0) or f"is {event.condition}"
    return Sentence(f"{name} {told}{level}{span}{f' ({shown})' if shown else ''}.")


@tells(events.ConditionEnded)
def condition_ended(voice: Voice, event: events.ConditionEnded) -> Sentence | None:
    held = voice.state.combatants[event.who].conditions
    if "dead" in held or SWALLOWED_BY.get(event.condition) in held:
        return None
    if event.condition.endswith(TALLY):
        return Sentence(f"{voice.name(event.who)} has no more {event.condition.replace('-', ' ')}.", "quiet")
    usual = ENDINGS.get(event.condition, f"is no longer {event.condition}")
    ending = _in_the_games_words(voice, event.condition, 1) or usual
    return Sentence(f"{voice.name(event.who)} {ending}.", "quiet" if event.condition in LAPSING else "plain")


simply(events.ItemStowed, "{who} puts away the {item}.")
simply(events.ItemDropped, "{who}'s {item} falls to the ground.", "harm")
simply(events.WeaponBroken, "{who}'s {item} breaks.", "harm")
simply(events.ShieldBroken, "{who}'s {item} breaks.", "harm")


@tells(events.ArmourSet)
def armour_set(voice: Voice, event: events.ArmourSet) -> Sentence:
    return Sentence(f"{voice.name(event.who)}'s {event.name or 'armour'} now stops {event.protection}.")


@tells(events.ArmourDamaged)
def armour_damaged(voice: Voice, event: events.ArmourDamaged) -> Sentence:
    how = "is damaged" if voice.vague_health(event.who) else f"loses {event.amount} protection"
    return Sentence(f"{voice.name(event.who)}'s armour {how}.", "harm")


@tells(events.ItemSet)
def item_set(voice: Voice, event: events.ItemSet) -> Sentence:
    terms = "" if event.rank is None else f" at rank {event.rank}"
    terms += f", which bashes for {event.bash_damage}" if event.bash_damage else ""
    gauge = Pool(event.now, event.max) if event.max > 1 else None
    return Sentence(f"{voice.name(event.who)} has {one(voice.item(event.who, event.item))}{terms}.", gauge=gauge)


@tells(events.ItemReadied)
def item_readied(voice: Voice, event: events.ItemReadied) -> Sentence:
    item = voice.item(event.who, event.item)
    return Sentence(f"{voice.name(event.who)} readies the {item}{' in the off hand' * event.off_hand}.")


@tells(events.ItemTaken)
def item_taken(voice: Voice, event: events.ItemTaken) -> Sentence:
    owner, item = voice.name(event.owner), voice.item(event.who, event.item)
    taken = f"{owner}'s {item}" if item else f"something from {owner}"
    return Sentence(f"{voice.name(event.who)} takes {taken}{' in the off hand' * event.off_hand}.")


@tells(events.BlockAttempted)
def block_attempted(voice: Voice, event: events.BlockAttempted) -> Sentence:
    if "raised" in voice.conditions(event.who):
        return Sentence(f"{voice.name(event.who)} blocks.", "shield")
    return Sentence(f"{voice.name(event.who)} raises the {voice.item(event.who, event.item)}.", "quiet", minor=True)


@tells(events.BlockSpent)
def block_spent(voice: Voice, event: events.BlockSpent) -> Sentence | None:
    who = voice.state.combatants[event.who]
    if not who.shield or who.shield.broken or not who.conditions.keys().isdisjoint(("stunned", "unconscious", "dead")):
        return None
    spare = max(0, event.limit - who.blocks.count(event.kind))
    return Sentence(
        f"{voice.name(event.who)} has {counted(spare, event.kind)} left this {voice.wording.round}.", "quiet"
    )


@tells(events.ShieldStruck)
def shield_struck(voice: Voice, event: events.ShieldStruck) -> Sentence | None:
    if by_hand(voice) and getattr(voice.action.command, "shield", False):
        return None  # The points are the shield's own health, and no blow's force.
    exact = event.damage and not voice.vague_health(event.who)
    blow = f"a blow of {event.damage}" if exact else "the blow"
    through = (f", and {event.through} goes through" if exact else ", and some goes through") if event.through else ""
    return Sentence(
        f"{voice.name(event.who)}'s {voice.item(event.who, event.item)} meets {blow}{through}.",
        "shield",
        minor=not event.damage,
    )


def _item_moves(kind: type[Event], verb: str, vaguely: str, tone: Tone) -> None:
    def teller(voice: Voice, event: events.DurabilityLost | events.ShieldMended) -> Sentence:
        subject = f"{voice.name(event.who)}'s {voice.item(event.who, event.item)}"
        if word := voice.vague_wear(event.who, event.item):
            return Sentence(f"{subject} {vaguely}{dealt_by(voice, event.who, 'by')} ({word}).", tone)
        item, grades = voice.state.combatants[event.who].items[event.item], voice.wording.grades
        grade = f": {grades[item.now]}" if 0 < item.now < len(grades) else ""
        text = (
            f"{subject} {verb} {event.amount} {voice.wording.shield_health}{dealt_by(voice, event.who, 'to')}{grade}."
        )
        return Sentence(text, tone, Pool(item.now, item.max))

    SENTENCES[kind] = teller


_item_moves(events.DurabilityLost, "loses", "is damaged", "shield")
_item_moves(events.ShieldMended, "regains", "is mended", "good")


ATTACKS: dict[Manner, tuple[str, str]] = {
    "attack": ("{who} attacks {target} with {item}", "{who} attacks {target}"),
    "strike": ("{who} swings {item} at {target}", "{who} strikes at {target}"),
    "shoot": ("{who} shoots {item} at {target}", "{who} shoots at {target}"),
    "throw": ("{who} throws {item} at {target}", "{who} throws at {target}"),
    "strike-shield": ("{who} swings {item} at {target}'s shield", "{who} strikes at {target}'s shield"),
    "bash": ("{who} bashes {target} with {item}", "{who} bashes {target}"),
    "disarm": ("{who} tries to disarm {target} with {item}", "{who} tries to disarm {target}"),
}
OF_THE_BODY = (
    r"\b(bite|claw|jaw|fang|talon|beak|horn|antler|tusk|hoof|hoove|sting|stinger|tail|tentacle|pincer|mandible|wing"
    r"|fist|foot|kick|punch|slam|gore|touch|tongue|pseudopod)s?$"
)
"""Weapons that nobody swings."""
RESPONSES: dict[Response, str] = {
    "protect": "{who} dives to protect {target}.",
    "help": "{who} helps {target}.",
    "counter": "{who} tries to counter {target}.",
    "disarm": "{who} tries to disarm {target}.",
    "bash": "{who} answers {target} with a shield bash.",
}
PARTS = {
    "outcome": "The overruled outcome",
    "rulings": "Its own ruling",
    "helpers": "The help",
    "target": "One target",
    "both_hands": "The second hand",
}

simply(events.RecoveryAttempted, "{who} tries to shake off the stun")
simply(events.Pushed, "{who} is pushed back {event.feet} ft.")
simply(events.PassOwed, "{who} must pass the next action.", "warning")
simply(events.TurnDelayed, "{who} waits.", "quiet")


@tells(events.Attacked)
def attacked(voice: Voice, event: events.Attacked) -> Sentence:
    item = event.item and voice.item(event.who, event.item)
    template = ATTACKS[event.manner][not item] + " unarmed" * (
        event.manner == "strike" and not event.item and voice.sees(event.who)
    )
    if part := re.search(OF_THE_BODY, item):
        template = template.replace("swings {item} at", "attacks") + " with {item}" * ("swings" in template)
    item = item if part and item.endswith("s") else one(item)
    return Sentence(template.format(who=voice.name(event.who), item=item, target=voice.name(event.target)))


@tells(events.Reacted)
def reacted(voice: Voice, event: events.Reacted) -> Sentence:
    text = RESPONSES[event.response].format(who=voice.name(event.who), target=voice.name(event.target))
    return Sentence(text, minor=event.response in ("counter", "disarm"))


@tells(events.SpellCast)
def spell_cast(voice: Voice, event: events.SpellCast) -> Sentence:
    targets = [who for who in (event.target, *event.others) if who]
    names = [voice.name(who) for who in [who for who in targets if voice.sees(who)] or targets[:1]]
    at = "on" if getattr(voice.action.command, "heal", "") else "at"
    return Sentence(f"{voice.name(event.who)} casts {event.spell}" + f" {at} {roll_call(names)}" * bool(names))


@tells(events.RollMade)
def roll_made(voice: Voice, event: events.RollMade) -> Sentence:
    who = voice.name(event.who) if event.who else "The GM"
    # A foe's dice would show its bonus.
    dice = "" if event.who and voice.vague_health(event.who) else f" on {event.dice}"
    text = f" ({event.text})" * bool(event.text)
    return Sentence(f"{who} {'secretly ' * event.secret}rolls {event.total}{dice}{text}")


@tells(events.FreeStrikeWon)
def free_strike_won(voice: Voice, event: events.FreeStrikeWon) -> Sentence:
    return Sentence(f"{voice.name(event.who)} may strike back at {voice.name(event.target)} at once, for free.", "good")


@tells(events.Fact)
def fact(voice: Voice, event: events.Fact) -> Sentence:
    words = {
        "who": event.who and voice.name(event.who),
        "target": event.target and voice.name(event.target),
        "item": event.item and (voice.item(event.who, event.item) or "something"),
        "detail": event.detail,
    }
    return Sentence(re.sub(r"\{(who|target|item|detail)\}", lambda found: words[found[1]], event.text), event.tone)


@tells(events.OrderMoved)
def order_moved(voice: Voice, event: events.OrderMoved) -> Sentence:
    place = "after" if event.after else "before"
    return Sentence(f"{voice.name(event.who)} now acts just {place} {voice.name(event.target)}.", "quiet")


@tells(events.Noted)
def noted(_: Voice, event: events.Noted) -> Sentence:
    return Sentence(f"{'Secret note' if event.secret else 'Note'}: {event.text}")


@tells(events.RulingChanged)
def ruling_changed(_: Voice, event: events.RulingChanged) -> Sentence:
    return Sentence(f"The ruling {event.ruling} is now {event.choice}.")


@tells(events.EquipmentDefined)
def equipment_defined(_: Voice, event: events.EquipmentDefined) -> Sentence:
    given = [*[("like", event.like)] * bool(event.like), *event.columns]
    columns = ", ".join(f"{column} {value}" for column, value in given)
    return Sentence(f"The {event.kind} {event.name} is defined{': ' if columns else ''}{columns}.")


@tells(events.EncounterBegan)
def encounter_began(voice: Voice, event: events.EncounterBegan) -> Sentence:
    return Sentence(f"{encounter_title(voice.state.encounter, event.name)}{'' if event.name else ' begins.'}", "strong")


@tells(events.Rested)
def rested(voice: Voice, event: events.Rested) -> Sentence | None:
    names = [voice.name(who) for who in event.targets if voice.sees(who)]
    return Sentence(f"{listed(names)} rest{'s' * (len(names) == 1)}.", "good", notable=True) if names else None


@tells(events.RoundStarted)
def round_started(voice: Voice, event: events.RoundStarted) -> Sentence:
    return Sentence(f"{capital(voice.wording.round)} {event.round} begins.", "strong")


@tells(events.ActionsLost)
def actions_lost(voice: Voice, event: events.ActionsLost) -> Sentence | None:
    if not voice.state.turns_kept:
        return None
    return Sentence(f"{voice.name(event.who)} loses {counted(event.amount, voice.wording.action)}.", "warning")


@tells(events.Cautioned)
def cautioned(_: Voice, event: events.Cautioned) -> Sentence:
    return Sentence(event.text, "warning")


@tells(events.Warned)
def warned(_: Voice, event: events.Warned) -> Sentence:
    return Sentence(f"Warning: {event.text}", "warning")


@tells(events.RuleWaived)
def rule_waived(_: Voice, event: events.RuleWaived) -> Sentence:
    return Sentence(f"Forced: {event.cause}", "warning")


@tells(events.Overruled)
def overruled(_: Voice, event: events.Overruled) -> Sentence:
    return Sentence(f"The GM rules {event.ruled}; the dice said {event.rolled}.", "warning")


@tells(events.FellAway)
def fell_away(_: Voice, event: events.FellAway) -> Sentence:
    return Sentence(
        f"{PARTS.get(event.fields[0].partition(':')[0], 'The reaction')} falls away: {event.cause}", "warning"
    )
