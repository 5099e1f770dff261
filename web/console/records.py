"""The panels about the fight as a whole: its rulings, its audit, and its story to hand on."""

from urllib.parse import urlencode

from ...engine import Fight
from ...engine.commands.forms import Filled, first, number_in
from ...engine.commands.notation import number
from ...projections.timeline import encounter_titles
from ...projections.transcripts.discord import BETWEEN_POSTS
from ..rendering import render
from .panels import Parts

TRANSCRIPTS = {"html": "Web page", "md": "Markdown", "text": "Plain text", "csv": "Spreadsheet"}
AUDITED = 200
"""Entries shown at once."""
COPIED = 100_000
"""The characters beyond which a story is only offered for download."""


def rulings(fight: Fight, _: Filled) -> Parts:
    return {"html": render("rulings_in_force", book=fight.rules.book, chosen=fight.rules.rulings(fight.state))}


def audit(fight: Fight, filled: Filled) -> Parts:
    """The entries up to `end`, newest first."""
    rows = fight.audit()
    end = min(number_in(filled, "end"), len(rows)) if first(filled, "end") else len(rows)
    start = max(0, end - AUDITED)
    return {"html": render("audit", rows=rows[start:end][::-1], earlier=start, seal=fight.seal)}


def verdict(fight: Fight, filled: Filled) -> Parts:
    return {"html": render("verdict", verdict=fight.verify(first(filled, "seal") or None))}


def recap(fight: Fight, _: Filled) -> Parts:
    return {"html": render("recap", encounters=encounter_titles(fight.state), wording=fight.rules.system.wording)}


def posts(fight: Fight, filled: Filled) -> Parts:
    """What the recap's form asks for, in the pieces to copy."""
    format, audience = first(filled, "format"), "gm" if first(filled, "audience") == "gm" else "players"
    part = {name: text for name in ("encounter", "rounds", "brief") if (text := first(filled, name))}
    text = transcript(fight, audience, format, part)
    pieces = [] if len(text) > COPIED else text.split(BETWEEN_POSTS) if format == "discord" else [text]
    formats = {name: label for name, label in TRANSCRIPTS.items() if name != "csv" or "brief" not in part}
    return {"html": render("posts", pieces=pieces, audience=audience, formats=formats, query=urlencode(part))}


def transcript(fight: Fight, audience: str, format: str, part: dict[str, str]) -> str:
    return fight.export(
        format,
        players=audience == "players",
        encounter=number(part["encounter"], "encounter", 1, 10**9) if "encounter" in part else None,
        rounds=part.get("rounds"),
        brief="brief" in part,
    )
