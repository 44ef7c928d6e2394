"""The server's own folder: its host key, its guests' folders and the roster."""

import fcntl
import os
import shutil
from pathlib import Path

import asyncssh

from honor_core._moved import OldAttribute
from honor_core.errors import HonorError
from honor_net.storage.folders import serve_dir
from honor_tui.serve.guest_folders import GuestFolders


class DataFolder:
    """Holds a lock for as long as it is open, since two servers can't share their guests."""

    cards = OldAttribute("roster")

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or serve_dir()
        self.roster = self.path / "roster"
        self.guest_folders = GuestFolders(self.path / "guests")
        for folder in (serve_dir(), self.path):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock = (self.path / "lock").open("a")
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise HonorError(
                f"Another `honor serve` is using {self.path}.",
                advice="Stop it first, or give this one a folder of its own with HONOR_HOME.",
            ) from None
        shutil.rmtree(self.roster, ignore_errors=True)
        self.roster.mkdir(mode=0o700, exist_ok=True)

    def close(self) -> None:
        self._lock.close()

    def host_key(self) -> asyncssh.SSHKey:
        """One for all of this user's servers, since guests' ssh knows them by address."""
        path = serve_dir() / "host_key"
        if not path.exists():
            _write_secret(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        try:
            return asyncssh.import_private_key(path.read_bytes())
        except ValueError:
            raise HonorError(
                f"The host key {path} is damaged.",
                advice="Restore it, or delete it for a new one, which guests' ssh will warn them "
                "about.",
            ) from None


def _write_secret(path: Path, secret: bytes) -> None:
    temporary = path.with_suffix(f".{os.getpid()}")
    with open(os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
        file.write(secret)
        file.flush()
        os.fsync(file.fileno())
    # Of two servers that start together, the first to get here chooses for both.
    if path.exists():
        temporary.unlink()
    else:
        temporary.replace(path)
