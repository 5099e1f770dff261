"""Small jobs on text: counts, lists, articles and capitals, and making it safe to show."""

import re
from collections.abc import Container, Sequence
from itertools import groupby

UNPRINTABLE = (
    r"[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff9-\ufffb\ufffe\uffff]"
)
"""Controls, line breaks and what hides or turns text. Python's own test also rejects whatever is newer than it is."""
SOMEONE = "someone"
FEW = 5
"""In a longer list, a series is named by its first and last."""
NUMBERS = dict(enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2))
DETERMINERS = frozenset({"the", *NUMBERS.values()})
PLURAL_ENDINGS = (
    ("(deer|folk)$", r"\1"),
    ("(?<=l)f$", "ves"),
    ("(?<=[^aeiou])y$", "ies"),
    ("(s|x|ch|sh)$", r"\1es"),
    ("$", "s"),
)
SMALL_WORDS = frozenset({"a", "an", "and", "from", "in", "into", "of", "on", "or", "the", "to", "with", "without"})


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def listed_briefly(names: Sequence[str]) -> str:
    if len(names) <= FEW:
        return listed(names)
    called: list[str] = []
    for _, run in groupby(enumerate(names), _series):
        series = [name for _, name in run]
        called += [f"{series[0]} to {series[-1]}"] if len(series) > 2 else series
    return listed(called)


def listed_by_kind(names: Sequence[str], kinds: Container[str]) -> str:
    """Several of one of these kinds, which are in lower case, are counted: "the ogre and two wolves"."""
    groups: dict[str, list[str]] = {}
    for name in names:
        kind = name.rstrip("0123456789").lower()
        groups.setdefault(kind if kind in kinds and name[-1].isdigit() else name, []).append(name)
    return listed_briefly([_several(kind, len(group)) if group[1:] else group[0] for kind, group in groups.items()])


def _several(kind: str, count: int) -> str:
    noun, of, rest = kind.partition(" of ")
    pattern, ending = next(each for each in PLURAL_ENDINGS if re.search(each[0], noun))
    return f"{NUMBERS.get(count, count)} {re.sub(pattern, ending, noun)}{of}{rest}"


def _series(placed: tuple[int, str]) -> tuple[str, int]:
    """The same for names that count up one by one."""
    place, name = placed
    stem = name.rstrip("0123456789")
    return stem, int(name[len(stem) :] or 0) - place


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in "aeiou" else f"a {noun}"


def titled(name: str) -> str:
    """So spare-the-dying is "Spare the Dying"."""
    return capital(" ".join([word if word in SMALL_WORDS else capital(word) for word in name.split("-")]))


def is_a_slot(pool: str) -> bool:
    return bool(re.fullmatch("slot[0-9]+", pool))


def pool_title(name: str) -> str:
    """So slot3 is "level 3 slots"."""
    return f"level {name[4:]} slots" if is_a_slot(name) else name.replace("-", " ")


def sentence_case(text: str) -> str:
    """At the start of a sentence. Only our own words for someone get a capital: a name stays as it was typed."""
    return capital(text) if text.partition(" ")[0] in DETERMINERS or text.startswith(SOMEONE) else text


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that none reaches a terminal."""
    if text.isprintable():
        return text
    return re.sub(UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)


LINK = r"(?i:https?://|\bwww\.)(?:[^\s<>|`\\()]|\([^\s<>|`\\()]*\))+(?<![.,;:!?'\"*\]])"
"""A web address, less the punctuation of the sentence around it."""
RIGHT_TO_LEFT = r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
RUN = rf"({LINK})|{RIGHT_TO_LEFT}(?:[^A-Za-z;]*{RIGHT_TO_LEFT})?[0-9]*"


def legible(text: str) -> str:
    """Printable, and with each right-to-left run isolated, or it would draw in the numbers that follow it."""
    text = printable(text)
    return text if text.isascii() else re.sub(RUN, lambda found: found[1] or f"\u2068{found[0]}\u2069", text)


def numbered(numbers: Sequence[int]) -> str:
    """Of many, only the first few."""
    more = [f"{len(numbers) - FEW} more"] if len(numbers) > FEW else []
    return listed([f"#{number}" for number in numbers[:FEW]] + more)


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}\N{HORIZONTAL ELLIPSIS}"
