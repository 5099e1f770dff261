"""The keys of `add`, and the strikes and the shield that they hand out."""

from collections.abc import Callable, Mapping, Sequence

from ...kit import (
    NONE,
    Combatant,
    Figures,
    Item,
    ItemReadied,
    ItemSet,
    Key,
    NoTables,
    Refusal,
    Scene,
    StatSet,
    Term,
    carried,
    checked_strike,
    hold_first,
    owned,
    put_away,
    read_strike,
)
from . import damage

HP, TEMP = "hp", "temp"


def _strike(text: str) -> str:
    return NONE if text.casefold() == NONE else checked_strike(text)


KEYS = (
    Key(HP, "pool", "hit points, such as 24 or 9/24", 10, assumed=True, least=1, pool=HP),
    Key(TEMP, "pool", "temporary hit points; a new value replaces the old", 0, pool=TEMP),
    Key("ac", "number", "armour class, without the shield", 10, assumed=True, least=-99),
    Key("initiative", "number", "added to the init d20", least=-99, most=99),
    Key(
        "strike",
        "text",
        '"NAME +BONUS DAMAGE"; may repeat, and the first is the usual one',
        many=True,
        stat=False,
        read=_strike,
        example="longsword +5 1d8+3 slashing",
    ),
    Key(
        "shield", "text", "any name, or none; repeat it for a spare", many=True, stat=False, example="any name, or none"
    ),
    *damage.DEFENCE_KEYS,
    Key("dies", "text", "at 0 hit points: zero (dead), or dying (the party's default)", choices=("zero", "dying")),
)


def equip(
    scene: Scene[NoTables], who: Combatant, values: Mapping[str, Sequence[str]], item_id: Callable[[str], str]
) -> None:
    for key in damage.SHARES:
        damage.warn_of_entries(scene, key, values.get(key, ()))
    if "strike" in values:
        _hand_out_strikes(scene, who, [text for text in values["strike"] if text != NONE], item_id)
    if "shield" in values:
        _hand_out_shields(scene, who, [name for name in values["shield"] if name not in (NONE, "no")], item_id)


def _hand_out_strikes(
    scene: Scene[NoTables], who: Combatant, strikes: Sequence[str], item_id: Callable[[str], str]
) -> None:
    """Hands are not counted, so all are in hand: these first, then any that they do not replace."""
    names = [read_strike(text).name for text in strikes]
    if twice := [name for name in names if names.count(name) > 1]:
        raise Refusal(f"Two strikes are called {twice[0]}.", "Give each a name of its own.")
    kept = [item.id for item in who.holding if item.kind == "weapon" and names and item.name not in names]
    put_away(scene, who, "weapon")
    for index, (name, text) in enumerate(zip(names, strikes, strict=True), 1):
        damage.warn_of_types(scene, [part.type for part in read_strike(text).damage.parts])
        known = owned(who, "weapon", name)
        id = known.id if known else item_id(f"w{index}")
        scene.record(ItemSet(who.id, id, name, "weapon", 1, 1, terms=(("strike", text),)))
        scene.record(ItemReadied(who.id, id))
    for id in kept:
        scene.record(ItemReadied(who.id, id))


def _hand_out_shields(
    scene: Scene[NoTables], who: Combatant, names: Sequence[str], item_id: Callable[[str], str]
) -> None:
    shields: list[str] = []
    for index, name in enumerate(["shield" if name == "yes" else name for name in names], 1):
        known = owned(who, "shield", name, shields)
        shields.append(known.id if known else item_id(f"s{index}"))
        if not known:
            scene.record(ItemSet(who.id, shields[-1], name, "shield", 1, 1))
    hold_first(scene, who, "shield", shields)


def strike_of(item: Item) -> str:
    return str(dict(item.terms)["strike"])


def keys_of(who: Combatant) -> list[str]:
    keys = [f"strike={strike_of(item)}" for item in carried(who, "weapon")]
    return keys + [f"shield={item.name}" for item in carried(who, "shield") if not item.broken]


def armour_class(scene: Scene[NoTables], who: Combatant, attacker: Combatant | None = None) -> list[Term]:
    shield = int(scene.ruling("shield-ac")) if who.shield and not who.shield.broken else 0
    conditions = [(name, held.defence) for name, held in who.conditions.items()]
    return [("base", who.stat("ac")), ("shield", shield), *conditions, *scene.house_terms("defence", attacker, who)]


def figures(scene: Scene[NoTables], who: Combatant) -> Figures:
    return {"AC": sum(size for _, size in armour_class(scene, who)), "init": who.stat("init")}


def roll_initiative(scene: Scene[NoTables], who: Combatant) -> None:
    if "init" not in who.stats:
        bonus = who.stat("initiative")
        die = scene.roll("init", 20, who, bonus=bonus, personal=True)
        scene.record(StatSet(who.id, "init", scene.reckon("initiative", [("die", die.total), ("bonus", bonus)])))
