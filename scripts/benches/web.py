"""Phones: the page's size, and a guest's bytes, memory and CPU at a real gateway's process."""

import asyncio
import math
import statistics
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from typing import NamedTuple
from urllib.request import ProxyHandler, Request, build_opener

import psutil

from harness.browser import CHROMIUM, Phone, chromium
from harness.web_client import PORTRAIT, WebClient
from honor_core.registry import find_game
from honor_net import opening
from honor_net.plan import Pilot, Plan
from honor_net.room import Room
from honor_net.status import Player
from honor_tui import event_loop
from honor_tui.serve.gateway.record import read_record
from honor_tui.web.assets import page_files
from honor_tui.web.hosting.opening import open_web
from honor_tui.web.hosting.place import Place, folder_of
from scripts.benches.figure import Figure
from scripts.benches.guests import MEGABYTE, cpu_seconds

GUESTS = 23
DRAWING_SECONDS = 30
MARKS_PER_SECOND = 20
GUESS_SECONDS = 5
TURNS = 12
RELOADS = 7
_ANY_PORT = ("127.0.0.1", 0)


class Party(NamedTuple):
    room: Room
    link: str
    gateway: psutil.Process


@asynccontextmanager
async def party(game: str, seats: str, seed: int | None = None) -> AsyncIterator[Party]:
    """The host is in this process, and a bot plays its seat."""
    plan = Plan(find_game(game), tuple(seats.split(",")), (Player("Host"),), seed=seed)
    room = await opening.host_room(plan, Pilot("medium"), listen=_ANY_PORT)
    gateway = None
    try:
        link = await open_web(room, Place(_ANY_PORT))
        record = read_record(folder_of(room.id))
        assert record
        gateway = psutil.Process(record.pid)
        yield Party(room, link, gateway)
    finally:
        await room.close()
        with suppress(psutil.NoSuchProcess):
            if gateway:
                gateway.kill()
        if room.broker:
            room.broker.stop()


async def start_with(room: Room, guests: int) -> None:
    await room.until(lambda status: sum(bool(p.seats) for p in status.people if not p.me) == guests)
    room.start()


def page_size(link: str) -> Figure:
    opener, url = build_opener(ProxyHandler({})), link.partition("#")[0]
    requests = (Request(url + name, headers={"Accept-Encoding": "gzip"}) for name in page_files())
    sent = sum(len(opener.open(request).read()) for request in requests)
    whole = sum(map(len, page_files().values()))
    detail = f"{len(page_files())} files, unpacked; {sent / 1000:.0f} KB as sent, with gzip"
    return Figure("the page", whole / 1000, "KB", at_most=60, detail=detail)


async def turn_bytes(game: str, seats: str) -> Figure:
    async with party(game, seats, seed=1) as (room, link, _):
        guest, received = await WebClient(link).join("Guest"), 0
        await guest.send("display", **PORTRAIT | {"motion": True})
        pass_on = guest.socket.data_received

        def counting(data: bytes) -> None:
            nonlocal received
            received += len(data)
            pass_on(data)

        guest.socket.data_received = counting  # type: ignore[method-assign]
        await start_with(room, 1)
        await guest.until(lambda: guest.state.get("screen") == "board")
        table, before = room.table, received
        assert table
        while table.steps[-1].turn <= TURNS:
            if button := guest.control("primary"):
                await guest.send("press", id=button["id"])
            await asyncio.sleep(0.3)
        await guest.close()
        detail = f"the mean of the first {TURNS}, animated, with the first whole board"
        size = (received - before) / TURNS / 1000
        return Figure(f"a turn of {table.game.title}, to a guest", size, "KB", 5, detail=detail)


