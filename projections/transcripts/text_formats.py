"""A transcript as plain text, as Markdown, or as posts for Discord. They say the same, and differ in their markup."""

import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby

from msgspec import Struct

from ..text import LINK, legible, listed_briefly
from ..voice import Sentence
from .combatant_summaries import CLOSING_HEADS, Summary
from .join_sentences import clauses
from .paragraph import Paragraph
from .recap import Line, fight_lines, lines_afterwards, who_did_most
from .transcript import Chapter, Transcript

MARKUP = {
    # The kind of block, then its template in plain text, in Markdown and in Discord. A format leaves out what has none.
    "title": ("{text}", "# {text}", "# {text}"),
    "chapter": ("\n==== {text} ====", "## {text}", "## {text}"),
    "part": ("\n== {text} ==", "##{deeper} {text}", "### {text}"),
    "turn": ("-- {text}", "###{deeper} {text}", ""),
    "interval": ("-- {text}", "###{deeper} {text}", "-# {text}"),
    "paragraph": ("{text}", "{opening}", "{opening}"),
    "standing": ("{text}", "> {opening}", "> {opening}"),
    "aside": ("{text}", "*{opening}*", "-# {opening}"),
    "row": ("{text}", "", "- {opening}"),
    "item": ("{text}", "- {opening}", "{opening}"),
    "numbered": ("#{lead} {text}", "- **#{lead}** {text}", "{opening}"),
    "dated": ("{lead}: {text}", "- **{lead}:** {text}", "**{lead}:** {text}"),
    "remark": ("\n   {text}", "\n    - *{text}*", "\n-# {text}"),
    "why": ("\n   why: {text}", "\n    - Why: {text}", "\n-# Why: {text}"),
    "seal": ("\nSeal {text}", "Seal `{text}`", ""),
}
"""{opening} is the text made safe to open a line. {deeper} lowers a heading that stands inside a chapter."""
PLAIN, MARKDOWN, DISCORD = range(3)

# CommonMark's marks, and Obsidian's and GitHub's: tables, tags, mathematics, comments, highlights and templates.
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>&|~#$%^{}]|=(?==)")
DISCORD_MARKS = re.compile(r"[\\`*_\[\]<>|~#]")
LIST_MARK = re.compile(r"^\s*(\d*)([-+.)])")
"""A name such as "1." would start a list."""

POST = 2000
BETWEEN_POSTS = "\n---\n"


class Block(Struct, frozen=True):
    kind: str
    text: str


def as_text(transcript: Transcript) -> str:
    """For a chat: no columns to line up, since a chat's letters differ in width."""
    writer = _Writer(transcript, PLAIN, legible)
    return "".join([f"{block.text}\n" for block in (*writer.story(), *writer.appendix())])


def as_markdown(transcript: Transcript) -> str:
    writer = _Writer(transcript, MARKDOWN, lambda words: _escaped(words, MARKDOWN_MARKS, _autolink))
    paragraphs: list[str] = []
    for kind, blocks in groupby((*writer.story(), *writer.appendix()), lambda block: block.kind):
        texts = [block.text for block in blocks]
        paragraphs += ["\n".join(texts)] if kind == "item" else texts
    return "\n\n".join(paragraphs) + "\n"


def as_discord(transcript: Transcript) -> str:
    """Discord has no tables, and takes only so much at a time."""
    blocks = list(_Writer(transcript, DISCORD, _escaped_for_discord).story())
    headings = ("title", "chapter", "part")
    sections: list[list[str]] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=True):
        if block.kind == "part" and (following is None or following.kind in headings):
            continue  # a round in which nothing happened
        if block.kind in headings and not (sections and sections[-1][-1].startswith("## ")):
            sections.append([])
        sections[-1] += _short_enough(block.text)
    return BETWEEN_POSTS.join(_posts(sections)) + "\n"


