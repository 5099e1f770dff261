"""A file for the browser to save."""

from urllib.parse import quote

from starlette.responses import Response

from .home.folder import file_stem


def download(text: str, title: str, ending: str) -> Response:
    """It is named for the fight's title."""
    name = quote(file_stem(title) + ending, safe="")
    headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(text, media_type="application/octet-stream", headers=headers)
