"""A refusal as the console shows it: in the words of its form, with a button wherever it would quote a command."""

import re
from collections.abc import Iterator

from msgspec import Struct

from ...engine import Fight
from ...engine.commands.declarations import Verb
from ...engine.commands.forms import in_form_words, label_of, title_of
from ...engine.commands.parse import parse
from ...engine.commands.quoting import split
from ...engine.table.sitting import Waivable
from ...events.refusal import Refusal
from ...projections.text import capital
from ..rendering import PageParts, render
from ..sheets import key_title

QUOTED = re.compile(r"`([^`]*)`")
SENTENCE = re.compile(r"(?:`[^`]*`|[^.]|\.(?! ))+\.? ?")
IN_WORDS = {"amend": "a correction in the timeline"}


class Mend(Struct, frozen=True):
    """A button that `runs` a line, `opens` a panel with these `values`, or picks a `move` of whoever acts."""

    label: str
    runs: str = ""
    opens: str = ""
    values: dict[str, list[str]] = {}
    move: str = ""


def refused(fight: Fight, refusal: Refusal, verb: Verb | None, *, was_typed: bool) -> PageParts:
    """Whoever typed a command is told what to type."""
    waiver = refusal if isinstance(refusal, Waivable) else None
    advice = refusal.advice if waiver else refusal.mend
    if was_typed:
        parts: list[str | Mend] = [f"{refusal.cause} {advice}".strip()]
    else:
        parts = [
            _with_titles(fight, in_form_words(refusal.cause, verb), verb),
            " ",
            *_with_buttons(fight, advice, verb),
        ]
    message = "".join([part if isinstance(part, str) else part.label for part in parts]).strip()
    html = render("refusal", parts=parts, waiver=waiver and waiver.id)
    return {"kind": "refused", "message": message, "refusal": html, "field": refusal.field if verb else ""}


def _with_buttons(fight: Fight, advice: str, verb: Verb | None) -> Iterator[str | Mend]:
    """A sentence that only says what to type, where the page has no button for it, is left out."""
    for sentence in SENTENCE.findall(in_form_words(advice, verb)):
        pieces = QUOTED.split(sentence)
        parts = [
            _mend(fight, piece) if index % 2 else _with_titles(fight, piece, verb) for index, piece in enumerate(pieces)
        ]
        if None not in parts and not re.match(r"Write \S+=", sentence):
            yield from filter(None, parts)


def _with_titles(fight: Fight, text: str, verb: Verb | None) -> str:
    """With each of the verb's keys called by its box's label."""
    names = {key.name for key in verb.keys} if verb else set[str]()

    def titled(found: re.Match[str]) -> str:
        return (
            f"“{capital(key_title(fight.rules, found[1]))}”{' ' if found[2] else ''}" if found[1] in names else found[0]
        )

    return re.sub(r"(?<![\w\"-])([a-z][\w-]*)=(?=([^\s.]?))", titled, text)


def _mend(fight: Fight, line: str) -> str | Mend | None:
    grammar = fight.rules.grammar
    try:
        name, *words = split(line)
    except (Refusal, ValueError):
        return None
    if not (verb := grammar.verbs.get(name)) or not (verb.command or name == "undo"):
        return IN_WORDS.get(name)
    if name == "set":
        known = [
            who.name
            for who in fight.state.combatants.values()
            if line.startswith((f"set {who.name} ", f'set "{who.name}" '))
        ]
        return Mend(f"Edit {known[-1]}'s sheet", opens="edit", values={"name": known[-1:]}) if known else None
    if name in ("undo", "next") or (words and _is_whole(fight, [name, *words])):
        switches = [label_of(word) for word in verb.flags if word.flag in words]
        plain = [word for word in words if not word.startswith("--")]
        return Mend(capital(" ".join([*(switches or [title_of(verb)]), *plain[-1:]])), runs=line)
    if verb.args and verb.args[0].field == "who":
        return Mend(title_of(verb), move=name)
    return Mend(title_of(verb), opens="form", values={"verb": [name]})


def _is_whole(fight: Fight, words: list[str]) -> bool:
    """Whether it could be typed just as it is, with no WHO or N to fill in."""
    try:
        parse(words, fight.rules.grammar, fight.state)
    except Refusal:
        return False
    names = {who.name for who in fight.state.combatants.values()}
    return not any(word.isupper() and word not in names for word in words)
