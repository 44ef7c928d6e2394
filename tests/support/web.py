"""A room on a loopback broker, with the web gateway's server in the test's own loop."""

import asyncio
from contextlib import asynccontextmanager, suppress

from harness.web_client import WebClient
from honor_net.errors import NotNowError
from honor_net.plan import Pilot
from honor_tui.web.entrance import Entrance
from honor_tui.web.limits import WebLimits
from honor_tui.web.server import WebServer
from tests.support.rooms import evening
from tests.support.unhurried import AGES

PERSON = Pilot(None, 0)
GUEST = Pilot(None, 0, machine=bytes(32))


class WebParty:
    """Ann is the host. As in the real gateway, each removal makes a new secret."""

    def __init__(self, night, host, folder):
        self.night, self.host, self.folder = night, host, folder
        self.server, self.port, self.clients = None, 0, []

    @property
    def link(self):
        return f"http://127.0.0.1:{self.port}/#secret-{self.host.status.removals}"

    def _entrance(self, secret):
        host, status = self.host, self.host.status
        secrets = [f"secret-{count}" for count in range(status.removals + 1)]
        if secret not in secrets:
            return None
        return Entrance(host.id, host.invite, None, secret != secrets[-1], status.removed)

    async def start(self, public_url=None, **limits):
        """Or start again, on the same port and folder."""
        if self.server:
            await self.server.close()
        patient = {"drop_seconds": AGES, "hello_seconds": AGES}
        listen, limits = ("127.0.0.1", self.port), WebLimits(**patient | limits)
        self.server = WebServer(listen, self.folder, self._entrance, public_url, limits, GUEST)
        await self.server.start()
        self.port = self.server.address[1]

    def client(self, link=None, token=None):
        self.clients.append(WebClient(link or self.link, token))
        return self.clients[-1]

    async def join(self, name, watch=False):
        return await self.client().join(name, watch)

    def person(self, name):
        return next(person for person in self.host.status.people if person.name == name)

    async def table(self, condition=lambda status: status.need):
        """The host's table, once its status meets the condition."""
        await until(lambda: self.host.table and condition(self.host.table.status))
        return self.host.table

    async def start_drawing(self):
        """Ann takes the first word that she is offered. Returns her table and the word."""
        table = await self.table(lambda status: status.round and status.round.offers)
        word = table.status.round.offers[0]
        await accepted(lambda: table.pick_word(word))
        await self.table(lambda status: status.round.started)
        return table, word


async def until(condition, pause=0.02):
    async with asyncio.timeout(60):
        while not (result := condition()):
            await asyncio.sleep(pause)
    return result


async def accepted(action):
    """A peer refuses to act for a moment while it catches up."""

    def attempt():
        with suppress(NotNowError):
            action()
            return True

    await until(attempt)


async def pick_word(client):
    """Takes the first word on offer, and returns it once the pad is open."""
    while await client.until(lambda: client.control("primary")) not in client.state["cover"]:
        await client.press("Go on")
        await client.until(lambda: not client.control("Go on"))
    word = client.control("primary")["label"]
    while not (client.state["round"] or {}).get("draws"):
        told = len(client.all_of("toasts"))
        await client.send("press", id=f"word {word}")
        # A peer refuses to act for a moment while it catches up.
        await client.until(
            lambda told=told: client.all_of("toasts")[told:] or not client.state["cover"]
        )
        await asyncio.sleep(0.05)
    return word


async def may_guess(client):
    return await client.until(lambda: (client.state.get("round") or {}).get("guess"))


def picture_of(client):
    """Its rows, by number."""
    return dict(row for frame in client.frames for row in frame.get("pixels", ()))


def board_of(client):
    """The text of its cells."""
    rows = []
    for cells in (frame["cells"] for frame in client.frames if "cells" in frame):
        if "size" in cells:
            rows = [[" "] * cells["size"][0] for _ in range(cells["size"][1])]
        for x, y, _, glyphs in cells["runs"]:
            rows[y][x : x + len(glyphs)] = glyphs
    return "\n".join(map("".join, rows))


@asynccontextmanager
async def web_party(folder, game="doodle", seats="you,open", pilot=PERSON, **terms):
    terms.setdefault("away_after", AGES)
    async with evening() as night:
        party = WebParty(night, await night.host("Ann", game, seats, pilot, **terms), folder)
        await party.start()
        try:
            yield party
        finally:
            await party.server.close()
            await asyncio.gather(*(each.close() for each in party.clients if each.frames))
