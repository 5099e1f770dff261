"""Links into pages. Each link is /AUDIENCE/SECRET/, and the doors that are open may change at any moment."""

from collections.abc import Callable, Iterable
from secrets import compare_digest

from msgspec import Struct
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..live.routes import ADMITTED

NO_SUCH_LINK = "This link opens nothing. Ask the GM for the one that `shieldlog serve` printed."


class Door(Struct, frozen=True):
    audience: str
    secret: str
    pages: ASGIApp


def entrance(doors: Callable[[], Iterable[Door]]) -> ASGIApp:
    """Lets each request through its own door, and tells a stream how to ask whether that still leads here."""

    async def enter(scope: Scope, receive: Receive, send: Send) -> None:
        audience, secret = scope["path_params"]["audience"], scope["path_params"]["secret"].encode(errors="replace")

        def behind() -> ASGIApp | None:
            fitting = (door for door in doors() if compare_digest(door.secret.encode(), secret))
            return next((door.pages for door in fitting if door.audience == audience), None)

        pages = behind()
        scope[ADMITTED] = lambda: behind() is pages
        await (pages or PlainTextResponse(NO_SUCH_LINK, 404))(scope, receive, send)

    return enter
