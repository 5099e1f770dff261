"""The keys of `add`, and armour class."""

import re

from ... import kit
from ...kit import DIES_KEY, HP, NONE, TEMP_KEY, Combatant, Figures, Key, KeyValues, NewId, Refusal, Term, limits
from ..d20 import sheet as d20
from ..d20.damage import SHARES
from . import defences
from .classes import CLASSES, keys_of_class
from .rests import MAXIMUM_CHANGE
from .stats import SCORES, SIZES, SKILLS, Scene
from .wounds import UNREGENERATED, read_regeneration

TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
SHIELD_IN_AC = "shield-in-ac"


def _score(text: str) -> str:
    if re.match("[+-]", text):
        raise Refusal(f"{text} looks like a modifier.", "Give the score, such as 16.")
    return str(kit.number(text, "A score", 1, 30))


def _final(name: str, help: str, least: int = -99) -> Key:
    return Key(name, "number", help, least=least, most=99, overrides=True)


KEYS = (
    Key(HP, "pool", "hit points, such as 24, or 9/24 if wounded", 10, assumed=True, least=1, pool=HP),
    TEMP_KEY,
    Key("ac", "number", "armour class, including any shield", 10, assumed=True, least=-99),
    Key("class", "text", "their class, which sets saves, spell slots, attacks and features", choices=tuple(CLASSES)),
    Key("level", "number", "their level, or a monster's caster level", 1, least=1, most=20),
    kit.MONSTER_KEY,
    kit.strike_key('"NAME +BONUS [(TRAITS)] DAMAGE"', "longsword +5 1d8+3 slashing"),
    Key("shield", "text", "a shield of any name, or none; a second is a spare", many=True, stat=False, example="steel"),
    *[
        Key(score, "number", "an ability score, not its modifier", 10, least=1, most=30, read=_score)
        for score in SCORES
    ],
    *[_final(f"{score}-save", "the total bonus to that saving throw") for score in SCORES],
    _final("initiative", "their initiative bonus, if not their Dex modifier"),
    *[_final(skill, "the total bonus to that skill") for skill in SKILLS],
    _final("proficiency", "their proficiency bonus, if not the one for their level", 0),
    Key("casting", "text", "their spellcasting ability", choices=SCORES),
    _final("dc", "their spell save DC", 1),
    _final("spell-attack", "their spell attack bonus"),
    _final("attacks", "how many attacks they make with one action", 1),
    Key("multiattack", "text", "an ability that is part of their Multiattack", many=True),
    _final("replaces", "how many attacks that Multiattack ability replaces", 0),
    Key("routine", "text", "the attacks that `simulate` has them make, such as bite,claw,claw", read=str.casefold),
    *[Key(f"slot{level}", "pool", "their spell slots of that level", pool=f"slot{level}") for level in range(1, 10)],
    Key("hit-dice", "pool", "how many hit dice they have, if not one for each level", pool="hit-dice"),
    Key("legendary", "pool", "legendary actions in a round", pool="legendary"),
    Key("size", "text", "their size (default medium)", choices=SIZES),
    Key("type", "text", "their creature type (default humanoid)", choices=TYPES),
    *defences.KEYS,
    Key(
        "regeneration",
        "text",
        'hit points regained each turn, such as "15 unless acid or fire", or none',
        read=read_regeneration,
    ),
    Key("dies", "text", f"{DIES_KEY.help}; a troll has {UNREGENERATED}", choices=(*DIES_KEY.choices, UNREGENERATED)),
    Key(SHIELD_IN_AC, "yes-no", "whether ac includes a shield; assumed if they hold one when you give ac"),
    Key("cr", "text", "their challenge rating", read=str.strip),
    Key("speed", "text", "their speed, as a reminder only", read=str.strip),
    Key(MAXIMUM_CHANGE, "number", "a change to their hit point maximum that a long rest undoes", least=-limits.NUMBER),
    kit.GM_KEY,
)
ABILITY_KEYS = (
    *kit.ABILITY_KEYS,
    Key("feature", "ability", "their class features, if not the usual ones", many=True),
    kit.OWN_KEY,
)


def implied_keys(who: Combatant, values: KeyValues) -> KeyValues:
    keys = {} if who.stats else {"size": ["medium"], "type": ["humanoid"]}
    has_shield = (
        any(name not in (NONE, "no") for name in values["shield"]) if "shield" in values else kit.whole_shield(who)
    )
    if ("ac" in values or not who.stats) and (has_shield or SHIELD_IN_AC in who.stats):
        keys[SHIELD_IN_AC] = ["yes" if has_shield else "no"]
    return {**keys, **keys_of_class(who, values)}


def equip(scene: Scene, who: Combatant, values: KeyValues, new_id: NewId) -> None:
    for key in SHARES:
        defences.warn_of_entries(scene, key, values.get(key, ()))
    if left := [text.partition(":")[0] for text in values.get(kit.GM_KEY.name, ())]:
        told = kit.Fact("left-to-gm", "Left to the GM: {detail}.", detail=", ".join(left), tone="quiet")
        if told not in scene.events:  # once for a whole series
            scene.record(told)
    d20.hand_out_items(scene, who, values, new_id)


def keys_of(who: Combatant) -> list[str]:
    uncounted = [f"{SHIELD_IN_AC}=no"] if kit.carried(who, "shield") and SHIELD_IN_AC not in who.stats else []
    return d20.keys_of(who) + uncounted


def armour_class(scene: Scene, who: Combatant, attacker: Combatant | None = None, **facts: int | str) -> list[Term]:
    shields = bool(kit.whole_shield(who)) - (who.stats.get(SHIELD_IN_AC) == "yes")
    shield = ("shield" if shields > 0 else "no shield", shields and shields * int(scene.ruling("shield-ac")))
    added = scene.terms_of(scene.additions("defence", attacker, who, False, **facts))
    return [("armour", who.stat("ac")), shield, *kit.defence_conditions(who), *added]


def figures(scene: Scene, who: Combatant) -> Figures:
    return {"AC": kit.sum_of(armour_class(scene, who)), "init": who.stat("init")}
