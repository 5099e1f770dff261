"""`decide`: a rulebook, a state, a bound command and dice give events. It does no I/O."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from ...events import commands
from ...events.commands import AnyCommand, Command, GameCommand, Rolling
from ...events.entries import Action, DicePolicy, Die, TurnChange
from ...events.event_types import AbilityStored, ActionsSpent, FellAway, MonsterStored
from ...events.refusal import Refusal
from ...projections.state import State
from ...projections.status import Status, status
from ...projections.timeline import Timeline
from ..commands.bind import bind
from ..commands.candidates import Candidates
from ..commands.declarations import Values, fields_for
from ..commands.given_dice import BadDie
from . import actions, by_hand, damage, sheets, turns
from .dice import Dice, DieNeeded, on_record
from .rules import Rules
from .scene import Impossible, Offer, Scene

C = TypeVar("C", bound=Command)

FIRST_RELEASE = "1.0.0"
TARGET = "target:"
"""With an id after it, the part of a command that is one of its several targets."""

ABILITY_USES = commands.Act, commands.Cast
FOR_EACH = commands.Condition, commands.Set, commands.Leave
"""These are judged for each of several in turn, so a rule for them knows of one target."""

SHARED_RULES: dict[type[Command], Callable[[Scene[Any], Any], None]] = {
    commands.Add: sheets.add,
    commands.AddMany: sheets.add,
    commands.Set: sheets.set_keys,
    commands.Next: turns.next_turn,
    commands.Round: turns.next_round,
    commands.Encounter: by_hand.encounter,
    commands.Rest: by_hand.rest,
    commands.Damage: damage.deal_by_hand,
    commands.Heal: damage.heal_by_hand,
    commands.Condition: by_hand.condition,
    commands.Leave: by_hand.leave,
    commands.Note: by_hand.note,
    commands.Order: by_hand.order,
    commands.Rule: by_hand.rule,
    commands.ChangeFight: by_hand.change_fight,
    commands.Define: by_hand.define,
    commands.RollDice: by_hand.roll,
    commands.Act: actions.act,
    commands.Cast: actions.cast,
}


def decide(scene: Scene[Any], *, pass_turn: bool = True) -> None:
    apply_own_rule(scene)
    _follow_abilities(scene)
    while pass_turn:  # What follows may end a turn, and more may follow from the start of the next.
        turns.settle_turn(scene)
        pass_turn = _follow_abilities(scene)
    if scene.passives:
        scene.passives.finish(scene)
    scene.system.after_action(scene)
    scene.judging, scene.passives = False, None


def _follow_abilities(scene: Scene[Any]) -> bool:
    """Returns whether there was anything new for them to follow."""
    if scene.passives or (scene.rules.has_abilities(scene.state) and scene.rules.follows(scene.state)):
        return scene.waiting().follow(scene)
    return False


def apply_own_rule(scene: Scene[Any]) -> None:
    """The command itself, without the abilities that it sets off."""
    command = scene.command
    if isinstance(command, Rolling) and command.rulings:
        for name, _, _ in (text.partition("=") for text in command.rulings):
            if not scene.has_ruling(name):
                raise Impossible(f"{scene.rules.book.name} has no ruling {name}.", "", ("rulings",))
    scene.judging, scene.passives, scene.start = True, None, len(scene.events)
    if command.using:
        scene.waiting().begin(scene)
    if scene.system.before_action:
        scene.system.before_action(scene)
    carry_out(scene, command)


def carry_out(scene: Scene[Any], command: Command) -> None:
    deed = scene.system.deeds.get(type(command))
    rule = deed.rule if deed else SHARED_RULES[type(command)]
    if isinstance(command, ABILITY_USES) and command.ability:
        scene.system.use_ability(scene, command)
    elif isinstance(command, FOR_EACH) and command.others:
        for each in _one_by_one(scene.state, command):
            rule(scene, each)
    else:
        rule(scene, command)


def _one_by_one(state: State, command: commands.Condition | commands.Set | commands.Leave) -> list[Command]:
    targets = command.targets
    if isinstance(command, commands.Condition) and command.end:
        free = [who.id for who in state.combatants.values() if command.name not in who.conditions]
        targets = [who for who in targets if who not in free] or targets
    return [replace(command, target=who, others=()) for who in targets]


def next_for(change: TurnChange) -> commands.Next:
    return commands.Next(same_round=True) if change.ends else commands.Next(change.who)


def _change_turns(scene: Scene[Any], changes: Sequence[TurnChange]) -> tuple[TurnChange, ...]:
    """Make those that are still needed and possible, and return them. The right one's turn is never cut short."""
    state, own = scene.state, (scene.command, scene.listener)
    if not changes or (changes[-1] == TurnChange(state.turn) and scene[state.turn].deeds):
        return ()
    made: list[TurnChange] = []
    for change in changes:
        if can_have_the_turn(state, change.who) and (state.turn == change.who) == change.ends:
            scene.command, scene.listener = next_for(change), None
            decide(scene)
            made.append(change)
    scene.command, scene.listener = own
    return tuple(made)


