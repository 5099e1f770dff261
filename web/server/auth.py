"""Who may open what. Each link is /AUDIENCE/SECRET/, and the links that work may change at any moment.

The secrets outlive the server, so that open pages find it again, and stay out of the fight file.
"""

import hmac
import os
from base64 import urlsafe_b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from secrets import compare_digest, token_urlsafe
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ..live.streams import ADMITTED

Secret = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]


class LinkSecrets(Struct, frozen=True, omit_defaults=True):
    """Those of a fight or of a folder. A folder's players' link leads to the fight that is `shown`."""

    gm: Secret
    players: Secret
    shown: str = ""
    taken_back: dict[str, int] = {}
    """How often each seat has been."""
    own_dice: tuple[str, ...] = ()
    """The seats whose players roll their own dice."""
    put_away: tuple[str, ...] = ()
    """The files that a folder's home page folds away."""

    def seat(self, key: str) -> str:
        """It follows from the GM's secret, so a newcomer has one at once, and new links are new for every seat."""
        signed = hmac.digest(self.gm.encode(), f"{key}/{self.taken_back.get(key, 0)}".encode(), "sha256")
        return urlsafe_b64encode(signed).decode()[:22]

    def without(self, seat: str) -> "LinkSecrets":
        """With a new secret for the seat of this key."""
        return replace(self, taken_back=self.taken_back | {seat: self.taken_back.get(seat, 0) + 1})


class Keyring:
    """The secrets of each fight and folder, kept in `folder` by its path. Without one, they last for this run."""

    def __init__(self, folder: str | None = None) -> None:
        self._folder = folder
        self._known: dict[str, LinkSecrets] = {}
        self.trouble = ""
        """Why secrets could not be kept, if so."""

    def of(self, path: str) -> LinkSecrets:
        """Read afresh each time, since another program may have renewed them. They are made on first use."""
        return self._read(path) or self.renew(path)

    def _read(self, path: str) -> LinkSecrets | None:
        if self._folder:
            with suppress(OSError, ValueError), open(self._file(self._folder, path), "rb") as file:
                self._known[path] = msgspec.json.decode(file.read(), type=LinkSecrets)
        return self._known.get(path)

    def renew(self, path: str) -> LinkSecrets:
        """What is put away stays so."""
        old = self._read(path)
        return self.keep(path, LinkSecrets(token_urlsafe(16), token_urlsafe(16), put_away=old.put_away if old else ()))

    def keep(self, path: str, secrets: LinkSecrets) -> LinkSecrets:
        self._known[path] = secrets
        try:
            if self._folder:
                os.makedirs(self._folder, mode=0o700, exist_ok=True)
                with open(self._file(self._folder, path), "wb", opener=_for_owner_alone) as file:
                    file.write(msgspec.json.encode(secrets))
        except OSError as error:
            self.trouble = f"{error.filename or self._folder} cannot be used ({error.strerror})"
            self._folder = None
        return secrets

    @staticmethod
    def _file(folder: str, path: str) -> str:
        return os.path.join(folder, sha256(os.fsencode(os.path.realpath(path))).hexdigest()[:32] + ".json")


def _for_owner_alone(name: str, flags: int) -> int:
    return os.open(name, flags, 0o600)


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
