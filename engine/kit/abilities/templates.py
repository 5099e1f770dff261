"""A line of an ability with expressions in braces, such as damage {who} {slot}d6."""

import re
from collections.abc import Iterable

from ....events.commands import Command, Damage, Heal
from ....events.refusal import Refusal
from ... import limits
from ...commands.quoting import split
from .expressions import Absent, Expression, whole
from .variables import Context, Readings, ValueKind

OPPOSITE = {"+": "-", "-": "+"}
BLANK = "\ufffc"
"""Holds the place of an {expression} while a line is split into words."""


def reads_target(names: Iterable[str]) -> bool:
    return any(name.startswith("target") for name in names)


def _sample(blank: Expression) -> str:
    return "1" if blank.kind == "number" else "Someone" if blank.person else "word"


class Template:
    """A line with {blanks}. It is split before they are filled, so that no name can become a flag or a second word."""

    def __init__(self, text: str, readings: Readings, wanted: ValueKind | None = None) -> None:
        if len(text) > limits.EXPRESSION:
            raise Refusal(f"It has at most {limits.EXPRESSION} characters.", "Shorten it.")
        braces = re.compile(r"\{([^{}]*)\}")
        line = braces.sub(BLANK, text)
        self._words = [word.split(BLANK) for word in split(line)]
        self.blanks = [Expression(inner, readings, wanted) for inner in braces.findall(text)]
        self.names = frozenset(name for blank in self.blanks for name in blank.names)
        self.names_target = reads_target(self.names)
        self.parsed: dict[tuple[str, ...], Command] = {}
        self.bound: dict[tuple[str, ...], Damage | Heal] = {}
        """The commands that it has made, by their words."""
        if "{" in line or "}" in line or sum([len(word) - 1 for word in self._words]) != len(self.blanks):
            raise Refusal(f'The braces in "{text}" do not each hold a word.', "Write it like damage {who} 1d4.")
        if any(blank.kind not in ("number", "text") for blank in self.blanks):
            raise Refusal(f'Each {{...}} in "{text}" must be a number or a text.', "Write it like damage {who} 1d4.")

    def words(self, context: Context) -> tuple[str, ...]:
        values = [blank(context) for blank in self.blanks]
        if "" in values:
            raise Absent(self.blanks[values.index("")].written)
        return self._filled([value if isinstance(value, str) else str(whole(value)) for value in values])

    def text(self, context: Context) -> str:
        return " ".join(self.words(context))

    def shown(self, context: Context) -> str:
        return " ".join(self._filled([blank.shown(context) for blank in self.blanks]))

    def sample_words(self) -> tuple[str, ...]:
        return self._filled([_sample(blank) for blank in self.blanks])

    def sample(self) -> str:
        return " ".join(self.sample_words())

    def _filled(self, values: list[str]) -> tuple[str, ...]:
        left, words = iter(values), list[str]()
        for word, *rests in self._words:
            for rest, value in zip(rests, left, strict=False):
                if value[:1] == "-" and value[1:].isdigit() and word[-1:] in OPPOSITE:  # so 1d8+{-1} is 1d8-1
                    word, value = word[:-1] + OPPOSITE[word[-1]], value[1:]
                word += value + rest
            words.append(word)
        return tuple(words)
