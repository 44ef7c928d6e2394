"""How `host`, `join` and `watch` read a room's flags and its code."""

import pytest

from honor_net import lan
from honor_net.errors import NearbyError
from honor_tui.cli import main
from honor_tui.cli.commands import host
from honor_tui.cli.nearby import Destination, choose_room


@pytest.mark.parametrize(
    "words, listen",
    [
        ("amulet --ssh", None),
        ("--ssh amulet", None),
        ("--ssh --late watch amulet", None),
        ("--ssh 2200 amulet", ("0.0.0.0", 2200)),
        ("amulet --ssh localhost", ("localhost", 2222)),
        ("amulet --ssh=127.0.0.1:0", ("127.0.0.1", 0)),
        ("amulet --name --ssh", "closed"),
    ],
)
def test_the_value_of_ssh_is_optional(words, listen, monkeypatch):
    asked = {}
    monkeypatch.setattr(host, "run_table", lambda *_, **how: asked.update(how))
    assert main(["host", *words.split()]) == 0
    assert (asked["entrance"].keywords["listen"] if asked["entrance"] else "closed") == listen


@pytest.mark.parametrize(
    "words, cause",
    [
        ("host amulet --then chess", "chess"),
        ("host amulet --late never", "--late"),
        ("host amulet --ssh localhost:ssh", "not a port"),
        ("join 127.0.0.1/7KQ2-M9XD-4TRB-H3WE --room Fox", "four-digit code"),
        ("join 4821", "HONOR_NEARBY is off"),
    ],
)
def test_a_mistake_is_named_before_anything_opens(words, cause, capsys):
    assert main([*words.split(), "--autopilot", "easy"]) != 0
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    "typed", ["4821", "48 21", "48-21", "'4821'", "code: 4821", "honor join 4821"]
)
def test_a_code_is_read_as_people_type_it(typed):
    assert lan.is_short_code(Destination(typed.split(), None, None, None).code)


async def test_on_a_broker_four_digits_are_still_a_public_name():
    assert (await Destination(["4821"], "127.0.0.1", None, None).invite(None)).public == "4821"


def test_only_one_room_is_ever_chosen():
    places = [("Fox", "10.0.0.1", 1), ("Owl", "10.0.0.2", 1), ("Owl", "10.0.0.2", 2)]
    rooms = [lan.NearbyRoom(n, "amulet", "lobby", (), 1, 0, a, p, f"{n}{p}") for n, a, p in places]
    for wanted, index in [("FOX", 0), ("10.0.0.1", 0), ("10.0.0.2:2", 2)]:
        assert choose_room(rooms, wanted) is rooms[index]
    for wanted, cause in [(None, "3 rooms"), ("Owl", "10.0.0.2:1, 10.0.0.2:2"), ("Elk", "No room")]:
        with pytest.raises(NearbyError, match=cause):
            choose_room(rooms, wanted)
