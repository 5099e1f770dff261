"""The keys of `add` and `set`, what they hand out, and the figures that `status` shows."""

from collections.abc import Mapping, Sequence

from ... import kit
from ...kit import Add, AddMany, Combatant, Figures, Item, Key, KeyValues, NewId, Refusal
from .adjustments import ADJUSTED, ADJUSTMENTS, adjust, read_adjustment
from .casting import CASTING, read_casting
from .checks import HERO, added, total
from .defence_words import warn_of_idle_words
from .defences import IMMUNE_BY_TYPE, read_entries
from .reactions import reactions_left
from .regeneration import REGENERATION, checked_regeneration
from .shields import RAISED, lower_if_useless
from .stats import CRAFTING_RANK, STATISTICS, modifiers_to_ac
from .strikes import FIST, checked_weapon, hand_out_strikes, strikes_of
from .tables import MOST, Scene
from .wounds import OWN_HARDNESS

FEATS = (
    "shield-block",
    "reactive-shield",
    "quick-shield-block",
    "shield-warden",
    "reactive-strike",
    "diehard",
    "toughness",
    "incredible-initiative",
)
SHIELD_KEYS = ("shield-hp", "hardness", "shield-max", "shield-ac")


def _hero_points(text: str) -> str:
    """Out of 3, unless it says otherwise."""
    now, _, full = text.partition("/")
    most = kit.number(full.strip() or "3", HERO, 1)
    return f"{kit.number(now.strip(), HERO, 0, most)}/{most}"


def _defence(key: str, meaning: str) -> Key:
    def read(text: str) -> str:
        return ", ".join(map(str, read_entries(text, key))) or kit.NONE

    return Key(key, "text", meaning, many=True, read=read)


def _statistic(name: str) -> Key:
    aliases = ("per",) if name == "perception" else ()
    return Key(
        name,
        "number",
        "the modifier on their sheet for that save, skill or Perception",
        least=-99,
        most=999,
        aliases=aliases,
    )


def _of_the_shield(name: str, help: str, least: int = 0) -> Key:
    return kit.item_key("shield", name, "number", help, least=least, most=MOST)


KEYS = (
    Key(kit.HP, "pool", "hit points, such as 44, or 30/44 if wounded", 10, assumed=True, least=1, pool=kit.HP),
    kit.TEMP_KEY,
    Key("ac", "number", "armour class, with no shield raised", 10, assumed=True),
    Key("level", "number", "their level, from -1 up", least=-2, most=99),
    Key(
        "type",
        "text",
        "their kind of creature: living (the default), undead, swarm or construct",
        choices=tuple(IMMUNE_BY_TYPE),
        many=True,
    ),
    *map(_statistic, STATISTICS),
    Key("lore", "text", 'a Lore skill, as a reminder only, such as "Undead +16"', many=True, read=str.strip),
    Key(CRAFTING_RANK, "number", "Crafting proficiency, from 0 (untrained) to 4 (legendary); default 1", most=4),
    Key("fast-healing", "number", "hit points regained at the start of each turn"),
    Key(REGENERATION, "text", 'regeneration, such as "20 except fire electricity", or none', read=checked_regeneration),
    Key("dc", "number", "the DC of their spells and abilities"),
    Key(
        "spell-attack", "number", "their spell attack modifier, if not dc minus 10", least=-99, most=999, overrides=True
    ),
    Key(
        CASTING,
        "text",
        'the usual rank of a spell, or a change to its DC, such as "fear rank 3 dc -5"',
        many=True,
        read=lambda text: str(read_casting(text)),
    ),
    Key(HERO, "pool", "hero points, which rerolls then use up", pool=HERO, read=_hero_points),
    kit.strike_key(
        '"NAME +BONUS (TRAIT, ...) DAMAGE", or a stat block\'s line',
        "longsword +11 (versatile p) 1d8+4 slashing",
        checked_weapon,
    ),
    Key(
        "shield",
        "catalogue",
        "a shield from the list, such as steel, or none; a second is a spare",
        most=0,
        many=True,
        stat=False,
    ),
    _of_the_shield("shield-hp", "the hit points that the shield has left"),
    _of_the_shield("hardness", "the shield's Hardness, if not as listed; with no shield, their own"),
    _of_the_shield("shield-max", "the shield's full hit points, if not as listed", 1),
    _of_the_shield("shield-ac", "the shield's bonus to AC, if not as listed"),
    Key(OWN_HARDNESS, "number", "their own Hardness, if they also have a shield", most=MOST),
    Key("feat", "text", "a feat that changes the fight", choices=(*FEATS, kit.NONE), many=True),
    _defence("immune", "an immunity, such as fire, precision or frightened"),
    _defence("weak", 'a weakness, such as "cold-iron 5"'),
    _defence("resist", 'a resistance, such as "physical 5 except silver"'),
    kit.DIES_KEY,
    Key("adjust", "text", "the elite or weak adjustment, or none", choices=tuple(ADJUSTMENTS), stat=False),
    Key(
        ADJUSTED,
        "text",
        'an adjustment already in their numbers, such as "elite +15 hp"',
        read=lambda text: str(read_adjustment(text)),
    ),
    Key("printed", "text", "the printed text of an ability that shieldlog applies", many=True, read=str.strip),
    kit.GM_KEY,
)


