"""How each event changes the state."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from msgspec.structs import replace

from ..events import combatants, conditions, deeds, items, shields, turns
from ..events.entries import Action
from ..events.event import Event
from .state import Combatant, Held, Item, Pool, State

E = TypeVar("E", bound=Event)

CHANGES: dict[type[Event], Callable[[State, Any], None]] = {}
"""Each changes, in place, a state that its caller owns."""

CONDITIONS: dict[type[Event], str] = {
    conditions.KnockedProne: "prone",
    conditions.Stunned: "stunned",
    conditions.FellUnconscious: "unconscious",
    conditions.Died: "dead",
}


def evolve(state: State, event: Event) -> State:
    """Apply one event to a state that the caller owns."""
    if change := CHANGES.get(type(event)):
        change(state, event)
    return state


def advance(state: State, action: Action | None) -> None:
    """Apply an action's events to a state that the caller owns."""
    for event in action.events if action else ():
        if type(event) in CHANGES:
            CHANGES[type(event)](state, event)


def fold(actions: Iterable[Action], start: State | None = None) -> State:
    """The state after these actions. `start` is left as it is."""
    state = start.copy() if start else State()
    for action in actions:
        advance(state, action)
    return state


def on(*kinds: type[E]) -> Callable[[Callable[[State, E], None]], Callable[[State, E], None]]:
    def register(change: Callable[[State, E], None]) -> Callable[[State, E], None]:
        CHANGES.update(dict.fromkeys(kinds, change))
        return change

    return register


@on(combatants.Joined)
def join(state: State, event: combatants.Joined) -> None:
    state.combatants[event.who] = Combatant(event.who, event.name, event.side, event.hidden)
    state.order += (event.who,)


@on(combatants.Left, combatants.Returned)
def come_or_go(state: State, event: combatants.Left | combatants.Returned) -> None:
    state.combatants[event.who].left = type(event) is combatants.Left


@on(combatants.Hidden, combatants.Revealed)
def hide_or_reveal(state: State, event: combatants.Hidden | combatants.Revealed) -> None:
    state.combatants[event.who].hidden = type(event) is combatants.Hidden


@on(combatants.Renamed)
def rename(state: State, event: combatants.Renamed) -> None:
    state.combatants[event.who].name = event.name


@on(combatants.SideChanged)
def change_side(state: State, event: combatants.SideChanged) -> None:
    state.combatants[event.who].side = event.side


def _assume(who: Combatant, name: str, assumed: bool) -> None:
    who.assumed = who.assumed | {name} if assumed else who.assumed - {name}


@on(combatants.StatSet)
def set_stat(state: State, event: combatants.StatSet) -> None:
    who = state.combatants[event.who]
    who.stats = {**who.stats, event.stat: event.value}
    _assume(who, event.stat, event.assumed)


@on(combatants.PoolSet)
def set_pool(state: State, event: combatants.PoolSet) -> None:
    who = state.combatants[event.who]
    who.pools = {**who.pools, event.pool: Pool(event.now, event.max)}
    _assume(who, event.pool, event.assumed)


@on(combatants.Wounded, combatants.Tired, combatants.Healed)
def move_pool(state: State, event: combatants.Wounded | combatants.Tired | combatants.Healed) -> None:
    who = state.combatants[event.who]
    pool = who.pools[event.pool]
    change = event.amount if type(event) is combatants.Healed else -event.amount
    who.pools = {**who.pools, event.pool: Pool(pool.now + change, pool.max)}


@on(combatants.ArmourSet)
def set_armour(state: State, event: combatants.ArmourSet) -> None:
    who = state.combatants[event.who]
    who.armour, who.armour_name = event.protection, event.name


@on(combatants.ArmourDamaged)
def damage_armour(state: State, event: combatants.ArmourDamaged) -> None:
    state.combatants[event.who].armour -= event.amount


@on(conditions.KnockedProne, conditions.Stunned, conditions.FellUnconscious, conditions.Died)
def suffer(
    state: State, event: conditions.KnockedProne | conditions.Stunned | conditions.FellUnconscious | conditions.Died
) -> None:
    who = state.combatants[event.who]
    who.conditions = {**who.conditions, CONDITIONS[type(event)]: Held()}


@on(conditions.Staggered)
def stagger(state: State, event: conditions.Staggered) -> None:
    who = state.combatants[event.who]
    held = who.conditions.get("staggered", Held(0))
    who.conditions = {**who.conditions, "staggered": replace(held, level=held.level + event.frames)}


@on(conditions.ConditionGained)
def gain_condition(state: State, event: conditions.ConditionGained) -> None:
    who = state.combatants[event.who]
    level = who.conditions.get(event.condition, Held()).level
    until = None if event.rounds is None else state.round + event.rounds
    who.conditions = {**who.conditions, event.condition: Held(level, until, event.attack, event.defence, event.against)}


