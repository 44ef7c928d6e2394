"""Pictionary between peers."""

import gc
from itertools import pairwise
from types import FunctionType, ModuleType

import pytest
from msgspec import UNSET
from msgspec.structs import replace

from harness.simulation.moves import BOX, begin_round, drawings, play_until, settle, wire
from honor_core.game import LEVELS, Sketch
from honor_core.sketch.canvas import Canvas
from honor_core.sketch.marks import MAX_POINTS, Mark, Tool
from honor_core.sketch.record import Ending, Verdict
from honor_core.sketch.vocabulary import known_words
from honor_net.errors import NotNowError
from honor_net.plan import Pilot
from honor_net.wire.messages import Beat, Sealed, TimeUp, Try, read_message
from honor_net.wire.sealed import seal_text
from honor_net.wire.signing import Identity


def sketching(state):
    return isinstance(state.need, Sketch)


def record_of(world, machines):
    world.expect(lambda: all(map(drawings, machines)))
    (record,) = {drawings(machine)[0].record for machine in machines}
    return record


def test_everyone_sees_guesses_as_they_come_and_the_word_afterwards(world):
    machines = world.start()
    drawer, guesser = begin_round(world, machines)
    for text in ("tower", "lighthouze"):
        guesser.do(lambda peer, text=text: peer.guess(text))
    world.run(1)
    for machine in machines:
        view = machine.status.round
        assert [guess.verdict for guess in view.guesses] == [Verdict.WRONG, Verdict.CLOSE]
        assert view.word == ("lighthouse" if machine is drawer else None)
    guesser.do(lambda peer: peer.guess("The Light-Houses!"))
    record = record_of(world, machines)
    assert (record.word, record.ending, record.marks) == ("lighthouse", Ending.GUESSED, (BOX,))


def reachable_text(root):
    seen, stack = set(), [root]
    while stack:
        item = stack.pop()
        if id(item) in seen or isinstance(item, type | ModuleType | FunctionType):
            continue
        seen.add(id(item))
        if isinstance(item, str | bytes):
            yield item.encode() if isinstance(item, str) else item
        stack += gc.get_referents(item)


def test_the_word_is_in_no_message_and_at_no_other_peer_until_the_round_ends(world):
    machines = world.start()
    sent = []
    world.watchers.append(lambda machine, out: sent.extend(payload for _, payload in out))
    drawer, _ = begin_round(world, machines, word="marzipan")
    eve = world.spectator()
    world.run(80)
    assert eve.status.round.hint.count("_") == 6
    assert not any(b"marzipan" in payload for payload in sent)
    for machine in world.machines:
        knows = any(b"marzipan" in text for text in reachable_text(machine.peer))
        assert knows == (machine is drawer)
        assert not any(b"marzipan" in entry for entry in machine.disk.entries)
    world.run(15)
    assert any(b"marzipan" in payload for payload in sent)


def test_a_bot_on_the_drawers_own_machine_is_given_no_way_to_the_word(world):
    host = world.add("Ann")
    world.host(host, "dash", ("easy", "you"), seed=7)
    world.seat([host])
    for _ in range(100):
        world.expect(lambda: host.status.my_move or host.status.round)
        if host.status.round and host.status.round.drawing:
            break
        need = host.state.need
        host.do(lambda p, n=need: p.choose("rest") if hasattr(n, "options") else p.roll())
    with pytest.raises(NotNowError, match="Bots don't know"):
        host.do(lambda peer: peer.pick_word("marzipan"))
    host.do(lambda peer: peer.pick_word("Bikes"))
    host.do(lambda peer: peer.draw(BOX))
    world.run(10)
    guessing = host.peer._parts.rounds._guessing
    assert host.status.round.word == "bicycle"
    for given in (guessing._bot, guessing._live):
        assert not any(b"bicycle" in text for text in reachable_text(given))


