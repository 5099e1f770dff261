"""What was simulated, as text that someone else could check: the sheets, and the rules of each variant."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from ...projections.styled_text import plain, sheet_lines
from ..commands.rulings import rulings_in_force
from ..files.rulebook_diff import diff_from, diff_from_built_in
from ..kit.judge import status_of
from ..kit.rules import Rules
from .variants import Variant


def sheets_of(rules: Rules[Any], variant: Variant) -> dict[str, list[str]]:
    """By name, and without the GM's notes."""
    present = {who.id for who in variant.present}
    wording, sheets = rules.system.wording, dict[str, list[str]]()
    for card in [card for card in status_of(rules, variant.start).combatants if card.id in present]:
        pools = [
            f"{wording.short(name)} {pool.now}/{pool.max}"
            for name, pool in card.pools.items()
            if name in wording.pools and pool.max
        ]
        stats = {name: value for name, value in card.stats.items() if name != "init" or card.id in variant.fixed}
        lines = map(plain, sheet_lines(replace(card, notes="", stats=stats), [], wording))
        sheets[card.name] = [", ".join([card.side, *pools]), *filter(None, lines)]
    return sheets


def rules_in_words(variants: Sequence[Variant]) -> list[list[str]]:
    """Each as a house rulebook that extends the first's built-in one, and then the rulings that are not that book's."""
    base = diff_from_built_in(variants[0].book).base
    chosen = [rulings_in_force(variant.book, variant.start) for variant in variants]
    usual = {name: ruling.choice for name, ruling in base.rulings.items()}
    differing = {name for each in chosen for name, choice in each.items() if choice != usual.get(name, choice)}
    texts: list[list[str]] = []
    for variant, rulings in zip(variants, chosen, strict=True):
        house = diff_from(base, variant.book)
        lines = replace(house, added={key: each for key, each in house.added.items() if key != "rulings"}).toml()
        if names := [name for name in rulings if name in differing or name not in usual]:
            lines += ["", "[rulings]"]
        for name in names:
            reason = "" if name in variant.book.rules else f"  # {variant.book.rulings[name].reason}"
            lines.append(f'{name} = "{rulings[name]}"{reason}')
        texts.append(lines)
    return texts
