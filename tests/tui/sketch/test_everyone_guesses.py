"""The round's screen in Doodle, and guessing along and accepting in the other games."""

import re
from contextlib import closing
from functools import partial
from string import ascii_uppercase

import pytest

from harness.simulation.moves import BOX, drawings
from harness.simulation.world import World
from honor_core.game import Choice
from honor_net.peer.peer import Peer
from honor_net.status import Phase, Player
from honor_net.storage.save_file import SaveFile
from honor_net.storage.saved_game import load_game
from honor_net.storage.verify import verify
from honor_tui.kit.look import Look
from honor_tui.kit.surface import Surface
from honor_tui.replay.screen import ReplayScreen
from honor_tui.sketch import panel
from honor_tui.sketch.ranking import Doing, Rank, Ranking, short_names
from honor_tui.sketch.ranking_painter import paint_ranking
from honor_tui.start import ShowPage
from honor_tui.table import group_game
from tests.support.app import running
from tests.support.rounds import CROSSOVER
from tests.support.simulated_table import at_machine
from tests.support.sketching import LONG_STEPS_HOUSE, click, inked, keys, on_screen, seats_named

WORD = "lighthouse"
RULES = {"own": "on", "laps": 1}


@pytest.fixture
def world(monkeypatch):
    """A result stays until the next round starts."""
    monkeypatch.setattr(panel, "RESULT_SECONDS", 600)
    monkeypatch.setattr(group_game, "SKIP_SECONDS", 600)
    return World(seed=1)


def doodle(world, people=3, **rules):
    machines = world.start("doodle", people, rules=RULES | rules)
    world.expect(lambda: all(machine.status.round for machine in machines))
    return machines


def begin(drawer, word=WORD):
    drawer.world.expect(lambda: drawer.status.round and drawer.status.round.drawing)
    drawer.do(lambda peer: peer.pick_word(word))
    drawer.do(lambda peer: peer.draw(BOX))
    drawer.world.run(0.2)


def guess(machine, text):
    machine.do(lambda peer: peer.guess(text))


def has(person, pattern):
    assert re.search(pattern, person.text), person.text
    return True


async def test_a_guesser_chats_guesses_gets_it_and_reads_the_points_all_from_one_line(world):
    ann, ben, cat = doodle(world)
    async with at_machine(cat) as person:
        await person.see("Ann is choosing a word")
        await person.say("[/x] hi")
        await person.see("Cat: [/x] hi")
        begin(ann)
        guess(ben, "tower")
        guess(ben, "lighthouze")
        await person.wait()
        await person.see("Ben ✗ tower")
        assert on_screen(person) == inked([BOX]) and "lighthouze" not in person.text
        await person.say("lighthous")
        await person.see("“lighthous” is close!")
        await person.say(WORD)
        await person.see("You got it! +17")
        assert has(person, r"1 of 2 got it") and has(person, r"1 . Cat +✓ 17\d")
        await person.see("Cut short")
        await person.say("a lighthouse, of course")
        await person.see("That gives the word away")
        assert "of course" not in str(ben.chat)
        guess(ben, WORD)
        await person.wait()
        await person.see("Everyone got it. You first")
        for name, points in zip(("Ann", "Ben", "Cat"), drawings(cat)[0].points, strict=True):
            assert has(person, rf"{name} +[✓✎] +\+{points} +{points}")
        assert f"The word was {WORD}" in person.text and "Round 1/3" in person.rows[0]
        begin(ben)
        await person.wait()
        await person.see("Round 2/3   Ben draws")


async def test_the_drawer_has_fifteen_seconds_to_pick_and_types_no_word_without_the_rule(world):
    ann, _, _ = doodle(world, own="off")
    async with at_machine(ann) as person:
        await person.see("What will you draw?")
        first = ann.status.round.offers[0]
        await person.press(*"abc")
        await person.wait(11)
        await person.until(lambda: re.search(r"Hurry! +[3-5] s", person.text))
        assert "type" not in person.text
        await person.wait(5)
        await person.see("pen down")
        assert first.upper().replace(" ", "") in person.rows[1].replace(" ", "")


