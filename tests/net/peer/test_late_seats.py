"""Seats that are given up, and seats that a late arrival takes."""

from contextlib import closing

import pytest

from harness.simulation.moves import begin_round, forge, play_until, step, wire
from honor_core.game import Roll
from honor_net.errors import IllegalEntryError, NotNowError
from honor_net.log.referee import admit
from honor_net.peer.peer import Peer
from honor_net.plan import Pilot
from honor_net.status import Connection, Phase, Player
from honor_net.storage.save_file import SaveFile
from honor_net.storage.verify import verify
from honor_net.wire import versions
from honor_net.wire.entries import Admitted, Order, Resigned, Rolled
from honor_net.wire.messages import Admit, JoiningPlayer, Late, read_message
from tests.support.powers import arrive, everywhere, play_out, presences, seat_late


def rollers(machine):
    rolls = (node.entry.body for node in machine.peer._context.log.chain)
    return [
        {read_message(reveal).sender for reveal in body.reveals}
        for body in rolls
        if isinstance(body, Rolled)
    ]


def last(machine, kind):
    chain = machine.peer._context.log.chain
    return next(n.entry.body for n in reversed(chain) if isinstance(n.entry.body, kind))


def test_a_late_arrival_takes_a_bots_seat_and_shares_in_rolls_from_the_next(world):
    machines = ann, ben = world.start(people=2, bots=["easy"])
    play_until(world, machines, lambda state: isinstance(state.need, Roll))
    eve = arrive(world)
    assert eve.status.free_seats == (2,)
    earlier, connections = len(rollers(ann)), set()
    world.watchers.append(lambda *_: connections.add(eve.status.connection))
    seat_late(world, ann, eve, 2)
    assert connections == {Connection.ONLINE}
    assert (ben.status.names, ben.status.free_seats) == (("Ann", "Ben", "Eve"), ())
    assert ben.news == "Eve took over Easy's seat."
    play_out(world, [ann, ben, eve])
    assert [eve.key in keys for keys in rollers(ann)[earlier : earlier + 2]] == [False, True]


def test_a_newcomers_name_and_piece_give_way_to_those_at_the_table(world):
    ann, _ = world.start(people=2, bots=["easy", "easy"])
    before = ann.status.seats
    seat_late(world, ann, arrive(world), 2, Player("easy 2", before[3].piece))
    assert ann.status.names == ("Ann", "Ben", "easy 2 2", "Easy 2")
    assert [seat.piece for seat in ann.status.seats] == [seat.piece for seat in before]


def test_it_takes_both_the_request_and_the_hosts_word(world):
    ann, ben = world.start(people=2, bots=["easy"])
    eve, fay = arrive(world), arrive(world, "Fay")
    eve.do(lambda peer: peer.ask_for_late_seat(2, Player("Eve")))
    ann.do(lambda peer: peer.admit(fay.key, 2))
    with pytest.raises(NotNowError, match="Only the host"):
        ben.do(lambda peer: peer.admit(eve.key, 2))
    with pytest.raises(NotNowError, match="not free"):
        fay.do(lambda peer: peer.ask_for_late_seat(1, Player("Fay")))
    world.inject(wire(ben, Admit(2, 0, eve.key)))
    world.run(40)
    eve.do(lambda peer: peer.ask_for_late_seat(None))
    ann.do(lambda peer: peer.admit(eve.key, 2))
    world.run(40)
    assert (ann.status.free_seats, ann.disk.version, ann.news) == ((2,), 1, "")


def test_of_two_people_after_one_seat_on_two_sides_of_a_split_one_gets_it(world):
    ann, ben, cat = world.start(bots=["easy"])
    eve, fay = arrive(world), arrive(world, "Fay")
    ben.side = cat.side = fay.side = 1
    seat_late(world, ann, eve, 3)
    world.run(40)
    fay.do(lambda peer: peer.ask_for_late_seat(3, Player("Fay")))
    for _ in range(2):
        fay.do(lambda peer: peer.receive(wire(ann, Admit(3, 0, fay.key))))
        for machine in (ben, cat):
            machine.do(lambda peer: peer.receive(wire(ann, Admit(3, 0, fay.key))))
        world.run(3)
    assert (eve.status.my_seats, fay.status.my_seats) == ((3,), (3,))
    ben.side = cat.side = fay.side = 0
    play_out(world, world.machines)
    assert sorted([eve.status.my_seats, fay.status.my_seats]) == [(), (3,)]


