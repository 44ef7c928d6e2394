import asyncio
from itertools import pairwise

import pytest
from rich.cells import cell_len

from honor_net.reviewing import review_steps
from honor_tui.kit.story import signed
from honor_tui.settings import load_settings
from honor_tui.table.step_player import LONGEST_QUEUE
from tests.support.app import playing

SHORT = {"length": 28}


async def take(person, count):
    for _ in range(count):
        await person.next_go()
        await person.press("enter")
    await person.next_go()


def slow_motion(board):
    """Make each step's animation last until it is skipped. Returns the events that it was given."""
    animated = []

    async def animate_step(events, after):
        animated.append(events)
        await board.motion.wait(600)

    board.animate_step = animate_step
    return animated


def turns_in_lines(table, reader):
    """Each turn after the opening, as far as it has gone."""
    turns = {}
    for before, step in pairwise(table.steps):
        turns.setdefault(before.turn, []).extend(step.events(reader))
    lines = (step.game.summarise(events, step.names) for turn, events in turns.items() if turn)
    return [line for line in lines if line]


async def test_the_table_says_whose_move_it_is_and_helps():
    async with playing("amulet", "you,easy") as person:
        await take(person, 2)
        await person.see("Your move, ● Fox")
        assert "open seed" in person.rows[0]
        assert person.rows[-1].startswith(" Enter")
        prompt = person.rows[-3]
        await person.press("h")
        await person.until(lambda: person.rows[-3] != prompt)
        await person.press("?", "end")
        await person.see("Fair tables and open seeds")
        await person.press("escape", "l")
        await person.see("Turn 1")
        assert turns_in_lines(person.table, 0)[-1] in person.text


async def test_a_key_that_skips_an_animation_does_nothing_else():
    async with playing("amulet", "you,you") as person:
        await take(person, 1)
        slow_motion(person.board)
        await person.press("enter")
        await person.until(lambda: person.page.step_player.busy)
        steps = len(person.table.steps)
        await person.press("enter")
        assert await person.next_go() == "cover"
        assert len(person.table.steps) == steps


async def test_bots_wait_for_the_screen():
    async with playing("amulet", "you,easy,easy") as person:
        await take(person, 1)
        animated = slow_motion(person.board)
        await person.press("enter")
        await person.until(lambda: animated)
        for _ in range(50):
            await asyncio.sleep(0.002)
        assert len(person.table.steps) == person.page.step_player.shown + 1


async def test_steps_that_pile_up_are_not_all_animated():
    async with playing("amulet", "easy,easy", rules=SHORT) as person:
        step_player, table = person.page.step_player, person.table
        animated = slow_motion(person.board)
        await person.until(lambda: animated)
        table.hold(False)
        await table.until(lambda status: status.phase == "over")
        assert len(table.steps) - step_player.shown > 2 * LONGEST_QUEUE
        await person.press("x")
        await person.reach("ResultsPage")
        assert len(animated) <= LONGEST_QUEUE + 2


async def test_two_enters_at_once_make_one_move():
    async with playing("amulet", "you,you") as person:
        await person.next_go()
        await person.press("v")
        steps = len(person.table.steps)
        person.board.roll()
        person.board.roll()
        await person.until(lambda: person.wanted() == "cover")
        assert len(person.table.steps) == steps + 1


async def test_an_illegal_choice_says_why_and_leaves_the_go():
    async with playing("sticky-pit", "you,easy,easy,easy") as person:
        while not hasattr(person.board.offer and person.board.offer.need, "options"):
            await take(person, 1)
        steps = len(person.table.steps)
        person.board.choose(person.table.game.parse("pass"))
        await person.until(lambda: person.board.remark)
        await person.see(person.board.remark[:40])
        assert (len(person.table.steps), person.wanted()) == (steps, "offer")


async def test_at_one_keyboard_a_hand_is_covered_until_its_owner_asks():
    async with playing("amulet", "you,you,easy", rules=SHORT) as person:
        shown, show = [], person.board.show
        person.board.show = lambda scene: (shown.append(scene), show(scene))
        covers = set()
        while (wanted := await person.next_go()) != "end":
            scene = person.board.scene
            if wanted == "cover":
                covers.add(scene.covered)
                await person.see(f"show {scene.seats[scene.covered].name}'s hand")
                assert scene.view == person.table.steps[-1].view(None)
            else:
                assert scene.viewer == scene.need.seat
            await person.press("enter")
        assert covers == {0, 1}
        assert all(s.viewer in (None, getattr(s.need, "seat", s.viewer)) for s in shown)
        await person.press("escape")
        told = [
            "".join(p if isinstance(p, str) else p[0] for p in line)
            for line in person.board.journal
        ]
        public = turns_in_lines(person.table, None)
        assert told[-len(public) :] == public[-len(told) :]


