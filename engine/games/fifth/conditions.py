"""Starting and ending conditions, and concentration, which keeps some of them up."""

from collections.abc import Callable

from msgspec.structs import replace

from ... import kit
from ...kit import Combatant, ConditionGained, Held, Misuse, Terms
from ..d20.wounds import start_dying
from .defences import is_immune
from .rolls import saves, saves_as_told
from .stats import INCAPACITATING, Scene, is_incapacitated

CONCENTRATING = "concentrating"
HELD = ("grappled", "restrained")
ENDS = {**dict.fromkeys(INCAPACITATING, (CONCENTRATING, "dodging", "rage")), **dict.fromkeys(HELD, ("dodging",))}
"""The conditions that each of these ends."""
ROUNDS_A_MINUTE = 10
DEADLY_EXHAUSTION = 6
ESCAPE, EACH_TURN, ELSE, LASTS, SPELL = "escape DC", "each turn", "else", "lasts", "on"
"""The terms that a condition may have."""


class Condition(kit.Condition, frozen=True):
    save: str = ""
    dc: int | None = None
    advantage: bool = False
    disadvantage: bool = False
    minutes: int | None = None
    hours: int | None = None
    escape: int | None = None
    each_turn: str = ""
    otherwise: str = ""


def condition(scene: Scene, command: Condition) -> None:
    who, name = scene[command.target], command.name
    _check_words(command)
    if scene.acting and (name not in who.conditions if command.end else who.gone):
        return
    if command.end:
        kit.afflict(scene, who, command, _terms(command))
    elif _takes_hold(scene, who, command):
        _impose(scene, who, _with_its_end(scene, who, command))


def _check_words(command: Condition) -> None:
    if bool(command.save) != (command.dc is not None) or (command.save and command.end):
        raise Misuse("--save and --dc go together, and start a condition.", "Give both, or neither.", field="save")
    if command.otherwise and not command.until_save:
        raise Misuse("--else goes with --until-save.", 'Add --until-save "con 12".', field="otherwise")
    if sum(map(bool, (command.minutes, command.hours, command.rounds or command.until))) > 1:
        raise Misuse("--minutes and --hours each say all of how long it lasts.", "Give just one.", field="minutes")


def _takes_hold(scene: Scene, who: Combatant, command: Condition) -> bool:
    if is_immune(scene, who, command.name):
        if scene.acting or command.save or len(scene.command.all_targets) > 1:
            _tell_of_immunity(scene, who, command.name)
            return False
        scene.forbid("immune", f"{who.name} is immune to being {command.name}.")
    if command.save and command.dc is not None and saves_as_told(scene, who, command.save, command.dc):
        scene.record(kit.Fact("saved", "{who} saves.", who.id, seen="party" if command.secret else "all"))
        return False
    return True


def _terms(command: Condition) -> Terms:
    hours = command.hours and f"{command.hours} h"
    given = {ESCAPE: command.escape, EACH_TURN: command.each_turn, ELSE: command.otherwise, LASTS: hours}
    return tuple([(term, str(value)) for term, value in given.items() if value])


def _with_its_end(scene: Scene, who: Combatant, command: Condition) -> Condition:
    """A minute ends as its maker's turn starts. What lasts so long by a spell of concentration is tied to that."""
    if (command.minutes or command.hours) and _needs_concentration(scene):
        command = replace(command, during=command.during or CONCENTRATING)
    if command.minutes:
        maker = command.of or scene.effect_source or scene.state.turn or who.id
        command = replace(command, rounds=command.minutes * ROUNDS_A_MINUTE, until="start", of=maker)
    return command


def _needs_concentration(scene: Scene) -> bool:
    """Whether the ability at work does, as it is cast or as it is used again."""
    caster = scene.state.combatants.get(scene.effect_source)
    if not scene.acting or not caster:
        return False
    kept_up = dict(caster.conditions.get(CONCENTRATING, Held()).terms).get(SPELL)
    return "concentration" in scene.acting.written.cost or kept_up == scene.acting.name


def _impose(scene: Scene, who: Combatant, command: Condition) -> None:
    name, source = command.name, command.of or scene.effect_source
    if command.during == CONCENTRATING and source and not _concentrates(scene, scene[source], name):
        return
    if scene.acting and command.during and source and command.during not in scene[source].conditions:
        return
    ability = scene.acting.name if scene.acting else ""
    has_source = bool(command.each_turn) or (bool(source) and name in ("grappled", "charmed", ability))
    if name == "exhaustion":
        command = replace(command, level=command.level or 1)
    stacks = not command.level and name not in ("dead", "dying", CONCENTRATING)
    kit.afflict(scene, who, command, _terms(command), stacks=stacks, sourced=has_source)
    _follow(scene, who, name)


