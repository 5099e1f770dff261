"""What is on the sheets, and had no part in the simulated fights."""

from collections.abc import Container, Iterable, Iterator

from msgspec import Struct

from ...events.ability import Ability
from ...projections.state import Combatant
from ...projections.text import listed
from ..commands.name_matching import exact
from ..commands.verbs import GM_KEY
from ..kit.traits import NEEDS_GM
from ..kit.uses import slots_of
from .choices import Chooser
from .options import Option
from .trials import TargetState

LEFT_TO_GM = "the GM's"
"""How the `says` of a built-in ability marks what it does not do."""
ALLY_STATES: tuple[TargetState, ...] = ("hurt", "dying", "dead")


class LeftOut(Struct, frozen=True):
    who: str
    ability: str


class Omissions(Struct):
    """Of all that was `left_out`, some was only `passed_over`: its moment never came, or it never seemed worth using.

    Of what was played, some was played only `in_part`, as the rest of it is the GM's.
    """

    left_out: list[LeftOut] = []
    passed_over: list[LeftOut] = []
    in_part: list[LeftOut] = []
    warnings: list[str] = []


def omissions_of(chooser: Chooser, everyone: Iterable[Combatant], used: Container[tuple[str, str]]) -> Omissions:
    """`used` has the owner's id and the name of each ability that ever was."""
    found, rules, rested = Omissions(), chooser.trials.rules, chooser.trials.rested
    for who in everyone:
        titles = [entry.partition(": ")[0] for entry in who.listed(GM_KEY.name)]
        for_the_gm = {title: exact(title.partition(" (")[0], who.abilities) for title in titles}
        for name in dict.fromkeys(who.abilities):
            written, each = rules.grammar.ability(rested, "abilities", name, who), LeftOut(who.name, name)
            if (who.id, name) not in used:
                found.left_out.append(each)
                if written and _can_be_played(chooser, who, name, written):
                    found.passed_over.append(each)
            elif name in for_the_gm.values() or (written and LEFT_TO_GM in written.says):
                found.in_part.append(each)
        others = [*[title for title, name in for_the_gm.items() if not name], *rules.system.never_simulated(who)]
        found.left_out += [LeftOut(who.name, title) for title in others]
        found.warnings += _casting_without_slots(chooser, who, used)
    names = dict.fromkeys([each.ability for each in found.left_out])
    found.warnings += [
        f"{name} has no cost, so nothing says when it would be used."
        for name in names
        if (own := rules.book.abilities.get(name))
        and own.is_action
        and (own.do or own.roll)
        and not (own.cost or own.period)
    ]
    return found


def _can_be_played(chooser: Chooser, who: Combatant, name: str, written: Ability) -> bool:
    if NEEDS_GM in written.traits:
        return False
    if not written.is_action:
        return any(part.add or part.do or part.roll for part in (written, *written.also))
    options = chooser.trials.all_options(who.id)
    return any(_does_something(chooser, each) for each in options if name in (each.name, *each.pools))


def _does_something(chooser: Chooser, option: Option) -> bool:
    who, everyone, effects = option.command.who, chooser.trials.rested.combatants, chooser.effects
    if not option.targets:
        return bool(effects.of_option(option, who, "hurt"))
    if option.may_harm and any(effects.of_option(option, foe, "whole") for foe in chooser.trials.usual_foes(who)):
        return True
    allies = [id for id, each in everyone.items() if each.side == everyone[who].side and option.may_help]
    return any(effects.of_option(option, ally, target_state) for ally in allies for target_state in ALLY_STATES)


def _casting_without_slots(chooser: Chooser, who: Combatant, used: Container[tuple[str, str]]) -> Iterator[str]:
    options = [] if slots_of(who) else chooser.trials.options(who.id)
    if spells := [each.name for each in options if each.takes_slot and not each.pools and (who.id, each.name) in used]:
        yield f"{who.name} has no spell slots to spend, and so cast {listed(spells)} without limit. `set` gives some."
