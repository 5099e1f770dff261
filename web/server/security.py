"""What every request must pass, and what every response says about itself."""

import re
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ...engine import limits
from .listener import LOOPBACK, Address

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
UPLOADS = re.compile(r"/gm/[^/]+/(fights/[^/]+/)?upload/[a-z_]+")
"""These have each kind of file's own limit, and read nothing until the link has proved to be the GM's."""


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, address: Address) -> None:
        self._app = app
        # Any address will do on a network: only a name can be pointed here by another site.
        name = re.escape(socket.gethostname().removesuffix(".local"))
        others = rf"|[0-9]+(\.[0-9]+){{3}}|{name}(\.local)?|{re.escape(address.host)}" if address.lan else ""
        self._hosts = re.compile(rf"(localhost|{re.escape(LOOPBACK)}{others})(:[0-9]+)?", re.IGNORECASE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        await (self._refusal(scope["path"], Headers(scope=scope)) or self._app)(scope, receive, stamped)

    def _refusal(self, path: str, headers: Headers) -> ASGIApp | None:
        host = headers.get("host", "")
        if not self._hosts.fullmatch(host):
            return PlainTextResponse("This server goes by another name. Use the link as it was printed.", 421)
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse("A page of another site cannot use this one.", 403)
        if "transfer-encoding" in headers:
            return PlainTextResponse("A request must say how long it is.", 411)
        if int(headers.get("content-length", 0)) > limits.REQUEST and not UPLOADS.fullmatch(path):
            return PlainTextResponse(f"A request may have at most {limits.REQUEST:,} bytes. Shorten it.", 413)
        return None
