"""The keys of `add`, as they are gathered from one stat block."""

import json
import re
from collections.abc import Mapping
from typing import Any
from unicodedata import normalize

from ....kit import NEEDS_GM, Refusal, limits, shortened

Table = dict[str, Any]
"""An ability, with the keys of its TOML table."""
Spells = Mapping[str, Mapping[str, Any]]


ENDLESS = r'"condition \{target\} (?!prone")[a-z-]+"'


def slug(name: str) -> str:
    """Unicorn's Blessing is unicorns-blessing."""
    letters = normalize("NFKD", name).encode("ascii", "ignore").decode().casefold().replace("'", "")
    return "-".join(re.findall(r"[a-z0-9]+", letters.lstrip("0123456789+ ")))[:40].strip("-") or "ability"


def filled(table: Table) -> Table:
    return {key: value for key, value in table.items() if value}


class Sheet:
    """`single` holds the keys that have one value, and `repeated` the others, each as K=V."""

    def __init__(self, name: str, file: str, spells: Spells, warnings: list[str]) -> None:
        self.name, self.file, self.spells, self.warnings = name, file, spells, warnings
        self.single: dict[str, object] = {"monster": "none"}
        self.repeated: list[str] = []
        self.strikes: dict[str, str] = {}
        self.own: dict[str, Table] = {}

    def add(self, key: str, value: str) -> None:
        self.repeated.append(f"{key}={value}")

    def give(self, name: str, table: Table) -> None:
        """An action keeps its name before a strike's rider does, since only the action is typed."""
        if "strike" in self.own.get(name, {}).get("traits", ()):
            self.own[f"{name}-hit"] = self.own.pop(name)
        if name in self.own:
            name += "-legendary" if "legendary" in table.get("cost", "") else f"-{len(self.own)}"
        if "cost" in table and "GM's" in table.get("says", "") and re.search(ENDLESS, json.dumps(table)):
            table = table | {"traits": [*table.get("traits", ()), NEEDS_GM]}  # since its end is in the GM's part
        self.own[name] = filled(table)

    def share(self, name: str, price: Table) -> str:
        """Makes a pool of any uses or recharge, for several abilities. Returns what each then costs besides."""
        count, _, period = price.get("uses", "").partition("/")
        if period == "day":
            self.single[name] = f"{count}/{count}"
        elif period or "recharge" in price:  # only an ability's pool comes back sooner
            self.give(name, price | {"cost": "", "says": "The actions or spells that it lists spend this."})
        return f"1 {name}" if period or "recharge" in price else ""

    def leave(self, name: str, text: str) -> None:
        """To the GM."""
        line = f"{name}: {text}" if text else name
        self.add("gm", shortened(line, limits.SAYS))

    def warn(self, line: int, what: str) -> None:
        self.warnings.append(f"{self.name}, line {line}: {what}.")

    def refusal(self, line: int, what: str) -> Refusal:
        return Refusal(f"{self.file}, line {line} ({self.name}): {what}.", "Mend that line. Nobody was added.")

    def all_keys(self) -> tuple[str, ...]:
        keys = [f"{key}={value}" for key, value in self.single.items()]
        keys += [f"strike={name} {rest}" for name, rest in self.strikes.items()]
        keys += [f"own={name} {json.dumps(table, separators=(',', ':'))}" for name, table in self.own.items()]
        return (*keys, *dict.fromkeys(self.repeated))
