"""A simulation's report: as data, as lines for a terminal, and as a page that stands alone."""

from msgspec import Struct

from ...projections.styled_text import INDENT, Line, Span, line, table
from ...projections.text import listed, printable
from . import plots
from .findings import Findings
from .rows import Cell, rows_of


class Simulation(Struct, frozen=True):
    """`fights` were played in each variant, of those `asked` for. `tactics` says what each of the game's does."""

    fights: int
    actions: int
    variants: list[Findings]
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
            rows=rows_of(self.variants, self.round),
            notes=_notes(self),
            tactics=_tactics(self),
            lengths=plots.lengths(self.variants),
            shields=plots.shields(self.variants),
        )
        return "\n".join(map(printable, page.split("\n")))


def report_lines(simulation: Simulation) -> list[Line]:
    variants = simulation.variants
    rows = rows_of(variants, simulation.round)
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
    parts = (cell.figure.rjust(width), cell.change, "*" * cell.beyond_chance)
    return " ".join(filter(None, parts)), "strong" if cell.beyond_chance else "plain"


def _summary(simulation: Simulation) -> str:
    fights, variants = simulation.fights, len(simulation.variants)
    played = f"{fights:,} fight{'s' * (fights != 1)}"
    if fights < simulation.asked:
        played = f"Stopped after {fights:,} of {simulation.asked:,} fights"
    each = f" in each of {variants} variants" * (variants > 1)
    return f"{played}{each}, with seed {simulation.seed}: {simulation.actions:,} actions."


def _notes(simulation: Simulation) -> list[str]:
    first, *others = simulation.variants
    if any(gap.beyond_chance for each in others for gap in each.differences):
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
                lines.append(f"Tactic {name}, for {whom}{f' in {variant.name}' * bool(index)}: {says}.")
                unused.pop(name, None)
    return lines + [f"--tactic WHO=NAME also takes {listed(list(unused), 'or')}."] * bool(unused)
