"""`status`, `log`, `explain`, `odds`, `audit` and `rules`."""

from ....events.entries import Action
from ....events.event_types import TurnEnded, TurnResumed, TurnStarted
from ....projections.audit import audit_lines
from ....projections.evolve import advance, fold
from ....projections.narration import Passage, narrate
from ....projections.styled_text import INDENT, Line, line, passage_lines, sentence_line, sheet_lines, status_lines
from ....projections.timeline import corrected_in, encounter_span
from ....projections.voice import Voice
from ...commands.declarations import Values
from ...commands.lookup import find_combatant, ids_by_name
from ...fight import Fight
from ...revisions.explain import Explanation, Stamp
from .reply import Replier, Reply, RunOptions


def status(fight: Fight, values: Values, *_: object) -> Reply:
    when = {name: values.get(name) for name in ("at", "as_of", "encounter")}
    shown, wording = fight.status(**when), fight.rules.system.wording
    is_over = shown.encounter < fight.state.encounter
    past = [line(f"This is encounter {shown.encounter}, which is over.", "quiet")] if is_over else []
    if "target" not in values:
        return Reply(shown, status_lines(shown, wording) + past)
    from msgspec.structs import asdict

    from ....projections.status import shield_history

    who = find_combatant(values["target"], {card.name: card.id for card in shown.combatants})
    card = next(card for card in shown.combatants if card.id == who)
    history = shield_history(fight.past(**when)[1], who)
    data = asdict(shown) | {"combatants": [card], "shield_history": history}
    return Reply(data, status_lines(shown, wording, [card]) + sheet_lines(card, history, wording) + past)


def log(fight: Fight, values: Values, *_: object) -> Reply:
    everything = fight.log()
    span = encounter_span(everything, values.get("encounter"))
    actions = wanted = everything[span]
    voice = Voice(fight.rules.system.wording, fold(everything[: span.start]), corrected_in(everything))
    if "who" in values:
        who = find_combatant(values["who"], ids_by_name(fold(actions, voice.state)))
        wanted = [action for action in actions if _concerns(action, who)]
    numbers = {action.number for action in wanted[-values.get("last", 0) :]}
    told: list[tuple[Action, Passage]] = []
    for action in fight.progress(actions, "Telling the fight"):
        if action.number not in numbers:
            advance(voice.state, action)
        elif passage := narrate(action, voice):
            told.append((action, passage))
    data = [
        {
            "number": action.number,
            "round": passage.round,
            "outcome": action.outcome,
            "said": action.said,
            "text": passage.headline.text,
            "void": action.void or None,
            "corrected_in": voice.corrected.get(action.number, ()),
            "events": action.events,
        }
        for action, passage in told
    ]
    lines: list[Line] = [each for _, passage in told for each in passage_lines(passage)]
    if span.start and "encounter" not in values:
        lines.append(line("`log --encounter N` looks back at an earlier encounter.", "quiet"))
    return Reply({"actions": data, "encounter": voice.state.encounter}, lines or [line("Nothing has happened yet.")])


def _concerns(action: Action, who: str) -> bool:
    parts = (
        action.command,
        *[event for event in action.events if not isinstance(event, (TurnStarted, TurnEnded, TurnResumed))],
    )
    named = (getattr(part, field, None) for part in parts for field in ("who", "target", "by", "owner"))
    return who in named or who in action.command.all_targets


def explain(fight: Fight, values: Values, *_: object) -> Reply:

    explanation = fight.explain(values.get("number"))
    return Reply(explanation, explanation_lines(explanation))


def odds(fight: Fight, _: Values, tail: list[str], __: RunOptions) -> Reply:
    from .odds import odds_lines

    chances = fight.odds(tail)
    return Reply(chances, odds_lines(chances))


def audit(fight: Fight, *_: object) -> Reply:
    rows = fight.audit()
    return Reply({"entries": rows, "seal": fight.seal}, [*audit_lines(rows), line(f"Seal {fight.seal}", "quiet")])


def rules(fight: Fight, values: Values, _: list[str], options: RunOptions) -> Reply:
    from .rulebooks import describe_in_fight

    book, name = values.get("book", ""), values.get("name", "")
    return describe_in_fight(fight.rules, fight.state, book, name, files=options.files)


REPLIERS: dict[str, Replier] = {answer.__name__: answer for answer in (status, log, explain, odds, audit, rules)}


def explanation_lines(explanation: Explanation) -> list[Line]:
    lines = passage_lines(explanation.passage, working=True)
    lines.insert(1, line(f"{INDENT}typed: {explanation.said}", "quiet"))
    if explanation.why:
        lines.append(line(f"{INDENT}Why: {explanation.why}"))
    if explanation.made.entry != explanation.number:
        lines.append(line(f"{INDENT}Corrected to this by {_stamp(explanation.made)}"))
    if explanation.rulings:
        lines += [line(), line("Rulings", "strong")]
        lines += [
            line(f"{INDENT}{used.name}={used.choice}") + line(f"  {used.reason}", "quiet")
            for used in explanation.rulings
        ]
    for other in explanation.otherwise:
        lines += [line(), line(f"Under {other.ruling} it would have gone otherwise", "strong"), *_brief(other.passage)]
        lines.append(line(f"{INDENT}To see it: {other.command}", "warning"))
    for earlier in explanation.earlier:
        lines += [line(), line(f"Earlier, from entry {earlier.made.entry}", "strong"), *_brief(earlier.passage)]
        lines.append(line(f"{INDENT}Corrected by {_stamp(earlier.revised)}", "quiet"))
    return lines


def _brief(passage: Passage) -> list[Line]:
    return [sentence_line(sentence) for sentence in (passage.headline, *passage.sentences) if not sentence.minor]


def _stamp(stamp: Stamp) -> str:
    why = f": {stamp.why}" if stamp.why else "."
    return f"{stamp.by} in entry {stamp.entry} ({stamp.said}), {stamp.at[:16].replace('T', ' ')} UTC{why}"
