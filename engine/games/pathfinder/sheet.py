"""The keys of `add` and `set`, what they hand out, and the figures that `status` shows."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from msgspec.structs import replace

from ...kit import (
    NONE,
    Add,
    AddMany,
    Amount,
    Combatant,
    Figures,
    Item,
    ItemSet,
    Key,
    Parts,
    PoolSet,
    Refusal,
    StatSet,
    allowance,
    amount,
    carried,
    hold_first,
    listed_in,
    owned,
    put_away,
    read_strike,
)
from .checks import total
from .defences import read_entries, warn_of_slips
from .reactions import reactions_left
from .shields import RAISED, lower_if_useless
from .stats import STATISTICS, modifiers_to_ac, title
from .strikes import FIST, checked_weapon, hand_out_strikes, line_of, strikes_of, weapon_in, weapon_of
from .tables import MOST, Scene, Tables
from .wounds import HP, TEMP

ADJUSTMENTS = {"elite": 2, "weak": -2, NONE: 0}
HIT_POINTS = {"elite": ((1, 10), (4, 15), (19, 20), (99, 30)), "weak": ((2, -10), (5, -15), (20, -20), (99, -30))}
"""The change in hit points, up to each level."""
ADJUSTED = "adjusted"


def checked_adjustment(text: str) -> str:
    """What a sheet has had, in the spelling that is stored."""
    return _in_words(*_read_adjustment(text))


def _read_adjustment(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"{NONE}|(elite|weak) ([+-][0-9]{{1,2}}) hp", " ".join(text.casefold().split()))
    if not found:
        mend = f'`adjust=elite` makes an adjustment; {ADJUSTED}="elite +15 hp" says that the numbers have had one.'
        raise Refusal(f'{ADJUSTED} cannot be "{text}".', mend, field=ADJUSTED)
    return found[1] or NONE, int(found[2] or 0)


def _in_words(adjustment: str, hit_points: int) -> str:
    return NONE if adjustment == NONE else f"{adjustment} {hit_points:+} HP"


def adjust(scene: Scene, who: Combatant, values: Mapping[str, Sequence[str]]) -> None:
    """An earlier adjustment comes off, but for the numbers that are given afresh with this one."""
    adjustment = values["adjust"][0]
    earlier, earlier_hp = _read_adjustment(str(who.stats.get(ADJUSTED, NONE)))
    new, old = ADJUSTMENTS[adjustment], ADJUSTMENTS[earlier]
    for name in ("ac", *STATISTICS, *["dc"] * ("dc" in who.stats)):
        change = new - old * (name not in values)
        scene.record(StatSet(who.id, name, who.stat(name) + change, name in who.assumed))
    _adjust_strikes(scene, who, new, old, [weapon_of(line).name for line in values.get("strike", ()) if line != NONE])

    pool = who.pools[HP]
    plain = pool.max - earlier_hp * ("/" not in values.get(HP, [""])[0])
    change = next((points for level, points in HIT_POINTS.get(adjustment, ()) if who.stat("level") <= level), 0)
    full = max(1, plain + change)
    scene.record(PoolSet(who.id, HP, pool.now and max(1, pool.now + full - pool.max), full, HP in who.assumed))
    scene.record(StatSet(who.id, ADJUSTED, _in_words(adjustment, full - plain)))


def _adjust_strikes(scene: Scene, who: Combatant, new: int, old: int, fresh: Collection[str]) -> None:
    for item in strikes_of(who):
        strike, change = read_strike(line_of(item)), new - old * (item.name not in fresh)
        parts = list(strike.damage.parts)
        for first in [index for index, part in enumerate(weapon_in(item).damage.parts) if not part.persistent][:1]:
            dice = amount(parts[first].dice)
            plus = dice.plus + change
            parts[first] = replace(parts[first], dice=str(Amount(dice.terms, plus if dice.terms else max(1, plus))))
        line = replace(strike, bonus=strike.bonus + change, damage=Parts(tuple(parts), strike.damage.riders))
        terms = (("strike", str(line)),)
        scene.record(ItemSet(who.id, item.id, item.name, "weapon", 1, 1, terms=terms, innate=item.innate))


FEATS = (
    "shield-block",
    "reactive-shield",
    "quick-shield-block",
    "shield-warden",
    "reactive-strike",
    "diehard",
    "toughness",
)
SHIELD_KEYS = ("shield-hp", "hardness", "shield-max", "shield-ac")


def _defence(key: str, like: str) -> Key:
    def read(text: str) -> str:
        return ", ".join(map(str, read_entries(text, key))) or NONE

    return Key(key, "text", f"such as {like}; may repeat", many=True, read=read)


def _of_the_shield(name: str, help: str, least: int = 0) -> Key:
    return Key(name, "number", help, least=least, most=MOST, many=True, stat=False, describes="shield")


KEYS = (
    Key(HP, "pool", "hit points, such as 44 or 30/44", 10, assumed=True, least=1, pool=HP),
    Key(TEMP, "pool", "temporary hit points; a new value replaces the old", 0, pool=TEMP),
    Key("ac", "number", "armour class, with no shield raised", 10, assumed=True),
    Key("level", "number", "the level, from -1", least=-1, most=99),
    *[Key(name, "number", f"the {title(name)} modifier", least=-99, most=999) for name in STATISTICS],
    Key("fast-healing", "number", "hit points regained as their turn starts; regeneration too"),
    Key("dc", "number", "the DC of their spells and abilities"),
    Key(
        "strike",
        "text",
        '"NAME +BONUS (TRAIT, ...) DAMAGE", or a stat block\'s line; may repeat, and the first is the usual one',
        many=True,
        stat=False,
        read=lambda text: NONE if text.casefold() == NONE else checked_weapon(text),
        example="longsword +11 (versatile p) 1d8+4 slashing",
    ),
    Key(
        "shield",
        "catalogue",
        "a shield of the rulebook's, or none; repeat it for a spare",
        most=0,
        many=True,
        stat=False,
    ),
    _of_the_shield("shield-hp", "the shield's present hit points"),
    _of_the_shield("hardness", "the shield's hardness, in place of the table's"),
    _of_the_shield("shield-max", "the shield's full hit points, in place of the table's", 1),
    _of_the_shield("shield-ac", "the shield's bonus to AC, in place of the table's"),
    Key("feat", "text", f"{', '.join(FEATS)}; may repeat", choices=(*FEATS, NONE), many=True),
    _defence("immune", "fire, precision or frightened"),
    _defence("weak", '"cold-iron 5"'),
    _defence("resist", '"physical 5 except silver"'),
    Key("dies", "text", "at 0 hit points: zero (dead), or dying (the party's default)", choices=("zero", "dying")),
    Key("adjust", "text", "elite or weak: 2 more or less on every number", choices=tuple(ADJUSTMENTS), stat=False),
    Key(ADJUSTED, "text", 'what the numbers have already had, such as "elite +15 hp"', read=checked_adjustment),
)


def catalogue(tables: Tables, key: str) -> Iterable[str]:
    return tables.shields if key == "shield" else ()


def equip(scene: Scene, who: Combatant, values: Mapping[str, Sequence[str]], item_id: Callable[[str], str]) -> None:
    joining = isinstance(scene.command, (Add, AddMany))
    lines = [line for line in values.get("strike", [FIST] * joining) if line != NONE]
    if values.get("strike") and not lines:
        put_away(scene, who, "weapon")
    hand_out_strikes(scene, who, lines, item_id)
    shields = [who.shield.id] if who.shield else []
    if "shield" in values:
        shields = _hand_out_shields(scene, who, [name for name in values["shield"] if name != NONE], item_id)
    if given := {key: values[key] for key in SHIELD_KEYS if key in values}:
        _alter_shields(scene, who, shields, given)
    lower_if_useless(scene, who)
    warn_of_slips(scene, values)
    if "adjust" in values:
        adjust(scene, who, values)


def _hand_out_shields(scene: Scene, who: Combatant, names: Sequence[str], item_id: Callable[[str], str]) -> list[str]:
    shields: list[str] = []
    for index, name in enumerate(names, 1):
        known = owned(who, "shield", name, shields)
        shields.append(known.id if known else item_id(f"s{index}"))
        if not known:
            row = listed_in(scene.tables.shields, name, scene)
            scene.record(_shield(who, shields[-1], name, row.hp, row.hp, row.hardness, row.ac))
    if not shields or shields[0] not in who.hands:
        scene.end(who, RAISED)
    hold_first(scene, who, "shield", shields)
    return shields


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
    scene.record(_shield(who, shield.id, shield.name, now, full, hardness, ac))


def _shield(who: Combatant, id: str, name: str, now: int, full: int, hardness: int, ac: int) -> ItemSet:
    terms = (("hardness", hardness), ("ac", ac))
    return ItemSet(who.id, id, name, "shield", now, full, broken_at=full // 2, terms=terms)


def keys_of(who: Combatant) -> list[str]:
    keys = [f"strike={line_of(item)}" for item in strikes_of(who)]
    for shield in carried(who, "shield"):
        terms = dict(shield.terms)
        numbers = zip(SHIELD_KEYS, (shield.now, terms["hardness"], shield.max, terms["ac"]), strict=True)
        keys += [f"shield={shield.name}", *[f"{key}={number}" for key, number in numbers]]
    return keys


def figures(scene: Scene, who: Combatant) -> Figures:
    house = sum([size for _, size in scene.house_terms("defence", None, who)])
    return {
        "AC": who.stat("ac") + total(modifiers_to_ac(who)) + house,
        "init": who.stat("init"),
        "actions": 0 if who.turn == "over" else max(0, (allowance(scene, who) or 0) - who.used),
        "reactions": reactions_left(scene, who, to_block=True),
    }
