"""A block's traits and actions. Each is applied whole, or else as far as it is understood, and is named for the GM."""

import re

from ....kit import ONLY_AT, quote
from .attacks import ANY_ATTACK, read_attack, read_charge, read_multiattack, strike_name, strikes_in
from .clauses import KINDS, MOVES, Reading, all_of, size_test, type_test
from .layout import Entry
from .sheet import Sheet, Table, slug
from .spells import read_casting, read_lists
from .traits import MAGIC_WEAPONS, read_trait
from .wording import AMOUNT, CONDITION, DAMAGE, DAMAGE_TYPE, NUMBERS, SIZE, own_names, reworded, typed_damage

COSTS = {
    "traits": "",
    "actions": "action",
    "bonus actions": "bonus action",
    "reactions": "reaction",
    "legendary actions": "1 legendary",
}
"""By section. Any other, such as lair actions, is the GM's."""
NOTES = {
    r"recharges? (?:on (?:a )?)?(\d) ?(?:-|/|or|to) ?6": ("recharge", r"\1-6"),
    r"recharges? (?:on (?:a )?)?6": ("recharge", "6"),
    r"recharges? after a short (?:or long )?rest": ("uses", "1/rest"),
    r"recharges? after a long rest": ("uses", "1/day"),
    r"([1-9]\d?) ?/ ?(day|turn|round)(?: each)?(?:,? or \d/day in lair)?": ("uses", r"\1/\2"),
    r"([1-9]) ?/ ?(?:short (?:or long )?)?rest": ("uses", r"\1/rest"),
    r"([1-9]) ?/ ?long rest": ("uses", r"\1/day"),
    r"(?:costs )?([1-9]) actions?": ("cost", r"\1 legendary"),
}
CHOICE = r"ME (?:uses|exhales) one of the following[\w ]*[.:]?|.*as detailed below.*"
"""An entry whose uses are spent by those after it, such as Breath Weapons."""
MECHANICS = r"\dd\d|damage|hit point|advantage|\bdc\b|automatically|\bdemon"
TRIGGER = (
    r"trigger: [^.]*\. response(?::| ?-) ?|immediately after dealing damage to a creature that \w+ already bloodied, "
)
AIMED = (
    r"(?:at the (?:start|end) of each of (?:ME's|its) turns, )?(?:(?:each|one|any) creature[^.,]{0,90}? (?=takes )|"
    rf"ME deals (?={DAMAGE} to any creature))|ME (?:touches|targets) [^.]{{1,90}}\. |"
    r"ME or one creature[^.]{0,60}? (?=gains)"
)
"""Words that say whom an effect with no roll is for, which the GM does with --at."""
UNREAD = (
    rf"\d+ ?\([^()]{{1,30}}\) (?:\w+ )?damage|\d+d\d\S* (?!{DAMAGE_TYPE})\w+ damage|\w+ saving throw: dc \w+|"
    r"(?<!ME must succeed on a )\bdc \S+ \w+ saving throw"
)
"""Damage or a DC that is still as it was written."""
LONGEST = 4000
PLACES = {"spellcasting": -1, "multiattack": 1}


def read_entries(sheet: Sheet, entries: list[Entry]) -> None:
    me = own_names(sheet.name, [entry.text for entry in entries])
    worded: list[tuple[Entry, str]] = []
    for entry in entries:
        text, misfits = reworded(entry.text[:LONGEST], me)
        for stated, dice in misfits:
            sheet.warn(entry.line, f"in {entry.name}, {dice} is rolled, though its average is not {stated}")
        if entry.name and entry.section in COSTS:
            worded.append((entry, text))
        else:
            _unnamed(sheet, entry, text)
    magical = any(re.match(MAGIC_WEAPONS, text) for _, text in worded)
    # Other entries name the attacks, a Spellcasting's DC is the sheet's, and a Multiattack names other actions.
    worded.sort(key=lambda each: (not re.search(ANY_ATTACK, each[1]), PLACES.get(slug(each[0].name), 0)))
    choice, shared = "", ""
    for entry, text in worded:
        price, whole = _price(sheet, entry, text)
        if re.fullmatch(CHOICE, text) and entry.section == "actions":
            choice, shared = entry.name.casefold().partition(" ")[0], sheet.share(slug(entry.name), price)
            whole = "one of" in text
        else:
            if shared and choice in entry.name.casefold() and not entry.note:
                price["cost"] = f"action, {shared}"
            whole &= _read(sheet, entry, text, price, magical=magical)
        if not whole and (unread := re.search(UNREAD, text)):
            sheet.warn(entry.line, f'in {entry.name}, "{unread[0]}" cannot be read')
        if not whole or len(entry.text) > LONGEST:
            sheet.leave(f"{entry.name} ({entry.note})" if entry.note else entry.name, entry.text)
    if any("legendary" in table.get("cost", "") for table in sheet.own.values()) and "legendary" not in sheet.single:
        sheet.warn(entries[-1].line, "it does not say how many legendary actions it has; 3 is usual, and was taken")
        sheet.single["legendary"] = 3


