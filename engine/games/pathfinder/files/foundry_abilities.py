"""A Foundry creature's actions, reactions and passive abilities."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert

from ....kit import NEEDS_GM, Part, Parts, limits, shortened
from ..checks import DEGREES
from ..damage_types import PRECISION, TYPES, slug
from ..follow_ups import NAMES
from ..to_hit import ATTACK_DEGREES
from .foundry_shapes import Action, Frequency, Item
from .markup import Description, damages_in, read_description, read_dice, saves_in, without_damage
from .newcomer import Newcomer, Table, hyphenated, is_harmless

PERIODS = {
    "turn": "turn",
    "round": "round",
    **dict.fromkeys(("PT1M", "minute"), "minute"),
    **dict.fromkeys(("PT10M", "10 minutes"), "encounter"),
    **dict.fromkeys(("PT1H", "hour"), "rest"),
}
"""Any other is a day."""
TIMES = {"once": 1, "twice": 2, "three times": 3}
RECHARGE = r"(?i)(?:can['\u2019]t|cannot) ([^.]{0,80}?) for ([0-9]{1,2}(?:d[0-9]{1,2})?(?:\+[0-9])?) rounds?"
FREQUENCY = r"(?i)Frequency (once|twice|three times) (?:per|every) (turn|round|minute|10 minutes|hour|day)"
SAVES_AGAINST_MAGIC = r"(?i)\+([1-9]) status(?: bonus)? to all saves (?:vs\.?|against) magic"
FRIGHTFUL_PRESENCE = {
    degree: f"condition {{target}} frightened {level}" for degree, level in zip(DEGREES[1:], (1, 2, 4), strict=True)
}
"""A file only points to the glossary for it."""
OF_A_STRIKE = ("rend", "trample")
"""These name a strike, and deal its damage."""


def give_ability(creature: Newcomer, item: Item) -> None:
    action = convert(item.system, Action, strict=False)
    text, known_as = read_description(action.description.value), slug(action.slug) or hyphenated(item.name)
    if _is_built_in(creature, item, action, known_as, text):
        usual = 1 if known_as == "sneak-attack" else 0  # the sentence that gives its dice
        left = "how it differs" if sum("@Localize" not in each for each in text.sentences) > usual else ""
    elif _adds_damage(creature, item, action, text):
        left = "when it applies"
    elif action.action_type.value != "passive" or any(saves_in(action.description.value)):
        table, left = _as_an_action(creature, action, known_as, text)
        creature.give_own(item.name, table)
    else:
        if not (is_harmless("abilities", hyphenated(item.name)) or is_harmless("abilities", known_as)):
            creature.leave_unused(item.name, text.whole)
        return
    if left:
        creature.leave_unused(item.name, text.whole, left)
    elif action.action_type.value != "passive":
        creature.give("printed", shortened(f"{item.name}: {text.whole}".rstrip(": "), limits.SAYS))


def _is_built_in(creature: Newcomer, item: Item, action: Action, known_as: str, text: Description) -> bool:
    """Give it, if the rules have it by name or as a key."""
    if healing := [rule for rule in action.rules if _always_heals(rule)]:
        _give_healing(creature, healing[0])
    elif known_as in ("void-healing", "negative-healing"):
        creature.give("type", "undead")
    elif known_as == "ferocity":
        creature.give("ability", known_as)
    elif known_as == "sneak-attack":
        return _give_sneak_attack(creature, action, text)
    elif known_as in NAMES:
        return creature.has_follow_up(known_as)
    else:
        return creature.give_feat(known_as) or give_saves_against_magic(creature, item.name)
    return True


def _always_heals(rule: Mapping[str, Any]) -> bool:
    """Or heals unless something has happened."""
    terms = convert(rule.get("predicate", ()), tuple[Any, ...])
    is_on = all(str(term).startswith("{'not':") for term in terms)
    return rule.get("key") == "FastHealing" and type(rule.get("value")) is int and is_on


def _give_healing(creature: Newcomer, rule: Mapping[str, Any]) -> None:
    banes = [hyphenated(bane) for bane in convert(rule.get("deactivatedBy", ()), tuple[str, ...])]
    if rule.get("type") == "regeneration":
        creature.give_once("regeneration", f"{rule['value']} except {' '.join(banes)}" if banes else rule["value"])
    else:
        creature.give_once("fast-healing", rule["value"])


def give_saves_against_magic(creature: Newcomer, text: str) -> bool:
    if found := re.fullmatch(SAVES_AGAINST_MAGIC, text.strip(" .")):
        creature.give_own("saves vs magic", {"on": "save", "if": "'magical' in traits", "add": f"{found[1]} status"})
    return bool(found)


def _extra_dice(action: Action) -> tuple[str, object]:
    """What its one rule adds to every strike's damage, and on what terms."""
    rules = [rule for rule in action.rules if rule.get("key") != "RollOption"]
    rule = rules[0] if len(rules) == 1 else {}
    if (rule.get("key"), rule.get("selector")) not in (("DamageDice", "strike-damage"), ("DamageDice", "damage")):
        return "", None
    dice = read_dice(f"{rule.get('diceNumber')}{rule.get('dieSize')}")
    kind = rule.get("category", rule.get("damageType"))
    is_plain = dice and (kind is None or kind in [*TYPES]) and "critical" not in rule
    return f"{dice} {kind or ''}".strip() if is_plain else "", rule.get("predicate")


