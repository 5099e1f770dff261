"""Imposing a condition and changing its level; and the holds that make someone grabbed or restrained."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from ... import kit
from ...kit import Combatant, ConditionGained, Marked
from .defences import is_immune
from .tables import Scene

LEVELLED = (
    "frightened",
    "sickened",
    "clumsy",
    "enfeebled",
    "stupefied",
    "drained",
    "slowed",
    "stunned",
    "dying",
    "wounded",
    "doomed",
)
OVERLAPPING = ("sickened", "clumsy", "enfeebled", "stupefied", "drained", "slowed")
"""Each of several levels of these lasts for its own time, and the highest counts."""
CANNOT_ACT = ("stunned", "paralyzed", "unconscious", "dead")
HELD = GRABBED, RESTRAINED = "grabbed", "restrained"
HOLDS = "holds"
SURE_STRIKE, SHIELD_SPELL = "sure-strike", "shield"
"""The spells of these names leave them on their caster."""
LOSES_EVERY_ACTION = (("loses", "every action"),)
"""The last term of one who is stunned for a time, with no level."""


def spent_condition(spell: str) -> str:
    """While its caster has this, a spell cannot be cast again."""
    return f"no-{spell}-spell"


def can_act(who: Combatant) -> bool:
    return not who.left and who.conditions.keys().isdisjoint(CANNOT_ACT)


def takes_hold(scene: Scene, who: Combatant, condition: str) -> bool:
    """Whether the rules can impose it."""
    if immune := is_immune(who, condition):
        scene.remark(f"{who.name} is immune to {condition}")
    return not immune and "dead" not in who.conditions


def impose(scene: Scene, who: Combatant, condition: str, level: int) -> None:
    """The higher level stays."""
    if who.level(condition) < level and takes_hold(scene, who, condition):
        set_level(scene, who, condition, level)


def put_the_highest_on_top(scene: Scene, who: Combatant, condition: str) -> None:
    """The newest source gives a condition its level, so any that are higher than it are gained again."""
    *earlier, newest = who.conditions[condition].instances
    for held in earlier:
        if held.level > newest.level:
            scene.record(replace(kit.gaining(scene.state, who.id, condition, held), stacks=True))


def knock_prone(scene: Scene, who: Combatant) -> None:
    if takes_hold(scene, who, "prone"):
        kit.knock_prone(scene, who)


def set_level(scene: Scene, who: Combatant, condition: str, level: int) -> None:
    """At 0 it ends. Whatever terms it has, it keeps."""
    held = who.conditions.get(condition)
    if level <= 0:
        scene.end(who, condition)
    elif not held:
        scene.record(ConditionGained(who.id, condition, level=level))
    else:
        gained = kit.gaining(scene.state, who.id, condition, held)
        scene.record(replace(gained, level=level, against="", turns=max(1, gained.turns)))


class Hold(Struct, frozen=True):
    """It lasts to the end of the turn that is number `turn` of the holder's."""

    holder: str
    condition: str
    turn: int


def holds_on(who: Combatant) -> list[Hold]:
    marked = who.mark(HOLDS)
    words = [text.split() for text in marked] if isinstance(marked, tuple) else []
    return [Hold(holder, condition, int(turn)) for holder, condition, turn in words]


def take_hold(scene: Scene, holder: Combatant, who: Combatant, condition: str) -> None:
    others = [hold for hold in holds_on(who) if hold.holder != holder.id]
    _hold(scene, who, [*others, Hold(holder.id, condition, holder.turns + 1)])


def let_go(scene: Scene, holder: Combatant, who: Combatant) -> None:
    _end_on(scene, who, lambda hold: hold.holder == holder.id)


def end_holds(scene: Scene, ends: Callable[[Hold], bool]) -> None:
    for who in scene.state.combatants.values():
        if who.marks.get(HOLDS):
            _end_on(scene, who, ends)


def forget_holds(scene: Scene, who: Combatant) -> None:
    """Once they are free, however that came about."""
    if who.mark(HOLDS) and who.conditions.keys().isdisjoint(HELD):
        scene.record(Marked(who.id, HOLDS, ()))


def _end_on(scene: Scene, who: Combatant, ends: Callable[[Hold], bool]) -> None:
    holds = holds_on(who)
    if (kept := [hold for hold in holds if not ends(hold)]) != holds:
        _hold(scene, who, kept)


def _hold(scene: Scene, who: Combatant, holds: list[Hold]) -> None:
    scene.record(Marked(who.id, HOLDS, tuple([f"{hold.holder} {hold.condition} {hold.turn}" for hold in holds])))
    tightest = max([hold.condition for hold in holds], key=HELD.index, default="")
    if tightest and tightest not in who.conditions:
        scene.record(ConditionGained(who.id, tightest))
    scene.end(who, *[condition for condition in HELD if condition != tightest])
