"""A real SSH server on loopback, and the OpenSSH client pointed at it and at nothing else."""

import os
import re
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import TracebackType
from typing import Any, Self

import psutil

from harness.window import HONOR, MODERN, Window


class Clients:
    """OpenSSH clients for the server at that port."""

    def __init__(self, folder: Path, port: int) -> None:
        self.folder = folder
        self.port = port
        self._windows: list[Window] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        for window in self._windows:
            window.close()

    def key(self, name: str) -> Path:
        path = self.folder / f"{name}.key"
        if not path.exists():
            command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", str(path)]
            subprocess.run(command, check=True)
        return path

    def options(self, key: str | None = None) -> list[str]:
        """They keep the client away from this machine's own settings, keys and agent."""
        settings = {
            "Port": self.port,
            "UserKnownHostsFile": self.folder / "known_hosts",
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "accept-new",
            "IdentityAgent": "none",
            "IdentitiesOnly": "yes",
            "IdentityFile": self.key(key) if key else "none",
            "LogLevel": "ERROR",
            "SendEnv": "LANG COLORTERM NO_COLOR",
        }
        return ["-F", "none", *(f"-o{name}={value}" for name, value in settings.items())]

    def ssh(
        self, name: str, key: str | None = None, flags: Sequence[str] = (), **window: Any
    ) -> Window:
        command = ["ssh", *self.options(key), *flags, "-l", name, "127.0.0.1"]
        self._windows.append(Window(command, **window))
        return self._windows[-1]


class Served(Clients):
    """`honor serve`."""

    def __init__(self, folder: Path, *flags: str, env: Mapping[str, str] = {}) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.console = Window(
            [*HONOR, "serve", "--listen", "127.0.0.1:0", *flags],
            {**MODERN, "HONOR_HOME": str(folder / "server"), **env},
            size=(120, 100),
        )
        try:
            self.console.see("Ctrl-C stops")
        except BaseException:
            self.console.close()
            raise
        self.says = dict(re.findall(r"^([a-z ]+): (.*?) *$", self.console.text, re.MULTILINE))
        super().__init__(folder, int(self.says["listening"].rpartition(":")[2]))

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        self.console.close()
        super().__exit__(kind, error, trace)

    @property
    def guests(self) -> list[psutil.Process]:
        """Every child but the broker, which is started first."""
        children = psutil.Process(self.console.process.pid).children()
        return sorted(children, key=lambda child: (child.create_time(), child.pid))[1:]
