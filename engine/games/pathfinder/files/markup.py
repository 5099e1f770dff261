"""The description of a Foundry item: HTML, with its checks, damage and links in Foundry's own markup."""

import html
import re

from msgspec import Struct

from ....kit import Part, Refusal, amount, limits
from ..checks import DEGREES
from ..damage_types import CATEGORIES, TYPES, slug
from ..stats import SAVES_BY_NAME

_INSIDE = r"((?:[^\[\]]|\[[^\[\]]*\])*)"
_LABEL = r"(?:\{([^{}]*)\})?"
_MARKUP = rf"@(\w+)\[{_INSIDE}\]{_LABEL}"
_INLINE_ROLL = rf"\[\[/\w+ {_INSIDE}\]\]{_LABEL}"
_DEGREE = r"\s*(?:<p>)?\s*<strong>\s*((?:Critical )?(?:Success|Failure)):?\s*</strong>"


class Save(Struct, frozen=True):
    """With no `dc` of its own, it is the creature's."""

    statistic: str
    dc: int | None
    basic: bool

    def __str__(self) -> str:
        return self.statistic if self.dc is None else f"{self.statistic} {self.dc}"


class Description(Struct, frozen=True):
    """Its sentences still have their markup. Those under a degree of success are apart, and plain."""

    sentences: tuple[str, ...]
    degrees: dict[str, str]
    whole: str

    @property
    def lead(self) -> str:
        return plain_text(" ".join(self.sentences))

    def text_for(self, degree: str) -> str:
        """A critical degree that is not listed is the plain one."""
        plain = self.degrees.get(degree.removeprefix("critical-"), "")
        text = self.degrees.get(degree, plain)
        return f"{text} ({plain})" if re.match("As (a )?(failure|success)", text) and text != plain else text


def read_description(source: str) -> Description:
    source = source[: 2 * limits.LINE].encode(errors="replace").decode()
    sentences: list[str] = []
    degrees: dict[str, str] = {}
    whole: list[str] = []
    for paragraph in re.split(r"</p>|<hr ?/?>|</li>|<br ?/?>|</tr>", source):
        text = " ".join(html.unescape(re.sub(r"<[^<>]*>", " ", paragraph)).split())
        if not text or re.fullmatch(r"@UUID\[[^\]]*(Effect|Aura):[^\]]*\](\{[^{}]*\})?", text):
            continue
        text = re.sub(r" ([.,;:])", r"\1", text) + ("" if text[-1] in ".!?;:" else ".")
        whole.append(text)
        if (heading := re.match(_DEGREE, paragraph)) and slug(heading[1]) in DEGREES:
            degrees.setdefault(slug(heading[1]), plain_text(text.removeprefix(heading[1]).lstrip(": ")))
        else:
            sentences += re.split(r"(?<=[.!?]) (?=[A-Z@])", text)
    return Description(tuple(sentences), degrees, plain_text(" ".join(whole)))


def plain_text(marked: str) -> str:
    text = re.sub(_MARKUP, lambda found: found[3] or _in_words(found[1], found[2]), marked)
    return re.sub(_INLINE_ROLL, lambda found: found[2] or found[1].partition(" #")[0], text)


def _in_words(kind: str, inside: str) -> str:
    first, options = _options(inside)
    if kind == "Check":
        words = [
            f"DC {options['dc']}" if options.get("dc", "").isdecimal() else "",
            "basic" if _is_basic(options) else "",
        ]
        return " ".join(filter(None, [*words, first if first == "flat" else first.replace("-", " ").title()]))
    if kind == "Template":
        return f"{options.get('distance', '?')}-foot {first}"
    if kind == "Damage":
        parts = _damage(first)
        formula = re.sub(r"[\[\],]", " ", re.sub(r"@item\.(level|rank)", "rank", first))
        return " plus ".join(map(str, parts)) or " ".join(formula.split())
    name = first.rpartition(".")[2]
    return f"See {re.sub('(?<=[a-z])(?=[A-Z])', ' ', name)} in the glossary" if kind == "Localize" else name


def _options(inside: str) -> tuple[str, dict[str, str]]:
    """What it is of, and the rest by name."""
    first, *others = inside.split("|")
    options = {name.strip(): value.strip() for name, _, value in [each.partition(":") for each in (first, *others)]}
    return options.get("type", first), options


def _is_basic(options: dict[str, str]) -> bool:
    return options.get("basic", "false") != "false"


def _marked(kind: str, text: str) -> list[tuple[str, dict[str, str]]]:
    return [_options(inside) for name, inside, _ in re.findall(_MARKUP, text) if name == kind]


def saves_in(text: str) -> list[Save | None]:
    """Each that differs. One whose DC is a formula is None."""
    saves: list[Save | None] = []
    for name, options in _marked("Check", text):
        dc, is_the_casters = options.get("dc", "").strip("{}"), "spell" in options.get("against", options.get("dc", ""))
        if name in SAVES_BY_NAME and (re.fullmatch("[0-9]{1,3}", dc) or is_the_casters):
            saves.append(Save(SAVES_BY_NAME[name], int(dc) if dc.isdecimal() else None, _is_basic(options)))
        elif name in SAVES_BY_NAME:
            saves.append(None)
    return list(dict.fromkeys(saves))


def damages_in(text: str) -> list[list[Part]]:
    """The parts of each, or none for one that is healing or a formula."""
    return [_damage(first) for first, _ in _marked("Damage", text)]


def _damage(text: str) -> list[Part]:
    """From the likes of (2d8+4)[piercing],1d6[persistent,acid] or (3[splash])[fire]."""
    parts: list[Part] = []
    for piece in re.split(r",(?![^\[]*\])", text):
        tags = [slug(tag) for tags in re.findall(r"\[([^\[\]]*)\]", piece) for tag in tags.split(",")]
        kinds = sorted([tag for tag in tags if tag in TYPES], key=CATEGORIES.__contains__)
        dice = read_dice(re.sub(r"\[[^\[\]]*\]", "", piece))
        if not dice or "healing" in tags or len(kinds) > 1 + (not {*kinds}.isdisjoint(CATEGORIES)):
            return []
        parts.append(Part(dice, "-".join(kinds), "persistent-damage" in tags))
    return parts


def read_dice(formula: str) -> str:
    """Or nothing, if it is no plain sum."""
    try:
        return str(amount(re.sub(r"[()\s]", "", formula).replace("+-", "-")))
    except Refusal:
        return ""


def without_damage(text: str) -> str:
    """With a # in the place of each."""
    return re.sub(_MARKUP, lambda found: "#" if found[1] == "Damage" else found[0], text)