def _give_sneak_attack(creature: Newcomer, action: Action, text: Description) -> bool:
    """Most creatures have it with any strike, and some only with those that a rogue does."""
    dice, terms = _extra_dice(action)
    written = re.search(r"\b[0-9]{1,2}d[0-9]{1,2}\b", text.whole)
    if add := dice or (written and read_dice(written[0]) and f"{written[0]} {PRECISION}"):
        test = {} if "agile" in f"{terms} {text.whole}" or not terms else {"if": "off_guard"}
        creature.give_own("sneak-attack", {"like": "sneak-attack", "add": add} | test)
    return bool(add)


def _adds_damage(creature: Newcomer, item: Item, action: Action, text: Description) -> bool:
    """Give it, if it is dice that the GM switches on, as Pack Attack is. Only the map knows when."""
    dice, terms = _extra_dice(action)
    switches = [[rule.get("option")] for rule in action.rules if rule.get("toggleable")]
    if adds := bool(dice) and terms in switches and action.action_type.value == "passive":
        table = {"says": text.whole, "optional": True, "on": "damage", "add": dice, "traits": [NEEDS_GM]}
        creature.give_own(item.name, table)
    return adds


def _as_an_action(creature: Newcomer, action: Action, known_as: str, text: Description) -> tuple[Table, str]:
    """Its table, and how much of it is left to the GM."""
    source = action.description.value
    is_area = "@Template" in source or "area-damage" in source or "area-effect" in source
    traits = [*map(hyphenated, action.traits.value), *(["area"] if is_area else [])]
    traits += [] if action.cost else ["passive"]  # so that one who bursts on dying still can
    traits += [NEEDS_GM] if known_as == "rend" or re.search(r"\bRequirements?\b", text.whole) else []
    table: Table = {"cost": action.cost, "traits": traits, "says": text.whole or "Its file has no text for it."}
    table |= _uses(action, known_as, text.whole)
    save, *others = saves_in(" ".join(text.sentences)) or [None]
    damage = creature.damage_of(text.whole) if known_as in OF_A_STRIKE else _damage_beside_the_save(text)
    if known_as == "rend" and damage:
        return table | {"do": f"damage {{target}} {Parts(tuple(damage))}"}, "when it applies"
    if not save or (others and not (save.basic and damage)):
        return table, "all"
    if "Glossary.FrightfulPresence" in source and not text.degrees:
        return table | {"save": str(save)} | FRIGHTFUL_PRESENCE, "who must save"
    table |= by_degree("save", str(save), text, str(Parts(tuple(damage))), basic=save.basic)
    if not (save.basic and damage):
        return table, "all but the save"
    is_whole = not others and not text.degrees and all(map(_is_applied, text.sentences))
    return table, "" if is_whole else "all but its main damage"


def _uses(action: Action, name: str, text: str) -> Table:
    for what, rounds in re.findall(RECHARGE, text):
        if read_dice(rounds) and (what.endswith("again") or name in hyphenated(what)):
            return {"recharge": f"{rounds} rounds"}
    written = re.search(FREQUENCY, text)
    frequency = action.frequency or (written and Frequency(TIMES[written[1].lower()], written[2].lower()))
    if not frequency or frequency.max < 1:
        return {}
    period = PERIODS.get(frequency.per, "day")
    if period == "minute":
        return {"recharge": "9 rounds"} if frequency.max == 1 else {"uses": f"{min(99, frequency.max)}/encounter"}
    return {"uses": f"{min(99, frequency.max)}/{period}"}


def _damage_beside_the_save(text: Description) -> list[Part]:
    """That in the save's own sentence, or else the last before it, or else the first after. Of a choice, none."""
    place = next((index for index, each in enumerate(text.sentences) if saves_in(each)), 0)
    nearest_first = (*text.sentences[place::-1], *text.sentences[place + 1 :]) if text.sentences else ()
    sentence = next((each for each in nearest_first if damages_in(each)), "")
    first, *others = damages_in(sentence) or [[]]
    parts = list(first)
    for joint, more in zip(without_damage(sentence).split("#")[1:], others, strict=False):
        if re.fullmatch(r"( \w+)?( damage)?,? or (take |deal )?", joint):
            return []
        if not (more and re.fullmatch(r"( \w+)?( damage)?(,? and|,? plus|,) ", joint)):
            break
        parts += more
    return parts if first and len(parts) <= limits.DAMAGE_PARTS else []


def _is_applied(sentence: str) -> bool:
    """Whether it holds nothing but the save, the damage, the area or the uses."""
    if "@UUID" in sentence or re.search(
        r"(?i)\b(if|unless|also|instead|but|or|plus|until|while|exposed|pushed|pulled)\b", sentence
    ):
        return False
    has_numbers = any(mark in sentence for mark in ("@Check", "@Damage", "@Template", "Glossary.Constrict"))
    return has_numbers or bool(re.search(r"^Frequency \w+( times)? per [\w ]+.$| for \[\[.*rounds", sentence))


def by_degree(roll: str, words: str, text: Description, damage: str | Sequence[Table], *, basic: bool) -> Table:
    """A roll, the `damage` of a basic save or a hit, and whatever the text says of each degree."""
    effects = damage if not isinstance(damage, str) else [f"damage {{target}} {damage}"]
    outcomes = DEGREES if roll == "save" else ATTACK_DEGREES
    table: Table = {roll: words, outcomes[2]: []}
    if damage and basic:
        table |= {"success": "half", "failure": effects} if roll == "save" else {"hit": effects, "shots": "{targets}"}
    texts = {outcome: text.text_for(degree) for outcome, degree in zip(outcomes, DEGREES, strict=True)}
    shown = [
        {"if": f"outcome == '{key}'", "says": shortened(says, limits.SAYS // 2)} for key, says in texts.items() if says
    ]
    return table | {"then": shown, "says": text.lead} if shown else table
