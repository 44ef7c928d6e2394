"""Who sits where in a room, from game to game."""

import pytest

from honor_core.registry import find_game
from honor_net.errors import NotNowError
from honor_net.plan import Pilot
from honor_net.room_status import Late, LateRequest, Role, RoomOptions, Stage
from honor_net.status import Player

PERSON = Pilot(None, 0.5)


def names(machine):
    return [seat.name for seat in machine.status.seats]


def test_seats_are_kept_by_key_whatever_the_order_of_arrival_or_the_name(world):
    ann, ben, cat, dan = world.gather("Ann Ben Cat Dan")
    ann.command("seat", dan.key, 1)
    cat.do(lambda room: room.introduce([Player("Ben")]))
    world.expect(lambda: names(dan) == ["Ann", "Dan", "Ben 2", "Ben"])
    # The lowest seats are the last to answer for the next table.
    dan.deaf = cat.deaf = True
    ann.command("change_game", find_game("amulet"), {})
    world.run(3)
    dan.deaf = cat.deaf = False
    world.begin(ann)
    assert [seat.key for seat in ben.table.state.occupants] == [m.key for m in (ann, dan, cat, ben)]
    assert ben.table.state.game.id == "amulet"


def test_someone_who_drops_from_the_lobby_gets_their_own_seat_back(world):
    ann, ben, cat = world.gather()
    ben.crash(), cat.crash()
    world.expect(lambda: names(ann) == ["Ann", "", ""])
    cat.boot()
    world.expect(lambda: names(ann) == ["Ann", "", "Cat"])


def test_those_who_sat_out_play_next_and_everyone_gets_as_many_games(world):
    people = world.gather("Ann Ben Cat Dan Eve", seats="you,open,open", pilot=Pilot("easy", 0))
    ann, played = people[0], dict.fromkeys(people, 0)
    for _ in range(5):
        out = [machine for machine in people if machine.key not in ann.state.sitters]
        for machine in set(people) - set(out):
            played[machine] += 1
        world.play(ann)
        assert all(machine.key in ann.state.sitters for machine in out)
        assert all("You have a seat in the next game" in machine.news for machine in out)
    assert set(played.values()) == {3}
    assert sum(sum(person.points) for person in ann.status.people) == 5


def test_someone_in_line_takes_a_bots_seat_before_a_persons_but_a_watcher_takes_none(world):
    ann, _, _ = world.gather(seats="you,open,hard")
    world.arrive("Eve", Role.WATCHER)
    assert names(ann) == ["Ann", "Ben", "Hard"]
    world.play(ann)
    assert names(ann) == ["Ann", "Ben", "Cat"]


def test_a_seat_that_someone_leaves_goes_to_the_first_in_line(world):
    ann, ben, cat, dan = world.gather("Ann Ben Cat Dan", seats="you,open")
    cat.do(lambda room: room.stand())
    world.run(1)
    ann.do(lambda room: room.stand())
    world.expect(lambda: names(ben) == ["Dan", "Ben"])
    world.play(ann)
    assert names(ben) == ["Dan", "Ben"] and ann.hosting
    assert dan.room.previous_table.state.names == ("Dan", "Ben")


def test_bots_that_fill_open_seats_at_the_start_leave_them_open_afterwards(world):
    ann, _ = world.gather("Ann Ben", seats="you,open,open")
    world.play(ann)
    assert ann.room.previous_table.state.names == ("Ann", "Ben", "Medium")
    assert names(ann) == ["Ann", "Ben", ""]


def test_two_people_cannot_have_one_piece(world):
    ann, ben = world.gather("Ann Ben")
    ben.do(lambda room: room.introduce([Player("Ben", 3)]))
    world.run(1)
    ann.do(lambda room: room.introduce([Player("Ann", 3)]))
    world.begin(ann)
    assert [seat.piece for seat in ben.status.seats] == [0, 3]
    assert [seat.piece for seat in ben.table.status().seats] == [0, 3]


def test_people_at_one_keyboard_keep_their_seats_and_their_own_points(world):
    ann = world.found(world.add("Ann", pilot=Pilot("easy", 0)), "you,you")
    winners = []
    for _ in range(6):
        world.play(ann)
        winners.append(ann.room.previous_table.state.winner)
    assert names(ann) == ["Ann", "Ann 2"]
    assert ann.status.me.points == (winners.count(0), winners.count(1))


def test_a_start_names_whoever_does_not_answer(world):
    ann, ben = world.gather("Ann Ben")
    ben.asleep = True
    ann.command("change_game", find_game("amulet"), {})
    ann.command("start")
    assert ann.status.starting
    world.expect(lambda: "Ben did not answer" in ann.news)
    assert ann.state.stage is Stage.LOBBY and not ann.status.starting


