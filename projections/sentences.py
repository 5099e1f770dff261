"""One sentence for each event, told just after the event has changed the state.

A sentence that is always the same but for its names is a line of `TEMPLATES`. Any other is a function under `@tells`.
Ask the voice for every name, and whether a number may be said: the players hear these sentences too.
"""

import re
from collections.abc import Callable
from typing import Any, TypeVar

from msgspec.structs import replace

from .. import events
from ..events.entries import Action
from ..events.event_types import Event, Manner, Response, Tone
from .rolls import reaction_to
from .state import Pool
from .status import ConditionTerms, named, secret_labels, stat_in_words, terms_in_words, terms_of, without_dcs
from .text import capital, counted, is_a_slot, listed, pool_title, sentence_case, titled, with_article
from .timeline import encounter_title
from .voice import Sentence, Voice

E = TypeVar("E", bound=Event)
Teller = Callable[[Voice, E], Sentence | None]

TEMPLATES: dict[type[Event], Sentence] = {
    events.Returned: Sentence("{who} returns to the fight."),
    events.Renamed: Sentence("{event.was} is now called {who}."),
    events.SideChanged: Sentence("{who} now fights for {event.side}."),
    events.Hidden: Sentence("{who} is hidden from the players."),
    events.Revealed: Sentence("{who} comes into view."),
    events.Stunned: Sentence("{who} is stunned.", "harm"),
    events.FellUnconscious: Sentence("{who} falls unconscious.", "harm"),
    events.Died: Sentence("{who} dies.", "harm"),
    events.ItemStowed: Sentence("{who} puts away the {item}."),
    events.ItemDropped: Sentence("{who}'s {item} drops to the ground.", "harm"),
    events.WeaponBroken: Sentence("{who}'s {item} breaks.", "harm"),
    events.ShieldBroken: Sentence("{who}'s {item} breaks.", "harm"),
    events.RecoveryAttempted: Sentence("{who} tries to shake off the stun"),
    events.Pushed: Sentence("{who} is pushed back {event.feet} ft."),
    events.PassOwed: Sentence("{who} must pass the next action.", "warning"),
    events.FreeStrikeWon: Sentence("{who} may strike back at {target} at once, for free.", "good"),
    events.TurnDelayed: Sentence("{who} waits.", "quiet"),
    events.RulingChanged: Sentence("The ruling {event.ruling} is now {event.choice}."),
    events.Cautioned: Sentence("{event.text}", "warning"),
    events.Warned: Sentence("Warning: {event.text}", "warning"),
    events.RuleWaived: Sentence("Forced: {event.cause}", "warning"),
    events.Overruled: Sentence("The GM rules {event.ruled}; the dice said {event.rolled}.", "warning"),
}
TELLERS: dict[type[Event], Teller[Any]] = {}


def sentence_for(voice: Voice, event: Event) -> Sentence | None:
    if teller := TELLERS.get(type(event)):
        return teller(voice, event)
    if template := TEMPLATES.get(type(event)):
        return replace(template, text=template.text.format(event=event, **_names(voice, event)))
    return None


def tells(*kinds: type[E]) -> Callable[[Teller[E]], Teller[E]]:
    def register(teller: Teller[E]) -> Teller[E]:
        TELLERS.update(dict.fromkeys(kinds, teller))
        return teller

    return register


def _names(voice: Voice, event: Event) -> dict[str, str]:
    """What stands for {who}, {target} and {item}."""
    who, target, item = (getattr(event, field, "") for field in ("who", "target", "item"))
    return {
        "who": who and voice.name(who),
        "target": target and voice.name(target),
        "item": item and (voice.item(who, item) or "something"),
    }


def _is_by_hand(voice: Voice) -> bool:
    """Whether the action is `damage` or `heal`, in the core's form or a game's."""
    return hasattr(voice.action.command, "amount")


def _dealt_by(voice: Voice, who: str, preposition: str) -> str:
    """Who dealt damage by hand, which no headline says."""
    by: str = getattr(voice.action.command, "by", "")
    dealt = by and _is_by_hand(voice) and who in voice.action.command.all_targets
    return f" {preposition} {voice.name(by)}" if dealt else ""


# Who is in the fight, their sheets and their pools.

