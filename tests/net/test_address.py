import asyncio
import socket
from contextlib import nullcontext
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honor_net.address import Address, lan_address, parse_broker, parse_listen
from honor_net.errors import BrokerError, InviteError
from honor_net.invite import Invite, parse_invite
from honor_net.session.route import BrokerRoute
from honor_net.storage.key_file import Keys
from tests.support.addresses import ADDRESS_LIKE, addresses
from tests.support.mqtt import Listener


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Example.org", Address("mqtt", "example.org", 1883)),
        (" example.org:99 ", Address("mqtt", "example.org", 99)),
        ("mqtt://example.org/", Address("mqtt", "example.org", 1883)),
        ("MQTTS://example.org", Address("mqtts", "example.org", 8883)),
        ("ws://example.org", Address("ws", "example.org", 80)),
        ("wss://example.org/Games/mqtt", Address("wss", "example.org", 443, "/Games/mqtt")),
        ("[2001:DB8::1]:99", Address("mqtt", "2001:db8::1", 99)),
        ("ws://a.example?b=c", Address("ws", "a.example", 80, "/?b=c")),
        ("ws://fox:1/2@a.example/b", Address("ws", "a.example", 80, "/b", "fox", "1/2")),
        ("::1", Address("mqtt", "::1", 1883)),
        ("bücher.example", Address("mqtt", "xn--bcher-kva.example", 1883)),
        ("Fox@box", Address("mqtt", "box", 1883, user="Fox")),
        ("mqtt://fox:a%40b:c/d@e@box", Address("mqtt", "box", 1883, "", "fox", "a@b:c/d@e")),
    ],
)
def test_every_form_of_address_is_read(text, expected):
    assert parse_broker(text) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "lacks a host"),
        ("box:0", "lacks a port"),
        ("box:", "not a port"),
        ("box:65536", "not a port"),
        ("box:١٢", "not a port"),
        ("http://box", "http://"),
        ("box/path", "path"),
        ("two words", "not a host name"),
        ("192.168.1", "not a host name"),
        ("192.168.1.256", "not a host name"),
        ("a..b", "not a host name"),
        (":secret@box", "needs a user name"),
        ("%1b@box", "control character"),
        ("\x1b[31m", "not a broker's address"),
    ],
)
def test_a_wrong_address_is_refused_with_its_cause(text, cause):
    with pytest.raises(InviteError, match=cause):
        parse_broker(text)


@pytest.mark.parametrize(
    "text", ["http://fox:hunter2@box", "fox:hunter2@box:x", "fox:hunter2@b x", "fox:hunter2"]
)
def test_no_error_repeats_a_password(text):
    with pytest.raises(InviteError) as caught:
        parse_broker(text)
    assert "hunter2" not in str(caught.value)


def test_a_password_is_taken_from_the_url_first_and_never_shown(monkeypatch):
    monkeypatch.setenv("HONOR_BROKER_PASSWORD", "from-environment")
    assert parse_broker("fox@box").password == "from-environment"
    address = parse_broker("fox:hunter2@box")
    assert address.password == "hunter2"
    assert "hunter2" not in f"{address} {address!r}"


@given(addresses())
def test_an_address_reads_back_as_it_was_spelled(address):
    assert parse_broker(str(address)) == address


@given(st.text() | ADDRESS_LIKE)
def test_any_text_is_an_address_or_a_clear_refusal(text):
    try:
        address = parse_broker(text)
    except InviteError as error:
        assert len(str(error).splitlines()) == 2
    else:
        assert str(parse_broker(str(address))) == str(address)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("127.0.0.1:0", ("127.0.0.1", 0)),
        ("box", ("box", 2222)),
        (":99", ("0.0.0.0", 99)),
        ("99", ("0.0.0.0", 99)),
        ("[::]:99", ("::", 99)),
    ],
)
def test_a_place_to_listen_may_leave_out_either_half(text, expected):
    assert parse_listen(text, 2222) == expected