@on(conditions.ConditionEnded)
def end_condition(state: State, event: conditions.ConditionEnded) -> None:
    who = state.combatants[event.who]
    who.conditions = {name: held for name, held in who.conditions.items() if name != event.condition}


def _alter(who: Combatant, item: str, **changes: object) -> None:
    who.items = {**who.items, item: replace(who.items[item], **changes)}


def _let_go(who: Combatant, item: str) -> None:
    who.hands = tuple([held for held in who.hands if held != item])


@on(items.ItemSet)
def set_item(state: State, event: items.ItemSet) -> None:
    who = state.combatants[event.who]
    item = Item(event.item, event.name, event.kind, event.now, event.max, event.rank, event.bash_damage)
    who.items = {**who.items, item.id: item}
    if item.rank is not None:
        who.ranks = {**who.ranks, item.name: item.rank}


@on(items.ItemReadied)
def ready_item(state: State, event: items.ItemReadied) -> None:
    who = state.combatants[event.who]
    _alter(who, event.item, on_ground=False)
    who.hands += (event.item,)


@on(items.ItemStowed)
def stow_item(state: State, event: items.ItemStowed) -> None:
    _let_go(state.combatants[event.who], event.item)


@on(items.ItemDropped)
def drop_item(state: State, event: items.ItemDropped) -> None:
    who = state.combatants[event.who]
    _let_go(who, event.item)
    _alter(who, event.item, on_ground=True)
    who.disarmed_by = {**who.disarmed_by, event.item: event.by}


@on(items.ItemTaken)
def take_item(state: State, event: items.ItemTaken) -> None:
    owner, who = state.combatants[event.owner], state.combatants[event.who]
    item = replace(owner.items[event.item], rank=event.rank, on_ground=False)
    _let_go(owner, item.id)
    owner.items = {id: kept for id, kept in owner.items.items() if id != item.id}
    who.items = {**who.items, item.id: item}
    who.hands += (item.id,)


@on(items.WeaponBroken)
def break_weapon(state: State, event: items.WeaponBroken) -> None:
    _alter(state.combatants[event.who], event.item, now=0)


@on(shields.DurabilityLost, shields.ShieldMended)
def wear_or_mend(state: State, event: shields.DurabilityLost | shields.ShieldMended) -> None:
    who = state.combatants[event.who]
    change = event.amount if type(event) is shields.ShieldMended else -event.amount
    _alter(who, event.item, now=who.items[event.item].now + change)


@on(shields.BlockSpent)
def spend_block(state: State, event: shields.BlockSpent) -> None:
    state.combatants[event.who].blocks += (event.kind,)


@on(deeds.RulingChanged)
def change_ruling(state: State, event: deeds.RulingChanged) -> None:
    state.rulings = {**state.rulings, event.ruling: event.choice}


@on(deeds.EquipmentDefined)
def define(state: State, event: deeds.EquipmentDefined) -> None:
    state.definitions += (event,)


@on(turns.RoundStarted)
def start_round(state: State, event: turns.RoundStarted) -> None:
    state.round = event.round
    for who in state.combatants.values():
        who.turn = "waiting"
        who.used = 0
        who.deeds = {}
        who.blocks = ()


@on(turns.OrderFixed)
def fix_order(state: State, event: turns.OrderFixed) -> None:
    state.order = event.order


@on(turns.TurnsKept)
def keep_turns(state: State, _: turns.TurnsKept) -> None:
    state.turns_kept = True


@on(turns.TurnStarted)
def start_turn(state: State, event: turns.TurnStarted) -> None:
    state.turn = event.who
    who = state.combatants[event.who]
    who.turn = "begun"
    who.used = 0
    who.deeds = {}
    who.reacted = False
    if who.disarmed_by:
        who.disarmed_by = {}


@on(turns.TurnResumed)
def resume_turn(state: State, event: turns.TurnResumed) -> None:
    state.turn = event.who


@on(turns.TurnDelayed)
def delay_turn(state: State, _: turns.TurnDelayed) -> None:
    state.turn = ""


@on(turns.TurnEnded)
def end_turn(state: State, event: turns.TurnEnded) -> None:
    state.turn = ""
    state.combatants[event.who].turn = "over"


@on(turns.ActionsSpent)
def spend_actions(state: State, event: turns.ActionsSpent) -> None:
    who = state.combatants[event.who]
    who.used += event.amount
    who.deeds = {**who.deeds, event.deed: event.amount}


@on(turns.ActionsLost)
def lose_actions(state: State, event: turns.ActionsLost) -> None:
    state.combatants[event.who].used += event.amount


@on(turns.ReactionSpent)
def spend_reaction(state: State, event: turns.ReactionSpent) -> None:
    state.combatants[event.who].reacted = True
