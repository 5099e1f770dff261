"""The keys of `add` and `set`, what they hand out, and the figures that `status` shows."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from ... import kit
from ...kit import Add, AddMany, Amount, Combatant, Figures, Item, Key, KeyValues, NewId, Parts, Refusal
from .checks import added, total
from .defences import read_entries, warn_of_slips
from .reactions import reactions_left
from .shields import RAISED, lower_if_useless
from .stats import STATISTICS, modifiers_to_ac, title
from .strikes import FIST, checked_weapon, hand_out_strikes, strikes_of, weapon_in
from .tables import MOST, Scene

ADJUSTMENTS = {"elite": 2, "weak": -2, kit.NONE: 0}
HIT_POINTS = {"elite": ((1, 10), (4, 15), (19, 20), (99, 30)), "weak": ((2, -10), (5, -15), (20, -20), (99, -30))}
"""The change in hit points, up to each level."""
ADJUSTED = "adjusted"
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


def checked_adjustment(text: str) -> str:
    """What a sheet has had, in the spelling that is stored."""
    return _in_words(*_read_adjustment(text))


def _defence(key: str, like: str) -> Key:
    def read(text: str) -> str:
        return ", ".join(map(str, read_entries(text, key))) or kit.NONE

    return Key(key, "text", f"such as {like}; may repeat", many=True, read=read)


def _of_the_shield(name: str, help: str, least: int = 0) -> Key:
    return kit.item_key("shield", name, "number", help, least=least, most=MOST)


KEYS = (
    Key(kit.HP, "pool", "hit points, such as 44 or 30/44", 10, assumed=True, least=1, pool=kit.HP),
    kit.TEMP_KEY,
    Key("ac", "number", "armour class, with no shield raised", 10, assumed=True),
    Key("level", "number", "the level, from -1", least=-1, most=99),
    *[Key(name, "number", f"the {title(name)} modifier", least=-99, most=999) for name in STATISTICS],
    Key("fast-healing", "number", "hit points regained as their turn starts; regeneration too"),
    Key("dc", "number", "the DC of their spells and abilities"),
    kit.strike_key(
        '"NAME +BONUS (TRAIT, ...) DAMAGE", or a stat block\'s line',
        "longsword +11 (versatile p) 1d8+4 slashing",
        checked_weapon,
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
    Key("feat", "text", f"{', '.join(FEATS)}; may repeat", choices=(*FEATS, kit.NONE), many=True),
    _defence("immune", "fire, precision or frightened"),
    _defence("weak", '"cold-iron 5"'),
    _defence("resist", '"physical 5 except silver"'),
    kit.DIES_KEY,
    Key("adjust", "text", "elite or weak: 2 more or less on every number", choices=tuple(ADJUSTMENTS), stat=False),
    Key(ADJUSTED, "text", 'what the numbers have already had, such as "elite +15 hp"', read=checked_adjustment),
)


def equip(scene: Scene, who: Combatant, values: KeyValues, new_id: NewId) -> None:
    joining = isinstance(scene.command, (Add, AddMany))
    lines = kit.without_none(values.get("strike", [FIST] if joining else []))
    if values.get("strike") and not lines:
        kit.put_away(scene, who, "weapon")
    hand_out_strikes(scene, who, lines, new_id)
    shields = [who.shield.id] if who.shield else []
    if "shield" in values:
        shields = _hand_out_shields(scene, who, kit.without_none(values["shield"]), new_id)
    if given := {key: values[key] for key in SHIELD_KEYS if key in values}:
        _alter_shields(scene, who, shields, given)
    lower_if_useless(scene, who)
    warn_of_slips(scene, values)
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


def adjust(scene: Scene, who: Combatant, values: KeyValues) -> None:
    """Elite or weak changes the numbers once. An earlier one comes off, but for numbers that are given afresh."""
    adjustment = values["adjust"][0]
    earlier, earlier_hp = _read_adjustment(str(who.stats.get(ADJUSTED, kit.NONE)))
    new, old = ADJUSTMENTS[adjustment], ADJUSTMENTS[earlier]
    numbers = ("ac", *STATISTICS, "dc") if "dc" in who.stats else ("ac", *STATISTICS)
    for name in numbers:
        change = new if name in values else new - old
        scene.record(kit.StatSet(who.id, name, who.stat(name) + change, name in who.assumed))
    _adjust_strikes(scene, who, new, old, kit.strike_names(kit.without_none(values.get("strike", ()))))

    pool = who.pools[kit.HP]
    plain = pool.max if "/" in values.get(kit.HP, [""])[0] else pool.max - earlier_hp
    change = next((points for level, points in HIT_POINTS.get(adjustment, ()) if who.stat("level") <= level), 0)
    full = max(1, plain + change)
    now = max(1, pool.now + full - pool.max) if pool.now else 0
    scene.record(kit.PoolSet(who.id, kit.HP, now, full, kit.HP in who.assumed))
    scene.record(kit.StatSet(who.id, ADJUSTED, _in_words(adjustment, full - plain)))


def _adjust_strikes(scene: Scene, who: Combatant, new: int, old: int, fresh: Collection[str]) -> None:
    for item in strikes_of(who):
        strike, change = kit.read_strike(kit.line_of(item)), new if item.name in fresh else new - old
        parts = list(strike.damage.parts)
        typed = weapon_in(item).damage
        if typed.immediate:
            first = typed.parts.index(typed.immediate[0])
            dice = kit.amount(parts[first].dice)
            plus = dice.plus + change
            parts[first] = replace(parts[first], dice=str(Amount(dice.terms, plus if dice.terms else max(1, plus))))
        line = replace(strike, bonus=strike.bonus + change, damage=Parts(tuple(parts), strike.damage.riders))
        kit.set_item(scene, who, item, terms=(("strike", str(line)),))


def _read_adjustment(text: str) -> tuple[str, int]:
    found = re.fullmatch(rf"{kit.NONE}|(elite|weak) ([+-][0-9]{{1,2}}) hp", " ".join(text.casefold().split()))
    if not found:
        mend = f'`adjust=elite` makes an adjustment; {ADJUSTED}="elite +15 hp" says that the numbers have had one.'
        raise Refusal(f'{ADJUSTED} cannot be "{text}".', mend, field=ADJUSTED)
    return found[1] or kit.NONE, int(found[2] or 0)


def _in_words(adjustment: str, hit_points: int) -> str:
    return kit.NONE if adjustment == kit.NONE else f"{adjustment} {hit_points:+} HP"