async def test_the_drawer_accepts_by_key_and_click_and_a_list_that_just_moved_asks_first(world):
    ann, ben, cat, dan = doodle(world, 4)
    begin(ann)
    async with at_machine(ann) as person:
        guess(ben, "beacon")
        await person.wait(2)
        guess(cat, "tower")
        await person.wait(0.2)
        await person.press("+")
        await person.see("Ben guessed “beacon”. + accepts it.")
        assert not ann.status.round.got
        await person.press("+")
        guess(dan, "lamp")
        await person.wait()
        await person.see("lamp")
        await person.wait()
        await click(person, "lamp")
        assert [(each.seat, each.accepted) for each in ann.status.round.got] == [
            (1, True),
            (3, True),
        ]
        await keys(person, f"{LONG_STEPS_HOUSE} enter")
        assert not ann.status.round.done
        await person.press("enter")
        assert ann.status.round.done
        await person.press("space")
        assert not ann.status.round.done


async def test_a_guess_that_does_not_arrive_shows_as_waiting_and_then_as_too_late(world):
    ann, _, cat = doodle(world, timer=30)
    begin(ann)
    async with at_machine(cat) as person:
        await person.wait(27)
        cat.link(False)
        await person.say(WORD)
        await person.wait(0.5)
        await person.see(f"… {WORD}")
        world.run(6)
        cat.link(True)
        await person.wait(8)
        await person.see("Nobody got it")
        side = " ".join(row[59:].strip("│ ") for row in person.rows)
        assert "did not arrive in time" in side


async def test_a_drawer_who_drops_is_skipped_and_no_bot_is_promised(world):
    ann, _, cat = doodle(world)
    begin(ann)
    async with at_machine(cat) as person:
        await person.see("Your guess")
        ann.crash()
        await person.wait(14)
        await person.see("The turn is skipped, and nobody scores.")
        assert has(person, "Ann (lost touch|is away)")
        await person.press("escape")
        for label in "Give up my seat", "Leave":
            await person.pick(label)
            assert "bot" not in person.text


async def test_a_player_left_alone_waits_and_can_end_the_game(world, monkeypatch, tmp_path):
    monkeypatch.setattr(group_game, "SKIP_SECONDS", 0)
    ann, ben = doodle(world, 2)
    async with at_machine(ben) as person:
        ann.quit()
        await person.wait(30)
        await person.see("Waiting for a second player")
        await person.press("ctrl+g")
        await person.choose("End it")
        await person.wait(30)
        assert ben.status.phase is Phase.OVER
        await person.reach("ResultsPage")
        await person.see("Ben ended the game on turn 1. Nobody wins.")
    with closing(SaveFile.create(tmp_path / "ben.honor")) as save:
        save.raise_version(ben.disk.version)
        for entry in ben.disk.entries:
            save.append(entry, sync=False)
    assert "ended by Ben on turn 1" in verify(save.path).lines[0]
    async with running(ShowPage(lambda: ReplayScreen(load_game(save.path)))) as viewer:
        await viewer.press("end")
        await viewer.see("Ben ended the game here.")


async def test_a_watcher_who_gets_a_seat_is_told_to_guess_from_the_next_round(world):
    ann, ben = doodle(world, 2)
    begin(ann)
    eve = world.add("Eve")
    eve.boot()
    world.expect(lambda: eve.peer.search.caught_up and eve.peer.connected)
    async with at_machine(eve) as person:
        await person.wait()
        await person.see("You are watching.")
        eve.do(lambda peer: peer.ask_for_late_seat(2, Player("Eve")))
        ann.do(lambda peer: peer.admit(eve.key, 2))
        await person.wait(3)
        await person.see("You guess from the next round.")
        assert has(person, "Eve +… waits")
        guess(ben, WORD)
        begin(ben)
        await person.wait()
        await person.see("Your guess")


