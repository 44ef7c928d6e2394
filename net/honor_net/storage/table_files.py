"""The files that one machine keeps for one table: its save and, for a player, its key."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from honor_net.errors import SaveError
from honor_net.peer.peer import Peer
from honor_net.storage.folders import new_save_path
from honor_net.storage.key_file import KeyFile, Keys
from honor_net.storage.save_file import SaveFile


@dataclass(slots=True)
class TableFiles:
    save: SaveFile | None = None
    key: KeyFile | None = None

    @classmethod
    def create(cls, peer: Peer, keys: Keys | None) -> Self:
        """Start saving the peer's log. `keys.save` is filled in here."""
        files = cls(SaveFile.create(new_save_path(peer.state.game.id, keys is None)))
        assert files.save
        try:
            peer.save_to(files.save)
            if keys:
                files.key = KeyFile.create(replace(keys, save=str(files.save.path)))
        except SaveError:
            files.discard()
            raise
        return files

    def close(self) -> None:
        for file in (self.save, self.key):
            if file:
                file.close()

    def discard(self, keep_key: bool = False) -> None:
        """Remove the files of a game that never began."""
        if self.key and not keep_key:
            self.key.delete()
        self.close()
        if self.save:
            with suppress(OSError):
                self.save.path.unlink()
