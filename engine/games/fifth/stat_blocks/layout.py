"""From a text to its stat blocks: marks are taken off, broken lines are joined, and prose is passed over."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile
from string import capwords
from unicodedata import normalize

from msgspec import Struct

from ....kit import limits
from .wording import ABILITY, SIZE

LETTERS = str.maketrans(
    "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u23e4\u2018\u2019\u02bc\u201c\u201d\u2044",
    "--------'''\"\"/",
    "\u200b\ufeff",
)
MARKUP = [
    (r"\xad\s*$", "-"),
    (r"\xad", ""),
    (r"-{2,}", "-"),
    (r"(?i)</?(?:b|strong)>", "**"),
    (r"(?i)<h[1-6]\b[^<>]{0,200}>", "\n# "),
    (r"(?i)</?(?:br|p|div|tr|li|hr|h[1-6])\b[^<>]{0,200}>", "\n"),
    (r"(?i)</?t[dh]\b[^<>]{0,200}>", " "),
    (r"</?[a-zA-Z!][^<>]{0,500}>|!\[[^\[\]]{0,200}\](?:\([^()]{0,500}\)|\])?", ""),
    (r"\[\[(?:[^\[\]|]{0,200}\|)?([^\[\]|]{0,200})\]\]", r"\1"),
    (r"\[([^\[\]]{0,200})\]\([^()]{0,500}\)", r"\1"),
    (r"`dice:[^`]{0,80}text\(([^()`]{1,20})\)[^`]{0,40}`(?: \(`?[+-]\d+`?\))?", r"\1"),
    (r"`dice:[^`]{0,80}` \(([^()]{1,30})\)", r"\1"),
    (r"\{\{[\w,:#%-]*|\}\}|\\(?:page|column)\w*|^[> ]*(?:```|~~~).*|\[![\w-]{1,30}\][+-]?|\\|`|^title:", ""),
    (r"::|\|", " "),
    (r"\b([SDCIW]) ((?i:tr|ex|on|nt|is|ha))(?= \d)", r"\1\2"),  # a PDF's small capitals
    (r"(STR|DEX|CON|INT|WIS|CHA)(?=DEX|CON|INT|WIS|CHA|\d)", r"\1 "),  # a table's cells, run together
    # Some pages lose the break before an attack.
    (r"(?<=[a-z]\.) (?=[*_]*[A-Z][\w' -]{1,30}\.[*_ ]+(?:Melee|Ranged) [\w ]{0,20}Attack)", "\n"),
]
FURNITURE = (
    r"(?i)(?:\d+ )?system reference document.{0,12}|not for resale\..*|"
    r".{0,30}personal use only\W*\d*|page \d+|\^?stat ?block|https?://\S+|"
    r"(?:source|environment|habitat|treasure|(?:monster )?tags?|alias|alignment): .*|[\w' ()]{1,50} ?, pg\. \d+"
)
ABOUT_THE_NAME = r"(?i)(?:legacy|this doesn't reflect|learn more|size:|type:).*|(?-i:[A-Z]{2,4}('\d\d)? ?)?p\.? ?\d+"
SOURCE_CODE = r"(?:X?MM|X?PHB|X?DMG|SRD|VGM|MTF|MPMM)(?:'\d\d)?(?: ?p\.? ?\d+)?"

LABELS = {
    "ac": r"armou?r class|ac",
    "hp": r"hit ?points|hp",
    "speed": r"speed",
    "initiative": r"initiative",
    "saves": r"saving throws|saves",
    "skills": r"skills?",
    "weak": r"(?:damage )?vulnerabilit(?:ies|y)",
    "resist": r"(?:damage )?resistances?",
    "immune": r"(?:damage |condition )?immunit(?:ies|y)",
    "gear": r"gear",
    "cr": r"challenge(?: rating)?|cr",
    "proficiency": r"proficiency(?: bonus)?(?: \(pb\))?|pb",
    "other": r"senses|languages?|habitat|treasure|environment|hit dice|xp",
    "scores": rf"(?=(?:str|strength)\b(?! ?[+-])|{ABILITY}:?(?: \d|$)|(?:ability )?(?:score )?mod\b|ability scores)",
}
ANY_LABEL = "|".join(rf"(?P<{key}>{words})" for key, words in LABELS.items())
LABEL = re.compile(rf"(?i)(?:{ANY_LABEL})\b(?![a-z' ]+\. [a-z]+ [a-z]+)[:.]? ?")
"""Not one that only begins the name of a trait, as in "Treasure Sense. It can smell gold"."""
KIND = re.compile(rf"(?i)({SIZE})(?:,? (?:or )?(?:{SIZE}|smaller|larger))*,? (?!or )(?:swarm of \w+ )?([a-z]+)[^.]*\.?")
SECTION = re.compile(
    r"(?i)(?:special )?(traits|abilities|features|(?:bonus |legendary |lair |mythic |villain |re)?actions?|"
    r"regional effects|description)(?: \([^()]*\))?:?"
)
NAMED = re.compile(
    r"(?:\d\d?\. )?((?:\+\d )?[^\W\d_][\w' ,/&+-]{0,49}?) ?(?:\(([^()]{1,90})\))? ?[.:!](?: |$|(?=[A-Z]))(.*)"
)
SMALL_WORDS = r"of|the|and|or|to|in|with|an?|from|on|for|by|&"
NO_NAME = (
    r"(?i)(?:hit|miss|hit or miss|(?:first |second )?failure.*|subsequent failures|success|trigger|response.*|at will|"
    r"cantrips|(?:melee|ranged) .*attack(?: roll)?|\w+ saving throw|legendary action uses|.*\d ft|"
    r"(?:the|an?|it|its|if|on|in|this|each|while|when|until)(?: (?-i:[a-z]).*)?)"
)
ROLL = re.compile(r"(?i)(?:melee|ranged)[a-z ]{0,20} attack|\w+ saving throw: dc \d+, ")
SPELL_LIST = re.compile(r"(?i)at.will|cantrips|\d ?/ ?day|\d\w\w.level ?\(")
RULES_WORDS = re.compile(
    r"(?i)\d|\b(?:target|damage|sav(?:e|ing)|hit points?|action|turn|form|condition|effect|cover)\b"
)
WIDEST_COLUMN = 100
"""Where a line is longer, the text was not broken at a column's edge."""


