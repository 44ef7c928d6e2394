"""A room's link, with the gateway in this process."""

import asyncio
import socket
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import pytest

from honor_core.errors import HonorError
from honor_net.broker import USUAL_PORT
from honor_net.plan import Pilot
from honor_tui.cli import main
from honor_tui.serve.gateway.launching import request_for
from honor_tui.serve.gateway.record import is_running, read_record
from honor_tui.serve.limits import Limits
from honor_tui.web.hosting.gateway import WebGateway
from honor_tui.web.hosting.place import folder_of, read_place
from tests.support import rooms
from tests.support.rooms import evening, key_of
from tests.support.ssh import PATIENCE, until

ANY_PORT = ("127.0.0.1", 0)


@pytest.fixture
async def night():
    async with evening() as night:
        yield night


@pytest.fixture
async def serve(night):
    async with AsyncExitStack() as gateways:

        async def start(room, listen=ANY_PORT, secret=b"", **changes):
            request = request_for(room, listen)
            request = replace(request, secret=secret or room.add_gateway(), **changes)
            gateway = WebGateway(request, Limits(check_seconds=0.05, deserted_seconds=0))
            gateways.push_async_callback(gateway.close)
            await gateway.open_room()
            return gateway

        yield start


async def test_a_removal_changes_the_link_even_while_the_gateway_is_down(night, serve):
    host = await night.host(game="amulet")
    rat, owl = await night.join("rat", host), await night.join("owl", host)
    gateway = await serve(host)
    first = (await rooms.until(host, lambda status: status.link)).link
    url, old = first.split("#")
    assert url == f"http://127.0.0.1:{gateway.record.port}/" and len(old) == 22
    assert not gateway._entrance(old).former
    for wrong in ("", old[:-1], "é" * 22, "\ud800", str(host.invite).rpartition("/")[2]):
        assert gateway._entrance(wrong) is None

    host.remove(key_of(rat))
    second = (await rooms.until(host, lambda status: status.link not in (None, first))).link
    new = second.removeprefix(f"{url}#")
    assert gateway._entrance(old).former and not gateway._entrance(new).former
    assert gateway._entrance(new).invite == gateway._entrance(old).invite == host.invite

    await gateway.close()
    assert not is_running(folder_of(host.id))
    host.remove(key_of(owl))
    await rooms.until(host, lambda status: status.removals == 2)
    again = await serve(host, ("127.0.0.1", USUAL_PORT), gateway.record.secret)
    assert again.record.line.startswith(url) and again.record.line not in (first, second)
    assert again._entrance(old).former and again._entrance(new).former


async def test_it_lets_guests_back_in_while_the_room_has_no_host(night, serve):
    host = await night.host(game="amulet")
    secret, request = host.add_gateway(), request_for(host, ANY_PORT)
    await host.close(cut_off=True)
    gateway = await serve(host, secret=secret)
    assert str(gateway._entrance(gateway.record.password).invite) == request.invite
    await asyncio.wait_for(gateway.run(lambda: True), PATIENCE)


async def test_a_taken_port_is_given_up_only_if_nothing_depends_on_it(night, serve, monkeypatch):
    host = await night.host(game="amulet")
    with socket.create_server(ANY_PORT) as taken:
        port, usual = taken.getsockname()[1], ("127.0.0.1", USUAL_PORT)
        monkeypatch.setattr("honor_tui.web.hosting.gateway.WEB_PORT", port)
        for listen, url in ((taken.getsockname(), None), (usual, "https://games.example.org/")):
            gateway = WebGateway(replace(request_for(host, listen), public_url=url), Limits())
            with pytest.raises(HonorError, match=rf"(?s)127.0.0.1:{port} .*already in use.*--web"):
                await gateway.open_room()
            await gateway.close()
        assert (await serve(host, usual)).record.port != port


async def test_a_fair_table_needs_seats_on_two_machines(night):
    async def is_fair(*machines):
        host = await night.host(game="amulet", seats="you,open,open", pilot=Pilot())
        for name, through_host in zip(("Hen", "Owl"), machines, strict=False):
            pilot = Pilot(machine=key_of(host) if through_host else None)
            await (guest := await night.join(name, host, pilot)).until_seated()
        host.start()
        await until(lambda: host.table and host.table.steps and guest.table and guest.table.steps)
        assert host.table.status.fair == guest.table.status.fair
        return host.table.status.fair

    assert not await is_fair(True, True)
    assert await is_fair(True, False)


@pytest.mark.parametrize(
    ("given", "url"),
    [
        ("https://Games.Example.org", "https://games.example.org/"),
        ("HTTP://[::1]:8443/Honor", "http://[::1]:8443/Honor/"),
        (" https://example.org/a/b/ ", "https://example.org/a/b/"),
    ],
)
def test_a_public_url_ends_in_a_slash(given, url):
    assert read_place(None, given).public_url == url


@pytest.mark.parametrize("command", [["host", "amulet"], ["resume"], ["serve"]])
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--web", "https://example.org"], "not a URL"),
        (["--web", "127.0.0.1:99999"], "not a port"),
        (["--web-url", "https://example.org/" + "a" * 200], "under 160"),
        *(
            (["--web-url", url], "not an http")
            for url in (
                *("", "example.org", "ftp://example.org", "https://", "https://[::1"),
                *("https://a:b@example.org", "https://example.org/#x", "https://example.org/?x"),
                *("https://example.org:99999", "https://example.org/a b", "https://\x1b[31m"),
            )
        ),
    ],
)
def test_a_wrong_address_is_told_in_two_lines(command, flags, cause, capsys):
    assert main([*command, "--listen", "127.0.0.1:0", *flags]) != 0
    error = capsys.readouterr().err
    assert cause in error and len(error.splitlines()) == 2


def test_a_record_of_version_1_still_opens():
    record = read_record(Path(__file__).parents[2] / "samples" / "web")
    assert record.line == f"{record.public_url}#{record.password}"
    assert (record.port, len(record.owner), len(record.secret)) == (40357, 32, 32)
