"""A game's abilities and monsters, by name. A command uses few of hundreds, so each is parsed only if asked for."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec


@cache
def library_in(folder: str, section: str) -> Mapping[str, Any]:
    """Abilities or conditions as TOML tables, from a file of that name or a folder of files."""
    stem = os.path.join(folder, section)
    names = sorted(os.listdir(stem)) if os.path.isdir(stem) else []
    paths = [f"{stem}.toml", *[os.path.join(stem, name) for name in names if name.endswith(".toml")]]
    return TomlLibrary(filter(os.path.isfile, paths))


@cache
def bestiary_in(folder: str) -> Mapping[str, Sequence[str]]:
    """Monsters, as keys of `add`."""
    path = os.path.join(folder, "monsters.json")
    return JsonLibrary(path) if os.path.isfile(path) else {}


class TomlLibrary(Mapping[str, Any]):
    """Each entry begins with its heading, [NAME], at the start of a line."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._texts: dict[str, str] = {}
        for path in paths:
            with open(path, encoding="utf-8") as file:
                _, *parts = re.split(r"\n\[([\w-]+)\]", "\n" + file.read())
            self._texts |= zip(parts[::2], parts[1::2], strict=True)

    def __getitem__(self, name: str) -> Any:
        import tomllib

        return tomllib.loads(f"[{name}]{self._texts[name]}")[name]

    def __contains__(self, name: object) -> bool:
        return name in self._texts

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


class JsonLibrary(Mapping[str, list[str]]):
    def __init__(self, path: str) -> None:
        with open(path, "rb") as file:
            self._rows = msgspec.json.decode(file.read(), type=dict[str, msgspec.Raw])

    def __getitem__(self, name: str) -> list[str]:
        return msgspec.json.decode(self._rows[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
