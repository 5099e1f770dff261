"""One seat's pages."""

from collections.abc import AsyncIterator, Awaitable, Callable
from time import monotonic
from typing import Protocol

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route, Router
from starlette.types import Receive, Scope, Send

from ...engine import limits
from ...engine.commands.forms import Filled
from ...engine.table.seat_view import SeatRefusal
from ...events.refusal import Refusal
from ..live.frames import waiting_frame
from ..live.streams import ADMITTED, Channel, earlier_route
from ..rendering import render
from ..requests import form_of


class RateLimit:
    """A burst of requests passes, and after that so many a second."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._clock, self._last = clock, clock()
        self._left: float = limits.SEAT_BURST

    def allows(self) -> bool:
        now = self._clock()
        self._left = min(limits.SEAT_BURST, self._left + (now - self._last) * limits.SEAT_RATE)
        self._last, allowed = now, self._left >= 1
        self._left -= allowed
        return allowed


TOO_FAST = "That is too many requests. Wait a moment, and try again."
TROUBLE = "The server cannot record that just now. Tell the GM."


class SeatHandler(Protocol):
    """What a seat needs of the table that it is at."""

    async def wake(self, seat: "Seat") -> None: ...

    async def serve(self, seat: "Seat", filled: Filled) -> None: ...

    async def move(self, seat: "Seat", filled: Filled) -> str: ...


class Seat:
    """Its frames are kept up only from its first visit, which makes it `watched`. It is `awake` once it has one."""

    def __init__(self, id: str, name: str, handler: SeatHandler) -> None:
        self.id, self.name, self._handler = id, name, handler
        self.watched = self.awake = False
        self.channel = Channel(waiting_frame())
        self.rate_limit = RateLimit()
        self.streams: list[object] = []
        self._pages = Router(
            [
                Route("/", self._page),
                Route("/events", self._events),
                Route("/do", self._do, methods=["POST"]),
                Route("/move", self._move, methods=["POST"]),
                earlier_route(self.channel, "players_story"),
            ]
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._obstacle() or self._pages)(scope, receive, send)

    async def _obstacle(self) -> Response | None:
        if not self.rate_limit.allows():
            return PlainTextResponse(TOO_FAST, 429, {"Retry-After": "1"})
        try:
            if not self.awake:
                await self._handler.wake(self)
        except Refusal:
            return PlainTextResponse(TROUBLE, 503)
        return None

    async def _page(self, _: Request) -> Response:
        parts = self.channel.frame.parts
        return HTMLResponse(render("seat", name=parts["name"], frame=parts))

    async def _events(self, request: Request) -> Response:
        return StreamingResponse(self.stream(request.scope[ADMITTED]), media_type="text/event-stream")

    async def stream(self, admitted: Callable[[], bool]) -> AsyncIterator[bytes]:
        """The oldest gives way, since it may well be that of a phone which went to sleep."""
        self.streams.append(mine := object())
        try:
            async for event in self.channel.events(lambda: admitted() and mine in self.streams[-limits.SEAT_PAGES :]):
                yield event
        finally:
            self.streams.remove(mine)

    async def _do(self, request: Request) -> Response:
        """The result is in the stream. A repeat is refused, since its version or its question is gone."""
        return await self._answer(request, self._handler.serve)

    async def _move(self, request: Request) -> Response:
        return await self._answer(request, self._handler.move)

    async def _answer(self, request: Request, task: Callable[["Seat", Filled], Awaitable[str | None]]) -> Response:
        filled = await form_of(request)
        if not request.scope[ADMITTED]():
            return _refused("The GM has taken this seat back.", 404)
        try:
            html = await task(self, filled)
        except SeatRefusal as told:
            return _refused(str(told), 422, told.field)
        except Refusal:
            return _refused(TROUBLE, 503)
        return JSONResponse({"html": html} if html else {"kind": "done"})


def _refused(message: str, status: int, field: str = "") -> Response:
    return JSONResponse({"kind": "refused", "message": message, "field": field}, status)