POOL_CHANGES: dict[type[Event], tuple[str, str, Tone]] = {
    events.Wounded: ("loses", "takes damage", "harm"),
    events.Tired: ("spends", "tires", "plain"),
    events.Healed: ("regains", "is healed", "good"),
}
"""The verb that goes with a number, and the one that goes without."""


@tells(events.Joined)
def joined(voice: Voice, event: events.Joined) -> Sentence:
    labels = secret_labels("" if voice.for_players else event.alias, event.hidden)
    return Sentence(f"{voice.name(event.who)} joins the fight ({', '.join([event.side, *labels])}).")


@tells(events.Aliased)
def aliased(voice: Voice, event: events.Aliased) -> Sentence:
    name = voice.name(event.who)
    if not event.alias:
        return Sentence(f"{event.was} turns out to be {name}.")
    if voice.for_players:
        return Sentence(f"{event.was} is now called {name}.")
    return Sentence(f"The players know {name} as {event.alias}.")


@tells(events.Annotated)
def annotated(voice: Voice, event: events.Annotated) -> Sentence:
    return Sentence(f"Notes on {voice.name(event.who)}: {event.notes or 'none.'}", "quiet")


@tells(events.Left)
def left(voice: Voice, event: events.Left) -> Sentence:
    reason = f" ({event.reason})" if event.reason and not voice.for_players else ""
    return Sentence(f"{voice.name(event.who)} leaves the fight{reason}.")


@tells(events.StatSet)
def stat_set(voice: Voice, event: events.StatSet) -> Sentence:
    text = f"{voice.name(event.who)}'s {event.stat} is now {stat_in_words(named(voice.state, event.value))}."
    return Sentence(text, "quiet" if event.stat == "init" else "plain")


@tells(events.PoolSet)
def pool_set(voice: Voice, event: events.PoolSet) -> Sentence:
    if word := voice.vague_health(event.who):
        return Sentence(f"{voice.name(event.who)} is {word}.")
    points = f"{event.now}/{event.max} {pool_title(voice.wording.short(event.pool))}"
    if event.pool in voice.wording.passing:
        points = f"{event.now} temporary {next(iter(voice.wording.pools.values()))}"
    return Sentence(f"{voice.name(event.who)} now has {points}.")


@tells(events.Unharmed)
def unharmed(voice: Voice, event: events.Unharmed) -> Sentence:
    return Sentence(f"{voice.name(event.who)} takes no damage{_dealt_by(voice, event.who, 'from')}.")


@tells(events.Wounded, events.Tired, events.Healed)
def pool_changed(voice: Voice, event: events.Wounded | events.Tired | events.Healed) -> Sentence:
    verb, vaguely, tone = POOL_CHANGES[type(event)]
    name, word = voice.name(event.who), voice.vague_health(event.who)
    if event.pool not in voice.wording.pools:
        pool = voice.state.combatants[event.who].pools[event.pool]
        verb = "regains" if type(event) is events.Healed else "spends"
        return Sentence(f"{name} {verb} {_resource(voice, event.pool, event.amount)} ({pool.now}/{pool.max}).")
    is_wound = type(event) is events.Wounded
    victim = event.who if is_wound and event.by else ""
    if is_wound and word == "down" and "unconscious" not in voice.conditions(event.who):
        text = f"{name} is struck down{_dealt_by(voice, victim, 'by')}."
    elif word:
        text = f"{name} {vaguely}{_dealt_by(voice, victim, 'from')} ({word})."
    else:
        pool, short = voice.state.combatants[event.who].pools[event.pool], voice.wording.short(event.pool)
        text = f"{name} {verb} {event.amount} {short}{_dealt_by(voice, victim, 'to')} ({pool.now}/{pool.max})."
    return Sentence(text, tone)


def _resource(voice: Voice, pool: str, amount: int) -> str:
    """So much of something other than health."""
    if is_a_slot(pool):
        return f"a {pool_title(pool)[:-1]}" if amount == 1 else f"{amount} {pool_title(pool)}"
    if ("abilities", pool) in voice.state.abilities:
        return f"{counted(amount, 'use')} of {titled(pool)}"
    return f"{amount} {pool_title(pool)}"


@tells(events.GrievouslyInjured)
def grievously_injured(voice: Voice, event: events.GrievouslyInjured) -> Sentence:
    errand = "" if voice.for_players else f": look up {event.roll} in the book"
    return Sentence(f"{voice.name(event.who)} is grievously injured{errand}.", "harm")


