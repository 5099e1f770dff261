"""The game's words, and one wording for what 2014 and 2024 say in several.

It is in lower case, so that capitals can mark what has been understood: ME is the creature itself, and "it" its target.
"""

import re
from collections.abc import Iterable

from ...d20.damage import TYPES as DAMAGE_TYPES
from ..sheet import TYPES
from ..stats import SIZES

ABILITY = "(?:strength|dexterity|constitution|intelligence|wisdom|charisma|str|dex|con|int|wis|cha)"
SIZE = f"(?:{'|'.join(SIZES)})"
CREATURE = f"(?:{'|'.join(TYPES)})"
DAMAGE_TYPE = rf"(?:{'|'.join(DAMAGE_TYPES)})\b"
CONDITION = (
    "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone|"
    "restrained|stunned|unconscious)"
)
AMOUNT = r"(?:\d{1,2}d\d{1,3}(?:[+-]\d{1,2}d\d{1,3})?(?:[+-]\d{1,3})?|\d{1,3})"
_PART = rf"{AMOUNT}(?> {DAMAGE_TYPE}(?: damage)?| damage)\b"
DAMAGE = rf"{_PART}(?:,? (?:plus|and|\+) {_PART}(?! (?:if|at the|against|to|when|while|for|per|with|unless)\b)){{0,4}}"
NUMBERS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8}

_AVERAGE_AND_DICE = rf"(?:\b(\d{{1,3}}) ?)?\( ?(?=\d+d)({AMOUNT}) ?\)"
_VERB = r"(?:makes|casts|exhales|can|has|fails|move[sd])\b"
_SUBJECT = rf"(?:^(?:If )?([Tt]he )?|(?<=the )(?=\w+ move[sd] (?:at least )?\d))([\w-]+) {_VERB}"
_ON_FAILURE = r"on a (?:failed (?:save|saving throw)|failure)"
_ON_SUCCESS = r"on a (?:successful (?:one|save|saving throw)|success)"
_REPEATS = r"(?:can |must )?repeats? (?:the|this|its) (?:saving throw|save)"
REWORDINGS = [
    (r" ([,.:;])(?= |$)", r"\1"),
    (r"\bcannot\b|\b(?:be|is) unable to\b", "can't"),
    (r"\btheir(?= next turn| turns)", "its"),
    (rf"(?<=\d) magical (?={DAMAGE_TYPE})", " "),
    (r"\b(?:the|an?) (swallowed|engulfed|cursed) (?:target|creature)(?= is| has| can't)", r"while \1, it"),
    (rf"\b(?:the|that) (?:{CONDITION} )?(?:target|creature)'s", "its"),
    (rf"\b(?:the|that) (?:{CONDITION} |targeted )?(?:target|creature)\b|(?<=if )target\b", "it"),
    (rf"(?:(?<=[.,] )|^)an? (?:{CONDITION} )?(?:target|creature)(?= can repeat| takes| is| can't| begins| has)", "it"),
    (r"\b(?:ME|it) can't take this action again until the start of its next turn", "ONCE"),
    # Saves
    (r"(?:is subjected to the following effect|must make the following saving throw)\. (?=\w+ saving throw:)", ""),
    (rf"\ban? ({ABILITY} saving throw) \((dc \d+)\)", r"a \2 \1"),
    (rf"\bthat fails (a dc \d+ {ABILITY} saving throw) ", r"must make \1 or "),
    (r"(?<!ME )\bmakes(?= a dc )", "must make"),
    (rf"\b(?=(\w\w\w)){ABILITY} saving throw: dc ?(\d\d?)\b", r"SAVE \1 \2"),
    (
        rf"(?<!^ME )(?<![,.] ME )\b(?:must|has to|to) (?:then |each |also )?(?:succeed|make)(?: on| in)? "
        r"an? dc ?(\d\d?) (?=(\w\w\w))"
        rf"{ABILITY}( or {ABILITY})? (?:saving throw|save)(?: \([^()]{{1,30}}\))?"
        r"(?: against [\w ]{1,40}?(?=[,.]| or ))?",
        r"SAVE \2 \1\3",
    ),
    (rf"(SAVE \w+ \d+) or {ABILITY}", r"\1 DOUBT"),
    (r"(SAVE \w+ \d+(?: DOUBT)?),? or ", r"\1. FAILURE: "),
    (r"(SAVE \w+ \d+(?: DOUBT)?)(?:, taking|,? and takes?|\. it takes) ", r"\1. FAILURE: takes "),
    (
        rf"(?: {_ON_FAILURE})?,? (?:or|and|taking) half(?: as much| that| the)?(?: damage)? {_ON_SUCCESS}",
        ". SUCCESS: half damage. EITHER:",
    ),
    (rf" {_ON_FAILURE}(?=\.)", ""),
    (rf"{_ON_SUCCESS}, the effect ends(?: on it)?\. {_ON_FAILURE},|second failure:", "SECOND:"),
    (r"(?:failure by \d or more|subsequent failures):", "OTHER:"),
    (r"failure or success:", "EITHER:"),
    (rf"(?:first )?failure:|(?<=\. ){_ON_FAILURE},", "FAILURE:"),
    (rf"success:|(?<=\. )(?:{_ON_SUCCESS}|if (?:the|a \w+'s|its) (?:saving throw|save) is successful),", "SUCCESS:"),
    (r"if (?:a \w+'s|its) saving throw is successful or the effect ends for it,", "SUCCESS:"),
    (rf"at the end of each of its turns, it {_REPEATS}|{_REPEATS} at the end of each of its turns", "REPEAT"),
    (r" \(save ends at (?:the )?end of turn\)", ", REPEAT"),
    (rf"until the end of its next turn, (?:at which point|when) it {_REPEATS}", "and REPEAT ONCE MORE"),
    (rf"{_REPEATS} at the end of its next turn(?: if it is still \w+)?", "REPEAT ONCE MORE"),
    (rf", ending the (?:effect|\w+ condition|condition)(?: on itself)?(?: early)? {_ON_SUCCESS}", ""),
    # Conditions
    (rf"doesn't have the ({CONDITION}) condition", r"isn't \1"),
    (rf"\b(?:has|have|gains?) the ({CONDITION}(?:,? (?:and )?{CONDITION}){{0,4}}) conditions?", r"is \1"),
    (r"until (?:this|the) grapple ends", "while grappled"),
    (r"until (?:this|the) poison ends|while (?:it is )?poisoned(?: in this way)?", "while poisoned"),
    (r"until (?:this|the) curse ends", "while cursed"),
    (r"\b(?:magically|also|instantly) ", ""),
    (r"(at the start of each of its turns), it (takes [\w+ ]{1,60} damage)", r"it \2 \1"),
    (r"\bit otherwise\b", "otherwise, it"),
    (r"ME moved \d+\+ feet straight toward it immediately before the hit", "CHARGED"),
]


