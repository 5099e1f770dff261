"""All that can be said in one game. It holds no rule, so a command is read, bound and written without one."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, cast

import msgspec
from msgspec import Struct, field

from ...events.ability import Ability, Section, own_name, plain_name
from ...events.commands import AddMany, AnyCommand, Command, Correct, GameCommand, Rolling
from ...events.refusal import Misuse, Refusal
from ...events.rulebook import Rulebook, Wording
from ...projections.state import Combatant, State
from ...projections.text import listed
from .declarations import Key, Verb, Word
from .name_matching import exact, matches
from .unknown_commands import no_such_command
from .verbs import VERBS

CORE_VERBS = {verb.command: verb.name for verb in VERBS.values() if verb.command} | {AddMany: "add", Correct: "amend"}


class Grammar(Struct, frozen=True, kw_only=True, dict=True):
    """A game's `System` makes one, and describes the members that have the names of its own.

    A fight's `Rules` add the last five. With none given, it is what can be said where there is no fight.
    """

    wording: Wording = Wording("", "round", "action", "health", {})
    verbs: Mapping[str, Verb] = field(default_factory=lambda: VERBS)
    """The core's and the game's own, each with this game's flags, keys and dice."""
    personal_dice: Collection[str] = ()
    """Those that several may roll in one action, and so may be given with their owner's name."""
    conditions: Collection[str] = ()
    damage_types: Collection[str] = ()
    other_keys: bool = False
    plain_die: int = 0
    rows: Mapping[str, tuple[str, type[Struct]]] = {}
    catalogue: Callable[[Any, str], Iterable[str]] = lambda tables, key: ()
    common_abilities: tuple[str, ...] = ()
    actors_sums: Collection[str] = ()
    names_critical_dice: bool = False
    chief_keys: Sequence[str] = ()
    """Those that most characters need: a short form has them, and help shows them first."""
    absence: Refusal | None = None

    book: Rulebook = Rulebook("", "", {}, {})
    tables: Callable[[State], Any] = lambda state: None
    """The rulebook's, with what the fight has defined so far."""
    all_games: Callable[[], list["Grammar"]] = list
    """For telling someone that a word belongs to another game. It loads them all."""
    library: Callable[[Section], Mapping[str, Any]] = lambda section: {}
    """The game's own abilities or conditions, as TOML tables. It reads a file."""
    bestiary: Callable[[], Mapping[str, Sequence[str]]] = dict
    """The game's own monsters, as keys of `add`. So does this."""

    @property
    def keys(self) -> tuple[Key, ...]:
        return self.verbs["add"].keys

    def known_conditions(self, state: State) -> list[str]:
        """The game's, and any other that someone has."""
        held = [name for who in state.combatants.values() for name in who.conditions]
        return list(dict.fromkeys([*self.conditions, *self.book.conditions, *held]))

    def monster_names(self) -> list[str]:
        return list(dict.fromkeys([*self.book.monsters, *self.bestiary()]))

    def ability(self, state: State, section: Section, name: str, who: Combatant | None = None) -> Ability | None:
        """`who`'s own, or the book's, or one that the fight has stored from the library."""
        if who and section == "abilities" and name in who.listed("own"):
            return state.abilities.get((section, own_name(who.id, name)))
        return getattr(self.book, section).get(name) or state.abilities.get((section, name))

    def ability_dice(self, state: State) -> dict[str, int]:
        """An ability's dice have its name, and it may roll them in any action. So may a condition that a save ends."""
        book, everyone = self.book, state.combatants.values()
        saves = [held.origin.ability for who in everyone for _, held in who.instances() if held.origin]
        tables = (book.rules, book.abilities, book.conditions)
        known = [each for table in tables for each in table.items()]
        known += [(plain_name(name), ability) for (_, name), ability in state.abilities.items()]
        criticals = [f"critical-{name}" for name, each in known if self.names_critical_dice and each.adds_damage]
        return dict.fromkeys([*[name for name, _ in known], *saves, *criticals], 0)

    def rows_of(self, state: State, kind: str) -> Mapping[str, Struct]:
        """The table of one kind of equipment, as it stands."""
        return getattr(self.tables(state), self.rows[kind][0]) if kind in self.rows else {}

    @cached_property
    def verb_words(self) -> dict[str, Verb]:
        """The verbs by their names and their aliases."""
        return {word: verb for verb in self.verbs.values() for word in (verb.name, *verb.aliases)}

    def verb_named(self, text: str) -> Verb:
        """By a word or a unique beginning. The refusal of another game's verb names that game."""
        if text in self.verb_words:
            return self.verb_words[text]
        known = VERBS | self.verb_words
        if not matches(text, known):
            if self.absence:
                raise self.absence
            known |= {word: verb for game in self.all_games() for word, verb in game.verb_words.items() if word == text}
            if text not in known:
                raise self.no_such_command(text)
        name = known[find_verb(text, known)].name
        if name in self.verbs:
            return self.verbs[name]
        raise (
            self.absence
            or self._foreign(
                f"{name} is an action", lambda game: name in game.verbs, "Record it with `note` or `condition`."
            )
            or Misuse(f'There is no command "{name}".')
        )

    def no_such_command(self, text: str, others: Iterable[str] = ()) -> Misuse:
        """`others` are the commands that a front end has beside the game's."""
        uses = [(name, f"condition WHO {name}") for name in (*self.conditions, *self.book.conditions)]
        uses += [(name, f"act WHO {name}") for name in self.common_abilities]
        uses += [(key.name, f"set WHO {key.name}=VALUE") for key in self.keys]
        return no_such_command(text, [*others, *self.verb_words], uses)

    def verb_of(self, command: Command) -> Verb:
        return self._verbs_by_type.get(type(command)) or self.verb_named(self.verb_name(command))

    def verb_name(self, command: Command) -> str:
        if type(command) is GameCommand:
            return command.verb
        if verb := self._verbs_by_type.get(type(command)):
            return verb.name
        if type(command) not in CORE_VERBS:
            raise self.absence or Refusal(f"{self.wording.game} has no command {type(command).__name__}.")
        return CORE_VERBS[type(command)]

    def typed(self, command: Command) -> Command:
        """The command as this game's rule takes it, whether it is a stored one or the core's own for that verb."""
        if type(command) in self._verbs_by_type:
            return command
        name = self.verb_name(command)
        if name not in self.verbs or not (kind := self.verbs[name].command):
            if type(command) is GameCommand:
                raise self.absence or Refusal(f"This version of {self.wording.game} has no action {name}.")
            return command
        values = _given(command)
        if strange := values.keys() - kind.__struct_fields__:
            raise Refusal(f"In {self.wording.game}, {name} takes no {min(strange)}.", "Leave it out.")
        try:
            return msgspec.convert(values, kind)
        except msgspec.ValidationError as error:
            raise Refusal(f"{self.wording.game} cannot read this {name}: {error}.") from None

    def stored(self, command: Command) -> AnyCommand:
        """The command as the log keeps it: the core's own type, wherever that holds all that was given."""
        if type(command) in CORE_VERBS or type(command) is GameCommand:
            return cast(AnyCommand, command)
        values = _given(command)
        core = next((kind for kind in CORE_VERBS if isinstance(command, kind)), None)
        if core and values.keys() <= {*core.__struct_fields__}:
            return cast(AnyCommand, msgspec.convert(values, core))
        shared = {name: values.pop(name) for name in Rolling.__struct_fields__ if name in values}
        return GameCommand(self.verb_name(command), values, **shared)

    def foreign_flag(self, verb: Verb, text: str) -> Refusal | None:
        """The refusal of a flag, or a command's field, that belongs to another game."""

        def flag_in(game: Grammar) -> Word | None:
            theirs = game.verbs.get(verb.name)
            return theirs and (theirs.flag_named(text) or next((w for w in theirs.flags if w.field == text), None))

        flag = min([word.flag for game in self.all_games() if (word := flag_in(game))], default="")
        return self._foreign(f"{flag} is a flag", flag_in, f"`{verb.name} --help` lists those of {self.wording.game}.")

    def foreign_key(self, text: str, *, as_pool: bool) -> Refusal | None:
        """Another game's slots, or any pool of its that is not health, may be a pool of one's own here."""

        def has_it(game: Grammar) -> str | None:
            return exact(
                text, [key.name for key in game.keys if not (as_pool and key.pool not in ("", *game.wording.pools))]
            )

        ours = [key.name for key in self.keys if len(key.name) > 2 and matches(key.name, [text])]
        mend = f"Did you mean {listed(ours, 'or')}?" if ours else f"`add --help` lists those of {self.wording.game}."
        return self._foreign(f"{text} is a key", has_it, mend)

    def _foreign(self, what: str, has_it: Callable[["Grammar"], object], mend: str) -> Refusal | None:
        ours = self.wording.game
        owners = sorted(game.wording.game for game in self.all_games() if game.wording.game != ours and has_it(game))
        return Refusal(f"{what} of {listed(owners)}, and this is a {ours} fight.", mend) if owners else None

    @cached_property
    def _verbs_by_type(self) -> dict[type[Command] | None, Verb]:
        return {verb.command: verb for verb in self.verbs.values()} | {AddMany: self.verbs["add"]}


def find_verb(text: str, names: Iterable[str]) -> str:
    names = list(names)
    found = matches(text, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Misuse(f'"{text}" could be {listed(found, "or")}.', "Type more of it.")
    raise no_such_command(text, names)


def _given(command: Command) -> dict[str, Any]:
    """The fields that are not at their defaults."""
    values: dict[str, Any] = msgspec.to_builtins(command)
    del values["type"]
    if type(command) is GameCommand:
        del values["verb"]
        return values.pop("fields", {}) | values
    return values
