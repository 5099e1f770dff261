"""Running the pages on uvicorn until Ctrl-C or SIGTERM."""

import socket
from collections.abc import Callable
from types import FrameType

import uvicorn

from .app import application
from .site import House


class Server(uvicorn.Server):
    """`announce` is called once requests are being answered."""

    def __init__(self, house: House, announce: Callable[[], None]) -> None:
        config = uvicorn.Config(
            application(house),
            workers=1,  # or it would read WEB_CONCURRENCY
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,
            proxy_headers=False,
            server_header=False,
        )
        super().__init__(config)
        self._house, self._announce = house, announce

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._house.start()
        await super().startup(sockets)
        self._announce()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """A signal is the ordinary way to stop, so it is not raised again afterwards, as uvicorn's own would."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._house.end_streams()
        # A sleeping phone reads nothing, and would be waited for.
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await super().shutdown(sockets)


def serve(house: House, listener: socket.socket, announce: Callable[[], None]) -> None:
    try:
        Server(house, announce).run([listener])
    finally:
        house.close()
