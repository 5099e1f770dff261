"""All that one server holds: a folder's home page, and each fight that has been opened."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace
from starlette.responses import PlainTextResponse
from starlette.routing import Mount, Router
from starlette.types import Receive, Scope, Send

from ...engine import Fight
from ...events.refusal import Refusal
from ..home.folder import Folder
from ..home.routes import Home
from ..invitation import Invitation
from ..live.channel import Channel
from ..live.frames import waiting_frame
from ..live.routes import players_routes
from .auth import Door
from .fight_pages import Venue
from .links import Keyring
from .listener import Address


class House:
    def __init__(self, folder: Folder, keyring: Keyring, address: Address) -> None:
        self.address = address
        self._folder, self._keyring = folder, keyring
        self._venues: dict[str, Venue] = {}
        self._opening = asyncio.Lock()
        self._watching: list[asyncio.Task[None]] = []
        self._waiting = Channel(waiting_frame())
        self._waiting_room = Router(players_routes(self._waiting))
        self._home = Router([Mount("/fights/{fight}", self._console), *Home(folder, self).routes()])

    def doors(self) -> Iterator[Door]:
        for venue in list(self._venues.values()):
            yield from venue.doors()
        secrets = self._keyring.of(self._folder.path)
        shown = self._venues.get(self._place(secrets.shown)) if secrets.shown else None
        yield Door("gm", secrets.gm, self._home)
        yield Door("players", secrets.players, shown.players if shown else self._waiting_room)

    def admit(self, fight: Fight, path: str) -> Venue:
        """Serve a fight that is open already. It is closed with the house."""
        venue = self._venues[os.path.realpath(path)] = Venue(fight, path, self._keyring, self.address)
        return venue

    # What the home page asks

    @property
    def shown(self) -> str:
        return self._keyring.of(self._folder.path).shown

    async def show(self, file: str) -> None:
        if file:
            await self._venue(file)
        self._keyring.keep(self._folder.path, replace(self._keyring.of(self._folder.path), shown=file))

    def invitation(self) -> Invitation:
        return self.address.invitation("players", self._keyring.of(self._folder.path).players)

    # Running

    async def start(self) -> None:
        self._watching += [asyncio.create_task(venue.table.watch()) for venue in self._venues.values()]
        if self.shown:
            with suppress(Refusal):  # The home page says what is wrong with it.
                await self._venue(self.shown)

    def end_streams(self) -> None:
        for task in self._watching:
            task.cancel()
        for venue in self._venues.values():
            venue.end_streams()
        self._waiting.close()

    def close(self) -> None:
        for venue in self._venues.values():
            venue.table.close()

    def _place(self, file: str) -> str:
        return os.path.realpath(os.path.join(self._folder.path, file))

    async def _venue(self, file: str) -> Venue:
        path = self._folder.existing(file)
        if self._place(file) not in self._venues:
            async with self._opening:
                if self._place(file) not in self._venues:
                    venue = await asyncio.to_thread(lambda: self.admit(Fight.open(path), path))
                    self._watching.append(asyncio.create_task(venue.table.watch()))
        return self._venues[self._place(file)]

    async def _console(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            pages = (await self._venue(scope["path_params"]["fight"])).console
        except Refusal as refusal:
            pages = PlainTextResponse(str(refusal), 404)
        await pages(scope, receive, send)
