"""Starting or ending a condition as the GM or an ability says, with all its terms."""

from typing import TYPE_CHECKING, Any, cast

from msgspec.structs import replace

from ... import events
from ...events.commands import Condition
from ...events.event_types import Origin, Terms, Until
from ...events.refusal import Misuse, Refusal
from ...projections.state import Combatant
from ...projections.status import ConditionTerms, conditions_in_words, terms_of
from ..commands.declarations import die_of
from ..commands.name_matching import NEAR_MISS, exact, nearest, suggestion
from .scene import Scene

if TYPE_CHECKING:
    from .system import System

__all__: list[str] = ["afflict"]


def afflict(
    scene: Scene[Any],
    who: Combatant,
    command: Condition,
    terms: Terms = (),
    *,
    stacks: bool = False,
    sourced: bool = False,
) -> None:
    """Start or end a condition as the GM says. `terms` are those of the game's own flags.

    One that `stacks` is a further source, and replaces none. One that is `sourced` remembers who imposed it.
    """
    name, counts_turns = command.name, command.rounds and command.until
    gained = events.ConditionGained(
        who.id,
        name,
        None if counts_turns else command.rounds,
        command.attack or 0,
        command.defence or 0,
        level=command.level,
        until=cast(Until, command.until),
        of=command.until and command.of and scene[command.of].id,
        secret=command.secret,
        damage=command.damage,
        heal=command.heal,
        terms=terms,
        turns=(counts_turns and command.rounds) or 1,
        origin=None if command.end else _origin(scene, command, terms, sourced=sourced),
    )
    has_terms = gained != events.ConditionGained(who.id, name) or (command.attack, command.defence) != (None, None)
    if command.end:
        if has_terms or command.of or command.ends or command.until_save or command.during:
            raise Misuse("--end takes no level, and no flag for how long it lasts or what it does.", "Leave them out.")
        if name not in who.conditions:
            raise Refusal(f"{who.name} is not {name}.", suggestion(name, who.conditions))
        scene.end(who, name)
        return
    if command.of and not (command.until or gained.origin):
        raise Misuse("--of goes with --until or --while.", "Add --until start or --until end.", field="of")
    if command.damage and command.heal:
        raise Misuse("--damage and --heal do not go together.", "Make them two conditions.", field="heal")
    if "dead" in who.conditions and name != "dead":
        scene.forbid("target-dead", f"{who.name} is dead.", "Name someone else.")
    known, old = scene.system.conditions, who.conditions.get(name)
    if old and old.secret and not command.secret:
        scene.forbid("secret", f"{who.name} is {name} in secret, and this would tell the players.", "Add --secret.")
    if old and stacks:
        scene.record(replace(gained, stacks=True))
        return
    if old and scene.acting:  # as a new spell takes the place of the one that was concentrated on
        scene.end_those_kept_up(who, name)
    if impose := known.get(name):
        impose(scene, who)
    elif (
        not old
        and name not in known
        and not gained.origin
        and (near := nearest(name, [*known, *scene.rules.book.conditions], NEAR_MISS))
    ):
        scene.warn(f"The rulebook knows {near[0]}, but not {name}, which has no effect of its own.")
    if has_terms or not impose:
        scene.record(gained)
        if old and old != who.conditions[name]:
            was = terms_of(scene.state, old)
            words = conditions_in_words(
                {name: old.level}, {name: was} if was != ConditionTerms() else {}, scene.system.wording
            )
            scene.remark(f"It replaces {words[0]}.")


def _origin(scene: Scene[Any], command: Condition, terms: Terms, *, sourced: bool) -> Origin | None:
    """Kept only where it matters: for a condition that is data, or that something besides time ends.

    One that the GM gives its own modifiers is not taken for the library's.
    """
    has_modifiers = command.attack or command.defence or any(type(size) is int for _, size in terms)
    if has_modifiers and not scene.acting and not sourced:
        data = scene.grammar.ability(scene.state, "conditions", command.name)
    else:
        data = scene.stored("conditions", command.name)
    if not (sourced or data or command.ends or command.until_save or command.during):
        return None
    source = scene[command.of].id if command.of else scene.effect_source
    if command.ends == "roll" and not (data and any(part.on for part in (data, *data.also))):
        raise Misuse(f"{command.name} adds to no roll by the rulebook.", "Leave out --ends.", field="ends")
    if command.until_save:
        check_repeated_save(scene.system, command.until_save)
    during = command.during and exact(command.during, scene[source].conditions if source else ())
    if during is None:
        cause = f"{scene[source].name} is not {command.during}." if source else "--while needs --of."
        raise Refusal(cause, "--of names the one whose condition keeps it up.", field="during")
    if data and data.says and (data.is_action or not scene.acting):
        scene.remark(f"{command.name}: {data.says}")
    ability = scene.acting.name if scene.acting else die_of(command.name)
    return Origin(source, ability, command.ends, command.until_save, during, scene.acting.slot if scene.acting else 0)


def check_repeated_save(system: "System[Any]", text: str) -> None:
    if "save" not in system.rolls:
        raise Misuse(f"{system.wording.game} has no saves.", "Leave out --until-save.", field="until_save")
    system.rolls["save"].read(text)
    if not text[-1].isdigit():
        raise Misuse("--until-save needs its DC.", f'Write it like "{text} 15".', field="until_save")
