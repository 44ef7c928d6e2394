"""HONOR_LOG records connections, and what was dropped and why, with no secret in it."""

import logging

import pytest

from harness.simulation.moves import begin_round, forge, logged, on_turn, wire
from honor_core.errors import HonorError
from honor_net import debug_log, opening
from honor_net.status import Player
from honor_net.storage.key_file import find_keys
from honor_net.wire.entries import Chose, Proof
from honor_net.wire.messages import Accuse, Batch, Enable, Join, Nudge
from honor_net.wire.signing import NOTHING, Identity
from tests.support.app import plan_for
from tests.support.mqtt import eventually


@pytest.fixture
def log(tmp_path, monkeypatch):
    path = tmp_path / "honor.log"
    monkeypatch.setenv("HONOR_LOG", str(path))
    monkeypatch.setattr(logging, "raiseExceptions", True)
    loggers = [logging.getLogger(name) for name in ("honor_core", "honor_net", "honor_tui")]
    debug_log.start_logging()
    yield path
    for logger in loggers:
        logger.handlers.pop().close()
        logger.propagate = True
        logger.setLevel(logging.NOTSET)


def test_what_is_dropped_is_logged_with_the_reason_on_one_line(world, log):
    machines = world.start()
    _, guesser = begin_round(world, machines, word="marzipan")
    guesser.do(lambda peer: peer.guess("fondant"))
    guesser.do(lambda peer: peer.chat("a private remark"))
    world.run(1)
    world.inject(b"junk")
    world.inject(wire(guesser, Nudge((0, 1), NOTHING), Identity(bytes(32))))
    cheat = next(m for m in machines if m is not on_turn(machines))
    world.inject(logged(cheat, forge(cheat, Chose("\x1b[2J\nwalk"))))
    text = log.read_text("utf-8")
    assert "Dropped a message of 4 bytes: it is not the msgpack" in text
    assert "its sender has no seat" in text
    assert f"from {cheat.key.hex()[:8]}: it was not their turn" in text
    assert not [word for word in ("marzipan", "fondant", "remark", "\x1b") if word in text]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (Accuse(Proof((b"junk",))), "it proves nothing"),
        (Enable(("confetti",)), "'confetti': not in this version"),
        (Join((), 0, NOTHING), "a seat: the game has started"),
        (Batch((b"junk",), NOTHING), "it was not asked for"),
    ],
)
def test_a_players_request_that_is_refused_leaves_a_trace(world, log, body, reason):
    *_, cat = world.start()
    assert reason not in log.read_text("utf-8")
    world.inject(wire(cat, body))
    assert reason in log.read_text("utf-8")


def test_a_rewind_is_logged(world, log):
    ann, *others = world.start()
    ann.side = 1
    world.expect(lambda: not any(len(m.state.present) == 3 for m in (ann, *others)))
    ann.side = 0
    world.expect(lambda: "A better log took back" in log.read_text("utf-8"))


def test_a_damaged_key_file_is_logged_without_its_contents(log, honor_home):
    (honor_home / "keys").mkdir(parents=True)
    (honor_home / "keys" / "0-0.key").write_text('{"version": 1, "seed": "hush"}')
    assert find_keys() == []
    text = log.read_text("utf-8")
    assert "0-0.key is damaged" in text and "hush" not in text


async def test_connections_are_logged_by_players_and_the_broker_with_no_secret(log):
    fox = await opening.host(plan_for("amulet", "you,open"), listen=("127.0.0.1", 0))
    try:
        hen = await opening.join(fox.invite, Player("Hen"))
        seeds = [keys.seed.hex() for _, keys in find_keys()]
        await hen.close()
        await eventually(lambda: "has gone" in log.read_text("utf-8"))
    finally:
        broker = fox.broker
        await fox.close()
        broker.stop()
    text = log.read_text("utf-8")
    assert text.count(f"Connected to {fox.invite.address.place}") == 2
    assert text.count("A client connected") == 2
    secrets = [str(fox.invite).rpartition("/")[2], fox.invite.topic, *seeds]
    assert len(seeds) == 2 and not [secret for secret in secrets if secret in text]


def test_a_flood_of_junk_cannot_fill_the_disk(world, log, monkeypatch):
    monkeypatch.setattr(debug_log, "MAX_BYTES", 4096)
    debug_log.start_logging()
    world.start(people=2)
    for _ in range(500):
        world.inject(b"junk")
    assert 4096 < sum(path.stat().st_size for path in log.parent.glob("honor.log*")) <= 2 * 4096


def test_a_file_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("HONOR_LOG", str(tmp_path / "missing" / "honor.log"))
    with pytest.raises(HonorError, match=r"Can't write the log .*missing.*no such file"):
        debug_log.start_logging()
