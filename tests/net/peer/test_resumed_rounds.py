"""A drawer that keeps a journal plays its round on after a crash."""

import shutil
from pathlib import Path

import pytest

from harness.simulation.moves import BOX, begin_round, drawings
from honor_core.chance import Stream
from honor_core.sketch.artist import draw
from honor_core.sketch.guessable import guessable_words
from honor_core.sketch.marks import Mark, Tool
from honor_net.peer.peer import Peer
from honor_net.peer.round_journal import Began, Event
from honor_net.storage.round_file import RoundFile

SAMPLE = Path(__file__).parents[2] / "samples" / "web" / "player.round"
LINE = Mark(Tool.LINE, ((0, 0), (40, 9)))


@pytest.fixture
def start(world, tmp_path):
    def start(*args, **terms):
        machines = world.start(*args, **terms)
        for machine in machines:
            machine.round_journal = RoundFile(tmp_path / f"{machine.name}.round", 0)
            machine.peer.keep_rounds_in(machine.round_journal)
        return machines

    return start


def restart(world, machine, seconds=3):
    machine.crash()
    world.run(seconds)
    machine.boot()
    world.expect(lambda: machine.peer.hindrance is None)


def begin_race(world, drawer):
    world.expect(lambda: drawer.status.round and drawer.status.round.offers)
    word = max(drawer.status.round.offers, key=guessable_words().__contains__)
    drawer.do(lambda peer: peer.pick_word(word))
    drawer.do(lambda peer: peer.draw(BOX))
    world.run(1)
    return word


def test_a_round_with_one_guesser_goes_on_with_its_clock_and_its_guesses(world, start):
    machines = start(people=3)
    drawer, guesser = begin_round(world, machines)
    (along,) = (each for each in machines if each not in (drawer, guesser))
    guesser.do(lambda peer: peer.guess("tower"))
    along.do(lambda peer: peer.guess("lighthouse"))
    world.run(2)
    drawer.do(Peer.done_drawing)
    before = drawer.status.round
    for _ in range(2):
        restart(world, drawer)
    after = drawer.status.round
    for part in ("key", "word", "marks", "guesses", "got_along", "done"):
        assert getattr(after, part) == getattr(before, part) and getattr(before, part), part
    assert after.deadline == pytest.approx(before.deadline)
    drawer.do(Peer.resume_drawing)
    drawer.do(lambda peer: peer.draw(LINE))
    world.expect(lambda: guesser.status.round.marks == (BOX, LINE))
    guesser.do(lambda peer: peer.guess("lighthouse"))
    world.expect(lambda: drawings(guesser))
    assert [guess.text for guess in drawings(guesser)[0].record.guesses] == ["tower", "lighthouse"]
    assert not drawer.round_journal.path.exists() and drawer.status.lost_round is None


def test_a_race_keeps_who_has_got_it_or_passed_and_what_bots_said(world, start):
    drawer, right, accepted, passing, last = start("doodle", 5, bots=["hard"])
    word = begin_race(world, drawer)
    for mark in draw("fish", Stream(1, "picture")):
        drawer.do(lambda peer, mark=mark: peer.draw(mark))
    accepted.do(lambda peer: peer.guess("qqq"))
    passing.do(Peer.give_up)
    world.expect(lambda: {guess.seat for guess in drawer.status.round.guesses} == {2, 5})
    right.do(lambda peer: peer.guess(word))
    world.run(1)
    drawer.do(lambda peer: peer.accept(next(g for g in peer.status().round.guesses if g.seat == 2)))
    before = drawer.status.round
    restart(world, drawer, 0)
    after = drawer.status.round
    assert len(before.got) == 2 and before.out == after.out == (3,)
    assert (after.got, after.guesses[: len(before.guesses)]) == (before.got, before.guesses)
    assert after.deadline == pytest.approx(before.deadline)
    last.do(lambda peer: peer.guess(word))
    world.expect(lambda: drawings(last))
    assert {1, 2, 4} <= dict(drawings(last)[0].result.times).keys()


def test_a_pause_costs_the_round_no_time(world, start):
    drawer, other = start("doodle", 2)
    word = begin_race(world, drawer)
    drawer.do(Peer.pause)
    world.expect(lambda: other.status.paused_by and drawer.status.paused_by)
    world.run(1)
    left = drawer.status.round.paused_left
    restart(world, drawer, 200)
    assert (drawer.status.round.word, drawer.status.round.marks) == (word, (BOX,))
    assert drawer.status.round.paused_left == pytest.approx(left)


def test_a_bot_goes_on_with_its_picture(world, start):
    host, guest = start("doodle", 2, bots=["easy"])
    for drawer, guesser in ((host, guest), (guest, host)):
        word = begin_race(world, drawer)
        guesser.do(lambda peer, word=word: peer.guess(word))
    world.expect(lambda: (view := guest.status.round) and view.drawer == 2 and view.marks)
    key, marks = guest.status.round.key, guest.status.round.marks
    restart(world, next(each for each in (host, guest) if each.key == guest.state.round.drawer))
    world.expect(lambda: len(guest.status.round.marks) > len(marks))
    assert guest.status.round.key == key and guest.status.round.marks[: len(marks)] == marks


@pytest.mark.parametrize("game", ["dash", "doodle"])
def test_a_drawer_who_comes_too_late_learns_that_the_round_is_lost(world, start, game):
    machines = start(game, 3)
    drawer = begin_round(world, machines)[0] if game == "dash" else machines[0]
    if game == "doodle":
        begin_race(world, drawer)
    key = drawer.status.round.key
    restart(world, drawer, 40)
    assert drawer.status.lost_round == key and not drawer.round_journal.path.exists()


def test_a_journal_that_may_lack_its_end_is_not_read(tmp_path):
    path, copy = tmp_path / "a.round", tmp_path / "b.round"
    header, *lines = SAMPLE.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join([header.replace(b"PATH", path.as_uri().encode()), *lines]))
    events = RoundFile(path, 1000).read()
    assert {type(event) for _, event in events} == set(Event.__args__)
    assert isinstance(events[0][1], Began) and events[0][1].secret["word"] == "cat"
    shutil.copy(path, copy)
    assert RoundFile(copy, 1000).read() == RoundFile(path, 2000).read() == []
    path.write_bytes(path.read_bytes()[:-5])
    assert RoundFile(path, 1000).read() == []
