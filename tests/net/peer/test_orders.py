"""The host's orders to end the game and to remove a player, and who counts as the host."""

import pytest

from harness.simulation.moves import begin_round, forge, logged, on_turn, wire
from harness.simulation.world import Room
from honor_net.errors import IllegalEntryError, NotNowError
from honor_net.log.orders import order_hash
from honor_net.log.referee import admit
from honor_net.news import Why
from honor_net.peer import lobby
from honor_net.peer.peer import Peer
from honor_net.status import Phase, Player
from honor_net.wire import versions
from honor_net.wire.entries import Away, Ended, Gone, Order
from honor_net.wire.messages import End, Endorse, Expel, Vote
from tests.support.powers import arrive, everywhere, in_a_room, play_out, presences, seat_late


def expel(host, target):
    host.do(lambda peer: peer.expel(target.key))


def ended(status):
    return (status.phase, status.ended_early) == (Phase.OVER, True)


@pytest.mark.parametrize("when", ["a move", "a round", "a pause"])
def test_the_host_ends_the_game_with_no_winner(world, when):
    machines = ann, ben, _ = world.start()
    if when == "a round":
        begin_round(world, machines)
    if when == "a pause":
        ben.do(Peer.pause)
        world.run(1)
    with pytest.raises(NotNowError, match="Only the host"):
        ben.do(Peer.end_game)
    ann.do(Peer.end_game)
    everywhere(world, machines, ended)
    status = ben.status
    assert (status.need, status.round, status.paused_by, status.my_move) == (
        None,
        None,
        None,
        False,
    )
    assert (ben.state.playing, ben.state.winner, ben.steps[-1].over) == (False, None, True)
    assert ben.news.endswith("The host ended the game. Nobody wins.")
    for action in (Peer.roll, Peer.pause, Peer.end_game):
        with pytest.raises(NotNowError, match=r"ended the game|is over"):
            ann.do(action)


def test_an_end_that_a_rewind_takes_back_is_logged_again(world):
    machines = ann, ben, _ = world.start()
    ann.side = 1
    ann.do(Peer.end_game)
    world.run(40)
    assert (ended(ann.status), ended(ben.status)) == (True, False)
    ann.side = 0
    everywhere(world, machines, ended, within=10)


def test_a_new_host_with_no_seat_gives_orders_and_the_old_one_no_longer_can(world):
    machines = ann, ben, cat = world.start()
    eve = arrive(world)
    in_a_room([*machines, eve], eve)
    world.inject(wire(ann, End()))
    world.run(40)
    assert ben.disk.version == 1
    ann.quit()
    expel(eve, cat)
    world.expect(lambda: presences(ben)[2] == "removed", within=3)
    assert ben.state.moderator == eve.key
    eve.do(Peer.end_game)
    everywhere(world, [ben, eve], ended)


def test_a_player_who_is_in_no_room_logs_an_order_that_the_others_endorse(world):
    machines = ann, ben, cat = world.start()
    in_a_room([ben, cat], ben)
    assert on_turn(machines) is ann
    ben.do(Peer.end_game)
    everywhere(world, machines, ended, within=5)
    assert ann.peer.tip.author == ann.key


def test_orders_from_anyone_else_change_nothing(world):
    ann, ben, cat = world.start()
    ann.do(lambda peer: peer.enable(versions.END))
    tip, eve = ann.peer.tip, arrive(world)
    for sender in (ben, eve):
        for body in (End(), Expel(cat.key)):
            order = wire(sender, body)
            for payload in (wire(sender, Endorse(order_hash(order))), order):
                world.inject(payload)
    world.run(70)
    assert {m.peer.tip for m in world.machines} == {tip}
    order = wire(ben, End())
    own = wire(ben, Endorse(order_hash(order)))
    other = wire(cat, Endorse(order_hash(wire(ben, Expel(ann.key)))))
    with pytest.raises(IllegalEntryError, match="not the host's"):
        admit(ann.peer._context.log.tip, forge(ann, Ended(Order(order, (own, own, other)))))


@pytest.mark.parametrize("people", [2, 3])
@pytest.mark.parametrize("hears", [True, False], ids=["hears it", "is cut off"])
def test_the_author_and_old_host_is_removed_at_once(world, people, hears):
    machines = ann, ben, *others = world.start(people=people)
    in_a_room(machines, ben)
    assert on_turn(machines) is ann
    ann.side = int(not hears)
    expel(ben, ann)
    everywhere(world, [ben, *others], lambda status: status.free_seats == (0,), within=1)
    assert ben.news == "Ann was removed by the host. A bot has the seat."
    assert (presences(ben)[0], ben.status.names[0], ben.disk.version) == ("removed", "Ann", 2)
    ann.side = 0
    play_out(world, machines)
    assert ann.status.my_seats == ()


