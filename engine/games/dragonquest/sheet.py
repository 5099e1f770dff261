"""The keys of `add` and `set`, the equipment and ranks that they hand out, and the figures that `status` shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ...kit import (
    NONE,
    ArmourSet,
    Combatant,
    Figures,
    Item,
    ItemSet,
    ItemStowed,
    Key,
    Refusal,
    carried,
    hold_first,
    listed_in,
    number,
    owned,
    put_on,
    ranked,
)
from .blow import agility_against
from .shields import blocks_a_pulse, kind_of_block, shield_face, skill_with
from .stats import ENDURANCE, FATIGUE, helpless, movement, same_skill, set_rank, shield_row, warn_of_lost_rank
from .tables import Scene, Tables

CHARACTERISTICS = {"ps": "strength", "md": "manual dexterity", "ag": "agility", "wp": "willpower", "pc": "perception"}


def _health(text: str) -> str:
    now, slash, most = (part.strip() for part in text.partition("/"))
    if not slash:
        return str(number(now, "shield-health", 0))
    full = number(most, "shield-health", 1)
    return f"{number(now, 'shield-health', 0, full)}/{full}"


KEYS = (
    *[Key(name, "number", meaning, 15, assumed=True) for name, meaning in CHARACTERISTICS.items()],
    Key("ft", "pool", "fatigue, such as 20 or 14/20", 20, assumed=True, pool=FATIGUE),
    Key("en", "pool", "endurance, such as 15 or 9/15", 15, assumed=True, least=1, pool=ENDURANCE),
    Key("weapon", "catalogue", "NAME[:RANK]; may repeat, and the first is in hand", many=True, stat=False),
    Key("shield", "catalogue", "NAME[:RANK]; no rank is not rank 0", many=True, stat=False),
    Key(
        "shield-health",
        "text",
        "what is left of a worn shield, such as 3 or 3/5",
        many=True,
        stat=False,
        read=_health,
        describes="shield",
    ),
    Key("armour", "catalogue", "a name from the table, or points of protection", most=0, stat=False),
    Key("protection", "number", "what is left of damaged armour", stat=False, describes="armour"),
    Key("ag-loss", "number", "agility lost to load"),
    Key(
        "block",
        "names",
        "whom the shield is raised against: anyone, nobody or names",
        choices=("anyone", "nobody"),
        many=True,
    ),
    Key("mounted", "yes-no", "on horseback"),
)


def catalogue(tables: Tables, key: str) -> Iterable[str]:
    return {"weapon": tables.weapons, "shield": tables.shields, "armour": tables.armour}[key]


def equip(scene: Scene, who: Combatant, values: Mapping[str, Sequence[str]], item_id: Callable[[str], str]) -> None:
    if "weapon" in values:
        weapons: list[str] = []
        for index, value in enumerate([value for value in values["weapon"] if value != NONE], 1):
            weapons.append(_give_weapon(scene, who, value, item_id(f"w{index}"), other_than=weapons))
        hold_first(scene, who, "weapon", weapons)
        for id in weapons:
            warn_of_lost_rank(scene, who, who.items[id])
    shields = [who.shield.id] if who.shield else []
    if "shield" in values:
        shields = list[str]()
        for index, value in enumerate([value for value in values["shield"] if value != NONE], 1):
            shields.append(_give_shield(scene, who, value, item_id(f"s{index}" if index > 1 else "s"), shields))
        if shields and who.off_hand:
            scene.record(ItemStowed(who.id, who.off_hand))
        hold_first(scene, who, "shield", shields)
    if "shield-health" in values:
        _set_shield_health(scene, who, shields, values["shield-health"])
    if "armour" in values:
        put_on(scene, who, values["armour"][0], lambda name: listed_in(scene.tables.armour, name, scene).protection)
    if "protection" in values:
        scene.record(ArmourSet(who.id, int(values["protection"][0]), who.armour_name))


def _give_weapon(scene: Scene, who: Combatant, value: str, new_id: str, other_than: Sequence[str]) -> str:
    name, rank = ranked(value)
    _require_rank(scene, name, rank, listed_in(scene.tables.weapons, name, scene).max_rank)
    return _give(scene, who, owned(who, "weapon", name, other_than) or Item(new_id, name, "weapon", 1, 1), rank)


def _give_shield(scene: Scene, who: Combatant, value: str, new_id: str, other_than: Sequence[str]) -> str:
    name, rank = ranked(value)
    row = listed_in(scene.tables.shields, name, scene)
    _require_rank(scene, name, rank, row.max_rank)
    health = (row.health or max(1, int(row.weight))) if scene.tables.shield_rules.wear and not row.parrying else 1
    return _give(
        scene, who, owned(who, "shield", name, other_than) or Item(new_id, name, "shield", health, health), rank
    )


def _give(scene: Scene, who: Combatant, item: Item, rank: int | None) -> str:
    fellows = same_skill(scene, who, item.name, item.kind)
    if rank is None and fellows:
        rank = fellows[0].rank
    scene.record(ItemSet(who.id, item.id, item.name, item.kind, item.now, item.max, rank))
    for fellow in fellows:
        if fellow.id != item.id and not fellow.on_ground and not fellow.broken:
            set_rank(scene, who, fellow, rank)
    return item.id


def _require_rank(scene: Scene, name: str, rank: int | None, most: int | None) -> None:
    if rank is not None and (most is None or rank > most):
        limit = "cannot be ranked" if most is None or most < 0 else f"goes up to rank {most}"
        scene.forbid("rank", f"The {name} {limit}, so it cannot have rank {rank}.", "Give a lower rank, or none.")


def _set_shield_health(scene: Scene, who: Combatant, shields: Sequence[str], values: Sequence[str]) -> None:
    if not shields:
        raise Refusal(f"{who.name} has no shield for shield-health.", "Give shield=NAME too.")
    if len(values) != len(shields):
        raise Refusal(f"shield-health does not match {who.name}'s shields.", "Give one for each.")
    for id, value in zip(shields, values, strict=True):
        shield, (now, _, most) = who.items[id], value.partition("/")
        health, full = int(now), int(most or shield.max)
        if health > full:
            scene.warn(f"{who.name}'s {shield.title} has at most {full} health.")
        scene.record(ItemSet(who.id, id, shield.name, "shield", min(health, full), full, shield.rank))


def keys_of(who: Combatant) -> list[str]:
    def spelled(item: Item) -> str:
        rank = next(first.rank for first in carried(who, item.kind) if first.name == item.name)
        return f"{item.kind}={item.name}" + ("" if rank is None else f":{rank}")

    keys = [spelled(item) for item in carried(who, "weapon")]
    for shield in carried(who, "shield"):
        keys += [spelled(shield), f"shield-health={shield.now}/{shield.max}"]
    if who.armour_name:
        return [*keys, f"armour={who.armour_name}", f"protection={who.armour}"]
    return [*keys, *([f"armour={who.armour}"] if who.armour else [])]


def figures(scene: Scene, who: Combatant) -> Figures:
    shield = who.shield if who.shield and not who.shield.broken and not helpless(who) else None
    defence = agility_against(scene, who) + sum(held.defence for held in who.conditions.values())
    defence += sum(size for _, size in scene.house_terms("defence", None, who))
    if shield:
        defence += shield_face(scene, who, shield) + skill_with(scene, who, shield)
    shown: Figures = {"defence": defence}
    if scene.tables.shield_rules.blocks:
        shown["blocks"] = _blocks_left(scene, who, shield, ranged=False)
    if any(row.missiles is not None for row in scene.tables.shields.values()):
        shown["missiles"] = _blocks_left(scene, who, shield, ranged=True)
    return shown | {"TMR": movement(scene, who)}


def _blocks_left(scene: Scene, who: Combatant, shield: Item | None, *, ranged: bool) -> int | str:
    if not shield or (ranged and shield_row(scene, shield).parrying):
        return 0
    kind = kind_of_block(shield_row(scene, shield), ranged=ranged)
    limit = blocks_a_pulse(scene, who, shield, kind)
    return "any" if limit is None else max(0, limit - who.blocks.count(kind))
