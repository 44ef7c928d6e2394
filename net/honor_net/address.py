"""A broker's address, as people type it and as invites spell it."""

import os
import re
from contextlib import suppress
from dataclasses import field, replace
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import quote, unquote

from honor_core.frozen import frozen
from honor_net.errors import InviteError

__all__ = [
    "BOTH_FAMILIES",
    "EVERY_INTERFACE",
    "LOOPBACK",
    "MAX_LENGTH",
    "PASSWORD_VARIABLE",
    "PORTS",
    "PUBLIC_BROKER",
    "PUBLIC_BROKER_NOTE",
    "Address",
    "lan_address",
    "parse_broker",
    "parse_escaped",
    "parse_listen",
    "spell_place",
    "split_place",
]

PORTS = {"mqtt": 1883, "mqtts": 8883, "ws": 80, "wss": 443}
"""Each scheme's default port."""
PASSWORD_VARIABLE = "HONOR_BROKER_PASSWORD"
LOOPBACK = "127.0.0.1"
EVERY_INTERFACE = "0.0.0.0"
BOTH_FAMILIES = "::"
"""Every interface, by IPv6 and by IPv4."""
MAX_LENGTH = 1000

_FORMS = "Write HOST or HOST:PORT, with mqtts://, ws:// or wss:// in front if the broker needs it."
_NAME = re.compile(r"(?:[a-z0-9_](?:[a-z0-9_-]{0,61}[a-z0-9_])?\.?(?:(?<=\.)|$))+")
_LOCAL_SUFFIXES = (".local", ".lan", ".home", ".internal", ".home.arpa")
_VIRTUAL = re.compile(
    "^(docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman)|virtualbox|vmware|host-only", re.I
)
_TUNNEL = re.compile("^(tun|utun|tap|wg|tailscale|zt)|vpn|wireguard|zerotier|nordlynx", re.I)
# Reserved for documentation, so only the default route leads to it.
_DOCUMENTATION_ADDRESS = ("203.0.113.1", 9)


@frozen
class Address:
    scheme: str
    host: str
    port: int
    path: str = ""
    """What a WebSocket asks for, with its query and its escapes as they were typed."""
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    cafile: str | None = None

    def __str__(self) -> str:
        """The shortest spelling that `parse_broker` reads back. It leaves out the password."""
        scheme = "" if self.scheme == "mqtt" else f"{self.scheme}://"
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        place = self.place if self.port != PORTS[self.scheme] else self.place.rpartition(":")[0]
        return f"{scheme}{user}{place}{self.path}"

    @property
    def escaped(self) -> str:
        """The spelling in invites and key files, which `parse_escaped` reads back.

        The path is escaped once more, so that no part of it is taken for what follows it.
        """
        path = quote(self.path, safe="/?=&")
        path = re.sub(r"(?<=.)/$|(?<=/)p(?=ublic$)", lambda end: f"%{ord(end[0]):02X}", path)
        return str(replace(self, path="/%2F" if path == "/" else path))

    def with_password(self, password: str | None) -> "Address":
        """With no new password, it keeps the one that it has."""
        return replace(self, password=password or self.password)

    @property
    def place(self) -> str:
        """HOST:PORT."""
        return spell_place(self.host, self.port)

    @property
    def fallback(self) -> "Address | None":
        """The same broker's WebSocket port, for when this port is blocked, if it is known."""
        port = _WEBSOCKET_PORTS.get((self.scheme, self.host, self.port))
        return replace(self, scheme="wss", port=port, path="/mqtt") if port else None

    @property
    def uses_tls(self) -> bool:
        return self.scheme in ("mqtts", "wss")

    @property
    def uses_websockets(self) -> bool:
        return self.scheme in ("ws", "wss")

    @property
    def is_loopback(self) -> bool:
        number = _as_number(self.host)
        return number.is_loopback if number else self.host.split(".")[-1] == "localhost"

    @property
    def is_private(self) -> bool:
        """True if the address means nothing outside this machine's own network."""
        if number := _as_number(self.host):
            return not number.is_global
        return self.is_loopback or "." not in self.host or self.host.endswith(_LOCAL_SUFFIXES)


# Its port 8883 has a certificate from a private authority, and this one from a public one.
PUBLIC_BROKER = Address("mqtts", "test.mosquitto.org", 8886)
"""It is never a default."""
PUBLIC_BROKER_NOTE = (
    f"{PUBLIC_BROKER.host} is the Mosquitto project's public test broker. "
    "It sees only encrypted messages, and it may be down."
)
# Only a port can differ: peers on two brokers would each vote the others away.
_WEBSOCKET_PORTS = {(PUBLIC_BROKER.scheme, PUBLIC_BROKER.host, PUBLIC_BROKER.port): 8081}


