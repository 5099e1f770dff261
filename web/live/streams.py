"""Each audience's stream of server-sent events, and its routes. No viewer makes the fight's thread work."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from contextlib import suppress

import msgspec
from msgspec import Struct
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from ..rendering import render
from .story import Telling

RETRY_MS = 400
TICK = 0.5
"""Seconds between checks that a stream's link still works."""
HEARTBEAT = 4
"""Ticks of silence after which a page is told that the line still holds."""


class Frame(Struct, frozen=True):
    """All that an audience sees at one moment. `parts` go to the page; `telling` stays here, for earlier pages."""

    parts: dict[str, str | int]
    telling: Telling


class Channel:
    """Each frame is whole and encoded once, so a slow or returning viewer needs only the newest."""

    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self._event = _event(frame)
        self._changed = asyncio.Event()
        self._open = True

    def publish(self, frame: Frame) -> None:
        """A frame that shows nothing new is not sent: its coming would tell the players that a secret was written."""
        unchanged, self.frame = frame.parts == self.frame.parts, frame
        if not unchanged:
            self._event = _event(frame)
            self._wake()

    def close(self) -> None:
        self._open = False
        self._wake()

    async def events(self, admitted: Callable[[], bool]) -> AsyncIterator[bytes]:
        """Nothing is sent once the viewer is no longer `admitted`."""
        yield f"retry: {RETRY_MS}\n\n".encode()
        changed, silence = asyncio.Event(), 0
        while self._open and admitted():
            if changed is not self._changed:
                changed, silence = self._changed, 0
                yield self._event
            elif silence == HEARTBEAT:
                silence = 0
                yield b"event: beat\ndata:\n\n"
            await _within(TICK, changed)
            silence += 1

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _event(frame: Frame) -> bytes:
    return b"data: " + msgspec.json.encode(frame.parts) + b"\n\n"


async def _within(seconds: float, event: asyncio.Event) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()


ADMITTED = "shieldlog.admitted"
"""In a request's scope, a function that says whether its link still leads to these pages."""


def live_routes(channel: Channel, story: str) -> list[Route]:
    """`story` is the template of the audience's passages."""

    async def events(request: Request) -> Response:
        return StreamingResponse(channel.events(request.scope[ADMITTED]), media_type="text/event-stream")

    return [Route("/events", events), earlier_route(channel, story)]


def earlier_route(channel: Channel, story: str) -> Route:
    async def earlier(request: Request) -> Response:
        telling, end = channel.frame.telling, request.path_params["end"]
        page = telling.page(int(end) if re.fullmatch("[0-9]{1,9}", end) else 0)
        return JSONResponse({"edition": telling.edition, "story": render(story, page=page)})

    return Route("/earlier/{end}", earlier)


def players_routes(channel: Channel) -> list[Route]:
    async def page(_: Request) -> Response:
        return HTMLResponse(render("players", name=channel.frame.parts["name"], frame=channel.frame.parts))

    return [Route("/", page), *live_routes(channel, "players_story")]
