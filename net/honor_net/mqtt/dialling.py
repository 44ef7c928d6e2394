"""Reaches a broker at whichever of its name's addresses answers first, as in RFC 8305.

A broker with a known WebSocket port is tried there too, if its usual port fails or is slow.
"""

import asyncio
import ssl
from collections.abc import Callable, Sequence

from honor_net.address import Address
from honor_net.errors import BrokerError, PasswordError, RefusalError
from honor_net.mqtt.connection import Connection, Endpoint
from honor_net.mqtt.refusals import both_ports_failed, explain

HEAD_START = 0.25
"""How long an address has to itself before the next is tried too."""
HANDSHAKE_HEAD_START = 1.5
"""The same, once it has accepted the connection."""
FALLBACK_HEAD_START = 1.5
"""How long the usual port has before the WebSocket port is tried too."""


async def dial(
    address: Address,
    tls: ssl.SSLContext | None,
    receive: Callable[[str, bytes], None],
    topics: Sequence[str],
    seconds: float,
) -> Connection:
    """A subscribed connection, or the `BrokerError` that says most about why there is none."""
    if (fallback := address.fallback) is None:
        return await _dial_port(address, tls, receive, topics, seconds)
    clock = asyncio.get_running_loop().time
    deadline = clock() + seconds
    usual = asyncio.create_task(_dial_port(address, tls, receive, topics, seconds))

    async def dial_fallback() -> Connection:
        await asyncio.wait([usual], timeout=min(FALLBACK_HEAD_START, seconds / 3))
        if usual.done() and usual.exception() is None:
            return usual.result()
        return await _dial_port(fallback, tls, receive, topics, deadline - clock())

    ports, chosen = [usual, asyncio.create_task(dial_fallback())], None
    failures: list[BrokerError] = []
    try:
        for outcome in asyncio.as_completed(ports):
            try:
                chosen = await outcome
            except PasswordError:
                raise
            except BrokerError as failure:
                failures.append(failure)
            else:
                return chosen
    finally:
        for task in ports:
            if not (task.cancel() or task.exception() or task.result() is chosen):
                task.result().drop()
    refusals = [failure for failure in failures if isinstance(failure, RefusalError)]
    first = usual.exception()
    assert isinstance(first, BrokerError)
    raise refusals[0] if refusals else both_ports_failed(first, fallback)


async def _dial_port(
    address: Address,
    tls: ssl.SSLContext | None,
    receive: Callable[[str, bytes], None],
    topics: Sequence[str],
    seconds: float,
) -> Connection:
    clock = asyncio.get_running_loop().time
    attempts: dict[asyncio.Task[None], Connection] = {}
    failures: list[BrokerError] = []

    def attempt(endpoint: Endpoint | None) -> Connection:
        connection = Connection(address, tls, receive, endpoint)
        task = asyncio.create_task(connection.establish(topics))
        task.add_done_callback(lambda done: done.cancelled() or done.exception())
        attempts[task] = connection
        return connection

    deadline, first = clock() + seconds, attempt(None)
    try:
        while attempts and (left := deadline - clock()) > 0:
            done, _ = await asyncio.wait(
                attempts, timeout=min(HEAD_START, left), return_when=asyncio.FIRST_COMPLETED
            )
            for task in done:
                if (error := task.exception()) is None:
                    return attempts.pop(task)
                attempts.pop(task).drop()
                failures.append(failure := explain(address, error))
                failure.__cause__ = error
                if isinstance(failure, PasswordError):
                    raise failure
            reached = (other.reached_at for other in attempts.values() if other.reached_at)
            if first.other_endpoints and all(clock() - at > HANDSHAKE_HEAD_START for at in reached):
                attempt(first.other_endpoints.pop(0))
    finally:
        for task, connection in attempts.items():
            task.cancel()
            connection.drop()
    refusals = [failure for failure in failures if isinstance(failure, RefusalError)]
    raise (refusals or failures or [explain(address, TimeoutError())])[0]
