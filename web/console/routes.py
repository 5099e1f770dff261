"""The routes of the GM's console."""

from collections.abc import Awaitable, Callable
from secrets import token_hex

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...engine import Fight, Upload
from ...engine.commands.forms import Filled, first
from ...engine.files.exports import ENDINGS
from ...engine.files.rulebook_diff import diff_from_built_in, idle_warnings
from ...engine.files.rulebooks import load_book
from ...engine.table.sitting import OpenQuestion
from ...events.refusal import Refusal, Stale
from ..downloads import download
from ..home.folder import is_named_for
from ..invitation import Invitation
from ..live.fight import LiveFight
from ..rendering import PageParts, render
from ..requests import form_of, kind_of, upload_of
from . import amendments, history, newcomers, pane, panels, sheet_edits, submit
from .questions import notice_html, question_html, what_is_begun
from .refusals import refused
from .simulation import SimulationPanel

PANELS = (
    pane.pane,
    pane.move,
    pane.odds,
    panels.form,
    panels.columns,
    panels.card,
    panels.settings,
    panels.complete,
    amendments.amend,
    sheet_edits.edit,
    newcomers.character,
    newcomers.monsters,
    newcomers.bestiary,
    history.working,
    history.what_if,
    history.past,
    history.rulings,
    history.audit,
    history.verdict,
    history.recap,
    history.posts,
)
NO_QUESTION: dict[str, str | int] = {"question": "", "asking": "", "notice": "", "begun": ""}
RECORDS = {"script": "Script", "jsonl": "Whole log"}


class Console:
    def __init__(self, live: LiveFight, invitation: Callable[[], Invitation]) -> None:
        self._live, self._invitation = live, invitation
        self._replies: dict[str, PageParts] = {}
        self._shown: OpenQuestion | None = None
        self._question: dict[str, str | int] = NO_QUESTION | {"asked": 0}
        self._newcomers = newcomers.Newcomers()
        live.pin(self._question | {"run": token_hex(4)})

    def routes(self) -> list[Route]:
        all_panels = (*PANELS, self._newcomers.monster, self._newcomers.stat_block)
        return [
            Route("/", self._page),
            Route("/do", self._do, methods=["POST"]),
            Route("/share", self._share, methods=["POST"]),
            Route("/upload/preview", self._upload, methods=["POST"]),
            Route("/transcript/{audience}/{format}", self._transcript),
            *SimulationPanel(self._live).routes(),
            *[Route(f"/{panel.__name__}", self._panel(panel), methods=["POST"]) for panel in all_panels],
        ]

    async def _page(self, request: Request) -> Response:
        parts, file = self._live.gm.frame.parts, request.path_params.get("fight", "")
        return HTMLResponse(render("console", name=parts["name"], frame=parts, file=file, is_named_for=is_named_for))

    async def _share(self, _: Request) -> Response:
        html = render("share", invitation=self._invitation(), transcripts=history.TRANSCRIPTS, records=RECORDS)
        return JSONResponse({"html": html})

    async def _upload(self, request: Request) -> Response:
        try:
            file = await upload_of(request)
            return JSONResponse(await self._live.work(lambda fight: self._preview(fight, file)))
        except Refusal as refusal:
            return JSONResponse({"message": str(refusal)}, 422)

    def _preview(self, fight: Fight, file: Upload) -> PageParts:
        match kind_of(file.name):
            case "roster":
                return {"newcomers": self._newcomers.from_file(fight, file)}
            case "rulebook":
                book = load_book(file)
                self._live.sitting.uploads = {file.name: file.data}
                differences = {"house": diff_from_built_in(book), "warnings": idle_warnings(book)}
                return {"html": render("other_book", file=file.name, **differences)}
            case "export":
                raise Refusal(f"{file.name} is a whole fight, and cannot join this one.", "Drop it on the home page.")

    async def _do(self, request: Request) -> Response:
        """The new frame goes with the reply, so that the page never waits for its own stream."""
        parts, status = await self._answer(request, self._do_once)
        await self.publish()
        return JSONResponse(parts | {"frame": self._live.gm.frame.parts}, status)

    def _do_once(self, _: Fight, filled: Filled) -> PageParts:
        """A request whose id has been seen gets its first reply, marked as `repeated`."""
        request_id = first(filled, "request")
        if request_id in self._replies:
            return self._replies[request_id] | {"repeated": True}
        parts = submit.do(self._live.sitting, self._newcomers, filled)
        if request_id and parts["kind"] != "shown":
            self._replies[request_id] = parts
            if len(self._replies) > REMEMBERED:
                del self._replies[next(iter(self._replies))]
        return parts

    async def publish(self) -> None:
        """Show every console the fight and the sitting's question, as they now stand."""
        question = await self._live.work(lambda _: self._question_now())
        await self._live.refresh(question)

    def _question_now(self) -> dict[str, str | int]:
        """`asked` counts its changes, so that a page can tell which of two frames is the newer."""
        if (held := self._live.sitting.open) is not self._shown:
            self._shown, asked = held, int(self._question["asked"]) + 1
            self._question = NO_QUESTION | {"asked": asked}
            if held:
                parts = {"asking": question_html(held), "notice": notice_html(held), "begun": what_is_begun(held)}
                self._question |= {"question": held.id, **parts}
        return self._question

    def _panel(self, panel: Callable[[Fight, Filled], PageParts]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(*await self._answer(request, panel))

        return endpoint

    async def _answer(self, request: Request, panel: Callable[[Fight, Filled], PageParts]) -> tuple[PageParts, int]:
        filled = await form_of(request)
        return await self._live.work(lambda fight: self._tried(panel, fight, filled))

    def _tried(
        self, panel: Callable[[Fight, Filled], PageParts], fight: Fight, filled: Filled
    ) -> tuple[PageParts, int]:
        try:
            return panel(fight, filled), 200
        except Stale:
            message = "The fight changed after this was begun, so nothing was recorded. Check it, and send it again."
            return {"kind": "stale", "message": message}, 409
        except Refusal as refusal:
            verb = submit.verb_filled(self._live.sitting, filled)
            return refused(fight, refusal, verb, was_typed="line" in filled and "button" not in filled), 422

    async def _transcript(self, request: Request) -> Response:
        audience, format = request.path_params["audience"], request.path_params["format"]
        if audience not in ("gm", "players") or format not in ENDINGS:
            return PlainTextResponse("There is no such transcript. The console lists them under Share.", 404)
        try:
            part = dict(request.query_params)
            text = await self._live.work(lambda fight: history.transcript(fight, audience, format, part))
        except Refusal as refusal:
            return PlainTextResponse(str(refusal), 422)
        return download(text, str(self._live.gm.frame.parts["name"]), f"-{audience}{ENDINGS[format][0]}")


REMEMBERED = 200
"""How many requests can be retried."""
