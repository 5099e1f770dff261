"""DragonQuest, as the core sees it."""

from msgspec.structs import replace

from ...kit import (
    SPELL_FLAGS,
    Attack,
    Bash,
    Cast,
    Deed,
    Disarm,
    Drop,
    Evade,
    Recover,
    Stand,
    System,
    Word,
    Wording,
    kill,
    option,
    switch,
)
from . import actions, sheet, stats, wounds
from .attack import attack, bash, disarm
from .blow import FRONT_ARCS, REAR_ARCS, UNARMED
from .sheet import figures
from .tables import Armour, Shield, Tables, Weapon, idle_keys
from .tactics import TACTICS

STRIKE_FLAGS = (
    option("arc", "choice", "ARC", "The hex that it comes through.", choices=FRONT_ARCS + REAR_ARCS),
    switch("charge", "After a charge."),
    Word("chance", "number", "N", "The strike chance, if you have worked it out.", "--chance", least=-999),
    switch("no-block", "The target's shield does not defend."),
)
ATTACK_FLAGS = (
    option("weapon", "item", "WEAPON", "A weapon in hand, or unarmed.", choices=(UNARMED,)),
    switch("two-handed", "A 1-2 handed weapon in both hands."),
    option("range", "number", "HEXES", "A shot or a throw, from this far."),
    switch("close", "In close combat."),
    *STRIKE_FLAGS,
    switch("at-shield", "At the shield, to break it."),
    switch("cleave", "A grievous injury destroys the shield, not the armour."),
)
OUTCOMES = ("hit", "blocked", "deflected", "miss")
STRIKE_DICE = {"strike": 100, "damage": 10, "grievous": 100, "drop": 100, "fumble": 100, "parry": 10}

SYSTEM = System[Tables](
    name="dragonquest",
    wording=Wording(
        "DragonQuest",
        "pulse",
        "action",
        "health",
        {stats.FATIGUE: "FT", stats.ENDURANCE: "EN"},
        vital=(stats.ENDURANCE,),
    ),
    tables=Tables,
    rows={"shield": ("shields", Shield), "armour": ("armour", Armour), "weapon": ("weapons", Weapon)},
    catalogue=sheet.catalogue,
    keys=sheet.KEYS,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    figures=figures,
    deeds={
        Attack: Deed(attack, ATTACK_FLAGS, STRIKE_DICE, ("strike", "damage"), (*OUTCOMES, "shield-hit")),
        Bash: Deed(bash, STRIKE_FLAGS, STRIKE_DICE | {"balance": 100}, ("strike", "damage"), OUTCOMES),
        Disarm: Deed(
            disarm,
            (
                replace(option("item", "item", "ITEM", "What to go for (default: the weapon)."), owner="target"),
                *STRIKE_FLAGS,
            ),
            {"strike": 100, "drop": 100, "fumble": 100, "parry": 10},
            ("strike",),
            OUTCOMES,
        ),
        Evade: Deed(actions.evade),
        Recover: Deed(actions.recover, (), {"recover": 100}, ("recover",), ("success", "failure")),
        Cast: Deed(
            actions.cast,
            (
                option("cost", "number", "N", "Fatigue that the spell costs."),
                option("chance", "number", "N", "The cast chance. Above it, only the cost is paid."),
                *SPELL_FLAGS,
            ),
            {"cast": 100, "damage": 0, "heal": 0},
            outcomes=("success", "failure"),
        ),
        Stand: Deed(actions.stand),
        actions.ReadyInHand: Deed(actions.ready, (switch("off-hand", "As a second weapon, where a shield would be."),)),
        Drop: Deed(actions.drop_item),
    },
    players_flags=("--two-handed", "--range", "--close", "--at-shield", "--cleave"),
    tactics=TACTICS,
    conditions={
        "stunned": wounds.stun,
        "prone": wounds.knock_prone,
        "kneeling": wounds.kneel,
        "evading": wounds.start_evading,
        "unconscious": wounds.knock_out,
        "dead": kill,
    },
    hit=wounds.ordinary_hit,
    settle=wounds.settle,
    rest=wounds.rest,
    hit_dice={"drop": 100},
    plain_die=10,
    sums={"shield-face": "the band in which a shield blocks", "shield-wear": "the health that a blow costs a shield"},
    idle_keys=idle_keys,
    idle_dice=("drop", "fumble", "parry"),
    initiative=stats.initiative,
    initiative_keys=("ag", "pc"),
    allowance=stats.allowance,
)
