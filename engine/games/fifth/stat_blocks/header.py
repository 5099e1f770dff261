"""The numbers at the top of a stat block, from its size to its challenge rating."""

import re

from ..stats import SCORES, SKILLS
from .layout import KIND, LABEL, Line
from .sheet import Sheet, slug
from .wording import CONDITION, CREATURE, DAMAGE_TYPE, average

SCORE = "|".join(SCORES)
SKILL = "|".join(SKILLS).replace("-", " ")
LATER_LABEL = (
    r"(?<=[\d).,;]) (?=(?:Armor Class|AC|Initiative|Hit Points|HP|Speed|Challenge|CR|Proficiency Bonus|PB)\b:? [-+\d]"
    r"|STR\b(?! ?[+-])|Senses|Skills|Languages)| (?=Challenge \d)"
)
SHIELD = r"(?i)(?<!with )(?<!with a )(?<!for )\bshield\b(?! of)"
PHYSICAL = "(?:bludgeoning|piercing|slashing)"
NONMAGICAL = (
    rf"((?:{PHYSICAL},? (?:and )?){{1,3}})(?:damage )?from non-? ?magical (?:attacks|weapons)"
    r"(?: (?:that aren't|that are not|not made with) (silver|adamantine)(?:ed)?(?: weapons)?)?(?=$| ?[;,])"
)
DEFENCE = rf"(?:{DAMAGE_TYPE}|{CONDITION}|exhaustion|\ball\b)"
UNLESS = {None: "", "silver": " that aren't silvered", "adamantine": " that aren't adamantine"}
DEFENCES = {"immune": "Immunities", "resist": "Resistances", "weak": "Vulnerabilities"}


def read_header(sheet: Sheet, lines: list[Line]) -> None:
    fields = _fields(lines)
    for key, title in (("ac", "Armor Class"), ("hp", "Hit Points")):
        if key not in fields:
            raise sheet.refusal(lines[0].number, f"the block has no {title}")
    _hit_points(sheet, fields["hp"])
    _armour_class(sheet, fields["ac"])
    if re.search(SHIELD, " ".join(fields[key].text for key in ("ac", "gear") if key in fields)):
        sheet.single["shield"] = "shield"
    if kind := KIND.fullmatch(lines[0].text):
        sheet.single["size"] = kind[1].casefold()
        if known := re.match(CREATURE, kind[2].casefold().replace("ities", "ity")):
            sheet.single["type"] = known[0]
    if unread := [key for key in ("size", "type") if key not in sheet.single]:
        sheet.warn(lines[0].number, f"its {' and '.join(unread)} could not be read")
    if "scores" in fields:
        _scores(sheet, fields["scores"])
    else:
        sheet.warn(lines[0].number, "no ability scores were found")
    for key, line in fields.items():
        if key == "speed" and line.text:
            sheet.single[key] = line.text[:200]
        elif key in ("initiative", "proficiency", "cr"):
            _figure(sheet, key, line)
        elif key in ("saves", "skills"):
            _bonuses(sheet, line)
        elif key in DEFENCES:
            _defences(sheet, key, line)


def _fields(lines: list[Line]) -> dict[str, Line]:
    """What follows each label, up to the next."""
    pieces: dict[str, list[Line]] = {}
    key = "other"
    for line in lines:
        for text in re.split(LATER_LABEL, line.text):
            if label := LABEL.match(text):
                key, text = label.lastgroup or key, text[label.end() :]
                if key in DEFENCES and key in pieces:
                    text = f"; {text}"
            pieces.setdefault(key, []).append(Line(line.number, text))
    texts = {key: " ".join(each.text for each in found).strip(" ,;") for key, found in pieces.items()}
    return {key: Line(pieces[key][0].number, re.sub(r"(?<=[a-z])- (?=[a-z])", "", texts[key][:1000])) for key in texts}


def _hit_points(sheet: Sheet, line: Line) -> None:
    found = re.fullmatch(r"(\d{1,4})(?: ?\(([^()]*)\))?[.,;]?(?: (?![-+\d(]|plus|times|per\b)(.*))?", line.text)
    if not found or not int(found[1]) or (found[3] and not found[2]):
        raise sheet.refusal(line.number, f'its Hit Points, "{line.text[:60]}", are not a plain number')
    sheet.single["hp"] = int(found[1])
    if found[2] and average(found[2]) not in (None, int(found[1])):
        sheet.warn(line.number, f"its {found[1]} Hit Points were taken, but are not the average of {found[2]}")
    if found[3]:
        sheet.warn(line.number, f'"{found[3][:60]}" was not read')