def equip(scene: Scene, who: Combatant, values: KeyValues, new_id: NewId) -> None:
    joining = isinstance(scene.command, (Add, AddMany))
    lines = kit.without_none(values.get("strike", [FIST] if joining else []))
    if kit.NONE in values.get("strike", ()):
        kit.put_away(scene, who, "weapon")
    hand_out_strikes(scene, who, lines, new_id)
    shields = [who.shield.id] if who.shield else []
    if "shield" in values:
        shields = _hand_out_shields(scene, who, kit.without_none(values["shield"]), new_id)
    given = {key: values[key] for key in SHIELD_KEYS if key in values}
    if len(given.get("hardness", ())) == 1 and not shields and ("shield" in values or not kit.items_of(who, "shield")):
        scene.record(kit.StatSet(who.id, OWN_HARDNESS, int(given.pop("hardness")[0])))
    if given:
        _alter_shields(scene, who, shields, given)
    lower_if_useless(scene, who)
    warn_of_idle_words(scene, values)
    if "crafting" in values and CRAFTING_RANK not in who.stats:
        scene.record(kit.StatSet(who.id, CRAFTING_RANK, 1, assumed=True))
    if HERO in values and scene.stored("abilities", "heroic-recovery") and not who.listed("feature"):
        scene.record(kit.StatSet(who.id, "feature", ("heroic-recovery",)))
    if "adjust" in values:
        adjust(scene, who, values)


def _hand_out_shields(scene: Scene, who: Combatant, names: Sequence[str], new_id: NewId) -> list[str]:
    shields = kit.items_to_give(who, "shield", names, new_id)
    for shield in shields:
        if shield.id not in who.items:
            row = kit.listed_in(scene.tables.shields, shield.name, scene)
            _set_shield(scene, who, shield, row.hp, row.hp, row.hardness, row.ac)
    ids = [shield.id for shield in shields]
    if not ids or ids[0] not in who.hands:
        scene.end(who, RAISED)
    kit.hold_first(scene, who, "shield", ids)
    return ids


def _set_shield(scene: Scene, who: Combatant, shield: Item, now: int, full: int, hardness: int, ac: int) -> None:
    kit.set_item(scene, who, shield, now=now, max=full, broken_at=full // 2, terms=(("hardness", hardness), ("ac", ac)))


def _alter_shields(scene: Scene, who: Combatant, shields: Sequence[str], given: Mapping[str, Sequence[str]]) -> None:
    for key, texts in given.items():
        if not shields:
            raise Refusal(f"{key} is a shield's, and {who.name} has none in hand.", "Give shield= too.", field=key)
        if len(texts) != len(shields):
            raise Refusal(f"{key} does not match {who.name}'s shields.", "Give one for each.", field=key)
    for index, id in enumerate(shields):
        _alter_shield(scene, who, who.items[id], {key: int(texts[index]) for key, texts in given.items()})


def _alter_shield(scene: Scene, who: Combatant, shield: Item, numbers: Mapping[str, int]) -> None:
    terms, full = dict(shield.terms), numbers.get("shield-max", shield.max)
    now = numbers.get("shield-hp", full if shield.now == shield.max else min(shield.now, full))
    if now > full:
        cause = f"The {shield.title} has at most {full} hit points."
        raise Refusal(cause, f"Raise that too with shield-max={now}.", field="shield-hp")
    hardness, ac = numbers.get("hardness", int(terms["hardness"])), numbers.get("shield-ac", int(terms["ac"]))
    _set_shield(scene, who, shield, now, full, hardness, ac)


def keys_of(who: Combatant) -> list[str]:
    keys = [f"strike={kit.line_of(item)}" for item in strikes_of(who)]
    for shield in kit.carried(who, "shield"):
        terms = dict(shield.terms)
        numbers = zip(SHIELD_KEYS, (shield.now, terms["hardness"], shield.max, terms["ac"]), strict=True)
        keys += [f"shield={shield.name}", *[f"{key}={number}" for key, number in numbers]]
    return keys


def figures(scene: Scene, who: Combatant) -> Figures:
    return {
        "AC": who.stat("ac") + total(modifiers_to_ac(who) + added(scene, "defence", None, who)),
        "init": who.stat("init"),
        "actions": 0 if who.turn == "over" else kit.actions_left(scene, who),
        "reactions": reactions_left(scene, who, to_block=True),
    }
