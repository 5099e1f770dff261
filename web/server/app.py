"""The whole site: the files that every page uses, and the pages behind their links."""

import os

from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.types import ASGIApp

from .auth import NO_SUCH_LINK, entrance
from .security import Guard
from .site import House

STATIC = os.path.join(os.path.dirname(os.path.dirname(__file__)), "static")
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""Our own, since Windows' registry may call a script text/plain, which browsers refuse to run."""


def application(house: House) -> ASGIApp:
    routes = [Route("/static/{name}", _static), Mount("/{audience}/{secret}", entrance(house.doors))]
    return Guard(
        Starlette(routes=routes, exception_handlers={404: _nothing, ClientDisconnect: _nothing}), house.address
    )


async def _static(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in os.listdir(STATIC):
        return PlainTextResponse(NO_SUCH_LINK, 404)
    return FileResponse(os.path.join(STATIC, name), media_type=TYPES.get(os.path.splitext(name)[1]))


async def _nothing(_: Request, __: Exception) -> Response:
    return PlainTextResponse(NO_SUCH_LINK, 404)
