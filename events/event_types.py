"""Every event that an entry may hold. All games share them.

An event's tag is its class's name in snake case, so a class is never renamed. To add one, declare it here and name it
in `__init__.py`, say what it changes in `projections/evolve.py`, and give it a sentence in `projections/sentences.py`.
"""

from typing import TYPE_CHECKING, Literal, Union

from msgspec import Struct

from .ability import Ability, Section

Tone = Literal["plain", "quiet", "strong", "harm", "shield", "good", "warning"]
Terms = tuple[tuple[str, int | str], ...]
"""Named values that only one game reads, such as a shield's hardness."""
Stat = int | str | tuple[str, ...]
Until = Literal["", "start", "end"]
Manner = Literal["attack", "strike", "shoot", "throw", "strike-shield", "bash", "disarm"]
Response = Literal["protect", "help", "counter", "disarm", "bash"]
ItemKind = Literal["weapon", "shield"]
DicePolicy = Literal["engine", "party", "table"]
Roller = Literal["table", "engine", "sum"]
"""With "sum" the table gave only what several dice came to, and the faces are some that come to it."""
Term = tuple[str, int]
Band = tuple[str, int, int]


def snake_case(name: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in name)[1:]


class Event(Struct, frozen=True, gc=False, omit_defaults=True, tag=snake_case):
    """A fact that followed from a command. `who`, `target`, `by` and `item` hold ids."""


class Effect(Event, frozen=True):
    """A fact that the table cares about: a revision reports an action whose effects changed."""


class Bookkeeping(Event, frozen=True):
    """Who tried what, whose turn it is, and what is spent."""


class Working(Event, frozen=True):
    """How the rules came to their result. It never changes the state."""


# Who is in the fight, their sheets and their pools.


class Joined(Effect, frozen=True):
    who: str
    name: str
    side: str
    hidden: bool = False
    alias: str = ""


class Left(Effect, frozen=True):
    who: str
    reason: str = ""


class Returned(Effect, frozen=True):
    who: str


class Renamed(Effect, frozen=True):
    who: str
    name: str
    was: str


class Aliased(Effect, frozen=True):
    """The name that the players know them by, in place of `was`. Nothing stands for their own."""

    who: str
    alias: str
    was: str = ""


class Annotated(Effect, frozen=True):
    """The GM's notes on their sheet."""

    who: str
    notes: str


class SideChanged(Effect, frozen=True):
    who: str
    side: str


class Hidden(Effect, frozen=True):
    who: str


class Revealed(Effect, frozen=True):
    who: str


class StatSet(Effect, frozen=True):
    who: str
    stat: str
    value: Stat
    assumed: bool = False


class PoolSet(Effect, frozen=True):
    who: str
    pool: str
    now: int
    max: int
    assumed: bool = False


class Wounded(Effect, frozen=True):
    """`amount` is what the pool really lost."""

    who: str
    pool: str
    amount: int
    by: str = ""


class Unharmed(Effect, frozen=True):
    """A blow landed and cost nothing."""

    who: str


class Tired(Effect, frozen=True):
    """Points that were spent, as on a spell."""

    who: str
    pool: str
    amount: int


class Healed(Effect, frozen=True):
    who: str
    pool: str
    amount: int


class GrievouslyInjured(Effect, frozen=True):
    """`roll` is what the GM looks up in the book."""

    who: str
    roll: int


class ArmourSet(Effect, frozen=True):
    who: str
    protection: int
    name: str = ""


class ArmourDamaged(Effect, frozen=True):
    who: str
    amount: int


# Conditions.


class Staggered(Effect, frozen=True):
    who: str
    frames: int


class KnockedProne(Effect, frozen=True):
    who: str


class Stunned(Effect, frozen=True):
    who: str


class FellUnconscious(Effect, frozen=True):
    who: str


class Died(Effect, frozen=True):
    who: str


class Origin(Struct, frozen=True, gc=False, omit_defaults=True):
    """Who imposed a condition, with what `ability`, and what ends it besides time.

    It `ends` on "damage" or a "roll"; on a `save` as each of the sufferer's turns ends; or with the source's condition
    that it lasts `during`. `slot` is the level that a spell was cast at.
    """

    source: str = ""
    ability: str = ""
    ends: str = ""
    save: str = ""
    during: str = ""
    slot: int = 0


class ConditionGained(Effect, frozen=True):
    """Any other condition, or new terms for one that is held. With no `level` it keeps the one that it has.

    `against` is whom it concerns. It lasts `until` the start or end of a turn `of` someone, by default the sufferer:
    the one that is `turns` from now, so that 0 is the one under way. `damage` and `heal` are dealt as each round ends.
    One that `stacks` is a further source of a condition that is held, which then lasts until all have ended.
    """

    who: str
    condition: str
    rounds: int | None = None
    attack: int = 0
    defence: int = 0
    against: str = ""
    level: int | None = None
    until: Until = ""
    of: str = ""
    secret: bool = False
    damage: str = ""
    heal: str = ""
    terms: Terms = ()
    turns: int = 1
    origin: Origin | None = None
    stacks: bool = False


