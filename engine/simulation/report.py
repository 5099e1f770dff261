"""A simulation's report: as data, and in words and rows."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from ...projections.styled_text import INDENT, Line, Span, line, table
from ...projections.text import listed, listed_briefly
from .left_out import LeftOut
from .results import CombatantResult, Difference, VariantResult
from .tactics import UNDOES
from .verdict import cost


class Cell(Struct, frozen=True):
    figure: str = ""
    change: str = ""
    beyond_chance: bool = False


ReportRow = tuple[str, list[Cell]]


class Simulation(Struct, frozen=True):
    """`fights` were played in each variant, of those `asked` for. `tactics` says what each does.

    The `verdict` is the first variant's, and so are the `Omissions`. The `idle` never wounded another, or used an
    ability on one. Initiative was `rerolled` for these, and an `area` caught so many, if anyone has one.
    """

    verdict: str
    fights: int
    actions: int
    variants: list[VariantResult]
    left_out: list[LeftOut]
    passed_over: list[LeftOut]
    played_in_part: list[LeftOut]
    idle: list[str]
    asked: int
    seed: str
    area: int | None
    rerolled: list[str]
    name: str
    round: str
    """The game's word for one."""
    sheets: dict[str, list[str]]
    tactics: dict[str, str]
    warnings: list[str]
    kept: str | None = None

    def html(self) -> str:
        from .page import page_of

        return page_of(self)


def report_lines(simulation: Simulation) -> list[Line]:
    first, *others = variants = simulation.variants
    rows = table_rows(variants, simulation.round)
    widest = max(len(cell.figure) for _, cells in rows for cell in cells)
    body: list[list[Span | str]] = [["", *[(each.name.rjust(widest), "strong") for each in variants]]]
    for label, cells in rows:
        body.append([label, *[_span(cell, widest) for cell in cells]])
    lines = [
        line(first.verdict, "strong"),
        line(cost(first)),
        *[line(f"Under {each.name}: {each.verdict}") for each in others],
        line(),
        line(summary(simulation), "quiet"),
        *table(body, INDENT),
        *[line(note, "quiet") for note in notes(simulation)],
        line(),
        *[line(text, "quiet") for text in (*assumptions(simulation), _other_tactics(simulation))],
        *[line(warning, "warning") for warning in warnings(simulation)],
    ]
    for title, texts in omissions(simulation):
        lines += [line(title), *[line(INDENT + text) for text in texts]]
    return lines


def warnings(simulation: Simulation) -> list[str]:
    idle = f"{listed_briefly(simulation.idle)} could do nothing: in no fight did they wound, help or hinder anyone."
    return [*simulation.warnings, idle] if simulation.idle else simulation.warnings


def omissions(simulation: Simulation) -> list[tuple[str, list[str]]]:
    """What was left out, under its titles."""
    passed_over = set(simulation.passed_over)
    beyond_it = [each for each in simulation.left_out if each not in passed_over]
    groups = {
        "Played only in part, as the rest is the GM's:": simulation.played_in_part,
        "Left out, as it never came up or never seemed worth using:": simulation.passed_over,
        "Left out, as it needs a GM, or has no effect on anyone here:": beyond_it,
    }
    return [(title, _by_owner(each)) for title, each in groups.items() if each] or [("Nothing was left out.", [])]


def _by_owner(left_out: Iterable[LeftOut]) -> list[str]:
    """Those with the same list share a line."""
    lists: dict[str, list[str]] = {}
    for each in left_out:
        lists.setdefault(each.who, []).append(each.ability)
    owners: dict[str, list[str]] = {}
    for who, names in lists.items():
        owners.setdefault(", ".join(names), []).append(who)
    return [f"{listed_briefly(who)}: {names}" for names, who in owners.items()]


def _span(cell: Cell, width: int) -> Span:
    text = " ".join(filter(None, (cell.figure.rjust(width), cell.change)))
    return (f"{text} *", "strong") if cell.beyond_chance else (text, "plain")


