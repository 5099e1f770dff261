"""What a game system gives the core. docs/developers/adding-a-game.md walks through it."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any, Generic

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ...events.ability import Ability
from ...events.commands import Add, Command
from ...events.refusal import Refusal
from ...events.rulebook import Wording
from ...projections.state import Combatant, Held, Pool
from ...projections.status import Figures
from ...projections.text import listed
from .. import limits
from ..commands.declarations import Key, Verb, Word
from ..commands.given_dice import ENGINE_ROLLS
from ..commands.grammar import CORE_VERBS, Grammar
from ..commands.name_matching import normalised
from ..commands.notation import number
from ..commands.verbs import (
    ABILITY_KEYS,
    AT,
    DEFAULT_VERBS,
    FORCE,
    HALF,
    INITIATIVE,
    NAME_KEY,
    SHARED_KEYS,
    SLOT,
    VERBS,
    WHY,
    WITH,
    outcome_flags,
)
from .ability_defaults import COSTS, EFFECTS, roll_chance, use_ability
from .damage import kill, knock_out, plain_hit, plain_settle
from .items import KeyValues, NewId
from .layout import Layout
from .scene import Offer, Scene, T
from .textfiles import Upload

__all__: list[str] = ["Count", "Deed", "NoTables", "Points", "Reaction", "Roster", "Row", "System", "Tactic", "nothing"]
__all__ += ["RollRule", "Sum", "TacticMove"]

Count = Annotated[int, Meta(ge=0, le=limits.NUMBER)]
Points = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]


def nothing(*_: object) -> None:
    """For a member that a game has no use for."""


class Deed(Struct, Generic[T], frozen=True):
    """One of a game's actions: its rule, and the words that it adds to the verb. One with `outcomes` rolls.

    A command of the game's own type needs a `verb`: a new one, or the name of the core's whose arguments it takes.
    One that extends a core command has that command's verb already.
    """

    rule: Callable[[Scene[T], Any], None]
    flags: tuple[Word, ...] = ()
    dice: dict[str, int] = {}
    bare: tuple[str, ...] = ()
    outcomes: tuple[str, ...] = ()
    verb: Verb | str = ""
    reaction_die: str = ""
    """The die of a reaction that rolls. A bare number could then be either side's, so with one, every die is named."""


class Reaction(Struct, frozen=True):
    """A reaction that is open to `who`: its words at the prompt, the action with it, and any die of the reactor's."""

    words: tuple[str, ...]
    who: Combatant
    command: Command
    die: str = ""
    renames: dict[str, str] = {}
    """Dice of the action that take another name once it meets this reaction."""
    stops_nothing: bool = False
    """The target fares as with no reaction, so `odds` need only work out how often it succeeds."""
    takes: int | None = None
    shield_takes: int | None = None
    """What the target and the shield would then take, where the rule already knows."""
    says: str = ""
    """What an optional ability would cost and change."""


class RollRule(Struct, frozen=True):
    """How an ability's `attack`, `save` or `check` is judged.

    `read` refuses the words that a rulebook gives for it, such as "ref 17", or returns what they mean. `judge` is given
    the scene, the ability's owner, its target and that; it rolls the `dice`, and returns one of the `outcomes`.
    """

    judge: Callable[[Scene[Any], Any, Any, Any], str]
    outcomes: tuple[str, ...]
    dice: dict[str, int] = {}
    read: Callable[[str], Any] = lambda text: number(text, "The roll")
    needs_target: bool = True
    otherwise: dict[str, str] = {}
    """For a critical outcome that an ability leaves out and that is not just the plain one: "double", or ""."""


class Sum(Struct, frozen=True):
    """What an ability may add to. It is the target's own, unless `is_actors`. `hooks` are words such as advantage."""

    about: str
    hooks: tuple[str, ...] = ()
    is_actors: bool = False
    when_down: bool = False
    """Whether one who is down may still choose an optional ability for it."""

    def parties(self, actor: str, target: str) -> tuple[str, str]:
        """The one whose own it is, and the other."""
        return (actor, target) if self.is_actors else (target, actor)


SUMS = {
    "attack": Sum("the chance or the roll to hit", is_actors=True),
    "defence": Sum("what an attack must beat, and a defender's roll"),
    "damage": Sum("what a strike deals, before armour", is_actors=True),
    "damage-taken": Sum("what any blow that lands deals to the target", ("half",)),
}
"""Every game has these. In each, `actor` is the attacker, and `target` whoever defends."""
CHANCE = RollRule(roll_chance, ("success", "failure"), {"chance": 100}, needs_target=False)


