"""A room that plays Doodle."""

from harness.simulation.moves import BOX
from honor_core.registry import find_game
from honor_net.plan import Pilot
from honor_net.room_status import Late, RoomOptions, Stage
from honor_net.status import Player

PERSON = Pilot(None, 0.5)


def names(machine):
    return [seat.name for seat in machine.status.seats]


def test_the_lobby_grows_to_24_seats_and_the_next_is_in_line(world):
    ann, *_, dan = world.gather("Ann Ben Cat Dan", "you,open" + ",easy" * 21, PERSON, game="doodle")
    assert len(names(ann)) == 24 and names(ann)[-1] == "Cat"
    world.begin(ann)
    assert (dan.status.me.seats, dan.status.me.wants_seat) == ((), True)
    assert dan.table.status().names == tuple(names(ann))


def test_it_starts_without_its_open_seats_or_alone_with_three_bots(world):
    (ann,) = world.gather("Ann", "you,open", PERSON, game="doodle")
    world.begin(ann)
    assert sorted(names(ann)) == ["Ann", "Easy", "Easy 2", "Medium"]
    ann.command("end_game")
    world.expect(lambda: ann.state.stage is Stage.LOBBY)
    ann.command("fill", 2, "open")
    world.begin(ann)
    assert len(ann.table.status().seats) == 3


def test_late_arrivals_who_come_together_each_add_a_seat(world):
    options = RoomOptions(Late.WELCOME)
    ann, _ = world.gather("Ann Ben", pilot=PERSON, game="doodle", options=options)
    world.begin(ann)
    late = [world.add(name, pilot=PERSON) for name in ("Cat", "Dan", "Eve")]
    for machine in late:
        machine.boot()
    world.expect(lambda: all(m.table and m.table.players for m in late) and world.united(), 15)
    assert sorted(names(ann)) == ["Ann", "Ben", "Cat", "Dan", "Eve"]


def test_each_of_the_tied_winners_gets_a_point(world):
    ann, ben = world.gather("Ann Ben", pilot=PERSON, game="doodle", rules={"laps": 1, "timer": 30})
    world.play(ann)
    assert [person.points for person in ben.status.people] == [(1,), (1,)]


def test_the_rooms_chat_is_held_back_from_those_still_guessing(world):
    ann, ben, cat = people = world.gather(pilot=PERSON, game="doodle", rules={"own": "on"})
    world.begin(ann)
    ann.do(lambda room: (ann.table.pick_word("sword"), ann.table.draw(BOX)))
    world.run(1)
    for line in ("it is a sword", "pointy"):
        ben.do(lambda room, line=line: room.say(line))
    world.run(5)
    assert ann.chat == ben.chat and cat.chat == [("Ben", "pointy")]
    world.expect(lambda: len(cat.chat) == 2)
    world.run(5)
    assert all(sorted(machine.chat) == sorted(ben.chat) for machine in people)


def test_two_at_one_keyboard_watch_a_game_of_doodle(world):
    ann = world.add("Ann", pilot=PERSON)
    ann.arrival = type(ann.arrival)((Player("Ann"), Player("Bob")))
    world.found(ann, "you,you,easy,easy")
    ann.command("change_game", find_game("doodle"), {})
    world.begin(ann)
    assert ann.table.status().names == ("Easy", "Easy 2")


def test_a_muted_players_wrong_guesses_are_hidden_and_their_right_one_scores(world):
    ann, ben, cat = people = world.gather(pilot=PERSON, game="doodle", rules={"own": "on"})
    world.begin(ann)
    ann.do(lambda room: (ann.table.pick_word("sword"), ann.table.draw(BOX)))
    ann.command("mute", ben.key, True)
    world.run(3)
    for machine, text in ((ben, "rude"), (ben, "rude sword"), (cat, "knife"), (ben, "sword")):
        machine.do(lambda _, table=machine.table, text=text: table.guess(text))
        world.run(1)
    views = [machine.table.status().round for machine in people]
    shown = [[guess.text for guess in view.guesses] for view in views]
    assert shown == [["knife"], ["rude", "rude sword", "knife", "sword"], ["knife"]]
    assert all(len(view.got) == 1 for view in views)


def test_a_change_of_language_and_a_late_arrival_s_reach_the_table(world):
    options = RoomOptions(Late.WELCOME)
    ann, ben = world.gather("Ann Ben", pilot=PERSON, game="doodle", options=options)
    ann.do(lambda room: room.set_language("de"))
    ben.do(lambda room: room.set_language("fr"))
    world.run(3)
    world.begin(ann)
    assert ben.table.status().languages == ("de", "fr")
    cat = world.add("Cat", pilot=Pilot(None, 0.5, language="ru"))
    cat.boot()
    world.expect(lambda: cat.table and cat.table.players and world.united(), 15)
    assert ann.table.status().languages == ("de", "fr", "ru")
