"""A room's gateway, with its server in this process unless the process itself is the point."""

import asyncio
import shlex
import socket
import subprocess
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import asyncssh
import psutil
import pytest

pytest.importorskip("termios", reason="Windows has no pty")

from honor_core.errors import HonorError
from honor_tui.serve import gateway
from honor_tui.serve.gateway.launching import request_for
from honor_tui.serve.gateway.record import folder_of, is_running, read_record
from honor_tui.serve.gateway.room_server import RoomServer
from honor_tui.serve.guest_folders import BOOKMARK, enter, note_visit
from honor_tui.serve.limits import Limits
from honor_tui.serve.ssh_line import with_password
from tests.support import rooms
from tests.support.rooms import evening, key_of
from tests.support.ssh import PATIENCE, connect, new_key, until


@pytest.fixture
async def night():
    async with evening() as night:
        yield night


@pytest.fixture
async def serve(night):
    async with AsyncExitStack() as servers:

        async def start(room, **limits):
            limits = replace(Limits(check_seconds=0.05), **limits)
            request = replace(request_for(room, ("127.0.0.1", 0)), secret=room.add_gateway())
            server = RoomServer(request, limits)
            servers.push_async_callback(server.close)
            await server.open_room()
            await rooms.until(room, lambda status: server.record.line in status.entrances)
            return server

        yield start


async def answer(server, name, password, typed=""):
    async with connect(server, name, password=password) as connection:
        return (await connection.run(term_type="xterm", input=typed, timeout=PATIENCE)).stdout


async def test_after_a_removal_the_old_password_only_brings_back_those_who_were_in(night, serve):
    host = await night.host(game="amulet")
    server, ssh_key = await serve(host), new_key()
    old, folders = server.record.password, server.data_folder.guest_folders
    hen, rat = await night.join("hen", host), await night.join("rat", host)
    homes = {
        folders.with_key("hen", ssh_key.public_data): key_of(hen),
        folders.with_key("rat", ssh_key.public_data): key_of(rat),
        folders.with_code("rat", "abcd-efgh"): key_of(rat),
        (cut_off := folders.with_key("owl", ssh_key.public_data)): b"o" * 32,
        folders.with_key("left", ssh_key.public_data): b"l" * 32,
    }
    for home, key in homes.items():
        enter(home)
        note_visit(home, host.id, key)
    (cut_off / BOOKMARK).write_text('{"room": "ours"}')

    host.remove(key_of(rat))
    await rooms.until(host, lambda status: status.entrances and old not in status.entrances[0])
    new = server.record.password
    assert host.status.entrances == (f"ssh -t -p {server.port} NAME@127.0.0.1 # password: {new}",)
    assert server.config("new", "").room == str(host.invite)
    for name, password in (("hen", old), ("hen", new), ("owl", old), ("new", new)):
        async with connect(server, name, ssh_key, password):
            pass
    for name, key in (("new", ssh_key), ("new", None), ("left", ssh_key), ("hen", new_key())):
        with pytest.raises(asyncssh.DisconnectError, match="password has been changed"):
            await connect(server, name, key, old)
    with pytest.raises(asyncssh.DisconnectError, match="removed you"):
        await connect(server, "rat", ssh_key, old)
    for password in (old, new):
        assert "removed you" in await answer(server, "rat", password, "abcd-efgh\r")
    assert "password has been changed" in await answer(server, "rat", old, "\r")
    assert not server.present


async def test_a_login_that_began_before_a_removal_brings_no_newcomer_in(night, serve):
    host = await night.host(game="amulet")
    server, rat = await serve(host), await night.join("rat", host)
    async with connect(server, "spare", password=server.record.password) as connection:
        host.remove(key_of(rat))
        await until(lambda: server.record.removals)
        result = await connection.run(term_type="xterm", timeout=PATIENCE)
    assert "password has been changed" in result.stdout


async def test_it_waits_for_its_owner_and_ends_once_they_have_gone_or_the_room_has(night, serve):
    host = await night.host(game="amulet")
    hen = await night.join("hen", host)
    server = await serve(host, deserted_seconds=0)
    running = asyncio.create_task(server.run(lambda: True))
    await night.join("owl", host)
    assert not running.done()
    await host.close()
    await asyncio.wait_for(running, PATIENCE)
    await server.close()
    await rooms.until(hen, lambda status: not status.entrances)

    other = await night.host("Bat", "amulet")
    server = await serve(other)
    await other.close()
    await asyncio.wait_for(server.run(lambda: False), PATIENCE)


async def test_a_guest_may_announce_only_a_room_that_its_owner_announced(night, serve):
    host = await night.host(game="amulet")
    server = await serve(host)
    config = server.config("hen", "")
    assert (config.may_announce, config.outside) == (False, None)
    session = server.room._session
    session.status = replace(session.status, short_code="4821")
    server._follow()
    assert server.config("hen", "").may_announce


async def test_its_process_is_taken_up_again_and_reopens_with_the_same_line(night):
    host = await night.host(game="amulet")
    refusal = pytest.raises(HonorError, match=r"(?s)Can't listen on 127.*already in use.*--ssh")
    with socket.create_server(("127.0.0.1", 0)) as taken, refusal:
        await gateway.open_gateway(host, taken.getsockname())
    first, again = await asyncio.gather(*(gateway.open_gateway(host, None) for _ in range(2)))
    process = psutil.Process(first.pid)
    try:
        assert host.status.entrances == (first.line,)
        listening = [c.laddr for c in process.net_connections() if c.status == "LISTEN"]
        assert listening == [("127.0.0.1", first.port)]
        assert process.cmdline()[-1] == "honor_tui.serve.gateway"
        path = host.file
        await host.close(cut_off=True)
        host = await night.resume(path)
        assert again.pid == (await gateway.open_gateway(host, None)).pid == first.pid
    finally:
        process.terminate()
    await until(lambda: not is_running(folder_of(host.id)))
    line, second = first.line, await gateway.open_gateway(host, None)
    assert (second.line, second.fingerprint) == (line, first.fingerprint)
    assert second.pid != first.pid
    await host.close()
    await until(lambda: not is_running(folder_of(host.id)))


@pytest.mark.parametrize("password", ["5x87-gpsv-sfwq", "it's; $(echo so) `x`"])
def test_the_line_with_its_password_is_harmless_in_a_shell(password):
    line = with_password("ssh -p 2200 NAME@games.example.org", password)
    echoed = subprocess.check_output(["sh", "-c", f"echo {line}"], text=True)
    assert echoed == "ssh -t -p 2200 NAME@games.example.org\n"
    # As a shell with no comments splits it.
    assert shlex.split(line)[5:] == ["#", "password:", password]


def test_a_record_of_version_1_still_opens():
    record = read_record(Path(__file__).parents[2] / "samples" / "gateway")
    assert (record.password, record.port, record.removals) == ("5x87-gpsv-sfwq", 2222, 1)
