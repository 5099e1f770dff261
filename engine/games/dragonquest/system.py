"""DragonQuest, as the core sees it."""

from ...kit import System, Wording, kill
from . import actions, attack, sheet, stats, wounds
from .layout import LAYOUT
from .stats import ENDURANCE, FATIGUE
from .tables import Armour, Shield, Tables, Weapon, idle_keys
from .tactics import TACTICS

SYSTEM = System[Tables](
    name="dragonquest",
    wording=Wording("DragonQuest", "pulse", "action", "health", {FATIGUE: "FT", ENDURANCE: "EN"}, vital=(ENDURANCE,)),
    keys=sheet.KEYS,
    deeds=attack.DEEDS | actions.DEEDS,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    hit=wounds.ordinary_hit,
    settle=wounds.settle,
    allowance=stats.allowance,
    tactics=TACTICS,
    tables=Tables,
    rows={"shield": ("shields", Shield), "armour": ("armour", Armour), "weapon": ("weapons", Weapon)},
    figures=sheet.figures,
    layout=LAYOUT,
    players_flags=("--two-handed", "--range", "--close", "--at-shield", "--cleave"),
    until_next_action=("evading",),
    conditions={
        "stunned": wounds.stun,
        "prone": wounds.knock_prone,
        "kneeling": wounds.kneel,
        "evading": wounds.start_evading,
        "unconscious": wounds.knock_out,
        "dead": kill,
    },
    initiative=stats.initiative,
    initiative_keys=("ag", "pc"),
    rest=wounds.rest,
    hit_dice={"drop": 100},
    plain_die=10,
    idle_dice=("drop", "fumble", "parry"),
    costs={"action": actions.pay_actions},
    effects={"drop": actions.knock_from_hand},
    may_cast=actions.may_cast,
    sums={
        "shield-face": "the band in which a shield blocks",
        "shield-wear": "the health that a blow costs a shield",
        "blocks": "the blocks that a shield has in a pulse",
    },
    idle_keys=idle_keys,
)
