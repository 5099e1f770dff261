"""A book under other choices of its rulings."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.rulebook import Rulebook
from ..commands.notation import pairs
from ..commands.rulings import read_ruling


def with_rulings(book: Rulebook, texts: Iterable[str]) -> Rulebook:
    chosen = pairs(read_ruling(book, text) for text in texts)
    return replace(
        book,
        rulings={
            name: replace(ruling, choice=chosen.get(name, ruling.choice)) for name, ruling in book.rulings.items()
        },
    )
