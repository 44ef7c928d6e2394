"""Turns what was typed after `join` or `watch`, an invite or a room's code, into the invite."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from honor_core.errors import UsageError
from honor_net import lan
from honor_net.errors import NearbyError
from honor_net.invite import Invite
from honor_tui.cli.arguments import read_invite
from honor_tui.cli.listings import print_rooms

if TYPE_CHECKING:
    from honor_net.lan import NearbyRoom


class Destination:
    def __init__(
        self, words: list[str], broker: str | None, cafile: Path | None, room: str | None
    ) -> None:
        # People paste the whole line that the lobby shows.
        text = " ".join(words).strip()
        bare = text.lower().removeprefix("honor").lstrip()
        bare = bare.removeprefix("join").removeprefix("watch").removeprefix("code:")
        # On a broker, four digits are a public table's name.
        self.code = bare.strip() if broker is None and lan.is_short_code(bare) else None
        if room is not None and self.code is None:
            raise UsageError(
                "--room chooses among the rooms nearby, so it goes with a four-digit code.",
                advice="With an invite or --broker, leave it out.",
            )
        self._invite = None if self.code else read_invite(words, broker, cafile)
        self._cafile = cafile
        self._room = room

    @property
    def code_to_ask_about(self) -> str | None:
        """The code, unless the room that it is for has been named."""
        return self.code if self._room is None else None

    async def invite(self, password: str | None) -> Invite:
        """A code is traded only once, however many passwords are tried."""
        if self._invite is None:
            assert self.code
            room = choose_room(await lan.browse(), self._room)
            self._invite = await lan.fetch_invite(room, self.code, self._cafile)
        return replace(self._invite, address=self._invite.address.with_password(password))


def choose_room(rooms: Sequence["NearbyRoom"], wanted: str | None) -> "NearbyRoom":
    """The one room that is meant. A code tried on any other would use up that room's tries."""
    if not rooms:
        raise NearbyError.of(lan.NONE_FOUND)
    meant = [room for room in rooms if wanted is None or wanted.strip().casefold() in _names(room)]
    if len(meant) == 1:
        return meant[0]
    print_rooms(meant or rooms)
    advice = "Add --room with the HOST or the ADDRESS of the one that you mean."
    if not meant:
        raise NearbyError(f"No room nearby has the host or address {wanted!r}.", advice=advice)
    if len({(room.host.casefold(), room.address) for room in meant}) == 1:
        advice = f"Add --room with one of: {', '.join(f'{r.address}:{r.port}' for r in meant)}"
    raise NearbyError(f"There are {len(meant)} rooms nearby.", advice=advice)


def _names(room: "NearbyRoom") -> tuple[str, ...]:
    return room.host.casefold(), room.address, f"{room.address}:{room.port}", room.id
