"""The page in Chromium, with touch, beside real `honor` processes."""

import asyncio
import re

import pytest
import pytest_asyncio

pytest.importorskip("termios", reason="Windows has no pty")

from harness.brokers import program
from harness.browser import DESKTOP, LANDSCAPE, PORTRAIT, Phone, chromium
from harness.window import MODERN, Window
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import Mark, Tool
from honor_net.steps import drawings_in
from honor_tui.sketch.inks import PAINTS
from tests.support.machines import Machines
from tests.support.unhurried import UNHURRIED_HONOR
from tests.support.web import until, web_party
from tests.support.windows import play

# Whole games in a browser take minutes on a busy machine.
pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.timeout(600)]

INKS = {paint.name: paint.colour.light for paint in PAINTS}
WORDS = ("xylophonist", "zookeeping", "quarterdeck", "harpsichord", "wheelwright", "jackhammer")
WITH_KEYBOARD = ((390, 340), (750, 150))
SEED = 1

FLAWS = """() => {
  const flaws = [];
  const layer = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  for (const each of layer.querySelectorAll("*")) {
    if (!each.checkVisibility() || each.matches(".unseen, option")) continue;
    const { width, height, right } = each.getBoundingClientRect();
    const name = `${each.tagName} ${each.id} ${each.textContent.slice(0, 20)}`;
    const hasText = [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
    if (hasText && parseFloat(getComputedStyle(each).fontSize) < 16) flaws.push(`small: ${name}`);
    if (each.matches(".row") && each.scrollHeight > height + 2) flaws.push(`squeezed: ${name}`);
    if (!each.matches("button, input, select, textarea")) continue;
    if (each.matches("input") && height > 60) flaws.push(`stretched: ${name}`);
    if (Math.min(width, height) < 44) flaws.push(`hard to hit: ${name}`);
    if (right > innerWidth && !each.closest("#actions")) flaws.push(`off the screen: ${name}`);
    const label = each.matches("button") ? each.textContent : each.labels[0]?.textContent;
    if (!(each.ariaLabel || label?.trim())) flaws.push(`no name: ${name}`);
  }
  return flaws;
}"""

PICK_THE_FIRST_WORD = """() => {
  document.querySelector("#cover .primary")?.click();
  return document.body.classList.contains("draws");
}"""

# It runs in the page, since a round trip for each press would cost more than the game does.
TAKE_EACH_SUGGESTION = """() => new Promise((resolve) => {
  let presses = 0;
  let last;
  const timer = setInterval(() => {
    const find = (selector) => [...document.querySelectorAll(selector)].find((e) => e.offsetParent);
    if (find(".cheer")) return resolve(presses, clearInterval(timer));
    if (find(".draws #pad")) {
      document.querySelector("[data-tool=fill]").click();
      const { x, y } = find("#pad").getBoundingClientRect();
      const place = { clientX: x + 9, clientY: y + 9 };
      find("#pad").dispatchEvent(new PointerEvent("pointerdown", place));
    }
    const button = find("#yes") ?? find("#cover .primary, #actions .primary, [data-id='Give up']");
    if (button?.disabled) return;
    if (button !== last) presses += 1;
    (last = button)?.click();
  }, 60);
})"""


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    program("chromium")
    async with chromium() as browser:
        yield browser


@pytest_asyncio.fixture(loop_scope="module")
async def open_page(browser):
    phones = []

    async def open_page(link, *size, **options):
        phones.append(await Phone.open(browser, link, *size, **options))
        return phones[-1]

    yield open_page
    for phone in phones:
        await phone.close()
    assert not [fault for phone in phones for fault in phone.faults]


async def check_layout(phone):
    for size in (LANDSCAPE, DESKTOP, PORTRAIT):
        await phone.resize(size)
        await phone.page.wait_for_function("(h) => document.body.clientHeight === h", arg=size[1])
        assert not await phone.page.evaluate(FLAWS), size


async def check_with_keyboard(phone, heights):
    """Each of those parts stays in view, and at least that high."""
    for size in WITH_KEYBOARD:
        await phone.resize(size)
        await phone.page.wait_for_function("(h) => document.body.clientHeight === h", arg=size[1])
        assert not await phone.page.evaluate(FLAWS), size
        for part, least in heights.items():
            place = await phone.page.locator(part).bounding_box()
            assert place["y"] >= 0 and place["y"] + place["height"] <= size[1], (part, size)
            assert place["height"] >= least, (part, size)
    await phone.resize(PORTRAIT)


async def shows(phone, wanted, canvas="picture"):
    async with asyncio.timeout(60):
        while not wanted(await phone.colours(canvas)):
            await asyncio.sleep(0.05)


def inks_of(marks):
    pixels = Canvas(marks).pixels
    return {PAINTS[ink].colour.light: pixels.count(ink) for ink in set(pixels)}


