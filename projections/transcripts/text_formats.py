"""A transcript as plain text, as Markdown, or as posts for Discord."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Literal

from msgspec import Struct

from ..narration import Passage
from ..styled_text import INDENT
from ..text import LINK, counted, legible, roll_call
from ..voice import Sentence
from . import transcript
from .chapters import Chapter
from .combatant_summaries import Fortune
from .join_sentences import Clause, clauses
from .transcript import Transcript


class Heading(Struct, frozen=True):
    kind: Literal["title", "chapter", "part", "turn", "interval"]
    text: str


class Paragraph(Struct, frozen=True):
    """A `standing` sums up, and an `aside` is about the transcript itself."""

    kind: Literal["plain", "standing", "aside"]
    text: str


class Item(Struct, frozen=True):
    """An action with its `number`, or a highlight with `when` it was."""

    text: str
    number: int = 0
    when: str = ""
    working: str = ""
    why: str = ""


class Listing(Struct, frozen=True):
    """The same facts as a table, and as lines for a format that has no tables."""

    heads: tuple[str, ...]
    rows: list[list[str]]
    lines: list[str]


Block = Heading | Paragraph | Item | Listing


class Outline:
    """All text in its blocks has been through `write`, and what mattered through `stress`.

    A `terse` one leaves the sheets out of the cast.
    """

    def __init__(
        self,
        account: Transcript,
        write: Callable[[str], str],
        stress: Callable[[str], str] = str,
        *,
        terse: bool = False,
    ) -> None:
        self._account, self._write, self._terse = account, cache(write), terse
        self._stress = str if account.brief else stress

    def story(self) -> Iterator[Block]:
        account, write = self._account, self._write
        yield Heading("title", write(account.name))
        yield Paragraph("aside", write(f"{account.rules}. {account.copy}."))
        for chapter in account.chapters:
            if account.has_chapters:
                yield Heading("chapter", write(chapter.title))
            yield from self._recap(chapter) if account.brief else self._chapter(chapter)

    def record(self) -> Iterator[Block]:
        """What settles a dispute, and is no part of the story."""
        account = self._account
        if rulings := account.rulings:
            yield Heading("chapter" if account.has_chapters else "part", "Rulings in force")
            rows = [[each.name, each.choice, each.reason] for each in rulings]
            line = ", ".join([f"{each.name}={each.choice}" for each in rulings])
            yield self._listing(("Ruling", "Choice", "The point"), rows, [line])
        if made := account.corrections:
            yield Heading("chapter" if account.has_chapters else "part", "Corrections")
            rows = [[str(each.number), each.said, each.why, f"{each.by}, {each.at}"] for each in made]
            lines = [f"#{each.number} {each.said}" + f" (why: {each.why})" * bool(each.why) for each in made]
            yield self._listing(("Entry", "What", "Why", "Who and when"), rows, lines)

    def _recap(self, chapter: Chapter) -> Iterator[Block]:
        yield from self._paragraph("plain", transcript.who_fought(chapter))
        for when, sentences in transcript.highlights(chapter):
            yield Item(self._prose(sentences), when=self._write(when))
        yield from self._paragraph("plain", transcript.verdict(chapter, self._account.wording))
        yield from self._paragraph("standing", transcript.last_standing(chapter))

    def _chapter(self, chapter: Chapter) -> Iterator[Block]:
        account, write, cast = self._account, self._write, chapter.ending.cast
        if cast:
            yield Heading("part", "Cast")
            yield from self._paragraph("plain", chapter.veterans and f"Coming in: {chapter.veterans}.")
            yield from self._cast(chapter.newcomers)
        for round in chapter.rounds:
            yield Heading("part", write(round.title))
            for turn in round.turns:
                if turn.title:
                    yield Heading("turn" if turn.who else "interval", write(turn.title))
                yield from map(self._item, turn.passages)
            yield from self._paragraph("standing", round.standing and f"After {round.title.lower()}: {round.standing}.")
        if chapter.has_ending:
            yield Heading("part", account.ending_title)
            yield from self._paragraph("plain", transcript.verdict(chapter, account.wording))
            yield self._listing(transcript.HEADS, map(transcript.closing_row, cast), _endings(cast))
        if chapter.afterwards:
            yield Heading("part", "Afterwards")
            yield from map(self._item, chapter.afterwards)

    def _cast(self, cast: list[Fortune]) -> Iterator[Block]:
        alike = groupby(cast, lambda who: (transcript.side_of(who), ", ".join(who.outfit), ", ".join(who.sheet)))
        if rows := [[roll_call([who.name for who in each]), *cells] for cells, each in alike]:
            lines = [
                f"{names} ({side}): {outfit or 'empty-handed'}" + f"; {sheet}" * bool(sheet and not self._terse)
                for names, side, outfit, sheet in rows
            ]
            yield self._listing(("Name", "Side", "Carries", "Sheet"), rows, lines)

    def _item(self, passage: Passage) -> Item:
        in_headline = len(passage.dice) == 1 and passage.outcome and not passage.dice[0].endswith(")")
        dice = [f"dice: {', '.join(passage.dice)}"] if passage.dice and not in_headline else []
        return Item(
            passage.lead + self._prose([passage.headline, *passage.sentences]),
            passage.number,
            working=self._write("; ".join(dice + passage.summary).strip()),
            why=self._write(passage.why.strip()),
        )

    def _prose(self, sentences: Iterable[Sentence]) -> str:
        return " ".join([self._clause(clause) for clause in clauses(sentences)])

    def _clause(self, clause: Clause) -> str:
        text, gauge = self._write(clause.text), clause.gauge
        reading = f" ({gauge.now}/{gauge.max})" if gauge else ""
        return (self._stress(text) if clause.notable else text) + reading + clause.stop

    def _paragraph(self, kind: Literal["plain", "standing"], text: str) -> list[Paragraph]:
        return [Paragraph(kind, self._write(text))] if text else []

    def _listing(self, heads: tuple[str, ...], rows: Iterable[list[str]], lines: Iterable[str]) -> Listing:
        return Listing(heads, [list(map(self._write, row)) for row in rows], list(map(self._write, lines)))


def _endings(cast: list[Fortune]) -> Iterator[str]:
    for ending, alike in groupby(cast, _ending):
        yield f"{roll_call([who.name for who in alike])}: {ending}"


def _ending(who: Fortune) -> str:
    figures = [
        (who.blocks, f"{counted(who.blocks, 'block')} made"),
        (who.stopped, f"{who.stopped} damage stopped"),
        (who.taken, f"{who.taken} damage taken"),
    ]
    tally = ", ".join([words for figure, words in figures if figure])
    return f"{transcript.ending_of(who)}." + f" {tally}." * bool(tally)


TEXT_HEADINGS = {"title": "{}", "chapter": "\n==== {} ====", "part": "\n== {} ==", "turn": "-- {}", "interval": "-- {}"}


def as_text(account: Transcript) -> str:
    outline = Outline(account, legible)
    lines = [line for block in (*outline.story(), *outline.record()) for line in _text_lines(block)]
    return "\n".join(lines + ["", f"Seal {account.seal}"] * bool(account.seal)) + "\n"


def _text_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield TEXT_HEADINGS[block.kind].format(block.text)
        case Paragraph():
            yield block.text
        case Listing():
            yield from block.lines
        case Item():
            yield f"#{block.number} " * bool(block.number) + f"{block.when}: " * bool(block.when) + block.text
            yield from [INDENT + block.working] * bool(block.working)
            yield from [f"{INDENT}why: {block.why}"] * bool(block.why)


# CommonMark's marks, and Obsidian's and GitHub's: tables, tags, mathematics, comments, highlights and templates.
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>&|~#$%^{}]|=(?==)")
LIST_MARK = re.compile(r"^\s*(\d*)([-+.)])")


def as_markdown(account: Transcript) -> str:
    outline = Outline(account, lambda words: escaped(words, MARKDOWN_MARKS, _markdown_link))
    inner = "#" * account.has_chapters
    levels = {"title": "#", "chapter": "##", "part": f"##{inner}", "turn": f"###{inner}", "interval": f"###{inner}"}
    runs = groupby((*outline.story(), *outline.record()), lambda block: type(block) is Item or id(block))
    parts = ["\n".join([line for block in run for line in _markdown_lines(block, levels)]) for _, run in runs]
    return "\n\n".join(parts + [f"Seal `{account.seal}`"] * bool(account.seal)) + "\n"


def escaped(words: str, marks: re.Pattern[str], link: Callable[[str], str]) -> str:
    """The words with no mark left active, wherever in a line they stand. A web address stays one that works."""
    words = legible(words)
    if "://" not in words and "www." not in words:
        return marks.sub(r"\\\g<0>", words)
    pieces = re.split(f"({LINK})", words)
    return "".join([link(piece) if odd % 2 else marks.sub(r"\\\g<0>", piece) for odd, piece in enumerate(pieces)])


def opening(text: str) -> str:
    """For escaped text that opens a line, where a name such as "1." would start a list."""
    return text if text[:1].isalpha() else LIST_MARK.sub(r"\1\\\2", text)


def _markdown_link(address: str) -> str:
    return f"<{address}>" if "://" in address else f"<https://{address}>"


def _markdown_lines(block: Block, levels: dict[str, str]) -> Iterator[str]:
    match block:
        case Heading():
            yield f"{levels[block.kind]} {block.text}"
        case Paragraph():
            yield {"plain": "{}", "standing": "> {}", "aside": "*{}*"}[block.kind].format(opening(block.text))
        case Listing():
            yield f"| {' | '.join(block.heads)} |\n" + "|---" * len(block.heads) + "|"
            yield from (f"| {' | '.join(row)} |" for row in block.rows)
        case Item():
            lead = f"#{block.number}" if block.number else block.when and f"{block.when}:"
            yield f"- **{lead}** {block.text}" if lead else f"- {opening(block.text)}"
            yield from [f"    - *{block.working}*"] * bool(block.working)
            yield from [f"    - Why: {block.why}"] * bool(block.why)


POST = 2000
BETWEEN_POSTS = "\n---\n"
MARKS = re.compile(r"[\\`*_\[\]<>|~#]")
HEADINGS = {"title": "#", "chapter": "##", "part": "###"}


def as_discord(account: Transcript) -> str:
    blocks = [block for block in Outline(account, _write, _stress, terse=True).story() if _kind(block) != "turn"]
    sections: list[list[str]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if _kind(block) == "part" and (following is None or _kind(following) in HEADINGS):
            continue  # a round in which nothing happened
        if _kind(block) in HEADINGS and not (sections and sections[-1][-1].startswith("## ")):
            sections.append([])
        sections[-1] += [piece for line in _lines(block) for piece in _short_enough(line)]
    return BETWEEN_POSTS.join(_posts(sections)) + "\n"


def _kind(block: Block | None) -> str:
    return block.kind if type(block) is Heading else ""


def _write(words: str) -> str:
    """A backslash does not stop a mention, but a space of no width after the @ does."""
    return escaped(words, MARKS, _link).replace("@", "@\u200b")


def _stress(text: str) -> str:
    """Bold would not survive the cut in a long note."""
    return f"**{text.strip()}**" if len(text) < POST // 10 else text


def _link(address: str) -> str:
    """In angle brackets it gets no preview."""
    return f"<{'' if '://' in address else 'https://'}{address.replace('@', '%40')}>"


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading():
            yield f"{HEADINGS.get(block.kind, '-#')} {block.text}"
        case Paragraph():
            yield {"plain": "{}", "standing": "> {}", "aside": "-# {}"}[block.kind].format(opening(block.text))
        case Listing():
            yield from (f"- {opening(line)}" for line in block.lines)
        case Item():
            told = f"**{block.when}:** {block.text}" if block.when else opening(block.text)
            yield told + f"\n-# Why: {block.why}" * bool(block.why)


def _size(text: str) -> int:
    """As Discord's own box counts, in which an emoji is two, and with the newline that ends it."""
    return len(text.encode("utf-16-le")) // 2 + 1


def _short_enough(line: str) -> list[str]:
    """Only what no post could hold is cut."""
    if _size(line) <= POST:
        return [line]
    return textwrap.wrap(line, POST // 2 - 1, subsequent_indent="… ")


def _posts(sections: Iterable[list[str]]) -> Iterator[str]:
    """A round stays in one post where it can, and a heading with what follows it."""
    post = ""
    for lines in sections:
        whole, start = "\n".join(lines), "\n".join(lines[:2])
        for piece in [whole] if _size(whole) <= POST else [start, *lines[2:]] if _size(start) <= POST else lines:
            if post and _size(post) + _size(piece) > POST:
                yield post
                post = ""
            post += "\n" * bool(post) + piece
    yield post
