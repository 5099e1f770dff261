"""What a page sends: a form, or a file. A file is bytes, and its name is only ever shown: never a path."""

from typing import Literal

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from ..engine import Upload, limits
from ..engine.commands.forms import Filled
from ..engine.kit.textfiles import check_size

FileKind = Literal["rulebook", "export", "roster"]
LIMITS: dict[FileKind, int] = {
    "rulebook": limits.RULEBOOK_BYTES,
    "export": limits.IMPORT_BYTES,
    "roster": limits.ROSTER_BYTES,
}


def kind_of(name: str) -> FileKind:
    """An editor may have put .txt after the ending. Whatever else it is, a game may know how to read it."""
    name = name.lower().removesuffix(".txt")
    return "rulebook" if name.endswith(".toml") else "export" if name.endswith(".jsonl") else "roster"


async def upload_of(request: Request) -> Upload:
    """One that is over its limit is refused unread."""
    name = request.query_params.get("file", "").replace("\\", "/").rpartition("/")[2][-255:] or "upload"
    kind = kind_of(name)
    check_size(name, kind, int(request.headers.get("content-length", 0)), LIMITS[kind])
    return Upload(name, await request.body())


class Unreadable(Exception):
    """A form that no page of ours would send."""


async def form_of(request: Request) -> Filled:
    try:
        return msgspec.json.decode(await request.body(), type=dict[str, list[str]])
    except ValueError:
        raise Unreadable from None


async def refuse_unreadable(_: Request, __: Exception) -> Response:
    return JSONResponse({"kind": "refused", "message": "The form could not be read. Reload the page."}, 400)
