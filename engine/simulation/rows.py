"""The variants side by side, as the rows of one table."""

from collections.abc import Sequence

from msgspec import Struct

from .findings import Fate, Findings, Gap


class Cell(Struct, frozen=True):
    figure: str = ""
    change: str = ""
    beyond_chance: bool = False


Row = tuple[str, list[Cell]]


def rows_of(variants: Sequence[Findings], round: str) -> list[Row]:
    rows: list[Row] = []
    for side in variants[0].wins:
        rows.append((f"wins: {side}", [_share(each.wins[side], each.gap("wins", side)) for each in variants]))
        spans = [each.intervals[side] for each in variants]
        rows.append(("  95% interval", [Cell(f"{100 * low:.1f}-{high:.1%}") for low, high in spans]))
    if any(each.draws for each in variants):
        rows.append(("draws", [_share(each.draws, each.gap("draws")) for each in variants]))
    rows.append((f"{round}s", [_cell(f"{each.rounds:.1f}", each.gap("rounds")) for each in variants]))
    rows.append(("  in 8 fights of 10", [Cell(f"{each.round_by(0.1)}-{each.round_by(0.9)}") for each in variants]))
    fates = [{who.name: who for who in each.combatants} for each in variants]
    for name in dict.fromkeys(name for each in fates for name in each):
        rows += _fate_rows(name, variants, [each.get(name) for each in fates], round)
    return rows


def _fate_rows(name: str, variants: Sequence[Findings], fates: list[Fate | None], round: str) -> list[Row]:
    def shares(figure: str) -> list[Cell]:
        return [
            _share(getattr(fate, figure), each.gap(figure, name)) if fate else Cell()
            for each, fate in zip(variants, fates, strict=True)
        ]

    dies = any(fate and fate.dies for fate in fates)
    outright = dies and all(fate.dies == fate.falls for fate in fates if fate)
    rows = [(f"{name} falls{' dead' * outright}", shares("falls"))]
    if dies and not outright:
        rows.append(("  and dies", shares("dies")))
    if any(fate and fate.shield for fate in fates):
        rows.append(("  shield breaks", shares("shield_breaks")))
    lasts = [fate and fate.shield_lasts for fate in fates]
    if any(lasts):
        rows.append((f"  if so, in {round}", [Cell(f"{each:.1f}" if each else "") for each in lasts]))
    return rows


def _share(share: float, gap: Gap | None) -> Cell:
    return _cell(f"{share:.1%}", gap, 100)


def _cell(figure: str, gap: Gap | None, scale: int = 1) -> Cell:
    if not gap or not gap.change:
        return Cell(figure)
    change = scale * gap.change
    return Cell(figure, f"{change:+.{1 if abs(change) >= 0.05 else 2}f}", gap.beyond_chance)