class Line(Struct):
    """`bold` is its opening words, if they were so. One that stands `apart` has a blank line before it."""

    number: int
    text: str
    bold: str = ""
    heading: bool = False
    apart: bool = False
    quoted: bool = False


class Entry(Struct):
    """A trait or an action. `note` is what stood in brackets after its name; a section's opening has no `name`."""

    line: int
    section: str
    name: str
    note: str
    text: str


class Block(Struct):
    name: str
    header: list[Line]
    entries: list[Entry]


def blocks_in(text: str) -> list[Block]:
    lines = list(_lines(text))
    starts: list[int] = []
    for index in range(len(lines)):
        if not _opens_a_block(lines, index):
            continue
        # An AC or HP belongs to the block in hand, unless that has one already.
        if not starts or _is_kind(lines[index]) or _label(lines[index]) in map(_label, lines[starts[-1] : index]):
            starts.append(index)
    titles = [_title_above(lines, start) for start in starts]
    blocks: list[Block] = []
    for start, title, end in zip(starts, titles, [*titles[1:], len(lines)], strict=False):
        name = re.sub(rf" (?:Legacy\b.*|{SOURCE_CODE})$", "", lines[title].text) if title < start else ""
        while start < end - 1 < len(lines) - 1 and _heads_a_group(lines[end - 2], lines[end - 1], lines[end]):
            end -= 1
        body = _end_of_header(lines, start, end)
        blocks.append(Block(capwords(name) if name.isupper() else name, lines[start:body], _entries(lines[body:end])))
    return blocks


