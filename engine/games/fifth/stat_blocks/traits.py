"""The traits and reactions that many creatures share, known by their words."""

import json
import re

from ....kit import NEEDS_ALLY
from .sheet import Sheet, Table, slug
from .wording import AMOUNT, DAMAGE, DAMAGE_TYPE, typed_damage

FROM_THE_LIBRARY = {
    "pack-tactics": r"ME has advantage on (?:an )?attack rolls? against a creature if at least one of [^.]*",
    "magic-resistance": r"ME has advantage on saving throws against spells and (?:other )?magical effects",
    "evasion": r"if ME is subjected to an effect that allows it to make a dexterity[^.]*(?:\. it can't use this[^.]*)?",
    "undead-fortitude": r"if damage reduces ME to 0 hit points, [^.]*\. SUCCESS: ME drops to 1 hit point instead",
    "legendary-resistance": r"if ME fails a saving throw, \w+ can choose to succeed instead",
}
ADVANTAGE = {"on": "attack", "add": "advantage"}
AT_THE_HURT = "against any creature that doesn't have all its hit points"
IS_HURT = "target.hp.now < target.hp.max"
ONCE_A_TURN = {"optional": True, "uses": "1/turn", "on": "damage", "add": "NUMBER", "traits": [NEEDS_ALLY]}
TRAITS: dict[str, Table] = {
    r"(?:trigger: ME is hit by a melee attack roll[\w ]*\. response: )?ME adds (\d) to \w+ ac against "
    r"(?:that attack, possibly causing it to miss|one melee attack that would hit \w+(?:\. to do so, [^.]*)?)": {
        "like": "parry",
        "add": "NUMBER",
    },
    r"trigger: ME is hit by an attack roll\. response: ME adds (\d) to its ac against the attack": {
        "like": "parry",
        "if": "melee or ranged",
        "add": "NUMBER",
    },
    r"at the start of \w+ turn, ME can gain advantage on all melee weapon attack [^.]*": {"like": "reckless-attack"},
    r"while bloodied, ME has advantage on attack rolls and saving throws": ADVANTAGE
    | {"on": ["attack", "save"], "if": "owner.bloodied"},
    r"while bloodied, ME has advantage on attack rolls": ADVANTAGE | {"if": "owner.bloodied"},
    r"ME has advantage on melee attack rolls while it is bloodied": ADVANTAGE | {"if": "melee and owner.bloodied"},
    rf"ME has advantage on attack rolls {AT_THE_HURT}": ADVANTAGE | {"if": IS_HURT},
    rf"ME has advantage on melee attack rolls {AT_THE_HURT}": ADVANTAGE | {"if": f"melee and {IS_HURT}"},
    r"ME has advantage on attack rolls against any creature grappled by it": ADVANTAGE
    | {"if": "'grappled' in target.conditions"},
    r"attack rolls against ME are made with disadvantage unless ME is incapacitated": {
        "on": "attack",
        "if": "target == owner and not owner.incapacitated",
        "add": "disadvantage",
    },
    r"ME has advantage on intelligence, wisdom, and charisma saving throws against magic": ADVANTAGE
    | {"on": "save", "if": "magical and statistic in ('int', 'wis', 'cha')"},
    rf"(?:once per turn, )?ME deals an extra ({AMOUNT}) damage when \w+ hits a target with a weapon attack and has "
    r"advantage[^.]*": ONCE_A_TURN | {"if": "strike and not disadvantage"},
    rf"once per turn, ME can deal an extra ({AMOUNT}) damage to a creature it hits with a weapon attack if it is "
    r"within 5 feet of an ally[^.]*": ONCE_A_TURN | {"if": "strike"},
    rf"if ME surprises a creature and hits it with an attack [^.]*, it takes an extra ({AMOUNT}) damage[^.]*": {
        "optional": True,
        "on": "damage",
        "if": "round == 1",
        "add": "NUMBER",
    },
    rf"a creature that (?:touches ME or )?hits (?:ME|it) with a melee attack(?: roll| while within 5 feet of it)? "
    rf"takes ({DAMAGE})": {"on": "hit", "if": "target == owner and melee and near", "do": "damage {actor} NUMBER"},
    r"ME can't regain hit points": {"on": "healing", "add": "none"},
    r"trigger: ME or another creature within \d+ feet makes an ability check or a saving throw\. "
    r"response: ME adds (\d) to the roll": {
        "optional": True,
        "cost": "reaction",
        "on": ["save", "check"],
        "if": "who.side == owner.side",
        "add": "NUMBER",
    },
}
"""Each is looked for among an entry's sentences. NUMBER stands for what its pattern captures."""
MAGIC_WEAPONS = r"ME's (?:weapon )?attacks are magical"
ALREADY_COUNTED = rf"(?:{MAGIC_WEAPONS}\.? ?)?(?:[^.]*\(included in the attacks?\))?"
REGENERATION = (
    r"ME regains (\d{1,3}) hit points at the start of (?:each of )?\w+ turns?(?: if \w+ has at least 1 hit point)?"
)
STOPPED = rf"if ME takes ({DAMAGE_TYPE}(?:,? (?:or )?{DAMAGE_TYPE})*) damage"
TROLL = r"ME dies only if it starts its turn with 0 hit points and doesn't regenerate"


def read_trait(sheet: Sheet, title: str, text: str, price: Table) -> bool | None:
    """Whether it was applied whole, or None if it is none of these."""
    text = text.rstrip(".")
    limit = {key: price[key] for key in ("uses", "recharge") if key in price}
    for name, words in FROM_THE_LIBRARY.items():
        if (whole := bool(re.fullmatch(words, text))) or slug(title) == name:
            if limit:
                sheet.give(name, {"like": name} | limit)
            else:
                sheet.add("ability", name)
            return whole
    if text and re.fullmatch(ALREADY_COUNTED, text):
        return True
    if found := re.match(REGENERATION, text):
        return _regeneration(sheet, found[1], text[found.end() :])
    for words, table in TRAITS.items():
        if found := re.search(rf"(?:^|(?<=\. )){words}(?=$|[.,]| or gain)", text):
            number = typed_damage(found[1]) if found.groups() else ""
            sheet.give(slug(title), json.loads(json.dumps(table).replace("NUMBER", number)) | limit)
            return found[0] == text
    return None


def _regeneration(sheet: Sheet, points: str, rest: str) -> bool:
    stopped = re.search(STOPPED, rest)
    types = " or ".join(re.findall(DAMAGE_TYPE, stopped[1])) if stopped else ""
    sheet.single["regeneration"] = f"{points} unless {types}" if types else points
    if re.search(TROLL, rest):
        sheet.single["dies"] = "unregenerated"
    return not re.sub(rf"{STOPPED}, this trait doesn't function [\w' ]*next turn|{TROLL}", "", rest).strip(". ")
