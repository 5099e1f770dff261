"""NewEra, as the core sees it."""

from ... import kit
from ...kit import HP, Deed, System, Wording
from . import attack, disarm, sheet, turns, wounds
from .blow import ShieldBash, Strike
from .layout import LAYOUT
from .reactions import pay_reaction
from .stats import LP
from .tables import Armour, Material, Shield, Tables, Weapon, idle_keys
from .tactics import TACTICS

EXAMPLES = {
    "add": "add Ann hp=24 defense=3 weapon=shortsword shield=iron-kite side=party",
    "set": "set Ann hp=9 defense+=1",
    "attack": "attack Ogre Ann --block attack=12 defense=9 damage=3",
    "define": "define shield old-oak like=kite",
    "rules": "rules shields",
    "rule": "rule ties=attack",
    "replay": "replay --rule ties=attack",
}
SYSTEM = System[Tables](
    name="newera",
    wording=Wording("NewEra", "round", "frame", "condition", {HP: "HP", LP: "LP"}, sheet.GRADES, vital=(HP,)),
    keys=sheet.KEYS,
    deeds={
        Strike: attack.ATTACK,
        ShieldBash: attack.BASH,
        kit.Disarm: disarm.DISARM,
        kit.Stand: Deed(kit.stand),
        kit.Ready: Deed(turns.ready),
        kit.Drop: Deed(kit.drop),
    },
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    hit=wounds.hurt,
    settle=wounds.settle,
    allowance=turns.allowance,
    tactics=TACTICS,
    examples=EXAMPLES,
    tables=Tables,
    rows={
        "shield": ("shields", Shield),
        "material": ("materials", Material),
        "armour": ("armour", Armour),
        "weapon": ("weapons", Weapon),
    },
    catalogue=sheet.catalogue,
    figures=sheet.figures,
    layout=LAYOUT,
    before_action=turns.let_opportunities_pass,
    reactions=attack.open_reactions,
    players_flags=("--two-handed", "--power", "--type", "--ranged"),
    conditions={
        "staggered": wounds.stagger,
        "prone": wounds.knock_prone,
        "stunned": wounds.stun,
        "unconscious": wounds.knock_out,
        "dead": kit.kill,
    },
    initiative=turns.initiative,
    initiative_keys=("dex", "wis"),
    join=lambda scene, who: kit.roll_initiative(scene, who, "Dex or Wis", turns.quickness(who)),
    start_turn=turns.at_turn_start,
    rest=wounds.rest,
    join_dice={"init": 20},
    turn_dice=kit.DEATH_DICE,
    idle_dice=("save", "second-save", "push", "second-push", *kit.DEATH_DICE, "init"),
    costs={"reaction": pay_reaction},
    sums={"attack": kit.Sum("the roll to hit", kit.ADVANTAGE, is_actors=True)},
    idle_keys=idle_keys,
)
