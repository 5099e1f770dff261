"""The routes of the home page. A form's fields come in the query, so that the body is free for a file."""

import os
from asyncio import to_thread
from collections.abc import Awaitable, Callable
from typing import Protocol

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Route

from ...engine import Fight, Upload
from ...engine.files.rulebook_diff import diff_from_built_in, idle_warnings
from ...engine.files.rulebooks import load_book
from ...engine.games.registry import broken_games, system_named
from ...events.refusal import Refusal
from ...events.rulebook import Rulebook
from ..invitation import Invitation
from ..rendering import render
from ..requests import kind_of, upload_of
from .folder import ENDING, Folder, console_path, summary_of
from .new_fight import DICE, books, demos, played_demo

HomeReply = dict[str, str]
"""Where to `go`, or the HTML of parts of the page by their ids."""
Task = Callable[[QueryParams, Upload | None], HomeReply]

FIRST_BOOK = "dq-try146"


class Screen(Protocol):
    """The players' link that follows one fight after another."""

    @property
    def shown(self) -> str: ...

    async def show(self, file: str) -> None: ...

    def invitation(self) -> Invitation: ...


class Home:
    def __init__(self, folder: Folder, screen: Screen) -> None:
        self._folder, self._screen = folder, screen

    def routes(self) -> list[Route]:
        posts = {
            "/show": self._show,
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
        usual = next(name for name in (*[fight.rulebook for fight in fights], FIRST_BOOK) if name in names)
        return render(
            "home",
            name="shieldlog",
            folder=os.path.basename(os.path.abspath(self._folder.path)).encode(errors="replace").decode(),
            fights=fights,
            shown=self._screen.shown,
            invitation=self._screen.invitation(),
            demos=demos(),
            troubles=broken_games(),
            books=built_in,
            book=load_book(usual, files=False),
            dice=DICE,
            free_name=self._folder.free_name("fight"),
        )

    async def _show(self, request: Request) -> HomeReply:
        await self._screen.show(request.query_params.get("fight", ""))
        return {"fights": render("fights", fights=await to_thread(self._folder.summaries), shown=self._screen.shown)}

    def _demo(self, fields: QueryParams, _: Upload | None) -> HomeReply:
        name = self._folder.free_name("demo")
        return self._begin(played_demo(fields.get("game", ""), name), name)

    def _rulings(self, fields: QueryParams, file: Upload | None) -> HomeReply:
        return {"rulings": render("rulings", book=_book(fields, file))}

    def _new(self, fields: QueryParams, file: Upload | None) -> HomeReply:
        name = _name(fields) or self._folder.free_name("fight")
        book = _book(fields, file)
        typed = {key.removeprefix("rule."): text.strip() for key, text in fields.items() if key.startswith("rule.")}
        rulings = {key: text for key, text in typed.items() if text}
        return self._begin(Fight.new(None, book, name=name, rulings=rulings, dice=fields.get("dice", "engine")), name)

    def _sequel(self, fields: QueryParams, _: Upload | None) -> HomeReply:
        file = fields.get("fight", "")
        name = _name(fields) or self._folder.free_name(file.removesuffix(ENDING))
        with Fight.open(self._folder.existing(file)) as earlier:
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
                    name = self._folder.free_name(os.path.splitext(file.name)[0])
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
    return fields.get("name", "").strip().removesuffix(ENDING)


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