async def doodle(guest: WebClient, offset: float) -> None:
    """Draw without a pause, or guess wrongly, until cancelled."""
    await asyncio.sleep(offset)
    for step in count():
        state = guest.state.get("round") or {}
        if state.get("draws"):
            turn = [(step + part / 3) / 9 for part in range(4)]
            path = [
                (24 + round(20 * math.cos(t)), 16 + round(13 * math.sin(1.3 * t))) for t in turn
            ]
            await guest.draw("pen", *path, colour=1 + step // 40 % 7)
        elif state.get("guess"):
            await guest.guess(f"guess {step}")
            await asyncio.sleep(GUESS_SECONDS)
        elif button := guest.control("primary"):
            await guest.send("press", id=button["id"])
            await asyncio.sleep(0.5)
        await asyncio.sleep(1 / MARKS_PER_SECOND)


async def full_table() -> list[Figure]:
    async with party("doodle", "you,open") as (room, link, gateway):
        figures = [await asyncio.to_thread(page_size, link)]
        empty = gateway.memory_info().rss
        room.stand()
        began = time.perf_counter()
        guests = await asyncio.gather(*(WebClient(link).join(f"Guest {n}") for n in range(GUESTS)))
        await start_with(room, GUESTS)
        figures.append(
            Figure(f"seating {GUESTS} who join at once", time.perf_counter() - began, "s")
        )
        offsets = (number * GUESS_SECONDS / GUESTS for number in range(GUESTS))
        playing = [asyncio.create_task(work) for work in map(doodle, guests, offsets)]
        await guests[0].until(lambda: (guests[0].state.get("round") or {}).get("key"))
        await asyncio.sleep(GUESS_SECONDS)
        assert room.broker
        processes = gateway, psutil.Process(room.broker.pid)
        before = [cpu_seconds([process]) for process in processes]
        seen = [len(guest.frames) for guest in guests]
        await asyncio.sleep(DRAWING_SECONDS)
        own, broker = (
            (cpu_seconds([process]) - was) / DRAWING_SECONDS
            for process, was in zip(processes, before, strict=True)
        )
        memory = (gateway.memory_info().rss - empty) / GUESTS / MEGABYTE
        drawn = min(
            sum("pixels" in frame for frame in guest.frames[since:])
            for guest, since in zip(guests, seen, strict=True)
        )
        assert drawn >= DRAWING_SECONDS and not any(task.done() for task in playing)
        for task in playing:
            task.cancel()
        await asyncio.gather(*(guest.close() for guest in guests))
    rate = f"{drawn / DRAWING_SECONDS:.1f} pictures a second to each; the broker took {broker:.2f}"
    growth = f"resident, over an empty gateway's {empty / MEGABYTE:.0f} MB"
    return [
        *figures,
        Figure("a guest's memory", memory, "MB", at_most=3, detail=growth),
        Figure(f"the gateway's CPU, {GUESTS} guests in Doodle", own, "cores", 0.5, detail=rate),
    ]


async def reload_time() -> Figure:
    async with party("doodle", "you,open") as (room, link, _), chromium() as browser:
        room.stand()
        phone = await (await Phone.open(browser, link)).join("Drawer")
        await start_with(room, 1)
        await phone.page.locator("#cover button").first.tap(timeout=300_000)
        await phone.drag([(5, 5), (30, 20), (40, 5)])
        times, processes = [], psutil.Process().children(recursive=True)
        cpu = cpu_seconds(processes)
        for _ in range(RELOADS):
            await asyncio.sleep(0.5)
            began = time.perf_counter()
            await phone.page.reload(wait_until="commit")
            await phone.page.wait_for_selector(".draws #pad")
            while len(await phone.colours()) < 2:
                assert time.perf_counter() - began < 30, "the picture did not come back"
            times.append(time.perf_counter() - began)
        cpu = (cpu_seconds(processes) - cpu) / RELOADS
    detail = f"in mid-drawing; the slowest took {max(times):.2f}; {cpu:.2f} s of CPU in all"
    return Figure("a reload", statistics.median(times), "s", at_most=1, detail=detail)


async def both_boards() -> tuple[Figure, Figure]:
    return await asyncio.gather(
        turn_bytes("amulet", "you,open,medium,medium"),
        turn_bytes("sticky-pit", "you,open,medium,medium"),
    )


def run() -> Iterator[Figure]:
    yield from event_loop.run(full_table())
    yield from event_loop.run(both_boards())
    if not CHROMIUM:
        raise SystemExit("The rest of this bench needs Chromium.")
    yield event_loop.run(reload_time())
