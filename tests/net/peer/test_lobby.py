"""Seats, names, chat and spectators."""

import pytest

from harness.simulation.moves import step
from honor_net.errors import NotNowError
from honor_net.peer.peer import Peer
from honor_net.status import Phase, Player
from honor_net.wire.messages import Join, read_message


def lobby(world, seats=("you", "open", "open"), game="dash", **terms):
    host = world.add("Ann")
    world.host(host, game, seats, **terms)
    world.expect(lambda: host.peer.hindrance is None)
    return host


def guest(world, name):
    machine = world.add(name)
    world.join(machine)
    return machine


def test_people_appear_as_they_join_and_no_two_share_a_name_or_a_piece(world):
    host = lobby(world, ("you", "open", "easy", "easy"), "sticky-pit")
    ben = guest(world, "Ben")
    ben.do(lambda peer: peer.introduce([Player("ANN", piece=0, answer=7)]))
    world.run(1)
    assert host.status.names == ("Ann", "ANN 2", "Easy", "Easy 2")
    assert sorted(seat.piece for seat in host.status.seats) == [0, 1, 2, 3]
    assert [seat.answer for seat in host.status.seats] == [None, 7, None, None]
    ben.do(lambda peer: peer.introduce([Player("Ben", piece=3)]))
    world.run(1)
    assert [seat.piece for seat in ben.status.seats] == [0, 3, 2, 1]


def test_quick_changes_of_mind_end_with_the_last(world):
    host = lobby(world)
    ben = guest(world, "Ben")
    for piece in (2, 3, 2, 1, 3):
        ben.do(lambda peer, piece=piece: peer.introduce([Player("Ben", piece)]))
    world.run(5)
    assert host.status.seats[1].piece == 3


def test_a_name_with_escape_codes_is_made_harmless(world):
    host = lobby(world)
    guest(world, "\x1b[2J[/x]\u202e\n")
    assert host.status.names[1] == "[2J[/x]"


def test_the_game_starts_only_when_every_seat_is_filled(world):
    host = lobby(world)
    ben = guest(world, "Ben")
    with pytest.raises(NotNowError, match="Every seat must be filled"):
        host.do(Peer.start)
    with pytest.raises(NotNowError, match="Only the host"):
        ben.do(lambda peer: peer.fill(2, "easy"))
    with pytest.raises(NotNowError, match="no person in it"):
        host.do(lambda peer: peer.fill(1, "easy"))
    host.do(lambda peer: peer.fill(2, "hard"))
    host.do(Peer.start)
    world.expect(lambda: ben.status.phase == Phase.PLAYING)
    assert ben.status.names == ("Ann", "Ben", "Hard")


def test_a_removed_guest_is_told_and_cannot_sit_again(world):
    host = lobby(world)
    ben = guest(world, "Ben")
    host.do(lambda peer: peer.remove(1))
    world.run(20)
    assert ben.status.phase == Phase.CLOSED
    assert "removed you" in ben.status.problem
    assert host.status.names == ("Ann", "", "")


def test_a_guest_who_leaves_frees_the_seat_and_a_replayed_request_does_not_fill_it(world):
    host = lobby(world)
    ben, sent = world.add("Ben"), []
    ben.tamper = lambda raw: sent.append(raw) or [raw]
    world.join(ben)
    ben.quit()
    world.run(2)
    world.inject(next(raw for raw in sent if isinstance(read_message(raw).body, Join)))
    world.run(2)
    assert host.status.names == ("Ann", "", "")


def test_a_guest_dropped_for_silence_sits_down_again_when_the_network_returns(world):
    host = lobby(world)
    ben = guest(world, "Ben")
    ben.link(False)
    world.expect(lambda: host.status.names[1] == "")
    ben.link(True)
    world.expect(lambda: host.status.names[1] == "Ben", within=10)


def test_two_people_who_race_for_the_last_seat(world):
    host = lobby(world, ("you", "open"))
    racers = [world.add("Ben"), world.add("Cat")]
    for racer in racers:
        racer.boot()
    world.expect(lambda: all(racer.peer.search.caught_up for racer in racers))
    for racer in racers:
        racer.do(lambda peer, name=racer.name: peer.introduce([Player(name)]))
    world.run(3)
    assert host.status.names == ("Ann", "Ben")
    assert "full" in racers[1].status.problem


def test_guests_are_told_when_the_host_closes_the_lobby(world):
    host = lobby(world)
    ben = guest(world, "Ben")
    host.quit()
    world.expect(lambda: ben.status.phase == Phase.CLOSED, within=1)
    assert "host closed the table" in ben.status.problem


def test_a_long_word_list_reaches_every_player(world):
    words = tuple(f"word number {n}" for n in range(20_000))
    lobby(world, words=words)
    assert guest(world, "Ben").state.words == words


def test_a_late_spectator_catches_up_from_any_player_and_is_counted(world):
    ann, ben, cat = machines = world.start()
    for _ in range(4):
        step(world, machines, "rest")
    ann.crash()
    eve = world.spectator()
    world.expect(lambda: eve.peer.search.caught_up, within=1)
    assert eve.state.state_hash == ben.state.state_hash
    world.run(3)
    assert eve.status.my_seats == ()
    assert cat.status.watchers == eve.status.watchers == 1
    eve.crash()
    world.run(30)
    assert cat.status.watchers == 0


def test_chat_arrives_once_on_a_lossy_network_and_a_spectator_cannot_pass_for_a_player(world):
    ann, ben = world.start(people=2)
    impostor = world.add("Eve", watching=True)
    impostor.name = "Ann"
    impostor.boot()
    world.expect(lambda: impostor.peer.search.caught_up)
    ben.deaf, world.duplication = True, 1.0
    ann.do(lambda peer: peer.chat("mind \x1b[31mthe bus"))
    world.run(1)
    ben.deaf = False
    world.run(10)
    impostor.do(lambda peer: peer.chat("I give up"))
    world.run(10)
    assert ben.chat == ann.chat == [("Ann", "mind [31mthe bus"), ("Ann (watching)", "I give up")]


def test_chat_has_limits_of_length_and_rate(world):
    ann, _ = world.start(people=2)
    with pytest.raises(NotNowError, match="200 characters"):
        ann.do(lambda peer: peer.chat("a" * 201))
    with pytest.raises(NotNowError, match="Not so fast"):
        for _ in range(20):
            ann.do(lambda peer: peer.chat("hi"))
