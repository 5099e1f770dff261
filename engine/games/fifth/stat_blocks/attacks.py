"""An attack as a strike, with an ability for what else it does; and how many attacks they make with one action."""

import re

from ....kit import NEEDS_RUN_UP
from .clauses import Reading, all_of
from .sheet import Sheet, Table, filled, slug
from .wording import DAMAGE, NUMBERS, sentences, typed_damage

ANY_ATTACK = r"(?i)\b(?:melee|ranged)[a-z ]{0,20} attack(?: roll)?:|[+-]\d+ to hit\b(?! with)"
ATTACK = (
    r"(?P<reach>melee or ranged|melee|ranged)(?: weapon| (?P<spell>spell|magic(?:al)?))? attack(?: roll)?[:.,]? ?"
    r"(?P<bonus>[+-] ?\d\d?)(?: to hit)?(?: \((?P<note>[^()]*)\))?[,.;]? (?=reach|range|hit|one|\d+(?: feet|d\d))"
    rf"(?P<aim>.{{0,200}}?)(?:\bhit[:. ] ?|(?<=[,.] )(?={DAMAGE}))(?P<hit>.*)"
)
PROVISO = r"(at range|(?:if|when|while|with|in) .+?)(?=[ ,-]+plus \d|[,.]|$)"
OTHER_DAMAGE = rf"(?: in melee)?(?:[ ,-]*or|,) ({DAMAGE}) {PROVISO}"
MORE_DAMAGE = rf"[ ,-]*plus ({DAMAGE})(?: if ([^,.]+)|(?=$|[,.]| (?:plus|and|or|of the type) ))"
TWO_HANDS = r"(?:if|when) (?:used|wielded) (?:with|in) (?:two|both) hands(?: to make a melee attack| in melee)?"
CHARGE = (
    r"if ME (?:moves|flies|swims|dives) at least \d+ feet(?: straight)? towards? (?:a \w+|it) and then hits it with "
    r"(?:an?|its) ([\w ]+?)(?: attack)?(?: on the same turn)?, (.*)"
)
NUMBER = "|".join(NUMBERS)
COUNT = rf"\b({NUMBER}|\d) (?:with |(?!of )(?:(?!with )[\w'-]+,? ){{0,7}}?(?:attacks?|strikes?)\b)"
ANOTHER_CHOICE = rf"\bor (?:\w+ )?(?=makes? |uses |(?:{NUMBER}) )"
BREAKDOWN = rf":| - |(?<=attacks)(?: \(|, (?:each )?(?:{NUMBER}) with )|\b\w+ of which|and (?:it )?can replace"
"""What follows this only says which the attacks are."""


def strike_name(title: str) -> str:
    """A strike's line would take an opening +1 for its bonus, and an opening "ranged" for its trait."""
    name = re.sub(r"^(\+\d) (.*)", r"\2 \1", title.casefold())
    return re.sub(r"^(melee|ranged) ", r"\1-", name)


def read_attack(sheet: Sheet, title: str, text: str, *, magical: bool) -> bool | None:
    """Whether it was applied whole; or None, if its bonus or its damage cannot be read."""
    if not (found := re.search(ATTACK, text)):
        return None
    name, rest = strike_name(title), found["hit"].removeprefix("it takes ").replace("and it takes an extra", "plus")
    first = re.match(DAMAGE, rest)
    if name in sheet.strikes or (not first and not re.match(r"[a-zA-Z](?!\S* \d+d\d)", rest)):
        return None
    damage = [typed_damage(first[0])] if first else []
    rest, reading = rest[first.end() if first else 0 :], Reading()
    parts: list[Table] = []
    traits, two_handed = ["strike"], ""
    if other := re.match(OTHER_DAMAGE, rest):
        rest, test = rest[other.end() :], other[2].removeprefix("if ")
        if re.fullmatch(TWO_HANDS, other[2]):
            two_handed = typed_damage(other[1])
        elif test == "CHARGED":
            charge = {"on": "damage", "if": _is_one_of([name]), "add": typed_damage(other[1])}
            sheet.give("charge", {"optional": True, "traits": ["strike", "instead", NEEDS_RUN_UP]} | charge)
        elif (test := "ranged" if test == "at range" else reading.test(test)) and "plus" not in other[1]:
            parts.append({"on": "damage", "if": test, "add": typed_damage(other[1])})
            traits.append("instead")
        else:
            reading.whole = False
    while more := re.match(MORE_DAMAGE, rest):
        rest = rest[more.end() :]
        if not more[2]:
            damage.append(typed_damage(more[1]))
        elif (test := reading.test(more[2])) is not None and not parts and "plus" not in more[1]:
            parts.append({"on": "damage", "if": test, "add": typed_damage(more[1])})
        else:
            reading.whole = False
    if found["note"]:
        if test := reading.test(re.sub(r"^with advantage (?:if )?", "", found["note"])):
            parts.append({"on": "attack", "if": test, "add": "advantage"})
        else:
            reading.whole = False

    reach = f"{found['reach']}, magical" if magical or found["spell"] else found["reach"]
    opening = f"{int(found['bonus'].replace(' ', '')):+} ({reach})"
    strikes = {name: f"{opening} {' plus '.join(damage) or 'plus its effect'}"}
    if two_handed:
        strikes[f"two-handed {name}"] = f"{opening} {' plus '.join([two_handed, *damage[1:]])}"
    sheet.strikes |= strikes

    if charge := re.search(r"if ([^.]{0,80}?)(?: and )?CHARGED, ([^.]*)\.?", rest):
        rest = rest.replace(charge[0], "")
        reading.whole &= _charge(sheet, list(strikes), charge[1], charge[2])
    reading.read(rest)
    whole = reading.whole and not found.start() and not re.search(r"grappled|prone|smaller|incapacitated", found["aim"])
    on_hit = reading.table() | ({} if whole else {"says": f"The rest of {title} is the GM's."})
    if not whole and on_hit.get("if"):
        parts.append({"on": "hit", "says": on_hit.pop("says")})
    if on_hit:
        parts.append({"on": "hit"} | on_hit)
    parts = [filled(part | {"if": all_of(_is_one_of(list(strikes)), part.get("if", ""))}) for part in parts]
    if parts:
        sheet.give(slug(name), {"traits": traits} | parts[0] | {"also": parts[1:]})
    return whole


