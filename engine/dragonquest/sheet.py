"""The keys of `add`, the equipment that they hand out, and the figures that `status` shows."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from ...events.combatants import ArmourSet
from ...events.items import ItemSet
from ...events.refusal import Refusal
from ...projections.state import Combatant, Item
from ...projections.status import Figures
from ..grammar.words import Key
from ..handling import carried, hold_first, owned, put_on
from ..keys import NONE, listed_in, ranked
from .fighter import ENDURANCE, FATIGUE, helpless, movement, shield_row
from .shields import BLOCK, MISSILE_BLOCK, agility_against, blocks_a_pulse, face_of, skill_with
from .tables import Pulse, Tables

CHARACTERISTICS = {"ps": "strength", "md": "manual dexterity", "ag": "agility", "wp": "willpower", "pc": "perception"}

KEYS = (
    *[Key(name, "number", meaning, 15, assumed=True) for name, meaning in CHARACTERISTICS.items()],
    Key("ft", "pool", "fatigue, such as 20 or 14/20", 20, assumed=True, pool=FATIGUE),
    Key("en", "pool", "endurance, such as 15 or 9/15", 15, assumed=True, least=1, pool=ENDURANCE),
    Key("weapon", "catalogue", "NAME[:RANK]; may repeat, and the first is in hand", many=True, stat=False),
    Key("shield", "catalogue", "NAME[:RANK]; no rank is not rank 0", stat=False),
    Key("shield-health", "number", "what is left of a worn shield", stat=False),
    Key("armour", "catalogue", "a name from the table, or points of protection", most=0, stat=False),
    Key("protection", "number", "what is left of damaged armour", stat=False),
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


def equip(scene: Pulse, who: Combatant, values: Mapping[str, Sequence[str]], item_id: Callable[[str], str]) -> None:
    if "weapon" in values:
        given: list[str] = []
        for index, (name, rank) in enumerate([ranked(value) for value in values["weapon"] if value != NONE], 1):
            most = listed_in(scene.tables.weapons, name, scene).max_rank
            _require_rank(scene, name, rank, -1 if most is None else most)
            item = owned(who, "weapon", name, given) or Item(item_id(f"w{index}"), name, "weapon", 1, 1)
            scene.record(ItemSet(who.id, item.id, name, "weapon", 1, 1, item.rank if rank is None else rank))
            given.append(item.id)
        hold_first(scene, who, "weapon", given)
    if "shield" in values:
        hold_first(
            scene,
            who,
            "shield",
            [_give_shield(scene, who, value, item_id("s")) for value in values["shield"] if value != NONE],
        )
    if "shield-health" in values:
        _set_shield_health(scene, who, int(values["shield-health"][0]))
    if "armour" in values:
        put_on(scene, who, values["armour"][0], lambda name: listed_in(scene.tables.armour, name, scene).protection)
    if "protection" in values:
        scene.record(ArmourSet(who.id, int(values["protection"][0]), who.armour_name))


def _require_rank(scene: Pulse, name: str, rank: int | None, most: int) -> None:
    if rank is not None and rank > most:
        limit = f"goes up to rank {most}" if most >= 0 else "cannot be ranked"
        scene.forbid("rank", f"The {name} {limit}, so it cannot have rank {rank}.", "Give a lower rank, or none.")


def rank_for(scene: Pulse, who: Combatant, name: str, kind: str) -> int | None:
    """Someone's rank with an item that is new to them. One rank serves for all shields but a main-gauche."""

    def same_skill(item: Item) -> bool:
        if item.name == name or kind != "shield" or item.kind != "shield":
            return item.name == name
        return not scene.tables.shields[name].parrying and not shield_row(scene, item).parrying

    return next((item.rank for item in reversed(list(who.items.values())) if same_skill(item)), None)


def _give_shield(scene: Pulse, who: Combatant, value: str, new_id: str) -> str:
    name, rank = ranked(value)
    row = listed_in(scene.tables.shields, name, scene)
    _require_rank(scene, name, rank, row.max_rank)
    health = max(1, int(row.weight)) if scene.tables.shield_rules.wear and not row.parrying else 1
    item = owned(who, "shield", name) or Item(new_id, name, "shield", health, health)
    rank = rank_for(scene, who, name, "shield") if rank is None else rank
    scene.record(ItemSet(who.id, item.id, name, "shield", item.now, item.max, rank))
    return item.id


def _set_shield_health(scene: Pulse, who: Combatant, health: int) -> None:
    if not (shield := who.shield):
        raise Refusal(f"{who.name} has no shield for shield-health.", "Give shield=NAME too.")
    if health > shield.max:
        scene.warn(f"{who.name}'s {shield.title} has at most {shield.max} health.")
    scene.record(ItemSet(who.id, shield.id, shield.name, "shield", min(health, shield.max), shield.max, shield.rank))


def keys_of(who: Combatant) -> list[str]:
    def spelled(item: Item) -> str:
        return f"{item.kind}={item.name}" + ("" if item.rank is None else f":{item.rank}")

    keys = [spelled(item) for item in carried(who, "weapon")]
    for shield in carried(who, "shield")[:1]:
        keys += [spelled(shield), *([f"shield-health={shield.now}"] if shield.now < shield.max else [])]
    if who.armour_name:
        return [*keys, f"armour={who.armour_name}", f"protection={who.armour}"]
    return [*keys, *([f"armour={who.armour}"] if who.armour else [])]


def figures(scene: Pulse, who: Combatant) -> Figures:
    shield = who.shield
    whole = shield if shield and not shield.broken and not helpless(who) else None
    defence = agility_against(scene, who) + (face_of(scene, who, whole) + skill_with(scene, who, whole) if whole else 0)
    shown: Figures = {"defence": defence + sum(held.defence for held in who.conditions.values())}
    if scene.tables.shield_rules.blocks:
        kinds = {"blocks": BLOCK} | ({"missiles": MISSILE_BLOCK} if scene.has_ruling("missile-blocks") else {})
        for name, kind in kinds.items():
            limit = blocks_a_pulse(scene, who, whole, kind) if whole else 0
            shown[name] = "any" if limit is None else max(0, limit - who.blocks.count(kind))
    return shown | {"TMR": movement(scene, who)}
