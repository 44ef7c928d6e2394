"""Runs a peer on the event loop: its clock, its timer and its link to the broker."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from honor_core.errors import Problem
from honor_core.text import plain
from honor_net.opponents import named_seats, named_step, named_steps
from honor_net.peer.peer import Peer
from honor_net.session.ticker import Ticker
from honor_net.session.ticker import clock as clock
from honor_net.status import Phase, SeatInfo, Status
from honor_net.steps import Step
from honor_net.updates import Changed, Rewound, Stepped, Update
from honor_net.wire.channel import inbox

if TYPE_CHECKING:
    from honor_net.address import Address
    from honor_net.mqtt.link import Link
    from honor_net.session.diagnosis import Diagnosis

_logger = logging.getLogger(__name__)

T = TypeVar("T")

FIRST_ECHO_SECONDS = 2.0
_POSTPONE_SECONDS = 0.25
_SMALL_TABLE = 4
_GATHER_SECONDS = 0.01
"""For each member beyond a small table's: how long messages may gather between two ticks."""


class Driver(Ticker):
    """`steps` and `status` change just before each listener call, so they match the update."""

    def __init__(self, peer: Peer, shares_machine: bool = False) -> None:
        super().__init__()
        self._shares_machine = shares_machine
        self._ticked_at = float("-inf")
        self.peer = peer
        self.link: Link | None = None
        self._diagnosis: Diagnosis | None = None
        self.steps: list[Step] = list(map(peer.in_language, peer.steps))
        self.status: Status | None = peer.status() if peer.has_log else None
        self.listeners: list[Callable[[Update], None]] = []
        self._pending_updates: list[Update] = []
        self._shares_link = False
        self._seats: tuple[tuple[SeatInfo, ...], tuple[SeatInfo, ...]] | None = None
        """Once opponents are named: the peer's latest seats, and the same under those names."""
        self.retired = False
        """Its room has gone on to another game, so silence here says nothing of the link."""
        self.poke()

    async def connect(self, address: "Address", playing: bool) -> None:
        from honor_net.mqtt.link import Link

        assert self.peer.channel
        topics = self.peer.channel.subscriptions(self.peer.key, playing)
        link = Link(
            address, topics, lambda _, data: self.receive(data), self.link_changed, self.poke
        )
        self._use(link)
        await link.open()

    def share(self, link: "Link") -> None:
        """Use a room's link. The room calls `receive` and `link_changed`, and closes the link."""
        self._use(link)
        self._shares_link = True
        if link.online:
            self.peer.link_changed(True)
            # The first status was taken with no link, and says that the connection is lost.
            self.status = self._named(self.peer.status()) if self.peer.has_log else None

    def name_opponents(self) -> None:
        if self._seats is None:
            self._seats = (), ()
            self.steps[:] = named_steps(self.steps)
            self.status = self.status and self._named(self.status)

    def _named(self, status: Status) -> Status:
        if self._seats is None:
            return status
        named = self._seats[1] if status.seats == self._seats[0] else named_seats(status.seats)
        # The very same objects compare far faster than equal ones, the next time.
        if named == status.seats:
            self._seats = status.seats, status.seats
            return status
        self._seats = status.seats, named
        return replace(status, seats=named)

    def _use(self, link: "Link") -> None:
        from honor_net.session.diagnosis import Diagnosis

        self.link = link
        self._diagnosis = Diagnosis(self.peer, link, self._wake)

    def act(self, action: Callable[[Peer], T]) -> T:
        """Act on the peer. What it sends leaves at once; listeners are called soon after."""
        try:
            return action(self.peer.at(clock()))
        finally:
            self.flush()

    def flush(self) -> None:
        """Send what the peer has to send, after it has been acted on."""
        self._publish()
        self.poke()

    async def first_echo(self) -> None:
        """Wait briefly for our first heartbeat to return, so that the first action is accepted.

        Raises `RefusalError` if the broker drops what we send.
        """
        self.poke()
        if not await self.until(lambda: self.peer.connected, FIRST_ECHO_SECONDS):
            await self.check_broker()

    @property
    def refused(self) -> bool:
        return bool(self._diagnosis and self._diagnosis.refusal)

    async def check_broker(self) -> None:
        """After a silence, raise `RefusalError` if the broker turns out to be the cause."""
        if diagnosis := self._diagnosis:
            if not self.refused:
                diagnosis.probe()
                await self.until(lambda: not diagnosis.probing)
            if diagnosis.refusal:
                raise diagnosis.refusal

    async def stop(self) -> None:
        self._halt()
        if self.link and not self._shares_link:
            await self.link.close()

    def abort(self, problem: Problem) -> None:
        """Stop at once. Unless the game is over, the listeners hear that the table has closed."""
        self._halt()
        status = self.peer.status() if self.peer.has_log and not self.failed else self.status
        if status and status.phase is not Phase.OVER:
            status = replace(status, phase=Phase.CLOSED).with_trouble(problem)
        self._notify(status)

    def receive(self, payload: bytes) -> None:
        """On a gateway, every guest's peer hears every message, and a tick costs more with every
        seat. So at a large table they take in several messages for each tick.
        """
        if self._stopped:
            return
        peer, now = self.peer, clock()
        members = len(peer.state.members) if self._shares_machine and peer.has_log else 0
        wait = self._ticked_at + (members - _SMALL_TABLE) * _GATHER_SECONDS - now
        routine = peer.at(now).receive(payload) and not peer.has_output
        self._publish()
        if routine:
            self.poke_later()
        elif wait > 0:
            self.poke_later(wait)
        else:
            self.poke()

    def link_changed(self, up: bool) -> None:
        self.act(lambda peer: peer.link_changed(up))

    def _halt(self) -> None:
        super()._halt()
        if self._diagnosis:
            self._diagnosis.stop()

    def _wake(self) -> None:
        """Tick the peer, unless it is waiting for a message that is still coming.

        On a slow link it would otherwise ask again and again for entries that are on their way,
        fill the link with copies of them, and give up on their sender before they arrive.
        """
        peer = self.peer
        in_play = peer.seated and peer.connected
        if self.link and self.link.receiving and (peer.search.behind or not in_play):
            self._wake_in(_POSTPONE_SECONDS)
        else:
            self.poke()

    def _tick(self) -> None:
        self._soon, self._ticked_at = None, clock()
        peer, diagnosis = self.peer, self._diagnosis
        try:
            peer.at(clock()).tick()
            self._publish()
            if diagnosis and not self.retired:
                diagnosis.review()
            problem = diagnosis.problem if diagnosis and peer.has_log else None
            self._notify(peer.status(problem) if peer.has_log else None)
        except Exception as fault:
            self._fail(fault)
            return
        # A redial would spoil a probe, or cut off a long message that is delaying our echoes.
        may_redial = diagnosis and not (diagnosis.probing or self.retired) and peer.take_redial()
        if self.link and may_redial and not (self.link.busy or self.link.sending):
            self.link.reconnect()
        self._end_tick(self._publish())

    def _fail(self, fault: Exception) -> None:
        """After a bug of our own, end every wait and report it, so that the table never hangs."""
        _logger.info("A fault stopped the table: %s", type(fault).__name__)
        self._fault = fault
        cause = plain(f"{type(fault).__name__}: {fault}", 120)
        advice = "It is saved: try honor resume."
        problem = Problem(f"A fault stopped this table ({cause}).", advice, private=True)
        self._halt()
        if self.status:
            with suppress(Exception):
                self._notify(replace(self.status, phase=Phase.CLOSED).with_trouble(problem))

    def _publish(self) -> float | None:
        """Send the peer's messages, keep its updates for `_notify`, and return its wake-up time."""
        messages, updates, wake_at = self.peer.take_output()
        self._pending_updates += [
            Stepped(each.index, self.peer.in_language(each.step))
            if isinstance(each, Stepped)
            else each
            for each in updates
        ]
        if self.link and self.peer.channel:
            inboxes = self.peer.channel.topic(inbox(b""))
            for topic, payload in messages:
                send = self.link.answer if topic.startswith(inboxes) else self.link.publish
                send(topic, payload)
        return wake_at

    def _notify(self, status: Status | None) -> None:
        updates, self._pending_updates = self._pending_updates, []
        if status and (status := self._named(status)) != self.status:
            updates.append(Changed(status))
        for update in updates:
            if isinstance(update, Stepped) and self._seats is not None:
                before = self.steps[-1] if self.steps else None
                update = Stepped(update.index, named_step(update.step, before))
            match update:
                case Stepped():
                    self.steps.append(update.step)
                case Rewound():
                    del self.steps[update.kept :]
                case Changed():
                    self.status = update.status
            for listener in tuple(self.listeners):
                listener(update)