def summary(simulation: Simulation) -> str:
    fights, variants = simulation.fights, len(simulation.variants)
    played = "1 fight" if fights == 1 else f"{fights:,} fights"
    if fights < simulation.asked:
        played = f"Stopped after {fights:,} of {simulation.asked:,} fights"
    if variants > 1:
        played += f" in each of {variants} variants"
    return f"{played}, with seed {simulation.seed}: {simulation.actions:,} actions."


def notes(simulation: Simulation) -> list[str]:
    first, *others = simulation.variants
    if any(difference.beyond_chance for each in others for difference in each.differences):
        return [f"* differs from {first.name} by more than chance. Luck alone puts a star in one report of 20 at most."]
    return [f"No difference from {first.name} is more than chance."] if others else []


def assumptions(simulation: Simulation) -> list[str]:
    """How the fights were played."""
    everyone = [who.name for who in simulation.variants[0].combatants]
    lines = ["Anyone can attack anyone, and nobody flanks, flees or strikes the fallen."]
    if simulation.area:
        lines[0] += f" An area catches {simulation.area}."
    if simulation.rerolled:
        fixed = [name for name in everyone if name not in simulation.rerolled]
        lines[0] += f" Initiative is rolled for each fight{f', but not for {listed_briefly(fixed)}' if fixed else ''}."
    usual = {who.name: who.tactic.split(", ") for who in simulation.variants[0].combatants}
    for index, variant in enumerate(simulation.variants):
        for name, says in simulation.tactics.items():
            names = [who.name for who in variant.combatants if name in who.tactic.split(", ")]
            if names := [who for who in names if not index or name not in usual.get(who, ())]:
                whom = "everyone" if len(names) == len(variant.combatants) else listed_briefly(names)
                where = f" in {variant.name}" if index else ""
                lines.append(f"Tactic {name}, for {whom}{where}: {says}.")
    return lines


def _other_tactics(simulation: Simulation) -> str:
    used = [name for each in simulation.variants for who in each.combatants for name in who.tactic.split(", ")]
    others = [name for name in simulation.tactics if name not in used and (name not in UNDOES or UNDOES[name] in used)]
    return f"--tactic WHO=NAME also takes {listed(others, 'or')}."


def table_rows(variants: Sequence[VariantResult], round: str) -> list[ReportRow]:
    """The variants side by side."""
    rows: list[ReportRow] = []
    for side in variants[0].wins:
        rows.append((f"wins: {side}", [_share(each.wins[side], each.difference("wins", side)) for each in variants]))
        spans = [each.intervals[side] for each in variants]
        rows.append(("  95% interval", [Cell(f"{100 * low:.1f}-{high:.1%}") for low, high in spans]))
    if any(each.draws for each in variants):
        rows.append(("draws", [_share(each.draws, each.difference("draws")) for each in variants]))
    side = variants[0].side
    for figure, label in (("someone_falls", f"{side}: someone falls"), ("someone_dies", "  someone dies")):
        rows.append((label, [_share(getattr(each, figure), each.difference(figure, side)) for each in variants]))
    lost = [_cell(f"{each.hp_lost:.1f}", each.difference("side_hp_lost", side)) for each in variants]
    rows.append(("  hit points lost", lost))
    rows.append((f"{round}s", [_cell(f"{each.rounds:.1f}", each.difference("rounds")) for each in variants]))
    rows.append(("  in 8 fights of 10", [Cell(f"{each.round_by(0.1)}-{each.round_by(0.9)}") for each in variants]))
    results = [{who.name: who for who in each.combatants} for each in variants]
    for name in dict.fromkeys(name for each in results for name in each):
        rows += _combatant_rows(name, variants, [each.get(name) for each in results], round)
    return rows + _use_rows(variants)


def _use_rows(variants: Sequence[VariantResult]) -> list[ReportRow]:
    """Of each rule and ability that was ever used."""
    names = dict.fromkeys([name for each in variants for name, uses in each.abilities.items() if uses])
    rows = [(f"  {name}", [_uses(each.abilities.get(name)) for each in variants]) for name in names]
    return [("uses in a fight", [Cell() for _ in variants]), *rows] if rows else []


def _uses(mean: float | None) -> Cell:
    return Cell() if mean is None else Cell("<0.01" if 0 < mean < 0.005 else f"{mean:.2f}")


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
