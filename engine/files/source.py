"""What an export is made from."""

from collections.abc import Callable, Iterable
from typing import Any

from msgspec import Struct

from ...events.hash_chain import Row
from ...projections.progress import Progress
from ...projections.timeline import Timeline
from ..kit.rules import Rules


class Source(Struct, frozen=True):
    """A fight at one moment, with no way to write to it."""

    timeline: Timeline
    rules: Rules[Any]
    seal: str
    rows: Callable[[], Iterable[Row]]
    progress: Progress
    format: int
