"""Where the server for phones listens, the address that guests are given, and its folders."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from honor_core.errors import UsageError
from honor_net.address import parse_listen
from honor_net.storage.folders import serve_dir, web_dir
from honor_tui.serve.limits import WEB_PORT

LONGEST_URL = 160
"""With its secret, a link must fit the 200 characters that a room gives an entrance."""
_URL = re.compile(r"https?://[\w.\[\]:-]+(/[\w.~%/-]*)?", re.ASCII | re.IGNORECASE)


class Place(NamedTuple):
    """What the person asked for. None leaves the choice to the program."""

    listen: tuple[str, int] | None = None
    public_url: str | None = None


def read_place(web: str | None, web_url: str | None) -> Place:
    if web and "://" in web:
        raise UsageError(
            "--web takes the HOST:PORT to listen on, and not a URL.",
            advice="Give a tunnel's or a proxy's address to --web-url.",
        )
    listen = parse_listen(web, WEB_PORT) if web else None
    return Place(listen, None if web_url is None else _read_url(web_url.strip()))


def _read_url(text: str) -> str:
    if len(text) >= LONGEST_URL:
        raise UsageError(
            f"--web-url has {len(text)} characters.", advice=f"It must have under {LONGEST_URL}."
        )
    try:
        parts = urlsplit(text)
        sound = bool(_URL.fullmatch(text) and parts.hostname and parts.port != 0)
    except ValueError:
        sound = False
    if not sound:
        raise UsageError(
            "--web-url is not an http:// or https:// address with only a host, port and path.",
            advice="Write it as a browser shows it, such as https://games.example.org/honor/.",
        )
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}/"


def folder_of(room_id: str) -> Path:
    return web_dir() / room_id


def make_folder(room_id: str) -> Path:
    folder = folder_of(room_id)
    for each in (serve_dir(), folder.parent, folder):
        each.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder
