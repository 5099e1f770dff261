"""A fifth edition sheet, as buttons."""

from typing import Any

from ... import kit
from ...kit import Combatant, Item, Layout, NoTables, StrikeSummary
from .sheet import MAXIMUM_CHANGE, SHIELD_IN_AC
from .stats import SCORES, Scene, spell_dc
from .strikes import EITHER, strike_of
from .turns import what_is_left


def _strike(_: Scene, who: Combatant, item: Item | None) -> StrikeSummary:
    strike = strike_of(who, item)
    reach = [trait for trait in (EITHER, "ranged") if trait in strike.traits] or ["melee"]
    return StrikeSummary(f"{strike.bonus:+}, {strike.damage}", reach)


def _roll(_: Scene, who: Combatant, __: str, kind: str, words: Any) -> str:
    if kind in ("save", "check"):
        statistic, dc = words
        return f"{statistic.capitalize()} DC {dc or spell_dc(who)}"
    return f"{words:+}"


LAYOUT = Layout[NoTables](
    moves={
        "Stand up": "stand",
        "Escape": "escape",
        "Dodge": "act dodge",
        "Dash": "act dashes",
        "Disengage": "act disengages",
        "Help": "act help",
        "Grapple": "grapple",
        "Shove": "shove",
    },
    switches={
        "--adv": ("attack", "save", "check", "grapple", "shove", "escape"),
        "--dis": ("attack", "save", "check", "grapple", "shove", "escape"),
        "--cover": ("attack", "save"),
        "--far": (EITHER,),
        "--slot": ("slot",),
        "--as": ("choice",),
        "--heal": ("points",),
        "--dc": ("check",),
    },
    titles={
        "--near": "within 5 feet",
        "--far": "from further off",
        "--extra": "extra damage",
        "--nonlethal": "knock out",
        "--bonus": "as a bonus action",
        "--short": "a short rest",
        "--escape": "escape DC",
        "--each-turn": "damage each turn",
        "--else": "on a failed save it becomes",
        "casting": "spellcasting ability",
        "feature": "class feature",
        "cr": "CR",
        **{score: score.upper() for score in SCORES},
    },
    strike=_strike,
    roll=_roll,
    turn_left=what_is_left,
    strike_out_of_turn="Opportunity Attack",
    character=("class", "level", kit.HP, "ac", "init", "strike", "spell", *SCORES),
    unshown=(kit.MONSTER_KEY.name, SHIELD_IN_AC, MAXIMUM_CHANGE),
    files="a stat block or a spreadsheet",
)
