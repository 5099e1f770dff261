"""One action being judged: all that a rule may read, and the only way that it may act."""

from __future__ import annotations

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from operator import itemgetter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...events.ability import Ability, Section
from ...events.commands import Command, FactValue, Rolling
from ...events.event_types import (
    AbilityStored,
    AnyEvent,
    Checked,
    ConditionEnded,
    FellAway,
    Overruled,
    Reckoned,
    Remarked,
    Rolled,
    RuleWaived,
    RulingApplied,
    SourceEnded,
    Term,
    Warned,
)
from ...events.refusal import Refusal
from ...projections.evolve import CHANGES
from ...projections.state import Combatant, Held, Item, State
from ..commands.given_dice import AGAIN
from ..commands.notation import Amount, amount, modifier, pairs
from .dice import Dice, Keep, Roll, Throw

if TYPE_CHECKING:
    from .abilities.compiled import Compiled
    from .abilities.effects import Acting
    from .abilities.moments import Due
    from .abilities.passives import Passives
    from .rules import Holder, Rules
    from .system import Reaction

T = TypeVar("T", bound=Struct)
"""A game's tables, as a struct."""


_SIZE: Callable[[Term], int] = itemgetter(1)


def sum_of(terms: Iterable[Term]) -> int:
    return sum(map(_SIZE, terms))


class Impossible(Refusal):
    """A part of a command that cannot be. When an action is judged again, these `fields` fall away instead.

    FIELD:N is the Nth of a field's values. It stays in the command, and the rule asks `Scene.fell_away` about it.
    """

    def __init__(self, cause: str, mend: str, fields: Sequence[str], *, waivable: bool = False) -> None:
        super().__init__(cause, mend, waivable=waivable, field=fields[0].partition(":")[0] if fields else "")
        self.event = FellAway(tuple(fields), cause)


class Offer(Struct, frozen=True, gc=False):
    """What a rule passed to `Scene.offer`. The `reactions` may be read once, and only while the rule waits."""

    stage: str
    reactions: Iterable[Reaction]
    known: str = ""
    damage: int | None = None
    anyone: bool = False
    of_ability: Due | None = None


class Addition(Struct, frozen=True, gc=False):
    """What an ability adds to a sum: points and dice, perhaps of a `type`; or else one of the sum's hooks."""

    name: str
    points: int = 0
    dice: Amount = Amount()
    type: str = ""
    hook: str = ""
    roller: str = ""
    traits: tuple[str, ...] = ()


