"""All that a house rule can read, by dotted name. Each reading gives a number, a text or a list of texts."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from keyword import iskeyword
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from msgspec import Struct
from msgspec.structs import fields, replace

from ....events.event_types import AnyEvent, Event, Working, snake_case
from ....projections.state import Combatant, Item, State
from ...commands.name_matching import exact
from ..system import System

ValueKind = Literal["number", "text", "list"]
Value = float | str | tuple[str, ...]
S = TypeVar("S")

PAPERWORK = (
    "_set",
    "_defined",
    "noted",
    "aliased",
    "annotated",
    "marked",
    "order_fixed",
    "renamed",
    "ruling_changed",
    "turns_kept",
)
EVENTS: dict[str, type[Event]] = {
    name: event
    for event in get_args(AnyEvent)
    if not issubclass(event, Working) and not (name := snake_case(event.__name__)).endswith(PAPERWORK)
}
"""What may set a rule off: whatever happens in the fight, as against the writing of sheets and rulings."""
ANY_ROLL = ("success", "failure")
PEOPLE = ("who", "target", "by", "owner")
"""The fields of an event that hold a combatant's id."""


class Context(Struct, frozen=True):
    """The fight as a rule is tried. Combatants are ids, and empty where there is nobody."""

    state: State
    tables: Any
    actor: str
    target: str
    event: Event | None = None
    outcome: str = ""


class Reading(Struct, frozen=True):
    """`read` gives nothing where the thing is absent, as the health of a shield that is not held.

    A text with `choices` is never anything else. `further` reads the rest of a longer name that only a fight can know.
    """

    kind: ValueKind
    read: Callable[[Context], Value | None]
    person: bool = False
    choices: tuple[str, ...] = ()
    further: "Callable[[list[str]], Reading | None] | None" = None


Readings = dict[str, Reading]
ReadingParts = Iterator[tuple[str, ValueKind, Callable[[S, Context], Any]]]


def readings_of(system: System[Any], event: type[Event] | None = None) -> Readings:
    """For a rule on a sum or, with `event`, one that follows it."""
    found = {"round": Reading("number", lambda context: context.state.round)}
    found |= _person(system, "actor", lambda context: context.actor)
    found |= _person(system, "target", lambda context: context.target)
    if event:
        found["outcome"] = Reading("text", lambda context: context.outcome, choices=outcomes_of(system))
        for field in fields(event):
            found |= _of_event(system, field.name, field.type)
        if "who" in event.__struct_fields__:
            found |= _person(system, "who", lambda context: getattr(context.event, "who"))  # noqa: B009
    return found


def outcomes_of(system: System[Any]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*[each for deed in system.deeds.values() for each in deed.outcomes], *ANY_ROLL]))


def _of_event(system: System[Any], field: str, annotation: Any) -> Readings:
    def value(context: Context) -> Any:
        return getattr(context.event, field)

    def item(context: Context) -> Item | None:
        found = context.state.item(value(context))
        return found[1] if found else None

    path = f"event.{spelled(field)}"
    if field in PEOPLE:
        return _person(system, path, value)
    if field == "item":
        return {path: _name(item)} | _below(path, item, _item_parts(system, "weapon", "shield"))
    if field == "pool" and not system.other_keys:
        return {path: Reading("text", value, choices=tuple(system.wording.pools))}
    return {path: Reading(kind, value)} if (kind := _kind_of(annotation)) else {}


def _person(system: System[Any], path: str, id_of: Callable[[Context], str]) -> Readings:
    def who(context: Context) -> Combatant | None:
        return context.state.combatants.get(id_of(context))

    found = {path: Reading("text", _name(who).read, person=True)} | _below(path, who, _person_parts(system))
    found[f"{path}.conditions"] = replace(found[f"{path}.conditions"], further=partial(_level, who))
    if system.other_keys:
        found[f"{path}.sheet"] = replace(found[f"{path}.sheet"], further=partial(_on_the_sheet, who))
    for kind in ("weapon", "shield"):

        def held(context: Context, kind: Any = kind) -> Item | None:
            return holder.in_hand(kind) if (holder := who(context)) else None

        found |= {f"{path}.{kind}": _name(held)} | _below(f"{path}.{kind}", held, _item_parts(system, kind))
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


def _below(path: str, find: Callable[[Context], S | None], parts: ReadingParts[S]) -> Readings:
    def reader(part: Callable[[S, Context], Any]) -> Callable[[Context], Any]:
        return lambda context: None if (thing := find(context)) is None else part(thing, context)

    found: Readings = {}
    for name, kind, part in parts:
        found.setdefault(f"{path}.{spelled(name)}", Reading(kind, reader(part)))
    return found


def _person_parts(system: System[Any]) -> ReadingParts[Combatant]:
    yield "name", "text", lambda who, _: who.name
    yield "side", "text", lambda who, _: who.side
    yield "armour", "number", lambda who, _: who.armour
    yield "conditions", "list", lambda who, _: tuple(who.conditions)
    if system.other_keys:
        yield "sheet", "list", lambda who, _: (*who.stats, *who.pools)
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


def _item_parts(system: System[Any], *kinds: str) -> ReadingParts[Item]:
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


def _row(table: Mapping[str, Struct], name: str) -> Struct | None:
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
