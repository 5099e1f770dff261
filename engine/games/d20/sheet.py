"""The keys of `add`, and the strikes and the shield that they hand out."""

from collections.abc import Sequence

from ... import kit
from ...kit import DIES_KEY, HP, NONE, TEMP_KEY, Combatant, Figures, Key, KeyValues, NewId, NoTables, Scene, Term
from .damage import DEFENCE_KEYS, SHARES, warn_of_entries, warn_of_types

KEYS = (
    Key(HP, "pool", "hit points, such as 24, or 9/24 if wounded", 10, assumed=True, least=1, pool=HP),
    TEMP_KEY,
    Key("ac", "number", "armour class, without the shield", 10, assumed=True, least=-99),
    Key("initiative", "number", "their initiative bonus", least=-99, most=99),
    kit.strike_key('"NAME +BONUS DAMAGE"', "longsword +5 1d8+3 slashing"),
    Key(
        "shield",
        "text",
        "a shield of any name, or none; a second is a spare",
        many=True,
        stat=False,
        example="any name, or none",
    ),
    *DEFENCE_KEYS,
    DIES_KEY,
)


def equip(scene: Scene[NoTables], who: Combatant, values: KeyValues, new_id: NewId) -> None:
    for key in SHARES:
        warn_of_entries(scene, key, values.get(key, ()))
    hand_out_items(scene, who, values, new_id)


def hand_out_items(scene: Scene[NoTables], who: Combatant, values: KeyValues, new_id: NewId) -> None:
    if "strike" in values:
        if NONE in values["strike"]:
            kit.put_away(scene, who, "weapon")
        _hand_out_strikes(scene, who, kit.without_none(values["strike"]), new_id)
    if "shield" in values:
        names = ["shield" if name == "yes" else name for name in values["shield"] if name not in (NONE, "no")]
        kit.hand_out(scene, who, "shield", names, new_id)


def _hand_out_strikes(scene: Scene[NoTables], who: Combatant, lines: Sequence[str], new_id: NewId) -> None:
    """Hands are not counted, so all are in hand: these first, then any that they do not replace."""
    names = kit.strike_names(lines)
    kept = [item.id for item in who.holding if item.kind == "weapon" and item.name not in names]
    kit.put_away(scene, who, "weapon")
    for item, line in zip(kit.items_to_give(who, "weapon", names, new_id), lines, strict=True):
        warn_of_types(scene, [part.type for part in kit.read_strike(line).damage.parts])
        kit.set_item(scene, who, item, terms=(("strike", line),))
        scene.record(kit.ItemReadied(who.id, item.id))
    for id in kept:
        scene.record(kit.ItemReadied(who.id, id))


def keys_of(who: Combatant) -> list[str]:
    keys = [f"strike={kit.line_of(item)}" for item in kit.carried(who, "weapon")]
    return keys + [f"shield={item.name}" for item in kit.carried(who, "shield") if not item.broken]


def armour_class(scene: Scene[NoTables], who: Combatant, attacker: Combatant | None = None) -> list[Term]:
    shield = int(scene.ruling("shield-ac")) if kit.whole_shield(who) else 0
    house = scene.terms_of(scene.additions("defence", attacker, who, False))
    return [("base", who.stat("ac")), ("shield", shield), *kit.defence_conditions(who), *house]


def figures(scene: Scene[NoTables], who: Combatant) -> Figures:
    return {"AC": kit.sum_of(armour_class(scene, who)), "init": who.stat("init")}