# Conditions.

ENDINGS = {
    "prone": "stands up",
    "kneeling": "stands up",
    "unconscious": "wakes",
    "dead": "lives again",
    "opportunity": "has no more opportunity",
}
TALLY = {"-failures": "failed", "-successes": "passed"}
"""The endings of conditions that count saves, and that nobody can be said to be."""
STANCES = ("opportunity", "evading", "raised")
LAPSING = (*STANCES, "staggered")
"""Conditions that end by the way, so that their end is never an action's headline if it has another."""
SWALLOWED_BY = {"stunned": "unconscious", "kneeling": "prone", "prone": "kneeling"}
"""A condition that gives way to a worse one ends without a word."""


def is_a_tally(condition: str) -> bool:
    return condition.endswith(tuple(TALLY))


@tells(events.KnockedProne)
def knocked_prone(voice: Voice, event: events.KnockedProne) -> Sentence:
    goes_without_saying = "unconscious" in voice.conditions(event.who)
    text = f"{voice.name(event.who)} {'is knocked' if voice.action.outcome else 'is now'} prone."
    return Sentence(text, "quiet" if goes_without_saying else "harm")


@tells(events.Staggered)
def staggered(voice: Voice, event: events.Staggered) -> Sentence:
    return Sentence(f"{voice.name(event.who)} is staggered for {counted(event.frames, voice.wording.action)}.", "harm")


@tells(events.ConditionGained)
def condition_gained(voice: Voice, event: events.ConditionGained) -> Sentence:
    name = voice.name(event.who)
    if event.against:
        return Sentence(f"{name} gains {with_article(event.condition)} against {voice.name(event.against)}.", "good")
    if event.level and is_a_tally(event.condition):
        what, _, results = event.condition.rpartition("-")
        return Sentence(f"{name} has {TALLY[f'-{results}']} {counted(event.level, f'{what} save')}.")
    starts, _ = _games_phrases(voice, event.condition)
    text = f"{name} {starts}" if starts else f"{name} is {event.condition}"
    if event.level:
        text += f" {event.level}"
    if rounds := event.turns if event.turns > 1 else event.rounds:
        text += "" if voice.in_prose and event.origin else f" for {counted(rounds, voice.wording.round)}"
    if voice.in_prose:
        return Sentence(f"{text}.")
    held = voice.state.combatants[event.who].conditions[event.condition]
    held = without_dcs(held) if voice.for_players else held
    terms = terms_of(voice.state, held) if voice.knows(event.who) else ConditionTerms(until=held.edge)
    if shown := terms_in_words(
        replace(terms, rounds=None, until="" if rounds else terms.until, of=held.of and voice.name(held.of)),
        voice.wording,
    ):
        text += f" ({shown})"
    return Sentence(f"{text}.")


@tells(events.ConditionEnded)
def condition_ended(voice: Voice, event: events.ConditionEnded) -> Sentence | None:
    held = voice.state.combatants[event.who].conditions
    if "dead" in held or SWALLOWED_BY.get(event.condition) in held:
        return None
    if is_a_tally(event.condition):
        return Sentence(f"{voice.name(event.who)} has no more {event.condition.replace('-', ' ')}.", "quiet")
    _, ends = _games_phrases(voice, event.condition)
    if event.condition == "unconscious" and _is_healed(voice, event.who):
        ends = "is back up"
    ends = ends or ENDINGS.get(event.condition, f"is no longer {event.condition}")
    return Sentence(f"{voice.name(event.who)} {ends}.", "quiet" if event.condition in LAPSING else "plain")


def is_a_spell_effect(voice: Voice, condition: str) -> bool:
    """One that stands for a spell or an ability at work, such as bless, which a story tells by its casting."""
    return any((section, condition) in voice.state.abilities for section in ("conditions", "abilities"))


def _is_healed(voice: Voice, who: str) -> bool:
    return any(type(each) is events.Healed and each.who == who for each in voice.action.events)