async def test_a_phone_plays_doodle_and_then_amulet_beside_a_terminal(open_page, tmp_path):
    terms = {"rules": {"laps": 1, "timer": 180}, "words": WORDS}
    async with web_party(tmp_path / "guests", seats="open,open", seed=3, **terms) as party:
        phone = await open_page(party.link)
        await phone.see("You are invited")
        await check_layout(phone)
        await check_with_keyboard(phone, {"#name": 44, "#join .primary": 44})
        await phone.join("Ben")
        await phone.press("Chat")
        await check_with_keyboard(phone, {"#chat-lines": 44, "#say input": 44})
        await phone.press("Chat")
        command = [
            *UNHURRIED_HONOR,
            "join",
            str(party.host.invite),
            "--name",
            "Fox",
            "--motion",
            "off",
        ]
        with Window(command, {**MODERN, "HONOR_HOME": str(tmp_path / "fox")}) as fox:
            await phone.see("Fox")
            party.host.hand_over(party.person("Ben").key)
            await phone.see("You are the host.")
            await check_layout(phone)
            await phone.press("Start the game")
            await draw_for_the_terminal(phone, fox, party)
            await guess_from_the_terminal(phone, fox, party)

            await phone.see("Game over")
            await check_layout(phone)
            await phone.press("Gallery (2)")
            await phone.page.locator("#sheet img").nth(1).wait_for()
            await phone.press("Close", "To the lobby")
            await phone.choose("Game", "Amulet")
            await phone.choose("Seats", "2")
            await phone.choose("Track length", "28")
            await phone.press("Start the game")
            await phone.page.locator("#board").wait_for()
            await shows(phone, lambda colours: len(colours) > 20, "board")
            presses, _ = await asyncio.gather(
                phone.page.evaluate(TAKE_EACH_SUGGESTION),
                asyncio.to_thread(play, [fox], lambda: "What next" in fox.text),
            )
            winner = re.search(r"(Ben|Fox) won in \d+ turns", fox.text)[0]
            assert presses > 5 and winner in await phone.page.locator("#cards").inner_text()


async def draw_for_the_terminal(phone, fox, party):
    await phone.page.locator("#cover .primary").wait_for()
    # A peer refuses to act for a moment while it catches up.
    async with asyncio.timeout(60):
        while not await phone.page.evaluate(PICK_THE_FIRST_WORD):
            await asyncio.sleep(0.2)
    await phone.drag([(2, 2), (20, 2), (20, 9)])
    await phone.press("red", "Thick line", "Box")
    await phone.drag([(30, 4), (40, 9), (50, 20)], lift=False)
    # A shape is not sent until the finger lifts, so this can only be the page's own sketch of it.
    assert INKS["red"] in await phone.colours("pad")
    await phone.lift()
    await phone.press("yellow", "Fill")
    await phone.drag([(40, 12)])
    for tool in ("Line", "Ellipse", "Eraser"):
        await phone.press(tool)
        await phone.drag([(4, 20), (24, 34)])
    await phone.press("Clear", "Undo", "Undo", "Redo")
    table = await party.table(lambda s: s.round and s.round.marks[-1:] == (Mark(Tool.REDO),))
    marks = table.status.round.marks
    assert {mark.tool for mark in marks} == set(Tool)
    assert Mark(Tool.BOX, ((30, 4), (50, 20)), 2, 2) in marks
    assert [p for m in marks if m.colour == 1 for p in m.points] == [(2, 2), (20, 2), (20, 9)]
    assert await phone.page.evaluate("scrollY + visualViewport.pageTop") == 0

    word = await phone.page.locator("#word b").inner_text()
    await phone.page.reload()
    await phone.see(word, "#word")
    await shows(phone, lambda colours: colours == inks_of(marks))
    await phone.drag([(50, 30), (53, 33)])
    await party.table(lambda status: status.round.marks[-1].points[-1:] == ((53, 33),))

    place, late = await phone.page.locator("#pad").bounding_box(), await party.join("Cat")
    await phone.see("Cat asks for a seat", "#banner")
    assert await phone.page.locator("#pad").bounding_box() == place
    await check_layout(phone)
    await phone.resize(DESKTOP)
    await phone.press("Not this game")
    await phone.resize(PORTRAIT)
    await late.see("banner", "There is no seat for you")
    await late.press("menu")
    await late.press("Leave the line")

    await asyncio.to_thread(fox.see, "Your guess")
    fox.type("<b>tuba\r")
    await phone.see("<b>tuba", "#feed")
    await phone.press("Accept <b>tuba", "Accept")
    await until(lambda: drawings_in(table.steps))
    assert drawings_in(table.steps)[0].record.accepted


