"""Rounds inside a real game: at one keyboard, with bots, and across a broker."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import pytest

from honor_core.game import Over
from honor_core.sketch.marks import Mark, Tool
from honor_core.sketch.record import Ending
from honor_net import opening
from honor_net.peer.seat_control import NUDGE_GRACE
from honor_net.plan import Pilot
from honor_net.steps import drawings_in
from honor_tui.sketch import panel
from honor_tui.sketch.chat import gives_away
from honor_tui.sketch.gallery import GalleryScreen
from honor_tui.start import OpenTable
from honor_tui.table.results import ResultsPage
from tests.support.app import plan_for, playing, running
from tests.support.rounds import CROSSOVER, across_a_broker, hurry_to, seated
from tests.support.sketching import LONG_STEPS_HOUSE, click, drag, inked, keys, on_screen, shows


@asynccontextmanager
async def in_a_round(seats, words=(), seed=1):
    plan = plan_for("amulet", seats, seed=seed, rules=CROSSOVER, words=words)
    table = await opening.play(plan, Pilot(pace=0))
    await hurry_to([table], lambda: table.status.round)
    async with seated(table) as person:
        await person.see("PICTIONARY")
        yield person


def last_record(table):
    return next((step.drawing.record for step in table.steps[::-1] if step.drawing), None)


async def test_two_people_at_one_keyboard():
    words = ("quokka", "zeppelin", "banjo")
    async with in_a_round("you,you", words) as person:

        def secret_shows():
            return any(word in person.text.replace(" ", "").lower() for word in words)

        await person.see("look away!")
        await person.press("1", "x")
        assert not secret_shows() and not person.table.status.round.started
        await person.press("enter")
        await person.until(secret_shows)
        await person.press("enter")
        await person.see("they got it")
        assert not secret_shows()
        await person.press("v")
        await person.until(secret_shows)
        await keys(person, f"v {LONG_STEPS_HOUSE}")
        assert not secret_shows()
        await person.press("enter")
        await person.see("got it in")
        assert secret_shows() and last_record(person.table).won
        await person.press("enter")
        await person.see("AMULET")


async def test_a_typed_word_and_giving_up_at_one_keyboard():
    async with in_a_round("you,you") as person:
        await person.press("enter", "tab", "enter")
        await person.see("Type a word first")
        await person.press(*"3 [/x] crème", "enter")
        await person.see("they got it")
        await keys(person, f"{LONG_STEPS_HOUSE} ctrl+g ctrl+g")
        await person.see("The word was 3 [/x] crème.")
        assert last_record(person.table).ending is Ending.GAVE_UP


async def test_guessing_what_a_bot_draws_in_a_game():
    async with in_a_round("you,easy", seed=2) as person:
        await person.see("draws, you guess, try 1 of 3")
        await person.until(lambda: on_screen(person))
        await person.paste(person.table._session.driver.peer._parts.rounds._drawer.secret.word)
        await person.press("enter")
        await person.see("You got it in")
        assert last_record(person.table).ending is Ending.GUESSED


async def sticky_pit_until(wanted, seats):
    for seed in range(1, 4):
        plan = plan_for("sticky-pit", seats, seed=seed, words=("quokka",))
        table = await opening.play(plan, Pilot(pace=0))
        table.subscribe(lambda _, table=table: table.hold(bool(wanted(table))))
        await hurry_to([table], partial(lambda t: t.status.round or wanted(t), table))
        if wanted(table):
            return table
        await table.close()
    raise AssertionError("no such round")


async def test_drawing_for_a_bot_in_the_pit_says_that_the_tables_list_does_not_apply():
    def asked(table):
        return table.status.round and table.status.round.drawing

    async with seated(await sticky_pit_until(asked, "you,easy,easy,easy")) as person:
        await person.see("own word list")
        await person.press(*"house", "enter")
        await person.see("pen down")
        await keys(person, f"{LONG_STEPS_HOUSE} enter enter")
        await person.see("The word was house.")
        assert last_record(person.table).ending is Ending.GUESSED


@asynccontextmanager
async def between_bots(**options):
    async with running(
        OpenTable(partial(opening.play, plan_for("sticky-pit", "easy,easy,easy,easy"))), **options
    ) as person:
        await person.reach("TablePage")
        while not person.page.panel:
            person.board.motion.skip()
            await asyncio.sleep(0.005)
        yield person


async def test_with_motion_off_a_round_between_bots_keeps_the_board_and_is_one_key_away():
    async with playing("sticky-pit", "easy,easy,easy,easy") as person:
        await person.reach("ResultsPage")
        await person.choose("See the board")
        await person.reach("TablePage")
        assert person.page._rounds.panel is None
        await person.press("g", "enter")
        await person.see(f"The word was {last_record(person.table).word}")


async def test_any_key_skips_a_round_between_bots_and_does_nothing_else(monkeypatch):
    monkeypatch.setattr(panel, "PLAYBACK_SECONDS", 600)
    monkeypatch.setattr(panel, "GLANCE_SECONDS", 600)
    async with between_bots(motion=True) as person:
        role = person.page.panel.role
        await person.see("Any key skips")
        await person.press("escape")
        await person.until(lambda: not person.page.panel or person.page.panel.role is not role)
        assert person.on("TablePage")


@pytest.mark.parametrize("speed", ["slow", "fast"])
async def test_a_round_between_bots_asks_for_six_seconds_at_most(speed):
    async with between_bots(motion=True, settings={"speed": speed}) as person:
        shown = person.page.panel
        drawing = next(step.drawing for step in person.table.steps if step.drawing)
        asked = []

        async def play(seconds, _):
            asked.append(seconds / person.app.look.speed)

        async def wait(seconds):
            asked.append(seconds)

        other = panel.RoundPanel()
        await shown.parent.mount(other)
        other.motion.play, other.motion.wait = play, wait
        await other.show_drawing(drawing, person.table.status.seats)
        assert len(asked) == 2 and sum(asked) <= 6


async def test_a_spectator_sees_the_picture_the_guesses_and_the_chat_but_not_the_word():
    async with across_a_broker("watcher") as (person, guesser, drawer):
        await person.see("Hen is choosing a word")
        drawer.pick_word("quokka")
        await drawer.until(lambda status: status.round.started)
        marks = [Mark(Tool.BOX, ((4, 4), (30, 30))), Mark(Tool.FILL, ((9, 9),), 5)]
        marks += [Mark(Tool.CLEAR), Mark(Tool.UNDO)]
        for mark in marks:
            drawer.draw(mark)
        await person.until(lambda: on_screen(person) == inked(marks))
        await guesser.until(lambda status: status.round.started)
        guesser.guess("wombat")
        drawer.chat("[/x] no")
        await person.see("✗ wombat")
        await person.see("Hen: [/x] no")
        await person.press("tab", *"nice", "enter")
        await person.see("Io (watching): ")
        await person.see("1 watching")
        assert "quokka" not in person.text.replace(" ", "").lower()
        guesser.guess("Quokkas")
        await person.see("The word was quokka")


async def test_a_drawer_is_seen_at_the_other_machine_and_cannot_say_the_word():
    async with across_a_broker("drawer") as (person, guesser, _):
        await person.see("any word you like")
        await person.press(*"ice cream", "enter")
        await person.see("pen down")
        await drag(person, (2, 2), (40, 2), (40, 20))
        await keys(person, "b space q q space t")
        await person.press(*"an ICE-cream!", "enter")
        await person.see("give the word away")
        await person.press("ctrl+u", *"unbox", "enter")
        await person.see("Hen: unbox")
        await person.until(lambda: len(guesser.status.round.marks) == 4)
        assert shows(person, inked(guesser.status.round.marks))


async def test_a_guesser_keeps_a_half_typed_guess_while_chatting():
    async with across_a_broker("guesser") as (person, _, drawer):
        drawer.pick_word("tent")
        await person.see("Your guess")
        await person.press(*"te", "tab", *"hm", "enter")
        await person.see("Fox: hm")
        await person.press(*"nt", "enter")
        await person.see("The word was tent")


@pytest.mark.parametrize(
    ("text", "given"), [("It's CATS!", True), ("a c-a-t", True), ("catch that", False)]
)
def test_what_gives_a_word_away(text, given):
    assert gives_away(text, "cat") is given


async def test_a_drawer_who_takes_long_over_the_word_can_be_nudged(monkeypatch):
    monkeypatch.setattr("honor_net.peer.seat_control.NUDGE_AFTER", 0.2)
    async with across_a_broker("guesser") as (person, _, drawer):
        await person.see("N nudge")
        await person.press("n")
        await person.see("Nudged.")
        await drawer.until(lambda status: status.deadline is not None)


async def test_a_round_that_starts_afresh_says_why():
    async with across_a_broker("guesser") as (person, _, drawer):
        drawer.pick_word("quokka")
        await person.see("Your guess")
        await drawer.close()
        await person.see("Hen left the table. The drawing starts afresh.")


async def nudge(person):
    await person.see("N nudge")
    await person.press("n")
    await person.see("Nudged.")


async def test_a_nudges_banner_ends_when_the_word_is_chosen(monkeypatch):
    monkeypatch.setattr("honor_net.peer.seat_control.NUDGE_AFTER", 0.2)
    async with across_a_broker("guesser") as (person, _, drawer):
        await nudge(person)
        drawer.pick_word("tent")
        await person.see("Your guess")
        await person.settle()
        assert "Nudged" not in person.text


async def test_a_nudges_banner_ends_with_the_time_that_it_gives(monkeypatch):
    monkeypatch.setattr("honor_net.peer.seat_control.NUDGE_AFTER", 0.2)
    async with across_a_broker("guesser") as (person, _, _):
        timers, set_timer = {}, person.page.set_timer
        person.page.set_timer = lambda wait, ring: timers.update({wait: ring}) or set_timer(600)
        await nudge(person)
        timers[NUDGE_GRACE]()
        await person.until(lambda: "Nudged" not in person.text)


@pytest.mark.parametrize("by_mouse", [True, False])
async def test_being_nudged_ends_with_any_answer(monkeypatch, by_mouse):
    monkeypatch.setattr("honor_net.peer.seat_control.NUDGE_AFTER", 0.2)
    async with across_a_broker("drawer") as (person, guesser, drawer):
        await guesser.until(lambda status: status.can_nudge)
        guesser.nudge()
        await person.see("Fox nudged you")
        if by_mouse:
            await click(person, "Guesses")
        else:
            drawer.touch()
        await person.until(lambda: "A bot plays for you in" not in person.text)
        assert "nudged you" not in person.text


async def test_a_round_won_by_a_bare_canvas_is_not_told_or_counted_as_guessed():
    async with across_a_broker("drawer") as (person, _, _):
        await person.see("any word you like")
        await person.press(*"tent", "enter")
        await person.see("pen down")
        await person.press("enter", "enter")
        await person.see("Too little ink")
        await person.press("enter")
        await person.see("AMULET")
        await person.press("l")
        await person.see("LOG")
        assert "drew too little of 'tent'" in person.text and "guessed" not in person.text
        steps, seats = person.table.steps, person.table.status.seats
        gallery = GalleryScreen(drawings_in(steps) * 2, seats, may_save=False)
        await person.app.push_screen(gallery)
        await person.see("GALLERY")
        assert "0 of 2 guessed" in person.text
        over = SimpleNamespace(
            need=lambda _: Over(0), turn=lambda _: 9, scores=lambda _: (), judge=lambda: None
        )
        won = replace(steps[-1], game=over)
        await person.app.push_screen(ResultsPage(person.app.context, won))
        await person.see("Game over")
        assert "Pictures guessed: 0 of 1" in person.text
