"""The fold: what each event does to the state."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from .. import events
from ..events.ability import own_name
from ..events.commands import Add, AddMany, Command
from ..events.entries import Action
from ..events.event_types import Event
from .state import NO_TERMS, Combatant, Held, Item, Pool, State

E = TypeVar("E", bound=Event)

CHANGES: dict[type[Event], Callable[[State, Any], None]] = {}
"""Each changes, in place, a state that its caller owns."""

CONDITIONS: dict[type[Event], str] = {
    events.KnockedProne: "prone",
    events.Stunned: "stunned",
    events.FellUnconscious: "unconscious",
    events.Died: "dead",
}


def on(*kinds: type[E]) -> Callable[[Callable[[State, E], None]], Callable[[State, E], None]]:
    def register(change: Callable[[State, E], None]) -> Callable[[State, E], None]:
        CHANGES.update(dict.fromkeys(kinds, change))
        return change

    return register


@on(events.Joined)
def join(state: State, event: events.Joined) -> None:
    state.combatants[event.who] = Combatant(event.who, event.name, event.side, event.hidden, alias=event.alias)
    state.order += (event.who,)


@on(events.Left, events.Returned)
def come_or_go(state: State, event: events.Left | events.Returned) -> None:
    state.combatants[event.who].left = type(event) is events.Left


@on(events.Hidden, events.Revealed)
def hide_or_reveal(state: State, event: events.Hidden | events.Revealed) -> None:
    who = state.combatants[event.who]
    who.hidden = type(event) is events.Hidden
    if not who.hidden:
        who.given_up |= {"hidden"}


@on(events.Renamed)
def rename(state: State, event: events.Renamed) -> None:
    state.combatants[event.who].name = event.name
    state.former_names += (event.was,)


@on(events.Aliased)
def give_alias(state: State, event: events.Aliased) -> None:
    who = state.combatants[event.who]
    who.alias = event.alias
    if not who.alias:
        who.given_up |= {"alias"}


@on(events.Annotated)
def annotate(state: State, event: events.Annotated) -> None:
    state.combatants[event.who].notes = event.notes


@on(events.SideChanged)
def change_side(state: State, event: events.SideChanged) -> None:
    state.combatants[event.who].side = event.side


def _assume(who: Combatant, name: str, assumed: bool) -> None:
    who.assumed = who.assumed | {name} if assumed else who.assumed - {name}


@on(events.StatSet)
def set_stat(state: State, event: events.StatSet) -> None:
    who = state.combatants[event.who]
    who.stats = {**who.stats, event.stat: event.value}
    _assume(who, event.stat, event.assumed)
    if state.moves and event.stat == "init":
        state.moves = tuple([move for move in state.moves if move.who != who.id])


@on(events.Marked)
def mark(state: State, event: events.Marked) -> None:
    who = state.combatants[event.who]
    if event.for_turn:
        who.turn_marks = {**who.turn_marks, event.mark: event.value}
    else:
        who.marks = {**who.marks, event.mark: event.value}


@on(events.PoolSet)
def set_pool(state: State, event: events.PoolSet) -> None:
    who = state.combatants[event.who]
    who.pools = {**who.pools, event.pool: Pool(event.now, event.max)}
    _assume(who, event.pool, event.assumed)


@on(events.Wounded, events.Tired, events.Healed)
def move_pool(state: State, event: events.Wounded | events.Tired | events.Healed) -> None:
    who = state.combatants[event.who]
    pool = who.pools[event.pool]
    change = event.amount if type(event) is events.Healed else -event.amount
    who.pools = {**who.pools, event.pool: Pool(pool.now + change, pool.max)}


@on(events.UsesRestored)
def restore_uses(state: State, event: events.UsesRestored) -> None:
    who = state.combatants[event.who]
    full = who.pools[event.pool].max
    who.pools = {**who.pools, event.pool: Pool(full, full)}


@on(events.ArmourSet)
def set_armour(state: State, event: events.ArmourSet) -> None:
    who = state.combatants[event.who]
    who.armour, who.armour_name = event.protection, event.name


@on(events.ArmourDamaged)
def damage_armour(state: State, event: events.ArmourDamaged) -> None:
    state.combatants[event.who].armour -= event.amount


@on(events.KnockedProne, events.Stunned, events.FellUnconscious, events.Died)
def suffer(state: State, event: events.KnockedProne | events.Stunned | events.FellUnconscious | events.Died) -> None:
    who = state.combatants[event.who]
    who.conditions = {**who.conditions, CONDITIONS[type(event)]: NO_TERMS}


@on(events.Staggered)
def stagger(state: State, event: events.Staggered) -> None:
    who = state.combatants[event.who]
    held = who.conditions.get("staggered", Held(0))
    who.conditions = {**who.conditions, "staggered": replace(held, level=held.level + event.frames)}


@on(events.ConditionGained)
def gain_condition(state: State, event: events.ConditionGained) -> None:
    who = state.combatants[event.who]
    level = event.level or who.level(event.condition) or 1
    until = None if event.rounds is None else state.round + event.rounds
    held = Held(
        level,
        until,
        event.attack,
        event.defence,
        event.against,
        secret=event.secret,
        damage=event.damage,
        heal=event.heal,
        terms=event.terms,
        origin=event.origin,
    )
    if event.until:
        of = state.combatants[event.of or event.who]
        held = replace(held, edge=event.until, of=of.id, turn=of.turns + event.turns)
    if event.stacks and (old := who.conditions.get(event.condition)):
        held = replace(held, secret=held.secret and old.secret)
        held = replace(held, earlier=tuple([each for each in old.instances if each != held]))
    who.conditions = {**who.conditions, event.condition: held}


def gaining(state: State, who: str, name: str, held: Held) -> events.ConditionGained:
    """The event by which they would hold a condition on just these terms."""
    rounds = None if held.until is None else held.until - state.round
    turns = held.turn - state.combatants[held.of].turns if held.edge else 1
    return events.ConditionGained(
        who, name, rounds, held.attack, held.defence, held.against, held.level, held.edge, held.of, held.secret,
        held.damage, held.heal, held.terms, turns, held.origin,
    )  # fmt: skip


@on(events.SourceEnded)
def end_source(state: State, event: events.SourceEnded) -> None:
    who = state.combatants[event.who]
    *earlier, newest = [
        each for index, each in enumerate(who.conditions[event.condition].instances) if index != event.index
    ]
    who.conditions = {**who.conditions, event.condition: replace(newest, earlier=tuple(earlier))}


@on(events.ConditionEnded)
def end_condition(state: State, event: events.ConditionEnded) -> None:
    who = state.combatants[event.who]
    who.conditions = {name: held for name, held in who.conditions.items() if name != event.condition}


def _alter(who: Combatant, item: str, **changes: object) -> None:
    who.items = {**who.items, item: replace(who.items[item], **changes)}


def _grasp(who: Combatant, item: str, off_hand: bool) -> None:
    who.off_hand = item if off_hand else who.off_hand
    who.hands = tuple(sorted((*who.hands, item), key=lambda held: held == who.off_hand))


def _let_go(who: Combatant, item: str) -> None:
    who.off_hand = "" if item == who.off_hand else who.off_hand
    who.hands = tuple([held for held in who.hands if held != item])


@on(events.ItemSet)
def set_item(state: State, event: events.ItemSet) -> None:
    who = state.combatants[event.who]
    item = Item(
        event.item,
        event.name,
        event.kind,
        event.now,
        event.max,
        event.rank,
        event.bash_damage,
        False,
        event.broken_at,
        event.terms,
        event.innate,
    )
    who.items = {**who.items, item.id: item}
    if item.rank is not None:
        who.ranks = {**who.ranks, item.name: item.rank}


@on(events.ItemReadied)
def ready_item(state: State, event: events.ItemReadied) -> None:
    who = state.combatants[event.who]
    _alter(who, event.item, on_ground=False)
    _grasp(who, event.item, event.off_hand)


@on(events.ItemStowed)
def stow_item(state: State, event: events.ItemStowed) -> None:
    _let_go(state.combatants[event.who], event.item)


@on(events.ItemDropped)
def drop_item(state: State, event: events.ItemDropped) -> None:
    who = state.combatants[event.who]
    _let_go(who, event.item)
    _alter(who, event.item, on_ground=True)
    who.disarmed_by = {**who.disarmed_by, event.item: event.by}


@on(events.ItemTaken)
def take_item(state: State, event: events.ItemTaken) -> None:
    owner, who = state.combatants[event.owner], state.combatants[event.who]
    item = replace(owner.items[event.item], rank=event.rank, on_ground=False)
    _let_go(owner, item.id)
    owner.items = {id: kept for id, kept in owner.items.items() if id != item.id}
    who.items = {**who.items, item.id: item}
    _grasp(who, item.id, event.off_hand)


@on(events.WeaponBroken)
def break_weapon(state: State, event: events.WeaponBroken) -> None:
    who = state.combatants[event.who]
    _alter(who, event.item, now=min(who.items[event.item].now, who.items[event.item].broken_at))


@on(events.DurabilityLost, events.ShieldMended)
def wear_or_mend(state: State, event: events.DurabilityLost | events.ShieldMended) -> None:
    who = state.combatants[event.who]
    change = event.amount if type(event) is events.ShieldMended else -event.amount
    _alter(who, event.item, now=who.items[event.item].now + change)


@on(events.BlockSpent)
def spend_block(state: State, event: events.BlockSpent) -> None:
    state.combatants[event.who].blocks += (event.kind,)


@on(events.RulingChanged)
def change_ruling(state: State, event: events.RulingChanged) -> None:
    state.rulings = {**state.rulings, event.ruling: event.choice}


@on(events.FightChanged)
def change_fight(state: State, event: events.FightChanged) -> None:
    state.title, state.dice = event.title or state.title, event.dice or state.dice


@on(events.EquipmentDefined)
def define(state: State, event: events.EquipmentDefined) -> None:
    state.definitions += (event,)


@on(events.AbilityStored)
def store_ability(state: State, event: events.AbilityStored) -> None:
    name = own_name(event.who, event.name) if event.who else event.name
    state.abilities = {**state.abilities, (event.section, name): event.ability}


@on(events.MonsterStored)
def store_monster(state: State, event: events.MonsterStored) -> None:
    state.monsters = {**state.monsters, event.name: event.keys}


@on(events.EncounterBegan)
def begin_encounter(state: State, event: events.EncounterBegan) -> None:
    state.earlier += (replace(state, earlier=()),)
    state.encounter, state.encounter_name = state.encounter + 1, event.name
    leaving = [who for who in state.combatants.values() if not who.in_party]
    if theirs := {own_name(who.id, name) for who in leaving for name in who.listed("own")}:
        state.abilities = {place: each for place, each in state.abilities.items() if place[1] not in theirs}
    state.combatants = {
        id: replace(who, marks={}, turn_marks={}, reacted=False, disarmed_by={})
        for id, who in state.combatants.items()
        if who.in_party
    }
    state.order, state.moves, state.turn, state.turns_kept = tuple(state.combatants), (), "", False
    state.series = state.former_names = ()
    start_round(state, events.RoundStarted(1))


@on(events.RoundStarted)
def start_round(state: State, event: events.RoundStarted) -> None:
    state.round, state.turn_takers = event.round, ()
    for who in state.combatants.values():
        who.turn = "waiting"
        who.used = 0
        who.deeds = {}
        who.blocks = ()


@on(events.OrderFixed)
def fix_order(state: State, event: events.OrderFixed) -> None:
    state.order = event.order


def moved(order: tuple[str, ...], move: events.OrderMoved) -> tuple[str, ...]:
    others = [who for who in order if who != move.who]
    place = others.index(move.target)
    others.insert(place + 1 if move.after else place, move.who)
    return tuple(others)


@on(events.OrderMoved)
def move_in_order(state: State, event: events.OrderMoved) -> None:
    state.order = moved(state.order, event)
    state.moves += (event,)
    if event.passed:
        state.combatants[event.who].turn = "over"


@on(events.TurnsKept)
def keep_turns(state: State, _: events.TurnsKept) -> None:
    state.turns_kept = True


@on(events.TurnStarted)
def start_turn(state: State, event: events.TurnStarted) -> None:
    state.turn = event.who
    state.turn_takers += (event.who,)
    who = state.combatants[event.who]
    who.turn = "begun"
    who.turns += 1
    who.used = 0
    who.deeds = {}
    who.had_reacted, who.reacted = who.reacted, False
    if who.disarmed_by or who.turn_marks:
        who.disarmed_by, who.turn_marks = {}, {}


@on(events.TurnResumed)
def resume_turn(state: State, event: events.TurnResumed) -> None:
    state.turn = event.who
    state.combatants[event.who].turn = "begun"
    state.turn_takers += (event.who,)


@on(events.TurnDelayed)
def delay_turn(state: State, _: events.TurnDelayed) -> None:
    state.turn = ""


@on(events.TurnEnded)
def end_turn(state: State, event: events.TurnEnded) -> None:
    state.turn = ""
    state.combatants[event.who].turn = "over"


@on(events.ActionsSpent)
def spend_actions(state: State, event: events.ActionsSpent) -> None:
    who = state.combatants[event.who]
    who.used += event.amount
    who.deeds = {**who.deeds, event.deed: event.amount}


@on(events.ActionsLost)
def lose_actions(state: State, event: events.ActionsLost) -> None:
    state.combatants[event.who].used += event.amount


@on(events.ReactionSpent)
def spend_reaction(state: State, event: events.ReactionSpent) -> None:
    state.combatants[event.who].reacted = True


def series_in(command: Command) -> tuple[Add, ...]:
    """Read from the command and from no event, so that a series that was stored in format 1 can go on too."""
    if isinstance(command, AddMany):
        return (*command.series, *[member for member in command.members if member.count])
    return (command,) if isinstance(command, Add) and command.count else ()


def remember_series(state: State, command: Command) -> None:
    state.series += series_in(command)


JOINING = frozenset({Add, AddMany})


def evolve(state: State, event: Event) -> State:
    """Apply one event to a state that the caller owns."""
    if change := CHANGES.get(type(event)):
        change(state, event)
    return state


def advance(state: State, action: Action | None) -> None:
    """Apply an action's events to a state that the caller owns."""
    if not action or action.void:
        return
    if type(action.command) in JOINING:
        remember_series(state, action.command)
    for event in action.events:  # as `evolve`, less a call for each, which would be a fifth of a rebuild
        if type(event) in CHANGES:
            CHANGES[type(event)](state, event)


def fold(actions: Iterable[Action], start: State | None = None) -> State:
    """The state after these actions. `start` is left as it is."""
    state = start.copy() if start else State()
    for action in actions:
        advance(state, action)
    return state
