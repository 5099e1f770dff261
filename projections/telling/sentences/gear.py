"""Weapons, shields and armour."""

from ....events import combatants, items
from ....events.event import Event, Tone
from ...state import Pool
from ...wording import counted, one
from ..voice import Sentence, Voice
from .table import SENTENCES, by_hand, dealt_by, simply, tells

simply(items.ItemStowed, "{who} puts away the {item}.")
simply(items.ItemDropped, "{who}'s {item} falls to the ground.", "harm")
simply(items.WeaponBroken, "{who}'s {item} breaks.", "harm")
simply(items.ShieldBroken, "{who}'s {item} breaks.", "harm")


@tells(combatants.ArmourSet)
def armour_set(voice: Voice, event: combatants.ArmourSet) -> Sentence:
    return Sentence(f"{voice.name(event.who)}'s {event.name or 'armour'} now stops {event.protection}.")


@tells(combatants.ArmourDamaged)
def armour_damaged(voice: Voice, event: combatants.ArmourDamaged) -> Sentence:
    how = "is damaged" if voice.vague_health(event.who) else f"loses {event.amount} protection"
    return Sentence(f"{voice.name(event.who)}'s armour {how}.", "harm")


@tells(items.ItemSet)
def item_set(voice: Voice, event: items.ItemSet) -> Sentence:
    terms = "" if event.rank is None else f" at rank {event.rank}"
    terms += f", which bashes for {event.bash_damage}" if event.bash_damage else ""
    gauge = Pool(event.now, event.max) if event.max > 1 else None
    return Sentence(f"{voice.name(event.who)} has {one(voice.item(event.who, event.item))}{terms}.", gauge=gauge)


@tells(items.ItemReadied)
def item_readied(voice: Voice, event: items.ItemReadied) -> Sentence:
    item = voice.item(event.who, event.item)
    return Sentence(f"{voice.name(event.who)} readies the {item}{' in the off hand' * event.off_hand}.")


@tells(items.ItemTaken)
def item_taken(voice: Voice, event: items.ItemTaken) -> Sentence:
    owner, item = voice.name(event.owner), voice.item(event.who, event.item)
    taken = f"{owner}'s {item}" if item else f"something from {owner}"
    return Sentence(f"{voice.name(event.who)} takes {taken}{' in the off hand' * event.off_hand}.")


@tells(items.BlockAttempted)
def block_attempted(voice: Voice, event: items.BlockAttempted) -> Sentence:
    if "raised" in voice.conditions(event.who):
        return Sentence(f"{voice.name(event.who)} blocks.", "shield")
    return Sentence(f"{voice.name(event.who)} raises the {voice.item(event.who, event.item)}.", "quiet", minor=True)


@tells(items.BlockSpent)
def block_spent(voice: Voice, event: items.BlockSpent) -> Sentence | None:
    who = voice.state.combatants[event.who]
    if not who.shield or who.shield.broken or not who.conditions.keys().isdisjoint(("stunned", "unconscious", "dead")):
        return None
    spare = max(0, event.limit - who.blocks.count(event.kind))
    return Sentence(
        f"{voice.name(event.who)} has {counted(spare, event.kind)} left this {voice.wording.round}.", "quiet"
    )


@tells(items.ShieldStruck)
def shield_struck(voice: Voice, event: items.ShieldStruck) -> Sentence | None:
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
    def teller(voice: Voice, event: items.DurabilityLost | items.ShieldMended) -> Sentence:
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


_item_moves(items.DurabilityLost, "loses", "is damaged", "shield")
_item_moves(items.ShieldMended, "regains", "is mended", "good")
