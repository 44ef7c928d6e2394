"""Runs a peer on the event loop: its clock, its timer and its link to the broker."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from honor_core.errors import Problem
from honor_core.text import plain
from honor_net.peer.peer import Peer
from honor_net.status import Phase, Status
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


def clock() -> float:
    """Monotonic and, where the system can, still running while a laptop sleeps."""
    boot_time = getattr(time, "CLOCK_BOOTTIME", None)
    return time.monotonic() if boot_time is None else time.clock_gettime(boot_time)


class Driver:
    """`steps` and `status` change just before each listener call, so they match the update."""

    def __init__(self, peer: Peer) -> None:
        self.peer = peer
        self.link: Link | None = None
        self._diagnosis: Diagnosis | None = None
        self.steps: list[Step] = list(peer.steps)
        self.status: Status | None = peer.status() if peer.has_log else None
        self.listeners: list[Callable[[Update], None]] = []
        self._loop = asyncio.get_running_loop()
        self._ticked = asyncio.Event()
        self._soon: asyncio.Handle | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._pending_updates: list[Update] = []
        self._stopped = False
        self._fault: Exception | None = None
        self.poke()

    async def connect(self, address: "Address", playing: bool) -> None:
        from honor_net.mqtt.link import Link
        from honor_net.session.diagnosis import Diagnosis

        assert self.peer.channel
        topics = self.peer.channel.subscriptions(self.peer.key, playing)
        self.link = Link(address, topics, self._on_message, self._on_state, self.poke)
        self._diagnosis = Diagnosis(self.peer, self.link, self._wake)
        await self.link.open()

    def act(self, action: Callable[[Peer], T]) -> T:
        """Act on the peer. What it sends leaves at once; listeners are called soon after."""
        try:
            return action(self.peer.at(clock()))
        finally:
            self._publish()
            self.poke()

    def poke(self) -> None:
        """Have the peer tick on the loop's next pass."""
        if self._soon is None and not self._stopped:
            self._soon = self._loop.call_soon(self._tick)

    async def until(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Wait for the condition. False if the time runs out or the driver stops first."""
        try:
            async with asyncio.timeout(seconds):
                while not (condition() or self._stopped):
                    await self._ticked.wait()
        except TimeoutError:
            return False
        if self._fault:
            raise self._fault
        return bool(condition())

    async def caught_up(self) -> None:
        """Wait until `status` shows the effect of every action so far."""
        if self._soon and not self._stopped:
            await self._ticked.wait()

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

    @property
    def failed(self) -> bool:
        return self._fault is not None

    async def stop(self) -> None:
        self._halt()
        if self.link:
            await self.link.close()

    def _halt(self) -> None:
        self._stopped = True
        if self._diagnosis:
            self._diagnosis.stop()
        for handle in (self._soon, self._timer):
            if handle:
                handle.cancel()
        self._ticked.set()

    def _on_message(self, topic: str, payload: bytes) -> None:
        self.act(lambda peer: peer.receive(payload))

    def _on_state(self, up: bool) -> None:
        self.act(lambda peer: peer.link_changed(up))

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

    def _wake_in(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(max(0.0, seconds), self._wake)

    def _tick(self) -> None:
        self._soon = None
        peer, diagnosis = self.peer, self._diagnosis
        try:
            peer.at(clock()).tick()
            self._publish()
            if diagnosis:
                diagnosis.review()
            problem = diagnosis.problem if diagnosis and peer.has_log else None
            self._notify(peer.status(problem) if peer.has_log else None)
        except Exception as fault:
            self._fail(fault)
            return
        # A redial would spoil a probe, or cut off a long message that is delaying our echoes.
        may_redial = diagnosis and not diagnosis.probing and peer.take_redial()
        if self.link and may_redial and not (self.link.busy or self.link.sending):
            self.link.reconnect()
        if self._timer:
            self._timer.cancel()
        if (wake_at := self._publish()) is not None:
            self._wake_in(wake_at - clock())
        self._ticked.set()
        self._ticked = asyncio.Event()

    def _fail(self, fault: Exception) -> None:
        """After a bug of our own, end every wait and report it, so that the table never hangs."""
        _logger.info("A fault stopped the table: %s", type(fault).__name__)
        self._fault = fault
        self._halt()
        if self.status:
            cause = plain(f"{type(fault).__name__}: {fault}", 120)
            advice = "It is saved: try honor resume."
            problem = Problem(f"A fault stopped this table ({cause}).", advice, private=True)
            with suppress(Exception):
                self._notify(replace(self.status, phase=Phase.CLOSED).with_trouble(problem))

    def _publish(self) -> float | None:
        """Send the peer's messages, keep its updates for `_notify`, and return its wake-up time."""
        messages, updates, wake_at = self.peer.take_output()
        self._pending_updates += updates
        if self.link and self.peer.channel:
            inboxes = self.peer.channel.topic(inbox(b""))
            for topic, payload in messages:
                send = self.link.answer if topic.startswith(inboxes) else self.link.publish
                send(topic, payload)
        return wake_at

    def _notify(self, status: Status | None) -> None:
        updates, self._pending_updates = self._pending_updates, []
        if status and status != self.status:
            updates.append(Changed(status))
        for update in updates:
            match update:
                case Stepped():
                    self.steps.append(update.step)
                case Rewound():
                    del self.steps[update.kept :]
                case Changed():
                    self.status = update.status
            for listener in tuple(self.listeners):
                listener(update)
