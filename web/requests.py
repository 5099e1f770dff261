"""What a page sends: a form, or a file. A file is bytes, and its name is only ever shown: never a path."""

from typing import Literal

from starlette.requests import Request

from ..engine import Upload, limits
from ..engine.kit.textfiles import check_size

Kind = Literal["rulebook", "export", "roster"]
LIMITS: dict[Kind, int] = {
    "rulebook": limits.RULEBOOK_BYTES,
    "export": limits.IMPORT_BYTES,
    "roster": limits.ROSTER_BYTES,
}


def kind_of(name: str) -> Kind:
    """An editor may have put .txt after the ending. Whatever else it is, a game may know how to read it."""
    name = name.lower().removesuffix(".txt")
    return "rulebook" if name.endswith(".toml") else "export" if name.endswith(".jsonl") else "roster"


async def upload_of(request: Request) -> Upload:
    """One that is over its limit is refused unread."""
    name = request.query_params.get("file", "").replace("\\", "/").rpartition("/")[2][-255:] or "upload"
    kind = kind_of(name)
    check_size(name, kind, int(request.headers.get("content-length", 0)), LIMITS[kind])
    return Upload(name, await request.body())
