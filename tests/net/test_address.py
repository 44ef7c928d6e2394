import socket
from types import SimpleNamespace

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honor_net.address import Address, lan_address, parse_broker, parse_listen
from honor_net.errors import InviteError
from tests.support.addresses import ADDRESS_LIKE, addresses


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


def test_the_invite_s_address_is_a_real_interface_before_a_virtual_one(monkeypatch):
    def interfaces(**hosts):
        made = {
            name: [SimpleNamespace(family=socket.AF_INET, address=host)]
            for name, host in hosts.items()
        }
        stats = {name: SimpleNamespace(isup=name != "down") for name in hosts}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: made)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
        return lan_address()

    others = {"lo": "127.0.0.1", "down": "10.0.0.1", "eth1": "169.254.0.7", "docker0": "172.17.0.1"}
    assert interfaces(**others, wg0="10.8.0.2", wlan0="192.168.1.20") == "192.168.1.20"
    assert interfaces(**others, wg0="10.8.0.2") == "10.8.0.2"
    assert interfaces(lo="127.0.0.1") == "127.0.0.1"