def read_charge(sheet: Sheet, text: str) -> bool | None:
    """A trait of 2014, which names its attack. None for any other."""
    found = re.fullmatch(CHARGE, text)
    if not found or not (names := strikes_in(sheet, found[1]) or ("melee" in found[1] and list(sheet.strikes))):
        return None
    return _charge(sheet, names, "", found[2])


def _charge(sheet: Sheet, strikes: list[str], test_words: str, text: str) -> bool:
    extra = re.match(rf"it takes an extra ({DAMAGE})", text)
    reading = Reading(text[extra.end() :] if extra else text)
    test, effects = reading.test(test_words), reading.table()
    if test is None or (extra and "plus" in extra[1]):
        return False
    table: Table = {"on": "damage", "add": typed_damage(extra[1])} if extra else {"on": "hit"}
    if effects.get("if"):
        effects = {"do": [filled(effects)]}
    if not reading.whole:
        table["says"] = "The rest of the charge is the GM's."
    table |= effects | {"if": all_of(_is_one_of(strikes), test), "optional": True, "traits": ["strike", NEEDS_RUN_UP]}
    sheet.give("charge", table)
    return reading.whole


def _is_one_of(names: list[str]) -> str:
    quoted = [f'"{name}"' if "'" in name else f"'{name}'" for name in names[:5]]
    return f"strike in ({', '.join(quoted)})" if len(names) > 1 else f"strike == {quoted[0]}"


def strikes_in(sheet: Sheet, text: str) -> list[str]:
    """Those that the text names, in its order."""
    places = {name: re.search(rf"\b{re.escape(name.removesuffix('s'))}s?\b", text) for name in sheet.strikes}
    return [name for _, name in sorted((found.start(), name) for name, found in places.items() if found)]


def read_multiattack(sheet: Sheet, text: str) -> bool:
    """The most attacks that it always may make. And the other actions that it names, which then take no action more."""
    counts = [0]
    for sentence in sentences(text):
        sentence = re.split(BREAKDOWN, sentence)[0].replace(" if available", "").replace("twice", "two times")
        sentence = re.sub(r"(?<=ME )attacks (\w+) times", r"makes \1 attacks", sentence)
        for choice in re.split(ANOTHER_CHOICE, sentence):
            if re.search(r"\bmakes?\b", sentence) and not re.search(r"\bif (?!it can)|replace|place of", choice):
                counts.append(sum(NUMBERS.get(word) or int(word) for word in re.findall(COUNT, choice)))
    if "as it has heads" in text and (heads := re.search(rf"has ({NUMBER}) heads", " ".join(sheet.repeated))):
        counts.append(NUMBERS[heads[1]])
    if max(counts) > 1:
        sheet.single["attacks"] = max(counts)
    if len(sheet.strikes) > 1 and len(routine := _routine(sheet, text)) == max(counts) > 0:
        sheet.single["routine"] = ",".join(routine)
    spells = [key.removeprefix("spell=") for key in sheet.repeated if key.startswith("spell=")]
    spells += [name for name, table in sheet.own.items() if table.get("like") == name]
    tables = {name: {**sheet.spells[name], **sheet.own.get(name, {})} for name in spells}
    actions = [name for name, table in (sheet.own | tables).items() if table.get("cost", "").startswith("action")]
    named = [name for name in actions if re.search(rf"\b{name.replace('-', '.')}\b", text)]
    named += [name for name in actions if re.search(rf"uses {name.rpartition('-')[2]}\.", text)]  # each Roar
    if re.search(r"spellcasting(?! to cast)", text):
        named += [name for name in actions if name in spells]
    for name in named:
        sheet.add("multiattack", name)
    if named and (replaced := re.search(rf"(?:replace|in place of) ({NUMBER})\b", text)):
        sheet.single["replaces"] = NUMBERS[replaced[1]]
    unread = r"\b(?:if(?! available| it can)|can't|only)\b" if named else r"\b(?:uses?|casts?|if|can't|only|heads)\b"
    return max(counts) > 0 and not re.search(unread, text)


def _routine(sheet: Sheet, text: str) -> list[str]:
    """A strike for each attack, as far as the first of a Multiattack's choices says which they are."""
    choice = re.split(rf"\.|{ANOTHER_CHOICE}|can replace", text)[0]
    names = {name.removesuffix("s"): name for name in sorted(sheet.strikes, key=len, reverse=True)}
    counted = rf"\b({NUMBER}) (?:attacks? )?(?:with \w+ )?({'|'.join(map(re.escape, names))})s?\b(?! or )"
    return [names[name] for count, name in re.findall(counted, choice) for _ in range(NUMBERS[count])]
