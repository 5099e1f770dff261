"""Lists of spells, in either wording, and the actions that cast one."""

import json
import re

from .clauses import MOVES
from .sheet import Sheet, Table, slug
from .wording import ABILITY, sentences

LIST = (
    r"\b(?:(?:cantrips?(?: \([^()]{1,20}\))?|at.will)|(?P<uses>\d) ?/ ?(?P<period>day|(?:short |long )?rest)"
    r"(?P<each> each)?|(?:\d[a-z]{2} ?- ?)?(?P<level>\d)[a-z]{2}[ -]level ?"
    r"\((?P<slots>\d) (?:\d[a-z]{2}[ -]level )?slots?\)) ?: ?"
)
CASTS = (
    r"\bcasts? (?!one of|a |an |any )(?:the )?(.{1,300}?)"
    r"(?: spell\b.*|,? (?:requiring|using|on|in response|twice|without)\b.*|$)"
)
OPENING = r"(?:ME|it) (?:touches another creature[\w ]* and |can (?:innately )?|uses spellcasting to )?casts? "
CAST_AT = r"level (\d) version|(?:cast |as an? |at )*(\d)[a-z]{2}[ -]level(?: spell| version)?"
FIGURES = {
    "casting": rf"ability is (?=(\w\w\w)){ABILITY}|using (?=(\w\w\w)){ABILITY}",
    "dc": r"spell save dc ?(\d\d?)\b",
    "spell-attack": r"([+-]\d\d?) to hit with spell",
    "level": r"\b(\d\d?)[a-z]{2}[ -]level spellcaster",
}
RENAMED = {"feeblemind": "befuddlement", "branding-smite": "shining-smite"}
"""Between 2014 and 2024."""


def read_lists(sheet: Sheet, title: str, line: int, text: str) -> bool | None:
    """Whether it was applied whole, or None if it lists no spells."""
    if re.search(LIST, text) and (aside := re.search(r"can cast ([^.:]+) at will", text)):
        text += f" at will: {re.sub(r' and (?!good|water)', ', ', aside[1])}"
    labels = list(re.finditer(LIST, text))
    if not labels:
        return None
    dc, whole = _figures(sheet, text[: labels[0].start()]), True
    if re.search(r"\d[a-z]{2}[ -]level ?[(:]|/ ?day", re.sub(LIST, "", text)):
        sheet.warn(line, f"a line of its {title} cannot be read")
        whole = False
    for label, end in zip(labels, [*[each.start() for each in labels[1:]], len(text)], strict=True):
        spells, unknown = _named(sheet, text[label.end() : end])
        limit: Table = {}
        if label["uses"]:
            limit["uses"] = f"{label['uses']}/{'day' if label['period'] in ('day', 'long rest') else 'rest'}"
        if label["slots"]:
            sheet.single[f"slot{label['level']}"] = int(label["slots"])
            for name, _ in spells:
                sheet.add("spell", name)
        else:
            shared = sheet.share(f"shared-spells{label['uses']}", limit) if spells[1:] and not label["each"] else ""
            for name, level in spells:
                _give(sheet, name, name, level, {} if shared else limit, dc, shared)
        if unknown:
            sheet.warn(line, f"of its {title}, {', '.join(unknown)[:200]} is left to the GM")
            whole = False
    has_proviso = re.search(r"\b(?:while|if|only when)\b", text[: labels[0].start()]) or "casts these spells" in text
    return whole and not has_proviso


def read_casting(sheet: Sheet, title: str, text: str, price: Table) -> bool | None:
    """An entry that casts a spell, or one of a few. None for any other."""
    first, *others = sentences(text) or [""]
    found = re.search(CASTS, first)
    spells, unknown = _named(sheet, found[1]) if found else ([], [])
    if not spells:
        return None
    dc = _figures(sheet, text)
    if len(spells) > 1:
        shared = sheet.share(slug(title), price)
        for name, level in spells:
            _give(sheet, name, name, level, {"cost": price["cost"]}, dc, shared)
    else:
        name, level = spells[0]
        _give(sheet, slug(title) if price.get("cost") else name, name, level, price, dc)
    is_plain = re.match(OPENING, first) and not re.search(r"twice|duration", first)
    return bool(is_plain) and not unknown and all(re.fullmatch(rf"ONCE|{MOVES}|.*ability is \w+", s) for s in others)


def _figures(sheet: Sheet, text: str) -> str:
    """The first that are given go on the sheet. Returns the DC, if it is not the sheet's."""
    given = {key: "".join(found.groups("")) for key, words in FIGURES.items() if (found := re.search(words, text))}
    for key, value in given.items():
        sheet.single.setdefault(key, value.removeprefix("+"))
    return given["dc"] if given.get("dc") not in (None, sheet.single.get("dc")) else ""


def _named(sheet: Sheet, text: str) -> tuple[list[tuple[str, str]], list[str]]:
    """The library's spells, each with any level that it is cast at; and the words that name none."""
    spells: list[tuple[str, str]] = []
    unknown: list[str] = []
    for words, note in re.findall(r"(?:or |and )?([^,;.() ](?:(?! or )[^,;.()])*)(?:\(([^()]*)\))?", text):
        pieces = slug(re.sub(r"^\w+'s (?=\w)", "", words) if slug(words) not in sheet.spells else words).split("-")
        starts = ["-".join(pieces[:count]) for count in range(len(pieces), 0, -1)]
        known = [name for name in starts if "spell" in sheet.spells.get(RENAMED.get(name, name), {}).get("traits", ())]
        # A footnote may follow the last spell with no mark between.
        if not known or (known[0] != starts[0] and len(pieces) < 7):
            unknown.append(words.strip())
            continue
        level = re.fullmatch(CAST_AT, note)
        spells.append((RENAMED.get(known[0], known[0]), level[1] or level[2] if level else ""))
        if note and not level and not note.startswith(("included in", "spell save")):
            sheet.leave(known[0].replace("-", " ").title(), note.replace("ME", "it"))
    return spells, unknown


def _give(sheet: Sheet, title: str, name: str, level: str, price: Table, dc: str, shared: str = "") -> None:
    """A spell that spends no slot."""
    spell = sheet.spells[name]
    time, *others = spell.get("cost", "action").split(", ")
    costs = [f"slot {level}" if level and each.startswith("slot") else each for each in others]
    table: Table = {"like": name} | price
    table["cost"] = ", ".join(filter(None, [price.get("cost") or time, *costs, shared]))
    if any(each.startswith("slot") for each in costs):
        table["traits"] = [*spell["traits"], "innate"]
    for key, value in spell.items() if dc else ():
        changed = json.loads(json.dumps(value).replace("{owner.dc}", dc))
        if key == "save" and " " not in value:
            table[key] = f"{value} {dc}"
        elif changed != value:
            table[key] = changed
    if title == name and table == {"like": name, "cost": spell.get("cost")}:
        sheet.add("spell", name)
    else:
        sheet.give(title, table)