async def guess_from_the_terminal(phone, fox, party):
    await asyncio.to_thread(fox.see, "Choose a word|pen down")
    table = party.host.table

    def has_drawn():
        if Canvas(table.status.round.marks).inked > 20:
            return True
        # Keys won't do: after its screen changes, a terminal drops them for as long as they come.
        for y, row in enumerate(fox.rows):
            if first_offer := re.search("┃ +1 ", row):
                fox.mouse("down", first_offer.end(), y)
                fox.mouse("up", first_offer.end(), y)
        if "pen down" in fox.text:
            for action, x in (("down", 10), ("drag", 40), ("up", 40)):
                fox.mouse(action, x, 10)

    await until(has_drawn, 0.5)
    await phone.see("Fox draws")
    box = phone.page.get_by_role("textbox", name="Your guess")
    await box.tap()
    await shows(phone, lambda colours: colours == inks_of(table.status.round.marks))
    await check_with_keyboard(phone, {"#picture": 130, "#word-row .clock": 20, "#guess input": 44})

    method = await phone.page.context.new_cdp_session(phone.page)
    composing = {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2}
    await method.send("Input.imeSetComposition", composing)
    await phone.page.keyboard.press("Enter")
    party.host.chat("good luck")
    await phone.see("good luck", "#feed")
    await method.send("Input.insertText", {"text": "猫"})
    await phone.page.keyboard.press("Enter")
    await phone.see("猫", "#feed")
    await until(lambda: table.status.round.guesses)
    assert [guess.text for guess in party.host.table.status.round.guesses] == ["猫"]
    for word in WORDS:
        if not await box.is_visible():
            break
        await phone.guess(word)
        await phone.page.get_by_text(re.compile(f"Ben {word}|You got it")).first.wait_for()


async def test_a_phone_plays_sticky_pit_through_a_restart_and_the_hosts_leaving(
    open_page, tmp_path
):
    machines, terms = Machines(tmp_path), {"rules": {"goal": "diamond"}, "seed": SEED}
    async with web_party(tmp_path / "guests", "sticky-pit", "open,open", **terms) as party:
        try:
            phone = await (await open_page(party.link)).join("Ben")
            await phone.press("Name and piece")
            await phone.choose("How many colours are you wearing?", "9")
            await phone.press("Close")
            fox = machines.pilot("Fox", "join", party.host.invite)
            await phone.see("Fox")
            party.host.start()
            await phone.press("Roll the die", "Hint")
            await check_layout(phone)

            await party.start()
            await phone.page.locator("#offline").wait_for(state="hidden")
            await until(lambda: party.server.present)
            await party.host.close()
            await phone.see("You are the host now")
            assert await phone.page.evaluate(TAKE_EACH_SUGGESTION) > 10
            result = await asyncio.to_thread(fox.result)
            await phone.see(f"won in {result['turns']} turns")
            await phone.press("Menu", "What has happened")
            await phone.page.locator("#sheet .row").first.wait_for()
            await check_layout(phone)
            await phone.press("Close", "To the lobby")
            await phone.see("The room's score")
        finally:
            machines.stop()


async def test_on_a_desktop_enter_takes_the_suggestion_and_text_stays_text(open_page, tmp_path):
    async with web_party(tmp_path / "guests", "amulet", "open,easy", seed=3) as party:
        hostile = "<img src=x>"
        desk = await open_page(party.link.partition("#")[0], DESKTOP, color_scheme="dark")
        await desk.see("This link is not complete")
        await desk.page.goto(party.link + "x")
        await desk.see("This link leads to no room")
        await desk.page.goto(party.link)
        await desk.join(hostile)
        party.host.chat("<script>document.title = 'owned'</script>")
        await desk.see("<script>document.title", "#chat")
        await desk.see(hostile, "#cards")
        assert not await desk.page.locator("#app script, #app img[src=x]").count()

        party.host.start()
        await desk.button("Spin").wait_for()
        await shows(desk, lambda colours: "#14161f" in colours, "board")
        await desk.page.emulate_media(color_scheme="light")
        await shows(desk, lambda colours: "#faf6ec" in colours, "board")
        await desk.page.evaluate("document.activeElement.blur()")
        table = await party.table()
        async with asyncio.timeout(60):
            while f"{hostile} spun" not in str([step.lines(None) for step in table.steps]):
                await desk.page.keyboard.press("Enter")
                # Enter is ignored until it has rested after the lobby or the results appear.
                await asyncio.sleep(0.7)
        await desk.page.locator("#news[aria-live]:not(:empty)").wait_for(state="attached")
        loaded = await desk.page.evaluate(
            "performance.getEntriesByType('resource').map(e => e.name)"
        )
        assert all(name.startswith(party.link.partition("#")[0]) for name in loaded)