TacticMove = Command | tuple[Command, ...]
"""A tuple holds strikes at one foe, of which the one with the best expected effect is made."""


class Tactic(Struct, Generic[T], frozen=True):
    """A way to fight, for `simulate`. It reads the scene, and neither rolls nor records.

    `moves` is given the actor and the foe who is worst hurt, and yields bound commands, best first. The first that the
    rules allow is played, and it is asked again; with none, the turn ends. Recovering, standing, taking up a weapon
    and any ability that is worth more come before it. `answer` takes one of an offer's reactions or none, and sees only
    those of this tactic's followers.
    """

    moves: Callable[[Scene[T], Combatant, Combatant], Iterable[TacticMove]]
    says: str = "attacks, and takes any reaction"
    answer: Callable[[Scene[T], Offer], Reaction | None] = lambda scene, offer: next(iter(offer.reactions), None)
    counts_actions: bool = False
    """In a game whose turns do not end by themselves: it yields no move once the turn is spent. Else it gets one."""
    between_turns: Callable[[Scene[T], Combatant], Iterable[Command] | None] = nothing
    """Moves for when someone else's turn ends. The first that the rules allow is played."""


class Roster(Struct, frozen=True):
    """Whom a file holds, at least one, each with keys as `add` takes them; and warnings of what was passed over."""

    members: tuple[Add, ...]
    warnings: tuple[str, ...] = ()


class Row(Struct, frozen=True, rename="kebab", forbid_unknown_fields=True):
    """A base for a game's tables and their rows, as a rulebook writes them."""


class NoTables(Struct, frozen=True):
    """The tables of a game that has none."""


