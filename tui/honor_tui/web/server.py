"""The gateway's server: the page and its WebSocket, on one port."""

import logging
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from honor_net.address import BOTH_FAMILIES
from honor_net.broker import listening_socket
from honor_net.plan import Pilot
from honor_tui.serve.limits import Limits
from honor_tui.serve.lockouts import Lockouts, source_of
from honor_tui.web.assets import plain_response, serve_file
from honor_tui.web.entrance import Entrance, RoomSource
from honor_tui.web.guests import Guests
from honor_tui.web.limits import WebLimits
from honor_tui.web.messages import Hello
from honor_tui.web.page_socket import PageSocket, RefusedError

_logger = logging.getLogger(__name__)

WRONG_LINK = "This link leads to no room. Ask the host for the latest one."
_CLOSE_SECONDS = 1.0
_USUAL_PORTS = {"http": 80, "https": 443}


class WebServer:
    """Serves the page at `/` and its WebSocket at `/ws`. A link is the page's URL + "#SECRET".

    Every URL in the page is relative, so a proxy may put it under any path that ends in "/".

    `folder` gets a folder for each guest, and must hold nothing else. A server that is started on
    the same one has their seats. `public_url` is a tunnel's or a proxy's address, whose pages may
    connect too. `pilot` has the pace of the bots that a guest's peer runs.
    """

    def __init__(
        self,
        listen: tuple[str, int],
        folder: Path,
        rooms: RoomSource,
        public_url: str | None = None,
        limits: WebLimits | None = None,
        pilot: Pilot | None = None,
    ) -> None:
        self._listen = listen
        self._rooms = rooms
        self._public_origin = _origin_of(public_url) if public_url else None
        self._limits = limits or WebLimits()
        self._guests = Guests(folder, self._limits, pilot or Pilot())
        self._lockouts = Lockouts(Limits())
        self._sockets = 0
        self._server: Server | None = None

    async def start(self) -> None:
        """Raises `OSError` if it can't listen there. It may then be made anew for another port."""
        # On that address, asyncio's own socket would accept only IPv6.
        both = listening_socket(*self._listen) if self._listen[0] == BOTH_FAMILIES else None
        self._server = await serve(
            self._converse,
            *((None, None) if both else self._listen),
            sock=both,
            process_request=self._answer,
            server_header=None,
            max_size=self._limits.message_bytes,
            open_timeout=self._limits.hello_seconds,
            close_timeout=_CLOSE_SECONDS,
            # A browser answers these even while the page is frozen, so frames are used instead.
            ping_interval=None,
            logger=_quiet_logger(),
        )

    @property
    def address(self) -> tuple[str, int]:
        """Where it listens, once it has started."""
        assert self._server
        host, port, *_ = next(iter(self._server.sockets)).getsockname()
        return host, port

    @property
    def present(self) -> int:
        """How many guests are in a room now."""
        return self._guests.present

    async def close(self) -> None:
        """Guests say no goodbye, so their seats wait, and their pages keep trying to come back."""
        if self._server:
            self._server.close()
        await self._guests.close()
        if self._server:
            await self._server.wait_closed()

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        name = request.path.partition("?")[0].removeprefix("/")
        if name != "ws":
            return serve_file(name or "index.html", request)
        if not self._is_our_page(request):
            why = "Only this gateway's own page may connect. Behind a proxy, give --web-url."
            return plain_response(HTTPStatus.FORBIDDEN, why)
        return None

    def _is_our_page(self, request: Request) -> bool:
        hosts = request.headers.get_all("Host")
        ours = [f"{scheme}://{host.lower()}" for scheme in _USUAL_PORTS for host in hosts]
        origins = request.headers.get_all("Origin")
        return len(origins) == 1 and origins[0].lower() in (*ours, self._public_origin)

    async def _converse(self, connection: ServerConnection) -> None:
        page = PageSocket(connection, self._limits)
        self._sockets += 1
        try:
            # Behind a tunnel everyone has one address, and one stranger could lock them all out.
            source = None if self._public_origin else source_of(connection.remote_address[0])
            with suppress(ConnectionClosed, TimeoutError):
                await self._let_in(page, source)
        except RefusedError as refusal:
            page.end(refusal.problem.line)
        except Exception:
            _logger.exception("A fault ended a page's connection")
            page.end("A fault stopped this page. Your seat is kept.")
        finally:
            self._sockets -= 1
            await page.finish()

    async def _let_in(self, page: PageSocket, source: str | None) -> None:
        if self._sockets > self._limits.connections:
            limit = self._limits.connections
            raise RefusedError(f"This gateway already has its limit of {limit} connections.")
        hello = await self._hello(page, source)
        entrance = self._rooms(hello.secret) if hello.secret else None
        locked = self._lockouts.locked(source) if source else None
        if locked and not (
            isinstance(entrance, Entrance) and self._guests.knows(entrance, hello.token)
        ):
            raise RefusedError(locked)
        if entrance is None:
            if source:
                self._lockouts.guessed_wrong(source)
            raise RefusedError(WRONG_LINK)
        if not isinstance(entrance, Entrance):
            await self._list_rooms(page, hello.secret)
            return

        def look_again() -> Entrance | None:
            return found if isinstance(found := self._rooms(hello.secret), Entrance) else None

        page.display = hello.display
        await self._guests.serve(page, hello, entrance, look_again)

    async def _list_rooms(self, page: PageSocket, secret: str) -> None:
        """Until the page goes, which it does to open a room's own link."""
        while True:
            await page.send({"rooms": self._rooms(secret)})
            with suppress(TimeoutError):
                await page.receive(self._limits.ping_seconds)

    async def _hello(self, page: PageSocket, source: str | None) -> Hello:
        try:
            if source and self._lockouts.connect(source) > self._limits.strangers_per_address:
                raise RefusedError("Too many connections from your address.")
            hello = await page.receive(self._limits.hello_seconds)
        finally:
            if source:
                self._lockouts.disconnect(source)
        if not isinstance(hello, Hello):
            raise RefusedError("This page did not begin with its link's secret.")
        return hello


def _origin_of(url: str) -> str:
    """As a browser writes it."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2].lower()
    return f"{parts.scheme}://{host.removesuffix(f':{_USUAL_PORTS.get(parts.scheme)}')}"


def _quiet_logger() -> logging.Logger:
    """At its lower levels the library logs whole messages, and at "error" every stray request."""
    logger = logging.getLogger(f"{__name__}.websockets")
    logger.setLevel(logging.CRITICAL)
    return logger
