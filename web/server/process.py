"""The whole site on uvicorn, until Ctrl-C or SIGTERM."""

import os
import socket
from collections.abc import Callable
from types import FrameType

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from ..requests import Unreadable, refuse_unreadable
from .auth import NO_SUCH_LINK, by_link
from .security import SecurityMiddleware
from .site import Site

STATIC = os.path.join(os.path.dirname(os.path.dirname(__file__)), "static")
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Our own, since Windows' registry may call a script text/plain, which browsers refuse to run."""


def application(site: Site) -> ASGIApp:
    routes = [Route("/static/{name}", _static), Mount("/{audience}/{secret}", by_link(site.links))]
    return SecurityMiddleware(
        Starlette(
            routes=routes, exception_handlers={404: _nothing, ClientDisconnect: _nothing, Unreadable: refuse_unreadable}
        ),
        site.address,
    )


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in os.listdir(STATIC):
        return PlainTextResponse(NO_SUCH_LINK, 404)
    return FileResponse(os.path.join(STATIC, name), media_type=TYPES.get(os.path.splitext(name)[1]))


async def _nothing(_: Request, __: Exception) -> Response:
    return PlainTextResponse(NO_SUCH_LINK, 404)


class Server(uvicorn.Server):
    """`announce` is called once requests are being answered."""

    def __init__(self, site: Site, announce: Callable[[], None]) -> None:
        config = uvicorn.Config(
            application(site),
            workers=1,  # or it would read WEB_CONCURRENCY
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)
        self._site, self._announce = site, announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._site.start()
        await super().startup(sockets)
        self._announce()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A signal is the ordinary way to stop, so it is not raised again afterwards, as uvicorn's own would."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.end_streams()
        # A sleeping phone reads nothing, and would be waited for.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def serve(site: Site, listener: socket.socket, announce: Callable[[], None]) -> None:
    try:
        Server(site, announce).run([listener])
    finally:
        site.close()
