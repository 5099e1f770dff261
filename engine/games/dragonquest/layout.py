"""A DragonQuest sheet, as buttons."""

from ... import kit
from ...kit import Combatant, Item, Layout, StrikeSummary
from .blow import Blow, strike_chance, unarmed
from .stats import Scene, rank_with, weapon_row
from .tables import Tables


def _strike(scene: Scene, who: Combatant, item: Item | None) -> StrikeSummary:
    weapon = weapon_row(scene, item) if item else unarmed(scene, who)
    blow = Blow(kit.Attack(who.id, who.id), who, who, item, weapon, rank_with(scene, item))
    can = {"two-hand": weapon.grip == "1-2" and not who.shield, "ranged": weapon.serves("R")}
    can["close"] = weapon.serves("C")
    numbers = f"{strike_chance(scene, blow)}%, D{weapon.damage:+}"
    return StrikeSummary(numbers, [trait for trait, has in can.items() if has])


LAYOUT = Layout[Tables](
    moves={"Recover": "recover", "Stand up": "stand", "Evade": "evade", "Shield bash": "bash", "Disarm": "disarm"},
    switches={
        "--arc": ("attack", "bash", "disarm"),
        "--charge": ("attack", "bash"),
        "--range": ("ranged",),
        "--close": ("close",),
        "--two-handed": ("two-hand",),
    },
    titles={
        "--range": "range in hexes",
        "--close": "close combat",
        "--no-block": "the shield does not defend",
        "--at-shield": "aim at the shield",
        "--cost": "fatigue cost",
        "--chance": "chance, in %",
        "ag-loss": "AG loss",
        "block": "blocks against",
    },
    strike=_strike,
)
