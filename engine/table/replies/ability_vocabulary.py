"""`rules BOOK vocabulary`: all that an ability or a house rule may name."""

from itertools import groupby
from typing import Any

from ....projections.styled_text import INDENT, Line, line, wrapped
from ...kit.abilities.variables import EVENTS, Readings, readings_of
from ...kit.rules import Rules


def vocabulary(rules: Rules[Any]) -> dict[str, Any]:
    return {
        "sums": {name: each.about for name, each in rules.system.all_sums.items()},
        "events": _events(rules),
        "readable": list(readings_of(rules)),
    }


def vocabulary_lines(rules: Rules[Any]) -> list[Line]:
    system, common, events = rules.system, readings_of(rules), _events(rules)
    lines = [line("Rolls that an ability can make, and their outcomes", "strong")]
    for kind, rule in system.roll_rules.items():
        lines += _row(kind, list(rule.outcomes))
    lines += [line(), line("What it can add to with `on`, and any words that it can add there", "strong")]
    for name, each in system.all_sums.items():
        lines += _row(name, [f"{each.about} ({', '.join(each.hooks)})" if each.hooks else each.about])
    lines += [line(), line("Events for `when`, and what `event` then has", "strong")]
    for parts, alike in groupby(sorted(events, key=events.__getitem__), key=events.__getitem__):
        lines += _row(", ".join(alike), parts)
    lines += [line(), line("What an expression can read", "strong")]
    lines += _row("always", ["owner", "actor", "target", "source", "round", "slot", "outcome"])
    lines += _row("with `when`", ["who", "event"])
    lines += _row("a combatant", _parts(common, "actor"))
    for item in ("weapon", "shield"):
        lines += _row(f"its {item}", _parts(common, f"actor.{item}"))
    lines += _row("hit points and the like", ["now", "max"])
    lines += _row("conditions.NAME", ["its level, or 0"])
    lines += _row("sheet.KEY", ["a NOW/MAX of your own, or a number under any other key"])
    lines += _row("roll", _parts(common, "roll"))
    return lines + _row("with some `on`", ["damage", *system.facts])


def _events(rules: Rules[Any]) -> dict[str, list[str]]:
    return {name: _parts(readings_of(rules, event), "event") for name, event in EVENTS.items()}


def _parts(readings: Readings, owner: str) -> list[str]:
    below = [path.removeprefix(f"{owner}.") for path in readings if path.startswith(f"{owner}.")]
    return list(dict.fromkeys(path.partition(".")[0].removesuffix("_") for path in below))


def _row(names: str, parts: list[str]) -> list[Line]:
    """The parts follow the names in a quieter tone, or go beneath long ones."""
    text = ", ".join(parts) or "-"
    if len(names) < 30:
        return wrapped(text, f"{INDENT}{names}: ", "quiet", "plain")
    return wrapped(f"{names}:", INDENT) + wrapped(text, INDENT * 2, "quiet")