def _games_phrases(voice: Voice, condition: str) -> list[str]:
    """For the condition's start and its end, where the game has its own."""
    first, _, rest = (condition, "", "") if condition in voice.wording.conditions else condition.partition("-")
    phrases = voice.wording.conditions.get(first, ("", ""))
    is_a_spell = ("abilities", condition) in voice.state.abilities and not condition.endswith(("ed", "ing"))
    if is_a_spell and (rest or first not in voice.wording.conditions):
        return [f"{verb} under {titled(condition)}" for verb in ("is", "is no longer")]
    return [phrase.replace("{}", rest) if bool(rest) == ("{}" in phrase) else "" for phrase in phrases]


# Weapons, shields and armour.

WEAR_CHANGES: dict[type[Event], tuple[str, str, Tone]] = {
    events.DurabilityLost: ("loses", "is damaged", "shield"),
    events.ShieldMended: ("regains", "is mended", "good"),
}


@tells(events.ArmourSet)
def armour_set(voice: Voice, event: events.ArmourSet) -> Sentence:
    return Sentence(f"{voice.name(event.who)}'s {event.name or 'armour'} now stops {event.protection}.")


@tells(events.ArmourDamaged)
def armour_damaged(voice: Voice, event: events.ArmourDamaged) -> Sentence:
    how = f"loses {event.amount} protection" if voice.knows(event.who) else "is damaged"
    return Sentence(f"{voice.name(event.who)}'s armour {how}.", "harm")


@tells(events.ItemSet)
def item_set(voice: Voice, event: events.ItemSet) -> Sentence:
    rank = "" if event.rank is None else f" at rank {event.rank}"
    bash = f", which bashes for {event.bash_damage}" if event.bash_damage else ""
    gauge = Pool(event.now, event.max) if event.max > 1 else None
    return Sentence(
        f"{voice.name(event.who)} has {with_article(voice.item(event.who, event.item))}{rank}{bash}.", gauge=gauge
    )


@tells(events.ItemReadied)
def item_readied(voice: Voice, event: events.ItemReadied) -> Sentence:
    hand = " in the off hand" if event.off_hand else ""
    return Sentence(f"{voice.name(event.who)} readies the {voice.item(event.who, event.item)}{hand}.")


@tells(events.ItemTaken)
def item_taken(voice: Voice, event: events.ItemTaken) -> Sentence:
    owner, item = voice.name(event.owner), voice.item(event.who, event.item)
    taken = f"{owner}'s {item}" if item else f"something from {owner}"
    hand = " in the off hand" if event.off_hand else ""
    return Sentence(f"{voice.name(event.who)} takes {taken}{hand}.")


@tells(events.BlockAttempted)
def block_attempted(voice: Voice, event: events.BlockAttempted) -> Sentence:
    if "raised" in voice.conditions(event.who):
        return Sentence(f"{voice.name(event.who)} blocks.", "shield")
    return Sentence(f"{voice.name(event.who)} raises the {voice.item(event.who, event.item)}.", "quiet", minor=True)


@tells(events.BlockSpent)
def block_spent(voice: Voice, event: events.BlockSpent) -> Sentence | None:
    who = voice.state.combatants[event.who]
    if not who.shield or who.shield.broken or not who.conscious or "stunned" in who.conditions:
        return None
    spare = counted(max(0, event.limit - who.blocks.count(event.kind)), event.kind)
    return Sentence(f"{voice.name(event.who)} has {spare} left this {voice.wording.round}.", "quiet")


@tells(events.ShieldStruck)
def shield_struck(voice: Voice, event: events.ShieldStruck) -> Sentence | None:
    if _is_by_hand(voice) and getattr(voice.action.command, "shield", False):
        return None  # The points are the shield's own health, and no blow's force.
    exact = event.damage and voice.knows(event.who)
    blow = f"a blow of {event.damage}" if exact else "the blow"
    if event.through:
        blow += f", and {event.through} goes through" if exact else ", and some goes through"
    text = f"{voice.name(event.who)}'s {voice.item(event.who, event.item)} meets {blow}."
    return Sentence(text, "shield", minor=not event.damage)


