"""The part of `rules` that is for the author of a house rule."""

from itertools import groupby
from textwrap import wrap
from typing import Any

from ....projections.telling.layout import INDENT, Line, line, table
from ...kit.house_rules.readings import EVENTS, Readings, readings_of
from ...kit.house_rules.rules import SUMS
from ...kit.rules import Rules

WIDTH = 100


def describe_house_rules(rules: Rules[Any]) -> tuple[dict[str, object], list[Line]]:
    """The book's own added rules, and all that one may name."""
    system = rules.system
    sums, common = SUMS | system.sums, readings_of(system)
    events = {name: _parts(readings_of(system, event), "event") for name, event in EVENTS.items()}
    lines = [line(), line("Added rules", "strong")] if rules.book.rules else []
    for name, rule in rules.book.rules.items():
        when = f"on {rule.on}" if rule.on else f"when {rule.when}"
        then = f"add {rule.add}" if rule.on else "; ".join(rule.do)
        lines.append(line(f"{INDENT}{name}: {when}{f', if {rule.if_}' * bool(rule.if_)}: {then}"))
    lines += [line(), line("Sums that a house rule may be `on`", "strong")]
    lines += table([[f"{INDENT}{name}", (what, "quiet")] for name, what in sums.items()])
    lines += [line(), line("Events for `when`, with what `event` has", "strong")]
    for parts, alike in groupby(sorted(events, key=events.__getitem__), key=events.__getitem__):
        lines += _wrapped(", ".join(alike), parts)
    lines += [
        line(),
        line("To be read: round, actor and target; after `when` also who, event and outcome", "strong"),
    ]
    lines += _wrapped("a combatant", _parts(common, "actor"))
    for path in ("actor.weapon", "actor.shield"):
        lines += _wrapped(f"its {path.partition('.')[2]}", _parts(common, path))
    lines += _wrapped("a pool", ["now", "max"])
    lines += _wrapped("conditions.NAME", ["its level, or 0"])
    lines += _wrapped("sheet.KEY", ["a number or a pool under any other key"]) if system.other_keys else []
    return {"rules": rules.book.rules, "sums": sums, "events": events, "readable": list(common)}, lines


def _parts(readings: Readings, owner: str) -> list[str]:
    below = [path.removeprefix(f"{owner}.") for path in readings if path.startswith(f"{owner}.")]
    return list(dict.fromkeys(path.partition(".")[0].removesuffix("_") for path in below))


def _wrapped(names: str, parts: list[str]) -> list[Line]:
    """The parts follow the names in a quieter tone, on the same line if they fit."""
    *above, last = wrap(f"{names}:", WIDTH, initial_indent=INDENT, subsequent_indent=INDENT)
    first, *below = wrap(
        ", ".join(parts) or "-", WIDTH, initial_indent=" " * (len(last) + 1), subsequent_indent=INDENT * 2
    )
    return [*map(line, above), line(last) + line(first[len(last) :], "quiet"), *[line(text, "quiet") for text in below]]
