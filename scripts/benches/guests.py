"""Memory and idle CPU: one player, and thirty guests of a server through the OpenSSH client."""

import os
import shutil
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from harness.ssh import Served
from harness.window import HONOR, Window
from scripts.benches.figure import Figure

GUESTS = 30
IDLE_SECONDS = 20
MEGABYTE = 1e6


def player() -> Figure:
    """The most that a player loads: a networked table, the canvas and the guessing bot."""
    seats = ("--seats", "you,easy,easy,easy", "--listen", "127.0.0.1:0")
    flags = ("--seed", "1", "--pace", "0", "--motion", "off")
    with Window([*HONOR, "host", "sticky-pit", *seats, *flags]) as window:
        game = psutil.Process(window.process.pid)
        window.see("Start the game")
        brokers = game.children()
        deadline = time.monotonic() + 300
        while "Space pen down" not in window.text:
            if time.monotonic() > deadline:
                raise TimeoutError(f"No round of Pictionary came up:\n{window.text}")
            window.press("enter")
            window.settle(0.2)
        window.press("space", "right", "down", "left", "up", "enter")
        window.settle(3)
        memory = game.memory_info().rss / MEGABYTE
    for broker in brokers:
        broker.terminate()
    detail = "resident, hosting Sticky Pit, after drawing for a bot"
    return Figure("a player's memory", memory, "MB", at_most=100, detail=detail)


def seat_pair(server: Served, number: int) -> None:
    """Two guests in a game of their own, waiting for one of them to move."""
    host = server.ssh(f"host{number}")
    host.see("Here now")
    host.press("o")
    host.see("Host which game")
    host.press(*["down"] * (number % 2), "enter")
    host.see("Open the room")
    host.press("enter")
    host.see("open seat")
    friend = server.ssh(f"friend{number}")
    friend.see("Enter join")
    friend.press("enter")
    host.see(f"friend{number}")
    host.press(*["down"] * ("Start now" in host.text), "enter")
    for window in (host, friend):
        window.see("H hint|to play")


def cpu_seconds(processes: list[psutil.Process]) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def thirty(name: str, server: Served) -> Iterator[Figure]:
    guests = server.guests
    assert len(guests) == GUESTS
    parent = guests[0].parent()
    assert parent
    everyone = [parent, *parent.children()]
    time.sleep(10)
    before = cpu_seconds(everyone)
    time.sleep(IDLE_SECONDS)
    cores = (cpu_seconds(everyone) - before) / IDLE_SECONDS
    memory = max(guest.memory_info().rss for guest in guests) / MEGABYTE
    yield Figure(f"{GUESTS} guests {name}, the largest", memory, "MB", 80, detail="resident")
    detail = f"with the server and its broker, over {IDLE_SECONDS} s"
    yield Figure(f"{GUESTS} guests {name}, idle CPU", cores, "cores", 0.25, detail=detail)


def run() -> Iterator[Figure]:
    yield player()
    if not shutil.which("ssh"):
        raise SystemExit("The rest of this bench needs the OpenSSH client.")
    folder, flags = Path(os.environ["HONOR_HOME"]), ("--open", "--max-per-address", str(GUESTS))
    with Served(folder / "lobby", *flags) as server:
        for number in range(GUESTS):
            server.ssh(f"guest{number}").see("Here now")
        yield from thirty("in the lobby", server)
    with Served(folder / "tables", *flags) as server:
        for number in range(GUESTS // 2):
            seat_pair(server, number)
        yield from thirty(f"at {GUESTS // 2} tables", server)