class Scene(Generic[T]):
    """Works on its own copy of the state, which each recorded event changes at once."""

    def __init__(self, rules: Rules[T], state: State, command: Command, number: int, dice: Dice) -> None:
        self.rules = rules
        self.system = rules.system
        self.grammar = rules.grammar
        self.tables = rules.tables(state)
        self.state = state.copy()
        self.command = command = rules.grammar.typed(command)
        self.number = number
        self.dice = dice
        self.events: list[AnyEvent] = []
        self.outcome: str | None = None
        self.forced = False
        self.waived: tuple[str, ...] = ()
        self.listener: Callable[[Offer], None] | None = None
        self.house_steps = 0
        self.resumed = False
        """A rule sets this once a reaction that `stops_nothing` is over, and the action goes on."""
        self.judging = False
        """Otherwise it is only being asked for a figure, and no ability may be paid for or roll."""
        self.start = 0
        """The first event of the command that is being judged."""
        self.acting: Acting | None = None
        self.passives: Passives | None = None
        self.stored_later: Callable[[], Mapping[tuple[str, str], Any]] = dict
        """The abilities and monsters that the fight has stored at any time, for an action that is judged again."""
        self.shot = 1
        """Of several rays, the one under way. From the second on, every die ends in its number."""
        self.rolls: dict[tuple[str, str], Roll] = {}
        self.uses: tuple[tuple[str, str], ...] = ()
        """The owner and the name of each ability and house rule that has had an effect."""
        self._before = state
        self._thrown: dict[tuple[str, str], int] = {}
        self.own_rulings = pairs(command.rulings) if isinstance(command, Rolling) and command.rulings else {}
        self._warned: tuple[str, ...] = ()
        self._applied: list[str] = []

    def __getitem__(self, who: str) -> Combatant:
        try:
            return self.state.combatants[who]
        except KeyError:
            raise Refusal(f"It names someone who is not in the fight (added by #{who.partition('.')[0]}).") from None

    def held(self, who: Combatant, item: str) -> Item:
        """An item that must be in this combatant's hand."""
        if item not in who.hands:
            raise Refusal(f"{who.name} does not have {self.title_of(item)} in hand.", "`ready` takes an item in hand.")
        return who.items[item]

    def title_of(self, item: str) -> str:
        """A weapon that a revision has taken away has its name in the place of its id."""
        if found := self.state.item(item):
            return f"the {found[1].title}"
        return "that item" if item[:1].isdigit() else f"the {item}"

    def record(self, event: AnyEvent) -> None:
        self.events.append(event)
        if change := CHANGES.get(type(event)):  # as `evolve`, less a call on the hottest path
            change(self.state, event)

    def end(self, who: Combatant, *conditions: str) -> None:
        """End whichever of these conditions the combatant has."""
        for condition in conditions:
            if condition in who.conditions:
                self.record(ConditionEnded(who.id, condition, who.conditions[condition].secret))
                self.system.condition_ended(self, who, condition)
                self.end_those_kept_up(who, condition)

    def end_those_kept_up(self, source: Combatant, condition: str) -> None:
        for who in self.state.combatants.values():
            self.end_where(
                who, lambda _, held: bool(held.origin and (held.source, held.origin.during) == (source.id, condition))
            )

    def end_where(self, who: Combatant, is_over: Callable[[str, Held], bool]) -> None:
        """End each source of their conditions of which this is true. A condition ends with its last."""
        for name, held in who.instances() if who.conditions else ():
            if is_over(name, held):
                self.end_source(who, name, held)

    def end_source(self, who: Combatant, name: str, held: Held) -> None:
        instances = who.conditions[name].instances if name in who.conditions else ()
        if len(instances) == 1:
            self.end(who, name)
        elif held in instances:
            self.record(SourceEnded(who.id, name, instances.index(held)))

    def follow_at_once(self, index: int) -> None:
        """Let the abilities act that wait for this event, which is a turn's start or end or a round's."""
        rules, state = self.rules, self.state
        if self.judging and rules.has_abilities(state) and rules.follows(state, type(self.events[index])):
            self.waiting().follow_at_once(self, index)

    def aside(self) -> Scene[T]:
        """A copy to try something in, which leaves no trace in this one."""
        aside = Scene(self.rules, self.state, self.command, self.number, Dice("", 0, "engine"))
        aside.own_rulings = self.own_rulings
        return aside

    def fork(self, dice: Dice) -> Scene[T]:
        """A copy to go on in, with other dice."""
        twin = copy(self)
        twin.state, twin.dice, twin.passives = self.state.copy(), dice, self.passives and self.passives.copy()
        twin.events, twin.rolls, twin._thrown = list(self.events), dict(self.rolls), dict(self._thrown)
        twin._applied = list(self._applied)
        return twin

    @contextmanager
    def outside_ability(self) -> Generator[None]:
        """Dice that are rolled in here keep their own names, though an ability is at work."""
        acting, self.acting = self.acting, None
        try:
            yield
        finally:
            self.acting = acting

    @property
    def effect_source(self) -> str:
        """The id of the one whose ability is at work. The GM's own command and a house rule have none."""
        return self.acting.source if self.acting else ""

    @property
    def effect_is_critical(self) -> bool:
        """Whether an ability is at work, and its roll doubles its damage."""
        return bool(self.acting and self.acting.critical)

    @property
    def dice_thrown(self) -> Mapping[tuple[str, str], int]:
        """How often each has been, by its name and whose it is."""
        return self._thrown

    def stored(self, section: Section, name: str) -> Ability | None:
        """The book's or the fight's. One from the game's library is stored as it is first needed."""
        if ability := self.grammar.ability(self.state, section, name):
            return ability
        if name not in self.grammar.library(section):
            return None
        ability = self.stored_later().get((section, name)) or self.rules.from_library(section, name)
        self.record(AbilityStored(section, name, ability))
        return ability

    def ability(self, name: str, who: Combatant | None = None) -> Compiled | None:
        if who and name in who.listed("own") and (own := self.grammar.ability(self.state, "abilities", name, who)):
            return self.rules.compiled("abilities", name, own)
        section = "rules" if name in self.rules.book.rules and self.rules.book.rules[name].is_action else "abilities"
        ability = self.stored(section, name)
        return ability and self.rules.compiled(section, name, ability)

    def has_ruling(self, name: str) -> bool:
        return name in self.rules.book.rulings

    def ruling(self, name: str, *, noted: bool = True) -> str:
        """The choice in force. It goes on the record if `noted`: say so only where the choice could matter."""
        choice = self.own_rulings.get(name) or self.state.rulings.get(name) or self.rules.ruling(name).choice
        if noted and name not in self._applied and name in self.rules.book.rulings:
            self._applied.append(name)
            self.events.append(RulingApplied(name, choice))
        return choice

    def roll(
        self,
        name: str,
        sides: int,
        who: Combatant | None,
        *,
        count: int = 1,
        keep: Keep = sum,
        bonus: int = 0,
        personal: bool = False,
        seeded_as: str = "",
        summed: bool = False,
        sheet: int = 0,
    ) -> Roll:
        return self._throw(Throw(name, sides, count, who, personal, keep, bonus, seeded_as, None, summed, sheet))

    def roll_dice(
        self, name: str, dice: Amount, who: Combatant | None, bonus: int = 0, *, personal: bool = False, about: str = ""
    ) -> Roll:
        """The dice of an amount, without its `plus`. A total that is called has both that and `bonus` in it."""
        alone, summed = dice.alone, self.system.sums_dice
        count, bonus = len(dice.each_die), dice.plus + bonus
        return self._throw(
            Throw(name, dice.sides, count, who, personal, alone.total, bonus, "", alone, summed, dice.plus, about)
        )

    def called_total(self, name: str, who: Combatant | None, least: int, most: int, modifiers: int = 0) -> int | None:
        """A total that the table called for several throws at once, if it did. The rule then makes none of them."""
        total = None if self.acting else self.dice.called_total(name, least, most, modifiers)
        if total is not None:
            self.events.append(Rolled(name, 0, (), "sum", who.id if who else "", total=total, called=total - modifiers))
        return total

    def next_die(self, name: str, of: str = "") -> str:
        """What a die would now be called: one that comes again in an action is numbered. `of` owns a personal one."""
        before = self._thrown.get((name, of))
        return f"{name}{AGAIN}{before + 1}" if before else name

    def _throw(self, throw: Throw) -> Roll:
        return self.acting.roll(self, throw) if self.acting else self.throw(throw)

    def throw(self, throw: Throw) -> Roll:
        """Under its own name, even while an ability acts."""
        if self.shot > 1:
            throw = replace(throw, name=f"{throw.name}{AGAIN}{self.shot}")
        die = throw.name, throw.of
        if before := self._thrown.get(die, 0):
            throw = replace(throw, name=self.next_die(*die))
        self._thrown[die] = before + 1
        roll, events = self.dice.roll(throw)
        self.events += events
        self.rolls[die] = roll
        return roll

    def roll_apart(self, name: str, sides: int, who: Combatant, targets: Sequence[str]) -> dict[str, Roll]:
        """One throw of like dice, one for each target in order. Those of a target who comes again are summed."""
        rolls, events = self.dice.roll_apart(Throw(name, sides, len(targets), who, summed=True), targets)
        self.events += events
        return rolls

    def roll_amount(
        self, name: str, text: str, who: Combatant | None, bonus: int = 0, *, personal: bool = False
    ) -> int:
        """The total of a number or dice such as 2d6+1, never below 0. `bonus` is not added."""
        dice = amount(text)
        rolled = self.roll_dice(name, dice, who, bonus, personal=personal).total if dice.terms else 0
        return max(0, rolled + dice.plus)

    def reckon(self, what: str, terms: Iterable[Term]) -> int:
        """Sum named modifiers, on the record."""
        counted = tuple(filter(_SIZE, terms))
        total = sum(map(_SIZE, counted))
        self.events.append(Reckoned(what, total, counted))
        return total

    def additions(
        self,
        total: str,
        actor: Combatant | None,
        target: Combatant,
        reacting: bool | None = None,
        /,
        **facts: FactValue,
    ) -> Sequence[Addition]:
        """What abilities, conditions and house rules add to one of the sums. `target` is who defends.

        This is the moment of an optional one, so ask once for each roll. `facts` are those of `System.facts`.
        To put off the choices of the one whose sum it is, ask with `reacting` false; and then, if need be, true.
        """
        if not self.rules.has_abilities(self.state) or not (holders := self.awaiting(total, actor, target)):
            return ()
        return self.waiting().additions(self, holders, total, actor.id if actor else "", target.id, facts, reacting)

    def awaiting(self, total: str, actor: Combatant | None, target: Combatant) -> Sequence[Holder]:
        """The abilities that might add to this sum. An optional one must be named, or someone be there to ask."""
        own, other = self.system.all_sums[total].parties(actor.id if actor else "", target.id)

        def may_join(name: str, ability: Ability) -> bool:
            is_open = self.listener or any(name in text for text in self.command.using)
            return not ability.optional or "aura" in ability.traits or bool(self.judging and is_open)

        return [each for each in self.rules.holders_for_sum(self.state, total, own, other) if may_join(*each[1:3])]

    def count_use(self, owner: str, ability: str) -> None:
        self.uses += ((owner, ability),)

    def moment_is_over(self) -> None:
        """An optional ability that has been paid for serves for this roll, and for no later one of the action."""
        if self.passives:
            self.passives.moment_is_over()

    def waiting(self) -> Passives:
        if not self.passives:
            from .abilities.passives import Passives

            self.passives = Passives(self.start)
        return self.passives

    def terms_of(self, additions: Sequence[Addition]) -> list[Term]:
        """With their dice rolled, and read only as a sum. A hook is a term of 0, such as "advantage from rage"."""
        if not additions:
            return []
        stand_in, ((name, size), *others) = self.total_with(None, additions)
        return [(name, size + stand_in), *others]

    def total_with(self, roll: Roll | None, additions: Sequence[Addition]) -> tuple[int, list[Term]]:
        """A roll's total, and the additions to it as terms. For `odds`, only the sum of them all is right."""
        if roll and not additions:
            return roll.total, []
        rolls, terms = self.rolled_terms(additions)
        if rolls:
            roll = self.dice.pool([*rolls, roll] if roll else rolls)
        return (roll.total if roll else 0) - sum([each.shown for each in rolls]), terms

    def rolled_terms(self, additions: Sequence[Addition]) -> tuple[list[Roll], list[Term]]:
        """Their dice, and terms that hold those as shown: for a rule that puts its own question to them."""
        rolls = {index: self._roll_addition(each) for index, each in enumerate(additions) if each.dice.terms}
        shown = {index: each.shown for index, each in rolls.items()}
        terms = [
            (f"{each.hook} from {each.name}" if each.hook else each.name, each.points + shown.get(index, 0))
            for index, each in enumerate(additions)
        ]
        return list(rolls.values()), terms

    def _roll_addition(self, addition: Addition) -> Roll:
        """Its dice, which have its name and are its owner's."""
        dice, who, summed = addition.dice, self.state.combatants.get(addition.roller), self.system.sums_dice
        if not self.judging:
            return Roll(0)
        count, name = len(dice.each_die), addition.name
        return self.throw(Throw(name, dice.sides, count, who, bool(who), dice.total, amount=dice, summed=summed))

    def house_terms(self, total: str, actor: Combatant | None, target: Combatant) -> Sequence[Term]:
        """The `additions` to a sum, as terms."""
        return self.terms_of(self.additions(total, actor, target)) if self.rules.has_abilities(self.state) else ()

    def house_sum(self, total: str, actor: Combatant, target: Combatant) -> int:
        """The same, summed and off the record: for a tactic, which must leave no trace in what is judged."""
        return sum_of(self.aside().house_terms(total, actor, target)) if self.rules.moments(self.state) else 0

    def rolls_under(self, who: Combatant, die: str, sides: int, target: int, *, personal: bool = False) -> bool:
        """A check that succeeds at or under the target."""
        roll = self.roll(die, sides, who, personal=personal)
        passed = roll.at_most(target)
        self.events.append(Checked(who.id, die, roll.shown, target, "success" if passed else "failure", True))
        return passed

    def mods(self) -> list[Term]:
        if self.acting:
            return list(self.acting.mods)
        command = self.command
        return [modifier(text) for text in command.mods] if isinstance(command, Rolling) and command.mods else []

    def conclude(self, rolled: str, impossible: Collection[str] = (), because: str = "") -> str:
        """The action's outcome: what the dice said, unless the GM overrules it."""
        ruled = self.command.outcome if isinstance(self.command, Rolling) else ""
        if ruled and ruled != rolled:
            if ruled in impossible:
                raise Impossible(f"The outcome cannot be {ruled}: {because}.", "Choose another.", ("outcome",))
            self.events.append(Overruled(rolled, ruled))
        self.outcome = ruled or rolled
        return self.outcome

    def forbid(self, rule: str, cause: str, mend: str = "", *, falls_away: Sequence[str] = ()) -> None:
        """Refuse what the rules forbid, unless the GM has forced it. `rule` is stored, so it never changes."""
        if rule not in self.waived:
            if not self.forced:
                if falls_away:
                    raise Impossible(cause, mend, falls_away, waivable=True)
                raise Refusal(cause, mend, waivable=True)
            self.waived += (rule,)
        if (waived := RuleWaived(rule, cause)) not in self.events:
            self.events.append(waived)

    def fell_away(self, field: str) -> bool:
        return any(type(event) is FellAway and field in event.fields for event in self.events)

    def warn(self, text: str) -> None:
        """Once, however many of a crowd it concerns."""
        if text not in self._warned:
            self._warned += (text,)
            self.events.append(Warned(text))

    def remark(self, text: str) -> None:
        self.events.append(Remarked(text))

    def offer(
        self,
        stage: str,
        reactions: Iterable[Reaction],
        *,
        known: str = "",
        damage: int | None = None,
        anyone: bool = False,
    ) -> None:
        """Let someone react now. This returns only if nobody does; if one does, its command is judged from the start.

        So offer only what the command does not name yet, and pass a generator, which costs nothing unless it is asked
        for. The table is told what is `known`, such as "24 against AC 23", and the `damage` that is about to land. It
        is asked only for the party, unless `anyone`.
        """
        if self.listener:
            self.listener(Offer(stage, reactions, known, damage, anyone))

    def pause_for_reactions(self) -> None:
        """Offer what `System.reactions` lists. Called once the attack is rolled, if it names no reaction."""
        if self.listener:
            self.offer("attack", self._listed_reactions())

    def _listed_reactions(self) -> Iterator[Reaction]:
        if self.system.reactions:
            before = Scene(self.rules, self._before, self.command, self.number, self.dice)
            yield from self.system.reactions(before, self.command)