def impose(scene: Scene, who: Combatant, name: str, **terms: str | int) -> None:
    """As a rule does. `terms` are fields of the command."""
    if who.gone:
        return
    if is_immune(scene, who, name):
        _tell_of_immunity(scene, who, name)
    else:
        _impose(scene, who, replace(Condition(who.id, name), **terms))


def _tell_of_immunity(scene: Scene, who: Combatant, name: str) -> None:
    scene.record(kit.Fact("immune", "{who} cannot be {detail}.", who.id, detail=name, seen="party"))


def _follow(scene: Scene, who: Combatant, name: str) -> None:
    scene.end(who, *[ended for held in who.conditions for ended in ENDS.get(held, ())])
    if name == "unconscious" and not is_immune(scene, who, "prone"):
        _for_good(scene, who, "prone", kit.knock_prone)
    if name == "exhaustion" and who.level(name) >= DEADLY_EXHAUSTION:
        kit.kill(scene, who)


def knock_out(scene: Scene, who: Combatant) -> None:
    _for_good(scene, who, "unconscious", kit.knock_out)
    _follow(scene, who, "unconscious")


def _for_good(scene: Scene, who: Combatant, name: str, start: Callable[[Scene, Combatant], bool]) -> None:
    """With no end of its own, even if they have it for a while already, as one who is asleep does."""
    if not start(scene, who) and Held() not in who.conditions[name].instances:
        scene.record(ConditionGained(who.id, name, stacks=True))


def worsen(scene: Scene, who: Combatant, name: str, held: Held) -> None:
    """After a failed save, one that has an `else` gives way to that, for the rest of its time."""
    terms = dict(held.terms)
    if (worse := str(terms.pop(ELSE, ""))) and held.origin:
        scene.end_source(who, name, held)
        if not is_immune(scene, who, worse):
            rest = replace(held, terms=tuple(terms.items()), origin=replace(held.origin, save=""))
            scene.record(replace(kit.gaining(scene.state, who.id, worse, rest), level=None, stacks=True))
            _follow(scene, who, worse)


def _concentrates(scene: Scene, caster: Combatant, spell: str) -> bool:
    """It starts with the first thing that it keeps up."""
    if CONCENTRATING not in caster.conditions and not is_incapacitated(caster):
        terms = ((SPELL, scene.acting.name if scene.acting else spell),)
        scene.record(ConditionGained(caster.id, CONCENTRATING, terms=terms))
    return CONCENTRATING in caster.conditions


def check_concentration(scene: Scene, who: Combatant, blow: int) -> None:
    end_what_is_over(scene)
    dc = min(30, max(10, blow // 2))
    if CONCENTRATING in who.conditions and not saves(scene, who, "con", dc, "concentration", concentration=True):
        scene.end(who, CONCENTRATING)


def end_what_is_over(scene: Scene) -> None:
    """A hold whose holder is incapacitated or gone, and concentration on a spell of which nothing is left."""
    everyone = scene.state.combatants

    def is_let_go(name: str, held: Held) -> bool:
        holder = everyone.get(held.source)
        return name == "grappled" and bool(held.source) and (not holder or holder.left or is_incapacitated(holder))

    afflicted = [who for who in everyone.values() if who.conditions]
    for who in afflicted:
        if "grappled" in who.conditions:
            scene.end_where(who, is_let_go)
    if concentrating := [who for who in afflicted if CONCENTRATING in who.conditions]:
        origins = [held.origin for who in afflicted for _, held in who.instances() if held.origin]
        casters = {origin.source for origin in origins if origin.during == CONCENTRATING}
        for who in concentrating:
            if who.id not in casters:
                scene.end_where(who, lambda name, held: name == CONCENTRATING and SPELL in dict(held.terms))


CONDITIONS: dict[str, Callable[[Scene, Combatant], object] | None] = {
    **dict.fromkeys(("blinded", "charmed", "deafened", "exhaustion", "frightened", "invisible", "poisoned")),
    **dict.fromkeys((*HELD, *INCAPACITATING, "dodging", CONCENTRATING)),
    "prone": kit.knock_prone,
    "unconscious": knock_out,
    "dying": start_dying,
    "dead": kit.kill,
}