def _takes_the_turn(scene: Scene[Any]) -> bool:
    return isinstance(scene.command, commands.Next) or any(type(event) is ActionsSpent for event in scene.events)


def can_have_the_turn(state: State, id: str) -> bool:
    who = state.combatants.get(id)
    return who is not None and not who.gone and who.turn != "over"


def judged(action: Action, scene: Scene[Any]) -> Action:
    """The action with all that has happened in its scene."""
    events, spare = tuple(scene.events), scene.dice.spare()
    return Action(action.number, action.command, action.said, action.depth, events, scene.outcome, spare, scene.waived)


def voided(action: Action, cause: str) -> Action:
    """With no effect, and with its dice kept for if it comes back."""
    dice = tuple(on_record(action))
    return replace(action, events=(), outcome=None, spare=dice, void=cause, turns_before=(), turns_after=())


def without(command: C, fields: Collection[str]) -> C:
    """The command with these fields, or single targets, as if they had not been typed."""
    gone = fields_for(type(command), dict.fromkeys(fields))
    kept: Values = {field: getattr(command, field) for field in command.__struct_fields__ if field not in gone}
    if type(command) is GameCommand:
        kept["fields"] = {field: value for field, value in command.fields.items() if field not in gone}
    if any(field.startswith(TARGET) for field in fields):
        own: Values = kept.get("fields", kept)
        targets = tuple([who for who in command.all_targets if TARGET + who not in fields])
        own |= {"targets": targets} if "targets" in own else {"target": targets[0], "others": targets[1:]}
        if "half" in own:
            own["half"] = tuple([who for who in own["half"] if who in targets])
    return type(command)(**kept)


def without_lost_targets(action: Action) -> AnyCommand:
    fields = [field for event in action.events if type(event) is FellAway for field in event.fields]
    return without(action.command, [field for field in fields if field.startswith(TARGET)])


def _takes_from_another(state: State, command: Command) -> bool:
    if not isinstance(command, commands.Ready) or not (found := state.item(command.item)):
        return False
    owner, item = found
    return owner.id != command.who and not item.on_ground