async def test_looking_back_makes_no_move_and_returns_to_live():
    async with playing("amulet", "you,easy") as person:
        await take(person, 6)
        live, steps = person.board.scene, len(person.table.steps)
        await person.press(*"[" * 6)
        await person.see("Looking back")
        assert person.board.offer is None and person.board.scene.turn < live.turn
        await person.press(*"]" * 6)
        assert await person.next_go() == "offer"
        await person.press("[", "enter")
        await person.see("Your move")
        assert (person.board.scene, len(person.table.steps)) == (live, steps)


async def test_speed_changes_in_play_and_is_kept():
    async with playing("amulet", "you,easy") as person:
        await take(person, 1)
        await person.press("-")
        slow = person.table.pilot.pace
        await person.press("+", "+")
        await person.see("Speed: fast")
        assert person.table.pilot.pace < slow and person.app.look.speed == 2
    assert load_settings().speed == "fast"


@pytest.mark.parametrize("on", [True, False])
async def test_the_bell_rings_once_a_turn_and_the_title_says_so_unless_turned_off(on):
    async with playing("amulet", "you,easy", settings={"bell": on, "window_title": on}) as person:
        await take(person, 1)
        first, rung, turns = person.board.scene.turn, [], set()
        person.app.bell = lambda: rung.append(person.board.scene.turn)
        for _ in range(10):
            await take(person, 1)
            turns.add(person.board.scene.turn)
        assert rung == (sorted(turns - {first}) if on else [])
        assert person.app.window_title == ("Your move - Amulet" if on else "")


async def test_too_small_a_terminal_says_what_it_needs_and_loses_nothing():
    async with playing("amulet", "you,easy") as person:
        await take(person, 3)
        await person.see("Your move")
        before, steps = person.board.scene, len(person.table.steps)
        for width, height in ((79, 24), (80, 23), (3, 2), (50, 9)):
            await person.pilot.resize_terminal(width, height)
        await person.see("needs 80x24. This window is 50x9")
        await person.press("enter")
        for size in ((200, 60), (80, 24)):
            await person.pilot.resize_terminal(*size)
            await person.until(lambda s=size: (cell_len(person.rows[-1]), len(person.rows)) == s)
            await person.see("Your move")
        assert (person.board.scene, len(person.table.steps)) == (before, steps)


@pytest.mark.parametrize("ascii", [False, True])
async def test_hostile_names_are_harmless_text_on_every_screen(ascii):
    names = ["[/x]\x1b[2J$(", "漢字漢字漢字漢字漢字漢字", "🦊👩\u200d🚀❤\ufe0f\u202e"]
    game = playing("amulet", "you,you,you", names=names, rules=SHORT, ascii=ascii)
    async with game as person:

        def check():
            assert {cell_len(row) for row in person.rows} == {80}
            assert not set(person.text) & set("\x1b\u202e")
            # A joiner is shown only inside its emoji.
            assert "\u200d" not in person.text.replace("👩\u200d🚀", "")
            assert person.text.isascii() == ascii

        await person.see("[/x]")
        while await person.next_go() != "end":
            check()
            await person.press("enter")
        await person.see("[/x]")
        for key in ("escape", "l", "escape", "escape"):
            check()
            await person.press(key)


async def test_the_end_screen_shows_the_winner_and_luck_and_offers_a_rematch():
    async with playing("amulet", "you,hard", rules=SHORT) as person:
        await person.play_to_the_end()
        first = person.table
        winner = first.status.names[first.status.need.winner]
        await person.see(f"{winner} (hard) won in {first.steps[-1].turn} turns")
        moves = [step.transition for step in first.steps if step.transition]
        spins = [
            m.answer for m in moves if getattr(m.need, "kind", "") == "spin" and not m.need.seat
        ]
        await person.see(f"mean roll {sum(spins) / len(spins):.2f}")
        assert f"luck {signed(review_steps(first.steps).luck[0]):>4}" in person.text
        await person.choose("Rematch")
        await person.until(lambda: person.on("TablePage") and person.table is not first)
        assert person.table.status.names == first.status.names
        assert person.table.status.rules == first.status.rules
        assert await person.next_go() == "offer"


async def test_a_run_of_enters_does_not_carry_on_into_a_rematch(monkeypatch):
    monkeypatch.setattr("honor_tui.table.results.PAUSE_SECONDS", 600)
    async with playing("amulet", "you,easy", rules=SHORT) as person:
        await person.play_to_the_end()
        first = person.table
        await person.press("enter", "enter", "enter")
        assert person.on("ResultsPage")
        await person.press("down", "up", "enter")
        await person.until(lambda: person.table is not first)


async def test_a_round_takes_the_boards_place_and_its_picture_reaches_the_gallery():
    async with playing("amulet", "you,easy", rules={**SHORT, "sketch": "on"}) as person:
        while await person.next_go() != "round":
            options = getattr(person.board.offer and person.board.offer.need, "options", ())
            if sketch := [option for option in options if str(option).startswith("sketch")]:
                person.board.choose(sketch[0])
                await person.settle()
            else:
                await person.press("enter")
        await person.see("PICTIONARY")
        await person.play_to_the_end()
        await person.choose("Gallery")
        await person.reach("GalleryScreen")
