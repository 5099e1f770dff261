"""A knight's sheet, and the shield that it may hand out."""

from shieldlog.engine import kit
from shieldlog.engine.kit import Combatant, Key, KeyValues, NewId, NoTables, Scene

KEYS = (
    Key("seat", "pool", "the shock that unhorses them", 6, least=1, pool="seat"),
    Key("guard", "number", "the lance roll to beat", 3),
    Key("shield", "number", "a new shield of this health", least=1, stat=False),
)


def equip(scene: Scene[NoTables], who: Combatant, keys: KeyValues, new_id: NewId) -> None:
    if "shield" in keys:
        health = int(keys["shield"][0])
        kit.set_item(scene, who, kit.Item(new_id("s1"), "heater", "shield", health, health))
        kit.hold_first(scene, who, "shield", [new_id("s1")])


def keys_of(who: Combatant) -> list[str]:
    shield = kit.whole_shield(who)
    return [f"shield={shield.now}"] if shield else []
