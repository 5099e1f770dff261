"""What the command box has beyond the engine's verbs: the prompt's short forms, and `help`."""

from collections.abc import Sequence
from typing import Any

from ...engine.commands.grammar import keys_of, verb_named, verbs_of
from ...engine.commands.short_forms import HINTS, favourite
from ...engine.commands.words import Verb
from ...engine.kit.rules import Rules
from ...events.refusal import Misuse
from ...projections.telling.layout import Line, Span, line, table


def verb_meant(rules: Rules[Any], text: str) -> Verb | None:
    """Nothing stands for `help`."""
    try:
        return verb_named(rules.system, text)
    except Misuse:
        verbs = verbs_of(rules.system)
        if not (name := favourite(text, [*verbs, "help"])):
            raise
        return verbs.get(name)


def help_lines(rules: Rules[Any], topic: Sequence[str]) -> list[Line]:
    if topic and (verb := verb_meant(rules, topic[0])):
        return _of_verb(rules, verb)
    groups: dict[str, list[str]] = {}
    for name, each in verbs_of(rules.system).items():
        groups.setdefault(each.group, []).append(name)
    return [
        *table([[(group, "quiet"), "  ".join(names)] for group, names in groups.items()]),
        line(),
        *table([[(keys, "strong"), what] for keys, what in HINTS.items()]),
    ]


def _of_verb(rules: Rules[Any], verb: Verb) -> list[Line]:
    words = {f"{word.flag} {word.label}".strip(): word.help for word in verb.flags if word.kind != "file"}
    if verb.name in ("add", "set"):
        words |= {f"{key.name}=": key.help for key in keys_of(rules.system, verb.name)}
    words |= {f"{die}=": f"The table's d{sides}." if sides else "The table's dice." for die, sides in verb.dice.items()}
    rows: list[list[Span | str]] = [[(word, "strong"), about] for word, about in words.items()]
    return [
        line(verb.usage, "strong"),
        line(verb.summary),
        line(f"Example: {verb.example}", "quiet"),
        line(),
        *table(rows),
    ]
