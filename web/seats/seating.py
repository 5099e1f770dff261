"""All the seats at one table, kept up with the party, the fight and the open question."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import blake2b

from ...engine import Fight
from ...engine.commands.forms import Filled
from ...events.refusal import Refusal
from ..console.routes import Console
from ..live.fight import Frames, LiveFight
from ..live.streams import Frame
from .frames import SeatFrames
from .seat import Seat

Party = dict[str, tuple[str, str]]
"""The id and the name of each, by the key of their seat."""


class Seating:
    """`own_dice` are the keys of the seats that roll their own, which are handed to `remember` as they change."""

    def __init__(
        self,
        fight: Fight,
        live: LiveFight,
        console: Console,
        own_dice: Iterable[str],
        remember: Callable[[list[str]], None],
    ) -> None:
        self._remember = remember
        self._live, self._console, self._frames = live, console, SeatFrames(live)
        self.seats: dict[str, Seat] = {}
        self._shown: tuple[object, object] = (None, None)
        self._connected: str | None = None
        self._arrange(_party(fight, live.look(fight)))
        live.sitting.own_dice = frozenset([self.seats[key].id for key in own_dice if key in self.seats])
        self._count()
        live.followers.append(self._follow)

    async def wake(self, seat: Seat) -> None:
        seat.watched = True
        await self._show()

    async def serve(self, seat: Seat, filled: Filled) -> None:
        sitting, before = self._live.sitting, self._live.sitting.own_dice
        try:
            await self._live.work(lambda fight: self._frames.serve(fight, seat.id, filled))
        finally:
            if sitting.own_dice != before:
                self._remember([key for key, each in self.seats.items() if each.id in sitting.own_dice])
                await self._show()
        await self._console.publish()

    async def move(self, seat: Seat, filled: Filled) -> str:
        return await self._live.work(lambda fight: self._frames.move(fight, seat.id, filled))

    async def _follow(self) -> None:
        if self._live.players.frame is not self._shown[0] or self._live.sitting.held is not self._shown[1]:
            with suppress(Refusal):  # The console says what is wrong.
                await self._show()
        self._count()

    async def _show(self) -> None:
        """Frames are made, and published, in the order of the work on the fight's thread."""
        watched = {key for key, seat in self.seats.items() if seat.watched}
        self._shown, party, frames = await self._live.work(lambda fight: self._frames_for(fight, watched))
        self._arrange(party)
        for key in frames.keys() & self.seats.keys():
            self.seats[key].channel.publish(frames[key])
            self.seats[key].awake = True

    def _frames_for(self, fight: Fight, keys: Iterable[str]) -> tuple[tuple[object, object], Party, dict[str, Frame]]:
        look = self._frames.look(fight)
        party = _party(fight, look)
        frames = {key: self._frames.frame(fight, look, party[key][0]) for key in keys if key in party}
        return (look.players, self._live.sitting.held), party, frames

    def _arrange(self, party: Party) -> None:
        self.seats = {key: self.seats.get(key) or Seat(id, name, self) for key, (id, name) in party.items()}
        for key, (_, name) in party.items():
            self.seats[key].name = name

    def _count(self) -> None:
        """Tell the console who is connected."""
        if (connected := " ".join([seat.id for seat in self.seats.values() if seat.streams])) != self._connected:
            self._connected = connected
            self._live.pin({"seated": connected})


def _party(fight: Fight, look: Frames) -> Party:
    """The seed is in the key so that a seat's link opens nothing in another fight that takes this one's file."""
    seed = blake2b(fight.timeline.began.seed.encode(), digest_size=8).hexdigest()
    return {f"{seed}/{id}": (id, who.name) for id, who in look.snapshot.state.combatants.items() if who.in_party}
