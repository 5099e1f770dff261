"""The tables of a TOML file that a person wrote, in which a key may be spelled in any way."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from ...events.refusal import Refusal
from ..commands.name_matching import exact, suggestion

Toml = dict[str, Any]


def as_table(value: object, where: str) -> Toml:
    if not isinstance(value, dict):
        raise Refusal(f"{where} must be a section.", f"Write [{where}] on a line of its own, with its keys below.")
    return cast(Toml, value)


def as_list(value: object) -> list[object]:
    """One value stands for a list of one."""
    return cast(list[object], value) if isinstance(value, list) else [value]


def known_keys(value: object, known: Sequence[str], where: str, homes: Mapping[str, str] = {}) -> Toml:
    """A table's values under the keys' own spellings. `homes` has the tables that other keys belong in."""
    found: Toml = {}
    for key, each in as_table(value, where.rstrip(".")).items():
        if not (name := exact(key, known)):
            mend = f"It belongs under [{homes[other]}]." if (other := exact(key, homes)) else suggestion(key, known)
            raise Refusal(f"{where}{key} is not a key of this rulebook.", mend)
        if name in found:
            raise Refusal(f"{where}{key} is given twice.", "Keep one.")
        found[name] = each
    return found
