"""The actions that aim at nobody: `raise`, `stand`, `ready`, `drop`, `act` and `check`."""

import re

from msgspec.structs import replace

from ... import kit
from ...kit import (
    ACTOR,
    Combatant,
    Command,
    Deed,
    Fact,
    Item,
    Misuse,
    Refusal,
    Verb,
    Word,
    option,
    require_able,
    switch,
)
from . import turns
from .checks import DEGREES, degree, passes_flat, roll_check, typed_mods
from .conditions import GRABBED, HELD, RESTRAINED
from .reactions import has_feat, require_reaction, spend_reaction
from .shields import RAISED, let_fall, raise_shield, require_shield
from .stats import STATISTICS, base, dc_of, modifiers_to, title
from .strikes import as_held, has_loose_grip, held_item, set_grip
from .tables import Scene
from .turns import COST, REROLL, Attempt, begin_action, forbid_while


class Raise(Command, frozen=True):
    who: str
    actions: int | None = None


def raise_a_shield(scene: Scene, command: Raise) -> None:
    require_shield(scene[command.who])
    raise_shield(scene, who := begin_action(scene, command))
    if who.in_party and not has_feat(who, "shield-block"):
        scene.remark(f"{who.name} lacks the feat shield-block, so no block will be offered")


RAISE = Deed(
    raise_a_shield,
    (COST,),
    verb=Verb("raise", "Fight", "Raise a shield, until the next turn starts.", "raise Ilsa", args=(ACTOR,)),
)


class Stand(kit.Stand, frozen=True):
    actions: int | None = None


def stand(scene: Scene, command: Stand) -> None:
    who = begin_action(scene, command)
    kit.require_down(who, "prone")
    forbid_while(scene, who, *HELD)
    scene.end(who, "prone")


STAND = kit.Deed(stand, (COST,))


WHILE_GRABBED = 5


class Ready(kit.Ready, frozen=True):
    actions: int | None = None
    reroll: bool = False


def ready(scene: Scene, command: Ready) -> None:
    who = begin_action(scene, command)
    forbid_while(scene, who, RESTRAINED)
    id = as_held(who, who.items[command.item]).id if command.item in who.items else command.item
    loose = _held_loosely(scene, who, id)
    owner, item = (who, loose) if loose else kit.within_reach(scene, who, id, even_broken=True)
    if GRABBED in who.conditions and not passes_flat(scene, who, "flat", WHILE_GRABBED, GRABBED, reroll=command.reroll):
        scene.record(kit.Fact("action-lost", "{who} fumbles, and the action is lost.", who.id, seen="all"))
        return
    set_grip(scene, who, item, loose=False)
    if loose:
        scene.record(kit.Fact("firm-grip", "{who} grips the {item} firmly again.", who.id, item=item.id, seen="all"))
        return
    if item.kind == "shield":
        scene.end(who, RAISED)
        kit.put_away(scene, who, "shield")
    kit.take_up(scene, who, owner, item)


def _held_loosely(scene: Scene, who: Combatant, id: str) -> Item | None:
    """A name is bound to what is not yet in hand, such as another's fallen twin, but their own grip comes first."""
    found = scene.state.item(id)
    twins = [item for item in who.holding if found and item.name == found[1].name]
    return next((item for item in twins if has_loose_grip(who, item)), None)


READY = kit.Deed(ready, (REROLL, COST), {"flat": 20})


class Drop(kit.Drop, frozen=True):
    actions: int | None = None


def drop(scene: Scene, command: Drop) -> None:
    who = begin_action(scene, command, 0)
    let_fall(scene, who, held_item(scene, who, command.item))


DROP = kit.Deed(drop, (COST,))


class Act(Command, frozen=True):
    who: str
    text: str
    reaction: bool = False
    actions: int | None = None


def act(scene: Scene, command: Act) -> None:
    who = scene[command.who]
    if not command.reaction:
        turns.begin_action(scene, command)
    elif command.actions is None:
        require_able(scene, who)
        require_reaction(scene, who)
        spend_reaction(scene, who)
    else:
        raise Misuse("A reaction costs no actions.", "Leave out --actions.", field="actions")
    text = "{who} reacts: {detail}" if command.reaction else "{who} acts: {detail}"
    scene.record(Fact("act", text, who.id, detail=command.text.rstrip("."), seen="all", headline=True))


ACT = Deed(
    act,
    (switch("reaction", "It spends the reaction, and no action."), turns.COST),
    verb=Verb(
        "act",
        "Fight",
        "Spend an action on a Stride, or on anything else.",
        "act Ilsa stride",
        args=(ACTOR, Word("text", "text", "TEXT", rest=True)),
    ),
)


DCS_BY_NAME = {title(name).casefold(): name for name in (*STATISTICS, "ac", "dc")}
"""Each DC, by the name in full that `--against` takes."""


class AnyCheck(Attempt, frozen=True):
    who: str
    statistic: str
    text: str = ""
    dc: int | None = None
    against: str = ""


def check(scene: Scene, command: AnyCheck) -> None:
    if (command.dc is None) == (not command.against):
        raise Misuse("check needs one DC.", "Give --dc N, or --against WHO.STAT.", field="dc")
    # One that costs nothing, such as a save, is nobody's action, and leaves the turn where it is.
    who = scene[command.who] if command.actions == 0 else begin_action(scene, command)
    other, _, theirs = command.against.rpartition(".")
    if theirs == "dc" and "dc" not in scene[other].stats:
        raise Refusal(f"{scene[other].name} has no dc.", "Give --dc N.", field="against")

    named = command.statistic in STATISTICS
    what = title(command.statistic) if named else "check"
    text = "{who} rolls " + (what if named else "a check")
    if other:
        text += " against {target}"
    if command.text:
        text += " ({detail})"
    scene.record(Fact("check", text, who.id, other, detail=command.text, seen="all", headline=True))
    bonus = base(who, command.statistic) if named else ("bonus", int(command.statistic))
    modifiers = modifiers_to(who, command.statistic) + typed_mods(scene)
    rolled = roll_check(scene, who, "check", bonus, modifiers, what=what, reroll=command.reroll)
    dc = dc_of(scene, scene[other], DCS_BY_NAME[theirs]) if command.dc is None else command.dc
    scene.conclude(degree(scene, rolled, dc))


def _statistic(text: str) -> str:
    if re.fullmatch("[+-][0-9]{1,3}", text):
        return f"{int(text):+}"
    fitting = [name for name in STATISTICS if text and title(name).casefold().startswith(text.casefold())]
    if len(fitting) != 1:
        raise Refusal(f'"{text}" is not one statistic.', f"Give {', '.join(STATISTICS)}, or a modifier such as +7.")
    return fitting[0]


CHECK_ARGS = (
    replace(ACTOR, optional=False),
    Word("statistic", "text", "STAT|+N", choices=tuple(DCS_BY_NAME)[: len(STATISTICS)], read=_statistic),
    Word("text", "text", "TEXT", optional=True, rest=True, title="what for"),
)
AGAINST = option("against", "stat", "WHO.STAT", "Whose DC, as in Orc.will.", choices=tuple(DCS_BY_NAME))
CHECK = Deed(
    check,
    (option("dc", "number", "N", "The DC."), AGAINST, REROLL, COST),
    {"check": 20},
    ("check",),
    DEGREES,
    Verb("check", "Fight", "Roll any other check.", "check Vex +7 feint --against Orc.perception 9", args=CHECK_ARGS),
)
