"""What is on the sheets, and had no part in the simulated fights."""

from collections.abc import Container, Iterator

from msgspec import Struct

from ...projections.state import Combatant
from ..commands.name_matching import exact
from ..commands.verbs import GM_KEY
from ..kit.uses import slots_of
from .choices import Chooser
from .effects import Plight
from .options import NEEDS_GM, Option

PLIGHTS: tuple[Plight, ...] = ("hurt", "dying", "dead")


class LeftOut(Struct, frozen=True):
    who: str
    ability: str


def not_played(chooser: Chooser, who: Combatant, used: Container[str]) -> Iterator[tuple[LeftOut, bool]]:
    """Each with whether it could have been, if its moment had come or it had seemed worth using."""
    names = list(dict.fromkeys(who.abilities))
    for name in [name for name in names if name not in used]:
        yield LeftOut(who.name, name), _can_be_played(chooser, who, name)
    for title in dict.fromkeys([entry.partition(": ")[0] for entry in who.listed(GM_KEY.name)]):
        whole = title.partition(" (")[0]
        if not (name := exact(whole, names)):
            yield LeftOut(who.name, title), False
        elif name in used:
            yield LeftOut(who.name, f"part of {whole}"), False
    yield from ((LeftOut(who.name, name), False) for name in chooser.trials.rules.system.never_simulated(who))


def _can_be_played(chooser: Chooser, who: Combatant, name: str) -> bool:
    trials = chooser.trials
    written = trials.rules.grammar.ability(trials.rested, "abilities", name, who)
    if not written or NEEDS_GM in written.traits:
        return False
    if not written.is_action:
        return any(part.add or part.do or part.roll for part in (written, *written.also))
    options = trials.options_with_slots(who.id)
    return any(_does_something(chooser, each) for each in options if name in (each.name, *each.pools))


def _does_something(chooser: Chooser, option: Option) -> bool:
    who, everyone, effects = option.command.who, chooser.trials.rested.combatants, chooser.effects
    if not option.targets:
        return bool(effects.of_option(option, who, "hurt"))
    if option.may_harm and any(effects.of_option(option, foe, "whole") for foe in chooser.trials.foes_of(who)):
        return True
    allies = [id for id, each in everyone.items() if each.side == everyone[who].side and option.may_help]
    return any(effects.of_option(option, ally, plight) for ally in allies for plight in PLIGHTS)


def casts_without_slots(chooser: Chooser, who: Combatant, used: Container[str]) -> list[str]:
    """The spells that they cast as often as they liked, since their sheet has no slots to spend."""
    options = [] if slots_of(who) else chooser.trials.options(who.id)
    return [each.name for each in options if each.takes_slot and not each.pools and each.name in used]
