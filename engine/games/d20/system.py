"""The d20 game, as the core sees it."""

from functools import partial

from ... import kit
from ...kit import HP, TEMP, Deed, NoTables, System, Wording
from . import attack, by_hand, sheet, wounds
from .damage import HIT_DICE, TYPES
from .tactics import TACTICS

POOLS = {HP: "HP", TEMP: "temp"}
TALLIES = (wounds.SUCCESSES, wounds.FAILURES)

EXAMPLES = {
    "add": 'add Ann hp=17 ac=14 shield=oak strike="sword +5 1d8+3" side=party',
    "set": "set Ann hp=9 ac+=1",
    "attack": "attack Ann Ogre 13 4",
    "rule": "rule critical=double",
    "replay": "replay --rule critical=double",
}
SYSTEM = System[NoTables](
    name="d20",
    wording=Wording("d20", "round", "attack", "health", POOLS, vital=(HP,), passing=(TEMP,), levelled=TALLIES),
    keys=sheet.KEYS,
    deeds={
        attack.Strike: attack.ATTACK,
        kit.Cast: by_hand.CAST,
        kit.Damage: by_hand.DAMAGE_BY_HAND,
        # Only attacks and spells count against a turn.
        kit.Stand: Deed(partial(kit.stand, cost=0)),
        kit.Ready: Deed(partial(kit.ready, cost=0)),
        kit.Drop: Deed(kit.drop),
    },
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    hit=wounds.hurt,
    settle=wounds.settle,
    allowance=lambda scene, who: 0 if "unconscious" in who.conditions else None,
    tactics=TACTICS,
    examples=EXAMPLES,
    other_keys=True,
    figures=sheet.figures,
    layout=kit.Layout(
        moves={"Stand up": "stand"},
        switches={"--adv": ("attack",), "--dis": ("attack",)},
        character=(HP, "ac", "init", "strike", "shield"),
    ),
    damage_types=TYPES,
    conditions={"unconscious": kit.knock_out, "dying": wounds.start_dying, "dead": kit.kill},
    barring=("unconscious", "dead"),
    dying=("dying", *TALLIES),
    condition_ended=wounds.condition_ended,
    initiative_keys=("initiative",),
    join=lambda scene, who: kit.roll_initiative(scene, who, "bonus", who.stat("initiative")),
    start_turn=wounds.death_save,
    join_dice={"init": 20},
    turn_dice=kit.DEATH_DICE,
    sums_dice=True,
    one_roll=tuple(HIT_DICE),
    idle_dice=(*kit.DEATH_DICE, "init"),
    rolls={"attack": attack.ABILITY_ATTACK},
    sums={"attack": kit.Sum("the roll to hit", kit.ADVANTAGE, is_actors=True)},
)