@tells(events.DurabilityLost, events.ShieldMended)
def wear_changed(voice: Voice, event: events.DurabilityLost | events.ShieldMended) -> Sentence:
    verb, vaguely, tone = WEAR_CHANGES[type(event)]
    subject = f"{voice.name(event.who)}'s {voice.item(event.who, event.item)}"
    if word := voice.vague_wear(event.who, event.item):
        return Sentence(f"{subject} {vaguely}{_dealt_by(voice, event.who, 'by')} ({word}).", tone)
    item, grades = voice.state.combatants[event.who].items[event.item], voice.wording.grades
    grade = f": {grades[item.now]}" if 0 < item.now < len(grades) else ""
    text = f"{subject} {verb} {event.amount} {voice.wording.shield_health}{_dealt_by(voice, event.who, 'to')}{grade}."
    return Sentence(text, tone, Pool(item.now, item.max))


# Attacks, spells and rolls. A headline has no full stop, since its outcome follows.

ATTACKS: dict[Manner, tuple[str, str]] = {
    "attack": ("{who} attacks {target} with {item}", "{who} attacks {target}"),
    "strike": ("{who} swings {item} at {target}", "{who} strikes at {target}"),
    "shoot": ("{who} shoots {item} at {target}", "{who} shoots at {target}"),
    "throw": ("{who} throws {item} at {target}", "{who} throws at {target}"),
    "strike-shield": ("{who} swings {item} at {target}'s shield", "{who} strikes at {target}'s shield"),
    "bash": ("{who} bashes {target} with {item}", "{who} bashes {target}"),
    "disarm": ("{who} tries to disarm {target} with {item}", "{who} tries to disarm {target}"),
}
BODY_PARTS = (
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
TURNED = {
    ("block", "critical-success"): "The block turns the attack into a critical miss.",
    ("block", "critical-failure"): "The botched block turns the attack into a critical hit.",
    ("parry", "critical-success"): "The parry turns the attack into a critical miss.",
    ("parry", "critical-failure"): "The botched parry turns the attack into a critical hit.",
    ("protect", "critical-success"): "The dive turns the attack into a critical miss.",
    ("counter", "critical-failure"): "The botched counter turns the attack into a critical hit.",
}
"""What a critical answer does to an attack, which no event says."""


@tells(events.Attacked)
def attacked(voice: Voice, event: events.Attacked) -> Sentence:
    who, target = voice.name(event.who), voice.name(event.target)
    with_item, without = ATTACKS[event.manner]
    if not (item := weapon_name(voice, event)):
        unarmed = " unarmed" if event.manner == "strike" and not event.item and voice.sees(event.who) else ""
        return Sentence(without.format(who=who, target=target) + unarmed)
    if "swings" in with_item and re.search(BODY_PARTS, item):
        with_item = with_item.replace("swings {item} at", "attacks") + " with {item}"
    return Sentence(with_item.format(who=who, item=item, target=target))


def weapon_name(voice: Voice, event: events.Attacked) -> str:
    """With its article, if it takes one."""
    item = event.item and voice.item(event.who, event.item)
    return item if not item or (item.endswith("s") and re.search(BODY_PARTS, item)) else with_article(item)


def turned_by_reaction(action: Action) -> list[Sentence]:
    text = TURNED.get((reaction_to(action), action.outcome or ""))
    return [Sentence(text)] if text else []


@tells(events.Reacted)
def reacted(voice: Voice, event: events.Reacted) -> Sentence:
    text = RESPONSES[event.response].format(**_names(voice, event))
    return Sentence(text, minor=event.response in ("counter", "disarm"))


@tells(events.SpellCast)
def spell_cast(voice: Voice, event: events.SpellCast) -> Sentence:
    sums = [each.what for each in voice.action.events if type(each) is events.Reckoned]
    at = "at" if any(what.endswith(("attack", "damage")) for what in sums) else "on"
    return Sentence(f"{voice.name(event.who)} casts {ability_name(voice, event)}{_aimed(voice, event, at)}")


@tells(events.AbilityUsed)
def ability_used(voice: Voice, event: events.AbilityUsed) -> Sentence:
    text = f"{voice.name(event.who)} uses {ability_name(voice, event)}{_aimed(voice, event, 'on')}"
    return Sentence(f"{text}." if event.joins else text)


def ability_name(voice: Voice, event: events.SpellCast | events.AbilityUsed) -> str:
    """A spell that no book knows stays as it was typed."""
    if isinstance(event, events.AbilityUsed):
        return titled(event.ability)
    return titled(event.spell) if getattr(voice.action.command, "ability", "") else event.spell


def _aimed(voice: Voice, event: events.SpellCast | events.AbilityUsed, preposition: str) -> str:
    targets = [who for who in (event.target, *event.others) if who]
    seen = [who for who in targets if voice.sees(who)] or targets[:1]
    return f" {preposition} {voice.listing([voice.name(who) for who in seen])}" if seen not in ([], [event.who]) else ""


@tells(events.RollMade)
def roll_made(voice: Voice, event: events.RollMade) -> Sentence:
    who = voice.name(event.who) if event.who else "The GM"
    rolls = "secretly rolls" if event.secret else "rolls"
    dice = f" on {event.dice}" if not event.who or voice.knows(event.who) else ""  # A foe's would show its bonus.
    purpose = f" ({event.text})" if event.text else ""
    return Sentence(f"{who} {rolls} {event.total}{dice}{purpose}")


@tells(events.Fact)
def fact(voice: Voice, event: events.Fact) -> Sentence:
    text, detail = event.text, event.detail
    if event.kind == "act":
        # "Vex strides" is a sentence, but "Vex drink a potion" is not.
        text = "{who} {detail}" if re.match(r"[a-z]+[^\Wsu]s\b", detail) else "{who}: {detail}"
    elif event.kind == "recharged":
        detail = titled(detail)
    words = _names(voice, event) | {"detail": detail}
    return Sentence(re.sub(r"\{(who|target|item|detail)\}", lambda found: words[found[1]], text), event.tone)


# The GM's own doings, and the passing of time.

FALLEN_AWAY = {
    "outcome": "The overruled outcome",
    "rulings": "Its own ruling",
    "helpers": "The help",
    "target": "One target",
    "both_hands": "The second hand",
    "using": "An ability",
}


@tells(events.FellAway)
def fell_away(_: Voice, event: events.FellAway) -> Sentence:
    what = FALLEN_AWAY.get(event.fields[0].partition(":")[0], "The reaction")
    return Sentence(f"{what} no longer applies: {event.cause}", "warning")


@tells(events.Noted)
def noted(_: Voice, event: events.Noted) -> Sentence:
    return Sentence(f"Secret: {event.text}" if event.secret else f'"{event.text}"')


@tells(events.EquipmentDefined)
def equipment_defined(_: Voice, event: events.EquipmentDefined) -> Sentence:
    given = [("like", event.like), *event.columns] if event.like else event.columns
    columns = ", ".join(f"{column} {value}" for column, value in given)
    text = f"The {event.kind} {event.name} is defined"
    return Sentence(f"{text}: {columns}." if columns else f"{text}.")


@tells(events.EncounterBegan)
def encounter_began(voice: Voice, event: events.EncounterBegan) -> Sentence:
    title = encounter_title(voice.state.encounter, event.name)
    return Sentence(title if event.name else f"{title} begins.", "strong")


@tells(events.FightChanged)
def fight_changed(_: Voice, event: events.FightChanged) -> Sentence:
    dice = {
        "engine": "shieldlog rolls the dice from now on.",
        "party": "The party rolls its own dice from now on.",
        "table": "The table rolls every die from now on.",
    }
    said = [event.title and f"The fight is now called {event.title}.", dice.get(event.dice)]
    return Sentence(" ".join(filter(None, said)), "quiet")


@tells(events.Rested)
def rested(voice: Voice, event: events.Rested) -> Sentence | None:
    names = [voice.name(who) for who in event.targets if voice.sees(who)]
    verb = "rests" if len(names) == 1 else "rest"
    return Sentence(f"{sentence_case(listed(names))} {verb}.", "good") if names else None


@tells(events.RoundStarted)
def round_started(voice: Voice, event: events.RoundStarted) -> Sentence:
    return Sentence(f"{capital(voice.wording.round)} {event.round} begins.", "strong")


@tells(events.OrderMoved)
def order_moved(voice: Voice, event: events.OrderMoved) -> Sentence:
    place = "after" if event.after else "before"
    return Sentence(f"{voice.name(event.who)} now acts just {place} {voice.name(event.target)}.", "quiet")


@tells(events.ActionsLost)
def actions_lost(voice: Voice, event: events.ActionsLost) -> Sentence | None:
    if not voice.state.turns_kept:
        return None
    return Sentence(f"{voice.name(event.who)} loses {counted(event.amount, voice.wording.action)}.", "warning")
