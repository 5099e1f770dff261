"""Pathfinder, as the core sees it."""

from collections.abc import Callable

from ... import kit
from ...kit import DAMAGE_DICE, HP, TEMP, Combatant, Leave, Next, Roster, System, Upload, Wording
from . import act_and_cast, actions, attack, by_hand, effects, follow_ups, manoeuvres, sheet, to_hit, turns, wounds
from .casting import rank_for
from .checks import HERO, MODIFIER_TYPES
from .conditions import CANNOT_ACT, HELD, LEVELLED, SHIELD_SPELL, SURE_STRIKE, end_holds, forget_holds, spent_condition
from .damage_types import CATEGORIES, TYPES
from .layout import LAYOUT
from .persistent import PERSISTENT
from .reactions import DELAYING, pay_reaction
from .regeneration import STOPPED, regenerates
from .shields import RAISED
from .stats import CRAFTING_RANK, LEAVE_OFF_GUARD
from .tables import Scene, ShieldRow, Tables, WeaponRow
from .tactics import TACTICS, never_simulated

CONDITIONS: dict[str, Callable[[Scene, Combatant], object] | None] = {
    **dict.fromkeys((*LEVELLED, *LEAVE_OFF_GUARD, *to_hit.HARD_TO_SEE, *to_hit.HARD_OF_SIGHT)),
    **dict.fromkeys(("flat-footed", "fatigued", "quickened", RAISED, STOPPED)),
    **dict.fromkeys(PERSISTENT + kind for kind in sorted(TYPES - {*CATEGORIES})),
    "prone": kit.knock_prone,
    "unconscious": wounds.knock_out,
    "dying": wounds.knock_out,
    "dead": wounds.die,
}
OUTLAST_A_REST = ("doomed", "drained", "dead")
PHRASES = {
    RAISED: ("raises a shield", "lowers the shield"),
    DELAYING: ("delays", "ends the delay"),
    STOPPED: ("stops regenerating", "regenerates again"),
    spent_condition(SURE_STRIKE): ("cannot cast Sure Strike", "can cast Sure Strike again"),
    spent_condition(SHIELD_SPELL): ("cannot cast Shield", "can cast Shield again"),
    "persistent": ("suffers persistent {} damage", "is rid of the persistent {} damage"),
}


def _read_file(tables: Tables, file: Upload) -> Roster | None:
    from .files import read_file

    return read_file(tables, file)


def _before_action(scene: Scene) -> None:
    command = scene.command
    if isinstance(command, Leave) and not command.back:
        end_holds(scene, lambda hold: hold.holder in command.targets)
    elif isinstance(command, Next) and command.target:
        who = scene[command.target]
        if DELAYING in who.conditions and not who.gone:
            turns.return_to_the_order(scene, who)


def _condition_ended(scene: Scene, who: Combatant, name: str) -> None:
    if name == "dying":
        wounds.stop_dying(scene, who)
    elif name in HELD:
        forget_holds(scene, who)


def _end_encounter(scene: Scene, who: Combatant) -> None:
    scene.end(who, RAISED, DELAYING, *HELD)


def _rest(scene: Scene, who: Combatant) -> None:
    passing = (*LEVELLED, "fatigued", "off-guard", "prone", RAISED, act_and_cast.BANDAGED)
    ended = [name for name in who.conditions if name in passing or name.startswith(PERSISTENT)]
    if who.pools[HP].now:
        scene.end(who, *[name for name in ended if name not in OUTLAST_A_REST])


EXAMPLES = {
    "add": 'add Ann hp=24 ac=18 shield=steel strike="axe +9 1d8+4 S" side=party',
    "set": "set Ann hp=9 ac+=1",
    "cast": "cast Wren fireball --at Ogre",
    "act": "act Ann strides",
    "condition": "condition Ogre frightened 2",
    "define": "define shield old-oak like=wooden hardness=4",
    "rules": "rules fireball",
    "rule": "rule block-order=before",
    "replay": "replay --rule block-order=before",
}
SYSTEM = System[Tables](
    name="pathfinder",
    wording=Wording(
        "Pathfinder",
        "round",
        "action",
        "HP",
        {HP: "HP", TEMP: "temp"},
        vital=(HP,),
        passing=(TEMP,),
        conditions=PHRASES,
        levelled=LEVELLED,
    ),
    keys=sheet.KEYS,
    deeds=attack.DEEDS | actions.DEEDS | manoeuvres.DEEDS | by_hand.DEEDS | act_and_cast.DEEDS | turns.DEEDS,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    hit=by_hand.hit,
    settle=wounds.settle,
    allowance=turns.allowance,
    tactics=TACTICS,
    examples=EXAMPLES,
    tables=Tables,
    rows={"shield": ("shields", ShieldRow), "weapon": ("weapons", WeaponRow)},
    figures=sheet.figures,
    layout=LAYOUT,
    read_file=_read_file,
    before_action=_before_action,
    reactions=attack.open_reactions,
    players_flags=("--type", "--thrown", "--nonlethal", "--two-handed", "--rank", "--as"),
    damage_types=tuple(TYPES),
    conditions=CONDITIONS,
    barring=CANNOT_ACT,
    dying=("dying", "wounded"),
    may_rise=lambda who: regenerates(who) and not who.gone,
    condition_ended=_condition_ended,
    initiative=turns.initiative,
    initiative_keys=("perception",),
    extra_actions=turns.extra_actions,
    keeps_turns=True,
    join=turns.roll_initiative,
    start_turn=turns.at_turn_start,
    end_turn=turns.at_turn_end,
    end_encounter=_end_encounter,
    rest_gives=lambda scene, who: {name: pool.max for name, pool in who.pools.items() if name != HERO},
    rest=_rest,
    join_dice={"init": 20},
    hit_dice={"save": 20},
    turn_dice={"recovery": 20, "persistent-TYPE": 0, "flat-TYPE": 20},
    sums_dice=True,
    one_roll=(*DAMAGE_DICE, "deadly", "fatal"),
    idle_dice=("init",),
    rolls=effects.ROLLS,
    costs={"action": turns.pay_actions, "reaction": pay_reaction},
    effects=effects.EFFECTS,
    use_ability=act_and_cast.use_ability,
    may_cast=act_and_cast.may_cast,
    common_abilities=("treat-wounds", "battle-medicine", "repair", *follow_ups.NAMES),
    slot_for=rank_for,
    numbers={CRAFTING_RANK: lambda who: who.stat(CRAFTING_RANK, 1)},
    ability_keys=(*kit.ABILITY_KEYS, kit.OWN_KEY),
    names_dice=True,
    sums=effects.SUMS,
    bonus_types=MODIFIER_TYPES,
    facts=effects.FACTS,
    never_simulated=never_simulated,
)