@pytest.mark.parametrize("options", [{}, {"ascii": True}, {"size": (130, 44)}], ids=str)
async def test_24_players_all_show_in_the_ranking_beside_the_whole_picture(world, options):
    ann, ben = world.start("doodle", 2, ["easy"] * 22, rules=RULES)
    begin(ann)
    async with at_machine(ben, **options) as person:
        await person.say("tower")
        await person.see("tower")
        side = person.page.panel.places.side
        rows = [row[side.x :] for row in person.rows]
        cells = re.findall(r"(\w[^│|]*?)[ ✎/–-]+0\b", "\n".join(rows))
        assert len(set(cells)) == 24, person.text
        assert person.text.isascii() == ("ascii" in options)
        assert options or on_screen(person) == inked([BOX])


def test_names_that_begin_alike_stay_apart_when_they_are_cut():
    names = ("Christina", "Christopher", "Medium 12", "Medium 13", "Al")
    assert short_names(names, 5) == ("Ch…na", "Ch…er", "Med12", "Med13", "Al")
    assert short_names(("Christina", "Christiana"), 5) == ("Chr#1", "Chr#2")


@pytest.mark.parametrize("plain", [False, True])
def test_24_scores_of_four_digits_leave_five_letters_of_each_name(plain):
    seats = seats_named(*(f"{letter}lexandra" for letter in ascii_uppercase[:24]))
    ranks = tuple(Rank(seat, 1, 3104, 90, Doing.GOT_IT) for seat in seats)
    surface = Surface(22, 14)
    paint_ranking(surface, surface.region, Ranking("Scores", ranks), Look(ascii=plain))
    rows = ["".join(glyph for glyph, _ in row) for row in surface.rows]
    mark = "*" if plain else "✓"
    assert (rows[1], rows[12]) == tuple(
        f"{left}lexa{mark}3104  {right}lexa{mark}3104" for left, right in ("AM", "LX")
    )


def may_move(machine):
    return machine.status.my_move and not machine.status.rolling


def pit_round(world, game):
    machines = world.start(game, 4, rules=CROSSOVER if game == "amulet" else {})
    for _ in range(400):
        world.expect(lambda: any(m.status.round or may_move(m) for m in machines))
        if not (mover := next(filter(may_move, machines), None)):
            break
        if isinstance(need := mover.status.need, Choice):
            option = max(need.options, key=lambda option: "sketch" in str(option))
            mover.do(partial(Peer.choose, action=option))
        else:
            mover.do(Peer.roll)
    world.expect(lambda: all(machine.status.round for machine in machines))
    view = machines[0].status.round
    by_seat = {machine.status.my_seats[0]: machine for machine in machines}
    drawer, guesser = by_seat[view.drawer], by_seat[view.guesser]
    begin(drawer)
    other = next(machine for machine in machines if machine not in (drawer, guesser))
    return drawer, guesser, other


@pytest.mark.parametrize("watching", [False, True])
async def test_a_third_player_or_a_watcher_guesses_along_in_private(world, watching):
    drawer, guesser, other = pit_round(world, "sticky-pit")
    machine = world.spectator() if watching else other
    world.run(2)
    async with at_machine(machine) as person:
        await person.see("Guess along ▸")
        await person.say("tower")
        await person.see("✗ tower")
        await person.say(WORD)
        await person.see("You got it!")
        assert has(person, r"✓ You in \d+ s")
        assert not guesser.status.round.guesses and not drawings(drawer)
        await person.press("t")
        await person.say(f"a {WORD}")
        await person.see("That gives the word away")


@pytest.mark.parametrize("game", ["sticky-pit", "amulet"])
async def test_the_drawer_of_a_pair_hears_who_got_it_along_and_accepts_a_guess(world, game):
    drawer, guesser, other = pit_round(world, game)
    async with at_machine(drawer) as person:
        guess(other, WORD)
        guess(guesser, "beacon")
        await person.wait(2)
        await person.see(f"{other.name} got it in")
        assert has(person, rf"✓ {other.name} in \d s")
        await person.press("+")
        await person.wait()
        await person.see("with “beacon” accepted")
        assert drawings(guesser)[0].record.won
