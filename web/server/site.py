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
from .auth import Link
from .fight_pages import FightPages
from .links import Keyring
from .listener import Address


class Site:
    def __init__(self, folder: Folder, keyring: Keyring, address: Address) -> None:
        self.address = address
        self._folder, self._keyring = folder, keyring
        self._fights: dict[str, FightPages] = {}
        self._opening = asyncio.Lock()
        self._watching: list[asyncio.Task[None]] = []
        self._waiting = Channel(waiting_frame())
        self._waiting_room = Router(players_routes(self._waiting))
        self._home = Router([Mount("/fights/{fight}", self._console), *Home(folder, self).routes()])

    def links(self) -> Iterator[Link]:
        for pages in list(self._fights.values()):
            yield from pages.links()
        secrets = self._keyring.of(self._folder.path)
        shown = self._fights.get(self._place(secrets.shown)) if secrets.shown else None
        yield Link("gm", secrets.gm, self._home)
        yield Link("players", secrets.players, shown.players if shown else self._waiting_room)

    def admit(self, fight: Fight, path: str) -> FightPages:
        """Serve a fight that is open already. It is closed with the site."""
        pages = self._fights[os.path.realpath(path)] = FightPages(fight, path, self._keyring, self.address)
        return pages

    # What the home page asks

    @property
    def shown(self) -> str:
        return self._keyring.of(self._folder.path).shown

    async def show(self, file: str) -> None:
        if file:
            await self._pages_of(file)
        self._keyring.keep(self._folder.path, replace(self._keyring.of(self._folder.path), shown=file))

    def invitation(self) -> Invitation:
        return self.address.invitation("players", self._keyring.of(self._folder.path).players)

    # Running

    async def start(self) -> None:
        self._watching += [asyncio.create_task(pages.live.watch()) for pages in self._fights.values()]
        if self.shown:
            with suppress(Refusal):  # The home page says what is wrong with it.
                await self._pages_of(self.shown)

    def end_streams(self) -> None:
        for task in self._watching:
            task.cancel()
        for pages in self._fights.values():
            pages.end_streams()
        self._waiting.close()

    def close(self) -> None:
        for pages in self._fights.values():
            pages.live.close()

    def _place(self, file: str) -> str:
        return os.path.realpath(os.path.join(self._folder.path, file))

    async def _pages_of(self, file: str) -> FightPages:
        path = self._folder.existing(file)
        if self._place(file) not in self._fights:
            async with self._opening:
                if self._place(file) not in self._fights:
                    pages = await asyncio.to_thread(lambda: self.admit(Fight.open(path), path))
                    self._watching.append(asyncio.create_task(pages.live.watch()))
        return self._fights[self._place(file)]

    async def _console(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            pages = (await self._pages_of(scope["path_params"]["fight"])).console
        except Refusal as refusal:
            pages = PlainTextResponse(str(refusal), 404)
        await pages(scope, receive, send)
