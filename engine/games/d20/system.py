"""The d20 game, as the core sees it."""

from ...kit import Damage, Deed, Drop, NoTables, Ready, Stand, System, Wording, drop, kill, option, switch
from . import actions, sheet, wounds
from .attack import Strike, attack
from .damage import DAMAGE_DICE, DAMAGE_FLAG, TYPES
from .sheet import HP, TEMP
from .tactics import TACTICS

ATTACK_FLAGS = (
    option("weapon", "item", "NAME", "One of the attacker's strikes."),
    switch("adv", "With advantage.", "advantage"),
    switch("dis", "With disadvantage.", "disadvantage"),
    DAMAGE_FLAG,
    switch("splinter", "Reaction: if it hits, the target's shield breaks in their place.", role="reaction"),
)

SYSTEM = System[NoTables](
    name="d20",
    wording=Wording(
        "d20",
        "round",
        "attack",
        "health",
        {HP: "HP", TEMP: "temp"},
        vital=(HP,),
        passing=(TEMP,),
        levelled=(wounds.SUCCESSES, wounds.FAILURES),
    ),
    tables=NoTables,
    damage_types=TYPES,
    keys=sheet.KEYS,
    other_keys=True,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    figures=sheet.figures,
    deeds={
        Strike: Deed(
            attack, ATTACK_FLAGS, {"attack": 20} | DAMAGE_DICE, ("attack", "damage"), ("critical-hit", "hit", "miss")
        ),
        actions.Spell: actions.CAST,
        Damage: actions.DAMAGE_BY_HAND,
        Stand: Deed(actions.stand),
        Ready: Deed(actions.ready),
        Drop: Deed(drop),
    },
    tactics=TACTICS,
    sums_dice=True,
    one_roll=tuple(DAMAGE_DICE),
    conditions={"unconscious": wounds.knock_out, "dying": wounds.start_dying, "dead": kill},
    barring=("unconscious", "dead"),
    condition_ended=wounds.condition_ended,
    hit=wounds.hurt,
    settle=wounds.settle,
    idle_dice=("death", "second-death", "init"),
    initiative=lambda scene, who: (who.stat("init"),),
    initiative_keys=("initiative",),
    join=sheet.roll_initiative,
    join_dice={"init": 20},
    allowance=lambda scene, who: 0 if "unconscious" in who.conditions else None,
    start_turn=wounds.death_save,
    turn_dice={"death": 20, "second-death": 20},
)
