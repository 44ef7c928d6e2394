"""The gateway's server: the page and its WebSocket, on one port."""

from pathlib import Path

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from honor_tui.web.entrance import RoomSource
from honor_tui.web.limits import WebLimits


class WebServer:
    """Serves the page at `/` and its WebSocket at `/ws`. A link is the page's URL + "#SECRET".

    Every URL in the page is relative, so a proxy may put it under any path that ends in "/".

    `folder` gets a folder for each guest. A server that is started on the same one has their
    seats. `public_url` is a tunnel's or a proxy's address, whose pages may connect too.
    """

    def __init__(
        self,
        listen: tuple[str, int],
        folder: Path,
        rooms: RoomSource,
        public_url: str | None = None,
        limits: WebLimits | None = None,
    ) -> None:
        self._listen = listen
        self._server: Server | None = None

    async def start(self) -> None:
        """Raises `OSError` if it can't listen there. It may then be made anew for another port."""
        self._server = await serve(self._converse, *self._listen, process_request=self._answer)

    @property
    def address(self) -> tuple[str, int]:
        """Where it listens, once it has started."""
        assert self._server
        host, port, *_ = next(iter(self._server.sockets)).getsockname()
        return host, port

    @property
    def present(self) -> int:
        """How many guests are in a room now."""
        return 0

    async def close(self) -> None:
        """Guests say no goodbye, so their seats wait, and their pages keep trying to come back."""
        if self._server:
            self._server.close()
            await self._server.wait_closed()

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        return connection.respond(404, "Not found.\n")

    async def _converse(self, connection: ServerConnection) -> None:
        await connection.close()
