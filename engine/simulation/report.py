"""A simulation's report: as data, as lines for a terminal, and as a page that stands alone."""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from ...projections.styled_text import INDENT, Line, Span, line, table
from ...projections.text import listed, printable
from .results import CombatantResult, Difference, VariantResult


class Cell(Struct, frozen=True):
    figure: str = ""
    change: str = ""
    beyond_chance: bool = False


ReportRow = tuple[str, list[Cell]]


class Simulation(Struct, frozen=True):
    """`fights` were played in each variant, of those `asked` for. `tactics` says what each of the game's does."""

    fights: int
    actions: int
    variants: list[VariantResult]
    asked: int
    seed: str
    name: str
    round: str
    """The game's word for one."""
    tactics: dict[str, str]
    warnings: list[str]
    kept: str | None = None

    def html(self) -> str:
        from jinja2 import Environment, PackageLoader, StrictUndefined

        loader = PackageLoader(__name__.rpartition(".")[0])
        templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        page = templates.get_template("report.html").render(
            simulation=self,
            summary=_summary(self),
            rows=_table_rows(self.variants, self.round),
            notes=_notes(self),
            tactics=_tactics(self),
            lengths=_lengths_plot(self.variants),
            shields=_shield_plots(self.variants),
        )
        return "\n".join(map(printable, page.split("\n")))


def report_lines(simulation: Simulation) -> list[Line]:
    variants = simulation.variants
    rows = _table_rows(variants, simulation.round)
    widest = max(len(cell.figure) for _, cells in rows for cell in cells)
    body: list[list[Span | str]] = [["", *[(each.name.rjust(widest), "strong") for each in variants]]]
    for label, cells in rows:
        body.append([label, *[_span(cell, widest) for cell in cells]])
    return [
        line(_summary(simulation), "strong"),
        *table(body, INDENT),
        *[line(note, "quiet") for note in _notes(simulation)],
        *[line(text) for text in _tactics(simulation)],
        *[line(warning, "warning") for warning in simulation.warnings],
    ]


def _span(cell: Cell, width: int) -> Span:
    text = " ".join(filter(None, (cell.figure.rjust(width), cell.change)))
    return (f"{text} *", "strong") if cell.beyond_chance else (text, "plain")


def _summary(simulation: Simulation) -> str:
    fights, variants = simulation.fights, len(simulation.variants)
    played = "1 fight" if fights == 1 else f"{fights:,} fights"
    if fights < simulation.asked:
        played = f"Stopped after {fights:,} of {simulation.asked:,} fights"
    if variants > 1:
        played += f" in each of {variants} variants"
    return f"{played}, with seed {simulation.seed}: {simulation.actions:,} actions."


def _notes(simulation: Simulation) -> list[str]:
    first, *others = simulation.variants
    if any(difference.beyond_chance for each in others for difference in each.differences):
        return [f"* differs from {first.name} by more than chance, at 95%. Any other difference may be luck."]
    return [f"No difference from {first.name} is more than chance, at 95%."] if others else []


def _tactics(simulation: Simulation) -> list[str]:
    """Who had each, and what it is."""
    usual = {who.name: who.tactic for who in simulation.variants[0].combatants}
    lines: list[str] = []
    unused = dict(simulation.tactics)
    for index, variant in enumerate(simulation.variants):
        for name, says in simulation.tactics.items():
            names = [who.name for who in variant.combatants if who.tactic == name]
            if names := [who for who in names if not index or usual.get(who) != name]:
                whom = "everyone" if len(names) == len(variant.combatants) else listed(names)
                where = f" in {variant.name}" if index else ""
                lines.append(f"Tactic {name}, for {whom}{where}: {says}.")
                unused.pop(name, None)
    if unused:
        lines.append(f"--tactic WHO=NAME also takes {listed(list(unused), 'or')}.")
    return lines


