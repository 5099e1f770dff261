"""All that an expression can read, by dotted name. Each reading gives a number, a text or a list of texts."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from functools import lru_cache, partial
from keyword import iskeyword
from operator import attrgetter
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from ....events.event_types import AnyEvent, Event, Working
from ....projections.state import Combatant, Item, State
from ...commands.declarations import Verb, is_family
from ...commands.name_matching import exact
from ..dice import Roll
from ..rules import Rules
from ..scene import Scene
from ..system import System

ValueKind = Literal["number", "text", "list"]
Value = float | str | tuple[str, ...]
S = TypeVar("S")

PAPERWORK = (
    "_set",
    "_defined",
    "_stored",
    "_restored",
    "noted",
    "aliased",
    "annotated",
    "marked",
    "order_fixed",
    "renamed",
    "fight_changed",
    "ruling_changed",
    "turns_kept",
)
EVENTS: dict[str, type[Event]] = {
    name: event
    for event in get_args(AnyEvent)
    if not issubclass(event, Working) and not (name := str(event.__struct_config__.tag)).endswith(PAPERWORK)
}
"""What may set a rule off: whatever happens in the fight, as against the writing of sheets and rulings."""
ROLL = "roll"
FACT_KINDS: dict[object, ValueKind] = {int: "number", tuple: "list"}
PEOPLE = ("who", "target", "by", "owner")
"""The fields of an event that hold a combatant's id."""


class Context(Struct, frozen=True):
    """The fight as a rule is tried. Combatants are ids, and empty where there is nobody."""

    state: State
    tables: Any
    actor: str
    target: str
    owner: str
    outcome: str
    rolls: Mapping[tuple[str, str], Roll]
    """The action's dice so far, by name and by whose they are."""
    who: str = ""
    event: Event | None = None
    source: str = ""
    slot: int = 0
    facts: Mapping[str, Value] = {}
    faces: Mapping[str, int] = {}

    @property
    def particulars(self) -> tuple[Hashable, ...]:
        """What sets it apart from another in the same state."""
        return self.actor, self.target, self.owner, self.who, self.event, self.slot, *self.facts.values()

    def roll(self, die: str) -> Roll | None:
        found = {of: roll for (name, of), roll in self.rolls.items() if spelled(name) == die}
        return found.get("") or found.get(self.target) or found.get(self.owner)


def context_in(scene: Scene[Any], actor: str, target: str, owner: str) -> Context:
    return Context(scene.state, scene.tables, actor, target, owner, scene.outcome or "", scene.rolls, owner)


class Reading(Struct, frozen=True):
    """`read` gives nothing where the thing is absent, as the health of a shield that is not held.

    A text with `choices` is never anything else or, if given, never one of `never`. `further` reads the rest of a
    longer name that only a fight can know.
    """

    kind: ValueKind
    read: Callable[[Context], Value | None]
    person: bool = False
    choices: tuple[str, ...] = ()
    never: tuple[str, ...] = ()
    further: "Callable[[list[str]], Reading | None] | None" = None


class Readings(Mapping[str, Reading]):
    """Each of the `people` has over a hundred, which are made only once something of theirs is read."""

    def __init__(
        self, rules: Rules[Any], known: dict[str, Reading], people: dict[str, Callable[[Context], str]]
    ) -> None:
        self.rules, self.known, self.people = rules, known, people

    def __getitem__(self, name: str) -> Reading:
        for path in self.people:
            if path not in self.known and f"{name}.".startswith(f"{path}."):
                self.known |= _person(self.rules, path, self.people[path])
        return self.known[name]

    def __iter__(self) -> Iterator[str]:
        for path in self.people:
            self.get(path)
        return iter(self.known)

    def __len__(self) -> int:
        return len([*self.__iter__()])


ReadingParts = Iterator[tuple[str, ValueKind, Callable[[S, Context], Any]]]


@lru_cache(maxsize=64)
def readings_of(rules: Rules[Any], event: type[Event] | None = None) -> Readings:
    """With `event`, for an ability that follows it."""
    system = rules.system
    found = {
        "round": Reading("number", lambda context: context.state.round),
        "slot": Reading("number", lambda context: context.slot),
        "outcome": Reading("text", lambda context: context.outcome, choices=outcomes_of(system)),
    }
    for name, kind in ({"damage": int} | system.facts).items():
        reading = Reading(FACT_KINDS.get(kind, "text"), lambda context, name=name: context.facts.get(name))
        found[name] = replace(reading, choices=kind) if isinstance(kind, tuple) else reading
    for name in [f"{ROLL}.{spelled(die)}" for verb in system.grammar.verbs.values() for die in _single_dice(verb)]:
        found[name] = Reading("number", lambda context, name=name: context.faces.get(name))
    people: dict[str, Callable[[Context], str]] = {
        path: attrgetter(path) for path in ("actor", "target", "owner", "source")
    }
    if not event or "who" in event.__struct_fields__:
        people["who"] = attrgetter("who")
    for field in fields(event) if event else ():
        if field.name in PEOPLE:
            people[f"event.{field.name}"] = attrgetter(f"event.{field.name}")
        else:
            found |= _of_event(rules, field.name, field.type)
    return Readings(rules, found, people)


