"""What is worked out from a sheet: modified characteristics, ranks, initiative and actions."""

from bisect import bisect_right

from ...kit import Combatant, Item, ItemKind, Refusal, items_of, quote, set_item, spend
from .tables import Scene, Shield, Weapon

FATIGUE, ENDURANCE = "fatigue", "endurance"
MOVEMENT_STEPS = (1, 3, 5, 9, 13, 18, 22, 26)
"""The least modified AG for each TMR from 1 up."""


def weapon_row(scene: Scene, item: Item) -> Weapon:
    if item.name not in scene.tables.weapons:
        raise Refusal(f"The {item.title} is not a weapon.", "`bash` strikes with a shield.")
    return scene.tables.weapons[item.name]


def skill_for(scene: Scene, name: str, kind: ItemKind) -> str:
    """What a rank with an item is a rank in. All true shields share one, as do a weapon and its variants."""
    if kind == "shield" and not scene.tables.shields[name].parrying:
        return "shield"
    return (scene.tables.weapons[name].like if name in scene.tables.weapons else None) or name


def shield_row(scene: Scene, item: Item) -> Shield:
    return scene.tables.shields[item.name]


def modified_ag(scene: Scene, who: Combatant) -> int:
    armour = scene.tables.armour[who.armour_name].ag_loss if who.armour_name else 0
    return who.stat("ag") - armour - who.stat("ag-loss")


def modified_md(scene: Scene, who: Combatant) -> int:
    shield = who.shield
    return who.stat("md") - (shield_row(scene, shield).md_loss if shield else 0)


def rank_with(scene: Scene, weapon: Item | None) -> int | None:
    """A natural weapon counts as ranked."""
    if weapon is None:
        return None
    return 0 if weapon.rank is None and not can_be_lost(scene, weapon) else weapon.rank


def can_be_lost(scene: Scene, item: Item) -> bool:
    return item.kind == "shield" or not weapon_row(scene, item).natural


def helpless(who: Combatant) -> bool:
    return "stunned" in who.conditions or not who.conscious


def exhausted(who: Combatant) -> bool:
    return who.pools[FATIGUE].now == 0


def movement(scene: Scene, who: Combatant) -> int:
    return bisect_right(MOVEMENT_STEPS, modified_ag(scene, who))


def initiative(scene: Scene, who: Combatant) -> tuple[int, ...]:
    if "init" in who.stats:
        return (who.stat("init"),)
    rank = rank_with(scene, who.weapon) or 0
    return (modified_ag(scene, who) + who.stat("pc") + rank,)


def allowance(scene: Scene, who: Combatant) -> int:
    """Actions a pulse."""
    if not who.conscious:
        return 0
    return 2 if modified_ag(scene, who) >= 26 else 1


def act(scene: Scene, who: Combatant, actions: int = 1) -> None:
    """Take one of the pulse's actions."""
    spend(scene, who, actions)
    scene.end(who, "evading")


def same_skill(scene: Scene, who: Combatant, name: str, kind: ItemKind) -> list[Item]:
    """Someone's items that share a rank with this one. The lost and the broken come last."""
    skill = skill_for(scene, name, kind)
    items = [item for item in items_of(who, kind) if skill_for(scene, item.name, kind) == skill]
    return sorted(items, key=lambda item: (item.on_ground or item.broken, item.rank is None, -(item.rank or 0)))


def rank_for(scene: Scene, who: Combatant, name: str, kind: ItemKind) -> int | None:
    """Someone's rank with an item that they take up."""
    if fellows := same_skill(scene, who, name, kind):
        return fellows[0].rank
    skill = skill_for(scene, name, kind)
    kin = (rank for other, rank in who.ranks.items() if kind == "weapon" and skill_for(scene, other, kind) == skill)
    return who.ranks.get(name, next(kin, None))


def set_rank(scene: Scene, who: Combatant, item: Item, rank: int | None) -> None:
    if item.rank != rank:
        set_item(scene, who, item, rank=rank)


def warn_of_lost_rank(scene: Scene, who: Combatant, item: Item) -> None:
    """Where an unranked weapon was defined as if it were a variant of one that its bearer is ranked with."""
    if item.kind != "weapon" or item.rank is not None or (row := scene.tables.weapons[item.name]).natural:
        return
    defined = any(definition.name == item.name for definition in scene.state.definitions)
    for name, rank in who.ranks.items():
        other = scene.tables.weapons.get(name)
        if other and name != item.name and (name in item.name or (defined and other.base == row.base)):
            scene.warn(
                f"{who.name} is unranked with the {item.name}: rank {rank} with the {name} does not count. "
                f"`set {quote(who.name)} {quote(f'weapon={item.name}:{rank}')}` gives it."
            )
            return
