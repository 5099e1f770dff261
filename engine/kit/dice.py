"""Where each face comes from: the table, the record of an earlier judgment, or the fight's seed."""

from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from hashlib import blake2b
from itertools import groupby
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...events.entries import Action, DicePolicy, Die
from ...events.event_types import Rolled, Roller
from ...events.refusal import Refusal
from ...projections.state import Combatant
from .. import limits
from ..commands.given_dice import ENGINE_ROLLS, BadDie, no_such_face
from ..commands.name_matching import normalised
from ..commands.notation import Amount

A = TypeVar("A", bound=Hashable)
Keep = Callable[[Sequence[int]], int]
Slot = tuple[str, str, int, int]
"""A face's die, whose it is (if personal), its sides and its index."""


class Roll:
    """What some dice came to.

    Rules put questions to it, and read `total` only for arithmetic, so that `odds` can branch on few answers and not
    on every face. `shown` is for the record, and for numbers that nothing which `odds` reports depends on.
    """

    __slots__ = ("shown",)

    def __init__(self, total: int) -> None:
        self.shown = total

    @property
    def total(self) -> int:
        return self.shown

    def at_most(self, limit: int) -> bool:
        return self.shown <= limit

    def ask(self, question: Callable[[int], A]) -> A:
        """Put a pure question to the total."""
        return question(self.shown)

    def ask_with(self, others: Sequence["Roll"], question: Callable[..., A]) -> A:
        """Put a pure question to the totals of this roll and the others."""
        return question(self.shown, *[other.shown for other in others])


class Throw(Struct, frozen=True, gc=False):
    """Dice that a rule calls for. `bonus` is what a player adds before calling a total, of which `sheet` is on theirs.

    An `amount` says which they are where they are not all alike, or not all added. If `summed`, one number that is
    typed for several dice is what they come to: their sum, or the one that counts. `about` says what they are for,
    where their name does not.
    """

    name: str
    sides: int
    count: int = 1
    who: Combatant | None = None
    personal: bool = False
    keep: Keep = sum
    bonus: int = 0
    seeded_as: str = ""
    amount: Amount | None = None
    summed: bool = False
    sheet: int = 0
    about: str = ""

    @property
    def of(self) -> str:
        return self.who.id if self.personal and self.who else ""

    @property
    def each_die(self) -> list[int]:
        return self.amount.each_die if self.amount else [self.sides] * self.count

    @property
    def picks_one(self) -> bool:
        """Whether just one of several dice counts, as with advantage."""
        return self.count > 1 and not self.amount and self.keep is not sum

    @property
    def span(self) -> tuple[int, int]:
        """The least and the most that the dice can come to."""
        if self.amount:
            return self.amount.least, self.amount.most
        return self.keep([1] * self.count), self.keep([self.sides] * self.count)

    def notation(self, start: int = 0) -> str:
        """The dice from this one on, as d20 or 2d10+d8."""
        runs = [(len(list(run)), sides) for sides, run in groupby(self.each_die[start:])]
        return "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in runs)


class DieNeeded(Refusal):
    """The table owns a die that was not given. Ask, outside any transaction, and try again with `key=answer(text)`."""

    def __init__(
        self, throw: Throw, known: Sequence[str], action: Action | None = None, *, later: bool = False
    ) -> None:
        """A revision says which `action` needs it. The key of a `later` one's die begins with that action's number."""
        self.throw, self.known, self.action = throw, known, action.number if action and later else None
        self.name, self.sides, self.count = throw.name, max(throw.each_die[len(known) :]), throw.count - len(known)
        self.who = throw.who.name if throw.who else None
        self.key = self.own_key = f"{normalised(self.who or '')}.{throw.name}" if throw.personal else throw.name
        owner = f"{self.who}'s" if self.who else "the"
        dice = f"one more {throw.notation(len(known))}" if known else throw.notation()
        self.label = f"{owner} {self.name} ({dice})"
        faces = self.answer(",".join("N" * self.count))
        if action:
            self.label += f" in #{action.number}, `{action.said}`"
        if self.action:
            self.key = f"{self.action}.{self.key}"
            mend = f"Add --roll {self.key}={faces}, or --roll engine to let shieldlog roll all new dice."
        else:
            mend = f"Add {self.key}={faces}, or write {ENGINE_ROLLS} for N to let shieldlog roll."
        super().__init__(f"You need to roll {self.label}.", mend)

    def answer(self, text: str) -> str:
        """The value for `key`, from what was typed: faces, a total, or nothing for the engine to roll."""
        faces = text.replace(",", " ").split() or [ENGINE_ROLLS] * self.count
        return faces[0] if faces[0].lower().startswith("t") else ",".join([*self.known, *faces])


