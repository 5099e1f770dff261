"""Links into pages. Each link is /AUDIENCE/SECRET/, and the links that are open may change at any moment."""

from collections.abc import Callable, Iterable
from secrets import compare_digest

from msgspec import Struct
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..live.routes import ADMITTED

NO_SUCH_LINK = "This link opens nothing. Ask the GM for the one that `shieldlog serve` printed."


class Link(Struct, frozen=True):
    audience: str
    secret: str
    pages: ASGIApp


def by_link(links: Callable[[], Iterable[Link]]) -> ASGIApp:
    """Lets each request through its own link, and tells a stream how to ask whether that still leads here."""

    async def enter(scope: Scope, receive: Receive, send: Send) -> None:
        audience, secret = scope["path_params"]["audience"], scope["path_params"]["secret"].encode(errors="replace")

        def behind() -> ASGIApp | None:
            fitting = (link for link in links() if compare_digest(link.secret.encode(), secret))
            return next((link.pages for link in fitting if link.audience == audience), None)

        pages = behind()
        scope[ADMITTED] = lambda: behind() is pages
        await (pages or PlainTextResponse(NO_SUCH_LINK, 404))(scope, receive, send)

    return enter