def parse_broker(text: str, cafile: str | os.PathLike[str] | None = None) -> Address:
    """Read `--broker`. No error quotes the text before an "@", which may hold a password."""
    text = text.strip()
    if len(text) > MAX_LENGTH or not text.isprintable():
        raise InviteError("That is not a broker's address.", advice=_FORMS)
    named = re.match(r"([A-Za-z][A-Za-z0-9+]*)://", text)
    scheme, rest = (named[1].lower(), text[named.end() :]) if named else ("mqtt", text)
    if scheme not in PORTS:
        raise InviteError(f"A broker can't be reached by {scheme}://.", advice=_FORMS)
    login, place, path = _split_url(rest, scheme in ("ws", "wss"))
    user, _, password = map(unquote, login.partition(":"))
    if password and not user:
        raise InviteError("A password needs a user name.", advice="Write USER:PASSWORD@HOST.")
    host, port = split_place(place)
    if not host or port == 0:
        raise InviteError(
            f"The broker's address lacks a {'port' if host else 'host'}.", advice=_FORMS
        )
    address = Address(
        scheme,
        host,
        port or PORTS[scheme],
        path,
        user or None,
        password or os.environ.get(PASSWORD_VARIABLE) or None,
        os.path.abspath(cafile) if cafile else None,
    )
    if address.path and not address.uses_websockets:
        raise InviteError("Only a ws:// or wss:// address can have a path after it.", advice=_FORMS)
    return _printable(address)


def parse_escaped(text: str, cafile: str | os.PathLike[str] | None = None) -> Address:
    """Read an address as `Address.escaped` spells it."""
    address = parse_broker(text, cafile)
    path = address.path.rstrip("/")
    return _printable(replace(address, path="/" if path.upper() == "/%2F" else unquote(path)))


def parse_listen(text: str, default_port: int) -> tuple[str, int]:
    """Read `--listen`: HOST:PORT, HOST, or a port alone for every interface. Port 0 is any."""
    text = text.strip()
    host, port = split_place(f":{text}" if text.isdecimal() else text)
    if not host and port is None:
        raise InviteError("The address to listen on is empty.", advice="Write HOST:PORT.")
    return host or EVERY_INTERFACE, default_port if port is None else port


def split_place(text: str) -> tuple[str, int | None]:
    """Read HOST[:PORT]. An IPv6 address needs brackets if a port follows."""
    if bracketed := re.fullmatch(r"\[([^\]]*:[^\]]*)\](?::(.*))?", text):
        host, port = bracketed[1], bracketed[2]
    elif text.count(":") == 1:
        host, port = text.split(":")
    else:
        host, port = text, None
    if port is not None and not (re.fullmatch(r"[0-9]{1,5}", port) and int(port) <= 65535):
        raise InviteError(
            "What follows the address's colon is not a port.",
            advice="Use a number up to 65535, as in 192.168.1.20:1883.",
        )
    return _read_host(host) if host else "", None if port is None else int(port)


def spell_place(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def lan_address() -> str:
    """This machine's likeliest address for others nearby, or loopback if it has none.

    That is the default route's, unless a VPN has taken the route: people nearby are not on it.
    """
    import socket

    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name, item.address)
        for name, items in psutil.net_if_addrs().items()
        for item in items
        if name in up and item.family == socket.AF_INET and not ip_address(item.address).is_loopback
    ]
    routed = _default_route_address()

    def drawbacks(interface: tuple[str, str]) -> tuple[bool, ...]:
        name, host = interface
        virtual = host != routed and bool(_VIRTUAL.search(name))
        return ip_address(host).is_link_local, virtual, bool(_TUNNEL.search(name)), host != routed

    return min(found, key=drawbacks)[1] if found else LOOPBACK


def _default_route_address() -> str | None:
    import socket

    # Connecting a UDP socket only looks up the route. Nothing is sent.
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as unused:
        unused.connect(_DOCUMENTATION_ADDRESS)
        return str(unused.getsockname()[0])
    return None


def _split_url(text: str, has_path: bool) -> tuple[str, str, str]:
    """The login, the place and the path of what follows a scheme."""
    # Both a password and a path may hold "/" and "@". The first clear host name ends the login.
    plain = re.match(
        r"(?:[^/?]*@)?(?:[\w-]+(?:\.[\w-]+)+|localhost|\[[^]/]*\])(?::[0-9]+)?(?=[/?])", text
    )
    login = (plain[0] if plain and has_path else text).rpartition("@")[0]
    rest = text[len(login) :].removeprefix("@")
    place = re.split("[/?]", rest)[0]
    path = rest[len(place) :]
    if not has_path:
        return login, place, path.rstrip("/")
    return login, place, f"/{path}" if path.startswith("?") else path


def _printable(address: Address) -> Address:
    if not f"{address.user}{address.path}".isprintable():
        raise InviteError("The broker's address has a control character in it.", advice=_FORMS)
    return address


def _read_host(text: str) -> str:
    if (number := _as_number(text)) and "%" not in text:
        return str(number)
    try:
        name = text.encode("idna").decode().lower()
    except UnicodeError:
        name = ""
    # A name that ends in digits is a mistyped IP address, which a resolver would read its own way.
    if len(name) > 253 or not _NAME.fullmatch(name) or name.rstrip(".").split(".")[-1].isdecimal():
        shown = "That" if ":" in text else repr(text[:60])
        raise InviteError(
            f"{shown} is not a host name or an IP address.", advice="Check its spelling."
        )
    return name.rstrip(".")


def _as_number(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None