def _unnamed(sheet: Sheet, entry: Entry, text: str) -> None:
    """A section's opening words, a section that is all the GM's, or prose."""
    if uses := re.search(r"legendary action uses: (\d)|can take (\d|one|two|three|four|five) legendary action", text):
        sheet.single["legendary"] = NUMBERS.get(uses[2]) or int(uses[1] or uses[2])
    elif entry.section not in ("prose", "descriptions"):
        sheet.leave(entry.name or entry.section.title(), entry.text)
    if entry.section in (*COSTS, "prose", "descriptions") and re.search(f"{ANY_ATTACK}|(?-i:SAVE)", text):
        sheet.warn(entry.line, f'"{entry.text[:40]}" has a roll but is no trait or action, and was not read')


def _price(sheet: Sheet, entry: Entry, text: str) -> tuple[Table, bool]:
    """Its cost, uses and recharge, and whether that is all that its note says."""
    price: Table = {"cost": COSTS[entry.section]}
    if not price["cost"] and re.match(r"as a bonus action|[^.]*\b(?:as|take|use) a bonus action", text):
        price["cost"] = "bonus action"
    if re.search(r"ONCE(?! MORE)", text):
        price["uses"] = "1/own-turn"
    note = entry.note.casefold()
    for pattern, (key, value) in NOTES.items():
        if found := re.search(rf"\b{pattern}\b", note):
            price[key], note = found.expand(value), note.replace(found[0], "")
    if "recharge" in price:
        price.pop("uses", None)
    if re.search(r"\d|recharge", note):
        sheet.warn(entry.line, f'in {entry.name}, "{entry.note}" was not read')
    return price, not note.strip(" ,;")


def _read(sheet: Sheet, entry: Entry, text: str, price: Table, *, magical: bool) -> bool:
    """Whether it was applied whole."""
    name = slug(entry.name)
    if name == "multiattack":
        return read_multiattack(sheet, text)
    if re.search(ANY_ATTACK, text):
        whole = read_attack(sheet, entry.name, text, magical=magical)
        if whole is None or len(re.findall(r"\bhit: ", text)) > 1:
            sheet.warn(entry.line, f'an attack in {entry.name} cannot be read: "{entry.text[:120]}"')
        elif price not in ({"cost": "action"}, {"cost": ""}):
            sheet.give(name, price | {"do": f"strike {{target}} {quote(strike_name(entry.name))}"})
        return bool(whole)
    readers = (
        lambda: read_lists(sheet, entry.name, entry.line, text),
        lambda: read_trait(sheet, entry.name, text, price),
        lambda: read_charge(sheet, text),
        lambda: _read_save(sheet, entry, text, price),
        lambda: read_casting(sheet, entry.name, text, price),
        lambda: _read_other_action(sheet, name, text, price),
    )
    for read in readers:
        if (whole := read()) is not None:
            return whole
    return _read_effect(sheet, entry, text, price)