class Judge:
    """Judges actions by one rulebook, with one fight's dice."""

    def __init__(self, rules: Rules[Any], timeline: Timeline, policy: DicePolicy | None = None) -> None:
        if rules.system.absence:
            raise rules.system.absence
        self.rules = rules
        self.timeline = timeline
        self.policy: DicePolicy | None = policy
        """In place of the fight's own."""
        self.asks_rest = False
        """As for `Dice`."""
        self.rulings: Mapping[str, str] = {}
        """Choices that win over the fight's `rule` lines."""
        self.passes_turn = True
        """Whether an action that spends the last of a turn ends it."""
        self.listener: Callable[[Scene[Any], Offer], None] | None = None
        """Hears each reaction that is offered."""

    def scene(self, state: State, action: Action, given: Sequence[Die] = (), *, forced: bool = False) -> Scene[Any]:
        system, timeline = self.rules.system, self.timeline
        policy = self.policy or state.dice or timeline.began.dice
        dice = Dice(timeline.began.seed, action.depth, policy, given, on_record(action))
        dice.asks_rest, dice.one_roll = self.asks_rest, system.one_roll
        if action.depth in timeline.first_undone:
            from .undone_rolls import salt_for

            dice.salt = salt_for(self.rules.grammar, timeline, state, action.command, action.depth)
        scene = Scene(self.rules, state, action.command, action.number, dice)
        if self.rulings:
            scene.own_rulings = {**self.rulings, **scene.own_rulings}
        scene.forced, scene.waived, scene.stored_later = forced, action.waived, self._stored
        return scene

    def _stored(self) -> dict[tuple[str, str], object]:
        found: dict[tuple[str, str], object] = {}
        for event in (event for action in self.timeline.actions for event in action.events):
            if type(event) is AbilityStored and not event.who:
                found[event.section, event.name] = event.ability
            elif type(event) is MonsterStored:
                found["monsters", event.name] = event.keys
        return found

    def judge(
        self, state: State, action: Action, given: Sequence[Die] = (), typed: Collection[str] = ()
    ) -> tuple[Action, State]:
        """Judge an action by its command and its dice, and return it with the state that follows.

        A reaction or outcome that is impossible falls away, unless it is among the fields that were just `typed`.
        """
        fallen: list[FellAway] = []
        attempt = action
        while True:
            scene = self.scene(state, attempt, given, forced="force" in typed and action.command.force)
            scene.events += fallen
            scene.listener = self.listener and partial(self.listener, scene)
            try:
                before = _change_turns(scene, action.turns_before)
                decide(scene, pass_turn=self.passes_turn)
                after = _change_turns(scene, action.turns_after) if self.passes_turn else ()
            except Impossible as impossible:
                event = impossible.event
                whole = tuple([field.partition(":")[0] for field in event.fields])
                if any(field in typed for field in whole) or event in fallen:
                    raise
                # Release 1.0.0 let all of a field's values fall with one, and what it judged so stays so.
                if any(type(old) is FellAway and old.fields == whole for old in action.events):
                    event = replace(event, fields=whole)
                fallen.append(event)
                attempt = replace(attempt, command=without(attempt.command, event.fields))
            else:
                if before and not _takes_the_turn(scene):
                    action = replace(action, turns_before=())
                    continue
                self.check_unused(state, attempt, given, scene.dice.unused())
                return replace(judged(action, scene), turns_before=before, turns_after=after), scene.state
            finally:
                scene.listener = None  # It holds the scene, which could then be freed only by the garbage collector.

    def check_unused(self, state: State, action: Action, given: Sequence[Die], unused: Sequence[Die]) -> None:
        """Refuse a typed die that was not needed, if no outcome that needs it could take it: 17 for a miss's 1d8."""
        if not unused or not isinstance(action.command, Rolling):
            return
        verb = self.rules.grammar.verb_of(action.command)
        doubted = {die.name for die in unused if die.total is not None or not verb.dice.get(die.name)}
        faults: dict[str, BadDie] = {}
        for outcome in verb.outcomes:
            if not doubted:
                return
            overruled = replace(action, command=replace(action.command, outcome=outcome))
            scene = self.scene(state, overruled, given, forced=True)
            scene.dice.leave_to_engine()
            try:
                decide(scene, pass_turn=False)
            except BadDie as fault:
                faults.setdefault(fault.field, fault)
            except Refusal:
                continue
            else:
                doubted &= {die.name for die in scene.dice.unused()}
        for name, fault in faults.items():
            if name in doubted:
                raise fault

    def again(self, state: State, action: Action, given: Sequence[Die] = ()) -> tuple[Action, State]:
        """Judge an action that nobody has edited. One that can no longer happen becomes void."""
        if action.void and _takes_from_another(state, action.command) and self._voided_by_first_release(action):
            return action, state
        try:
            return self._for_those_left(state, action, given)
        except DieNeeded:
            raise
        except Refusal as refusal:
            if given:
                self._blame_dice(state, action, refusal)
            return voided(action, refusal.cause), state

    def _for_those_left(self, state: State, action: Action, given: Sequence[Die]) -> tuple[Action, State]:
        """Of several targets, each for whom the action can no longer happen falls away, unless all do."""
        try:
            return self.judge(state, action, given)
        except DieNeeded:
            raise
        except Refusal:
            parts = [TARGET + who for who in dict.fromkeys(action.command.all_targets)]
            if len(parts) < 2:
                raise
            alone = {part: replace(action, command=without(action.command, {*parts} - {part})) for part in parts}
            causes = {part: cause for part in parts if (cause := self._why_not(state, alone[part]))}
            if len(causes) in (0, len(parts)):
                raise
        if action.void and self._voided_by_first_release(action):
            return action, state
        new, state = self.judge(state, replace(action, command=without(action.command, causes)), given)
        fallen = [FellAway((part,), cause) for part, cause in causes.items()]
        return replace(new, command=action.command, events=(*fallen, *new.events)), state

    def _voided_by_first_release(self, action: Action) -> bool:
        """It took nothing from the fallen, and voided a whole action for one lost target. Those verdicts stand."""
        judgments = self.timeline.judgments(action.number)
        return any(each.entry.version == FIRST_RELEASE and each.action.void == action.void for each in judgments)

    def _why_not(self, state: State, action: Action) -> str:
        """The cause for which the action is refused, whatever dice are yet to come, or nothing."""
        try:
            self.judge(state, action)
        except DieNeeded:
            pass
        except Refusal as refusal:
            return refusal.cause
        return ""

    def _blame_dice(self, state: State, action: Action, refusal: Refusal) -> None:
        """A refusal that only the typed dice bring about is a typing mistake, and voids nothing."""
        if not self._why_not(state, action):
            raise Refusal(f"#{action.number}: {refusal.cause}", refusal.mend)


def status_of(rules: Rules[Any], state: State) -> Status:
    scene = idle_scene(rules, state)
    order = turns.present_order(scene)
    return status(state, order, lambda who: rules.system.figures(scene, who), rules.book.name, rules.rulings(state))


def candidates_in(rules: Rules[Any], state: State) -> Candidates:
    """With everyone on offer, in the order of turns."""
    everyone = [state.combatants[id] for id in turns.present_order(idle_scene(rules, state))]
    return Candidates(rules.grammar, state, {who.name: who for who in everyone})


def idle_scene(rules: Rules[Any], state: State) -> Scene[Any]:
    """For asking a game about a state, with no action under way."""
    return Scene(rules, state, commands.Round(), 0, Dice("", 0, "engine"))


def rehearse(rules: Rules[Any], state: State, command: Command, *, forced: bool) -> Scene[Any]:
    """The scene as it ends, with throwaway dice. Newcomers get ids that no real action gives."""
    scene = Scene(rules, state, bind(rules.grammar, state, command), -len(state.combatants), Dice("", 0, "engine"))
    scene.forced = forced
    decide(scene, pass_turn=False)
    return scene
