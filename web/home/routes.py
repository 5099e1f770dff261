"""The routes of the home page. A form's fields come in the query, so that the body is free for a file."""

import os
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from typing import Protocol

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from ...engine import Fight, Upload, limits
from ...engine.files.rulebook_diff import diff_from_built_in, idle_warnings
from ...engine.files.rulebooks import load_book
from ...engine.games.registry import broken_games, system_named
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook
from ..invitation import Invitation
from ..rendering import render
from ..requests import kind_of, upload_of
from .folder import ENDING, Folder, console_path, rename, summary_of
from .new_fight import LEADING, books, demos, played_demo

HomeReply = dict[str, str]
"""Where to `go`, or the HTML of parts of the page by their ids."""
Task = Callable[[QueryParams, Upload | None], HomeReply]

DEMO = "demo"


class FolderSettings(Protocol):
    """What is kept of a folder: the fight that the players' link follows, and those that are put away."""

    @property
    def shown(self) -> str: ...

    async def show(self, file: str) -> None: ...

    def invitation(self) -> Invitation: ...

    @property
    def put_away(self) -> tuple[str, ...]: ...

    def keep_put_away(self, files: tuple[str, ...]) -> None: ...


class Home:
    def __init__(self, folder: Folder, settings: FolderSettings) -> None:
        self._folder, self._settings = folder, settings

    def routes(self) -> list[Route]:
        posts = {
            "/show": self._show,
            "/put-away": _threaded(self._put_away),
            "/rename": _threaded(self._rename),
            "/demo": _threaded(self._demo),
            "/rulings": _threaded(self._rulings),
            "/new": _threaded(self._new),
            "/sequel": _threaded(self._sequel),
            "/upload/preview": _threaded(self._preview, with_file=True),
            "/upload/rulings": _threaded(self._rulings, with_file=True),
            "/upload/new": _threaded(self._new, with_file=True),
            "/upload/import": _threaded(self._import, with_file=True),
        }
        return [Route("/", self._page), *[Route(path, _json(post), methods=["POST"]) for path, post in posts.items()]]

    async def _page(self, _: Request) -> Response:
        return HTMLResponse(await to_thread(self._whole))

    def _whole(self) -> str:
        fights, built_in = self._folder.summaries(), books()
        names = [book.name for book in built_in]
        usual = next(
            name
            for name in (*[fight.rulebook for fight in fights if not fight.title.startswith(DEMO)], *LEADING)
            if name in names
        )
        return render(
            "home",
            name="shieldlog",
            folder=os.path.basename(os.path.abspath(self._folder.path)).encode(errors="replace").decode(),
            fights=fights,
            shown=self._settings.shown,
            invitation=self._settings.invitation(),
            demos=demos(),
            troubles=broken_games(),
            books=built_in,
            book=load_book(usual, files=False),
            leading=LEADING,
            put_away=self._settings.put_away,
            free_title=self._folder.free_title("fight"),
        )

    async def _show(self, request: Request) -> HomeReply:
        await self._settings.show(request.query_params.get("fight", ""))
        return await to_thread(self._fights)

    def _put_away(self, fields: QueryParams, _: Upload | None) -> HomeReply:
        """Or bring it back. Its file stays where it is."""
        file, files = fields.get("fight", ""), self._settings.put_away
        self._folder.existing(file)
        self._settings.keep_put_away(
            tuple([each for each in files if each != file]) if file in files else (*files, file)
        )
        return self._fights()

    def _rename(self, fields: QueryParams, _: Upload | None) -> HomeReply:
        with Fight.open(self._folder.existing(fields.get("fight", ""))) as fight:
            rename(fight, fields.get("name", ""))
        return self._fights()

    def _fights(self) -> HomeReply:
        kept = self._settings
        return {"fights": render("fights", fights=self._folder.summaries(), shown=kept.shown, put_away=kept.put_away)}

    def _demo(self, fields: QueryParams, _: Upload | None) -> HomeReply:
        name = self._folder.free_title(DEMO)
        return self._begin(played_demo(fields.get("game", ""), name), name)

    def _rulings(self, fields: QueryParams, file: Upload | None) -> HomeReply:
        return {"rulings": render("rulings", book=_book(fields, file))}

    def _new(self, fields: QueryParams, file: Upload | None) -> HomeReply:
        name = _name(fields) or self._folder.free_title("fight")
        book = _book(fields, file)
        typed = {key.removeprefix("rule."): text.strip() for key, text in fields.items() if key.startswith("rule.")}
        rulings = {key: text for key, text in typed.items() if text}
        return self._begin(Fight.new(None, book, name=name, rulings=rulings, dice=fields.get("dice", "engine")), name)

    def _sequel(self, fields: QueryParams, _: Upload | None) -> HomeReply:
        file = fields.get("fight", "")
        with Fight.open(self._folder.existing(file)) as earlier:
            name = _name(fields) or self._folder.free_title(earlier.name)
            return self._begin(earlier.sequel(None, name=name, rested="rested" in fields), name)

    def _preview(self, fields: QueryParams, file: Upload | None) -> HomeReply:
        assert file
        match kind_of(file.name):
            case "rulebook":
                book = _book(fields, file)
                game = system_named(book.system).wording.game
                house = render(
                    "house_book", book=book, game=game, house=diff_from_built_in(book), warnings=idle_warnings(book)
                )
                return {"house-book": house, "rulings": render("rulings", book=book)}
            case "export":
                with Fight.from_jsonl(file, None) as fight:
                    name = self._folder.free_title(fight.name[: limits.NAME])
                    if name != fight.name:
                        name = self._folder.free_title(f"{fight.name[: limits.NAME - 7]} (copy)")
                    return {"opened": render("import", fight=summary_of(fight, file.name), seal=fight.seal, name=name)}
            case "roster":
                raise Refusal(
                    f"{file.name} is not a house rulebook (.toml) or an exported log (.jsonl).",
                    "A roster or a character joins a fight: start or open one, and drop the file there.",
                )

    def _import(self, fields: QueryParams, file: Upload | None) -> HomeReply:
        assert file
        return self._begin(Fight.from_jsonl(file, None), _name(fields))

    def _begin(self, fight: Fight, name: str) -> HomeReply:
        with fight:
            return {"go": console_path(self._folder.keep(fight, name))}


def _name(fields: QueryParams) -> str:
    return " ".join(fields.get("name", "").split()).removesuffix(ENDING)


def _book(fields: QueryParams, file: Upload | None) -> Rulebook:
    return load_book(file or fields.get("rules", ""), files=False)


def _threaded(task: Task, *, with_file: bool = False) -> Callable[[Request], Awaitable[HomeReply]]:
    async def post(request: Request) -> HomeReply:
        return await to_thread(task, request.query_params, await upload_of(request) if with_file else None)

    return post


def _json(post: Callable[[Request], Awaitable[HomeReply]]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            return JSONResponse(await post(request))
        except Refusal as refusal:
            return JSONResponse({"message": str(refusal)}, 422)

    return endpoint
