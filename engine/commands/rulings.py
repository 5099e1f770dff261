"""Reading K=V as a choice of a rulebook's ruling."""

from collections.abc import Iterable

from msgspec.structs import replace

from ...events.refusal import Refusal
from ...events.rulebook import Rulebook, Ruling
from ...projections.state import State
from ...projections.text import listed
from .name_matching import find, matches
from .notation import amount, is_number, number, pairs


def choose(name: str, ruling: Ruling, text: str) -> str:
    """One of a ruling's choices, from what was typed."""
    text = text.strip()
    if ruling.also == "number" and is_number(text):
        return str(number(text, name, 0))
    if ruling.also == "dice":
        return str(amount(text, name))
    if len(found := matches(text, ruling.choices)) == 1 and not text.startswith("-"):
        return found[0]
    choices = [*ruling.choices, *(["any number"] if ruling.also else [])]
    raise Refusal(f'The ruling {name} has no choice "{text}".', f"Choose {listed(choices, 'or')}.")


def read_ruling(book: Rulebook, text: str) -> str:
    """K=V with both spelled as the book spells them."""
    key, equals, value = text.partition("=")
    name = find(key, book.rulings, f"ruling in {book.name} called")
    if not equals:
        raise Refusal(f"The ruling {name} needs a choice.", f"Write it like {name}={book.rulings[name].choices[-1]}.")
    return f"{name}={choose(name, book.rulings[name], value)}"


def with_rulings(book: Rulebook, texts: Iterable[str]) -> Rulebook:
    chosen = pairs(read_ruling(book, text) for text in texts)
    return replace(
        book,
        rulings={
            name: replace(ruling, choice=chosen.get(name, ruling.choice)) for name, ruling in book.rulings.items()
        },
    )


def rulings_in_force(book: Rulebook, state: State) -> dict[str, str]:
    return {name: state.rulings.get(name, ruling.choice) for name, ruling in book.rulings.items()}
