from typing import get_args

from shieldlog import events
from shieldlog.engine import kit
from shieldlog.events.commands import AnyCommand
from shieldlog.events.event_types import AnyEvent


def test_every_event_and_command_is_public_and_in_the_kit():
    stored = {kind.__name__ for kind in (*get_args(AnyEvent), *get_args(AnyCommand))}
    assert stored - set(events.__all__) == set()
    assert [name for name in stored if not hasattr(kit, name)] == []
