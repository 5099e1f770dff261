"""The same events in the eventsourcing package, on SQLite: one aggregate, and a stored event for each of ours."""

import sys
from collections.abc import Callable
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path
from typing import Any, get_args
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate
from eventsourcing.persistence import Mapper, StoredEvent

from shieldlog.events.event_types import AnyEvent
from shieldlog.projections.evolve import CHANGES, evolve
from shieldlog.projections.state import State

ID = UUID(int=1)
NOW = datetime(2026, 1, 1, tzinfo=UTC)


class Battle(Aggregate):
    def __init__(self) -> None:
        self.state = State()


def _twin(ours: Any) -> Any:
    """One of our events as the package's own kind: a dataclass that applies itself to the aggregate."""

    def apply(event: Any, battle: Battle) -> None:
        if ours in CHANGES:
            evolve(battle.state, ours(*[getattr(event, field) for field in ours.__struct_fields__]))

    body = {"__annotations__": dict.fromkeys(ours.__struct_fields__, Any), "apply": apply, "__module__": __name__}
    twin = type(Aggregate.Event)(ours.__name__, (Aggregate.Event,), body)
    setattr(sys.modules[__name__], ours.__name__, twin)
    return twin


TWINS = {ours: _twin(ours) for ours in get_args(AnyEvent)}


class Wrapped(msgspec.Struct, gc=False):
    originator_id: UUID
    originator_version: int
    event: AnyEvent

    def mutate(self, state: State | None) -> State:
        return evolve(state or State(), self.event)


class MsgspecMapper(Mapper[UUID]):
    """The package at its best: our own structs and decoder, and no dataclass between."""

    decode = msgspec.json.Decoder(AnyEvent).decode

    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(ID, domain_event.originator_version, "event", msgspec.json.encode(domain_event.event))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return Wrapped(ID, stored_event.originator_version, self.decode(stored_event.state))


def rebuilder(path: Path, events: list[AnyEvent], *, with_msgspec: bool) -> Callable[[], State]:
    """Store the events, and return what rebuilds the state from them."""
    settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
    if with_msgspec:
        app = Application[UUID](settings | {"MAPPER_TOPIC": f"{__name__}:MsgspecMapper"})
        stored = (Wrapped(ID, version, event) for version, event in enumerate(events, 1))
    else:
        app = Application[UUID](settings)
        app.save(Battle._create(Battle.Created, id=ID))
        stored = (
            TWINS[type(event)](
                originator_id=ID, originator_version=version, timestamp=NOW, **msgspec.structs.asdict(event)
            )
            for version, event in enumerate(events, 2)
        )
    while chunk := list(islice(stored, 10_000)):
        app.events.put(chunk)
    return (lambda: app.repository.get(ID)) if with_msgspec else (lambda: app.repository.get(ID).state)
