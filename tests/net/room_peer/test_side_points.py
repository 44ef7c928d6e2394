"""The points from guessing along, which a room counts outside its games."""

from harness.simulation.moves import BOX
from honor_core.game import Choice, Sketch
from honor_net.plan import Pilot
from honor_net.room_status import Role
from honor_net.wire.room import SidePoints


def play_to_a_round(world, people):
    for _ in range(200):
        state = people[0].table.state
        mover = next(machine for machine in people if machine.key == state.author)
        if isinstance(need := state.need, Sketch):
            return mover, next(m for m in people if m.key == state.controller(need.guesser))
        if isinstance(need, Choice):
            action = "draw" if "draw" in need.options else "rest"
            mover.do(lambda _, table=mover.table, action=action: table.choose(action))
        else:
            mover.do(lambda _, table=mover.table: table.roll())
        world.run(0.5)
    raise AssertionError("no round came")


def side_points(machine):
    return {
        person.key: (person.side_points, person.game_side_points)
        for person in machine.status.people
    }


def test_side_guessers_and_the_drawer_score_once_and_only_on_the_drawers_word(world):
    people = world.gather(pilot=Pilot(None, 0.5))
    eve = world.arrive("Eve", Role.WATCHER, pilot=Pilot())
    world.begin(people[0])
    drawer, guesser = play_to_a_round(world, people)
    (other,) = set(people) - {drawer, guesser}
    drawer.do(lambda _: (drawer.table.pick_word("sword"), drawer.table.draw(BOX)))
    world.run(8.5)
    world.duplication = 0.5
    other.do(lambda _: other.table.guess("knife"))
    for machine in (eve, guesser):
        machine.do(lambda _, table=machine.table: table.guess("sword"))
        world.run(9)
    expected = {eve.key: 165, drawer.key: (165 + 130 + 0) // 3, guesser.key: 0, other.key: 0}
    assert side_points(other) == side_points(eve) == {k: (n, n) for k, n in expected.items()}

    table = drawer.table
    for number in (table.tip.number, table.tip.number + 1):
        claim = SidePoints(table.state.table_id, number, ((eve.key, 175),))
        eve.do(lambda room, claim=claim: room._context.send(claim))
    world.run(2)
    assert side_points(other)[eve.key] == (165, 165)


def test_a_watcher_who_gets_it_is_named_though_the_table_opened_before_they_were_let_in(world):
    people = world.gather(pilot=Pilot(None, 0.5))
    eve = world.arrive("Eve", Role.WATCHER, pilot=Pilot())
    world.begin(people[0])
    drawer, _ = play_to_a_round(world, people)
    drawer.do(lambda _: drawer.table.pick_word("sword"))
    world.run(1)
    eve.do(lambda _: eve.table.guess("sword"))
    world.run(1)
    assert [each.name for each in drawer.table.status().round.got_along] == ["Eve (watching)"]