def test_private_addresses_are_told_from_public_ones():
    private = ["10.0.0.1", "192.168.1.2", "100.64.0.9", "127.0.0.1", "fd00::1", "box", "box.local"]
    assert all(parse_broker(host).is_private for host in private)
    assert not any(parse_broker(host).is_private for host in ("example.org", "11.0.0.1"))


@pytest.fixture
def interfaces(monkeypatch):
    def choose(routed=None, **hosts):
        class Unsent(nullcontext):
            def connect(self, place):
                if routed is None:
                    raise OSError("Network is unreachable")

            def getsockname(self):
                return routed, 5000

            def __enter__(self):
                return self

        made = {
            name: [SimpleNamespace(family=socket.AF_INET, address=host)]
            for name, host in hosts.items()
        }
        stats = {name: SimpleNamespace(isup=name != "down") for name in hosts}
        with monkeypatch.context() as patch:
            patch.setattr(psutil, "net_if_addrs", lambda: made)
            patch.setattr(psutil, "net_if_stats", lambda: stats)
            patch.setattr(socket, "socket", lambda *kind: Unsent())
            return lan_address()

    return choose


def test_the_invite_s_address_is_a_real_interface_before_a_virtual_one(interfaces):
    others = {"lo": "127.0.0.1", "down": "10.0.0.1", "eth1": "169.254.0.7", "docker0": "172.17.0.1"}
    assert interfaces(**others, wg0="10.8.0.2", wlan0="192.168.1.20") == "192.168.1.20"
    assert interfaces(**others, wg0="10.8.0.2") == "10.8.0.2"
    assert interfaces(lo="127.0.0.1") == "127.0.0.1"


@pytest.mark.parametrize("name", ["Wi-Fi", "vEthernet (External)", "br-lan"])
def test_the_invite_s_address_is_the_default_route_s_whatever_its_name(interfaces, name):
    hosts = {"Ethernet 2": "192.168.56.1", "Local Area Connection": "10.8.0.2", name: "10.0.0.7"}
    assert interfaces("10.0.0.7", **hosts) == "10.0.0.7"


@pytest.mark.parametrize("routed", [None, "10.8.0.2"])
def test_wi_fi_comes_before_adapters_that_windows_names_as_virtual_or_a_vpn(interfaces, routed):
    hosts = {
        "VirtualBox Host-Only Network": "192.168.56.1",
        "VMware Network Adapter VMnet8": "192.168.80.1",
        "OpenVPN Wintun": "10.8.0.2",
        "Wi-Fi": "192.168.1.20",
    }
    assert interfaces(routed, **hosts) == "192.168.1.20"


@pytest.mark.parametrize(
    "path",
    ["/", "/mqtt/", "/a%2Fb", "/a%20b%25", "/a:b,c+d;e", "/m?token=a%2Bb%3D&user=fox@box", "/%7e"],
)
async def test_a_websocket_asks_for_its_path_as_typed_after_an_invite_and_a_key_file(path):
    asked = []

    async def note(reader, writer):
        asked.append((await reader.readline()).split()[1].decode())
        writer.close()

    async with await asyncio.start_server(note, "127.0.0.1", 0) as server:
        address = parse_broker(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}{path}")
        invite = Invite.new(address)
        keys = BrokerRoute(invite, address).noted_in(Keys(bytes(32), bytes(32), "Fox", ""))
        guest = parse_invite(str(invite).upper()).address
        for way in (address, guest, BrokerRoute.remembered(keys).address):
            with pytest.raises(BrokerError):
                await Listener(way).open()
    assert asked == [path] * 3


def test_a_path_in_a_key_file_of_1_0_is_the_path_that_it_asked_for():
    url = "wss://example.org/a%3Ab?c=d%2Be"
    keys = Keys(bytes(32), bytes(32), "Fox", "", invite=f"{url}/public/friday", broker=url)
    route = BrokerRoute.remembered(keys)
    assert route.address.path == route.invite.address.path == "/a:b?c=d+e"
