"""A guest of the web gateway with no browser: a WebSocket that speaks as the page does."""

import asyncio
import json
import secrets
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, Self
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 60.0
PORTRAIT = {"width": 390, "height": 498, "motion": False}


def text_of(value: Any) -> str:
    """The words in any part of a frame."""
    if isinstance(value, dict):
        parts = ("title", "line", "note", "end", "label", "word", "text", "item", "items")
        return " ".join(text_of(value[part]) for part in parts if value.get(part))
    if isinstance(value, list) and not any(isinstance(each, dict) for each in value):
        return "".join(each if isinstance(each, str) else each[0] for each in value)
    return "\n".join(map(text_of, value)) if isinstance(value, list) else str(value or "")


def _controls(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield from [value] if "id" in value else _controls(list(value.values()))
    elif isinstance(value, list):
        for each in value:
            yield from _controls(each)


class WebClient:
    """`state` has the latest of each part of the frames, and `frames` has them all."""

    def __init__(self, link: str, token: str | None = None) -> None:
        self.link = link
        self.token = token or secrets.token_hex(16)
        self.confirms = True
        """Turn it off for a page that has fallen behind."""
        self.state: dict[str, Any] = {}
        self.frames: list[dict[str, Any]] = []
        self.closed = False
        self._news = asyncio.Event()
        self._serial = 0
        self._reader: asyncio.Task[None] | None = None

    async def connect(self, **hello: Any) -> Self:
        parts = urlsplit(self.link)
        url = f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}{parts.path}ws"
        origin: Any = f"{parts.scheme}://{parts.netloc}"
        self.socket = await connect(
            url, origin=origin, proxy=None, ping_interval=None, open_timeout=PATIENCE
        )
        if self._reader:
            # Or the end of the last connection could pass for the end of this one.
            self._reader.cancel()
        self.state, self.closed = {}, False
        self._reader = asyncio.create_task(self._read())
        usual = {"secret": parts.fragment, "token": self.token, "display": PORTRAIT}
        with suppress(ConnectionClosed):
            await self.send("hello", **usual | hello)
        await self.until(lambda: self.state or self.closed)
        return self

    async def join(self, name: str, watch: bool = False) -> Self:
        await self.connect()
        await self.send("join", name=name, watch=watch)
        await self.until(lambda: "screen" in self.state or self.closed)
        return self

    async def close(self) -> None:
        await self.socket.close()
        if self._reader:
            await self._reader

    async def send(self, type: str, **fields: Any) -> None:
        await self.socket.send(json.dumps({"type": type, **fields}))

    def control(self, label: str) -> dict[str, Any] | None:
        """The button, choice or field with that label or id. "primary" finds the suggested one."""
        names = ("id", "label", "name", "style")
        return next((c for c in _controls(self.state) if label in map(c.get, names)), None)

    async def press(self, label: str, value: str = "") -> None:
        """Waits for it to be on the screen."""
        found = {"id": label} if label == "menu" else await self.until(lambda: self.control(label))
        await self.send("press", id=found["id"], value=value)

    async def draw(self, tool: str, *points: tuple[int, int], **style: int) -> None:
        self._serial += 1
        key = self.state["round"]["key"]
        await self.send("draw", round=key, serial=self._serial, tool=tool, points=points, **style)

    async def guess(self, text: str) -> None:
        await self.send("guess", round=self.state["round"]["key"], text=text)

    def text(self, part: str) -> str:
        return text_of(self.state.get(part))

    def all_of(self, part: str) -> list[str]:
        """Every line that has come in "chat" or "toasts"."""
        return [text_of(line) for frame in self.frames for line in frame.get(part, ())]

    async def see(self, part: str, text: str) -> None:
        lines = part in ("chat", "toasts")
        await self.until(
            lambda: text in ("\n".join(self.all_of(part)) if lines else self.text(part))
        )

    async def until(self, condition: Callable[[], Any]) -> Any:
        try:
            async with asyncio.timeout(PATIENCE):
                while not (result := condition()):
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            shown = {part: value for part, value in self.state.items() if part != "cells"}
            raise TimeoutError(f"Waited in vain. It has: {str(shown)[:6000]}") from None
        return result

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for data in self.socket:
                frame = json.loads(data)
                self.frames.append(frame)
                self.state |= frame
                self._news.set()
                if self.confirms and "confirm" in frame:
                    # The last frames may still be waiting to be read.
                    with suppress(ConnectionClosed):
                        await self.send("seen", frame=frame["confirm"])
        self.closed = True
        self._news.set()
