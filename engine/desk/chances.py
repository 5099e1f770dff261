"""Odds, as lines."""

from ...projections.layout import INDENT, Line, Span, bar, line, table
from ..odds import SAMPLES, Odds

RISKS = {"shield_breaks": "shield breaks", "stunned": "stunned", "falls": "falls", "dies": "dies"}


def odds_lines(odds: Odds) -> list[Line]:
    risks = {name: getattr(odds, field) for field, name in RISKS.items() if getattr(odds, field)}
    rows: list[list[Span | str]] = [
        [
            name,
            _percent(chance).rjust(6),
            (bar(max(1, int(1000 * chance + 0.5)), 1000), "shield" if name in odds.outcomes else "harm"),
        ]
        for name, chance in (odds.outcomes | risks).items()
    ]
    rows.insert(len(odds.outcomes), ["expected damage", f"{odds.expected_damage:6.2f}", ""])
    lines = [line(f"Odds of {odds.action}", "strong"), *table(rows, INDENT)]
    if odds.reactions:
        lines += [line(), *_side_by_side(odds)]
    if not all(each.exact for each in (odds, *odds.reactions.values())):
        lines.append(line(f"There are too many branches to be exact: these come from {SAMPLES:,} samples.", "warning"))
    return lines


def _side_by_side(odds: Odds) -> list[Line]:
    options = {"no reaction": odds, **odds.reactions}
    risks = {field: name for field, name in RISKS.items() if any(getattr(each, field) for each in options.values())}
    rows: list[list[Span | str]] = [
        [(head, "quiet") for head in ("reaction", "succeeds", "", "damage", *risks.values())]
    ]
    for words, each in options.items():
        works = sum(chance for outcome, chance in each.outcomes.items() if outcome.endswith("success"))
        shown: list[Span | str] = (
            [_percent(works), (bar(round(1000 * works), 1000), "good")] if each is not odds else ["-", ""]
        )
        rows.append(
            [words, *shown, f"{each.expected_damage:.2f}", *[_percent(getattr(each, field)) for field in risks]]
        )
    return table(rows, INDENT)


def _percent(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else f"{chance:.1%}"
