"""Pausing, on the board and in a round."""

from dataclasses import replace
from math import ceil

from honor_net.updates import Changed
from honor_tui.kit.look import Depth, Look
from tests.support.app import playing
from tests.support.rounds import across_a_broker


async def test_a_solo_game_uses_the_pause_only_when_asked_and_keeps_its_move():
    async with playing("sticky-pit", "you,easy,easy,easy", ascii=True) as fox:
        await fox.next_go()
        await fox.press("escape")
        await fox.see("Pause")
        await fox.press("escape")
        assert not fox.table.status.features
        fox.app.change_look(Look(depth=Depth.NONE, ascii=True, motion=False))
        need = fox.table.status.need
        await fox.press("ctrl+p")
        await fox.see("The game is paused.")
        assert fox.text.isascii() and not fox.board.display
        await fox.press("enter", "b")
        await fox.see("paused the game")
        assert fox.board.display and not fox.board.offer
        await fox.press("escape")
        await fox.choose("End the pause")
        assert await fox.next_go() == "offer"
        assert fox.table.status.need == need


async def test_a_pause_covers_the_picture_and_keeps_the_guess_being_typed():
    async with across_a_broker("guesser") as (fox, guesser, drawer):
        drawer.pick_word("tent")
        await fox.see("Your guess")
        assert "Ctrl-P pause" in fox.rows[-1]
        await fox.type("te")
        drawer.pause()
        await fox.until(lambda: "Hen paused the game." in fox.text)
        assert fox.text.count("paused the game") == 1
        assert "overrule Hen" in fox.text and "Your guess" not in fox.text
        assert f"{ceil(guesser.status.round.paused_left)} s" in fox.text
        # The rest of the guess must not open the chat, nor B uncover anything.
        await fox.press("n", "t", "enter", "b")
        assert not fox.page.chatting and not fox.page.panel and not fox.board.display
        await fox.press("t", *"tea?", "enter")
        await fox.see("Fox: tea?")
        await fox.press("ctrl+p")
        await fox.see("Your guess")
        await fox.press("n", "t", "enter")
        await fox.see("got it in")


async def test_a_drawer_cannot_draw_in_the_hosts_pause_and_keeps_their_pen():
    async with across_a_broker("drawer") as (hen, guesser, drawer):
        drawer.pick_word("tent")
        await hen.see("puts the pen down")
        await hen.press("space", "right", "right")
        pen, marks = hen.page.panel.canvas.pen, drawer.status.round.marks
        guesser.pause()
        await hen.see("Fox or the host can end the pause.")
        await hen.press("right", "ctrl+p")
        await hen.see("Only Fox or the host")
        assert drawer.status.round.marks == marks
        guesser.unpause()
        await hen.see("The pen is down")
        assert hen.page.panel.canvas.pen is pen
        await hen.press("ctrl+p")
        await hen.see("You paused the game.")


async def test_the_turn_clock_is_shown_standing_still():
    async with playing("amulet", "you,easy") as fox:
        await fox.next_go()
        driver, now = fox.table._session.driver, fox.table.clock()
        fox.table.clock, driver._notify = lambda: now, lambda _: None
        for change, shown in (
            ({"deadline": now + 42}, "A bot plays for you in 42 s"),
            ({"deadline": None, "paused_by": "Fox"}, "Your turn clock stands still at 42 s"),
        ):
            driver.status = replace(driver.status, **change)
            for listener in driver.listeners[:]:
                listener(Changed(driver.status))
            await fox.see(shown)
