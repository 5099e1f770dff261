"""A fight, or a part of it, as a story to read."""

import re
from sys import maxsize
from typing import Any

from ...events.entries import Action
from ...events.refusal import Misuse, Refusal
from ...projections.audit import corrections
from ...projections.evolve import fold
from ...projections.players_view import PlayersVoice
from ...projections.progress import Progress
from ...projections.state import State
from ...projections.text import counted
from ...projections.timeline import corrected_in, encounter_span
from ...projections.transcripts.chapters import Excerpt, tell_chapters
from ...projections.transcripts.transcript import Transcript, rulings_in_force
from ...projections.voice import Voice
from ..kit.rules import Rules
from .open_log import OpenLog


def transcript(
    log: OpenLog,
    rules: Rules[Any],
    progress: Progress,
    format: str,
    players: bool,
    encounter: int | None,
    rounds: int | str | None,
    brief: bool,
) -> str:
    timeline = log.timeline
    actions, wording = timeline.actions, rules.system.wording
    today = fold(actions)
    excerpt, cut_short = _excerpt(actions, today, wording.round, encounter, rounds)
    voice = PlayersVoice(wording, today, rules.book.rules) if players else Voice(wording, State())
    voice.corrected = corrected_in(actions)
    whys = {} if players else {entry.number: entry.why for entry in timeline.entries if entry.why}
    steps = progress(actions, "Telling the fight")
    if format == "csv":
        from ...projections.transcripts.csv_format import as_csv

        return as_csv(steps, voice, excerpt, whys)
    voice.speak_in_prose(rules.grammar.bestiary(), brief=brief)
    chapters = tell_chapters(steps, voice, excerpt, whys, working=format == "html" and not brief)
    rulings = rulings_in_force(timeline, rules.rulings(voice.state))
    if players:
        rulings = [ruling for ruling in rulings if ruling.name not in rules.book.rules]
    account = Transcript(
        name=today.title or timeline.began.name,
        rulebook=rules.book.name,
        wording=wording,
        listing=voice.listing,
        for_players=players,
        chapters=chapters,
        has_chapters=today.encounter > 1,
        brief=brief,
        cut_short=cut_short,
        rulings=[] if brief else rulings,
        corrections=[] if players or brief or excerpt != Excerpt() else corrections(timeline),
        seal="" if players or brief else log.seal,
    )
    if format == "html":
        from ...projections.transcripts.html_format import as_html as render
    elif format == "text":
        from ...projections.transcripts.text_formats import as_text as render
    elif format == "discord":
        from ...projections.transcripts.text_formats import as_discord as render
    else:
        from ...projections.transcripts.text_formats import as_markdown as render
    return render(account)


def _excerpt(
    actions: list[Action], today: State, word: str, encounter: int | None, rounds: int | str | None
) -> tuple[Excerpt, bool]:
    """The part that is asked for, and whether it stops before its encounter does."""
    if encounter is None and rounds is None:
        return Excerpt(), False
    encounter_span(actions, encounter)
    ended = (*today.earlier, today)[(encounter or today.encounter) - 1]
    first, last = (1, maxsize) if rounds is None else _range(str(rounds))
    if first > ended.round:
        whole = f"Encounter {ended.encounter}" if today.earlier else "The fight"
        other = ", or another --encounter" if today.earlier else ""
        raise Refusal(
            f"{whole} has only {counted(ended.round, word)}.", f"Give --rounds within 1-{ended.round}{other}."
        )
    return Excerpt((ended.encounter, first), (ended.encounter, last)), last < ended.round


def _range(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:([-\u2013])\s*([0-9]{1,9})?\s*)?", text)
    if found:
        first = int(found[1])
        last = int(found[3] or maxsize) if found[2] else first
        if 1 <= first <= last:
            return first, last
    raise Misuse(f'--rounds cannot be "{text}".', "Write it like 2-4, or 3 for just one, or 3- for all from there.")
