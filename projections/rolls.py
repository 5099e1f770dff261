"""What was rolled in an action, as it is called out: a total and never a bare die, and the damage before any defence.

The players hear only the party's own totals, and those without any part that is a secret. The voice has been through
the action's events before any of this is asked.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec import Struct

from .. import events
from ..events.entries import Action
from ..events.event_types import Event
from .voice import Voice

HEADLINES = frozenset({events.Attacked, events.RecoveryAttempted, events.SpellCast, events.RollMade})
KEPT = {"higher die": "advantage", "lower die": "disadvantage", "reroll": "a reroll"}
"""The terms by which a sum says which of two dice counted."""
DAMAGE = re.compile(r"(?:(.+) )?damage")
AGAIN = ("rolled", "damage")
"""The first term of a sum that doubles or halves the damage before it."""


class Total(Struct, frozen=True, gc=False):
    """`against` is what it had to meet, in words, and `kept` why one of two dice counted."""

    points: int
    against: str = ""
    kept: str = ""

    def __str__(self) -> str:
        return f"{self.points} with {self.kept}{self.against}" if self.kept else f"{self.points}{self.against}"


def is_headline(event: Event) -> bool:
    """Whether the action's outcome follows this event's sentence."""
    if type(event) is events.AbilityUsed:
        return not event.joins
    return type(event) in HEADLINES or (type(event) is events.Fact and event.headline)


def deed_of(action: Action) -> list[Event]:
    """Its events from the headline to the end of that turn."""
    start = next((index for index, event in enumerate(action.events) if is_headline(event)), len(action.events))
    return list(takewhile(lambda event: type(event) is not events.TurnEnded, action.events[start:]))


def reaction_to(action: Action) -> str:
    """How the attack was answered, or "save", where the action's outcome is the defender's and not the actor's."""
    if (action.outcome or "").endswith(("success", "failure")):
        for event in action.events:
            if type(event) is events.Checked and event.what.endswith("save") and event.who != action.command.actor:
                return "save" if getattr(action.command, "ability", "") else ""
            if type(event) is events.Reacted:
                return event.response
            if type(event) is events.BlockAttempted:
                return "parry" if getattr(action.command, "parry", False) else "block"
    return ""


def as_outcome(result: str) -> str:
    return result.replace(" ", "-")


def deciding_check(action: Action, deed: Sequence[Event]) -> events.Checked | None:
    """The actor's own check that gave the outcome."""
    rolled = next((each.rolled for each in deed if type(each) is events.Overruled), action.outcome)
    own = [each for each in deed if type(each) is events.Checked and each.who == action.command.actor]
    return next((each for each in reversed(own) if as_outcome(each.result) == rolled), None)


def actors_total(voice: Voice, deed: Sequence[Event]) -> Total | None:
    if check := deciding_check(voice.action, deed):
        return total_of(voice, check)
    return _unchecked_total(voice, deed)


def total_of(voice: Voice, check: events.Checked) -> Total | None:
    """Nothing, if the voice keeps it back."""
    if not _is_heard(voice, check):
        return None
    working = takewhile(lambda each: type(each) is not events.Checked, events_before(voice, check))
    sums = [each for each in working if type(each) is events.Reckoned]
    own = next(filter(_has_a_die, reversed(sums)), None)
    if voice.for_players:
        return Total(check.total - _secret_part(voice, check.who, own) if own else check.total)
    if check.under:
        return Total(check.total, f", needing {check.target} or less")
    is_dc = "save" in check.what or any(each.what.endswith("DC") for each in sums)
    label = "AC " if any(each.what == "AC" for each in sums) else "DC " if is_dc else ""
    return Total(check.total, f" against {label}{check.target}", _kept(own) if own else "")


def die_of(voice: Voice, check: events.Checked) -> events.Rolled | None:
    return next(
        (each for each in events_before(voice, check) if type(each) is events.Rolled and each.who == check.who), None
    )