def test_three_peers_and_a_late_spectator_have_one_picture_despite_loss_and_reordering(world):
    machines = world.start()
    drawer, _ = begin_round(world, machines)
    world.loss, world.duplication, world.jitter = 0.3, 0.2, 0.8
    marks = [
        Mark(Tool.FILL, ((10, 10),), colour=3),
        Mark(Tool.PEN, ((0, 0), (9, 30)), colour=2, width=2),
        Mark(Tool.MORE, ((500, -500),)),
        Mark(Tool.UNDO),
        Mark(Tool.ELLIPSE, ((20, 2), (50, 30)), colour=6),
        Mark(Tool.CLEAR),
        Mark(Tool.UNDO),
        Mark(Tool.FILL, ((40, 15),), colour=8),
        Mark(Tool.UNDO),
        Mark(Tool.REDO),
    ]
    for mark in marks:
        drawer.do(lambda peer, mark=mark: peer.draw(mark))
        world.run(0.1)
    eve = world.spectator()
    world.expect(lambda: eve.peer.search.caught_up, within=30)
    world.expect(lambda: all(len(m.status.round.marks) == 11 for m in world.machines), within=30)
    (pixels,) = {bytes(Canvas(m.status.round.marks).pixels) for m in world.machines}
    assert set(pixels) == {0, 1, 3, 6, 8}


@pytest.mark.parametrize(("early", "ending"), [(0.011, Ending.GUESSED), (0.009, Ending.TIME)])
def test_a_guess_at_the_last_instant_is_judged_alike_with_clocks_hours_apart(world, early, ending):
    machines = [world.add(name) for name in ("Ann", "Ben", "Cat")]
    for machine, hours in zip(machines, (0, 7, -5), strict=True):
        machine.clock_offset = 3600 * hours
    world.host(machines[0], "dash", ("you", "open", "open"))
    world.seat(machines)
    drawer, guesser = begin_round(world, machines)
    left = [machine.status.round.deadline - machine.now for machine in machines]
    assert max(left) - min(left) < 0.05
    # A message takes 0.010 s.
    world.run(drawer.status.round.deadline - drawer.now - early)
    guesser.do(lambda peer: peer.guess("lighthouse"))
    assert record_of(world, machines).ending == ending


def test_neither_the_timer_nor_a_guess_of_one_round_ends_a_later_one(world):
    machines = world.start(rules={"timer": 30})
    _, guesser = begin_round(world, machines)
    stale = wire(guesser, Try(guesser.state.round.key, "lighthouse"))
    world.run(20)
    guesser.do(lambda peer: peer.give_up())
    assert record_of(world, machines).ending == Ending.GAVE_UP
    began = world.now
    begin_round(world, machines)
    assert world.now - began < 10
    world.inject(stale)
    world.run(29)
    assert len(drawings(guesser)) == 1
    world.run(2)
    assert drawings(guesser)[1].record.ending == Ending.TIME


@pytest.mark.parametrize(
    ("clear_at", "say_done", "ends_at"), [(0, False, 45), (50, False, 90), (5, True, 5)]
)
def test_a_blank_canvas_counts_as_a_right_guess(world, clear_at, say_done, ends_at):
    machines = world.start()
    drawer, _ = begin_round(world, machines)
    world.run(clear_at)
    drawer.do(lambda peer: peer.draw(Mark(Tool.CLEAR)))
    drawer.do(lambda peer: peer.draw(Mark(Tool.LINE, ((0, 0), (18, 0)))))
    if say_done:
        drawer.do(lambda peer: peer.done_drawing())
    record = record_of(world, machines)
    assert (record.ending, record.won) == (Ending.BLANK, True)
    assert record.seconds == pytest.approx(ends_at, abs=0.2)


def test_hints_show_the_length_and_then_two_letters_or_nothing_when_off(world):
    machines = world.start()
    _, guesser = begin_round(world, machines)
    hidden = []
    for seconds in (44, 2, 21, 1):
        world.run(seconds)
        hidden.append(guesser.status.round.hint.count("_"))
    assert hidden == [10, 9, 9, 8]
    quiet = type(world)(seed=1)
    _, guesser = begin_round(quiet, quiet.start(rules={"hints": "off"}))
    quiet.run(80)
    assert guesser.status.round.hint == ""