def _heads_a_group(before: Line, line: Line, title: Line) -> bool:
    """Whether the line above the next block's title is a heading too, such as "Black Dragons"."""
    is_title = line.text.istitle() and not line.text.endswith(".")
    return line.text.removesuffix("s") in title.text or (is_title and before.text.endswith("."))


def _lines(text: str) -> Iterator[Line]:
    apart = False
    for number, raw in enumerate(re.split(r"\r\n|[\n\r]", text), 1):
        marked = re.sub(r"(?<=[a-z])(?:\u2014|--)", " - ", normalize("NFKC", html.unescape(raw))).translate(LETTERS)
        for pattern, replacement in MARKUP if marked else ():
            marked = re.sub(pattern, replacement, marked)
        for piece in marked.strip().splitlines() or [""]:
            piece = re.sub(r"^(?:[>\u2022\u25cf] ?|\* |[-+] (?!\d+(?:d\d+)?\b(?! ?/)))+", "", " ".join(piece.split()))
            plain = " ".join(re.sub(r"[*_]|^#+|#$", "", piece).split())
            if not re.search(r"\w", plain) or re.fullmatch(FURNITURE, plain):
                apart = True
                continue
            bold = re.match(r"(?:\*\*|__|_\*\*)[*_]?([^*_]{1,60})[*_]", piece)
            yield Line(number, plain, bold[1].strip() if bold else "", piece.startswith("#"), apart, ">" in raw[:4])
            apart = False


def _label(line: Line) -> str:
    found = LABEL.match(line.text)
    return (found and found.lastgroup) or ""


def _is_kind(line: Line) -> bool:
    return len(line.text) < 120 and not line.heading and bool(KIND.fullmatch(line.text))


def _opens_a_block(lines: list[Line], index: int) -> bool:
    """Its size and type do, or else its AC or HP, if more of a header follows. An entry may have any one of them."""
    line, following = lines[index], lines[index + 1 : index + 7]
    if _is_kind(line):
        labels = [_label(each) for each in following]
        return any(labels[:2]) and not _is_kind(following[0]) and bool({"ac", "hp", "scores"} & {*labels})
    if not re.match(rf"(?i)(?:{LABELS['ac']}|{LABELS['hp']}):?(?: \d|$)", line.text):
        return False
    header = list(takewhile(lambda each: not _is_kind(each), following))
    return any(_label(each) in ("speed", "scores") for each in header)


def _title_above(lines: list[Line], start: int) -> int:
    """The line with the block's name, or `start` if there is none. Prose may stand between a heading and its block."""
    nearby = reversed(range(max(0, start - 6), start))
    above = [index for index in nearby if not re.fullmatch(f"{ABOUT_THE_NAME}|(?-i:{SOURCE_CODE})", lines[index].text)]
    for index in above:
        name = lines[index].text.partition(" Legacy")[0]
        may_be = lines[index].heading or (index == above[0] and not name.endswith((".", ":")))
        if may_be and len(name) <= limits.NAME and not SECTION.fullmatch(name):
            return index
    return start


def _end_of_header(lines: list[Line], start: int, end: int) -> int:
    for index in range(start + 1, end):
        line, last = lines[index], lines[index - 1]
        is_score = re.match(r"(?i)(?:str|dex|con|int|wis|cha)[a-z]*[:.]? ?(?:[-+\d]|$)", line.text)
        is_after_it = _label(last) in ("cr", "proficiency") and re.search(r"\d", last.text) and line.text[0].isalpha()
        if SECTION.fullmatch(line.text):
            return index
        if not (_label(line) or is_score) and (is_after_it or _named(line)):
            return index
    return max(end, start + 1)