@pytest.mark.parametrize("welcome", [True, False])
def test_the_host_is_asked_about_a_late_arrival(world, welcome):
    ann, ben = world.gather("Ann Ben", seats="you,open,easy", pilot=PERSON)
    world.begin(ann)
    cat = world.arrive("Cat")
    world.run(5)
    assert "Cat asks for a seat" in ann.news and cat.status.me.late is LateRequest.ASKING
    ann.command("answer", cat.key, welcome)
    world.run(5)
    assert (ben.table.state.names[2] == "Cat") is welcome
    assert (cat.status.me.seats == (2,)) is welcome
    assert ("in line for the next" in cat.news) is not welcome


def test_a_seat_that_was_given_up_is_free_and_one_lost_to_a_timeout_is_not(world):
    options = RoomOptions(late=Late.WELCOME)
    ann, ben, cat = world.gather(pilot=PERSON, options=options)
    world.begin(ann)
    cat.crash()
    world.expect(lambda: not ann.table.state.is_present(cat.key))
    dan = world.arrive("Dan", pilot=PERSON)
    world.expect(lambda: dan.status.me.late is LateRequest.REFUSED)
    ben.do(lambda room: room.stand())
    world.expect(lambda: ann.table.state.free_seats == (1,))
    dan.do(lambda room: room.sit())
    world.expect(lambda: names(ben) == ["Ann", "Dan", "Cat"])
    assert not ben.status.me.wants_seat


def test_a_game_that_the_host_ends_gives_no_point(world):
    ann, ben = world.gather("Ann Ben", pilot=PERSON)
    world.begin(ann)
    with pytest.raises(NotNowError, match="Only the host"):
        ben.command("end_game")
    ann.command("end_game")
    world.expect(lambda: ben.room.previous_table)
    assert ben.room.previous_table.state.ended_early
    assert not any(sum(p.points) for p in ben.status.people) and not ben.status.bot_points


def test_a_host_who_is_not_playing_can_end_a_game_that_every_player_has_left(world):
    ann, ben = world.gather("Ann Ben", seats="you,easy", pilot=PERSON)
    world.begin(ann)
    ann.crash()
    world.expect(lambda: ben.hosting)
    ben.command("end_game")
    world.expect(lambda: names(ben) == ["Ben", "Easy"])


def test_seats_that_a_game_adds_go_again_unless_a_person_has_one(world):
    ann, ben = world.gather("Ann Ben", seats="you,open", game="amulet")

    def change_to(game):
        ann.command("change_game", find_game(game), {})
        world.expect(world.united)
        return names(ann)

    assert len(change_to("sticky-pit")) == 4
    ann.command("change_seat_count", 4)
    ben.do(lambda room: room.stand())
    world.run(1)
    assert change_to("amulet") == ["Ann", ""]
    change_to("sticky-pit")
    ann.command("seat", ben.key, 3)
    assert ann.status.usual_seats == 3
    assert change_to("amulet") == ["Ann", "", "Ben"]
    ann.command("change_seat_count", 4)
    change_to("sticky-pit")
    assert len(change_to("amulet")) == 4


def test_bots_that_fill_the_first_games_spare_seats_are_not_in_the_next(world):
    ann, _ = world.gather("Ann Ben", seats="you,open", game="sticky-pit")
    ann.command("change_game", find_game("amulet"), {})
    assert names(ann) == ["Ann", "Ben"]


def test_a_host_with_no_screen_waits_for_ever_only_for_its_first_game(world):
    quick = Pilot("easy", 0)
    ann = world.add("Ann", pilot=quick, attended=False)
    world.found(ann, options=RoomOptions(then=("dash", "dash")), away_after=10)
    world.run(30)
    assert ann.state.stage is Stage.LOBBY and not ann.state.games
    ben = world.arrive("Ben", pilot=quick, attended=False, stays=False)
    world.expect(lambda: ann.state.games == 1)
    ben.quit()
    world.run(9)
    assert names(ann) == ["Ann", ""] and "still open in 10 s" in ann.news
    world.expect(lambda: ann.state.games == 2 and ann.state.table)
    assert ann.room.previous_table.state.names == ("Ann", "Medium")
    world.run(8)
    world.arrive("Cat", pilot=quick, attended=False, stays=False)
    world.expect(lambda: ann.state.games == 3)
    assert ann.table.state.names == ("Ann", "Cat")


def test_a_player_keeps_their_name_though_a_watcher_had_it_first(world):
    (ann,) = world.gather("Ann", seats="you,open,open")
    world.arrive("Ben", Role.WATCHER)
    world.arrive("Ben")
    world.arrive("Ben")
    world.run(5)
    assert names(ann) == ["Ann", "Ben", "Ben 3"]
    assert [person.players[0].name for person in ann.state.people][1] == "Ben 2"
