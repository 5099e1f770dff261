"""The console's "How will this go?": one simulation at a time, which every console of the fight can follow."""

from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...engine import Fight
from ...engine.commands.forms import first
from ...engine.table.replies.actions import standing_sides
from ...events.refusal import Refusal
from ..downloads import download
from ..live.fight import LiveFight
from ..rendering import render
from ..requests import form_of

if TYPE_CHECKING:
    from ...engine.simulation.background import BackgroundSimulation

FIGHTS = 1000
"""Enough to tell a chance to within about three in a hundred."""


class SimulationPanel:
    def __init__(self, live: LiveFight) -> None:
        self._live = live
        self._run: BackgroundSimulation | None = None
        self._began_at = ""

    def routes(self) -> list[Route]:
        return [Route("/simulation", self._panel, methods=["POST"]), Route("/simulation/page", self._page)]

    async def _panel(self, request: Request) -> Response:
        """It may `start` one, or `stop` one and put it away; or else it only looks."""
        try:
            if (wish := first(await form_of(request), "wish")) in ("start", "stop"):
                await self._live.work(self._start if wish == "start" else self._stop)
        except Refusal as refusal:
            return JSONResponse({"message": str(refusal)}, 422)
        running = bool(self._run and self._run.running)
        return JSONResponse({"html": self._html(running=running), "running": running})

    def _start(self, fight: Fight) -> None:
        from ...engine.simulation.background import BackgroundSimulation
        from ...engine.simulation.run import Settings

        sides = {who.side for who in fight.state.combatants.values()}
        if len(sides) > 1 and len(standing_sides(fight.rules, fight.state)) < 2:
            raise Refusal("This encounter is already over.", "Add the next one's monsters, and ask again.")
        self._stop(fight)
        status, round = fight.status(), fight.rules.system.wording.round
        self._began_at = f"{round} {status.round}, after #{fight.head}"
        self._run = BackgroundSimulation(list(fight.rows()), Settings(FIGHTS))

    def _stop(self, _: Fight) -> None:
        if self._run:
            self._run.cancel()
        self._run = None

    def _html(self, *, running: bool) -> str:
        if not (self._run and self._run.report) or running:
            return render("simulation", run=self._run, running=running, found=None)
        from ...engine.simulation import report, verdict

        words = {"report": report, "cost": verdict.cost, "began_at": self._began_at}
        return render("simulation", run=self._run, running=False, found=self._run.report, **words)

    async def _page(self, _: Request) -> Response:
        if not (found := self._run and self._run.report):
            return PlainTextResponse("There is no simulation to show. Tap “How will this go?” first.", 404)
        return download(found.html(), found.name, "-simulation.html")