class _Writer:
    """Makes a transcript's blocks in one column of `MARKUP`. All their words go through `escape`."""

    def __init__(self, transcript: Transcript, format: int, escape: Callable[[str], str]) -> None:
        self._transcript, self._format, self._escape = transcript, format, cache(escape)

    def story(self) -> Iterator[Block]:
        transcript = self._transcript
        yield Block("title", self._marked("title", self._escape(transcript.name)))
        yield from self._block("aside", f"{transcript.rules}. {transcript.copy}.")
        for chapter in transcript.chapters:
            if transcript.has_chapters:
                yield from self._block("chapter", chapter.title)
            yield from self._recap(chapter) if transcript.brief else self._chapter(chapter)

    def appendix(self) -> Iterator[Block]:
        """What settles a dispute, and is no part of the story."""
        heading = "chapter" if self._transcript.has_chapters else "part"
        if rulings := self._transcript.rulings:
            yield from self._block(heading, "Rulings in force")
            rows = [[each.name, each.choice, each.reason] for each in rulings]
            line = ", ".join([f"{each.name}={each.choice}" for each in rulings])
            yield from self._table(("Ruling", "Choice", "The point"), rows, [line])
        if made := self._transcript.corrections:
            yield from self._block(heading, "Corrections")
            rows = [[str(each.number), each.said, each.why, f"{each.by}, {each.when}"] for each in made]
            lines = [f"#{each.number} {each.said}" + (f" (why: {each.why})" if each.why else "") for each in made]
            yield from self._table(("Entry", "What", "Why", "Who and when"), rows, lines)
        yield from self._block("seal", self._transcript.seal)

    def _recap(self, chapter: Chapter) -> Iterator[Block]:
        yield from self._block("paragraph", chapter.who_fought(self._transcript.listing))
        yield from map(self._recap_line, fight_lines(chapter))
        yield from self._block("paragraph", chapter.verdict(self._transcript.wording))
        yield from self._block("standing", chapter.last_standing())
        yield from map(self._recap_line, lines_afterwards(chapter))
        yield from self._block("paragraph", who_did_most(chapter, for_players=self._transcript.for_players))

    def _recap_line(self, line: Line) -> Block:
        when, sentences = line
        return Block("item", self._marked("dated" if when else "item", self._prose(sentences), self._escape(when)))

    def _chapter(self, chapter: Chapter) -> Iterator[Block]:
        if everyone := chapter.ending.combatants:
            yield from self._block("part", "Cast")
            yield from self._block("paragraph", chapter.veterans and f"Coming in: {chapter.veterans}.")
            yield from self._newcomers(chapter.newcomers)
        for round in chapter.rounds:
            yield from self._block("part", round.title)
            for turn in round.turns:
                yield from self._block("turn" if turn.who else "interval", turn.title)
                yield from map(self._paragraph, turn.paragraphs)
            yield from self._block("standing", round.standing and f"After {round.title.lower()}: {round.standing}.")
        if chapter.has_ending:
            yield from self._block("part", self._transcript.ending_title)
            yield from self._block("paragraph", chapter.verdict(self._transcript.wording))
            lines = [f"{_names(alike)}: {words}" for words, alike in groupby(everyone, Summary.closing_words)]
            yield from self._table(CLOSING_HEADS, [who.closing_row() for who in everyone], lines)
        if chapter.afterwards:
            yield from self._block("part", "Afterwards")
            yield from map(self._paragraph, chapter.afterwards)

    def _newcomers(self, newcomers: list[Summary]) -> Iterator[Block]:
        alike = groupby(newcomers, lambda who: (who.side_and_secrets(), ", ".join(who.equipment), ", ".join(who.sheet)))
        rows = [[_names(each), *cells] for cells, each in alike]
        lines: list[str] = []
        for names, side, equipment, sheet in rows:
            about = "; ".join(filter(None, [equipment, "" if self._format == DISCORD else sheet]))
            lines.append(f"{names} ({side}): {about}" if about else f"{names} ({side})")
        yield from self._table(("Name", "Side", "Carries", "Health"), rows, lines)

    def _paragraph(self, paragraph: Paragraph) -> Block:
        told = f"{paragraph.lead} {self._prose(paragraph.sentences)}".lstrip()
        text = self._marked("numbered" if paragraph.number else "item", told, paragraph.number)
        if paragraph.asides:
            text += self._marked("remark", self._escape(" ".join(dict.fromkeys(paragraph.asides))))
        if why := paragraph.why.strip():
            text += self._marked("why", self._escape(why))
        return Block("item", text)

    def _prose(self, sentences: Iterable[Sentence]) -> str:
        """Discord's has in bold what mattered, unless all did. Bold would not survive the cut in a long note."""
        may_stress = self._format == DISCORD and not self._transcript.brief
        told: list[str] = []
        for clause in clauses(sentences, self._transcript.listing):
            text = self._escape(clause.text)
            if may_stress and clause.notable and len(text) < POST // 10:
                text = f"**{text.strip()}**"
            gauge = f" ({clause.gauge.now}/{clause.gauge.max})" if clause.gauge else ""
            told.append(text + gauge + clause.stop)
        return " ".join(told)

    def _table(self, heads: tuple[str, ...], rows: list[list[str]], lines: list[str]) -> Iterator[Block]:
        """`lines` say the same as the rows, for a format that has no tables."""
        if self._format != MARKDOWN:
            for line in lines:
                yield from self._block("row", line)
        elif rows:
            head, *body = [f"| {' | '.join(map(self._escape, row))} |" for row in (heads, *rows)]
            yield Block("table", "\n".join([head, "|---" * len(heads) + "|", *body]))

    def _block(self, kind: str, words: str) -> Iterator[Block]:
        """None, if there are no words or the format has no such block."""
        if words and (text := self._marked(kind, self._escape(words))):
            yield Block(kind, text)

    def _marked(self, kind: str, text: str, lead: str = "") -> str:
        opening = text if text[:1].isalpha() else LIST_MARK.sub(r"\1\\\2", text)
        deeper = "#" if self._transcript.has_chapters else ""
        return MARKUP[kind][self._format].format(text=text, opening=opening, lead=lead, deeper=deeper)


