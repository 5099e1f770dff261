"""The keys of `add` and `set`, the equipment and ranks that they hand out, and the figures that `status` shows."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ... import kit
from ...kit import Combatant, Figures, Item, ItemKind, Key, KeyValues, NewId, Refusal
from .blow import agility_against
from .shields import blocks_a_pulse, kind_of_block, shield_face, skill_with
from .stats import ENDURANCE, FATIGUE, helpless, movement, same_skill, set_rank, shield_row, warn_of_lost_rank
from .tables import Scene, Shield, Weapon

CHARACTERISTICS = {"ps": "strength", "md": "manual dexterity", "ag": "agility", "wp": "willpower", "pc": "perception"}


def _health(text: str) -> str:
    now, slash, most = (part.strip() for part in text.partition("/"))
    if not slash:
        return str(kit.number(now, "shield-health", 0))
    full = kit.number(most, "shield-health", 1)
    return f"{kit.number(now, 'shield-health', 0, full)}/{full}"


KEYS = (
    *[Key(name, "number", meaning, 15, assumed=True) for name, meaning in CHARACTERISTICS.items()],
    Key("ft", "pool", "fatigue, such as 20, or 14/20 if tired", 20, assumed=True, pool=FATIGUE),
    Key("en", "pool", "endurance, such as 15, or 9/15 if wounded", 15, assumed=True, least=1, pool=ENDURANCE),
    Key(
        "weapon",
        "catalogue",
        "a weapon and their rank with it, such as broadsword:3; the first is in hand",
        many=True,
        stat=False,
    ),
    Key(
        "shield",
        "catalogue",
        "a shield and their rank, such as kite:2; unranked is worse than rank 0",
        many=True,
        stat=False,
    ),
    kit.item_key("shield", "shield-health", "text", "what is left of a worn shield, such as 3 or 3/5", read=_health),
    Key(
        "armour", "catalogue", "armour from the list, such as leather, or its points of protection", most=0, stat=False
    ),
    Key("protection", "number", "the protection left in damaged armour", stat=False, describes="armour"),
    Key("ag-loss", "number", "agility lost to what they carry"),
    Key(
        "block",
        "names",
        "who they block with the shield: anyone, nobody, or names",
        choices=("anyone", "nobody"),
        many=True,
    ),
    Key("mounted", "yes-no", "whether they are on horseback"),
)


def equip(scene: Scene, who: Combatant, values: KeyValues, new_id: NewId) -> None:
    if "weapon" in values:
        weapons = _hand_out(scene, who, "weapon", values["weapon"], new_id)
        kit.hold_first(scene, who, "weapon", weapons)
        for id in weapons:
            warn_of_lost_rank(scene, who, who.items[id])
    shields = [who.shield.id] if who.shield else []
    if "shield" in values:
        shields = _hand_out(scene, who, "shield", values["shield"], new_id)
        if shields and who.off_hand:
            scene.record(kit.ItemStowed(who.id, who.off_hand))
        kit.hold_first(scene, who, "shield", shields)
    if "shield-health" in values:
        _set_shield_health(scene, who, shields, values["shield-health"])
    if "armour" in values:
        kit.put_on(scene, who, values["armour"][0])
    if "protection" in values:
        scene.record(kit.ArmourSet(who.id, int(values["protection"][0]), who.armour_name))


def _hand_out(scene: Scene, who: Combatant, kind: ItemKind, values: Sequence[str], new_id: NewId) -> list[str]:
    """Each value is NAME[:RANK]. Returns the items' ids."""
    given = [kit.ranked(value) for value in kit.without_none(values)]
    names = [name for name, _ in given]
    # Stored fights know the first shield as plain s.
    items = kit.items_to_give(who, kind, names, lambda label: new_id("s" if label == "s1" else label))
    table: Mapping[str, Weapon | Shield] = scene.tables.shields if kind == "shield" else scene.tables.weapons
    for item, (name, rank) in zip(items, given, strict=True):
        row = kit.listed_in(table, name, scene)
        _require_rank(scene, name, rank, row.max_rank)
        is_new = item.id not in who.items
        if is_new and isinstance(row, Shield) and scene.tables.shield_rules.wear and not row.parrying:
            health = row.health or max(1, int(row.weight))
            item = replace(item, now=health, max=health)
        _give(scene, who, item, rank)
    return [item.id for item in items]


def _give(scene: Scene, who: Combatant, item: Item, rank: int | None) -> None:
    """A rank holds for all their items that take the same skill."""
    fellows = same_skill(scene, who, item.name, item.kind)
    if rank is None and fellows:
        rank = fellows[0].rank
    kit.set_item(scene, who, item, rank=rank)
    for fellow in fellows:
        if fellow.id != item.id and not fellow.on_ground and not fellow.broken:
            set_rank(scene, who, fellow, rank)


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
        kit.set_item(scene, who, shield, now=min(health, full), max=full)


def keys_of(who: Combatant) -> list[str]:
    def spelled(item: Item) -> str:
        rank = next(first.rank for first in kit.carried(who, item.kind) if first.name == item.name)
        return f"{item.kind}={item.name}" + ("" if rank is None else f":{rank}")

    keys = [spelled(item) for item in kit.carried(who, "weapon")]
    for shield in kit.carried(who, "shield"):
        keys += [spelled(shield), f"shield-health={shield.now}/{shield.max}"]
    if who.armour_name:
        keys += [f"armour={who.armour_name}", f"protection={who.armour}"]
    elif who.armour:
        keys.append(f"armour={who.armour}")
    return keys


def figures(scene: Scene, who: Combatant) -> Figures:
    shield = None if helpless(who) else kit.whole_shield(who)
    defence = agility_against(scene, who) + kit.sum_of(kit.defence_conditions(who))
    defence += kit.sum_of(scene.house_terms("defence", None, who))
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
