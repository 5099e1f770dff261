"""An action told as a passage: a headline with its roll and outcome, its other sentences, and the dice and sums.

Replies, the log and the pages read these. Each event's own sentence is in `sentences.py`, and the prose of a
transcript in `transcripts/prose.py`.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from .. import events
from ..events.entries import Action
from ..events.event_types import Event, Tone, Working
from .evolve import advance, evolve
from .rolls import actors_total, damage_rolled, deciding_check, deed_of, is_headline, reaction_to
from .sentences import sentence_for, turned_by_reaction
from .state import Combatant
from .text import capital, is_a_slot, listed, numbered, pool_title, sentence_case, with_article
from .voice import Sentence, Voice

SHEET = frozenset(
    {events.Annotated, events.StatSet, events.PoolSet, events.ArmourSet, events.ItemSet, events.ItemReadied}
)
TURNS = frozenset({events.TurnStarted, events.TurnResumed, events.TurnEnded})
ADJECTIVES = {
    "success": "successful",
    "failure": "failed",
    "critical-success": "critically successful",
    "critical-failure": "critically failed",
}
ASIDES: dict[Tone, int] = {"quiet": 1, "warning": 2}
"""How unfit a sentence is to be the headline."""
TONES: dict[str, Tone] = {
    "hit": "harm",
    "critical-hit": "harm",
    "shield-hit": "shield",
    "blocked": "shield",
    "deflected": "shield",
}


class Passage(Struct, frozen=True, gc=False):
    """One action, told.

    `round` is the round that it ends in, `turn` whose turn it was taken in, and `next_turn` whose turn it led to.
    `dice` and `summary` (the bands, and the checks that the headline lacks) are short enough for every reply.
    `working` is the whole of it. A `signpost` says only whose turn it is.
    """

    number: int
    round: int
    turn: str | None
    headline: Sentence
    outcome: str | None
    sentences: list[Sentence]
    dice: list[str]
    summary: list[str]
    working: list[str]
    next_turn: str | None = None
    void: bool = False
    signpost: bool = False
    encounter: int = 1


def story(actions: Iterable[Action], voice: Voice) -> Iterator[Passage]:
    """Tell the actions in order, moving the voice's state along. One that the voice keeps back has no passage."""
    for action in actions:
        for part in voice.parts(action):
            if passage := narrate(part, voice):
                yield passage


def narrate(action: Action, voice: Voice) -> Passage | None:
    state = voice.state
    if not voice.hears(action):
        advance(state, action)
        return None
    turn = voice.turn()
    turn_moved = False
    headline: Sentence | None = None
    sentences: list[Sentence] = []
    shown: list[Event] = []
    newcomers: dict[str, int] = {}
    for event in action.events:
        kind = type(event)
        evolve(state, event)
        if says_whose_turn(action, event):
            turn = None if kind is events.EncounterBegan else voice.turn()
        if kind in TURNS:
            turn_moved = True
        elif (newcomers and kind in SHEET) or not voice.tells(event):
            continue
        elif sentence := sentence_for(voice, event):
            if isinstance(event, events.Joined):
                newcomers[event.who] = len(sentences)
            if not headline and is_headline(event):
                headline = sentence
            else:
                sentences.append(sentence)
        elif isinstance(event, Working):
            shown.append(event)
    for who, place in newcomers.items():
        sentences[place] = Sentence(sentences[place].text + _outfit(voice, state.combatants[who]))

    next_turn = voice.turn() if turn_moved else None
    outcome, signpost = action.outcome if headline else None, False
    if headline:
        headline = _with_result(headline, voice)
        sentences = [*turned_by_reaction(action), *sentences]
    elif sentences:
        headline = min(sentences, key=lambda each: ASIDES.get(each.tone, 0))
        sentences.remove(headline)
    elif turn_moved and (headline := voice.signpost()):
        next_turn, signpost = None, True
    elif not (headline := voice.aside(action)):
        return None
    if action.number in voice.corrected:
        sentences.append(Sentence(f"Corrected in {numbered(voice.corrected[action.number])}.", "warning"))
    headline, *sentences = [_in_sentence_case(each) for each in (headline, *sentences)]
    dice, summary, steps = working_of(voice, shown)
    return Passage(
        voice.number(action),
        state.round,
        turn,
        headline,
        outcome,
        sentences,
        dice,
        summary,
        steps,
        next_turn,
        bool(action.void),
        signpost,
        state.encounter,
    )


def says_whose_turn(action: Action, event: Event) -> bool:
    """Whether the turn that stands after this event is the one that the action was taken in."""
    if type(event) in (events.TurnStarted, events.TurnResumed):
        return event is action.events[0]
    return type(event) in (events.ActionsSpent, events.EncounterBegan)


def _in_sentence_case(sentence: Sentence) -> Sentence:
    return replace(sentence, text=sentence_case(sentence.text))