class SourceEnded(Bookkeeping, frozen=True):
    """One of a condition's several sources, counted from the oldest. The condition goes on."""

    who: str
    condition: str
    index: int


class ConditionEnded(Effect, frozen=True):
    who: str
    condition: str
    secret: bool = False


# What combatants and the GM do.


class Attacked(Bookkeeping, frozen=True):
    """`item` is what the attacker used: nothing when unarmed."""

    who: str
    target: str
    manner: Manner
    item: str = ""


class Reacted(Bookkeeping, frozen=True):
    """A reaction other than a block. `target` is whom it protects, helps or answers."""

    who: str
    target: str
    response: Response


class RecoveryAttempted(Bookkeeping, frozen=True):
    who: str


class SpellCast(Effect, frozen=True):
    who: str
    spell: str
    target: str = ""
    others: tuple[str, ...] = ()


class AbilityUsed(Effect, frozen=True):
    """As an action of its own, unless it `joins` another."""

    who: str
    ability: str
    target: str = ""
    others: tuple[str, ...] = ()
    joins: bool = False


class AbilityStored(Bookkeeping, frozen=True):
    """One from the game's own library, kept as the fight first needs it, so that no later edition changes the fight.

    Or else one that is `who`'s own.
    """

    section: Section
    name: str
    ability: Ability
    who: str = ""


class MonsterStored(Bookkeeping, frozen=True):
    """A row of the game's bestiary, as keys of `add`, likewise."""

    name: str
    keys: tuple[str, ...]


class UsesRestored(Bookkeeping, frozen=True):
    """The `pool` of an ability's uses is full again."""

    who: str
    pool: str


class RollMade(Effect, frozen=True):
    """A roll that no rule called for, and what it was for."""

    dice: str
    total: int
    text: str = ""
    who: str = ""
    secret: bool = False


class Pushed(Effect, frozen=True):
    who: str
    feet: int


class PassOwed(Effect, frozen=True):
    who: str


class FreeStrikeWon(Effect, frozen=True):
    who: str
    target: str


class Noted(Effect, frozen=True):
    text: str
    secret: bool = False


class RulingChanged(Effect, frozen=True):
    ruling: str
    choice: str


class FightChanged(Effect, frozen=True):
    """From here on the fight has this `title`, or its `dice` are rolled so. What is empty stays as it was."""

    title: str = ""
    dice: DicePolicy | Literal[""] = ""


class EquipmentDefined(Effect, frozen=True):
    """A new row for one of the rulebook's tables, as (column, value) in the words of `define`.

    One that is `like` another starts from that one's row.
    """

    kind: str
    name: str
    columns: tuple[tuple[str, str], ...]
    like: str = ""


class EncounterBegan(Effect, frozen=True):
    """All but the party are gone, and the rounds and turns start afresh."""

    name: str = ""


class Rested(Effect, frozen=True):
    targets: tuple[str, ...]


# What a game tells or remembers without changing a number.


class Fact(Effect, frozen=True):
    """Something that happened and changes no number.

    `text` is its sentence, in which {who}, {target}, {item} and {detail} stand for those fields: never put a name into
    it, or a hidden one gets out. The item is one of `who`'s. The players are told if it is `seen` by "all", or by
    "party" and `who` is of the party. A `headline` has no full stop, since the roll and the outcome follow it.
    """

    kind: str
    text: str
    who: str = ""
    target: str = ""
    item: str = ""
    detail: str = ""
    seen: Literal["all", "party", "gm"] = "gm"
    tone: Tone = "plain"
    headline: bool = False


class Marked(Bookkeeping, frozen=True):
    """Something that the rules must remember of `who`, and nobody is told.

    One `for_turn` lapses as their next turn starts.
    """

    who: str
    mark: str
    value: Stat = 1
    for_turn: bool = False


# Weapons and shields.


class ItemSet(Effect, frozen=True):
    """An item is handed out, or its figures are set by hand. `now` and `max` are its health.

    It is broken at `broken_at` or less. One that is `innate`, such as a bite, is always ready and never in hand.
    """

    who: str
    item: str
    name: str
    kind: ItemKind
    now: int
    max: int
    rank: int | None = None
    bash_damage: str = ""
    broken_at: int = 0
    terms: Terms = ()
    innate: bool = False


class ItemReadied(Effect, frozen=True):
    """What is in the `off_hand` comes last in the hands, so it is not the weapon that an attack uses unless told."""

    who: str
    item: str
    off_hand: bool = False


class ItemStowed(Effect, frozen=True):
    who: str
    item: str


class ItemDropped(Effect, frozen=True):
    """`by` is whoever knocked it from the hand."""

    who: str
    item: str
    by: str = ""