def test_a_round_starts_afresh_when_its_drawer_comes_back_from_a_crash(world):
    machines = world.start()
    drawer, guesser = begin_round(world, machines)
    drawer.crash()
    world.run(3)
    drawer.boot()
    world.expect(lambda: not guesser.status.round.started, within=5)
    assert "The drawing starts afresh." in guesser.news
    settle(world, machines)
    begin_round(world, machines, word="anchor")


def test_a_guesser_back_from_a_crash_gets_the_picture_and_the_guesses_so_far(world):
    machines = world.start()
    _, guesser = begin_round(world, machines)
    guesser.do(lambda peer: peer.guess("tower"))
    world.run(1)
    guesser.crash()
    guesser.boot()
    world.expect(lambda: guesser.status.round and guesser.status.round.guesses, within=5)
    assert guesser.status.round.marks == (BOX,)
    guesser.do(lambda peer: peer.guess("lighthouse"))
    assert record_of(world, machines).won


def test_time_lost_to_a_dropped_connection_is_not_a_lost_round(world):
    machines = world.start(rules={"timer": 30})
    drawer, guesser = begin_round(world, machines)
    world.run(10)
    guesser.link(False)
    world.run(25)
    guesser.link(True)
    world.expect(lambda: not guesser.status.round.started, within=5)
    assert not drawings(drawer)


@pytest.mark.parametrize("fault", ["link", "mute"])
@pytest.mark.parametrize(("cut_at", "back_at"), [(22, 31), (22, 38), (28, 30.5)])
def test_a_right_guess_that_the_network_lost_is_not_a_miss(world, fault, cut_at, back_at):
    machines = world.start(rules={"timer": 30})
    drawer, guesser = begin_round(world, machines)

    def connect(up):
        guesser.link(up) if fault == "link" else setattr(guesser, "mute", not up)

    world.after(cut_at, lambda: connect(False))
    world.after(cut_at + 1, lambda: guesser.do(lambda peer: peer.guess("lighthouse")))
    world.after(back_at, lambda: connect(True))
    world.expect(lambda: "starts afresh" in guesser.news or drawings(drawer), within=45)
    assert not drawings(drawer)


def test_a_wrong_guess_that_the_network_lost_is_still_a_miss(world):
    machines = world.start(rules={"timer": 30})
    _, guesser = begin_round(world, machines)
    world.run(28)
    guesser.mute = True
    guesser.do(lambda peer: peer.guess("tower"))
    world.run(3)
    guesser.mute = False
    assert record_of(world, machines).ending == Ending.TIME


@pytest.mark.parametrize(("text", "missed"), [("tower", True), ("lighthouse", False)])
def test_a_guesser_with_release_1_0_is_heard_out_by_heartbeats(world, text, missed):
    machines = world.start(rules={"timer": 30})
    drawer, guesser = begin_round(world, machines)

    def as_1_0(raw):
        body = read_message(raw).body
        if isinstance(body, Beat):
            return [wire(guesser, replace(body, answers=UNSET))]
        return [] if isinstance(body, TimeUp) else [raw]

    guesser.tamper = as_1_0
    world.run(28)
    guesser.mute = True
    guesser.do(lambda peer: peer.guess(text))
    world.run(2.2)
    guesser.mute = False
    world.expect(lambda: "starts afresh" in guesser.news or drawings(drawer), within=10)
    assert bool(drawings(drawer)) == missed