def on_record(action: Action) -> list[Die]:
    """Every face that an action has: those that it used, and its spare ones."""
    used: list[Die] = []
    for event in action.events:
        if type(event) is Rolled:
            of = event.who if event.personal else ""
            for index, face in enumerate(event.faces, event.index):
                used.append(
                    Die(event.name, face, event.sides, index, of, event.by, None, None if index else event.called)
                )
            if not event.faces:
                used.append(Die(event.name, of=of, total=event.total, called=event.called))
    return [*used, *action.spare]


def as_called(action: Action) -> list[Die]:
    """The dice that an action used, as the table would give them again. A sum or a total is one number, as it was."""
    totals = {
        (each.name, each.who if each.personal else ""): each.total for each in action.events if type(each) is Rolled
    }
    called: list[Die] = []
    for (name, of), throw in groupby(on_record(replace(action, spare=())), lambda die: (die.name, die.of)):
        dice = list(throw)
        whole = sum([die.face for die in dice])
        if totals[name, of] is not None:
            called.append(Die(name, of=of, total=totals[name, of]))
        elif all(die.by == "sum" for die in dice) and whole <= limits.SIDES:
            called.append(Die(name, whole, of=of))
        else:
            called += dice
    return called


def as_given(action: Action) -> list[Die]:
    """The same, and then its spare ones, but for any faces that only stand for a sum."""
    return [*as_called(action), *[die for die in action.spare if die.by != "sum"]]


