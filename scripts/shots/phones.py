"""Three phones in the rooms of real `honor host --web` processes, side by side."""

import asyncio
import io
import json
import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import psutil
from PIL import Image, ImageDraw
from playwright.async_api import Browser

from harness.browser import PORTRAIT, Phone, chromium
from harness.web_client import WebClient
from harness.window import HONOR, Window

_SCALE, _RIM, _GAP = 2, 10, 24
_BOAT = (
    (("Pen",), ((8, 24), (48, 24), (41, 30), (15, 30), (8, 24))),
    ((), ((28, 24), (28, 2))),
    ((), ((27, 3), (11, 22), (27, 22), (27, 3))),
    ((), ((30, 6), (44, 22), (30, 22), (30, 6))),
    (("Fill", "brown"), ((28, 27),)),
    (("red",), ((24, 18),)),
    (("yellow",), ((34, 18),)),
    (("Ellipse", "orange"), ((45, 2), (53, 10))),
    (("Fill", "yellow"), ((49, 6),)),
    (("Pen", "blue", "Thick line"), tuple((x, 31 + x // 5 % 2 * 2) for x in range(0, 56, 5))),
)
"""The buttons to press, and then a finger's path."""


@asynccontextmanager
async def _room(*arguments: str) -> AsyncIterator[str]:
    """Its link. The host has no screen, and starts the game when the seats are full."""
    places = ("--listen", "127.0.0.1:0", "--web", "127.0.0.1:0")
    pilot = ("--autopilot", "medium", "--pace", "0")
    with Window([*HONOR, "host", *arguments, *places, *pilot]) as host:
        try:
            yield host.see(r"web: (\S+#[\w-]{22})")[1]
        finally:
            for record in Path(os.environ["HONOR_HOME"]).glob("serve/web/*/gateway.json"):
                with suppress(psutil.NoSuchProcess):
                    if pid := json.loads(record.read_text())["pid"]:
                        psutil.Process(pid).terminate()


async def _join(browser: Browser, link: str, name: str, scheme: str) -> Phone:
    phone = await Phone.open(browser, link, color_scheme=scheme, device_scale_factor=_SCALE)
    return await phone.join(name)


async def _snap(phone: Phone) -> bytes:
    await phone.page.locator("#toasts:empty").wait_for(state="attached")
    await asyncio.sleep(0.5)
    return await phone.page.screenshot()


async def _doodle(browser: Browser) -> list[bytes]:
    async with _room("doodle", "--seats", "open,open,open,open", "--rule", "own=on") as link:
        drawer = await _join(browser, link, "Hen", "dark")
        guesser = await _join(browser, link, "Owl", "light")
        rat, bat = await WebClient(link).join("Rat"), await WebClient(link).join("Bat")
        await drawer.page.get_by_label("Your own word").fill("sailboat")
        await drawer.press("Draw it")
        for buttons, path in _BOAT:
            await drawer.press(*buttons)
            await drawer.drag(path)
        for client, guess, sign in ((rat, "tent", "tent"), (bat, "sailboat", "Bat got it")):
            await client.guess(guess)
            await drawer.see(sign)
        await guesser.guess("pirate")
        await drawer.see("pirate")
        await guesser.page.locator("#guess input").fill("sailb")
        return [await _snap(drawer), await _snap(guesser)]


async def _amulet(browser: Browser) -> bytes:
    async with _room("amulet", "--seats", "open,medium,easy", "--seed", "11") as link:
        phone = await _join(browser, link, "Hen", "dark")
        suggested = phone.page.locator("#actions .primary")
        for presses in range(200):
            pressed = await suggested.get_attribute("data-id")
            if presses > 6 and await suggested.inner_text() == "Spin":
                break
            await suggested.tap()
            await phone.page.locator(f'[data-id="{pressed}"]').wait_for(state="detached")
        return await _snap(phone)


async def _all() -> list[bytes]:
    async with chromium() as browser:
        return [*await _doodle(browser), await _amulet(browser)]


def photograph_phones(path: Path) -> None:
    shots = asyncio.run(_all())
    width, height = (side * _SCALE for side in PORTRAIT)
    rim, gap = _RIM * _SCALE, _GAP * _SCALE
    pitch = width + 2 * rim + gap
    sheet = Image.new("RGBA", (pitch * len(shots) - gap, height + 2 * rim))
    corners = Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width, height), rim, 255)
    for index, shot in enumerate(shots):
        left = index * pitch
        case = (left, 0, left + width + 2 * rim - 1, sheet.height - 1)
        ImageDraw.Draw(sheet).rounded_rectangle(case, 2 * rim, "#3a3f55")
        sheet.paste(Image.open(io.BytesIO(shot)), (left + rim, rim), corners)
    sheet.save(path, optimize=True)