def test_a_tables_own_words_are_offered_once_each_until_they_run_out(world):
    words = tuple(f"word {letter}" for letter in "abcdef")
    machines = world.start("dash", people=4, words=words)
    offered = []
    for _ in range(3):
        drawer = play_until(world, machines, sketching)
        offered.append(drawer.status.round.offers)
        _, guesser = begin_round(world, machines, word=offered[-1][0])
        guesser.do(lambda peer: peer.give_up())
        world.expect(lambda: all(len(drawings(m)) == len(offered) for m in machines))
    assert sorted(offered[0] + offered[1]) == list(words)
    assert len(set(offered[2]) & set(words)) == 3


def test_pictures_and_guesses_have_limits(world):
    machines = world.start()
    drawer, guesser = begin_round(world, machines)
    stroke = Mark(Tool.PEN, tuple((n % 56, n % 36) for n in range(MAX_POINTS - 2)))
    drawer.do(lambda peer: peer.draw(stroke))
    with pytest.raises(NotNowError, match="picture is full"):
        drawer.do(lambda peer: peer.draw(BOX))
    with pytest.raises(NotNowError, match="40 characters"):
        guesser.do(lambda peer: peer.guess("a" * 41))
    with pytest.raises(NotNowError, match="Not so fast"):
        for n in range(20):
            guesser.do(lambda peer, n=n: peer.guess(f"guess {n}"))
    with pytest.raises(NotNowError, match="200 guesses"):
        for n in range(200):
            world.run(0.4)
            guesser.do(lambda peer, n=n: peer.guess("\U0001f600" * 37 + str(n)))
    assert len(record_of(world, machines).guesses) == 200


def test_a_round_between_bots_on_two_machines_takes_at_most_ten_pauses(world):
    machines = world.start("sticky-pit", people=4, pilot=Pilot("easy", 0.5), seed=2)
    ann = machines[0]
    for _ in range(5):
        world.expect(lambda: sketching(ann.state), within=500)
        began, rounds = world.now, len(drawings(ann))
        world.expect(lambda rounds=rounds: len(drawings(ann)) > rounds)
        assert world.now - began <= 10 * 0.5
    words = [drawing.record.word for drawing in drawings(ann)]
    assert len(set(words)) == 5 and set(words) <= set(known_words())


def test_bots_ask_a_person_to_draw_but_never_twice_running(world):
    host = world.add("Ann", Pilot("easy", 0))
    world.host(host, "sticky-pit", ("you", "easy", "easy", "easy"), seed=4)
    world.seat([host])
    world.expect(lambda: world.agreed(), within=2000)
    asked = [drawing.drawer == 0 for drawing in drawings(host) if drawing.guesser != 0]
    assert sum(asked) >= 3
    assert not any(a and b for a, b in pairwise(asked))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", ["amulet", "sticky-pit"])
def test_every_bot_keeps_to_the_options_that_spare_people_from_drawing(world, game, level):
    rules = {"sketch": "on", "amulets": 3} if game == "amulet" else {"goal": "diamond"}
    bots = [level] * (1 if game == "amulet" else 2)
    machines = world.start(game, 2, bots, Pilot("easy", 0), rules=rules, seed=7)
    world.expect(world.agreed, within=3000)
    assert drawings(machines[0])


def test_dropped_guesses_are_logged_with_the_reason_and_without_their_text(world, caplog):
    machines = world.start()
    drawer, guesser = begin_round(world, machines)
    other = next(machine for machine in machines if machine not in (drawer, guesser))
    key = drawer.state.round.key
    sent = [(other, Try(key, "lighthouse")), (guesser, Try(bytes(len(key)), "lighthouse"))]
    sent += [(guesser, Try(key, f"tower {number}")) for number in (0, *range(40))]
    with caplog.at_level("INFO", "honor_net.peer.sketch"):
        for machine, body in sent:
            machine.do(lambda peer, body=body: peer._context.send(body))
        world.run(1)
    for reason in ("not the guesser", "not for the open round", "already answered", "rate limit"):
        assert reason in caplog.text
    assert "lighthouse" not in caplog.text and "tower" not in caplog.text