def _is_heard(voice: Voice, check: events.Checked) -> bool:
    """One that a condition forces has it in brackets, as "flat check (dazzled)"."""
    if not voice.for_players:
        return True
    die, cause = die_of(voice, check), check.what.partition(" (")[2].removesuffix(")")
    return bool(die and voice.tells(die) and not voice.keeps_back(check.who, cause))


def events_before(voice: Voice, event: Event) -> Iterator[Event]:
    """The action's events before this one, latest first."""
    return reversed(list(takewhile(lambda each: each is not event, voice.action.events)))


def _has_a_die(total: events.Reckoned) -> bool:
    return any(name == "die" or name in KEPT for name, _ in total.terms)


def _kept(total: events.Reckoned) -> str:
    return next((KEPT[name] for name, _ in total.terms if name in KEPT), "")


def _unchecked_total(voice: Voice, deed: Sequence[Event]) -> Total | None:
    """The actor's roll, where no check of theirs decided: it fell in a band, or was met by a reaction."""
    actor = voice.action.command.actor
    die = next((each for each in deed if type(each) is events.Rolled), None)
    if not die or die.who != actor or not voice.tells(die) or DAMAGE.match(die.name):
        return None
    after = next((each for each in deed[deed.index(die) :] if type(each) is not events.Rolled), None)
    if type(after) is events.Reckoned and _has_a_die(after) and not DAMAGE.fullmatch(after.what):
        return Total(after.total - _secret_part(voice, actor, after), kept="" if voice.for_players else _kept(after))
    if type(after) is events.Banded and not voice.for_players and after.bands[0][0] != "miss":
        return Total(sum(die.faces), f", needing {after.bands[0][2]} or less")
    return Total(sum(die.faces) or die.total or 0)


def damage_rolled(voice: Voice, deed: Sequence[Event], dealer: str) -> dict[str, int]:
    """By type, or under "damage", and before anyone's defences. Nothing, if the dealer's numbers are kept back."""
    points: dict[str, int] = {}
    if not voice.for_players or (dealer and voice.knows(dealer)):
        for kind, size in _damage_parts(voice, deed, dealer):
            points[kind] = points.get(kind, 0) + size
    return {kind: max(0, size) for kind, size in points.items()}


def _damage_parts(voice: Voice, deed: Sequence[Event], dealer: str) -> list[tuple[str, int]]:
    """A sum that is made again for each target, with no new die, counts once."""
    parts: list[tuple[str, int]] = []
    die: events.Rolled | None = None  # The last, until a sum has used it.
    roller, is_counted, since_the_hit = dealer, False, None
    for event in deed:
        if type(event) is events.Rolled:
            die, roller = event if event.sides != 20 else None, roller if event.personal else event.who
        elif type(event) is events.Checked:
            since_the_hit = len(parts) if event.who == dealer else None
        elif type(event) is not events.Reckoned or not event.terms:
            continue
        elif is_counted and event.terms[0][0] in AGAIN:
            parts[-1] = parts[-1][0], parts[-1][1] * event.total // event.terms[0][1]
        elif since_the_hit is not None and re.fullmatch("damage to .*, doubled", event.what):
            parts[since_the_hit:] = [(kind, 2 * size) for kind, size in parts[since_the_hit:]]
        elif found := DAMAGE.fullmatch(event.what):
            kind = found[1] or "damage"
            if die and found[1] and die.name.replace("-", " ") == kind.replace("-", " "):
                kind = f"from {kind.replace('-', ' ')}"
            is_new = voice.tells(die) if die else kind not in dict(parts)
            is_counted = is_new and (die.who if die else roller) == dealer
            if is_counted:
                parts.append((kind, event.total - _secret_part(voice, dealer, event)))
            die = None
    return parts


def _secret_part(voice: Voice, who: str, total: events.Reckoned) -> int:
    return sum([size for name, size in total.terms if voice.keeps_back(who, name)])
