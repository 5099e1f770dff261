"""A passage's sentences run together, so that it names nobody twice in a row and says no one thing twice."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from msgspec import Struct

from ...events.event_types import Tone
from ..state import Pool
from ..text import listed_briefly, sentence_case
from ..voice import Sentence

REGULAR = (
    "comes",
    "dies",
    "fails",
    "falls",
    "joins",
    "leaves",
    "loses",
    "regains",
    "saves",
    "stands",
    "takes",
    "wakes",
)
PLURALS = {"is": "are"} | {verb: verb[:-1] for verb in REGULAR}
COUNTING = ("loses", "lose", "regains", "regain")
COMPOUND = re.compile(r"[,:;]| and |\. ")
"""After a clause that holds one of these, another would be misread."""


class Clause(Struct, gc=False):
    """`stop` follows the text and its gauge: a full stop, or what leads to the next clause."""

    text: str
    tone: Tone
    gauge: Pool | None
    notable: bool
    stop: str


Listing = Callable[[Sequence[str]], str]
"""How several names are said together."""
Run = tuple[str, list[Clause]]
"""A subject, and what is said of it. Where it is empty, the one clause is a whole sentence."""


def clauses(sentences: Iterable[Sentence], listing: Listing = listed_briefly) -> list[Clause]:
    """So "Orc1 saves. Orc1 dies. Orc2 saves. Orc2 dies." is "Orc1 and Orc2 save and die."."""
    told: list[Clause] = []
    for _, alike in groupby(_runs(sentences), _likeness):
        (subject, said), *others = alike
        if others:
            subject = listing([subject, *[other for other, _ in others]])
            for clause in said:
                verb, space, rest = clause.text.partition(" ")
                clause.text = PLURALS[verb] + space + rest
        if subject:
            _join(said)
            said[0].text = f"{sentence_case(subject)} {said[0].text}"
        if told and not told[-1].stop and told[-1].text[-1:].isalnum():
            told[-1].stop = "."
        told += said
    return told


def _join(said: list[Clause]) -> None:
    for clause, following in reversed(list(pairwise(said))):
        verb = clause.text.partition(" ")[0]
        repeats = verb in COUNTING and following.text.startswith(f"{verb} ")
        clause.stop = " and" if repeats or following is said[-1] else ","
        if repeats:
            following.text = following.text.removeprefix(f"{verb} ")


def _runs(sentences: Iterable[Sentence]) -> Iterator[Run]:
    subject, called, said = "", "", list[Clause]()
    for sentence in sentences:
        text = sentence.text.removesuffix(".")
        clause = Clause(text, sentence.tone, sentence.gauge, sentence.notable, sentence.text[len(text) :])
        of = sentence.subject if text.startswith(f"{sentence.subject} ") else ""
        clause.text = text[len(of) + 1 :] if of else text
        if said and not (of and of == subject and not COMPOUND.search(said[-1].text)):
            yield called, said
            said = []
        if not said:
            called = "It" if of == subject and "'s " in of else of
        subject = of
        said.append(clause)
    if said:
        yield called, said


def _likeness(run: Run) -> object:
    """Equal for runs that can share their words."""
    subject, said = run
    shared = subject and all(not each.gauge and each.text.partition(" ")[0] in PLURALS for each in said)
    return [each.text for each in said] if shared else object()
