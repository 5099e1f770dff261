"""The keys of `add`, the equipment that they hand out, and the figures that `status` shows."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle
from typing import cast

from msgspec.structs import replace

from ... import kit
from ...kit import HP, NONE, Combatant, Figures, ItemKind, Key, KeyValues, NewId, Refusal
from .reactions import why_no_reaction
from .stats import LP, SKILLS, passive_agility, rating, too_few_hands
from .tables import DEFAULT_MATERIAL, Scene, Tables

GRADES = ("broken", "badly damaged", "damaged", "good", "pristine", "flawless")
GOOD, FLAWLESS = 3, 5
ABILITIES = {"str": "Strength", "dex": "Dexterity", "con": "Constitution", "wis": "Wisdom"}
SPECIALTIES = ("parry", "protect", "disarm", "bash", "counter")
FEATS = (
    "armor-specialist",
    "fast-protection",
    "shield-charge",
    "swiper",
    "shield-impact",
    "party-protector",
    "perfect-block",
)

KEYS = (
    *[
        Key(name, "number", f"{ability} score", 10, assumed=True, least=1, most=30)
        for name, ability in ABILITIES.items()
    ],
    Key(HP, "pool", "hit points, such as 24, or 9/24 if wounded", 10, assumed=True, least=1, pool=HP),
    Key(LP, "pool", "life points; a monster has 0", 10, assumed=True, pool=LP),
    *[Key(name, "number", "a skill level, 0 to 10", most=10) for name in SKILLS],
    *[Key(name, "number", "a specialty level, 0 to 3", most=3) for name in SPECIALTIES],
    Key(
        "weapon", "catalogue", "a weapon, such as axe or iron-axe; the first is in hand", most=0, many=True, stat=False
    ),
    Key("shield", "catalogue", "a shield, such as kite or iron-kite", most=0, many=True, stat=False),
    kit.item_key(
        "shield",
        "shield-condition",
        "number",
        "the shield's condition, from 5 (flawless) to 0 (broken); default 3",
        most=FLAWLESS,
    ),
    kit.item_key(
        "weapon",
        "weapon-condition",
        "number",
        "a weapon's condition, 5 to 0; one for all, or one for each",
        most=FLAWLESS,
    ),
    kit.item_key("shield", "bash-damage", "amount", "the shield's bash damage, as dice or a number", choices=(NONE,)),
    Key("armour", "catalogue", "points of armour", most=0, stat=False),
    Key("speed", "number", "feet moved in one frame", 6),
    Key("size", "number", "their size modifier", least=-99, most=99),
    Key("agility", "number", "Passive Agility, if not their Dexterity score minus size", overrides=True),
    Key("feat", "catalogue", "a Defense feat, such as shield-charge", least=1, most=4, many=True, stat=False),
)


def catalogue(tables: Tables, key: str) -> Iterable[str]:
    match key:
        case "weapon":
            return [*tables.weapons, *tables.made_weapons]
        case "shield":
            return [*tables.shields, *tables.made_shields]
        case "armour":
            return tables.armour
        case _:
            return FEATS


def equip(scene: Scene, who: Combatant, values: KeyValues, new_id: NewId) -> None:
    shields = _hand_out(scene, who, "shield", values, new_id)
    bashes = values.get("bash-damage", ())
    if shields and len(bashes) not in (0, 1, len(shields)):
        raise Refusal(f"bash-damage does not match {who.name}'s shields.", "Give one for all, or one for each.")
    for shield, bash in zip(shields, cycle(bashes)):
        kit.set_item(scene, who, who.items[shield], bash_damage="" if bash == NONE else bash)
    if "bash-damage" in values and not shields:
        raise Refusal(f"{who.name} has no shield in hand for bash-damage.", "Give shield=TYPE too.")
    _hand_out(scene, who, "weapon", values, new_id)
    if "shield" in values or "weapon" in values:
        _mind_the_hands(scene, who)
    if "armour" in values:
        kit.put_on(scene, who, values["armour"][0])
    if "feat" in values:
        scene.record(kit.StatSet(who.id, "feat", _feats(who, values["feat"])))


def _mind_the_hands(scene: Scene, who: Combatant) -> None:
    """Of three things, the one in the second hand makes way for the newest."""
    for item in who.holding[1:-1]:
        scene.record(kit.ItemStowed(who.id, item.id))
    for item in who.holding:
        if too_few_hands(scene, who, item):
            scene.warn(f"The {item.name} needs two hands, so {who.name} cannot wield it while holding anything else.")


def _hand_out(scene: Scene, who: Combatant, kind: ItemKind, values: KeyValues, new_id: NewId) -> list[str]:
    """Returns the items that the keys speak of: those handed out, or else those in hand."""
    tables, grades = scene.tables, [int(grade) for grade in values.get(f"{kind}-condition", ())]
    types, made = (tables.shields, tables.made_shields) if kind == "shield" else (tables.weapons, tables.made_weapons)
    items = [item for item in who.holding if item.kind == kind]
    if kind in values:
        names = [f"{DEFAULT_MATERIAL} {name}" if name in types else name for name in kit.without_none(values[kind])]
        for name in names:
            kit.listed_in(cast(Mapping[str, object], made), name, scene)
        items = [
            item if item.id in who.items else replace(item, now=GOOD, max=FLAWLESS)
            for item in kit.items_to_give(who, kind, names, new_id)
        ]
    if grades and not items:
        raise Refusal(f"{who.name} has no {kind} in hand for {kind}-condition.", f"Give {kind}=TYPE too.")
    if len(grades) not in (0, 1, len(items)):
        raise Refusal(f"{kind}-condition does not match {who.name}'s {kind}s.", "Give one for all, or one for each.")
    if grades or kind in values:
        for item, grade in zip(items, cycle(grades or [item.now for item in items])):
            kit.set_item(scene, who, item, now=grade)
    if kind in values:
        kit.hold_first(scene, who, kind, [item.id for item in items])
    return [item.id for item in items]


def _feats(who: Combatant, values: Sequence[str]) -> tuple[str, ...]:
    """New feats join those already held, unless `none` is among them."""
    feats = {} if NONE in values else {kit.ranked(feat)[0]: feat for feat in who.listed("feat")}
    for name, tier in map(kit.ranked, kit.without_none(values)):
        if tier and name != "armor-specialist":
            raise Refusal(f"The feat {name} has no tiers.", f"Write feat={name}.")
        feats[name] = f"{name}:{tier or 1}" if name == "armor-specialist" else name
    return tuple(feats.values())


def keys_of(who: Combatant) -> list[str]:
    keys = [f"feat={feat}" for feat in who.listed("feat")]
    shields = kit.carried(who, "shield")
    for item in kit.carried(who, "weapon") + shields:
        keys += [f"{item.kind}={item.name}", f"{item.kind}-condition={item.now}"]
    if any(shield.bash_damage for shield in shields):
        keys += [f"bash-damage={shield.bash_damage or NONE}" for shield in shields]
    if who.armour:
        keys.append(f"armour={who.armour_name or who.armour}")
    return keys


def figures(scene: Scene, who: Combatant) -> Figures:
    shield = who.shield
    return {
        "condition": GRADES[shield.now] if shield else "-",
        "rating": rating(scene, shield) if shield else "-",
        "agility": passive_agility(who) + kit.sum_of(scene.house_terms("defence", None, who)),
        "frames": kit.actions_left(scene, who),
        "reaction": "no" if why_no_reaction(who) else "yes",
    }
