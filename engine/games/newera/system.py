"""NewEra, as the core sees it."""

from ...kit import Deed, Disarm, Drop, Ready, Stand, System, Word, Wording, drop, kill, limits, option, switch
from . import sheet, turns, wounds
from .attack import attack, bash, open_reactions
from .blow import ShieldBash, Strike
from .checks import ATTACK_DEGREES, DEGREES
from .disarm import disarm
from .shield_bash import BASH_DICE, SECOND
from .stats import HP, LP, UNARMED
from .tables import DAMAGE_TYPES, Armour, Material, Shield, Tables, Weapon, idle_keys
from .tactics import TACTICS

EDGE_FLAGS = (switch("adv", "With advantage.", "advantage"), switch("dis", "With disadvantage.", "disadvantage"))
REACTION_FLAGS = (
    switch("block", "Reaction: the target blocks with a shield.", role="reaction"),
    Word(
        "block_with",
        "item",
        "ITEM",
        "Reaction: the target blocks with this.",
        "--block-with",
        owner="target",
        role="reaction",
    ),
    switch("parry", "Reaction: the target blocks with a melee weapon.", role="reaction"),
    switch("both-hands", "The parry is with Two-Handed.", role="detail"),
    Word("protect", "who", "WHO", "Reaction: an ally dives to protect the target.", "--protect", role="reaction"),
    Word("helpers", "who", "WHO", "Someone who helps the protector; may repeat.", "--helper", many=True, role="detail"),
    Word("distance", "number", "FEET", "How far the protector must go.", "--distance", role="detail"),
    switch("counter", "Reaction: the target turns the blow back.", role="reaction"),
    switch("disarm", "Reaction: the target goes for the weapon.", role="reaction"),
    Word("item", "item", "ITEM", "What --disarm goes for instead.", "--item", role="detail"),
    switch("bash", "Reaction: a shield bash, which stops nothing.", role="reaction"),
    Word("by", "who", "WHO", "An ally who bashes in the target's place.", "--by", role="detail"),
    Word(
        "defense_mods",
        "mod",
        '"+N REASON"',
        "A modifier for the reaction; may repeat.",
        "--defense-mod",
        many=True,
        role="detail",
    ),
)
ATTACK_FLAGS = (
    option("weapon", "item", "WEAPON", "A weapon in hand, or unarmed.", choices=(UNARMED,)),
    switch("two-handed", "In both hands."),
    switch("power", "A power attack: two damage dice, for three frames."),
    option("type", "choice", "TYPE", "The kind of damage.", "damage_type", DAMAGE_TYPES),
    switch("ranged", "From a distance."),
    *EDGE_FLAGS,
    *REACTION_FLAGS,
)
HELPER_DICE = {f"helper{number + 1}": 20 for number in range(limits.HELPERS)}
ANSWERED_DICE = {"protect": 20, "defense": 20} | BASH_DICE | HELPER_DICE

SYSTEM = System[Tables](
    name="newera",
    wording=Wording("NewEra", "round", "frame", "condition", {HP: "HP", LP: "LP"}, sheet.GRADES, vital=(HP,)),
    tables=Tables,
    rows={
        "shield": ("shields", Shield),
        "material": ("materials", Material),
        "armour": ("armour", Armour),
        "weapon": ("weapons", Weapon),
    },
    catalogue=sheet.catalogue,
    keys=sheet.KEYS,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    figures=sheet.figures,
    deeds={
        Strike: Deed(
            attack,
            ATTACK_FLAGS,
            {"attack": 20, "damage": 0} | ANSWERED_DICE,
            ("attack", "damage"),
            (*ATTACK_DEGREES[::-1], *DEGREES[::-1]),
            reaction_die="defense",
        ),
        ShieldBash: Deed(
            bash,
            (switch("charge", "After a run: it adds speed to the damage."), *EDGE_FLAGS, *REACTION_FLAGS),
            {"attack": 20} | ANSWERED_DICE | {SECOND[name]: sides for name, sides in BASH_DICE.items()},
            ("defense", "bash-damage"),
            DEGREES[::-1],
            reaction_die="defense",
        ),
        Disarm: Deed(
            disarm,
            (Word("item", "item", "ITEM", "What to go for (default: the weapon).", "--item", owner="target"),),
            {"defense": 20, "strength": 20, "damage": 0},
            ("defense", "damage"),
            DEGREES[::-1],
        ),
        Stand: Deed(turns.stand),
        Ready: Deed(turns.ready),
        Drop: Deed(drop),
    },
    reactions=open_reactions,
    tactics=TACTICS,
    players_flags=("--two-handed", "--power", "--type", "--ranged"),
    before_action=turns.let_opportunities_pass,
    conditions={
        "staggered": wounds.stagger,
        "prone": wounds.knock_prone,
        "stunned": wounds.stun,
        "unconscious": wounds.knock_out,
        "dead": kill,
    },
    hit=wounds.hurt,
    settle=wounds.settle,
    rest=wounds.rest,
    idle_keys=idle_keys,
    idle_dice=("save", "second-save", "push", "second-push", "death", "second-death", "init"),
    initiative=turns.initiative,
    initiative_keys=("dex", "wis"),
    join=turns.roll_initiative,
    join_dice={"init": 20},
    allowance=turns.allowance,
    start_turn=turns.at_turn_start,
    turn_dice={"death": 20, "second-death": 20},
)