class ItemTaken(Effect, frozen=True):
    """It passes from `owner` into the hand of `who`, whose rank with it is `rank`."""

    who: str
    item: str
    owner: str
    rank: int | None = None
    off_hand: bool = False


class WeaponBroken(Effect, frozen=True):
    who: str
    item: str


class BlockAttempted(Bookkeeping, frozen=True):
    who: str
    item: str


class BlockSpent(Bookkeeping, frozen=True):
    """One of the `limit` blocks of this kind that a round allows."""

    who: str
    kind: str
    limit: int


class ShieldStruck(Effect, frozen=True):
    """A blow met the item. `damage` is its force where that was rolled, of which `through` went on to the bearer."""

    who: str
    item: str
    by: str = ""
    damage: int = 0
    through: int = 0


class DurabilityLost(Effect, frozen=True):
    who: str
    item: str
    amount: int


class ShieldBroken(Effect, frozen=True):
    who: str
    item: str


class ShieldMended(Effect, frozen=True):
    who: str
    item: str
    amount: int


# Rounds and turns, and what is spent in them.


class RoundStarted(Bookkeeping, frozen=True):
    round: int


class OrderFixed(Bookkeeping, frozen=True):
    order: tuple[str, ...]


class OrderMoved(Effect, frozen=True):
    """From now on `who` comes just before `target`, or just `after`. If `passed`, they lose this round's turn."""

    who: str
    target: str
    after: bool = False
    passed: bool = False


class TurnsKept(Bookkeeping, frozen=True):
    """From here on the log follows whose turn it is."""


class TurnStarted(Bookkeeping, frozen=True):
    who: str


class TurnDelayed(Bookkeeping, frozen=True):
    who: str


class TurnResumed(Bookkeeping, frozen=True):
    who: str


class TurnEnded(Bookkeeping, frozen=True):
    """`brought` counts the events just before it that the turn's end brought about, and the action did not."""

    who: str
    brought: int = 0


class ActionsSpent(Bookkeeping, frozen=True):
    """`deed` tells one try from another, where a game charges more for a repeat."""

    who: str
    amount: int
    deed: str = ""


class ActionsLost(Bookkeeping, frozen=True):
    who: str
    amount: int


class ReactionSpent(Bookkeeping, frozen=True):
    who: str


# The working: dice, sums, checks, rulings and warnings.


class Rolled(Working, frozen=True):
    """Faces of one die, from position `index` on. A `personal` die, like a death roll, may come for each `who`.

    `total` is what the table gave, bonus and all, where the faces do not say it. One that stands for several throws,
    as a critical hit's whole damage does, has no faces. Of a total that a player called, `called` is the part that the
    dice and the sheet made, without the modifiers: it stands when the action is judged again.
    """

    name: str
    sides: int
    faces: tuple[int, ...]
    by: Roller
    who: str = ""
    personal: bool = False
    index: int = 0
    total: int | None = None
    called: int | None = None


class Reckoned(Working, frozen=True):
    """A sum of named modifiers."""

    what: str
    total: int
    terms: tuple[Term, ...]


class Banded(Working, frozen=True):
    """What each range of a die's faces means, as (name, lowest, highest)."""

    bands: tuple[Band, ...]


class Checked(Working, frozen=True):
    """A total held against a target number: at or `under` it, or else at or over it."""

    who: str
    what: str
    total: int
    target: int
    result: str
    under: bool = False


class ArmourStruck(Working, frozen=True):
    who: str
    stopped: int


class DamagePrevented(Working, frozen=True):
    """The `ability` that `who` has just used took so much off a blow at `target`."""

    who: str
    target: str
    ability: str
    amount: int


class RulingApplied(Working, frozen=True):
    ruling: str
    choice: str


class Remarked(Working, frozen=True):
    """Something that the GM should know about this judgment, such as why a shield did not defend."""

    text: str


class LeftOver(Working, frozen=True):
    """Points that an action's corrections could not give, or if negative take, within a pool's or item's bounds."""

    who: str
    what: str
    amount: int


class Cautioned(Working, frozen=True):
    """Something that every reply resting on this judgment must say, such as that a figure is a placeholder."""

    text: str


class Warned(Working, frozen=True):
    text: str


class RuleWaived(Working, frozen=True):
    """`--force` set aside the rule that would have refused the action for this cause."""

    rule: str
    cause: str


class Overruled(Working, frozen=True):
    rolled: str
    ruled: str


class FellAway(Working, frozen=True):
    """After a revision these fields of the command are impossible, so it was judged without them."""

    fields: tuple[str, ...]
    cause: str


if TYPE_CHECKING:
    AnyEvent = Event
else:  # msgspec decodes by a union, which is of every class above that is one of the three kinds
    _KINDS = (Effect, Bookkeeping, Working)
    AnyEvent = Union[*[each for each in globals().values() if getattr(each, "__base__", None) in _KINDS]]
