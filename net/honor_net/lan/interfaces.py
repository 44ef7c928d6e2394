"""Where a room is announced and looked for: this machine's local IPv4 networks."""

import os
import socket
from collections.abc import Collection, Iterable
from ipaddress import IPv4Address, IPv4Interface

from honor_net.address import BOTH_FAMILIES, EVERY_INTERFACE, Address
from honor_net.invite import Invite

NEARBY_VARIABLE = "HONOR_NEARBY"
WILDCARDS = (EVERY_INTERFACE, BOTH_FAMILIES)
RESCAN_SECONDS = 5.0
"""How soon a change of network is noticed."""

Listen = tuple[str, int]


def enabled() -> bool:
    return os.environ.get(NEARBY_VARIABLE, "").strip().lower() not in ("off", "0", "no", "false")


def can_announce(invite: Invite, listen: Listen | None) -> bool:
    """Whether others nearby could get in. `listen` is None unless this machine runs the broker."""
    return not (invite.address.is_loopback or (listen and Address("mqtt", *listen).is_loopback))


def local_interfaces(only: Collection[str] | None = None) -> list[IPv4Interface]:
    """Those that are up, without loopback. With `only`, those that have one of these addresses."""
    import psutil

    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = set()
    for name, items in psutil.net_if_addrs().items():
        ipv6 = {item.address.partition("%")[0] for item in items if item.family == socket.AF_INET6}
        for item in items:
            chosen = only is None or item.address in only or not ipv6.isdisjoint(only)
            if name in up and item.family == socket.AF_INET and chosen:
                found.add(IPv4Interface(f"{item.address}/{item.netmask or 32}"))
    return sorted(interface for interface in found if not interface.ip.is_loopback)


def is_on_link(address: str, interfaces: Iterable[IPv4Interface]) -> bool:
    return any(IPv4Address(address) in interface.network for interface in interfaces)
