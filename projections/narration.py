"""An action told as a passage: a headline with its roll and outcome, its other sentences, and the dice and sums.

The terminal, the pages and every transcript read these. Each event's own sentence is in `sentences.py`.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from .. import events
from ..events.entries import Action
from ..events.event_types import Event, Tone, Working
from .evolve import advance, evolve
from .sentences import sentence_for
from .state import Combatant
from .text import capital, numbered
from .timeline import split_deed
from .voice import Sentence, Voice

HEADLINES = (events.Attacked, events.RecoveryAttempted, events.SpellCast, events.RollMade)
SHEET = frozenset(
    {events.Annotated, events.StatSet, events.PoolSet, events.ArmourSet, events.ItemSet, events.ItemReadied}
)
TURNS = frozenset({events.TurnStarted, events.TurnResumed, events.TurnEnded})
NOTABLE = frozenset(
    {events.KnockedProne, events.FellUnconscious, events.Died, events.ShieldBroken, events.WeaponBroken}
    | {events.GrievouslyInjured, events.Left, events.Revealed, events.SideChanged, events.Noted}
)
KEPT = {"higher die": "advantage", "lower die": "disadvantage", "reroll": "a reroll"}
"""The terms by which a sum says which of two dice counted."""
TURNED = {
    ("block ", "critical-success"): "The block turns the attack into a critical miss.",
    ("block ", "critical-failure"): "The botched block turns the attack into a critical hit.",
    ("parry ", "critical-success"): "The parry turns the attack into a critical miss.",
    ("parry ", "critical-failure"): "The botched parry turns the attack into a critical hit.",
    ("protect ", "critical-success"): "The dive turns the attack into a critical miss.",
    ("counter ", "critical-failure"): "The botched counter turns the attack into a critical hit.",
}
"""What a critical answer does to an attack, which no event says."""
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
    `dice` and `summary` (the bands and checks) are short enough for every reply. `working` is the whole of it.
    A `signpost` says only whose turn it is. A transcript puts a `lead` before it, and its `why` after.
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
    lead: str = ""
    why: str = ""


def story(actions: Iterable[Action], voice: Voice) -> Iterator[Passage]:
    """Tell the actions in order, moving the voice's state along. One that the voice keeps back has no passage."""
    for action in actions:
        for part in voice.parts(action):
            if passage := narrate(part, voice):
                yield passage


def narrate(action: Action, voice: Voice, *, omit: frozenset[type[Event]] | None = None) -> Passage | None:
    """With events to `omit`, since its headings say them, it is a transcript's prose, without bookkeeping."""
    state, prose = voice.state, omit is not None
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
        if kind is events.EncounterBegan:
            turn = None
        if kind is events.ActionsSpent:
            turn = voice.turn()
        elif kind in TURNS:
            turn_moved = not prose
            if event is action.events[0] and kind is not events.TurnEnded:
                turn = voice.turn()
        elif (newcomers and kind in SHEET) or not voice.tells(event):
            continue
        elif sentence := sentence_for(voice, event):
            if isinstance(event, events.Joined):
                newcomers[event.who] = len(sentences)
            if not headline and is_headline(event):
                headline = sentence
            elif omit is None:
                sentences.append(sentence)
            elif not (sentence.minor or sentence.tone == "quiet" or kind in omit):
                sentences.append(_for_prose(sentence, voice, event))
        elif isinstance(event, Working):
            shown.append(event)
    if not prose:
        for who, place in newcomers.items():
            sentences[place] = Sentence(sentences[place].text + _outfit(voice, state.combatants[who]))

    next_turn = voice.turn() if turn_moved else None
    outcome, signpost = action.outcome if headline else None, False
    if headline:
        reaction = reaction_to(action)
        headline = _with_result(headline, voice, _deciding_die(action, shown) + reaction)
        if turned := TURNED.get((reaction, outcome or "")):
            sentences.insert(0, Sentence(turned, notable=True))
    elif sentences:
        headline = min(sentences, key=lambda each: ASIDES.get(each.tone, 0))
        sentences.remove(headline)
    elif turn_moved and (headline := voice.signpost()):
        next_turn, signpost = None, True
    elif (prose and not action.void) or not (headline := voice.aside(action)):
        return None
    if action.number in voice.corrected and (outcome or not prose or split_deed(action)[1]):
        sentences.append(Sentence(f"Corrected in {numbered(voice.corrected[action.number])}.", "warning"))
    headline, *sentences = map(voice.retold, [headline, *sentences])
    dice, summary, steps = working_of(voice, shown, bands=not prose)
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


def is_headline(event: Event) -> bool:
    """Whether the action's outcome follows this event's sentence."""
    if type(event) is events.AbilityUsed:
        return not event.joins
    return isinstance(event, HEADLINES) or (type(event) is events.Fact and event.headline)


def _for_prose(sentence: Sentence, voice: Voice, event: Event) -> Sentence:
    who, item = getattr(event, "who", ""), getattr(event, "item", "")
    subject = who and voice.name(who)
    if item and sentence.text.startswith(f"{subject}'s "):
        subject += f"'s {voice.item(who, item)}"
    return replace(sentence, notable=sentence.notable or type(event) in NOTABLE, subject=subject)


