"""The panels that look into the fight and write nothing: a working, the past, the audit and the story."""

from urllib.parse import urlencode

from msgspec import Struct

from ...engine import Fight
from ...engine.commands.forms import Filled, first, number_in
from ...engine.commands.notation import number
from ...engine.files.rulebooks import built_in_names, load_book
from ...engine.revisions.explain import opening_of
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.evolve import fold
from ...projections.timeline import encounter_titles
from ...projections.transcripts.text_formats import BETWEEN_POSTS
from ..live.frames import gm_board
from ..rendering import PageParts, render
from .moments import moment


class Trial(Struct, frozen=True):
    """Another choice for a ruling. With no `choice`, it is a number or dice that the GM types."""

    name: str
    ruling: Ruling
    choice: str


def working(fight: Fight, filled: Filled) -> PageParts:
    return {"html": render("working", explanation=fight.explain(number_in(filled, "number")))}


def past(fight: Fight, filled: Filled) -> PageParts:
    """The board after the first `count` actions."""
    actions, caption = moment(fight, filled)
    status = fight.status(at=actions[-1].number if actions else 1)
    return {"caption": caption, **gm_board(status, fight.rules.system.wording)}


def what_if(fight: Fight, filled: Filled) -> PageParts:
    """It begins at the ruling that the working says would change the action, from the start of that round."""
    explanation = fight.explain(number_in(filled, "number"))
    actions, position, rules = fight.log(), fight.timeline.position(explanation.number), fight.rules
    chosen = rules.rulings(fold(actions[:position]))
    used = [ruling.name for ruling in explanation.rulings]
    telling = [other.ruling for other in explanation.otherwise]
    trials = [
        Trial(name, ruling, choice)
        for name, ruling in rules.book.rulings.items()
        for choice in ((*ruling.choices, "") if ruling.also else ruling.choices)
        if choice != chosen[name]
    ]
    trials.sort(key=lambda trial: (f"{trial.name}={trial.choice}" not in telling, trial.name not in used))
    html = render(
        "what_if",
        explanation=explanation,
        opening=actions[opening_of(actions, position)].number,
        trials=trials,
        chosen=chosen,
        used=used,
        books=_rival_books(rules.book),
        wording=rules.system.wording,
        head=fight.head,
    )
    return {"html": html}


def _rival_books(book: Rulebook) -> list[str]:
    return [name for name in built_in_names() if name != book.name and load_book(name).system == book.system]


TRANSCRIPTS = {"html": "Web page", "md": "Markdown", "text": "Plain text", "csv": "Spreadsheet"}
AUDITED = 200
"""Entries shown at once."""
COPIED = 100_000
"""The characters beyond which a story is only offered for download."""


def rulings(fight: Fight, _: Filled) -> PageParts:
    return {"html": render("rulings_in_force", book=fight.rules.book, chosen=fight.rules.rulings(fight.state))}


def audit(fight: Fight, filled: Filled) -> PageParts:
    """The entries up to `end`, newest first."""
    rows = fight.audit()
    end = min(number_in(filled, "end"), len(rows)) if first(filled, "end") else len(rows)
    start = max(0, end - AUDITED)
    return {"html": render("audit", rows=rows[start:end][::-1], earlier=start, seal=fight.seal)}


def verdict(fight: Fight, filled: Filled) -> PageParts:
    return {"html": render("verdict", verdict=fight.verify(first(filled, "seal") or None))}


def recap(fight: Fight, _: Filled) -> PageParts:
    return {"html": render("recap", encounters=encounter_titles(fight.state), wording=fight.rules.system.wording)}


def posts(fight: Fight, filled: Filled) -> PageParts:
    """What the recap's form asks for, in the pieces to copy."""
    format, audience = first(filled, "format"), "gm" if first(filled, "audience") == "gm" else "players"
    part = {name: text for name in ("encounter", "rounds", "brief") if (text := first(filled, name))}
    text = transcript(fight, audience, format, part)
    pieces = [] if len(text) > COPIED else text.split(BETWEEN_POSTS) if format == "discord" else [text]
    formats = {name: label for name, label in TRANSCRIPTS.items() if name != "csv" or "brief" not in part}
    return {"html": render("posts", pieces=pieces, audience=audience, formats=formats, query=urlencode(part))}


def transcript(fight: Fight, audience: str, format: str, part: dict[str, str]) -> str:
    if "rounds" in part and "encounter" not in part and fight.state.earlier:
        raise Refusal(f"Each encounter counts its own {fight.rules.system.wording.round}s.", "Pick which encounter.")
    return fight.export(
        format,
        players=audience == "players",
        encounter=number(part["encounter"], "encounter", 1, 10**9) if "encounter" in part else None,
        rounds=part.get("rounds"),
        brief="brief" in part,
    )