def _with_result(headline: Sentence, voice: Voice) -> Sentence:
    """As the GM would call it: "24 against AC 17, a hit, 9 slashing"."""
    action, deed = voice.action, deed_of(voice.action)
    damage = damage_rolled(voice, deed, action.command.actor)
    parts = [listed([f"{size} {kind}" for kind, size in damage.items()])]
    if action.outcome:
        reaction = reaction_to(action)
        outcome = f"a {ADJECTIVES[action.outcome]} {reaction}" if reaction else outcome_in_words(action.outcome)
        parts = [str(actors_total(voice, deed) or ""), outcome, *parts]
    result = ", ".join(filter(None, parts))
    return Sentence(f"{headline.text}: {result}." if result else f"{headline.text}.", _tone(voice, headline))


def _tone(voice: Voice, headline: Sentence) -> Tone:
    if outcome := voice.action.outcome:
        return voice.wording.tones.get(outcome) or TONES.get(outcome, "plain")
    return headline.tone


def outcome_in_words(outcome: str) -> str:
    words = outcome.replace("-", " ")
    return words if words.endswith("ed") else with_article(words)


def _outfit(voice: Voice, who: Combatant) -> str:
    """What a newcomer's sheet comes to, in place of a sentence for each line of it."""
    wording, exact = voice.wording, voice.knows(who.id)
    pools = {name: pool.now for name, pool in wording.in_order(who.pools) if pool.max and exact}
    slots = [str(now) for name, now in pools.items() if is_a_slot(name)]
    parts = [f"{pool_title(wording.short(name))} {now}" for name, now in pools.items() if not is_a_slot(name)]
    parts += [f"spell slots {'/'.join(slots)}"] if slots else []
    parts += voice.equipment(who.id)
    text = f" {capital(', '.join(parts))}." if parts else ""
    if who.assumed and exact:
        text += f" Assumed: {', '.join(name for name in (*who.stats, *who.pools) if name in who.assumed)}."
    return text


def working_of(voice: Voice, shown: Sequence[Event]) -> tuple[list[str], list[str], list[str]]:
    """The dice, the summary and the whole working."""
    dice: list[str] = []
    summary: list[str] = []
    steps: list[str] = []
    table_rolled = any(type(event) is events.Rolled and event.by != "engine" for event in shown)
    in_the_headline = deciding_check(voice.action, shown)
    for event in shown:
        if isinstance(event, events.Rolled):
            if not (faces := _as_rolled(voice.action, event)):
                continue
            whose = f"{voice.name(event.who)}'s " if event.who else ""
            typed = "" if event.index else as_typed(voice.action, event.name)
            mark = " by shieldlog" if table_rolled and event.by == "engine" else ""
            name = whose + event.name if event.personal else event.name
            dice.append(f"{name} {faces}{typed}{mark}")
            die = event.name if event.by == "sum" else f"{event.name} d{event.sides}"
            roller = "shieldlog" if event.by == "engine" else "the table"
            steps.append(f"{whose}{die}: {faces}{typed}, rolled by {roller}")
        elif isinstance(event, events.Reckoned):
            terms = ", ".join([f"{name} {amount:+}" for name, amount in event.terms])
            steps.append(f"{event.what} {event.total}: {terms}" if terms else f"{event.what} {event.total}")
        elif isinstance(event, events.Banded):
            steps.append(" | ".join([_band(*band) for band in event.bands]))
            summary.append(steps[-1])
        elif isinstance(event, events.Checked):
            needs = f"needs {event.target} or less" if event.under else f"against {event.target}"
            steps.append(f"{voice.name(event.who)}'s {event.what} {event.total}, {needs}: {event.result}")
            if event is not in_the_headline:
                summary.append(steps[-1])
        elif isinstance(event, events.Remarked):
            summary.append(event.text)
            steps.append(event.text)
        elif isinstance(event, events.ArmourStruck):
            steps.append(f"{voice.name(event.who)}'s armour stops {event.stopped}")
        elif isinstance(event, events.DamagePrevented):
            steps.append(f"{voice.name(event.who)}'s {event.ability} stops {event.amount}")
        elif isinstance(event, events.RulingApplied):
            steps.append(f"ruling {event.ruling}={event.choice}")
    return dice, summary, steps


def _as_rolled(action: Action, event: events.Rolled) -> str:
    """The faces, as far as anyone saw them. A sum is told once, with the first of its dice."""
    if event.by != "sum":
        return ",".join(map(str, event.faces))
    if event.index:
        return ""
    runs = [each for each in action.events if type(each) is events.Rolled and each.by == "sum"]
    faces = [face for each in runs if (each.name, each.who) == (event.name, event.who) for face in each.faces]
    if len(faces) == 1:
        return str(faces[0])
    return f"{sum(faces)} on {len(faces)} dice" if event.total is None else f"{event.total} in all"


def as_typed(action: Action, die: str) -> str:
    """The dice that the GM named for damage or healing, without which a roll says little."""
    if die not in ("damage", "heal"):
        return ""
    dice = getattr(action.command, "amount", "") or getattr(action.command, die, "")
    return f" ({dice})" if type(dice) is str and dice else ""


def _band(name: str, lowest: int, highest: int) -> str:
    if lowest == highest:
        return f"{name} {lowest}"
    return f"{name} {lowest}+" if highest == 100 else f"{name} {lowest}-{highest}"
