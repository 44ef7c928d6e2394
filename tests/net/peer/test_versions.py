"""A table speaks the lowest version that its terms need, and can move up in mid-game."""

from contextlib import closing

import msgpack
import pytest

from harness.simulation.moves import begin_round, forge, logged, on_turn, step, wire
from harness.simulation.world import World
from honor_core.house_rules import HouseRule
from honor_core.registry import find_game
from honor_net import opening
from honor_net.errors import IllegalEntryError, NotNowError, SaveError
from honor_net.log.referee import admit
from honor_net.peer import lobby
from honor_net.plan import Pilot
from honor_net.status import Phase, Player
from honor_net.storage.save_file import SaveFile, read_save
from honor_net.storage.saved_game import load_game
from honor_net.storage.verify import verify
from honor_net.wire import versions
from honor_net.wire.codec import pack
from honor_net.wire.entries import Rolled, Upgrade
from honor_net.wire.messages import Enable, read_message, to_send
from tests.support.app import plan_for

JOKERS = HouseRule("jokers", "Jokers", "Wild cards.", (0, 2), 0)


@pytest.fixture(autouse=True)
def confetti(monkeypatch):
    monkeypatch.setitem(versions.FEATURES, "confetti", "confetti")


@pytest.fixture
def jokers(monkeypatch):
    amulet = find_game("amulet")
    monkeypatch.setattr(type(amulet), "house_rules", (*amulet.house_rules, JOKERS))


def versions_sent(world, seconds):
    seen = set()
    world.watchers.append(lambda _, sent: seen.update(msgpack.unpackb(p)["v"] for _, p in sent))
    world.run(seconds)
    return seen


def upgrade(world, machines, asker):
    asker.do(lambda peer: peer.enable("confetti"))
    world.expect(lambda: all(m.status.features == {"confetti"} for m in machines), within=5)


def finish(world, machines):
    for machine in machines:
        machine.do(lambda peer: setattr(peer._parts.control, "idle", True))
    world.expect(lambda: world.agreed(machines), within=3000)


def with_an_older_player(world, monkeypatch, supports):
    machines = ann, ben, cat = [world.add(name) for name in ("Ann", "Ben", "Cat")]
    world.host(ann, "dash", ("you", "open", "open"))
    world.join(ben)
    with monkeypatch.context() as older:
        older.setattr(lobby, "supported", lambda game: supports)
        world.join(cat)
    world.seat([ann])
    world.run(1)
    return machines


def saved(path, machine):
    with closing(SaveFile.create(path)) as save:
        save.raise_version(machine.disk.version)
        for entry in machine.disk.entries:
            save.append(entry, sync=False)
    return path


def test_a_new_house_rule_at_its_default_leaves_the_table_at_version_1(world, jokers):
    ann, _ = world.start("amulet", people=2)
    assert b"jokers" not in ann.disk.entries[0]
    assert (ann.status.rules["jokers"], ann.disk.version, versions_sent(world, 5)) == (0, 1, {1})


def test_a_new_house_rule_in_use_makes_a_version_2_table(world, jokers):
    machines = world.start("amulet", people=2, rules={"jokers": 2, "length": 28})
    assert {(m.status.features, m.disk.version) for m in machines} == {
        (frozenset({"rule.jokers"}), 2)
    }
    assert versions_sent(world, 5) == {2}
    finish(world, machines)


def test_a_new_value_of_an_old_rule_is_a_feature_too():
    amulet = find_game("amulet")
    assert versions.features_needed(amulet, {"length": 91, "spinner": 6}) == ("rule.length",)


@pytest.mark.parametrize("on_turn_asks", [True, False])
def test_the_first_use_of_a_feature_logs_an_upgrade(world, on_turn_asks):
    machines = world.start()
    eve = world.spectator()
    assert versions_sent(world, 5) == {1}
    asker = next(m for m in machines if (m is on_turn(machines)) == on_turn_asks)
    upgrade(world, [*machines, eve], asker)
    assert "The table now uses confetti." in eve.news
    assert {machine.disk.version for machine in world.machines} == {2}
    world.run(5)
    assert versions_sent(world, 5) == {2}
    # The line for release 1.0's spectators is shown to nobody else.
    assert not eve.chat
    finish(world, world.machines)


def test_an_upgrade_in_the_middle_of_a_round_keeps_the_round(world):
    machines = world.start()
    _, guesser = begin_round(world, machines)
    upgrade(world, machines, guesser)
    guesser.do(lambda peer: peer.guess("lighthouse"))
    world.expect(lambda: any(s.drawing and s.drawing.record.won for s in guesser.steps), within=2)


@pytest.mark.parametrize("supports", [None, ("other",)], ids=["1.0", "lacks it"])
@pytest.mark.parametrize("absent", [False, True])
def test_whoever_lacks_a_feature_is_named_even_if_absent(world, monkeypatch, supports, absent):
    ann, ben, cat = with_an_older_player(world, monkeypatch, supports)
    if absent:
        cat.quit()
        world.expect(lambda: not ben.state.is_present(cat.key))
    with pytest.raises(NotNowError, match=r"Cat must upgrade Honor System before .* use confetti"):
        ben.do(lambda peer: peer.enable("confetti"))
    world.inject(wire(ben, Enable(("confetti",))))
    world.run(5)
    assert ann.state.version == 1
    world.inject(logged(ann, forge(ann, Upgrade(("confetti",)))))
    assert "Ann (seat 1) cheated" in ben.news and "does not have" in ben.news


