"""Pathfinder, as the core sees it."""

from collections.abc import Callable

from ... import kit
from ...kit import DAMAGE_DICE, HP, TEMP, Combatant, Leave, Next, Roster, System, Upload, Wording
from . import abilities, actions, attack, by_hand, manoeuvres, sheet, turns, wounds
from .checks import MODIFIER_TYPES
from .conditions import CANNOT_ACT, HELD, LEVELLED, end_holds, forget_holds
from .defences import PRECISION, TYPES
from .persistent import PERSISTENT
from .reactions import DELAYING, pay_reaction
from .shields import RAISED
from .stats import LEAVE_OFF_GUARD, STATISTICS
from .tables import Scene, ShieldRow, Tables, WeaponRow
from .tactics import TACTICS

CONDITIONS: dict[str, Callable[[Scene, Combatant], object] | None] = {
    **dict.fromkeys((*LEVELLED, *LEAVE_OFF_GUARD, *attack.HARD_TO_SEE, *attack.HARD_OF_SIGHT)),
    **dict.fromkeys(("flat-footed", "fatigued", "quickened", RAISED)),
    **dict.fromkeys(PERSISTENT + kind for kind in sorted(TYPES - {PRECISION})),
    "prone": kit.knock_prone,
    "unconscious": wounds.knock_out,
    "dying": wounds.knock_out,
    "dead": wounds.die,
}
OUTLAST_A_REST = ("doomed", "drained", "dead")
PHRASES = {
    RAISED: ("raises a shield", "lowers the shield"),
    DELAYING: ("delays", "ends the delay"),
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
    passing = (*LEVELLED, "fatigued", "off-guard", "prone", RAISED)
    ended = [name for name in who.conditions if name in passing or name.startswith(PERSISTENT)]
    if who.pools[HP].now:
        scene.end(who, *[name for name in ended if name not in OUTLAST_A_REST])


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
    deeds=attack.DEEDS | actions.DEEDS | manoeuvres.DEEDS | by_hand.DEEDS | turns.DEEDS,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    hit=by_hand.hit,
    settle=wounds.settle,
    allowance=turns.allowance,
    tactics=TACTICS,
    tables=Tables,
    rows={"shield": ("shields", ShieldRow), "weapon": ("weapons", WeaponRow)},
    figures=sheet.figures,
    read_file=_read_file,
    before_action=_before_action,
    reactions=attack.open_reactions,
    players_flags=("--type", "--thrown", "--nonlethal", "--two-handed"),
    damage_types=tuple(TYPES),
    conditions=CONDITIONS,
    barring=CANNOT_ACT,
    dying=("dying", "wounded"),
    condition_ended=_condition_ended,
    initiative=turns.initiative,
    initiative_keys=("perception",),
    extra_actions=turns.extra_actions,
    keeps_turns=True,
    join=turns.roll_initiative,
    start_turn=turns.at_turn_start,
    end_turn=turns.at_turn_end,
    end_encounter=_end_encounter,
    rest=_rest,
    join_dice={"init": 20},
    hit_dice={"save": 20},
    turn_dice={"recovery": 20, "persistent-TYPE": 0, "flat-TYPE": 20},
    sums_dice=True,
    one_roll=(*DAMAGE_DICE, "deadly", "fatal"),
    idle_dice=("init",),
    rolls=abilities.ROLLS,
    costs={"action": turns.pay_actions, "reaction": pay_reaction},
    effects=abilities.EFFECTS,
    may_cast=by_hand.may_cast,
    names_dice=True,
    sums=abilities.SUMS,
    bonus_types=MODIFIER_TYPES,
    facts={"statistic": (*STATISTICS, "escape"), "item": str, "off_guard": int},
)