class System(Struct, Generic[T], frozen=True, kw_only=True, dict=True):
    """A game. It must give the first four members, and a small one needs no more than the first ten."""

    name: str
    wording: Wording
    keys: tuple[Key, ...]
    """What `add` and `set` take."""
    deeds: Mapping[type[Command], Deed[T]]
    """Its actions, by their commands."""

    equip: Callable[[Scene[T], Combatant, KeyValues, NewId], None] = nothing
    """Applies the keys that are not plain statistics or pools. By default there are none."""
    keys_of: Callable[[Combatant], list[str]] = lambda who: []
    """The inverse of `equip`, for carrying someone into another fight."""
    hit: Callable[[Scene[T], Combatant, int, str], object] = plain_hit
    """An ordinary hit of so many points, by someone or nobody, with armour and all that follows."""
    settle: Callable[[Scene[T], Combatant, Mapping[str, Pool]], None] = plain_settle
    """Brings conditions into line with pools that were changed by hand, given the pools as they were."""
    allowance: Callable[[Scene[T], Combatant], int | None] = lambda scene, who: 1 if who.conscious else 0
    """How many actions a turn holds, unless the key `actions` says otherwise. With None it ends only by `next`."""
    tactics: Mapping[str, Tactic[T]] = {}
    """For `simulate`, by name, the default first. With none, everyone makes plain attacks."""

    # Sheets and equipment.
    tables: type[T] = NoTables  # pyright: ignore[reportAssignmentType]
    rows: Mapping[str, tuple[str, type[Struct]]] = {}
    """For each kind of equipment, its table and the type of a row."""
    catalogue: Callable[[T, str], Iterable[str]] | None = None
    """The names that a catalogue key may take, if they are not just the `rows` of that kind."""
    other_keys: bool = False
    """Any other key is kept on the sheet, or as a pool if it is NOW/MAX. Keys are then spelled in full."""
    implied_keys: Callable[[Combatant, KeyValues], KeyValues] = lambda who, values: {}
    """Those that follow from the keys given, as spell slots do from a class. Any that is given itself wins."""
    figures: Callable[[Scene[T], Combatant], Figures] = lambda scene, who: {}
    """The game's own columns in `status`."""
    read_file: Callable[[T, Upload], Roster | None] | None = None
    """Reads a file of the game's own for `add --from`, told by its content. With None, it is read as a spreadsheet."""
    layout: Layout[T] = Layout()
    """Its sheets as the pages show them."""

    # Actions.
    before_action: Callable[[Scene[T]], None] | None = None
    """Called first, whatever the command."""
    after_action: Callable[[Scene[T]], None] = nothing
    """And last."""
    reactions: Callable[[Scene[T], Any], Iterable[Reaction]] | None = None
    """Those that are open against a command, for `Scene.pause_for_reactions` and `odds`."""
    players_flags: tuple[str, ...] = ()
    """The flags that a player may give from a seat, besides those that name an item or a combatant."""
    examples: Mapping[str, str] = {}
    """For help, by verb, where the core's example would not suit this game."""
    damage_types: tuple[str, ...] = ()
    """Words that may follow an amount, and are then never taken for a name."""

    # Conditions.
    conditions: Mapping[str, Callable[[Scene[T], Combatant], object] | None] = field(
        default_factory=lambda: {"unconscious": knock_out, "dead": kill}
    )
    """How to impose each condition that the rules know, or None where it is only held."""
    barring: tuple[str, ...] = ("stunned", "unconscious", "dead")
    """The conditions that bar actions."""
    dying: tuple[str, ...] = ()
    """Those that come of a fall, besides unconscious and dead. A correction that undoes the fall takes them away."""
    may_rise: Callable[[Combatant], bool] = lambda who: False
    """Whether one who is down gets up again by themselves, so that their side has not lost yet."""
    until_next_action: tuple[str, ...] = ()
    """Those that the rules end when their holder next acts, so that a correction can tell that they are over."""
    condition_ended: Callable[[Scene[T], Combatant, str], None] = nothing
    """Called after any condition has ended, in whatever way."""
    save_failed: Callable[[Scene[T], Combatant, str, Held], None] = nothing
    """Called when the save that would have ended a condition fails."""

    # Turns.
    initiative: Callable[[Scene[T], Combatant], tuple[int, ...]] = lambda scene, who: (who.stat("init"),)
    """Highest first. Ties go in order of joining."""
    initiative_keys: tuple[str, ...] = ()
    """The keys that add to it, for someone who types init=+2."""
    extra_actions: Callable[[Combatant], int] = lambda who: 0
    """How many more than the `allowance` this turn holds, for one who can act."""
    keeps_turns: bool = False
    """The first action starts the turns, with no `next`."""
    join: Callable[[Scene[T], Combatant], None] | None = None
    """Called for each newcomer once their keys are set, as to roll initiative."""
    start_turn: Callable[[Scene[T], Combatant], None] | None = None
    end_turn: Callable[[Scene[T], Combatant], None] | None = None
    """Called while the turn is still theirs, before what lasts until then ends."""
    end_encounter: Callable[[Scene[T], Combatant], None] | None = None
    """Called for each of the party as an encounter ends. Their marks and timed conditions then go by themselves."""
    rest_gives: Callable[[Scene[T], Combatant], Mapping[str, int]] = lambda scene, who: {
        name: pool.max for name, pool in who.pools.items()
    }
    """How many points each pool regains."""
    rest: Callable[[Scene[T], Combatant], None] | None = None
    """Ends what a rest ends, once the pools are refilled and timed conditions are over."""

    # Dice. The first three are those that `join`, `hit` and a turn's start or end may roll, with their sides.
    join_dice: dict[str, int] = {}
    hit_dice: dict[str, int] = {}
    turn_dice: dict[str, int] = {}
    """A name that ends in capitals, as burn-TYPE, stands for that name with any word in their place."""
    plain_die: int = 0
    """The sides of a D that names none, in a game that writes D+2."""
    sums_dice: bool = False
    """One number that is typed for the several dice of an amount is their sum, and not the first face."""
    one_roll: tuple[str, ...] = ()
    """The dice that a table rolls together, as a hit's damage. Having given one, it is asked for the rest."""
    idle_dice: tuple[str, ...] = ()
    """Dice that decide no outcome, wound, fall or defender's shield, so that `odds` need not branch on them."""

    # Abilities and house rules.
    rolls: Mapping[str, RollRule] = {}
    """How an ability's attack, save or check is judged. Every game has chance."""
    costs: Mapping[str, Callable[[Scene[T], Combatant, int], None]] = {}
    """How to pay so many of "action", "reaction" or a kind of the game's own, where the usual way will not do."""
    effects: Mapping[str, Callable[[Scene[T], Combatant, str], None]] = {}
    """Likewise for "drop", "push" and any other effect that is written VERB WHO WHAT."""
    use_ability: Callable[[Scene[T], Any], None] = use_ability
    """Judges an `act` or a `cast` that names an ability. A game's own checks what it must, and calls the kit's."""
    may_cast: Callable[[Scene[T], Combatant], bool] = lambda scene, who: True
    """Whether a spell that has been paid for takes effect. It may refuse it, or roll."""
    names_dice: bool = False
    """An ability that is an action asks for `damage`, `check` and so on, and not for dice of its own name."""
    names_critical_dice: bool = False
    """What an ability adds to a critical hit is rolled again as critical-NAME."""
    common_abilities: tuple[str, ...] = ()
    """Those of the library's that everyone has."""
    slot_for: Callable[[Combatant, str, Ability, int], int] = lambda who, name, spell, level: level
    """The slot that a spell takes, given its name and its own level, unless another is given."""
    slot_spent: Callable[[Scene[T], Combatant], None] = nothing
    numbers: Mapping[str, Callable[[Combatant], int]] = {}
    """What an expression may read of a combatant besides their keys, or in their place."""
    sums: Mapping[str, Sum | str] = {}
    """Those besides the usual, or in their place. A few words on what it is will do for one."""
    bonus_types: tuple[str, ...] = ()
    """Words that may follow what an ability adds, as in "1 status"."""
    facts: dict[str, type | tuple[str, ...]] = {}
    """What its rules tell an expression through `Scene.additions`: int, str, tuple, or the texts that it may be."""
    ability_keys: tuple[Key, ...] = ABILITY_KEYS
    idle_keys: Callable[[T, Mapping[str, str]], Mapping[str, str]] | None = None
    """Given tables and rulings, why each of these can have no effect: "TABLE.KEY", "rulings.NAME" or "on.SUM"."""

    # What `simulate` must know of abilities.
    slow_costs: tuple[str, ...] = ()
    """The `costs` that take too long for a fight."""
    ending_costs: Mapping[str, str] = {}
    """Those that end a condition of their payer's, and which. Nobody pays one while they have it."""
    between_turn_pools: tuple[str, ...] = ()
    """The pools that are spent as other turns end, and that their owner's turn refills."""
    never_simulated: Callable[[Combatant], Iterable[str]] = lambda who: ()
    """What else on a sheet no tactic plays, for the report to name."""

    absence: Refusal | None = None
    """Why nothing can be judged, in the stand-in for a game that is not installed."""

    @property
    def first_pool(self) -> str:
        """The one that blows meet first, and that `heal` fills."""
        return next(iter(self.wording.pools))

    def is_barred(self, who: Combatant) -> bool:
        return not who.conditions.keys().isdisjoint(self.barring)

    @cached_property
    def roll_rules(self) -> dict[str, RollRule]:
        return {**self.rolls, "chance": CHANCE}

    @cached_property
    def ability_outcomes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([outcome for rule in self.roll_rules.values() for outcome in rule.outcomes]))

    @cached_property
    def all_sums(self) -> dict[str, Sum]:
        return SUMS | {name: Sum(each) if isinstance(each, str) else each for name, each in self.sums.items()}

    @cached_property
    def all_costs(self) -> dict[str, Callable[[Scene[T], Combatant, int], None]]:
        return {**COSTS, **self.costs}

    @cached_property
    def all_effects(self) -> dict[str, Callable[[Scene[T], Combatant, str], None]]:
        return {**EFFECTS, **self.effects}

    @cached_property
    def verbs(self) -> dict[str, Verb]:
        """The verb of each deed, with the game's command for it."""
        found: dict[str, Verb] = {}
        for kind, deed in self.deeds.items():
            verb = deed.verb or next(CORE_VERBS[base] for base in kind.__mro__ if base in CORE_VERBS)
            verb = VERBS[verb] if isinstance(verb, str) else verb
            found[verb.name] = replace(verb, command=kind)
        return found

    @cached_property
    def grammar(self) -> Grammar:
        fitted = [self._fitted(verb) for verb in (VERBS | DEFAULT_VERBS | self.verbs).values() if self._has(verb)]
        usual = [key.name for key in self.keys if key.assumed or key.example or key.name in (*self.rows, "feat")]
        return Grammar(
            wording=self.wording,
            verbs={verb.name: replace(verb, example=self.examples.get(verb.name, verb.example)) for verb in fitted},
            personal_dice={*self.hit_dice, *self.turn_dice, *self.joining_dice},
            conditions=self.conditions,
            damage_types=self.damage_types,
            other_keys=self.other_keys,
            plain_die=self.plain_die,
            rows=self.rows,
            catalogue=self.catalogue or self._rows_of,
            common_abilities=self.common_abilities,
            actors_sums=[name for name, each in self.all_sums.items() if each.is_actors],
            names_critical_dice=self.names_critical_dice,
            chief_keys=("name", "side", *(self.layout.character or [*usual, "init"])),
            absence=self.absence,
        )

    @property
    def joining_dice(self) -> dict[str, int]:
        """The game's own, and one for each pool that may be given as dice."""
        return self.join_dice | {f"{key.name}-roll": 0 for key in self.keys if key.pool}

    def _rows_of(self, tables: T, kind: str) -> Iterable[str]:
        return getattr(tables, self.rows[kind][0]) if kind in self.rows else ()

    def _has(self, verb: Verb) -> bool:
        if verb.name == "define":
            return bool(self.rows)
        return verb.group != "Fight" or verb.name in (*self.verbs, "act", "cast", "next", "round")

    def _fitted(self, verb: Verb) -> Verb:
        """With this game's flags, keys and dice."""
        if not verb.command:
            return verb
        flags, dice, keys = verb.flags, dict(verb.dice), ()
        if deed := self.deeds.get(verb.command):
            flags += (*deed.flags, *outcome_flags(deed.outcomes))
            dice |= deed.dice
            verb = replace(verb, bare=deed.bare, reaction_die=deed.reaction_die)
        if verb.name in ("act", "cast"):
            verb, flags = self._for_abilities(verb, flags)
            dice |= self._ability_dice()
        elif verb.name == "damage":
            dice |= self.hit_dice
        elif verb.name == "encounter":
            dice |= self.join_dice
        elif verb.name in ("add", "set"):
            dice |= self.joining_dice
            rolls = (ENGINE_ROLLS,) if "init" in self.join_dice else ()
            keys = (
                *self.keys,
                *SHARED_KEYS,
                *self.ability_keys,
                replace(INITIATIVE, choices=rolls, read=self._read_initiative),
            )
            if verb.name == "set":
                keys += (NAME_KEY,)
        if verb.name not in ("note", "rule", "fight"):
            dice |= self.turn_dice
        if verb.name not in ("note", "rule", "fight", "define"):
            flags += (WITH,)
        pools = tuple(self.wording.pools)
        flags = [replace(word, choices=pools) if word.field == "pool" else word for word in flags]
        titles = self.layout.titles
        flags = [replace(word, title=titles[word.flag]) if word.flag in titles else word for word in flags]
        return replace(verb, flags=(*flags, FORCE, WHY), keys=keys, dice=dice)

    def _for_abilities(self, verb: Verb, flags: tuple[Word, ...]) -> tuple[Verb, tuple[Word, ...]]:
        """`act` and `cast` take all that an ability may need, whatever the game's own rule for them does."""
        own = {word.field: word for word in flags}
        outcomes = tuple(dict.fromkeys([*(own["outcome"].choices if "outcome" in own else ()), *self.ability_outcomes]))
        needed = {word.field: word for word in (AT, SLOT, HALF, *outcome_flags(outcomes))}
        added = tuple([field for field in needed if field not in own and (verb.name, field) != ("cast", "slot")])
        return replace(verb, ability_flags=added), tuple((needed | own | {"outcome": needed["outcome"]}).values())

    def _ability_dice(self) -> dict[str, int]:
        by_hand = self.verbs.get("damage")
        damage = self.deeds[by_hand.command].dice if by_hand and by_hand.command else {}
        rolls = {die: sides for rule in self.roll_rules.values() for die, sides in rule.dice.items()}
        return {"damage": 0, **damage, "heal": 0, **rolls, **self.hit_dice}

    def _read_initiative(self, text: str) -> str:
        if normalised(text) == ENGINE_ROLLS:
            if "init" not in self.join_dice:
                raise Refusal(f"{self.wording.game} rolls no initiative.", "init=N fixes it.")
            return ENGINE_ROLLS
        if text.startswith("+"):
            mend = f"Write init={text[1:]} for that, or set WHO init+={text[1:]} for a change."
            if self.initiative_keys:
                mend = f"A bonus goes in {listed([f'{key}=' for key in self.initiative_keys], 'or')}. {mend}"
            raise Refusal(f"init={text} looks like a bonus, and would fix the initiative at {text[1:]}.", mend)
        return str(number(text, "init"))
