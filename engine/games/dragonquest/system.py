"""DragonQuest, as the core sees it."""

from ...kit import System, Wording, kill
from . import actions, attack, sheet, stats, wounds
from .layout import LAYOUT
from .stats import ENDURANCE, FATIGUE
from .tables import Armour, Shield, Tables, Weapon, idle_keys
from .tactics import TACTICS

EXAMPLES = {
    "add": "add Ann md=16 ag=16 weapon=broadsword:3 shield=buckler:3 side=party",
    "set": "set Ann ft=14/20 ag+=2",
    "attack": "attack Ann Ogre 35 4",
    "condition": "condition Ann blessed --rounds 3 --attack 10",
    "roll": "roll d100 climb the wall --by Ann --under 40",
    "define": "define weapon claw base=35 damage=2 class=B natural=yes",
    "rules": "rules weapons",
    "rule": "rule stun-recovery=1",
    "replay": "replay --rule stun-recovery=1",
}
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
    examples=EXAMPLES,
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
