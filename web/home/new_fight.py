"""What a new fight can begin from: each rulebook, and each game's demo."""

import os

from msgspec import Struct

from ...engine import Fight
from ...engine.commands.name_matching import find
from ...engine.commands.quoting import split
from ...engine.files.rulebooks import about_book, load_book
from ...engine.games.registry import all_systems, book_files, game_named, system_named
from ...engine.table.sitting import answer
from ...events.refusal import Refusal

LEADING = ("5e", "pf2e")
"""The rulebooks that most people come for."""


class Book(Struct, frozen=True):
    name: str
    game: str
    about: str


def books() -> list[Book]:
    """The leading ones, and then the rest by game."""
    found: list[Book] = []
    for name in book_files():
        try:
            game = system_named(load_book(name, files=False).system).wording.game
        except Refusal:
            continue  # Another package's, which must not take the page down. `rules NAME` says what is wrong.
        found.append(Book(name, game, about_book(name)))
    return sorted(found, key=lambda book: (book.name not in LEADING, book.game.casefold(), book.name))


def demos() -> dict[str, str]:
    """The title of each game that has one, by its name."""
    games = list(dict.fromkeys([book.game for book in books()]))
    systems = sorted(all_systems(), key=lambda system: [*games, system.wording.game].index(system.wording.game))
    return {system.name: system.wording.game for system in systems if os.path.isfile(_demo_file(system.name))}


def played_demo(game: str, name: str) -> Fight:
    """In memory. Its script begins with `new`, and that with pairs of a flag and a value."""
    with open(_demo_file(find(game, demos(), "game with a demo")), encoding="utf-8") as file:
        new, *commands = filter(None, map(split, file.read().splitlines()))
    pairs = list(zip(new[1::2], new[2::2], strict=False))
    flags, rulings = dict(pairs), [value for flag, value in pairs if flag == "--rule"]
    book = load_book(flags["--rules"], files=False)
    fight = Fight.new(
        None, book, name=name, rulings=rulings, dice=flags.get("--dice", "engine"), seed=flags.get("--seed")
    )
    for words in commands:
        answer(fight, words)
    return fight


def _demo_file(game: str) -> str:
    return os.path.join(game_named(game).folder, "demo.txt")
