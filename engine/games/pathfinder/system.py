"""Pathfinder, as the core sees it."""

from collections.abc import Callable

from ...kit import Combatant, Heal, Leave, Next, Roster, System, Upload, Wording
from . import dying, sheet, turn
from .actions import (
    act,
    answers,
    bash,
    cast,
    check,
    condition,
    damage,
    delay,
    demoralize,
    disarm,
    drop,
    escape,
    grapple,
    heal,
    raise_shield,
    ready,
    shove,
    stand,
    strike,
    strike_flags,
    trip,
)
from .conditions import CANNOT_ACT, LEVELLED, lay_prone
from .damage import DAMAGE_DICE
from .dying import HP, TEMP
from .holds import HELD, end_holds, forget_holds
from .persistent import PERSISTENT
from .reactions import DELAYING
from .shields import RAISED
from .statistics import LEAVE_OFF_GUARD
from .tables import Scene, ShieldRow, Tables, WeaponRow
from .tactics import TACTICS
from .traits import PRECISION, TYPES

CONDITIONS: dict[str, Callable[[Scene, Combatant], None] | None] = {
    **dict.fromkeys((*LEVELLED, *LEAVE_OFF_GUARD, *strike.HARD_TO_SEE, *strike.HARD_OF_SIGHT)),
    **dict.fromkeys(("flat-footed", "fatigued", "quickened", RAISED)),
    **dict.fromkeys(PERSISTENT + kind for kind in sorted(TYPES - {PRECISION})),
    "prone": lay_prone,
    "unconscious": dying.knock_out,
    "dying": dying.knock_out,
    "dead": dying.die,
}
OUTLAST_A_REST = ("doomed", "drained", "dead")
PHRASES = {
    RAISED: ("raises a shield", "lowers the shield"),
    DELAYING: ("delays", "ends the delay"),
    "persistent": ("suffers persistent {} damage", "is rid of the persistent {} damage"),
}


def _read_file(tables: Tables, file: Upload) -> Roster | None:
    from .files.kinds import read_file

    return read_file(tables, file)


def _before_action(scene: Scene) -> None:
    command = scene.command
    if isinstance(command, Leave) and not command.back:
        end_holds(scene, lambda hold: hold.holder in command.targets)
    elif isinstance(command, Next) and command.target:
        who = scene[command.target]
        if DELAYING in who.conditions and not who.gone:
            delay.return_to_the_order(scene, who)


def _condition_ended(scene: Scene, who: Combatant, name: str) -> None:
    if name == "dying":
        dying.stop_dying(scene, who)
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
    tables=Tables,
    rows={"shield": ("shields", ShieldRow), "weapon": ("weapons", WeaponRow)},
    catalogue=sheet.catalogue,
    read_file=_read_file,
    tactics=TACTICS,
    damage_types=tuple(TYPES),
    keys=sheet.KEYS,
    equip=sheet.equip,
    keys_of=sheet.keys_of,
    figures=sheet.figures,
    deeds={
        strike_flags.Strike: strike.DEED,
        bash.Bash: bash.DEED,
        raise_shield.Raise: raise_shield.DEED,
        trip.Trip: trip.DEED,
        shove.Shove: shove.DEED,
        grapple.Grapple: grapple.DEED,
        disarm.Disarm: disarm.DEED,
        escape.Escape: escape.DEED,
        demoralize.Demoralize: demoralize.DEED,
        check.AnyCheck: check.DEED,
        cast.Cast: cast.DEED,
        act.Act: act.DEED,
        stand.Stand: stand.DEED,
        ready.Ready: ready.DEED,
        drop.Drop: drop.DEED,
        delay.Delay: delay.DEED,
        damage.Damage: damage.DEED,
        Heal: heal.DEED,
        condition.Condition: condition.DEED,
    },
    before_action=_before_action,
    reactions=answers.to_weigh,
    players_flags=("--type", "--thrown", "--nonlethal", "--two-handed"),
    sums_dice=True,
    one_roll=(*DAMAGE_DICE, "deadly", "fatal"),
    idle_dice=("init",),
    conditions=CONDITIONS,
    barring=CANNOT_ACT,
    condition_ended=_condition_ended,
    hit=damage.hit,
    settle=dying.settle,
    hit_dice={"save": 20},
    initiative=turn.initiative,
    initiative_keys=("perception",),
    join=turn.roll_initiative,
    join_dice={"init": 20},
    allowance=turn.allowance,
    extra_actions=turn.extra_actions,
    start_turn=turn.start_turn,
    end_turn=turn.end_turn,
    turn_dice={"recovery": 20, "persistent-TYPE": 0, "flat-TYPE": 20},
    keeps_turns=True,
    end_encounter=_end_encounter,
    rest=_rest,
)
