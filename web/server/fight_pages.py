"""One served fight, and the link of each of its audiences. A further audience is one more link."""

from collections.abc import Iterator

from msgspec.structs import replace
from starlette.routing import Router

from ...engine import Fight
from ..console.routes import Console
from ..invitation import Invitation
from ..live.fight import LiveFight
from ..live.routes import live_routes, players_routes
from ..seats.seating import Seating, seats_route
from .auth import Link
from .links import Keyring
from .listener import Address


class FightPages:
    def __init__(self, fight: Fight, path: str, keyring: Keyring, address: Address) -> None:
        self._path, self._keyring, self._address = path, keyring, address
        self.live = live = LiveFight(fight)
        console = Console(live, self.invitation)
        self.seating = Seating(fight, live, console, keyring.of(path).own_dice, self._remember_own_dice)
        self.console = Router([*console.routes(), seats_route(self.seating, self), *live_routes(live.gm, "gm_story")])
        self.players = Router(players_routes(live.players))

    def links(self) -> Iterator[Link]:
        secrets = self._keyring.of(self._path)
        yield Link("gm", secrets.gm, self.console)
        yield Link("players", secrets.players, self.players)
        for key, seat in self.seating.seats.items():
            yield Link("seat", secrets.seat(key), seat)

    def invitation(self) -> Invitation:
        return self._address.invitation("players", self._keyring.of(self._path).players)

    def seat_invitation(self, key: str) -> Invitation:
        return self._address.invitation("seat", self._keyring.of(self._path).seat(key))

    def seat_links(self) -> dict[str, str]:
        return {seat.name: self.seat_invitation(key).link for key, seat in self.seating.seats.items()}

    def take_back(self, key: str) -> None:
        self._keyring.keep(self._path, self._keyring.of(self._path).without(key))

    def _remember_own_dice(self, keys: list[str]) -> None:
        self._keyring.keep(self._path, replace(self._keyring.of(self._path), own_dice=tuple(keys)))

    def end_streams(self) -> None:
        self.live.end_streams()
        for seat in self.seating.seats.values():
            seat.channel.close()
