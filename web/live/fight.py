"""The served fight: worked on by one thread, watched for other writers, and shown to its audiences."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ...engine import Fight
from ...engine.table.sitting import Sitting
from ...events.refusal import Refusal
from .frames import Snapshot, gm_frame, players_frame, snapshot_of
from .story import Story
from .streams import Channel, Frame

R = TypeVar("R")
FrameParts = dict[str, str | int]

GLANCE = 0.05
"""Seconds between looks at the file. A look is one indexed query."""


class Frames(Struct, frozen=True):
    snapshot: Snapshot
    gm: Frame
    players: Frame


class LiveFight:
    def __init__(self, fight: Fight) -> None:
        self._fight = fight
        self.sitting = Sitting(fight)
        """Use it only from the fight's thread."""
        self._thread = ThreadPoolExecutor(1)
        self._stories = Story(), Story()
        self._serials = count(1)
        self._pinned: FrameParts = {}
        self._look = self._looked()
        self._published: Frames | None = self._look
        self.gm, self.players = Channel(self._look.gm), Channel(self._look.players)
        self.followers: list[Callable[[], Awaitable[None]]] = []
        """Further audiences. Each is called after every refresh, whether or not there was news."""

    async def work(self, task: Callable[[Fight], R]) -> R:
        """Run a task on the fight, in its turn. Streams go on meanwhile."""
        return await asyncio.get_running_loop().run_in_executor(self._thread, task, self._fight)

    def look(self, fight: Fight) -> Frames:
        """The same one until the log moves. Use it only from the fight's thread."""
        # Asking for the head catches up. The seal also tells of a file that was replaced by one as long.
        if fight.head and fight.seal != self._look.snapshot.seal:
            self._look = self._looked()
        return self._look

    def pin(self, parts: FrameParts) -> None:
        """Parts that the GM's frames carry from now on, though the log does not hold them."""
        self._pinned |= parts
        self._show_gm(self.gm.frame)

    def _show_gm(self, frame: Frame) -> None:
        self.gm.publish(replace(frame, parts=frame.parts | self._pinned))

    async def refresh(self, pinned: FrameParts | None = None) -> None:
        """Publish whatever has been written, by anyone, in one frame with any parts that are newly `pinned`."""
        try:
            look = await self.work(self.look)
        except Refusal as refusal:
            self._published = None
            self.gm.publish(replace(self.gm.frame, parts=self.gm.frame.parts | {"trouble": str(refusal)}))
            return
        if pinned or look is not self._published:
            self._published = look
            self._pinned |= pinned or {}
            self._show_gm(look.gm)
            self.players.publish(look.players)
        for follower in self.followers:
            await follower()

    async def watch(self) -> None:
        while True:
            await asyncio.sleep(GLANCE)
            await self.refresh()

    def end_streams(self) -> None:
        self.gm.close()
        self.players.close()

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._fight.close()

    def _looked(self) -> Frames:
        snapshot = snapshot_of(self._fight)
        gm = gm_frame(snapshot, self._stories[0])
        gm = replace(gm, parts=gm.parts | {"serial": next(self._serials)})
        return Frames(snapshot, gm, players_frame(snapshot, self._stories[1]))
