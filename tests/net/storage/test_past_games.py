from zlib import crc32

import pytest

from honor_net import opening
from honor_net.storage.past_games import scan_games
from tests.support.app import plan_for


def flip_a_bit(data):
    return data[:60] + bytes([data[60] ^ 1]) + data[61:]


def from_a_later_release(data):
    version = (99).to_bytes(4)
    return data[:8] + version + crc32(version).to_bytes(4) + data[16:]


@pytest.mark.parametrize(
    ("pattern", "change", "damaged"),
    [
        ("saves/*.honor", flip_a_bit, True),
        ("saves/*.honor", lambda data: b"no" + data, True),
        ("saves/*.honor", from_a_later_release, False),
        ("keys/*.key", lambda data: data[:-9], True),
        ("keys/*.key", lambda data: data.replace(b'"version": 1', b'"version": 9'), False),
    ],
)
async def test_an_unreadable_game_says_whether_it_is_damaged(honor_home, pattern, change, damaged):
    await (await opening.play(plan_for("amulet", "you,easy"))).close()
    (path,) = honor_home.glob(pattern)
    path.write_bytes(change(path.read_bytes()))
    assert [game.damaged async for game in scan_games()] == [damaged]