def _armour_class(sheet: Sheet, line: Line) -> None:
    found = re.fullmatch(r"(\d{1,2})(?![\w/]|[.,]\d| ?[-+\d]| plus)(.*)", line.text)
    if not found:
        raise sheet.refusal(line.number, f'its Armor Class, "{line.text[:60]}", is not a plain number')
    sheet.single["ac"] = int(found[1])
    if re.search(r"(?<![+\d])\d", found[2]):
        sheet.leave("Armor Class", line.text)


def _scores(sheet: Sheet, line: Line) -> None:
    """Each score may have its modifier, and then its save: beside it, or in rows below."""
    text = re.sub(r"([+-]) (?=\d)", r"\1", line.text.casefold())
    names = re.findall(rf"\b({SCORE})", text)
    text = re.sub(rf"\b(?:{SCORE})[a-z]*", " ", text)
    figures = [word for word in re.findall(r"[+-]?\w+", text) if re.search(r"\d", word)]
    width, unread = len(figures) // 6, f'its ability scores cannot be read from "{line.text[:160]}"'
    if sorted(names) != sorted(SCORES) or len(figures) not in (6, 12, 18):
        raise sheet.refusal(line.number, unread)
    is_in_rows = all(figure.isdecimal() for figure in figures[:6]) and not any(map(str.isdecimal, figures[6:12]))
    for index, name in enumerate(names):
        score, *others = figures[index::6] if is_in_rows else figures[index * width : (index + 1) * width]
        if not re.fullmatch(r"[0-9]{1,2}", score) or not 1 <= int(score) <= 30:
            raise sheet.refusal(line.number, unread)
        sheet.single[name] = int(score)
        modifier = f"{(int(score) - 10) // 2:+}"
        given, save = [re.sub(r"^-?0$", "+0", figure) for figure in [*others, modifier, modifier][:2]]
        if given != modifier:
            sheet.warn(line.number, f"{name.title()} {score} was taken, but its modifier is not {given}")
        if not re.fullmatch(r"[+-][0-9]{1,2}", save):
            sheet.warn(line.number, f'its {name.title()} save, "{save}", is no bonus with a sign, and was not read')
        elif save != modifier:
            sheet.single[f"{name}-save"] = int(save)


def _figure(sheet: Sheet, key: str, line: Line) -> None:
    found = re.match(r"(1/[248]|\d\d?)(?![\w/.])" if key == "cr" else r"([+-] ?\d\d?)\b", line.text)
    if not found:
        if line.text.casefold().partition(" ")[0] not in ("", "-", "none"):
            sheet.warn(line.number, f'its {key}, "{line.text[:60]}", was not read')
    elif key == "cr":
        sheet.single[key] = found[1]
        rating = 1 if "/" in found[1] else max(1, int(found[1]))
        sheet.single.setdefault("proficiency", 2 + (rating - 1) // 4)
    else:
        sheet.single[key] = int(found[1].replace(" ", ""))


def _bonuses(sheet: Sheet, line: Line) -> None:
    pattern = rf"\b(?:({SKILL})|({SCORE})[a-z]*):? ?([+-]) ?(\d\d?)\b(?! ?\+| plus)"
    for skill, save, sign, size in re.findall(pattern, line.text.casefold()):
        sheet.single[slug(skill) if skill else f"{save}-save"] = int(sign + size)
    if unread := re.sub(pattern, "", line.text.casefold()).strip(" ,;.-").removeprefix("none"):
        sheet.warn(line.number, f'"{unread[:60]}" was not read as a save or a skill')


def _defences(sheet: Sheet, key: str, line: Line) -> None:
    """One with any other proviso is left to the GM, with those beside it that the proviso may cover too."""
    text = re.sub(r" ?\([^()]*\)", "", line.text.casefold().rstrip(".").replace("exhausted", "exhaustion"))
    text = re.sub(rf"non-?magical ((?:{PHYSICAL},? ?(?:and )?){{3}})", r"\1 from nonmagical attacks", text)
    for found in re.finditer(NONMAGICAL, text):
        for kind in re.findall(DAMAGE_TYPE, found[1]):
            sheet.add(key, f"{kind} from nonmagical attacks{UNLESS[found[2]]}")
    unread: list[str] = []
    for group in re.sub(NONMAGICAL, "", text).split(";"):
        items = [item.strip() for item in group.split(",")]
        odd = "".join(item for item in items if not re.fullmatch(rf"(?:{DEFENCE}|damage|and|none|[ -])*", item))
        covered = PHYSICAL if re.search(PHYSICAL, odd) else DEFENCE
        for item in items:
            if item and (item in odd or (re.search(covered, odd) and re.search(covered, item))):
                unread.append(item)
            else:
                sheet.repeated += [f"{key}={kind}" for kind in re.findall(DEFENCE, item)]
    if unread or "(" in line.text:
        sheet.leave(DEFENCES[key], line.text)
    if unread:
        sheet.warn(line.number, f'of its {DEFENCES[key]}, "{", ".join(unread)[:80]}" is left to the GM')