def test_a_newcomer_must_have_the_tables_features(world):
    ann, _ = world.start(people=2, bots=["easy"])
    eve = arrive(world)
    ann.do(lambda peer: peer.enable(versions.LATE_SEAT))
    late = Late(2, 0, ann.state.epoch, JoiningPlayer("Eve"), bytes(32), (versions.PAUSE,))
    entry = forge(ann, Admitted(wire(eve, late), Order(wire(ann, Admit(2, 0, eve.key)))))
    with pytest.raises(IllegalEntryError, match="lacks a feature"):
        admit(ann.peer._context.log.tip, entry)


@pytest.mark.parametrize("who", [0, 1], ids=["the steward", "a guest"])
def test_someone_who_gives_up_their_seat_goes_on_as_a_spectator(world, who):
    machines = world.start(bots=["medium"])
    leaver, other = machines[who], machines[2]
    leaver.do(Peer.give_up_seat)
    world.expect(lambda: not leaver.peer.seated, within=1)
    assert other.news == f"{leaver.name} gave up their seat. A bot plays on as Medium 2."
    assert (other.status.free_seats, presences(other)[who]) == ((who, 3), "bot")
    assert (leaver.status.phase, leaver.status.problem) == (Phase.PLAYING, None)
    with pytest.raises(NotNowError, match="no seat to give up"):
        leaver.do(Peer.give_up_seat)
    play_out(world, machines)
    assert leaver.key not in rollers(other)[-1]


def test_the_last_person_to_give_up_still_plays_the_bots(world):
    machines = world.start(people=2)
    for machine in machines:
        machine.do(Peer.give_up_seat)
    world.expect(world.agreed, within=3000)
    assert presences(machines[0]) == ["bot", "bot"]


def test_a_late_arrival_relieves_the_last_person(world):
    (ann,) = world.start(people=1, bots=["easy"], pilot=Pilot(pace=5))
    ann.do(Peer.give_up_seat)
    eve = arrive(world)
    seat_late(world, ann, eve, 0)
    world.expect(lambda: not ann.peer.seated, within=3)
    ann.crash()
    play_out(world, [eve])


def test_someone_can_sit_again_and_their_old_requests_count_no_more(world):
    machines = ann, ben, _ = world.start()
    for _ in range(2):
        ben.do(Peer.give_up_seat)
        world.run(100)
        assert not ben.peer.seated
        seat_late(world, ann, ben, 1)
        world.run(40)
        assert presences(ann) == ["here"] * 3
    with pytest.raises(IllegalEntryError, match="has not given up"):
        admit(ann.peer._context.log.tip, forge(ann, last(ann, Resigned)))
    with pytest.raises(IllegalEntryError, match="no longer stands"):
        admit(ann.peer._context.log.tip, forge(ann, last(ann, Admitted)))
    step(world, machines)


def test_a_lone_players_restored_save_is_no_cheat_to_someone_who_sat_down_since(world, tmp_path):
    (ann,) = world.start(people=1, bots=["easy"])
    backup, eve = ann.backup(), arrive(world)
    seat_late(world, ann, eve, 1)
    ann.crash()
    ann.restore(backup)
    ann.side = 1
    ann.boot()
    world.run(1)
    ann.do(Peer.roll)
    world.run(1)
    ann.side = 0
    play_out(world, [ann, eve])
    assert "cheated" not in ann.news + eve.news
    with closing(SaveFile.create(tmp_path / "ann.honor")) as save:
        for entry in ann.disk.entries:
            save.append(entry, sync=False)
    assert verify(save.path).sound


def test_an_absent_players_seat_is_never_free(world):
    ann, _, cat = world.start()
    cat.crash()
    world.run(300)
    assert (presences(ann)[2], ann.status.free_seats) == ("away", ())


def test_a_round_restarts_only_if_one_of_its_seats_changes_hands(world):
    machines = world.start(people=4)
    drawer, guesser = begin_round(world, machines)
    other = next(m for m in machines[1:] if m not in (drawer, guesser))
    key, seat = drawer.status.round.key, other.status.my_seats[0]
    other.do(Peer.give_up_seat)
    world.run(1)
    seat_late(world, machines[0], arrive(world), seat)
    assert drawer.status.round.key == key
    guesser.do(Peer.give_up_seat)
    everywhere(world, machines, lambda status: status.round.key != key)
    assert drawer.news.endswith("The drawing starts afresh.")


def test_someone_who_slept_learns_the_log_from_a_player_whom_they_never_met(world):
    ann, ben = world.start(people=2, bots=["easy"])
    ben.asleep = True
    world.run(40)
    eve = arrive(world)
    seat_late(world, ann, eve, 2)
    ann.do(Peer.give_up_seat)
    world.run(2)
    ann.crash()
    ben.asleep = False
    ben.do()
    world.expect(lambda: presences(eve) == presences(ben) == ["bot", "here", "here"], within=10)
