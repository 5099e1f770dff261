"""The games and their rulebooks: those in the folders beside this file, and those of other packages."""

import os
from collections.abc import Mapping
from functools import cache, partial
from importlib import import_module
from typing import Any, cast

from msgspec import Struct

from ...events.ability import Section
from ...events.commands import Command
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling, Wording
from ..commands.grammar import Grammar
from ..kit.libraries import bestiary_in, library_in
from ..kit.rules import Rules
from ..kit.system import System, nothing

GROUP = "shieldlog.games"
"""The entry points of games that are packages of their own. Each names a `System`, and is named as it is."""
GAMES = os.path.dirname(__file__)


class Game(Struct, frozen=True):
    """`folder` holds its demo.txt, its rulebooks/, and any abilities, conditions and monsters.json."""

    system: System[Any]
    folder: str


def _listing(folder: str) -> list[str]:
    return sorted(os.listdir(folder)) if os.path.isdir(folder) else []


@cache
def _built_in() -> dict[str, str]:
    """Each game's folder."""
    folders = {name: os.path.join(GAMES, name) for name in _listing(GAMES)}
    return {name: folder for name, folder in folders.items() if os.path.isfile(os.path.join(folder, "system.py"))}


@cache
def _packaged() -> dict[str, Game | Refusal]:
    """Finding these is slow, so it is done only for a name that is not built in, and for lists of all."""
    from importlib.metadata import entry_points

    found: dict[str, Game | Refusal] = {}
    for point in entry_points(group=GROUP):
        try:
            system = point.load()
            if not isinstance(system, System) or system.name != point.name or point.name in _built_in():
                raise ValueError(f"{point.value} must be a System whose name is {point.name}, and new")
            system = cast(System[Any], system)
            _check_fields(system)
            found[point.name] = Game(system, os.path.dirname(import_module(point.module).__file__ or ""))
        except (Exception, SystemExit) as error:  # someone else's code, which must harm no other game
            cause = f"The game {point.name} could not be loaded ({type(error).__name__}: {error})."
            found[point.name] = Refusal(cause, "Update or remove its package.")
    return found


def _check_fields(system: System[Any]) -> None:
    for verb in system.verbs.values():
        kind = verb.command or Command
        for word in (*verb.args, *verb.flags, *system.deeds[kind].flags):
            if word.field not in kind.__struct_fields__:
                raise ValueError(f"{kind.__name__} has no field {word.field}")


@cache
def game_named(name: str) -> Game:
    if folder := _built_in().get(name):
        return Game(import_module(f".{name}.system", __package__).SYSTEM, folder)
    game = _packaged().get(name) or Refusal(
        f'This shieldlog has no game "{name}".', "Install the package that has it, or a newer shieldlog."
    )
    if isinstance(game, Refusal):
        raise game
    return game


def system_named(name: str) -> System[Any]:
    return game_named(name).system


def all_systems() -> list[System[Any]]:
    packaged = [game.system for game in _packaged().values() if isinstance(game, Game)]
    return [*map(system_named, _built_in()), *packaged]


def all_grammars() -> list[Grammar]:
    return [system.grammar for system in all_systems()]


def broken_games() -> list[str]:
    return [str(game) for game in _packaged().values() if isinstance(game, Refusal)]


@cache
def book_files(*, packaged: bool = True) -> dict[str, str]:
    """Each rulebook's file, by its name. A package's never takes the place of one that is built in."""
    others = [game.folder for game in _packaged().values() if isinstance(game, Game)] if packaged else []
    folders = [os.path.join(folder, "rulebooks") for folder in (*others, *_built_in().values())]
    files = [os.path.join(folder, name) for folder in folders for name in _listing(folder)]
    return {
        name.removesuffix(".toml"): path
        for path in files
        if (name := os.path.basename(path)).endswith(".toml") and not name.startswith(".")
    }


@cache
def declared_rulings(system: str) -> dict[str, Ruling]:
    """Each ruling of a game's own books, at its first choice."""
    import tomllib

    books: dict[str, Any] = {}
    for name, path in book_files().items():
        with open(path, "rb") as file:
            books[name] = tomllib.load(file)

    def game_of(book: dict[str, Any]) -> str:
        return book.get("system") or game_of(books[book["extends"]])

    return {
        name: Ruling(ruling["choices"][0], tuple(ruling["choices"]), ruling["reason"], ruling.get("also", ""))
        for book in books.values()
        if game_of(book) == system
        for name, ruling in book.get("rulings", {}).items()
        if not isinstance(ruling, str)
    }


def library_of(system: str, section: Section) -> Mapping[str, Any]:
    return library_in(game_named(system).folder, section)


def rules_of(book: Rulebook) -> Rules[Any]:
    try:
        system = system_named(book.system)
    except Refusal as refusal:
        if not book.wording:
            raise
        return Rules(book, _stand_in(book.system, book.wording, refusal), declared_rulings, all_grammars)
    folder = game_named(book.system).folder
    return Rules(
        book, system, declared_rulings, all_grammars, partial(library_in, folder), partial(bestiary_in, folder)
    )


def _stand_in(name: str, wording: Wording, refusal: Refusal) -> System[Any]:
    """Enough of a game to show and export its fights."""
    absence = Refusal(f"{refusal.cause} The fight can be read and exported, but not played.", refusal.mend)
    return System(name=name, wording=wording, keys=(), deeds={}, conditions={}, allowance=nothing, absence=absence)