def _with_result(headline: Sentence, voice: Voice, lead: str) -> Sentence:
    outcome = voice.action.outcome
    if not outcome:
        return Sentence(f"{headline.text}.", headline.tone)
    tone = voice.wording.tones.get(outcome) or TONES.get(outcome, "plain")
    notable = "critical" in outcome and outcome != "critical-miss"  # which matters only by what comes of it
    return Sentence(f"{headline.text}: {lead}{outcome.replace('-', ' ')}.", tone, notable=notable)


def _deciding_die(action: Action, shown: list[Event]) -> str:
    """The actor's own die, where the voice shows it. Of two, it is the one that counted."""
    gates = [roll for roll, check in pairwise(action.events) if _only_lets_it_go_on(check)]
    rolls = [event for event in shown if type(event) is events.Rolled and event not in gates]
    own = getattr(action.command, "ability", "")
    check = next((roll for roll in rolls if not roll.personal or roll.name == own), None)
    if own and reaction_to(action):
        return ""
    if not check or not action.outcome or not check.who or check.who != action.command.actor:
        return ""
    after = action.events[action.events.index(check) :]
    total = next((event for event in after if type(event) is not events.Rolled), None)
    if type(total) is events.Reckoned:
        for term, face in total.terms:
            if term in KEPT:
                return f"{face} with {KEPT[term]}, "
    faces = _as_rolled(action, check) if check.by == "sum" else "/".join(map(str, check.faces))
    return f"{faces}, "


def _only_lets_it_go_on(event: Event) -> bool:
    """A check that was passed by its die alone, with no sum, comes before the roll that decides."""
    return type(event) is events.Checked and event.result == "success" and not event.under


def reaction_to(action: Action) -> str:
    """A degree is the defender's when the attack was answered, so the headline names the answer."""
    if (action.outcome or "").endswith(("success", "failure")):
        for event in action.events:
            if type(event) is events.Checked and event.what.endswith("save") and event.who != action.command.actor:
                return "save " if getattr(action.command, "ability", "") else ""
            if type(event) is events.Reacted:
                return f"{event.response} "
            if type(event) is events.BlockAttempted:
                return "parry " if getattr(action.command, "parry", False) else "block "
    return ""


def _outfit(voice: Voice, who: Combatant) -> str:
    """What a newcomer's sheet comes to, in place of a sentence for each line of it."""
    wording, exact = voice.wording, voice.knows(who.id)
    pools = [f"{wording.short(name)} {pool.now}" for name, pool in wording.in_order(who.pools) if pool.max and exact]
    parts = pools + voice.equipment(who.id)
    text = f" {capital(', '.join(parts))}." if parts else ""
    if who.assumed and exact:
        text += f" Assumed: {', '.join(name for name in (*who.stats, *who.pools) if name in who.assumed)}."
    return text


def working_of(voice: Voice, shown: list[Event], *, bands: bool = True) -> tuple[list[str], list[str], list[str]]:
    """The dice, the summary and the whole working."""
    dice: list[str] = []
    summary: list[str] = []
    steps: list[str] = []
    table_rolled = any(type(event) is events.Rolled and event.by != "engine" for event in shown)
    for event in shown:
        if isinstance(event, events.Rolled):
            if not (faces := _as_rolled(voice.action, event)):
                continue
            whose = f"{voice.name(event.who)}'s " if event.who else ""
            typed = "" if event.index else _as_typed(voice.action, event.name)
            mark = " by the engine" if table_rolled and event.by == "engine" else ""
            name = whose + event.name if event.personal else event.name
            dice.append(f"{name} {faces}{typed}{mark}")
            die = event.name if event.by == "sum" else f"{event.name} d{event.sides}"
            roller = "engine" if event.by == "engine" else "table"
            steps.append(f"{whose}{die}: {faces}{typed}, rolled by the {roller}")
        elif isinstance(event, events.Reckoned):
            terms = ", ".join([f"{name} {amount:+}" for name, amount in event.terms])
            steps.append(f"{event.what} {event.total}: {terms}" if terms else f"{event.what} {event.total}")
        elif isinstance(event, events.Banded):
            steps.append(" | ".join([_band(*band) for band in event.bands]))
            if bands:
                summary.append(steps[-1])
        elif isinstance(event, events.Checked):
            needs = f"needs {event.target} or less" if event.under else f"against {event.target}"
            summary.append(f"{voice.name(event.who)}'s {event.what} {event.total}, {needs}: {event.result}")
            steps.append(summary[-1])
        elif isinstance(event, events.Remarked):
            summary.append(event.text)
            steps.append(event.text)
        elif isinstance(event, events.ArmourStruck):
            steps.append(f"{voice.name(event.who)}'s armour stops {event.stopped}")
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


def _as_typed(action: Action, die: str) -> str:
    """The dice that the GM named for damage or healing, without which a face says little."""
    if die not in ("damage", "heal"):
        return ""
    dice = getattr(action.command, "amount", "") or getattr(action.command, die, "")
    return f" ({dice})" if type(dice) is str and dice else ""


def _band(name: str, lowest: int, highest: int) -> str:
    if lowest == highest:
        return f"{name} {lowest}"
    return f"{name} {lowest}+" if highest == 100 else f"{name} {lowest}-{highest}"