class Dice:
    """The dice of one judgment. `given` faces were just typed, and take the place of those `kept` on record."""

    def __init__(
        self, seed: str, depth: int, policy: DicePolicy, given: Iterable[Die] = (), kept: Iterable[Die] = ()
    ) -> None:
        self.seed, self.depth, self.policy = seed, depth, policy
        self._given = {(die.name, die.of, 0, die.index): die for die in given} if given else {}
        self._kept = {(die.name, die.of, die.sides, die.index): die for die in kept} if kept else {}
        self._called = [die for die in self._kept.values() if die.called is not None] if kept else []
        self.own_dice: Container[str] = ()
        """The ids of those who roll their own dice, whatever the policy."""
        self.asks_rest = False
        """Whether someone is there to ask for the rest of a roll of which the table gave a part."""
        self.one_roll: Container[str] = ()
        """The dice that are parts of one roll, though each has its own name."""
        self.salt: Callable[[Combatant | None], str] | None = None
        """What sets a roller's faces apart from any that were rolled here before, and undone."""
        self._used: list[Slot] = []
        self._claimed: dict[str, str] = {}

    def leave_to_engine(self) -> None:
        self.policy, self.asks_rest = "engine", False

    def typed(self, name: str) -> bool:
        return any(slot[0] == name for slot in self._given)

    def kept(self, name: str) -> bool:
        return any(slot[0] == name for slot in self._kept)

    def has(self, name: str) -> bool:
        """Whether this die was given, now or on record."""
        return self.typed(name) or self.kept(name)

    def has_second_face(self, name: str, of: str) -> bool:
        """Whether a personal die was given two faces, now or on record."""
        return any(slot[0] == name and slot[1] in (of, "") and slot[3] == 1 for slot in (*self._given, *self._kept))

    def rename(self, old: str, new: str) -> None:
        """Call a die on record by another name, where a change to the action changes the die's."""
        moved = [replace(die, name=new) if die.name == old else die for die in self._kept.values()]
        self._kept = {(die.name, die.of, die.sides, die.index): die for die in moved}
        self._called = [die for die in moved if die.called is not None]

    def unused(self) -> list[Die]:
        """Those that were just typed, and that no rule has called for."""
        return [die for slot, die in self._given.items() if slot not in self._used]

    def spare(self) -> tuple[Die, ...]:
        """The faces that no rule has called for."""
        if not self._given and not self._kept:
            return ()
        spare = {**self._kept, **self._given}
        for slot in self._used:
            spare.pop(slot, None)
        if not self._given:
            return tuple(spare.values())
        return tuple([die for slot, die in spare.items() if slot in self._given or not self._superseded(die)])

    def roll(self, throw: Throw) -> tuple[Roll, list[Rolled]]:
        faces: list[int] = []
        rollers: list[Roller] = []
        each_die = throw.each_die
        if self._called and (total := self._standing_total(throw)) is not None:
            return _from_total(throw, total, called=True)
        while len(faces) < throw.count:
            die = self._take(throw, len(faces), each_die[len(faces)])
            if die and die.total is not None:
                return _from_total(throw, die.total, called=die.by == "table")
            if die and die.by == "sum" and throw.picks_one:
                return _from_total(throw, die.face + throw.bonus)
            if die and die.face:
                faces.append(die.face)
                rollers.append(die.by)
            elif die or not self._tables(throw):
                faces.append(self.draw(throw, len(faces), each_die[len(faces)]))
                rollers.append("engine")
            else:
                known = [ENGINE_ROLLS if by == "engine" else str(face) for face, by in zip(faces, rollers, strict=True)]
                raise DieNeeded(throw, known)
        return Roll(throw.keep(faces)), _events(throw, each_die, faces, rollers)

    def roll_apart(self, throw: Throw, targets: Sequence[str]) -> tuple[dict[str, Roll], list[Rolled]]:
        _, events = Dice.roll(self, throw)
        totals = dict.fromkeys(targets, 0)
        for target, face in zip(targets, [face for event in events for face in event.faces], strict=True):
            totals[target] += face
        return {target: Roll(total) for target, total in totals.items()}, events

    def _standing_total(self, throw: Throw) -> int | None:
        """A total that was called stands whatever the sheet now says, and moves with the modifiers."""
        name, of = throw.name, throw.of
        die = next((die for die in self._called if (die.name, die.of) == (name, of)), None)
        if not die or die.called is None or (name, of, 0, 0) in self._given or (name, "", 0, 0) in self._given:
            return None
        total = die.called + throw.bonus - throw.sheet
        # A total that one die made says nothing of a second, as for advantage or a reroll.
        if not _can_total(throw, total) or (throw.picks_one and die.by != "sum"):
            return None
        self._used += [slot for slot in self._kept if slot[:2] == (name, of)]
        return total

    def called_total(self, name: str, least: int, most: int, modifiers: int = 0) -> int | None:
        """The total that the table called under this name, if it did. One on record that can no longer be is spare."""
        slot = (name, "", 0, 0)
        die = self._given.get(slot) or self._kept.get(slot)
        if not die or die.total is None:
            return None
        total = die.total if die.called is None else die.called + modifiers
        if least <= total <= most:
            self._used.append(slot)
            return total
        if slot in self._given:
            raise _no_such_total(name, die.total, least, most)
        return None

    def pool(self, rolls: Sequence[Roll], total: Keep = sum) -> Roll:
        """Rolls that matter only by their sum, or by some other pure `total` of them."""
        if len(rolls) == 1 and total is sum:
            return rolls[0]
        return Roll(total([roll.shown for roll in rolls]))

    def _tables(self, throw: Throw) -> bool:
        if self.policy == "table" or (self.asks_rest and self._is_begun(throw)):
            return True
        who = throw.who
        return who is not None and (who.id in self.own_dice or (self.policy == "party" and who.in_party))

    def _is_begun(self, throw: Throw) -> bool:
        """Whether the table has given another part of the same roll."""
        names = self.one_roll if throw.name in self.one_roll else (throw.name,)
        dice = [*self._given.values(), *[self._kept[slot] for slot in self._used if slot in self._kept]]
        return any(die.name in names and die.of in ("", throw.of) and die.by != "engine" for die in dice)

    def draw(self, throw: Throw, index: int, sides: int) -> int:
        """The engine's face for one die of a throw."""
        # By name and not by id: an id holds the entry's number, which differs after an undo.
        whose = throw.who.name if throw.personal and throw.who else ""
        if self.salt and not whose:
            whose = self.salt(throw.who)
        label = f"{self.seed}/{self.depth}/{whose}/{throw.seeded_as or throw.name}/{sides}/{index}"
        return 1 + int.from_bytes(blake2b(label.encode(), digest_size=8).digest()) % sides

    def _take(self, throw: Throw, index: int, sides: int) -> Die | None:
        name, of = throw.name, throw.of
        if self._given and (die := self._take_given(throw, index, sides)):
            return die
        for slot in ((name, of, sides, index), (name, of, 0, index), (name, "", 0, index)):
            if slot in self._kept and slot not in self._used:
                die = _as_meant(self._kept, slot, throw)
                if die.face <= sides and (die.total is None or _can_total(throw, die.total)):
                    self._used.append(slot)
                    return die
        return None

    def _take_given(self, throw: Throw, index: int, sides: int) -> Die | None:
        name, of = throw.name, throw.of
        slot = (name, of, 0, index) if (name, of, 0, index) in self._given else (name, "", 0, index)
        if slot not in self._given:
            return None
        if throw.who and of != slot[1] and self._claimed.setdefault(name, throw.who.name) != throw.who.name:
            first = self._claimed[name]
            cause = f"Both {first} and {throw.who.name} roll {name}."
            raise BadDie(cause, f"Say whose it is, as in {normalised(first)}.{name}=N.", field=name)
        # A second d20 is kept, in case the roll turns out to have had advantage.
        most_faces = max(throw.count, 2) if sides == 20 and not throw.amount else throw.count
        if (name, slot[1], 0, most_faces) in self._given:
            cause = f"The {name} roll is {throw.notation()}, and is given too many numbers."
            raise BadDie(cause, "Give one for each die.", field=name)
        die = _as_meant(self._given, slot, throw)
        _check_face(die, sides)
        if die.total is not None and not _can_total(throw, die.total):
            least, most = throw.span
            if die is self._given[slot]:
                raise _no_such_total(name, die.total, least + throw.bonus, most + throw.bonus)
            typed = die.total - throw.bonus
            hint = f"The dice alone run from {least} to {most}."
            if _can_total(throw, typed):
                hint += f" If {typed} is the total with the bonus, write t{typed}."
            raise BadDie(f"The {name} roll is {throw.notation()}, which cannot come to {typed}.", hint, field=name)
        replaced = enumerate(throw.each_die) if die.total is not None else [(index, sides)]
        self._used += [slot, *[(name, of, size, place) for place, size in replaced]]
        return die

    def _superseded(self, kept: Die) -> bool:
        return (kept.name, kept.of, 0, kept.index) in self._given


