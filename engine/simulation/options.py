"""The ways in which someone could use the actions on their sheet: an ability, at a slot, on so many targets."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, cast

from msgspec import Struct
from msgspec.structs import replace

from ...events.commands import Act, Cast, FactValue
from ...events.event_types import Origin
from ...projections.state import Combatant, Held
from ..commands.abilities import actions_of, is_a_spell
from ..commands.name_matching import exact
from ..commands.notation import number
from ..kit.abilities.actions import AGAIN, needs_target, without_casting
from ..kit.abilities.compiled import Compiled
from ..kit.abilities.costs import ACTION, actions_taken, costs_of, lowest_slot, spends_a_slot
from ..kit.abilities.summary import UNKNOWABLE
from ..kit.abilities.variables import Context, context_in
from ..kit.scene import Scene
from ..kit.traits import NEEDS_GM, ONLY_AT, USED_UP
from ..kit.uses import SLOT, slots_of

BACK_SOON = ("turn", "own-turn", "round", "recharge")


class Option(Struct, eq=False):
    """`command` has no targets yet, and is `aimed` at up to so many `targets`; with 0, it is for its owner alone.

    It is tried at this `slot`, and its own `level` is the least. It spends `pools`, and the first that is left of the
    `slots`; it is `scarce` if those do not soon come back. Where its owner chooses how much to spend, `sized` has the
    command's field for that, and the pool.

    A spell that is kept up has an option to use it `again`, which `needs` that spell's condition.
    """

    ability: Compiled
    command: Act | Cast
    level: int
    slot: int
    facts: Mapping[str, FactValue]
    targets: int
    actions: int = 0
    pools: dict[str, int] = {}
    slots: tuple[int, ...] = ()
    scarce: bool = False
    sized: tuple[str, str] | None = None
    ends: tuple[str, ...] = ()
    only_at: tuple[str, ...] = ()
    between_turns: bool = False
    again: "Option | None" = None
    needs: dict[str, Held] = {}

    @property
    def name(self) -> str:
        return self.ability.name

    @property
    def takes_slot(self) -> bool:
        return spends_a_slot(self.ability, self.slot)

    @property
    def is_at_will(self) -> bool:
        return bool(self.actions) and not (self.pools or self.scarce or self.needs)

    @property
    def is_used_up(self) -> bool:
        return USED_UP in self.ability.written.traits

    @property
    def is_an_area(self) -> bool:
        return "area" in self.ability.written.traits and not self.ability.written.targets

    @property
    def allows_a_save(self) -> bool:
        roll = self.ability.written.roll
        return roll is not None and roll[0] == "save"

    @property
    def may_harm(self) -> bool:
        """One that is for its owner, unless another is named, is for an ally."""
        return self.ability.written.at != "owner"

    @property
    def may_help(self) -> bool:
        """Nobody attacks an ally, or makes one save."""
        roll = self.ability.written.roll
        return not roll or roll[0] not in ("attack", "save")

    def aimed(self, targets: Sequence[str]) -> Act | Cast:
        if not self.targets or not targets:
            return self.command
        if isinstance(self.command, Cast):
            return replace(self.command, target=targets[0], others=tuple(targets[1:]))
        return replace(self.command, targets=tuple(targets))

    def context(self, scene: Scene[Any], target: str = "") -> Context:
        who = self.command.who
        return replace(context_in(scene, who, target, who), slot=self.slot, facts=self.facts)

    def is_affordable(self, who: Combatant) -> bool:
        """Whether they can pay for it, without ending anything that they are keeping up."""
        pools, conditions = who.pools, who.conditions
        if self.needs:
            return self.name in conditions
        if (self.again and self.name in conditions) or any(name in conditions for name in self.ends):
            return False
        if self.slots and not self.slot_left(who):
            return False
        return all(name not in pools or pools[name].now >= size for name, size in self.pools.items())

    def slot_left(self, who: Combatant) -> int:
        return next((level for level in self.slots if who.pools[f"{SLOT}{level}"].now), 0)

    def is_allowed(self, scene: Scene[Any], target: str) -> bool:
        if self.only_at and target and scene[target].conditions.keys().isdisjoint(self.only_at):
            return False
        if not (test := self.ability.parts[0].step.test):
            return True
        with suppress(*UNKNOWABLE):
            return test.holds(replace(self.context(scene, target), facts={**self.facts, **self.aimed([target]).facts}))
        return False

    def fits_the_turn(self, scene: Scene[Any]) -> bool:
        """It must also take its own actions, so that a second ability does not ride on one Multiattack."""
        context = replace(self.context(scene), slot=0 if self.needs else self.slot)
        with suppress(*UNKNOWABLE):
            return actions_taken(scene, self.ability, context) == self.actions
        return False


def options_of(scene: Scene[Any], who: Combatant, area: int) -> Iterator[Option]:
    """The scene is at the start of their turn, with nothing spent."""
    for name, written in actions_of(scene.grammar, scene.state, who).items():
        if written.is_left_to_gm or NEEDS_GM in written.traits or not (written.cost or written.period):
            continue
        ability = scene.ability(name, who)
        assert ability
        with suppress(*UNKNOWABLE):
            usual = _usual(scene, who, ability)
            if _is_for_a_turn(scene, usual):
                yield from _completed(scene, _by_slot(usual, who), area)


def _usual(scene: Scene[Any], who: Combatant, ability: Compiled) -> Option:
    """At its own level."""
    name, kind = ability.name, Cast if is_a_spell(who, ability.name, ability.written) else Act
    command = cast(Act | Cast, scene.grammar.typed(kind(who.id, name, ability=name)))
    option = Option(ability, command, 0, 0, command.facts | {"again": False}, 0)
    if field := min(ability.cost.names & {*command.__struct_fields__} - {SLOT, *command.facts}, default=""):
        option = _at_its_largest(scene, option, field)
    level = lowest_slot(scene, ability, option.context(scene))
    return replace(option, level=level, slot=level)


def _at_its_largest(scene: Scene[Any], option: Option, field: str) -> Option:
    """For one whose cost is as many points of a pool as this field of its command says."""

    def spending(points: int) -> Option:
        command = replace(option.command, **{field: points})
        return replace(option, command=command, facts={**option.facts, **command.facts})

    pools, one, two = scene[option.command.who].pools, _costs(scene, spending(1)), _costs(scene, spending(2))
    pool = next((exact(what, pools) for what in one if one[what] != two[what]), None)
    return replace(spending(pools[pool].max), sized=(field, pool)) if pool else spending(1)


def _costs(scene: Scene[Any], option: Option) -> dict[str, int]:
    return costs_of(scene, option.ability, option.context(scene))


def _is_for_a_turn(scene: Scene[Any], option: Option) -> bool:
    """A reaction needs a moment, and an action does not say which."""
    return _costs(scene, option).keys().isdisjoint(("reaction", *scene.system.slow_costs))


def _by_slot(usual: Option, who: Combatant) -> list[Option]:
    """One for each level of slot that would make a difference."""
    if not usual.takes_slot or not slots_of(who):
        return [replace(usual, scarce=usual.takes_slot)]
    ability, levels = usual.ability, [level for level, left in slots_of(who).items() if level >= usual.level and left]
    if ability.grows or SLOT in ability.targets.names | ability.shots.names:
        return [replace(usual, slot=level, slots=(level,), scarce=True) for level in levels]
    return [replace(usual, slot=level, slots=tuple(levels), scarce=True) for level in levels[:1]]


def _completed(scene: Scene[Any], options: list[Option], area: int) -> Iterator[Option]:
    """Each with its targets and its costs; and then the first as it is used again."""
    for option in options:
        option.targets = _targets(scene, option, area)
        option.only_at = option.ability.written.traits_after(ONLY_AT)
        _read_costs(scene, option)
        if costs := option.ability.written.traits_after(AGAIN):
            option.again = _again(scene, option, costs[0])
        yield option
    yield from [option.again for option in options[:1] if option.again]


def _targets(scene: Scene[Any], option: Option, area: int) -> int:
    ability = option.ability
    if ability.written.targets:
        return number(ability.targets.text(option.context(scene)), "Its targets", 1)
    if not needs_target(scene, ability):
        return 0
    return area if option.is_an_area else 1


def _read_costs(scene: Scene[Any], option: Option) -> None:
    system, who, ability = scene.system, scene[option.command.who], option.ability
    costs = _costs(scene, option)
    pools = {what: size for what, size in costs.items() if what not in (SLOT, *system.all_costs)}
    option.pools = {exact(what, who.pools) or what: size for what, size in pools.items()}
    if option.sized:
        option.pools[option.sized[1]] = 1
    for pool in option.pools.keys() & system.wording.vital:
        option.pools[pool] += 1  # Nobody pays with their last point.
    if ability.written.period and ability.name not in pools:
        option.pools[ability.name] = 1
    option.ends = tuple([condition for cost, condition in system.ending_costs.items() if cost in costs])
    option.between_turns = not costs.keys().isdisjoint(system.between_turn_pools)
    option.scarce |= not all(_comes_back_soon(scene, who, pool) for pool in option.pools)
    option.actions = costs.get(ACTION, 0)


def _comes_back_soon(scene: Scene[Any], who: Combatant, pool: str) -> bool:
    ability = scene.grammar.ability(scene.state, "abilities", pool, who) or scene.rules.book.rules.get(pool)
    return pool in scene.system.between_turn_pools or bool(ability and ability.period in BACK_SOON)


def _again(scene: Scene[Any], first: Option, cost: str) -> Option:
    who, name = first.command.who, first.name
    command = cast(Act, scene.grammar.typed(Act(who, name, ability=name)))
    ability = without_casting(scene, first.ability, cost)
    again = Option(ability, command, first.level, first.slot, {**first.facts, "again": True}, first.targets)
    again.needs = {name: Held(origin=Origin(who, name, slot=first.slot))}
    _read_costs(scene, again)
    return again
