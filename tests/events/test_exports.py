from typing import get_args

from shieldlog import events
from shieldlog.engine import kit
from shieldlog.events.commands import AnyCommand
from shieldlog.events.event_types import AnyEvent


def test_every_event_and_command_is_public_and_in_the_kit():
    stored = {kind.__name__ for kind in (*get_args(AnyEvent), *get_args(AnyCommand))}
    assert {"Joined", "FellAway", "Attack"} <= stored
    assert set(events.__all__) == stored | {"Action", "Command", "Event", "Rolling"}
    assert [name for name in events.__all__ if getattr(kit, name) is not getattr(events, name)] == []


def test_every_event_that_is_declared_can_be_stored():
    declared = {kind for base in events.Event.__subclasses__() for kind in base.__subclasses__()}
    assert declared == set(get_args(AnyEvent))