def _named(line: Line, before: str = "") -> tuple[str, str, str] | None:
    """The name, note and text of the entry that this line begins, if it does not go on with the text `before` it."""
    text, after_bold = line.text, line.text[len(line.bold) :]
    if line.bold and not line.bold.endswith((".", ":")) and re.match(r" (?:- )?[A-Z]", after_bold):
        text = f"{line.bold}.{after_bold.removeprefix(' -')}"
    text = re.sub(r"^([^.()]{1,50})\. (\([^()]{1,40}\))\.?", r"\1 \2.", text)  # a note after the full stop
    if not (found := NAMED.fullmatch(text)) or re.fullmatch(NO_NAME, found[1]):
        return None
    name, note, rest = found[1], found[2] or "", found[3]
    is_title = all(not word[0].islower() or re.fullmatch(SMALL_WORDS, word) for word in name.split())
    may_be = not name[0].islower() and (is_title or (len(name.split()) <= 3 and rest))
    has_roll, is_clear = ROLL.match(rest), _has_ended(before)
    if line.bold or (may_be and is_clear) or (has_roll and (may_be or is_clear)):
        return capwords(name) if name.isupper() else name, note, rest
    return None


def _has_ended(text: str) -> bool:
    """A list of spells ends with no full stop, and a roll goes on after the colon of "Success:"."""
    if text.endswith(("Hit:", "Throw:", "Failure:", "Success:", "Trigger:", "Response:")):
        return False
    return not text or text.endswith((".", ":", "!", '"')) or bool(SPELL_LIST.search(text[-600:]))


def _entries(lines: list[Line]) -> list[Entry]:
    is_wrapped = all(len(line.text) <= WIDEST_COLUMN for line in lines)
    is_double_spaced = is_wrapped and any(line.apart and line.text[0].islower() for line in lines)
    last = Entry(lines[0].number if lines else 0, "traits", "", "", "")
    entries, section = [last], "traits"
    for line, following in zip(lines, [*lines[1:], Line(0, "")], strict=False):
        if line.text.isdecimal():  # a page's number
            continue
        before = last.text if is_wrapped or line.text[0].islower() else ""
        if re.fullmatch(r"[A-Z][^().:]{1,50}\([^()]{0,80}", line.text) and _has_ended(before) and following.text:
            following.text, following.apart = f"{line.text} {following.text}", line.apart
            continue
        is_alone = line.heading or line.bold == line.text or re.fullmatch(r"[\w' -]{1,30}", line.text)
        if is_alone and ROLL.match(following.text) and not SECTION.fullmatch(line.text):
            line.text = f"{line.text.rstrip('.:')}."
        is_paragraph = line.apart and not is_double_spaced and line.text[0].isupper() and _has_ended(before)
        is_prose = is_paragraph and not SPELL_LIST.match(line.text) and not RULES_WORDS.search(line.text)
        if (heading := SECTION.fullmatch(line.text)) and line.text[0].isupper():
            section = re.sub(r"abilities|features", "traits", heading[1].casefold()).removesuffix("s") + "s"
            entries.append(last := Entry(line.number, section, "", "", ""))
        elif named := _named(line, before):
            entries.append(last := Entry(line.number, section, *named))
        elif line.heading or len(last.text) > limits.LINE or (is_prose and line.bold):
            entries.append(last := Entry(line.number, "prose", "", "", line.text))
        elif not (is_prose and last.text):
            last.text = _joined(last.text, line.text)
        if line.quoted and following.apart and not following.quoted and section != "traits":  # the block's frame ends
            section = "prose"
            entries.append(last := Entry(following.number, section, "", "", ""))
    return [entry for entry in entries if entry.name or entry.text]


def _joined(text: str, more: str) -> str:
    """A word that was broken at the line's end loses its hyphen, unless it has one anyway."""
    if re.search(r"[^\W_]-$", text[-2:]):
        keeps_it = not more[0].islower() or re.search(r"(?i)(?:\d|\d(?:st|nd|rd|th)|\b(?:non|foot|shape))-$", text[-7:])
        return text + more if keeps_it else text[:-1] + more
    return f"{text} {more}".strip()
