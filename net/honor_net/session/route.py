"""How to reach a table: its invite, its broker's address, and the broker itself if we run it."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from honor_core.seats import OPEN
from honor_net.address import Address, parse_escaped
from honor_net.broker import USUAL_PORT, EmbeddedBroker, advertised, local_address, start_broker
from honor_net.errors import BrokerError
from honor_net.invite import Invite, parse_invite
from honor_net.mqtt.link import Link
from honor_net.mqtt.listings import Listing, announcement
from honor_net.peer.peer import Peer
from honor_net.session.driver import Driver
from honor_net.status import Phase
from honor_net.storage.key_file import Keys
from honor_net.wire.channel import Channel

if TYPE_CHECKING:
    from honor_net.storage.room_file import RoomRecord

_LISTING_SECONDS = 2.0

Listen = tuple[str, int]
Noted = TypeVar("Noted", Keys, "RoomRecord")


@dataclass(slots=True)
class BrokerRoute:
    invite: Invite
    address: Address
    """How this machine reaches the broker."""
    listen: Listen | None = None
    """Where the broker listens, if it is this machine's job to run it."""
    broker: EmbeddedBroker | None = None
    reserved: bool = False
    """The open seats are for the players of the game before, and are not advertised."""

    @classmethod
    async def embedded(
        cls, invite: Invite, listen: Listen | None, advertise: str | None
    ) -> "BrokerRoute":
        """Start a broker, and point the invite at it."""
        broker = await start_broker(listen)
        try:
            invite = replace(invite, address=advertised(broker, advertise))
        except BaseException:
            broker.stop()
            raise
        return cls(invite, broker.address, (broker.host, broker.port), broker)

    @classmethod
    def remembered(cls, keys: "Keys | RoomRecord", password: str | None = None) -> "BrokerRoute":
        """The route that a key file has stored."""
        assert keys.invite
        invite = parse_invite(keys.invite, cafile=keys.cafile)
        address = parse_escaped(keys.broker, keys.cafile) if keys.broker else invite.address
        if keys.hosts_broker:
            listen = (address.host, address.port)
            return cls(invite, local_address(*listen), listen)
        return cls(invite, address.with_password(password))

    def noted_in(self, keys: Noted) -> Noted:
        """The keys, with what `remembered` needs."""
        address = Address("mqtt", *self.listen) if self.listen else self.address
        return replace(
            keys,
            invite=str(self.invite),
            broker=address.escaped,
            cafile=self.address.cafile,
            hosts_broker=self.listen is not None,
        )

    @property
    def channel(self) -> Channel:
        return Channel(self.invite.topic, self.invite.box_key)

    async def revive(self) -> None:
        """Start our broker again, on its old port unless something else has taken that."""
        assert self.listen
        host, port = self.listen
        self.broker = await start_broker((host, USUAL_PORT), prefer_port=port)
        self.listen, self.address = (host, self.broker.port), self.broker.address
        if self.invite.address.port == port:
            moved = replace(self.invite.address, port=self.broker.port)
            self.invite = replace(self.invite, address=moved)

    def take_broker(self, other: "BrokerRoute") -> None:
        self.broker, other.broker, other.listen = other.broker, None, None

    async def keep(self, driver: Driver) -> None:
        """List a public table, and restart our broker if it dies."""
        link = driver.link
        assert link
        while True:
            await self._restart_broker(link)
            if listing := self._listing(driver):
                link.publish(*announcement(listing))
            await asyncio.sleep(_LISTING_SECONDS)

    async def keep_broker(self, link: Link) -> None:
        """Restart our broker if it dies."""
        while self.listen:
            await asyncio.sleep(_LISTING_SECONDS)
            await self._restart_broker(link)

    async def _restart_broker(self, link: Link) -> None:
        if self.listen and not link.online and not (self.broker and self.broker.running):
            # If the port is taken, the broker is still there or has been replaced.
            with suppress(BrokerError):
                self.broker = await start_broker(self.listen)

    def _listing(self, driver: Driver) -> Listing | None:
        peer, status = driver.peer, driver.status
        if not (self.invite.public and status and driver.peer.seated):
            return None
        if peer.state.steward != peer.key and status.phase != Phase.WAITING:
            return None
        open_seats = 0 if self.reserved else sum(seat.kind == OPEN for seat in status.seats)
        players = tuple(filter(None, status.names))
        game = peer.state.game.id
        return Listing(self.invite.public, game, status.phase, players, open_seats, status.watchers)

    def release(self, peer: Peer) -> str | None:
        """Let our broker go. If others still need it, say so."""
        others = [other for other in peer.others.values() if other.here]
        return self.release_to("game" * any(peer.state.playing or o.rematch for o in others))

    def release_to(self, going_on: str) -> str | None:
        """`going_on` is what the others still need it for, "game" or "room", if anything."""
        if self.broker is None:
            return None
        self.broker.release()
        if not (self.broker.running and going_on):
            return None
        empty = "table" if going_on == "game" else going_on
        return (
            f"The {going_on} goes on without you. Your broker keeps running until the {empty} is "
            f"empty, and then exits.\nTo stop it sooner: {self.broker.how_to_stop}"
        )

    def abandon(self) -> None:
        if self.broker:
            self.broker.stop()