def _no_such_total(name: str, total: int, least: int, most: int) -> BadDie:
    return BadDie(f"The {name} roll cannot total {total}.", f"It runs from {least} to {most}.", field=name)


def _check_face(die: Die, sides: int) -> None:
    """A typed die knows its sides only if it was typed as 0 or 00."""
    if die.face > sides or die.sides not in (0, sides):
        raise no_such_face(die.name, 0 if die.sides else die.face, sides)


def _as_meant(dice: Mapping[Slot, Die], slot: Slot, throw: Throw) -> Die:
    """The die in this slot or, where it is one number typed for several dice, the total that it stands for."""
    die = dice[slot]
    alone = die.face and die.by == "table" and slot[2:] == (0, 0) and (*slot[:3], 1) not in dice
    if throw.summed and throw.count > 1 and alone:
        return Die(die.name, of=die.of, by="sum", total=(0 if die.sides else die.face) + throw.bonus)
    return die


def _can_total(throw: Throw, total: int) -> bool:
    least, most = throw.span
    return least <= total - throw.bonus <= most


def _from_total(throw: Throw, total: int, *, called: bool = False) -> tuple[Roll, list[Rolled]]:
    """Faces that make a total: one that was `called`, or a sum with its bonus. Of several dice, nobody saw them."""
    rolled = total - throw.bonus
    if throw.amount:
        faces = throw.amount.faces_for(rolled)
    elif throw.keep is sum:
        faces = [(rolled + index) // throw.count for index in range(throw.count)]
    else:
        faces = [rolled]
    events = _events(throw, throw.each_die, faces, ["sum" if throw.count > 1 else "table"] * len(faces))
    if called:
        events = [replace(event, total=total, called=rolled + throw.sheet) for event in events]
    return Roll(rolled), events


def _events(throw: Throw, sides: list[int], faces: list[int], rollers: list[Roller]) -> list[Rolled]:
    """One event for each run of like dice by the same roller."""
    who = throw.who.id if throw.who else ""
    total = None
    if throw.count > 1 and set(rollers) == {"sum"}:
        rolled = faces[0] if throw.picks_one else throw.keep(faces)
        if not (throw.summed and rolled == sum(faces) <= limits.SIDES):
            total = rolled + throw.bonus
    events: list[Rolled] = []
    start = 0
    for end in range(1, len(faces) + 1):
        if end == len(faces) or rollers[end] != rollers[start] or sides[end] != sides[start]:
            run = tuple(faces[start:end])
            events.append(Rolled(throw.name, sides[start], run, rollers[start], who, throw.personal, start, total))
            start = end
    return events