def test_the_drawer_can_accept_a_refused_guess_and_the_log_says_so(world):
    machines = world.start()
    drawer, guesser = begin_round(world, machines)
    for text in ("beacon", "tower"):
        guesser.do(lambda peer, text=text: peer.guess(text))
    world.run(1)
    drawer.do(lambda peer: peer.accept(drawer.status.round.acceptable[0]))
    record = record_of(world, machines)
    assert record.guessed and [guess.accepted for guess in record.guesses] == [True, False]
    assert guesser.status.features == {"accept"}


def test_no_guess_can_be_accepted_while_a_seated_machine_lacks_that(world, monkeypatch):
    monkeypatch.setattr("honor_net.peer.lobby.supported", lambda game: None)
    drawer, guesser = begin_round(world, world.start())
    guesser.do(lambda peer: peer.guess("beacon"))
    world.run(1)
    assert not drawer.status.round.acceptable
    with pytest.raises(NotNowError, match="must upgrade"):
        drawer.do(lambda peer: peer.accept(drawer.status.round.guesses[0]))


def test_chat_with_the_word_in_it_reaches_the_guesser_only_after_the_round(world):
    machines = world.start()
    drawer, guesser = begin_round(world, machines)
    (other,) = set(machines) - {drawer, guesser}
    other.do(lambda peer: peer.chat("it is a lighthouse"))
    world.run(5)
    assert drawer.chat == other.chat != guesser.chat == []
    guesser.do(lambda peer: peer.give_up())
    world.run(5)
    assert drawer.chat == other.chat == guesser.chat


def test_others_and_watchers_guess_along_in_private_and_change_nothing(world):
    machines = world.start()
    eve = world.spectator()
    drawer, guesser = begin_round(world, machines)
    (other,) = set(machines) - {drawer, guesser}
    world.run(12)
    traffic = []
    world.watchers.append(lambda _, sent: traffic.extend(payload for _, payload in sent))
    for machine, text in ((other, "tower"), (other, "lighthouze"), (eve, "lighthouse")):
        machine.do(lambda peer, text=text: peer.guess(text))
    world.run(2)
    assert [g.verdict for g in other.status.round.side_guesses] == [Verdict.WRONG, Verdict.CLOSE]
    assert not any(text in payload for payload in traffic for text in (b"tower", b"lighthou"))
    for machine in (*machines, eve):
        view = machine.status.round
        assert view.guessing_along == (machine in (other, eve)) and not view.guesses
        assert [(each.seat, each.points) for each in view.got_along] == [(None, 161)]
        assert machine.news.count("Eve (watching) got it in 12 s.") == 1
    assert record_of(world, machines).ending is Ending.TIME


def test_nobody_guesses_along_while_release_1_0_draws(world, monkeypatch):
    for module in ("lobby", "new_table"):
        monkeypatch.setattr(f"honor_net.peer.{module}.supported", lambda game: None)
    machines = world.start()
    (other,) = set(machines) - set(begin_round(world, machines))
    assert not other.status.round.guessing_along
    with pytest.raises(NotNowError, match="not guessing"):
        other.do(lambda peer: peer.guess("tower"))


def test_a_flooding_watcher_crowds_out_no_other_side_guesser(world):
    machines = world.start()
    eve = world.spectator()
    drawer, guesser = begin_round(world, machines)
    (other,) = set(machines) - {drawer, guesser}
    world.expect(lambda: eve.peer.has_log and eve.state.round)
    flooder, key = Identity(bytes(32)), drawer.state.round.key
    for text in (*(f"flood {number}" for number in range(320)), "lighthouse"):
        box = seal_text(key, flooder.key, drawer.key, bytes(16), text, chat=False)
        payload = wire(drawer, Sealed(key, (box,)), flooder)
        drawer.do(lambda peer, payload=payload: peer.receive(payload))
    for machine in (eve, other):
        machine.do(lambda peer: peer.guess("lighthouse"))
    world.run(0.5)
    got = {each.name for each in guesser.status.round.got_along}
    assert got == {"Eve (watching)", other.name}
