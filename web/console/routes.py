"""The routes of the GM's console."""

from collections.abc import Awaitable, Callable
from urllib.parse import quote

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...engine import Fight
from ...engine.commands.forms import Filled, first, in_form_words
from ...engine.files.exports import ENDINGS
from ...engine.table.sitting import OpenQuestion, Waivable
from ...events.refusal import Refusal, Stale
from ..invitation import Invitation
from ..live.fight import LiveFight
from ..rendering import render
from ..requests import form_of, upload_of
from . import history, panels, submit
from .forms import verbs_with_forms

PANELS = (
    panels.form,
    panels.odds,
    panels.amend,
    panels.complete,
    history.working,
    history.what_if,
    history.sheet,
    history.past,
    panels.shortcuts,
    history.rulings,
    history.audit,
    history.verdict,
    history.recap,
    history.posts,
)
RECORDS = {"script": "Script", "jsonl": "Whole log"}


class Console:
    def __init__(self, live: LiveFight, invitation: Callable[[], Invitation]) -> None:
        self._live, self._invitation = live, invitation
        self._replies: dict[str, panels.PageParts] = {}
        self._shown: OpenQuestion | None = None
        self._question: dict[str, str | int] = {"asked": 0, "question": "", "asking": "", "notice": ""}
        live.pin(self._question)

    def routes(self) -> list[Route]:
        return [
            Route("/", self._page),
            Route("/do", self._do, methods=["POST"]),
            Route("/share", self._share, methods=["POST"]),
            Route("/upload/preview", self._upload, methods=["POST"]),
            Route("/transcript/{audience}/{format}", self._transcript),
            *[Route(f"/{panel.__name__}", self._panel(panel), methods=["POST"]) for panel in PANELS],
        ]

    async def _page(self, request: Request) -> Response:
        rules = await self._live.work(lambda fight: fight.rules)
        page = render(
            "console",
            name=self._live.name,
            frame=self._live.gm.frame.parts,
            wording=rules.system.wording,
            verbs=verbs_with_forms(rules),
            from_home="fight" in request.path_params,
        )
        return HTMLResponse(page)

    async def _share(self, _: Request) -> Response:
        html = render("share", invitation=self._invitation(), transcripts=history.TRANSCRIPTS, records=RECORDS)
        return JSONResponse({"html": html})

    async def _upload(self, request: Request) -> Response:
        try:
            file = await upload_of(request)
            html = await self._live.work(lambda fight: panels.preview(fight, file))
        except Refusal as refusal:
            return JSONResponse({"message": str(refusal)}, 422)
        self._live.sitting.uploads = {file.name: file.data}
        return JSONResponse({"html": html})

    async def _do(self, request: Request) -> Response:
        """The new frame goes with the reply, so that the page never waits for its own stream."""
        parts, status = await self._answer(request, self._do_once)
        await self.publish()
        return JSONResponse(parts | {"frame": self._live.gm.frame.parts}, status)

    def _do_once(self, _: Fight, filled: Filled) -> panels.PageParts:
        """A request whose id has been seen gets its first reply, marked as `repeated`."""
        request_id = first(filled, "request")
        if request_id in self._replies:
            return self._replies[request_id] | {"repeated": True}
        parts = submit.do(self._live.sitting, filled)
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
            html, notice = (submit.question_html(held), submit.notice_html(held)) if held else ("", "")
            self._question = {"asked": asked, "question": held.id if held else "", "asking": html, "notice": notice}
        return self._question

    def _panel(self, panel: Callable[[Fight, Filled], panels.PageParts]) -> Callable[[Request], Awaitable[Response]]:
        async def endpoint(request: Request) -> Response:
            return JSONResponse(*await self._answer(request, panel))

        return endpoint

    async def _answer(
        self, request: Request, panel: Callable[[Fight, Filled], panels.PageParts]
    ) -> tuple[panels.PageParts, int]:
        filled = await form_of(request)
        return await self._live.work(lambda fight: self._tried(panel, fight, filled))

    def _tried(
        self, panel: Callable[[Fight, Filled], panels.PageParts], fight: Fight, filled: Filled
    ) -> tuple[panels.PageParts, int]:
        try:
            return panel(fight, filled), 200
        except Stale:
            message = "The fight changed after this was begun, so nothing was recorded. Check it, and send it again."
            return {"kind": "stale", "message": message}, 409
        except Refusal as refusal:
            verb = submit.verb_filled(self._live.sitting, filled)
            waiver = {"waiver": refusal.id, "line": refusal.pending.line} if isinstance(refusal, Waivable) else {}
            message = in_form_words(f"{refusal.cause} {refusal.advice if waiver else refusal.mend}", verb)
            parts = {
                "kind": "refused",
                "message": message,
                "forcible": refusal.waivable,
                "field": refusal.field if verb else "",
            }
            return parts | waiver, 422

    async def _transcript(self, request: Request) -> Response:
        audience, format = request.path_params["audience"], request.path_params["format"]
        if audience not in ("gm", "players") or format not in ENDINGS:
            return PlainTextResponse("There is no such transcript. The console lists them under Share.", 404)
        try:
            part = dict(request.query_params)
            text = await self._live.work(lambda fight: history.transcript(fight, audience, format, part))
        except Refusal as refusal:
            return PlainTextResponse(str(refusal), 422)
        name = quote(f"{self._live.name}-{audience}{ENDINGS[format][0]}", safe="")
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{name}"}
        return Response(text, media_type="application/octet-stream", headers=headers)


REMEMBERED = 200
"""How many requests can be retried."""
