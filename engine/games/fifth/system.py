"""The fifth edition, as the core sees it."""

import os
from functools import partial

from ... import kit
from ...kit import HP, TEMP, Combatant, Deed, NoTables, Roster, System, Upload, Wording
from ..d20 import wounds as d20
from ..d20.damage import HIT_DICE, TYPES
from . import actions, attack, by_hand, conditions, damage, effects, rests, sheet, turns, wounds
from .classes import slot_for
from .layout import LAYOUT
from .stats import INCAPACITATING, NUMBERS, Scene, initiative_bonus, is_incapacitated
from .tactics import TACTICS

TALLIES = (d20.SUCCESSES, d20.FAILURES)
SAVE_DICE = {"save": 20, "concentration": 20, wounds.FORTITUDE: 20}
PHRASES = {
    "rage": ("rages", "stops raging"),
    "exhaustion": ("has exhaustion", "has no more exhaustion"),
    "no": ("is denied {}", "is no longer denied {}"),
}


def _read_file(_: NoTables, file: Upload) -> Roster | None:
    from .stat_blocks import read_file

    return read_file(file, kit.library_in(os.path.dirname(__file__), "abilities"))


def _start_turn(scene: Scene, who: Combatant) -> None:
    if (uses := who.pools.get("legendary")) and uses.now < uses.max:
        scene.record(kit.UsesRestored(who.id, "legendary"))
    damage.suffer_each_turn(scene, who)
    if not who.gone:
        wounds.regenerate(scene, who)
        wounds.death_save(scene, who)


def _after_action(scene: Scene) -> None:
    conditions.end_what_is_over(scene)
    by_hand.name_idle_flags(scene)


EXAMPLES = {
    "add": 'add Ann hp=28 ac=18 strike="longsword +5 1d8+3 slashing" side=party',
    "set": "set Ann hp=9 ac+=1",
    "attack": "attack Ann Ogre 13 4",
    "cast": "cast Wren fireball --at Ogre",
    "act": "act Ann dodge",
    "drop": "drop Ann longsword",
    "ready": "ready Ann longsword",
    "condition": "condition Ogre poisoned --rounds 3",
    "rules": "rules fireball",
    "rule": "rule critical=double",
    "replay": "replay --rule critical=double",
}
SYSTEM = System[NoTables](
    name="fifth",
    wording=Wording(
        "5e",
        "round",
        "action",
        "health",
        {HP: "HP", TEMP: "temp"},
        vital=(HP,),
        passing=(TEMP,),
        conditions=PHRASES,
        levelled=(*TALLIES, "exhaustion"),
    ),
    keys=sheet.KEYS,
    deeds={
        attack.Attack: attack.ATTACK,
        **by_hand.DEEDS,
        **actions.DEEDS,
        rests.Rest: rests.REST,
        kit.Ready: Deed(partial(kit.ready, cost=0)),
    },
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    hit=damage.hit,
    settle=wounds.settle,
    allowance=lambda scene, who: 0 if is_incapacitated(who) else None,
    tactics=TACTICS,
    examples=EXAMPLES,
    implied_keys=sheet.implied_keys,
    figures=sheet.figures,
    layout=LAYOUT,
    read_file=_read_file,
    before_action=by_hand.check_use,
    after_action=_after_action,
    players_flags=("--near", "--far", "--nonlethal", "--bonus", "--heal", "--slot", "--as"),
    damage_types=TYPES,
    conditions=conditions.CONDITIONS,
    barring=INCAPACITATING,
    dying=("dying", *TALLIES),
    may_rise=wounds.rises,
    condition_ended=d20.condition_ended,
    save_failed=conditions.worsen,
    initiative_keys=("initiative",),
    keeps_turns=True,
    join=lambda scene, who: kit.roll_initiative(scene, who, "bonus", initiative_bonus(who)),
    start_turn=_start_turn,
    end_encounter=lambda scene, who: scene.end(who, "rage"),
    rest_gives=rests.rest_gives,
    rest=rests.end_of_rest,
    join_dice={"init": 20},
    hit_dice=SAVE_DICE,
    turn_dice=kit.DEATH_DICE | SAVE_DICE,
    sums_dice=True,
    one_roll=tuple(HIT_DICE),
    idle_dice=(*kit.DEATH_DICE, "init", "concentration"),
    rolls=effects.ROLLS,
    costs=turns.COSTS,
    effects=effects.EFFECTS,
    names_dice=True,
    names_critical_dice=True,
    common_abilities=("dodge", "help", "hide", "stabilize", "hit-die"),
    slot_for=lambda who, name, spell, level: slot_for(who, level),
    slot_spent=turns.count_slot,
    numbers=NUMBERS,
    sums=effects.SUMS,
    facts=effects.FACTS,
    ability_keys=sheet.ABILITY_KEYS,
    slow_costs=("minute", "hour"),
    ending_costs={"concentration": conditions.CONCENTRATING},
    between_turn_pools=("legendary",),
)