def _names(combatants: Iterable[Summary]) -> str:
    return listed_briefly([who.name for who in combatants])


def _escaped(words: str, marks: re.Pattern[str], link: Callable[[str], str]) -> str:
    """The words with no mark left active, wherever in a line they stand. A web address stays one that works."""
    words = legible(words)
    if "://" not in words and "www." not in words:
        return marks.sub(r"\\\g<0>", words)
    pieces = re.split(f"({LINK})", words)
    return "".join([link(piece) if odd % 2 else marks.sub(r"\\\g<0>", piece) for odd, piece in enumerate(pieces)])


def _autolink(address: str) -> str:
    """In angle brackets it also gets no preview in Discord."""
    return f"<{address}>" if "://" in address else f"<https://{address}>"


def _escaped_for_discord(words: str) -> str:
    """A backslash does not stop a mention, but a space of no width after the @ does."""
    return _escaped(words, DISCORD_MARKS, lambda link: _autolink(link.replace("@", "%40"))).replace("@", "@\u200b")


def _size(text: str) -> int:
    """As Discord's own box counts, in which an emoji is two, and with the newline that ends it."""
    return len(text.encode("utf-16-le")) // 2 + 1


def _short_enough(line: str) -> list[str]:
    """Only what no post could hold is cut."""
    return [line] if _size(line) <= POST else textwrap.wrap(line, POST // 2 - 1, subsequent_indent="… ")


def _posts(sections: Iterable[list[str]]) -> Iterator[str]:
    """A round stays in one post where it can, and a heading with what follows it."""
    post = ""
    for lines in sections:
        whole, start = "\n".join(lines), "\n".join(lines[:2])
        if _size(whole) <= POST:
            lines = [whole]
        elif _size(start) <= POST:
            lines = [start, *lines[2:]]
        for piece in lines:
            if post and _size(post) + _size(piece) > POST:
                yield post
                post = ""
            post = f"{post}\n{piece}" if post else piece
    yield post
