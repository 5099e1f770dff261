"""An action as the table heard it: "Brakka hits the troll (17) for 11."

Its `ActionResult` gives the facts, `openings.py` words the deed, and `effects.py` what came of it.
"""

from collections.abc import Container

from msgspec.structs import replace

from ... import events
from ...events.entries import Action
from ...events.event_types import Event, Working
from ..evolve import advance, evolve
from ..narration import SHEET, TURNS, says_whose_turn
from ..sentences import sentence_for
from ..state import is_down
from ..text import numbered
from ..timeline import split_deed
from ..voice import Sentence, Voice
from .action_result import ActionResult
from .effects import effects_of
from .openings import attack_of, deed_in_words
from .paragraph import Paragraph

TURNING_POINTS = frozenset(
    {events.FellUnconscious, events.Died, events.ShieldBroken, events.WeaponBroken, events.GrievouslyInjured}
    | {events.Joined, events.Left, events.Returned, events.Revealed, events.Aliased, events.SideChanged}
    | {events.Noted, events.Rested}
)
DICE_AND_SUMS = frozenset({events.Rolled, events.Reckoned, events.Banded, events.Checked, events.RulingApplied})


def tell(action: Action, voice: Voice, omit: Container[type[Event]]) -> tuple[Paragraph, ActionResult | None]:
    """Move the voice's state through the action. Events to `omit` are those that the headings already say.

    Where there is nothing to tell, the paragraph is blank and there is no result.
    """
    if not voice.hears(action):
        advance(voice.state, action)
        return Paragraph([], None), None
    number = voice.number(action)
    paragraph = Paragraph([number] if number else [], voice.turn())
    told, sentences, health_before = _follow(action, voice, omit, paragraph)
    if not (sentences or action.void or action.instead):
        return paragraph, None
    result = ActionResult(voice, told, health_before)
    if result.target:
        paragraph.attacks = [attack_of(result)]
    elif action.void:
        paragraph.deed = voice.aside(action)
    else:
        paragraph.deed = deed_in_words(result, sentences.get(id(result.headline)))
    paragraph.effects = effects_of(result, sentences)
    paragraph.is_fighting = bool((result.headline and action.outcome) or result.wounds)
    if correction := next((fact for fact in result.each(events.Fact) if fact.kind == "correction"), None):
        paragraph.deed, paragraph.is_correction = sentences[id(correction)], True
    elif action.number not in voice.corrected:
        paragraph.weight = _weight(result)
    elif result.headline or (paragraph.effects and split_deed(action)[1]):
        paragraph.is_corrected = True
        if not voice.for_players:
            paragraph.asides.append(f"Corrected in {numbered(voice.corrected[action.number])}.")
    return paragraph, result


def _follow(
    action: Action, voice: Voice, omit: Container[type[Event]], paragraph: Paragraph
) -> tuple[list[Event], dict[int, Sentence], dict[str, str]]:
    """Take what only the state of each moment can say: the paragraph's turn and asides; the events that are told; the
    own sentence of each, by its `id`; and the word for each victim's health before the blow."""
    told: list[Event] = []
    sentences: dict[int, Sentence] = {}
    health_before: dict[str, str] = {}
    is_joining = False
    for event in action.events:
        kind = type(event)
        if kind in DICE_AND_SUMS:
            if voice.tells(event):
                told.append(event)
            continue
        if type(event) is events.Wounded and voice.sees(event.who):
            health_before.setdefault(event.who, voice.vague_health(event.who))
        evolve(voice.state, event)
        if says_whose_turn(action, event):
            paragraph.turn = None if kind is events.EncounterBegan else voice.turn()
        is_joining = is_joining or kind is events.Joined
        if kind in TURNS or (is_joining and kind in SHEET) or not voice.tells(event):
            continue
        told.append(event)
        sentence = None if kind in omit else sentence_for(voice, event)
        if sentence and isinstance(event, Working):
            paragraph.asides.append(sentence.text)
        elif sentence and not sentence.minor and sentence.tone != "quiet":
            sentences[id(event)] = _with_subject(sentence, voice, event)
    return told, sentences, health_before


def _with_subject(sentence: Sentence, voice: Voice, event: Event) -> Sentence:
    who, item = getattr(event, "who", ""), getattr(event, "item", "")
    subject = who and voice.name(who)
    if item and sentence.text.startswith(f"{subject}'s "):
        subject += f"'s {voice.item(who, item)}"
    is_a_revival = type(event) is events.ConditionEnded and is_down([event.condition])
    return replace(sentence, notable=is_a_revival or type(event) in TURNING_POINTS, subject=subject)


def _weight(result: ActionResult) -> int:
    """A critical counts double. In some games that is a blow which passes the outer pool by."""
    weight = max(sum(result.dealt.values()), sum(result.landed.values())) + result.healed + sum(result.stopped.values())
    weight += len(result.wards)
    went_deep = result.outcome and any(map(result.inner_pool, result.wounds))
    return 2 * weight if went_deep or "critical" in result.outcome else weight
