"""A shield's numbers, as its precious material and its reinforcing rune change them."""

import re

from msgspec import Struct

from ..tables import Tables
from .newcomer import Newcomer

GRADES = ("low", "standard", "high")
HARDNESS = {
    **dict.fromkeys(("silver", "dawnsilver", "mithral", "duskwood", "darkwood"), (3, 5, 8)),
    "cold-iron": (5, 7, 10),
    "adamantine": (0, 10, 13),
}
"""By grade. Mithral and darkwood are older names."""
RUNES = {
    "minor": (3, 44),
    "lesser": (3, 52),
    "moderate": (3, 64),
    "greater": (5, 80),
    "major": (5, 84),
    "supreme": (7, 108),
}
"""The hardness and the hit points that each adds."""


class Numbers(Struct, frozen=True):
    hardness: int
    hp: int


def shield_row(tables: Tables, *names: str) -> str | None:
    """The row whose words are all in one of these names, as sturdy minor is in Sturdy Shield (Minor)."""
    for name in names:
        words = set(re.findall("[a-z]+", name.casefold()))
        if rows := [row for row in tables.shields if words.issuperset(row.split())]:
            return max(rows, key=len)
    return None


def of_material(who: Newcomer, numbers: Numbers, row: str, material: str, grade: str) -> Numbers:
    hardness = HARDNESS[material][GRADES.index(grade)] if material in HARDNESS and grade in GRADES else 0
    if not hardness:
        if material:
            who.leave_unused(f"the material of the shield, {material} of {grade or 'no'} grade")
        return numbers
    if row == "buckler":
        hardness -= 3 if grade == "high" and material in ("duskwood", "darkwood") else 2
    return Numbers(hardness, 4 * hardness)


def reinforced(who: Newcomer, numbers: Numbers, tables: Tables, rune: str) -> Numbers:
    """Up to the sturdy shield of the rune's grade."""
    if rune not in RUNES or not (sturdy := tables.shields.get(f"sturdy {rune}")):
        if rune:
            who.leave_unused(f"the shield's reinforcing rune, {rune}")
        return numbers
    hardness, hp = RUNES[rune]
    return Numbers(
        max(numbers.hardness, min(numbers.hardness + hardness, sturdy.hardness)),
        max(numbers.hp, min(numbers.hp + hp, sturdy.hp)),
    )
