"""Finding a name as people type it. A name is never guessed."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from unicodedata import category, normalize

from ...events.refusal import Refusal
from ...projections.text import listed, printable
from .. import limits

SHOWN = 12
NEAR_MISS = 0.8
"""The cutoff of `nearest` at which a word that may be new is taken for a slip."""
AFTER_GREEK = "\u0400"
"""On the Latin and Greek letters before this, a mark is only an accent. In other scripts it makes another letter."""


@lru_cache(maxsize=4096)
def normalised(name: str) -> str:
    """A name without its case, spaces, hyphens, accents and American spellings."""
    letters: list[str] = []
    marks_matter = False
    for letter in normalize("NFKD", name).casefold():
        if letter.isalnum():
            letters.append(letter)
            marks_matter = letter >= AFTER_GREEK
        elif marks_matter := marks_matter and category(letter).startswith("M"):
            letters.append(letter)
    return "".join(letters).replace("armor", "armour").replace("defense", "defence")


def _unmarked(name: str) -> str:
    return "".join(filter(str.isalnum, normalised(name)))


def exact(text: str, names: Iterable[str]) -> str | None:
    wanted = normalised(text)
    return next((name for name in names if normalised(name) == wanted), None)


def matches(text: str, names: Iterable[str]) -> list[str]:
    """The exact name; else those that begin so; else short forms, as g3 for Goblin3 and gw3 for Goblin Warrior3."""
    if text.isascii():
        return _matches(text, names, normalised)
    names = list(names)
    # Many scripts are commonly typed without their vowel points or stress marks.
    return _matches(text, names, normalised) or _matches(text, names, _unmarked)


def _matches(text: str, names: Iterable[str], spelling: Callable[[str], str]) -> list[str]:
    wanted = spelling(text)
    if not wanted:
        return []
    known = [(name, spelling(name)) for name in names]
    found = [name for name, word in known if word == wanted] or [
        name for name, word in known if word.startswith(wanted)
    ]
    stem = wanted.rstrip("0123456789")
    if found or not stem:
        return found
    if number := wanted[len(stem) :]:
        pattern = re.compile(rf"{stem}\D*{number}")
        found = [name for name, word in known if pattern.fullmatch(word)]
    return found or [
        name
        for name, word in known
        if " " in name
        and stem == "".join([spelling(part)[:1] for part in name.split() if not part.isdigit()])
        and number in ("", word[len(word.rstrip("0123456789")) :])
    ]


def find(text: str, names: Iterable[str], what: str, mend: str = "") -> str:
    names = list(names)
    found = matches(text, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal(f'"{text}" could be {shortlist(found)}.', "Type more of it.")
    raise Refusal(f'There is no {what} "{text}".', f"{suggestion(text, names)} {mend}".strip())


def nearest(text: str, names: Iterable[str], cutoff: float = 0.6) -> list[str]:
    from difflib import get_close_matches

    by_word = {normalised(name): name for name in names}
    return [by_word[word] for word in get_close_matches(normalised(text)[: limits.NAME], by_word, 3, cutoff)]


def suggestion(text: str, names: Iterable[str]) -> str:
    names = list(names)
    if near := nearest(text, names):
        return f"Did you mean {listed(near, 'or')}?"
    return f"Choose from {shortlist(names)}." if names else ""


def shortlist(words: list[str], joint: str = "or") -> str:
    return listed(words if len(words) <= SHOWN else [*words[:SHOWN], f"{len(words) - SHOWN} more"], joint)


def fit_name(name: str) -> str:
    """A new name, tidied. It must be one that the grammar can tell from a die, a key or a flag."""
    name = " ".join(name.split())
    if len(name) > limits.NAME:
        raise Refusal(f"A name may have at most {limits.NAME} characters, and this has {len(name)}.", "Shorten it.")
    if not any(map(str.isalpha, name)) or name.startswith("-") or "=" in name or printable(name) != name:
        raise Refusal(f'"{name}" cannot be a name.', "A name needs a letter, holds no = and does not begin with -.")
    return name


def fit_title(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= limits.NAME or printable(title) != title:
        raise Refusal(f"A title is one line, of 1 to {limits.NAME} characters.", "Give another.", field="title")
    return title
