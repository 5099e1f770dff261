"""The sheet of whoever acts, a move's form and a stat block, as both the console and a seat show them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct

from ..engine.commands.declarations import Verb, name_in_words
from ..engine.commands.forms import TITLES, Filled, in_form_words
from ..engine.kit.rules import Rules
from ..engine.table.move_forms import NEEDS_EFFECT, is_instant, move_form
from ..engine.table.moves import Move, Sheet
from ..projections.status import Card, stat_in_words
from ..projections.styled_text import LISTS
from ..projections.text import titled
from .rendering import render

WordsOf = Callable[[Move], Verb]
"""A move's verb, with the words that this audience may give."""
TEXTS = ("gm", "printed")


class MoveButton(Struct, frozen=True):
    """One that `is_instant` makes its move. Any other opens the move's form."""

    move: Move
    is_instant: bool


def buttons_for(sheet: Sheet, moves: Iterable[Move], words_of: WordsOf) -> list[MoveButton]:
    return [MoveButton(move, is_instant(sheet, move, words_of(move))) for move in moves]


def own_buttons(sheet: Sheet, words_of: WordsOf) -> dict[str, list[MoveButton]]:
    return {heading: buttons_for(sheet, moves, words_of) for heading, moves in sheet.own.items()}


def move_html(
    sheet: Sheet, move: Move, verb: Verb, filled: Filled, health: Mapping[str, str], **for_the_gm: object
) -> str:
    """`health` says a few words of each target, by name."""
    everyone = sheet.candidates.combatants
    return render(
        "move",
        form=move_form(sheet, move, verb, filled),
        party={name for name, who in everyone.items() if who.in_party},
        groups=sheet.candidates.groups() if for_the_gm else {},
        says=in_form_words(move.says, verb),
        health=health,
        needs_effect=NEEDS_EFFECT,
        gm=for_the_gm,
    )


class StatBlock(Struct, frozen=True):
    """`others` are the abilities that apply by themselves, or are offered when their moment comes."""

    card: Card
    stats: dict[str, str]
    moves: dict[str, list[Move]]
    others: list[str]
    texts: list[str]
    left_to_gm: list[str]


def stat_block(sheet: Sheet, card: Card) -> StatBlock:
    moves = sheet.own
    unshown = {*[name.casefold() for name in card.figures], *sheet.rules.system.layout.unshown}
    unshown |= {"level"}.intersection(card.assumed)  # An ogre is not of level 1 just because it has none.
    shown = {text for group in moves.values() for move in group for text in move.preset.values()}
    stats = {
        key_title(sheet.rules, name): stat_in_words(value)
        for name, value in card.stats.items()
        if name not in unshown and not (type(value) is tuple and name in LISTS)
    }
    others = [titled(name) for name in dict.fromkeys(sheet.who.abilities) if name not in shown]
    texts = [text for name in TEXTS for text in card.listed(name)]
    named = [text for text in texts if ":" not in text]
    return StatBlock(card, stats, moves, others, [text for text in texts if ":" in text], named)


def key_title(rules: Rules[Any], name: str) -> str:
    system = rules.system
    if title := system.layout.titles.get(name) or TITLES.get(name):
        return title
    key = next((key for key in system.keys if key.name == name), None)
    return system.wording.pools.get(key.pool, name.upper()) if key and key.assumed else name_in_words(name)
