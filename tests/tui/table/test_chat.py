"""The chat can be read on every screen, and hides nothing that a move needs."""

from contextlib import asynccontextmanager

import pytest

from honor_net import opening
from honor_net.status import Player
from honor_net.updates import Noticed, Said
from honor_tui.kit.overlay import Overlay
from honor_tui.table.own_steps import is_real_choice
from tests.support.app import plan_for
from tests.support.chat import LONG, WIDE, WIDE_NAME, can_read
from tests.support.mqtt import at, embedded
from tests.support.party import party
from tests.support.rounds import across_a_broker, hurry_to, seated


@asynccontextmanager
async def at_a_board(game_id, rules=None, **options):
    """Fox has a screen, and Hen has none."""
    async with embedded() as server:
        plan = plan_for(game_id, "you,open", rules=rules)
        fox = await opening.host(plan, broker=at(server.port))
        hen = await opening.join(fox.invite, Player("Hen"))
        try:
            await fox.until(lambda status: all(status.names))
            for seat in fox.status.seats:
                if seat.kind == "open":
                    fox.fill(seat.seat, "easy")
            fox.start()
            await hen.until(lambda status: status.phase == "playing")
            async with seated(fox, **options) as person:
                yield person, hen
        finally:
            await hen.close()


def tell(person, update):
    for listener in person.table._session.driver.listeners[:]:
        listener(update)


async def long_then_ok(person, speaker):
    speaker.chat(LONG)
    speaker.chat("ok")
    await person.see(": ok")


async def reads(person, text, columns=slice(None)):
    await person.until(lambda: can_read(person, text, columns))


@pytest.mark.parametrize("game_id", ["amulet", "sticky-pit"])
async def test_a_long_line_is_whole_at_the_board_except_during_a_choice(game_id):
    async with at_a_board(game_id) as (person, hen):
        fox, log = person.table, person.app.context.chat_log
        log._clock = lambda: 0
        log.set_shown(False)
        await hurry_to([fox, hen], lambda: hen.status.my_move and not hen.status.rolling)
        await long_then_ok(person, hen)
        await reads(person, f"Hen: {LONG}")

        await hurry_to([fox, hen], lambda: fox.status.my_move and is_real_choice(fox.status.need))
        await person.until(lambda: person.board.offer and person.page.step_player.settled)
        await person.until(lambda: not person.page.query(Overlay))
        await person.see("T: all")
        assert "Hen: First" in person.rows[22] and "Hen: ok" in person.rows[22]
        assert "Enter" in person.rows[21]

        tell(person, Noticed("Some news."))
        await person.see("Some news.")
        await person.until(lambda: "Hen: ok" in person.board.surface.text())

        await person.press("t")
        await reads(person, f"Hen: {LONG}")
        await person.press("escape")
        assert not log.unread()


async def test_the_widest_line_can_be_read_and_makes_way_once_it_has_been():
    async with at_a_board("amulet") as (person, _):
        now = 0
        log = person.app.context.chat_log
        log.set_shown(False)
        log._clock = lambda: now
        tell(person, Said(f"{WIDE_NAME} (watching)", None, WIDE))
        tell(person, Said("Hen", 1, "ok"))
        await reads(person, f"{WIDE_NAME} (watching): {WIDE}")
        await person.see("Hen: ok")
        now += 60
        await person.press("x")
        await person.until(lambda: "終" not in person.text and "Hen: ok" in person.rows[22])


@pytest.mark.parametrize("size", [(120, 36), (200, 55)], ids=str)
async def test_a_tall_window_keeps_rows_for_the_chat(size):
    async with at_a_board("amulet", size=size) as (person, hen):
        await long_then_ok(person, hen)
        await reads(person, LONG)
        assert person.board.region.bottom == size[1] - 6
        assert "First" in person.rows[-4] and "Hen: ok" in person.rows[-2]


async def test_the_open_chat_scrolls_through_the_history_and_shows_a_long_draft_whole():
    async with at_a_board("amulet") as (person, _):
        for number in range(40):
            tell(person, Said("Hen", 1, f"line {number}."))
        await person.press("t")
        await person.see("↑ more")
        await person.press("up", "pageup", "pageup", "pageup")
        await person.see("Hen: line 0.")
        assert "↓ more" in person.text and "↑ more" not in person.text
        await person.press("pagedown", "pagedown", "pagedown")
        await person.see("Hen: line 39.")
        await person.paste(LONG)
        await reads(person, LONG)
        await person.see("200/200")


@pytest.mark.parametrize("role", ["drawer", "guesser", "watcher"])
async def test_in_a_round_the_chat_is_beside_the_picture_and_opens_whole(role):
    async with across_a_broker(role) as (person, guesser, drawer):
        drawer.pick_word("quokka")
        await guesser.until(lambda status: status.round.started)
        guesser.guess("wombat")
        listed = "+ wombat" if role == "drawer" else "✗ wombat"
        await person.see(listed)
        await long_then_ok(person, guesser)
        assert "Fox: First" in person.text and listed in person.text
        if role == "drawer":
            assert "Chat (T: all)" in person.text and "N clear" in person.text
            await person.press("t")
            await reads(person, LONG)
        else:
            await reads(person, LONG, slice(58, None))
            await person.press("tab")
        await person.paste(WIDE)
        await reads(person, WIDE)


async def test_the_lobby_shows_a_long_line_whole():
    async with party() as friends:
        fox = await friends.host("Fox", "amulet", "you,open")
        await long_then_ok(fox, fox.table)
        await reads(fox, f"Fox: {LONG}", slice(50, None))
        await fox.press("t", "escape")
        await fox.see("House rules")
        assert "Fox: First" in fox.text and "Fox: ok" in fox.text


async def test_the_end_screen_shows_a_long_line_whole_and_keeps_its_menu():
    async with at_a_board("amulet", {"length": 28}) as (person, hen):
        tables = [person.table, hen]
        await hurry_to(tables, lambda: any(table.status.phase == "over" for table in tables))
        await person.reach("ResultsPage")
        await long_then_ok(person, hen)
        await reads(person, f"Hen: {LONG}")
        assert all(text in person.text for text in ("won in", "Rematch", "Quit"))
