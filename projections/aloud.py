"""A passage for a page, which shows no working: it gains a line for each other roll, and for what defences did."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from .. import events
from ..events.event_types import Event
from .narration import Passage, outcome_in_words
from .rolls import deciding_check, deed_of, total_of
from .sentences import sentence_for
from .text import capital
from .voice import Sentence, Voice


def aloud(passage: Passage, voice: Voice) -> Passage:
    """The `voice` has just told the passage."""
    deed = deed_of(voice.action)
    deciding = deciding_check(voice.action, deed)
    checks = [each for each in voice.action.events if type(each) is events.Checked and each is not deciding]
    heard = [(check, total) for check in checks if (total := total_of(voice, check))]
    lines = [
        Sentence(f"{voice.name(check.who)}'s {check.what}: {total}, {outcome_in_words(check.result)}.")
        for check, total in heard
    ]
    if not voice.for_players:
        lines += [Sentence(f"{capital(text)}.", "quiet") for text in _defences(deed)]
    lines += _without_results(passage, voice, {check.who for check, _ in heard})
    if passage.next_turn and not (deed or voice.for_players):
        lines.append(Sentence(f"It is {passage.next_turn}'s turn.", "quiet"))
    return replace(passage, sentences=lines)


def _defences(deed: Sequence[Event]) -> Iterator[str]:
    """What is remarked straight after a sum of damage, which is why less or more of it lands."""
    follows_damage = False
    for event in deed:
        if type(event) is events.Remarked:
            if follows_damage and not event.text.startswith("does not stack"):
                yield event.text
        elif type(event) is not events.RulingApplied:
            follows_damage = type(event) is events.Reckoned and "damage" in event.what


def _without_results(passage: Passage, voice: Voice, rollers: set[str]) -> list[Sentence]:
    """Without those that say only how a check of one of these went."""
    facts = [each for each in voice.action.events if type(each) is events.Fact and each.kind == "roll-result"]
    said = {sentence.text for each in facts if each.who in rollers and (sentence := sentence_for(voice, each))}
    return [sentence for sentence in passage.sentences if sentence.text not in said]
