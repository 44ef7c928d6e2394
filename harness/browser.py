"""The system's Chromium, driven by Playwright, as a phone or a desktop."""

import shutil
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from playwright.async_api import Browser, Locator, Page, async_playwright

from honor_core.sketch.marks import HEIGHT, WIDTH, Point

CHROMIUM = shutil.which("chromium")
PATIENCE_MILLISECONDS = 60_000
PORTRAIT, LANDSCAPE, DESKTOP = (390, 664), (750, 342), (1280, 720)

_NO_OTHER_TRAFFIC = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
    "--no-first-run",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
_INK_COUNT = """(id) => {
  const canvas = document.getElementById(id);
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  const counts = {};
  for (const pixel of new Uint32Array(data.buffer)) counts[pixel] = (counts[pixel] ?? 0) + 1;
  return counts;
}"""


@asynccontextmanager
async def chromium() -> AsyncIterator[Browser]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_NO_OTHER_TRAFFIC)
        try:
            yield browser
        finally:
            await browser.close()


class Phone:
    """One person's browser, with storage of its own. `faults` has its scripts' errors."""

    def __init__(self, page: Page, touch: bool) -> None:
        self.page = page
        self._touch = touch
        self.faults: list[str] = []
        page.set_default_timeout(PATIENCE_MILLISECONDS)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._hear_console)

    @classmethod
    async def open(
        cls, browser: Browser, link: str, size: tuple[int, int] = PORTRAIT, **options: Any
    ) -> "Phone":
        touch = size != DESKTOP
        context = await browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            **{"has_touch": touch, "is_mobile": touch, "reduced_motion": "reduce", **options},
        )
        phone = cls(await context.new_page(), touch)
        await phone.page.goto(link)
        return phone

    def _hear_console(self, message: Any) -> None:
        if message.type == "error" and "WebSocket connection" not in message.text:
            self.faults.append(message.text)

    async def close(self) -> None:
        await self.page.context.close()

    async def resize(self, size: tuple[int, int]) -> None:
        await self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def button(self, name: str) -> Locator:
        """In the topmost dialog, if one is open."""
        within = self.page.locator("body:not(:has(dialog[open])), dialog[open]").last
        return within.get_by_role("button", name=name, exact=True)

    async def press(self, *names: str) -> None:
        for name in names:
            await (self.button(name).tap() if self._touch else self.button(name).click())

    async def join(self, name: str, button: str = "Join") -> "Phone":
        await self.page.get_by_label("Name", exact=True).fill(name)
        await self.press(button)
        await self.page.locator("#app").wait_for()
        return self

    async def choose(self, label: str, option: str) -> None:
        """Returns when the room has agreed."""
        choice = self.page.get_by_role("combobox", name=label, exact=True)
        await choice.select_option(label=option)
        await choice.locator("option:checked", has_text=option).wait_for(state="attached")

    async def see(self, text: str, within: str = "body") -> None:
        await self.page.locator(within).get_by_text(text).filter(visible=True).first.wait_for()

    async def guess(self, text: str) -> None:
        await self.page.locator("#guess input").fill(text)
        await self.press("Guess")

    async def drag(self, points: Sequence[Point], lift: bool = True) -> None:
        """A finger's path, in the picture's pixels."""
        await self.page.locator(".draws #pad").wait_for()
        box = await self.page.locator("#pad").bounding_box()
        assert box
        self._input = await self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(points):
            at = {
                "x": box["x"] + (x + 0.5) * box["width"] / WIDTH,
                "y": box["y"] + (y + 0.5) * box["height"] / HEIGHT,
            }
            event = {"type": "touchMove" if index else "touchStart", "touchPoints": [at]}
            await self._input.send("Input.dispatchTouchEvent", event)
        if lift:
            await self.lift()

    async def lift(self) -> None:
        await self._input.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def colours(self, canvas: str = "picture") -> dict[str, int]:
        """How many pixels a canvas has of each opaque colour, as "#rrggbb"."""
        counts = await self.page.evaluate(_INK_COUNT, canvas)
        pixels = {int(pixel).to_bytes(4, "little"): count for pixel, count in counts.items()}
        return {f"#{rgba[:3].hex()}": count for rgba, count in pixels.items() if rgba[3] == 255}
