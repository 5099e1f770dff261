"""A passage as the GM would say it aloud: "24 against AC 17, a hit, 9 slashing", and a line for each other roll.

The players hear only the party's own totals, and those without any part that is a secret.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from .. import events
from ..events.event_types import Event
from .narration import KEPT, Passage, is_headline, reaction_to
from .sentences import sentence_for
from .text import capital, listed, with_article
from .voice import Sentence, Voice

DAMAGE = re.compile(r"(?:(.+) )?damage")
AGAIN = ("rolled", "damage")
"""The first term of a sum that doubles or halves the damage before it."""


def aloud(passage: Passage, voice: Voice) -> Passage:
    """The `voice` has just told the passage."""
    action = voice.action
    start = next((index for index, event in enumerate(action.events) if is_headline(event)), len(action.events))
    deed = list(takewhile(lambda event: type(event) is not events.TurnEnded, action.events[start:]))
    checks = [event for event in action.events if type(event) is events.Checked and _is_heard(voice, event)]
    own = [each for each in checks if each.who == action.command.actor and any(each is event for event in deed)]
    rolled = next((each.rolled for each in deed if type(each) is events.Overruled), passage.outcome)
    deciding = next((each for each in reversed(own) if each.result.replace(" ", "-") == rolled), None)

    headline, damage = passage.headline, _damage(voice, deed)
    if passage.outcome:
        roll = _against(voice, deciding) if deciding else _bare_roll(voice, deed)
        outcome = reaction_to(action) + passage.outcome.replace("-", " ")
        result = ", ".join(filter(None, [roll, _with_article(outcome), damage]))
        headline = replace(headline, text=f"{headline.text.rpartition(': ')[0]}: {result}.")
    elif damage:
        headline = replace(headline, text=f"{headline.text.removesuffix('.')}: {damage}.")

    others = [each for each in checks if each is not deciding]
    lines = [
        Sentence(f"{voice.name(each.who)}'s {each.what}: {_against(voice, each)}, {_with_article(each.result)}.")
        for each in others
    ]
    lines += [] if voice.for_players else [Sentence(f"{capital(text)}.", "quiet") for text in _defences(deed)]
    return replace(passage, headline=headline, sentences=[*lines, *_without_results(passage, voice, others)])


def _defences(deed: Sequence[Event]) -> Iterator[str]:
    """What is remarked straight after a sum of damage, which is why less or more of it lands."""
    follows_damage = False
    for event in [each for each in deed if type(each) is not events.RulingApplied]:
        if type(event) is not events.Remarked:
            follows_damage = type(event) is events.Reckoned and "damage" in event.what
        elif follows_damage and not event.text.startswith("does not stack"):
            yield event.text


def _with_article(outcome: str) -> str:
    return outcome if outcome.endswith("ed") else with_article(outcome)


def _without_results(passage: Passage, voice: Voice, checks: list[events.Checked]) -> list[Sentence]:
    """Without those that say only how one of these checks went."""
    rollers = {each.who for each in checks}
    facts = [each for each in voice.action.events if type(each) is events.Fact and each.kind == "roll-result"]
    said = {sentence.text for each in facts if each.who in rollers and (sentence := sentence_for(voice, each))}
    return [sentence for sentence in passage.sentences if sentence.text not in said]


def _before(voice: Voice, event: Event) -> Iterator[Event]:
    """The action's events before this one, latest first."""
    return reversed(list(takewhile(lambda each: each is not event, voice.action.events)))


def _is_heard(voice: Voice, check: events.Checked) -> bool:
    """One that a condition forces has it in brackets, as "flat check (dazzled)"."""
    dice = (each for each in _before(voice, check) if type(each) is events.Rolled and each.who == check.who)
    die, cause = next(dice, None), check.what.partition(" (")[2].removesuffix(")")
    return not voice.for_players or bool(die and voice.tells(die) and not voice.keeps_back(check.who, cause))


def _against(voice: Voice, check: events.Checked) -> str:
    working = takewhile(lambda each: type(each) is not events.Checked, _before(voice, check))
    sums = [each for each in working if type(each) is events.Reckoned]
    if voice.for_players:
        own = [each for each in sums if _has_a_die(each)]
        return str(check.total - (_secret_part(voice, check.who, own[-1]) if own else 0))
    if check.under:
        return f"{check.total}, needing {check.target} or less"
    is_dc = "save" in check.what or any(each.what.endswith("DC") for each in sums)
    label = "AC " if any(each.what == "AC" for each in sums) else "DC " if is_dc else ""
    return f"{check.total} against {label}{check.target}"


def _has_a_die(total: events.Reckoned) -> bool:
    return any(name == "die" or name in KEPT for name, _ in total.terms)


def _bare_roll(voice: Voice, deed: Sequence[Event]) -> str:
    """The actor's roll, where no check of theirs decided: it fell in a band, or was met by a reaction."""
    actor = voice.action.command.actor
    die = next((each for each in deed if type(each) is events.Rolled), None)
    if not die or die.who != actor or not voice.tells(die) or DAMAGE.match(die.name):
        return ""
    after = next((each for each in deed[deed.index(die) :] if type(each) is not events.Rolled), None)
    if type(after) is events.Reckoned and _has_a_die(after):
        return str(after.total - _secret_part(voice, actor, after))
    if type(after) is events.Banded and not voice.for_players and after.bands[0][0] != "miss":
        return f"{sum(die.faces)}, needing {after.bands[0][2]} or less"
    return str(sum(die.faces) or die.total)


def _damage(voice: Voice, deed: Sequence[Event]) -> str:
    """What the actor rolled, by type, before anyone's defences."""
    actor = voice.action.command.actor
    if not deed or not actor or not voice.knows(actor):
        return ""
    points: dict[str, int] = {}
    for kind, size in _damage_parts(voice, deed):
        points[kind] = points.get(kind, 0) + size
    if points or not voice.for_players:
        return listed([f"{max(0, size)} {kind}" for kind, size in points.items()]) if points else ""
    dice = [each for each in deed if type(each) is events.Rolled and each.name == "damage" and voice.tells(each)]
    return f"{sum([sum(each.faces) for each in dice])} on the damage dice" if dice else ""


def _damage_parts(voice: Voice, deed: Sequence[Event]) -> list[tuple[str, int]]:
    """A sum that is made again for each target, with no new die, counts once."""
    actor, parts = voice.action.command.actor, list[tuple[str, int]]()
    die: events.Rolled | None = None  # The last, until a sum has used it.
    roller, is_counted, since_the_hit = actor, False, None
    for event in deed:
        if type(event) is events.Rolled:
            die, roller = event if event.sides != 20 else None, roller if event.personal else event.who
        elif type(event) is events.Checked:
            since_the_hit = len(parts) if event.who == actor else None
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
            is_counted = (die.who == actor and voice.tells(die)) if die else roller == actor and kind not in dict(parts)
            if is_counted:
                parts.append((kind, event.total - _secret_part(voice, actor, event)))
            die = None
    return parts


def _secret_part(voice: Voice, who: str, total: events.Reckoned) -> int:
    return sum([size for name, size in total.terms if voice.keeps_back(who, name)])