def test_someone_who_is_already_away_is_removed_and_cannot_come_back(world):
    ann, ben, cat = world.start()
    cat.crash()
    world.run(40)
    expel(ann, cat)
    world.run(1)
    cat.boot()
    world.run(100)
    assert presences(ben) == presences(cat) == ["here", "here", "removed"]
    assert "host removed you" in cat.status.problem
    with pytest.raises(NotNowError, match="removed you"):
        cat.do(lambda peer: peer.ask_for_late_seat(2, Player("Cat")))
    with pytest.raises(NotNowError, match="removed them"):
        ann.do(lambda peer: peer.admit(cat.key, 2))
    vote = wire(cat, Vote(cat.peer.tip.hash, (cat.key,), bytes(32)))
    gone = tuple(Gone(m.key, Why.SILENT) for m in (ann, ben))
    with pytest.raises(IllegalEntryError, match="not from the table's players"):
        admit(ann.peer._context.log.tip, forge(cat, Away(gone, (vote,))))
    seat_late(world, ann, arrive(world), 2)
    assert presences(ann) == ["here"] * 3


def test_a_removal_outranks_a_fork_with_more_votes(world):
    machines = ann, ben, cat = world.start()
    ben.side = cat.side = 1
    play_out(world, [ben, cat])
    expel(ann, cat)
    world.run(1)
    ben.side = cat.side = 0
    play_out(world, machines)
    assert presences(cat)[2] == "removed"


def test_a_removed_player_who_removes_the_host_in_turn_is_not_followed(world):
    ann, ben = world.start(people=2)
    in_a_room([ben], ben)
    ann.enter(Room(ann.key))
    ann.side = 1
    expel(ben, ann)
    expel(ann, ben)
    world.run(1)
    assert ann.peer._context.log.tip.rank > ben.peer._context.log.tip.rank
    ann.side = 0
    eve = arrive(world)
    world.inject(logged(eve, ann.peer.tip))
    world.run(30)
    assert presences(ben) == ["removed", "here"]


def test_a_removal_is_logged_before_an_end_that_is_ordered_with_it(world):
    machines = ann, ben, cat = world.start()
    cat.side = 1
    ann.do(lambda peer: (peer.expel(cat.key), peer.end_game()))
    play_out(world, [cat])
    cat.side = 0
    world.expect(lambda: world.agreed(machines), within=10)
    assert (ended(ben.status), presences(ben)[2]) == (True, "removed")


def test_a_removal_needs_its_order(world):
    ann, ben = world.start(people=2)
    vote = wire(ann, Vote(ann.peer.tip.hash, (ann.key,), bytes(32)))
    for gone, reason in (
        (Gone(ben.key, Why.REMOVED), "without the host's order"),
        (Gone(ben.key, Why.REMOVED, order=Order(wire(ann, Expel(bytes(32))))), "did not name"),
    ):
        with pytest.raises(IllegalEntryError, match=reason):
            admit(ann.peer._context.log.tip, forge(ann, Away((gone,), (vote,))))


def test_two_are_removed_in_a_paused_round(world):
    machines = world.start(people=4)
    drawer, guesser = begin_round(world, machines)
    in_a_room(machines, guesser)
    victims = [m for m in machines if m not in (drawer, guesser)]
    key = drawer.status.round.key
    victims[0].do(Peer.pause)
    world.run(1)
    for victim in victims:
        victim.side = 1
        expel(guesser, victim)
    world.expect(lambda: len(guesser.status.free_seats) == len(victims) == 2, within=3)
    assert (guesser.status.round.key, guesser.status.can_unpause) == (key, True)
    assert "left the table" not in guesser.news


def test_a_resumed_table_waits_for_nobody_to_end_or_for_someone_who_is_removed(world):
    machines = ann, ben, cat = world.start()
    for machine in machines:
        machine.crash()
    ann.boot()
    ben.boot()
    world.run(5)
    assert ann.status.phase == Phase.WAITING
    expel(ann, cat)
    world.expect(lambda: presences(ben) == ["here", "here", "removed"], within=3)
    ann.crash()
    ben.crash()
    ann.boot()
    world.run(1)
    ann.do(Peer.end_game)
    everywhere(world, [ann], ended, within=10)


def test_a_host_with_no_seat_is_told_that_nobody_can_log_the_end(world):
    (ann,) = world.start(people=1, bots=["easy"])
    eve = arrive(world)
    in_a_room([ann, eve], eve)
    ann.crash()
    world.expect(lambda: eve.status.problem, within=15)
    with pytest.raises(NotNowError, match="No player is connected"):
        eve.do(Peer.end_game)


def test_the_only_player_is_not_removed(world):
    (ann,) = world.start(people=1, bots=["easy"])
    eve = arrive(world)
    in_a_room([ann, eve], eve)
    with pytest.raises(NotNowError, match="End the game instead"):
        expel(eve, ann)


def test_a_player_with_an_older_release_is_named(world, monkeypatch):
    ann, ben = world.add("Ann"), world.add("Ben")
    world.host(ann, "dash", ("you", "open", "easy"))
    with monkeypatch.context() as older:
        older.setattr(lobby, "supported", lambda game: None)
        world.join(ben)
    world.seat([ann])
    assert (ann.status.outdated, ann.peer.lacks_room_features) == (("Ben",), (ben.key,))
    assert not ann.status.can_pause
    asks = (Peer.pause, Peer.give_up_seat, Peer.end_game, lambda peer: peer.expel(ben.key))
    for action in (*asks, lambda peer: peer.admit(bytes(32), 2)):
        with pytest.raises(NotNowError, match="Ben must upgrade"):
            ann.do(action)