def test_only_the_rightful_author_may_log_an_upgrade(world):
    machines = world.start()
    other = next(m for m in machines if m is not on_turn(machines))
    with pytest.raises(IllegalEntryError, match="not their turn"):
        admit(other.peer._context.log.tip, forge(other, Upgrade(("confetti",))))


def test_a_version_2_lobby_seats_nobody_who_lacks_its_features(world, monkeypatch):
    ann, ben = world.add("Ann"), world.add("Ben")
    world.host(ann, "dash", ("you", "open"))
    world.run(3)
    upgrade(world, [ann], ann)
    monkeypatch.setattr(lobby, "supported", lambda game: ())
    ben.boot()
    world.expect(lambda: ben.peer.search.caught_up)
    ben.do(lambda peer: peer.introduce([Player("Ben")]))
    assert not world.run(20, lambda: ben.peer.seated)


def test_an_upgrade_that_a_rewind_takes_back_is_logged_again(world):
    machines = world.start(seed=5)
    lone = on_turn(machines)
    lone.side = 1
    upgrade(world, [lone], lone)
    world.run(40)
    lone.side = 0
    world.expect(lambda: all(m.status.features and len(m.state.present) == 3 for m in machines))
    step(world, machines)


def test_a_message_in_an_entry_is_always_in_version_1(world):
    """Release 1.0 would call any other a forgery, and a stranger can change an envelope."""
    machines = world.start()
    for machine in machines:
        machine.tamper = lambda raw: [to_send(read_message(raw), 2)]
    mover = on_turn(machines)
    step(world, machines)
    rolled = mover.peer.tip.body
    assert {msgpack.unpackb(raw)["v"] for raw in rolled.reveals} == {1}
    rewrapped = tuple(to_send(read_message(raw), 2) for raw in rolled.reveals)
    parent = mover.peer._context.log.tip.parent
    with pytest.raises(IllegalEntryError, match="forged or damaged"):
        admit(parent, forge(mover, Rolled(rolled.value, rewrapped), parent.entry))


def test_an_unknown_feature_asks_for_an_upgrade_and_accuses_nobody(world, monkeypatch, tmp_path):
    machines = world.start(people=2)
    eve = world.spectator()
    world.run(3)
    eve.asleep = True
    upgrade(world, machines, machines[0])
    monkeypatch.delitem(versions.FEATURES, "confetti")
    eve.asleep = False
    late = world.spectator("Fay")
    world.expect(lambda: eve.status.phase == Phase.CLOSED and late.peer.search.unplayable)
    assert eve.status.problem.endswith("'confetti', which is not in this version.\nPlease upgrade.")
    assert "cheat" not in eve.news + late.news
    path = saved(tmp_path / "newer.honor", machines[0])
    for read in (load_game, verify):
        with pytest.raises(SaveError, match=r"uses 'confetti'.*\nPlease upgrade"):
            read(path)


def test_terms_that_this_release_cannot_read_ask_for_an_upgrade(tmp_path):
    body = {"type": "open", "features": ["teams"], "teams": [[0, 2], [1, 3]]}
    with closing(SaveFile.create(tmp_path / "newer.honor")) as save:
        save.append(bytes(64) + pack({"number": 0, "body": body}), sync=False)
    for read in (load_game, verify):
        with pytest.raises(SaveError, match="Please upgrade"):
            read(save.path)


def test_a_save_takes_its_new_header_in_place_and_goes_on(tmp_path):
    path = tmp_path / "game.honor"
    with closing(SaveFile.create(path)) as save:
        save.append(b"one", sync=False)
        before = path.read_bytes()
        save.raise_version(2)
        assert path.read_bytes()[16:] == before[16:]
        save.append(b"two", sync=False)
    with closing(SaveFile.open(path)) as save:
        save.raise_version(1)
        save.append(b"three", sync=False)
    assert (read_save(path).version, read_save(path).entries) == (2, [b"one", b"two", b"three"])


def test_an_upgrade_that_cannot_be_saved_is_not_sent(dash):
    world = World(seed=2)
    machines = world.start(people=2, pilot=Pilot("easy", 60))
    mover = on_turn(machines)
    mover.disk.full = True
    mover.do(lambda peer: peer.enable("confetti"))
    assert versions_sent(world, 5) == {1}
    mover.disk.full = False
    world.expect(lambda: all(machine.disk.version == 2 for machine in machines), within=10)


async def test_a_game_on_one_machine_can_take_up_a_feature():
    table = await opening.play(plan_for("amulet", "you,easy"))
    try:
        table.enable("confetti")
        await table.until(lambda status: status.features == {"confetti"})
    finally:
        await table.close()
    assert read_save(table.save).version == 2 and verify(table.save).sound
