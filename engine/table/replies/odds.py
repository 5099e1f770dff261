"""Odds, as lines."""

from ....events.event_types import Tone
from ....projections.styled_text import BAR_CELLS, INDENT, Line, Span, bar, line, table
from ...odds.branches import SAMPLES
from ...odds.chances import Odds

RISKS = {"shield_breaks": "shield breaks", "stunned": "stunned", "falls": "falls", "dies": "dies"}
ATTACKERS_RISKS = {f"attacker_{field}": f"attacker {field}" for field in ("stunned", "falls", "dies")}
TextRow = list[Span | str]


def odds_lines(odds: Odds) -> list[Line]:
    rows = [_chance_row(outcome, chance, "shield") for outcome, chance in odds.outcomes.items()]
    rows.append(["expected damage", f"{odds.expected_damage:6.2f}", ""])
    if odds.ally_damage:
        rows.append(["to the protector", f"{odds.ally_damage:6.2f}", ""])
    rows += _risk_rows(odds, RISKS)
    if odds.attacker_damage:
        rows.append(["to the attacker", f"{odds.attacker_damage:6.2f}", ""])
    rows += _risk_rows(odds, ATTACKERS_RISKS)
    lines = [line(f"Odds of {odds.action}", "strong"), *table(rows, INDENT)]
    lines += [line(INDENT + text, "warning") for text in odds.cautions]
    if odds.reactions:
        lines += [line(), *_side_by_side(odds)]
    if not all(each.exact for each in (odds, *odds.reactions.values())):
        lines.append(line(f"There are too many branches to be exact: these come from {SAMPLES:,} samples.", "warning"))
    return lines


def _risk_rows(odds: Odds, risks: dict[str, str]) -> list[TextRow]:
    return [_chance_row(name, getattr(odds, field), "harm") for field, name in risks.items() if getattr(odds, field)]


def _chance_row(name: str, chance: float, tone: Tone) -> TextRow:
    return [name, _percent(chance), (_bar(chance), tone)]


def _side_by_side(odds: Odds) -> list[Line]:
    """A column that would be empty is left out."""
    options = [odds, *odds.reactions.values()]

    def points(field: str) -> list[str]:
        return [f"{getattr(each, field):6.2f}" if getattr(each, field) else "" for each in options]

    def chances(field: str) -> list[str]:
        return [_percent(getattr(each, field)) if getattr(each, field) else "" for each in options]

    columns = {
        "reaction": ["none", *odds.reactions],
        "succeeds": ["", *map(_success, options[1:])],
        "damage": [f"{each.expected_damage:6.2f}" for each in options],
        "to ally": points("ally_damage"),
        **{name: chances(field) for field, name in RISKS.items()},
        "to attacker": points("attacker_damage"),
    }
    shown = {head: cells for head, cells in columns.items() if any(cells)}
    return table([[(head, "quiet") for head in shown], *zip(*shown.values(), strict=True)], INDENT)


def _success(odds: Odds) -> str:
    """Blank for a reaction that rolls nothing, whose outcomes are the attack's."""
    if not any(outcome.endswith(("success", "failure")) for outcome in odds.outcomes):
        return ""
    works = sum(chance for outcome, chance in odds.outcomes.items() if outcome.endswith("success"))
    return f"{_percent(works)} {_bar(works)}"


def _bar(chance: float) -> str:
    """Empty only for what cannot happen, and full only for what must."""
    cells = round(BAR_CELLS * chance)
    return bar(min(max(cells, 1), BAR_CELLS - 1) if _is_open(chance) else cells, BAR_CELLS)


def _percent(chance: float) -> str:
    text = f"{chance:.1%}"
    return ({"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text) if _is_open(chance) else text).rjust(6)


def _is_open(chance: float) -> bool:
    return 0 < round(chance, 9) < 1
