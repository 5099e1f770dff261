"""What is done and ruled: attacks, spells, rolls, notes, the passing of time, and warnings."""

import re

from ....events import deeds, turns, working
from ...timeline import encounter_title
from ...wording import capital, counted, listed, one, roll_call
from ..voice import Sentence, Voice
from .table import simply, tells

ATTACKS: dict[deeds.Manner, tuple[str, str]] = {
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
RESPONSES: dict[deeds.Response, str] = {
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

simply(deeds.RecoveryAttempted, "{who} tries to shake off the stun")
simply(deeds.Pushed, "{who} is pushed back {event.feet} ft.")
simply(deeds.PassOwed, "{who} must pass the next action.", "warning")
simply(turns.TurnDelayed, "{who} waits.", "quiet")


@tells(deeds.Attacked)
def attacked(voice: Voice, event: deeds.Attacked) -> Sentence:
    item = event.item and voice.item(event.who, event.item)
    template = ATTACKS[event.manner][not item] + " unarmed" * (
        event.manner == "strike" and not event.item and voice.sees(event.who)
    )
    if part := re.search(OF_THE_BODY, item):
        template = template.replace("swings {item} at", "attacks") + " with {item}" * ("swings" in template)
    item = item if part and item.endswith("s") else one(item)
    return Sentence(template.format(who=voice.name(event.who), item=item, target=voice.name(event.target)))


@tells(deeds.Reacted)
def reacted(voice: Voice, event: deeds.Reacted) -> Sentence:
    text = RESPONSES[event.response].format(who=voice.name(event.who), target=voice.name(event.target))
    return Sentence(text, minor=event.response in ("counter", "disarm"))


@tells(deeds.SpellCast)
def spell_cast(voice: Voice, event: deeds.SpellCast) -> Sentence:
    targets = [who for who in (event.target, *event.others) if who]
    names = [voice.name(who) for who in [who for who in targets if voice.sees(who)] or targets[:1]]
    at = "on" if getattr(voice.action.command, "heal", "") else "at"
    return Sentence(f"{voice.name(event.who)} casts {event.spell}" + f" {at} {roll_call(names)}" * bool(names))


@tells(deeds.RollMade)
def roll_made(voice: Voice, event: deeds.RollMade) -> Sentence:
    who = voice.name(event.who) if event.who else "The GM"
    # A foe's dice would show its bonus.
    dice = "" if event.who and voice.vague_health(event.who) else f" on {event.dice}"
    text = f" ({event.text})" * bool(event.text)
    return Sentence(f"{who} {'secretly ' * event.secret}rolls {event.total}{dice}{text}")


@tells(deeds.FreeStrikeWon)
def free_strike_won(voice: Voice, event: deeds.FreeStrikeWon) -> Sentence:
    return Sentence(f"{voice.name(event.who)} may strike back at {voice.name(event.target)} at once, for free.", "good")


@tells(deeds.Fact)
def fact(voice: Voice, event: deeds.Fact) -> Sentence:
    words = {
        "who": event.who and voice.name(event.who),
        "target": event.target and voice.name(event.target),
        "item": event.item and (voice.item(event.who, event.item) or "something"),
        "detail": event.detail,
    }
    return Sentence(re.sub(r"\{(who|target|item|detail)\}", lambda found: words[found[1]], event.text), event.tone)


@tells(turns.OrderMoved)
def order_moved(voice: Voice, event: turns.OrderMoved) -> Sentence:
    place = "after" if event.after else "before"
    return Sentence(f"{voice.name(event.who)} now acts just {place} {voice.name(event.target)}.", "quiet")


@tells(deeds.Noted)
def noted(_: Voice, event: deeds.Noted) -> Sentence:
    return Sentence(f"{'Secret note' if event.secret else 'Note'}: {event.text}")


@tells(deeds.RulingChanged)
def ruling_changed(_: Voice, event: deeds.RulingChanged) -> Sentence:
    return Sentence(f"The ruling {event.ruling} is now {event.choice}.")


@tells(deeds.EquipmentDefined)
def equipment_defined(_: Voice, event: deeds.EquipmentDefined) -> Sentence:
    given = [*[("like", event.like)] * bool(event.like), *event.columns]
    columns = ", ".join(f"{column} {value}" for column, value in given)
    return Sentence(f"The {event.kind} {event.name} is defined{': ' if columns else ''}{columns}.")


@tells(turns.EncounterBegan)
def encounter_began(voice: Voice, event: turns.EncounterBegan) -> Sentence:
    return Sentence(f"{encounter_title(voice.state.encounter, event.name)}{'' if event.name else ' begins.'}", "strong")


@tells(turns.Rested)
def rested(voice: Voice, event: turns.Rested) -> Sentence | None:
    names = [voice.name(who) for who in event.targets if voice.sees(who)]
    return Sentence(f"{listed(names)} rest{'s' * (len(names) == 1)}.", "good", notable=True) if names else None


@tells(turns.RoundStarted)
def round_started(voice: Voice, event: turns.RoundStarted) -> Sentence:
    return Sentence(f"{capital(voice.wording.round)} {event.round} begins.", "strong")


@tells(turns.ActionsLost)
def actions_lost(voice: Voice, event: turns.ActionsLost) -> Sentence | None:
    if not voice.state.turns_kept:
        return None
    return Sentence(f"{voice.name(event.who)} loses {counted(event.amount, voice.wording.action)}.", "warning")


@tells(working.Cautioned)
def cautioned(_: Voice, event: working.Cautioned) -> Sentence:
    return Sentence(event.text, "warning")


@tells(working.Warned)
def warned(_: Voice, event: working.Warned) -> Sentence:
    return Sentence(f"Warning: {event.text}", "warning")


@tells(working.RuleWaived)
def rule_waived(_: Voice, event: working.RuleWaived) -> Sentence:
    return Sentence(f"Forced: {event.cause}", "warning")


@tells(working.Overruled)
def overruled(_: Voice, event: working.Overruled) -> Sentence:
    return Sentence(f"The GM rules {event.ruled}; the dice said {event.rolled}.", "warning")


@tells(working.FellAway)
def fell_away(_: Voice, event: working.FellAway) -> Sentence:
    return Sentence(
        f"{PARTS.get(event.fields[0].partition(':')[0], 'The reaction')} falls away: {event.cause}", "warning"
    )
