"""The `User` for a guest of one room's gateway. They have that room, and nothing else."""

from typing import TYPE_CHECKING

from honor_net import opening
from honor_net.errors import JoinError
from honor_net.invite import parse_invite
from honor_net.plan import Pilot
from honor_net.status import Player
from honor_tui.serve.guest_app.user import GuestUser
from honor_tui.settings import read_settings

if TYPE_CHECKING:
    from honor_net.room import Room
    from honor_net.table import Table


class RoomGuest(GuestUser):
    has_lobby = has_home = False

    def invite_line(self, table: "Table | Room") -> str:
        """The room has the line with today's password. Ours is the one for the same port."""
        lines = self._room.status.entrances if self._room else ()
        command = self.invitation.partition("#")[0]
        self.invitation = next(
            (each for each in lines if each.startswith(command)), self.invitation
        )
        return self.invitation

    async def enter(self, pilot: Pilot) -> "Table | Room":
        invite, player = (
            parse_invite(self._config.room),
            Player(self.name, read_settings()[0].piece),
        )
        pilot = self._here(pilot)
        try:
            room = await opening.join_room(invite, player, pilot, via=self._broker)
        except JoinError:
            if not self._config.room_is_full:
                raise
            room = await opening.watch_room(invite, self.name, via=self._broker, pilot=pilot)
        self._old_bookmark = {}
        return room