def _read_save(sheet: Sheet, entry: Entry, text: str, price: Table) -> bool | None:
    """Who is in its area, and when, is for the GM to say with --at."""
    found = re.search(r"(SAVE \w+ \d+(?: DOUBT)?)(.*?)(?=[A-Z]{5,}:|$)", text)
    if not found:
        return None
    before = re.sub(TRIGGER, "", text[: found.start()])
    reading = Reading(f"{found[1]}. {text[found.end() :]}")
    if harm := re.search(rf"takes {DAMAGE},? and $", before):
        before = before[: harm.start()]
        reading.read(f"EITHER: {harm[0]}")
    aim = f"{before.rpartition('. ')[2]} {found[2].partition('. ')[0]}"
    tests = [size_test(size) for size in re.findall(rf"one ({SIZE}) or smaller", aim)]
    if kinds := re.search(rf"(non-|isn't an? )({KINDS})|(?:one|each|any|every) ({KINDS})\b", aim):
        tests.append(type_test(kinds[2] or kinds[3], negated=bool(kinds[1])))
    lead = before.rpartition(". ")[0]
    aside = f"{before} {found[2]}".replace("has 0 hit points", "")
    does_more = re.search(rf"(?:is|are|be) {CONDITION}", lead) or re.search(MECHANICS, aside)
    whole = reading.whole and not does_more and any(reading.outcomes.values())
    traits = ["area"] if re.search(r"\b(?:each|every|any|all)\b", aim) else []
    if re.search(r"(?i)\bmagic", entry.text):
        traits.append("magical")
    says = [] if whole else [f"The rest of {entry.name} is the GM's."]
    if needs := re.findall(rf"(?<!isn't )\b{CONDITION}|0 hit points", aim.partition(" unless ")[0]):
        says.append(f"Only at one who is {' or '.join(needs).replace('0 hit', 'at 0 hit')}.")
        traits += [ONLY_AT + need.replace("0 hit points", "unconscious") for need in needs]
    table = reading.table() | {"if": all_of(*tests), "traits": traits, "says": " ".join(says)}
    sheet.give(slug(entry.name), price | table)
    return whole


def _read_other_action(sheet: Sheet, name: str, text: str, price: Table) -> bool | None:
    """One that makes an attack, or uses another action. Each further choice is an ability of its own."""
    text = re.sub(rf"{TRIGGER}|{MOVES}(?:,? and )?|ONCE", "", text).strip(". ")
    found = re.match(r"(?:(?!until)[^.]){0,200}?\b(?:makes? (?:one|an?) |uses )([^.]*)", text)
    if not found or not price["cost"]:
        return None
    choices = {slug(each): {"do": f"strike {{target}} {quote(each)}"} for each in strikes_in(sheet, found[1])}
    for other, table in sheet.own.items():
        if "cost" in table and other not in choices and re.search(rf"\b{other.replace('-', '.')}\b", found[1]):
            choices[other] = {key: value for key, value in table.items() if key not in ("uses", "recharge")}
    for index, (other, table) in enumerate(choices.items()):
        sheet.give(f"{name}-{other}"[:50].strip("-") if index else name, table | price)
    if not choices:
        return None
    rest = re.sub("|".join(rf"\b{each.removesuffix('s').replace('-', '.')}s?\b" for each in choices), "", text)
    return bool(re.fullmatch(r"(?:(?:ME|it|can|makes?|uses|one|an?|its|his|her|attack|with|or)\b| )*", rest))


def _read_effect(sheet: Sheet, entry: Entry, text: str, price: Table) -> bool:
    """With no roll. One that is not understood still spends its cost, and rolls the first damage that it names."""
    text = re.sub(rf"{TRIGGER}|^{MOVES}, and ", "", text)
    aimed = re.match(AIMED, text)
    rest = re.sub(r" to any creature[^.]*| unless ME is incapacitated", "", text[aimed.end() :]) if aimed else text
    reading = Reading(rest if aimed or re.match(rf"ME regains {AMOUNT}", text) else "")
    table = reading.table()
    whole = bool(table) and reading.whole
    if not table and (harm := re.search(rf"\b(ME |it )?takes ({DAMAGE})(?! or (?:more|less))", text)):
        is_own = harm[1] == "ME " or (harm[1] and not re.search(r"(?i)target|creature takes", entry.text))
        table = {"do": f"damage {'{owner}' if is_own else '{target}'} {typed_damage(harm[2])}"}
    elif re.match(r"ME (?:and its light )?(?:turns|becomes?|is) invisible until", text):
        table = {"do": "condition {owner} invisible"}
    if table and not whole:
        table["says"] = f"The rest of {entry.name} is the GM's."
    if table or price["cost"]:
        sheet.give(slug(entry.name), price | table)
    elif len(price) > 1:
        sheet.give(slug(entry.name), price | {"says": "Only its uses are counted."})
    return whole
