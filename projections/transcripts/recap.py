"""A chapter in a few lines: every turning point, the few blows that mattered, and who did the most."""

from collections.abc import Iterator

from ..text import counted, listed, listed_briefly, sentence_case
from ..voice import Sentence
from .combatant_summaries import Figure
from .paragraph import Paragraph
from .transcript import Chapter

DECISIVE = 8
"""The most turning points that are told with the blow that brought them."""
BIGGEST = 3
"""How many other blows are told."""
SUPERLATIVES: dict[str, tuple[Figure, ...]] = {
    "dealt the most": ("dealt",),
    "took the most": ("taken",),
    "healed the most": ("healed",),
    "blocked the most": ("blocks", "stopped"),
}

Line = tuple[str, list[Sentence]]
"""When it was, if it is the first of its round, and what happened."""


def fight_lines(chapter: Chapter) -> Iterator[Line]:
    chosen = _chosen([paragraph for round in chapter.rounds for paragraph in round.paragraphs])
    for round in chapter.rounds:
        yield from _lines(round.title, round.paragraphs, chosen)


def lines_afterwards(chapter: Chapter) -> Iterator[Line]:
    return _lines("Afterwards", chapter.afterwards, {id(each) for each in chapter.afterwards if _turning_points(each)})


def who_did_most(chapter: Chapter, *, for_players: bool) -> str:
    """Of those whose numbers may be told."""
    known = [who for who in chapter.ending.combatants if who.exact]
    feats: dict[str, list[str]] = {}
    for words, figures in SUPERLATIVES.items():
        scores = {who.called: [who.totals[figure] for figure in figures] for who in known}
        best = max(scores.values(), default=[0])
        if best[0]:
            names = listed_briefly([name for name, score in scores.items() if score == best])
            noun = " damage" if not feats and words.startswith(("dealt", "took")) else ""
            feats.setdefault(names, []).append(f"{words}{noun} ({_figures(*best)})")
    said = [f"{names} {listed(theirs)}." for names, theirs in feats.items()]
    if said and for_players:
        said[0] = f"In the party, {said[0]}"
    return " ".join(map(sentence_case, said))


def _figures(first: int, stopped: int | None = None) -> str:
    if stopped is None:
        return str(first)
    return f"{counted(first, 'blow')}, {stopped} damage" if stopped else counted(first, "blow")


def _chosen(paragraphs: list[Paragraph]) -> set[int]:
    """The `id` of each that is told with its blow. The fall of one of a numbered series counts for least.

    Where something that is told was later corrected, so are the corrections.
    """
    blows = [each for each in paragraphs if each.attacks or each.deed or each.weight]
    decisive = [each for each in blows if _turning_points(each)]

    def importance(blow: Paragraph) -> tuple[bool, bool, int]:
        has_a_name = any(not each.subject[-1:].isdigit() for each in _turning_points(blow))
        return blow is decisive[-1], has_a_name, blow.weight

    others = [each for each in blows if each.weight and not _turning_points(each)]
    biggest = sorted(others, key=lambda each: each.weight, reverse=True)[:BIGGEST]
    chosen = [*sorted(decisive, key=importance, reverse=True)[:DECISIVE], *biggest]
    if any(each.is_corrected for each in (*chosen, *decisive)):
        chosen += [each for each in paragraphs if each.is_correction]
    return set(map(id, chosen))


def _turning_points(paragraph: Paragraph) -> list[Sentence]:
    return [each for each in paragraph.effects if each.notable]


def _lines(when: str, paragraphs: list[Paragraph], chosen: set[int]) -> Iterator[Line]:
    """Turning points that are told without their blows share a line. A note has its own."""
    lines: list[list[Sentence]] = []
    is_open = False
    for paragraph in paragraphs:
        if id(paragraph) in chosen:
            effects = [each for each in paragraph.effects if each.notable or each.tone in ("harm", "shield", "good")]
            lines.append([*paragraph.opening, *effects])
            is_open = False
        elif points := _turning_points(paragraph):
            is_shared = all(each.subject for each in points)
            if not (is_open and is_shared):
                lines.append([])
            lines[-1] += points
            is_open = is_shared
    for place, sentences in enumerate(lines):
        yield "" if place else when, sentences
