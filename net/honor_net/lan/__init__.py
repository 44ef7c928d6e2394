"""Rooms nearby: found by multicast DNS, and entered with a four-digit code.

Multicast carries only a random name, addresses and a port. A room describes itself over TCP to
whoever asks, and gives its invite to whoever proves by SPAKE2 that they know the code.
"""

from honor_net.lan.announcer import Announcer
from honor_net.lan.browser import Browser, browse
from honor_net.lan.client import NearbyRoom, fetch_invite
from honor_net.lan.interfaces import NEARBY_VARIABLE, can_announce, enabled
from honor_net.lan.problems import NONE_FOUND
from honor_net.lan.short_code import is_short_code
from honor_net.mqtt.listings import Listing

__all__ = [
    "NEARBY_VARIABLE",
    "NONE_FOUND",
    "Announcer",
    "Browser",
    "Listing",
    "NearbyRoom",
    "browse",
    "can_announce",
    "enabled",
    "fetch_invite",
    "is_short_code",
]
