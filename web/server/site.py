"""All that one server holds: a folder's home page, and each fight that has been opened."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route, Router
from starlette.types import Receive, Scope, Send

from ...engine import Fight
from ...engine.commands.forms import first
from ...events.refusal import Refusal
from ..console.routes import Console
from ..home.folder import Folder
from ..home.routes import Home
from ..invitation import Invitation
from ..live.fight import LiveFight
from ..live.frames import waiting_frame
from ..live.streams import Channel, live_routes, players_routes
from ..rendering import render
from ..requests import form_of
from ..seats.seating import Seating
from .auth import Keyring, Link
from .listener import Address


class FightPages:
    """One served fight, and the pages of each of its audiences."""

    def __init__(self, fight: Fight, path: str, keyring: Keyring, address: Address) -> None:
        self._path, self._keyring, self._address = path, keyring, address
        self.live = live = LiveFight(fight)
        console = Console(live, self.invitation)
        self.seating = Seating(fight, live, console, keyring.of(path).own_dice, self._remember_own_dice)
        seats = Route("/seats", self._seats_panel, methods=["POST"])
        self.console = Router([*console.routes(), seats, *live_routes(live.gm, "gm_story")])
        self.players = Router(players_routes(live.players))

    def links(self) -> Iterator[Link]:
        secrets = self._keyring.of(self._path)
        yield Link("gm", secrets.gm, self.console)
        yield Link("players", secrets.players, self.players)
        for key, seat in self.seating.seats.items():
            yield Link("seat", secrets.seat(key), seat)

    def invitation(self) -> Invitation:
        return self._address.invitation("players", self._keyring.of(self._path).players)

    def seat_invitation(self, key: str) -> Invitation:
        return self._address.invitation("seat", self._keyring.of(self._path).seat(key))

    def seat_links(self) -> dict[str, str]:
        return {seat.name: self.seat_invitation(key).link for key, seat in self.seating.seats.items()}

    def take_back(self, key: str) -> None:
        self._keyring.keep(self._path, self._keyring.of(self._path).without(key))

    async def _seats_panel(self, request: Request) -> Response:
        """For the GM: each seat's link, whether it is in use, and a way to take it back."""
        taken, seats = first(await form_of(request), "take-back"), self.seating.seats
        if taken:
            if not (keys := [key for key, seat in seats.items() if seat.id == taken]):
                return JSONResponse({"message": "That seat is no longer one of the party's."}, 422)
            self.take_back(keys[0])
        rows = [(seat, self.seat_invitation(key)) for key, seat in seats.items()]
        return JSONResponse({"html": render("seats", seats=rows, taken=taken)})

    def _remember_own_dice(self, keys: list[str]) -> None:
        self._keyring.keep(self._path, replace(self._keyring.of(self._path), own_dice=tuple(keys)))

    def end_streams(self) -> None:
        self.live.end_streams()
        for seat in self.seating.seats.values():
            seat.channel.close()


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

    @property
    def put_away(self) -> tuple[str, ...]:
        return self._keyring.of(self._folder.path).put_away

    def keep_put_away(self, files: tuple[str, ...]) -> None:
        self._keyring.keep(self._folder.path, replace(self._keyring.of(self._folder.path), put_away=files))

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