def average(dice: str) -> int | None:
    """Rounded down, as a stat block's is. None for what is not dice."""
    dice = dice.replace(" ", "")
    if not re.fullmatch(r"\d{1,3}d\d{1,3}(?:[+-]\d{1,4}(?:d\d{1,3})?){0,3}", dice):
        return None
    terms = re.findall(r"([+-]?\d+)(?:d(\d+))?", dice)
    return sum(int(count) * (int(sides) + 1 if sides else 2) for count, sides in terms) // 2


def own_names(name: str, texts: Iterable[str]) -> str:
    """A pattern for what a block calls its creature: words of its name, or whoever its entries begin with."""
    subjects = [re.search(_SUBJECT, text[:400]) for text in texts]
    found = [each for each in subjects if each and each[2] not in ("target", "creature", "It", "it", "He", "She")][:9]
    word = "|".join(map(re.escape, [name, *name.split(), *[each[2] for each in found]]))
    proper = "".join(f"|{re.escape(each[2])}" for each in found if each[2].istitle() and not each[1])
    return rf"\b(?:(?i:(?:the|this) (?:{word})(?: (?:{word})){{0,3}}){proper})(?![\w-]| damage| ends)"


def reworded(text: str, me: str) -> tuple[str, list[tuple[str, str]]]:
    """Dice stand without their average. Also returns each average that does not fit, with its dice."""
    text = re.sub(r"\bft\b\.?", "feet", re.sub(r"\bft\.(?= [A-Z]|$)", "feet.", text))
    text = re.sub(r"(?<=[a-z]) ?- ?(?=(?:or|plus) \d)", ", ", text)
    text = re.sub(r"(?<=\(\d) (?=d\d)", "", re.sub(r"(?<=\d\))(?=[a-zA-Z])", " ", text))  # a PDF's spaces
    text = re.sub(me, "\0", text).casefold().replace("\0", "ME")
    text = re.sub(r"(\dd\d{1,3}) ?([+-]) ?(\d{1,2}d\d{1,3}|\d{1,3})(?: ?([+-]) ?(\d))?", r"\1\2\3\4\5", text)
    stated = [(figure, dice) for figure, dice in re.findall(_AVERAGE_AND_DICE, text) if figure]
    text = re.sub(_AVERAGE_AND_DICE, r"\2", text)
    for pattern, replacement in REWORDINGS:
        text = re.sub(pattern, replacement, text)
    return text, [(figure, dice) for figure, dice in stated if average(dice) not in (None, int(figure))]


def typed_damage(text: str) -> str:
    """As `damage` takes it."""
    return " plus ".join(" ".join(part).strip() for part in re.findall(rf"({AMOUNT}) ({DAMAGE_TYPE})?", f"{text} "))


def sentences(text: str) -> list[str]:
    return [each.strip(" .") for each in re.split(r"\.(?: |$)", text) if each.strip(" .")]