def _single_dice(verb: Verb) -> list[str]:
    """Not those that are summed as damage, of which `odds` knows only the sum."""
    return [die for die, sides in verb.dice.items() if sides and "damage" not in die and not is_family(die)]


def outcomes_of(system: System[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([outcome for verb in system.grammar.verbs.values() for outcome in verb.outcomes]))


def _of_event(rules: Rules[Any], field: str, annotation: Any) -> dict[str, Reading]:
    def value(context: Context) -> Any:
        return getattr(context.event, field)

    def item(context: Context) -> Item | None:
        found = context.state.item(value(context))
        return found[1] if found else None

    path = f"event.{spelled(field)}"
    if field == "item":
        return {path: _name(item)} | _below(path, item, _item_parts(rules, "weapon", "shield"))
    if field == "pool":
        pools = rules.system.wording.pools
        return {path: Reading("text", value, choices=tuple(pools), never=tuple(pools.values()))}
    return {path: Reading(kind, value)} if (kind := _kind_of(annotation)) else {}


def _person(rules: Rules[Any], path: str, id_of: Callable[[Context], str]) -> dict[str, Reading]:
    def who(context: Context) -> Combatant | None:
        return context.state.combatants.get(id_of(context))

    found = {path: Reading("text", _name(who).read, person=True)} | _below(path, who, _person_parts(rules))
    found[f"{path}.conditions"] = replace(found[f"{path}.conditions"], further=partial(_level, who))
    found[f"{path}.sheet"] = replace(found[f"{path}.sheet"], further=partial(_on_the_sheet, who))
    for kind in ("weapon", "shield"):

        def held(context: Context, kind: Any = kind) -> Item | None:
            return holder.in_hand(kind) if (holder := who(context)) else None

        found |= {f"{path}.{kind}": _name(held)} | _below(f"{path}.{kind}", held, _item_parts(rules, kind))
    return found


def _level(find: Callable[[Context], Combatant | None], words: list[str]) -> Reading | None:
    def read(context: Context) -> int | None:
        return (who := find(context)) and who.level(exact(words[0], who.conditions) or "")

    return None if words[1:] else Reading("number", read)


def _on_the_sheet(find: Callable[[Context], Combatant | None], words: list[str]) -> Reading | None:
    """A number, or a pool's part, under a key that the game does not know."""
    name, *part = words

    def read(context: Context) -> int | None:
        who = find(context)
        if who and part:
            return getattr(who.pools.get(exact(name, who.pools) or ""), part[0], None)
        value = who and who.stats.get(exact(name, who.stats) or "")
        return value if type(value) is int else None

    return Reading("number", read) if part in ([], ["now"], ["max"]) else None


def reading_at(readings: Readings, name: str) -> Reading | None:
    words = name.split(".")
    for end in range(len(words), 0, -1):
        if found := readings.get(".".join(words[:end])):
            return found if end == len(words) else found.further and found.further(words[end:])
    return None


def _name(find: Callable[[Context], Combatant | Item | None]) -> Reading:
    """Empty where there is none, so that `not target.shield` can be asked."""
    return Reading("text", lambda context: thing.name if (thing := find(context)) else "")


def _below(path: str, find: Callable[[Context], S | None], parts: ReadingParts[S]) -> dict[str, Reading]:
    def reader(part: Callable[[S, Context], Any]) -> Callable[[Context], Any]:
        return lambda context: None if (thing := find(context)) is None else part(thing, context)

    found: dict[str, Reading] = {}
    for name, kind, part in parts:
        found.setdefault(f"{path}.{spelled(name)}", Reading(kind, reader(part)))
    return found


def _person_parts(rules: Rules[Any]) -> ReadingParts[Combatant]:
    system = rules.system
    yield "name", "text", lambda who, _: who.name
    for name, read in system.numbers.items():
        yield name, "number", lambda who, _, read=read: read(who)
    yield "side", "text", lambda who, _: who.side
    yield "armour", "number", lambda who, _: who.armour
    yield "conditions", "list", lambda who, _: tuple(who.conditions)
    yield "sources", "list", _sources
    yield "abilities", "list", lambda who, _: who.abilities
    yield "sheet", "list", lambda who, _: (*who.stats, *who.pools)
    for name, kind, cell in _own_columns(rules, "armour"):
        yield f"armour.{name}", kind, lambda who, context, cell=cell: cell(who.armour_name, context)
    for key in system.keys:
        if key.pool:
            for name in dict.fromkeys((key.name, key.pool)):
                yield f"{name}.now", "number", lambda who, _, pool=key.pool: getattr(who.pools.get(pool), "now", None)
                yield f"{name}.max", "number", lambda who, _, pool=key.pool: getattr(who.pools.get(pool), "max", None)
        elif key.kind == "number" and key.stat:
            yield key.name, "number", lambda who, _, name=key.name: who.stat(name)
        elif key.kind == "yes-no" and key.stat:
            yield key.name, "number", lambda who, _, name=key.name: who.stats.get(name) == "yes"
        elif key.many and (key.name not in system.rows if key.kind == "catalogue" else key.kind == "text" and key.stat):
            yield key.name, "list", lambda who, _, name=key.name: who.listed(name)
        elif key.kind == "text" and key.stat:
            yield key.name, "text", lambda who, _, name=key.name: who.stats.get(name, "")


def _sources(who: Combatant, context: Context) -> tuple[str, ...]:
    """The names of whoever imposed their conditions, where that is kept."""
    everyone = context.state.combatants
    return tuple([everyone[held.source].name for _, held in who.instances() if held.source in everyone])


def _item_parts(rules: Rules[Any], *kinds: str) -> ReadingParts[Item]:
    system = rules.system
    yield "name", "text", lambda item, _: item.name
    for name in ("now", "max", "rank", "broken"):
        yield name, "number", lambda item, _, name=name: getattr(item, name) or 0

    def column(item: Item, context: Context, name: str) -> Any:
        table, _ = system.rows.get(item.kind, ("", None))
        return dict(item.terms).get(name, getattr(_row(getattr(context.tables, table, {}), item.name), name, None))

    for _, row in [system.rows[kind] for kind in kinds if kind in system.rows]:
        for field in fields(row):
            if kind := _kind_of(field.type):
                yield field.encode_name, kind, lambda item, context, name=field.name: column(item, context, name)
    for name, kind, cell in _own_columns(rules, *kinds):
        yield name, kind, lambda item, context, cell=cell: cell(item.name, context)


def _own_columns(rules: Rules[Any], *kinds: str) -> ReadingParts[str]:
    """Those that the house has added, read by a row's name. A row that lacks one has 0, or nothing, in it."""
    tables = [rules.book.columns.get(rules.system.rows[kind][0], {}) for kind in kinds if kind in rules.system.rows]
    rows = {name: row for table in tables for name, row in table.items()}

    def cell(name: str, context: Context, column: str, blank: Value) -> Value:
        for definition in reversed(context.state.definitions):
            name = (definition.name == name and definition.like) or name
        value = (_row(rows, name) or {}).get(column, blank)
        return value if _kind_of_cell(value) == _kind_of_cell(blank) else blank

    blanks: dict[ValueKind, Value] = {"number": 0, "text": "", "list": ()}
    for column, value in {column: value for row in rows.values() for column, value in row.items()}.items():
        yield column, _kind_of_cell(value), partial(cell, column=column, blank=blanks[_kind_of_cell(value)])


def _kind_of_cell(value: Value) -> ValueKind:
    return "text" if isinstance(value, str) else "list" if isinstance(value, tuple) else "number"


def _row(table: Mapping[str, S], name: str) -> S | None:
    """A game may put words before a row's name, as in "rusty iron kite"."""
    while name and name not in table:
        name = name.partition(" ")[2]
    return table.get(name)


def _kind_of(annotation: Any) -> ValueKind | None:
    if get_origin(annotation) is tuple:
        return "list" if get_args(annotation) == (str, ...) else None
    if get_origin(annotation) is Literal:
        return "text"
    if hasattr(annotation, "__metadata__"):
        return _kind_of(annotation.__origin__)
    if choices := [each for each in get_args(annotation) if each is not NoneType]:
        return _kind_of(choices[0])
    return "number" if annotation in (int, float, bool) else "text" if annotation is str else None


def spelled(name: str) -> str:
    """As an expression can hold it."""
    return f"{name}_" if iskeyword(name) else name.replace("-", "_").replace(" ", "_")
