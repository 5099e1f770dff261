"""Passages and status as lines of fixed-width text, in spans that a terminal or a page can colour."""

import re
from collections.abc import Iterable, Sequence

from ..events.event_types import Tone
from ..events.rulebook import Wording
from .narration import Passage
from .status import (
    Card,
    ItemStatus,
    ShieldChange,
    ShieldStatus,
    Status,
    conditions_in_words,
    secret_labels,
    stat_in_words,
)
from .text import capital, printable
from .timeline import encounter_title
from .voice import Sentence

Span = tuple[str, Tone]
Line = list[Span]

INDENT = "   "
BAR_CELLS = 10
WIDTH = 80


def line(text: str = "", tone: Tone = "plain") -> Line:
    return [(text, tone)]


def plain(spans: Line) -> str:
    return "".join([text for text, _ in spans]).rstrip()


def wrapped(text: str, lead: str = "", tone: Tone = "plain", lead_tone: Tone = "quiet") -> list[Line]:
    """A paragraph that fits a terminal, hanging after its `lead`. A command in backticks is kept whole."""
    from textwrap import wrap

    text = re.sub("`[^`]*`", lambda command: command[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
    parts = wrap(text, max(WIDTH - len(lead), 20), break_on_hyphens=False, break_long_words=False) or [""]
    first, *rest = [part.replace("\N{NO-BREAK SPACE}", " ") for part in parts]
    return [[(lead, lead_tone), (first, tone)], *[line(" " * len(lead) + each, tone) for each in rest]]


def bar(now: int, most: int) -> str:
    """A cell a point, or a share of ten. It is full only when whole, and empty only at 0."""
    cells = min(most, BAR_CELLS)
    full = cells if now >= most else max(min(now, 1), now * cells // most)
    return "■" * full + "□" * (cells - full)


def gauge(now: int, most: int) -> Span:
    return f"{bar(now, most)} {now}/{most}", _health_tone(now, most)


def _health_tone(now: int, most: int) -> Tone:
    if 2 * now > most or not most:
        return "good"
    return "warning" if 4 * now > most else "harm"


def _width(text: str) -> int:
    if text.lstrip("■□").isascii():
        return len(text)
    from wcwidth import wcswidth

    return wcswidth(printable(text))


def table(rows: Sequence[Sequence[Span | str]], indent: str = "") -> list[Line]:
    cells: list[Line] = [[(cell, "plain") if isinstance(cell, str) else cell for cell in row] for row in rows]
    widths = [max(_width(text) for text, _ in column) for column in zip(*cells, strict=True)]
    return [
        line(indent)
        + [
            (text + " " * (width - _width(text) + 2), tone)
            for (text, tone), width in zip(row, widths, strict=True)
            if width
        ]
        for row in cells
    ]


def sentence_line(sentence: Sentence, lead: str = INDENT) -> Line:
    spans = line(lead, "quiet") + line(sentence.text, sentence.tone)
    return [*spans, ("  ", "plain"), gauge(sentence.gauge.now, sentence.gauge.max)] if sentence.gauge else spans


def passage_lines(passage: Passage, *, working: bool = False) -> list[Line]:
    """A reply: the headline, the bands and dice (or the whole working), then what changed."""
    lines = [sentence_line(passage.headline, f"#{passage.number} ")]
    steps = passage.working if working else passage.summary
    lines += [line(INDENT + step, "quiet") for step in steps]
    if passage.dice and not working:
        lines.append(line(f"{INDENT}dice: {', '.join(passage.dice)}", "quiet"))
    lines += [sentence_line(sentence) for sentence in passage.sentences if working or not sentence.minor]
    if passage.next_turn:
        lines.append(line(f"{INDENT}It is {passage.next_turn}'s turn.", "quiet"))
    return lines


def conditions_of(card: Card, wording: Wording, *, terms: bool = False) -> str:
    names = conditions_in_words(card.conditions, card.terms if terms else {}, wording)
    names += secret_labels(card.alias, card.hidden)
    return ", ".join([*names, "left"] if card.left else names)


def status_lines(status: Status, wording: Wording, cards: Iterable[Card] | None = None) -> list[Line]:
    cards = list(status.combatants if cards is None else cards)
    turn = f", {status.turn}'s turn" if status.turn else ""
    about = status.rulebook
    if status.encounter > 1:
        about = f"{encounter_title(status.encounter, status.encounter_name)}; {about}"
    title = line(f"{capital(wording.round)} {status.round}{turn}", "strong") + line(f"  ({about})", "quiet")
    if not cards:
        return [title, line("Nobody has joined yet: `add NAME` brings someone in.")]
    figures = list(dict.fromkeys(name for card in cards for name in card.figures))
    held = [name for card in cards for name, pool in card.pools.items() if pool.max]
    names = [name for name in wording.pools if name in held]
    heads = ["", "name", "side", *map(wording.short, names), "shield", "", *figures, "weapon", ""]
    rows: list[list[Span | str]] = [[(head, "quiet") for head in heads]]
    for card in cards:
        pools = [card.pools.get(name) for name in names]
        weapons = [item.name for item in card.items if item.kind == "weapon" and item.place in ("in hand", "innate")]
        rows.append(
            [
                ">" if card.name == status.turn else "",
                (card.name, "strong"),
                card.side,
                *[(f"{pool.now}/{pool.max}", _health_tone(pool.now, pool.max)) if pool else "-" for pool in pools],
                *_shield_cells(card.shield),
                *[str(card.figures.get(name, "-")) for name in figures],
                ", ".join(weapons) or "-",
                (conditions_of(card, wording, terms=True), "warning"),
            ]
        )
    return [title, *table(rows)]


def _shield_cells(shield: ShieldStatus | None) -> list[Span | str]:
    if not shield:
        return ["-", ""]
    return [
        f"{shield.name} (broken)" if shield.broken and shield.now > 0 else shield.name,
        gauge(shield.now, shield.max),
    ]


LISTS = {
    **dict.fromkeys(("feature", "own", "ability"), "Abilities"),
    "spell": "Spells",
    "printed": "As printed",
    "gm": "Left to the GM",
}
"""The keys that a sheet shows under a title."""


def sheet_lines(card: Card, history: list[ShieldChange], wording: Wording) -> list[Line]:
    stats = [
        f"{name} {stat_in_words(value)}"
        for name, value in card.stats.items()
        if name not in LISTS or type(value) is not tuple
    ]
    if card.armour:
        stats.append(f"armour {card.armour}")
    lines = [line(), line(", ".join(stats))]
    if own := [f"{name} {pool.now}/{pool.max}" for name, pool in card.pools.items() if name not in wording.pools]:
        lines.append(line(", ".join(own)))
    for title in dict.fromkeys(LISTS.values()):
        entries = [each for name in LISTS if LISTS[name] == title for each in card.listed(name)]
        if title == LISTS["own"]:
            entries = [each for each in dict.fromkeys(entries) if each not in card.listed("spell")]
        if any(" " in each for each in entries):
            lines += [line(f"{title}:"), *[line(INDENT + each) for each in entries]]
        elif entries:
            lines.append(line(f"{title}: {', '.join(entries)}"))
    if card.notes:
        lines.append(line(f"Notes: {card.notes}"))
    if card.assumed:
        lines.append(line(f"Assumed: {', '.join(card.assumed)}.", "quiet"))
    lines += table([_item_row(item) for item in card.items], INDENT)
    if history:
        lines += [line(), line("Blows on the shield", "strong")]
        lines += table([_blow_row(blow, wording) for blow in history], INDENT)
    return lines


def _item_row(item: ItemStatus) -> list[Span | str]:
    rank = "" if item.rank is None else f"rank {item.rank}"
    broken = "broken" if item.broken else ""
    return [item.name, rank, item.place, gauge(item.now, item.max) if item.max > 1 else broken, item.terms_in_words]


def _blow_row(blow: ShieldChange, wording: Wording) -> list[Span | str]:
    change = f"mended {-blow.lost}" if blow.lost < 0 else f"lost {blow.lost}"
    by = f"by {blow.by}" if blow.by else ""
    return [f"#{blow.number}", f"{wording.round} {blow.round}", blow.shield, by, change, gauge(blow.now, blow.max)]