def _table_rows(variants: Sequence[VariantResult], round: str) -> list[ReportRow]:
    """The variants side by side."""
    rows: list[ReportRow] = []
    for side in variants[0].wins:
        rows.append((f"wins: {side}", [_share(each.wins[side], each.difference("wins", side)) for each in variants]))
        spans = [each.intervals[side] for each in variants]
        rows.append(("  95% interval", [Cell(f"{100 * low:.1f}-{high:.1%}") for low, high in spans]))
    if any(each.draws for each in variants):
        rows.append(("draws", [_share(each.draws, each.difference("draws")) for each in variants]))
    rows.append((f"{round}s", [_cell(f"{each.rounds:.1f}", each.difference("rounds")) for each in variants]))
    rows.append(("  in 8 fights of 10", [Cell(f"{each.round_by(0.1)}-{each.round_by(0.9)}") for each in variants]))
    results = [{who.name: who for who in each.combatants} for each in variants]
    for name in dict.fromkeys(name for each in results for name in each):
        rows += _combatant_rows(name, variants, [each.get(name) for each in results], round)
    return rows


def _combatant_rows(
    name: str, variants: Sequence[VariantResult], results: list[CombatantResult | None], round: str
) -> list[ReportRow]:
    def shares(figure: str) -> list[Cell]:
        return [
            _share(getattr(result, figure), each.difference(figure, name)) if result else Cell()
            for each, result in zip(variants, results, strict=True)
        ]

    dies = any(result and result.dies for result in results)
    outright = dies and all(result.dies == result.falls for result in results if result)
    rows = [(f"{name} falls dead" if outright else f"{name} falls", shares("falls"))]
    if dies and not outright:
        rows.append(("  and dies", shares("dies")))
    if any(result and result.shield for result in results):
        rows.append(("  shield breaks", shares("shield_breaks")))
    lasts = [result and result.shield_lasts for result in results]
    if any(lasts):
        rows.append((f"  if so, in {round}", [Cell(f"{each:.1f}" if each else "") for each in lasts]))
    return rows


def _share(share: float, difference: Difference | None) -> Cell:
    return _cell(f"{share:.1%}", difference, 100)


def _cell(figure: str, difference: Difference | None, scale: int = 1) -> Cell:
    if not difference or not difference.change:
        return Cell(figure)
    change = scale * difference.change
    decimals = 1 if abs(change) >= 0.05 else 2
    return Cell(figure, f"{change:+.{decimals}f}", difference.beyond_chance)


TICKS = 5
"""About how many labels the axis of a plot has."""


class Plot(Struct, frozen=True):
    """A curve for each variant, as the points of a polyline, and the labels of each axis with their places.

    Places are in percent of the plot, from its top left.
    """

    curves: list[str]
    across: list[tuple[float, str]]
    up: list[tuple[float, str]]


def _lengths_plot(variants: Sequence[VariantResult]) -> Plot:
    last, most = _last_round(variants), max([share for each in variants for share in each.lengths], default=1)
    return _plot([[0, *each.lengths, *[0] * last] for each in variants], last, most)


def _shield_plots(variants: Sequence[VariantResult]) -> dict[str, Plot]:
    """By its bearer and name, each shield that breaks in any variant."""
    last = _last_round(variants)
    broken = {who.name: who.shield for each in variants for who in each.combatants if who.shield_breaks}

    def survival(found: VariantResult, name: str) -> list[float]:
        shares = next((who.shield_survival for who in found.combatants if who.name == name), None)
        return [1, *shares, *shares[-1:] * last] if shares else []

    return {
        f"{name}: {shield}": _plot([survival(each, name) for each in variants], last, 1)
        for name, shield in broken.items()
    }


def _last_round(variants: Sequence[VariantResult]) -> int:
    """The few longest fights would squeeze all the others."""
    return max(each.round_by(0.995) for each in variants) + 1


def _plot(series: list[list[float]], last: int, most: float) -> Plot:
    wide, tall = _step(last), _step(100 * most)
    top = tall * ceil(round(100 * most / tall, 9))
    return Plot(
        [
            " ".join(f"{100 * x / last:.2f},{100 - 10_000 * y / top:.2f}" for x, y in enumerate(each[: last + 1]))
            for each in series
        ],
        [(100 * x / last, str(x)) for x in range(0, last + 1, wide)],
        [(100 - 100 * y / top, f"{y}%") for y in range(0, top + 1, tall)],
    )


def _step(most: float) -> int:
    return next(step for step in (1, 2, 5, 10, 25) if most <= step * (TICKS + 1))
